// Oriented boxes, which are turned about their upright centre line.
#ifndef SKT_GEOMETRY_OBB_H
#define SKT_GEOMETRY_OBB_H

#include "geometry/pose.h"

typedef struct skt_obb {
    skt_box box; // before it is turned
    skt_turn turn;
} skt_obb;

static inline vec3s skt_turned_about(skt_box box, skt_turn turn, vec3s point) {
    if (!skt_is_turned(turn)) {
        return point;
    }
    vec3s pivot = skt_flat(glms_vec3_center(box.min, box.max));
    return glms_vec3_add(pivot, skt_turned(turn, glms_vec3_sub(point, pivot)));
}

// To where a point would be against `box`, and back.
static inline vec3s skt_into_obb(skt_obb obb, vec3s point) {
    return skt_turned_about(obb.box, skt_turn_back(obb.turn), point);
}

static inline vec3s skt_out_of_obb(skt_obb obb, vec3s point) {
    return skt_turned_about(obb.box, obb.turn, point);
}

static inline vec3s skt_obb_corner(skt_obb obb, unsigned index) {
    return skt_out_of_obb(obb, skt_box_corner(obb.box, index));
}

static inline skt_box skt_obb_bounds(skt_obb obb) {
    if (!skt_is_turned(obb.turn)) {
        return obb.box;
    }
    return skt_box_join(skt_box_between(skt_obb_corner(obb, 0), skt_obb_corner(obb, 7)),
                        skt_box_between(skt_obb_corner(obb, 1), skt_obb_corner(obb, 4)));
}

// A quarter turn gives a plain box.
static inline skt_obb skt_obb_of(skt_box box, skt_turn turn) {
    skt_obb obb = {box, turn};
    return turn.sine == 0 || turn.versine == 1 ? (skt_obb){skt_obb_bounds(obb)} : obb;
}

// From the closest point of the box to a point; zero inside it.
static inline vec3s skt_offset_from_obb(skt_obb obb, vec3s point) {
    vec3s local = skt_into_obb(obb, point);
    vec3s offset = glms_vec3_sub(local, skt_box_clamp(obb.box, local));
    return skt_is_turned(obb.turn) ? skt_turned(obb.turn, offset) : offset;
}

static inline float skt_distance_to_obb(skt_obb obb, vec3s point) {
    return skt_distance_to_box(obb.box, skt_into_obb(obb, point));
}

static inline bool skt_obb_holds(skt_obb obb, vec3s point) {
    return skt_box_holds(obb.box, skt_into_obb(obb, point));
}

static inline bool skt_segment_meets_obb(vec3s from, vec3s to, skt_obb obb, float margin) {
    return skt_segment_meets_box(skt_into_obb(obb, from), skt_into_obb(obb, to), obb.box, margin);
}

static inline skt_obb skt_posed_obb(skt_pose pose, skt_obb local) {
    vec3s centre = glms_vec3_center(local.box.min, local.box.max);
    vec3s half = glms_vec3_sub(local.box.max, centre);
    centre = skt_posed(pose, centre);
    return skt_obb_of((skt_box){glms_vec3_sub(centre, half), glms_vec3_add(centre, half)},
                      skt_add_turns(pose.turn, local.turn));
}

static inline bool skt_same_obb(skt_obb a, skt_obb b) {
    return glms_vec3_eqv(a.box.min, b.box.min) &&
           skt_same_pose((skt_pose){a.box.max, a.turn}, (skt_pose){b.box.max, b.turn});
}

static inline uint64_t skt_digest_obb(uint64_t digest, skt_obb obb) {
    return skt_digest_pose(skt_digest_point(digest, obb.box.min),
                           (skt_pose){obb.box.max, obb.turn});
}

#endif
