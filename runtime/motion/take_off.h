// The last stretch before a link: where its take-off is, and whether the agent may go.
#ifndef SKT_MOTION_TAKE_OFF_H
#define SKT_MOTION_TAKE_OFF_H

#include "motion/mover.h"

// The first landing after a waypoint, or the path's count.
static inline uint32_t skt_landing_after(const skt_mover *mover, uint32_t waypoint) {
    uint32_t landing = waypoint + 1;
    while (landing < mover->path.count && !mover->path.waypoints[landing].leg.linked) {
        landing++;
    }
    return landing;
}

// There must be a link ahead.
skt_arc skt_arc_ahead(const skt_mover *self);
bool skt_is_at_take_off(const skt_mover *self, const skt_actor *actor);

// Whether it is on the last stretch before a sprint-jump.
bool skt_is_running_up(const skt_mover *self);

// Whether its next link is a launch that it may not make yet.
bool skt_awaits_launch(const skt_mover *self);

// Whether its next link is a leap that it has to stand and wind up for.
bool skt_winds_up_for_link(const skt_mover *self);

static inline bool skt_waits_to_take_off(const skt_mover *self) {
    return self->link_turn >= SKT_LINK_TURN_QUEUEING && skt_link_ahead(self);
}

// Whether the next link has no queue, or has called the agent from it.
bool skt_has_its_turn(const skt_mover *self);

// Whether an obstacle lies in what is left of an arc. Links know nothing yet of one that has only
// just come, or is still moving.
bool skt_arc_is_obstructed(const skt_environment *env, skt_arc arc, float share_flown,
                           const skt_actor *actor);

#endif
