// The functions behind skitter.math.
#include "support/arguments.h"

// LuaJIT makes a negative zero of -0, where Lua 5.4 has an integer with no sign. Adding zero drops
// the sign, so that it cannot decide a result.
static double operand(lua_State *L, int index, const char *name) {
    return bind_number(L, index, name) + 0.0;
}

BIND_GETTER(sine, lua_pushnumber, skt_sin(operand(L, 1, "the angle")))
BIND_GETTER(cosine, lua_pushnumber, skt_cos(operand(L, 1, "the angle")))
BIND_GETTER(tangent, lua_pushnumber, skt_tan(operand(L, 1, "the angle")))
BIND_GETTER(arcsine, lua_pushnumber, skt_asin(operand(L, 1, "the sine")))
BIND_GETTER(arccosine, lua_pushnumber, skt_acos(operand(L, 1, "the cosine")))
BIND_GETTER(exponential, lua_pushnumber, skt_exp(operand(L, 1, "x")))

static int arctangent(lua_State *L) {
    double y = operand(L, 1, "y");
    double x = operand(L, 2, "x");
    lua_pushnumber(L, skt_atan2(y, x));
    return 1;
}

static int logarithm(lua_State *L) {
    if (!lua_isnoneornil(L, 2)) {
        bind_fail(L, "it takes no base; divide by the logarithm of the base");
    }
    lua_pushnumber(L, skt_log(operand(L, 1, "x")));
    return 1;
}

static int power(lua_State *L) {
    double base = operand(L, 1, "the base");
    double exponent = operand(L, 2, "the exponent");
    lua_pushnumber(L, skt_pow(base, exponent));
    return 1;
}

const bind_function bind_maths_functions[] = {
    {BIND_MODULE, "sin", sine},        {BIND_MODULE, "cos", cosine},
    {BIND_MODULE, "tan", tangent},     {BIND_MODULE, "asin", arcsine},
    {BIND_MODULE, "acos", arccosine},  {BIND_MODULE, "atan2", arctangent},
    {BIND_MODULE, "exp", exponential}, {BIND_MODULE, "log", logarithm},
    {BIND_MODULE, "pow", power},       {0},
};
