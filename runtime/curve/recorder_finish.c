// Turns a recorder's samples into a ghost: finds the teleports, and fits each channel.
#include <string.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/vector.h"
#include "curve/ghost.h"
#include "curve/recorder.h"

// The steps on each side that show how fast something usually moves.
enum {
    NEARBY_STEPS = 8
};

skt_fit_def skt_fit_defaults(const skt_recorder *recorder) {
    float metre = recorder ? skt_recorder_metre(recorder) : 1;
    return (skt_fit_def){.tolerance = 0.01F * metre, .angle_tolerance = 0.5F};
}

// The second fastest of the steps near the one that leads to `index`, since the fastest may be
// another teleport.
static double usual_speed(const skt_recorder *recorder, uint32_t index) {
    double fastest = 0;
    double second = 0;
    uint32_t seen = 0;
    uint32_t first = index > NEARBY_STEPS ? index - NEARBY_STEPS : 1;
    for (uint32_t i = first; i <= index + NEARBY_STEPS && i < recorder->count; i++) {
        if (i != index) {
            double speed = skt_speed_between(&recorder->samples[i - 1], &recorder->samples[i]);
            second = skt_fmax(second, skt_fmin(speed, fastest));
            fastest = skt_fmax(fastest, speed);
            seen++;
        }
    }
    if (seen == 0) {
        return INFINITY;
    }
    return seen > 2 ? second : fastest;
}

static bool is_teleport(const skt_recorder *recorder, uint32_t index) {
    const skt_sample *sample = &recorder->samples[index];
    return sample->teleported ||
           (skt_is_sudden(recorder, sample - 1, sample, 0) &&
            skt_is_sudden(recorder, sample - 1, sample, usual_speed(recorder, index)));
}

static void list_positions(const skt_recorder *recorder, skt_key *keys) {
    for (uint32_t i = 0; i < recorder->count; i++) {
        keys[i].tick = recorder->samples[i].time * SKT_TICKS_PER_SECOND;
        keys[i].run = i > 0 ? keys[i - 1].run + is_teleport(recorder, i) : 0;
        memcpy(keys[i].value, recorder->samples[i].position, sizeof keys[i].value);
    }
}

// Of q and -q, takes the one nearer to the rotation before, so that every arc is the shorter.
static void list_rotations(const skt_recorder *recorder, skt_key *keys) {
    for (uint32_t i = 0; i < recorder->count; i++) {
        const float *rotation = recorder->samples[i].rotation;
        bool is_opposite =
            i > 0 && skt_value_dot(skt_value_load(rotation), skt_value_load(keys[i - 1].value)) < 0;
        for (int part = 0; part < 4; part++) {
            keys[i].value[part] = is_opposite ? -rotation[part] : rotation[part];
        }
    }
}

static bool fit_both(const skt_recorder *recorder, const skt_fit_def *def, skt_fitted *position,
                     skt_fitted *rotation) {
    skt_key *keys = skt_alloc(recorder->count, sizeof *keys);
    if (!keys) {
        return false;
    }
    list_positions(recorder, keys);
    bool fitted = skt_fit_channel(keys, recorder->count, def->tolerance, position);

    // A quaternion turns by half the angle, and this is the chord of that.
    double chord = 2 * skt_sin(def->angle_tolerance * GLM_PI / 180 / 4);
    list_rotations(recorder, keys);
    fitted = fitted && skt_fit_channel(keys, recorder->count, chord, rotation);
    skt_free(keys);
    return fitted;
}

skt_status skt_recorder_finish(const skt_recorder *recorder, const skt_fit_def *def,
                               skt_ghost **ghost, skt_error *error) {
    SKT_REQUIRE(recorder && def && ghost, error);
    SKT_TRY(skt_check_range("tolerance", def->tolerance, SKT_FINEST_TOLERANCE,
                            SKT_COARSEST_TOLERANCE, error));
    SKT_TRY(skt_check_range("angle_tolerance", def->angle_tolerance, 0.001F, 45, error));
    if (recorder->count == 0) {
        return SKT_FAIL(error, SKT_INVALID, "the recording is empty: it has no samples");
    }

    skt_fitted position = {.form = {.is_linear = def->linear}};
    skt_fitted rotation = {.form = {.is_linear = def->linear, .is_rotation = true}};
    double duration = recorder->samples[recorder->count - 1].time;
    skt_status status =
        fit_both(recorder, def, &position, &rotation)
            ? skt_ghost_from_fit(duration, def->tolerance, &position, &rotation, ghost, error)
            : SKT_OUT_OF_MEMORY(error);
    skt_free(position.codes);
    skt_free(rotation.codes);
    return status;
}
