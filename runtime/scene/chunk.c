#include "scene/chunk.h"

#include "base/error.h"
#include "base/memory.h"
#include "entity/body.h"
#include "space/navmesh/composite.h"
#include "space/navmesh/navmesh_space.h"
#include "space/store/classes.h"
#include "space/surface/crawl.h"

skt_chunk skt_chunk_of(skt_geometry *geometry, const skt_jobs *jobs) {
    skt_frame pose = geometry ? geometry->frame : (skt_frame){.up = SKT_Y_UP, .units_per_metre = 1};
    return (skt_chunk){.geometry = geometry, .pose = pose, .jobs = jobs};
}

void skt_chunk_free(skt_chunk *self) {
    for (uint32_t i = 0; i < self->mesh_count; i++) {
        skt_composite_destroy(self->meshes[i].composite);
        skt_navmesh_destroy(self->meshes[i].own);
    }
    skt_free(self->meshes);
    skt_side_view_free(&self->side_view);
}

skt_nav_size skt_size_of_body(const skt_body *body, const skt_names *terrains) {
    skt_nav_size size = {
        .radius = body->radius,
        .height = body->height,
        .climb = body->climb,
        .slope = body->slope,
        .crouch = body->crouch,
        .leaps = {body->jump.height, body->jump.distance, body->jump.sprint_distance, body->drop},
    };
    for (uint32_t i = 0; i < terrains->count; i++) {
        float cost = skt_cost_named(body->costs, body->cost_count, terrains->texts[i]);
        size.costs[i] = cost == 1 ? 0 : cost;
    }
    return size;
}

bool skt_is_baked_for(const skt_geometry *geometry, const skt_body *body) {
    skt_nav_size size = skt_size_of_body(body, geometry->terrains);
    skt_crawl_sphere sphere = {.avoided = body->crawl.avoid};
    if (!geometry->bakes ||
        !skt_bakes_hold(geometry->bakes, skt_nav_class_of(size, skt_is_2d(&geometry->frame)))) {
        return false;
    }
    return !body->crawl.able || skt_crawl_class_of(body->radius, &sphere.radius, NULL) != SKT_OK ||
           skt_graph_in(geometry->bakes, sphere);
}

const skt_navmesh *skt_mesh_of_pair(const skt_mesh_pair *pair) {
    if (pair->composite) {
        return skt_composite_mesh(pair->composite);
    }
    return pair->own ? pair->own : pair->shared;
}

skt_status skt_chunk_baked_mesh(const skt_chunk *self, const skt_body *body,
                                const skt_navmesh **mesh, skt_error *error) {
    *mesh = NULL;
    if (!self->geometry || skt_is_side_view(&self->pose) || body->driver == SKT_DRIVER_FIXED) {
        return SKT_OK;
    }
    skt_nav_size size = skt_size_of_body(body, self->geometry->terrains);
    return skt_navmesh_for(self->geometry, size, self->jobs, mesh, error);
}

const skt_space_ops *skt_ops_for(skt_crawl_mode mode) {
    static const skt_space_ops *const SPACES[] = {
        [SKT_CRAWL_OFF] = &skt_navmesh_space,
        [SKT_CRAWL_LIFT] = &skt_lift_space,
        [SKT_CRAWL_SURFACE] = &skt_surface_space,
    };
    return SPACES[mode];
}

skt_status skt_chunk_space(const skt_chunk *self, skt_crawl_mode mode, skt_space *space,
                           skt_error *error) {
    space->ops = skt_ops_for(mode);
    space->geometry = self->geometry;
    if (mode == SKT_CRAWL_SURFACE && self->geometry) {
        const skt_body *body = space->body;
        const skt_surfaces *graph;
        SKT_TRY(skt_surfaces_for(self->geometry, body->radius, body->crawl.avoid, &graph, error));
        space->baked = skt_set_of_graph(graph);
    }
    return SKT_OK;
}
