// The public question of where the nearest surface is, which needs no bake.
#include "api/check.h"
#include "geometry/section.h"
#include "skitter/casts.h"

// In metres.
static const float SKIMMING_HEIGHT = 0.01F; // above the floor, at which a 2D level's walls are met
static const float FIRST_REACH = 2;
static const float FARTHEST = 4e6F;

enum {
    Y_AXIS = 1,
    Z_AXIS = 2,
};

// The floor is everywhere, and so no answer.
static bool closest_from_above(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                               skt_bvh_hit *contact) {
    point.y = SKIMMING_HEIGHT;
    bool found = skt_closest_in_section(bvh, point, Y_AXIS, reach, layers, contact);
    contact->position.y = 0;
    return found;
}

// The map answers for itself. Obstacles are boxes, whose fronts and backs are not in the view.
static bool closest_from_side(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                              skt_bvh_hit *contact) {
    bool has_wall = skt_bvh_closest(skt_bvh_lowest(bvh), point, reach, layers, contact);
    reach = has_wall ? contact->distance : reach;
    return skt_closest_in_section(bvh, point, Z_AXIS, reach, layers, contact) || has_wall;
}

static bool find_closest(const skt_frame *frame, const skt_bvh *bvh, vec3s point, float within,
                         skt_layers layers, skt_bvh_hit *contact) {
    if (!skt_is_2d(frame) && !skt_is_side_view(frame)) {
        return skt_bvh_closest(bvh, point, within, layers, contact);
    }
    // A map tries every face within reach, so the search starts small and widens.
    float reach = glm_min(FIRST_REACH, within);
    while (true) {
        bool found = skt_is_2d(frame) ? closest_from_above(bvh, point, reach, layers, contact)
                                      : closest_from_side(bvh, point, reach, layers, contact);
        if (found || reach == within) {
            return found;
        }
        reach = glm_min(4 * reach, within);
    }
}

skt_status skt_world_closest_surface(skt_world *world, skt_vec3 point, float within,
                                     skt_layers layers, skt_ray_hit *hit, skt_error *error) {
    SKT_REQUIRE(world && hit, error);
    vec3s accepted;
    SKT_TRY(skt_accept_point(world, "point", point, &accepted, error));
    if (within != SKT_DEFAULT) {
        SKT_TRY(skt_check_range("within", within, 0, INFINITY, error));
    }
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    const skt_frame *frame = &world->frame;
    const skt_bvh *bvh = world->scene.bvh;
    float reach =
        within == SKT_DEFAULT ? FARTHEST : glm_min(skt_length_in(frame, within), FARTHEST);
    skt_bvh_hit contact = {0};
    *hit = (skt_ray_hit){0};
    if (bvh && find_closest(frame, bvh, accepted, reach, layers, &contact)) {
        // A foot that has sunk into the ground still wants the way out of it.
        vec3s normal = contact.back_face ? glms_vec3_sub(SKT_ZERO, contact.normal) : contact.normal;
        *hit = (skt_ray_hit){true, skt_point_out(frame, contact.position),
                             skt_direction_out(frame, normal),
                             skt_length_out(frame, contact.distance)};
    }
    return SKT_OK;
}
