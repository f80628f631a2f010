// Checks and converts arguments. Every function raises on a mistake, naming the argument.
#ifndef BIND_ARGUMENTS_H
#define BIND_ARGUMENTS_H

#include "support/binding.h"

// Not NaN; it may be infinite.
double bind_number(lua_State *L, int index, const char *name);
double bind_not_negative(lua_State *L, int index, const char *name);
double bind_whole(lua_State *L, int index, const char *name, double low, double high);
const char *bind_text(lua_State *L, int index, const char *name);

// Pushes nil for a field that is lacking, whatever the type of the value.
void bind_push_field(lua_State *L, int index, const char *key);

// `z` may be left out unless `up` is SKT_Y_UP. Gives whether it was there.
bool bind_read_point(lua_State *L, int index, const char *name, skt_axis up, skt_vec3 *point);
skt_vec3 bind_point(lua_State *L, int index, const char *name, skt_axis up);

// Raises "unknown <what> '<given>'" with the nearest of the NULL-ended `names`, or all of them.
_Noreturn void bind_fail_unknown(lua_State *L, const char *what, const char *given,
                                 const char *const *names);

// The index of `given` among the NULL-ended `choices`.
int bind_choice(lua_State *L, const char *what, const char *given, const char *const *choices);

// A table of options, which may be absent.
typedef struct bind_options {
    lua_State *L;
    int index;          // 0 if absent
    const char *prefix; // such as "body.", for messages
    char name[64];      // of the option last pushed
} bind_options;

// Refuses keys other than the NULL-ended `names`; with NULL `names`, none.
bind_options bind_check_options(lua_State *L, int index, const char *prefix,
                                const char *const *names);

// Pushes the option and gives true, unless it is nil.
bool bind_push_option(bind_options *options, const char *key);

// These leave the result alone, and give false, when the option is nil.
bool bind_float_option(bind_options *options, const char *key, float *result);
bool bind_amount_option(bind_options *options, const char *key, float *result); // 0 or more
bool bind_flag_option(bind_options *options, const char *key, bool *result);
bool bind_point_option(bind_options *options, const char *key, skt_axis up, skt_vec3 *result);

// The string stays on the stack.
bool bind_text_option(bind_options *options, const char *key, const char **result);

// The index of the option among the NULL-ended `choices`.
int bind_choice_option(bind_options *options, const char *key, const char *const *choices,
                       int otherwise);

// For the points of splines and ghosts, which belong to no level and so may be a 2D one's.
#define BIND_ANY_UP SKT_Z_UP

skt_vec3 bind_required_point(bind_options *options, const char *key, skt_axis up);

#endif
