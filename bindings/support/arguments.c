#include "support/arguments.h"

#include <math.h>

#include "support/handles.h"

enum {
    LUAJIT_CDATA = 10
};

double bind_number(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        bind_fail_type(L, index, name, "a number");
    }
    double number = lua_tonumber(L, index);
    if (isnan(number)) {
        bind_fail(L, "%s is NaN", name);
    }
    return number;
}

double bind_not_negative(lua_State *L, int index, const char *name) {
    double number = bind_number(L, index, name);
    if (number < 0) {
        bind_fail(L, "%s must be 0 or more, got %g", name, number);
    }
    return number;
}

double bind_whole(lua_State *L, int index, const char *name, double low, double high) {
    double number = bind_number(L, index, name);
    if (number != floor(number) || number < low || number > high) {
        bind_fail(L, "%s must be a whole number from %.0f to %.0f, got %g", name, low, high,
                  number);
    }
    return number;
}

const char *bind_text(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) {
        bind_fail_type(L, index, name, "a string");
    }
    return lua_tostring(L, index);
}

static int index_by_key(lua_State *L) {
    lua_gettable(L, 1);
    return 1;
}

// A cdata raises on a field that it lacks, where a table gives nil.
void bind_push_field(lua_State *L, int index, const char *key) {
    if (lua_istable(L, index)) {
        lua_getfield(L, index, key);
        return;
    }
    lua_pushcfunction(L, index_by_key);
    lua_pushvalue(L, index);
    lua_pushstring(L, key);
    if (lua_pcall(L, 2, 1, 0) != 0) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
}

static void push_coordinates(lua_State *L, int index) {
    if (lua_istable(L, index) && lua_rawlen(L, index) > 0) {
        for (int i = 1; i <= 3; i++) {
            lua_rawgeti(L, index, i);
        }
        return;
    }
    bind_push_field(L, index, "x");
    bind_push_field(L, index, "y");
    bind_push_field(L, index, "z");
}

bool bind_read_point(lua_State *L, int index, const char *name, skt_axis up, skt_vec3 *point) {
    static const char *const EXPECTED =
        "a point such as {1, 2, 3} or {x = 1, y = 2, z = 3}, or an entity";
    index = lua_absindex(L, index);
    if (bind_is_entity(L, index)) {
        *point = bind_view_entity(L, index).position;
        return true;
    }
    int type = lua_type(L, index);
    if (type != LUA_TTABLE && type != LUA_TUSERDATA && type != LUAJIT_CDATA) {
        bind_fail_type(L, index, name, EXPECTED);
    }

    push_coordinates(L, index);
    bool has_z = !lua_isnil(L, -1);
    if (lua_type(L, -3) != LUA_TNUMBER || lua_type(L, -2) != LUA_TNUMBER ||
        (has_z && lua_type(L, -1) != LUA_TNUMBER)) {
        bind_fail(L, "%s must be %s; its coordinates are not all numbers", name, EXPECTED);
    }
    if (!has_z && up == SKT_Y_UP) {
        bind_fail(L, "%s has no z; only a 2D or z-up level lets it be left out", name);
    }
    *point = (skt_vec3){(float)lua_tonumber(L, -3), (float)lua_tonumber(L, -2),
                        (float)lua_tonumber(L, -1)};
    if (!isfinite(point->x) || !isfinite(point->y) || !isfinite(point->z)) {
        bool is_nan = isnan(point->x) || isnan(point->y) || isnan(point->z);
        bind_fail(L, "%s must be finite, but has %s coordinate", name,
                  is_nan ? "a NaN" : "an infinite");
    }
    lua_pop(L, 3);
    return has_z;
}

skt_vec3 bind_point(lua_State *L, int index, const char *name, skt_axis up) {
    skt_vec3 point;
    bind_read_point(L, index, name, up, &point);
    return point;
}

// check_point(point) raises as vec does, but makes no garbage.
static int check_point(lua_State *L) {
    bind_point(L, 1, "the argument", SKT_Z_UP);
    return 0;
}

// vec(point, name) gives any kind of point as a vec.
BIND_GETTER(vec, bind_push_vec, bind_point(L, 1, luaL_optstring(L, 2, "the argument"), SKT_Z_UP))

const bind_function bind_arguments_functions[] = {
    {BIND_MODULE, "vec", vec},
    {BIND_MODULE, "check_point", check_point},
    {0},
};
