#include "sound/taut_path.h"

#include <string.h>

// A corner is found to this share of the legs beside it.
static const float PRECISION = 0.03F;

// A bend whose cosine is below this may be round two corners, as at the end of a thick wall.
static const float SHARP = 0.5F;

typedef struct puller {
    const skt_medium *medium;
    bool is_muffled; // anywhere
} puller;

// What a leg costs beyond its length. It is known to let sound through.
static float muffle_of(const puller *self, vec3s from, vec3s to) {
    if (!self->is_muffled) {
        return 0;
    }
    skt_medium baffles = *self->medium;
    baffles.solids = NULL;
    return skt_sound_length(&baffles, from, to) - glms_vec3_distance(from, to);
}

static float known_length(const puller *self, vec3s from, vec3s to) {
    return glms_vec3_distance(from, to) + muffle_of(self, from, to);
}

// Whether a straight line does as well as a way of some length.
static bool is_short_cut(const puller *self, vec3s from, vec3s to, float length) {
    return skt_sound_length(self->medium, from, to) <= length * 1.0001F;
}

static float length_along(const puller *self, const vec3s *points, uint32_t first, uint32_t last) {
    float length = 0;
    for (uint32_t i = first; i < last; i++) {
        length += known_length(self, points[i], points[i + 1]);
    }
    return length;
}

// Goes from each point kept to about the last that can be seen from it.
static uint32_t skip_points(const puller *self, vec3s *points, uint32_t count) {
    uint32_t kept = 1;
    for (uint32_t at = 0; at + 1 < count;) {
        uint32_t seen = at + 1;
        uint32_t hidden = count;
        for (uint32_t next = at > 0 ? count - 1 : count / 2; hidden - seen > 1;
             next = (seen + hidden) / 2) {
            float length = self->is_muffled ? length_along(self, points, at, next) : FLT_MAX / 2;
            *(is_short_cut(self, points[at], points[next], length) ? &seen : &hidden) = next;
        }
        at = seen;
        points[kept++] = points[at];
    }
    return kept;
}

// Moves a bend towards `to`, for as far as `eye` can see it.
static vec3s slide(const puller *self, vec3s eye, vec3s bend, vec3s to) {
    float tolerance = PRECISION * (glms_vec3_distance(eye, bend) + glms_vec3_distance(bend, to));
    float before = known_length(self, eye, bend);
    vec3s seen = bend;
    while (glms_vec3_distance(seen, to) > tolerance) {
        vec3s middle = glms_vec3_center(seen, to);
        *(is_short_cut(self, eye, middle, before + known_length(self, bend, middle)) ? &seen
                                                                                     : &to) =
            middle;
    }
    return seen;
}

// In space a way also slides along the edge that it bends at, which mostly lies along an axis.
static vec3s slide_along_edge(const puller *self, vec3s from, vec3s bend, vec3s to) {
    for (int axis = 0; axis < 3; axis++) {
        vec3s before = glms_vec3_sub(bend, from);
        vec3s after = glms_vec3_sub(to, bend);
        before.raw[axis] = after.raw[axis] = 0;
        float share =
            glms_vec3_norm(before) / glm_max(glms_vec3_norm(before) + glms_vec3_norm(after), 1e-6F);
        vec3s moved = bend;
        moved.raw[axis] = glm_lerp(from.raw[axis], to.raw[axis], share);
        float length = known_length(self, from, bend) + known_length(self, bend, to);
        for (int tries = 0; tries < 2; tries++, moved = glms_vec3_center(moved, bend)) {
            float gain = length - glms_vec3_distance(from, moved) - glms_vec3_distance(moved, to);
            if (gain > PRECISION / 8 * length &&
                is_short_cut(self, from, moved,
                             length - skt_sound_length(self->medium, moved, to))) {
                bend = moved;
                break;
            }
        }
    }
    return bend;
}

// Gives whether a sharp bend can be cut off, by a leg between two new ones.
static bool split(const puller *self, vec3s from, vec3s bend, vec3s to, vec3s ends[2]) {
    vec3s back = glms_vec3_sub(from, bend);
    vec3s on = glms_vec3_sub(to, bend);
    float lengths[] = {glms_vec3_norm(back), glms_vec3_norm(on)};
    if (-glms_vec3_dot(back, on) >= SHARP * lengths[0] * lengths[1]) {
        return false;
    }
    float clear = 0;
    float blocked = glm_min(lengths[0], lengths[1]);
    while (blocked - clear > PRECISION / 2 * (lengths[0] + lengths[1])) {
        float middle = (clear + blocked) / 2;
        vec3s first = skt_along(bend, back, middle / lengths[0]);
        vec3s second = skt_along(bend, on, middle / lengths[1]);
        if (is_short_cut(self, first, second,
                         known_length(self, first, bend) + known_length(self, bend, second))) {
            clear = middle;
            ends[0] = first;
            ends[1] = second;
        } else {
            blocked = middle;
        }
    }
    return clear > 0;
}

static uint32_t tighten(const puller *self, vec3s *points, uint32_t count, uint32_t room,
                        bool is_2d) {
    for (uint32_t i = 1; i + 1 < count; i++) {
        vec3s from = points[i - 1];
        vec3s to = points[i + 1];
        if (is_short_cut(self, from, to, length_along(self, points, i - 1, i + 1))) {
            memmove(&points[i], &points[i + 1], (--count - i) * sizeof *points);
            i--;
            continue;
        }
        vec3s bend = is_2d ? points[i] : slide_along_edge(self, from, points[i], to);
        points[i] = slide(self, from, slide(self, to, bend, from), to);
        vec3s ends[2];
        if (count < room && split(self, from, points[i], to, ends)) {
            memmove(&points[i + 1], &points[i], (count++ - i) * sizeof *points);
            points[i] = ends[0];
            points[++i] = ends[1];
        }
    }
    return count;
}

float skt_pull_taut(const skt_medium *medium, vec3s *points, uint32_t *count, bool is_2d) {
    enum {
        MOST_ROUNDS = 4
    };
    puller self = {medium};
    for (uint32_t i = 0; i < medium->baffle_count; i++) {
        self.is_muffled |= medium->baffles[i].muffle < INFINITY;
    }
    uint32_t room = 2 * *count;
    *count = skip_points(&self, points, *count);
    float length = length_along(&self, points, 0, *count - 1);
    float before = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && length < (1 - PRECISION) * before; round++) {
        before = length;
        *count = tighten(&self, points, *count, room, is_2d);
        length = length_along(&self, points, 0, *count - 1);
    }
    return length;
}
