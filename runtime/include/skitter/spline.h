// Smooth curves, measured by arc length. They belong to no world, and are in the game's space.
#ifndef SKITTER_SPLINE_H
#define SKITTER_SPLINE_H

#include "skitter/base.h"

// Immutable, and counts references.
typedef struct skt_spline skt_spline;

// A curve through at least two different points. A closed one runs on back to the first.
SKT_API skt_status skt_spline_through(const skt_vec3 *points, size_t count, bool closed,
                                      skt_spline **spline, skt_error *error);

typedef enum skt_side {
    SKT_SIDE_SHORTER,
    SKT_SIDE_LEFT, // anticlockwise about `up`
    SKT_SIDE_RIGHT,
} skt_side;

typedef struct skt_turn_def {
    skt_vec3 from;
    skt_vec3 facing; // default +x
    skt_vec3 to;
    skt_vec3 up;         // default +y
    float turn_radius;   // above 0; default 1
    skt_side side;       // default SKT_SIDE_SHORTER
    float stop_distance; // how far short of `to` the straight run ends; default 0
} skt_turn_def;

SKT_API skt_turn_def skt_turn_defaults(void);

// A curve that leaves `from` along `facing`, turns no tighter than `turn_radius` until it heads at
// `to`, and then runs straight towards it. Gives SKT_UNREACHABLE if `to` lies inside the turn on
// the chosen `side`.
SKT_API skt_status skt_spline_turn(const skt_turn_def *def, skt_spline **spline, skt_error *error);

// Releasing NULL does nothing.
SKT_API void skt_spline_retain(skt_spline *spline);
SKT_API void skt_spline_release(skt_spline *spline);

SKT_API float skt_spline_length(const skt_spline *spline);
SKT_API bool skt_spline_closed(const skt_spline *spline);

// The position and unit tangent at a distance, which is clamped to an open curve and wraps round a
// closed one. Either result may be NULL.
SKT_API void skt_spline_at(const skt_spline *spline, float distance, skt_vec3 *position,
                           skt_vec3 *tangent);

// The distance along the curve of its closest point to `point`.
SKT_API float skt_spline_closest(const skt_spline *spline, skt_vec3 point);

// How many equal legs, none longer than `spacing`, make up the curve. Waypoint i, from 0 to that
// count, is at i * length / count.
SKT_API skt_status skt_spline_count_legs(const skt_spline *spline, float spacing, uint32_t *count,
                                         skt_error *error);

// A spline is a chain of cubic Bezier pieces, and so 3n + 1 control points. These are its exact
// stored form: a spline made from another's controls gives the same answers to the last bit.
SKT_API const skt_vec3 *skt_spline_controls(const skt_spline *spline, size_t *count);
SKT_API skt_status skt_spline_from_controls(const skt_vec3 *controls, size_t count, bool closed,
                                            skt_spline **spline, skt_error *error);

#endif
