// An agent's running tree: changing it, putting its states to sleep, and looking into it.
#ifndef SKITTER_BRAIN_H
#define SKITTER_BRAIN_H

#include "skitter/world.h"

// Moves an agent from the match's old tree to its new one. Running nodes that are gone are halted
// first, by their old numbers; the others go on. Not inside a hook.
SKT_API skt_status skt_agent_change_tree(skt_world *world, skt_entity agent,
                                         const skt_tree_match *match, skt_error *error);

// NULL if it has none. The agent holds the reference.
SKT_API skt_tree *skt_agent_tree(const skt_world *world, skt_entity agent);

typedef enum skt_wake {
    SKT_WAKE_MOVE = 1,    // the agent is not moving
    SKT_WAKE_SIGHT = 2,   // its target has changed, or has been seen or lost
    SKT_WAKE_MESSAGE = 4, // see skt_agent_notify
} skt_wake;

// From a state's or task's own hook: no further ticks until `seconds` have passed, which may be
// INFINITY, or one of the skt_wake bits in `wake_on` holds.
SKT_API skt_status skt_agent_sleep(skt_world *world, skt_entity agent, double seconds,
                                   unsigned wake_on, skt_error *error);

// Raises SKT_WAKE_MESSAGE for the agent's first tick after the current step, and gives that step.
SKT_API skt_status skt_agent_notify(skt_world *world, skt_entity agent, uint32_t *step,
                                    skt_error *error);

// Inside a hook below an SKT_NODE_ON: which of this tick's messages its child has been started for,
// counted from 1. Otherwise 0.
SKT_API uint32_t skt_agent_current_message(const skt_world *world, skt_entity agent, uint32_t node);

// After a restore, for a host that has put its tasks' own state back: they go on, where they would
// have started again. Call it before the agent's next tick.
SKT_API skt_status skt_agent_resume_tasks(skt_world *world, skt_entity agent, skt_error *error);

// From 0 up to, but not including, 1, from the agent's own stream.
SKT_API skt_status skt_agent_random(skt_world *world, skt_entity agent, double *value,
                                    skt_error *error);

typedef struct skt_brain_view {
    const char *state;   // the innermost running name, or NULL
    const char *failure; // the reason for the last failure of a leaf, or NULL
} skt_brain_view;

// The strings last until the agent's tree changes, or the world is restored or destroyed.
SKT_API skt_status skt_agent_get_brain(const skt_world *world, skt_entity agent,
                                       skt_brain_view *view, skt_error *error);

// Whether a node of that name is running: the innermost, one that holds it, or one beside it in a
// parallel branch.
SKT_API skt_status skt_agent_in_state(const skt_world *world, skt_entity agent, const char *name,
                                      bool *is_running, skt_error *error);

// SKT_OUTCOME_RUNNING, or how the node last ended; SKT_OUTCOME_IDLE if there is no such agent or
// node.
SKT_API skt_outcome skt_agent_node_status(const skt_world *world, skt_entity agent, uint32_t node);

#define SKT_HISTORY_LENGTH 16

typedef struct skt_history_entry {
    double time;
    const char *state;
    skt_outcome outcome; // SKT_OUTCOME_RUNNING when it was entered
    const char *reason;  // why it failed or was halted, or NULL
} skt_history_entry;

// The latest entries and exits of named nodes, oldest first; false past the last.
SKT_API bool skt_agent_get_history(const skt_world *world, skt_entity agent, uint32_t index,
                                   skt_history_entry *entry);

// For the SKT_HOOK_TEST of an SKT_NODE_WHEN: whether the agent has one of the `count` tokens of
// that name for its target. It keeps it while that node runs, and those who ask get one in turn.
SKT_API skt_status skt_agent_ask_token(skt_world *world, skt_entity agent, const char *name,
                                       uint32_t count, bool *granted, skt_error *error);

#endif
