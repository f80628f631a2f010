// Surface routes round fixed agents, which count as blocked areas. Obstacles need none of this, as
// every surface search sees them where they are.
#include "base/error.h"
#include "space/surface/search.h"

// False unless the blocker is an agent, and clear of both ends of the route.
static bool box_of(const skt_blocker *blocker, vec3s start, vec3s goal, skt_box *box) {
    vec3s spread = skt_xyz(blocker->radius, 0, blocker->radius);
    *box = (skt_box){glms_vec3_sub(blocker->shape.box.min, spread),
                     glms_vec3_add(blocker->shape.box.max, spread)};
    return blocker->radius > 0 && skt_distance_to_box(*box, start) > blocker->radius / 4 &&
           skt_distance_to_box(*box, goal) > blocker->radius / 4;
}

bool skt_crawl_is_blocked(const skt_bypass_query *query, float radius, vec3s from, vec3s to) {
    for (uint32_t i = 0; i < query->blockers->count; i++) {
        skt_box box;
        if (box_of(&query->blockers->items[i], query->from, query->to, &box) &&
            skt_segment_meets_box(from, to, box, radius)) {
            return true;
        }
    }
    return false;
}

static vec3s centre_at(const skt_route *route, uint32_t corner, float radius) {
    return skt_along(route->corners[corner].position, route->legs[corner].normal, radius);
}

static bool is_route_blocked(const skt_bypass_query *query, const skt_route *route, float radius) {
    for (uint32_t i = 1; i < route->count; i++) {
        if (skt_crawl_is_blocked(query, radius, centre_at(route, i - 1, radius),
                                 centre_at(route, i, radius))) {
            return true;
        }
    }
    return false;
}

static bool add_areas(skt_crawl_search *search, const skt_bypass_query *query,
                      skt_nav_edits *edits) {
    if (!SKT_RESERVE(search->areas, search->area_capacity,
                     query->blockers->count + edits->area_count)) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < query->blockers->count; i++) {
        skt_box box;
        if (box_of(&query->blockers->items[i], query->from, query->to, &box)) {
            search->areas[count++] = (skt_nav_area){.box = box, .cost = 1};
        }
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        search->areas[count++] = edits->areas[i];
    }
    edits->areas = search->areas;
    edits->area_count = count;
    return true;
}

skt_status skt_surface_route_round(skt_crawl_search *search, const skt_edited_graph *graph,
                                   const skt_crawl *costs, const skt_blockers *blockers,
                                   skt_surface_contact from, skt_surface_contact to,
                                   skt_route *route) {
    float radius = graph->sphere.radius;
    skt_bypass_query query = {NULL, blockers, skt_feet_of(from, radius), skt_feet_of(to, radius)};
    SKT_TRY(skt_surface_route(search, graph, costs, from, to, route));
    if (!is_route_blocked(&query, route, radius)) {
        return SKT_OK;
    }
    skt_edited_graph barred = *graph;
    if (!add_areas(search, &query, &barred.edits)) {
        return SKT_NO_MEMORY;
    }

    uint32_t spent = route->work;
    skt_status status = skt_surface_route(search, &barred, costs, from, to, route);
    route->is_bypass = true;
    if (status == SKT_UNREACHABLE) {
        spent += route->work;
        status = skt_surface_route(search, graph, costs, from, to, route);
    }
    route->work += spent;
    return status;
}
