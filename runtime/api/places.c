// Places to stand: the nearest, one at random, and why there is none.
#include "api/places.h"

#include <stdio.h>

#include "api/check.h"
#include "motion/placement.h"
#include "skitter/entity.h"

static skt_status no_level(skt_error *error) {
    return SKT_FAIL(error, SKT_OFF_MESH, "the world has no level, and so no floor");
}

// What seems wrong with the level, or else `otherwise`. Finding out reads every triangle, which a
// script that keeps asking about a far-off point must not pay for each time.
static const char *diagnose(skt_world *world, const skt_navmesh *mesh, const char *otherwise) {
    if (world->diagnosed != mesh) {
        world->diagnosed = mesh;
        world->diagnosis.status =
            skt_navmesh_diagnose(world->scene.chunk.geometry, mesh, &world->diagnosis);
    }
    return world->diagnosis.status == SKT_OK ? otherwise : world->diagnosis.message;
}

// Indoors, flipped ceilings pass for floor, so only the ground under the point gives it away.
static const char *advice_at(const skt_world *world, vec3s point) {
    const float reach = 0.5F;
    skt_bvh_hit ground;
    bool is_on_back_face =
        skt_bvh_ray(world->scene.chunk.geometry->bvh, skt_along(point, SKT_UP, reach),
                    glms_vec3_negate(SKT_UP), 2 * reach, SKT_ALL_LAYERS, &ground) &&
        ground.back_face;
    return is_on_back_face ? "the triangle under it faces down, so either it is inside a solid "
                             "(try world:nearest()) or the level's winding is flipped (flip the "
                             "normals in the editor)"
                           : "try world:nearest()";
}

skt_status skt_require_floor(skt_world *world, const skt_navmesh *mesh, const char *name,
                             vec3s point, float reach, skt_place *place, skt_error *error) {
    if (skt_nav_nearest(mesh, point, reach, place)) {
        return SKT_OK;
    }
    if (!error) {
        return SKT_OFF_MESH;
    }

    char distance[64] = "not near";
    skt_place nearest;
    if (skt_nav_nearest(mesh, point, INFINITY, &nearest)) {
        (void)snprintf(distance, sizeof distance, "%.1f m from",
                       glms_vec3_distance(point, nearest.position));
    }
    skt_vec3 given = skt_point_out(&world->frame, point);
    return SKT_FAIL(error, SKT_OFF_MESH, "%s (%g, %g, %g) is %s any floor; %s", name, given.x,
                    given.y, given.z, distance, diagnose(world, mesh, advice_at(world, point)));
}

skt_random *skt_query_random(skt_world *world) {
    uint32_t slot = skt_registry_find(&world->entities.registry, world->hook.agent);
    return slot == SKT_NO_SLOT ? &world->random : &world->entities.brains[slot]->random;
}

// Whether a question is for the surface graph. The floor of a body that only walks is its mesh.
static bool asks_for_surfaces(const skt_body *body, skt_surface_kinds kinds) {
    return kinds != 0 && (body->crawl.able || kinds != 1U << SKT_SURFACE_FLOOR);
}

// `asker` may be NULL.
static skt_status find_nearest(skt_world *world, const skt_mover *asker, skt_vec3 point,
                               const skt_body *body, float within, skt_surface_kinds kinds,
                               skt_vec3 *place, skt_error *error) {
    SKT_REQUIRE(world && place, error);
    skt_place found;
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_point(world, "point", point, &found.position, error));
    SKT_TRY(skt_check_range("within", within, 0, INFINITY, error));
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    if (!mesh) {
        return no_level(error);
    }

    float reach = skt_length_in(&world->frame, within);
    bool exists;
    if (asks_for_surfaces(&accepted, kinds)) {
        skt_crawl_view view;
        skt_surface_contact contact = {0};
        SKT_TRY(skt_scene_crawl_view(&world->scene, &accepted, SKT_CRAWL_SURFACE, &view, error));
        exists = skt_surface_nearest(&view, found.position, reach, kinds, &contact);
        found.position = skt_feet_of(contact, accepted.radius);
    } else if (asker && asker->mesh == mesh) {
        exists = skt_nav_nearest_on_side(mesh, asker->place, found.position, reach, &found);
    } else {
        exists = skt_nav_nearest_underfoot(mesh, found.position, reach, &found);
    }
    if (!exists) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no such place lies within %g of (%g, %g, %g)", within,
                        point.x, point.y, point.z);
    }
    *place = skt_point_out(&world->frame, found.position);
    return SKT_OK;
}

skt_status skt_world_nearest(skt_world *world, skt_vec3 point, const skt_body *body, float within,
                             skt_surface_kinds kinds, skt_vec3 *place, skt_error *error) {
    return find_nearest(world, NULL, point, body, within, kinds, place, error);
}

skt_status skt_agent_nearest(skt_world *world, skt_entity agent, skt_vec3 point, float within,
                             skt_surface_kinds kinds, skt_vec3 *place, skt_error *error) {
    uint32_t slot;
    skt_body body;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(skt_agent_get_body(world, agent, &body, error));
    return find_nearest(world, &world->entities.movers[slot], point, &body, within, kinds, place,
                        error);
}

// A question for a random place, in core space.
typedef struct draw {
    skt_body body;
    const skt_navmesh *mesh;
    const vec3s *near; // may be NULL
    float radius;
} draw;

static skt_status draw_from_surfaces(skt_world *world, const draw *what, skt_surface_kinds kinds,
                                     vec3s *place, skt_error *error) {
    skt_crawl_view view;
    skt_surface_contact centre;
    skt_surface_contact found;
    SKT_TRY(skt_scene_crawl_view(&world->scene, &what->body, SKT_CRAWL_SURFACE, &view, error));
    float reach = skt_floor_reach(&what->body);
    if (what->near && !skt_contact_near(&view.space, *what->near, SKT_UP, reach, &centre) &&
        !skt_surface_nearest(&view, *what->near, reach, SKT_ANY_SURFACE, &centre)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "near is not near any surface that this body can hold");
    }
    skt_status status = skt_surface_random(
        &view, skt_query_random(world), what->near ? &centre : NULL, what->radius, kinds, &found);
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        return SKT_FAIL(error, status, "there is no such surface to choose from");
    }
    *place = skt_feet_of(found, what->body.radius);
    return SKT_OK;
}

static skt_status draw_from_floor(skt_world *world, const draw *what, vec3s *place,
                                  skt_error *error) {
    skt_place found;
    skt_status status;
    if (what->near) {
        skt_place centre;
        float reach = skt_floor_reach(&what->body);
        if (what->body.crawl.able && !skt_nav_nearest(what->mesh, *what->near, reach, &centre)) {
            return draw_from_surfaces(world, what, 1U << SKT_SURFACE_FLOOR, place, error);
        }
        SKT_TRY(skt_require_floor(world, what->mesh, "near", *what->near, reach, &centre, error));
        status = skt_nav_random_near(world->searches.floor, what->mesh, skt_query_random(world),
                                     centre, what->radius, &found);
    } else {
        status = skt_nav_random(what->mesh, skt_query_random(world), &found);
    }
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (status != SKT_OK) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no floor to choose from: %s",
                        diagnose(world, what->mesh, "the level has none for this body"));
    }
    *place = found.position;
    return SKT_OK;
}

skt_status skt_world_random_point(skt_world *world, const skt_body *body, const skt_vec3 *near,
                                  float radius, skt_surface_kinds kinds, skt_vec3 *place,
                                  skt_error *error) {
    SKT_REQUIRE(world && place, error);
    vec3s centre;
    draw what = {.near = near ? &centre : NULL, .radius = skt_length_in(&world->frame, radius)};
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    if (near) {
        SKT_TRY(skt_accept_point(world, "near", *near, &centre, error));
    }
    SKT_TRY(skt_accept_walker(world, body, &what.body, &what.mesh, error));
    if (!what.mesh) {
        return no_level(error);
    }

    vec3s found;
    SKT_TRY(asks_for_surfaces(&what.body, kinds)
                ? draw_from_surfaces(world, &what, kinds, &found, error)
                : draw_from_floor(world, &what, &found, error));
    *place = skt_point_out(&world->frame, found);
    return SKT_OK;
}
