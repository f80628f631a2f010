// A world's entities, in parallel arrays.
#ifndef SKT_SIM_POPULATION_H
#define SKT_SIM_POPULATION_H

#include "motion/mover.h"
#include "sense/gaze.h"
#include "sim/brain.h"
#include "tactics/claims.h"
#include "animation/skeleton.h"

// Saves looking through every agent for the few that are fixed or frozen.
typedef struct skt_fixed_agents {
    skt_entity *ids; // in order; some may since have gone, thawed, or got another driver
    uint32_t count, capacity;
    bool is_complete; // to be cleared when an agent becomes either
} skt_fixed_agents;

// See sim/tokens.h.
typedef struct skt_token_request {
    skt_entity agent;
    uint32_t node;
    skt_entity target;
    skt_name name;
    bool was_granted;
    uint32_t granted_at; // by the agent's clock: when the node that holds it was entered
    uint32_t due;        // the step of the agent's next tick, when it last asked
} skt_token_request;

// The longest waiting come first.
typedef struct skt_token_line {
    skt_token_request *items;
    uint32_t count, capacity;
} skt_token_line;

typedef struct skt_population {
    skt_registry registry;
    skt_grid grid;
    skt_names names;
    skt_attitudes attitudes;
    skt_token_line tokens;
    skt_claims claims;
    skt_entity last_id;
    skt_fixed_agents fixed_agents;
    bool has_moving_skeletons; // or may have

    // By slot.
    skt_mover *movers;
    skt_perception *perceptions;
    skt_contacts *contacts; // which the perceptions point into
    skt_gaze *gazes;
    skt_brain **brains;
    skt_skeleton **skeletons; // NULL for most
} skt_population;

// Makes room for one more entity.
bool skt_population_make_room(skt_population *entities);

// There must be room. Gives a slot that is zero but for the id.
uint32_t skt_population_add(skt_population *entities, skt_entity id);
void skt_population_remove(skt_population *entities, uint32_t slot);
void skt_population_free(skt_population *entities);

// Takes over `skeleton`, which may be NULL.
void skt_set_skeleton(skt_population *entities, uint32_t slot, skt_skeleton *skeleton);

// One entity's records. They may move when another entity is added.
typedef struct skt_parts {
    uint32_t slot;
    skt_actor *actor;
    skt_mover *mover;
    skt_perception *perception;
    skt_gaze *gaze;
    skt_brain *brain;
} skt_parts;

static inline skt_parts skt_parts_of(const skt_population *entities, uint32_t slot) {
    return (skt_parts){slot,
                       &entities->registry.actors[slot],
                       &entities->movers[slot],
                       &entities->perceptions[slot],
                       &entities->gazes[slot],
                       entities->brains[slot]};
}

#endif
