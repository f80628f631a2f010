// The plan phase: agents take turns at the step's budget of searching.
#include "base/sorting.h"
#include "entity/body.h"
#include "motion/planning.h"
#include "sim/blockers.h"
#include "sim/phases.h"
#include "sim/shared_routes.h"
#include "sim/swimmers.h"
#include "sim/views.h"

// In units of about one polygon visited.
static const float LEAST_WORK_PER_SECOND = 1.2e6F;
static const float WORK_PER_AGENT_SECOND = 150;

// While blockers keep moving, an agent holds its route against them this often.
static const double REVIEW_SECONDS = 0.2;

// A route that keeps out of a view is planned again this often, if that has moved by so many
// metres.
static const double VIEW_REVIEW_SECONDS = 0.5;
static const float VIEW_DRIFT = 1;

static uint32_t first_after(const skt_registry *registry, skt_entity id) {
    uint32_t index = 0;
    SKT_BISECT(index, registry->order_count, registry->actors[registry->order[index]].id <= id);
    return index;
}

static skt_status find_space(skt_world *world, const skt_mover *mover, skt_space *space) {
    if (mover->is_aloft) {
        return skt_world_airspace(world, &mover->body, space, NULL);
    }
    return skt_world_space(world, &mover->body, mover->mesh, mover->order.crawl.mode, space, NULL);
}

static uint32_t plan_for(skt_world *world, uint32_t slot) {
    skt_population *entities = &world->entities;
    skt_mover *mover = &entities->movers[slot];
    skt_space space;
    skt_status status = find_space(world, mover, &space);
    if (status == SKT_OK && mover->is_aloft && skt_is_amphibious(&mover->body)) {
        status = skt_choose_shore(world, slot, &space);
    }
    if (status != SKT_OK) {
        if (status != SKT_NO_MEMORY) {
            skt_end_order(mover, SKT_MOVE_STATUS_UNREACHABLE);
        }
        return 0;
    }
    skt_view view = {0};
    skt_avoid_view(world, mover->order.avoided, &space, &view);
    if (space.exposure) {
        mover->avoided_view =
            skt_view_mark(skt_registry_actor(&entities->registry, mover->order.avoided));
    }
    uint32_t work = skt_plan_route(mover, &entities->registry.actors[slot], &space,
                                   &entities->brains[slot]->random);
    return work + view.exposure.work;
}

// False if the agent's turn is not over.
static bool take_turn(skt_world *world, uint32_t slot, int64_t *allowance) {
    skt_share_outcome outcome = skt_share_route(world, slot, allowance);
    if (outcome == SKT_SEARCH_ALONE) {
        *allowance -= plan_for(world, slot);
    }
    return outcome != SKT_STILL_SPREADING;
}

// Those who stand waiting get a partial path to walk, starting with the last in the queue.
static int64_t get_under_way(skt_world *world, uint32_t next_served, int64_t allowance) {
    const skt_registry *registry = &world->entities.registry;
    int64_t spent = 0;
    for (uint32_t behind = 1; behind <= registry->order_count && spent < allowance; behind++) {
        uint32_t index = (next_served + registry->order_count - behind) % registry->order_count;
        uint32_t slot = registry->order[index];
        skt_mover *mover = &world->entities.movers[slot];
        if (mover->order.wants_plan && mover->path.count == 0 && skt_needs_floor_route(mover) &&
            !skt_has_shared_search(world, mover)) {
            spent += skt_plan_partial_path(mover, &registry->actors[slot], world->searches.floor);
        }
    }
    return spent;
}

static void review_view(skt_world *world, uint32_t slot) {
    const skt_registry *registry = &world->entities.registry;
    skt_mover *mover = &world->entities.movers[slot];
    if (mover->order.avoided == SKT_NO_ENTITY || !skt_is_on_route(mover)) {
        return;
    }
    const skt_actor *watcher = skt_registry_actor(registry, mover->order.avoided);
    uint32_t interval = skt_steps_in(&world->clock, VIEW_REVIEW_SECONDS) + 1;
    if (!watcher) {
        mover->order.avoided = SKT_NO_ENTITY;
        mover->order.wants_plan = true;
    } else if ((world->clock.now + registry->actors[slot].id) % interval == 0) {
        mover->order.wants_plan |=
            glms_vec3_distance(skt_view_mark(watcher), mover->avoided_view) > VIEW_DRIFT;
    }
}

static void review_route(skt_world *world, uint32_t slot, uint32_t digest) {
    skt_mover *mover = &world->entities.movers[slot];
    if (mover->order.blockers_seen == digest || !skt_is_on_route(mover)) {
        return;
    }
    uint32_t turn = world->clock.now + world->entities.registry.actors[slot].id;
    uint32_t interval = skt_steps_in(&world->clock, REVIEW_SECONDS);
    skt_space space;
    if ((interval == 0 || turn % interval == 0) && find_space(world, mover, &space) == SKT_OK) {
        mover->order.blockers_seen = digest;
        skt_review_route(mover, &space);
    }
}

// Goes round in id order from where the last step stopped, so nobody waits more than one round.
void skt_plan_phase(skt_world *world) {
    skt_population *entities = &world->entities;
    const skt_registry *registry = &entities->registry;
    skt_planner *planner = &world->planner;
    skt_group_counts_reset(&world->field_cache.group_counts);
    if (!skt_gather_blockers(world)) {
        return;
    }
    uint32_t digest = skt_blockers_digest(&world->searches.blockers);

    float rate = glm_max(LEAST_WORK_PER_SECOND, WORK_PER_AGENT_SECOND * (float)registry->living);
    int64_t allowance = (int64_t)(rate * world->clock.dt) - planner->debt;
    uint32_t index = first_after(registry, planner->last_served);
    bool has_fallen_behind = planner->debt > 0;
    if (has_fallen_behind) {
        allowance -= get_under_way(world, index, allowance * 3 / 4);
    }
    for (uint32_t asked = 0; asked < registry->order_count && allowance > 0; asked++, index++) {
        uint32_t slot =
            registry->order[index < registry->order_count ? index : index - registry->order_count];
        if (entities->movers[slot].awaits_bake) {
            continue;
        }
        review_route(world, slot, digest);
        review_view(world, slot);
        if (entities->movers[slot].order.wants_plan) {
            entities->movers[slot].order.blockers_seen = digest;
            skt_entity id = registry->actors[slot].id;
            planner->last_served = take_turn(world, slot, &allowance) ? id : id - 1;
        }
    }
    planner->debt = allowance < 0 ? (uint32_t)-allowance : 0;
}
