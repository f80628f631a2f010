// An agent takes a link in three stages.
//
// 1. It queues, still in the walk mode, if the link has a capacity or is manual. Each step,
//    skt_run_link_queues sorts everyone bound for such a link, calls the first and holds the rest.
// 2. At the link's start, and once called, the walk mode hands it over to `enter`.
// 3. `step` takes it across: along an arc, along a line, at once (a teleporter), or not at all
//    until the game calls skt_finish_manual_link. `leave` has the game told.
#include "motion/modes/link.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "motion/landing.h"
#include "motion/leap.h"
#include "motion/orientation.h"
#include "motion/path.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/take_off.h"

// In radii: how far from a link's ends a queue keeps, and how far apart its members stand.
static const float QUEUE_CLEARANCE = 4;
static const float QUEUE_SPACING = 2.75F;

// A line keeps out of a narrow passage before its link, if that is no longer than this.
static const float LONGEST_PASSAGE = 16; // metres

// An agent takes a ticket this many metres before where it would stand, beyond what it needs to
// stop.
static const float JOINING_DISTANCE = 1;

// One who has been called loses the turn by getting less than this much nearer for this long.
static const float HEADWAY = 0.05F;
static const float STALLED_SECONDS = 2;

// It lets the other side go first once the far end has been blocked for this long.
static const float BLOCKED_SECONDS = 0.25F;

static const uint32_t NO_TICKET = UINT32_MAX;

// A way is tried for solids at this height, as feet touch the floor at both ends.
static const float SHIN_HEIGHT = 0.1F;

// The queue.

// An agent that is on a link by hand, or whose next link has a queue.
typedef struct skt_queuer {
    skt_mover *mover;
    const skt_actor *actor;
    skt_fixture link;
    uint32_t capacity; // 0 for any number
    bool reversed, is_on_link;
    uint32_t number; // of its ticket, from the step before
    float distance;  // along its route, to the link's start
} queuer;

// False if it is in no queue. A ticket for a link that its route no longer takes is given up.
static bool find_queue(skt_mover *self, const skt_actor *actor, queuer *found) {
    *found = (queuer){self, actor, .number = NO_TICKET};
    skt_link_ticket *ticket = &self->ticket;
    if (skt_is_on_link(self)) {
        // It takes up room even if a new body has left it with a mesh that lacks the link.
        found->link = self->visit.link;
        found->reversed = self->visit.reversed;
        found->is_on_link = true;
        return found->link != SKT_NO_FIXTURE;
    }
    // It keeps its ticket, but holds nobody up, while it is frozen or its route is planned again.
    bool lacks_route =
        skt_is_on_route(self) && (self->path.count == 0 || skt_is_on_partial_path(self));
    if (lacks_route || skt_is_frozen(self)) {
        ticket->is_called = false;
        return false;
    }

    const skt_path_point *points = self->path.waypoints;
    uint32_t landing = skt_landing_after(self, self->path.next);
    skt_leg leg = landing < self->path.count ? points[landing].leg : (skt_leg){0};
    if (ticket->link != leg.link || ticket->reversed != leg.reversed) {
        *ticket = (skt_link_ticket){0};
    }
    const skt_nav_link *link = skt_nav_hand_link(self->mesh, leg.link);
    if (!link || !skt_has_queue(&link->traits)) {
        return false;
    }
    found->link = link->id;
    found->capacity = link->traits.capacity;
    found->reversed = leg.reversed;
    found->number = ticket->link ? ticket->number : NO_TICKET;
    found->distance = skt_flat_distance(actor->position, self->path.aim) +
                      points[self->path.next].remaining - points[landing - 1].remaining;
    return true;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// By link. Those on it come first, then those with tickets, and then the rest, nearest first.
static int compare_queuers(const void *first, const void *second) {
    const queuer *a = first;
    const queuer *b = second;
    int order = COMPARE(a->link, b->link);
    order = order ? order : COMPARE(b->is_on_link, a->is_on_link);
    order = order ? order : COMPARE(a->number, b->number);
    order = order ? order : COMPARE(a->distance, b->distance);
    return order ? order : COMPARE(a->actor->id, b->actor->id);
}

// For the one who has been called, once a step.
static bool has_stalled(const queuer *self) {
    skt_link_ticket *ticket = &self->mover->ticket;
    // At the very start it is only waiting for room at the other end.
    bool gets_on = self->distance < ticket->nearest - HEADWAY || skt_is_winding_up(self->mover) ||
                   (self->distance < self->actor->radius && skt_order_speed(self->mover) > 0);
    ticket->nearest = gets_on ? self->distance : ticket->nearest;
    ticket->stalled = gets_on ? 0 : ticket->stalled + 1 / self->mover->clock.world_rate;
    return ticket->stalled > STALLED_SECONDS;
}

// One who is stalled may be behind others in a passage, so it changes places with the nearest on
// its side. If it is the nearest itself, it goes to the back.
static void give_up_turn(queuer *line, uint32_t count) {
    queuer stalled = line[0];
    stalled.mover->ticket.is_called = false;
    uint32_t nearest = 0;
    uint32_t last = 0;
    for (uint32_t i = 1; i < count && line[i].number != NO_TICKET; i++) {
        bool is_nearer = line[i].reversed == stalled.reversed &&
                         line[i].distance < line[nearest].distance &&
                         skt_order_speed(line[i].mover) > 0;
        nearest = is_nearer ? i : nearest;
        last = i;
    }
    if (nearest > 0) {
        line[0] = line[nearest];
        line[nearest] = stalled;
    } else {
        memmove(line, line + 1, last * sizeof *line);
        line[last] = stalled;
    }
}

// On a small landing, those who block the far end are waiting for this very link. The nearest of
// them goes to the front.
static void let_other_side_go(queuer *line, uint32_t count) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < count && line[i].number != NO_TICKET; i++) {
        if (line[i].reversed != line[0].reversed &&
            (nearest == 0 || line[i].distance < line[nearest].distance)) {
            nearest = i;
        }
    }
    queuer first = line[nearest];
    memmove(line + 1, line, nearest * sizeof *line);
    line[0] = first;
}

// So that nobody waits for ever behind the one who has been called.
static void pass_over_if_held_up(queuer *line, uint32_t count) {
    if (count < 2 || !line[0].mover->ticket.is_called || line[1].number == NO_TICKET) {
        return;
    }
    if (line[0].mover->link_wait > BLOCKED_SECONDS) {
        let_other_side_go(line, count);
    } else if (has_stalled(line)) {
        skt_stuck_timer_strike(line[0].mover, line[0].actor);
        give_up_turn(line, count);
    }
}

// The velocity that takes it clear of one end of the link.
static vec3s away_from(const queuer *self, skt_place end) {
    vec3s offset = skt_flat_offset(end.position, self->actor->position);
    float lack = QUEUE_CLEARANCE * self->actor->radius - glms_vec3_norm(offset);
    if (lack <= HEADWAY || !skt_walks_straight_to(self->mover, end)) {
        return SKT_ZERO;
    }
    float speed =
        glm_min(skt_order_speed(self->mover), skt_speed_to_slow_from(&self->mover->body, lack, 0));
    return glms_vec3_scale(skt_direction_or(offset, glms_vec3_negate(self->actor->facing)), speed);
}

// It comes no nearer than `standoff`, and steps back from either end.
static void wait_in_line(const queuer *self, float standoff) {
    skt_mover *mover = self->mover;
    const skt_path_point *landing =
        &mover->path.waypoints[skt_landing_after(mover, mover->path.next)];
    float slack = self->distance - standoff;
    mover->link_turn = SKT_LINK_TURN_IN_LINE;
    mover->link_wait = 0;
    mover->ticket.is_called = false;
    mover->ticket.top_speed = slack > HEADWAY ? skt_speed_to_slow_from(&mover->body, slack, 0) : 0;
    mover->ticket.step_aside =
        glms_vec3_add(away_from(self, landing[-1].place), away_from(self, landing->place));
    skt_stuck_timer_resume(mover, self->actor);
}

// A link with a capacity is used one way at a time.
static bool has_room_for(const queuer *next, const queuer *users, uint32_t count) {
    uint32_t capacity = next->capacity;
    return capacity == 0 || count == 0 || (count < capacity && users[0].reversed == next->reversed);
}

// With traffic both ways, a line keeps out of a passage that leads to the link. The route of the
// farthest in it shows how long that is.
static void measure_passages(const queuer *members, uint32_t count, float lengths[2]) {
    const queuer *farthest[2] = {NULL, NULL};
    bool is_used[2] = {false, false};
    for (const queuer *each = members; each < members + count; each++) {
        const queuer **known = &farthest[each->reversed];
        is_used[each->reversed] = true;
        if (!each->is_on_link && (!*known || each->distance > (*known)->distance)) {
            *known = each;
        }
    }
    for (int side = 0; side < 2; side++) {
        const skt_mover *mover = farthest[side] && is_used[!side] ? farthest[side]->mover : NULL;
        lengths[side] =
            mover ? skt_narrow_length_before(mover, skt_landing_after(mover, mover->path.next) - 1,
                                             LONGEST_PASSAGE)
                  : 0;
    }
}

// For all the members of one queue, in the order of compare_queuers.
static void run_queue(queuer *members, uint32_t count) {
    float lengths[2]; // of the line at each end
    measure_passages(members, count, lengths);
    uint32_t users = 0;
    while (users < count && members[users].is_on_link) {
        users++;
    }
    queuer *line = members + users;
    count -= users;
    pass_over_if_held_up(line, count);

    // Tickets are numbered afresh from 0, and each who waits makes the line at its end longer.
    uint32_t number = 0;
    for (queuer *each = line; each < line + count; each++) {
        skt_mover *mover = each->mover;
        float standoff = QUEUE_CLEARANCE * each->actor->radius + lengths[each->reversed];
        float braking = glms_vec3_norm2(mover->drive) / mover->body.acceleration;
        bool is_far_off =
            each->number == NO_TICKET && each->distance > standoff + braking + JOINING_DISTANCE;
        if (is_far_off) {
            continue;
        }
        skt_link_ticket *ticket = &mover->ticket;
        ticket->link = each->link;
        ticket->reversed = each->reversed;
        ticket->number = number++;
        if (ticket->number > 0 || !has_room_for(each, members, users)) {
            wait_in_line(each, standoff);
            lengths[each->reversed] += QUEUE_SPACING * each->actor->radius;
        } else if (!ticket->is_called) {
            ticket->is_called = true;
            ticket->nearest = each->distance;
            ticket->stalled = 0;
        }
    }
}

void skt_run_link_queues(skt_link_queues *queues, skt_mover *movers, const skt_registry *registry) {
    queues->count = 0;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        uint32_t slot = registry->order[i];
        queuer found;
        if (!find_queue(&movers[slot], &registry->actors[slot], &found)) {
            continue;
        }
        // With no memory nobody new is called, and the step reports that.
        if (!SKT_RESERVE(queues->members, queues->capacity, queues->count + 1)) {
            return;
        }
        queues->members[queues->count++] = found;
    }
    if (queues->count > 0) {
        qsort(queues->members, queues->count, sizeof *queues->members, compare_queuers);
    }
    for (uint32_t first = 0, end = 0; first < queues->count; first = end) {
        while (end < queues->count && queues->members[end].link == queues->members[first].link) {
            end++;
        }
        run_queue(queues->members + first, end - first);
    }
}

// The crossing.

static bool is_clear(const skt_bvh *bvh, vec3s from, vec3s to) {
    return !skt_bvh_blocked(bvh, skt_along(from, SKT_UP, SHIN_HEIGHT),
                            skt_along(to, SKT_UP, SHIN_HEIGHT), SKT_ALL_LAYERS);
}

// A straight line from a ladder's foot to its top would cut through the ledge.
static bool needs_corner(const skt_bvh *bvh, vec3s from, vec3s to) {
    vec3s corner = skt_corner_on_way_back(from, to);
    return bvh && !is_clear(bvh, from, to) && is_clear(bvh, from, corner) &&
           is_clear(bvh, corner, to);
}

static vec3s next_point(const skt_link_state *link) {
    skt_arc arc = link->flight.arc;
    return link->turns_corner ? skt_corner_on_way_back(arc.from, arc.to) : arc.to;
}

static float way_left(const skt_link_state *link, vec3s position) {
    vec3s next = next_point(link);
    return glms_vec3_distance(position, next) + glms_vec3_distance(next, link->flight.arc.to);
}

// What the "link" and "link_end" events will say.
static void begin_visit(skt_mover *self, const skt_nav_link *link, bool reversed) {
    self->visit = (skt_link_visit){
        .link = link->id,
        .reversed = reversed,
        .kind = link->traits.kind,
        .from = reversed ? link->to : link->from,
        .to = reversed ? link->from : link->to,
    };
    self->ticket = (skt_link_ticket){0};
    self->step_events |= SKT_STEP_LINK_BEGAN;
}

// Every way out of the mode goes through here.
static skt_mode_change leave(skt_mover *self, skt_mode_change next) {
    if (next.cause != SKT_STAYS && self->visit.link != SKT_NO_FIXTURE) {
        self->visit.crossed = next.cause == SKT_LANDS;
        self->step_events |= SKT_STEP_LINK_ENDED;
    }
    return next;
}

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)change;
    const skt_path_point *landing = skt_link_ahead(self);
    const skt_nav_link *by_hand = skt_nav_hand_link(self->mesh, landing->leg.link);
    skt_link_traits traits = by_hand ? by_hand->traits : (skt_link_traits){0};
    skt_arc arc = {actor->position, landing->place.position,
                   traits.is_manual ? 0 : landing->leg.lift};
    vec3s centre = skt_along(actor->position, skt_way_to_centre(self, actor), actor->radius);

    self->mode = SKT_MODE_LINK;
    skt_link_state *link = &self->link;
    *link = (skt_link_state){
        .flight = {.arc = arc, .centre = centre},
        .is_acted_out = skt_is_acted_out(&traits),
        .is_timed = traits.is_timed,
        .is_manual = traits.is_manual,
    };
    if (arc.lift > 0) {
        skt_begin_leap(self, &landing->leg, env->gravity, traits.duration);
    } else {
        link->turns_corner =
            link->is_acted_out && !link->is_manual && needs_corner(env->bvh, arc.from, arc.to);
        link->length = way_left(link, arc.from);
        link->flight.seconds =
            link->is_timed ? traits.duration : link->length / skt_order_speed(self);
    }
    if (by_hand) {
        begin_visit(self, by_hand, landing->leg.reversed);
    }
    // Its place is the far end from now on, so that a route planned on the way starts there.
    self->place = landing->place;
    self->placement = SKT_IN_PLACE;
    self->knock = SKT_ZERO;
    skt_head_for(self, actor, self->path.next + 2);
}

// Only a plain leap can be cut short by what is in its way; a link that is acted out is trusted.
static skt_mode_change check(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    bool may_be_cut_short = self->link.flight.arc.lift > 0 && !self->link.is_acted_out;
    return may_be_cut_short ? leave(self, skt_check_leap(self, actor, env)) : SKT_STAY;
}

// With no smoothing between the two places.
static skt_mode_change put_at_far_end(skt_mover *self, skt_actor *actor) {
    actor->position = actor->previous = self->link.flight.arc.to;
    self->desired = self->drive = SKT_ZERO;
    return skt_touch_down(self, NULL);
}

static float stride_of(const skt_mover *self, float left) {
    if (!self->link.is_timed) {
        return (skt_order_speed(self) > 0 ? skt_order_speed(self) : self->body.speed) *
               self->clock.dt;
    }
    // From what is left of both, so that rounding and the game's physics cost no time.
    float seconds_left =
        self->link.flight.seconds - skt_seconds_flown(&self->link.flight, &self->clock);
    return seconds_left < 1.5F * self->clock.dt ? 2 * left : left * self->clock.dt / seconds_left;
}

// One step along a link with no arc.
static skt_mode_change cross(skt_mover *self, skt_actor *actor) {
    skt_link_state *link = &self->link;
    vec3s end = link->flight.arc.to;
    float stride = stride_of(self, way_left(link, actor->position));
    float to_next = glms_vec3_distance(actor->position, next_point(link));
    vec3s next = skt_approach(actor->position, next_point(link), stride);
    if (link->turns_corner && to_next <= stride) {
        link->turns_corner = false;
        next = skt_approach(next, end, stride - to_next);
    }
    self->desired = glms_vec3_scale(glms_vec3_sub(next, actor->position), self->clock.rate);
    self->drive = skt_flat(self->desired);

    bool is_over = glms_vec3_eqv(next, end);
    if (self->body.driver == SKT_DRIVER_GAME) {
        // The game's physics seldom reaches the very spot, and may never get there.
        is_over = (glms_vec3_distance(actor->position, end) < actor->radius &&
                   (is_over || !link->is_timed)) ||
                  skt_seconds_flown(&link->flight, &self->clock) >
                      2 * link->flight.seconds + SKT_OVERDUE_SECONDS;
    } else {
        actor->position = next;
    }
    return is_over ? skt_touch_down(self, NULL) : SKT_STAY;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    const skt_link_state *link = &self->link;
    skt_turn_upright(self, actor, 1);
    if (link->is_acted_out) {
        self->wanted = skt_flat_offset(link->flight.arc.from, link->flight.arc.to);
    }
    if (link->is_manual) {
        self->desired = self->drive = SKT_ZERO;
        return SKT_STAY;
    }
    if (link->is_timed && link->flight.seconds == 0) {
        return leave(self, put_at_far_end(self, actor));
    }
    return leave(self,
                 link->flight.arc.lift > 0 ? skt_fly_leap(self, actor, env) : cross(self, actor));
}

float skt_link_share(const skt_mover *self, const skt_actor *actor) {
    const skt_link_state *link = &self->link;
    if (link->flight.arc.lift > 0) {
        return skt_share_flown(self);
    }
    return link->length > 0 ? glm_clamp_zo(1 - way_left(link, actor->position) / link->length) : 0;
}

// Off the link short of its end, to find its floor and its route again.
static skt_mode_change break_off(skt_mover *self) {
    self->place.poly = SKT_NO_POLY;
    self->order.wants_plan = skt_is_on_route(self);
    if (self->link.is_acted_out && self->order.wants_plan) {
        self->path.count = self->path.next = 0; // what is left of it starts beyond the link
    }
    return leave(self, skt_change_to(SKT_MODE_WALK, SKT_ZERO));
}

skt_mode_change skt_finish_manual_link(skt_mover *self, skt_actor *actor, bool crossed) {
    if (crossed) {
        // A body that the game moves stays where that has brought it, if that is near enough.
        bool is_there = self->body.driver == SKT_DRIVER_GAME &&
                        way_left(&self->link, actor->position) < 2 * actor->radius;
        return leave(self, is_there ? skt_touch_down(self, NULL) : put_at_far_end(self, actor));
    }
    skt_refusals *refusals = &self->refusals;
    if (refusals->count < SKT_MAX_REFUSALS) {
        refusals->links[refusals->count++] = self->visit.link;
    } else if (skt_is_on_route(self)) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
    return break_off(self);
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    (void)actor;
    const skt_flight *flight = &self->link.flight;
    switch (what->kind) {
    case SKT_PUSHED:
        // A leaper feels it on landing. At the top of a ladder that would be long after.
        if (!self->link.is_acted_out) {
            self->knock = skt_add_push(self->knock, skt_flat(what->push));
        }
        break;
    case SKT_MOVED:
        return break_off(self);
    case SKT_MESH_CHANGED:
        if (self->mesh && !flight->sticks) {
            (void)skt_find_floor(self->mesh, &self->body, self->place, flight->arc.to,
                                 &self->place);
        }
        break;
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_link_state *link = &self->link;
    skt_stream_flight(stream, &link->flight);
    skt_stream_bool(stream, &link->has_left_ground);
    skt_stream_bool(stream, &link->is_acted_out);
    skt_stream_bool(stream, &link->is_timed);
    skt_stream_bool(stream, &link->is_manual);
    skt_stream_bool(stream, &link->turns_corner);
    skt_stream_float(stream, &link->length);
    skt_stream_expect(stream, link->flight.arc.lift == 0 || link->flight.seconds > 0,
                      "a leap takes no time");
}

const skt_mode_ops skt_link_mode = {
    .enter = enter, .check = check, .step = step, .disturb = disturb, .stream = stream_state};
