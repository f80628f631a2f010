// The public questions about the level's own triangles, which need no bake.
#include "api/check.h"
#include "motion/probes.h"

// In metres. A ray along the floor of a 2D level is cast this far above it.
static const float SKIMMING_HEIGHT = 0.01F;

skt_status skt_world_raycast(skt_world *world, skt_vec3 from, skt_vec3 to, skt_layers layers,
                             skt_ray_hit *hit, skt_error *error) {
    SKT_REQUIRE(world && hit, error);
    vec3s start;
    vec3s end;
    SKT_TRY(skt_accept_point(world, "from", from, &start, error));
    SKT_TRY(skt_accept_point(world, "to", to, &end, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    bool skims = skt_is_2d(&world->frame) && fabsf(start.y) < SKIMMING_HEIGHT &&
                 fabsf(end.y) < SKIMMING_HEIGHT;
    if (skims) {
        start.y = SKIMMING_HEIGHT;
        end.y = SKIMMING_HEIGHT;
    }

    *hit = (skt_ray_hit){0};
    float reach = glms_vec3_distance(start, end);
    vec3s direction = skt_direction_or(glms_vec3_sub(end, start), SKT_ZERO);
    skt_bvh_hit contact;
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    if (bvh && !glms_vec3_eq(direction, 0) &&
        skt_bvh_ray(bvh, start, direction, reach, layers, &contact)) {
        contact.position.y = skims ? 0 : contact.position.y;
        *hit = (skt_ray_hit){true, skt_point_out(&world->frame, contact.position),
                             skt_direction_out(&world->frame, contact.normal),
                             skt_length_out(&world->frame, contact.distance)};
    }
    return SKT_OK;
}

skt_status skt_world_ground(skt_world *world, skt_vec3 point, float distance, skt_vec3 *normal,
                            skt_surface *surface, skt_error *error) {
    SKT_REQUIRE(world && normal && surface, error);
    vec3s accepted;
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    SKT_TRY(skt_check_vector("normal", *normal, error));
    SKT_TRY(skt_check_range("distance", distance, -1, INFINITY, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    vec3s wanted = skt_direction_or(skt_direction_in(&world->frame, *normal), SKT_UP);
    float reach = distance < 0 ? SKT_GROUND_DISTANCE : skt_length_in(&world->frame, distance);
    vec3s found;
    *surface = skt_probe_ground(skt_scene_bvh(&world->scene), accepted, wanted, reach, &found);
    *normal = skt_direction_out(&world->frame, found);
    return SKT_OK;
}
