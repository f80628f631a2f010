// Sampling ghosts of a minute and of an hour, beside a scan of the raw samples.
#include <cglm/struct/quat.h>

#include "base/memory.h"
#include "base/vector.h"
#include "harness.h"
#include "skitter/ghost.h"

enum {
    RECORDING_RATE = 50,
    FRAME_RATE = 144,
    FRAMES = 3600 * FRAME_RATE,
    SCANS = 1000,
    ROUNDS = 7
};

typedef struct raw_sample {
    float time;
    skt_vec3 position;
    skt_quat rotation;
} raw_sample;

typedef struct run {
    double seconds;
    raw_sample *samples;
    uint32_t count;
    skt_recorder *recorder;
    skt_ghost *ghost;
    volatile float sink;
} run;

// A lap of 60 s that faces along its way and rolls twenty times.
static raw_sample lap_at(double time) {
    double a = time * GLM_PI / 30;
    vec3s way = glms_vec3_normalize(skt_xyz((float)(-400 * sin(a) - 240 * sin(20 * a)),
                                            (float)(240 * cos(20 * a)),
                                            (float)(300 * cos(a) + 150 * cos(5 * a))));
    versors heading =
        glms_quat_mul(glms_quat(atan2f(-way.z, way.x), 0, 1, 0), glms_quat(asinf(way.y), 0, 0, 1));
    versors turn = glms_quat_mul(heading, glms_quat((float)fmod(20 * a, 2 * GLM_PI), 1, 0, 0));
    return (raw_sample){
        (float)time,
        {(float)(400 * cos(a) + 12 * cos(20 * a)), (float)(20 + 12 * sin(20 * a)),
         (float)(300 * sin(a) + 30 * sin(5 * a))},
        {turn.x, turn.y, turn.z, turn.w},
    };
}

static void record(run *self) {
    skt_error error;
    skt_recorder_def def = {.rate = RECORDING_RATE};
    bench_require(skt_recorder_create(&def, &self->recorder, &error), &error);
    self->count = (uint32_t)self->seconds * RECORDING_RATE + 1;
    self->samples = skt_alloc(self->count, sizeof *self->samples);
    for (uint32_t i = 0; i < self->count; i++) {
        double time = (double)i / RECORDING_RATE;
        raw_sample sample = self->samples[i] = lap_at(time);
        bench_require(
            skt_recorder_add(self->recorder, time, sample.position, sample.rotation, &error),
            &error);
    }
}

static void finish(void *user) {
    run *self = user;
    skt_error error;
    skt_fit_def def = skt_fit_defaults(self->recorder);
    skt_ghost_release(self->ghost);
    bench_require(skt_recorder_finish(self->recorder, &def, &self->ghost, &error), &error);
}

static void play_forward(void *user) {
    run *self = user;
    for (int frame = 0; frame < FRAMES; frame++) {
        self->sink = skt_ghost_sample(self->ghost, (double)frame / FRAME_RATE, true).position.x;
    }
}

// Steps of the golden ratio land all over the run.
static double scattered_time(const run *self, int index) {
    double turns = index * 0.6180339887498949;
    return (turns - floor(turns)) * self->seconds;
}

static void play_scattered(void *user) {
    run *self = user;
    for (int i = 0; i < FRAMES; i++) {
        self->sink = skt_ghost_sample(self->ghost, scattered_time(self, i), true).position.x;
    }
}

// The usual way: look through the samples for the two around the time, and blend them.
static void scan(void *user) {
    run *self = user;
    for (int i = 0; i < SCANS; i++) {
        float time = (float)scattered_time(self, i);
        const raw_sample *a = self->samples;
        while (a + 2 < self->samples + self->count && a[1].time < time) {
            a++;
        }
        const raw_sample *b = a + 1;
        float share = (time - a->time) / (b->time - a->time);
        versors from = {{a->rotation.x, a->rotation.y, a->rotation.z, a->rotation.w}};
        versors to = {{b->rotation.x, b->rotation.y, b->rotation.z, b->rotation.w}};
        self->sink =
            glm_lerp(a->position.x, b->position.x, share) + glms_quat_slerp(from, to, share).x;
    }
}

int main(void) {
    run runs[] = {{.seconds = 60}, {.seconds = 3600}};
    void (*const jobs[])(void *) = {finish, play_forward, play_scattered, scan};
    const char *const names[] = {"finish, ms", "sample, playing forward, ns",
                                 "sample, at scattered times, ns", "peer: linear scan, ns"};
    const double units[] = {1e3, 1e9 / FRAMES, 1e9 / FRAMES, 1e9 / SCANS};
    record(&runs[0]);
    record(&runs[1]);

    bench_table *table = bench_table_create("Ghosts of laps recorded at 50 Hz",
                                            "measure\tone minute\tone hour\thour / minute");
    for (size_t i = 0; i < SKT_COUNT_OF(jobs); i++) {
        bench_entry entries[] = {{jobs[i], &runs[0], 0}, {jobs[i], &runs[1], 0}};
        bench_race(entries, 2, ROUNDS);
        bench_table_row(table, "%s\t%.1f\t%.1f\t%.2f", names[i], units[i] * entries[0].seconds,
                        units[i] * entries[1].seconds, entries[1].seconds / entries[0].seconds);
    }

    size_t sizes[2];
    skt_ghost_encode(runs[0].ghost, &sizes[0]);
    skt_ghost_encode(runs[1].ghost, &sizes[1]);
    bench_table_row(table, "encoded, bytes\t%zu\t%zu\t%.2f", sizes[0], sizes[1],
                    (double)sizes[1] / (double)sizes[0]);
    bench_table_row(table, "peer: raw, bytes\t%zu\t%zu\t%.2f", runs[0].count * sizeof(raw_sample),
                    runs[1].count * sizeof(raw_sample), (double)runs[1].count / runs[0].count);
    bench_table_print(table);

    for (size_t i = 0; i < SKT_COUNT_OF(runs); i++) {
        skt_ghost_release(runs[i].ghost);
        skt_recorder_destroy(runs[i].recorder);
        skt_free(runs[i].samples);
    }
    return 0;
}
