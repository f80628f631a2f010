// The public calls that add and move pieces.
#include "api/check.h"
#include "base/memory.h"
#include "motion/disturbances.h"
#include "motion/orders.h"
#include "scene/commit.h"
#include "scene/fixtures.h"
#include "scene/meshes.h"
#include "scene/piece_changes.h"
#include "sim/riders.h"
#include "skitter/piece.h"
#include "space/navmesh/composite.h"

static bool is_like(const skt_frame *a, const skt_frame *b) {
    return a->up == b->up && a->units_per_metre == b->units_per_metre &&
           skt_is_2d(a) == skt_is_2d(b);
}

// Gives the frame that the world is to have.
static skt_status accept_frame(const skt_world *world, const skt_frame *piece, skt_frame *frame,
                               skt_error *error) {
    *frame = world->frame;
    if (skt_is_side_view(piece) || skt_is_side_view(frame)) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a side view cannot have pieces; use set_tile, or obstacles that move");
    }
    bool is_blank = !skt_scene_geometry(&world->scene) &&
                    world->entities.last_id == SKT_NO_ENTITY &&
                    world->scene.last_id == SKT_NO_FIXTURE;
    if (is_blank) {
        *frame = (skt_frame){piece->up, piece->units_per_metre, .wall_height = piece->wall_height};
    } else if (!is_like(piece, frame)) {
        return SKT_FAIL(
            error, SKT_INVALID,
            "a piece must have the world's up axis and its %g units_per_metre, and be 2D "
            "only if the world is%s",
            frame->units_per_metre,
            skt_scene_geometry(&world->scene) ? "" : "; add the first before anything else");
    }
    return SKT_OK;
}

static skt_status accept_pose(const skt_world *world, const skt_geometry *geometry,
                              const char *name, skt_vec3 position, float angle, skt_pose *pose,
                              skt_error *error) {
    vec3s point;
    SKT_TRY(skt_accept_point(world, name, position, &point, error));
    SKT_TRY(skt_check_range("angle", angle, -1e9, 1e9, error));
    if (skt_is_2d(&world->frame) && position.z != 0) {
        return SKT_FAIL(error, SKT_INVALID, "in a 2D world, a piece's %s must have no z", name);
    }
    *pose = skt_pose_of_piece(geometry, point, angle);
    return SKT_OK;
}

// The caller frees its name and its stops after a failure.
static skt_status accept_piece(const skt_world *world, const skt_piece_def *def, skt_piece *piece,
                               skt_error *error) {
    SKT_TRY(accept_pose(world, piece->geometry, "position", def->position, def->angle, &piece->pose,
                        error));
    if (def->stop_count > SKT_MAX_STOPS || (def->stop_count > 0 && !def->stops)) {
        return SKT_FAIL(error, SKT_INVALID, "stops must be at most %d positions", SKT_MAX_STOPS);
    }
    piece->stop_count = def->stop_count;
    piece->stops = skt_alloc(def->stop_count, sizeof *piece->stops);
    piece->name = skt_copy_text(def->name ? def->name : "");
    if (!piece->stops || !piece->name) {
        return SKT_OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < def->stop_count; i++) {
        SKT_TRY(accept_pose(world, piece->geometry, "stop", def->stops[i], def->angle,
                            &piece->stops[i], error));
    }
    return SKT_OK;
}

// With `moves` false it only makes sure that every agent's mesh is there.
static skt_status move_to_composites(skt_world *world, bool moves, skt_error *error) {
    const skt_registry *registry = &world->entities.registry;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_parts each = skt_parts_of(&world->entities, registry->order[i]);
        const skt_navmesh *mesh = NULL;
        if (each.actor->id != SKT_NO_ENTITY && each.actor->is_agent) {
            SKT_TRY(skt_scene_mesh(&world->scene, &each.mover->body, &mesh, error));
        }
        // The level's polygons keep their ids.
        if (moves && mesh && each.mover->mesh) {
            each.mover->mesh = mesh;
        } else if (moves && mesh) {
            each.mover->awaits_bake = false;
            each.mover->mesh = mesh;
            skt_lose_place(each.mover, each.actor, skt_scene_bvh(&world->scene));
            skt_refresh_order(each.mover, each.actor);
        }
    }
    return SKT_OK;
}

static skt_status begin_pieces(skt_world *world, skt_error *error) {
    skt_scene *scene = &world->scene;
    SKT_TRY(skt_commit_pending(scene, error));
    skt_status status = skt_scene_begin_pieces(scene, &world->frame, world->level, error);
    status = status == SKT_OK ? move_to_composites(world, false, error) : status;
    if (status != SKT_OK) {
        skt_scene_end_pieces(scene);
        return status;
    }
    skt_drop_shared_searches(&world->planner.shared);
    return move_to_composites(world, true, error);
}

skt_status skt_piece_add(skt_world *world, const skt_piece_def *def, skt_fixture *piece,
                         skt_error *error) {
    SKT_REQUIRE(def && def->level && piece, error);
    SKT_TRY(skt_check_may_change(world, "add a piece", error));
    skt_piece made = {.level = def->level, .position = def->position, .angle = def->angle};
    skt_frame before = world->frame;
    skt_frame frame;
    SKT_TRY(skt_level_freeze(def->level, &made.geometry, error));
    SKT_TRY(accept_frame(world, &made.geometry->frame, &frame, error));
    SKT_TRY(skt_set_frame(world, frame, error));
    skt_status status = accept_piece(world, def, &made, error);
    if (status == SKT_OK && !world->scene.pieces) {
        status = begin_pieces(world, error);
    }
    if (status != SKT_OK) {
        SKT_FREE_ALL(made.name, made.stops);
        (void)skt_set_frame(world, before, NULL);
        return status;
    }
    return skt_add_piece(&world->scene, made, piece, error);
}

static skt_status find_piece(const skt_world *world, skt_fixture id, skt_piece **piece,
                             skt_error *error) {
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, id, &record, error));
    *piece = skt_piece_named(world->scene.pieces, id);
    return *piece ? SKT_OK : SKT_FAIL(error, SKT_INVALID, "fixture %u is not a piece", id);
}

skt_status skt_piece_set_pose(skt_world *world, skt_fixture piece, skt_vec3 position, float angle,
                              skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "move a piece", error));
    skt_piece *found;
    skt_pose pose;
    SKT_TRY(find_piece(world, piece, &found, error));
    SKT_TRY(accept_pose(world, found->geometry, "position", position, angle, &pose, error));
    found->position = position;
    found->angle = angle;
    if (!skt_same_pose(pose, found->pose)) {
        skt_move_with_riders(world, found, pose);
    }
    return SKT_OK;
}

skt_status skt_piece_get(const skt_world *world, skt_fixture piece, skt_piece_view *view,
                         skt_error *error) {
    SKT_REQUIRE(world && view, error);
    skt_piece *found;
    SKT_TRY(find_piece(world, piece, &found, error));
    *view = (skt_piece_view){found->level, found->position, found->angle, found->is_moving};
    for (uint32_t i = 0; i < found->stop_count && !found->is_moving; i++) {
        view->stop = skt_is_at_stop(found->pose, found->stops[i]) ? i + 1 : view->stop;
    }
    return SKT_OK;
}

skt_status skt_entity_get_piece(skt_world *world, skt_entity entity, skt_fixture *piece,
                                skt_error *error) {
    SKT_REQUIRE(piece, error);
    skt_entity_view unused;
    SKT_TRY(skt_entity_get(world, entity, &unused, error));
    *piece = skt_piece_under(world, skt_registry_find(&world->entities.registry, entity));
    return SKT_OK;
}

const char *skt_world_layer_name(const skt_world *world, unsigned layer) {
    return world ? skt_layer_name_in(world, layer) : NULL;
}
