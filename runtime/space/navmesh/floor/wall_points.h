// Points on the line that a body's centre follows as it slides along the barriers. In cells.
#ifndef SKT_SPACE_NAVMESH_FLOOR_WALL_POINTS_H
#define SKT_SPACE_NAVMESH_FLOOR_WALL_POINTS_H

#include "space/navmesh/floor/clearance.h"

typedef struct skt_wall_point {
    vec3s position;
    vec3s normal; // on to the floor; zero if no barrier is near
    bool on_line; // or else only somewhere that the body has room
} skt_wall_point;

// The point as it is, with the way that the barriers face there.
skt_wall_point skt_wall_point_at(const skt_near_barriers *around, vec3s position);

// Moves a point straight on to the line, and no farther than the tile's sides; away from the
// barrier only, unless `may_near` it. False if another barrier leaves no room there.
bool skt_move_to_line(const skt_near_barriers *around, vec3s position, bool may_near,
                      skt_wall_point *moved);

// Goes along an axis by whole units, at most `reach`, to the first point that has room. False if
// there is none.
bool skt_seek_room(const skt_near_barriers *around, vec3s way, float reach, vec3s *position);

// Likewise from a point that has room, to the last such within the tile.
vec3s skt_last_with_room(const skt_near_barriers *around, vec3s position, vec3s way, float reach);

// The point of a segment that lacks most room. False if none does.
bool skt_find_pinch(const skt_near_barriers *around, vec3s from, vec3s to, vec3s *pinch);

// Where the tangents at two points meet. That lies outside an arc between them, and is the very
// corner where two walls meet. False if it is no way from one to the other.
bool skt_meet_tangents(const skt_near_barriers *around, skt_wall_point from, skt_wall_point to,
                       vec3s *corner);

// The way that a contour runs at a point.
static inline vec3s skt_tangent_of(skt_wall_point point) {
    return skt_xyz(-point.normal.z, 0, point.normal.x);
}

#endif
