// Keeps the game's own frames, at their own times, as they fall due.
#include "curve/recorder.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "curve/channel.h"

// A frame this share of a period early still counts, since clocks are rounded.
static const double EARLY = 0.01;

// A teleport is this many times the usual speed, and this many metres, and metres a second, over
// it.
static const double SUDDEN_RATIO = 3;
static const double SUDDEN_DISTANCE = 1;
static const double SUDDEN_SPEED = 15;

// The share of its recent top speed that is remembered from one frame to the next.
static const double SPEED_MEMORY = 0.9;

enum {
    MOST_SAMPLES = 1 << 28
};

skt_recorder_def skt_recorder_defaults(void) {
    return (skt_recorder_def){.rate = 60};
}

skt_status skt_recorder_create(const skt_recorder_def *def, skt_recorder **recorder,
                               skt_error *error) {
    SKT_REQUIRE(def && recorder, error);
    SKT_TRY(skt_check_positive("rate", def->rate, error));
    SKT_TRY(skt_check_not_negative("units_per_metre", def->units_per_metre, error));
    skt_recorder *made = skt_alloc(1, sizeof *made);
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    made->def = *def;
    *recorder = made;
    return SKT_OK;
}

void skt_recorder_destroy(skt_recorder *recorder) {
    if (recorder) {
        skt_free(recorder->samples);
        skt_free(recorder);
    }
}

void skt_recorder_clear(skt_recorder *recorder) {
    if (!recorder) {
        return;
    }
    *recorder = (skt_recorder){
        .def = recorder->def, .samples = recorder->samples, .capacity = recorder->capacity};
}

void skt_recorder_teleport(skt_recorder *recorder) {
    if (!recorder) {
        return;
    }
    recorder->will_teleport = true;
}

void skt_recorder_set_paused(skt_recorder *recorder, bool paused) {
    if (!recorder) {
        return;
    }
    recorder->is_paused = paused;
    recorder->has_paused |= paused;
}

size_t skt_recorder_count(const skt_recorder *recorder) {
    return recorder ? recorder->count : 0;
}

void skt_recorder_suggest_units(skt_recorder *recorder, float units_per_metre) {
    if (recorder->def.units_per_metre == 0) {
        recorder->def.units_per_metre = units_per_metre;
    }
}

float skt_recorder_metre(const skt_recorder *recorder) {
    return recorder->def.units_per_metre > 0 ? recorder->def.units_per_metre : 1;
}

double skt_speed_between(const skt_sample *from, const skt_sample *to) {
    return skt_value_distance(skt_value_load(from->position), skt_value_load(to->position)) /
           (to->time - from->time);
}

bool skt_is_sudden(const skt_recorder *recorder, const skt_sample *from, const skt_sample *to,
                   double usual_speed) {
    double speed = skt_speed_between(from, to);
    double excess = (speed - usual_speed) / skt_recorder_metre(recorder);
    return speed > SUDDEN_RATIO * usual_speed && excess > SUDDEN_SPEED &&
           excess * (to->time - from->time) > SUDDEN_DISTANCE;
}

static skt_status check_time(const skt_recorder *self, double time, skt_error *error) {
    if (!isfinite(time)) {
        return SKT_FAIL(error, SKT_INVALID, "time is %s", isnan(time) ? "NaN" : "infinite");
    }
    if (self->count > 0 && time < self->clock) {
        return SKT_FAIL(
            error, SKT_INVALID,
            "time runs backwards, from %.15g to %.15g; clear the recorder to start again",
            self->clock, time);
    }
    return SKT_OK;
}

static skt_status set_rotation(skt_sample *sample, skt_quat rotation, skt_error *error) {
    skt_value turn = {{rotation.x, rotation.y, rotation.z, rotation.w}};
    double norm = skt_value_norm(turn);
    if (!isfinite(norm)) {
        return SKT_FAIL(error, SKT_INVALID, "rotation must be finite, but has %s part",
                        isnan(norm) ? "a NaN" : "an infinite");
    }
    if (norm < 1e-6) {
        return SKT_FAIL(error, SKT_INVALID,
                        "rotation is a zero quaternion; no turn at all is {0, 0, 0, 1}");
    }
    for (int i = 0; i < 4; i++) {
        sample->rotation[i] = (float)(turn.part[i] / norm);
    }
    return SKT_OK;
}

// After a pause, the recording goes on one frame from where it stopped.
static double start_of_clock(const skt_recorder *self, double time) {
    if (self->count == 0) {
        return time;
    }
    if (!self->has_paused) {
        return self->clock_at_start;
    }
    double frame = self->frame_seconds > 0 ? self->frame_seconds : 1.0 / self->def.rate;
    return time - (self->samples[self->count - 1].time + skt_fmin(frame, time - self->clock));
}

static void keep(skt_recorder *self, skt_sample sample) {
    // Both sides of what may be a teleport are kept, so that it happens when it did.
    bool is_sudden = false;
    if (self->count > 0) {
        skt_sample *last = &self->samples[self->count - 1];
        if (llround(sample.time * SKT_TICKS_PER_SECOND) <=
            llround(last->time * SKT_TICKS_PER_SECOND)) {
            sample.time = last->time;
            sample.teleported |= last->teleported;
            self->is_last_spare &= !sample.teleported;
            *last = sample;
            return;
        }
        is_sudden = sample.teleported || skt_is_sudden(self, last, &sample, self->recent_speed);
        self->recent_speed =
            skt_fmax(skt_speed_between(last, &sample), SPEED_MEMORY * self->recent_speed);
        self->frame_seconds = sample.time - last->time;
    }
    if (self->is_last_spare && !is_sudden) {
        self->count--;
    }
    self->samples[self->count++] = sample;

    // What a late frame leaves over counts towards the next, but a long gap is not made up for.
    double period = 1.0 / self->def.rate;
    bool is_due = sample.time >= self->next_due - EARLY * period;
    if (is_due) {
        self->next_due = skt_fmax(self->next_due + period, sample.time - period);
    }
    self->is_last_spare = !is_due && !is_sudden;
}

skt_status skt_recorder_add(skt_recorder *recorder, double time, skt_vec3 position,
                            skt_quat rotation, skt_error *error) {
    SKT_REQUIRE(recorder, error);
    skt_sample sample = {.position = {position.x, position.y, position.z},
                         .teleported = recorder->will_teleport};
    SKT_TRY(check_time(recorder, time, error));
    SKT_TRY(skt_check_vector("position", position, error));
    SKT_TRY(set_rotation(&sample, rotation, error));
    if (recorder->is_paused) {
        return SKT_OK;
    }

    double start = start_of_clock(recorder, time);
    sample.time = time - start;
    if (sample.time > SKT_LONGEST_GHOST || recorder->count >= MOST_SAMPLES) {
        return SKT_FAIL(error, SKT_LIMIT, "a recording holds at most %.0f seconds and %d samples",
                        SKT_LONGEST_GHOST, MOST_SAMPLES);
    }
    if (!SKT_RESERVE(recorder->samples, recorder->capacity, recorder->count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    keep(recorder, sample);
    recorder->clock = time;
    recorder->clock_at_start = start;
    recorder->has_paused = recorder->will_teleport = false;
    return SKT_OK;
}
