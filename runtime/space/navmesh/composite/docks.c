#include "space/navmesh/composite/docks.h"

#include "base/memory.h"
#include "space/navmesh/links/link_list.h"

// In metres.
static const float WAIT_COST = 6; // what boarding, or getting off, adds to a route
static const float SHORTEST_LINK = 0.01F;

static float width_of(const skt_bridge *bridge) {
    return skt_flat_distance(bridge->ends[1].from, bridge->ends[1].to);
}

// Bridges side by side are one way in. Gives the one in the middle, and the point there.
static const skt_bridge *middle_of_row(const skt_bridges *all, uint32_t first, float *width,
                                       vec3s *point) {
    *width = 0;
    for (uint32_t i = first; i != SKT_NO_BRIDGE; i = all->items[i].beside[1]) {
        *width += width_of(&all->items[i]);
    }
    float left = *width / 2;
    const skt_bridge *bridge = &all->items[first];
    while (left > width_of(bridge) && bridge->beside[1] != SKT_NO_BRIDGE) {
        left -= width_of(bridge);
        bridge = &all->items[bridge->beside[1]];
    }
    *point = skt_approach(bridge->ends[1].to, bridge->ends[1].from, left);
    return bridge;
}

// In the lift's own terms: the middle of the floor that a bridge leads on to.
static skt_place middle_of_lift(const skt_navmesh *lift, const skt_bridge_end *end) {
    skt_place place = {end->from, end->poly};
    skt_box floor = skt_floor_bounds(lift);
    vec3s middle = glms_vec3_center(floor.min, floor.max);
    middle.y = end->from.y;
    (void)skt_nav_nearest_reachable(lift, &(skt_approach_query){place, middle, INFINITY, 0},
                                    &place);
    return place;
}

static skt_place placed(const skt_mesh_part *part, skt_place place) {
    return (skt_place){skt_posed(part->pose, place.position),
                       place.poly + skt_poly_id_of(part->first_tile, 0)};
}

static bool add_docks(skt_mesh_parts *parts, const skt_seam *seam, const skt_part_def *lift) {
    const skt_mesh_part *host = &parts->items[seam->parts[1]];
    skt_pose stop = lift->stops[seam->stop];
    bool is_there = !lift->is_moving && skt_is_at_stop(lift->pose, stop);
    for (uint32_t i = 0; i < seam->bridges.count; i++) {
        if (seam->bridges.items[i].beside[0] != SKT_NO_BRIDGE) {
            continue;
        }
        skt_dock dock = {.piece = lift->id, .stop = seam->stop, .is_open = is_there};
        const skt_bridge *bridge =
            middle_of_row(&seam->bridges, i, &dock.width, &dock.landing.position);
        dock.landing.poly = bridge->ends[1].poly;
        skt_nav_ground(host->source, &dock.landing);
        dock.landing = placed(host, dock.landing);
        dock.aboard = middle_of_lift(lift->source, &bridge->ends[0]);
        dock.way_in = skt_turned(stop.turn, glms_vec3_negate(bridge->way));
        if (!SKT_APPEND(parts->docks, parts->dock_count, parts->dock_capacity, dock)) {
            return false;
        }
    }
    return true;
}

bool skt_find_docks(skt_mesh_parts *parts, const skt_seams *seams, const skt_part_def *defs) {
    parts->dock_count = 0;
    bool ok = true;
    for (const skt_seam *seam = seams->items; ok && seam && seam < seams->items + seams->count;
         seam++) {
        ok = seam->stop == SKT_NO_STOP || add_docks(parts, seam, &defs[seam->parts[0]]);
    }
    return ok;
}

bool skt_link_docks(skt_navmesh *mesh) {
    const skt_mesh_parts *parts = mesh->parts;
    skt_link_list list = {mesh->hand_links, mesh->hand_link_count, mesh->hand_link_count};
    for (uint32_t i = 0; i < 2 * parts->dock_count; i++) {
        const skt_dock *dock = &parts->docks[i / 2];
        bool gets_off = i % 2;
        skt_place ends[] = {dock->landing,
                            placed(skt_part_named(parts, dock->piece), dock->aboard)};
        skt_place from = ends[gets_off];
        skt_place to = ends[!gets_off];
        float length = glm_max(glms_vec3_distance(from.position, to.position), SHORTEST_LINK);
        skt_link link = {.from_poly = from.poly,
                         .to_poly = to.poly,
                         .from = {from.position, from.position},
                         .to = {to.position, to.position},
                         .cost = 1 + WAIT_COST / length,
                         .move = SKT_MOVE_WALK,
                         .reversed = gets_off,
                         .id = dock->piece};
        if (!dock->is_open) {
            skt_list_link(&list, &link);
        }
    }
    mesh->hand_links = list.links;
    mesh->hand_link_count = list.count;
    return !list.out_of_memory;
}

const skt_dock *skt_dock_near(const skt_navmesh *mesh, skt_fixture piece, vec3s point) {
    const skt_dock *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; mesh && mesh->parts && i < mesh->parts->dock_count; i++) {
        const skt_dock *dock = &mesh->parts->docks[i];
        float distance = glms_vec3_distance(dock->landing.position, point);
        if (dock->piece == piece && distance < least) {
            nearest = dock;
            least = distance;
        }
    }
    return nearest;
}
