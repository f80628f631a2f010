#include "space/navmesh/navmesh_space.h"

#include <stdio.h>

#include "base/error.h"
#include "space/navmesh/bypass.h"
#include "space/navmesh/covert.h"
#include "space/navmesh/search/navmesh_sites.h"

// What seems wrong with the level, or else `otherwise`. Finding out reads every triangle, which a
// script that keeps asking about a far-off point must not pay for each time.
static const char *diagnose(const skt_space *space, const char *otherwise) {
    skt_searches *cache = space->searches;
    if (cache->diagnosed != space->mesh) {
        cache->diagnosed = space->mesh;
        cache->diagnosis.status =
            skt_navmesh_diagnose(space->geometry, space->mesh, &cache->diagnosis);
    }
    return cache->diagnosis.status == SKT_OK ? otherwise : cache->diagnosis.message;
}

// Indoors, flipped ceilings pass for floor, so only the ground under the point gives it away.
static const char *advice_at(const skt_space *space, vec3s point) {
    const float reach = 0.5F;
    skt_bvh_hit ground;
    bool is_on_back_face = skt_bvh_ray_down(space->geometry->bvh, skt_along(point, SKT_UP, reach),
                                            2 * reach, &ground) &&
                           ground.back_face;
    return is_on_back_face ? "the triangle under it faces down, so either it is inside a solid "
                             "(try world:nearest()) or the level's winding is flipped (flip the "
                             "normals in the editor)"
                           : "try world:nearest()";
}

skt_status skt_require_floor(const skt_space *space, const char *name, vec3s point, float reach,
                             skt_place *place, skt_error *error) {
    if (skt_nav_nearest(space->mesh, point, reach, place)) {
        return SKT_OK;
    }
    if (!error) {
        return SKT_OFF_MESH;
    }

    char distance[64] = "not near";
    skt_place nearest;
    if (skt_nav_nearest(space->mesh, point, INFINITY, &nearest)) {
        (void)snprintf(distance, sizeof distance, "%.1f m from",
                       glms_vec3_distance(point, nearest.position));
    }
    skt_vec3 given = skt_point_out(&space->geometry->frame, point);
    return SKT_FAIL(error, SKT_OFF_MESH, "%s (%g, %g, %g) is %s any floor; %s", name, given.x,
                    given.y, given.z, distance, diagnose(space, advice_at(space, point)));
}

bool skt_navmesh_locate(const skt_space *space, const skt_place_query *query, vec3s *feet) {
    skt_place found;
    if (!skt_nav_nearest_on_side(space->mesh, query->side, *query->point, query->radius, &found)) {
        return false;
    }
    *feet = found.position;
    return true;
}

skt_status skt_navmesh_sample(const skt_space *space, const skt_place_query *query,
                              skt_random *random, vec3s *feet, skt_error *error) {
    skt_place found;
    skt_status status;
    if (query->point) {
        skt_place centre;
        SKT_TRY(skt_require_floor(space, "near", *query->point, space->reach, &centre, error));
        status = skt_nav_random_near(space->searches->floor, space->mesh, random, centre,
                                     query->radius, &found);
    } else {
        status = skt_nav_random(space->mesh, random, &found);
    }
    if (status == SKT_OK) {
        *feet = found.position;
    } else if (status != SKT_NO_MEMORY) {
        return SKT_FAIL(error, SKT_OFF_MESH, "no floor to choose from: %s",
                        diagnose(space, "the level has none for this body"));
    }
    return status;
}

static skt_status locate_end(const skt_space *space, const char *name, skt_place *end,
                             skt_error *error) {
    if (end->poly != SKT_UNLOCATED) {
        return SKT_OK;
    }
    return skt_require_floor(space, name, end->position, space->reach, end, error);
}

static skt_status find_route(const skt_space *space, skt_route_query *query, skt_route *route,
                             skt_error *error) {
    const skt_searches *searches = space->searches;
    SKT_TRY(locate_end(space, "from", &query->from, error));
    SKT_TRY(locate_end(space, "to", &query->to, error));
    SKT_TRY(skt_nav_route(searches->floor, space->mesh, query->from, query->to, route));
    if (space->exposure) {
        SKT_TRY(skt_keep_out_of_view(space, route));
    }
    return skt_nav_bypass(searches->bypass, searches->floor, space->mesh, &searches->blockers,
                          route);
}

static skt_status find_route_towards(const skt_space *space, skt_route_query *query,
                                     skt_route *route, skt_error *error) {
    SKT_TRY(locate_end(space, "from", &query->from, error));
    skt_approach_query approach = {query->from, query->to.position, query->reach, query->enough};
    if (!skt_nav_nearest_reachable(space->mesh, &approach, &query->to)) {
        return SKT_UNREACHABLE;
    }
    return find_route(space, query, route, error);
}

bool skt_navmesh_is_valid(const skt_space *space, const skt_leg_query *query) {
    skt_bypass_query way = {space->mesh, &space->searches->blockers, query->start, query->goal};
    bool is_walk = query->from.poly != SKT_NO_POLY && !query->leg->linked && !query->leg->clings;
    return !is_walk || !skt_walk_is_blocked(&way, query->from, query->to.position);
}

const skt_space_ops skt_navmesh_space = {
    .has_polygons = true,
    .locate = skt_navmesh_locate,
    .sample = skt_navmesh_sample,
    .route = find_route,
    .route_towards = find_route_towards,
    .is_valid = skt_navmesh_is_valid,
    .sites = &skt_navmesh_sites,
};
