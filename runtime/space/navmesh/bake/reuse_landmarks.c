// Gives an edited mesh the landmark distances of its original, since landmarks take too long to
// place again.
//
// Taking floor away only lengthens routes, so the old landmark distances still never overestimate.
// New floor can make a shortcut, and an island where it does gets none: its searches are slower,
// not worse.
#include <string.h>

#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"
#include "space/navmesh/mesh/heuristic.h"

// An island's source is an island of the original, or one of these.
static const uint32_t UNKNOWN = UINT32_MAX;
static const uint32_t NONE = SKT_NO_ISLAND;

// A shortcut that saves less than this, in tiles, is lost in the landmark distances' own roughness.
static const float LEAST_SHORTCUT = 0.25F;

typedef struct reuse {
    skt_navmesh *mesh;
    const skt_navmesh *original;
    uint32_t *sources; // by island
    bool *carried;     // by portal
} reuse;

static void note_source(reuse *work, uint32_t island, uint32_t source) {
    uint32_t *known = &work->sources[island];
    *known = *known == UNKNOWN || *known == source ? source : NONE;
}

// For a tile whose polygons and edges are exactly the original's.
static void copy_distances(reuse *work, uint32_t index) {
    const skt_tile *tile = &work->mesh->tiles[index];
    const skt_tile *source = &work->original->tiles[index];
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        const skt_poly *poly = &tile->polys[i];
        if (poly->island == SKT_NO_ISLAND) {
            continue;
        }
        note_source(work, poly->island, source->polys[i].island);
        if (source->polys[i].island == SKT_NO_ISLAND) {
            continue;
        }
        for (uint32_t k = poly->first_edge; k < poly->first_edge + poly->edge_count; k++) {
            uint32_t portal = tile->edges[k].portal;
            if (portal != SKT_NO_PORTAL && source->edges[k].portal != SKT_NO_PORTAL) {
                work->mesh->landmarks[portal] = work->original->landmarks[source->edges[k].portal];
                work->carried[portal] = true;
            }
        }
    }
}

static vec3s middle_of(skt_ring ring, uint32_t edge) {
    return skt_middle_of(skt_crossing_of(ring, edge));
}

static bool find_beneath(const reuse *work, vec3s point, skt_place *place) {
    return skt_nav_nearest(work->original, point, work->mesh->size.height, place);
}

// Each portal of the polygon bounds a distance from above and from below.
static skt_landmark_distances estimate_distances(const skt_navmesh *mesh, skt_place place) {
    float unit = mesh->islands[skt_island_of(mesh, place.poly)].landmark_unit;
    float least[SKT_LANDMARKS] = {0};
    float most[SKT_LANDMARKS];
    for (int k = 0; k < SKT_LANDMARKS; k++) {
        most[k] = INT16_MAX;
    }
    skt_ring ring = skt_ring_of(mesh, place.poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].portal == SKT_NO_PORTAL) {
            continue;
        }
        const int16_t *known = mesh->landmarks[ring.edges[i].portal].distances;
        float away = glms_vec3_distance(middle_of(ring, i), place.position) / unit;
        for (int k = 0; k < SKT_LANDMARKS; k++) {
            least[k] = glm_max(least[k], (float)known[k] - away);
            most[k] = glm_min(most[k], (float)known[k] + away);
        }
    }
    skt_landmark_distances landmarks;
    for (int k = 0; k < SKT_LANDMARKS; k++) {
        landmarks.distances[k] = (int16_t)((least[k] + most[k]) / 2);
    }
    return landmarks;
}

static void estimate_portals(reuse *work, skt_poly_id poly, uint32_t island) {
    skt_ring ring = skt_ring_of(work->mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        uint32_t portal = ring.edges[i].portal;
        if (portal == SKT_NO_PORTAL || work->carried[portal]) {
            continue;
        }
        skt_place place;
        if (!find_beneath(work, middle_of(ring, i), &place)) {
            note_source(work, island, NONE);
            return;
        }
        note_source(work, island, skt_island_of(work->original, place.poly));
        work->mesh->landmarks[portal] = estimate_distances(work->original, place);
        work->carried[portal] = true;
    }
}

// Whether two portals of one polygon were much farther apart in the original.
static bool is_shortcut(const reuse *work, skt_ring ring, uint32_t a, uint32_t b, float unit) {
    const skt_landmark_distances *landmarks = work->mesh->landmarks;
    float apart =
        skt_landmark_bound(&landmarks[ring.edges[a].portal], &landmarks[ring.edges[b].portal]);
    float saved = apart * unit - glms_vec3_distance(middle_of(ring, a), middle_of(ring, b));
    if (saved < LEAST_SHORTCUT * skt_tile_size(&work->mesh->grid)) {
        return false;
    }
    skt_place from;
    skt_place to;
    return !find_beneath(work, middle_of(ring, a), &from) ||
           !find_beneath(work, middle_of(ring, b), &to) ||
           !skt_nav_straight(work->original, from, to);
}

static bool has_shortcut(const reuse *work, skt_poly_id poly, uint32_t source) {
    float unit = work->original->islands[source].landmark_unit;
    skt_ring ring = skt_ring_of(work->mesh, poly);
    for (uint32_t a = 0; a < ring.count; a++) {
        for (uint32_t b = 0; b < a && ring.edges[a].portal != SKT_NO_PORTAL; b++) {
            if (ring.edges[b].portal != SKT_NO_PORTAL && is_shortcut(work, ring, a, b, unit)) {
                return true;
            }
        }
    }
    return false;
}

static void estimate_tile(reuse *work, uint32_t tile, bool is_edited) {
    for (uint32_t i = 0; i < work->mesh->tiles[tile].poly_count; i++) {
        skt_poly_id poly = skt_poly_id_of(tile, i);
        uint32_t island = skt_island_of(work->mesh, poly);
        if (island == SKT_NO_ISLAND || work->sources[island] == NONE) {
            continue;
        }
        estimate_portals(work, poly, island);
        uint32_t source = work->sources[island];
        if (is_edited && source != NONE && source != UNKNOWN && has_shortcut(work, poly, source)) {
            work->sources[island] = NONE;
        }
    }
}

static void carry(reuse *work, const uint64_t *marks) {
    skt_navmesh *mesh = work->mesh;
    for (uint32_t i = 0; i < mesh->island_count; i++) {
        work->sources[i] = UNKNOWN;
    }
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!skt_marks_differ_around(&mesh->grid, marks, NULL, tile)) {
            copy_distances(work, tile);
        }
    }
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (skt_marks_differ_around(&mesh->grid, marks, NULL, tile)) {
            estimate_tile(work, tile, marks[tile] != 0);
        }
    }

    for (uint32_t i = 0; i < mesh->island_count; i++) {
        skt_island *island = &mesh->islands[i];
        if (work->sources[i] == NONE || work->sources[i] == UNKNOWN) {
            memset(&mesh->landmarks[island->first_portal], 0,
                   island->portal_count * sizeof *mesh->landmarks);
        } else {
            island->landmark_unit = work->original->islands[work->sources[i]].landmark_unit;
        }
    }
}

bool skt_reuse_landmarks(skt_navmesh *pending, const uint64_t *marks) {
    reuse work = {.mesh = pending,
                  .original = pending->original,
                  .sources = skt_alloc(pending->island_count, sizeof *work.sources),
                  .carried = skt_alloc(pending->portal_count, sizeof *work.carried)};
    pending->landmarks = skt_alloc(pending->portal_count, sizeof *pending->landmarks);
    bool ok = work.sources && work.carried && pending->landmarks;
    if (ok) {
        carry(&work, marks);
    }
    skt_free(work.sources);
    skt_free(work.carried);
    return ok;
}
