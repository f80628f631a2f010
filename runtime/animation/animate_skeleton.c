#include "animation/animate_skeleton.h"

#include "animation/animate_part.h"
#include "animation/stepping.h"

// The share of a turn by which each segment's legs are behind the last's, so that a wave runs back.
static const float WAVE_DELAY = 0.4F;

static const float SEGMENT_TURN_RATE = 4 * GLM_PIf; // radians a second

// In reaches, and in metres a second: a body that goes farther and faster has been put there.
static const float LONGEST_MOVE = 1;
static const float FASTEST_MOVE = 30;

static skt_cue cue_for_segment(const skt_skeleton *self, uint32_t index, const skt_cue *body,
                               bool is_planar) {
    const skt_trail *trail = &self->trail;
    const float half = SKT_MARKS_PER_SEGMENT / 2.0F;
    float marks = (float)(index * SKT_MARKS_PER_SEGMENT);
    skt_trail_mark mark = skt_trail_at(trail, marks);
    vec3s tangent = glms_vec3_sub(skt_trail_at(trail, marks - half).centre,
                                  skt_trail_at(trail, marks + half).centre);
    vec3s any = is_planar ? skt_xyz(mark.up.y, -mark.up.x, 0)
                          : glms_vec3_normalize(glms_vec3_ortho(mark.up));
    vec3s before = self->is_awake ? self->parts[index].base.facing : body->base.facing;
    before = skt_direction_or(skt_in_plane(before, mark.up), any);
    vec3s facing = skt_direction_or(skt_in_plane(tangent, mark.up), before);

    // Where the head has doubled back, the trail turns all at once.
    if (self->is_awake && !is_planar) {
        facing = skt_turn_towards(before, facing, SEGMENT_TURN_RATE * body->dt, mark.up);
    }
    return (skt_cue){.base = {skt_along(mark.centre, mark.up, -trail->radius), facing, mark.up},
                     .is_supported = mark.is_supported,
                     .core_height = trail->radius,
                     .way_left = body->way_left,
                     .dt = body->dt};
}

static bool has_been_moved(const skt_skeleton *self, const skt_cue *cue) {
    float reach = self->body_rig.count > 0 ? self->body_rig.reach : self->def.build.radius;
    return glms_vec3_distance(self->parts[0].base.position, cue->base.position) >
           glm_max(LONGEST_MOVE * reach, FASTEST_MOVE * cue->dt);
}

static void reset(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue) {
    self->is_awake = false;
    skt_reset_part(&self->parts[0], ground, cue);
    for (uint32_t i = 1; i < self->part_count; i++) {
        skt_cue own = cue_for_segment(self, i, cue, ground->is_planar);
        skt_reset_part(&self->parts[i], ground, &own);
    }
    self->is_awake = true;
}

// Gives whether the trail has been laid afresh.
static bool keep_trail(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue) {
    return self->part_count > 1 && skt_extend_trail(&self->trail, ground, cue);
}

void skt_forget_skeleton(skt_skeleton *self) {
    if (self) {
        self->is_awake = self->trail.is_laid = false;
    }
}

void skt_wake_skeleton(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue) {
    if (!self->is_awake || has_been_moved(self, cue)) {
        (void)keep_trail(self, ground, cue);
        reset(self, ground, cue);
    }
}

void skt_animate_skeleton(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue) {
    bool is_new = keep_trail(self, ground, cue);
    if (!self->is_awake) {
        return;
    }
    if (is_new || has_been_moved(self, cue)) {
        reset(self, ground, cue);
        return;
    }
    if (cue->dt == 0) {
        for (uint32_t i = 0; i < self->part_count; i++) {
            skt_hold_part(&self->parts[i]);
        }
        return;
    }
    skt_animate_part(&self->parts[0], ground, cue, -1);
    if (self->segment_rig.count > 0) {
        float speed = glms_vec3_norm(self->parts[1].velocity);
        float gain = glm_min(skt_stepping_rate(&self->segment_rig, speed) * cue->dt, 1);
        self->wave = fmodf(self->wave + gain, 2);
    }
    for (uint32_t i = 1; i < self->part_count; i++) {
        skt_cue own = cue_for_segment(self, i, cue, ground->is_planar);
        float phase = fmodf(self->wave + (float)i * (2 - WAVE_DELAY), 2);
        skt_animate_part(&self->parts[i], ground, &own, phase);
    }
}

void skt_carry_skeleton(skt_skeleton *self, const skt_carriage *carriage, bool rides) {
    if (rides && self->trail.is_laid) {
        skt_carry_trail(&self->trail, carriage);
    }
    for (uint32_t i = 0; self->is_awake && i < self->part_count; i++) {
        skt_carry_part(&self->parts[i], carriage, rides);
    }
}
