// The public calls that launch an agent at a point.
#include "motion/launch.h"
#include "api/check.h"
#include "motion/launch_clearance.h"
#include "motion/orders.h"
#include "sim/environment.h"
#include "sim/think.h"
#include "skitter/orders.h"
#include "space/volume/volume.h"

static const float FASTEST_LAUNCH = 1e4F; // m/s

static void order_launch(skt_world *world, skt_parts self, vec3s point, skt_launch_shape shape) {
    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, self.actor->id);
    skt_order_launch(self.mover, self.actor, point, shape);
}

skt_status skt_agent_launch(skt_world *world, skt_entity agent, skt_vec3 point, skt_error *error) {
    skt_parts self;
    vec3s accepted;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    order_launch(world, self, accepted, (skt_launch_shape){0});
    return SKT_OK;
}

skt_launch_def skt_launch_defaults(void) {
    return (skt_launch_def){.speed = SKT_DEFAULT, .arc = SKT_DEFAULT};
}

static skt_status accept_shape(const skt_world *world, const skt_launch_def *def,
                               skt_launch_shape *shape, skt_error *error) {
    *shape = (skt_launch_shape){0};
    if (def->speed != SKT_DEFAULT && def->arc != SKT_DEFAULT) {
        return SKT_FAIL(error, SKT_INVALID,
                        "give a speed or an arc, not both: each sets the other");
    }
    if (def->speed != SKT_DEFAULT) {
        SKT_TRY(skt_check_positive("speed", def->speed, error));
        SKT_TRY(skt_accept_length(world, "speed", def->speed, &shape->speed, error));
        SKT_TRY(skt_check_range("speed in metres", shape->speed, 0, FASTEST_LAUNCH, error));
    }
    if (def->arc != SKT_DEFAULT) {
        SKT_TRY(skt_check_positive("arc", def->arc, error));
        SKT_TRY(skt_accept_length(world, "arc", def->arc, &shape->height, error));
    }
    return SKT_OK;
}

static skt_status check_dash(const skt_world *world, skt_parts self, vec3s point,
                             skt_launch_shape shape, skt_error *error) {
    if (shape.height > 0) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "a body that is flying or swimming takes no arc");
    }
    skt_nav_edits areas = skt_scene_areas(&world->scene);
    skt_volume volume = skt_volume_of(skt_scene_geometry(&world->scene), world->scene.bvh, &areas,
                                      &self.mover->body);
    if (!skt_is_clear_flight(&volume, skt_centre_over(&volume, self.actor->position),
                             skt_centre_over(&volume, point), SKT_BALL)) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "the straight way there is not clear");
    }
    return SKT_OK;
}

static skt_status check_leap(const skt_world *world, skt_parts self, vec3s point,
                             skt_launch_shape shape, skt_error *error) {
    if (self.mover->body.driver == SKT_DRIVER_FIXED) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "a fixed body cannot leap");
    }
    if (!skt_is_grounded(self.mover)) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "it has no surface to leap from");
    }
    skt_environment env = skt_environment_of(world);
    skt_flight flight = skt_aim_launch(self.mover, self.actor, &env, point, shape);
    if (flight.arc.lift == 0) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "no arc of that %s gets there within %g s",
                        shape.speed > 0 ? "speed" : "height", SKT_LONGEST_FLIGHT_SECONDS);
    }
    if (!skt_is_launch_clear(self.mover, self.actor, &env, point, shape)) {
        return SKT_FAIL(error, SKT_UNREACHABLE,
                        "the arc is not clear of the level, or does not come down there");
    }
    return SKT_OK;
}

skt_status skt_agent_try_launch(skt_world *world, skt_entity agent, const skt_launch_def *def,
                                skt_error *error) {
    SKT_REQUIRE(def, error);
    skt_parts self;
    vec3s point;
    skt_launch_shape shape;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_accept_point(world, "point", def->point, &point, error));
    SKT_TRY(accept_shape(world, def, &shape, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    SKT_TRY(self.mover->is_aloft ? check_dash(world, self, point, shape, error)
                                 : check_leap(world, self, point, shape, error));
    order_launch(world, self, point, shape);
    return SKT_OK;
}
