// What a body's leaps allow, and fitting an arc between two pieces of floor.
#ifndef SKT_SPACE_NAVMESH_LINKS_LEAP_H
#define SKT_SPACE_NAVMESH_LINKS_LEAP_H

#include "space/navmesh/links/arc_clearance.h"

enum {
    SKT_LIFT_CHOICES = 4
};

// A straight way off the mesh and on to it again, as short as the mesh allows.
typedef struct skt_leap_crossing {
    skt_place from, to;
    vec3s direction; // flat and unit
    float gap;       // between the floor's real edges
} skt_leap_crossing;

// A crossing made good: a link whose stretches are single points, and the choices that led to it.
typedef struct skt_leap {
    skt_link link;
    uint8_t stance, lift_choice;
} skt_leap;

// The highest that a landing can be above its take-off, and the farthest below.
float skt_most_rise(const skt_navmesh *mesh);
float skt_most_fall(const skt_navmesh *mesh);

// No longer crossing can be made, with a landing that much higher.
float skt_longest_crossing(const skt_navmesh *mesh, float rise);

// How far a take-off can be from its crossing's start, and from its landing as seen from above.
float skt_most_setback(const skt_navmesh *mesh);
float skt_longest_flight(const skt_navmesh *mesh);

float skt_run_up_for(float gap);

// Whether a wall too tall to leap stands right ahead.
bool skt_faces_wall(const skt_navmesh *mesh, vec3s feet, vec3s direction);

// Whether such a wall stands anywhere between two places, with no way under it.
bool skt_is_walled_off(const skt_navmesh *mesh, vec3s from, vec3s to);

// Narrows a gap that is just too wide for a move, if the floors beside its line come closer
// together.
void skt_measure_between_corners(const skt_navmesh *mesh, skt_leap_crossing *crossing);

// The lifts worth trying, the most natural first; 0 for a choice that adds nothing.
float skt_choose_lift(const skt_navmesh *mesh, vec3s from, vec3s to, skt_move move, int choice);

// Tries moves, take-offs, landings and lifts until an arc is clear.
bool skt_fit_leap(const skt_navmesh *mesh, const skt_leap_crossing *crossing, skt_leap *leap);

// Makes the choices of `model` for another crossing, and keeps its lift. Does not sweep the arc.
bool skt_repeat_leap(const skt_navmesh *mesh, const skt_leap_crossing *crossing,
                     const skt_leap *model, skt_link *link);

#endif
