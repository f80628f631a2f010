#include "scene/scene.h"

#include "base/error.h"
#include "base/memory.h"

void skt_scene_free(skt_scene *self) {
    skt_chunk_free(&self->chunk);
    skt_free(self->fixtures);
    skt_box_list_free(&self->carved);
    skt_box_list_free(&self->staged);
    skt_box_list_free(&self->obstacles);
    skt_box_list_free(&self->uncarved);
    skt_free(self->areas);
    skt_solids_free(&self->solids);
    *self = (skt_scene){0};
}

static bool list_uncarved(skt_scene *self, bool moved) {
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (each->kind != SKT_FIXTURE_OBSTACLE || (each->rests_at > 0) != moved) {
            continue;
        }
        bool is_carved =
            self->chunk.geometry && skt_box_list_has(&self->carved, &cursor, each->id, each->box);
        if (!is_carved && !skt_box_list_add(&self->uncarved, each->id, each->box)) {
            return false;
        }
    }
    return true;
}

// False when memory runs out, which leaves the last BVH standing.
static bool rebuild_lists(skt_scene *self) {
    const skt_bvh *level = self->chunk.geometry ? self->chunk.geometry->bvh : NULL;
    skt_box_list *all = &self->obstacles;
    all->count = self->uncarved.count = self->area_count = 0;
    self->has_queues = false;
    bool ok = list_uncarved(self, true);
    self->moved_count = self->uncarved.count;
    ok = ok && list_uncarved(self, false);
    for (uint32_t i = 0; i < self->count && ok; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        self->has_queues |= skt_has_queue(&each->traits);
        if (each->kind == SKT_FIXTURE_OBSTACLE) {
            ok = skt_box_list_add(all, each->id, each->box);
        } else if (each->kind == SKT_FIXTURE_AREA) {
            ok = SKT_APPEND(self->areas, self->area_count, self->area_capacity,
                            (skt_nav_area){each->box, each->cost, each->moves});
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
    self->is_current = self->is_current || rebuild_lists(self);
    return self->bvh;
}

skt_status skt_scene_refresh(skt_scene *self, skt_error *error) {
    skt_scene_bvh(self);
    return self->is_current ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_scene_space(skt_scene *self, skt_crawl_mode mode, skt_space *space,
                           skt_error *error) {
    SKT_TRY(skt_scene_refresh(self, error));
    space->bvh = self->bvh;
    space->edits = (skt_nav_edits){
        .obstacles = self->obstacles.boxes,
        .areas = self->areas,
        .obstacle_count = self->obstacles.count,
        .area_count = self->area_count,
    };
    return skt_chunk_space(&self->chunk, mode, space, error);
}
