// Fixtures: the obstacles, areas and links by hand that a game adds to one world during play.
#ifndef SKITTER_FIXTURE_H
#define SKITTER_FIXTURE_H

#include "skitter/world.h"

#define SKT_MAX_FIXTURES 65536
#define SKT_MAX_LINK_KINDS 64

typedef enum skt_fixture_kind {
    SKT_FIXTURE_OBSTACLE,
    SKT_FIXTURE_AREA,
    SKT_FIXTURE_LINK,
    SKT_FIXTURE_PIECE, // see skitter/piece.h
} skt_fixture_kind;

// A solid box, on the default layer. It blocks rays and steering at once. Routes follow within a
// few steps of its coming to rest, or at once before the world's first step.
SKT_API skt_status skt_obstacle_add(skt_world *world, skt_vec3 min, skt_vec3 max,
                                    skt_fixture *obstacle, skt_error *error);

// The same, turned about its upright centre line: in degrees, by the right hand about the up axis.
// Not in a side view, unless the angle is 0.
SKT_API skt_status skt_obstacle_add_turned(skt_world *world, skt_vec3 min, skt_vec3 max,
                                           float angle, skt_fixture *obstacle, skt_error *error);

// Turning one is a move like any other.
SKT_API skt_status skt_obstacle_set_angle(skt_world *world, skt_fixture obstacle, float angle,
                                          skt_error *error);

// The length that it adds to a sound's way through it; at first INFINITY, which stops sound.
SKT_API skt_status skt_obstacle_set_muffle(skt_world *world, skt_fixture obstacle, float muffle,
                                           skt_error *error);

// An area that affects sight can be moved too.
SKT_API skt_status skt_obstacle_move(skt_world *world, skt_fixture obstacle, skt_vec3 offset,
                                     skt_error *error);

typedef struct skt_area_def {
    skt_vec3 min, max;
    float cost;       // of crossing it, against 1 for plain floor; 0.01 to 1e6; default 1
    skt_moves moves;  // the only ones allowed in or through it, so 0 blocks it; default all
    const char *name; // makes it terrain, for bodies' `costs`; it is copied; default NULL

    // An area with only these costs no bake, unless some body has a cost for its name.
    float visibility;  // scales that of whoever is in it; default 1
    bool blocks_sight; // default false

    bool water; // whether it is a body of water, whose surface is its top; default false
} skt_area_def;

// Areas and links take effect before the call returns.
SKT_API skt_area_def skt_area_defaults(void);
SKT_API skt_status skt_area_add(skt_world *world, const skt_area_def *def, skt_fixture *area,
                                skt_error *error);
SKT_API skt_status skt_area_set_name(skt_world *world, skt_fixture area, const char *name,
                                     skt_error *error);

// A link of any length, for every body that can make its move at all. Its ends must be near floor.
typedef struct skt_link_def {
    skt_vec3 from, to;
    skt_move move;  // default SKT_MOVE_WALK
    bool both_ways; // default false

    const char *kind;  // only bodies whose `links` have it use the link; default NULL, for all
    float duration;    // of a crossing, up to an hour; 0 teleports; default: by the agent's speed
    float cost;        // a factor on its length, or on 3 m for each second of `duration`; 0 to 1e6;
                       // default 1
    uint32_t capacity; // the most agents on it at once; default 0, for any number
    bool manual;       // whether an agent waits on it for skt_agent_finish_link; default false
} skt_link_def;

SKT_API skt_link_def skt_link_defaults(void);
SKT_API skt_status skt_link_add(skt_world *world, const skt_link_def *def, skt_fixture *link,
                                skt_error *error);

// The set that holds just one kind, for a body's `links`. A world gives a name the same set for as
// long as it lasts, through restores too.
SKT_API skt_status skt_world_link_kind(skt_world *world, const char *name, skt_link_kinds *kind,
                                       skt_error *error);

// The name of the kind that is bit `index` of a set; NULL past the last.
SKT_API const char *skt_world_link_kind_name(const skt_world *world, unsigned index);

// An agent's crossing of a link by hand.
typedef struct skt_link_progress {
    skt_fixture link; // SKT_NO_FIXTURE if it is on none; it may have been removed since
    const char *kind; // or NULL
    float progress;   // 0 to 1
} skt_link_progress;

SKT_API skt_status skt_agent_get_link(const skt_world *world, skt_entity agent,
                                      skt_link_progress *progress, skt_error *error);

// Ends an agent's wait on a manual link. One that has `crossed` is put at the far end, and goes on.
// One that has not plans another way from where it is, and keeps off the link for the rest of its
// trip. SKT_INVALID if it is on no manual link.
SKT_API skt_status skt_agent_finish_link(skt_world *world, skt_entity agent, bool crossed,
                                         skt_error *error);

SKT_API skt_status skt_fixture_remove(skt_world *world, skt_fixture fixture, skt_error *error);

typedef struct skt_fixture_view {
    skt_fixture id;
    skt_fixture_kind kind;
    skt_vec3 first, second; // a box's least and greatest corners, or a link's ends
    const char *link_kind;  // or NULL; it lasts as long as the world
    const char *name;       // of an area, or NULL; it lasts until the area changes or a restore
} skt_fixture_view;

SKT_API skt_status skt_fixture_get(const skt_world *world, skt_fixture fixture,
                                   skt_fixture_view *view, skt_error *error);

// In id order; false when `index` is past the last.
SKT_API bool skt_world_fixture_at(const skt_world *world, uint32_t index, skt_fixture_view *view);

SKT_API const char *skt_fixture_kind_name(skt_fixture_kind kind);

// Makes the tile at a point of a 2D level "wall", "pit", "floor" or one of the level's terrains,
// over any shapes there, in this world alone. Rays and queries see it at once, and agents by the
// next step. Fails with SKT_OFF_MESH outside the map.
SKT_API skt_status skt_world_set_tile(skt_world *world, skt_vec3 point, const char *kind,
                                      skt_error *error);

// What lies at a point, by the same names, which last as long as the level.
SKT_API skt_status skt_world_get_tile(const skt_world *world, skt_vec3 point, const char **kind,
                                      skt_error *error);

#endif
