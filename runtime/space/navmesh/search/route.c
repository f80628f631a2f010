#include "base/error.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/search.h"
#include "space/navmesh/search/transition.h"

// A walk round walls is seldom shorter than this many straight lines.
static const float LEAST_DETOUR = 1.05F;

enum {
    PARTIAL_PATH_WORK = 48, // for its search
    SETTING_OUT_WORK = 16,
    NEAR_TILES = 5,
    NEAR_WORK = 500, // after which a goal is not as near as it looks
};

static float length_of(const skt_search *search) {
    float length = 0;
    for (uint32_t i = 1; i < search->corner_count; i++) {
        length += glms_vec3_distance(search->corners[i - 1].position, search->corners[i].position);
    }
    return length;
}

// Whether no link and no cheaper floor can beat the shortest walk, if it is that long and all on
// floor like that at its start.
static bool is_unbeaten(const skt_navmesh *mesh, skt_place from, skt_place to, float length) {
    const skt_strong_component *component = skt_strong_component_of(mesh, to.poly);
    if (!component->varied && !component->links.any) {
        return true;
    }
    float least = skt_least_length(&component->links, from.position, to.position, length);
    float cost = length * skt_price_of(skt_poly_of(mesh, from.poly));
    return cost <= skt_least_cost(mesh, from.position, 0, to.position, least);
}

static bool is_all_alike(const skt_search *search, const skt_navmesh *mesh, skt_poly_id start) {
    if (!skt_strong_component_of(mesh, start)->varied) {
        return true;
    }
    for (uint32_t i = 0; i < search->corridor.count; i++) {
        skt_poly_id poly = search->corridor.crossings[i].right->neighbour;
        if (!skt_alike(skt_poly_of(mesh, poly), skt_poly_of(mesh, start))) {
            return false;
        }
    }
    return true;
}

static bool list_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                          skt_place to) {
    return skt_pull_string(search, mesh, from, to.position) &&
           skt_list_bends(search, mesh, from, to);
}

static bool is_straight(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to) {
    return skt_island_of(mesh, from.poly) == skt_island_of(mesh, to.poly) &&
           is_unbeaten(mesh, from, to, glms_vec3_distance(from.position, to.position)) &&
           skt_walks_straight(mesh, from, to, &search->work);
}

// The shortest walk, which is far quicker to find than a weighted corridor. SKT_UNREACHABLE unless
// it is also the cheapest route.
static skt_status find_walk(skt_search *search, const skt_navmesh *mesh, skt_place from,
                            skt_place to, uint32_t most_work) {
    float straight = glms_vec3_distance(from.position, to.position);
    if (skt_island_of(mesh, from.poly) != skt_island_of(mesh, to.poly) ||
        !is_unbeaten(mesh, from, to, straight) ||
        !is_unbeaten(mesh, from, to, straight * LEAST_DETOUR)) {
        return SKT_UNREACHABLE;
    }
    SKT_TRY(skt_find_corridor(search, mesh, from, to, most_work));
    if (!is_all_alike(search, mesh, from.poly)) {
        return SKT_UNREACHABLE;
    }
    if (!list_corridor(search, mesh, from, to)) {
        return SKT_NO_MEMORY;
    }
    return is_unbeaten(mesh, from, to, length_of(search)) ? SKT_OK : SKT_UNREACHABLE;
}

static skt_status find_by_polygons(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                   skt_place to, uint32_t most_work) {
    skt_status status = find_walk(search, mesh, from, to, most_work);
    if (status != SKT_UNREACHABLE) {
        return status;
    }
    SKT_TRY(skt_find_weighted_corridor(search, mesh, from, to, most_work));
    return skt_list_weighted_corridor(search, mesh, from, to) ? SKT_OK : SKT_NO_MEMORY;
}

static skt_status find_by_sectors(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                  skt_place to) {
    SKT_TRY(skt_find_hops(search, mesh, from, to));
    SKT_TRY(skt_follow_hops(search, mesh));
    bool ok = search->weighted.count > 0 ? skt_list_weighted_corridor(search, mesh, from, to)
                                         : list_corridor(search, mesh, from, to);
    return ok ? SKT_OK : SKT_NO_MEMORY;
}

// Gates stray from the cheapest way by some centimetres, which only a long route can afford.
static skt_status find_corners(skt_search *search, const skt_navmesh *mesh, skt_place from,
                               skt_place to) {
    if (is_straight(search, mesh, from, to)) {
        search->bend_count = 0;
        return skt_list_bends(search, mesh, from, to) ? SKT_OK : SKT_NO_MEMORY;
    }
    skt_status status = SKT_LIMIT;
    if (skt_has_gates(mesh) &&
        skt_region_id_of(mesh, from.poly) != skt_region_id_of(mesh, to.poly)) {
        float near = NEAR_TILES * skt_tile_size(&mesh->grid);
        if (glms_vec3_distance(from.position, to.position) <= near) {
            status = find_by_polygons(search, mesh, from, to, search->work + NEAR_WORK);
        }
        status = status == SKT_LIMIT ? find_by_sectors(search, mesh, from, to) : status;
    }
    return status == SKT_LIMIT ? find_by_polygons(search, mesh, from, to, UINT32_MAX) : status;
}

static bool only_walks(const skt_search *search) {
    for (uint32_t i = 1; i < search->corner_count; i++) {
        if (search->legs[i].move != SKT_MOVE_WALK || search->legs[i].linked) {
            return false;
        }
    }
    return true;
}

void skt_describe_route(const skt_search *search, skt_route *route) {
    route->legs = only_walks(search) ? NULL : search->legs;
    route->corners = search->corners;
    route->count = search->corner_count;
    route->length = length_of(search);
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
    skt_status status = find_corners(search, mesh, from, to);
    route->work += search->work;
    SKT_TRY(status);
    skt_describe_route(search, route);
    return SKT_OK;
}

// Brings `end` back to as far as the search gets.
static skt_status find_first_bends(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                   skt_place *end) {
    SKT_TRY(skt_start_corridor(search, mesh, from, *end, PARTIAL_PATH_WORK));
    skt_crossing last = search->corridor.crossings[search->corridor.count - 1];
    if (last.right->neighbour != end->poly) {
        *end = (skt_place){skt_middle_of(last), last.right->neighbour};
        skt_nav_ground(mesh, end);
    }
    return skt_pull_string(search, mesh, from, end->position) ? SKT_OK : SKT_NO_MEMORY;
}

skt_status skt_nav_partial_path(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                skt_place to, skt_route *route) {
    *route = (skt_route){0};
    uint32_t island = skt_island_of(mesh, from.poly);
    if (island == SKT_NO_ISLAND || island != skt_island_of(mesh, to.poly) ||
        skt_strong_component_of(mesh, to.poly)->varied) {
        return SKT_UNREACHABLE;
    }
    search->work = 0;
    search->bend_count = 0;
    skt_place end = to;
    if (from.poly != to.poly) {
        SKT_TRY(find_first_bends(search, mesh, from, &end));
    }
    if (!skt_list_bends(search, mesh, from, end)) {
        return SKT_NO_MEMORY;
    }
    skt_describe_route(search, route);
    route->work = search->work + SETTING_OUT_WORK;
    return SKT_OK;
}
