#include "scene/meshes.h"

#include "base/error.h"
#include "base/memory.h"

// Each is copied and baked again as fixtures change.
enum {
    MOST_MESHES = 128
};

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
        } else if (each->kind == SKT_FIXTURE_LINK && (each->kind_bit & ~pair->links) == 0) {
            links[edits.link_count++] = (skt_nav_link){
                each->box.min, each->box.max, each->move, each->both_ways, each->id, each->traits};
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

static skt_status add_pair(skt_scene *self, const skt_navmesh *shared, skt_link_kinds links,
                           skt_error *error) {
    skt_chunk *chunk = &self->chunk;
    if (chunk->mesh_count == MOST_MESHES) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a world holds at most %d combinations of a body's size and its links",
                        MOST_MESHES);
    }
    if (!SKT_RESERVE(chunk->meshes, chunk->mesh_capacity, chunk->mesh_count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_mesh_pair pair = {.shared = shared, .links = links};
    skt_status status = catch_up(self, &pair, error);
    if (status == SKT_OK) {
        chunk->meshes[chunk->mesh_count++] = pair;
    } else if (pair.own) {
        skt_navmesh_destroy(pair.own);
    }
    return status;
}

skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error) {
    const skt_navmesh *shared;
    skt_chunk *chunk = &self->chunk;
    *mesh = NULL;
    SKT_TRY(skt_chunk_baked_mesh(chunk, body, &shared, error));
    if (!shared) {
        return SKT_OK;
    }

    uint32_t index = 0;
    while (index < chunk->mesh_count &&
           (chunk->meshes[index].shared != shared || chunk->meshes[index].links != body->links)) {
        index++;
    }
    if (index == chunk->mesh_count) {
        SKT_TRY(add_pair(self, shared, body->links, error));
    }
    *mesh = chunk->meshes[index].own ? chunk->meshes[index].own : shared;
    return SKT_OK;
}
