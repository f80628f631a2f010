// A world's fixtures, and its own view of the level with them in it.
#ifndef SKT_SCENE_SCENE_H
#define SKT_SCENE_SCENE_H

#include "base/stream.h"
#include "geometry/solids.h"
#include "skitter/fixture.h"
#include "space/surface/crawl.h"

typedef struct skt_fixture_record {
    skt_fixture id;
    uint8_t kind;      // skt_fixture_kind
    skt_box box;       // for a link, its ends
    uint32_t rests_at; // the step from which an obstacle counts as at rest
    float cost;
    skt_moves moves;
    uint8_t move;
    bool both_ways;
} skt_fixture_record;

// Obstacles as they stood at some moment, in id order.
typedef struct skt_box_list {
    skt_fixture *ids;
    skt_box *boxes;
    uint32_t count, capacity;
} skt_box_list;

typedef struct skt_mesh_pair {
    const skt_navmesh *shared; // the level's
    skt_navmesh *own;          // NULL until there is something to add to it
} skt_mesh_pair;

typedef struct skt_scene {
    skt_geometry *geometry;       // NULL in empty space
    const skt_jobs *jobs;         // the world's, for bakes
    skt_fixture_record *fixtures; // in id order
    uint32_t count, capacity;
    skt_fixture last_id;

    // All meshes have the `carved` obstacles, and change to the `staged` ones on one step. That
    // step is worked out from the boxes alone, so it does not depend on which meshes there are.
    skt_box_list carved, staged;
    uint32_t commit_at; // 0 when nothing is staged
    bool unsettled;     // the obstacles at rest may differ from the carved ones

    bool owes_markings; // memory ran out while a change was being taken back

    skt_mesh_pair *meshes;
    uint32_t mesh_count, mesh_capacity;

    // Brought up to date by skt_scene_bvh.
    bool is_current;
    skt_solids solids;
    const skt_bvh *bvh;
    skt_box_list obstacles;
    skt_box_list
        uncarved; // those not carved: first `moved_count` that have been moved, then the rest
    uint32_t moved_count;
    skt_nav_area *areas;
    uint32_t area_count, area_capacity;
} skt_scene;

void skt_scene_free(skt_scene *self);

// The level with the obstacles where they are now; NULL if there is neither.
const skt_bvh *skt_scene_bvh(skt_scene *self);

// For a call that can report it: fails if memory has run out, and that BVH is out of date.
skt_status skt_scene_refresh(skt_scene *self, skt_error *error);

// The mesh for a body in metres; NULL in empty space and for a fixed body.
skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error);

// What a body in metres needs to crawl in a mode. Bakes its graph if the mode has one.
skt_status skt_scene_crawl_view(skt_scene *self, const skt_body *body, skt_crawl_mode mode,
                                skt_crawl_view *view, skt_error *error);

// Stages the areas and links as they are now, with the given obstacles. Makes the copy if need be.
skt_status skt_stage_mesh(const skt_scene *self, skt_mesh_pair *pair, const skt_box_list *obstacles,
                          skt_error *error);

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_box box);

// Whether the list has that obstacle in that place. `cursor` starts at 0 and serves rising ids.
bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_box box);

// When reading, `self` is zero but for its geometry and jobs.
void skt_stream_scene(skt_stream *stream, skt_scene *self);

#endif
