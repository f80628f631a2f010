// What it costs a route to be in someone's view.
#ifndef SKT_SPACE_EXPOSURE_H
#define SKT_SPACE_EXPOSURE_H

#include "base/vector.h"

// In metres: how finely it is worked out.
#define SKT_EXPOSURE_CELL 0.5F

typedef struct skt_exposure {
    // Of a metre, for a body that stands there: 1 where it is hidden, and otherwise more.
    float (*price)(struct skt_exposure *self, vec3s feet, vec3s up);
    uint32_t work; // that pricing has taken, as a route counts it
} skt_exposure;

// `exposure` may be NULL, here and below.
static inline float skt_exposure_at(skt_exposure *exposure, vec3s feet, vec3s up) {
    return exposure ? exposure->price(exposure, feet, up) : 1;
}

// The mean price along a line; or some price above `limit`, if it is above that.
static inline float skt_exposure_along(skt_exposure *exposure, vec3s from, vec3s to, vec3s up,
                                       float limit) {
    if (!exposure) {
        return 1;
    }
    const float most_samples = 256;
    float samples = floorf(glms_vec3_distance(from, to) / (2 * SKT_EXPOSURE_CELL)) + 1;
    samples = glm_min(samples, most_samples);
    float mean = 1;
    for (int i = 0; i < (int)samples && mean <= limit; i++) {
        vec3s feet = glms_vec3_lerp(from, to, ((float)i + 0.5F) / samples);
        mean += (exposure->price(exposure, feet, up) - 1) / samples;
    }
    return mean;
}

#endif
