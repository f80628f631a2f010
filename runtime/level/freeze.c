// Turns what has been added to a level into its geometry, in core space.
#include "base/error.h"
#include "base/memory.h"
#include "geometry/flat/build.h"
#include "geometry/flat/casts.h"
#include "level/level.h"
#include "level/state.h"

static void convert_triangles(const skt_level *level, skt_geometry *geometry) {
    const skt_frame *frame = &geometry->frame;
    for (uint32_t index = 0; index < level->triangle_count; index++) {
        skt_triangle triangle = level->pending[index];
        for (int i = 0; i < 3; i++) {
            triangle.corners[i] = skt_point_in(frame, skt_vec_store(triangle.corners[i]));
        }
        if (triangle.terrain == SKT_NO_TERRAIN) {
            triangle.terrain = level->layer_terrains[triangle.layer];
        }
        geometry->triangles[index] = triangle;
    }
    vec3s a = skt_point_in(frame, skt_vec_store(level->bounds.min));
    vec3s b = skt_point_in(frame, skt_vec_store(level->bounds.max));
    geometry->bounds = skt_box_between(a, b);
}

// Works on a copy, so that running out of memory leaves the level as it was.
static skt_status build_geometry(skt_level *level, const skt_vec3 *origin, skt_error *error) {
    skt_geometry geometry = {
        .frame = skt_frame_choose(level->def, level->pending, level->triangle_count),
        .triangles = skt_resize(NULL, level->triangle_count, sizeof(skt_triangle)),
        .triangle_count = level->triangle_count,
        .terrains = &level->terrains,
    };
    if (!geometry.triangles) {
        return SKT_OUT_OF_MEMORY(error);
    }
    geometry.frame.origin = origin ? *origin : geometry.frame.origin;
    convert_triangles(level, &geometry);
    geometry.bvh = skt_bvh_build(geometry.triangles, geometry.triangle_count);
    if (!geometry.bvh || !skt_terrain_map_build(&geometry.terrain_map, geometry.triangles,
                                                geometry.triangle_count)) {
        skt_bvh_destroy(geometry.bvh);
        skt_free(geometry.triangles);
        return SKT_OUT_OF_MEMORY(error);
    }
    level->geometry = geometry;
    skt_free(level->pending);
    level->pending = NULL;
    return SKT_OK;
}

// The origin is that of the plan's triangles, since saves count from it. Only a map that reaches
// far from the game's origin needs them for that.
static skt_status build_flat_geometry(skt_level *level, const skt_vec3 *origin, skt_error *error) {
    skt_box bounds = skt_level_box(level);
    bool is_near = origin || skt_is_near_origin(level->def, bounds) || !skt_level_draw_plan(level);
    skt_frame frame =
        skt_frame_choose(level->def, level->drawn.items, is_near ? 0 : level->drawn.count);
    frame.origin = origin ? *origin : frame.origin;
    skt_geometry geometry = {
        .frame = frame,
        .bounds = skt_box_between(skt_point_in(&frame, skt_vec_store(bounds.min)),
                                  skt_point_in(&frame, skt_vec_store(bounds.max))),
        .terrains = &level->terrains,
        .level = level,
    };
    SKT_TRY(skt_flat_map_build(&level->plan, &frame, &level->map, error));
    geometry.flat = level->map;
    geometry.bvh = skt_bvh_of_map(geometry.flat);
    if (!geometry.bvh) {
        skt_flat_map_destroy(level->map);
        level->map = NULL;
        return SKT_OUT_OF_MEMORY(error);
    }
    level->geometry = geometry;
    return SKT_OK;
}

// For a 2D level with triangles that are no upright wall, which only voxels can make sense of.
static skt_status turn_plan_to_triangles(skt_level *level, skt_error *error) {
    const skt_plan *plan = &level->plan;
    for (uint32_t i = 0; i < plan->count; i++) {
        const skt_plan_item *item = &plan->items[i];
        if (item->form != SKT_PLAN_BOX && !skt_plan_has_floor(plan)) {
            return SKT_FAIL(error, SKT_INVALID,
                            "the 2D level has no floor; add some, or set its lattice");
        }
        if (item->kind != SKT_FLAT_FLOOR && item->kind < SKT_FLAT_VOID) {
            return SKT_FAIL(error, SKT_INVALID,
                            "a 2D level with terrain takes no meshes, and no boxes that are lower "
                            "than its walls");
        }
    }
    if (skt_plan_has_floor(plan)) {
        if (!skt_level_draw_plan(level)) {
            return SKT_OUT_OF_MEMORY(error);
        }
        level->bounds = skt_level_box(level);
        skt_free(level->pending);
        level->pending = level->drawn.items;
        level->triangle_count = level->drawn.count;
        level->pending_capacity = level->drawn.capacity;
        level->drawn = (skt_triangle_list){0};
        skt_plan_free(&level->plan);
    }
    return SKT_OK;
}

skt_status skt_level_freeze_at(skt_level *level, const skt_vec3 *origin, skt_geometry **geometry,
                               skt_error *error) {
    bool is_flat =
        skt_plan_has_floor(&level->plan) && level->triangle_count == level->box_triangle_count;
    if (!skt_level_is_frozen(level) && is_flat) {
        SKT_TRY(build_flat_geometry(level, origin, error));
    } else if (!skt_level_is_frozen(level) && level->def.up == SKT_Y_DOWN) {
        return SKT_FAIL(error, SKT_INVALID, "the side view has no extent; set its lattice");
    } else if (!skt_level_is_frozen(level)) {
        SKT_TRY(turn_plan_to_triangles(level, error));
        SKT_TRY(build_geometry(level, origin, error));
    }
    *geometry = &level->geometry;
    return SKT_OK;
}

skt_status skt_level_freeze(skt_level *level, skt_geometry **geometry, skt_error *error) {
    return skt_level_freeze_at(level, NULL, geometry, error);
}
