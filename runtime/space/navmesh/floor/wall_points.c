#include "space/navmesh/floor/wall_points.h"

#include "space/navmesh/mesh/flat.h"

static const float UNIT = 1.0F / SKT_CELL_UNITS;
// A barrier that is this much farther than the radius is not what ends the floor.
static const float FARTHEST_MOVE = 1;
static const float LONGEST_TANGENT = 3;
static const float LEFT_OPEN = 4; // times what the corner takes
static const float CHECK_SPACING = 0.8F;
static const float PARALLEL_SINE = 1e-3F;

static vec3s clamped_to_tile(const skt_span_grid *grid, vec3s position) {
    float first = (float)grid->voxels->border;
    float last = first + (float)grid->voxels->tile;
    return skt_xyz(glm_clamp(position.x, first, last), 0, glm_clamp(position.z, first, last));
}

static bool is_within_tile(const skt_span_grid *grid, vec3s position) {
    return skt_same_spot(clamped_to_tile(grid, position), position);
}

skt_wall_point skt_wall_point_at(const skt_near_barriers *around, vec3s position) {
    skt_clearance clearance = skt_clearance_at(around, position);
    float spare = clearance.distance - around->grid->radius;
    return (skt_wall_point){position, spare < FARTHEST_MOVE ? clearance.normal : SKT_ZERO,
                            fabsf(spare) < 2 * UNIT};
}

bool skt_move_to_line(const skt_near_barriers *around, vec3s position, bool may_near,
                      skt_wall_point *moved) {
    skt_clearance clearance = skt_clearance_at(around, position);
    float spare = clearance.distance - around->grid->radius;
    if (spare > (may_near ? FARTHEST_MOVE : 0)) {
        *moved = (skt_wall_point){position, SKT_ZERO, false};
        return true;
    }
    position = skt_along(position, clearance.normal, -spare);
    *moved = (skt_wall_point){clamped_to_tile(around->grid, position), clearance.normal,
                              is_within_tile(around->grid, position)};
    return skt_has_room_farther(around, moved->position);
}

bool skt_seek_room(const skt_near_barriers *around, vec3s way, float reach, vec3s *position) {
    for (float along = 0; along <= reach;) {
        vec3s point = skt_along(*position, way, along);
        float lacking = around->grid->radius - skt_clearance_at(around, point).distance;
        if (lacking <= SKT_CLEARANCE_TOLERANCE) {
            *position = point;
            return true;
        }
        along += glm_max(floorf(lacking / UNIT), 1) * UNIT;
    }
    return false;
}

vec3s skt_last_with_room(const skt_near_barriers *around, vec3s position, vec3s way, float reach) {
    float along = 0;
    for (int units = SKT_CELL_UNITS; units > 0; units /= 2) {
        float farther = along + (float)units * UNIT;
        vec3s point = skt_along(position, way, farther);
        if (farther <= reach && is_within_tile(around->grid, point) &&
            skt_has_room_farther(around, point)) {
            along = farther;
        }
    }
    return skt_along(position, way, along);
}

bool skt_find_pinch(const skt_near_barriers *around, vec3s from, vec3s to, vec3s *pinch) {
    int parts = 2 + (int)(skt_flat_distance(from, to) / CHECK_SPACING);
    float enough = around->grid->radius - UNIT;
    float least = enough;
    for (int i = 1; i < parts; i++) {
        vec3s point = skt_on_segment(from, to, (float)i / (float)parts);
        float distance = skt_clearance_at(around, point).distance;
        if (distance < least) {
            least = distance;
            *pinch = point;
        }
    }
    return least < enough;
}

// Whether a corner that is drawn outside an arc takes up much of a passage.
static bool narrows_passage(const skt_near_barriers *around, skt_wall_point from, skt_wall_point to,
                            vec3s corner) {
    vec3s outward = skt_direction_or(glms_vec3_add(from.normal, to.normal), SKT_ZERO);
    float bulge = skt_flat_dot(skt_flat_offset(from.position, corner), outward) / 2;
    return bulge > UNIT && !skt_has_room_at(around, skt_along(corner, outward, LEFT_OPEN * bulge));
}

bool skt_meet_tangents(const skt_near_barriers *around, skt_wall_point from, skt_wall_point to,
                       vec3s *corner) {
    vec3s leaving = skt_tangent_of(from);
    vec3s arriving = skt_tangent_of(to);
    float sine = skt_flat_cross(leaving, arriving);
    if (!from.on_line || !to.on_line || fabsf(sine) < PARALLEL_SINE) {
        return false;
    }
    vec3s chord = skt_flat_offset(from.position, to.position);
    float out = skt_flat_cross(chord, arriving) / sine;
    float in = skt_flat_cross(leaving, chord) / sine;
    *corner = skt_along(from.position, leaving, out);
    if (sine < 0 && narrows_passage(around, from, to, *corner)) {
        return false;
    }
    vec3s pinch;
    return glm_min(out, in) > 0 && glm_max(out, in) < LONGEST_TANGENT &&
           is_within_tile(around->grid, *corner) && skt_has_room_farther(around, *corner) &&
           !skt_find_pinch(around, from.position, *corner, &pinch) &&
           !skt_find_pinch(around, to.position, *corner, &pinch);
}
