// The phases of a step that go through every agent.
//
// Sensing and moving read what others were when the phase began and write only their own agent, so
// they give the same result in any order, and on any number of threads. What they flag becomes
// events afterwards, in id order.
#ifndef SKT_SIM_PHASES_H
#define SKT_SIM_PHASES_H

#include "base/prefetch.h"
#include "sim/world.h"

enum {
    SKT_AGENTS_PER_BATCH = 128,

    // An agent's records are fetched twice this many agents ahead, and what they point at this
    // many.
    SKT_FETCH_AHEAD = 4
};

// Also takes the snapshot that moving reads.
void skt_sense_phase(skt_world *world);
void skt_think_phase(skt_world *world);
void skt_plan_phase(skt_world *world);
void skt_move_phase(skt_world *world);

static inline void skt_prefetch_waypoints(const skt_agent_path *path) {
    if (path->count > 0) {
        skt_prefetch(&path->waypoints[path->next], 2 * sizeof *path->waypoints);
    }
}

#endif
