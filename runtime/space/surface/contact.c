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

static bool is_avoided(const skt_crawl_sphere *sphere, const skt_bvh_hit *hit) {
    return sphere->avoided &&
           (sphere->avoided >> skt_bvh_triangle(sphere->bvh, hit->triangle).layer & 1U);
}

// Where a surface that may be crawled on is as near as an avoided one, the body is on that.
static bool find_other_hold(const skt_crawl_sphere *sphere, skt_surface_contact *contact) {
    skt_bvh_hit hit;
    if (!skt_bvh_closest(sphere->bvh, contact->centre, (1 + SETTLED) * sphere->radius,
                         ~sphere->avoided, &hit)) {
        return false;
    }
    *contact =
        (skt_surface_contact){skt_along(hit.position, hit.normal, sphere->radius), hit.normal};
    return !hit.back_face;
}

bool skt_project(const skt_crawl_sphere *sphere, vec3s centre, float reach,
                 skt_surface_contact *contact) {
    float slack = SETTLED * sphere->radius;
    for (int push = 0; push < MOST_PUSHES; push++) {
        skt_bvh_hit hit;
        if (!skt_bvh_closest(sphere->bvh, centre, reach + slack, SKT_ALL_LAYERS, &hit)) {
            return false;
        }
        centre = skt_along(hit.position, hit.normal, sphere->radius);

        // Coming in from farther out cannot bring it nearer than a radius to anything else.
        if (hit.distance >= sphere->radius - slack) {
            *contact = (skt_surface_contact){centre, hit.normal};
            return is_avoided(sphere, &hit) ? find_other_hold(sphere, contact) : !hit.back_face;
        }
        reach = sphere->radius;
    }
    return false;
}

// Fails unless the contact is right on a two-sided sheet.
static bool find_other_side(const skt_crawl_sphere *sphere, const skt_bvh_hit *hit, vec3s out,
                            skt_surface_contact *contact) {
    float slack = SETTLED * sphere->radius;
    vec3s behind = skt_along(hit->position, out, -sphere->radius);
    if (hit->distance >= slack || !skt_project(sphere, behind, sphere->radius, contact) ||
        glms_vec3_distance(contact->centre, behind) >= slack) {
        return false;
    }
    // Inside a block it may have settled on the floor that the block stands on.
    skt_bvh_hit face;
    return !skt_bvh_ray(sphere->bvh, behind, out, sphere->radius + slack, SKT_ALL_LAYERS, &face) ||
           !face.back_face;
}

// In a groove, a start that is a radius out from one side lies behind the other. It looks back at a
// spot a little way into the triangle, since the two sides meet at its edge.
static bool project_if_open(const skt_crawl_sphere *sphere, const skt_bvh_hit *hit, vec3s start,
                            float reach, skt_surface_contact *contact) {
    skt_triangle met = skt_bvh_triangle(sphere->bvh, hit->triangle);
    vec3s middle = skt_triangle_centre(&met);
    vec3s spot = skt_approach(hit->position, middle, OFF_THE_EDGE * sphere->radius);
    vec3s way = glms_vec3_sub(spot, start);
    skt_bvh_hit first;
    bool is_behind = skt_bvh_ray(sphere->bvh, start, skt_direction_or(way, SKT_UP),
                                 glms_vec3_norm(way), SKT_ALL_LAYERS, &first) &&
                     first.back_face && first.triangle != hit->triangle;
    return !is_behind && skt_project(sphere, start, reach, contact);
}

bool skt_contact_near(const skt_crawl_sphere *sphere, vec3s point, vec3s towards, float reach,
                      skt_surface_contact *contact) {
    skt_bvh_hit hit;
    if (!skt_bvh_closest(sphere->bvh, point, reach, ~sphere->avoided, &hit)) {
        return false;
    }
    vec3s out = hit.normal;
    if (hit.back_face) {
        skt_triangle met = skt_bvh_triangle(sphere->bvh, hit.triangle);
        out = skt_triangle_normal(&met);
    }
    vec3s above = skt_along(hit.position, out, sphere->radius);
    if ((glms_vec3_dot(out, towards) < 0 && find_other_side(sphere, &hit, out, contact)) ||
        project_if_open(sphere, &hit, above, sphere->radius, contact)) {
        return true;
    }

    // Right in a corner, that start lies on the other surface and could be pushed through it.
    const float nudge = 0.5F * sphere->radius;
    for (int side = 0; side < 6; side++) {
        vec3s start = above;
        start.raw[side / 2] += side % 2 ? nudge : -nudge;
        if (project_if_open(sphere, &hit, start, 2 * sphere->radius, contact)) {
            return true;
        }
    }
    return false;
}

// A midpoint that leaves more than this share of the way on either side has led nowhere.
static const float LONGEST_HALF = 0.85F;

enum {
    MOST_HALVINGS = 48
};

bool skt_can_crawl(const skt_crawl_sphere *sphere, skt_surface_contact from, skt_surface_contact to,
                   void (*visit)(skt_surface_contact contact, void *user), void *user) {
    skt_surface_contact ahead[MOST_HALVINGS];
    uint32_t count = 0;
    while (true) {
        float length = glms_vec3_distance(from.centre, to.centre);
        if (length <= SKT_LONGEST_CRAWL_STEP * sphere->radius) {
            if (count == 0) {
                return true;
            }
            if (visit) {
                visit(to, user);
            }
            from = to;
            to = ahead[--count];
            continue;
        }

        skt_surface_contact middle;
        vec3s halfway = glms_vec3_center(from.centre, to.centre);
        if (count == MOST_HALVINGS ||
            !skt_project(sphere, halfway, sphere->radius + length / 2, &middle) ||
            glms_vec3_distance(from.centre, middle.centre) > LONGEST_HALF * length ||
            glms_vec3_distance(middle.centre, to.centre) > LONGEST_HALF * length) {
            return false;
        }
        ahead[count++] = to;
        to = middle;
    }
}
