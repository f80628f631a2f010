// Runs one tree over one block of node states.
#ifndef SKT_TREE_WALKER_H
#define SKT_TREE_WALKER_H

#include "base/clock.h"
#include "base/random.h"
#include "base/stream.h"
#include "tree/tree.h"

typedef struct skt_node_state {
    uint8_t status;    // skt_outcome: SKT_OUTCOME_RUNNING, or how it last ended
    bool stale;        // carried over from another tree, and not ticked since
    uint16_t child;    // the child to resume at, or 0
    uint32_t since;    // the step on which it was entered
    uint32_t until;    // the step on which a wait, timeout, cooldown or sleep ends; a loop's limit
    uint32_t count;    // a loop's rounds so far; a cooldown's length in steps
    uint32_t retry_at; // the step before which a branch that failed at once may not take over
    uint8_t strikes;   // how often in a row it has done so
    uint8_t wake_on;   // the signals that end a state's sleep early
} skt_node_state;

// The messages that have come for an SKT_NODE_ON in this tick.
typedef struct skt_inbox {
    uint16_t count;
    uint16_t current; // counted from 1; the answers of the tests below are about this one
    bool is_open;     // while the node's child is being probed or run
} skt_inbox;

typedef struct skt_walker skt_walker;

struct skt_walker {
    const skt_tree *tree;
    skt_node_state *states;
    const skt_clock *clock;
    skt_random *random;

    // `outcome` is for SKT_HOOK_EXIT.
    skt_reply (*call)(skt_walker *walker, uint32_t node, skt_hook hook, skt_outcome outcome);
    // Tells of a named node's entry (SKT_OUTCOME_RUNNING), and of the end of every named node and
    // leaf.
    void (*note)(skt_walker *walker, uint32_t node, skt_outcome outcome, const char *reason);

    // Set by the owner, also during a hook.
    unsigned signals;
    bool abandoned; // unwind without calling further hooks, leaving what runs for a halt

    // The walker's own. Composites and decorators recurse through `tick_node`.
    skt_outcome (*tick_node)(skt_walker *walker, uint32_t node);
    uint8_t *answers;   // what each test has said during this tick
    skt_inbox *inboxes; // by node; set for those whose tests have passed
    bool test_failed;   // the latest failure was a test's, not a leaf's
};

void skt_walker_tick(skt_walker *walker);

// Ends a node if it is running, innermost first. `cause` is passed to `note`.
void skt_walker_halt(skt_walker *walker, uint32_t node, const char *cause);

void skt_walker_halt_all(skt_walker *walker, const char *cause);

// Lets every branch that has failed at once take over again on the next tick.
void skt_end_back_offs(const skt_tree *tree, skt_node_state *states);

// The innermost running node that has a name, or SKT_NO_NODE.
uint32_t skt_innermost_name(const skt_tree *tree, const skt_node_state *states, uint32_t node);

// Whether the node, or one below it, is running under that name.
bool skt_runs_name(const skt_tree *tree, const skt_node_state *states, uint32_t node,
                   const char *name);

// Which of this tick's messages a node's child is running for, counted from 1; otherwise 0.
uint32_t skt_current_message(const skt_walker *walker, uint32_t node);

// For the files of tree/.

// The only way out of SKT_OUTCOME_RUNNING, which is why each enter has exactly one exit. It leaves
// the node's children as they are.
skt_outcome skt_leave_node(skt_walker *walker, uint32_t index, skt_outcome outcome,
                           const char *reason);

skt_outcome skt_tick_composite(skt_walker *walker, uint32_t node);
skt_outcome skt_tick_decorator(skt_walker *walker, uint32_t node, bool entering);

// Whether a branch's leading tests pass. Changes nothing.
bool skt_probe(skt_walker *walker, uint32_t node);

// A node's own test, asked at most once a tick.
bool skt_ask_test(skt_walker *walker, uint32_t node);

// Moves an inbox on to its next message, about which the tests below are asked afresh. False if
// there is none.
bool skt_next_message(skt_walker *walker, uint32_t node);

// A node's number; false if its hook failed.
bool skt_ask_number(skt_walker *walker, uint32_t node, double *number);

// In a save. When reading, makes the tree, or leaves NULL after a fault.
void skt_stream_tree(skt_stream *stream, skt_tree **tree);

void skt_stream_node_states(skt_stream *stream, const skt_tree *tree, skt_node_state *states);

#endif
