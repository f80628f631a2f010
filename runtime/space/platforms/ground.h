// Finding spans, and moving along them or through the air, with no search.
#ifndef SKT_SPACE_PLATFORMS_GROUND_H
#define SKT_SPACE_PLATFORMS_GROUND_H

#include "geometry/bvh.h"
#include "space/platforms/graph.h"

// The nearest anchor on a span of some kinds. `reach` may be INFINITY.
bool skt_nearest_span(const skt_platforms *platforms, vec3s anchor, float reach,
                      skt_surface_kinds kinds, skt_place *place);

// The same by the feet, which for a crawler on a wall or a ceiling are not at its anchor.
bool skt_nearest_hold(const skt_platforms *platforms, vec3s feet, float reach,
                      skt_surface_kinds kinds, skt_place *place);

// Where a body let go at an anchor would come down, if that is on a span.
bool skt_span_beneath(const skt_platforms *platforms, vec3s anchor, float depth, skt_place *place);

// The place that a point from the game stands for: one that it is all but on, or else the floor
// under it, or else the nearest. Only the floor under it may be beyond `reach`.
bool skt_span_for_feet(const skt_platforms *platforms, vec3s feet, float reach,
                       skt_surface_kinds kinds, skt_place *place);

// A crawler's feet are on the surface that it holds; any other body's are at its anchor.
vec3s skt_feet_at(const skt_platforms *platforms, const skt_bvh *bvh, vec3s anchor, vec3s normal);

typedef enum skt_span_stop {
    SKT_NOT_STOPPED,
    SKT_STOPPED_AT_LEDGE,
    SKT_STOPPED_AT_WALL,
    SKT_STOPPED_SHORT, // of a pit, an area or the map's edge
} skt_span_stop;

typedef struct skt_span_walk {
    skt_place end;
    float covered;
    skt_span_stop stop;
} skt_span_walk;

// Goes from span to span, over those of some kinds, and backwards if `distance` is below 0.
skt_span_walk skt_walk_spans(const skt_platforms *platforms, skt_place from, float distance,
                             skt_surface_kinds kinds);

// The same on one kind of surface, and no farther over a ledge than the middle of the feet.
skt_span_walk skt_walk_platform(const skt_platforms *platforms, skt_place from, float distance);

// Brings a place that overhangs a ledge back until its middle is held up.
skt_place skt_step_back_from_ledge(const skt_platforms *platforms, skt_place place);

typedef struct skt_body_hit {
    vec3s anchor, normal;
    float share;
} skt_body_hit;

// The first wall or platform that a moving body meets. It passes any that it starts well inside.
bool skt_cast_body(const skt_platforms *platforms, vec3s from, vec3s to, skt_body_hit *hit);

// Whether a body overlaps a wall or an obstacle by more than `depth`.
bool skt_is_buried(const skt_platforms *platforms, vec3s anchor, float depth);

// Whether its feet are in a pit, or it has dropped out of the map.
bool skt_has_sunk(const skt_platforms *platforms, vec3s anchor);

bool skt_is_walkable(const skt_platforms *platforms, vec3s normal);

// Moves a body through the air, sliding it along walls. It stops, and gives true and the normal, on
// floor, or with `sticks` on anything.
bool skt_fly_body(const skt_platforms *platforms, vec3s *anchor, vec3s *velocity, float seconds,
                  bool sticks, vec3s *normal);

// The link that leaves and lands at those anchors, or NULL.
const skt_platform_link *skt_find_platform_link(const skt_platforms *platforms, vec3s take_off,
                                                vec3s landing);

#endif
