// Behaviour trees. A tree is immutable and shared; each agent keeps a small block of state for it.
// The host supplies what leaves do through the world's hook (see world.h).
#ifndef SKITTER_TREE_H
#define SKITTER_TREE_H

#include "skitter/base.h"

#define SKT_MAX_NODES 4096
#define SKT_MAX_CHILDREN 256
#define SKT_MAX_DEPTH 64
#define SKT_MAX_MESSAGES 65535 // for one node in one tick
#define SKT_NO_NODE UINT32_MAX

typedef enum skt_outcome {
    SKT_OUTCOME_IDLE, // has not run yet
    SKT_OUTCOME_RUNNING,
    SKT_OUTCOME_SUCCESS,
    SKT_OUTCOME_FAILURE,
    SKT_OUTCOME_HALTED,
} skt_outcome;

// Saves store these values: add new ones at the end.
typedef enum skt_node_kind {
    // From 1 to SKT_MAX_CHILDREN children.
    SKT_NODE_SEQUENCE,
    SKT_NODE_SELECTOR,
    SKT_NODE_PRIORITY,
    SKT_NODE_PARALLEL,
    SKT_NODE_RACE,
    SKT_NODE_RANDOM,  // children are options
    SKT_NODE_UTILITY, // children are options; `number` is the hysteresis
    SKT_NODE_MACHINE, // children are its states, the initial one first, and then its transitions

    // One child.
    SKT_NODE_WHEN, // runs the child while SKT_HOOK_TEST succeeds, or while `test` holds
    SKT_NODE_ON,   // when SKT_HOOK_TEST succeeds, starts the child afresh for each message
    SKT_NODE_NAMED,
    SKT_NODE_INVERT,
    SKT_NODE_OPTIONAL,
    SKT_NODE_LOOP,       // `number` times; 0 is for ever
    SKT_NODE_RETRY,      // `number` attempts; 0 is for ever
    SKT_NODE_TIMEOUT,    // `number` seconds
    SKT_NODE_COOLDOWN,   // `number` seconds
    SKT_NODE_FINALLY,    // SKT_HOOK_EXIT however the child ends
    SKT_NODE_OPTION,     // `number` is the weight or the score
    SKT_NODE_TRANSITION, // the child, if it has one, is its test

    // No children.
    SKT_NODE_CONDITION, // SKT_HOOK_TEST, or `test`
    SKT_NODE_ACTION,    // SKT_HOOK_TICK, once
    SKT_NODE_WAIT,      // `number` seconds
    SKT_NODE_STATE,     // SKT_HOOK_ENTER, SKT_HOOK_TICK until it ends, SKT_HOOK_EXIT
    SKT_NODE_TASK, // a state that starts again after a change of tree or a restore; see brain.h

    SKT_NODE_KIND_COUNT,
} skt_node_kind;

// Tests that the world answers without calling the host. Saves store these values.
typedef enum skt_test {
    SKT_TEST_HOOK,
    SKT_TEST_SEES_TARGET,
    SKT_TEST_TARGET_WITHIN, // `number` is the distance
    SKT_TEST_GROUNDED,      // `number` is a skt_surface, or -1 for any but SKT_SURFACE_AIR
    SKT_TEST_COUNT,
} skt_test;

// Fields that a kind does not use are left 0, so that trees can be static arrays.
typedef struct skt_node_def {
    skt_node_kind kind;
    uint32_t child_count;
    const char *name; // of a state or a named node; may be NULL
    const char *hint; // any text that tells like siblings apart when trees are matched; may be NULL
    double number;
    bool computed; // ask SKT_HOOK_NUMBER instead of reading `number`
    skt_test test;

    // Transitions. States count from 0; a `from` of SKT_NO_NODE is any other state.
    uint32_t from, to;
    // SKT_OUTCOME_IDLE: while the state runs. SKT_OUTCOME_RUNNING: once it ends, however it does.
    skt_outcome after;
} skt_node_def;

typedef struct skt_tree_def {
    const skt_node_def *nodes; // each node is followed by its children; the index names it in hooks
    uint32_t node_count;
    float think_rate;  // ticks a second; default 0, which ticks on every step
    uint64_t revision; // change it whenever the code behind the hooks changes
} skt_tree_def;

typedef struct skt_tree skt_tree;

SKT_API skt_tree_def skt_tree_defaults(void);

// Copies the nodes and their names.
SKT_API skt_status skt_tree_create(const skt_tree_def *def, skt_tree **tree, skt_error *error);

// Trees count references, and each agent holds one. Releasing NULL does nothing.
SKT_API void skt_tree_retain(skt_tree *tree);
SKT_API void skt_tree_release(skt_tree *tree);

SKT_API uint32_t skt_tree_node_count(const skt_tree *tree);

// The same for trees of the same nodes, rate and revision. Hints are no part of it.
SKT_API uint64_t skt_tree_digest(const skt_tree *tree);

SKT_API const char *skt_node_kind_name(skt_node_kind kind);
SKT_API const char *skt_outcome_name(skt_outcome outcome);

typedef enum skt_hook {
    SKT_HOOK_TEST,
    SKT_HOOK_NUMBER,
    SKT_HOOK_ENTER, // any outcome but SKT_OUTCOME_FAILURE goes on to the first tick
    SKT_HOOK_TICK,
    SKT_HOOK_EXIT,   // SKT_OUTCOME_FAILURE turns a success into a failure
    SKT_HOOK_RELOAD, // before a running state's first tick in a changed tree; as SKT_HOOK_ENTER

    // Before each tick of an agent that `chooses_target` and knows of anyone. Its `node` is one
    // past the last, and the reply's `number` is the entity, or 0. After a failure the target
    // stays.
    SKT_HOOK_CHOOSE_TARGET,
} skt_hook;

// What a hook gives back.
typedef struct skt_reply {
    skt_outcome outcome;
    double number;      // for SKT_HOOK_NUMBER; for SKT_NODE_ON's test, how many messages if over 1
    const char *reason; // for a failure; may be NULL, and must last until the next hook
} skt_reply;

// Which nodes of one tree live on in another, matched by name and place.
typedef struct skt_tree_match skt_tree_match;

SKT_API skt_status skt_tree_match_create(skt_tree *from, skt_tree *to, skt_tree_match **match,
                                         skt_error *error);
SKT_API void skt_tree_match_destroy(skt_tree_match *match);

// The node of `from` that a node of `to` continues, or SKT_NO_NODE.
SKT_API uint32_t skt_tree_match_source(const skt_tree_match *match, uint32_t node);

#endif
