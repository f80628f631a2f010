// An entity's tree and what goes with it.
#ifndef SKT_SIM_BRAIN_H
#define SKT_SIM_BRAIN_H

#include "base/names.h"
#include "skitter/brain.h"
#include "tree/walker.h"

typedef struct skt_trace_entry {
    uint32_t step;
    skt_name state, reason;
} skt_trace_entry;

// What an agent is told in a leaf's hook, and which ends when that leaf does.
typedef enum skt_owned {
    SKT_OWNED_MOVE,
    SKT_OWNED_GAZE,
    SKT_OWNED_CLAIM,
    SKT_OWNED_CROUCH,
    SKT_OWNED_COUNT,
} skt_owned;

// Each is a block of its own: a hook may spawn agents, and so move every per-slot array.
typedef struct skt_brain {
    skt_tree *tree; // may be NULL
    skt_node_state *states;
    skt_walker *walker; // while its tree is being walked
    uint32_t next_think;
    uint32_t message_steps[2]; // the ticks that bring messages: the one under way, and the next
    skt_random random;
    uint32_t owners[SKT_OWNED_COUNT]; // the nodes that gave the orders, or SKT_NO_NODE
    skt_name failure;

    bool restarts_tasks; // on its next tick, since it has been restored
    bool is_leaving;     // it has been removed, and has yet to run its exits
    skt_entity next_removal;

    struct skt_query_record *last_query; // NULL before the first
    uint32_t trace_count;                // ever; the ring holds the latest
    skt_trace_entry trace[SKT_HISTORY_LENGTH];
    uint8_t trace_outcomes[SKT_HISTORY_LENGTH]; // apart, or they would pad the entries
} skt_brain;

// NULL when memory has run out.
skt_brain *skt_brain_create(skt_tree *tree);
void skt_brain_destroy(skt_brain *brain);

// The innermost running name, or NULL.
const char *skt_brain_state(const skt_brain *brain);

#endif
