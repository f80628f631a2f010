// Finds floor that lies inside solids.
//
// A ray leaves a solid if it ever has gone out through more back faces than it has come in through
// front ones. That holds for solids that overlap or abut, and needs no bottom face. An open mesh
// shows its back too, so a polygon is enclosed only if rays find no opening above or around it.
#include <string.h>

#include "base/task.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"

enum {
    MOST_FACES = 64, // the nearest along a ray
    WIDENING = 4,
    SIDES = 4,
    X_AXIS = 0,
    Y_AXIS = 1,
    Z_AXIS = 2,
};

// Shares of the body's height. Rays at the second get out over a window's sill.
static const float WAIST = 0.5F;
static const float HEAD = 0.85F;
// In radii. From the floor's edge, a face this near is the wall that ends the floor.
static const float WALL_REACH = 3;

typedef struct sighting {
    bool leaves_solid;
    bool meets_floor; // first of all, as on a hillside
    bool meets_sheet; // first of all: a front face and a back face in one place
    float distance;   // to the first face
    uint32_t sheets;  // the first, and those that follow closely on it
} sighting;

// What is overhead, from the weakest sign of a solid to the strongest. A sheet is a double-sided
// ceiling, or the top of a solid that is flush with a single-sided one.
typedef enum roof {
    ROOF_NONE,
    ROOF_SHEET,
    ROOF_SOLID,
} roof;

typedef struct face {
    float distance;
    bool back, floor;
} face;

typedef struct ray {
    const skt_navmesh *mesh;
    vec3s origin;
    int axis;
    float sign, reach;
    face faces[MOST_FACES]; // nearest first
    uint32_t count;
} ray;

// Twice the area between the ray and an edge, seen along the ray. It changes sign exactly when the
// ends are swapped, and so does `side`, which is 0 only for an edge along the ray. So a ray through
// an edge meets just one of the triangles that share it.
static double edge_weight(const ray *line, vec3s from, vec3s to, int *side) {
    int u = (line->axis + 1) % 3;
    int v = (line->axis + 2) % 3;
    double from_u = (double)from.raw[u] - line->origin.raw[u];
    double from_v = (double)from.raw[v] - line->origin.raw[v];
    double to_u = (double)to.raw[u] - line->origin.raw[u];
    double to_v = (double)to.raw[v] - line->origin.raw[v];
    double weight = from_u * to_v - from_v * to_u;
    double tie = from_v != to_v ? from_v - to_v : to_u - from_u;
    double decider = weight != 0 ? weight : tie;
    *side = (decider > 0) - (decider < 0);
    return weight;
}

static bool find_face(const ray *line, const skt_triangle *triangle, face *met) {
    const vec3s *corners = triangle->corners;
    double total = 0;
    double along = 0;
    int sides[3];
    for (int i = 0; i < 3; i++) {
        double weight = edge_weight(line, corners[(i + 1) % 3], corners[(i + 2) % 3], &sides[i]);
        total += weight;
        along += weight * ((double)corners[i].raw[line->axis] - line->origin.raw[line->axis]);
    }
    if (total == 0 || sides[0] != sides[1] || sides[0] != sides[2]) {
        return false;
    }
    met->distance = (float)(along / total) * line->sign;
    met->back = total * line->sign > 0;
    met->floor = !met->back && skt_is_floor(line->mesh, triangle);
    return met->distance >= 0;
}

// Obstacles are passed by, so that a shut door does not make a solid of a house.
static bool note_face(uint32_t triangle, void *user) {
    ray *line = user;
    const skt_geometry *geometry = line->mesh->geometry;
    face met;
    if (triangle >= geometry->triangle_count ||
        !find_face(line, &geometry->triangles[triangle], &met)) {
        return true;
    }
    // A front face goes before a back face in the same place, as on a double-sided wall.
    met.distance += met.back ? line->mesh->epsilon : 0;
    uint32_t at = line->count;
    while (at > 0 && (line->faces[at - 1].distance > met.distance ||
                      (line->faces[at - 1].distance == met.distance && !met.back))) {
        at--;
    }
    if (at < MOST_FACES && met.distance <= line->reach) {
        line->count += line->count < MOST_FACES;
        memmove(&line->faces[at + 1], &line->faces[at], (line->count - at - 1) * sizeof met);
        line->faces[at] = met;
    }
    return true;
}

static bool leaves_within_reach(ray *line) {
    vec3s end = line->origin;
    end.raw[line->axis] += line->sign * line->reach;
    skt_box box = skt_box_between(line->origin, end);
    line->count = 0;
    skt_bvh_overlap(line->mesh->geometry->bvh, box, note_face, line);

    int exits = 0;
    for (uint32_t i = 0; i < line->count && exits <= 0; i++) {
        exits += line->faces[i].back ? 1 : -1;
    }
    return exits > 0;
}

// A back face is noted a hair late, so the two are that far apart.
static bool is_sheet(const ray *line, uint32_t index) {
    const face *faces = &line->faces[index];
    return index + 1 < line->count && !faces[0].back && faces[1].back &&
           faces[1].distance - faces[0].distance <= 2 * line->mesh->epsilon;
}

// Where solids with doubled faces abut, the fronts of both come before the backs of both. A
// sheet far behind the last is no other side of the same wall, and ends the count.
static uint32_t count_sheets(const ray *line) {
    uint32_t sheets = 0;
    float reach = INFINITY;
    for (uint32_t i = 0; i < line->count && line->faces[i].distance <= reach; i++) {
        uint32_t deep = 0;
        while (is_sheet(line, i) && deep <= i && i + 1 + deep < line->count &&
               !line->faces[i - deep].back && line->faces[i + 1 + deep].back &&
               line->faces[i + 1 + deep].distance - line->faces[i - deep].distance <=
                   2 * line->mesh->epsilon) {
            deep++;
        }
        sheets += deep;
        reach = deep > 0 ? line->faces[i].distance + line->mesh->size.height : reach;
    }
    return sheets;
}

static bool starts_with_sheet(const ray *line) {
    uint32_t last = 0;
    while (last + 1 < line->count && !line->faces[last + 1].back &&
           line->faces[last + 1].distance - line->faces[0].distance <= line->mesh->epsilon) {
        last++;
    }
    return !line->faces[0].back && is_sheet(line, last);
}

static sighting look(const skt_navmesh *mesh, vec3s origin, int axis, float sign) {
    skt_box all = mesh->geometry->bounds;
    float farthest = sign * ((sign > 0 ? all.max : all.min).raw[axis] - origin.raw[axis]);
    ray line = {mesh, origin, axis, sign, .reach = skt_tile_size(&mesh->grid)};
    bool leaves = leaves_within_reach(&line);
    while (!leaves && line.reach <= farthest + mesh->epsilon && line.count < MOST_FACES) {
        line.reach *= WIDENING;
        leaves = leaves_within_reach(&line);
    }
    return (sighting){leaves, line.faces[0].floor, starts_with_sheet(&line),
                      line.count > 0 ? line.faces[0].distance : INFINITY, count_sheets(&line)};
}

static bool in_obstacle(const skt_navmesh *mesh, vec3s point) {
    for (uint32_t i = 0; i < mesh->edits.obstacle_count; i++) {
        if (skt_obb_holds(mesh->edits.obstacles[i], point)) {
            return true;
        }
    }
    return false;
}

static vec3s lifted(const skt_navmesh *mesh, skt_place place, float share) {
    float height = skt_body_height(mesh->size, skt_poly_of(mesh, place.poly)->low);
    return skt_along(place.position, SKT_UP, share * height);
}

static roof roof_over(const skt_navmesh *mesh, skt_place place) {
    skt_nav_ground(mesh, &place);
    vec3s waist = lifted(mesh, place, WAIST);
    if (in_obstacle(mesh, waist)) {
        return ROOF_SOLID;
    }
    sighting seen = look(mesh, waist, Y_AXIS, 1);
    if (seen.leaves_solid) {
        return ROOF_SOLID;
    }
    return seen.meets_sheet ? ROOF_SHEET : ROOF_NONE;
}

// One side may be other than a solid's own, as when a crate is sunk into a single-sided wall. Under
// a mere sheet, none may.
static bool is_ringed(const skt_navmesh *mesh, skt_place place, roof overhead) {
    skt_nav_ground(mesh, &place);
    vec3s waist = lifted(mesh, place, WAIST);
    if (in_obstacle(mesh, waist)) {
        return true;
    }
    int own_sides = 0;
    int other_sides = 0;
    for (int side = 0; side < SIDES && other_sides <= 1; side++) {
        sighting seen = look(mesh, waist, side / 2 ? X_AXIS : Z_AXIS, side % 2 ? 1 : -1);
        if (overhead == ROOF_SHEET && !seen.leaves_solid) {
            return false;
        }
        own_sides += seen.leaves_solid;
        other_sides += !seen.leaves_solid && !seen.meets_floor;
    }
    return other_sides == 0 || (other_sides == 1 && own_sides > 1);
}

// For a place that is not ringed by a solid's own faces.
static skt_enclosure sheets_around(const skt_navmesh *mesh, skt_place place) {
    skt_nav_ground(mesh, &place);
    vec3s waist = lifted(mesh, place, WAIST);
    uint32_t sheets = look(mesh, waist, Y_AXIS, 1).sheets;
    bool has_sheets = sheets > 0;
    bool is_odd = sheets % 2 == 1;
    int other_sides = 0;
    for (int side = 0; side < SIDES && has_sheets && other_sides <= 1; side++) {
        sighting seen = look(mesh, waist, side / 2 ? X_AXIS : Z_AXIS, side % 2 ? 1 : -1);
        other_sides += seen.sheets == 0 && !seen.leaves_solid && !seen.meets_floor;
        is_odd |= seen.sheets % 2 == 1;
    }
    if (!has_sheets || other_sides > 1) {
        return SKT_IN_THE_OPEN;
    }
    return is_odd ? SKT_WITHIN_SHEETS : SKT_BEHIND_SHEETS;
}

static bool is_shut(const skt_navmesh *mesh, vec3s point, vec3s outward) {
    int axis = fabsf(outward.x) > fabsf(outward.z) ? X_AXIS : Z_AXIS;
    sighting seen = look(mesh, point, axis, copysignf(1, outward.raw[axis]));
    // Under a sloping roof, the floor ends well short of it.
    float reach = WALL_REACH * mesh->size.radius + (seen.meets_sheet ? mesh->size.height : 0);
    return seen.leaves_solid || seen.meets_floor || seen.distance < reach;
}

static bool is_walled(const skt_navmesh *mesh, skt_place place, vec3s outward) {
    skt_nav_ground(mesh, &place);
    vec3s waist = lifted(mesh, place, WAIST);
    return in_obstacle(mesh, waist) ||
           (is_shut(mesh, waist, outward) && is_shut(mesh, lifted(mesh, place, HEAD), outward));
}

// The rays are close enough together to find any opening that the body could pass.
static int steps_over(const skt_navmesh *mesh, float length) {
    return 1 + (int)(length / mesh->size.radius);
}

static bool has_doorway(const skt_navmesh *mesh, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s start = ring.edges[i].start;
        vec3s end = skt_edge_end(ring, i);
        vec3s outward = glms_vec3_cross(glms_vec3_sub(end, start), SKT_UP);
        int steps = steps_over(mesh, skt_flat_distance(start, end));
        for (int k = 0; k < steps && ring.edges[i].neighbour == SKT_NO_POLY; k++) {
            vec3s point = skt_on_segment(start, end, (float)k / (float)steps);
            if (!is_walled(mesh, (skt_place){point, poly}, outward)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_hatch(const skt_navmesh *mesh, skt_poly_id poly, roof overhead) {
    skt_ring ring = skt_ring_of(mesh, poly);
    skt_box box = skt_ring_bounds(ring);
    int columns = steps_over(mesh, box.max.x - box.min.x);
    int rows = steps_over(mesh, box.max.z - box.min.z);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            vec3s point = box.min;
            point.x = glm_lerp(box.min.x, box.max.x, ((float)column + 0.5F) / (float)columns);
            point.z = glm_lerp(box.min.z, box.max.z, ((float)row + 0.5F) / (float)rows);
            if (skt_ring_holds(ring, point) &&
                roof_over(mesh, (skt_place){point, poly}) < overhead) {
                return true;
            }
        }
    }
    return false;
}

static skt_enclosure enclosure_of(const skt_navmesh *mesh, skt_poly_id poly) {
    skt_place centre = {skt_ring_centre(skt_ring_of(mesh, poly)), poly};
    roof overhead = roof_over(mesh, centre);
    if (overhead == ROOF_NONE) {
        return SKT_IN_THE_OPEN;
    }
    skt_enclosure found = SKT_IN_A_SOLID;
    if (!is_ringed(mesh, centre, overhead)) {
        found = sheets_around(mesh, centre);
        overhead = ROOF_SHEET;
    }
    bool is_open =
        found == SKT_IN_THE_OPEN || has_doorway(mesh, poly) || has_hatch(mesh, poly, overhead);
    return is_open ? SKT_IN_THE_OPEN : found;
}

void skt_find_enclosed_polys(skt_navmesh *mesh, uint32_t tile) {
    if (mesh->geometry->flat) {
        return; // outlines leave no floor inside a solid
    }
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        skt_task_pause();
        mesh->tiles[tile].polys[i].enclosure = (uint8_t)enclosure_of(mesh, skt_poly_id_of(tile, i));
    }
}
