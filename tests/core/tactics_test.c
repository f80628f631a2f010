// Choosing places through the C API, on a floor with one wall.
#include "nav_scene.h"
#include "skitter/skitter.h"

static skt_error error;
#define MUST(call) assert_int_equal(call, SKT_OK)

static void cover_is_chosen_claimed_and_explained(void **state) {
    (void)state;
    skt_level *level;
    MUST(skt_level_create(&(skt_level_def){.units_per_metre = 1}, &level, &error));
    MUST(skt_level_add_box(level, (skt_vec3){-20, -1, -20}, (skt_vec3){20, 0, 20}, NULL, &error));
    MUST(skt_level_add_box(level, (skt_vec3){0, 0, -2}, (skt_vec3){1, 3, 2}, NULL, &error));
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    def.level = level;
    MUST(skt_world_create(&def, &world, &error));

    skt_entity agents[2];
    skt_agent_def agent = skt_agent_defaults(world);
    agent.position = (skt_vec3){-2, 0, 3};
    const skt_vec3 watcher = {-10, 0, 0};
    skt_vec3 places[2];
    skt_spots spots;
    for (int i = 0; i < 2; i++) {
        MUST(skt_agent_spawn(world, &agent, &agents[i], &error));
        skt_query_def query = skt_query_defaults(world);
        query.agent = query.around.entity = query.prefer.near_to.subject.entity = agents[i];
        query.hidden_from.point = &watcher;
        MUST(skt_world_query(world, &query, &spots, &error));
        assert_int_equal(spots.count, 1);
        assert_true(spots.rays < spots.candidates / 2);
        places[i] = spots.items[0].position;
        assert_true(places[i].x > 1 && fabsf(places[i].z) < 2);
        MUST(skt_agent_claim(world, agents[i], &places[i], 1.5F, &error));
    }
    assert_true(glms_vec3_distance(skt_vec_load(places[0]), skt_vec_load(places[1])) >= 1.5F);

    uint32_t counts[SKT_VERDICT_COUNT] = {0};
    MUST(skt_agent_get_last_query(world, agents[1], &spots, &error));
    for (uint32_t i = 0; i < spots.count; i++) {
        counts[spots.items[i].verdict]++;
    }
    assert_int_equal(counts[SKT_VERDICT_CHOSEN], 1);
    assert_true(counts[SKT_VERDICT_CLAIMED] > 0 && counts[SKT_VERDICT_IN_VIEW] > 0);

    skt_claim_view claim;
    MUST(skt_entity_remove(world, agents[0], &error));
    assert_true(skt_world_next_claim(world, SKT_NO_ENTITY, &claim));
    assert_int_equal(claim.agent, agents[1]);
    assert_false(skt_world_next_claim(world, claim.agent, &claim));
    MUST(skt_world_destroy(world));
    skt_level_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cover_is_chosen_claimed_and_explained)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
