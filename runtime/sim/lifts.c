#include "sim/lifts.h"

#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/take_off.h"
#include "space/navmesh/composite.h"

// In radii: how far from the shaft an agent waits, and how near to a lift's middle it tries to get.
static const float STANDOFF = 5;
static const float CENTRED = 1;

// In metres: how much farther off than that it counts as waiting, as it may be behind others.
static const float LONGEST_LINE = 4;

// An agent whose next link is a lift's.
typedef struct passenger {
    skt_mover *mover;
    const skt_actor *actor;
    const skt_dock *dock;
    bool gets_off;  // there
    float distance; // along its route, to the link's start
} passenger;

static bool find_passenger(skt_mover *self, const skt_actor *actor, passenger *found) {
    uint32_t landing = skt_landing_after(self, self->path.next);
    if (!skt_is_on_route(self) || landing >= self->path.count) {
        return false;
    }
    const skt_path_point *points = self->path.waypoints;
    skt_leg leg = points[landing].leg;
    *found = (passenger){self, actor,
                         skt_dock_near(self->mesh, leg.link,
                                       points[leg.reversed ? landing : landing - 1].place.position),
                         leg.reversed,
                         skt_flat_distance(actor->position, self->path.aim) +
                             points[self->path.next].remaining - points[landing - 1].remaining};
    return found->dock != NULL;
}

static void hold(const passenger *self, float slack, vec3s step_aside) {
    skt_mover *mover = self->mover;
    mover->link_turn = SKT_LINK_TURN_IN_LINE;
    mover->link_wait = 0;
    mover->ticket.top_speed = slack > 0 ? skt_speed_to_slow_from(&mover->body, slack, 0) : 0;
    mover->ticket.step_aside = step_aside;
    skt_stuck_timer_resume(mover, self->actor);
}

// It leaves the way out of the lift clear, as far as there is room to.
static void wait_on_landing(const passenger *self, const skt_dock *dock, float distance) {
    float radius = self->actor->radius;
    vec3s offset = skt_flat_offset(dock->landing.position, self->actor->position);
    vec3s aside = skt_in_plane(offset, dock->way_in);
    float out = -glms_vec3_dot(offset, dock->way_in);
    float lack = glm_min(dock->width / 2, 2 * radius) + 2 * radius - glms_vec3_norm(aside);
    float slack = distance - STANDOFF * radius;
    vec3s way = SKT_ZERO;
    if (slack < -radius) {
        way = glms_vec3_negate(dock->way_in);
    }
    if (lack > 0 && out > 0 && out < 2 * STANDOFF * radius) {
        way = glms_vec3_add(way, skt_direction_or(aside, glms_vec3_cross(SKT_UP, dock->way_in)));
    }
    hold(self, slack, glms_vec3_scale(way, skt_order_speed(self->mover) / 2));
}

// Gives whether it is where it waits.
static bool wait(const passenger *self, const skt_piece *lift) {
    skt_mover *mover = self->mover;
    float radius = self->actor->radius;
    if (!self->gets_off) {
        bool is_there = self->distance < STANDOFF * radius + LONGEST_LINE;
        if (is_there) {
            wait_on_landing(self, self->dock, self->distance);
        }
        return is_there;
    }
    if (skt_piece_with(mover->mesh, mover->place.poly) == lift->id) {
        hold(self, lift->is_moving ? 0 : self->distance - CENTRED * radius, SKT_ZERO);
        return true;
    }

    // The lift is here. There may be no room in it, and those who get off go first.
    const skt_dock *door = skt_dock_near(mover->mesh, lift->id, self->actor->position);
    float distance = glms_vec3_distance(door->landing.position, self->actor->position);
    if (distance < STANDOFF * radius + LONGEST_LINE && lift->has_leavers) {
        wait_on_landing(self, door, distance);
    } else if (distance < STANDOFF * radius + LONGEST_LINE) {
        hold(self, self->distance, SKT_ZERO);
    }
    return false;
}

static void find_leavers(skt_world *world) {
    const skt_registry *registry = &world->entities.registry;
    skt_pieces *pieces = world->scene.pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        pieces->items[i].has_leavers = false;
    }
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_mover *mover = &world->entities.movers[registry->order[i]];
        skt_piece *piece = skt_piece_named(pieces, skt_piece_with(mover->mesh, mover->place.poly));
        passenger each;
        if (piece && piece->stop_count > 0 && skt_is_on_route(mover) && !skt_is_frozen(mover) &&
            !(find_passenger(mover, &registry->actors[registry->order[i]], &each) &&
              each.dock->piece == piece->id)) {
            piece->has_leavers = true;
        }
    }
}

void skt_wait_for_lifts(skt_world *world) {
    const skt_registry *registry = &world->entities.registry;
    find_leavers(world);
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        skt_mover *mover = &world->entities.movers[slot];
        passenger each;
        // It is still waiting while its route is planned again.
        if (skt_is_on_route(mover) && (mover->path.count == 0 || skt_is_on_partial_path(mover))) {
            continue;
        }
        if (!find_passenger(mover, &registry->actors[slot], &each)) {
            mover->call = (skt_lift_call){0};
            continue;
        }
        skt_lift_call call = {each.dock->piece, each.dock->stop + 1};
        bool has_called = mover->call.piece == call.piece && mover->call.stop == call.stop;
        bool waits = wait(&each, skt_piece_named(world->scene.pieces, call.piece));
        mover->call = waits || has_called ? call : (skt_lift_call){0};
        if (waits && !has_called) {
            skt_post_event(world, (skt_event){.type = SKT_EVENT_WAITING,
                                              .agent = registry->actors[slot].id,
                                              .link = call.piece,
                                              .tag = call.stop,
                                              .crossed = each.gets_off});
        }
    }
}
