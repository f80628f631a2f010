#include "space/platforms/ground.h"

#include "space/platforms/hulls.h"
#include "space/platforms/neighbours.h"
#include "space/platforms/scan.h"

// In metres.
static const float ALL_BUT_ON = 0.3F;
static const double LADDER_BIAS = 0.001; // where a ladder meets a floor, the floor is nearer
static const double LOOK_BEYOND = 0.01;

enum {
    MOST_SPANS_WALKED = 4096,
    MOST_SLIDES = 3, // in one flight through the air
};

// With a crawler's `radius`, the point is its feet, whose anchor depends on the surface.
static bool nearest_within(const skt_platforms *platforms, skt_vec2 given, double radius,
                           double reach, skt_surface_kinds kinds, skt_place *place) {
    skt_band_scan scan = skt_scan_near(platforms, given, reach + 2 * radius);
    double least = INFINITY;
    skt_span_id id;
    for (const skt_span *span; (span = skt_next_span(&scan, &id));) {
        vec3s normal = radius > 0 ? skt_span_normal(span) : SKT_UP;
        skt_vec2 point = {given.x + radius * normal.x, given.y + radius * (normal.y - 1)};
        skt_vec2 nearest = skt_nearest_on_span(span, point);
        double distance = skt_distance_between(nearest, point);
        double biased = distance + (span->kind == SKT_SPAN_LADDER ? LADDER_BIAS : 0);
        if (kinds >> span->kind & 1 && distance <= reach && biased < least) {
            least = biased;
            *place = (skt_place){skt_side_vector(nearest), id};
        }
    }
    return least < INFINITY;
}

static bool search_outwards(const skt_platforms *platforms, skt_vec2 point, double radius,
                            float reach, skt_surface_kinds kinds, skt_place *place) {
    skt_rect all = skt_rect_join(platforms->bounds, (skt_rect){point, point});
    double most = skt_fmin(reach, skt_distance_between(all.min, all.max));
    double distance = 1;
    while (distance < most) {
        if (nearest_within(platforms, point, radius, distance, kinds, place)) {
            return true;
        }
        distance *= 4;
    }
    return nearest_within(platforms, point, radius, most, kinds, place);
}

bool skt_nearest_span(const skt_platforms *platforms, vec3s anchor, float reach,
                      skt_surface_kinds kinds, skt_place *place) {
    return search_outwards(platforms, skt_side_point(anchor), 0, reach, kinds, place);
}

bool skt_nearest_hold(const skt_platforms *platforms, vec3s feet, float reach,
                      skt_surface_kinds kinds, skt_place *place) {
    double radius = platforms->body.crawls ? platforms->body.radius : 0;
    return search_outwards(platforms, skt_side_point(feet), radius, reach, kinds, place);
}

bool skt_span_beneath(const skt_platforms *platforms, vec3s anchor, float depth, skt_place *place) {
    vec3s bottom = anchor;
    bottom.y = glm_max(anchor.y - depth, (float)platforms->bounds.min.y - 1);
    skt_body_hit hit;
    return bottom.y < anchor.y && !skt_is_buried(platforms, anchor, SKT_ON_SPAN) &&
           skt_cast_body(platforms, anchor, bottom, &hit) &&
           skt_nearest_span(platforms, hit.anchor, SKT_ON_SPAN, SKT_FLOORS, place);
}

bool skt_span_for_feet(const skt_platforms *platforms, vec3s feet, float reach,
                       skt_surface_kinds kinds, skt_place *place) {
    const skt_platform_class *body = &platforms->body;
    if (body->crawls && kinds & ~(SKT_FLOORS | SKT_LADDERS)) {
        return skt_nearest_hold(platforms, feet, reach + body->radius, kinds, place) ||
               (kinds & SKT_FLOORS && skt_span_beneath(platforms, feet, INFINITY, place));
    }
    bool has_floors = kinds & SKT_FLOORS;
    return skt_nearest_span(platforms, feet, glm_min(ALL_BUT_ON, reach), kinds, place) ||
           (has_floors && skt_span_beneath(platforms, feet, reach, place)) ||
           skt_nearest_span(platforms, feet, reach, kinds, place) ||
           (has_floors && skt_span_beneath(platforms, feet, INFINITY, place));
}

vec3s skt_feet_at(const skt_platforms *platforms, const skt_bvh *bvh, vec3s anchor, vec3s normal) {
    const skt_platform_class *body = &platforms->body;
    if (!body->crawls) {
        return anchor;
    }
    // The square's corner sticks out past a wall's, and on a slope it stands on one.
    vec3s under = skt_along(skt_along(anchor, SKT_UP, body->radius), normal, -body->radius);
    skt_bvh_hit wall;
    bool is_near = skt_bvh_closest(bvh, skt_along(under, normal, body->radius / 2),
                                   1.2F * body->radius, SKT_ALL_LAYERS, &wall) &&
                   glms_vec3_dot(wall.normal, normal) > 0.3F;
    return is_near ? wall.position : under;
}

static bool holds(const skt_hull *hull, skt_vec2 point, double depth) {
    skt_hull_crossing crossing;
    return skt_cross_hull(hull, point, point, depth, &crossing);
}

static skt_span_stop stop_beyond(const skt_platforms *platforms, const skt_span *span, int end) {
    double length = skt_span_length(span);
    skt_vec2 beyond =
        skt_point_between(span->ends[!end], span->ends[end], 1 + LOOK_BEYOND / length);
    vec3s normal = skt_span_normal(span);
    beyond =
        (skt_vec2){beyond.x + normal.x * LOOK_BEYOND / 2, beyond.y + normal.y * LOOK_BEYOND / 2};
    skt_span_stop stop = beyond.x < platforms->bounds.min.x || beyond.x > platforms->bounds.max.x
                             ? SKT_STOPPED_SHORT
                             : SKT_STOPPED_AT_LEDGE;
    skt_band_scan scan = skt_scan_near(platforms, beyond, 0);
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        if (hull->kind == SKT_HULL_SOLID && holds(hull, beyond, 0)) {
            return SKT_STOPPED_AT_WALL;
        }
        if (hull->kind != SKT_HULL_ONE_WAY && hull->barred >> SKT_MOVE_WALK & 1 &&
            holds(hull, beyond, 0)) {
            stop = SKT_STOPPED_SHORT;
        }
    }
    return stop;
}

skt_span_walk skt_walk_spans(const skt_platforms *platforms, skt_place from, float distance,
                             skt_surface_kinds kinds) {
    int end = distance >= 0;
    double left = fabsf(distance);
    skt_span_id id = from.poly;
    skt_vec2 point = skt_nearest_on_span(skt_span_of(platforms, id), skt_side_point(from.position));
    skt_span_stop stop = SKT_NOT_STOPPED;
    for (int i = 0; i < MOST_SPANS_WALKED; i++) {
        const skt_span *span = skt_span_of(platforms, id);
        double room = skt_distance_between(point, span->ends[end]);
        skt_span_id next = span->next[end];
        bool goes_on = next != SKT_NO_POLY && kinds >> skt_span_of(platforms, next)->kind & 1;
        // At a wall, a true box touches a hair before the span ends.
        double usable = goes_on ? room : skt_fmax(room - SKT_TOUCH, 0);
        double taken = skt_fmin(left, usable);
        point = taken > 0 ? skt_point_between(point, span->ends[end], taken / room) : point;
        left -= taken;
        if (left <= 0 || !goes_on) {
            stop = left > 0 ? stop_beyond(platforms, span, end) : SKT_NOT_STOPPED;
            break;
        }
        id = next;
        point = skt_entry_from(skt_span_of(platforms, next), point);
    }
    return (skt_span_walk){{skt_side_vector(point), id}, (float)(fabsf(distance) - left), stop};
}

skt_span_walk skt_walk_platform(const skt_platforms *platforms, skt_place from, float distance) {
    uint8_t kind = skt_span_of(platforms, from.poly)->kind;
    float overhang = kind == SKT_SPAN_LADDER ? 0 : platforms->body.radius;
    skt_span_walk ahead =
        skt_walk_spans(platforms, from, distance + copysignf(overhang, distance), 1U << kind);
    if (ahead.stop != SKT_STOPPED_AT_LEDGE) {
        return skt_walk_spans(platforms, from, distance, 1U << kind);
    }
    float allowed = glm_clamp(ahead.covered - overhang, 0, fabsf(distance));
    skt_span_walk walk = skt_walk_spans(platforms, from, copysignf(allowed, distance), 1U << kind);
    walk.stop = SKT_STOPPED_AT_LEDGE;
    return walk;
}

skt_place skt_step_back_from_ledge(const skt_platforms *platforms, skt_place place) {
    uint8_t kind = skt_span_of(platforms, place.poly)->kind;
    float radius = platforms->body.radius;
    for (int way = -1; way <= 1 && kind != SKT_SPAN_LADDER; way += 2) {
        skt_span_walk walk = skt_walk_spans(platforms, place, (float)way * radius, 1U << kind);
        if (walk.stop == SKT_STOPPED_AT_LEDGE) {
            place =
                skt_walk_spans(platforms, place, (float)way * (walk.covered - radius), 1U << kind)
                    .end;
        } else if (walk.stop != SKT_NOT_STOPPED && walk.covered == 0) {
            place = skt_walk_spans(platforms, place, (float)(-way * SKT_TOUCH), 1U << kind).end;
        }
    }
    return place;
}

bool skt_cast_body(const skt_platforms *platforms, vec3s from, vec3s to, skt_body_hit *hit) {
    const skt_vec2 line[] = {skt_side_point(from), skt_side_point(to)};
    skt_band_scan scan =
        skt_scan_rect(platforms, skt_rect_grown(skt_rect_round(line, 2), SKT_TOUCH));
    skt_hull_crossing first = {.enters = 1};
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        skt_hull_crossing crossing;
        if (hull->kind > SKT_HULL_ONE_WAY ||
            !skt_cross_hull(hull, line[0], line[1], 0, &crossing) ||
            crossing.enters >= first.enters || crossing.leaves <= 0) {
            continue;
        }
        double closing = crossing.normal.x * (line[0].x - line[1].x) +
                         crossing.normal.y * (line[0].y - line[1].y);
        bool is_passed = hull->kind == SKT_HULL_ONE_WAY && crossing.normal.y <= 0;
        if (!is_passed && -crossing.enters * closing <= SKT_ON_SPAN) {
            first = crossing;
        }
    }
    *hit = (skt_body_hit){
        skt_side_vector(skt_point_between(line[0], line[1], skt_fmax(first.enters, 0))),
        skt_side_vector(first.normal), (float)skt_fmax(first.enters, 0)};
    return first.enters < 1;
}

static skt_flat_kind kind_at_ankles(const skt_platforms *platforms, vec3s anchor) {
    const skt_platform_class *body = &platforms->body;
    float ankles = glm_min(body->radius, body->crouch > 0 ? body->crouch : body->height) / 4;
    return skt_flat_kind_at(platforms->map, skt_flipped((skt_vec2){anchor.x, anchor.y + ankles}));
}

bool skt_is_buried(const skt_platforms *platforms, vec3s anchor, float depth) {
    skt_vec2 point = skt_side_point(anchor);
    skt_band_scan scan = skt_scan_near(platforms, point, 0);
    for (const skt_hull *hull; (hull = skt_next_hull(&scan));) {
        if (hull->kind == SKT_HULL_SOLID && holds(hull, point, depth)) {
            return true;
        }
    }
    return kind_at_ankles(platforms, anchor) == SKT_FLAT_WALL;
}

bool skt_has_sunk(const skt_platforms *platforms, vec3s anchor) {
    return anchor.y < platforms->bounds.min.y - platforms->body.height ||
           kind_at_ankles(platforms, anchor) == SKT_FLAT_PIT;
}

bool skt_is_walkable(const skt_platforms *platforms, vec3s normal) {
    return normal.y > 0 && fabsf(normal.x) <= platforms->body.steepest_rise * normal.y;
}

bool skt_fly_body(const skt_platforms *platforms, vec3s *anchor, vec3s *velocity, float seconds,
                  bool sticks, vec3s *normal) {
    for (int i = 0; i < MOST_SLIDES; i++) {
        vec3s to = skt_along(*anchor, *velocity, seconds);
        float within = glm_clamp(to.x, glm_min((float)platforms->bounds.min.x, anchor->x),
                                 glm_max((float)platforms->bounds.max.x, anchor->x));
        velocity->x = within == to.x ? velocity->x : 0;
        to.x = within;
        skt_body_hit hit;
        if (!skt_cast_body(platforms, *anchor, to, &hit)) {
            *anchor = to;
            return false;
        }
        *anchor = hit.anchor;
        *normal = hit.normal;
        if (sticks || skt_is_walkable(platforms, hit.normal)) {
            return true;
        }
        *anchor = skt_along(hit.anchor, hit.normal, SKT_TOUCH);
        *velocity = skt_in_plane(*velocity, hit.normal);
        seconds *= 1 - hit.share;
    }
    // It is wedged between two slopes.
    *velocity = SKT_ZERO;
    return false;
}

const skt_platform_link *skt_find_platform_link(const skt_platforms *platforms, vec3s take_off,
                                                vec3s landing) {
    const skt_platform_link *best = NULL;
    skt_band_scan scan = skt_scan_near(platforms, skt_side_point(take_off), SKT_ON_SPAN);
    skt_span_id id;
    for (const skt_span *span; (span = skt_next_span(&scan, &id));) {
        for (const skt_platform_link *link = span->links; link < span->links + span->link_count;
             link++) {
            float shift = glm_clamp(take_off.x - link->take_off.x, link->slide[0], link->slide[1]);
            float error = fabsf(link->take_off.x + shift - take_off.x) +
                          fabsf(link->take_off.y - take_off.y) +
                          fabsf(link->landing.x + shift - landing.x) +
                          fabsf(link->landing.y - landing.y);
            if (link->lift > 0 && error <= SKT_TOUCH && (!best || link->cost < best->cost)) {
                best = link;
            }
        }
    }
    return best;
}
