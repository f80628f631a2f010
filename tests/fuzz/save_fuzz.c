// Restores the core's part of a save, and then steps and reads the world.
#include "harness.h"

enum {
    STEPS = 8
};

// Any mix of outcomes will do, so long as it is the same each time.
static skt_reply answer(const skt_hook_call *call, void *user) {
    static const skt_outcome OUTCOMES[] = {SKT_OUTCOME_RUNNING, SKT_OUTCOME_SUCCESS,
                                           SKT_OUTCOME_RUNNING, SKT_OUTCOME_FAILURE,
                                           SKT_OUTCOME_RUNNING};
    uint32_t *calls = user;
    return (skt_reply){.outcome = OUTCOMES[(++*calls + call->node) % 5], .number = 1};
}

static skt_level *baked_yard(void) {
    static skt_level *level;
    if (!level) {
        level = fuzz_yard();
        skt_bytes bakes = fuzz_read_file(FUZZ_BAKES);
        FUZZ_REQUIRE(skt_level_load_bakes(level, bakes.data, bakes.size, NULL) == SKT_OK);
        skt_bytes_free(&bakes);
    }
    return level;
}

static void read_entity(skt_entity entity, bool is_agent, void *user) {
    skt_world *world = user;
    skt_entity_view view;
    FUZZ_REQUIRE(skt_entity_get(world, entity, &view, NULL) == SKT_OK);
    FUZZ_REQUIRE(fuzz_is_finite(view.position));
    if (is_agent) {
        skt_path path;
        skt_brain_view brain;
        skt_motion_view motion;
        skt_perception_view perception;
        skt_history_entry entry;
        (void)skt_agent_get_path(world, entity, &path, NULL);
        (void)skt_agent_get_brain(world, entity, &brain, NULL);
        (void)skt_agent_get_motion(world, entity, &motion, NULL);
        (void)skt_agent_get_perception(world, entity, &perception, NULL);
        (void)skt_agent_get_history(world, entity, 0, &entry);
    }
}

static void play(skt_world *world) {
    // A save may come from the very end of a world's time.
    skt_status status = skt_world_step(world, STEPS, NULL);
    FUZZ_REQUIRE(status == SKT_OK || status == SKT_LIMIT);
    skt_world_each_entity(world, read_entity, world);
    fuzz_draw(world,
              SKT_OVERLAY_FIXTURES | SKT_OVERLAY_PATHS | SKT_OVERLAY_CURVES | SKT_OVERLAY_BODIES);
    (void)skt_world_hash(world);
    FUZZ_REQUIRE(skt_world_halt(world, NULL) == SKT_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t calls = 0;
    skt_world_def def = skt_world_defaults();
    def.level = baked_yard();
    def.host = (skt_host){.hook = answer, .user = &calls};
    skt_world *world;
    FUZZ_REQUIRE(skt_world_create(&def, &world, NULL) == SKT_OK);

    uint64_t before = skt_world_hash(world);
    skt_bytes bytes = fuzz_seal(data, size);
    skt_status status = skt_world_restore(world, bytes.data, bytes.size, NULL);
    skt_bytes_free(&bytes);
    FUZZ_REQUIRE(calls == 0);
    if (status == SKT_OK) {
        fuzz_accepted++;
        play(world);
    } else {
        FUZZ_REQUIRE(status == SKT_BAD_DATA && skt_world_hash(world) == before);
    }
    skt_world_destroy(world);
    return 0;
}
