// Saves. scripts/skitter/save/ gathers and applies Lua's share of one.
#include <stdio.h>

#include "serialize/values.h"

// save(world, data, without_events) gives the bytes, and true if the walk through them went deep;
// or nil, the keys that lead to what cannot be saved, and what.
static int save(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    bool without_events = lua_toboolean(L, 3);
    lua_settop(L, 2);
    bind_encoding extra = bind_encode(L, 2, core, false);
    if (!extra.bytes) {
        lua_pushnil(L);
        lua_insert(L, -3);
        return 3;
    }

    void **owner = bind_new_handle(L, BIND_BYTES);
    skt_bytes bytes;
    BIND_CALL(L, without_events ? skt_world_save_without_events : skt_world_save, core->world,
              extra.bytes, extra.size, &bytes);
    bind_push_bytes(L, owner, &bytes);
    if (!extra.is_deep) {
        return 1;
    }
    lua_pushboolean(L, true);
    return 2;
}

// unsavable_part(world, data) describes the first thing in it that cannot be saved, if any.
static int unsavable_part(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    lua_settop(L, 2);
    return bind_encode(L, 2, core, false).bytes ? 0 : 1;
}

// hash(world, data)
static int hash(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    lua_settop(L, 2);
    bind_encoding extra = bind_encode(L, 2, core, true);
    unsigned long long digest = skt_world_hash(core->world) ^ skt_digest(extra.bytes, extra.size);
    char text[2 * sizeof digest + 1];
    snprintf(text, sizeof text, "%016llx", digest);
    lua_pushstring(L, text);
    return 1;
}

// read_save(world, bytes, resolver) gives the data, or nil and a message. It changes nothing.
static int read_save(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    const void *extra;
    size_t extra_size;
    BIND_TRY(L, skt_save_extra, core->world, bytes, size, &extra, &extra_size);
    if (bind_decode(L, extra, extra_size, 3)) {
        return 1;
    }
    lua_pushnil(L);
    lua_pushliteral(L,
                    "the save is damaged, or was not made from Lua: its Lua data cannot be read");
    return 2;
}

typedef struct expectation {
    lua_State *L;
    const skt_world *world;
    const skt_tree **trees; // by behaviour
    int count, compared;
    bool matches;
} expectation;

static lua_Integer expected_at(const expectation *self, int index) {
    lua_rawgeti(self->L, 3, index);
    lua_Integer entry = lua_tointeger(self->L, -1);
    lua_pop(self->L, 1);
    return entry;
}

static void compare_entity(skt_entity entity, bool is_agent, void *user) {
    expectation *self = user;
    lua_Integer id = expected_at(self, 2 * self->compared + 1);
    lua_Integer behaviour = expected_at(self, 2 * self->compared + 2);
    const skt_tree *tree = skt_agent_tree(self->world, entity);
    self->compared++;
    self->matches &= id == entity && is_agent == (behaviour >= 0) &&
                     (tree != NULL) == (behaviour > 0) && behaviour <= self->count;
    if (self->matches && tree) {
        self->matches = !self->trees[behaviour] || self->trees[behaviour] == tree;
        self->trees[behaviour] = tree;
    }
}

static bool is_as_expected(const skt_world *restored, void *user) {
    expectation *self = user;
    self->world = restored;
    skt_world_each_entity(restored, compare_entity, self);
    return self->matches && self->compared == self->count;
}

// restore(world, bytes, expected, levels) gives true, or nil and a message. For each entity that
// the save must hold, `expected` has its id, and then its behaviour's number: 0 for none, and -1
// for a target.
static int restore(lua_State *L) {
    const bind_core *core = bind_check_world(L, 1);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    bind_check_undisturbed(L, core);
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    expectation expected = {.L = L, .count = (int)(lua_rawlen(L, 3) / 2), .matches = true};
    expected.trees = bind_scratch(L, (size_t)expected.count + 1, sizeof(const skt_tree *));
    size_t count = lua_rawlen(L, 4);
    skt_level **levels = (skt_level **)bind_scratch(L, count + 1, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 4, (int)i + 1);
        levels[i] = bind_check_handle(L, lua_gettop(L), BIND_LEVEL, "each of levels");
        lua_pop(L, 1);
    }
    skt_restore_def def = {levels, count, is_as_expected, &expected};
    BIND_TRY(L, skt_world_restore_with, core->world, bytes, size, &def);
    lua_pushboolean(L, true);
    return 1;
}

// tree_of(agent) gives the tree that the core has for it, or nil.
static int tree_of(lua_State *L) {
    bind_entity agent = bind_check_entity(L, 1, "self");
    skt_tree **tree = bind_new_handle(L, BIND_TREE);
    *tree = skt_agent_tree(agent.world, agent.id);
    if (!*tree) {
        return 0;
    }
    skt_tree_retain(*tree);
    return 1;
}

const bind_function bind_save_functions[] = {
    {BIND_MODULE, "save", save},
    {BIND_MODULE, "hash", hash},
    {BIND_MODULE, "read_save", read_save},
    {BIND_MODULE, "restore", restore},
    {BIND_MODULE, "tree_of", tree_of},
    {BIND_MODULE, "unsavable_part", unsavable_part},
    {0},
};
