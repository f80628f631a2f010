#include "space/surface/refraction.h"

enum {
    HALVINGS = 12,
    TRIES = 3,
};

static const float SAME_FACING = 0.9999F; // a cosine
static const float LEAST_SLIDE = 0.25F;   // radii

// The points from `first` to `last` go over a crease, and those out to `from` and `to` are flat.
typedef struct crossing {
    uint32_t from, first, last, to;
} crossing;

static bool bends_after(const skt_chain *chain, uint32_t point) {
    const skt_chain_point *at = &chain->points[point];
    return glms_vec3_dot(at->contact.normal, at[1].contact.normal) < SAME_FACING;
}

static uint32_t end_of_run(const skt_chain *chain, uint32_t point, bool bends) {
    while (point + 1 < chain->count && bends_after(chain, point) == bends) {
        point++;
    }
    return point;
}

// How fast a leg grows as its end slides along the crease.
static float growth(vec3s leg, vec3s crease, float slide) {
    return glms_vec3_dot(skt_direction_or(skt_along(leg, crease, slide), SKT_ZERO), crease);
}

// The cost is convex in the slide, and least somewhere between the two far ends.
static vec3s best_slide(const skt_crawl_query *query, const skt_chain_point *points, crossing at) {
    const skt_chain_point *first = &points[at.first];
    const skt_chain_point *last = &points[at.last];
    vec3s crease =
        skt_direction_or(glms_vec3_cross(first->contact.normal, last->contact.normal), SKT_ZERO);
    vec3s before = glms_vec3_sub(first->contact.centre, points[at.from].contact.centre);
    vec3s after = glms_vec3_sub(last->contact.centre, points[at.to].contact.centre);
    float low = -glm_max(glms_vec3_dot(before, crease), glms_vec3_dot(after, crease));
    float high = -glm_min(glms_vec3_dot(before, crease), glms_vec3_dot(after, crease));
    for (int i = 0; i < HALVINGS; i++) {
        float slide = (low + high) / 2;
        float slope = query->costs[first->surface] * growth(before, crease, slide) +
                      query->costs[last->surface] * growth(after, crease, slide);
        *(slope > 0 ? &high : &low) = slide;
    }
    return glms_vec3_scale(crease, (low + high) / 2);
}

static bool try_slide(skt_crawl_query *query, const skt_chain_point *points, crossing at,
                      vec3s slide, skt_chain *bent) {
    const skt_crawl_sphere *sphere = &query->graph->sphere;
    uint32_t count = bent->count;
    double limit = bent->points[count - 1].cost + points[at.to].cost - points[at.from].cost;
    bool ok = true;
    for (uint32_t i = at.first; ok && i <= at.last; i++) {
        skt_surface_contact contact;
        query->work += SKT_QUERY_WORK;
        ok = skt_project(sphere, glms_vec3_add(points[i].contact.centre, slide), 2 * sphere->radius,
                         &contact) &&
             skt_chain_walk(query, bent, contact, limit);
    }
    ok = ok && skt_chain_walk(query, bent, points[at.to].contact, limit);
    bent->count = ok ? bent->count : count;
    return ok;
}

// Tries ever smaller slides.
static bool refract(skt_crawl_query *query, const skt_chain *old, crossing at, skt_chain *bent) {
    const skt_chain_point *points = old->points;
    if (query->costs[points[at.first].surface] == query->costs[points[at.last].surface]) {
        return false;
    }
    vec3s slide = best_slide(query, points, at);
    float least = LEAST_SLIDE * query->graph->sphere.radius;
    for (int i = 0; i < TRIES && glms_vec3_norm(slide) >= least; i++) {
        if (try_slide(query, points, at, slide, bent)) {
            return true;
        }
        slide = glms_vec3_scale(slide, 0.5F);
    }
    return false;
}

void skt_refract_chain(skt_crawl_query *query, const skt_chain *old, skt_chain *bent) {
    uint32_t end = old->count - 1;
    for (uint32_t done = 0; done < end && !query->out_of_memory;) {
        crossing at = {.from = done, .first = end_of_run(old, done, false)};
        at.last = end_of_run(old, at.first, true);
        at.to = end_of_run(old, at.last, false);

        // The next crossing needs a part of the face between them.
        at.to = at.to < end ? at.to - (at.to - at.last) / 4 : end;
        if (at.from < at.first && at.last < at.to && refract(query, old, at, bent)) {
            done = at.to;
        } else {
            skt_chain_copy(query, old, done, at.last, bent);
            done = at.last;
        }
    }
}
