// A game with no Lua and no window. A thief waits behind a wall, creeps out, and is caught.
#include <stdio.h>
#include <stdlib.h>

#include "guard.h"

enum {
    FRAMES_PER_SECOND = 60,
    MOST_FRAMES = 60 * FRAMES_PER_SECOND,
};

static const float THIEF_WAITS = 12; // seconds

// Every call that can fail gives a status, and describes a failure in the error passed last.
static skt_error error;

static void require(skt_status status) {
    if (status != SKT_OK) {
        fprintf(stderr, "%s: %s\n", skt_status_name(status), error.message);
        exit(EXIT_FAILURE);
    }
}

static skt_world *create_world(guard *mind) {
    skt_level_def space = skt_level_defaults();
    skt_level *level;
    require(skt_level_create(&space, &level, &error));
    require(
        skt_level_add_box(level, (skt_vec3){-15, -1, -10}, (skt_vec3){15, 0, 10}, NULL, &error));
    require(skt_level_add_box(level, (skt_vec3){-15, 0, 0}, (skt_vec3){8, 3, 1}, NULL, &error));

    skt_world_def def = skt_world_defaults();
    def.level = level;
    def.host = (skt_host){.hook = guard_hook, .user = mind};
    skt_world *world;
    require(skt_world_create(&def, &world, &error));
    skt_level_release(level); // the world holds it now
    return world;
}

static skt_entity spawn_guard(const guard *mind) {
    skt_agent_def def = skt_agent_defaults(mind->world);
    def.position = mind->posts[0];
    require(guard_tree_create(&def.tree, &error));
    skt_entity agent;
    require(skt_agent_spawn(mind->world, &def, &agent, &error));
    skt_tree_release(def.tree);
    return agent;
}

// The game moves its own player, and tells the world where it is.
static skt_vec3 thief_at(float seconds) {
    float crept = seconds > THIEF_WAITS ? seconds - THIEF_WAITS : 0;
    return (skt_vec3){10, 0, crept < 14 ? 9 - crept : -5};
}

static skt_entity add_thief(skt_world *world) {
    skt_target_def def = skt_target_defaults(world);
    def.position = thief_at(0);
    skt_entity thief;
    require(skt_target_add(world, &def, &thief, &error));
    return thief;
}

// Prints what has happened, and gives whether the thief was caught.
static bool take_events(skt_world *world) {
    bool caught = false;
    skt_event event;
    while (skt_world_next_event(world, &event)) {
        bool is_catch = event.type == SKT_EVENT_CUSTOM && event.tag == GUARD_CAUGHT;
        printf("%6.2f s  %s\n", event.time, is_catch ? "caught" : skt_event_type_name(event.type));
        caught = caught || is_catch;
    }
    return caught;
}

static void print_history(const skt_world *world, skt_entity agent) {
    skt_history_entry entry;
    for (uint32_t i = 0; skt_agent_get_history(world, agent, i, &entry); i++) {
        if (entry.outcome != SKT_OUTCOME_RUNNING) {
            printf("%6.2f s  %s: %s\n", entry.time, entry.state, skt_outcome_name(entry.outcome));
        }
    }
}

int main(void) {
    guard mind = {.posts = {{-10, 0, -3}, {2, 0, -3}}, .next_post = 1};
    skt_world *world = mind.world = create_world(&mind);
    skt_entity agent = spawn_guard(&mind);
    skt_entity thief = add_thief(world);

    puts("Events");
    bool caught = false;
    for (int frame = 0; frame < MOST_FRAMES && !caught; frame++) {
        skt_vec3 position = thief_at((float)frame / FRAMES_PER_SECOND);
        require(skt_entity_set_position(world, thief, position, NULL, &error));
        require(skt_world_update(world, 1.0 / FRAMES_PER_SECOND, NULL, &error));
        caught = take_events(world);
    }
    puts("The guard's states");
    print_history(world, agent);

    require(skt_world_halt(world, &error));
    skt_world_destroy(world);
    return caught ? EXIT_SUCCESS : EXIT_FAILURE;
}
