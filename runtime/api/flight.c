// The public calls by which a flier lands and takes off.
#include "api/check.h"
#include "motion/orders.h"
#include "scene/meshes.h"
#include "sim/fliers.h"
#include "sim/think.h"
#include "skitter/orders.h"
#include "space/platforms/ground.h"

static skt_status find_flier(skt_world *world, skt_entity agent, skt_parts *self,
                             skt_error *error) {
    SKT_TRY(skt_find_agent(world, agent, self, error));
    if (!skt_body_flies(&self->mover->body)) {
        return SKT_FAIL(error, SKT_INVALID, "its body cannot fly; give it fly = true");
    }
    return skt_scene_refresh(&world->scene, error);
}

// Where the feet of the upright body are as it touches down near a point.
static skt_status find_perch(skt_world *world, const skt_parts *self, vec3s point, vec3s *feet,
                             skt_error *error) {
    const skt_body *body = &self->mover->body;
    const skt_navmesh *mesh;
    const skt_platforms *platforms;
    SKT_TRY(skt_catch_up(world, error));
    SKT_TRY(skt_scene_mesh(&world->scene, body, &mesh, error));
    SKT_TRY(skt_scene_platforms(&world->scene, body, &platforms, error));

    float reach = skt_floor_reach(body);
    skt_crawl_sphere sphere = skt_sphere_of(body, skt_scene_bvh(&world->scene));
    vec3s near_side = glms_vec3_sub(self->actor->position, point);
    skt_surface_contact hold;
    skt_place place;
    if (mesh && body->crawl.able && skt_contact_near(&sphere, point, near_side, reach, &hold) &&
        skt_surface_facing(hold.normal) != SKT_SURFACE_FLOOR) {
        *feet = skt_along(hold.centre, SKT_UP, -body->radius);
        return SKT_OK;
    }
    if (platforms ? skt_nearest_span(platforms, point, reach, SKT_ANY_SURFACE, &place)
                  : mesh && skt_nav_nearest(mesh, point, reach, &place)) {
        *feet = place.position;
        return SKT_OK;
    }
    return SKT_FAIL(error, SKT_OFF_MESH, "there is nothing to land on near that point");
}

skt_status skt_agent_land(skt_world *world, skt_entity agent, skt_vec3 point, skt_error *error) {
    skt_parts self;
    vec3s accepted;
    skt_goal goal = {.speed = SKT_DEFAULT, .crawl.mode = SKT_CRAWL_OFF};
    SKT_TRY(find_flier(world, agent, &self, error));
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    SKT_TRY(find_perch(world, &self, accepted, &goal.point, error));

    self.brain->owners[SKT_OWNED_MOVE] = skt_ordering_node(world, agent);
    if (!self.mover->order.lands) {
        skt_end_order(self.mover, SKT_MOVE_STATUS_IDLE);
    }
    if (!self.mover->is_aloft) {
        skt_take_wing(world, self.slot);
    }
    (void)skt_order_route(self.mover, self.actor, &goal);
    self.mover->order.lands = true;
    return SKT_OK;
}

skt_status skt_agent_take_off(skt_world *world, skt_entity agent, skt_error *error) {
    skt_parts self;
    SKT_TRY(find_flier(world, agent, &self, error));
    if (!self.mover->is_aloft) {
        skt_take_wing(world, self.slot);
    }
    return SKT_OK;
}
