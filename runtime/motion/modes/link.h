// Taking a link, from queueing for it to stepping off: a leap, a ladder, a door or a teleporter.
//
// A link with a capacity, or a manual one, has one queue for both ends. Agents take a ticket as
// they come up to it, wait clear of the ends, and are called in order. Those on a link wait for
// nobody, and one who is called but does not come loses the turn, so no two ever wait for each
// other.
#ifndef SKT_MOTION_MODES_LINK_H
#define SKT_MOTION_MODES_LINK_H

#include "motion/mode.h"

// Scratch, which only grows.
typedef struct skt_link_queues {
    struct skt_queuer *members;
    uint32_t count, capacity;
} skt_link_queues;

// Before anyone moves, on one thread: moves every queue on, and says how each in line is to wait.
void skt_run_link_queues(skt_link_queues *queues, skt_mover *movers, const skt_registry *registry);

// From 0 to 1, for an agent on a link.
float skt_link_share(const skt_mover *self, const skt_actor *actor);

// For an agent on a manual link, when the game has acted it out or has turned the agent back.
skt_mode_change skt_finish_manual_link(skt_mover *self, skt_actor *actor, bool crossed);

#endif
