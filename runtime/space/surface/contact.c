#include "space/surface/contact.h"

enum {
    MOST_PUSHES = 8
};
static const float SETTLED = 0.02F;     // of the radius
static const float OFF_THE_EDGE = 0.5F; // likewise
static const float LEVEL_COSINE = 0.5735F;

skt_surface skt_surface_facing(vec3s normal) {
    if (normal.y >= LEVEL_COSINE) {
        return SKT_SURFACE_FLOOR;
    }
    return normal.y <= -LEVEL_COSINE ? SKT_SURFACE_CEILING : SKT_SURFACE_WALL;
}

static bool is_avoided(const skt_crawl_space *space, const skt_bvh_hit *hit) {
    return space->avoided &&
           (space->avoided >> skt_bvh_triangle(space->bvh, hit->triangle)->layer & 1U);
}

// Where a surface that may be crawled on is as near as an avoided one, the body is on that.
static bool find_other_hold(const skt_crawl_space *space, skt_surface_contact *contact) {
    skt_bvh_hit hit;
    if (!skt_bvh_closest(space->bvh, contact->centre, (1 + SETTLED) * space->radius,
                         ~space->avoided, &hit)) {
        return false;
    }
    *contact =
        (skt_surface_contact){skt_along(hit.position, hit.normal, space->radius), hit.normal};
    return !hit.back_face;
}

bool skt_project(const skt_crawl_space *space, vec3s centre, float reach,
                 skt_surface_contact *contact) {
    float slack = SETTLED * space->radius;
    for (int push = 0; push < MOST_PUSHES; push++) {
        skt_bvh_hit hit;
        if (!skt_bvh_closest(space->bvh, centre, reach + slack, SKT_ALL_LAYERS, &hit)) {
            return false;
        }
        centre = skt_along(hit.position, hit.normal, space->radius);

        // Coming in from farther out cannot bring it nearer than a radius to anything else.
        if (hit.distance >= space->radius - slack) {
            *contact = (skt_surface_contact){centre, hit.normal};
            return is_avoided(space, &hit) ? find_other_hold(space, contact) : !hit.back_face;
        }
        reach = space->radius;
    }
    return false;
}

// Fails unless the contact is right on a two-sided sheet.
static bool find_other_side(const skt_crawl_space *space, const skt_bvh_hit *hit, vec3s out,
                            skt_surface_contact *contact) {
    float slack = SETTLED * space->radius;
    vec3s behind = skt_along(hit->position, out, -space->radius);
    if (hit->distance >= slack || !skt_project(space, behind, space->radius, contact) ||
        glms_vec3_distance(contact->centre, behind) >= slack) {
        return false;
    }
    // Inside a block it may have settled on the floor that the block stands on.
    skt_bvh_hit face;
    return !skt_bvh_ray(space->bvh, behind, out, space->radius + slack, SKT_ALL_LAYERS, &face) ||
           !face.back_face;
}

// In a groove, a start that is a radius out from one side lies behind the other. It looks back at a
// spot a little way into the triangle, since the two sides meet at its edge.
static bool project_if_open(const skt_crawl_space *space, const skt_bvh_hit *hit, vec3s start,
                            float reach, skt_surface_contact *contact) {
    vec3s middle = skt_triangle_centre(skt_bvh_triangle(space->bvh, hit->triangle));
    vec3s spot = skt_approach(hit->position, middle, OFF_THE_EDGE * space->radius);
    vec3s way = glms_vec3_sub(spot, start);
    skt_bvh_hit first;
    bool is_behind = skt_bvh_ray(space->bvh, start, skt_direction_or(way, SKT_UP),
                                 glms_vec3_norm(way), SKT_ALL_LAYERS, &first) &&
                     first.back_face && first.triangle != hit->triangle;
    return !is_behind && skt_project(space, start, reach, contact);
}

bool skt_contact_near(const skt_crawl_space *space, vec3s point, vec3s towards, float reach,
                      skt_surface_contact *contact) {
    skt_bvh_hit hit;
    if (!skt_bvh_closest(space->bvh, point, reach, ~space->avoided, &hit)) {
        return false;
    }
    vec3s out = hit.normal;
    if (hit.back_face) {
        out = skt_triangle_normal(skt_bvh_triangle(space->bvh, hit.triangle));
    }
    vec3s above = skt_along(hit.position, out, space->radius);
    if ((glms_vec3_dot(out, towards) < 0 && find_other_side(space, &hit, out, contact)) ||
        project_if_open(space, &hit, above, space->radius, contact)) {
        return true;
    }

    // Right in a corner, that start lies on the other surface and could be pushed through it.
    const float nudge = 0.5F * space->radius;
    for (int side = 0; side < 6; side++) {
        vec3s start = above;
        start.raw[side / 2] += side % 2 ? nudge : -nudge;
        if (project_if_open(space, &hit, start, 2 * space->radius, contact)) {
            return true;
        }
    }
    return false;
}
