#include "scene/commit.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/meshes.h"
#include "scene/piece_spaces.h"

// Steps are reckoned at the tile size of a body of the default radius. A small obstacle may well
// lie where four tiles meet.
static const float TILE_SIZE = 12.8F;
static const float STEPS_PER_TILE = 4;
static const float STEPS_FOR_CORNERS = 14;

// The links round a tile take leapers many times as long as its floor, and a crowd's steps have no
// time to spare for that.
static const float STEPS_AMONG_LEAPERS = 60;

bool skt_any_changed_box(const skt_scene_change *what, skt_box_test *test, const void *user) {
    if (!what->lists[0]) {
        return test(what->box, user);
    }
    for (int side = 0; side < 2; side++) {
        const skt_box_list *list = what->lists[side];
        uint32_t cursor = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            if (!skt_box_list_has(what->lists[1 - side], &cursor, list->ids[i], list->boxes[i]) &&
                test(skt_obb_bounds(list->boxes[i]), user)) {
                return true;
            }
        }
    }
    return false;
}

// If memory runs out, no mesh changes, unless it is a composite. One that is past a limit does not
// hold up the rest.
static skt_status commit_all(skt_scene *scene, const skt_box_list *obstacles,
                             const skt_scene_change *what, skt_error *error) {
    skt_status result = SKT_OK;
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        skt_status status = skt_finish_mesh(scene, i, result == SKT_OK ? error : NULL);
        if (status == SKT_NO_MEMORY) {
            return SKT_OUT_OF_MEMORY(error);
        }
        result = result == SKT_OK ? status : result;
    }
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        skt_status status = skt_commit_mesh(scene, i, obstacles, result == SKT_OK ? error : NULL);
        result = result == SKT_OK ? status : result;
    }
    scene->listener.committed(what, scene->listener.user);
    scene->must_recommit = result == SKT_NO_MEMORY || (scene->must_recommit && result != SKT_OK);
    if (scene->pieces) {
        skt_tidy_variants(scene->pieces);
    }
    return result;
}

static skt_status stage_all(skt_scene *scene, const skt_box_list *obstacles, skt_error *error) {
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        SKT_TRY(skt_stage_mesh(scene, i, obstacles, error));
    }
    return SKT_OK;
}

static skt_status commit_at_once(skt_scene *scene, const skt_scene_change *what, skt_error *error) {
    SKT_TRY(stage_all(scene, &scene->carved, error));
    SKT_TRY(commit_all(scene, &scene->carved, what, error));
    return scene->commit_at ? stage_all(scene, &scene->staged, error) : SKT_OK;
}

skt_status skt_commit_areas_and_links(skt_scene *scene, skt_box changed, skt_error *error) {
    return commit_at_once(scene, &(skt_scene_change){.box = changed}, error);
}

skt_status skt_commit_pieces(skt_scene *scene, skt_box changed, skt_error *error) {
    return commit_at_once(scene, &(skt_scene_change){.box = changed, .is_of_pieces = true}, error);
}

void skt_clear_meshes(skt_scene *scene) {
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        skt_composite_clear(scene->chunk.meshes[i].composite, &scene->pieces->carved);
    }
    scene->must_recommit = true;
    scene->listener.committed(&(skt_scene_change){.box = scene->pieces->geometry.bounds},
                              scene->listener.user);
}

static skt_status commit_cells(skt_scene *scene, skt_box_list *cells, skt_error *error) {
    const skt_tiles *tiles = &scene->tiles;
    for (uint32_t i = 0; i < tiles->pending.count; i++) {
        skt_obb cell = {skt_cell_box(tiles->map, tiles->pending.items[i].index)};
        if (!skt_box_list_add(cells, i, cell)) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    for (uint32_t i = 0; i < scene->chunk.mesh_count; i++) {
        skt_mesh_pair *pair = &scene->chunk.meshes[i];
        if (!pair->has_tiles_staged) {
            SKT_TRY(skt_stage_mesh(scene, i, &scene->carved, error));
        }
        pair->has_tiles_staged = false;
    }
    skt_scene_change what = {.lists = {cells, &(skt_box_list){0}}, .is_empty = cells->count == 0};
    return commit_all(scene, &scene->carved, &what, error);
}

static skt_status commit_tiles(skt_scene *scene, skt_error *error) {
    if (!scene->tiles.is_unsettled) {
        return SKT_OK;
    }
    skt_box_list cells = {0};
    skt_status status = commit_cells(scene, &cells, error);
    SKT_FREE_ALL(cells.ids, cells.boxes);
    if (status != SKT_NO_MEMORY) {
        scene->tiles.pending.count = 0;
        scene->tiles.is_unsettled = false;
    }
    SKT_TRY(status);
    return scene->commit_at ? stage_all(scene, &scene->staged, error) : SKT_OK;
}

typedef struct tally {
    skt_box level;
    float *tiles;
} tally;

static bool count_tiles(skt_box box, const void *user) {
    const tally *count = user;
    vec3s size = glms_vec3_sub(glms_vec3_minv(box.max, count->level.max),
                               glms_vec3_maxv(box.min, count->level.min));
    if (size.x >= 0 && size.z >= 0) {
        *count->tiles += (size.x / TILE_SIZE + 1) * (size.z / TILE_SIZE + 1);
    }
    return false;
}

static bool is_any(skt_box box, const void *user) {
    (void)box;
    (void)user;
    return true;
}

// However many obstacles change, no tile is baked twice.
static float tiles_to_rebuild(const skt_scene *scene, const skt_scene_change *what) {
    if (!skt_scene_geometry(scene)) {
        return 0;
    }
    float tiles = 0;
    float all_tiles = 0;
    skt_box level = skt_scene_geometry(scene)->bounds;
    skt_any_changed_box(what, count_tiles, &(tally){level, &tiles});
    count_tiles(level, &(tally){level, &all_tiles});
    return glm_min(glm_min(tiles, all_tiles), 1e6F);
}

static bool is_slow_to_link(const skt_scene *scene) {
    return skt_scene_geometry(scene) && !skt_is_2d(&skt_scene_geometry(scene)->frame) &&
           scene->listener.has_leapers_in_crowd(scene->listener.user);
}

static void set_deadlines(skt_scene *scene, const skt_scene_change *what, uint32_t now) {
    float tiles = tiles_to_rebuild(scene, what);
    // Nothing is baked for a tile that goes back to how the level has it, and little for one in 2D.
    bool is_quick =
        tiles == 0 || scene->staged.count == 0 || skt_is_2d(&skt_scene_geometry(scene)->frame);
    float steps = is_quick ? tiles : STEPS_PER_TILE * tiles + STEPS_FOR_CORNERS;
    if (tiles > 0 && is_slow_to_link(scene)) {
        steps = glm_max(steps, STEPS_AMONG_LEAPERS);
    }
    scene->commit_at = now + (uint32_t)ceilf(steps);
    scene->commit_at += scene->commit_at == 0;
    // A composite cannot be made aside, for a query alone to see.
    scene->due_at = scene->pieces ? scene->commit_at : now + (uint32_t)ceilf(tiles);
}

static skt_status stage_resting(skt_scene *scene, uint32_t now, skt_error *error) {
    bool any_moving = false;
    scene->staged.count = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        const skt_fixture_record *each = &scene->fixtures[i];
        bool is_moving = each->rests_at > now;
        any_moving |= is_moving;
        if (each->kind == SKT_FIXTURE_OBSTACLE && !is_moving &&
            !skt_box_list_add(&scene->staged, each->id, skt_shape_of(each))) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }

    skt_scene_change what = {.lists = {&scene->carved, &scene->staged}};
    if (scene->commit_at != 0 || skt_any_changed_box(&what, is_any, NULL)) {
        SKT_TRY(stage_all(scene, &scene->staged, error));
        set_deadlines(scene, &what, now);
    }
    scene->unsettled = any_moving;
    return SKT_OK;
}

static skt_status commit_staged(skt_scene *scene, skt_error *error) {
    skt_status status =
        commit_all(scene, &scene->staged,
                   &(skt_scene_change){.lists = {&scene->carved, &scene->staged}}, error);
    if (status == SKT_NO_MEMORY) {
        return status;
    }
    skt_box_list spare = scene->carved;
    scene->carved = scene->staged;
    scene->staged = spare;
    scene->staged.count = 0;
    scene->commit_at = scene->due_at = 0;
    scene->is_current = false;
    return status;
}

skt_status skt_commit_obstacles(skt_scene *scene, uint32_t now, skt_error *error) {
    SKT_TRY(stage_resting(scene, now, error));
    return scene->commit_at ? commit_staged(scene, error) : SKT_OK;
}

skt_status skt_commit_batch(skt_scene *scene, skt_error *error) {
    if (!scene->has_batch) {
        return SKT_OK;
    }
    scene->is_current = false;
    skt_status status = commit_tiles(scene, error);
    if (status == SKT_OK && scene->batch_step == 0 && scene->unsettled) {
        status = skt_commit_obstacles(scene, 0, error);
    }
    status = status == SKT_OK ? skt_commit_areas_and_links(scene, scene->batch, error) : status;
    scene->has_batch = status == SKT_NO_MEMORY;
    return status;
}

skt_status skt_commit_due(skt_scene *scene, uint32_t now, skt_error *error) {
    SKT_TRY(skt_commit_pending(scene, error));
    bool has_failed = skt_is_commit_due(scene, now) && commit_staged(scene, NULL) == SKT_NO_MEMORY;
    return has_failed ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

skt_status skt_commit_pending(skt_scene *scene, skt_error *error) {
    SKT_TRY(skt_commit_batch(scene, error));
    return commit_tiles(scene, error);
}

// Whatever runs out of memory here is tried again on the next step.
void skt_advance_commit(skt_scene *scene, uint32_t now) {
    scene->changes_in_step = 0;
    if (skt_commit_pending(scene, NULL) == SKT_NO_MEMORY) {
        return;
    }
    if (scene->must_recommit && skt_scene_geometry(scene)) {
        scene->must_recommit = skt_commit_areas_and_links(scene, skt_scene_geometry(scene)->bounds,
                                                          NULL) == SKT_NO_MEMORY;
    }
    if (scene->commit_at == 0 && (!scene->unsettled || stage_resting(scene, now, NULL) != SKT_OK)) {
        return;
    }
    // The next change does not wait behind one that is only being spread out, unless that is slow.
    bool is_hurried = scene->unsettled && skt_is_commit_due(scene, now) && !is_slow_to_link(scene);
    if (scene->commit_at != 0 && (scene->commit_at <= now || is_hurried)) {
        (void)commit_staged(scene, NULL);
    }
}
