#include "debug/draw_legs.h"

#include "sim/skeletons.h"

static const skt_colour PLANTED = 0x60E080FF;
static const skt_colour SWINGING = 0xFFC040FF;
static const skt_colour SPINE = 0xE0E0E0FF;

static void draw_limb(const skt_pen *pen, const skt_limb *limb, float blend, float reach) {
    vec3s hip = glms_vec3_lerp(limb->before.hip, limb->now.hip, blend);
    vec3s knee = glms_vec3_lerp(limb->before.knee, limb->now.knee, blend);
    vec3s foot = glms_vec3_lerp(limb->before.foot, limb->now.foot, blend);
    skt_pen ink = skt_pen_with(pen, limb->is_planted ? PLANTED : SWINGING, 2);
    skt_pen_label(pen, limb->is_planted ? "planted leg" : "swinging leg");
    skt_pen_line(&ink, hip, knee);
    skt_pen_line(&ink, knee, foot);
    if (limb->has_hold) {
        skt_pen thin = skt_pen_with(pen, skt_faded(ink.colour, 0xA0), 1);
        vec3s normal = limb->hold.normal;
        skt_pen_ring(&thin, skt_along(limb->hold.position, normal, SKT_DRAW_LIFT),
                     skt_is_side_view(pen->frame) ? skt_xyz(0, 0, 1) : normal, reach / 16);
    }
}

static vec3s middle_of(const skt_skeleton *skeleton, uint32_t index, float blend) {
    const skt_body_part *part = &skeleton->parts[index];
    return skt_along(glms_vec3_lerp(part->earlier_pose.position, part->pose.position, blend),
                     part->pose.up, skeleton->trail.radius);
}

void skt_draw_legs(const skt_pen *pen, skt_world *world, uint32_t slot) {
    const skt_skeleton *skeleton = world->entities.skeletons[slot];
    if (!skeleton) {
        return;
    }
    float extent = skeleton->body_rig.spread + skeleton->body_rig.reach +
                   (float)skeleton->trail.count * skeleton->trail.spacing;
    if (!skt_pen_sees(pen, world->entities.registry.actors[slot].position, extent)) {
        return;
    }
    skt_read_skeleton(world, slot);
    skt_pen spine = skt_pen_with(pen, SPINE, 2);
    for (uint32_t i = 0; i < skeleton->part_count; i++) {
        const skt_body_part *part = &skeleton->parts[i];
        for (uint32_t k = 0; k < part->rig->count; k++) {
            draw_limb(pen, &part->limbs[k], world->blend, part->rig->reach);
        }
        if (i > 0) {
            skt_pen_label(pen, "segments");
            skt_pen_line(&spine, middle_of(skeleton, i - 1, world->blend),
                         middle_of(skeleton, i, world->blend));
        }
    }
}
