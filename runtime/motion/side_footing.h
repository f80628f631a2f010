// Where a body stands in a side view. Its place holds its anchor, and no span: those change.
#ifndef SKT_MOTION_SIDE_FOOTING_H
#define SKT_MOTION_SIDE_FOOTING_H

#include "motion/mode.h"
#include "space/platforms/ground.h"

// How hard a body that the game moves is drawn to where it should be, each second.
#define SKT_SIDE_GAIN 12.0F

static inline bool skt_is_game_driven(const skt_mover *self) {
    return self->body.driver == SKT_DRIVER_GAME;
}

static inline bool skt_is_on_ladder(const skt_mover *self) {
    return self->mode == SKT_MODE_PLATFORM && self->platform.is_on_ladder;
}

// Of the game's frames, or of a step if those are shorter.
static inline float skt_frame_seconds(const skt_mover *self) {
    return glm_max(self->reports.interval * (float)self->clock.scale, self->clock.dt);
}

// The span that holds it up, or with `on_ladder` the ladder. A game's physics is given some slack.
bool skt_side_find_footing(const skt_mover *self, bool on_ladder, skt_place *footing);

// Where an agent's route starts in a space with no polygons: on its span, or else at its bare feet.
skt_place skt_route_start(const skt_mover *self, const skt_actor *actor);

// Takes the anchor from where the game has put the feet.
void skt_anchor_at_feet(skt_mover *self, const skt_actor *actor);

// Stands a body on a span.
void skt_stand_at(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, skt_place place);

// Stands it on the place that its feet stand for, if there is one within `reach`.
bool skt_stand_near(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach);

// For a body in a pit or out of the map: it has fallen, or else is put back.
skt_mode_change skt_meet_pit(skt_mover *self, skt_actor *actor, const skt_bvh *bvh);

// Where another entity is, or will come down.
vec3s skt_expected_footing(const skt_platforms *platforms, const skt_actor *other, float gravity);

#endif
