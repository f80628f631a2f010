// Plain Lua data as bytes, for saves. docs/saves.md describes the format.
#ifndef BIND_VALUES_H
#define BIND_VALUES_H

#include "support/world.h"

enum {
    BIND_DEEPEST_DATA = 100 + 4 // the game's tables, and those of the save's own round them
};

// Saves store these values: add new ones at the end.
typedef enum bind_tag {
    TAG_END, // of a table's pairs
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_NUMBER,
    TAG_STRING,
    TAG_TABLE,
    TAG_VEC,
    TAG_QUAT,
    TAG_AGENT,
    TAG_TARGET,
    TAG_SPLINE,
    TAG_AGAIN,  // a table, spline or ghost met before, by its number
    TAG_OPAQUE, // only in a hash: something that cannot be saved
    TAG_GHOST,
    TAG_LATER,   // before a table's tag: its pairs come after the whole value, to bound recursion
    TAG_FIXTURE, // then its id, its kind, and its name or false, as values
} bind_tag;

typedef struct bind_encoding {
    const uint8_t *bytes; // in a userdata on the stack
    size_t size;
    bool is_deep; // whether it has any TAG_LATER
} bind_encoding;

// On meeting what cannot be saved, gives NULL bytes, with the keys that lead to it in an array and
// then a description of it on top of the stack. The array's field `from` is the table that they
// lead from. For a hash anything goes, and what differs between the two VMs is left out.
bind_encoding bind_encode(lua_State *L, int index, const bind_core *core, bool for_hash);

// Pushes the value, or gives false if the bytes are damaged. The function at `resolver` gives an
// entity's handle from its id, its kind and whether it is alive, and a fixture's from its id, its
// kind and its name.
bool bind_decode(lua_State *L, const void *bytes, size_t size, int resolver);

#endif
