#include "space/navmesh/mesh/mesh.h"

// An edge on a seam is split into portals and the walls between them.
enum {
    MOST_EDGES = SKT_MAX_CORNERS * (2 * SKT_MOST_SEAM_PORTALS + 1)
};

skt_nav_size skt_navmesh_size(const skt_navmesh *mesh) {
    return mesh->size;
}

float skt_navmesh_polygons_within(const skt_navmesh *mesh, float distance) {
    float share = GLM_PIf * distance * distance / (float)mesh->area;
    return (float)mesh->poly_count * glm_min(share, 1);
}

bool skt_nav_is_low(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_poly_of(mesh, poly)->low;
}

bool skt_nav_is_flat(const skt_navmesh *mesh, skt_poly_id poly) {
    return mesh && skt_navmesh_has_poly(mesh, poly) && skt_poly_of(mesh, poly)->flat;
}

bool skt_nav_is_barred(const skt_navmesh *mesh, vec3s feet) {
    const float close = 0.025F; // radii
    for (uint32_t i = 0; i < mesh->edits.area_count; i++) {
        const skt_nav_area *area = &mesh->edits.areas[i];
        if (!(area->moves >> SKT_MOVE_WALK & 1U) &&
            skt_distance_to_obb(skt_area_shape(area), feet) <= close * mesh->size.radius) {
            return true;
        }
    }
    skt_terrain terrain = skt_terrain_under(mesh->geometry, mesh->geometry->bvh, feet, SKT_UP);
    return skt_nav_cost(&mesh->size, terrain) == INFINITY;
}

bool skt_navmesh_has_poly(const skt_navmesh *mesh, skt_poly_id poly) {
    return poly >> SKT_POLY_BITS < skt_tile_count(mesh) &&
           skt_index_of(poly) < skt_tile_of(mesh, poly)->poly_count;
}

void skt_navmesh_each_poly(const skt_navmesh *mesh, skt_poly_visitor *visit, void *user) {
    vec3s corners[MOST_EDGES];
    bool walls[MOST_EDGES];
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            skt_region_label label = skt_label_of(mesh, skt_poly_id_of(tile, i));
            if (label.island == SKT_NO_ISLAND) {
                continue;
            }
            skt_ring ring = skt_ring_of(mesh, skt_poly_id_of(tile, i));
            for (uint32_t k = 0; k < ring.count; k++) {
                corners[k] = ring.edges[k].start;
                walls[k] = ring.edges[k].neighbour == SKT_NO_POLY;
            }
            const skt_poly *poly = &mesh->tiles[tile].polys[i];
            skt_poly_traits traits = {label.island, label.cluster, poly->low, poly->cost};
            visit(corners, walls, ring.count, traits, user);
        }
    }
}
