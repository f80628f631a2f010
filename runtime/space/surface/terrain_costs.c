#include "space/surface/terrain_costs.h"

#include "space/navmesh/mesh/mesh.h"

// In radii, from the centre. A body that stands a radius from the edge is just clear.
static const float MARGIN = 1.38F;
static const float BARRED_COST = 100;

skt_crawl_terrain skt_crawl_terrain_of(const skt_navmesh *mesh) {
    skt_crawl_terrain terrain = {.mesh = mesh, .cheapest = 1};
    for (uint32_t i = 0; mesh && i < mesh->geometry->terrains->count; i++) {
        float cost = skt_nav_cost(&mesh->size, (skt_terrain)(i + 1));
        terrain.priced |= (skt_terrains)(cost != 1) << i;
        terrain.barred |= (skt_terrains)(cost == INFINITY) << i;
        terrain.cheapest = glm_min(terrain.cheapest, cost);
    }
    return terrain;
}

bool skt_crawl_is_barred(const skt_crawl_terrain *terrain, skt_surface_contact contact,
                         float radius) {
    if (!terrain->barred) {
        return false;
    }
    const skt_geometry *level = terrain->mesh->geometry;
    return skt_terrain_is_near(&level->terrain_map, level->bvh, terrain->barred, contact.centre,
                               MARGIN * radius);
}

float skt_crawl_terrain_cost(const skt_crawl_terrain *terrain, skt_surface_contact contact,
                             float radius) {
    if (!terrain->priced) {
        return 1;
    }
    const skt_geometry *level = terrain->mesh->geometry;
    skt_terrain under = skt_terrain_along(&level->terrain_map, level->bvh, contact.centre,
                                          glms_vec3_negate(contact.normal), 2 * radius);
    float cost = skt_nav_cost(&terrain->mesh->size, under);
    return cost == INFINITY ? BARRED_COST : cost;
}

bool skt_crawl_terrain_touches(const skt_crawl_terrain *terrain, skt_box box) {
    return terrain->priced &&
           skt_terrain_touches(&terrain->mesh->geometry->terrain_map, terrain->priced, box);
}
