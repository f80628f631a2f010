#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "serialize/values.h"

enum {
    FIRST_CAPACITY = 4096,
    FEW_KEYS = 16
};

typedef struct encoder {
    lua_State *L;
    const bind_core *core;
    bool for_hash, in_vec;
    int buffer, seen, path, later; // stack slots
    uint8_t *bytes;
    size_t size, capacity;
    int object_count, later_count;
    const char *refused;
} encoder;

// Keys sort by kind and then by value, so that equal tables give equal bytes.
typedef struct sort_key {
    int kind;
    int index; // among the keys on the stack
    double number;
    lua_Integer integer; // tells apart those too large for a double to
    const char *text;
    size_t length;
} sort_key;

static void put_bytes(encoder *self, const void *bytes, size_t size) {
    if (self->size + size > self->capacity) {
        self->capacity = 2 * self->capacity + size;
        uint8_t *larger = lua_newuserdata(self->L, self->capacity);
        self->bytes = memcpy(larger, self->bytes, self->size);
        lua_replace(self->L, self->buffer);
    }
    memcpy(self->bytes + self->size, bytes, size);
    self->size += size;
}

static void put(encoder *self, uint64_t value, size_t width) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
    put_bytes(self, bytes, width);
}

static void put_float(encoder *self, float value) {
    // LuaJIT has negative zeros where Lua 5.4 has integers.
    float number = self->for_hash && value == 0 ? 0 : value;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    put(self, bits, sizeof bits);
}

static bool is_whole(double number) {
    return number == floor(number) && fabs(number) <= 0x1p53;
}

static void put_number(encoder *self, int index) {
    double number = lua_tonumber(self->L, index);
#ifdef BIND_LUAJIT
    // Whole numbers are stored as integers, so that 5.4 reads back what it would have made.
    bool is_integer = is_whole(number) && (self->for_hash || number != 0 || !signbit(number));
    int64_t integer = is_integer ? (int64_t)number : 0;
#else
    bool is_integer = lua_isinteger(self->L, index) || (self->for_hash && is_whole(number));
    int64_t integer = is_integer ? lua_tointeger(self->L, index) : 0;
#endif
    if (is_integer) {
        put(self, TAG_INTEGER, 1);
        put(self, (uint64_t)integer, sizeof integer);
        return;
    }
    uint64_t bits = UINT64_C(0x7ff8000000000000);
    if (!isnan(number)) {
        memcpy(&bits, &number, sizeof bits);
    }
    put(self, TAG_NUMBER, 1);
    put(self, bits, sizeof bits);
}

static bool refuse(encoder *self, const char *what) {
    if (self->for_hash) {
        put(self, TAG_OPAQUE, 1);
        return true;
    }
    self->refused = what;
    return false;
}

static lua_Integer id_of(lua_State *L, int index) {
    lua_rawgeti(L, index, ENTITY_ID);
    lua_Integer id = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return id;
}

static bool put_entity(encoder *self, int index) {
    lua_State *L = self->L;
    lua_rawgeti(L, index, ENTITY_CORE);
    bool is_ours = lua_touserdata(L, -1) == self->core;
    lua_pop(L, 1);
    if (!is_ours) {
        return refuse(self, "an entity of another world");
    }
    put(self, bind_is(L, index, BIND_AGENT) ? TAG_AGENT : TAG_TARGET, 1);
    put(self, (uint64_t)id_of(L, index), sizeof(int32_t));
    return true;
}

// Writes a reference and gives true if the object has been met before.
static bool put_again(encoder *self, int index) {
    lua_State *L = self->L;
    lua_pushvalue(L, index);
    lua_rawget(L, self->seen);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (number > 0) {
        put(self, TAG_AGAIN, 1);
        put(self, (uint64_t)number, sizeof(uint32_t));
        return true;
    }
    lua_pushvalue(L, index);
    lua_pushinteger(L, ++self->object_count);
    lua_rawset(L, self->seen);
    return false;
}

static void put_spline(encoder *self, int index) {
    const skt_spline *spline = bind_check_handle(self->L, index, BIND_SPLINE, "a spline");
    size_t count;
    const skt_vec3 *controls = skt_spline_controls(spline, &count);
    put(self, TAG_SPLINE, 1);
    put(self, skt_spline_closed(spline), 1);
    put(self, count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        put_float(self, controls[i].x);
        put_float(self, controls[i].y);
        put_float(self, controls[i].z);
    }
}

static void put_ghost(encoder *self, int index) {
    size_t size;
    const void *bytes =
        skt_ghost_encode(bind_check_handle(self->L, index, BIND_GHOST, "a ghost"), &size);
    put(self, TAG_GHOST, 1);
    put(self, size, sizeof(uint32_t));
    put_bytes(self, bytes, size);
}

static bool put_userdata(encoder *self, int index) {
    bool is_ghost = bind_is(self->L, index, BIND_GHOST);
    if (!is_ghost && !bind_is(self->L, index, BIND_SPLINE)) {
        bool is_recorder = bind_is(self->L, index, BIND_RECORDER);
        return refuse(self, is_recorder ? "a recorder" : "a userdata or cdata");
    }
    if (!self->for_hash && put_again(self, index)) {
        return true;
    }
    if (is_ghost) {
        put_ghost(self, index);
    } else {
        put_spline(self, index);
    }
    return true;
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *a = first;
    const sort_key *b = second;
    if (a->kind != b->kind || a->number != b->number) {
        bool is_less = a->kind != b->kind ? a->kind < b->kind : a->number < b->number;
        return is_less ? -1 : 1;
    }
    if (a->integer != b->integer) {
        return a->integer < b->integer ? -1 : 1;
    }
    int order =
        a->text ? memcmp(a->text, b->text, a->length < b->length ? a->length : b->length) : 0;
    return order != 0 ? order : (a->length > b->length) - (a->length < b->length);
}

// False if the key on top of the stack is of no kind that can be saved.
static bool describe_key(lua_State *L, sort_key *key) {
    *key = (sort_key){.kind = lua_type(L, -1), .index = lua_gettop(L)};
    if (key->kind == LUA_TSTRING) {
        key->text = lua_tolstring(L, -1, &key->length);
    } else if (key->kind == LUA_TNUMBER) {
        key->number = lua_tonumber(L, -1);
        key->integer = lua_tointeger(L, -1);
    } else if (key->kind == LUA_TBOOLEAN) {
        key->number = lua_toboolean(L, -1);
    } else if (bind_is_entity(L, key->index)) {
        key->number = (double)id_of(L, key->index);
    } else {
        return false;
    }
    return true;
}

static bool put_value(encoder *self, int index, int depth);

// Leaves its workings on the stack.
static bool put_pairs(encoder *self, int table, int depth) {
    lua_State *L = self->L;
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
    }
    sort_key few[FEW_KEYS];
    sort_key *keys = count <= FEW_KEYS ? few : bind_scratch(L, count, sizeof *keys);

    // A few keys wait on the stack; more would overflow it, and wait in an array.
    luaL_checkstack(L, FEW_KEYS + LUA_MINSTACK, "saved data");
    int spill = 0;
    if (keys != few) {
        lua_createtable(L, (int)count, 0);
        spill = lua_gettop(L);
    }
    size_t kept = 0;
    for (lua_pushnil(L); lua_next(L, table) && kept < count;) {
        lua_pop(L, 1);
        if (!describe_key(L, &keys[kept])) {
            if (!self->for_hash) {
                return refuse(self,
                              "a table with a key that is not a string, number, boolean or entity");
            }
            continue;
        }
        lua_pushvalue(L, -1);
        if (spill) {
            keys[kept].index = (int)kept + 1;
            lua_rawseti(L, spill, keys[kept].index);
        }
        kept++;
    }
    qsort(keys, kept, sizeof *keys, compare_keys);

    for (size_t i = 0; i < kept; i++) {
        if (spill) {
            lua_rawgeti(L, spill, keys[i].index);
        } else {
            lua_pushvalue(L, keys[i].index);
        }
        int key = lua_gettop(L);
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        if (!put_value(self, key, depth + 1) || !put_value(self, key + 1, depth + 1)) {
            lua_pushvalue(L, key);
            lua_rawseti(L, self->path, depth + 1);
            return false;
        }
        lua_settop(L, key - 1);
    }
    put(self, TAG_END, 1);
    return true;
}

static int push_raw_field(lua_State *L, int index, const char *key) {
    lua_pushstring(L, key);
    lua_rawget(L, index);
    return lua_type(L, -1);
}

static bool put_fixture(encoder *self, int index) {
    lua_State *L = self->L;
    int top = lua_gettop(L);
    bool is_sound = push_raw_field(L, index, "id") == LUA_TNUMBER &&
                    push_raw_field(L, index, "kind") == LUA_TSTRING;
    if (push_raw_field(L, index, "name") != LUA_TSTRING &&
        push_raw_field(L, index, "link_kind") != LUA_TSTRING) {
        lua_pushboolean(L, false);
    }
    int name = lua_gettop(L);
    is_sound = is_sound && push_raw_field(L, index, "world") == LUA_TTABLE &&
               bind_push_item(L, name + 1, WORLD_CORE) == LUA_TUSERDATA &&
               lua_touserdata(L, -1) == self->core;
    if (is_sound) {
        put(self, TAG_FIXTURE, 1);
        put_value(self, top + 1, 0);
        put_value(self, top + 2, 0);
        put_value(self, name, 0);
    }
    lua_settop(L, top);
    return is_sound || refuse(self, "a fixture of another world");
}

static bool put_table(encoder *self, int index, int depth) {
    lua_State *L = self->L;
    bind_tag tag = bind_is(L, index, BIND_VEC) ? TAG_VEC : TAG_TABLE;
    tag = bind_is(L, index, BIND_QUAT) ? TAG_QUAT : tag;
    int top = lua_gettop(L);
    if (tag == TAG_TABLE && lua_getmetatable(L, index)) {
        lua_pop(L, 1);
        return refuse(self, "an object with a metatable");
    }
    // Whether two equal vecs are one object makes no difference to a game, unless they form a
    // cycle.
    bool was_in_vec = self->in_vec;
    if ((tag == TAG_TABLE || !self->for_hash || was_in_vec) && put_again(self, index)) {
        return true;
    }
    if (depth >= BIND_DEEPEST_DATA) {
        put(self, TAG_LATER, 1);
        put(self, tag, 1);
        lua_pushvalue(L, index);
        lua_rawseti(L, self->later, ++self->later_count);
        return true;
    }
    put(self, tag, 1);
    self->in_vec = tag != TAG_TABLE;
    bool written = put_pairs(self, index, depth);
    self->in_vec = was_in_vec;
    lua_settop(L, top);
    return written;
}

static bool put_value(encoder *self, int index, int depth) {
    lua_State *L = self->L;
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN:
        put(self, lua_toboolean(L, index) ? TAG_TRUE : TAG_FALSE, 1);
        return true;
    case LUA_TNUMBER:
        put_number(self, index);
        return true;
    case LUA_TSTRING: {
        size_t length;
        const char *text = lua_tolstring(L, index, &length);
        put(self, TAG_STRING, 1);
        put(self, length, sizeof(uint32_t));
        put_bytes(self, text, length);
        return true;
    }
    case LUA_TTABLE:
        if (bind_is(L, index, BIND_FIXTURE)) {
            return put_fixture(self, index);
        }
        return bind_is_entity(L, index) ? put_entity(self, index) : put_table(self, index, depth);
    case LUA_TFUNCTION:
        return refuse(self, "a function");
    case LUA_TTHREAD:
        return refuse(self, "a coroutine");
    default:
        return put_userdata(self, index);
    }
}

// Leaves the table that could not be written on top of the stack, if there is one.
static bool put_later_tables(encoder *self) {
    for (int i = 1; i <= self->later_count; i++) {
        lua_settop(self->L, self->path);
        lua_rawgeti(self->L, self->later, i);
        self->in_vec = true; // so that a chain of vecs cannot go round for ever
        if (!put_pairs(self, self->path + 1, 0)) {
            lua_settop(self->L, self->path + 1);
            return false;
        }
    }
    return true;
}

bind_encoding bind_encode(lua_State *L, int index, const bind_core *core, bool for_hash) {
    encoder self = {.L = L, .core = core, .for_hash = for_hash, .capacity = FIRST_CAPACITY};
    self.bytes = lua_newuserdata(L, self.capacity);
    self.buffer = lua_gettop(L);
    lua_newtable(L);
    self.seen = lua_gettop(L);
    lua_newtable(L);
    self.later = lua_gettop(L);
    lua_newtable(L);
    self.path = lua_gettop(L);

    if (!put_value(&self, index, 0)) {
        lua_settop(L, self.path);
        lua_pushvalue(L, index);
    } else if (put_later_tables(&self)) {
        return (bind_encoding){self.bytes, self.size, self.later_count > 0};
    }
    lua_setfield(L, self.path, "from");
    lua_pushstring(L, self.refused);
    return (bind_encoding){0};
}
