#include "space/navmesh/search/transition.h"

vec3s skt_run_up_start(const skt_link *link, float share) {
    vec3s take_off = skt_at_share(link->from, share);
    vec3s back = skt_flat_offset(skt_at_share(link->to, share), take_off);
    return skt_along(take_off, skt_direction_or(back, SKT_ZERO), link->run_up);
}

skt_transition skt_transition_of(const skt_navmesh *mesh, const skt_step *step) {
    const skt_link *link = step->link;
    skt_transition transition = {.before = skt_price_of(skt_poly_of(mesh, step->behind)),
                                 .across = link ? link->cost : 0,
                                 .after = skt_price_of(skt_poly_of(mesh, skt_poly_ahead(step)))};
    for (int end = 0; end < 2; end++) {
        transition.from[end] = link ? link->from[end] : skt_crossing_end(step->crossing, end == 1);
        transition.to[end] = link ? link->to[end] : transition.from[end];
        transition.approach[end] =
            skt_needs_run_up(step) ? skt_run_up_start(link, (float)end) : transition.from[end];
    }
    return transition;
}

// A leg whose offset is `first` at share 0, and changes by `change` up to share 1.
typedef struct leg {
    vec3s first, change;
    float price;
} leg;

enum {
    LEGS = 3
};

static leg leg_between(const vec3s from[2], const vec3s to[2], float price) {
    vec3s first = glms_vec3_sub(to[0], from[0]);
    return (leg){first, glms_vec3_sub(glms_vec3_sub(to[1], from[1]), first), price};
}

// How fast the cost grows with the share. It never falls, as the cost is convex.
static float slope_at(const leg legs[LEGS], float share) {
    float slope = 0;
    for (int i = 0; i < LEGS; i++) {
        vec3s offset = skt_along(legs[i].first, legs[i].change, share);
        float length = glms_vec3_norm(offset);
        slope += length > 0 ? legs[i].price * glms_vec3_dot(offset, legs[i].change) / length : 0;
    }
    return slope;
}

float skt_best_share(const skt_transition *transition, vec3s a, vec3s b, int halvings) {
    const leg legs[LEGS] = {leg_between((vec3s[]){a, a}, transition->approach, transition->before),
                            leg_between(transition->from, transition->to, transition->across),
                            leg_between(transition->to, (vec3s[]){b, b}, transition->after)};
    // The ends are tested from just inside, since a leg of no length has no slope.
    const float inside = 1e-4F;
    if (slope_at(legs, inside) >= 0) {
        return 0;
    }
    if (slope_at(legs, 1 - inside) <= 0) {
        return 1;
    }
    float share = 0.5F;
    float stride = 0.25F;
    for (int i = 1; i < halvings; i++) {
        share += slope_at(legs, share) > 0 ? -stride : stride;
        stride /= 2;
    }
    return share;
}
