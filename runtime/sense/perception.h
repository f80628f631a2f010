// What one agent has in view, and what it remembers of its target and of noises.
#ifndef SKT_SENSE_PERCEPTION_H
#define SKT_SENSE_PERCEPTION_H

#include "base/clock.h"
#include "base/stream.h"
#include "entity/grid.h"
#include "sense/sight.h"

// An agent keeps track of its target and the nearest few others.
enum {
    SKT_MAX_GLIMPSES = 4
};

typedef struct skt_glimpse {
    skt_entity entity;
    float awareness; // 0 to 1
    bool seen;       // in view, with awareness full
} skt_glimpse;

typedef struct skt_recollection {
    bool known;
    uint32_t step;
    vec3s position;
} skt_recollection;

typedef struct skt_perception {
    skt_senses senses; // in metres
    skt_glimpse glimpses[SKT_MAX_GLIMPSES];
    uint32_t glimpse_count;
    uint32_t last_look; // a world step; 0 before the first

    skt_entity target;
    bool sees_target;
    bool assigned; // the target was set by hand, and a nearer one does not replace it
    bool changed;  // the target, or sight of it, has changed since the last think
    skt_recollection last_seen, last_heard;

    // News from this step, for the world to turn into events.
    uint8_t gained_count, lost_count;
    skt_entity gained[SKT_MAX_GLIMPSES], lost[SKT_MAX_GLIMPSES];
} skt_perception;

typedef struct skt_surroundings {
    const skt_registry *registry;
    const skt_grid *grid;
    const skt_bvh *bvh;
    uint32_t look_interval; // in world steps
} skt_surroundings;

// A few agents look on every step; a crowd takes turns, ten times a second at the least.
uint32_t skt_look_interval(const skt_clock *clock, uint32_t agent_count);

// Writes only to `self`. By a stopped clock it notices nothing, and forgets nothing.
void skt_perceive(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                  const skt_clock *clock);

// `target` may be NULL.
void skt_assign_target(skt_perception *self, const skt_actor *target, const skt_clock *clock);

// Gives whether the noise was heard.
bool skt_hear(skt_perception *self, const skt_actor *actor, vec3s position, float radius,
              const skt_clock *clock);

// The highest awareness of anything.
float skt_awareness(const skt_perception *self);

void skt_stream_perception(skt_stream *stream, skt_perception *self);

#endif
