// One step: sense, think, plan, move.
//
// Sensing and moving read what others were when the phase began and write only their own agent, so
// they give the same result on any number of threads. Their news becomes events afterwards.
#include "base/memory.h"
#include "motion/locomotion.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/race.h"
#include "skitter/orders.h"
#include "world/plan.h"
#include "world/rebuild.h"

enum {
    AGENTS_PER_BATCH = 128
};

// A longer update drops the rest, so that a slow frame does not make the next one slower still.
static const double LONGEST_UPDATE_SECONDS = 0.25;

static void describe(skt_neighbour *item, uint32_t slot, const void *user) {
    const skt_population *people = user;
    skt_describe_mover(&people->movers[slot], &people->roster.figures[slot], item);
}

static void sense_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    skt_population *people = &world->people;
    skt_surroundings around = {
        .clock = &world->clock,
        .roster = &people->roster,
        .grid = &people->grid,
        .bvh = world->scenery.bvh,
        .look_interval = skt_look_interval(&world->clock, people->roster.living),
    };
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = people->roster.order[i];
        const skt_figure *figure = &people->roster.figures[slot];
        if (figure->is_agent) {
            skt_perceive(&people->perceptions[slot], figure, &around);
            skt_gaze_aim(&people->gazes[slot], figure, &people->perceptions[slot], &people->roster);
            skt_track_rival(&people->movers[slot], &people->roster, &world->frame);
            skt_track_goal(&people->movers[slot], figure, &people->roster, &world->clock);
        }
    }
}

static void post_sightings(skt_world *world, skt_entity agent, skt_perception *perception) {
    for (uint32_t i = 0; i < perception->lost_count; i++) {
        skt_post_event(
            world,
            (skt_event){.type = SKT_EVENT_LOST, .agent = agent, .other = perception->lost[i]});
    }
    for (uint32_t i = 0; i < perception->gained_count; i++) {
        skt_post_event(
            world,
            (skt_event){.type = SKT_EVENT_SEEN, .agent = agent, .other = perception->gained[i]});
    }
    perception->lost_count = 0;
    perception->gained_count = 0;
}

static void think(skt_world *world) {
    skt_population *people = &world->people;
    uint32_t count = people->roster.order_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = people->roster.order[i];
        if (people->roster.figures[slot].is_agent) {
            post_sightings(world, people->roster.figures[slot].id, &people->perceptions[slot]);
            skt_think(world, slot);
        }
    }
}

static void move_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    skt_population *people = &world->people;
    const skt_scenery *scenery = &world->scenery;
    skt_terrain terrain = {&people->grid,        scenery->bvh,   scenery->loose.boxes,
                           scenery->loose.count, world->gravity, &world->frame};
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = people->roster.order[i];
        skt_figure *figure = &people->roster.figures[slot];
        skt_mover *mover = &people->movers[slot];
        if (!figure->is_agent) {
            skt_expire_reports(mover, figure, &world->clock);
            continue;
        }
        skt_gaze *gaze = &people->gazes[slot];
        const vec3s *watched = skt_gaze_is_watching(gaze) ? &gaze->point : NULL;
        figure->previous_facing = figure->facing;
        figure->previous_up = figure->up;
        skt_move_agent(mover, figure, &terrain, watched, &world->clock);
        skt_gaze_turn(gaze, figure, &people->perceptions[slot].senses.sight,
                      glm_rad(mover->body.turn_rate) * world->clock.dt, &world->clock);
    }
}

static void post_news(skt_world *world, skt_entity agent, const skt_mover *mover) {
    static const struct {
        unsigned news;
        skt_event_type type;
    } EVENTS[] = {
        {SKT_NEWS_LAUNCHED, SKT_EVENT_LAUNCH}, {SKT_NEWS_JUMPED, SKT_EVENT_JUMP},
        {SKT_NEWS_LANDED, SKT_EVENT_LANDED},   {SKT_NEWS_CROUCHED, SKT_EVENT_CROUCH},
        {SKT_NEWS_STOOD, SKT_EVENT_STAND},     {SKT_NEWS_BUMPED, SKT_EVENT_BUMPED},
        {SKT_NEWS_STUCK, SKT_EVENT_STUCK},
    };
    for (size_t i = 0; i < SKT_COUNT_OF(EVENTS); i++) {
        if (!(mover->news & EVENTS[i].news)) {
            continue;
        }
        skt_event event = {.type = EVENTS[i].type, .agent = agent};
        if (event.type == SKT_EVENT_BUMPED) {
            event.vector = skt_direction_out(&world->frame, mover->bump_normal);
            event.other = mover->bump_other;
        } else if (event.type == SKT_EVENT_JUMP || event.type == SKT_EVENT_LAUNCH) {
            event.vector = skt_vector_out(&world->frame, mover->jump_velocity);
            event.move = mover->jump_move;
        }
        skt_post_event(world, event);
    }
}

// A rival feels a bump for itself. Any other agent is told, and pushed.
static void pass_on_bump(skt_world *world, skt_entity agent, const skt_mover *mover) {
    uint32_t slot = skt_roster_find(&world->people.roster, mover->bump_other);
    if (slot == SKT_NO_SLOT || !world->people.roster.figures[slot].is_agent ||
        skt_is_on_line(&world->people.movers[slot])) {
        return;
    }
    vec3s normal = glms_vec3_negate(mover->bump_normal);
    skt_post_event(world, (skt_event){.type = SKT_EVENT_BUMPED,
                                      .agent = mover->bump_other,
                                      .other = agent,
                                      .vector = skt_direction_out(&world->frame, normal)});
    skt_vec3 push = skt_vector_out(&world->frame, glms_vec3_scale(normal, mover->bump_speed));
    (void)skt_agent_push(world, mover->bump_other, push, NULL);
}

static void post_movement(skt_world *world) {
    skt_population *people = &world->people;
    for (uint32_t i = 0; i < people->roster.order_count; i++) {
        uint32_t slot = people->roster.order[i];
        if (people->movers[slot].news) {
            post_news(world, people->roster.figures[slot].id, &people->movers[slot]);
            pass_on_bump(world, people->roster.figures[slot].id, &people->movers[slot]);
            people->movers[slot].news = 0;
            people->movers[slot].bump_other = SKT_NO_ENTITY_ID;
        }
    }
}

static void step(skt_world *world) {
    skt_population *people = &world->people;
    skt_stopwatch *watch = &world->stopwatch;
    skt_begin_step(watch);
    world->clock.now++;
    skt_roster_tidy(&people->roster);
    skt_rebuild_meshes(world);
    skt_scenery_bvh(&world->scenery);
    skt_end_phase(watch, SKT_PHASE_REBUILD);

    skt_grid_build(&people->grid, &people->roster, describe, people);
    skt_jobs_run(world->jobs, people->roster.order_count, AGENTS_PER_BATCH, sense_some, world);
    skt_end_phase(watch, SKT_PHASE_SENSE);

    think(world);
    skt_finish_removals(world);
    skt_roster_tidy(&people->roster);
    skt_end_phase(watch, SKT_PHASE_THINK);

    skt_plan_step(world);
    skt_end_phase(watch, SKT_PHASE_PLAN);

    skt_scenery_bvh(&world->scenery);
    skt_jobs_run(world->jobs, people->roster.order_count, AGENTS_PER_BATCH, move_some, world);
    post_movement(world);
    skt_end_phase(watch, SKT_PHASE_MOVE);
    skt_end_step(watch);
}

skt_status skt_world_step(skt_world *world, uint32_t count, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "step", error));
    if (count >= SKT_NEVER / 2 - world->clock.now) {
        return SKT_FAIL(error, SKT_LIMIT, "a world runs for at most %u steps", SKT_NEVER / 2 - 1);
    }
    world->walking = true;
    world->blend = 1;
    for (uint32_t i = 0; i < count; i++) {
        step(world);
    }
    world->walking = false;
    return SKT_OK;
}

skt_status skt_world_update(skt_world *world, double seconds, uint32_t *steps, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "update", error));
    SKT_TRY(skt_check_not_negative("dt", seconds, error));

    // The allowance lets a dt of exactly one step, give or take rounding, run exactly one.
    const double allowance = 1e-4;
    double longest = fmax(LONGEST_UPDATE_SECONDS, 1.0 / world->clock.rate);
    double owed = world->owed_steps + fmin(seconds, longest) * world->clock.rate;
    uint32_t count = (uint32_t)(owed + allowance);
    SKT_TRY(skt_world_step(world, count, error));

    world->owed_steps = fmax(owed - count, 0);
    world->blend = (float)world->owed_steps;
    if (steps) {
        *steps = count;
    }
    return SKT_OK;
}
