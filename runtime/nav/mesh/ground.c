// The real ground under the mesh, whose own heights are only as good as its voxels.
#include "nav/mesh/ground.h"
#include "nav/mesh/flat.h"

// How far the baked surface lies above the ground on average, in cell heights.
static const float SURFACE_LIFT = 0.5F;

// Of the body's height: how far above a ray's start the ground is looked for.
static const float SAG_SHARE = 0.4F;

// Floor has the body's height clear above it, so a ray from half way up starts in the open. It must
// also start above any step, which for a short body can be higher than that.
static float ray_lift(const skt_navmesh *mesh, skt_poly_id poly) {
    float height = skt_body_height(mesh->size, skt_poly_of(mesh, poly)->low);
    float cell_height = mesh->grid.voxels.cell_height;
    float above_steps = glm_min(mesh->size.climb + cell_height, height - cell_height);
    return glm_max(glm_max(height / 2, above_steps), 2 * cell_height);
}

// Beside steep stairs the baked surface can sag so far that the ray starts under the ground. The
// ground is then the back of a floor just overhead.
static bool find_ground_above(const skt_navmesh *mesh, vec3s origin, float reach,
                              skt_contact *contact) {
    skt_contact above;
    if (!skt_bvh_ray(mesh->geometry->bvh, origin, SKT_UP, reach, SKT_ALL_LAYERS, &above) ||
        !skt_is_floor(mesh, skt_bvh_triangle(mesh->geometry->bvh, above.triangle))) {
        return false;
    }
    *contact = above;
    contact->normal = glms_vec3_negate(above.normal);
    return true;
}

// Where the ray finds nothing, as over a crack or a grating, the baked surface stands in.
static bool cast_down(const skt_navmesh *mesh, skt_place *place, skt_contact *contact) {
    vec3s origin = place->position;
    float rough =
        skt_rough_height(mesh, place->poly, origin) - SURFACE_LIFT * mesh->grid.voxels.cell_height;
    float lift = ray_lift(mesh, place->poly);
    origin.y = rough + lift;
    bool hit = skt_bvh_ray(mesh->geometry->bvh, origin, skt_xyz(0, -1, 0),
                           lift + skt_storey_margin(mesh), SKT_ALL_LAYERS, contact);
    if (!hit || contact->back_face) {
        hit |= find_ground_above(mesh, origin, SAG_SHARE * mesh->size.height, contact);
    }
    if (!hit) {
        place->position.y = rough;
        return false;
    }
    // A level triangle gives its height without the ray's rounding.
    skt_box box = skt_triangle_bounds(skt_bvh_triangle(mesh->geometry->bvh, contact->triangle));
    place->position.y = glm_clamp(contact->position.y, box.min.y, box.max.y);
    return true;
}

vec3s skt_nav_ground(const skt_navmesh *mesh, skt_place *place) {
    if (skt_poly_of(mesh, place->poly)->flat) {
        place->position.y = skt_edges_of(mesh, place->poly)->start.y;
        return SKT_UP;
    }
    skt_contact contact;
    bool on_floor =
        cast_down(mesh, place, &contact) && contact.normal.y >= mesh->least_floor_normal;
    return on_floor ? contact.normal : SKT_UP;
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
    const skt_triangle *triangle = skt_bvh_triangle(test->bvh, index);
    skt_box box = skt_triangle_bounds(triangle);
    bool level = box.min.y == test->height && box.max.y == test->height;
    bool underside = box.max.y <= test->height && skt_area_normal(triangle).y <= 0;
    test->holds =
        test->holds && (level || underside || outside_ring(test->ring, triangle->corners) ||
                        beyond_a_side(test->ring, triangle->corners));
    return test->holds;
}

// Flat means that every triangle which a ray could find in the polygon is level, at one height.
static bool is_flat(const skt_navmesh *mesh, skt_poly_id poly, float *height) {
    skt_ring ring = skt_ring_of(mesh, poly);
    skt_place centre = {skt_ring_centre(ring), poly};
    skt_contact contact;
    if (!cast_down(mesh, &centre, &contact)) {
        return false;
    }

    *height = centre.position.y;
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
        poly->flat = is_flat(mesh, id, &edges[0].start.y);
        for (uint32_t k = 0; k < poly->edge_count; k++) {
            skt_place corner = {edges[k].start, id};
            skt_nav_ground(mesh, &corner);
            edges[k].start = corner.position;
        }
        poly->enclosed = skt_is_enclosed(mesh, id);
    }
}
