#include "sim/profiler.h"

#include "base/maths.h"
#include "base/system.h"

static void stop_thinker(skt_profiler *profiler, double now) {
    if (profiler->thinker) {
        profiler->thinker->seconds += now - profiler->thought_began;
    }
    profiler->thinker = NULL;
    profiler->thinking = 0;
}

void skt_begin_step(skt_profiler *profiler) {
    profiler->step_began = skt_system_seconds();
    profiler->phase_began = profiler->step_began;
}

void skt_end_phase(skt_profiler *profiler, skt_phase phase) {
    double now = skt_system_seconds();
    stop_thinker(profiler, now);
    profiler->stats.phases[phase] += now - profiler->phase_began;
    profiler->phase_began = now;
}

void skt_end_step(skt_profiler *profiler) {
    skt_stats *stats = &profiler->stats;
    stats->steps++;
    stats->longest_step =
        skt_fmax(stats->longest_step, profiler->phase_began - profiler->step_began);
}

static skt_tree_time *entry_for(skt_stats *stats, uint64_t digest) {
    for (uint32_t i = 0; i < stats->tree_count; i++) {
        if (stats->trees[i].tree == digest) {
            return &stats->trees[i];
        }
    }
    if (stats->tree_count == SKT_MAX_TIMED_TREES) {
        return NULL;
    }
    stats->trees[stats->tree_count] = (skt_tree_time){digest, 0};
    return &stats->trees[stats->tree_count++];
}

void skt_time_tree(skt_profiler *profiler, uint64_t digest) {
    if (digest == profiler->thinking) {
        return;
    }
    double now = skt_system_seconds();
    stop_thinker(profiler, now);
    profiler->thinker = entry_for(&profiler->stats, digest);
    profiler->thinking = digest;
    profiler->thought_began = now;
}
