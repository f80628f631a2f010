#include "space/navmesh/links/leap.h"

#include "base/memory.h"
#include "space/navmesh/links/true_edge.h"

enum {
    MOST_WALL_RAYS = 8,
    RUN_UP_STEPS = 4,
};

// In radii.
static const float TOLERANCE = 0.05F; // on the body's limits, so that they are inclusive
static const float NO_GAP = 0.5F;
static const float BOTH_TRUE_EDGES = 4; // at most
static const float CORNER_GAIN = 1.5F;  // the most that a line can overstate a gap
static const float NEAR_WALL = 2.5F;
static const float HOP = 0.5F;           // the top of a drop, above its take-off
static const float LEDGE_ROOM = 0.75F;   // the top of a jump, above its ledge
static const float SHORT_FLIGHT = 7;     // always allowed, since a body needs room to round a lip
static const float ORDINARY_FALL = 10;   // a deeper one carries a body farther out
static const float FARTHEST_SETBACK = 2; // of the stances

static const float NATURAL_TOP = 0.17F; // of a level flight's length
static const float MOST_STRETCH = 1.5F; // of a jump's distance, by going down
static const float MOST_CARRY = 3;      // of an inset, by a deep fall
static const float LIFT_LATITUDE = 0.2F;
static const float LEAST_RUN_UP = 2; // metres

// How far before a crossing to take off and how far past it to land, in radii.
static const struct {
    float setback, inset;
} STANCES[] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 2}, {2, 0}, {0, 3.5F}, {2, 2}};

static float radii(const skt_navmesh *mesh, float count) {
    return count * mesh->size.radius;
}

static float tolerance(const skt_navmesh *mesh) {
    const float most = 0.03F; // metres
    return glm_min(radii(mesh, TOLERANCE), most) + mesh->epsilon;
}

float skt_most_rise(const skt_navmesh *mesh) {
    return mesh->size.leaps.height + tolerance(mesh);
}

float skt_most_fall(const skt_navmesh *mesh) {
    return glm_max(mesh->size.leaps.height, mesh->size.leaps.drop) + tolerance(mesh);
}

// The widest gap for a move: where the arc of its best level jump comes down to `rise`.
static float range_of(const skt_navmesh *mesh, skt_move move, float rise) {
    const skt_nav_leaps *leaps = &mesh->size.leaps;
    float level = move == SKT_MOVE_JUMP ? leaps->distance : leaps->sprint_distance;
    if (move == SKT_MOVE_DROP || level == 0) {
        return radii(mesh, NO_GAP);
    }
    float top = glm_max(leaps->height + radii(mesh, LEDGE_ROOM), NATURAL_TOP * level);
    float stretch = (1 + sqrtf(glm_max(1 - rise / top, 0))) / 2;
    return level * glm_min(stretch, MOST_STRETCH) + tolerance(mesh);
}

float skt_longest_crossing(const skt_navmesh *mesh, float rise) {
    float gap =
        glm_max(range_of(mesh, SKT_MOVE_JUMP, rise), range_of(mesh, SKT_MOVE_SPRINT_JUMP, rise));
    return glm_max(gap, radii(mesh, NO_GAP)) + radii(mesh, BOTH_TRUE_EDGES);
}

float skt_most_setback(const skt_navmesh *mesh) {
    return radii(mesh, FARTHEST_SETBACK);
}

float skt_run_up_for(float gap) {
    return glm_max(LEAST_RUN_UP, gap / 2);
}

static float carry_of(const skt_navmesh *mesh, float fall) {
    return glm_clamp(sqrtf(glm_max(fall, 0) / radii(mesh, ORDINARY_FALL)), 1, MOST_CARRY);
}

float skt_longest_flight(const skt_navmesh *mesh) {
    float carry = carry_of(mesh, skt_most_fall(mesh));
    return glm_max(skt_longest_crossing(mesh, -skt_most_fall(mesh)) + radii(mesh, carry),
                   radii(mesh, SHORT_FLIGHT) * carry);
}

static float distance_to_wall(const skt_navmesh *mesh, vec3s origin, vec3s direction, float reach) {
    skt_bvh_hit contact;
    bool hit = skt_bvh_ray(mesh->geometry->bvh, origin, direction, reach, SKT_ALL_LAYERS, &contact);
    return hit ? contact.distance : INFINITY;
}

static float highest_hurdle(const skt_navmesh *mesh) {
    return glm_max(mesh->size.leaps.height, mesh->size.climb) + tolerance(mesh);
}

bool skt_faces_wall(const skt_navmesh *mesh, vec3s feet, vec3s direction) {
    // With rays no farther apart than the body is tall, no opening between them would let it by.
    float top = highest_hurdle(mesh);
    int rays = (int)ceilf(top / mesh->size.height);
    for (int i = rays; i > 0; i--) {
        vec3s origin = skt_along(feet, SKT_UP, top * (float)i / (float)rays);
        if (rays > MOST_WALL_RAYS ||
            distance_to_wall(mesh, origin, direction, radii(mesh, NEAR_WALL)) == INFINITY) {
            return false;
        }
    }
    return true;
}

bool skt_is_walled_off(const skt_navmesh *mesh, vec3s from, vec3s to) {
    float length = skt_flat_distance(from, to);
    vec3s direction = glms_vec3_divs(skt_flat_offset(from, to), length);
    vec3s origin = skt_along(from, SKT_UP, highest_hurdle(mesh));
    float wall = distance_to_wall(mesh, origin, direction, length);
    if (wall == INFINITY) {
        return false;
    }
    // Follows the wall down, until the body could not pass beneath even at the lower end's level.
    origin = skt_along(origin, direction, wall - mesh->size.radius / 2);
    for (int rays = 1; origin.y > glm_min(from.y, to.y) + mesh->size.height; rays++) {
        origin.y -= mesh->size.height;
        if (rays > MOST_WALL_RAYS ||
            distance_to_wall(mesh, origin, direction, mesh->size.radius) == INFINITY) {
            return false;
        }
    }
    return true;
}

float skt_choose_lift(const skt_navmesh *mesh, vec3s from, vec3s to, skt_move move, int choice) {
    float rise = to.y - from.y;
    float hop = radii(mesh, HOP);
    if (move == SKT_MOVE_DROP) {
        const float hops[SKT_LIFT_CHOICES] = {hop, 2 * hop, hop / 4, 0};
        return hops[choice] > 0 ? skt_lift_to_clear(from, to, hops[choice]) : 0;
    }
    // These are above the higher end. A slope supplies some of an arc's height by itself.
    float least = rise > 0 ? radii(mesh, LEDGE_ROOM) : hop;
    float natural = glm_max(NATURAL_TOP * skt_flat_distance(from, to) - fabsf(rise) / 4, least);
    float spare = mesh->size.leaps.height + radii(mesh, LEDGE_ROOM) - glm_max(rise, 0) - natural;
    const float tops[SKT_LIFT_CHOICES] = {natural, spare > hop ? natural + spare / 2 : 0,
                                          spare > hop / 2 ? natural + spare : 0, natural / 3};
    return tops[choice] > 0 ? skt_lift_to_clear(from, to, tops[choice]) : 0;
}

static bool is_able(const skt_navmesh *mesh, skt_move move, float gap, float rise) {
    const skt_nav_leaps *leaps = &mesh->size.leaps;
    if (gap > range_of(mesh, move, rise)) {
        return false;
    }
    if (move == SKT_MOVE_DROP) {
        return leaps->drop > 0 && -rise > glm_max(mesh->size.climb / 2, tolerance(mesh)) &&
               -rise <= leaps->drop + tolerance(mesh);
    }
    bool has_move = move == SKT_MOVE_JUMP ? leaps->height > 0 || leaps->distance > 0
                                          : leaps->sprint_distance > 0;
    return has_move && rise <= skt_most_rise(mesh) && -rise <= skt_most_fall(mesh);
}

// Goes as far as the mesh allows. False if that gains next to nothing, or ends on low floor.
static bool shift(const skt_navmesh *mesh, skt_place *place, vec3s direction, float distance) {
    if (distance == 0) {
        return true;
    }
    vec3s start = place->position;
    *place = skt_nav_trace(mesh, *place, skt_along(start, direction, distance)).end;
    skt_nav_ground(mesh, place);
    return skt_flat_distance(start, place->position) > distance / 4 &&
           !skt_nav_is_low(mesh, place->poly);
}

static bool has_run_up(const skt_navmesh *mesh, skt_place at, vec3s back, float length) {
    for (int i = 0; i < RUN_UP_STEPS; i++) {
        skt_walk walk =
            skt_nav_trace(mesh, at, skt_along(at.position, back, length / RUN_UP_STEPS));
        if (walk.hit_wall || skt_nav_is_low(mesh, walk.end.poly)) {
            return false;
        }
        at = walk.end;
    }
    return true;
}

// Sets all of a link but its lift and its cost.
static bool take_stance(const skt_navmesh *mesh, const skt_leap_crossing *crossing, skt_move move,
                        size_t stance, skt_link *link) {
    skt_place from = crossing->from;
    skt_place to = crossing->to;
    vec3s back = glms_vec3_negate(crossing->direction);
    float carry = carry_of(mesh, from.position.y - to.position.y);
    float setback = radii(mesh, STANCES[stance].setback);
    float inset = radii(mesh, STANCES[stance].inset) * carry;

    // A stance must not turn the body's best jump into a much longer one.
    float spare = range_of(mesh, move, to.position.y - from.position.y) - crossing->gap;
    float length = skt_flat_distance(from.position, to.position) + setback + inset;
    bool stretched = setback + inset > spare + radii(mesh, carry);
    if ((stretched && length > radii(mesh, SHORT_FLIGHT) * carry) ||
        length > skt_longest_flight(mesh)) {
        return false;
    }
    if (!shift(mesh, &from, back, setback) || !shift(mesh, &to, crossing->direction, inset) ||
        !is_able(mesh, move, crossing->gap, to.position.y - from.position.y)) {
        return false;
    }
    *link = (skt_link){.from_poly = from.poly,
                       .to_poly = to.poly,
                       .from = {from.position, from.position},
                       .to = {to.position, to.position},
                       .run_up = move == SKT_MOVE_SPRINT_JUMP ? skt_run_up_for(crossing->gap) : 0,
                       .move = (uint8_t)move};
    return link->run_up == 0 || has_run_up(mesh, from, back, link->run_up);
}

// An arc rises above the body's `height` so as to land on a ledge, not so as to clear more.
static bool tops_too_much(const skt_navmesh *mesh, const skt_link *link, vec3s direction) {
    skt_arc arc = skt_link_arc(link, 0);
    vec3s origin = skt_along(arc.from, SKT_UP, highest_hurdle(mesh));
    float length = skt_flat_distance(arc.from, arc.to);
    float wall = distance_to_wall(mesh, origin, direction, length);
    return wall < length && skt_arc_at(arc, wall / length).y + mesh->size.radius > origin.y;
}

typedef struct fitting {
    const skt_navmesh *mesh;
    const skt_leap_crossing *crossing;
    uint32_t suspect;
    bool forbidden; // whether an area has ruled out a clear arc
} fitting;

static bool try_lift(fitting *fit, skt_link *link, int choice) {
    link->lift = skt_choose_lift(fit->mesh, link->from[0], link->to[0], link->move, choice);
    if (link->lift == 0 || !skt_link_arc_is_clear(fit->mesh, link, &fit->suspect) ||
        tops_too_much(fit->mesh, link, fit->crossing->direction)) {
        return false;
    }
    bool allowed = skt_link_arc_is_allowed(fit->mesh, link);
    fit->forbidden |= !allowed;
    return allowed;
}

static bool try_move(fitting *fit, skt_move move, skt_leap *leap) {
    skt_link links[SKT_COUNT_OF(STANCES)];
    bool usable[SKT_COUNT_OF(STANCES)];
    for (int choice = 0; choice < SKT_LIFT_CHOICES; choice++) {
        for (size_t i = 0; i < SKT_COUNT_OF(STANCES); i++) {
            if (choice == 0) {
                usable[i] = take_stance(fit->mesh, fit->crossing, move, i, &links[i]);
            }
            if (usable[i] && try_lift(fit, &links[i], choice)) {
                *leap = (skt_leap){links[i], (uint8_t)i, (uint8_t)choice};
                leap->link.cost = skt_link_arc_cost(fit->mesh, &leap->link);
                return true;
            }
        }
    }
    return false;
}

static bool suits(const skt_navmesh *mesh, const skt_leap_crossing *crossing, skt_move move) {
    return is_able(mesh, move, crossing->gap, crossing->to.position.y - crossing->from.position.y);
}

void skt_measure_between_corners(const skt_navmesh *mesh, skt_leap_crossing *crossing) {
    skt_leap_crossing at_best = *crossing;
    at_best.gap -= radii(mesh, CORNER_GAIN);
    if (suits(mesh, &at_best, SKT_MOVE_JUMP) == suits(mesh, crossing, SKT_MOVE_JUMP) &&
        suits(mesh, &at_best, SKT_MOVE_SPRINT_JUMP) ==
            suits(mesh, crossing, SKT_MOVE_SPRINT_JUMP)) {
        return;
    }
    vec3s near = skt_farthest_true_edge(mesh, crossing->from.position, crossing->direction);
    vec3s far =
        skt_farthest_true_edge(mesh, crossing->to.position, glms_vec3_negate(crossing->direction));
    crossing->gap = glm_min(crossing->gap, skt_flat_distance(near, far));
}

bool skt_fit_leap(const skt_navmesh *mesh, const skt_leap_crossing *crossing, skt_leap *leap) {
    fitting fit = {mesh, crossing, SKT_NO_TRIANGLE, false};
    if (suits(mesh, crossing, SKT_MOVE_DROP) && try_move(&fit, SKT_MOVE_DROP, leap)) {
        return true;
    }
    bool can_jump = suits(mesh, crossing, SKT_MOVE_JUMP);
    if (can_jump && try_move(&fit, SKT_MOVE_JUMP, leap)) {
        return true;
    }
    // A run-up gets past nothing that stops a jump, other than an area's rule.
    return (!can_jump || fit.forbidden) && suits(mesh, crossing, SKT_MOVE_SPRINT_JUMP) &&
           try_move(&fit, SKT_MOVE_SPRINT_JUMP, leap);
}

static bool is_needless_sprint(const skt_navmesh *mesh, const skt_leap_crossing *crossing,
                               skt_link link) {
    if (link.move != SKT_MOVE_SPRINT_JUMP || !suits(mesh, crossing, SKT_MOVE_JUMP)) {
        return false;
    }
    link.move = SKT_MOVE_JUMP;
    return skt_link_arc_is_allowed(mesh, &link);
}

bool skt_repeat_leap(const skt_navmesh *mesh, const skt_leap_crossing *crossing,
                     const skt_leap *model, skt_link *link) {
    skt_move move = model->link.move;
    if (!suits(mesh, crossing, move) || !take_stance(mesh, crossing, move, model->stance, link)) {
        return false;
    }
    float own_lift = skt_choose_lift(mesh, link->from[0], link->to[0], move, model->lift_choice);
    link->lift = model->link.lift;
    link->cost = skt_link_arc_cost(mesh, link);
    // With less lift than the difference in height, an arc would set off down or arrive going up.
    return fabsf(link->lift - own_lift) <= LIFT_LATITUDE * own_lift &&
           link->lift > fabsf(link->to[0].y - link->from[0].y) &&
           !is_needless_sprint(mesh, crossing, *link) &&
           !tops_too_much(mesh, link, crossing->direction);
}
