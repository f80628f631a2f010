#include "geometry/section.h"

// In metres.
static const float ON_SURFACE = 1e-5F; // nearer than this, rounding decides which side it is on
static const float TIE = 1e-4F;        // by which a front face beats a back face

typedef struct search {
    const skt_bvh *bvh;
    vec3s point;
    int axis;
    float reach;
    skt_layers layers;
    float score; // of `best`, or INFINITY
    skt_bvh_hit best;
} search;

// The ends of the triangle's cut, measured from the point. False if the plane misses it.
static bool cut(const search *self, const skt_triangle *triangle, vec3s ends[2]) {
    int count = 0;
    for (int i = 0; i < 3; i++) {
        vec3s from = glms_vec3_sub(triangle->corners[i], self->point);
        vec3s to = glms_vec3_sub(triangle->corners[(i + 1) % 3], self->point);
        float from_height = from.raw[self->axis];
        float to_height = to.raw[self->axis];
        if ((from_height > 0) != (to_height > 0) && count < 2) {
            float share = from_height / (from_height - to_height);
            ends[count] = skt_along(from, glms_vec3_sub(to, from), share);
            ends[count++].raw[self->axis] = 0;
        }
    }
    return count == 2;
}

static vec3s closest_to_origin(vec3s from, vec3s to) {
    vec3s line = glms_vec3_sub(to, from);
    float squared_length = glms_vec3_norm2(line);
    float share = squared_length > 0 ? -glms_vec3_dot(from, line) / squared_length : 0;
    return skt_along(from, line, glm_clamp_zo(share));
}

static bool try_triangle(uint32_t index, void *user) {
    search *self = user;
    skt_triangle triangle = skt_bvh_triangle(self->bvh, index);
    vec3s ends[2];
    if (!(self->layers >> triangle.layer & 1) || !cut(self, &triangle, ends)) {
        return true;
    }
    vec3s offset = closest_to_origin(ends[0], ends[1]);
    float distance = glms_vec3_norm(offset);
    vec3s front = skt_triangle_normal(&triangle);
    bool is_apart = distance > ON_SURFACE;
    bool is_behind = is_apart && glms_vec3_dot(offset, front) > 0;
    float score = is_behind ? distance + TIE : distance;
    if (distance <= self->reach && score < self->score) {
        self->score = score;
        self->best = (skt_bvh_hit){
            .position = glms_vec3_add(self->point, offset),
            .normal = is_apart ? glms_vec3_divs(glms_vec3_sub(SKT_ZERO, offset), distance) : front,
            .distance = distance,
            .triangle = index,
            .back_face = is_behind,
        };
    }
    return true;
}

bool skt_closest_in_section(const skt_bvh *bvh, vec3s point, int axis, float reach,
                            skt_layers layers, skt_bvh_hit *contact) {
    search self = {bvh, point, axis, reach, layers, .score = INFINITY};
    skt_box box = skt_box_grown((skt_box){point, point}, reach);
    box.min.raw[axis] = box.max.raw[axis] = point.raw[axis];
    skt_bvh_overlap(bvh, box, try_triangle, &self);
    if (self.score < INFINITY) {
        *contact = self.best;
    }
    return self.score < INFINITY;
}
