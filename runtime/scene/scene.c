#include "scene/scene.h"

#include "base/error.h"
#include "base/memory.h"

static void free_list(skt_box_list *list) {
    skt_free(list->ids);
    skt_free(list->boxes);
}

void skt_scene_free(skt_scene *self) {
    for (uint32_t i = 0; i < self->mesh_count; i++) {
        if (self->meshes[i].own) {
            skt_navmesh_destroy(self->meshes[i].own);
        }
    }
    skt_free(self->meshes);
    skt_free(self->fixtures);
    free_list(&self->carved);
    free_list(&self->staged);
    free_list(&self->obstacles);
    free_list(&self->uncarved);
    skt_free(self->areas);
    skt_solids_free(&self->solids);
    *self = (skt_scene){0};
}

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_box box) {
    uint32_t capacity = list->capacity;
    if (!SKT_RESERVE(list->ids, capacity, list->count + 1) ||
        !SKT_RESERVE(list->boxes, list->capacity, list->count + 1)) {
        return false;
    }
    list->ids[list->count] = id;
    list->boxes[list->count++] = box;
    return true;
}

bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_box box) {
    while (*cursor < list->count && list->ids[*cursor] < id) {
        ++*cursor;
    }
    return *cursor < list->count && list->ids[*cursor] == id &&
           glms_vec3_eqv(list->boxes[*cursor].min, box.min) &&
           glms_vec3_eqv(list->boxes[*cursor].max, box.max);
}

static bool list_uncarved(skt_scene *self, bool moved) {
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind != SKT_FIXTURE_OBSTACLE || (each->rests_at > 0) != moved) {
            continue;
        }
        bool is_carved =
            self->geometry && skt_box_list_has(&self->carved, &cursor, each->id, each->box);
        if (!is_carved && !skt_box_list_add(&self->uncarved, each->id, each->box)) {
            return false;
        }
    }
    return true;
}

// False when memory runs out, which leaves the last view standing.
static bool take_stock(skt_scene *self) {
    const skt_bvh *level = self->geometry ? self->geometry->bvh : NULL;
    skt_box_list *all = &self->obstacles;
    all->count = self->uncarved.count = self->area_count = 0;
    bool ok = list_uncarved(self, true);
    self->moved_count = self->uncarved.count;
    ok = ok && list_uncarved(self, false);
    for (uint32_t i = 0; i < self->count && ok; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind == SKT_FIXTURE_OBSTACLE) {
            ok = skt_box_list_add(all, each->id, each->box);
        } else if (each->kind == SKT_FIXTURE_AREA) {
            ok = SKT_RESERVE(self->areas, self->area_capacity, self->area_count + 1);
            if (ok) {
                self->areas[self->area_count++] =
                    (skt_nav_area){each->box, each->cost, each->moves};
            }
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

const skt_bvh *skt_scene_bvh(skt_scene *self) {
    self->is_current = self->is_current || take_stock(self);
    return self->bvh;
}

skt_status skt_scene_refresh(skt_scene *self, skt_error *error) {
    skt_scene_bvh(self);
    return self->is_current ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_scene_crawl_view(skt_scene *self, const skt_body *body, skt_crawl_mode mode,
                                skt_crawl_view *view, skt_error *error) {
    SKT_TRY(skt_scene_refresh(self, error));
    *view = (skt_crawl_view){.space = {self->bvh, body->radius, body->crawl.avoid}};
    view->edits = (skt_nav_edits){
        .obstacles = self->obstacles.boxes,
        .areas = self->areas,
        .obstacle_count = self->obstacles.count,
        .area_count = self->area_count,
    };
    if (mode != SKT_CRAWL_SURFACE || !self->geometry) {
        return SKT_OK;
    }
    return skt_surfaces_for(self->geometry, body->radius, body->crawl.avoid, &view->surfaces,
                            error);
}

skt_status skt_stage_mesh(const skt_scene *self, skt_mesh_pair *pair, const skt_box_list *obstacles,
                          skt_error *error) {
    if (!pair->own) {
        SKT_TRY(skt_navmesh_copy(pair->shared, &pair->own, error));
    }
    skt_nav_area *areas = skt_alloc(self->count, sizeof *areas);
    skt_nav_link *links = skt_alloc(self->count, sizeof *links);
    skt_nav_edits edits = {obstacles->boxes, areas, links, obstacles->count, 0, 0};
    for (uint32_t i = 0; i < self->count && areas && links; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind == SKT_FIXTURE_AREA) {
            areas[edits.area_count++] = (skt_nav_area){each->box, each->cost, each->moves};
        } else if (each->kind == SKT_FIXTURE_LINK) {
            links[edits.link_count++] =
                (skt_nav_link){each->box.min, each->box.max, each->move, each->both_ways};
        }
    }
    skt_status status =
        areas && links ? skt_navmesh_stage(pair->own, &edits, error) : SKT_OUT_OF_MEMORY(error);
    skt_free(areas);
    skt_free(links);
    return status;
}

static skt_status catch_up(const skt_scene *self, skt_mesh_pair *pair, skt_error *error) {
    if (self->count == 0 && self->carved.count == 0 && self->commit_at == 0) {
        return SKT_OK;
    }
    SKT_TRY(skt_stage_mesh(self, pair, &self->carved, error));
    SKT_TRY(skt_navmesh_commit(pair->own, error));
    return self->commit_at ? skt_stage_mesh(self, pair, &self->staged, error) : SKT_OK;
}

static skt_status add_pair(skt_scene *self, const skt_navmesh *shared, skt_error *error) {
    if (!SKT_RESERVE(self->meshes, self->mesh_capacity, self->mesh_count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_mesh_pair pair = {.shared = shared};
    skt_status status = catch_up(self, &pair, error);
    if (status == SKT_OK) {
        self->meshes[self->mesh_count++] = pair;
    } else if (pair.own) {
        skt_navmesh_destroy(pair.own);
    }
    return status;
}

skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error) {
    *mesh = NULL;
    if (!self->geometry || body->driver == SKT_DRIVER_FIXED) {
        return SKT_OK;
    }
    skt_nav_size size = {
        .radius = body->radius,
        .height = body->height,
        .climb = body->climb,
        .slope = body->slope,
        .crouch = body->crouch,
        .leaps = {body->jump.height, body->jump.distance, body->jump.sprint_distance, body->drop},
    };
    const skt_navmesh *shared;
    SKT_TRY(skt_navmesh_for(self->geometry, size, self->jobs, &shared, error));

    uint32_t index = 0;
    while (index < self->mesh_count && self->meshes[index].shared != shared) {
        index++;
    }
    if (index == self->mesh_count) {
        SKT_TRY(add_pair(self, shared, error));
    }
    *mesh = self->meshes[index].own ? self->meshes[index].own : shared;
    return SKT_OK;
}
