// The way that a body has come, for its segments to follow.
#ifndef SKT_ANIMATION_TRAIL_H
#define SKT_ANIMATION_TRAIL_H

#include "animation/part.h"
#include "motion/carrying.h"

enum {
    SKT_MARKS_PER_SEGMENT = 4
};

// The trail is of the body's centre, which goes smoothly round a corner where its feet do not.
typedef struct skt_trail_mark {
    vec3s centre, up;
    bool is_supported;
} skt_trail_mark;

// A ring of marks that are evenly spaced, and the body's own as it is now.
typedef struct skt_trail {
    skt_trail_mark *marks;
    uint32_t count, newest;
    skt_trail_mark head;
    float spacing; // of the marks
    float radius;  // of the body
    bool is_laid;
} skt_trail;

static inline uint32_t skt_count_marks(uint32_t segments) {
    return segments > 0 ? SKT_MARKS_PER_SEGMENT * (segments + 1) + 2 : 0;
}

// The first call, and one after a jump of more than the trail's length, lay it over the surfaces
// behind the body, and give true.
bool skt_extend_trail(skt_trail *self, const skt_ground *ground, const skt_cue *cue);

// The place that many marks behind the head.
skt_trail_mark skt_trail_at(const skt_trail *self, float marks);

void skt_carry_trail(skt_trail *self, const skt_carriage *carriage);

#endif
