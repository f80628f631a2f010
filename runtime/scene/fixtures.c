#include "scene/fixtures.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "scene/commit.h"

// An obstacle that has not moved for this long is at rest.
static const double REST_SECONDS = 0.2;

enum {
    MOST_SINGLE_CHANGES = 32
};

skt_status skt_find_fixture(const skt_scene *scene, skt_fixture id, skt_fixture_record **record,
                            skt_error *error) {
    *record = NULL;
    if (scene->count > 0) {
        *record = bsearch(&id, scene->fixtures, scene->count, sizeof **record, skt_compare_u32);
    }
    return *record ? SKT_OK : SKT_FAIL(error, SKT_UNKNOWN_ID, "fixture %u has been removed", id);
}

static bool needs_bake(const skt_scene *scene, const skt_fixture_record *record) {
    const skt_chunk *chunk = &scene->chunk;
    bool needs = !skt_affects_sight(record) || skt_affects_routes(record, NULL, 0);
    for (uint32_t i = 0; i < chunk->mesh_count && record->name; i++) {
        needs |= skt_affects_routes(record, chunk->meshes[i].costs, chunk->meshes[i].cost_count);
    }
    for (uint32_t i = 0; i < chunk->side_view.count && record->name; i++) {
        needs |= skt_affects_routes(record, chunk->side_view.items[i].costs,
                                    chunk->side_view.items[i].cost_count);
    }
    return needs;
}

// A new cost may be one too many for a tile, and its own call has to hear of that.
static bool has_usual_cost(const skt_scene *scene, const skt_fixture_record *record) {
    bool is_usual = record->kind != SKT_FIXTURE_AREA || record->cost == 1;
    for (uint32_t back = 2; !is_usual && back <= MOST_SINGLE_CHANGES && back <= scene->count;
         back++) {
        is_usual = scene->fixtures[scene->count - back].cost == record->cost;
    }
    return is_usual;
}

// A commit goes through all the fixtures. So when very many change between two steps, the rest are
// committed together, once anything needs the meshes.
static bool joins_batch(skt_scene *scene, const skt_clock *clock,
                        const skt_fixture_record *record) {
    bool is_committed_later = record->kind == SKT_FIXTURE_OBSTACLE && clock->now > 0;
    if (is_committed_later || ++scene->changes_in_step <= MOST_SINGLE_CHANGES ||
        !has_usual_cost(scene, record)) {
        return false;
    }
    skt_box bounds = skt_box_between(record->box.min, record->box.max);
    scene->batch = scene->has_batch ? skt_box_join(scene->batch, bounds) : bounds;
    scene->has_batch = true;
    scene->batch_step = clock->now;
    scene->unsettled |= record->kind == SKT_FIXTURE_OBSTACLE;
    scene->is_current &= record->kind == SKT_FIXTURE_LINK;
    return true;
}

static void outdate_airspace(skt_scene *scene, const skt_fixture_record *record) {
    // Water alters the depths in all that it touches.
    if (record->water) {
        skt_airspace_forget(&scene->airspace);
    } else if (record->kind == SKT_FIXTURE_OBSTACLE) {
        skt_airspace_outdate(&scene->airspace, skt_obb_bounds(skt_shape_of(record)));
    } else if (record->kind == SKT_FIXTURE_AREA && record->moves != SKT_ALL_MOVES) {
        skt_airspace_outdate(&scene->airspace, record->box);
    }
}

static skt_status take_effect(skt_scene *scene, const skt_clock *clock, skt_fixture_record record,
                              skt_error *error) {
    outdate_airspace(scene, &record);
    scene->has_current_areas &= record.kind != SKT_FIXTURE_AREA;
    if (!needs_bake(scene, &record) || joins_batch(scene, clock, &record)) {
        return SKT_OK;
    }
    scene->is_current = false;
    SKT_TRY(skt_commit_pending(scene, error));
    if (record.kind != SKT_FIXTURE_OBSTACLE) {
        skt_box bounds = skt_box_between(record.box.min, record.box.max);
        return skt_commit_areas_and_links(scene, bounds, error);
    }
    scene->unsettled = true;

    // A level that is still being set up has no frames to keep short.
    return clock->now == 0 ? skt_commit_obstacles(scene, clock->now, error) : SKT_OK;
}

// After a change has been taken back, puts back the meshes that it had reached.
static void undo_effect(skt_scene *scene, const skt_clock *clock, skt_fixture_record record) {
    scene->must_recommit |= take_effect(scene, clock, record, NULL) == SKT_NO_MEMORY;

    // An obstacle can fail only before the first step, when no other is waiting.
    if (record.kind == SKT_FIXTURE_OBSTACLE) {
        scene->staged.count = 0;
        scene->commit_at = scene->due_at = 0;
        scene->unsettled = false;
    }
}

skt_status skt_make_room_for_fixture(skt_scene *scene, skt_error *error) {
    if (scene->count == SKT_MAX_FIXTURES || scene->last_id == INT32_MAX) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d obstacles, areas and links",
                        SKT_MAX_FIXTURES);
    }
    return SKT_RESERVE(scene->fixtures, scene->capacity, scene->count + 1)
               ? SKT_OK
               : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_add_fixture(skt_scene *scene, const skt_clock *clock, skt_fixture_record record,
                           skt_fixture *id, skt_error *error) {
    SKT_TRY(skt_make_room_for_fixture(scene, error));
    record.id = scene->last_id + 1;
    scene->fixtures[scene->count++] = record;
    skt_status status = take_effect(scene, clock, record, error);
    if (status != SKT_OK) {
        scene->count--;
        undo_effect(scene, clock, record);
        return status;
    }
    *id = ++scene->last_id;
    return SKT_OK;
}

skt_status skt_move_obstacle(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                             skt_obb shape, skt_error *error) {
    uint32_t now = clock->now;
    skt_fixture_record before = *record;
    outdate_airspace(scene, &before);
    record->box = shape.box;
    record->turn = shape.turn;
    skt_fixture_record swept = *record;
    if (record->kind == SKT_FIXTURE_OBSTACLE) {
        record->rests_at = now > 0 ? skt_step_after(clock, now, REST_SECONDS) + 1 : 0;
    } else {
        swept.box = skt_box_join(shape.box, before.box);
    }
    skt_status status = take_effect(scene, clock, swept, error);
    if (status != SKT_OK) {
        *record = before;
        undo_effect(scene, clock, swept);
    }
    return status;
}

skt_status skt_remove_fixture(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                              skt_error *error) {
    skt_fixture_record removed = *record;
    size_t later = (size_t)(scene->fixtures + --scene->count - record);
    memmove(record, record + 1, later * sizeof *record);
    skt_status status = take_effect(scene, clock, removed, error);
    if (status != SKT_OK) {
        memmove(record + 1, record, later * sizeof *record);
        *record = removed;
        scene->count++;
        undo_effect(scene, clock, removed);
        return status;
    }
    skt_free(removed.name);
    return SKT_OK;
}

skt_status skt_rename_area(skt_scene *scene, const skt_clock *clock, skt_fixture_record *record,
                           char *name, skt_error *error) {
    char *before = record->name;
    skt_fixture_record either = *record;
    record->name = name;
    either.name = needs_bake(scene, &either) ? before : name;
    skt_status status = take_effect(scene, clock, either, error);
    if (status != SKT_OK) {
        record->name = before;
        undo_effect(scene, clock, either);
    }
    skt_free(status == SKT_OK ? before : name);
    return status;
}
