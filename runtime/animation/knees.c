#include "animation/knees.h"

#include "base/memory.h"

// The share of the way to its natural bend that a knee goes in a step. Above a half, it can flip.
static const float RELAXING = 0.6F;

// The share of a leg's reach that its knee keeps from the level.
static const float CLEARANCE = 0.02F;

// The knee can be anywhere on a circle round the line from hip to foot.
typedef struct circle {
    vec3s centre, axis;
    float radius;
} circle;

static circle circle_of(const skt_leg_shape *shape, const skt_joints *joints, vec3s up) {
    vec3s line = glms_vec3_sub(joints->foot, joints->hip);
    float length = glm_max(glms_vec3_norm(line), 1e-6F);
    float upper = shape->upper;
    float along = (upper * upper - shape->lower * shape->lower + length * length) / (2 * length);
    along = glm_clamp(along, -upper, upper);
    vec3s axis = length > 1e-6F ? glms_vec3_scale(line, 1 / length) : glms_vec3_negate(up);
    return (circle){skt_along(joints->hip, axis, along), axis,
                    sqrtf(upper * upper - along * along)};
}

// The unit vector across the axis that is nearest to `way`.
static vec3s across(const circle *ring, vec3s way, bool is_planar) {
    vec3s part = skt_in_plane(way, ring->axis);
    float length = glms_vec3_norm(part);
    if (length > 1e-3F) {
        return glms_vec3_scale(part, 1 / length);
    }
    return is_planar ? skt_xyz(-ring->axis.y, ring->axis.x, 0)
                     : glms_vec3_normalize(glms_vec3_ortho(ring->axis));
}

// One look at what is near serves until the knee leaves the room that was found.
static bool is_in_the_open(skt_limb *limb, const skt_ground *ground, vec3s core, vec3s knee,
                           float reach) {
    if (!ground->bvh) {
        return true;
    }
    // A face may come between the body and that room.
    if (skt_bvh_blocked(ground->bvh, core, knee, SKT_ALL_LAYERS)) {
        return false;
    }
    if (glms_vec3_distance2(knee, limb->clear_centre) < glm_pow2(limb->clear_radius)) {
        return true;
    }
    skt_bvh_hit hit;
    bool is_near = skt_bvh_closest(ground->bvh, knee, reach / 2, SKT_ALL_LAYERS, &hit);
    float room = (is_near ? hit.distance : reach / 2) - CLEARANCE * reach;
    if (room > 0 && !(is_near && hit.back_face)) {
        limb->clear_centre = knee;
        limb->clear_radius = room;
    }
    return room > 0;
}

static bool try_bend(skt_limb *limb, const skt_ground *ground, vec3s core, const circle *ring,
                     vec3s bend, float reach) {
    vec3s knee = skt_along(ring->centre, bend, ring->radius);
    if (!is_in_the_open(limb, ground, core, knee, reach)) {
        return false;
    }
    limb->bend = bend;
    limb->now.knee = knee;
    return true;
}

static void bend_knee(skt_limb *limb, const skt_ground *ground, vec3s core, const circle *ring,
                      vec3s natural, float reach) {
    vec3s wanted = glms_vec3_lerp(limb->bend, across(ring, natural, ground->is_planar), RELAXING);
    if (try_bend(limb, ground, core, ring, across(ring, wanted, ground->is_planar), reach)) {
        return;
    }
    static const float TWISTS[] = {0, 20, -20, 45, -45, 75, -75, 110, -110, 145, -145};
    vec3s kept = across(ring, limb->bend, ground->is_planar);
    for (size_t i = 0; i < (ground->is_planar ? 1 : SKT_COUNT_OF(TWISTS)); i++) {
        vec3s bend = skt_rotate(kept, glm_rad(TWISTS[i]), ring->axis);
        if (try_bend(limb, ground, core, ring, bend, reach)) {
            return;
        }
    }
    if (try_bend(limb, ground, core, ring, glms_vec3_negate(kept), reach)) {
        return;
    }
    // There is no room for the leg as it is, so its bones give.
    limb->bend = kept;
    limb->now.knee = skt_stop_at_level(ground, core, skt_along(ring->centre, kept, ring->radius));
}

void skt_bend_knees(skt_body_part *self, const skt_ground *ground, vec3s core) {
    skt_axes axes = skt_axes_of(self, &self->pose, ground->is_planar);
    for (uint32_t i = 0; i < self->rig->count; i++) {
        const skt_leg_shape *shape = &self->rig->legs[i];
        skt_limb *limb = &self->limbs[i];
        vec3s natural = skt_from_axes(&axes, SKT_ZERO, shape->bend);
        // A leg that wraps round an edge, or is up a wall, bends away from that face.
        if (limb->has_hold && !self->rig->is_upright) {
            natural = skt_along(natural, limb->hold.normal, 0.6F);
        }
        limb->clear_radius = ground->has_changed ? 0 : limb->clear_radius;
        circle ring = circle_of(shape, &limb->now, self->pose.up);
        bend_knee(limb, ground, core, &ring, natural, skt_reach_of(shape));
    }
}
