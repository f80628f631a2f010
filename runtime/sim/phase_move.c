#include "base/memory.h"
#include "entity/body.h"
#include "motion/disturbances.h"
#include "motion/locomotion.h"
#include "motion/placement.h"
#include "motion/right_of_way.h"
#include "motion/steering.h"
#include "motion/turn_rate.h"
#include "sim/environment.h"
#include "sim/fliers.h"
#include "sim/phases.h"
#include "sim/swimmers.h"
#include "space/navmesh/mesh/mesh.h"

// Has the body face where its gaze needs it to, for one step, unless it has been told where to
// face.
static bool follow_gaze(skt_mover *mover, const skt_actor *actor, skt_gaze *gaze,
                        const skt_sight *sight) {
    if (gaze->mode == SKT_GAZE_AHEAD || mover->turning || skt_is_turned_by_game(mover)) {
        return false;
    }
    const float far_off = 1000; // so that the step itself does not change the bearing
    vec3s way = SKT_ZERO;
    if (skt_is_moving(mover)) {
        way = skt_is_clinging(mover) ? mover->drive : skt_way_of(mover, actor);
    }
    vec3s facing;
    if (skt_gaze_lead_body(gaze, actor, sight, way, skt_most_turn(mover), &mover->clock, &facing)) {
        mover->turning = true;
        mover->turn_point = skt_along(actor->position, facing, far_off);
    }
    return mover->turning;
}

static void move_one(skt_world *world, uint32_t slot, const skt_environment *env) {
    skt_population *entities = &world->entities;
    skt_actor *actor = &entities->registry.actors[slot];
    skt_mover *mover = &entities->movers[slot];
    const skt_clock *clock = &mover->clock;
    if (!actor->is_agent) {
        skt_expire_reports(mover, actor);
        return;
    }
    skt_gaze *gaze = &entities->gazes[slot];
    const vec3s *watched = skt_gaze_is_watching(gaze) ? &gaze->point : NULL;
    actor->previous_facing = actor->facing;
    actor->previous_up = actor->up;
    if (skt_is_turned_by_game(mover)) {
        skt_measure_reported_turn(mover);
    }
    if (skt_is_frozen(mover) || mover->awaits_bake) {
        actor->previous = actor->position;
        actor->velocity = SKT_ZERO;
        return;
    }
    const skt_sight *sight = &entities->perceptions[slot].senses.sight;
    if (skt_is_side_view(env->frame)) {
        if (skt_gaze_turns_round(gaze, clock) && !skt_is_moving(mover) && !mover->turning &&
            mover->body.driver != SKT_DRIVER_FIXED) {
            mover->turning = true;
            mover->turn_point = glms_vec3_sub(actor->position, actor->facing);
        }
        skt_move_agent(mover, actor, env, watched);
        skt_gaze_from_side(gaze, actor, sight, glm_rad(mover->body.turn_rate) * clock->dt, clock);
        return;
    }
    bool is_led = follow_gaze(mover, actor, gaze, sight);
    skt_move_agent(mover, actor, env, watched);
    mover->turning &= !is_led;
    skt_gaze_turn(gaze, actor, sight, glm_rad(mover->body.turn_rate) * clock->dt, clock);
}

static bool has_polygon(const skt_mover *mover) {
    return mover->mesh && mover->place.poly != SKT_NO_POLY && skt_is_moving(mover);
}

// Each stage follows the pointers that the last has fetched.
static void fetch_ahead(const skt_population *entities, uint32_t i, uint32_t end) {
    if (i + 2 * SKT_FETCH_AHEAD >= end) {
        return;
    }
    const uint32_t *slots = &entities->grid.slots[i];
    uint32_t far = slots[(size_t)2 * SKT_FETCH_AHEAD];
    skt_prefetch(&entities->movers[far], offsetof(skt_mover, visit));
    SKT_PREFETCH(&entities->registry.actors[far]);
    SKT_PREFETCH(&entities->gazes[far]);

    const skt_mover *near = &entities->movers[slots[SKT_FETCH_AHEAD]];
    skt_prefetch_waypoints(&near->path);
    if (has_polygon(near)) {
        SKT_PREFETCH(skt_poly_of(near->mesh, near->place.poly));
    }
    const skt_mover *next = &entities->movers[slots[SKT_FETCH_AHEAD / 2]];
    if (has_polygon(next)) {
        skt_ring ring = skt_ring_of(next->mesh, next->place.poly);
        skt_prefetch(ring.edges, ring.count * sizeof *ring.edges);
    }
}

// In the grid's order, so that one agent's neighbours and polygons are still at hand for the next.
static void move_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    skt_environment env = skt_environment_of(world);
    for (uint32_t i = first; i < end; i++) {
        fetch_ahead(&world->entities, i, end);
        move_one(world, world->entities.grid.slots[i], &env);
    }
}

// Those that hooks have spawned since the snapshot was taken.
static void move_newcomers(skt_world *world) {
    const skt_registry *registry = &world->entities.registry;
    skt_environment env = skt_environment_of(world);
    for (uint32_t i = registry->order_count; i-- > 0;) {
        if (registry->actors[registry->order[i]].id <= world->entities.grid.newest) {
            return;
        }
        move_one(world, registry->order[i], &env);
    }
}

static void post_link_event(skt_world *world, uint32_t slot, skt_event_type type) {
    const skt_link_visit *visit = &world->entities.movers[slot].visit;
    skt_event event = {
        .type = type,
        .link = visit->link,
        .kind = visit->kind,
        .vector = skt_point_out(&world->frame, visit->from),
        .to = skt_point_out(&world->frame, visit->to),
        .crossed = type == SKT_EVENT_LINK_END && visit->crossed,
    };
    skt_post_message(world, slot, event);
}

// A side view's own ladders are no fixtures, and may be left anywhere.
static void post_ladder_event(skt_world *world, uint32_t slot) {
    const skt_mover *mover = &world->entities.movers[slot];
    vec3s feet = world->entities.registry.actors[slot].position;
    vec3s end = mover->climbing && mover->path.count > 0
                    ? mover->path.waypoints[mover->path.next].place.position
                    : feet;
    skt_post_message(world, slot,
                     (skt_event){.type = mover->climbing ? SKT_EVENT_LINK : SKT_EVENT_LINK_END,
                                 .kind = "ladder",
                                 .vector = skt_point_out(&world->frame, feet),
                                 .to = skt_point_out(&world->frame, end),
                                 .crossed = !mover->climbing && skt_is_grounded(mover)});
}

static void post_fall(skt_world *world, uint32_t slot) {
    skt_vec3 where = skt_point_out(&world->frame, world->entities.registry.actors[slot].position);
    skt_post_message(world, slot, (skt_event){.type = SKT_EVENT_FELL, .vector = where});
}

static void post_step_events(skt_world *world, skt_entity agent, const skt_mover *mover) {
    static const struct {
        unsigned flag;
        skt_event_type type;
    } EVENTS[] = {
        {SKT_STEP_WINDUP_CANCELLED, SKT_EVENT_JUMP_CANCELLED},
        {SKT_STEP_WINDUP_BEGAN, SKT_EVENT_JUMP_WINDUP},
        {SKT_STEP_LAUNCHED, SKT_EVENT_LAUNCH},
        {SKT_STEP_JUMPED, SKT_EVENT_JUMP},
        {SKT_STEP_LANDED, SKT_EVENT_LANDED},
        {SKT_STEP_CROUCHED, SKT_EVENT_CROUCH},
        {SKT_STEP_STOOD, SKT_EVENT_STAND},
        {SKT_STEP_BUMPED, SKT_EVENT_BUMPED},
        {SKT_STEP_STUCK, SKT_EVENT_STUCK},
        {SKT_STEP_CRUSHED, SKT_EVENT_CRUSHED},
        {SKT_STEP_DROPPED_THROUGH, SKT_EVENT_DROP_THROUGH},
    };
    for (size_t i = 0; i < SKT_COUNT_OF(EVENTS); i++) {
        if (!(mover->step_events & EVENTS[i].flag)) {
            continue;
        }
        skt_event event = {.type = EVENTS[i].type, .agent = agent};
        if (event.type == SKT_EVENT_BUMPED) {
            event.vector = skt_direction_out(&world->frame, mover->bump_normal);
            event.other = mover->bump_other;
        } else if (event.type == SKT_EVENT_JUMP || event.type == SKT_EVENT_LAUNCH) {
            event.vector = skt_vector_out(&world->frame,
                                          skt_in_world_time(&mover->clock, mover->jump_velocity));
            event.move = mover->jump_move;
            event.duration = (float)(mover->jump_seconds / mover->clock.scale);
        } else if (event.type == SKT_EVENT_JUMP_WINDUP) {
            event.move = mover->jump_move;
            event.duration = (float)(mover->body.jump.windup / mover->clock.scale);
        } else if (event.type == SKT_EVENT_DROP_THROUGH) {
            event.vector = skt_point_out(&world->frame, mover->place.position);
        }
        skt_post_event(world, event);
    }
}

// A rival feels a bump for itself. Any other agent is told, and pushed.
static void pass_on_bump(skt_world *world, skt_entity agent, const skt_mover *mover) {
    uint32_t slot = skt_registry_find(&world->entities.registry, mover->bump_other);
    if (slot == SKT_NO_SLOT || !world->entities.registry.actors[slot].is_agent ||
        skt_is_racing(&world->entities.movers[slot])) {
        return;
    }
    vec3s normal = glms_vec3_negate(mover->bump_normal);
    skt_post_event(world, (skt_event){.type = SKT_EVENT_BUMPED,
                                      .agent = mover->bump_other,
                                      .other = agent,
                                      .vector = skt_direction_out(&world->frame, normal)});
    skt_mover *other = &world->entities.movers[slot];
    if (!skt_is_frozen(other)) {
        vec3s push = skt_in_world_time(&mover->clock, glms_vec3_scale(normal, mover->bump_speed));
        skt_push(other, &world->entities.registry.actors[slot], push);
    }
}

static void post_movement(skt_world *world) {
    skt_population *entities = &world->entities;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        uint32_t slot = entities->registry.order[i];
        if (entities->movers[slot].step_events & SKT_STEP_ALIGHTED) {
            skt_leave_volume(world, slot, true);
        }
        if (skt_is_amphibious(&entities->movers[slot].body)) {
            skt_mind_water(world, slot);
        }
        if (entities->movers[slot].step_events & SKT_STEP_PASSED) {
            entities->brains[slot]->next_think = world->clock.now + 1;
        }
        if (entities->movers[slot].step_events) {
            if (entities->movers[slot].step_events & SKT_STEP_LINK_BEGAN) {
                post_link_event(world, slot, SKT_EVENT_LINK);
            }
            post_step_events(world, entities->registry.actors[slot].id, &entities->movers[slot]);
            if (entities->movers[slot].step_events & SKT_STEP_LINK_ENDED) {
                post_link_event(world, slot, SKT_EVENT_LINK_END);
                entities->movers[slot].visit = (skt_link_visit){0};
            }
            if (entities->movers[slot].step_events & SKT_STEP_LADDER) {
                post_ladder_event(world, slot);
            }
            if (entities->movers[slot].step_events & SKT_STEP_FELL) {
                post_fall(world, slot);
            }
            pass_on_bump(world, entities->registry.actors[slot].id, &entities->movers[slot]);
            entities->movers[slot].step_events = 0;
            entities->movers[slot].bump_other = SKT_NO_ENTITY;
        }
    }
}

void skt_move_phase(skt_world *world) {
    skt_scene_bvh(&world->scene);
    skt_jobs_run(world->jobs, world->entities.grid.count, SKT_AGENTS_PER_BATCH, move_some, world);
    move_newcomers(world);
    post_movement(world);
}
