// Times a world's steps, for skitter/stats.h.
#ifndef SKT_SIM_PROFILER_H
#define SKT_SIM_PROFILER_H

#include "skitter/stats.h"

typedef struct skt_profiler {
    skt_stats stats;
    double step_began, phase_began;

    // The clock is read only when the next agent to think has another tree than the last.
    skt_tree_time *thinker; // NULL if that tree is not being timed
    uint64_t thinking;      // its digest, or 0
    double thought_began;
} skt_profiler;

void skt_begin_step(skt_profiler *profiler);
void skt_end_phase(skt_profiler *profiler, skt_phase phase);
void skt_end_step(skt_profiler *profiler);

// Time goes to this tree until another is named, or the phase ends.
void skt_time_tree(skt_profiler *profiler, uint64_t digest);

#endif
