// Where a world's time goes.
#ifndef SKITTER_STATS_H
#define SKITTER_STATS_H

#include "skitter/world.h"

typedef enum skt_phase {
    SKT_PHASE_REBUILD,
    SKT_PHASE_SENSE,
    SKT_PHASE_THINK,
    SKT_PHASE_PLAN,
    SKT_PHASE_MOVE,
    SKT_PHASE_COUNT,
} skt_phase;

// Thinking is timed for this many different trees; any more count only in their phase.
#define SKT_MAX_TIMED_TREES 128

typedef struct skt_tree_time {
    uint64_t tree; // its skt_tree_digest
    double seconds;
} skt_tree_time;

// Totals, in seconds of wall time.
typedef struct skt_stats {
    uint32_t steps;
    double longest_step;
    double phases[SKT_PHASE_COUNT];
    uint32_t tree_count;
    skt_tree_time trees[SKT_MAX_TIMED_TREES];
} skt_stats;

// Gives the figures since they were last taken, and starts them again. Not inside a hook.
SKT_API skt_status skt_world_take_stats(skt_world *world, skt_stats *stats, skt_error *error);

SKT_API const char *skt_phase_name(skt_phase phase);

#endif
