// What a world's areas make of one point of floor.
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"

// Voxel floor lies up to a cell above the real one. The rest is for rounding.
static const float FLOOR_LIFT = 1.05F;
// Of a cell. Only the middles of cells are measured, and this keeps their sides nearly as clear.
static const float CUT_MARGIN = 0.15F;

static bool allows(const skt_nav_area *area, skt_move move) {
    return (area->moves >> move & 1) != 0;
}

static bool spans_body(const skt_navmesh *mesh, skt_box box, vec3s point, bool low) {
    float feet = point.y - FLOOR_LIFT * mesh->grid.voxels.cell_height;
    return box.max.y >= feet && box.min.y < feet + skt_body_height(mesh->size, low);
}

static bool touches_body(const skt_navmesh *mesh, const skt_nav_area *area, vec3s point, bool low) {
    const skt_box box = area->box;
    point = skt_into_obb(skt_area_shape(area), point);
    float radius = mesh->size.radius + CUT_MARGIN * mesh->grid.voxels.cell;
    return spans_body(mesh, box, point, low) &&
           skt_flat_distance2(skt_box_clamp(box, point), point) < radius * radius;
}

static bool holds_body(const skt_navmesh *mesh, const skt_nav_area *area, vec3s point, bool low) {
    const skt_box box = area->box;
    point = skt_into_obb(skt_area_shape(area), point);
    return spans_body(mesh, box, point, low) && skt_same_spot(skt_box_clamp(box, point), point);
}

static bool must_crouch(const skt_navmesh *mesh, vec3s point) {
    for (uint32_t i = 0; i < mesh->edits.area_count && mesh->size.crouch > 0; i++) {
        const skt_nav_area *area = &mesh->edits.areas[i];
        if (allows(area, SKT_MOVE_CROUCH) && !allows(area, SKT_MOVE_WALK) &&
            touches_body(mesh, area, point, false)) {
            return true;
        }
    }
    return false;
}

bool skt_apply_areas(const skt_navmesh *mesh, vec3s point, skt_floor_kind *kind) {
    float ground = kind->cost;
    kind->low = kind->low || must_crouch(mesh, point);
    for (uint32_t i = 0; i < mesh->edits.area_count; i++) {
        const skt_nav_area *area = &mesh->edits.areas[i];
        if (!allows(area, kind->low ? SKT_MOVE_CROUCH : SKT_MOVE_WALK) &&
            touches_body(mesh, area, point, kind->low)) {
            return false;
        }
        if (holds_body(mesh, area, point, kind->low)) {
            kind->cost = skt_combined_cost(ground, area->cost);
        }
    }
    return true;
}
