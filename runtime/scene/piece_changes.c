#include "scene/piece_changes.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "scene/commit.h"
#include "scene/fixtures.h"
#include "space/navmesh/composite.h"

// A piece that has not moved for this long is at rest. No frame should take as long.
static const double REST_SECONDS = 0.1;

static void outdate(skt_scene *scene, skt_box box) {
    skt_outdate_air(&scene->acoustics.grid, skt_flat_rect(box));
    skt_airspace_outdate(&scene->airspace, box);
    scene->has_current_uncarved = false;
}

// A lift bars the floor at all of its stops.
static skt_box reach_of(const skt_piece *piece) {
    skt_box box = skt_piece_bounds(piece);
    for (uint32_t i = 0; i < piece->stop_count; i++) {
        box = skt_box_join(box, skt_posed_box(piece->stops[i], piece->geometry->bounds));
    }
    return box;
}

static void commit_or_clear(skt_scene *scene, skt_box changed) {
    if (skt_commit_pieces(scene, changed, NULL) == SKT_NO_MEMORY) {
        skt_clear_meshes(scene);
    }
}

skt_status skt_add_piece(skt_scene *scene, skt_piece piece, skt_fixture *id, skt_error *error) {
    skt_status status = skt_make_room_for_fixture(scene, error);
    status = status == SKT_OK ? skt_commit_pending(scene, error) : status;
    if (status != SKT_OK) {
        SKT_FREE_ALL(piece.name, piece.stops);
        return status;
    }
    piece.id = scene->last_id + 1;
    piece.is_mobile = piece.stop_count > 0;
    SKT_TRY(skt_pieces_add(scene->pieces, piece, error));
    scene->fixtures[scene->count++] = (skt_fixture_record){
        .id = piece.id, .kind = SKT_FIXTURE_PIECE, .box = skt_piece_bounds(&piece)};
    outdate(scene, skt_piece_bounds(&piece));
    status = skt_commit_pieces(scene, reach_of(&piece), error);
    if (status != SKT_OK) {
        skt_remove_piece(scene, skt_piece_named(scene->pieces, piece.id));
        return status;
    }
    *id = ++scene->last_id;
    return SKT_OK;
}

void skt_remove_piece(skt_scene *scene, skt_piece *piece) {
    (void)skt_commit_pending(scene, NULL);
    skt_fixture_record *record;
    (void)skt_find_fixture(scene, piece->id, &record, NULL);
    size_t later = (size_t)(scene->fixtures + --scene->count - record);
    memmove(record, record + 1, later * sizeof *record);

    // The meshes borrow from the level until they have been made again.
    skt_level *level = piece->level;
    skt_box changed = reach_of(piece);
    skt_level_retain(level);
    outdate(scene, skt_piece_bounds(piece));
    skt_pieces_remove(scene->pieces, piece);
    commit_or_clear(scene, changed);
    skt_level_release(level);
}

void skt_set_piece_moving(skt_scene *scene, const skt_clock *clock, skt_piece *piece) {
    piece->rests_at = skt_step_after(clock, clock->now, REST_SECONDS) + 1;
    if (piece->is_moving) {
        return;
    }
    piece->is_moving = true;
    piece->is_mobile |= clock->now > 0;
    piece->earlier = piece->pose;
    piece->earlier_step = piece->latest_step = clock->now;
    skt_pieces_update(scene->pieces, piece);
    (void)skt_commit_pending(scene, NULL);
    commit_or_clear(scene, skt_piece_bounds(piece));
}

void skt_shift_piece(skt_scene *scene, const skt_clock *clock, skt_piece *piece, skt_pose pose) {
    if (piece->latest_step != clock->now) {
        piece->earlier = piece->pose;
        piece->earlier_step = piece->latest_step;
        piece->latest_step = clock->now;
    }
    outdate(scene, skt_piece_bounds(piece));
    piece->pose = pose;
    outdate(scene, skt_piece_bounds(piece));
    skt_pieces_update(scene->pieces, piece);
    skt_fixture_record *record;
    (void)skt_find_fixture(scene, piece->id, &record, NULL);
    record->box = skt_piece_bounds(piece);

    bool ok = true;
    for (uint32_t i = 0; i < scene->chunk.mesh_count && ok; i++) {
        ok = skt_move_part(scene->chunk.meshes[i].composite, piece->id, pose);
    }
    if (!ok) {
        skt_clear_meshes(scene);
    }
}

void skt_set_piece_at_rest(skt_scene *scene, skt_piece *piece) {
    piece->is_moving = false;
    piece->rests_at = 0;
    skt_pieces_update(scene->pieces, piece);
    (void)skt_commit_pending(scene, NULL);
    commit_or_clear(scene, skt_piece_bounds(piece));
}
