// The public calls that find a place to stand: the nearest, or one at random.
#include "api/check.h"
#include "entity/body.h"
#include "skitter/entity.h"

// `asker` may be NULL.
static skt_status find_nearest(skt_world *world, const skt_mover *asker, skt_vec3 point,
                               const skt_body *body, float within, skt_surface_kinds kinds,
                               skt_vec3 *place, skt_error *error) {
    SKT_REQUIRE(world && place, error);
    vec3s centre;
    skt_body accepted;
    skt_space space;
    SKT_TRY(skt_accept_point(world, "point", point, &centre, error));
    SKT_TRY(skt_check_range("within", within, 0, INFINITY, error));
    SKT_TRY(skt_accept_space(world, body, kinds, &accepted, &space, error));

    skt_place_query query = {
        &centre, skt_length_in(&world->frame, within), kinds, {.poly = SKT_NO_POLY}};
    if (asker && asker->mesh == space.mesh) {
        query.side = asker->place;
    }
    vec3s found;
    if (!space.ops->locate(&space, &query, &found)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no such place lies within %g of (%g, %g, %g)", within,
                        point.x, point.y, point.z);
    }
    *place = skt_point_out(&world->frame, found);
    return SKT_OK;
}

skt_status skt_world_nearest(skt_world *world, skt_vec3 point, const skt_body *body, float within,
                             skt_surface_kinds kinds, skt_vec3 *place, skt_error *error) {
    return find_nearest(world, NULL, point, body, within, kinds, place, error);
}

skt_status skt_agent_nearest(skt_world *world, skt_entity agent, skt_vec3 point, float within,
                             skt_surface_kinds kinds, skt_vec3 *place, skt_error *error) {
    skt_parts self;
    skt_body body;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_agent_get_body(world, agent, &body, error));
    body = self.mover->is_aloft ? body : skt_body_on_foot(body);
    return find_nearest(world, self.mover, point, &body, within, kinds, place, error);
}

skt_status skt_world_random_point(skt_world *world, const skt_body *body, const skt_vec3 *near,
                                  float radius, skt_surface_kinds kinds, skt_vec3 *place,
                                  skt_error *error) {
    SKT_REQUIRE(world && place, error);
    vec3s centre;
    skt_body accepted;
    skt_space space;
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    if (near) {
        SKT_TRY(skt_accept_point(world, "near", *near, &centre, error));
    }
    SKT_TRY(skt_accept_space(world, body, kinds, &accepted, &space, error));
    skt_place_query query = {near ? &centre : NULL, skt_length_in(&world->frame, radius), kinds};

    // A crawler that is far from any floor can still crawl to some.
    skt_place floor;
    if (near && kinds == 0 && accepted.crawl.able && space.mesh &&
        !skt_nav_nearest(space.mesh, centre, space.reach, &floor)) {
        query.kinds = 1U << SKT_SURFACE_FLOOR;
        SKT_TRY(skt_scene_space(&world->scene, SKT_CRAWL_SURFACE, &space, error));
    }

    vec3s found;
    skt_status status = space.ops->sample(&space, &query, skt_query_random(world), &found, error);
    if (status != SKT_OK) {
        return status == SKT_NO_MEMORY ? SKT_OUT_OF_MEMORY(error) : status;
    }
    *place = skt_point_out(&world->frame, found);
    return SKT_OK;
}
