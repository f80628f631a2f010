// A level's surface graphs: one for each class of radius and set of avoided layers.
#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/bake.h"
#include "space/navmesh/mesh/flat.h"
#include "space/store/classes.h"
#include "space/surface/bake.h"

static const float USUAL_CELL = 0.5F; // metres
// The bounds on a cell, in radii.
static const float FINEST = 1.15F;
static const float USUALLY_COARSEST = 5;

static const double USUAL_MOST_NODES = 600000;
static const float SEED_SLOPE = 55;
static const float FLOOD_BEGINS = 0.3F; // as a share of the work
static const double ROUNDING = 1e-3;    // of a step: 0.4 must stay 0.4

// Up by a twentieth at most, so that a slit with a tenth to spare stays open.
static float class_of(float radius) {
    double unit = 1e-3;
    while (radius > 10 * unit) {
        unit *= 10;
    }
    double step = unit / 4;
    if (radius <= 5 * unit) {
        step = radius <= 2 * unit ? unit / 20 : unit / 10;
    }
    return (float)(ceil(radius / step - ROUNDING) * step);
}

static double area_of(const skt_geometry *geometry) {
    double total = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        skt_area_vector area = skt_triangle_area(&geometry->triangles[i]);
        total += sqrt(area.x * area.x + area.y * area.y + area.z * area.z) / 2;
    }
    return total;
}

static float cell_for(const skt_geometry *geometry, float radius) {
    double total = area_of(geometry);
    float usual = glm_clamp(USUAL_CELL, FINEST * radius, USUALLY_COARSEST * radius);
    return glm_clamp((float)sqrt(total / USUAL_MOST_NODES), usual, SKT_COARSEST_CELL * radius);
}

static void flood_from_place(skt_flood *flood, const skt_navmesh *floor, skt_place place) {
    vec3s normal = skt_nav_ground(floor, &place);
    float radius = flood->sphere.radius;
    skt_surface_contact seed;
    if (flood->status == SKT_OK &&
        skt_project(&flood->sphere, skt_along(place.position, normal, radius), 2 * radius, &seed)) {
        skt_flood_from(flood, seed);
    }
}

// From its corners too, since its middle may be on an avoided layer.
static void flood_from_poly(skt_flood *flood, const skt_navmesh *floor, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(floor, poly);
    flood_from_place(flood, floor, (skt_place){skt_ring_centre(ring), poly});
    for (uint32_t i = 0; i < ring.count && flood->sphere.avoided; i++) {
        flood_from_place(flood, floor, (skt_place){ring.edges[i].start, poly});
    }
}

static void flood_from_floor(skt_flood *flood, const skt_navmesh *floor) {
    if (floor->area > (double)SKT_MOST_SURFACE_NODES * flood->cell * flood->cell) {
        flood->status = SKT_LIMIT;
    }
    for (uint32_t tile = 0; tile < skt_tile_count(floor) && flood->status == SKT_OK; tile++) {
        for (uint32_t i = 0; i < floor->tiles[tile].poly_count; i++) {
            if (skt_island_of(floor, skt_poly_id_of(tile, i)) != SKT_NO_ISLAND) {
                flood_from_poly(flood, floor, skt_poly_id_of(tile, i));
            }
        }
    }
}

static skt_status fill_graph(const skt_geometry *geometry, skt_surfaces *surfaces,
                             skt_error *error) {
    float radius = surfaces->sphere.radius;
    skt_nav_size size = {
        .radius = radius, .height = 2 * radius, .climb = radius, .slope = SEED_SLOPE};
    skt_navmesh *floor = NULL;
    skt_bake_progress_begin(geometry->bake_progress, SKT_BAKE_SURFACES, 0, FLOOD_BEGINS);
    SKT_TRY(skt_navmesh_bake(geometry, size, NULL, &floor, error));
    skt_flood flood = {.sphere = surfaces->sphere,
                       .cell = surfaces->cell,
                       .bake_progress = geometry->bake_progress,
                       .expected = area_of(geometry) / (surfaces->cell * surfaces->cell)};
    skt_bake_progress_begin(geometry->bake_progress, SKT_BAKE_SURFACES, FLOOD_BEGINS, 1);
    flood_from_floor(&flood, floor);
    skt_navmesh_destroy(floor);

    skt_status status = flood.status;
    bool is_grouped = status == SKT_OK && skt_group_nodes(surfaces, &flood);
    skt_flood_free(&flood);
    if (status == SKT_LIMIT) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "the level has too much surface for a crawling body of radius %g m: it "
                        "needs over %d nodes; use a larger body, keep it off some layers, or "
                        "crawl in lift mode",
                        radius, SKT_MOST_SURFACE_NODES);
    }
    if (!is_grouped || !skt_link_hubs(surfaces) || !skt_join_patches(surfaces)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return SKT_OK;
}

static skt_status bake_graph(const skt_geometry *geometry, skt_crawl_sphere sphere,
                             skt_bakes *bakes, skt_error *error) {
    SKT_TRY(skt_bake_progress_check_idle(geometry->bake_progress, "bake for another body", error));
    if (bakes->graph_count == SKT_MOST_GRAPHS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level holds surfaces for at most %d kinds of crawling body, and has "
                        "none for radius %g m with these avoided layers; use fewer kinds",
                        SKT_MOST_GRAPHS, sphere.radius);
    }
    skt_surfaces *surfaces = skt_alloc(1, sizeof *surfaces);
    if (!surfaces) {
        return SKT_OUT_OF_MEMORY(error);
    }
    surfaces->sphere = sphere;
    surfaces->cell = cell_for(geometry, sphere.radius);
    skt_status status = fill_graph(geometry, surfaces, error);
    // If this is a task, others may have baked while it was paused.
    if (status != SKT_OK || skt_graph_in(bakes, sphere) || bakes->graph_count == SKT_MOST_GRAPHS) {
        skt_surfaces_destroy(surfaces);
        return status == SKT_OK && !skt_graph_in(bakes, sphere)
                   ? bake_graph(geometry, sphere, bakes, error)
                   : status;
    }
    bakes->graphs[bakes->graph_count++] = surfaces;
    return SKT_OK;
}

const skt_surfaces *skt_graph_in(const skt_bakes *bakes, skt_crawl_sphere sphere) {
    for (uint32_t i = 0; i < bakes->graph_count; i++) {
        const skt_surfaces *graph = bakes->graphs[i];
        if (graph->sphere.radius == sphere.radius && graph->sphere.avoided == sphere.avoided) {
            return graph;
        }
    }
    return NULL;
}

skt_status skt_crawl_class_of(float radius, float *rounded, skt_error *error) {
    SKT_TRY(skt_check_range("a body's radius in metres", radius, SKT_LEAST_CRAWL_RADIUS,
                            SKT_MOST_CRAWL_RADIUS, error));
    *rounded = class_of(radius);
    return SKT_OK;
}

skt_status skt_surfaces_for(skt_geometry *geometry, float radius, skt_layers avoided,
                            const skt_surfaces **surfaces, skt_error *error) {
    SKT_TRY(skt_crawl_class_of(radius, &radius, error));
    skt_bakes *bakes = skt_bakes_of(geometry);
    if (!bakes) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_crawl_sphere sphere = {geometry->bvh, radius, avoided};
    if (!skt_graph_in(bakes, sphere)) {
        SKT_TRY(bake_graph(geometry, sphere, bakes, error));
    }
    *surfaces = skt_graph_in(bakes, sphere);
    return SKT_OK;
}
