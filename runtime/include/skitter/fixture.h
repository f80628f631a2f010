// Fixtures: the obstacles, areas and links by hand that a game adds to one world during play.
#ifndef SKITTER_FIXTURE_H
#define SKITTER_FIXTURE_H

#include "skitter/world.h"

// Ids count up from 1, across all three kinds.
typedef uint32_t skt_fixture;
#define SKT_MAX_FIXTURES 65536

typedef enum skt_fixture_kind {
    SKT_FIXTURE_OBSTACLE,
    SKT_FIXTURE_AREA,
    SKT_FIXTURE_LINK,
} skt_fixture_kind;

// A solid box, on the default layer. It blocks rays and steering at once. Routes follow within a
// few steps of its coming to rest, or at once before the world's first step.
SKT_API skt_status skt_obstacle_add(skt_world *world, skt_vec3 min, skt_vec3 max,
                                    skt_fixture *obstacle, skt_error *error);
SKT_API skt_status skt_obstacle_move(skt_world *world, skt_fixture obstacle, skt_vec3 offset,
                                     skt_error *error);

typedef struct skt_area_def {
    skt_vec3 min, max;
    float cost;      // of crossing it, against 1 for plain floor; 0.01 to 1e6; default 1
    skt_moves moves; // the only ones allowed in or through it, so 0 blocks it; default all
} skt_area_def;

// Areas and links take effect before the call returns.
SKT_API skt_area_def skt_area_defaults(void);
SKT_API skt_status skt_area_add(skt_world *world, const skt_area_def *def, skt_fixture *area,
                                skt_error *error);

// A link of any length, for every body that can make its move at all. Its ends must be near floor.
typedef struct skt_link_def {
    skt_vec3 from, to;
    skt_move move;  // default SKT_MOVE_WALK
    bool both_ways; // default false
} skt_link_def;

SKT_API skt_link_def skt_link_defaults(void);
SKT_API skt_status skt_link_add(skt_world *world, const skt_link_def *def, skt_fixture *link,
                                skt_error *error);

SKT_API skt_status skt_fixture_remove(skt_world *world, skt_fixture fixture, skt_error *error);

typedef struct skt_fixture_view {
    skt_fixture id;
    skt_fixture_kind kind;
    skt_vec3 first, second; // a box's least and greatest corners, or a link's ends
} skt_fixture_view;

SKT_API skt_status skt_fixture_get(const skt_world *world, skt_fixture fixture,
                                   skt_fixture_view *view, skt_error *error);

// In id order; false when `index` is past the last.
SKT_API bool skt_world_fixture_at(const skt_world *world, uint32_t index, skt_fixture_view *view);

SKT_API const char *skt_fixture_kind_name(skt_fixture_kind kind);

#endif
