// What hides an entity, how sound carries, and what an agent knows of others.
#ifndef SKITTER_SENSES_H
#define SKITTER_SENSES_H

#include "skitter/world.h"

#define SKT_MAX_VISIBILITY 1000
#define SKT_MAX_ATTITUDES 1024
#define SKT_MAX_KNOWN 12

// Scales how far off and how fast it is noticed: 0 is unseen, and it starts at 1.
SKT_API skt_status skt_entity_set_visibility(skt_world *world, skt_entity entity, float visibility,
                                             skt_error *error);

// Its own, and that times the visibility of each area that it is in. Either may be NULL.
SKT_API skt_status skt_entity_get_visibility(skt_world *world, skt_entity entity, float *own,
                                             float *in_place, skt_error *error);

// An agent's height is part of its body.
SKT_API skt_status skt_target_set_height(skt_world *world, skt_entity target, float height,
                                         skt_error *error);

typedef struct skt_noise_def {
    skt_vec3 position;
    float radius;       // the longest way that it carries; default 10 m
    skt_entity source;  // which does not hear it; default none
    bool through_walls; // or else by the shortest way through open space; default false
    uint64_t tag;       // the game's own, for the events; default 0
    bool posts_events;  // default true

    // Is called with the event of each agent that hears it; default NULL.
    void (*heard)(const skt_event *event, void *user);
    void *user;
} skt_noise_def;

SKT_API skt_noise_def skt_noise_defaults(const skt_world *world);
SKT_API skt_status skt_world_make_noise(skt_world *world, const skt_noise_def *def,
                                        skt_error *error);

typedef enum skt_attitude {
    SKT_HOSTILE, // only these become targets; different teams start so
    SKT_NEUTRAL,
    SKT_FRIENDLY, // as a team starts to itself
} skt_attitude;

// How `team` regards `other`, and not the reverse.
SKT_API skt_status skt_world_set_attitude(skt_world *world, const char *team, const char *other,
                                          skt_attitude attitude, skt_error *error);
SKT_API skt_status skt_world_get_attitude(const skt_world *world, const char *team,
                                          const char *other, skt_attitude *attitude,
                                          skt_error *error);
SKT_API const char *skt_attitude_name(skt_attitude attitude);

typedef enum skt_sense {
    SKT_BY_SIGHT,
    SKT_BY_HEARING,
    SKT_BY_REPORT, // of a friend, or of skt_agent_set_target
} skt_sense;

SKT_API const char *skt_sense_name(skt_sense sense);

// What an agent last learnt of an entity.
typedef struct skt_known {
    skt_entity entity;
    skt_attitude attitude;
    skt_vec3 position, velocity;
    double age; // seconds of the agent's own time
    bool visible;
    skt_sense sense;
} skt_known;

// The freshest first, and of those the nearest.
SKT_API skt_status skt_agent_get_known(const skt_world *world, skt_entity agent,
                                       skt_known known[SKT_MAX_KNOWN], uint32_t *count,
                                       skt_error *error);

// From 0 to 1: how near it is to seeing that entity.
SKT_API skt_status skt_agent_get_awareness(const skt_world *world, skt_entity agent,
                                           skt_entity other, float *awareness, skt_error *error);

// Passes what it knows of `subject` to the friends whom a noise of that radius would reach. Each
// gets a SKT_EVENT_REPORTED, and `told`, which may be NULL, is called with that.
SKT_API skt_status skt_agent_report(skt_world *world, skt_entity agent, skt_entity subject,
                                    float radius, void (*told)(const skt_event *event, void *user),
                                    void *user, skt_error *error);

#endif
