// Trees and matches between them. scripts/skitter/script/compiled_behaviour.lua writes the node
// tables.
#include "support/arguments.h"

static double number_field(bind_options *fields, const char *key, double otherwise) {
    return bind_push_option(fields, key) ? bind_number(fields->L, -1, key) : otherwise;
}

// Leaves its workings on the stack. The strings live on in the node's table.
static skt_node_def read_node(lua_State *L, const char *const *kinds) {
    static const char *const TESTS[] = {"hook", "sees_target", "target_within", "grounded", NULL};
    static const char *const AFTER[] = {"never", "end", "success", "failure", NULL};
    bind_options fields = bind_check_options(L, -1, "", NULL);
    skt_node_def node = {
        .kind = bind_choice_option(&fields, "kind", kinds, SKT_NODE_KIND_COUNT),
        .child_count = (uint32_t)number_field(&fields, "child_count", 0),
        .number = number_field(&fields, "number", 0),
        .test = bind_choice_option(&fields, "test", TESTS, SKT_TEST_HOOK),
        .from = (uint32_t)number_field(&fields, "from", SKT_NO_NODE),
        .to = (uint32_t)number_field(&fields, "to", 0),
        .after = bind_choice_option(&fields, "after", AFTER, SKT_OUTCOME_IDLE),
    };
    bind_text_option(&fields, "name", &node.name);
    bind_text_option(&fields, "hint", &node.hint);
    bind_flag_option(&fields, "computed", &node.computed);
    return node;
}

// tree(nodes, think_rate, revision) gives a tree and its digest.
static int tree_new(lua_State *L) {
    const char *kinds[SKT_NODE_KIND_COUNT + 1];
    for (int kind = 0; kind <= SKT_NODE_KIND_COUNT; kind++) {
        kinds[kind] = skt_node_kind_name(kind);
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    skt_tree_def def = skt_tree_defaults();
    def.node_count = (uint32_t)count;
    def.think_rate = (float)bind_number(L, 2, "think_rate");
    def.revision = (uint64_t)bind_whole(L, 3, "revision", 0, 0x1p53);
    skt_node_def *nodes = bind_scratch(L, count, sizeof *nodes);
    int top = lua_gettop(L);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (int)i + 1);
        nodes[i] = read_node(L, kinds);
        lua_settop(L, top);
    }
    def.nodes = nodes;

    skt_tree **tree = bind_new_handle(L, BIND_TREE);
    BIND_CALL(L, skt_tree_create, &def, tree);
    bind_push_digest(L, skt_tree_digest(*tree));
    return 2;
}

BIND_FINALIZER(tree_gc, BIND_TREE, skt_tree_release)

// match(from, to) gives a match, and for each node of `from` that lives on, its node in `to`.
// Lua counts nodes from 1.
static int match_new(lua_State *L) {
    skt_tree *from = bind_check_handle(L, 1, BIND_TREE, "from");
    skt_tree *to = bind_check_handle(L, 2, BIND_TREE, "to");
    skt_tree_match **match = bind_new_handle(L, BIND_MATCH);
    BIND_CALL(L, skt_tree_match_create, from, to, match);

    lua_newtable(L);
    for (uint32_t node = 0; node < skt_tree_node_count(to); node++) {
        uint32_t source = skt_tree_match_source(*match, node);
        if (source != SKT_NO_NODE) {
            lua_pushinteger(L, (lua_Integer)node + 1);
            lua_rawseti(L, -2, (int)source + 1);
        }
    }
    return 2;
}

BIND_FINALIZER(match_free, BIND_MATCH, skt_tree_match_destroy)

// revision(source) gives its digest.
static int revision(lua_State *L) {
    size_t size;
    const char *source = luaL_checklstring(L, 1, &size);
    bind_push_digest(L, skt_digest(source, size));
    return 1;
}

const bind_function bind_tree_functions[] = {
    {BIND_MODULE, "tree", tree_new},
    {BIND_MODULE, "match", match_new},
    {BIND_MODULE, "revision", revision},
    {BIND_TREE, "__gc", tree_gc, 1},
    {BIND_MATCH, "free", match_free, 1},
    {BIND_MATCH, "__gc", match_free, 1},
    {0},
};
