// The crawl surface: every point that lies one body radius from the nearest triangle.
//
// A crawling body is a sphere on it. The closest point is the only query needed, so no level has to
// be closed or mended.
#ifndef SKT_SPACE_SURFACE_CONTACT_H
#define SKT_SPACE_SURFACE_CONTACT_H

#include "geometry/bvh.h"
#include "skitter/body.h"
#include "space/route.h"

// Between two contacts of a walk the body keeps at least this share of its radius clear.
#define SKT_CRAWL_CLEARANCE 0.8F

// The level as a crawling body meets it.
typedef struct skt_crawl_sphere {
    const skt_bvh *bvh;
    float radius;
    skt_layers avoided; // solid like the rest, but not to be crawled on
} skt_crawl_sphere;

static inline vec3s skt_feet_of(skt_surface_contact contact, float radius) {
    return skt_along(contact.centre, contact.normal, -radius);
}

// Moves a centre on to the crawl surface. False if no triangle is within `reach`, if it does not
// settle, as in a slit that is too narrow, or if it settles on a back face or an avoided layer.
bool skt_project(const skt_crawl_sphere *sphere, vec3s centre, float reach,
                 skt_surface_contact *contact);

// The contact whose feet are nearest to a point, which may lie on a surface or a little inside it.
// Right on a two-sided sheet, it is on the face that `towards` points out of.
bool skt_contact_near(const skt_crawl_sphere *sphere, vec3s point, vec3s towards, float reach,
                      skt_surface_contact *contact);

// Surfaces within 55 degrees of level are floors or ceilings.
skt_surface skt_surface_facing(vec3s normal);

// In radii. The empty spheres at the ends of a step overlap, so that nothing lies across it.
#define SKT_LONGEST_CRAWL_STEP 1.2F

// Whether a body can crawl from one contact to the other, found by projecting midpoints until no
// step is longer than that; a ray would leak through a crack. Calls `visit`, which may be NULL,
// with each contact between, in order.
bool skt_can_crawl(const skt_crawl_sphere *sphere, skt_surface_contact from, skt_surface_contact to,
                   void (*visit)(skt_surface_contact contact, void *user), void *user);

#endif
