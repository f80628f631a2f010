// Converts between the game's space and core space, so that nothing below the public API has to
// think about axes or units.
#ifndef SKT_GEOMETRY_FRAME_H
#define SKT_GEOMETRY_FRAME_H

#include "geometry/triangle.h"
#include "skitter/level.h"

typedef struct skt_frame {
    skt_axis up;
    float units_per_metre;
    skt_vec3 origin;   // in game space; not zero for a far-off level, whose floats would be coarse
    float wall_height; // in metres; above 0 only in a 2D level that is seen from above
} skt_frame;

static inline bool skt_is_2d(const skt_frame *frame) {
    return frame->wall_height > 0;
}

static inline bool skt_is_side_view(const skt_frame *frame) {
    return frame->up == SKT_Y_DOWN;
}

// Whether any triangles within some bounds, in game space, leave a frame's origin at zero.
bool skt_is_near_origin(skt_level_def def, skt_box bounds);

// The frame for a level whose triangles are given in game space.
skt_frame skt_frame_choose(skt_level_def def, const skt_triangle *triangles, uint32_t count);

// Both spaces are right-handed, so triangles keep their winding.
static inline vec3s skt_direction_in(const skt_frame *frame, skt_vec3 v) {
    if (frame->up == SKT_Y_DOWN) {
        return skt_xyz(v.x, 0 - v.y, 0);
    }
    return frame->up == SKT_Z_UP ? skt_xyz(v.x, v.z, -v.y) : skt_xyz(v.x, v.y, v.z);
}

static inline skt_vec3 skt_direction_out(const skt_frame *frame, vec3s v) {
    // 0 - z rather than -z, which would show users a negative zero.
    if (frame->up == SKT_Y_DOWN) {
        return (skt_vec3){v.x, 0 - v.y, 0};
    }
    return frame->up == SKT_Z_UP ? (skt_vec3){v.x, 0 - v.z, v.y} : (skt_vec3){v.x, v.y, v.z};
}

// The rotation that turns +x to a facing, and the level's up axis to an up.
skt_quat skt_rotation_out(const skt_frame *frame, vec3s core_facing, vec3s core_up);

static inline float skt_length_in(const skt_frame *frame, float length) {
    return length / frame->units_per_metre;
}

static inline float skt_length_out(const skt_frame *frame, float length) {
    return length * frame->units_per_metre;
}

// Offsets and velocities.
static inline vec3s skt_vector_in(const skt_frame *frame, skt_vec3 v) {
    return glms_vec3_divs(skt_direction_in(frame, v), frame->units_per_metre);
}

static inline skt_vec3 skt_vector_out(const skt_frame *frame, vec3s v) {
    return skt_direction_out(frame, glms_vec3_scale(v, frame->units_per_metre));
}

static inline vec3s skt_point_in(const skt_frame *frame, skt_vec3 p) {
    skt_vec3 origin = frame->origin;
    return skt_vector_in(frame, (skt_vec3){p.x - origin.x, p.y - origin.y, p.z - origin.z});
}

static inline skt_vec3 skt_point_out(const skt_frame *frame, vec3s p) {
    skt_vec3 origin = frame->origin;
    skt_vec3 offset = skt_vector_out(frame, p);
    return (skt_vec3){origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
}

#endif
