#include "scene/meshes.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/piece_spaces.h"
#include "space/navmesh/staging.h"

// Each is copied and baked again as fixtures change.
enum {
    MOST_MESHES = 128
};

typedef struct edit_lists {
    skt_nav_areas areas;
    skt_nav_link *links;
    uint32_t link_count, link_capacity;
} edit_lists;

// Any of a pair's bodies may have been its first.
static float height_of_class(const skt_scene *self, const skt_mesh_pair *pair) {
    const skt_names none = {0};
    bool is_2d = skt_is_2d(&skt_scene_geometry(self)->frame);
    return skt_nav_class_of(skt_size_of_body(&pair->body, &none), is_2d).height;
}

// The caller frees the lists either way. False when memory runs out.
static bool list_edits(const skt_scene *self, const skt_mesh_pair *pair,
                       const skt_box_list *obstacles, edit_lists *lists, skt_nav_edits *edits) {
    skt_nav_areas *areas = &lists->areas;
    bool ok = true;
    for (uint32_t i = 0; i < self->count && ok; i++) {
        const skt_fixture_record *each = &self->fixtures[i];
        if (skt_affects_routes(each, pair->costs, pair->cost_count)) {
            ok = SKT_APPEND(areas->items, areas->count, areas->capacity,
                            skt_area_for(each, pair->costs, pair->cost_count));
            skt_nav_area deep;
            if (ok && each->water && skt_deep_water(each, height_of_class(self, pair), &deep)) {
                ok = SKT_APPEND(areas->items, areas->count, areas->capacity, deep);
            }
        } else if (each->kind == SKT_FIXTURE_LINK && (each->kind_bit & ~pair->links) == 0) {
            ok = SKT_APPEND(lists->links, lists->link_count, lists->link_capacity,
                            (skt_nav_link){each->box.min, each->box.max, each->move,
                                           each->both_ways, each->id, each->traits});
        }
    }
    *edits = (skt_nav_edits){obstacles->boxes,
                             areas->items,
                             lists->links,
                             obstacles->count,
                             areas->count,
                             lists->link_count,
                             self->tiles.bvh,
                             self->tiles.changed.items,
                             self->tiles.changed.count};
    return ok;
}

static skt_status stage_level(const skt_scene *self, skt_mesh_pair *pair, skt_nav_areas *areas,
                              skt_nav_edits edits, skt_error *error) {
    if (!pair->own) {
        SKT_TRY(skt_navmesh_copy(pair->shared, &pair->own, error));
    }
    if (self->pieces && !skt_bar_level_floor(self->pieces, pair->shared, areas)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    edits.areas = areas->items;
    edits.area_count = areas->count;
    edits.link_count = self->pieces ? 0 : edits.link_count; // the composite has them
    return skt_navmesh_stage(pair->own, &edits, error);
}

skt_status skt_stage_mesh(const skt_scene *self, uint32_t index, const skt_box_list *obstacles,
                          skt_error *error) {
    skt_mesh_pair *pair = &self->chunk.meshes[index];
    edit_lists lists = {0};
    skt_nav_edits edits;
    skt_status status =
        list_edits(self, pair, obstacles, &lists, &edits) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
    if (status == SKT_OK && self->pieces) {
        status = skt_stage_pieces(self->pieces, &self->chunk, index, &edits, error);
    }
    if (status == SKT_OK && pair->shared) {
        status = stage_level(self, pair, &lists.areas, edits, error);
    }
    SKT_FREE_ALL(lists.areas.items, lists.links);
    return status;
}

skt_status skt_finish_mesh(const skt_scene *self, uint32_t index, skt_error *error) {
    skt_navmesh *own = self->chunk.meshes[index].own;
    skt_status status = own ? skt_navmesh_finish_staged(own, error) : SKT_OK;
    if (self->pieces && status != SKT_NO_MEMORY) {
        skt_status of_pieces = skt_finish_pieces(self->pieces, index, error);
        status = of_pieces == SKT_OK ? status : of_pieces;
    }
    return status;
}

skt_status skt_commit_mesh(const skt_scene *self, uint32_t index, const skt_box_list *obstacles,
                           skt_error *error) {
    const skt_mesh_pair *pair = &self->chunk.meshes[index];
    skt_status status = pair->own ? skt_navmesh_commit(pair->own, error) : SKT_OK;
    if (!self->pieces) {
        return status;
    }
    edit_lists lists = {0};
    skt_nav_edits edits;
    skt_status composed = SKT_NO_MEMORY;
    if (list_edits(self, pair, obstacles, &lists, &edits)) {
        composed = skt_compose_pieces(self->pieces, &self->chunk, index, &edits, error);
    } else {
        skt_composite_clear(pair->composite, &self->pieces->carved);
    }
    SKT_FREE_ALL(lists.areas.items, lists.links);
    return composed == SKT_NO_MEMORY ? SKT_OUT_OF_MEMORY(error)
                                     : (composed == SKT_OK ? status : composed);
}

// Gives a mesh all that the others have.
static skt_status catch_up(const skt_scene *self, uint32_t index, skt_error *error) {
    if (self->count == 0 && self->carved.count == 0 && self->commit_at == 0 &&
        self->tiles.changed.count == 0 && !self->pieces) {
        return SKT_OK;
    }
    skt_mesh_pair *pair = &self->chunk.meshes[index];
    if (self->pieces && !(pair->composite = skt_composite_create())) {
        return SKT_OUT_OF_MEMORY(error);
    }
    SKT_TRY(skt_stage_mesh(self, index, &self->carved, error));
    SKT_TRY(skt_finish_mesh(self, index, error));
    SKT_TRY(skt_commit_mesh(self, index, &self->carved, error));
    return self->commit_at ? skt_stage_mesh(self, index, &self->staged, error) : SKT_OK;
}

static skt_status add_pair(skt_scene *self, const skt_navmesh *shared, const skt_body *body,
                           skt_error *error) {
    skt_chunk *chunk = &self->chunk;
    if (chunk->mesh_count == MOST_MESHES) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a world holds at most %d combinations of a body's size, links and costs",
                        MOST_MESHES);
    }
    if (!SKT_RESERVE(chunk->meshes, chunk->mesh_capacity, chunk->mesh_count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_mesh_pair *pair = &chunk->meshes[chunk->mesh_count];
    *pair = (skt_mesh_pair){.shared = shared,
                            .links = body->links,
                            .costs = body->costs,
                            .cost_count = body->cost_count,
                            .body = *body};
    skt_status status = catch_up(self, chunk->mesh_count, error);
    if (status == SKT_OK) {
        chunk->mesh_count++;
    } else {
        skt_composite_destroy(pair->composite);
        skt_navmesh_destroy(pair->own);
    }
    return status;
}

static bool is_same_class(const skt_scene *self, const skt_body *a, const skt_body *b) {
    bool is_2d = skt_is_2d(&self->pieces->geometry.frame);
    const skt_names none = {0};
    const skt_nav_size sizes[] = {skt_nav_class_of(skt_size_of_body(a, &none), is_2d),
                                  skt_nav_class_of(skt_size_of_body(b, &none), is_2d)};
    return skt_is_same_size(sizes[0], sizes[1]);
}

// Gives the number of meshes for a body that has none.
static skt_status find_pair(skt_scene *self, const skt_body *body, uint32_t *index,
                            skt_error *error) {
    const skt_navmesh *shared;
    const skt_chunk *chunk = &self->chunk;
    SKT_TRY(skt_chunk_baked_mesh(chunk, body, &shared, error));
    if (!shared && (!self->pieces || body->driver == SKT_DRIVER_FIXED)) {
        *index = chunk->mesh_count;
        return SKT_OK;
    }
    for (*index = 0; *index < chunk->mesh_count; ++*index) {
        const skt_mesh_pair *pair = &chunk->meshes[*index];
        if (pair->shared == shared && skt_pair_suits(pair, body) &&
            (shared || is_same_class(self, &pair->body, body))) {
            return SKT_OK;
        }
    }
    return add_pair(self, shared, body, error);
}

skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error) {
    uint32_t index;
    *mesh = NULL;
    SKT_TRY(find_pair(self, body, &index, error));
    *mesh = index < self->chunk.mesh_count ? skt_mesh_of_pair(&self->chunk.meshes[index]) : NULL;
    return SKT_OK;
}

skt_status skt_scene_latest_mesh(skt_scene *self, const skt_body *body, bool sees_staged,
                                 const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_scene_mesh(self, body, mesh, error));
    if (!*mesh || !(self->tiles.is_unsettled || sees_staged) || self->pieces) {
        return SKT_OK;
    }
    uint32_t index;
    SKT_TRY(find_pair(self, body, &index, error));
    skt_mesh_pair *pair = &self->chunk.meshes[index];
    if (self->tiles.is_unsettled && !pair->has_tiles_staged) {
        SKT_TRY(skt_stage_mesh(self, index, &self->carved, error));
        pair->has_tiles_staged = true;
    }
    SKT_TRY(skt_navmesh_finish_staged(pair->own, error));
    *mesh = skt_navmesh_pending(pair->own);
    return SKT_OK;
}

skt_status skt_scene_begin_pieces(skt_scene *self, const skt_frame *frame, const skt_level *level,
                                  skt_error *error) {
    self->pieces = skt_pieces_create(frame, level, self->chunk.geometry);
    if (!self->pieces) {
        return SKT_OUT_OF_MEMORY(error);
    }
    self->is_current = false;
    skt_acoustics_free(&self->acoustics);
    skt_airspace_forget(&self->airspace);
    SKT_TRY(self->chunk.mesh_count > 0 ? skt_scene_refresh(self, error) : SKT_OK);
    for (uint32_t i = 0; i < self->chunk.mesh_count; i++) {
        SKT_TRY(catch_up(self, i, error));
    }
    return SKT_OK;
}

void skt_scene_end_pieces(skt_scene *self) {
    for (uint32_t i = 0; i < self->chunk.mesh_count; i++) {
        skt_composite_destroy(self->chunk.meshes[i].composite);
        self->chunk.meshes[i].composite = NULL;
    }
    self->chunk.mesh_count = self->chunk.geometry ? self->chunk.mesh_count : 0;
    skt_solids_free(&self->solids);
    skt_pieces_destroy(self->pieces);
    self->pieces = NULL;
    skt_airspace_forget(&self->airspace);
    self->bvh = self->chunk.geometry ? self->chunk.geometry->bvh : NULL;
    self->is_current = false;
    self->must_recommit = true;
}
