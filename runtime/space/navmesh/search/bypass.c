// Mends a route where it runs into blockers. A visibility search tells which way to go, and the new
// part is then made of ordinary routes, so that it has their links, run-ups and costs.
#include "base/error.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/visibility.h"

// The part to replace takes in this many metres on each side of the blocked leg, and grows until
// there is a way that adds no more than half of that.
static const float FIRST_WINDOW = 4;
static const float WIDENING = 4;

typedef struct corner_list {
    skt_place *corners;
    skt_leg *legs;
    uint32_t count, corner_capacity, leg_capacity;
} corner_list;

struct skt_bypass {
    corner_list plain, mended;
    skt_visibility_graph graph;
};

typedef struct task {
    skt_bypass *scratch;
    skt_search *search;
    skt_bypass_query query;
    uint32_t work;
} task;

// Two corners of the plain route.
typedef struct window {
    uint32_t first, last;
} window;

skt_bypass *skt_bypass_create(void) {
    return skt_alloc(1, sizeof(skt_bypass));
}

void skt_bypass_destroy(skt_bypass *bypass) {
    if (bypass) {
        SKT_FREE_ALL(bypass->plain.corners, bypass->plain.legs, bypass->mended.corners,
                     bypass->mended.legs);
        skt_visibility_graph_free(&bypass->graph);
        skt_free(bypass);
    }
}

static skt_route route_of(const corner_list *list) {
    return (skt_route){.corners = list->corners, .legs = list->legs, .count = list->count};
}

// Adds a route's corners from `first` up to, but not including, `end`.
static skt_status append(corner_list *list, const skt_route *route, uint32_t first, uint32_t end) {
    uint32_t count = list->count + end - first;
    if (!SKT_RESERVE(list->corners, list->corner_capacity, count) ||
        !SKT_RESERVE(list->legs, list->leg_capacity, count)) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t i = first; i < end; i++) {
        list->corners[list->count] = route->corners[i];
        list->legs[list->count++] = skt_leg_to(route, i);
    }
    return SKT_OK;
}

static float length_between(const skt_place *corners, uint32_t first, uint32_t last) {
    float length = 0;
    for (uint32_t i = first; i < last; i++) {
        length += glms_vec3_distance(corners[i].position, corners[i + 1].position);
    }
    return length;
}

static bool is_blocked(task *self, skt_place from, vec3s to) {
    self->work += self->query.blockers->count / SKT_BLOCKERS_PER_WORK;
    return skt_walk_is_blocked(&self->query, from, to);
}

// The end of the first blocked leg after a corner, or the route's count. A link is blocked only at
// its landing.
static uint32_t next_blocked(task *self, const skt_route *route, uint32_t corner) {
    for (uint32_t i = corner + 1; i < route->count; i++) {
        bool is_link = route->legs && route->legs[i].linked;
        if (is_blocked(self, route->corners[is_link ? i : i - 1], route->corners[i].position)) {
            return i;
        }
    }
    return route->count;
}

static bool can_splice_at(task *self, const skt_route *plain, uint32_t corner) {
    skt_place place = plain->corners[corner];
    return !plain->legs[corner].pinned && !is_blocked(self, place, place.position);
}

static window window_around(task *self, const skt_route *plain, window most, uint32_t blocked,
                            float reach) {
    window part = {blocked - 1, blocked};
    float before = 0;
    while (part.first > most.first && (before < reach || !can_splice_at(self, plain, part.first))) {
        part.first--;
        before += length_between(plain->corners, part.first, part.first + 1);
    }
    float after = 0;
    while (part.last < most.last && (after < reach || !can_splice_at(self, plain, part.last))) {
        part.last++;
        after += length_between(plain->corners, part.last - 1, part.last);
    }
    return part;
}

// Finds a chain in place of some part of the plain route, no more than `most`, round a blocked leg.
static skt_status find_chain(task *self, const skt_route *plain, window most, uint32_t blocked,
                             window *part) {
    skt_status status = SKT_UNREACHABLE;
    float reach = FIRST_WINDOW;
    bool is_widest = false;
    while (status == SKT_UNREACHABLE && !is_widest) {
        *part = window_around(self, plain, most, blocked, reach);
        is_widest = part->first == most.first && part->last == most.last;
        float length = length_between(plain->corners, part->first, part->last);
        const skt_place ends[] = {plain->corners[part->first], plain->corners[part->last]};
        status = skt_find_clear_chain(&self->scratch->graph, self->search, &self->query, ends,
                                      is_widest ? INFINITY : length + reach / 2, &self->work);
        reach *= WIDENING;
    }
    return status;
}

static skt_status route_along_chain(task *self, uint32_t from, uint32_t to, skt_route *route) {
    const skt_place *chain = self->scratch->graph.chain;
    skt_status status =
        skt_nav_route(self->search, self->query.mesh, chain[from], chain[to], route);
    self->work += route->work;
    return status;
}

// Bisects for a far place of the chain to which the ordinary route is clear.
static skt_status find_farthest(task *self, uint32_t from, uint32_t *farthest) {
    uint32_t clear = from + 1;
    uint32_t blocked = self->scratch->graph.chain_count;
    for (uint32_t tried = blocked - 1; tried > clear; tried = (clear + blocked) / 2) {
        skt_route route;
        SKT_TRY(route_along_chain(self, from, tried, &route));
        if (next_blocked(self, &route, 0) == route.count) {
            clear = tried;
        } else {
            blocked = tried;
        }
    }
    *farthest = clear;
    return SKT_OK;
}

static skt_status append_chain(task *self) {
    uint32_t from = 0;
    while (from + 1 < self->scratch->graph.chain_count) {
        uint32_t to;
        skt_route route;
        SKT_TRY(find_farthest(self, from, &to));
        SKT_TRY(route_along_chain(self, from, to, &route));
        SKT_TRY(append(&self->scratch->mended, &route, 1, route.count));
        from = to;
    }
    return SKT_OK;
}

// Drops the corners that are only where two routes were joined.
static void tighten(task *self, corner_list *list) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++) {
        skt_leg leg = list->legs[i];
        skt_place before = list->corners[kept - 1];
        bool is_needless =
            i + 1 < list->count && !leg.pinned && !leg.linked && !list->legs[i + 1].linked &&
            leg.move == list->legs[i + 1].move &&
            skt_walks_straight(self->query.mesh, before, list->corners[i + 1], &self->work) &&
            !is_blocked(self, before, list->corners[i + 1].position);
        if (!is_needless) {
            list->corners[kept] = list->corners[i];
            list->legs[kept++] = leg;
        }
    }
    list->count = kept;
}

static skt_status mend(task *self, const skt_route *plain, uint32_t blocked) {
    corner_list *mended = &self->scratch->mended;
    window left = {0, plain->count - 1};
    mended->count = 0;
    SKT_TRY(append(mended, plain, 0, 1));
    for (; blocked < plain->count; blocked = next_blocked(self, plain, left.first)) {
        window part;
        SKT_TRY(find_chain(self, plain, left, blocked, &part));
        SKT_TRY(append(mended, plain, left.first + 1, part.first + 1));
        SKT_TRY(append_chain(self));
        left.first = part.last;
    }
    SKT_TRY(append(mended, plain, left.first + 1, plain->count));
    tighten(self, mended);
    return SKT_OK;
}

skt_status skt_nav_bypass(skt_bypass *bypass, skt_search *search, const skt_navmesh *mesh,
                          const skt_blockers *blockers, skt_route *route) {
    if (blockers->count == 0) {
        return SKT_OK;
    }
    vec3s goal = route->corners[route->count - 1].position;
    task self = {bypass, search, {mesh, blockers, route->corners[0].position, goal}, route->work};
    uint32_t blocked = next_blocked(&self, route, 0);
    route->work = self.work;
    if (blocked == route->count) {
        return SKT_OK;
    }

    // The searches to come use the memory that the route is in.
    bypass->plain.count = 0;
    SKT_TRY(append(&bypass->plain, route, 0, route->count));
    skt_route plain = route_of(&bypass->plain);
    skt_status status = mend(&self, &plain, blocked);
    *route = status == SKT_OK ? route_of(&bypass->mended) : plain;
    route->is_bypass = status == SKT_OK;
    route->length = length_between(route->corners, 0, route->count - 1);
    route->work = self.work;
    return status == SKT_NO_MEMORY ? status : SKT_OK;
}
