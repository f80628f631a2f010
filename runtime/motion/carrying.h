// Takes an agent along with a piece that has moved.
#ifndef SKT_MOTION_CARRYING_H
#define SKT_MOTION_CARRYING_H

#include "motion/mover.h"

typedef struct skt_carriage {
    skt_fixture piece;
    skt_pose before, now;
    skt_box bounds; // in the piece's own space
} skt_carriage;

static inline void skt_carry_point(const skt_carriage *carriage, vec3s *point) {
    *point = skt_posed(carriage->now, skt_unposed(carriage->before, *point));
}

static inline void skt_carry_vector(const skt_carriage *carriage, vec3s *vector) {
    *vector = skt_turned(carriage->now.turn, skt_unturned(carriage->before.turn, *vector));
}

// Lest rounding build up from frame to frame.
static inline void skt_carry_direction(const skt_carriage *carriage, vec3s *direction) {
    skt_carry_vector(carriage, direction);
    *direction = skt_direction_or(*direction, SKT_ZERO);
}

// For any agent, once its mesh has the new pose. Its body moves only if it rides that piece.
void skt_carry(skt_mover *self, skt_actor *actor, const skt_carriage *carriage);

// What it stands on is about to go. It falls, whether or not its body `falls`.
void skt_let_drop(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

#endif
