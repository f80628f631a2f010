// Guesses why a level has no floor where one was expected. A level with flipped winding, the wrong
// up axis or the wrong scale bakes without complaint, but not as its author meant.
#include "base/error.h"
#include "base/maths.h"
#include "space/navmesh/floor/floor.h"

enum {
    MOST_SAMPLES = 4096
};

static const float SOMEWHAT = 1.2F; // times more
static const float CLEARLY = 2;
static const float LEAST_USED = 0.05F; // of the floor's area
static const float LEAST_FLOOR = 16;   // square radii
static const float LEAST_WIDTH = 8;    // radii
static const float GIANT_HEIGHT = 50;  // body heights
static const float GIANT_TRIANGLE = 5; // body heights
static const float RAY_START = 0.01F;  // of the body's height

// The area that could be stood on if `up` were up: of triangles' fronts (side 1) or backs (-1).
static double standing_area(const skt_geometry *geometry, const skt_navmesh *mesh, vec3s up,
                            float side) {
    // Rays go from a sample of the triangles. Those above average size are always in it.
    double total = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        total += glms_vec3_norm(skt_area_normal(&geometry->triangles[i])) / 2;
    }

    double area = 0;
    double pending = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        vec3s normal = skt_area_normal(&geometry->triangles[i]);
        float length = glms_vec3_norm(normal);
        if (glms_vec3_dot(normal, up) * side <= mesh->least_floor_normal * length) {
            continue;
        }
        pending += length / 2;
        if (pending >= total / MOST_SAMPLES) {
            vec3s centre = skt_triangle_centre(&geometry->triangles[i]);
            vec3s feet = skt_along(centre, up, RAY_START * mesh->size.height);
            vec3s head = skt_along(centre, up, mesh->size.height);
            area += skt_bvh_blocked(geometry->bvh, feet, head, SKT_ALL_LAYERS) ? 0 : pending;
            pending = 0;
        }
    }
    return area;
}

static double floor_area(const skt_geometry *geometry, const skt_navmesh *mesh) {
    double area = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        if (skt_is_floor(mesh, &geometry->triangles[i])) {
            area += skt_area_normal(&geometry->triangles[i]).y / 2;
        }
    }
    return area;
}

static float smallest_triangle(const skt_geometry *geometry) {
    float smallest = INFINITY;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        skt_box box = skt_triangle_bounds(&geometry->triangles[i]);
        smallest = glm_min(smallest, glms_vec3_distance(box.min, box.max));
    }
    return smallest;
}

static skt_status check_orientation(const skt_geometry *geometry, const skt_navmesh *mesh,
                                    vec3s extent, skt_error *error) {
    bool z_up = geometry->frame.up == SKT_Z_UP;
    vec3s other_up =
        skt_direction_in(&geometry->frame, z_up ? (skt_vec3){0, 1, 0} : (skt_vec3){0, 0, 1});
    double least = LEAST_FLOOR * mesh->size.radius * mesh->size.radius;
    double as_is = skt_fmax(standing_area(geometry, mesh, SKT_UP, 1), least);
    double sideways = standing_area(geometry, mesh, skt_xyz(1, 0, 0), 1);
    double turned = standing_area(geometry, mesh, other_up, 1);

    // Levels are mostly wider than they are tall, with more floor than wall facing any one way.
    if (extent.y > extent.z && turned > SOMEWHAT * skt_fmax(as_is, sideways)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "the level seems to stand on its side: most of its floor faces along %s, "
                        "so try up = \"%s\"; for a glTF file, change file_up instead",
                        z_up ? "y" : "z", z_up ? "y" : "z");
    }
    if (standing_area(geometry, mesh, SKT_UP, -1) > CLEARLY * as_is) {
        // An interior that is too small to stand in leaves room only on the backs of its ceilings.
        bool is_low = extent.y > 0 && extent.y < 2 * mesh->size.height;
        return SKT_FAIL(
            error, SKT_OFF_MESH,
            "most of the level's floor faces down, so its winding seems flipped: "
            "triangles must run anticlockwise seen from outside; flip the normals in "
            "the editor, or swap two indices of each triangle%s",
            is_low ? ". It is also hardly taller than the body: if it should be, check scale" : "");
    }
    return SKT_OK;
}

static skt_status check_scale(const skt_geometry *geometry, const skt_navmesh *mesh, vec3s extent,
                              skt_error *error) {
    skt_nav_size body = mesh->size;
    double floor = floor_area(geometry, mesh);
    if (floor == 0) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "no triangle of the level faces up within the body's slope of %g degrees; "
                        "add a floor, or check up and slope",
                        body.slope);
    }
    if (mesh->area < LEAST_USED * floor) {
        bool tiny = glm_max(extent.x, extent.z) < LEAST_WIDTH * body.radius;
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "the level is %s%.3g by %.3g m, and a body of radius %g m and height %g m "
                        "fits on %s of its floor; check scale and units_per_metre",
                        tiny ? "only " : "", extent.x, extent.z, body.radius, body.height,
                        mesh->poly_count > 0 ? "little" : "none");
    }
    if (extent.y > GIANT_HEIGHT * body.height &&
        smallest_triangle(geometry) > GIANT_TRIANGLE * body.height) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "the level is %.0f by %.0f m and %.0f m tall; if it is in centimetres, set "
                        "scale = 0.01 or units_per_metre = 100",
                        extent.x, extent.z, extent.y);
    }
    return SKT_OK;
}

skt_status skt_navmesh_diagnose(const skt_geometry *geometry, const skt_navmesh *mesh,
                                skt_error *error) {
    if (mesh->parts) {
        return mesh->parts->count > 0
                   ? SKT_OK
                   : SKT_FAIL(error, SKT_OFF_MESH, "the world has no pieces now");
    }
    if (geometry->flat && mesh->poly_count == 0) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "a body of radius %g m fits on none of the level's floor; check its walls, "
                        "and units_per_metre",
                        mesh->size.radius);
    }
    if (geometry->flat) {
        return SKT_OK;
    }
    if (geometry->triangle_count == 0) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "the level is empty; add a floor, or check that skip leaves one");
    }
    vec3s extent = glms_vec3_sub(geometry->bounds.max, geometry->bounds.min);
    SKT_TRY(check_orientation(geometry, mesh, extent, error));
    return check_scale(geometry, mesh, extent, error);
}
