// Time is counted in whole steps, which do not drift. The world has a clock, and each agent has one
// of its own, which agrees with the world's until the agent is given a time scale.
#ifndef SKT_BASE_CLOCK_H
#define SKT_BASE_CLOCK_H

#include <math.h>
#include <stdint.h>

#include "base/vector.h"

#define SKT_NEVER UINT32_MAX

typedef struct skt_clock {
    uint32_t world_step; // the one under way, or the last one; the first is 1
    float world_rate;    // steps a second

    // In its own time.
    uint32_t now;    // whole steps; it may repeat or skip a number
    uint32_t gained; // how many of them this world step has added; not saved
    double fraction; // of the next
    double scale;    // its seconds for each of the world's
    float dt;        // how long a world step lasts
    float rate;      // 1 / dt
} skt_clock;

static inline bool skt_is_stopped(const skt_clock *clock) {
    return clock->scale == 0;
}

// Nothing moves by a stopped clock, so its `dt` is only kept safe to divide by.
static inline void skt_scale_clock(skt_clock *clock, double scale) {
    float factor = scale > 0 ? (float)scale : 1;
    clock->scale = scale;
    clock->dt = factor / clock->world_rate;
    clock->rate = clock->world_rate / factor;
}

static inline skt_clock skt_new_clock(float world_rate, uint32_t step) {
    skt_clock clock = {.world_step = step, .world_rate = world_rate, .now = step, .gained = 1};
    skt_scale_clock(&clock, 1);
    return clock;
}

// `count` steps after `start`, or SKT_NEVER.
static inline uint32_t skt_add_steps(uint32_t start, uint32_t count) {
    return count < SKT_NEVER - start ? start + count : SKT_NEVER;
}

static inline void skt_advance_clock(skt_clock *clock) {
    double steps = clock->fraction + clock->scale;
    clock->world_step++;
    clock->gained = (uint32_t)steps;
    clock->fraction = steps - clock->gained;
    clock->now = skt_add_steps(clock->now, clock->gained);
}

// True once in every `interval` of its own steps. `offset` spreads a crowd over them.
static inline bool skt_is_due(const skt_clock *clock, uint32_t offset, uint32_t interval) {
    return (clock->now + offset) % interval < clock->gained;
}

// The fewest steps that cover `seconds`; SKT_NEVER if there are too many to count.
static inline uint32_t skt_steps_in(const skt_clock *clock, double seconds) {
    // The allowance keeps 0.1 s at 60 Hz from rounding up to 7 steps.
    double steps = ceil(seconds * clock->world_rate - 1e-3);
    if (!(steps > 0)) {
        return 0;
    }
    return steps < SKT_NEVER ? (uint32_t)steps : SKT_NEVER;
}

static inline uint32_t skt_step_after(const skt_clock *clock, uint32_t start, double seconds) {
    return skt_add_steps(start, skt_steps_in(clock, seconds));
}

static inline double skt_seconds_since(const skt_clock *clock, uint32_t step) {
    return (double)(clock->now - step) / clock->world_rate;
}

// With the fraction, for what must change on every world step.
static inline double skt_exact_seconds_since(const skt_clock *clock, uint32_t step) {
    return (clock->now - step + clock->fraction) / clock->world_rate;
}

static inline double skt_world_seconds_since(const skt_clock *clock, uint32_t world_step) {
    return (double)(clock->world_step - world_step) / clock->world_rate;
}

static inline vec3s skt_in_world_time(const skt_clock *clock, vec3s velocity) {
    return glms_vec3_scale(velocity, (float)clock->scale);
}

// Not for a stopped clock.
static inline vec3s skt_in_own_time(const skt_clock *clock, vec3s velocity) {
    return glms_vec3_divs(velocity, (float)clock->scale);
}

#endif
