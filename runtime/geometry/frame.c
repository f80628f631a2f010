#include "geometry/frame.h"

#include <cglm/struct/mat3.h>

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SAMPLES = 1023
};

// In metres. Within NEAR_ORIGIN, floats are finer than a tenth of a millimetre.
static const float NEAR_ORIGIN = 1000;
static const float ORIGIN_STEP = 64;

static int compare_floats(const void *a, const void *b) {
    float left = *(const float *)a;
    float right = *(const float *)b;
    return (left > right) - (left < right);
}

// A median, unlike the middle of the bounds, pays no heed to a stray triangle.
static float median_centre(const skt_triangle *triangles, uint32_t count, int axis) {
    float centres[MAX_SAMPLES];
    uint32_t samples = count < MAX_SAMPLES ? count : MAX_SAMPLES;
    for (uint32_t i = 0; i < samples; i++) {
        skt_box box = skt_triangle_bounds(&triangles[(uint64_t)i * count / samples]);
        centres[i] = (box.min.raw[axis] + box.max.raw[axis]) / 2;
    }
    qsort(centres, samples, sizeof *centres, compare_floats);
    return centres[samples / 2];
}

static float origin_for(float centre, float units_per_metre) {
    if (fabsf(centre) <= NEAR_ORIGIN * units_per_metre) {
        return 0;
    }
    // A multiple of a power of two can be subtracted from nearby points without rounding.
    float step = ldexpf(1, ilogbf(ORIGIN_STEP * units_per_metre));
    return roundf(centre / step) * step;
}

bool skt_is_near_origin(skt_level_def def, skt_box bounds) {
    vec3s farthest = glms_vec3_maxv(glms_vec3_negate(bounds.min), bounds.max);
    return glms_vec3_max(farthest) <= NEAR_ORIGIN * def.units_per_metre;
}

skt_frame skt_frame_choose(skt_level_def def, const skt_triangle *triangles, uint32_t count) {
    skt_frame frame = {.up = def.up, .units_per_metre = def.units_per_metre};
    if (count > 0) {
        frame.origin.x = origin_for(median_centre(triangles, count, 0), def.units_per_metre);
        frame.origin.y = origin_for(median_centre(triangles, count, 1), def.units_per_metre);
        frame.origin.z = origin_for(median_centre(triangles, count, 2), def.units_per_metre);
    }
    if (def.wall_height > 0) {
        frame.wall_height = def.up == SKT_Y_DOWN ? 0 : skt_length_in(&frame, def.wall_height);
        frame.origin.z = 0;
    }
    return frame;
}

skt_quat skt_rotation_out(const skt_frame *frame, vec3s core_facing, vec3s core_up) {
    vec3s facing = skt_vec_load(skt_direction_out(frame, core_facing));
    vec3s up = skt_vec_load(skt_direction_out(frame, core_up));

    mat3s axes;
    axes.col[0] = facing;
    up = skt_is_side_view(frame) ? glms_vec3_negate(up) : up;
    axes.col[1] = frame->up != SKT_Z_UP ? up : glms_vec3_cross(up, facing);
    axes.col[2] = frame->up != SKT_Z_UP ? glms_vec3_cross(facing, up) : up;
    versors turn = glms_mat3_quat(axes);
    return (skt_quat){turn.raw[0], turn.raw[1], turn.raw[2], turn.raw[3]};
}
