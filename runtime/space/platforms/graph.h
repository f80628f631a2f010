// A side view as one class of body finds it: spans to stand on, and links between them.
//
// Everything is about the body's *anchor*, the middle of the bottom of its upright box, in metres
// with y up. Walls are grown by the box, so that the body itself is only a point.
#ifndef SKT_SPACE_PLATFORMS_GRAPH_H
#define SKT_SPACE_PLATFORMS_GRAPH_H

#include "curve/arc.h"
#include "geometry/flat/map.h"
#include "space/edits.h"
#include "space/route.h"

// By this much a box may overlap a wall, so that one as wide as a shaft is let through.
#define SKT_TOUCH 0.0005
// Points this near to a span are on it.
#define SKT_ON_SPAN 0.003F
// Of a one-way platform, which stops only what comes down through it.
#define SKT_ONE_WAY_DEPTH 0.01

// Time in the air is counted so that a body is `time * time` below the top of its arc, whatever the
// gravity. Air speeds are in metres to that unit.
typedef struct skt_platform_class {
    float radius, height, crouch;
    float climb, steepest_rise; // the second for each metre across
    float highest_arc, highest_ledge, deepest_drop;
    float air_speed, sprint_air_speed;
    skt_layers avoid;
    bool air_control, crawls, climbs_ladders;
    bool is_padded; // its arcs are flown by a game's physics, which needs room for error
    float costs[SKT_MAX_TERRAINS]; // of terrains 1 and up
} skt_platform_class;

typedef enum skt_hull_kind {
    SKT_HULL_SOLID,
    SKT_HULL_ONE_WAY,
    SKT_HULL_PIT,
    SKT_HULL_BARRED, // by an area or a terrain
} skt_hull_kind;

// Where an anchor may not be: the inside of a rectangle, less two corners if it is slanted.
typedef struct skt_hull {
    skt_rect bounds;
    skt_vec2 normal;     // upwards; zero unless it is slanted
    double low, high;    // along the normal
    double right_so_far; // the farthest that it, or any before it in its band, reaches
    skt_vec2 outwards;   // from the face that it was grown from; zero for a box
    skt_moves barred;
    uint8_t kind; // skt_hull_kind
    uint8_t layer;
} skt_hull;

// A band and a place in it, as the `poly` of a skt_place.
typedef skt_poly_id skt_span_id;

enum {
    SKT_SPAN_BITS = 16,
    SKT_MOST_AIR_TURNS = 5,

    // A span's kind is a skt_surface, or this.
    SKT_SPAN_LADDER = SKT_SURFACE_AIR,
    SKT_LADDERS = 1U << SKT_SPAN_LADDER,
    SKT_FLOORS = 1U << SKT_SURFACE_FLOOR,
    SKT_ALL_SPANS = SKT_ANY_SURFACE | SKT_LADDERS,
};

// Where a body's speed across changes in the air.
typedef struct skt_air_turn {
    float share; // of the flight's time
    float shift; // from the take-off
} skt_air_turn;

typedef struct skt_air_steering {
    uint32_t count;
    skt_air_turn turns[SKT_MOST_AIR_TURNS];
} skt_air_steering;

// Where a flight is at a share of its time, and its speed across, in metres to the whole time.
static inline vec3s skt_steered_point(skt_arc arc, const skt_air_steering *steering, float share,
                                      float *speed) {
    uint32_t next = 0;
    while (next < steering->count && steering->turns[next].share <= share) {
        next++;
    }
    skt_air_turn from = next > 0 ? steering->turns[next - 1] : (skt_air_turn){0, 0};
    skt_air_turn to =
        next < steering->count ? steering->turns[next] : (skt_air_turn){1, arc.to.x - arc.from.x};
    *speed = to.share > from.share ? (to.shift - from.shift) / (to.share - from.share) : 0;
    return skt_xyz(arc.from.x + from.shift + *speed * (share - from.share),
                   skt_arc_at(arc, share).y, 0);
}

// A flight, or with no `lift` the way on to a ladder or off one.
typedef struct skt_platform_link {
    skt_span_id to;
    float cost;
    vec2s take_off, landing;
    float slide[2]; // how far left and right the whole flight may be shifted
    float lift;     // see curve/arc.h
    uint8_t move;   // skt_move
    uint8_t rank;   // 0 for the roomiest and plainest; see flight_fit.h
    bool drops_through;
    skt_air_steering steering;
} skt_platform_link;

// A straight stretch, with open space on its left. So floors run to the right; ladders run up.
typedef struct skt_span {
    skt_vec2 ends[2];
    skt_span_id next[2]; // on from each end, without leaving the surface
    skt_platform_link *links;
    uint32_t link_count;
    float cost; // of a metre
    uint8_t kind;
    bool is_low;         // only a crouching body fits
    bool is_linked;      // whether its links are up to date
    double right_so_far; // as a hull's
    skt_rect examined;   // all that its links depend on
} skt_span;

// A level strip of the map. Its hulls and spans are in order from the left.
typedef struct skt_band {
    skt_hull *hulls; // all that reach into it
    skt_span *spans; // cut off at its edges
    uint32_t hull_count, span_count;
    uint32_t first_span; // how many the bands below hold
} skt_band;

typedef struct skt_platforms {
    skt_platform_class body;
    const skt_flat_map *map;
    skt_rect bounds; // that an anchor keeps within; it may leave at the top
    double band_height;
    skt_band *bands; // from the bottom up
    uint32_t band_count, span_count;
    float cheapest;      // metre of any span, or 1
    bool is_priced;      // whether any span costs other than 1
    skt_nav_edits edits; // its own copies of those that it has
    uint64_t revision;   // changes whenever it does
} skt_platforms;

static inline skt_vec2 skt_side_point(vec3s point) {
    return (skt_vec2){point.x, point.y};
}

static inline vec3s skt_side_vector(skt_vec2 point) {
    return skt_xyz((float)point.x, (float)point.y, 0);
}

// Between core space and a map's, whose y runs down.
static inline skt_vec2 skt_flipped(skt_vec2 point) {
    return (skt_vec2){point.x, 0 - point.y};
}

static inline skt_rect skt_flipped_rect(skt_rect rect) {
    return (skt_rect){{rect.min.x, 0 - rect.max.y}, {rect.max.x, 0 - rect.min.y}};
}

static inline skt_rect skt_side_rect(skt_box box) {
    return (skt_rect){skt_side_point(box.min), skt_side_point(box.max)};
}

// Where the anchors are of the boxes that overlap a rectangle.
static inline skt_rect skt_grown_by_body(const skt_platform_class *body, skt_rect rect) {
    double half = body->radius - SKT_TOUCH;
    return (skt_rect){{rect.min.x - half, rect.min.y - (body->height - SKT_TOUCH)},
                      {rect.max.x + half, rect.max.y}};
}

static inline double skt_band_bottom(const skt_platforms *self, int32_t band) {
    return self->bounds.min.y + band * self->band_height;
}

// It may lie outside the map.
static inline int32_t skt_band_at(const skt_platforms *self, double y) {
    const double far = 1e8;
    double bands = (y - self->bounds.min.y) / self->band_height;
    int32_t band = (int32_t)floor(bands < -far ? -far : (bands > far ? far : bands));
    return band + (y >= skt_band_bottom(self, band + 1)) - (y < skt_band_bottom(self, band));
}

// Outside the map, one that is empty.
static inline const skt_band *skt_band_of(const skt_platforms *self, int32_t band) {
    static const skt_band EMPTY = {0};
    return band >= 0 && (uint32_t)band < self->band_count ? &self->bands[band] : &EMPTY;
}

// The bands of the map between two heights; `first` is above `last` if there are none.
typedef struct skt_band_range {
    int32_t first, last;
} skt_band_range;

static inline skt_band_range skt_bands_between(const skt_platforms *self, double low, double high) {
    int32_t first = skt_band_at(self, low);
    int32_t last = skt_band_at(self, high);
    return (skt_band_range){first > 0 ? first : 0, last < (int32_t)self->band_count
                                                       ? last
                                                       : (int32_t)self->band_count - 1};
}

static inline skt_span_id skt_span_id_of(int32_t band, uint32_t index) {
    return (uint32_t)band << SKT_SPAN_BITS | index;
}

static inline uint32_t skt_span_index(skt_span_id id) {
    return id & ((1U << SKT_SPAN_BITS) - 1);
}

static inline skt_span *skt_span_of(const skt_platforms *self, skt_span_id id) {
    return &self->bands[id >> SKT_SPAN_BITS].spans[skt_span_index(id)];
}

static inline skt_rect skt_span_bounds(const skt_span *span) {
    return skt_rect_round(span->ends, 2);
}

static inline bool skt_is_level_span(const skt_span *span) {
    return span->ends[0].y == span->ends[1].y;
}

// Where a flight may begin or end on a level span. Its very tips are left out, or a body could both
// pass a wall and stand on it, at one x.
static inline skt_rect skt_sure_footing(const skt_span *span) {
    skt_rect bounds = skt_span_bounds(span);
    double inset = skt_fmin(SKT_TOUCH, (bounds.max.x - bounds.min.x) / 2);
    bounds.min.x += inset;
    bounds.max.x -= inset;
    return bounds;
}

static inline double skt_distance_between(skt_vec2 a, skt_vec2 b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline double skt_span_length(const skt_span *span) {
    return skt_distance_between(span->ends[0], span->ends[1]);
}

static inline vec3s skt_span_direction(const skt_span *span) {
    double length = skt_span_length(span);
    return skt_side_vector((skt_vec2){(span->ends[1].x - span->ends[0].x) / length,
                                      (span->ends[1].y - span->ends[0].y) / length});
}

// A body on a ladder stays upright.
static inline vec3s skt_span_normal(const skt_span *span) {
    vec3s along = skt_span_direction(span);
    return span->kind == SKT_SPAN_LADDER ? SKT_UP : skt_xyz(0 - along.y, along.x, 0);
}

// How far along a span its nearest point to another is, from 0 to 1.
static inline double skt_share_of_span(const skt_span *span, skt_vec2 point) {
    skt_vec2 way = {span->ends[1].x - span->ends[0].x, span->ends[1].y - span->ends[0].y};
    double share = ((point.x - span->ends[0].x) * way.x + (point.y - span->ends[0].y) * way.y) /
                   (way.x * way.x + way.y * way.y);
    return share < 0 ? 0 : (share > 1 ? 1 : share);
}

static inline skt_vec2 skt_nearest_on_span(const skt_span *span, skt_vec2 point) {
    return skt_point_between(span->ends[0], span->ends[1], skt_share_of_span(span, point));
}

#endif
