// Every sample is given a slope, and then each key reaches as far on as the tolerance lets it. The
// test is made on keys as they will be stored, so rounding cannot spoil it.
#include "curve/channel.h"

#include <float.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

// A cubic whose slopes are at most this many times its mean slope never overshoots.
static const double STEEPEST = 3;

// The two ends of a lap share a slope if theirs differ by less than this share of it.
static const double ALIKE = 0.1;

typedef struct fitter {
    const skt_channel_form *form;
    skt_key *samples;
    uint32_t count;
    double tolerance;
} fitter;

static void set_slope(skt_key *sample, skt_value slope) {
    for (int i = 0; i < 4; i++) {
        sample->slope[i] = (float)slope.part[i];
    }
}

static skt_value mean_slope(const fitter *self, const skt_key *from, const skt_key *to) {
    skt_value way = skt_way_to(self->form, skt_value_load(from->value), skt_value_load(to->value));
    return skt_value_scale(way, SKT_TICKS_PER_SECOND / (to->tick - from->tick));
}

// The slope of the parabola through three samples, held down so that a halt or a pause stays still.
static skt_value parabola_slope(const fitter *self, const skt_key *at, const skt_key *first,
                                const skt_key *second) {
    skt_value to_first = mean_slope(self, at, first);
    skt_value to_second = mean_slope(self, at, second);
    double weight = (at->tick - first->tick) / (second->tick - first->tick);
    skt_value slope = skt_value_along(to_first, skt_value_along(to_second, to_first, -1), weight);

    double most = STEEPEST * skt_fmin(skt_value_norm(to_first), skt_value_norm(to_second));
    double norm = skt_value_norm(slope);
    return norm > most ? skt_value_scale(slope, most / norm) : slope;
}

// NULL unless that sample is of the same run.
static const skt_key *neighbour(const fitter *self, uint32_t index, int offset) {
    int64_t other = (int64_t)index + offset;
    bool exists = other >= 0 && other < self->count;
    return exists && self->samples[other].run == self->samples[index].run ? &self->samples[other]
                                                                          : NULL;
}

static skt_value estimate_slope(const fitter *self, uint32_t index) {
    const skt_key *at = &self->samples[index];
    const skt_key *before = neighbour(self, index, -1);
    const skt_key *after = neighbour(self, index, 1);
    if (before && after) {
        return parabola_slope(self, at, before, after);
    }
    const skt_key *next = before ? before : after;
    const skt_key *beyond = neighbour(self, index, before ? -2 : 2);
    if (!next) {
        return (skt_value){0};
    }
    return beyond ? parabola_slope(self, at, next, beyond) : mean_slope(self, at, next);
}

static void join_ends(const fitter *self) {
    skt_key *first = &self->samples[0];
    skt_key *last = &self->samples[self->count - 1];
    skt_value start = skt_value_load(first->value);
    skt_value end = skt_value_load(last->value);
    double side = self->form->is_rotation && skt_value_dot(start, end) < 0 ? -1 : 1;
    skt_value leaving = skt_value_load(first->slope);
    skt_value arriving = skt_value_scale(skt_value_load(last->slope), side);
    if (skt_value_distance(start, skt_value_scale(end, side)) <= self->tolerance &&
        skt_value_distance(leaving, arriving) <= ALIKE * skt_value_norm(leaving)) {
        skt_value sum = skt_value_along(leaving, arriving, 1);
        set_slope(first, skt_value_scale(sum, 0.5));
        set_slope(last, skt_value_scale(sum, 0.5 * side));
    }
}

static int64_t whole_steps(double amount, double step) {
    const double most = 0x1p60;
    return llround(skt_fmax(skt_fmin(amount / step, most), -most));
}

static skt_key_code code_of(const fitter *self, uint32_t index) {
    const skt_channel_form *form = self->form;
    const skt_key *sample = &self->samples[index];
    skt_key_code code = {.tick = llround(sample->tick), .run = sample->run};
    for (int i = 0; i < 4; i++) {
        code.value[i] = whole_steps((double)sample->value[i] - form->origin[i], form->step);
        code.slope[i] = whole_steps(sample->slope[i], form->step / SKT_SLOPE_FINENESS);
    }
    return code;
}

static skt_key key_of(const fitter *self, uint32_t index) {
    skt_key_code code = code_of(self, index);
    return skt_decode_key(self->form, &code);
}

static bool is_near(const fitter *self, skt_value fitted, skt_value wanted) {
    if (self->form->is_rotation) {
        fitted = skt_unit_rotation(fitted);
        wanted = skt_unit_rotation(wanted);
    }
    // The game's numbers were rounded to floats on the way in, and will be on the way out.
    double rounding = skt_fmin(FLT_EPSILON * skt_value_norm(wanted), self->tolerance / 2);
    return skt_value_distance(fitted, wanted) <= self->tolerance - rounding;
}

// Whether two keys can stand for all that lies between them. That includes the time between
// samples, where a long gap would otherwise leave the curve free to wander.
static bool spans(const fitter *self, uint32_t first, uint32_t last) {
    const skt_channel_form *form = self->form;
    if (last >= self->count || self->samples[last].run != self->samples[first].run) {
        return false;
    }
    skt_key from = key_of(self, first);
    skt_key to = key_of(self, last);
    for (const skt_key *sample = &self->samples[first]; sample < &self->samples[last]; sample++) {
        for (int third = 0; third < 3; third++) {
            double tick = sample->tick + (sample[1].tick - sample->tick) * third / 3;
            if (!is_near(self, skt_read_between(form, &from, &to, tick).value,
                         skt_read_between(form, sample, sample + 1, tick).value)) {
                return false;
            }
        }
    }
    return true;
}

// Doubles its stride until that fails, and then halves it.
static uint32_t farthest_key(const fitter *self, uint32_t from) {
    uint32_t reached = from + 1;
    uint32_t stride = 1;
    for (; spans(self, from, reached + stride); stride *= 2) {
        reached += stride;
    }
    for (stride /= 2; stride > 0; stride /= 2) {
        reached += spans(self, from, reached + stride) ? stride : 0;
    }
    return reached;
}

bool skt_fit_channel(skt_key *samples, uint32_t count, double tolerance, skt_fitted *fitted) {
    // A power of two keeps round numbers exact.
    fitted->form.step = ldexpf(1, ilogb(tolerance / 4));
    memcpy(fitted->form.origin, samples[0].value, sizeof fitted->form.origin);

    fitter self = {&fitted->form, samples, count, tolerance};
    for (uint32_t i = 0; i < count; i++) {
        set_slope(&samples[i], estimate_slope(&self, i));
    }
    join_ends(&self);

    for (uint32_t i = 0; i < count; i = farthest_key(&self, i)) {
        if (!SKT_APPEND(fitted->codes, fitted->count, fitted->capacity, code_of(&self, i))) {
            return false;
        }
    }
    return true;
}
