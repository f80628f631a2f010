#include "motion/link_traffic.h"

#include "entity/body.h"
#include "motion/path.h"
#include "motion/stuck_timer.h"
#include "motion/take_off.h"

// A body starts to look this many metres from a take-off.
static const float APPROACH = 2;

// In radii: the play that a body's middle needs, across its way and along it, for crowds to pass.
static const float PASSING_WIDTH = 5;
static const float PASSING_LENGTH = 12;
static const float LONGEST_STOPOVER = 30; // metres

static const float LONGEST_QUEUE = 12; // metres

static const float HEADWAY_SPEED = 0.3F;

// If nobody that it waits for has stirred for this long, it takes its chance.
static const float PATIENCE_SECONDS = 10;

// In order of how good a reason each is to wait.
typedef enum hold_up {
    HOLD_UP_NONE,
    HOLD_UP_STALLED,
    HOLD_UP_PASSING,
} hold_up;

typedef struct traffic {
    const skt_mover *movers;
    const skt_grid *grid;
    const skt_mover *self;
} traffic;

// Two waypoints of the agent's path.
typedef struct stopover {
    uint32_t landing, take_off;
} stopover;

bool skt_nears_take_off(const skt_mover *self, const skt_actor *actor) {
    return skt_link_ahead(self) && self->mode == SKT_MODE_WALK &&
           skt_flat_distance(actor->position, self->path.aim) < APPROACH + actor->radius;
}

bool skt_is_bound_for_link(const skt_mover *self) {
    if (!skt_body_leaps(&self->body) && !(self->mesh && skt_nav_hand_link_count(self->mesh) > 0)) {
        return false;
    }
    uint32_t landing = skt_landing_after(self, self->path.next);
    return landing < self->path.count &&
           self->order.remaining - self->path.waypoints[landing - 1].remaining < LONGEST_QUEUE;
}

static vec3s link_to(const skt_mover *mover, uint32_t landing) {
    return skt_flat_offset(skt_waypoint_at(mover, landing - 1), skt_waypoint_at(mover, landing));
}

// Where it stands, or is about to come down.
static vec3s footing_of(const skt_mover *mover) {
    return mover->link_turn == SKT_LINK_TURN_GRANTED ? skt_waypoint_at(mover, mover->path.next + 1)
                                                     : mover->place.position;
}

static bool is_narrow(const skt_mover *self, stopover floor) {
    skt_place landing = self->path.waypoints[floor.landing].place;
    if (landing.poly == SKT_NO_POLY) {
        return false;
    }
    vec3s onward = skt_waypoint_at(self, floor.landing + 1);
    vec3s way = skt_direction_or(skt_flat_offset(landing.position, onward),
                                 skt_direction_or(link_to(self, floor.landing), SKT_ZERO));
    skt_place middle =
        skt_nav_trace(self->mesh, landing, glms_vec3_center(landing.position, onward)).end;
    return !skt_has_play(self, middle, way, PASSING_WIDTH);
}

static float length_of(const skt_mover *self, stopover floor) {
    const skt_path_point *waypoints = self->path.waypoints;
    return waypoints[floor.landing].remaining - waypoints[floor.take_off].remaining;
}

static bool find_stopover(const skt_mover *self, uint32_t landing, stopover *floor) {
    uint32_t next_landing = skt_landing_after(self, landing);
    *floor = (stopover){landing, next_landing - 1};
    if (next_landing >= self->path.count) {
        return false;
    }
    float length = length_of(self, *floor);
    return length < PASSING_LENGTH * self->body.radius ||
           (length < LONGEST_STOPOVER && is_narrow(self, *floor));
}

static bool is_on_stopover(const skt_mover *self, stopover floor, const skt_mover *other) {
    vec3s point = footing_of(other);
    for (uint32_t i = floor.landing; i < floor.take_off; i++) {
        vec3s from = skt_waypoint_at(self, i);
        vec3s leg = glms_vec3_sub(skt_waypoint_at(self, i + 1), from);
        float share =
            glms_vec3_dot(glms_vec3_sub(point, from), leg) / glm_max(glms_vec3_norm2(leg), 1e-6F);
        if (glms_vec3_distance(skt_along(from, leg, glm_clamp_zo(share)), point) <
            PASSING_WIDTH * self->body.radius) {
            return true;
        }
    }
    return false;
}

// Whether the link by which the other will leave its footing runs against this one.
static bool is_oncoming(const skt_mover *other, vec3s link) {
    uint32_t from = other->path.next + (other->link_turn == SKT_LINK_TURN_GRANTED);
    uint32_t landing = skt_landing_after(other, from);
    return landing < other->path.count && glms_vec3_dot(link_to(other, landing), link) < 0;
}

static hold_up hold_up_by(const skt_neighbour *item) {
    bool makes_headway = glms_vec3_dot(item->velocity, item->way) > HEADWAY_SPEED;
    return makes_headway ? HOLD_UP_PASSING : HOLD_UP_STALLED;
}

static hold_up better_of(hold_up a, hold_up b) {
    return a > b ? a : b;
}

static const skt_mover *mover_of(const traffic *scene, const skt_neighbour *item) {
    return &scene->movers[scene->grid->slots[item - scene->grid->items]];
}

static hold_up find_oncoming(const traffic *scene, stopover floor) {
    const skt_mover *self = scene->self;
    vec3s link = link_to(self, floor.landing);
    float reach =
        length_of(self, floor) + glms_vec3_norm(link_to(self, floor.take_off + 1)) + APPROACH;
    hold_up found = HOLD_UP_NONE;
    skt_grid_scan scan =
        skt_grid_scan_near(scene->grid, skt_waypoint_at(self, floor.landing), reach);
    while (skt_grid_next_run(scene->grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            const skt_mover *other = mover_of(scene, item);
            // Of two who would yield to each other, the second goes.
            if (other != self && other->link_turn != SKT_LINK_TURN_YIELDING &&
                is_oncoming(other, link) && is_on_stopover(self, floor, other)) {
                found = better_of(found, hold_up_by(item));
            }
        }
    }
    return found;
}

// On open floor, one who is making headway will be gone in time. Those who face the link are left
// out, as they may be waiting for this very spot.
static hold_up find_occupant(const traffic *scene, uint32_t landing, bool is_stopover) {
    const skt_mover *self = scene->self;
    vec3s spot = skt_waypoint_at(self, landing);
    vec3s link = link_to(self, landing);
    float reach = self->body.radius + scene->grid->largest_radius;
    reach += is_stopover ? glms_vec3_norm(link) : 0;
    hold_up found = HOLD_UP_NONE;
    skt_grid_scan scan = skt_grid_scan_near(scene->grid, spot, reach);
    while (skt_grid_next_run(scene->grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            const skt_mover *other = mover_of(scene, item);
            if (other == self || !item->is_passing) {
                continue;
            }
            hold_up own = hold_up_by(item);
            vec3s footing = is_stopover ? footing_of(other) : item->position;
            if (glms_vec3_distance(footing, spot) < self->body.radius + item->radius &&
                (is_stopover || own != HOLD_UP_PASSING) && !is_oncoming(other, link)) {
                found = better_of(found, own);
            }
        }
    }
    return found;
}

static void direct(const traffic *scene, skt_mover *self, const skt_actor *actor) {
    // Its turn came when it began to wind up, and others already count on its landing.
    if (skt_is_winding_up(self)) {
        self->link_turn = SKT_LINK_TURN_GRANTED;
        return;
    }
    uint32_t landing = self->path.next + 1;
    stopover floor;
    bool is_stopover = find_stopover(self, landing, &floor);
    hold_up occupant = find_occupant(scene, landing, is_stopover);
    hold_up oncoming = HOLD_UP_NONE;
    while (is_stopover && oncoming != HOLD_UP_PASSING) {
        oncoming = better_of(oncoming, find_oncoming(scene, floor));
        is_stopover = find_stopover(self, floor.take_off + 1, &floor);
    }

    hold_up reason = better_of(occupant, oncoming);
    self->link_wait = reason == HOLD_UP_STALLED ? self->link_wait + self->clock.dt : 0;
    if (reason != HOLD_UP_NONE && self->link_wait < PATIENCE_SECONDS) {
        skt_stuck_timer_resume(self, actor);
        self->link_turn =
            oncoming != HOLD_UP_NONE ? SKT_LINK_TURN_YIELDING : SKT_LINK_TURN_QUEUEING;
    } else if (skt_is_at_take_off(self, actor)) {
        self->link_turn = SKT_LINK_TURN_GRANTED;
        self->link_wait = 0;
    }
}

void skt_direct_link_traffic(skt_mover *movers, const skt_registry *registry,
                             const skt_grid *grid) {
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_mover *self = &movers[registry->order[i]];
        // Its order may have ended since the grid was filled in.
        if (grid->items[grid->item_of[i]].nears_take_off && skt_link_ahead(self) &&
            self->link_turn != SKT_LINK_TURN_IN_LINE) {
            direct(&(traffic){movers, grid, self}, self, &registry->actors[registry->order[i]]);
        }
    }
}
