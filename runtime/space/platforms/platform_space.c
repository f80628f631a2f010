#include "space/platforms/platform_space.h"

#include "base/error.h"
#include "space/platforms/ground.h"
#include "space/platforms/links.h"
#include "space/platforms/platform_sites.h"
#include "space/platforms/search.h"

// A random place is sought by ways that stray this far, in metres, beyond its radius.
static const float LEEWAY = 8;

skt_span_search *skt_span_search_create(void) {
    return skt_alloc(1, sizeof(skt_span_search));
}

void skt_span_search_destroy(skt_span_search *search) {
    if (search) {
        skt_span_search_free(search);
        skt_free(search);
    }
}

static skt_surface_kinds kinds_of(const skt_place_query *query) {
    return query->kinds ? query->kinds : SKT_FLOORS;
}

static vec3s feet_of(const skt_space *space, skt_place place) {
    const skt_platforms *platforms = space->baked;
    return skt_feet_at(platforms, space->bvh, place.position,
                       skt_span_normal(skt_span_of(platforms, place.poly)));
}

static bool locate(const skt_space *space, const skt_place_query *query, vec3s *feet) {
    const skt_platforms *platforms = space->baked;
    skt_place place;
    if (!skt_nearest_hold(platforms, *query->point, query->radius + platforms->body.radius,
                          kinds_of(query), &place)) {
        return false;
    }
    *feet = feet_of(space, skt_step_back_from_ledge(platforms, place));
    return glms_vec3_distance(*feet, *query->point) <= query->radius;
}

static skt_status find_span(const skt_space *space, const char *name, skt_surface_kinds kinds,
                            skt_place *place, skt_error *error) {
    vec3s point = place->position;
    if (place->poly < SKT_UNLOCATED ||
        skt_span_for_feet(space->baked, point, space->reach, kinds, place)) {
        return SKT_OK;
    }
    skt_vec3 given = skt_point_out(&space->geometry->frame, point);
    return SKT_FAIL(error, SKT_OFF_MESH,
                    "%s (%g, %g) is not near or over any place where the body fits; a position is "
                    "the middle of the feet",
                    name, given.x, given.y);
}

// Each span takes the place of the one drawn so far, by its share of the length so far.
typedef struct drawing {
    const skt_platforms *platforms;
    const skt_place_query *query;
    skt_random *random;
    double length;
    skt_place place;
} drawing;

static void draw_from(drawing *self, skt_span_id id) {
    const skt_span *span = skt_span_of(self->platforms, id);
    double length = skt_span_length(span);
    double from = 0;
    double to = length;
    if (self->query->point && self->query->radius < INFINITY) {
        vec3s offset = glms_vec3_sub(*self->query->point, skt_side_vector(span->ends[0]));
        double along = glms_vec3_dot(offset, skt_span_direction(span));
        double spare = (double)self->query->radius * self->query->radius - glms_vec3_norm2(offset) +
                       along * along;
        from = skt_fmax(along - sqrt(skt_fmax(spare, 0)), 0);
        to = skt_fmin(along + sqrt(skt_fmax(spare, 0)), length);
    }
    if (to <= from || !(kinds_of(self->query) >> span->kind & 1)) {
        return;
    }
    self->length += to - from;
    double drawn = skt_random_unit(self->random) * self->length;
    if (drawn < to - from) {
        self->place = (skt_place){skt_side_vector(skt_point_between(span->ends[0], span->ends[1],
                                                                    (from + drawn) / length)),
                                  id};
    }
}

static skt_status sample(const skt_space *space, const skt_place_query *query, skt_random *random,
                         vec3s *feet, skt_error *error) {
    const skt_platforms *platforms = space->baked;
    skt_span_search *search = space->searches->spans;
    drawing lot = {platforms, query, random, 0, {.poly = SKT_NO_POLY}};
    if (query->point) {
        skt_span_trip trip = {{*query->point, SKT_UNLOCATED},
                              {.poly = SKT_NO_POLY},
                              query->radius + LEEWAY,
                              {1, 1, 1, 1},
                              SKT_HIGHEST_LAUNCH};
        SKT_TRY(find_span(space, "near", SKT_ALL_SPANS, &trip.from, error));
        if (skt_search_spans(search, platforms, &trip) == SKT_NO_MEMORY) {
            return SKT_NO_MEMORY;
        }
        for (uint32_t i = 0; i < search->reached_count; i++) {
            draw_from(&lot, search->reached[i]);
        }
    }
    for (uint32_t band = 0; band < platforms->band_count && !query->point; band++) {
        for (uint32_t i = 0; i < platforms->bands[band].span_count; i++) {
            draw_from(&lot, skt_span_id_of((int32_t)band, i));
        }
    }
    if (lot.place.poly == SKT_NO_POLY) {
        return SKT_FAIL(error, SKT_OFF_MESH, "there is no such place for the body");
    }
    *feet = feet_of(space, skt_step_back_from_ledge(platforms, lot.place));
    return SKT_OK;
}

// Gives the kinds of span on which it may end.
static skt_surface_kinds price_trip(const skt_route_query *query, skt_span_trip *trip) {
    static const skt_span_trip ON_FOOT = {.range = INFINITY, .costs = {1, 1, INFINITY, INFINITY}};
    static const skt_span_trip OVERHEAD = {.range = INFINITY, .costs = {1, 4, 1.5F, 1}};
    const skt_crawl *crawl = query->crawl;
    *trip = ON_FOOT;
    if (crawl->mode == SKT_CRAWL_SURFACE) {
        *trip = (skt_span_trip){
            .range = INFINITY, {1, crawl->floor, crawl->wall, crawl->ceiling}, SKT_HIGHEST_LAUNCH};
    } else if (crawl->mode == SKT_CRAWL_LIFT && skt_random_unit(query->random) < crawl->chance) {
        *trip = OVERHEAD;
        trip->launch_reach = crawl->reach;
    }
    trip->from = query->from;
    trip->to = (skt_place){query->to.position, SKT_UNLOCATED};
    return crawl->mode == SKT_CRAWL_SURFACE ? SKT_ALL_SPANS : SKT_FLOORS | SKT_LADDERS;
}

static skt_status find_route(const skt_space *space, skt_route_query *query, skt_route *route,
                             skt_error *error) {
    const skt_platforms *platforms = space->baked;
    skt_span_search *search = space->searches->spans;
    skt_span_trip trip;
    skt_surface_kinds kinds = price_trip(query, &trip);
    trip.exposure = space->exposure;
    SKT_TRY(find_span(space, "from", SKT_ALL_SPANS, &trip.from, error));
    SKT_TRY(find_span(space, "to", kinds, &trip.to, error));
    trip.to = skt_step_back_from_ledge(platforms, trip.to);
    skt_status status = skt_search_spans(search, platforms, &trip);
    route->work = search->work;
    SKT_TRY(status);
    return skt_trace_spans(search, platforms, trip.to, route) ? SKT_OK : SKT_NO_MEMORY;
}

static skt_status route_towards(const skt_space *space, skt_route_query *query, skt_route *route,
                                skt_error *error) {
    const skt_platforms *platforms = space->baked;
    skt_span_search *search = space->searches->spans;
    skt_span_trip trip;
    skt_surface_kinds kinds = price_trip(query, &trip);
    trip.exposure = space->exposure;
    SKT_TRY(find_span(space, "from", SKT_ALL_SPANS, &trip.from, error));
    trip.to.poly = SKT_NO_POLY;
    skt_status status = skt_search_spans(search, platforms, &trip);
    route->work = search->work;
    if (status == SKT_NO_MEMORY) {
        return status;
    }

    // The cheaper to reach come first, and win unless another is clearly nearer.
    const double clearly = 0.1;
    skt_vec2 goal = skt_side_point(query->to.position);
    skt_place end = trip.from;
    double least = INFINITY;
    for (uint32_t i = 0; i < search->reached_count; i++) {
        const skt_span *span = skt_span_of(platforms, search->reached[i]);
        skt_vec2 nearest = skt_nearest_on_span(span, goal);
        double distance = skt_distance_between(nearest, goal);
        if (kinds >> span->kind & 1 && distance < least - clearly) {
            least = distance;
            end = (skt_place){skt_side_vector(nearest), search->reached[i]};
        }
    }
    skt_place rest = skt_step_back_from_ledge(platforms, end);
    end.position = skt_side_vector(
        skt_nearest_on_span(skt_span_of(platforms, end.poly), skt_side_point(rest.position)));
    if (glms_vec3_distance(feet_of(space, end), query->to.position) > query->reach) {
        return SKT_UNREACHABLE;
    }
    query->to = (skt_place){feet_of(space, end), SKT_NO_POLY};
    return skt_trace_spans(search, platforms, end, route) ? SKT_OK : SKT_NO_MEMORY;
}

// Agents pass each other, and the bake has every obstacle.
static bool is_valid(const skt_space *space, const skt_leg_query *query) {
    (void)space;
    (void)query;
    return true;
}

const skt_space_ops skt_platform_space = {.locate = locate,
                                          .sample = sample,
                                          .route = find_route,
                                          .route_towards = route_towards,
                                          .is_valid = is_valid,
                                          .sites = &skt_platform_sites};
