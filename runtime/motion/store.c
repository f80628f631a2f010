#include "motion/store.h"

#include "motion/path.h"
#include "motion/transitions.h"

void skt_stream_body(skt_stream *stream, skt_body *body) {
    uint8_t driver = (uint8_t)body->driver;
    SKT_STREAM(stream, &body->radius, &body->height, &body->speed, &body->acceleration,
               &body->turn_rate);
    SKT_STREAM(stream, &body->climb, &body->slope, &body->jump.height, &body->jump.distance,
               &body->jump.sprint_distance);
    SKT_STREAM(stream, &body->drop, &body->crouch, &body->crawl.able, &body->crawl.avoid,
               &body->crawl.pull);
    skt_stream_unbounded(stream, &body->crawl.grip);
    skt_stream_float(stream, &body->crawl.launch_delay);
    skt_stream_choice(stream, &driver, SKT_DRIVER_GAME);
    body->driver = driver;
    if (stream->version >= 2) {
        SKT_STREAM(stream, &body->fly.able, &body->fly.min_height, &body->fly.min_speed);
        skt_stream_unbounded(stream, &body->fly.max_height);
        uint8_t swim = (uint8_t)body->swim;
        skt_stream_choice(stream, &swim, SKT_SWIM_ONLY);
        body->swim = swim;
        skt_stream_float(stream, &body->jump.windup);
    } else {
        body->fly = skt_body_defaults(1).fly;
        body->swim = SKT_SWIM_NEVER;
    }
    if (skt_is_reading(stream)) {
        skt_stream_expect(stream, skt_body_check(body, NULL) == SKT_OK, "a body is impossible");
    }
}

void skt_stream_reports(skt_stream *stream, skt_reports *reports) {
    SKT_STREAM(stream, &reports->earlier_position, &reports->earlier_step, &reports->latest_step,
               &reports->estimated);
    if (stream->version >= 2) {
        skt_facing_reports *facing = &reports->facing;
        skt_stream_float(stream, &reports->interval);
        SKT_STREAM(stream, &facing->holds, &facing->is_new, &facing->measured_at, &facing->turned,
                   &facing->turn_rate);
    }
}

static void stream_place(skt_stream *stream, skt_place *place) {
    SKT_STREAM(stream, &place->position, &place->poly);
}

static void stream_crawl(skt_stream *stream, skt_crawl *crawl) {
    uint8_t mode = (uint8_t)crawl->mode;
    skt_stream_choice(stream, &mode, SKT_CRAWL_OFF);
    crawl->mode = mode;
    SKT_STREAM(stream, &crawl->floor, &crawl->wall, &crawl->ceiling);
    SKT_STREAM(stream, &crawl->chance, &crawl->allowance, &crawl->reach, &crawl->spacing);
    if (skt_is_reading(stream) && mode != SKT_CRAWL_OFF) {
        skt_stream_expect(stream, skt_crawl_check(crawl, NULL) == SKT_OK, "a crawl is impossible");
    }
}

static void stream_order(skt_stream *stream, skt_order *order) {
    skt_stream_choice(stream, &order->kind, SKT_ORDER_GHOST);
    stream_crawl(stream, &order->crawl);
    skt_stream_bool(stream, &order->launched);
    skt_stream_choice(stream, &order->status, SKT_MOVE_STATUS_STUCK);
    SKT_STREAM(stream, &order->wants_plan, &order->speed, &order->stop_distance, &order->direction,
               &order->measured_from, &order->goal);
    stream_place(stream, &order->goal_place);
    SKT_STREAM(stream, &order->planned_goal, &order->tracked, &order->tracked_at, &order->covered);
    skt_stream_unbounded(stream, &order->remaining);
    if (stream->version >= 2) {
        skt_stream_bool(stream, &order->closest);
        skt_stream_choice(stream, &order->shortfall, SKT_SHORTFALL_FAR);
        SKT_STREAM(stream, &order->is_settled, &order->onward, &order->is_bypassing,
                   &order->blockers_seen, &order->avoided);
        SKT_STREAM(stream, &order->lands, &order->spacing);
    }
    if (stream->version >= 2 && order->kind == SKT_ORDER_LAUNCH) {
        skt_launch_shape *shape = &order->launch_shape;
        SKT_STREAM(stream, &shape->speed, &shape->height);
        skt_stream_expect(stream, shape->speed >= 0 && shape->height >= 0,
                          "a launch is impossible");
    }
}

static void stream_leg(skt_stream *stream, skt_leg *leg) {
    skt_stream_choice(stream, &leg->move, SKT_MOVE_COUNT - 1);
    SKT_STREAM(stream, &leg->linked, &leg->pinned, &leg->clings);
    skt_stream_choice(stream, &leg->surface, SKT_SURFACE_CEILING);
    SKT_STREAM(stream, &leg->normal, &leg->lift);
    if (stream->version >= 2 && leg->linked) {
        SKT_STREAM(stream, &leg->link, &leg->reversed);
    }
    skt_stream_expect(stream, leg->lift >= 0, "an arc bends downwards");
}

static void stream_path(skt_stream *stream, skt_mover *self) {
    skt_agent_path *path = &self->path;
    skt_stream_count(stream, &path->count, UINT32_MAX);
    if (skt_is_reading(stream) && path->count > 0 && !skt_reserve_waypoints(self, path->count)) {
        stream->out_of_memory = true;
        path->count = 0;
    }
    for (uint32_t i = 0; i < path->count; i++) {
        if (skt_is_reading(stream)) {
            path->waypoints[i] = (skt_path_point){0};
        }
        stream_place(stream, &path->waypoints[i].place);
        stream_leg(stream, &path->waypoints[i].leg);
        skt_stream_expect(stream, !path->waypoints[i].leg.linked || i + 1 < path->count,
                          "a route ends in a link");
        skt_stream_float(stream, &path->waypoints[i].remaining);
    }
    SKT_STREAM(stream, &path->next, &path->aim);

    // A route's first waypoint is its start, and a curve is never without waypoints.
    bool on_route = self->order.kind == SKT_ORDER_ROUTE;
    bool is_sound = path->count > 0
                        ? path->next < path->count && (!on_route || path->next > 0)
                        : path->next == 0 && !(skt_is_carrying_out(self, SKT_ORDER_CURVE));
    bool may_plan = on_route && skt_is_moving(self);
    skt_stream_expect(stream,
                      is_sound && (may_plan || !(self->order.wants_plan || self->order.tracked)),
                      "an order makes no sense");
}

static void stream_stuck_timer(skt_stream *stream, skt_stuck_timer *stuck_timer) {
    SKT_STREAM(stream, &stuck_timer->waypoint_due, &stuck_timer->stride_due,
               &stuck_timer->stride_start);
    skt_stream_unbounded(stream, &stuck_timer->best_remaining);
    SKT_STREAM(stream, &stuck_timer->strikes, &stuck_timer->rubbing, &stuck_timer->frustration);
}

static void stream_placement(skt_stream *stream, skt_mover *self) {
    bool is_displaced = skt_is_displaced(self);
    bool is_evicted = skt_is_evicted(self);
    SKT_STREAM(stream, &is_displaced, &is_evicted);
    self->placement = is_evicted ? SKT_EVICTED : SKT_IN_PLACE;
    skt_set_displaced(self, is_displaced);
}

static void stream_mode(skt_stream *stream, skt_mover *self) {
    skt_stream_choice(stream, &self->mode, SKT_MODE_COUNT - 1);
    if (skt_stream_ok(stream) && skt_ops_of(self)->stream) {
        skt_ops_of(self)->stream(stream, self);
    }
}

// The rest of it follows from the world's.
static void stream_clock(skt_stream *stream, skt_clock *clock) {
    double scale = clock->scale;
    SKT_STREAM(stream, &clock->now, &clock->fraction, &scale);
    bool is_scale = scale == 0 || (scale >= SKT_MIN_TIME_SCALE && scale <= SKT_MAX_TIME_SCALE);
    skt_stream_expect(stream, is_scale && clock->fraction >= 0 && clock->fraction < 1,
                      "an agent's clock is impossible");
    if (skt_is_reading(stream) && is_scale) {
        skt_scale_clock(clock, scale);
    }
}

// Its kind is left to the save, which has the world's names.
static void stream_visit(skt_stream *stream, skt_mover *self) {
    skt_link_visit *visit = &self->visit;
    skt_stream_u32(stream, &visit->link);
    if (visit->link == SKT_NO_FIXTURE) {
        return;
    }
    bool has_ended = self->step_events & SKT_STEP_LINK_ENDED;
    skt_stream_bool(stream, &has_ended);
    self->step_events |= has_ended ? SKT_STEP_LINK_ENDED : 0;
    SKT_STREAM(stream, &visit->reversed, &visit->crossed, &visit->from, &visit->to);
    skt_stream_expect(stream, visit->link <= INT32_MAX && has_ended != skt_is_on_link(self),
                      "a crossing makes no sense");
}

static void stream_ticket(skt_stream *stream, skt_link_ticket *ticket) {
    skt_stream_u32(stream, &ticket->link);
    if (ticket->link != SKT_NO_FIXTURE) {
        SKT_STREAM(stream, &ticket->reversed, &ticket->is_called, &ticket->number, &ticket->nearest,
                   &ticket->stalled);
    }
}

static void stream_refusals(skt_stream *stream, skt_refusals *refusals) {
    skt_stream_count(stream, &refusals->count, SKT_MAX_REFUSALS);
    for (uint32_t i = 0; i < refusals->count; i++) {
        skt_stream_u32(stream, &refusals->links[i]);
    }
}

static void stream_windup(skt_stream *stream, skt_windup *windup) {
    skt_stream_choice(stream, &windup->stage, SKT_WINDUP_BROKEN);
    if (windup->stage == SKT_WINDUP_UNDER_WAY) {
        SKT_STREAM(stream, &windup->steps, &windup->position);
    }
}

// Save format 1 holds the mode as flags, in two places.
typedef struct v1_hold {
    bool clinging;
    skt_surface_contact contact; // its centre is also that of a body in flight
} v1_hold;

enum {
    ON_FOOT,
    LEAPING,
    CROSSING,
    FALLING,
    THROWN,
};

static void read_v1_hold(skt_stream *stream, v1_hold *hold) {
    SKT_STREAM(stream, &hold->clinging, &hold->contact.centre, &hold->contact.normal);
}

static void read_v1_mode(skt_stream *stream, const v1_hold *hold, skt_mover *self) {
    uint8_t kind = ON_FOOT;
    skt_flight flight = {.centre = hold->contact.centre};
    uint32_t began = 0;
    float rise = 0;
    bool has_left_ground = false;
    bool is_racing = false;
    skt_stream_choice(stream, &kind, THROWN);
    SKT_STREAM(stream, &flight.sticks, &flight.normal, &flight.arc.from, &flight.arc.to,
               &flight.arc.lift);
    SKT_STREAM(stream, &began, &flight.seconds, &rise, &has_left_ground, &is_racing);
    skt_stream_expect(stream, flight.arc.lift >= 0, "an arc bends downwards");
    flight.steps = self->clock.now - began + 1;

    if (is_racing) {
        self->mode = SKT_MODE_GHOST;
        skt_ops_of(self)->stream(stream, self);
    } else if (kind == LEAPING || kind == CROSSING) {
        skt_stream_expect(stream, flight.arc.lift == 0 || flight.seconds > 0,
                          "a leap takes no time");
        self->mode = SKT_MODE_LINK;
        self->link = (skt_link_state){.flight = flight,
                                      .has_left_ground = has_left_ground,
                                      .length = glms_vec3_distance(flight.arc.from, flight.arc.to)};
    } else if (kind == FALLING) {
        self->mode = SKT_MODE_FALL;
        self->fall.rise = rise;
    } else if (kind == THROWN) {
        self->mode = SKT_MODE_BALLISTIC;
        self->ballistic = flight;
    } else if (hold->clinging) {
        self->mode = SKT_MODE_CLING;
        self->cling = hold->contact;
    }
}

static void stream_ride(skt_stream *stream, skt_mover *self) {
    SKT_STREAM(stream, &self->ride.piece, &self->call.piece);
    if (self->ride.piece != SKT_NO_FIXTURE) {
        skt_stream_vector(stream, &self->ride.velocity);
    }
    if (self->call.piece != SKT_NO_FIXTURE) {
        skt_stream_u32(stream, &self->call.stop);
    }
}

void skt_stream_mover(skt_stream *stream, skt_mover *self) {
    stream_place(stream, &self->place);
    stream_placement(stream, self);
    skt_stream_bool(stream, &self->crouching);
    v1_hold hold = {0};
    if (stream->version == 1) {
        read_v1_hold(stream, &hold);
    }
    skt_stream_u32(stream, &self->launch_ready);
    skt_stream_choice(stream, &self->surface, SKT_SURFACE_WATER);
    SKT_STREAM(stream, &self->drive, &self->knock, &self->desired, &self->turning,
               &self->turn_point);
    stream_order(stream, &self->order);
    stream_path(stream, self);
    if (stream->version == 1) {
        read_v1_mode(stream, &hold, self);
    } else {
        stream_mode(stream, self);
    }
    bool is_racing = skt_is_carrying_out(self, SKT_ORDER_GHOST);
    skt_stream_expect(stream, skt_is_racing(self) || !is_racing, "a race has no ghost");
    stream_stuck_timer(stream, &self->stuck_timer);
    if (stream->version >= 2) {
        SKT_STREAM(stream, &self->stranded, &self->crushed, &self->retreat.way, &self->retreat.rank,
                   &self->scattering, &self->link_wait);
        SKT_STREAM(stream, &self->climbing, &self->body.jump.air_control, &self->wants_to_crouch);
        if (self->order.avoided != SKT_NO_ENTITY) {
            skt_stream_vector(stream, &self->avoided_view);
        }
        stream_clock(stream, &self->clock);
        stream_visit(stream, self);
        stream_ticket(stream, &self->ticket);
        stream_refusals(stream, &self->refusals);
        stream_ride(stream, self);
        stream_windup(stream, &self->windup);
        SKT_STREAM(stream, &self->awaits_bake, &self->is_aloft);
        bool flies = self->mode == SKT_MODE_FLY;
        skt_stream_expect(
            stream, self->is_aloft ? (flies || skt_is_racing(self)) && !self->awaits_bake : !flies,
            "a flight makes no sense");
    }
}

static bool is_on_mesh(const skt_mover *self, skt_place place, bool may_be_off) {
    return place.poly == SKT_NO_POLY ? may_be_off : skt_navmesh_has_poly(self->mesh, place.poly);
}

bool skt_mover_fits_mesh(const skt_mover *self) {
    bool on_route = skt_is_on_route(self) && !skt_is_crawling_route(self);
    bool fits =
        is_on_mesh(self, self->place, true) && is_on_mesh(self, self->order.goal_place, !on_route);
    for (uint32_t i = self->path.next; i < self->path.count; i++) {
        const skt_path_point *point = &self->path.waypoints[i];
        fits = fits &&
               is_on_mesh(self, point->place, !on_route || point->leg.surface != SKT_SURFACE_AIR);
    }
    return fits;
}
