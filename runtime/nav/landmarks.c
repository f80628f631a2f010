// Measures every portal's distance from a few landmarks. Two portals are at least as far apart as
// their distances from any landmark differ, which guides a search far better than a straight line.
//
// No route leaves its island, so each island has a full set of landmarks in the one table.
#include "nav/bake.h"
#include "nav/heap.h"

typedef struct hop {
    uint32_t portal;
    float length;
} hop;

typedef struct survey {
    uint32_t *first_hops; // by portal, and one more for the end
    hop *hops;
    float *distances; // from the latest landmark
    float *nearest;   // from the nearest landmark so far
    skt_heap heap;
} survey;

static vec3s middle_of(skt_ring ring, uint32_t edge) {
    return glms_vec3_center(ring.edges[edge].start, skt_edge_end(ring, edge));
}

// Counts the hops between a polygon's portals; or, once there is room, fills them in backwards.
static void list_ring_hops(survey *work, skt_ring ring) {
    for (uint32_t from = 0; from < ring.count; from++) {
        if (ring.edges[from].neighbour == SKT_NO_POLY) {
            continue;
        }
        uint32_t *cursor = &work->first_hops[ring.edges[from].portal];
        for (uint32_t to = 0; to < ring.count; to++) {
            if (to == from || ring.edges[to].neighbour == SKT_NO_POLY) {
                continue;
            }
            if (work->hops) {
                float length = glms_vec3_distance(middle_of(ring, from), middle_of(ring, to));
                work->hops[--*cursor] = (hop){ring.edges[to].portal, length};
            } else {
                ++*cursor;
            }
        }
    }
}

static void list_hops(survey *work, const skt_navmesh *mesh) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            list_ring_hops(work, skt_ring_of(mesh, skt_poly_id_of(tile, i)));
        }
    }
}

static bool start_survey(survey *work, const skt_navmesh *mesh) {
    work->first_hops = skt_alloc(mesh->portal_count + 1, sizeof *work->first_hops);
    work->distances = skt_alloc(mesh->portal_count, sizeof *work->distances);
    work->nearest = skt_alloc(mesh->portal_count, sizeof *work->nearest);
    if (!work->first_hops || !work->distances || !work->nearest) {
        return false;
    }
    list_hops(work, mesh);
    for (uint32_t i = 1; i <= mesh->portal_count; i++) {
        work->first_hops[i] += work->first_hops[i - 1];
    }
    work->hops = skt_alloc(work->first_hops[mesh->portal_count], sizeof *work->hops);
    if (work->hops) {
        list_hops(work, mesh);
    }
    return work->hops != NULL;
}

static bool measure_from(survey *work, const skt_island *island, uint32_t landmark) {
    for (uint32_t i = 0; i < island->portal_count; i++) {
        work->distances[island->first_portal + i] = INFINITY;
    }
    work->distances[landmark] = 0;
    bool ok = skt_heap_push(&work->heap, 0, landmark);
    while (work->heap.count > 0 && ok) {
        float distance;
        uint32_t portal = skt_heap_pop(&work->heap, &distance);
        if (distance > work->distances[portal]) {
            continue;
        }
        for (uint32_t i = work->first_hops[portal]; i < work->first_hops[portal + 1] && ok; i++) {
            hop next = work->hops[i];
            if (distance + next.length < work->distances[next.portal]) {
                work->distances[next.portal] = distance + next.length;
                ok = skt_heap_push(&work->heap, distance + next.length, next.portal);
            }
        }
    }
    return ok;
}

static uint32_t farthest_portal(const skt_island *island, const float *distances) {
    uint32_t farthest = island->first_portal;
    for (uint32_t i = farthest; i < island->first_portal + island->portal_count; i++) {
        farthest = distances[i] > distances[farthest] ? i : farthest;
    }
    return farthest;
}

// Each landmark is the portal farthest from those before it, so they spread round the outskirts.
static bool survey_island(survey *work, skt_island *island, skt_bearings *bearings) {
    if (!measure_from(work, island, island->first_portal)) {
        return false;
    }
    uint32_t landmark = farthest_portal(island, work->distances);
    float longest = 2 * work->distances[landmark] + 1; // no two portals are farther apart
    island->bearing_unit = longest / INT16_MAX;

    for (uint32_t k = 0; k < SKT_LANDMARKS; k++) {
        if (!measure_from(work, island, landmark)) {
            return false;
        }
        for (uint32_t i = 0; i < island->portal_count; i++) {
            uint32_t portal = island->first_portal + i;
            float distance = work->distances[portal];
            bearings[portal].distances[k] =
                (int16_t)glm_min(distance / island->bearing_unit, INT16_MAX);
            work->nearest[portal] = k == 0 ? distance : glm_min(work->nearest[portal], distance);
        }
        landmark = farthest_portal(island, work->nearest);
    }
    return true;
}

bool skt_place_landmarks(skt_navmesh *mesh) {
    survey work = {0};
    mesh->bearings = skt_alloc(mesh->portal_count, sizeof *mesh->bearings);
    bool ok = mesh->bearings && start_survey(&work, mesh);
    for (uint32_t i = 0; i < mesh->island_count && ok; i++) {
        if (mesh->islands[i].portal_count > 0) {
            ok = survey_island(&work, &mesh->islands[i], mesh->bearings);
        }
    }
    skt_free(work.first_hops);
    skt_free(work.hops);
    skt_free(work.distances);
    skt_free(work.nearest);
    skt_free(work.heap.keys);
    return ok;
}
