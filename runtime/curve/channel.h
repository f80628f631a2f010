// A ghost is two channels, position and rotation. Each is a list of keys at times of its own.
#ifndef SKT_CURVE_CHANNEL_H
#define SKT_CURVE_CHANNEL_H

#include <math.h>

#include "skitter/base.h"

// Keys lie on whole ticks.
#define SKT_TICKS_PER_SECOND 1e6
#define SKT_LONGEST_GHOST 1e7 // seconds

// A position, whose last part is 0, or a quaternion; or how fast one changes, per second.
typedef struct skt_value {
    double part[4];
} skt_value;

// value + change * amount
static inline skt_value skt_value_along(skt_value value, skt_value change, double amount) {
    for (int i = 0; i < 4; i++) {
        value.part[i] += change.part[i] * amount;
    }
    return value;
}

static inline skt_value skt_value_scale(skt_value value, double factor) {
    return skt_value_along((skt_value){0}, value, factor);
}

static inline double skt_value_dot(skt_value a, skt_value b) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += a.part[i] * b.part[i];
    }
    return sum;
}

static inline double skt_value_norm(skt_value value) {
    return sqrt(skt_value_dot(value, value));
}

static inline double skt_value_distance(skt_value a, skt_value b) {
    return skt_value_norm(skt_value_along(a, b, -1));
}

static inline skt_value skt_value_load(const float parts[4]) {
    return (skt_value){{parts[0], parts[1], parts[2], parts[3]}};
}

// No turn at all, for a quaternion that has no length.
static inline skt_value skt_unit_rotation(skt_value rotation) {
    double norm = skt_value_norm(rotation);
    return norm > 0 ? skt_value_scale(rotation, 1 / norm) : (skt_value){{0, 0, 0, 1}};
}

typedef struct skt_key {
    double tick;
    float value[4], slope[4];
    uint32_t run; // the teleports so far; up to a key of a new run, the old value is held
} skt_key;

// A key as it is stored: in whole steps from the channel's origin.
typedef struct skt_key_code {
    int64_t tick;
    int64_t value[4], slope[4];
    uint32_t run;
} skt_key_code;

// A slope's steps, per second, are this much finer than a value's.
#define SKT_SLOPE_FINENESS 4

typedef struct skt_channel_form {
    bool is_rotation, is_linear;
    float origin[4];
    float step;
} skt_channel_form;

skt_key skt_decode_key(const skt_channel_form *form, const skt_key_code *code);

typedef struct skt_reading {
    skt_value value, slope; // a rotation is only roughly of unit length
} skt_reading;

skt_reading skt_read_between(const skt_channel_form *form, const skt_key *from, const skt_key *to,
                             double tick);

// Which way, and how far, the shortest line or arc from one value to another sets out.
skt_value skt_way_to(const skt_channel_form *form, skt_value from, skt_value to);

typedef struct skt_channel {
    skt_channel_form form;
    skt_key *keys;
    uint32_t count;

    // Time is cut into `count` equal slots. The keys for slot i are from index[i] to index[i + 1].
    uint32_t *index;
    double slots_per_tick;
} skt_channel;

// False when memory has run out.
bool skt_index_channel(skt_channel *channel);

// The tick must not be negative. `run` may be NULL.
skt_reading skt_read_channel(const skt_channel *channel, double tick, uint32_t *run);

// The keys that fit.c has chosen for a channel.
typedef struct skt_fitted {
    skt_channel_form form;
    skt_key_code *codes; // the caller frees them
    uint32_t count, capacity;
} skt_fitted;

// `samples` need a tick, a value and a run; their slopes are filled in. No two may round to one
// tick, and each rotation must be on the same side as the one before. For rotations, `tolerance` is
// a distance between unit quaternions. Set the form's two flags first. False when memory has run
// out.
bool skt_fit_channel(skt_key *samples, uint32_t count, double tolerance, skt_fitted *fitted);

#endif
