#include "space/platforms/search.h"

#include "space/platforms/flight_fit.h"
#include "space/platforms/neighbours.h"

// Jumps make a long route far longer than the straight line, so its estimate is raised, by one for
// each so many metres. That costs about 1% of length, and spares two thirds of the search.
static const float MOST_HASTE = 2.5F;
static const float METRES_FOR_HASTE = 20;

enum {
    BY_END = UINT16_MAX - 1 // plus the end
};

void skt_span_search_free(skt_span_search *search) {
    SKT_FREE_ALL(search->visits, search->open.keys, search->reached, search->corners, search->legs);
}

typedef struct task {
    skt_span_search *search;
    const skt_platforms *platforms;
    const skt_span_trip *trip;
    vec2s goal;
    float haste;
} task;

static skt_span_visit *visit_of(const skt_span_search *search, const skt_platforms *platforms,
                                skt_span_id id) {
    return &search->visits[platforms->bands[id >> SKT_SPAN_BITS].first_span + skt_span_index(id)];
}

static vec2s rounded(skt_vec2 point) {
    return (vec2s){{(float)point.x, (float)point.y}};
}

static float distance_of(vec2s a, vec2s b) {
    return sqrtf((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static float exposure_between(const task *self, vec2s a, vec2s b) {
    return skt_exposure_along(self->trip->exposure, skt_xyz(a.x, a.y, 0), skt_xyz(b.x, b.y, 0),
                              SKT_UP, INFINITY);
}

static float exposed_length(const task *self, vec2s a, vec2s b) {
    return distance_of(a, b) * exposure_between(self, a, b);
}

// The queue has room.
static inline void offer(const task *self, skt_span_id id, skt_span_visit *visit,
                         skt_span_visit way) {
    way.estimate = way.cost + self->haste * distance_of(way.entry, self->goal);
    if (self->trip->exposure && id == self->trip->to.poly) {
        way.estimate = way.cost + exposed_length(self, way.entry, self->goal);
    }
    way.search = self->search->number;
    if (visit->search != way.search || (way.estimate < visit->estimate && !visit->is_closed)) {
        *visit = way;
        (void)skt_heap_push(&self->search->open, way.estimate, id);
    }
}

// A flight leaves from as near as it can to where the span was come into.
static float shift_of(const skt_platform_link *link, vec2s entry) {
    float shift = entry.x - link->take_off.x;
    shift = shift > link->slide[0] ? shift : link->slide[0];
    return shift < link->slide[1] ? shift : link->slide[1];
}

static void expand(const task *self, skt_span_id id, skt_span_visit from) {
    const skt_span *span = skt_span_of(self->platforms, id);
    const float *costs = self->trip->costs;
    bool is_leaving = costs[span->kind] == INFINITY;
    float price = span->cost * (is_leaving ? 1 : costs[span->kind]) *
                  (span->is_low ? 1 / SKT_CROUCH_PACE : 1);
    for (uint32_t end = 0; end < 2; end++) {
        skt_span_id next = span->next[end];
        if (next == SKT_NO_POLY || next == from.parent) {
            continue;
        }
        const skt_span *neighbour = skt_span_of(self->platforms, next);
        if (is_leaving || costs[neighbour->kind] < INFINITY) {
            float cost =
                from.cost + price * exposed_length(self, from.entry, rounded(span->ends[end]));
            vec2s entry = rounded(skt_entry_from(neighbour, span->ends[end]));
            offer(self, next, visit_of(self->search, self->platforms, next),
                  (skt_span_visit){cost, entry, id, (uint16_t)(BY_END + end)});
        }
    }
    for (uint32_t i = 0; i < span->link_count && i < BY_END; i++) {
        const skt_platform_link *link = &span->links[i];
        skt_span_visit *beyond = visit_of(self->search, self->platforms, link->to);
        if (beyond->search == self->search->number && (beyond->is_closed)) {
            continue;
        }
        float shift = shift_of(link, from.entry);
        vec2s take_off = {{link->take_off.x + shift, link->take_off.y}};
        vec2s landing = {{link->landing.x + shift, link->landing.y}};
        float cost = from.cost + price * exposed_length(self, from.entry, take_off) +
                     link->cost * exposure_between(self, take_off, landing);
        if (link->move != SKT_MOVE_LAUNCH ||
            link->landing.y - link->take_off.y <= self->trip->launch_reach) {
            offer(self, link->to, beyond, (skt_span_visit){cost, landing, id, (uint16_t)i});
        }
    }
}

static bool begin(skt_span_search *search, const skt_platforms *platforms) {
    uint32_t known = search->visit_capacity;
    if (!SKT_RESERVE(search->visits, search->visit_capacity, platforms->span_count)) {
        return false;
    }
    known = ++search->number == 0 ? 0 : known;
    search->number += search->number == 0;
    memset(search->visits + known, 0, (search->visit_capacity - known) * sizeof *search->visits);
    search->open.count = search->reached_count = search->work = 0;
    return SKT_RESERVE(search->reached, search->reached_capacity, platforms->span_count) &&
           SKT_RESERVE(search->open.keys, search->open.capacity, 1);
}

// Where some ways have been priced above others, the cheapest is wanted.
static float haste_for(const task *self, vec2s start) {
    float cheapest = 1;
    bool is_priced = self->platforms->is_priced || self->trip->exposure;
    for (size_t i = 0; i < SKT_COUNT_OF(self->trip->costs); i++) {
        cheapest = glm_min(cheapest, self->trip->costs[i]);
        is_priced |= self->trip->costs[i] != 1 && self->trip->costs[i] < INFINITY;
    }
    float haste =
        glm_clamp(distance_of(start, self->goal) / METRES_FOR_HASTE + 0.5F, 1, MOST_HASTE);
    return is_priced ? cheapest * self->platforms->cheapest : haste;
}

skt_status skt_search_spans(skt_span_search *search, const skt_platforms *platforms,
                            const skt_span_trip *trip) {
    if (!begin(search, platforms)) {
        return SKT_NO_MEMORY;
    }
    vec2s start = rounded(skt_side_point(trip->from.position));
    task self = {search, platforms, trip, rounded(skt_side_point(trip->to.position))};
    self.haste = trip->to.poly == SKT_NO_POLY ? 0 : haste_for(&self, start);
    offer(&self, trip->from.poly, visit_of(search, platforms, trip->from.poly),
          (skt_span_visit){0, start, SKT_NO_POLY});
    while (search->open.count > 0) {
        skt_span_id id = skt_heap_pop(&search->open);
        skt_span_visit *visit = visit_of(search, platforms, id);
        if (visit->is_closed) {
            continue;
        }
        visit->is_closed = true;
        search->reached[search->reached_count++] = id;
        search->work++;
        if (id == trip->to.poly) {
            return SKT_OK;
        }
        if (!SKT_RESERVE(search->open.keys, search->open.capacity,
                         search->open.count + 2 + skt_span_of(platforms, id)->link_count)) {
            return SKT_NO_MEMORY;
        }
        if (trip->range == INFINITY || distance_of(visit->entry, start) <= trip->range) {
            expand(&self, id, *visit);
        }
    }
    return SKT_UNREACHABLE;
}

skt_leg skt_leg_on(const skt_span *span) {
    skt_leg leg = {.move = SKT_MOVE_CRAWL, .surface = span->kind, .normal = skt_span_normal(span)};
    if (span->kind == SKT_SPAN_LADDER) {
        leg.move = SKT_MOVE_CLIMB;
        leg.surface = SKT_SURFACE_WALL;
    } else if (span->kind == SKT_SURFACE_FLOOR) {
        leg.move = span->is_low ? SKT_MOVE_CROUCH : SKT_MOVE_WALK;
    }
    return leg;
}

// A leg that runs straight on from the last takes its place. There is room.
static void add_corner(skt_span_search *search, vec2s point, skt_leg leg) {
    vec3s position = skt_xyz(point.x, point.y, 0);
    uint32_t count = search->corner_count;
    if (count > 0 && !leg.linked) {
        vec3s last = search->corners[count - 1].position;
        if (glms_vec3_eqv(last, position)) {
            return;
        }
        const skt_leg *before = &search->legs[count - 1];
        if (count > 1 && !before->linked && before->move == leg.move &&
            before->surface == leg.surface) {
            vec3s first = search->corners[count - 2].position;
            float detour = glms_vec3_distance(first, last) + glms_vec3_distance(last, position) -
                           glms_vec3_distance(first, position);
            vec3s aside =
                glms_vec3_cross(glms_vec3_sub(last, first), glms_vec3_sub(position, first));
            count -= detour < SKT_TOUCH &&
                     fabsf(aside.z) <= 0.1F * SKT_TOUCH * glms_vec3_distance(first, position);
        }
    }
    search->corners[count] = (skt_place){position, SKT_NO_POLY};
    search->legs[count] = leg;
    search->corner_count = count + 1;
}

static void add_way_in(skt_span_search *search, const skt_platforms *platforms, skt_span_id id) {
    const skt_span_visit *visit = visit_of(search, platforms, id);
    const skt_span *before = skt_span_of(platforms, visit->parent);
    skt_leg leg = skt_leg_on(skt_span_of(platforms, id));
    if (visit->way_in >= BY_END) {
        add_corner(search, rounded(before->ends[visit->way_in - BY_END]), skt_leg_on(before));
        add_corner(search, visit->entry, leg);
        return;
    }
    const skt_platform_link *link = &before->links[visit->way_in];
    float shift = shift_of(link, visit_of(search, platforms, visit->parent)->entry);
    add_corner(search, (vec2s){{link->take_off.x + shift, link->take_off.y}}, skt_leg_on(before));
    if (link->lift > 0) {
        leg.move = link->move;
        leg.linked = true;
        leg.pinned = link->rank > SKT_ROOMY_RANK;
        leg.lift = link->lift;
        add_corner(search, visit->entry, leg);
    }
}

bool skt_trace_spans(skt_span_search *search, const skt_platforms *platforms, skt_place end,
                     skt_route *route) {
    uint32_t count = 0;
    for (skt_span_id id = end.poly; id != SKT_NO_POLY;
         id = visit_of(search, platforms, id)->parent) {
        search->reached[count++] = id;
    }
    search->reached_count = count;
    if (!SKT_RESERVE(search->corners, search->corner_capacity, 2 * count + 1) ||
        !SKT_RESERVE(search->legs, search->leg_capacity, 2 * count + 1)) {
        return false;
    }
    search->corner_count = 0;
    skt_span_id first = search->reached[--count];
    add_corner(search, visit_of(search, platforms, first)->entry,
               skt_leg_on(skt_span_of(platforms, first)));
    while (count > 0) {
        add_way_in(search, platforms, search->reached[--count]);
    }
    skt_leg last = skt_leg_on(skt_span_of(platforms, end.poly));
    add_corner(search, rounded(skt_side_point(end.position)), last);
    if (search->corner_count == 1) {
        search->corners[1] = search->corners[0];
        search->legs[search->corner_count++] = last;
    }

    *route = (skt_route){search->legs, search->corners, search->corner_count, .work = route->work};
    for (uint32_t i = 1; i < route->count; i++) {
        route->length +=
            glms_vec3_distance(route->corners[i - 1].position, route->corners[i].position);
    }
    return true;
}
