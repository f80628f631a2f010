// What a world's agents move through: a chunk of level, and the fixtures that the game has added.
#ifndef SKT_SCENE_SCENE_H
#define SKT_SCENE_SCENE_H

#include "entity/body.h"
#include "geometry/solids.h"
#include "scene/chunk.h"
#include "scene/pieces.h"
#include "scene/tiles.h"
#include "sense/sight.h"
#include "skitter/fixture.h"
#include "sound/propagation.h"
#include "space/volume/airspace.h"

#define SKT_LONGEST_LINK_SECONDS 3600.0F

// Obstacles as they stood at some moment, in id order.
typedef struct skt_box_list {
    skt_fixture *ids;
    skt_obb *boxes;
    uint32_t count, capacity;
} skt_box_list;

bool skt_box_list_add(skt_box_list *list, skt_fixture id, skt_obb box);

// Whether the list has that obstacle in that place. `cursor` starts at 0 and serves rising ids.
bool skt_box_list_has(const skt_box_list *list, uint32_t *cursor, skt_fixture id, skt_obb box);

typedef struct skt_fixture_record {
    skt_fixture id;    // first, as records are searched by it
    uint8_t kind;      // skt_fixture_kind
    skt_box box;       // for a link, its ends; for a piece, its bounds
    skt_turn turn;     // of an obstacle
    uint32_t rests_at; // the step from which an obstacle counts as at rest
    char *name;        // of an area, or NULL; the scene owns it
    float cost;
    skt_moves moves;
    uint8_t move;
    bool both_ways;
    skt_link_traits traits;
    skt_link_kinds kind_bit; // none for a link that every body uses
    float muffle;            // of an obstacle
    float visibility;        // of an area
    bool blocks_sight;
    bool water;
} skt_fixture_record;

static inline skt_obb skt_shape_of(const skt_fixture_record *record) {
    return skt_obb_of(record->box, record->turn);
}

static inline bool skt_affects_sight(const skt_fixture_record *record) {
    return record->kind == SKT_FIXTURE_AREA && (record->visibility != 1 || record->blocks_sight);
}

// Whether it is an area that the routes of a body with those costs have to mind.
bool skt_affects_routes(const skt_fixture_record *record, const skt_terrain_cost *costs,
                        uint32_t cost_count);

// What a commit has changed: one box, or the obstacles that are in just one of two lists.
typedef struct skt_scene_change {
    const skt_box_list *lists[2];
    skt_box box;
    bool is_of_pieces; // the box is round a piece
    bool is_empty;     // though bodies may have to move to the world's own meshes
} skt_scene_change;

typedef struct skt_commit_listener {
    // Is told of each commit, once every mesh has changed.
    void (*committed)(const skt_scene_change *change, void *user);
    bool (*has_leapers_in_crowd)(void *user);
    void *user;
} skt_commit_listener;

typedef struct skt_scene {
    skt_chunk chunk;
    skt_pieces *pieces; // NULL until the first
    skt_commit_listener listener;
    const skt_names *link_kinds; // the world's
    double usual_step_seconds;   // by which bakes are paced

    skt_fixture_record *fixtures; // in id order
    uint32_t count, capacity;
    skt_fixture last_id;
    skt_tiles tiles;

    // All meshes have the `carved` obstacles, and change to the `staged` ones on one step. That
    // step is worked out from the boxes and the agents, so it does not depend on which meshes there
    // are.
    skt_box_list carved, staged;
    uint32_t commit_at; // 0 when nothing is staged
    uint32_t due_at; // from when the game's own calls see it, though they have to finish the work
    bool unsettled;  // the obstacles at rest may differ from the carved ones

    uint32_t changes_in_step;
    bool has_batch; // of changes that no mesh has been told of; see scene/fixtures.c
    skt_box batch;  // round them
    uint32_t batch_step;
    bool must_recommit; // memory ran out while a change was being taken back

    // Brought up to date by skt_scene_bvh.
    bool is_current;
    skt_solids solids;
    const skt_bvh *bvh;
    skt_box_list obstacles;
    skt_box_list uncarved; // first the `moved_count` that have been moved, then the rest
    uint32_t moved_count;
    bool has_current_uncarved;          // which a piece changes by moving
    skt_nav_area *areas;                // as the last body to ask for a space finds them
    const skt_terrain_cost *area_costs; // that body's
    uint32_t area_count, area_capacity;
    bool has_queues;  // at any of its links
    bool has_changed; // in what is solid, since legs last moved

    // Areas that need no bake are brought up to date without the rest.
    bool has_current_areas;
    skt_sight_areas sight_areas;

    skt_acoustics acoustics;
    skt_airspace airspace;
    skt_box *waters;
    uint32_t water_count, water_capacity;
} skt_scene;

void skt_scene_free(skt_scene *self);

// The level and the pieces; NULL in empty space.
static inline const skt_geometry *skt_scene_geometry(const skt_scene *self) {
    return self->pieces ? &self->pieces->geometry : self->chunk.geometry;
}

static inline bool skt_is_commit_due(const skt_scene *self, uint32_t now) {
    return self->commit_at != 0 && self->due_at <= now && !self->pieces;
}

// An area as a body with some costs finds it.
skt_nav_area skt_area_for(const skt_fixture_record *record, const skt_terrain_cost *costs,
                          uint32_t count);

// The part of a body of water that is over the head of one who stands there, if there is any.
bool skt_deep_water(const skt_fixture_record *record, float height, skt_nav_area *deep);

// Those that matter in free space.
static inline skt_nav_edits skt_scene_areas(const skt_scene *self) {
    return (skt_nav_edits){.areas = self->areas,
                           .area_count = self->area_count,
                           .waters = self->waters,
                           .water_count = self->water_count};
}

// The 2D map, with its tiles as they are now; NULL if the level is none.
const skt_flat_map *skt_scene_map(const skt_scene *self);

// The level with the obstacles where they are now; NULL if there is neither.
const skt_bvh *skt_scene_bvh(skt_scene *self);

// For a call that can report it: fails if memory has run out, and that BVH is out of date.
skt_status skt_scene_refresh(skt_scene *self, skt_error *error);

// Finds the ways from a point to the ears of its `acoustics`. False when memory runs out.
bool skt_scene_propagate(skt_scene *self, vec3s source);

// As skt_chunk_space, and with the fixtures.
skt_status skt_scene_space(skt_scene *self, skt_crawl_mode mode, skt_space *space,
                           skt_error *error);

// A side view's platforms, which follow every change at once; NULL in any other level.
skt_status skt_scene_platforms(skt_scene *self, const skt_body *body,
                               const skt_platforms **platforms, skt_error *error);

// The name of the last named area that holds a body, or else of the terrain that it stands on, or
// else NULL. The scene must be up to date.
const char *skt_scene_terrain_at(const skt_scene *self, vec3s feet, vec3s up, float height);

#endif
