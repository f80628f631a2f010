// The functions behind skitter.math.
#include "support/arguments.h"

// LuaJIT makes a negative zero of -0, where Lua 5.4 has an integer with no sign. Adding zero drops
// the sign, so that it cannot decide a result.
static double operand(lua_State *L, int index, const char *name) {
    return bind_number(L, index, name) + 0.0;
}

static int apply(lua_State *L, double (*function)(double), const char *name) {
    lua_pushnumber(L, function(operand(L, 1, name)));
    return 1;
}

static int sine(lua_State *L) {
    return apply(L, skt_sin, "the angle");
}

static int cosine(lua_State *L) {
    return apply(L, skt_cos, "the angle");
}

static int tangent(lua_State *L) {
    return apply(L, skt_tan, "the angle");
}

static int arcsine(lua_State *L) {
    return apply(L, skt_asin, "the sine");
}

static int arccosine(lua_State *L) {
    return apply(L, skt_acos, "the cosine");
}

static int arctangent(lua_State *L) {
    double y = operand(L, 1, "y");
    double x = operand(L, 2, "x");
    lua_pushnumber(L, skt_atan2(y, x));
    return 1;
}

static int exponential(lua_State *L) {
    return apply(L, skt_exp, "x");
}

static int logarithm(lua_State *L) {
    if (!lua_isnoneornil(L, 2)) {
        bind_fail(L, "it takes no base; divide by the logarithm of the base");
    }
    return apply(L, skt_log, "x");
}

static int power(lua_State *L) {
    double base = operand(L, 1, "the base");
    double exponent = operand(L, 2, "the exponent");
    lua_pushnumber(L, skt_pow(base, exponent));
    return 1;
}

void bind_open_maths(const bind_module *module) {
    static const luaL_Reg functions[] = {
        {"sin", sine},       {"cos", cosine},       {"tan", tangent},     {"asin", arcsine},
        {"acos", arccosine}, {"atan2", arctangent}, {"exp", exponential}, {"log", logarithm},
        {"pow", power},      {NULL, NULL},
    };
    bind_add_functions(module, functions);
}
