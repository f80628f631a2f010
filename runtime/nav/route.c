#include "base/error.h"
#include "nav/flat.h"
#include "nav/search.h"
#include "nav/walk.h"

skt_search *skt_search_create(void) {
    return skt_alloc(1, sizeof(skt_search));
}

void skt_search_destroy(skt_search *search) {
    if (!search) {
        return;
    }
    skt_free(search->open.keys);
    skt_free(search->visits);
    skt_free(search->slots);
    skt_free(search->corridor.crossings);
    skt_free(search->spare.crossings);
    skt_free(search->bends);
    skt_free(search->corners);
    skt_free(search->candidates);
    skt_free(search);
}

static skt_status find_bends(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to) {
    search->bend_count = 0;
    if (skt_walks_straight(mesh, from, to, &search->work)) {
        return SKT_OK;
    }
    SKT_TRY(skt_find_corridor(search, mesh, from, to));
    return skt_pull_string(search, mesh, from, to.position) ? SKT_OK : SKT_NO_MEMORY;
}

// Whether a corner is only a vertex that the route happens to pass over.
static bool is_on_the_way(const skt_navmesh *mesh, vec3s before, vec3s corner, vec3s after) {
    vec3s closest = skt_closest_on_segment(before, after, corner);
    return skt_flat_distance2(closest, corner) <= mesh->hair * mesh->hair / 4;
}

static uint32_t list_corners(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to) {
    skt_place *corners = search->corners;
    uint32_t count = 0;
    corners[count++] = from;
    for (uint32_t i = 0; i <= search->bend_count; i++) {
        skt_place next = to;
        if (i < search->bend_count) {
            skt_crossing crossing = search->corridor.crossings[search->bends[i].crossing];
            next.position = skt_side_of(crossing, search->bends[i].on_left);
            next.poly = crossing.right->neighbour;
        }
        if (count > 1 && is_on_the_way(mesh, corners[count - 2].position,
                                       corners[count - 1].position, next.position)) {
            count--;
        }
        corners[count++] = next;
    }
    return count;
}

skt_status skt_nav_route(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to,
                         skt_route *route) {
    *route = (skt_route){.work = 1};
    if (!skt_nav_reachable(mesh, from.poly, to.poly)) {
        return SKT_UNREACHABLE;
    }
    skt_nav_ground(mesh, &from);
    skt_nav_ground(mesh, &to);

    search->work = 0;
    skt_status status = find_bends(search, mesh, from, to);
    route->work += search->work;
    SKT_TRY(status);
    if (!SKT_RESERVE(search->corners, search->corner_capacity, search->bend_count + 2)) {
        return SKT_NO_MEMORY;
    }

    route->corners = search->corners;
    route->count = list_corners(search, mesh, from, to);
    for (uint32_t i = 1; i < route->count; i++) {
        route->length +=
            glms_vec3_distance(route->corners[i - 1].position, route->corners[i].position);
    }
    return SKT_OK;
}
