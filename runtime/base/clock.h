// Time is counted in whole steps, which do not drift.
#ifndef SKT_BASE_CLOCK_H
#define SKT_BASE_CLOCK_H

#include <math.h>
#include <stdint.h>

#define SKT_NEVER UINT32_MAX

typedef struct skt_clock {
    uint32_t now; // the step under way, or the last one; the first is 1
    float rate;   // steps a second
    float dt;
} skt_clock;

// The fewest steps that cover `seconds`; SKT_NEVER if there are too many to count.
static inline uint32_t skt_steps_in(const skt_clock *clock, double seconds) {
    // The allowance keeps 0.1 s at 60 Hz from rounding up to 7 steps.
    double steps = ceil(seconds * clock->rate - 1e-3);
    if (!(steps > 0)) {
        return 0;
    }
    return steps < SKT_NEVER ? (uint32_t)steps : SKT_NEVER;
}

static inline uint32_t skt_step_after(const skt_clock *clock, uint32_t start, double seconds) {
    uint32_t steps = skt_steps_in(clock, seconds);
    return steps < SKT_NEVER - start ? start + steps : SKT_NEVER;
}

static inline double skt_seconds_since(const skt_clock *clock, uint32_t step) {
    return (double)(clock->now - step) / clock->rate;
}

#endif
