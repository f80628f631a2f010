#include "animation/skeleton.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

// In metres.
static const float LEAST_SPACING = 0.005F;
static const float MOST_SPACING = 200;

void skt_skeleton_destroy(skt_skeleton *self) {
    if (self) {
        SKT_FREE_ALL(self->def.layouts, self->shapes, self->parts, self->limbs, self->trail.marks,
                     self);
    }
}

static uint32_t count_layout(const skt_legs *legs) {
    return legs && legs->layout ? legs->count : 0;
}

static skt_legs copy_legs(const skt_legs *legs, skt_leg_def *room) {
    skt_legs copy = legs ? *legs : (skt_legs){0};
    if (copy.layout) {
        copy.layout = memcpy(room, copy.layout, copy.count * sizeof *room);
    }
    return copy;
}

static bool copy_def(skt_skeleton_def *def, const skt_legs *legs, const skt_segments *segments) {
    const skt_legs *segment_legs = segments ? segments->legs : NULL;
    def->layouts =
        skt_alloc(count_layout(legs) + count_layout(segment_legs) + 1, sizeof *def->layouts);
    if (!def->layouts) {
        return false;
    }
    def->has_legs = legs != NULL;
    def->has_segments = segments != NULL;
    def->legs = copy_legs(legs, def->layouts);
    def->segment_legs = copy_legs(segment_legs, def->layouts + count_layout(legs));
    def->segments = segments ? *segments : (skt_segments){0};
    def->segments.legs = segment_legs ? &def->segment_legs : NULL;
    return true;
}

static skt_status make_rigs(skt_skeleton *self, const skt_frame *frame, skt_error *error) {
    const skt_skeleton_def *def = &self->def;
    const skt_legs *legs = def->has_legs ? &def->legs : NULL;
    skt_build segment = def->build;
    segment.spacing = def->segments.spacing > 0 ? skt_length_in(frame, def->segments.spacing)
                                                : 1.5F * segment.radius;
    if (def->has_segments) {
        SKT_TRY(skt_check_range("body.segments.spacing in metres", segment.spacing, LEAST_SPACING,
                                MOST_SPACING, error));
    }
    self->trail = (skt_trail){.count = skt_count_marks(def->segments.count),
                              .spacing = segment.spacing / SKT_MARKS_PER_SEGMENT,
                              .radius = glm_min(segment.radius, segment.height)};
    uint32_t own = skt_count_legs(legs, &def->build);
    self->shapes =
        skt_alloc(own + skt_count_legs(def->segments.legs, &segment) + 1, sizeof *self->shapes);
    if (!self->shapes) {
        return SKT_OUT_OF_MEMORY(error);
    }
    SKT_TRY(skt_make_rig(&self->body_rig, self->shapes, legs, &def->build, frame, error));
    return skt_make_rig(&self->segment_rig, self->shapes + own, def->segments.legs, &segment, frame,
                        error);
}

static bool make_parts(skt_skeleton *self) {
    uint32_t segments = self->def.segments.count;
    self->part_count = 1 + segments;
    self->limb_count = self->body_rig.count + segments * self->segment_rig.count;
    self->parts = skt_alloc(self->part_count, sizeof *self->parts);
    self->limbs = skt_alloc(self->limb_count + 1, sizeof *self->limbs);
    self->trail.marks = skt_alloc(self->trail.count + 1, sizeof *self->trail.marks);
    if (!self->parts || !self->limbs || !self->trail.marks) {
        return false;
    }
    skt_limb *limbs = self->limbs;
    for (uint32_t i = 0; i < self->part_count; i++) {
        self->parts[i] = (skt_body_part){i == 0 ? &self->body_rig : &self->segment_rig, limbs};
        limbs += self->parts[i].rig->count;
    }
    return true;
}

skt_status skt_skeleton_create(const skt_legs *legs, const skt_segments *segments, skt_build build,
                             const skt_frame *frame, skt_skeleton **skeleton, skt_error *error) {
    *skeleton = NULL;
    if (!legs && !segments) {
        return SKT_OK;
    }
    skt_skeleton *self = skt_alloc(1, sizeof *self);
    if (!self || !copy_def(&self->def, legs, segments)) {
        skt_skeleton_destroy(self);
        return SKT_OUT_OF_MEMORY(error);
    }
    self->def.build = build;
    skt_status status = make_rigs(self, frame, error);
    if (status == SKT_OK && !make_parts(self)) {
        status = SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        skt_skeleton_destroy(self);
        return status;
    }
    *skeleton = self;
    return SKT_OK;
}

void skt_describe_skeleton(const skt_skeleton *self, skt_body *body) {
    body->legs = self && self->def.has_legs ? &self->def.legs : NULL;
    body->segments = self && self->def.has_segments ? &self->def.segments : NULL;
}
