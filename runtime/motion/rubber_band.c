#include "motion/rubber_band.h"

#include "base/maths.h"

// The band pulls its hardest at this lead.
static const double FULL_STRETCH_SECONDS = 2;

enum {
    BAND_PROBES = 32
};

static float distance_at(const skt_race *race, const skt_frame *frame, double time, vec3s point) {
    return glms_vec3_distance(
        skt_point_in(frame, skt_ghost_sample(race->ghost, time, race->loop).position), point);
}

void skt_track_rival(skt_mover *self, const skt_registry *registry, const skt_frame *frame) {
    if (!skt_is_racing(self)) {
        return;
    }
    skt_race *race = &self->race;
    const skt_actor *target = skt_registry_actor(registry, race->band_target);
    if (!target) {
        race->band_time = race->time;
        return;
    }

    // Only leads of a few seconds matter, so only that stretch is searched, and then more finely.
    double best = race->time;
    double span = 2 * FULL_STRETCH_SECONDS;
    for (int round = 0; round < 2; round++) {
        double centre = best;
        float least = INFINITY;
        for (int i = 0; i <= BAND_PROBES; i++) {
            double time = centre + span * (2.0 * i / BAND_PROBES - 1);
            float distance = distance_at(race, frame, time, target->position);
            best = distance < least ? time : best;
            least = glm_min(least, distance);
        }
        span *= 2.0 / BAND_PROBES;
    }
    race->band_time =
        race->loop ? best : skt_fmin(skt_fmax(best, 0), skt_ghost_duration(race->ghost));
}

float skt_band_pace(const skt_race *race) {
    double lead = (race->time - race->band_time) / FULL_STRETCH_SECONDS;
    return 1 - race->band_strength * glm_clamp((float)lead, -1, 1);
}
