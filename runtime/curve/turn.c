// Turn splines: plans a turn to either side, picks one, and draws it in the game's space.
#include "base/maths.h"
#include "skitter/spline.h"

#include <math.h>
#include <stdbool.h>

#include "base/error.h"
#include "base/vector.h"
#include "curve/bezier.h"

enum {
    // With this many, a piece's curvature is within 0.01% of the circle's.
    PIECES_PER_CIRCLE = 12,
    // A lead, a full circle, a quarter circle and a run, and one spare for rounding in each arc.
    MAX_PIECES = 1 + PIECES_PER_CIRCLE + PIECES_PER_CIRCLE / 4 + 1 + 2,
};

// Shares of the turn radius.
static const double GAP = 1e-3;
static const double SHORTEST_PIECE = 5e-3;
// A length keeps its direction to a degree or so when it is this many times the rounding.
static const double ABOVE_ROUNDING = 16;
// Radians. Directions closer than this are the same.
static const float SAME_DIRECTION = 1e-4F;

typedef struct turn_axes {
    vec3s ahead, side, up;
} turn_axes;

// Draws pieces end to end. It works in offsets from `origin`, so that rounding does not add up.
typedef struct turn_pen {
    vec3s origin, offset, heading;
    skt_vec3 controls[3 * MAX_PIECES + 1];
    size_t count;
} turn_pen;

// A turn is planned as seen from its start: x is ahead, y is towards the side turned to, and the
// goal is `height` above that plane.
typedef struct turn_goal {
    double x, y, height;
} turn_goal;

typedef struct turn_limits {
    double radius;
    double stop;     // how far short of the goal a straight run ends
    double gap;      // how far short of the goal even an arc ends
    double shortest; // floats cannot hold the direction of a piece much shorter than this
    double rounding; // a goal this far inside the turning circle is on it
} turn_limits;

// An arc; straight when the angle is 0, and absent when the length is.
typedef struct turn_bend {
    double angle, length;
    double run; // from its end straight on to the goal
} turn_bend;

typedef struct turn_plan {
    double lead; // a straight start, which makes room to climb
    turn_bend across, climb;
    double run; // from the last bend to the goal
} turn_plan;

// Radians. A slighter bend is widened until it is as long as one of this angle.
static const double SLIGHT_ANGLE = 0.1;

// Negative inside the turning circle.
static double squared_run(double x, double y, double radius) {
    return x * x + y * (y - 2 * radius);
}

// The tightest bend that ends heading at (x, y).
static turn_bend tight_bend(double x, double y, double radius) {
    double run = sqrt(skt_fmax(squared_run(x, y, radius), 0));
    // Two forms of one angle, each used where the other would be 0 / 0.
    double half = x > 0 || y > radius ? skt_atan2(y, x + run) : skt_atan2(x - run, 2 * radius - y);
    bool dead_ahead = x > 0 && y == 0;
    if (half <= 0 && !dead_ahead) {
        half += GLM_PI;
    }
    return (turn_bend){2 * half, 2 * half * radius, run};
}

// The bend to (x, y) whose two tangents meet `reach` ahead.
static turn_bend wide_bend(double x, double y, double reach) {
    double half = skt_atan2(y, x - reach) / 2;
    double length = 2 * reach * (half > 0 ? half / skt_tan(half) : 1);
    return (turn_bend){2 * half, length, sqrt((x - reach) * (x - reach) + y * y) - reach};
}

// A slight bend at the full curvature would be too short for floats to keep its direction, so it
// spreads into the run, leaving `keep` of that if it can.
static turn_bend bend_to(double x, double y, double keep, const turn_limits *limits) {
    turn_bend bend = tight_bend(x, y, limits->radius);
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

static void plan_climb(turn_goal goal, const turn_limits *limits, turn_plan *plan) {
    double height = fabs(goal.height);
    double room = room_to_climb(height, limits->radius);
    if (goal.x > 0 && goal.y == 0) {
        plan->across = (turn_bend){.run = goal.x};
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
static void leave_gap(turn_bend *bend, double gap) {
    if (bend->run < gap) {
        double kept = skt_fmax(1 - (gap - bend->run) / bend->length, 0.5);
        bend->angle *= kept;
        bend->length *= kept;
    }
}

// False when the turning circle holds the goal.
static bool plan_turn(turn_goal goal, const turn_limits *limits, turn_plan *plan) {
    if (squared_run(goal.x, goal.y, limits->radius) < -2 * limits->radius * limits->rounding) {
        return false;
    }
    *plan = (turn_plan){0};
    if (goal.height == 0) {
        plan->across = bend_to(goal.x, goal.y, limits->stop, limits);
    } else {
        plan_climb(goal, limits, plan);
    }
    turn_bend *last = goal.height == 0 ? &plan->across : &plan->climb;
    leave_gap(last, limits->gap);
    plan->run = last->run;
    return true;
}

skt_turn_def skt_turn_defaults(void) {
    return (skt_turn_def){.facing = {1, 0, 0}, .up = {0, 1, 0}, .turn_radius = 1};
}

static skt_status check_direction(const char *name, skt_vec3 direction, skt_error *error) {
    SKT_TRY(skt_check_vector(name, direction, error));
    if (glms_vec3_norm2(skt_vec_load(direction)) < FLT_MIN) {
        return SKT_FAIL(error, SKT_INVALID, "%s must be a direction, got a zero vector", name);
    }
    return SKT_OK;
}

static skt_status check_def(const skt_turn_def *def, skt_error *error) {
    SKT_TRY(skt_check_vector("from", def->from, error));
    SKT_TRY(skt_check_vector("to", def->to, error));
    SKT_TRY(check_direction("facing", def->facing, error));
    SKT_TRY(check_direction("up", def->up, error));
    SKT_TRY(skt_check_positive("turn_radius", def->turn_radius, error));
    SKT_TRY(skt_check_not_negative("stop_distance", def->stop_distance, error));
    return skt_check_range("side", def->side, SKT_SIDE_SHORTER, SKT_SIDE_RIGHT, error);
}

static vec3s unit(vec3s vector) {
    return glms_vec3_divs(vector, glms_vec3_norm(vector));
}

// The side is the left.
static turn_axes axes_of(const skt_turn_def *def) {
    vec3s ahead = unit(skt_vec_load(def->facing));
    vec3s left = glms_vec3_cross(unit(skt_vec_load(def->up)), ahead);
    if (glms_vec3_norm(left) < SAME_DIRECTION) {
        left = fabsf(ahead.x) < 0.5F ? skt_xyz(1, 0, 0) : skt_xyz(0, 0, 1);
    }
    left = unit(skt_in_plane(left, ahead));
    return (turn_axes){ahead, left, glms_vec3_cross(ahead, left)};
}

static turn_limits limits_of(const skt_turn_def *def) {
    double at_start = skt_rounding_near(def->from);
    double radius = skt_fmax(def->turn_radius, ABOVE_ROUNDING * at_start);
    double rounding = skt_fmax(at_start, skt_rounding_near(def->to)) + 4 * FLT_EPSILON * radius;
    double gap = skt_fmax(GAP * radius, ABOVE_ROUNDING * rounding);
    return (turn_limits){
        .radius = radius,
        .stop = skt_fmax(def->stop_distance, gap),
        .gap = gap,
        .shortest = skt_fmax(SHORTEST_PIECE * radius, ABOVE_ROUNDING * at_start),
        .rounding = rounding,
    };
}

static double zero_within(double value, double tolerance) {
    return fabs(value) <= tolerance ? 0 : value;
}

// Rounding alone must not send a turn round a full circle, or add a climb to it.
static turn_goal goal_of(const skt_turn_def *def, const turn_axes *axes, double rounding) {
    vec3s offset = skt_vec_between(def->from, def->to);
    double x = zero_within(glms_vec3_dot(offset, axes->ahead), rounding);
    double y =
        zero_within(glms_vec3_dot(offset, axes->side), skt_fmax(rounding, SAME_DIRECTION * x));
    return (turn_goal){x, y, zero_within(glms_vec3_dot(offset, axes->up), rounding)};
}

static void add_control(turn_pen *pen, vec3s offset) {
    pen->controls[pen->count++] = skt_vec_store(glms_vec3_add(pen->origin, offset));
}

static void draw_piece(turn_pen *pen, vec3s end, vec3s end_heading, float handle) {
    add_control(pen, skt_along(pen->offset, pen->heading, handle));
    add_control(pen, skt_along(end, end_heading, -handle));
    add_control(pen, end);
    pen->offset = end;
    pen->heading = end_heading;
}

static void draw_line(turn_pen *pen, double length) {
    vec3s end = skt_along(pen->offset, pen->heading, (float)length);
    draw_piece(pen, end, pen->heading, (float)(length / 3));
}

static vec3s blend(vec3s a, double a_share, vec3s b, double b_share) {
    return skt_along(glms_vec3_scale(a, (float)a_share), b, (float)b_share);
}

static void draw_bend(turn_pen *pen, turn_bend bend, vec3s toward) {
    if (bend.angle == 0) {
        if (bend.length > 0) {
            draw_line(pen, bend.length);
        }
        return;
    }
    vec3s start = pen->offset;
    vec3s ahead = pen->heading;
    double radius = bend.length / bend.angle;
    int pieces = (int)ceil(bend.angle / (2 * GLM_PI) * PIECES_PER_CIRCLE);
    double handle = radius * skt_tan(bend.angle / pieces / 4) * 4 / 3;
    for (int i = 1; i <= pieces; i++) {
        double angle = bend.angle * i / pieces;
        vec3s chord = blend(ahead, radius * skt_sin(angle), toward, radius * (1 - skt_cos(angle)));
        vec3s heading = blend(ahead, skt_cos(angle), toward, skt_sin(angle));
        draw_piece(pen, glms_vec3_add(start, chord), heading, (float)handle);
    }
}

static void draw_run(turn_pen *pen, const skt_turn_def *def, double stop) {
    // Aims at the true goal, which may be a hair off the planned one.
    vec3s rest = glms_vec3_sub(skt_vec_between(def->from, def->to), pen->offset);
    pen->heading = unit(rest);
    draw_line(pen, glms_vec3_norm(rest) - stop);
}

static double length_to_goal(const turn_plan *plan) {
    return plan->lead + plan->across.length + plan->climb.length + plan->run;
}

// Leaves `axes` pointing to the side and the height that the plan turns to.
static bool choose_plan(const skt_turn_def *def, const turn_limits *limits, turn_axes *axes,
                        turn_plan *plan) {
    turn_goal goal = goal_of(def, axes, limits->rounding);
    turn_goal mirrored = {goal.x, 0 - goal.y, goal.height};
    turn_plan right;
    bool can_go_left = def->side != SKT_SIDE_RIGHT && plan_turn(goal, limits, plan);
    bool can_go_right = def->side != SKT_SIDE_LEFT && plan_turn(mirrored, limits, &right);
    if (can_go_right && (!can_go_left || length_to_goal(&right) < length_to_goal(plan))) {
        *plan = right;
        axes->side = glms_vec3_negate(axes->side);
    }
    if (goal.height < 0) {
        axes->up = glms_vec3_negate(axes->up);
    }
    return can_go_left || can_go_right;
}

skt_status skt_spline_turn(const skt_turn_def *def, skt_spline **spline, skt_error *error) {
    SKT_REQUIRE(def && spline, error);
    SKT_TRY(check_def(def, error));
    turn_limits limits = limits_of(def);
    turn_axes axes = axes_of(def);
    turn_plan plan;
    if (!choose_plan(def, &limits, &axes, &plan)) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "the goal is inside the turning circle on the %s",
                        def->side == SKT_SIDE_LEFT ? "left" : "right");
    }

    turn_pen pen = {.origin = skt_vec_load(def->from), .heading = axes.ahead};
    add_control(&pen, SKT_ZERO);
    if (plan.lead > 0) {
        draw_line(&pen, plan.lead);
    }
    draw_bend(&pen, plan.across, axes.side);
    draw_bend(&pen, plan.climb, axes.up);
    if (plan.run - limits.stop >= limits.shortest) {
        draw_run(&pen, def, limits.stop);
    }
    return skt_spline_from_controls(pen.controls, pen.count, false, spline, error);
}
