// The public calls that add, move and remove fixtures.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sim/replan.h"

// An obstacle that has not moved for this long is at rest.
static const double REST_SECONDS = 0.2;

// A hand link's ends must be this near to some surface; each body then finds its own floor.
static const float LINK_END_REACH = 2.5F;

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
    return SKT_OK;
}

static int compare_id(const void *id, const void *record) {
    skt_fixture wanted = *(const skt_fixture *)id;
    skt_fixture found = ((const skt_fixture_record *)record)->id;
    return (wanted > found) - (wanted < found);
}

static skt_status find_fixture(const skt_scene *scene, skt_fixture id, skt_fixture_record **record,
                               skt_error *error) {
    *record = NULL;
    if (scene->count > 0) {
        *record = bsearch(&id, scene->fixtures, scene->count, sizeof **record, compare_id);
    }
    return *record ? SKT_OK : SKT_FAIL(error, SKT_UNKNOWN_ID, "fixture %u has been removed", id);
}

static skt_status take_effect(skt_world *world, skt_fixture_record record, skt_error *error) {
    world->scene.is_current &= record.kind == SKT_FIXTURE_LINK;
    if (record.kind != SKT_FIXTURE_OBSTACLE) {
        skt_box bounds = skt_box_between(record.box.min, record.box.max);
        return skt_apply_markings(world, bounds, error);
    }
    world->scene.unsettled = true;

    // A level that is still being set up has no frames to keep short.
    return world->clock.now == 0 ? skt_settle_obstacles(world, error) : SKT_OK;
}

// After a change has been taken back, puts back the meshes that it had reached.
static void undo_effect(skt_world *world, skt_fixture_record record) {
    skt_scene *scene = &world->scene;
    scene->owes_markings |= take_effect(world, record, NULL) == SKT_NO_MEMORY;

    // An obstacle can fail only before the first step, when no other is waiting.
    if (record.kind == SKT_FIXTURE_OBSTACLE) {
        scene->staged.count = 0;
        scene->commit_at = 0;
        scene->unsettled = false;
    }
}

static skt_status add_fixture(skt_world *world, skt_fixture_record record, skt_fixture *id,
                              skt_error *error) {
    skt_scene *scene = &world->scene;
    if (scene->count == SKT_MAX_FIXTURES || scene->last_id == INT32_MAX) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d obstacles, areas and links",
                        SKT_MAX_FIXTURES);
    }
    if (!SKT_RESERVE(scene->fixtures, scene->capacity, scene->count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    record.id = scene->last_id + 1;
    scene->fixtures[scene->count++] = record;
    skt_status status = take_effect(world, record, error);
    if (status != SKT_OK) {
        scene->count--;
        undo_effect(world, record);
        return status;
    }
    *id = ++scene->last_id;
    return SKT_OK;
}

skt_status skt_obstacle_add(skt_world *world, skt_vec3 min, skt_vec3 max, skt_fixture *obstacle,
                            skt_error *error) {
    SKT_REQUIRE(obstacle, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record record = {.kind = SKT_FIXTURE_OBSTACLE};
    SKT_TRY(accept_box(world, min, max, &record.box, error));
    return add_fixture(world, record, obstacle, error);
}

skt_status skt_obstacle_move(skt_world *world, skt_fixture obstacle, skt_vec3 offset,
                             skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record *record;
    SKT_TRY(find_fixture(&world->scene, obstacle, &record, error));
    SKT_TRY(skt_check_vector("offset", offset, error));
    if (record->kind != SKT_FIXTURE_OBSTACLE) {
        return SKT_FAIL(error, SKT_INVALID, "fixture %u is not an obstacle, and cannot move",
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
    uint32_t now = world->clock.now;
    skt_fixture_record before = *record;
    record->box = box;
    record->rests_at = now > 0 ? skt_step_after(&world->clock, now, REST_SECONDS) + 1 : 0;
    skt_status status = take_effect(world, *record, error);
    if (status != SKT_OK) {
        *record = before;
        undo_effect(world, before);
    }
    return status;
}

skt_area_def skt_area_defaults(void) {
    return (skt_area_def){.cost = 1, .moves = SKT_ALL_MOVES};
}

skt_status skt_area_add(skt_world *world, const skt_area_def *def, skt_fixture *area,
                        skt_error *error) {
    SKT_REQUIRE(def && area, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_fixture_record record = {.kind = SKT_FIXTURE_AREA, .cost = def->cost, .moves = def->moves};
    SKT_TRY(accept_box(world, def->min, def->max, &record.box, error));
    SKT_TRY(skt_check_range("cost", def->cost, 0.01F, 1e6, error));
    return add_fixture(world, record, area, error);
}

static skt_status accept_link_end(skt_world *world, const char *name, skt_vec3 point, vec3s *end,
                                  skt_error *error) {
    SKT_TRY(skt_accept_point(world, name, point, end, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    skt_bvh_hit contact;
    if (!bvh || !skt_bvh_closest(bvh, *end, LINK_END_REACH, SKT_ALL_LAYERS, &contact)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "%s (%g, %g, %g) is not near any floor; try world:nearest()", name, point.x,
                        point.y, point.z);
    }
    return SKT_OK;
}

skt_link_def skt_link_defaults(void) {
    return (skt_link_def){.move = SKT_MOVE_WALK};
}

skt_status skt_link_add(skt_world *world, const skt_link_def *def, skt_fixture *link,
                        skt_error *error) {
    SKT_REQUIRE(def && link, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    if (def->move > SKT_MOVE_DROP) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a link's move must be walk, crouch, jump, sprint_jump or drop");
    }
    skt_fixture_record record = {
        .kind = SKT_FIXTURE_LINK, .move = (uint8_t)def->move, .both_ways = def->both_ways};
    SKT_TRY(accept_link_end(world, "from", def->from, &record.box.min, error));
    SKT_TRY(accept_link_end(world, "to", def->to, &record.box.max, error));
    return add_fixture(world, record, link, error);
}

skt_status skt_fixture_remove(skt_world *world, skt_fixture fixture, skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    skt_scene *scene = &world->scene;
    skt_fixture_record *record;
    SKT_TRY(find_fixture(scene, fixture, &record, error));
    skt_fixture_record removed = *record;
    size_t later = (size_t)(scene->fixtures + --scene->count - record);
    memmove(record, record + 1, later * sizeof *record);
    skt_status status = take_effect(world, removed, error);
    if (status != SKT_OK) {
        memmove(record + 1, record, later * sizeof *record);
        *record = removed;
        scene->count++;
        undo_effect(world, removed);
    }
    return status;
}

static skt_fixture_view view_of(const skt_world *world, const skt_fixture_record *record) {
    skt_vec3 a = skt_point_out(&world->frame, record->box.min);
    skt_vec3 b = skt_point_out(&world->frame, record->box.max);
    skt_fixture_view view = {record->id, record->kind, a, b};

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
    SKT_TRY(find_fixture(&world->scene, fixture, &record, error));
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
    static const char *const names[] = {"obstacle", "area", "link"};
    return (size_t)kind < SKT_COUNT_OF(names) ? names[kind] : NULL;
}
