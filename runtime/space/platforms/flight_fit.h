// Finds the way across, for a flight whose height at each time is already settled.
#ifndef SKT_SPACE_PLATFORMS_FLIGHT_FIT_H
#define SKT_SPACE_PLATFORMS_FLIGHT_FIT_H

#include "space/platforms/graph.h"

// At one time the anchor must be between two values of x, either of which may be infinite.
typedef struct skt_window {
    double time, low, high;
} skt_window;

enum {
    SKT_MOST_WINDOWS = 64,

    // Flights are ranked by the room that they leave, and by whether they steer.
    SKT_PLAIN_RANK = 1, // no better one is worth looking for
    SKT_ROOMY_RANK = 2, // the last that forgives a poor take-off
    SKT_NO_RANK = 10,
};

// The most room that a flight leaves beside a wall.
#define SKT_WIDEST_BERTH 0.25

typedef struct skt_flight_limits {
    double speed;
    double liked_speed; // across, where there is a choice
    double footing;     // from a platform's end, that a flight with the widest berth keeps
    bool may_steer;
} skt_flight_limits;

// The windows come in order, from the take-off to the landing. If a flight ranks before `to_beat`,
// fills in the link's rank, slide, steering and two values of x, and gives its top speed across;
// otherwise gives -1.
double skt_fit_flight(const skt_window *windows, uint32_t count, const skt_flight_limits *limits,
                      uint32_t to_beat, skt_platform_link *link);

// In metres, for the risk that a flight of some rank is missed.
float skt_price_of_rank(uint32_t rank, bool is_padded);

#endif
