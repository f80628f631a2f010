#include "sim/skeletons.h"

#include "animation/animate_skeleton.h"
#include "animation/skeleton_store.h"
#include "sim/phases.h"

// Legs that nobody has read for this long stop.
static const double WAKING_SECONDS = 1;

// In radii: how near a surface is under a body whose mode does not tell.
static const float STANDING_GAP = 0.3F;

skt_status skt_skeleton_for(const skt_world *world, const skt_body *body, skt_skeleton **skeleton,
                          skt_error *error) {
    const skt_frame *frame = &world->frame;
    skt_build build = {skt_length_in(frame, body->radius), skt_length_in(frame, body->height),
                       body->crawl.able};
    return skt_skeleton_create(body->legs, body->segments, build, frame, skeleton, error);
}

void skt_give_skeleton(skt_world *world, uint32_t slot, skt_skeleton *skeleton) {
    skt_population *entities = &world->entities;
    if (skt_is_same_skeleton(entities->skeletons[slot], skeleton)) {
        skt_skeleton_destroy(skeleton);
    } else {
        skt_set_skeleton(entities, slot, skeleton);
    }
}

static skt_ground ground_of(const skt_world *world, const skt_mover *mover) {
    return (skt_ground){
        .bvh = world->scene.bvh,
        .pieces = world->scene.pieces,
        .avoided = mover->body.crawl.able ? mover->body.crawl.avoid : 0,
        .climbs = mover->body.crawl.able,
        .is_planar = skt_is_side_view(&world->frame),
        .has_changed = world->scene.has_changed,
    };
}

static bool is_supported(const skt_world *world, const skt_mover *mover, const skt_actor *actor) {
    if (mover->is_aloft || mover->climbing) {
        return false;
    }
    if (mover->surface != SKT_SURFACE_AIR) {
        return true;
    }
    if (mover->mode != SKT_MODE_WALK && !skt_is_racing(mover)) {
        return false;
    }
    float gap = STANDING_GAP * actor->radius;
    return !world->scene.bvh ||
           skt_bvh_blocked(world->scene.bvh, skt_along(actor->position, actor->up, gap),
                           skt_along(actor->position, actor->up, -gap), SKT_ALL_LAYERS);
}

static skt_cue cue_of(const skt_world *world, skt_parts agent, const skt_skeleton *skeleton) {
    const skt_mover *mover = agent.mover;
    const skt_actor *actor = agent.actor;
    float core = glm_max(glm_max(skeleton->body_rig.hip_height, actor->radius), mover->body.climb);
    bool will_stop = skt_is_on_route(mover) && mover->path.count > 0 &&
                     glms_vec3_eq(mover->order.onward, 0) && mover->order.tracked == SKT_NO_ENTITY;
    vec3s any = glms_vec3_normalize(glms_vec3_ortho(actor->up));
    return (skt_cue){
        .base = {actor->position, skt_direction_or(skt_in_plane(actor->facing, actor->up), any),
                 actor->up},
        .is_supported = is_supported(world, mover, actor),
        .crouches = mover->crouching,
        .core_height = glm_min(mover->body.crawl.able ? actor->radius : core, 0.9F * actor->height),
        .way_left = will_stop ? glm_max(mover->order.remaining, 0) : INFINITY,
        .dt = skt_is_frozen(mover) ? 0 : mover->clock.dt,
    };
}

static void animate_one(skt_world *world, uint32_t slot, skt_skeleton *skeleton) {
    bool posts_events = skt_posts_footsteps(skeleton);
    skeleton->is_awake &=
        posts_events || skt_world_seconds_since(&world->clock, skeleton->read_at) <= WAKING_SECONDS;
    if (!skeleton->is_awake && !posts_events && skeleton->part_count == 1) {
        return;
    }
    skt_parts agent = skt_parts_of(&world->entities, slot);
    skt_ground ground = ground_of(world, agent.mover);
    skt_cue cue = cue_of(world, agent, skeleton);
    skt_animate_skeleton(skeleton, &ground, &cue);
    if (posts_events) {
        skt_wake_skeleton(skeleton, &ground, &cue);
    }
}

static void animate_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    for (uint32_t slot = first; slot < end; slot++) {
        if (world->entities.skeletons[slot]) {
            animate_one(world, slot, world->entities.skeletons[slot]);
        }
    }
}

static void post_footstep(skt_world *world, skt_entity agent, uint32_t leg,
                          const skt_foothold *hold) {
    // They must not crowd out the events that a game acts on.
    if (world->events.count >= skt_room_for_events(&world->events, world->entities.registry.living) / 2) {
        world->events.dropped++;
        return;
    }
    const char *layer = skt_layer_name_in(world, hold->layer);
    skt_post_event(world, (skt_event){.type = SKT_EVENT_FOOTSTEP,
                                      .agent = agent,
                                      .tag = leg,
                                      .vector = skt_point_out(&world->frame, hold->position),
                                      .direction = skt_direction_out(&world->frame, hold->normal),
                                      .kind = layer ? skt_names_keep(&world->entities.names, layer) : NULL});
}

static void post_footsteps(skt_world *world, skt_entity agent, const skt_skeleton *skeleton) {
    for (uint32_t i = 0; i < skeleton->limb_count; i++) {
        const skt_rig *rig = i < skeleton->body_rig.count ? &skeleton->body_rig : &skeleton->segment_rig;
        if (rig->posts_events && skeleton->limbs[i].has_landed) {
            post_footstep(world, agent, i, &skeleton->limbs[i].hold);
        }
    }
}

void skt_animate_skeletons(skt_world *world) {
    skt_population *entities = &world->entities;
    const skt_registry *registry = &entities->registry;
    if (entities->has_moving_skeletons) {
        skt_jobs_run(world->jobs, registry->slot_count, SKT_AGENTS_PER_BATCH, animate_some, world);
        entities->has_moving_skeletons = false;
        for (uint32_t i = 0; i < registry->order_count; i++) {
            const skt_skeleton *skeleton = entities->skeletons[registry->order[i]];
            entities->has_moving_skeletons |= skeleton && (skeleton->is_awake || skeleton->part_count > 1);
            if (skeleton && skeleton->is_awake && skt_posts_footsteps(skeleton)) {
                post_footsteps(world, registry->actors[registry->order[i]].id, skeleton);
            }
        }
    }
    world->scene.has_changed = false;
}

const skt_skeleton *skt_read_skeleton(skt_world *world, uint32_t slot) {
    skt_skeleton *skeleton = world->entities.skeletons[slot];
    if (!skeleton) {
        return NULL;
    }
    skt_scene_bvh(&world->scene);
    skt_parts agent = skt_parts_of(&world->entities, slot);
    skt_ground ground = ground_of(world, agent.mover);
    skt_cue cue = cue_of(world, agent, skeleton);
    skt_wake_skeleton(skeleton, &ground, &cue);
    skeleton->read_at = world->clock.now;
    world->entities.has_moving_skeletons = true;
    return skeleton;
}
