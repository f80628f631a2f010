// The public calls that read an agent's legs and segments.
#include "skitter/legs.h"

#include "api/check.h"
#include "base/quaternion.h"
#include "sim/skeletons.h"

static skt_vec3 smoothed(const skt_world *world, vec3s before, vec3s now) {
    return skt_point_out(&world->frame, skt_along(now, glms_vec3_sub(before, now), 1 - world->blend));
}

static skt_foot foot_of(const skt_world *world, const skt_limb *limb) {
    bool has_stayed = limb->was_planted && glms_vec3_eqv(limb->before.foot, limb->now.foot);
    return (skt_foot){smoothed(world, limb->before.hip, limb->now.hip),
                      smoothed(world, limb->before.knee, limb->now.knee),
                      smoothed(world, limb->before.foot, limb->now.foot),
                      world->blend < 1 ? has_stayed : limb->is_planted};
}

static skt_body_pose pose_of(const skt_world *world, const skt_body_part *part) {
    const skt_part_pose *before = &part->earlier_pose;
    skt_quat turn = skt_rotation_out(&world->frame, part->pose.facing, part->pose.up);

    // In a side view it turns round at once.
    if (world->blend < 1 && glms_vec3_dot(before->facing, part->pose.facing) > 0) {
        turn = skt_quat_nlerp(skt_rotation_out(&world->frame, before->facing, before->up), turn,
                              world->blend);
    }
    return (skt_body_pose){smoothed(world, before->position, part->pose.position), turn};
}

static skt_status read_skeleton(skt_world *world, skt_entity agent, const skt_skeleton **skeleton,
                              skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *skeleton = skt_read_skeleton(world, self.slot);
    return SKT_OK;
}

skt_status skt_agent_get_feet(skt_world *world, skt_entity agent, skt_foot *feet, uint32_t capacity,
                              uint32_t *count, skt_error *error) {
    SKT_REQUIRE(count && (feet || capacity == 0), error);
    const skt_skeleton *skeleton;
    SKT_TRY(read_skeleton(world, agent, &skeleton, error));
    *count = skeleton ? skeleton->limb_count : 0;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        feet[i] = foot_of(world, &skeleton->limbs[i]);
    }
    return SKT_OK;
}

skt_status skt_agent_get_segments(skt_world *world, skt_entity agent, skt_body_pose *poses,
                                  uint32_t capacity, uint32_t *count, skt_error *error) {
    SKT_REQUIRE(count && (poses || capacity == 0), error);
    const skt_skeleton *skeleton;
    SKT_TRY(read_skeleton(world, agent, &skeleton, error));
    *count = skeleton ? skeleton->part_count - 1 : 0;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        poses[i] = pose_of(world, &skeleton->parts[i + 1]);
    }
    return SKT_OK;
}

skt_status skt_agent_get_body_pose(skt_world *world, skt_entity agent, skt_body_pose *pose,
                                   skt_error *error) {
    SKT_REQUIRE(pose, error);
    const skt_skeleton *skeleton;
    SKT_TRY(read_skeleton(world, agent, &skeleton, error));
    if (skeleton && skeleton->body_rig.count > 0) {
        *pose = pose_of(world, &skeleton->parts[0]);
        return SKT_OK;
    }
    skt_entity_view view;
    SKT_TRY(skt_entity_get(world, agent, &view, error));
    pose->position = view.smoothed;
    return skt_entity_get_rotation(world, agent, &pose->rotation, error);
}
