// The public calls that add, move and remove fixtures.
#include "scene/fixtures.h"
#include "api/check.h"
#include "base/memory.h"
#include "sim/riders.h"

static skt_status accept_box(const skt_world *world, skt_vec3 min, skt_vec3 max, skt_box *box,
                             skt_error *error) {
    vec3s first;
    vec3s second;
    SKT_TRY(skt_accept_point(world, "min", min, &first, error));
    SKT_TRY(skt_accept_point(world, "max", max, &second, error));
    if (min.x > max.x || min.y > max.y || min.z > max.z) {
        return SKT_FAIL(error, SKT_INVALID,
                        "min (%g, %g, %g) must not be above max (%g, %g, %g) on any axis", min.x,
                        min.y, min.z, max.x, max.y, max.z);
    }
    *box = skt_box_between(first, second);
    if (skt_is_side_view(&world->frame)) {
        box->min.z = -SKT_SIDE_VIEW_DEPTH;
        box->max.z = SKT_SIDE_VIEW_DEPTH;
    }
    return SKT_OK;
}

static skt_status accept_angle(const skt_world *world, float angle, skt_turn *turn,
                               skt_error *error) {
    SKT_TRY(skt_check_range("angle", angle, -1e9, 1e9, error));
    *turn = skt_turn_of(angle);
    if (skt_is_side_view(&world->frame) && skt_is_turned(*turn)) {
        return SKT_FAIL(error, SKT_INVALID, "an obstacle in a side view cannot have an angle");
    }
    return SKT_OK;
}

skt_status skt_obstacle_add(skt_world *world, skt_vec3 min, skt_vec3 max, skt_fixture *obstacle,
                            skt_error *error) {
    return skt_obstacle_add_turned(world, min, max, 0, obstacle, error);
}

skt_status skt_obstacle_add_turned(skt_world *world, skt_vec3 min, skt_vec3 max, float angle,
                                   skt_fixture *obstacle, skt_error *error) {
    SKT_REQUIRE(obstacle, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record record = {.kind = SKT_FIXTURE_OBSTACLE, .muffle = INFINITY};
    SKT_TRY(accept_box(world, min, max, &record.box, error));
    SKT_TRY(accept_angle(world, angle, &record.turn, error));
    return skt_add_fixture(&world->scene, &world->clock, record, obstacle, error);
}

skt_status skt_obstacle_set_angle(skt_world *world, skt_fixture obstacle, float angle,
                                  skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, obstacle, &record, error));
    if (record->kind != SKT_FIXTURE_OBSTACLE) {
        return SKT_FAIL(error, SKT_INVALID, "fixture %u is not an obstacle, and has no angle",
                        obstacle);
    }
    skt_obb shape = {record->box};
    SKT_TRY(accept_angle(world, angle, &shape.turn, error));
    if (skt_same_obb(shape, (skt_obb){record->box, record->turn})) {
        return SKT_OK;
    }
    return skt_move_obstacle(&world->scene, &world->clock, record, shape, error);
}

skt_status skt_obstacle_set_muffle(skt_world *world, skt_fixture obstacle, float muffle,
                                   skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, obstacle, &record, error));
    SKT_TRY(skt_check_range("muffle", muffle, 0, INFINITY, error));
    if (record->kind != SKT_FIXTURE_OBSTACLE) {
        return SKT_FAIL(error, SKT_INVALID, "fixture %u is not an obstacle, and muffles nothing",
                        obstacle);
    }
    record->muffle = skt_length_in(&world->frame, muffle);
    return SKT_OK;
}

skt_status skt_obstacle_move(skt_world *world, skt_fixture obstacle, skt_vec3 offset,
                             skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, obstacle, &record, error));
    SKT_TRY(skt_check_vector("offset", offset, error));
    if (record->kind != SKT_FIXTURE_OBSTACLE && !skt_affects_sight(record)) {
        return SKT_FAIL(
            error, SKT_INVALID,
            "fixture %u is not an obstacle, nor an area that affects sight, and cannot move",
            obstacle);
    }
    vec3s shift = skt_vector_in(&world->frame, offset);
    if (glms_vec3_eq(shift, 0)) {
        return SKT_OK;
    }

    skt_box box = {glms_vec3_add(record->box.min, shift), glms_vec3_add(record->box.max, shift)};
    vec3s unused;
    SKT_TRY(skt_accept_point(world, "the obstacle", skt_point_out(&world->frame, box.max), &unused,
                             error));
    return skt_move_obstacle(&world->scene, &world->clock, record, (skt_obb){box, record->turn},
                             error);
}

skt_area_def skt_area_defaults(void) {
    return (skt_area_def){.cost = 1, .moves = SKT_ALL_MOVES, .visibility = 1};
}

// An empty name is none.
static skt_status copy_name(const char *name, char **copy, skt_error *error) {
    bool is_named = name && *name;
    *copy = is_named ? skt_copy_text(name) : NULL;
    return is_named && !*copy ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

skt_status skt_area_add(skt_world *world, const skt_area_def *def, skt_fixture *area,
                        skt_error *error) {
    SKT_REQUIRE(def && area, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record record = {.kind = SKT_FIXTURE_AREA,
                                 .cost = def->cost,
                                 .moves = def->moves,
                                 .visibility = def->visibility,
                                 .blocks_sight = def->blocks_sight,
                                 .water = def->water};
    SKT_TRY(skt_check_range("visibility", def->visibility, 0, SKT_MAX_VISIBILITY, error));
    SKT_TRY(accept_box(world, def->min, def->max, &record.box, error));
    SKT_TRY(skt_check_range("cost", def->cost, SKT_CHEAPEST_COST, SKT_DEAREST_COST, error));
    SKT_TRY(copy_name(def->name, &record.name, error));
    skt_status status = skt_add_fixture(&world->scene, &world->clock, record, area, error);
    if (status != SKT_OK) {
        skt_free(record.name);
    }
    return status;
}

skt_status skt_area_set_name(skt_world *world, skt_fixture area, const char *name,
                             skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, area, &record, error));
    if (record->kind != SKT_FIXTURE_AREA) {
        return SKT_FAIL(error, SKT_INVALID, "fixture %u is not an area, and has no name", area);
    }
    char *copy;
    SKT_TRY(copy_name(name, &copy, error));
    return skt_rename_area(&world->scene, &world->clock, record, copy, error);
}

skt_status skt_fixture_remove(skt_world *world, skt_fixture fixture, skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, fixture, &record, error));
    if (record->kind == SKT_FIXTURE_PIECE) {
        skt_remove_from_under_riders(world, skt_piece_named(world->scene.pieces, fixture));
        return SKT_OK;
    }
    return skt_remove_fixture(&world->scene, &world->clock, record, error);
}

static skt_fixture_view view_of(const skt_world *world, const skt_fixture_record *record) {
    skt_vec3 a = skt_point_out(&world->frame, record->box.min);
    skt_vec3 b = skt_point_out(&world->frame, record->box.max);
    skt_fixture_view view = {record->id, record->kind, a, b, record->traits.kind, record->name};

    // Going from z-up to core space and back mirrors one axis.
    if (record->kind != SKT_FIXTURE_LINK) {
        view.first.y = glm_min(a.y, b.y);
        view.second.y = glm_max(a.y, b.y);
    }
    return view;
}

skt_status skt_fixture_get(const skt_world *world, skt_fixture fixture, skt_fixture_view *view,
                           skt_error *error) {
    SKT_REQUIRE(world && view, error);
    skt_fixture_record *record;
    SKT_TRY(skt_find_fixture(&world->scene, fixture, &record, error));
    *view = view_of(world, record);
    return SKT_OK;
}

bool skt_world_fixture_at(const skt_world *world, uint32_t index, skt_fixture_view *view) {
    if (!world || !view || index >= world->scene.count) {
        return false;
    }
    *view = view_of(world, &world->scene.fixtures[index]);
    return true;
}

const char *skt_fixture_kind_name(skt_fixture_kind kind) {
    static const char *const names[] = {"obstacle", "area", "link", "piece"};
    return (size_t)kind < SKT_COUNT_OF(names) ? names[kind] : NULL;
}
