// Reads tables of options.
#include <stdio.h>
#include <string.h>

#include "support/arguments.h"

static int find_name(const char *given, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], given) == 0) {
            return i;
        }
    }
    return -1;
}

bind_options bind_check_options(lua_State *L, int index, const char *prefix,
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

int bind_choice(lua_State *L, const char *what, const char *given, const char *const *choices) {
    int choice = find_name(given, choices);
    if (choice < 0) {
        bind_fail_unknown(L, what, given, choices);
    }
    return choice;
}

int bind_choice_option(bind_options *options, const char *key, const char *const *choices,
                       int otherwise) {
    const char *given;
    if (!bind_text_option(options, key, &given)) {
        return otherwise;
    }
    int choice = bind_choice(options->L, options->name, given, choices);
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
