// Complains of an unknown name, and suggests the nearest known one.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/arguments.h"

enum {
    LONGEST_NAME = 40
};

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

const bind_function bind_spelling_functions[] = {
    {BIND_MODULE, "unknown", unknown},
    {0},
};
