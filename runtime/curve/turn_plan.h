// The geometry of a turn, seen from its start: x is ahead, y is towards the side turned to, and the
// goal is `height` above that plane.
#ifndef SKT_CURVE_TURN_PLAN_H
#define SKT_CURVE_TURN_PLAN_H

#include <stdbool.h>

typedef struct skt_turn_goal {
    double x, y, height;
} skt_turn_goal;

typedef struct skt_turn_limits {
    double radius;
    double stop;     // how far short of the goal a straight run ends
    double gap;      // how far short of the goal even an arc ends
    double shortest; // floats cannot hold the direction of a piece much shorter than this
    double rounding; // a goal this far inside the turning circle is on it
} skt_turn_limits;

// An arc; straight when the angle is 0, and absent when the length is.
typedef struct skt_turn_bend {
    double angle, length;
    double run; // from its end straight on to the goal
} skt_turn_bend;

typedef struct skt_turn_plan {
    double lead; // a straight start, which makes room to climb
    skt_turn_bend across, climb;
    double run; // from the last bend to the goal
} skt_turn_plan;

// False when the turning circle holds the goal.
bool skt_plan_turn(skt_turn_goal goal, const skt_turn_limits *limits, skt_turn_plan *plan);

#endif
