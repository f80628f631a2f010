// A pack is the agents of one size class that chase one entity or go to one point. A large one
// shares its searches; the census tells which are large.
#ifndef SKT_WORLD_PACKS_H
#define SKT_WORLD_PACKS_H

#include "entity/roster.h"
#include "motion/mover.h"

// A digest of what the members have in common. Never 0.
typedef uint64_t skt_pack;

typedef struct skt_census {
    struct skt_pack_tally *tallies; // a hash table
    uint32_t size, capacity;
    uint64_t noticed;            // a bit for each pack that has asked, shared with others
    const skt_navmesh *digested; // the mesh that `class_digest` is of
    uint64_t class_digest;
} skt_census;

// Forgets all that it knew, and keeps its memory.
void skt_census_reset(skt_census *self);
void skt_census_free(skt_census *self);

// For a mover with a mesh.
skt_pack skt_pack_of(skt_census *census, const skt_mover *mover);

// False if no earlier call since the reset has named that pack; seldom true by mistake.
bool skt_census_notice(skt_census *census, skt_pack pack);

// Whether enough of a mover's pack are about as far from their goal, or farther, to pay for a
// search that spreads so far. Everyone is counted on the first call after a reset.
bool skt_pack_is_large(skt_census *census, const skt_roster *roster, const skt_mover *movers,
                       const skt_mover *mover);

#endif
