#include "animation/trail.h"

#include "space/surface/contact.h"

// In radii: how far a surface can be from a mark that is laid on it.
static const float HOLD_REACH = 2.5F;

static skt_trail_mark *mark_at(const skt_trail *self, uint32_t age) {
    return &self->marks[(self->newest + self->count - age) % self->count];
}

// One stride on from a mark. It stays where it is at an edge or a wall that the body cannot pass.
static void creep(skt_trail_mark *mark, vec3s *way, const skt_trail *self,
                  const skt_ground *ground) {
    vec3s centre = skt_along(mark->centre, *way, self->spacing);
    if (ground->bvh && skt_bvh_blocked(ground->bvh, mark->centre, centre, SKT_ALL_LAYERS)) {
        return;
    }
    skt_bvh_hit hit;
    if (!ground->bvh || !mark->is_supported ||
        !skt_bvh_closest(ground->bvh, centre, HOLD_REACH * self->radius, SKT_ALL_LAYERS, &hit)) {
        mark->centre = centre;
        return;
    }
    bool can_hold = ground->climbs || skt_surface_facing(hit.normal) == SKT_SURFACE_FLOOR;
    if (can_hold && glms_vec3_dot(hit.normal, mark->up) > -0.5F) {
        *way = skt_direction_or(skt_carry_over(*way, mark->up, hit.normal), *way);
        mark->centre = skt_along(hit.position, hit.normal, self->radius);
        mark->up = hit.normal;
    }
}

static void lay_behind(skt_trail *self, const skt_ground *ground, vec3s facing) {
    skt_trail_mark mark = self->head;
    vec3s way = glms_vec3_negate(facing);
    self->newest = 0;
    for (uint32_t age = 0; age < self->count; age++) {
        *mark_at(self, age) = mark;
        creep(&mark, &way, self, ground);
    }
    self->is_laid = true;
}

static skt_trail_mark between(const skt_trail_mark *a, const skt_trail_mark *b, float share) {
    const skt_trail_mark *nearer = share < 0.5F ? a : b;
    return (skt_trail_mark){glms_vec3_lerp(a->centre, b->centre, share),
                            skt_direction_or(glms_vec3_lerp(a->up, b->up, share), nearer->up),
                            nearer->is_supported};
}

bool skt_extend_trail(skt_trail *self, const skt_ground *ground, const skt_cue *cue) {
    vec3s centre = skt_along(cue->base.position, cue->base.up, self->radius);
    self->head = (skt_trail_mark){centre, cue->base.up, cue->is_supported};
    float distance = glms_vec3_distance(mark_at(self, 0)->centre, centre);
    if (!self->is_laid || distance > (float)self->count * self->spacing) {
        lay_behind(self, ground, cue->base.facing);
        return true;
    }
    for (int added = (int)(distance / self->spacing); added > 0; added--) {
        skt_trail_mark mark = between(mark_at(self, 0), &self->head, self->spacing / distance);
        self->newest = (self->newest + 1) % self->count;
        *mark_at(self, 0) = mark;
        distance -= self->spacing;
    }
    return false;
}

skt_trail_mark skt_trail_at(const skt_trail *self, float marks) {
    float ahead = glms_vec3_distance(self->head.centre, mark_at(self, 0)->centre) / self->spacing;
    float age = glm_clamp(marks - ahead, 0, (float)self->count - 2);
    uint32_t newer = (uint32_t)age;
    return between(mark_at(self, newer), mark_at(self, newer + 1), age - (float)newer);
}

static void carry_mark(skt_trail_mark *mark, const skt_carriage *carriage) {
    skt_carry_point(carriage, &mark->centre);
    skt_carry_direction(carriage, &mark->up);
}

// A tail that is still off the piece that its head rides is taken along, lest it stretch.
void skt_carry_trail(skt_trail *self, const skt_carriage *carriage) {
    carry_mark(&self->head, carriage);
    for (uint32_t i = 0; i < self->count; i++) {
        carry_mark(&self->marks[i], carriage);
    }
}
