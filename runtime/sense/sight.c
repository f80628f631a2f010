#include "sense/sight.h"

// As shares of a body's height.
static const float HEAD = 0.9F;
static const float WAIST = 0.5F;
static const float ANKLES = 0.1F;

vec3s skt_eye_position(const skt_actor *actor, const skt_sight *sight) {
    float height = sight->eye_height >= 0 ? sight->eye_height : HEAD * actor->height;
    if (actor->crouched) {
        height = glm_min(height, HEAD * actor->height);
    }

    // An eye exactly on the floor would be blinded by it.
    const float lowest = 0.01F;
    return skt_along(actor->position, actor->up, glm_max(height, lowest));
}

float skt_visibility_in_place(const skt_sight_areas *areas, const skt_actor *actor) {
    const float slack = 0.01F; // an area may end just at the floor
    float visibility = actor->visibility;
    for (uint32_t i = 0; i < areas->count; i++) {
        skt_box body = skt_box_between(skt_along(actor->position, actor->up, -slack),
                                       skt_along(actor->position, actor->up, HEAD * actor->height));
        if (skt_boxes_touch(body, areas->items[i].box)) {
            visibility = glm_min(visibility * areas->items[i].visibility, SKT_MAX_VISIBILITY);
        }
    }
    return visibility;
}

static float cone_cosine(float fov) {
    return fov < 360 ? skt_cosf(glm_rad(fov / 2)) : -2;
}

skt_eye skt_wide_eye(skt_eye eye, const skt_sight *sight) {
    eye.cone_cosine = cone_cosine(sight->peripheral.fov);
    return eye;
}

skt_eye skt_eye_of(const skt_actor *actor, const skt_sight *sight, const skt_bvh *bvh,
                   const skt_sight_areas *areas) {
    return (skt_eye){
        .feet = actor->position,
        .up = actor->up,
        .radius = actor->radius,
        .position = skt_eye_position(actor, sight),
        .gaze = actor->gaze,
        .cone_cosine = cone_cosine(sight->fov),
        .layers = sight->layers,
        .bvh = bvh,
        .areas = areas,
    };
}

vec3s skt_point_to_watch(vec3s eye, vec3s feet, vec3s up, float height) {
    float level = glms_vec3_dot(glms_vec3_sub(eye, feet), up);
    return skt_along(feet, up, glm_clamp(level, ANKLES * height, HEAD * height));
}

static bool is_in_cone(const skt_eye *eye, vec3s offset) {
    return glms_vec3_dot(offset, eye->gaze) >= eye->cone_cosine * glms_vec3_norm(offset);
}

bool skt_eye_covers(const skt_eye *eye, vec3s feet, vec3s up, float height) {
    vec3s point = skt_point_to_watch(eye->position, feet, up, height);
    vec3s offset = glms_vec3_sub(point, eye->position);
    if (is_in_cone(eye, offset)) {
        return true;
    }

    // An eye glances down its own body: between it and the feet, only the bearing counts.
    const float level = 0.001F;
    bool is_beside_body = glms_vec3_dot(offset, eye->up) < -level &&
                          glms_vec3_dot(glms_vec3_sub(point, eye->feet), eye->up) >= 0;
    vec3s bearing = skt_in_plane(offset, eye->up);
    return is_beside_body && (is_in_cone(eye, bearing) || glms_vec3_norm(bearing) < eye->radius);
}

bool skt_has_clear_line(const skt_eye *eye, vec3s point) {
    for (uint32_t i = 0; i < eye->areas->count; i++) {
        const skt_sight_area *area = &eye->areas->items[i];
        if (area->blocks_sight && skt_segment_meets_box(eye->position, point, area->box, 0)) {
            return false;
        }
    }
    return !eye->bvh || !skt_bvh_blocked(eye->bvh, eye->position, point, eye->layers);
}

bool skt_eye_sees(const skt_eye *eye, float range, vec3s feet, vec3s up, float height) {
    if (!(range > 0) || glms_vec3_distance2(eye->feet, feet) > range * range) {
        return false;
    }
    if (!skt_eye_covers(eye, feet, up, height)) {
        return false;
    }
    // The head shows over a low wall, and the waist under a beam.
    return skt_has_clear_line(eye, skt_along(feet, up, HEAD * height)) ||
           skt_has_clear_line(eye, skt_along(feet, up, WAIST * height));
}
