// A goal group is the agents of one size class, with the same links, that chase one entity or go to
// one point. A large one shares its searches; the counts tell which are large.
#ifndef SKT_SIM_GOAL_GROUPS_H
#define SKT_SIM_GOAL_GROUPS_H

#include "entity/registry.h"
#include "motion/mover.h"

// A digest of what the members have in common. Never 0.
typedef uint64_t skt_goal_group;

typedef struct skt_group_counts {
    struct skt_goal_group_tally *tallies; // a hash table
    uint32_t size, capacity;
    uint64_t noticed;            // a bit for each goal group that has asked, shared with others
    const skt_navmesh *digested; // the mesh that `class_digest` is of
    const skt_terrain_cost *digested_costs;
    uint64_t class_digest;
} skt_group_counts;

// Forgets all that it knew, and keeps its memory.
void skt_group_counts_reset(skt_group_counts *self);

// For a mover with a mesh.
skt_goal_group skt_goal_group_of(skt_group_counts *self, const skt_mover *mover);

// False if no earlier call since the reset has named that goal group; seldom true by mistake.
bool skt_group_counts_notice(skt_group_counts *self, skt_goal_group group);

// Whether enough of a mover's goal group are about as far from their goal, or farther, to pay for a
// search that spreads so far. Everyone is counted on the first call after a reset.
bool skt_goal_group_is_large(skt_group_counts *self, const skt_registry *registry,
                             const skt_mover *movers, const skt_mover *mover);

#endif
