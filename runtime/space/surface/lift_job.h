// What the parts of lift mode share.
#ifndef SKT_SPACE_SURFACE_LIFT_JOB_H
#define SKT_SPACE_SURFACE_LIFT_JOB_H

#include "space/surface/crawl.h"

// What each query adds to a route's work.
enum {
    SKT_LIFT_RAY_WORK = 3,
    SKT_LIFT_WALK_WORK = 3,
    SKT_LIFT_CLOSEST_WORK = 5,
    SKT_LIFT_SWEEP_WORK = 8,
};

typedef struct skt_lift_waypoint {
    skt_place place;
    skt_leg leg;
    bool plain;  // reached by an ordinary walk, which a lift may replace
    float along; // the length of the route up to here
} skt_lift_waypoint;

typedef struct skt_lift_waypoints {
    skt_lift_waypoint *items;
    uint32_t count, capacity;
    float spacing; // wider than was asked for, if that would have made too many
} skt_lift_waypoints;

// One call of skt_lift_route.
typedef struct skt_lift_job {
    const skt_lift_request *request;
    uint32_t work;
} skt_lift_job;

// Cuts up a floor route's ordinary walks. False when memory runs out.
bool skt_lift_lay_waypoints(skt_lift_job *job, const skt_route *floor,
                            skt_lift_waypoints *waypoints);

// Whether a body can cling along the straight line between two contacts.
bool skt_lift_can_cling(skt_lift_job *job, skt_surface_contact from, skt_surface_contact to);

// The `lift` of a clear arc for a launch or a drop, or 0 if there is none.
float skt_lift_find_arc(skt_lift_job *job, skt_surface_contact from, skt_surface_contact to,
                        skt_move move);

static inline bool skt_lift_may_hold(const skt_lift_request *request, const skt_bvh_hit *hit) {
    const skt_crawl_sphere *sphere = &request->sphere;
    skt_crawl_terrain terrain = skt_crawl_terrain_of(request->mesh);
    skt_surface_contact contact = {skt_along(hit->position, hit->normal, sphere->radius),
                                   hit->normal};
    uint32_t layer = skt_bvh_triangle(sphere->bvh, hit->triangle).layer;
    return !hit->back_face && !(sphere->avoided >> layer & 1U) &&
           !skt_crawl_is_barred(&terrain, contact, sphere->radius);
}

#endif
