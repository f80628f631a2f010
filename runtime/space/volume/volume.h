// Free space, as a flying or swimming sphere finds it. Points here are the sphere's centre.
#ifndef SKT_SPACE_VOLUME_VOLUME_H
#define SKT_SPACE_VOLUME_VOLUME_H

#include "geometry/bvh.h"
#include "level/geometry.h"
#include "skitter/body.h"
#include "space/edits.h"

// In radii: the room that a route leaves, and the least that a body is ever left with.
#define SKT_ROUTE_CLEARANCE 0.98F
#define SKT_FLIGHT_CLEARANCE 0.96F

enum {
    SKT_NO_FIXED_AXIS = 3
};

typedef enum skt_element {
    SKT_IN_AIR,
    SKT_IN_WATER,
    SKT_IN_EITHER,
} skt_element;

typedef struct skt_volume {
    const skt_bvh *bvh;        // NULL in empty space
    const skt_nav_area *areas; // those that do not allow its move are solid
    const skt_box *waters;
    uint32_t area_count, water_count;
    skt_element medium; // which its centre keeps to
    float radius;
    float lift;     // from the feet up to the centre
    int fixed_axis; // along which nothing moves in a 2D level
    skt_box bounds; // of the level; only a 2D one confines a body to them
} skt_volume;

// `level` may be NULL.
skt_volume skt_volume_of(const skt_geometry *level, const skt_bvh *bvh, const skt_nav_edits *edits,
                         const skt_body *body);

static inline skt_move skt_move_in(const skt_volume *self) {
    return self->medium == SKT_IN_WATER ? SKT_MOVE_SWIM : SKT_MOVE_FLY;
}

static inline bool skt_is_planar(const skt_volume *self) {
    return self->fixed_axis != SKT_NO_FIXED_AXIS;
}

// The part of a vector that a body can move along.
static inline vec3s skt_free_part(const skt_volume *self, vec3s vector) {
    if (skt_is_planar(self)) {
        vector.raw[self->fixed_axis] = 0;
    }
    return vector;
}

static inline vec3s skt_centre_over(const skt_volume *self, vec3s feet) {
    return skt_along(skt_free_part(self, feet), SKT_UP, self->lift);
}

static inline vec3s skt_feet_under(const skt_volume *self, vec3s centre) {
    return skt_free_part(self, skt_along(centre, SKT_UP, -self->lift));
}

// The nearest solid thing within `reach`. With none, its distance is `reach` and its normal zero.
skt_bvh_hit skt_nearest_solid(const skt_volume *self, vec3s centre, float reach);

// How far a centre is inside the water, or below 0 outside it, and the way farther in.
float skt_depth_in_water(const skt_volume *self, vec3s centre, vec3s *inward);

// Whether the straight way keeps that many radii from everything.
bool skt_is_clear_flight(const skt_volume *self, vec3s from, vec3s to, float radii);

// Pushes a centre away from what is within that many radii, and gives the room that it then has,
// in radii. Between two surfaces it ends near the middle.
float skt_push_clear(const skt_volume *self, vec3s *centre, float radii);

// Moves a centre by up to `reach` to where the body fits, in front of any face that it is in.
bool skt_find_room(const skt_volume *self, vec3s *centre, float reach);

// Whether a centre is inside a solid, as far as the backs of the faces round it tell.
bool skt_is_in_solid(const skt_volume *self, vec3s centre);

// Moves such a centre out, by the nearest side within `reach` where the body fits.
bool skt_leave_solid(const skt_volume *self, vec3s *centre, float reach);

// Moves a centre up or down to within a flier's heights, as far as the way is clear.
vec3s skt_within_heights(const skt_volume *self, const skt_flier *flier, vec3s centre);

#endif
