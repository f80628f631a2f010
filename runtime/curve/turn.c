// Turn splines: picks a side, and draws its plan in the game's space.
#include "base/maths.h"
#include "skitter/spline.h"

#include <math.h>

#include "base/error.h"
#include "curve/bezier.h"
#include "curve/turn_plan.h"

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

static skt_turn_limits limits_of(const skt_turn_def *def) {
    double at_start = skt_rounding_near(def->from);
    double radius = skt_fmax(def->turn_radius, ABOVE_ROUNDING * at_start);
    double rounding = skt_fmax(at_start, skt_rounding_near(def->to)) + 4 * FLT_EPSILON * radius;
    double gap = skt_fmax(GAP * radius, ABOVE_ROUNDING * rounding);
    return (skt_turn_limits){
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
static skt_turn_goal goal_of(const skt_turn_def *def, const turn_axes *axes, double rounding) {
    vec3s offset = skt_vec_between(def->from, def->to);
    double x = zero_within(glms_vec3_dot(offset, axes->ahead), rounding);
    double y =
        zero_within(glms_vec3_dot(offset, axes->side), skt_fmax(rounding, SAME_DIRECTION * x));
    return (skt_turn_goal){x, y, zero_within(glms_vec3_dot(offset, axes->up), rounding)};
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

static void draw_bend(turn_pen *pen, skt_turn_bend bend, vec3s toward) {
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

static double length_to_goal(const skt_turn_plan *plan) {
    return plan->lead + plan->across.length + plan->climb.length + plan->run;
}

// Leaves `axes` pointing to the side and the height that the plan turns to.
static bool choose_plan(const skt_turn_def *def, const skt_turn_limits *limits, turn_axes *axes,
                        skt_turn_plan *plan) {
    skt_turn_goal goal = goal_of(def, axes, limits->rounding);
    skt_turn_goal mirrored = {goal.x, 0 - goal.y, goal.height};
    skt_turn_plan right;
    bool can_go_left = def->side != SKT_SIDE_RIGHT && skt_plan_turn(goal, limits, plan);
    bool can_go_right = def->side != SKT_SIDE_LEFT && skt_plan_turn(mirrored, limits, &right);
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
    skt_turn_limits limits = limits_of(def);
    turn_axes axes = axes_of(def);
    skt_turn_plan plan;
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
