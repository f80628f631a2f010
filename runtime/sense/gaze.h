// Where an agent looks, which need not be where it faces.
#ifndef SKT_SENSE_GAZE_H
#define SKT_SENSE_GAZE_H

#include "sense/perception.h"

typedef enum skt_gaze_mode {
    SKT_GAZE_AHEAD,
    SKT_GAZE_RETURNING, // on its way back to SKT_GAZE_AHEAD
    SKT_GAZE_POINT,
    SKT_GAZE_ENTITY,
    SKT_GAZE_SWEEP,
} skt_gaze_mode;

typedef struct skt_gaze {
    uint8_t mode; // skt_gaze_mode
    skt_entity entity;
    vec3s point;    // for SKT_GAZE_ENTITY, where it is, as of skt_gaze_aim
    float sweep;    // the whole angle, in radians
    float period;   // seconds for there and back
    uint32_t since; // the step on which the sweep began
    float pitch;    // of the resting gaze above the facing, in radians
    float body_yaw; // the part of a sweep that the body has turned, in radians
} skt_gaze;

// Notes where a watched entity is. Runs while nobody moves.
void skt_gaze_aim(skt_gaze *self, const skt_actor *actor, const skt_perception *perception,
                  const skt_registry *registry);

bool skt_gaze_is_watching(const skt_gaze *self);
vec3s skt_resting_gaze(const skt_gaze *self, const skt_actor *actor);

// Whether the body must turn for the gaze to reach, and if so gives the facing. `way` is where the
// body is heading, or zero at rest. `most` is how far it can turn in a step, in radians.
bool skt_gaze_lead_body(skt_gaze *self, const skt_actor *actor, const skt_sight *sight, vec3s way,
                        float most, const skt_clock *clock, vec3s *facing);

// Turns `actor->gaze` by at most `most` radians, and keeps it within the neck's limit.
void skt_gaze_turn(skt_gaze *self, skt_actor *actor, const skt_sight *sight, float most,
                   const skt_clock *clock);

// In a side view a gaze tilts, and a sweep has the body turn round twice in each period. This tells
// of each such time once.
bool skt_gaze_turns_round(skt_gaze *self, const skt_clock *clock);
void skt_gaze_from_side(skt_gaze *self, skt_actor *actor, const skt_sight *sight, float most,
                        const skt_clock *clock);

void skt_stream_gaze(skt_stream *stream, skt_gaze *self);

#endif
