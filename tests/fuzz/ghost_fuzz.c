// Loads a ghost, samples it, makes a spline of it, and races it.
#include <math.h>
#include <string.h>

#include "harness.h"

enum {
    SAMPLES = 24,
    STEPS = 6
};

static void sample(const skt_ghost *ghost) {
    for (int i = -1; i <= SAMPLES + 1; i++) {
        double time = skt_ghost_duration(ghost) * i / SAMPLES;
        for (int loop = 0; loop < 2; loop++) {
            skt_ghost_pose pose = skt_ghost_sample(ghost, time, loop);
            skt_quat turn = pose.rotation;
            float square = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
            FUZZ_REQUIRE(fuzz_is_finite(pose.position) && fuzz_is_finite(pose.velocity));
            FUZZ_REQUIRE(fabsf(square - 1) < 1e-3F);
        }
    }
}

static void start_rival(skt_world *world, skt_ghost *ghost, skt_entity agent, skt_entity target) {
    skt_follow_ghost_def def = skt_follow_ghost_defaults(world);
    def.loop = def.react = agent % 2;
    def.rubber_band.target = target;
    def.rate = (float)fmin(skt_ghost_duration(ghost) * 60 / STEPS, 100);
    (void)skt_agent_follow_ghost(world, agent, ghost, &def, NULL);
}

// A world that has raced it must still be able to read its own save.
static void race(skt_ghost *ghost) {
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    FUZZ_REQUIRE(skt_world_create(&def, &world, NULL) == SKT_OK);
    skt_target_def parked = skt_target_defaults(world);
    skt_agent_def rival = skt_agent_defaults(world);
    skt_entity target;
    skt_entity agents[2];
    FUZZ_REQUIRE(skt_target_add(world, &parked, &target, NULL) == SKT_OK);
    for (int i = 0; i < 2; i++) {
        FUZZ_REQUIRE(skt_agent_spawn(world, &rival, &agents[i], NULL) == SKT_OK);
        start_rival(world, ghost, agents[i], target);
    }
    FUZZ_REQUIRE(skt_world_step(world, STEPS, NULL) == SKT_OK);

    skt_bytes save;
    FUZZ_REQUIRE(skt_world_save(world, NULL, 0, &save, NULL) == SKT_OK);
    FUZZ_REQUIRE(skt_world_restore(world, save.data, save.size, NULL) == SKT_OK);
    skt_bytes_free(&save);
    skt_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    skt_bytes bytes = fuzz_seal(data, size);
    skt_ghost *ghost;
    skt_error error = {0};
    skt_status status = skt_ghost_decode(bytes.data, bytes.size, &ghost, &error);
    skt_bytes_free(&bytes);
    if (status != SKT_OK) {
        FUZZ_REQUIRE(status == SKT_BAD_DATA && strlen(error.message) > 0);
        return 0;
    }

    fuzz_accepted++;
    sample(ghost);
    skt_spline *spline;
    if (skt_ghost_spline(ghost, &spline, NULL) == SKT_OK) {
        skt_spline_release(spline);
    }
    race(ghost);
    skt_ghost_release(ghost);
    return 0;
}
