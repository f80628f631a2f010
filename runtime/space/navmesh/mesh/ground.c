#include "space/navmesh/mesh/mesh.h"

#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/footing.h"
#include "space/navmesh/mesh/level_triangles.h"
#include "space/navmesh/mesh/rough_height.h"

// Ground that is no farther than this under the baked surface is not the bottom of a crack.
static const float SHALLOW = 0.01F;

// Floor has the body's height clear above it, so a ray from half way up starts in the open. It must
// also start above any step, which for a short body can be higher than that.
static float ray_lift(const skt_navmesh *mesh, skt_poly_id poly) {
    float height = skt_body_height(mesh->size, skt_poly_of(mesh, poly)->low);
    float cell_height = mesh->grid.voxels.cell_height;
    float above_steps = glm_min(mesh->size.climb + cell_height, height - cell_height);
    return glm_max(glm_max(height / 2, above_steps), 2 * cell_height);
}

// A ray settles most places. Where it finds less than was baked, the foot may be over a crack.
static skt_footing find_ground(const skt_navmesh *mesh, skt_place place) {
    const skt_bvh *bvh = mesh->geometry->bvh;
    float rough = skt_rough_height(mesh, place.poly, place.position);
    float lift = ray_lift(mesh, place.poly);
    vec3s origin = skt_xyz(place.position.x, rough + lift, place.position.z);
    skt_bvh_hit contact;
    if (skt_bvh_ray(bvh, origin, skt_xyz(0, -1, 0), lift + SHALLOW, SKT_ALL_LAYERS, &contact) &&
        !contact.back_face) {
        // A level triangle gives its height without the ray's rounding.
        skt_triangle met = skt_bvh_triangle(bvh, contact.triangle);
        skt_box box = skt_triangle_bounds(&met);
        return (skt_footing){SKT_SUPPORT_UNDER, glm_clamp(contact.position.y, box.min.y, box.max.y),
                             contact.normal, contact.triangle};
    }

    skt_footing_query query = {rough - skt_storey_margin(mesh), origin.y, false};
    skt_footing footing = skt_find_footing(mesh, origin, query);
    if (footing.support < SKT_SUPPORT_CRACK) {
        // The baked surface cuts the corner at the foot or the top of a very steep slope.
        float rise = (float)mesh->grid.voxels.slope * mesh->grid.voxels.cell_height;
        query = (skt_footing_query){query.low - rise, query.high + rise, true};
        skt_footing steep = skt_find_footing(mesh, origin, query);
        footing = steep.support > footing.support ? steep : footing;
    }
    if (footing.support == SKT_SUPPORT_NONE) {
        footing.height = rough;
    }
    return footing;
}

vec3s skt_nav_ground(const skt_navmesh *mesh, skt_place *place) {
    if (skt_poly_of(mesh, place->poly)->flat) {
        place->position.y = skt_edges_of(mesh, place->poly)->start.y;
        return SKT_UP;
    }
    skt_footing footing = find_ground(mesh, *place);
    place->position.y = footing.height;
    bool is_floor =
        footing.support == SKT_SUPPORT_UNDER && footing.normal.y >= mesh->least_floor_normal;
    return is_floor ? footing.normal : SKT_UP;
}

static bool outside_ring(skt_ring ring, const vec3s corners[3]) {
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s a = ring.edges[i].start;
        vec3s b = skt_edge_end(ring, i);
        if (skt_leftness(a, b, corners[0]) < 0 && skt_leftness(a, b, corners[1]) < 0 &&
            skt_leftness(a, b, corners[2]) < 0) {
            return true;
        }
    }
    return false;
}

// Whether the line of one of the triangle's sides has the ring wholly on its far side.
static bool beyond_a_side(skt_ring ring, const vec3s corners[3]) {
    for (uint32_t side = 0; side < 3; side++) {
        vec3s a = corners[side];
        vec3s b = corners[(side + 1) % 3];
        float own = skt_leftness(a, b, corners[(side + 2) % 3]);
        bool all_left = true;
        bool all_right = true;
        for (uint32_t i = 0; i < ring.count; i++) {
            float leftness = skt_leftness(a, b, ring.edges[i].start);
            all_left &= leftness > glm_max(own, 0);
            all_right &= leftness < glm_min(own, 0);
        }
        if (all_left || all_right) {
            return true;
        }
    }
    return false;
}

typedef struct flatness {
    const skt_bvh *bvh;
    skt_ring ring;
    float height;
    bool holds;
} flatness;

static bool test_flatness(uint32_t index, void *user) {
    flatness *test = user;
    skt_triangle triangle = skt_bvh_triangle(test->bvh, index);
    skt_box box = skt_triangle_bounds(&triangle);
    bool level = box.min.y == test->height && box.max.y == test->height;
    bool underside = box.max.y <= test->height && skt_area_normal(&triangle).y <= 0;
    test->holds =
        test->holds && (level || underside || outside_ring(test->ring, triangle.corners) ||
                        beyond_a_side(test->ring, triangle.corners));
    return test->holds;
}

// Flat means that every triangle which a ray could find in the polygon is level, at one height.
static bool is_flat(const skt_navmesh *mesh, skt_poly_id poly, float *height) {
    skt_ring ring = skt_ring_of(mesh, poly);
    skt_footing centre = find_ground(mesh, (skt_place){skt_ring_centre(ring), poly});
    if (centre.support == SKT_SUPPORT_NONE) {
        return false;
    }

    *height = centre.height;
    flatness test = {mesh->geometry->bvh, ring, *height, true};
    skt_box box = skt_ring_bounds(ring);
    box.min.y = *height - skt_storey_margin(mesh);
    box.max.y = *height + glm_max(ray_lift(mesh, poly), skt_storey_margin(mesh));
    skt_bvh_overlap(mesh->geometry->bvh, box, test_flatness, &test);
    return test.holds;
}

void skt_ground_tile(skt_navmesh *mesh, uint32_t tile) {
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        skt_poly_id id = skt_poly_id_of(tile, i);
        skt_poly *poly = skt_poly_of(mesh, id);
        skt_edge *edges = skt_edges_of(mesh, id);
        poly->flat = mesh->geometry->flat || is_flat(mesh, id, &edges[0].start.y);
        for (uint32_t k = 0; k < poly->edge_count && !mesh->geometry->flat; k++) {
            skt_place corner = {edges[k].start, id};
            skt_nav_ground(mesh, &corner);
            edges[k].start = corner.position;
        }
        skt_box *bounds = &mesh->tiles[tile].bounds[i];
        *bounds = skt_ring_bounds(skt_ring_of(mesh, id));
        if (!poly->flat) {
            skt_baked_height_range(&mesh->grid.voxels, &mesh->tiles[tile].baked, i, &bounds->min.y,
                                   &bounds->max.y);
        }
    }
}
