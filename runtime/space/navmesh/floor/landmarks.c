// Measures every portal's distance from a few landmarks. Two portals are at least as far apart as
// their distances from any landmark differ, which guides a search far better than a straight line.
//
// No route leaves its island, so each island has a full set of landmarks in the one table.
#include "base/heap.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/funnel.h"

// How a portal's middle is reached from the latest landmark.
typedef struct arrival {
    skt_crossing crossing;
    skt_funnel funnel;
    float distance;
    bool settled;
} arrival;

typedef struct builder {
    const skt_navmesh *mesh;
    arrival *arrivals; // by portal
    float *nearest;    // by portal: the distance from the nearest landmark so far
    skt_heap heap;
} builder;

static bool spread(builder *work, const arrival *from, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(work->mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour == SKT_NO_POLY) {
            continue;
        }
        arrival *known = &work->arrivals[ring.edges[i].portal];
        if (known->settled) {
            continue;
        }
        skt_crossing crossing = skt_crossing_of(ring, i);
        skt_funnel funnel =
            skt_narrow_funnel(from->funnel, from->crossing, &crossing.right->start, crossing.left);
        float distance = skt_cost_to(&funnel, skt_middle_of(crossing));
        if (distance < known->distance) {
            *known = (arrival){crossing, funnel, distance, false};
            if (!skt_heap_push(&work->heap, distance, crossing.right->portal)) {
                return false;
            }
        }
    }
    return true;
}

// A landmark is the first corner of a polygon.
static bool measure_from(builder *work, const skt_island *island, skt_poly_id landmark) {
    for (uint32_t i = 0; i < island->portal_count; i++) {
        work->arrivals[island->first_portal + i].distance = INFINITY;
        work->arrivals[island->first_portal + i].settled = false;
    }
    const skt_edge *start = skt_edges_of(work->mesh, landmark);
    arrival first = {.crossing = {start, &start->start}, .funnel = skt_funnel_from(&start->start)};
    bool ok = spread(work, &first, landmark);
    while (work->heap.count > 0 && ok) {
        arrival *next = &work->arrivals[skt_heap_pop(&work->heap)];
        if (!next->settled) {
            next->settled = true;
            ok = spread(work, next, next->crossing.right->neighbour);
        }
    }
    return ok;
}

// Takes in the latest distances, and gives the portal that is now farthest from any landmark.
static const arrival *find_farthest(builder *work, const skt_island *island, bool afresh) {
    uint32_t farthest = island->first_portal;
    for (uint32_t i = farthest; i < island->first_portal + island->portal_count; i++) {
        float distance = work->arrivals[i].distance;
        work->nearest[i] = afresh ? distance : glm_min(work->nearest[i], distance);
        farthest = work->nearest[i] > work->nearest[farthest] ? i : farthest;
    }
    return &work->arrivals[farthest];
}

// Each landmark is as far as can be from those before it, so they spread round the outskirts.
static bool measure_island(builder *work, skt_island *island, skt_landmark_distances *landmarks) {
    if (!measure_from(work, island, island->first_poly)) {
        return false;
    }
    const arrival *farthest = find_farthest(work, island, true);
    float longest = 2 * farthest->distance + skt_tile_size(&work->mesh->grid);
    island->landmark_unit = longest / INT16_MAX;

    for (uint32_t k = 0; k < SKT_LANDMARKS; k++) {
        if (!measure_from(work, island, farthest->crossing.right->neighbour)) {
            return false;
        }
        for (uint32_t i = 0; i < island->portal_count; i++) {
            uint32_t portal = island->first_portal + i;
            float units = work->arrivals[portal].distance / island->landmark_unit;
            landmarks[portal].distances[k] = (int16_t)glm_min(units, INT16_MAX);
        }
        farthest = find_farthest(work, island, k == 0);
    }
    return true;
}

bool skt_place_landmarks(skt_navmesh *mesh) {
    builder work = {.mesh = mesh,
                    .arrivals = skt_alloc(mesh->portal_count, sizeof *work.arrivals),
                    .nearest = skt_alloc(mesh->portal_count, sizeof *work.nearest)};
    mesh->landmarks = skt_alloc(mesh->portal_count, sizeof *mesh->landmarks);
    bool ok = mesh->landmarks && work.arrivals && work.nearest;
    for (uint32_t i = 0; i < mesh->island_count && ok; i++) {
        if (mesh->islands[i].portal_count > 0) {
            ok = measure_island(&work, &mesh->islands[i], mesh->landmarks);
        }
    }
    SKT_FREE_ALL(work.arrivals, work.nearest, work.heap.keys);
    return ok;
}
