#include "scene/scene.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/piece_spaces.h"
#include "space/platforms/bake.h"
#include "space/platforms/platform_space.h"

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_obb box) {
    uint32_t capacity = list->capacity;
    if (!SKT_RESERVE(list->ids, capacity, list->count + 1) ||
        !SKT_RESERVE(list->boxes, list->capacity, list->count + 1)) {
        return false;
    }
    list->ids[list->count] = id;
    list->boxes[list->count++] = box;
    return true;
}

bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_obb box) {
    while (*cursor < list->count && list->ids[*cursor] < id) {
        ++*cursor;
    }
    return *cursor < list->count && list->ids[*cursor] == id &&
           skt_same_obb(list->boxes[*cursor], box);
}

void skt_scene_free(skt_scene *self) {
    skt_chunk_free(&self->chunk);
    skt_pieces_destroy(self->pieces);
    for (uint32_t i = 0; i < self->count; i++) {
        skt_free(self->fixtures[i].name);
    }
    skt_tiles_free(&self->tiles);
    SKT_FREE_ALL(self->fixtures, self->areas, self->carved.ids, self->carved.boxes,
                 self->staged.ids, self->staged.boxes, self->obstacles.ids, self->obstacles.boxes,
                 self->uncarved.ids, self->uncarved.boxes);
    skt_solids_free(&self->solids);
    skt_free(self->sight_areas.items);
    skt_acoustics_free(&self->acoustics);
    skt_airspace_free(&self->airspace);
    skt_free(self->waters);
    *self = (skt_scene){0};
}

bool skt_affects_routes(const skt_fixture_record *record, const skt_terrain_cost *costs,
                        uint32_t cost_count) {
    return record->kind == SKT_FIXTURE_AREA &&
           (!skt_affects_sight(record) || record->water || record->cost != 1 ||
            record->moves != SKT_ALL_MOVES || skt_cost_named(costs, cost_count, record->name) != 1);
}

static const skt_moves ON_FOOT =
    1U << SKT_MOVE_WALK | 1U << SKT_MOVE_CROUCH | 1U << SKT_MOVE_CRAWL | 1U << SKT_MOVE_CLIMB;

// Like terrain, an area that they bar can be leapt across.
skt_nav_area skt_area_for(const skt_fixture_record *record, const skt_terrain_cost *costs,
                          uint32_t count) {
    float factor = skt_cost_named(costs, count, record->name);
    if (factor == INFINITY) {
        return (skt_nav_area){record->box, record->cost, record->moves & ~ON_FOOT};
    }
    return (skt_nav_area){record->box, skt_combined_cost(record->cost, factor), record->moves};
}

bool skt_deep_water(const skt_fixture_record *record, float height, skt_nav_area *deep) {
    *deep = (skt_nav_area){record->box, record->cost, SKT_ALL_MOVES & ~ON_FOOT};
    deep->box.max.y -= height;
    return record->water && deep->box.max.y > deep->box.min.y;
}

static void price_areas(skt_scene *self, const skt_terrain_cost *costs, uint32_t cost_count,
                        float height) {
    self->area_count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        if (skt_affects_routes(&self->fixtures[i], costs, cost_count)) {
            self->areas[self->area_count++] = skt_area_for(&self->fixtures[i], costs, cost_count);
        }
        skt_nav_area deep;
        if (skt_deep_water(&self->fixtures[i], height, &deep)) {
            self->areas[self->area_count++] = deep;
        }
    }
    self->area_costs = costs;
}

const char *skt_scene_terrain_at(const skt_scene *self, vec3s feet, vec3s up, float height) {
    const float slack = 0.01F; // an area may end just at the floor
    skt_box body = skt_box_between(skt_along(feet, up, -slack), skt_along(feet, up, height));
    for (uint32_t i = self->count; i-- > 0;) {
        if (self->fixtures[i].name && skt_boxes_touch(body, self->fixtures[i].box)) {
            return self->fixtures[i].name;
        }
    }
    const skt_geometry *level = skt_scene_geometry(self);
    return level ? skt_names_text(level->terrains, skt_terrain_under(level, self->bvh, feet, up))
                 : NULL;
}

static const skt_bvh *own_level_bvh(const skt_scene *self) {
    const skt_geometry *geometry = self->chunk.geometry;
    return self->tiles.bvh || !geometry ? self->tiles.bvh : geometry->bvh;
}

static const skt_bvh *level_bvh(const skt_scene *self) {
    return self->pieces ? self->pieces->geometry.bvh : own_level_bvh(self);
}

const skt_flat_map *skt_scene_map(const skt_scene *self) {
    return skt_bvh_map(own_level_bvh(self));
}

static bool list_uncarved(skt_scene *self, bool moved) {
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind != SKT_FIXTURE_OBSTACLE || (each->rests_at > 0) != moved) {
            continue;
        }
        skt_obb shape = skt_shape_of(each);
        bool is_carved =
            skt_scene_geometry(self) && skt_box_list_has(&self->carved, &cursor, each->id, shape) &&
            !(self->pieces && skt_touches_mobile_piece(self->pieces, skt_obb_bounds(shape)));
        if (!is_carved && !skt_box_list_add(&self->uncarved, each->id, shape)) {
            return false;
        }
    }
    return true;
}

static bool list_all_uncarved(skt_scene *self) {
    self->uncarved.count = 0;
    bool ok = list_uncarved(self, true);
    self->moved_count = self->uncarved.count;
    return ok && list_uncarved(self, false);
}

// False when memory runs out, which leaves the last BVH standing.
static bool rebuild_lists(skt_scene *self) {
    if (self->pieces) {
        skt_bvh_group_swap(self->pieces->solids, 0, own_level_bvh(self));
    }
    const skt_bvh *level = level_bvh(self);
    skt_box_list *all = &self->obstacles;
    all->count = 0;
    self->has_queues = self->has_current_uncarved = false;
    bool ok = true;
    for (uint32_t i = 0; i < self->count && ok; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        self->has_queues |= skt_has_queue(&each->traits);
        if (each->kind == SKT_FIXTURE_OBSTACLE) {
            ok = skt_box_list_add(all, each->id, skt_shape_of(each));
        }
    }

    skt_solids solids = {0};
    ok = ok && (all->count == 0 || skt_solids_build(&solids, level, all->boxes, all->count));
    if (ok) {
        skt_solids_free(&self->solids);
        self->solids = solids;
    }
    self->bvh = self->solids.bvh ? self->solids.bvh : level;
    return ok;
}

static skt_status update_platforms(skt_scene *self, const skt_own_platforms *own,
                                   skt_error *error) {
    price_areas(self, own->costs, own->cost_count, own->platforms->body.height);
    skt_nav_edits edits = {.obstacles = self->obstacles.boxes,
                           .obstacle_count = self->obstacles.count,
                           .areas = self->areas,
                           .area_count = self->area_count,
                           .cells = self->tiles.changed.items,
                           .cell_count = self->tiles.changed.count};
    return skt_update_platforms(own->platforms, skt_scene_map(self), &edits, error);
}

static bool update_side_view(skt_scene *self) {
    bool ok = true;
    for (uint32_t i = 0; i < self->chunk.side_view.count; i++) {
        ok &= update_platforms(self, &self->chunk.side_view.items[i], NULL) == SKT_OK;
    }
    return ok;
}

static bool list_areas(skt_scene *self) {
    skt_sight_areas *areas = &self->sight_areas;
    areas->count = 0;
    areas->brightest = 1;
    uint32_t all = self->water_count = 0;
    for (const skt_fixture_record *each = self->fixtures;
         each && each < self->fixtures + self->count; each++) {
        all += (each->kind == SKT_FIXTURE_AREA) + each->water;
        if (each->water &&
            !SKT_APPEND(self->waters, self->water_count, self->water_capacity, each->box)) {
            return false;
        }
        if (!skt_affects_sight(each)) {
            continue;
        }
        areas->brightest =
            glm_min(areas->brightest * glm_max(each->visibility, 1), SKT_MAX_VISIBILITY);
        if (!SKT_APPEND(areas->items, areas->count, areas->capacity,
                        (skt_sight_area){each->box, each->visibility, each->blocks_sight})) {
            return false;
        }
    }
    if (all > 0 && !SKT_RESERVE(self->areas, self->area_capacity, all)) {
        return false;
    }
    price_areas(self, NULL, 0, INFINITY);
    return true;
}

bool skt_scene_propagate(skt_scene *self, vec3s source) {
    skt_acoustics *acoustics = &self->acoustics;
    if (acoustics->ear_count == 0 || skt_scene_refresh(self, NULL) != SKT_OK) {
        return acoustics->ear_count == 0;
    }
    float reach = 0;
    for (uint32_t i = 0; i < acoustics->ear_count; i++) {
        reach = glm_max(reach, acoustics->ears[i].reach);
    }
    acoustics->baffle_count = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind == SKT_FIXTURE_OBSTACLE &&
            skt_distance_to_obb(skt_shape_of(each), source) <= reach + 1 &&
            !SKT_APPEND(acoustics->baffles, acoustics->baffle_count, acoustics->baffle_capacity,
                        (skt_baffle){skt_shape_of(each), each->muffle})) {
            return false;
        }
    }
    const skt_geometry *level = skt_scene_geometry(self);
    skt_sound_space space = {level_bvh(self), self->bvh,
                             level ? level->bounds : (skt_box){source, source}};
    return skt_propagate(acoustics, &space, source);
}

const skt_bvh *skt_scene_bvh(skt_scene *self) {
    self->has_changed |= !self->is_current || !self->has_current_uncarved;
    self->has_current_areas = (self->has_current_areas && self->is_current) || list_areas(self);
    self->is_current = self->has_current_areas &&
                       (self->is_current || (rebuild_lists(self) && update_side_view(self)));
    self->has_current_uncarved = self->has_current_uncarved || list_all_uncarved(self);
    self->is_current &= self->has_current_uncarved;
    return self->bvh;
}

skt_status skt_scene_refresh(skt_scene *self, skt_error *error) {
    skt_scene_bvh(self);
    return self->is_current ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_scene_platforms(skt_scene *self, const skt_body *body,
                               const skt_platforms **platforms, skt_error *error) {
    *platforms = NULL;
    if (!skt_is_side_view(&self->chunk.pose) || body->driver == SKT_DRIVER_FIXED) {
        return SKT_OK;
    }
    SKT_TRY(skt_scene_refresh(self, error));
    skt_name ladder = skt_names_find(self->link_kinds, "ladder");
    bool climbs = ladder != SKT_NO_NAME && body->links >> (ladder - 1) & 1;
    skt_own_platforms *own;
    bool is_new;
    SKT_TRY(skt_side_view_for(&self->chunk.side_view, self->chunk.geometry, body, climbs, &own,
                              &is_new, error));
    skt_status status = is_new ? update_platforms(self, own, error) : SKT_OK;
    self->is_current &= status == SKT_OK;
    *platforms = own->platforms;
    return status;
}

skt_status skt_scene_space(skt_scene *self, skt_crawl_mode mode, skt_space *space,
                           skt_error *error) {
    SKT_TRY(skt_scene_refresh(self, error));
    if (self->area_costs != space->body->costs || self->water_count > 0) {
        price_areas(self, space->body->costs, space->body->cost_count, space->body->height);
    }
    space->bvh = self->bvh;
    space->edits = (skt_nav_edits){
        .obstacles = self->obstacles.boxes,
        .areas = self->areas,
        .obstacle_count = self->obstacles.count,
        .area_count = self->area_count,
    };
    if (self->pieces) {
        const skt_graph_set *graphs = NULL;
        if (mode == SKT_CRAWL_SURFACE) {
            SKT_TRY(skt_graphs_of_pieces(self->pieces, space->body, &graphs, error));
        }
        space->ops = skt_ops_for(mode);
        space->geometry = &self->pieces->geometry;
        space->baked = graphs;
        return SKT_OK;
    }
    if (!skt_is_side_view(&self->chunk.pose)) {
        return skt_chunk_space(&self->chunk, mode, space, error);
    }
    const skt_platforms *platforms;
    SKT_TRY(skt_scene_platforms(self, space->body, &platforms, error));
    space->ops = &skt_platform_space;
    space->geometry = self->chunk.geometry;
    space->baked = platforms;
    return SKT_OK;
}
