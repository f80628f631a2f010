// The public question of what surface lies at a point, which needs no bake.
#include "api/check.h"
#include "motion/probes.h"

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
