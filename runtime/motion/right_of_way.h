// Who goes first when two meet where there is no room to pass.
//
// The one that lacks the right of way retreats before the other. While it does, it shows its
// retreat as its way, so that those behind it retreat too, and a whole file backs out of a passage.
#ifndef SKT_MOTION_RIGHT_OF_WAY_H
#define SKT_MOTION_RIGHT_OF_WAY_H

#include "motion/mover.h"

// In metres. A retreat goes on until the other is this far off.
#define SKT_RETREAT_GAP 0.5F

// Of two who meet, the one heading more along this direction goes first. Unlike an order of ids,
// that favours a whole crowd at once. It swings slowly round, so that each side gets its turn.
vec3s skt_right_of_way(const skt_clock *clock);

// The direction that a moving agent would take if it were alone.
vec3s skt_way_of(const skt_mover *self, const skt_figure *figure);

// Whether it has been held up for long enough that others should make way.
bool skt_is_pressing(const skt_mover *self);

// `offset` leads to the other, and `gap` is between the two bodies.
bool skt_must_retreat(const skt_mover *self, const skt_figure *figure, const skt_neighbour *other,
                      vec3s offset, float gap, const skt_clock *clock);

// Back, and out of the other's line, on a surface with that normal.
vec3s skt_retreat_direction(const skt_neighbour *other, vec3s offset, vec3s normal);

static inline bool skt_is_retreating(const skt_mover *self) {
    return !glms_vec3_eq(self->retreat, 0);
}

#endif
