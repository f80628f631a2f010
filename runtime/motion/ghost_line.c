#include "motion/ghost_line.h"

#include "base/quaternion.h"

// A ghost belongs to no world, and may go farther and faster than one can hold.
static vec3s within_reason(vec3s vector) {
    return glms_vec3_clamp(vector, -SKT_MAX_METRES, SKT_MAX_METRES);
}

skt_line_pose skt_line_at(const skt_race *race, const skt_frame *frame, double time) {
    skt_ghost_pose pose = skt_ghost_sample(race->ghost, time, race->loop);
    skt_quat turn = skt_quat_normalize(pose.rotation);
    vec3s facing = skt_quat_rotate(turn, skt_xyz(1, 0, 0));
    vec3s up = skt_quat_rotate(turn, skt_vec_load(skt_direction_out(frame, SKT_UP)));
    skt_line_pose line = {
        .position = within_reason(skt_point_in(frame, pose.position)),
        .velocity = within_reason(skt_vector_in(frame, pose.velocity)),
        .facing = skt_direction_in(frame, skt_vec_store(facing)),
        .up = skt_direction_in(frame, skt_vec_store(up)),
        .run = pose.run,
    };

    // Across the way that it travels, which a game's models need not call +x; at a crawl, its own.
    vec3s across = glms_vec3_cross(line.velocity, line.up);
    bool is_travelling = glms_vec3_norm2(across) > 0.01F;
    line.right =
        glms_vec3_normalize(is_travelling ? across : glms_vec3_cross(line.facing, line.up));
    return line;
}

float skt_lane_within_walls(const skt_line_pose *at, float offset, const skt_actor *actor,
                            const skt_bvh *bvh) {
    vec3s centre = skt_along(at->position, at->up, actor->radius);
    vec3s side = glms_vec3_scale(at->right, offset < 0 ? -1 : 1);
    skt_bvh_hit wall;
    if (!bvh || offset == 0 ||
        !skt_bvh_ray(bvh, centre, side, fabsf(offset) + actor->radius, SKT_ALL_LAYERS, &wall)) {
        return offset;
    }
    return copysignf(glm_max(wall.distance - actor->radius, 0), offset);
}
