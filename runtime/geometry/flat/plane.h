// Rectangles and kinds of ground in a 2D level.
#ifndef SKT_GEOMETRY_FLAT_PLANE_H
#define SKT_GEOMETRY_FLAT_PLANE_H

#include <math.h>

#include "base/maths.h"
#include "skitter/flat.h"

// A skt_terrain, or one of these. Of two that are not terrains, the greater lies on top.
typedef uint8_t skt_flat_kind;
enum {
    SKT_FLAT_FLOOR = SKT_NO_TERRAIN,
    SKT_FLAT_VOID = SKT_MAX_TERRAINS + 1, // outside the map
    SKT_FLAT_LADDER,                      // these three only in a side view
    SKT_FLAT_ONE_WAY,
    SKT_FLAT_CROSSED_LADDER, // by a one-way platform, in one cell
    SKT_FLAT_PIT,
    SKT_FLAT_WALL,
};

// What is there once one kind has been drawn over another.
static inline skt_flat_kind skt_kind_over(skt_flat_kind under, skt_flat_kind kind) {
    if (under > SKT_FLAT_VOID && kind > SKT_FLAT_VOID && under < SKT_FLAT_PIT &&
        kind < SKT_FLAT_PIT && under != kind) {
        return SKT_FLAT_CROSSED_LADDER;
    }
    return under < SKT_FLAT_VOID || kind > under ? kind : under;
}

// A set of kinds, one bit each.
typedef uint64_t skt_flat_kinds;
#define SKT_FLAT_WALLS (1ULL << SKT_FLAT_WALL)
#define SKT_FLAT_HOLES (1ULL << SKT_FLAT_VOID | 1ULL << SKT_FLAT_PIT)

static inline bool skt_has_kind(skt_flat_kinds kinds, skt_flat_kind kind) {
    return (kinds >> kind & 1) != 0;
}

typedef struct skt_rect {
    skt_vec2 min, max;
} skt_rect;

#define SKT_NO_RECT ((skt_rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline skt_rect skt_rect_join(skt_rect a, skt_rect b) {
    return (skt_rect){
        {a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y},
        {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y}};
}

static inline skt_rect skt_rect_round(const skt_vec2 *points, size_t count) {
    skt_rect rect = SKT_NO_RECT;
    for (size_t i = 0; i < count; i++) {
        rect = skt_rect_join(rect, (skt_rect){points[i], points[i]});
    }
    return rect;
}

static inline skt_rect skt_rect_grown(skt_rect rect, double margin) {
    return (skt_rect){{rect.min.x - margin, rect.min.y - margin},
                      {rect.max.x + margin, rect.max.y + margin}};
}

static inline bool skt_rects_touch(skt_rect a, skt_rect b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// In the order that gives a positive area.
static inline void skt_rect_corners(skt_rect rect, skt_vec2 corners[4]) {
    corners[0] = rect.min;
    corners[1] = (skt_vec2){rect.max.x, rect.min.y};
    corners[2] = rect.max;
    corners[3] = (skt_vec2){rect.min.x, rect.max.y};
}

// Positive on the inner side of the edge from `a` to `b` of an outline whose area is positive.
static inline double skt_side_of(skt_vec2 a, skt_vec2 b, skt_vec2 point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static inline skt_vec2 skt_point_between(skt_vec2 from, skt_vec2 to, double share) {
    return (skt_vec2){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static inline double skt_outline_area(const skt_vec2 *corners, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += skt_side_of(corners[0], corners[i - 1], corners[i]);
    }
    return twice / 2;
}

#endif
