#include "arguments.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "world.h"

enum {
    LONGEST_NAME = 40,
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
    if (!has_z && up != SKT_Z_UP) {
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

static int least(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, whatever the case.
static int edit_distance(const char *a, const char *b) {
    int rows = least((int)strlen(a), LONGEST_NAME);
    int columns = least((int)strlen(b), LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

static const char *nearest_name(const char *given, const char *const *names) {
    int best = (int)strlen(given) / 3 + 2;
    const char *nearest = NULL;
    for (; *names; names++) {
        bool shares_a_word = strlen(given) > 2 && (strstr(*names, given) || strstr(given, *names));
        int distance = least(edit_distance(given, *names), shares_a_word ? 2 : LONGEST_NAME);
        if (distance < best) {
            best = distance;
            nearest = *names;
        }
    }
    return nearest;
}

static void describe_unknown(char *text, size_t size, const char *what, const char *given,
                             const char *const *names) {
    const char *nearest = nearest_name(given, names);
    size_t length = (size_t)snprintf(text, size, "unknown %.60s '%.60s'", what, given);
    if (nearest) {
        snprintf(text + length, size - length, "; did you mean '%s'?", nearest);
        return;
    }
    const char *lead = "; there are: ";
    for (; *names && length < size; names++) {
        length += (size_t)snprintf(text + length, size - length, "%s%s", lead, *names);
        lead = ", ";
    }
}

void bind_fail_unknown(lua_State *L, const char *what, const char *given,
                       const char *const *names) {
    char text[640];
    describe_unknown(text, sizeof text, what, given, names);
    bind_fail(L, "%s", text);
}

static int find_name(const char *given, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], given) == 0) {
            return i;
        }
    }
    return -1;
}

bind_options bind_open_options(lua_State *L, int index, const char *prefix,
                               const char *const *names) {
    bind_options options = {.L = L, .prefix = prefix};
    if (lua_isnoneornil(L, index)) {
        return options;
    }
    int group_length = *prefix ? (int)strlen(prefix) - 1 : 0;
    if (!lua_istable(L, index)) {
        snprintf(options.name, sizeof options.name, "%.*s", group_length, prefix);
        bind_fail_type(L, index, *prefix ? options.name : "options", "a table");
    }
    options.index = lua_absindex(L, index);
    if (!names) {
        return options;
    }

    for (lua_pushnil(L); lua_next(L, options.index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            bind_fail(L, "options need names, as in { %s = ... }", names[0]);
        }
        if (find_name(lua_tostring(L, -2), names) < 0) {
            snprintf(options.name, sizeof options.name, "%.*s%soption", group_length, prefix,
                     *prefix ? " " : "");
            bind_fail_unknown(L, options.name, lua_tostring(L, -2), names);
        }
    }
    return options;
}

static void name_option(bind_options *options, const char *key) {
    size_t prefix_length = strlen(options->prefix);
    memcpy(options->name, options->prefix, prefix_length);
    memcpy(options->name + prefix_length, key, strlen(key) + 1);
}

bool bind_push_option(bind_options *options, const char *key) {
    if (!options->index) {
        return false;
    }
    lua_getfield(options->L, options->index, key);
    if (lua_isnil(options->L, -1)) {
        lua_pop(options->L, 1);
        return false;
    }
    name_option(options, key);
    return true;
}

static bool read_number(bind_options *options, const char *key,
                        double (*check)(lua_State *, int, const char *), float *result) {
    if (!bind_push_option(options, key)) {
        return false;
    }
    *result = (float)check(options->L, -1, options->name);
    lua_pop(options->L, 1);
    return true;
}

bool bind_float_option(bind_options *options, const char *key, float *result) {
    return read_number(options, key, bind_number, result);
}

bool bind_amount_option(bind_options *options, const char *key, float *result) {
    return read_number(options, key, bind_not_negative, result);
}

bool bind_flag_option(bind_options *options, const char *key, bool *result) {
    if (!bind_push_option(options, key)) {
        return false;
    }
    if (!lua_isboolean(options->L, -1)) {
        bind_fail_type(options->L, -1, options->name, "true or false");
    }
    *result = lua_toboolean(options->L, -1);
    lua_pop(options->L, 1);
    return true;
}

bool bind_point_option(bind_options *options, const char *key, skt_axis up, skt_vec3 *result) {
    if (!bind_push_option(options, key)) {
        return false;
    }
    *result = bind_point(options->L, -1, options->name, up);
    lua_pop(options->L, 1);
    return true;
}

bool bind_text_option(bind_options *options, const char *key, const char **result) {
    if (!bind_push_option(options, key)) {
        return false;
    }
    *result = bind_text(options->L, -1, options->name);
    return true;
}

int bind_choice_option(bind_options *options, const char *key, const char *const *choices,
                       int otherwise) {
    const char *given;
    if (!bind_text_option(options, key, &given)) {
        return otherwise;
    }
    int choice = find_name(given, choices);
    if (choice < 0) {
        bind_fail_unknown(options->L, options->name, given, choices);
    }
    lua_pop(options->L, 1);
    return choice;
}

skt_vec3 bind_required_point(bind_options *options, const char *key, skt_axis up) {
    skt_vec3 point;
    if (!bind_point_option(options, key, up, &point)) {
        bind_fail(options->L, "%s%s is missing; it must be a point", options->prefix, key);
    }
    return point;
}

// unknown(what, given, names) words the same complaint for the Lua side.
static int unknown(lua_State *L) {
    const char *what = bind_text(L, 1, "what");
    const char *given = bind_text(L, 2, "given");
    luaL_checktype(L, 3, LUA_TTABLE);
    size_t count = lua_rawlen(L, 3);
    const char **names = bind_scratch(L, count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (int)i + 1);
        names[i] = bind_text(L, -1, "a name");
        lua_pop(L, 1);
    }
    char text[640];
    describe_unknown(text, sizeof text, what, given, names);
    lua_pushstring(L, text);
    return 1;
}

// vec(point, name) gives any kind of point as a vec.
// As vec, but makes no garbage.
static int check_point(lua_State *L) {
    bind_point(L, 1, "the argument", SKT_Z_UP);
    return 0;
}

static int vec(lua_State *L) {
    bind_push_vec(L, bind_point(L, 1, luaL_optstring(L, 2, "the argument"), SKT_Z_UP));
    return 1;
}

void bind_open_arguments(const bind_module *module) {
    static const luaL_Reg functions[] = {
        {"unknown", unknown}, {"vec", vec}, {"check_point", check_point}, {NULL, NULL}};
    bind_add_functions(module, functions);
}
