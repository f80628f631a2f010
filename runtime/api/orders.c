// The public calls that give an agent its moves.
#include "motion/orders.h"
#include "api/check.h"
#include "api/paths.h"
#include "api/side_paths.h"
#include "base/memory.h"
#include "entity/body.h"
#include "motion/disturbances.h"
#include "motion/modes/ghost.h"
#include "motion/orientation.h"
#include "motion/path.h"
#include "motion/side_footing.h"
#include "motion/steering.h"
#include "scene/commit.h"
#include "sim/think.h"
#include "skitter/orders.h"
#include "space/volume/volume_space.h"

static const float DEFAULT_SPACING = 0.5F;
static const float ARMS_LENGTH = 0.15F;
enum {
    MOST_CURVE_WAYPOINTS = 1 << 20
};

// Checks a length or a speed that may be SKT_DEFAULT, and brings it into metres.
static skt_status accept_length(const skt_world *world, const char *name, float given,
                                float otherwise, float *length, skt_error *error) {
    *length = otherwise;
    return given == SKT_DEFAULT ? SKT_OK : skt_accept_length(world, name, given, length, error);
}

static skt_status accept_onward(const skt_world *world, skt_onward onward,
                                vec3s points[SKT_MAX_ONWARD], skt_error *error) {
    SKT_REQUIRE(onward.points || onward.count == 0, error);
    if (onward.count > SKT_MAX_ONWARD) {
        return SKT_FAIL(error, SKT_INVALID, "onward holds at most %d points", SKT_MAX_ONWARD);
    }
    for (uint32_t i = 0; i < onward.count; i++) {
        SKT_TRY(skt_accept_point(world, "onward", onward.points[i], &points[i], error));
    }
    return SKT_OK;
}

skt_go_to_def skt_go_to_defaults(void) {
    return (skt_go_to_def){.speed = SKT_DEFAULT, .stop_distance = SKT_DEFAULT};
}

// The navmesh knows its islands. Other spaces have to search to tell that there is no way.
static skt_status check_goal(const skt_space *space, skt_parts self, const skt_goal *goal) {
    const skt_mover *mover = self.mover;
    if (goal->closest || goal->tracked != SKT_NO_ENTITY || goal->stop_distance > 0 ||
        skt_is_amphibious(&mover->body)) {
        return SKT_OK;
    }
    if (mover->platforms) {
        return skt_check_side_goal(space, mover, self.actor, goal);
    }
    if (!mover->is_aloft || !space->geometry) {
        return SKT_OK;
    }
    // A goal that is given again and again is as a rule in plain view of the last.
    bool has_goal = skt_is_on_route(mover) && mover->path.count > 0 && !mover->order.wants_plan &&
                    mover->order.shortfall == SKT_SHORTFALL_NONE;
    if (has_goal && !skt_is_sealed_off(space, mover->order.goal, goal->point)) {
        return SKT_OK;
    }
    return skt_is_sealed_off(space, self.actor->position, goal->point) ? SKT_UNREACHABLE : SKT_OK;
}

skt_status skt_agent_go_to(skt_world *world, skt_entity agent, const skt_go_to_def *def,
                           skt_error *error) {
    SKT_REQUIRE(def, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_catch_up(world, error));
    skt_goal goal = {.tracked = def->entity, .closest = def->closest, .avoided = def->avoid_view};
    SKT_TRY(skt_check_watcher(world, def->avoid_view, agent, error));
    float stop_distance = 0;
    if (def->entity == SKT_NO_ENTITY) {
        SKT_TRY(skt_accept_point(world, "the goal", def->point, &goal.point, error));
    } else {
        skt_parts other;
        SKT_TRY(skt_find_entity(world, def->entity, &other, error));
        SKT_TRY(skt_scene_refresh(&world->scene, error));
        const skt_platforms *platforms = self.mover->platforms;
        goal.point = platforms ? skt_expected_footing(platforms, other.actor, world->gravity)
                               : other.actor->position;
        stop_distance = self.actor->radius + other.actor->radius + ARMS_LENGTH;
    }
    SKT_TRY(accept_length(world, "speed", def->speed, SKT_DEFAULT, &goal.speed, error));
    SKT_TRY(accept_length(world, "stop_distance", def->stop_distance, stop_distance,
                          &goal.stop_distance, error));

    vec3s onward[SKT_MAX_ONWARD];
    SKT_TRY(accept_onward(world, def->onward, onward, error));

    const skt_body *body = &self.mover->body;
    skt_space space;
    skt_route_query ends = {
        .from.position = self.actor->position,
        .to.position = goal.point,
        .clings = skt_is_clinging(self.mover),
        .contact = self.mover->cling,
    };
    SKT_TRY(skt_accept_crawl(world, body, def->crawl, &goal.crawl, error));
    float spacing;
    SKT_TRY(skt_accept_length(world, "spacing", def->spacing, &spacing, error));
    SKT_TRY(self.mover->is_aloft ? skt_world_airspace(world, body, &space, error)
                                 : skt_choose_space(world, body, self.mover->mesh, &ends,
                                                    &goal.crawl, &space, error));

    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, agent);
    skt_bvh_hit nearest;
    float reach = glm_max(space.reach, goal.stop_distance);
    if (self.mover->mesh && goal.crawl.mode == SKT_CRAWL_SURFACE && goal.tracked == SKT_NO_ENTITY &&
        !goal.closest &&
        !skt_bvh_closest(space.bvh, goal.point, reach, ~body->crawl.avoid, &nearest)) {
        skt_end_order(self.mover, SKT_MOVE_STATUS_UNREACHABLE);
        return SKT_FAIL(error, SKT_OFF_MESH, "the goal is not near any surface");
    }
    skt_status status = check_goal(&space, self, &goal);
    if (status == SKT_OK) {
        status = skt_order_route(self.mover, self.actor, &goal);
    } else {
        skt_end_order(self.mover, SKT_MOVE_STATUS_UNREACHABLE);
    }
    if (status == SKT_OK) {
        self.mover->order.lands &= !body->fly.able;
        self.mover->order.spacing = spacing;
        skt_plan_onward(self.mover, onward, def->onward.count);
        return SKT_OK;
    }
    return SKT_FAIL(error, status, "%s",
                    status == SKT_OFF_MESH ? "the goal is not near any floor"
                                           : "no route leads to the goal");
}

skt_status skt_agent_move(skt_world *world, skt_entity agent, skt_vec3 direction, float speed,
                          float distance, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_check_vector("direction", direction, error));
    SKT_TRY(accept_length(world, "speed", speed, SKT_DEFAULT, &speed, error));
    SKT_TRY(accept_length(world, "distance", distance, INFINITY, &distance, error));
    if (direction.x == 0 && direction.y == 0 && direction.z == 0) {
        return SKT_FAIL(error, SKT_INVALID, "direction cannot be zero");
    }
    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, agent);
    skt_order_straight(self.mover, self.actor, skt_direction_in(&world->frame, direction), speed,
                       distance);
    return SKT_OK;
}

skt_follow_spline_def skt_follow_spline_defaults(void) {
    return (skt_follow_spline_def){.speed = SKT_DEFAULT, .spacing = SKT_DEFAULT, .to = SKT_DEFAULT};
}

// Part of a spline, cut into equal legs.
typedef struct stretch {
    const skt_spline *spline;
    float from, to;
    uint32_t legs;
} stretch;

static skt_status cut_stretch(const skt_world *world, const skt_spline *spline,
                              const skt_follow_spline_def *def, stretch *cut, skt_error *error) {
    skt_vec3 start;
    vec3s unused;
    skt_spline_at(spline, 0, &start, NULL);
    SKT_TRY(skt_accept_point(world, "the spline's start", start, &unused, error));

    float to = def->to == SKT_DEFAULT ? skt_spline_length(spline) : def->to;
    float spacing = def->spacing;
    if (spacing == SKT_DEFAULT) {
        spacing = skt_length_out(&world->frame, DEFAULT_SPACING);
    }
    SKT_TRY(skt_check_not_negative("from", def->from, error));
    SKT_TRY(skt_check_not_negative("to", to, error));
    SKT_TRY(skt_check_positive("spacing", spacing, error));
    float legs = glm_max(ceilf(fabsf(to - def->from) / spacing), 1);
    if (legs >= MOST_CURVE_WAYPOINTS) {
        return SKT_FAIL(error, SKT_LIMIT, "a spacing of %g gives %g waypoints; the limit is %d",
                        spacing, legs, MOST_CURVE_WAYPOINTS);
    }
    *cut = (stretch){spline, def->from, to, (uint32_t)legs};
    return SKT_OK;
}

static vec3s stretch_point(const skt_world *world, const stretch *cut, uint32_t index) {
    skt_vec3 point;
    float distance = glm_lerp(cut->from, cut->to, (float)index / (float)cut->legs);
    skt_spline_at(cut->spline, distance, &point, NULL);
    return skt_point_in(&world->frame, point);
}

skt_status skt_agent_follow_spline(skt_world *world, skt_entity agent, const skt_spline *spline,
                                   const skt_follow_spline_def *def, skt_error *error) {
    SKT_REQUIRE(spline && def, error);
    skt_parts self;
    stretch cut;
    float speed;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(accept_length(world, "speed", def->speed, SKT_DEFAULT, &speed, error));
    SKT_TRY(cut_stretch(world, spline, def, &cut, error));
    vec3s onward[SKT_MAX_ONWARD];
    SKT_TRY(accept_onward(world, def->onward, onward, error));
    if (!skt_reserve_waypoints(self.mover, cut.legs + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    for (uint32_t i = 0; i <= cut.legs; i++) {
        self.mover->path.waypoints[i] =
            (skt_path_point){.place = {stretch_point(world, &cut, i), SKT_NO_POLY}};
    }
    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, agent);
    skt_order_curve(self.mover, self.actor, cut.legs + 1, speed);
    skt_plan_onward(self.mover, onward, def->onward.count);
    return SKT_OK;
}

// Whether each point of a stretch lies on the agent's own platform.
static bool is_on_platform(const skt_world *world, const skt_mover *mover, const skt_actor *actor,
                           const stretch *cut) {
    skt_place place = skt_route_start(mover, actor);
    bool is_on = place.poly != SKT_UNLOCATED;
    for (uint32_t i = 1; i <= cut->legs && is_on; i++) {
        vec3s point = stretch_point(world, cut, i);
        vec3s along = skt_span_direction(skt_span_of(mover->platforms, place.poly));
        skt_span_walk walk = skt_walk_platform(
            mover->platforms, place, glms_vec3_dot(glms_vec3_sub(point, place.position), along));
        place = walk.end;
        is_on = walk.stop == SKT_NOT_STOPPED &&
                glms_vec3_distance(place.position, point) <= mover->body.climb + 2 * actor->radius;
    }
    return is_on;
}

static bool is_clear_to_fly(const skt_world *world, const skt_space *space, vec3s feet,
                            const stretch *cut) {
    skt_leg_query leg = {.to.position = feet};
    bool is_clear = true;
    for (uint32_t i = 1; i <= cut->legs && is_clear; i++) {
        leg.from = leg.to;
        leg.to.position = stretch_point(world, cut, i);
        is_clear = space->ops->is_valid(space, &leg);
    }
    return is_clear;
}

skt_status skt_agent_can_follow(skt_world *world, skt_entity agent, const skt_spline *spline,
                                bool *clear, skt_error *error) {
    SKT_REQUIRE(spline && clear, error);
    skt_parts self;
    stretch cut;
    skt_follow_spline_def whole = skt_follow_spline_defaults();
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(cut_stretch(world, spline, &whole, &cut, error));

    const skt_mover *mover = self.mover;
    if (mover->is_aloft) {
        skt_space space;
        SKT_TRY(skt_world_airspace(world, &mover->body, &space, error));
        *clear = is_clear_to_fly(world, &space, self.actor->position, &cut);
        return SKT_OK;
    }
    if (mover->platforms) {
        SKT_TRY(skt_scene_refresh(&world->scene, error));
        *clear = is_on_platform(world, mover, self.actor, &cut);
        return SKT_OK;
    }
    *clear = mover->body.driver != SKT_DRIVER_FIXED &&
             (!mover->mesh || mover->place.poly != SKT_NO_POLY);
    skt_place place = mover->place;
    for (uint32_t i = 1; i <= cut.legs && *clear && mover->mesh; i++) {
        skt_walk walk = skt_nav_trace(mover->mesh, place, stretch_point(world, &cut, i));
        place = walk.end;
        *clear = !walk.hit_wall;
    }
    return SKT_OK;
}

skt_follow_ghost_def skt_follow_ghost_defaults(const skt_world *world) {
    return (skt_follow_ghost_def){
        .rate = 1, .width = 3 * skt_units_per_metre(world), .rubber_band.strength = 0.2F};
}

static skt_status check_race(const skt_world *world, const skt_ghost *ghost,
                             const skt_follow_ghost_def *def, skt_error *error) {
    const float widest = skt_length_out(&world->frame, 1000);
    vec3s unused;
    SKT_TRY(skt_check_range("rate", def->rate, 0, 100, error));
    SKT_TRY(skt_check_not_negative("start", def->start, error));
    SKT_TRY(skt_check_range("offset", def->offset, -widest, widest, error));
    SKT_TRY(skt_check_range("react.width", def->width, 0, widest, error));
    SKT_TRY(skt_check_range("rubber_band.strength", def->rubber_band.strength, 0, 1, error));
    return skt_accept_point(world, "the ghost",
                            skt_ghost_sample(ghost, def->start, def->loop).position, &unused,
                            error);
}

skt_status skt_agent_follow_ghost(skt_world *world, skt_entity agent, skt_ghost *ghost,
                                  const skt_follow_ghost_def *def, skt_error *error) {
    SKT_REQUIRE(ghost && def, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(check_race(world, ghost, def, error));
    skt_race options = {
        .time = def->start,
        .rate = def->rate,
        .offset = skt_length_in(&world->frame, def->offset),
        .width = skt_length_in(&world->frame, def->width),
        .loop = def->loop,
        .reacts = def->react,
        .band_target = def->rubber_band.target,
        .band_strength = def->rubber_band.strength,
    };
    skt_mover *mover = self.mover;
    skt_actor *actor = self.actor;
    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, agent);
    skt_interrupt(mover, actor, skt_scene_bvh(&world->scene));
    skt_start_race(mover, actor, ghost, &options, &world->frame);
    return SKT_OK;
}

skt_status skt_agent_set_speed(skt_world *world, skt_entity agent, float speed, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(accept_length(world, "speed", speed, SKT_DEFAULT, &speed, error));
    skt_change_pace(self.mover, self.actor, speed);
    return SKT_OK;
}

skt_status skt_agent_stop(skt_world *world, skt_entity agent, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    skt_end_order(self.mover, SKT_MOVE_STATUS_IDLE);
    self.mover->turning = false;
    self.brain->owners[SKT_OWNED_MOVE] = SKT_NO_NODE;
    return SKT_OK;
}

skt_status skt_agent_face(skt_world *world, skt_entity agent, skt_vec3 point, skt_error *error) {
    skt_parts self;
    vec3s accepted;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    self.mover->turn_point = accepted;
    self.mover->turning = true;
    return SKT_OK;
}

skt_status skt_agent_crouch(skt_world *world, skt_entity agent, bool crouches, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    if (crouches && self.mover->body.crouch <= 0) {
        return SKT_FAIL(error, SKT_INVALID, "its body cannot crouch; give it a crouch height");
    }
    self.mover->wants_to_crouch = crouches;
    self.brain->owners[SKT_OWNED_CROUCH] = skt_ordering_node(world, agent);
    return SKT_OK;
}

skt_status skt_agent_push(skt_world *world, skt_entity agent, skt_vec3 velocity, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_check_vector("velocity", velocity, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    skt_push(self.mover, self.actor, skt_vector_in(&world->frame, velocity));
    return SKT_OK;
}

static bool defies_gravity(const skt_mover *mover) {
    bool climbs =
        skt_is_on_link(mover) && mover->link.is_acted_out && mover->link.flight.arc.lift == 0;
    return climbs || skt_is_racing(mover) || mover->is_aloft ||
           ((skt_is_clinging(mover) || mover->mode == SKT_MODE_PLATFORM) &&
            mover->surface > SKT_SURFACE_FLOOR);
}

static vec3s true_normal(const skt_mover *mover) {
    if (mover->mode == SKT_MODE_PLATFORM || mover->mode == SKT_MODE_JUMP) {
        return mover->mode == SKT_MODE_JUMP ? mover->jump.normal : mover->platform.normal;
    }
    skt_place place = mover->place;
    bool is_on_mesh = mover->mesh && place.poly != SKT_NO_POLY && skt_is_grounded(mover);
    return is_on_mesh ? skt_nav_ground(mover->mesh, &place) : skt_wanted_normal(mover);
}

static vec3s next_normal(const skt_mover *mover) {
    const skt_leg *leg =
        mover->path.count > 0 ? &mover->path.waypoints[mover->path.next].leg : NULL;
    if (mover->platforms) {
        return mover->mode == SKT_MODE_PLATFORM && leg && skt_is_on_route(mover)
                   ? leg->normal
                   : true_normal(mover);
    }
    return skt_is_clinging(mover) && leg && leg->clings ? leg->normal : skt_wanted_normal(mover);
}

skt_status skt_agent_get_motion(const skt_world *world, skt_entity agent, skt_motion_view *view,
                                skt_error *error) {
    SKT_REQUIRE(view, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_clock *clock = &self.mover->clock;
    *view = (skt_motion_view){
        .status = self.mover->order.status,
        .progress = skt_order_progress(self.mover),
        .surface = self.mover->surface,
        .desired_velocity =
            skt_vector_out(&world->frame, skt_in_world_time(clock, self.mover->desired)),
        .ghost_time = skt_is_racing(self.mover) ? self.mover->race.time : -1,
        .gravity_scale = defies_gravity(self.mover) ? 0 : (float)(clock->scale * clock->scale),
        .normal = skt_direction_out(&world->frame, true_normal(self.mover)),
        .wanted_normal = skt_direction_out(&world->frame, next_normal(self.mover)),
        .crouching = self.mover->crouching,
        .climbing = skt_is_on_ladder(self.mover),
        .steers_height = self.mover->mode == SKT_MODE_JUMP &&
                         (self.mover->jump.arc.lift > 0 || self.mover->jump.is_thrown),
        .flying = self.mover->is_aloft,
        .falls_short = self.mover->order.shortfall == SKT_SHORTFALL_FAR,
        .on_spline = skt_is_carrying_out(self.mover, SKT_ORDER_CURVE),
    };
    return SKT_OK;
}

static uint8_t move_of(const skt_mover *mover) {
    if (!mover->is_aloft) {
        return SKT_MOVE_WALK;
    }
    return mover->body.fly.able ? SKT_MOVE_FLY : SKT_MOVE_SWIM;
}

static void put_in_world_time(skt_waypoint *waypoint, float scale) {
    skt_vec3 own = waypoint->velocity;
    waypoint->velocity = (skt_vec3){own.x * scale, own.y * scale, own.z * scale};
    if (waypoint->duration > 0) {
        waypoint->duration = scale > 0 ? waypoint->duration / scale : INFINITY;
    }
}

skt_status skt_agent_get_path(skt_world *world, skt_entity agent, skt_path *path,
                              skt_error *error) {
    SKT_REQUIRE(path, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_agent_path *own = &self.mover->path;
    const skt_order *order = &self.mover->order;
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    SKT_TRY(skt_begin_path(world, own->count + 2, path, error));
    if (own->count > 0) {
        path->partial = order->shortfall != SKT_SHORTFALL_NONE ||
                        (order->closest && skt_ends_short(&self.mover->body,
                                                          order->goal_place.position, order->goal));
        skt_extend_path(world, path, self.actor->position,
                        (skt_leg){.move = move_of(self.mover),
                                  .surface = skt_is_clinging(self.mover) || self.mover->platforms
                                                 ? self.mover->surface
                                                 : SKT_SURFACE_AIR,
                                  .normal = self.actor->up},
                        0);
    }
    vec3s ends[] = {self.mover->place.position, self.mover->place.position};
    if (own->count > 0 && self.mover->mode == SKT_MODE_JUMP && self.mover->jump.arc.lift > 0) {
        ends[1] = self.mover->jump.arc.to;
        skt_leg rest = {.move = SKT_MOVE_JUMP,
                        .surface = skt_surface_facing(self.mover->jump.normal),
                        .normal = self.mover->jump.normal};
        skt_extend_route(world, self.mover->platforms, path, ends, rest,
                         skt_order_speed(self.mover));
    }
    if (own->count > 0 && skt_is_on_link(self.mover)) {
        skt_extend_path(world, path, self.mover->link.flight.arc.to,
                        (skt_leg){.link = self.mover->visit.link}, skt_order_speed(self.mover));
    }
    for (uint32_t i = own->next; i < own->count; i++) {
        ends[0] = ends[1];
        ends[1] = own->waypoints[i].place.position;
        skt_extend_route(world, order->kind == SKT_ORDER_ROUTE ? self.mover->platforms : NULL, path,
                         ends, own->waypoints[i].leg, skt_order_speed(self.mover));
    }
    for (uint32_t i = 0; i < path->count; i++) {
        put_in_world_time(&world->path[i], (float)self.mover->clock.scale);
    }
    return SKT_OK;
}

const char *skt_move_status_name(skt_move_status status) {
    static const char *const names[] = {"idle",    "moving",      "arrived",
                                        "blocked", "unreachable", "stuck"};
    return (size_t)status < SKT_COUNT_OF(names) ? names[status] : NULL;
}
