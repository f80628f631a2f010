// Follows all the flights from a take-off that share one top of their arc.
//
// They are all at one height at any time, so together they are a few ranges of x, the *beams*. Each
// widens at the air speed, is split by hulls, and remembers the windows that it has come through.
#ifndef SKT_SPACE_PLATFORMS_FLIGHT_SWEEP_H
#define SKT_SPACE_PLATFORMS_FLIGHT_SWEEP_H

#include "space/platforms/flight_fit.h"

typedef struct skt_flight_sweep skt_flight_sweep;

// That a beam has come to a span at some height.
typedef struct skt_touchdown {
    skt_span_id span;
    double height;
    skt_window window;
    uint32_t last_window; // of the beam, for skt_list_windows
} skt_touchdown;

typedef struct skt_sweep_def {
    double low, high, height; // the take-off
    double top, bottom;       // of the arc, and of what is followed
    double speed;
    skt_move move; // a launch is followed only on its way up, to ceilings
    bool may_steer, drops_through;
    void (*touch_down)(const skt_touchdown *touchdown, void *user);
    void *user;
} skt_sweep_def;

// Scratch memory, or NULL when that has run out.
skt_flight_sweep *skt_flight_sweep_create(void);
void skt_flight_sweep_destroy(skt_flight_sweep *sweep);

// Adds to `examined` all that the result depends on. False when memory runs out.
bool skt_sweep_flights(skt_flight_sweep *sweep, const skt_platforms *platforms,
                       const skt_sweep_def *def, skt_rect *examined);

// Lists those on the way to a touchdown, from inside `touch_down`. Gives 0 if there are too many.
uint32_t skt_list_windows(const skt_flight_sweep *sweep, const skt_touchdown *touchdown,
                          skt_window windows[SKT_MOST_WINDOWS]);

#endif
