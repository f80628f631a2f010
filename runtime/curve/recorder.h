#ifndef SKT_CURVE_RECORDER_H
#define SKT_CURVE_RECORDER_H

#include "skitter/ghost.h"

typedef struct skt_sample {
    double time; // from the first, less pauses
    float position[4], rotation[4];
    bool teleported; // as the game has said
} skt_sample;

struct skt_recorder {
    skt_recorder_def def;
    skt_sample *samples;
    uint32_t count, capacity;
    bool is_last_spare; // it was not due, and is held only until the next pose

    double clock, clock_at_start; // the game's
    double next_due, frame_seconds;
    double recent_speed;
    bool is_paused, has_paused, will_teleport;
};

// Takes effect unless the recorder has units already.
void skt_recorder_suggest_units(skt_recorder *recorder, float units_per_metre);

float skt_recorder_metre(const skt_recorder *recorder);

double skt_speed_between(const skt_sample *from, const skt_sample *to);

// Whether a step is too long and too fast for something that otherwise moves at `usual_speed`.
bool skt_is_sudden(const skt_recorder *recorder, const skt_sample *from, const skt_sample *to,
                   double usual_speed);

#endif
