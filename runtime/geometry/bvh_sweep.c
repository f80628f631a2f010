// A moving sphere against the BVH: it first touches a triangle on its face, an edge or a corner.
#include "geometry/bvh_tree.h"

typedef struct sphere {
    vec3s centre, direction;
    float radius;
} sphere;

// Positions below are measured from the sphere's starting centre.
typedef struct touch {
    float distance;
    vec3s position;
} touch;

static void keep_earlier(touch *first, float distance, vec3s position) {
    if (distance < first->distance) {
        *first = (touch){distance, position};
    }
}

// When a point that leaves the origin at `velocity` comes within `radius` of `target`.
static float time_to_reach(vec3s target, vec3s velocity, float radius) {
    const float least_squared_speed = 1e-12F;
    float squared_speed = glms_vec3_norm2(velocity);
    float approach = glms_vec3_dot(target, velocity);
    if (approach <= 0 || squared_speed < least_squared_speed) {
        return INFINITY;
    }
    // Working back from the nearest pass avoids the cancellation in the quadratic formula.
    float nearest = approach / squared_speed;
    float room = radius * radius - glms_vec3_norm2(skt_along(target, velocity, -nearest));
    return room > 0 ? glm_max(nearest - sqrtf(room / squared_speed), 0) : INFINITY;
}

static void touch_edge(const sphere *ball, vec3s start, vec3s end, touch *first) {
    vec3s axis = skt_direction_or(glms_vec3_sub(end, start), SKT_UP);
    float distance =
        time_to_reach(skt_in_plane(start, axis), skt_in_plane(ball->direction, axis), ball->radius);
    if (distance >= first->distance) {
        return;
    }
    vec3s centre = glms_vec3_scale(ball->direction, distance);
    float along = glms_vec3_dot(glms_vec3_sub(centre, start), axis);
    if (along >= 0 && along <= glms_vec3_distance(start, end)) {
        keep_earlier(first, distance, skt_along(start, axis, along));
    }
}

static bool contains(const vec3s corners[3], vec3s normal, vec3s point) {
    for (int i = 0; i < 3; i++) {
        vec3s edge = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        vec3s turn = glms_vec3_cross(edge, glms_vec3_sub(point, corners[i]));
        if (!(glms_vec3_dot(turn, normal) > 0)) {
            return false;
        }
    }
    return true;
}

static touch touch_triangle(const sphere *ball, const vec3s corners[3], vec3s normal, float reach) {
    touch first = {.distance = INFINITY};
    float depth = glms_vec3_dot(corners[0], normal);
    vec3s to_plane = depth > 0 ? normal : glms_vec3_negate(normal);
    float gap = fabsf(depth) - ball->radius;
    float closing = glms_vec3_dot(ball->direction, to_plane);
    if (gap >= 0 && (closing <= 0 || gap > closing * reach)) {
        return first;
    }
    if (closing > 0) {
        float distance = glm_max(gap / closing, 0);
        vec3s centre = glms_vec3_scale(ball->direction, distance);
        vec3s position = skt_along(centre, to_plane, glm_min(ball->radius, fabsf(depth)));
        if (contains(corners, normal, position)) {
            return (touch){distance, position};
        }
    }
    for (int i = 0; i < 3; i++) {
        keep_earlier(&first, time_to_reach(corners[i], ball->direction, ball->radius), corners[i]);
        touch_edge(ball, corners[i], corners[(i + 1) % 3], &first);
    }
    return first;
}

static void offer_triangle(const sphere *ball, const skt_bvh_leaf *leaf, unsigned lane,
                           skt_bvh_best *best, skt_bvh_hit *contact) {
    skt_triangle triangle = skt_bvh_triangle_in(leaf, lane);
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = glms_vec3_sub(triangle.corners[i], ball->centre);
    }
    vec3s normal = skt_triangle_normal(&triangle);
    touch first = touch_triangle(ball, corners, normal, best->limit);
    if (first.distance == INFINITY) {
        return;
    }
    vec3s away = glms_vec3_sub(glms_vec3_scale(ball->direction, first.distance), first.position);
    bool back_face = glms_vec3_dot(away, normal) < 0;
    if (skt_bvh_offer(best, leaf, lane, first.distance, back_face)) {
        vec3s position = glms_vec3_add(ball->centre, first.position);
        *contact = (skt_bvh_hit){
            .position = skt_box_clamp(skt_triangle_bounds(&triangle), position),
            .normal = skt_direction_or(away, normal),
            .distance = first.distance,
            .triangle = best->triangle,
            .back_face = back_face,
        };
    }
}

bool skt_bvh_own_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                       skt_layers layers, skt_bvh_hit *contact) {
    if (radius <= 0) {
        return skt_bvh_own_ray(bvh, centre, direction, reach, layers, contact);
    }
    skt_bvh_hit overlap;
    if (skt_bvh_own_closest(bvh, centre, radius, layers, &overlap) && overlap.distance < radius) {
        *contact = overlap;
        contact->distance = 0;
        return true;
    }

    sphere ball = {centre, direction, radius};
    skt_bvh_beam beam = skt_bvh_make_beam(bvh, centre, direction, radius);
    skt_bvh_best best = skt_bvh_no_best(reach);
    skt_bvh_stack stack;
    stack.count = 0;
    uint32_t child = 0;
    while (skt_bvh_beam_to_leaf(bvh, &beam, best.limit, layers, &stack, &child)) {
        const skt_bvh_leaf *leaf = skt_bvh_leaf_of(bvh, child);
        for (unsigned lane = 0; lane < SKT_LANES; lane++) {
            if (leaf->layers[lane] & layers) {
                offer_triangle(&ball, leaf, lane, &best, contact);
            }
        }
        if (!skt_bvh_pop(&stack, best.limit, &child)) {
            break;
        }
    }
    return best.leaf != NULL;
}
