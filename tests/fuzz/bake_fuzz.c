// Loads a stored bake, asks it questions, and sends an agent across it.
#include <math.h>

#include "harness.h"

enum {
    TRIPS = 3,
    STEPS = 20
};

// As in seeds.lua.
static skt_body athlete(bool crawls) {
    skt_body body = skt_body_defaults(1);
    body.radius = crawls ? 1 : body.radius;
    body.jump = (skt_jump){1.2F, 3, 0};
    body.drop = 4;
    body.crouch = 1;
    body.crawl.able = crawls;
    return body;
}

static bool refuse_to_bake(float share, skt_bake_stage stage, void *user) {
    (void)user, (void)share, (void)stage;
    return false;
}

static void ask(skt_world *world, const skt_body *body) {
    skt_surface_kinds kinds = body->crawl.able ? SKT_ANY_SURFACE : 0;
    skt_vec3 from;
    skt_vec3 to;
    skt_path path;
    if (skt_world_random_point(world, body, NULL, INFINITY, kinds, &from, NULL) != SKT_OK) {
        return;
    }
    (void)skt_world_nearest(world, from, body, INFINITY, kinds, &to, NULL);
    (void)skt_world_random_point(world, body, &from, 12, kinds, &to, NULL);
    if (skt_world_find_path(world, from, to, body, NULL, &path, NULL) == SKT_OK) {
        for (uint32_t i = 0; i < path.count; i++) {
            FUZZ_REQUIRE(fuzz_is_finite(path.waypoints[i].position));
        }
    }
}

static void cross(skt_world *world, const skt_body *body) {
    skt_agent_def def = skt_agent_defaults(world);
    def.body = *body;
    def.position = (skt_vec3){-0.5F, 0, 2};
    skt_go_to_def go = skt_go_to_defaults();
    go.point = (skt_vec3){6, 0.5F, -3};
    go.speed = 12;
    skt_entity agent;
    if (skt_agent_spawn(world, &def, &agent, NULL) == SKT_OK) {
        (void)skt_agent_go_to(world, agent, &go, NULL);
        FUZZ_REQUIRE(skt_world_step(world, STEPS, NULL) == SKT_OK);
    }
}

static void use(skt_level *level) {
    skt_world_def def = skt_world_defaults();
    def.level = level;
    def.rate = 20;
    skt_world *world;
    FUZZ_REQUIRE(skt_world_create(&def, &world, NULL) == SKT_OK);
    for (int crawls = 0; crawls < 2; crawls++) {
        skt_body body = athlete(crawls);
        const skt_progress only_stored = {.report = refuse_to_bake};
        if (skt_world_prepare(world, &body, &only_stored, NULL, NULL) == SKT_OK) {
            for (int i = 0; i < TRIPS; i++) {
                ask(world, &body);
            }
            cross(world, &body);
        }
    }
    fuzz_draw(world,
              SKT_OVERLAY_NAVMESH | SKT_OVERLAY_CLUSTERS | SKT_OVERLAY_LINKS | SKT_OVERLAY_PATHS);
    skt_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    skt_bytes bytes = fuzz_seal(data, size);
    skt_level *level = fuzz_yard();
    skt_status status = skt_level_load_bakes(level, bytes.data, bytes.size, NULL);
    skt_bytes_free(&bytes);
    FUZZ_REQUIRE(status == SKT_OK || status == SKT_BAD_DATA);
    if (status == SKT_OK) {
        fuzz_accepted++;
        use(level);
    }
    skt_level_release(level);
    return 0;
}
