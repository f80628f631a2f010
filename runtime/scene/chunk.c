#include "scene/chunk.h"

#include "base/memory.h"

skt_chunk skt_chunk_of(skt_geometry *geometry, const skt_jobs *jobs) {
    skt_frame pose = geometry ? geometry->frame : (skt_frame){.up = SKT_Y_UP, .units_per_metre = 1};
    return (skt_chunk){.geometry = geometry, .pose = pose, .jobs = jobs};
}

void skt_chunk_free(skt_chunk *self) {
    for (uint32_t i = 0; i < self->mesh_count; i++) {
        if (self->meshes[i].own) {
            skt_navmesh_destroy(self->meshes[i].own);
        }
    }
    skt_free(self->meshes);
}

skt_status skt_chunk_baked_mesh(const skt_chunk *self, const skt_body *body,
                                const skt_navmesh **mesh, skt_error *error) {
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
    return skt_navmesh_for(self->geometry, size, self->jobs, mesh, error);
}
