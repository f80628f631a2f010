#include "curve/turn_plan.h"

#include <math.h>

#include "base/maths.h"
#include "base/vector.h"

// Radians. A slighter bend is widened until it is as long as one of this angle.
static const double SLIGHT_ANGLE = 0.1;

// Negative inside the turning circle.
static double squared_run(double x, double y, double radius) {
    return x * x + y * (y - 2 * radius);
}

// The tightest bend that ends heading at (x, y).
static skt_turn_bend tight_bend(double x, double y, double radius) {
    double run = sqrt(skt_fmax(squared_run(x, y, radius), 0));
    // Two forms of one angle, each used where the other would be 0 / 0.
    double half = x > 0 || y > radius ? skt_atan2(y, x + run) : skt_atan2(x - run, 2 * radius - y);
    bool dead_ahead = x > 0 && y == 0;
    if (half <= 0 && !dead_ahead) {
        half += GLM_PI;
    }
    return (skt_turn_bend){2 * half, 2 * half * radius, run};
}

// The bend to (x, y) whose two tangents meet `reach` ahead.
static skt_turn_bend wide_bend(double x, double y, double reach) {
    double half = skt_atan2(y, x - reach) / 2;
    double length = 2 * reach * (half > 0 ? half / skt_tan(half) : 1);
    return (skt_turn_bend){2 * half, length, sqrt((x - reach) * (x - reach) + y * y) - reach};
}

// A slight bend at the full curvature would be too short for floats to keep its direction, so it
// spreads into the run, leaving `keep` of that if it can.
static skt_turn_bend bend_to(double x, double y, double keep, const skt_turn_limits *limits) {
    skt_turn_bend bend = tight_bend(x, y, limits->radius);
    if (bend.angle >= SLIGHT_ANGLE) {
        return bend;
    }
    double length = skt_fmin(SLIGHT_ANGLE * limits->radius, x - keep);
    length = skt_fmax(length, skt_fmin(limits->shortest, x / 2));
    return length / 2 > limits->radius * skt_tan(bend.angle / 2) ? wide_bend(x, y, length / 2)
                                                                 : bend;
}

// The shortest run from which a bend can head at `height` without going past the vertical.
static double room_to_climb(double height, double radius) {
    return height < radius ? sqrt(height * (2 * radius - height)) : radius;
}

static void plan_climb(skt_turn_goal goal, const skt_turn_limits *limits, skt_turn_plan *plan) {
    double height = fabs(goal.height);
    double room = room_to_climb(height, limits->radius);
    if (goal.x > 0 && goal.y == 0) {
        plan->across = (skt_turn_bend){.run = goal.x};
    } else {
        plan->across = bend_to(goal.x, goal.y, skt_fmax(room, limits->stop), limits);
    }
    if (plan->across.run < room) {
        // Go on past the goal until the way back is long enough.
        double past = sqrt(skt_fmax(room * room - squared_run(0, goal.y, limits->radius), 0));
        plan->lead = goal.x + past + SLIGHT_ANGLE * limits->radius;
        plan->across = tight_bend(goal.x - plan->lead, goal.y, limits->radius);
    }
    plan->climb = bend_to(plan->across.run, height, limits->stop, limits);
}

// An arc that would end on the goal ends a little before it, so that the goal is still ahead.
static void leave_gap(skt_turn_bend *bend, double gap) {
    if (bend->run < gap) {
        double kept = skt_fmax(1 - (gap - bend->run) / bend->length, 0.5);
        bend->angle *= kept;
        bend->length *= kept;
    }
}

bool skt_plan_turn(skt_turn_goal goal, const skt_turn_limits *limits, skt_turn_plan *plan) {
    if (squared_run(goal.x, goal.y, limits->radius) < -2 * limits->radius * limits->rounding) {
        return false;
    }
    *plan = (skt_turn_plan){0};
    if (goal.height == 0) {
        plan->across = bend_to(goal.x, goal.y, limits->stop, limits);
    } else {
        plan_climb(goal, limits, plan);
    }
    skt_turn_bend *last = goal.height == 0 ? &plan->across : &plan->climb;
    leave_gap(last, limits->gap);
    plan->run = last->run;
    return true;
}
