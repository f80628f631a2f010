// Whether the legs and arcs of a lift are clear.
#include "curve/arc.h"
#include "space/surface/lift_job.h"

enum {
    FEWEST_CHORDS = 4,
    MOST_CHORDS = 64,
    MOST_HOLDS = 1024, // tested along one leg
};

// In radii. With a hold this near at every step, no point between is over 1.65 from a surface.
static const float HOLD_STEP = 0.6F;
static const float HOLD_REACH = 1.3F;
static const float SKIN = 0.02F;     // keeps the line of the feet off the surface that they are on
static const float MOST_SAG = 0.05F; // of a chord below its arc
static const float LEAST_LIFT = 0.25F;

// Shares of the distance as seen from above. Flatter arcs need a great speed.
static const float USUAL_LIFT = 0.5F;
static const float FLATTEST_LIFT = 0.25F;

static bool areas_allow(skt_lift_job *job, vec3s from, vec3s to, float margin, skt_move move) {
    const skt_nav_edits *edits = &job->request->edits;
    const uint32_t areas_per_unit = 16;
    job->work += edits->area_count / areas_per_unit;
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (!(area->moves >> move & 1U) && skt_segment_meets_box(from, to, area->box, margin)) {
            return false;
        }
    }
    return true;
}

static bool line_is_clear(skt_lift_job *job, vec3s from, vec3s to) {
    job->work += SKT_LIFT_RAY_WORK;
    return !skt_bvh_blocked(job->request->sphere.bvh, from, to, SKT_ALL_LAYERS);
}

// The centre's true path may be up to `stray` from the line.
static bool body_passes(skt_lift_job *job, vec3s from, vec3s to, float stray, skt_move move) {
    const skt_crawl_sphere *sphere = &job->request->sphere;
    job->work += SKT_LIFT_SWEEP_WORK;
    return areas_allow(job, from, to, sphere->radius + stray, move) &&
           !skt_bvh_touches(sphere->bvh, from, to, SKT_CRAWL_CLEARANCE * sphere->radius + stray);
}

static bool has_holds(skt_lift_job *job, vec3s from, vec3s to) {
    const skt_crawl_sphere *sphere = &job->request->sphere;
    float steps = ceilf(glms_vec3_distance(from, to) / (HOLD_STEP * sphere->radius));
    if (steps > MOST_HOLDS) {
        return false;
    }
    for (uint32_t i = 1; i < (uint32_t)steps; i++) {
        skt_bvh_hit hit;
        job->work += SKT_LIFT_CLOSEST_WORK;
        if (!skt_bvh_closest(sphere->bvh, glms_vec3_lerp(from, to, (float)i / steps),
                             HOLD_REACH * sphere->radius, SKT_ALL_LAYERS, &hit) ||
            !skt_lift_may_hold(job->request, &hit)) {
            return false;
        }
    }
    return true;
}

bool skt_lift_can_cling(skt_lift_job *job, skt_surface_contact from, skt_surface_contact to) {
    float to_feet = (1 - SKIN) * job->request->sphere.radius;
    return line_is_clear(job, skt_feet_of(from, to_feet), skt_feet_of(to, to_feet)) &&
           body_passes(job, from.centre, to.centre, 0, SKT_MOVE_CRAWL) &&
           has_holds(job, from.centre, to.centre);
}

// A piece of an arc lies in the triangle of its chord and the tangents at its ends.
static bool feet_pass(skt_lift_job *job, vec3s from, vec3s to, float sag) {
    vec3s peak = skt_along(glms_vec3_center(from, to), SKT_UP, 2 * sag);
    return line_is_clear(job, from, to) && line_is_clear(job, from, peak) &&
           line_is_clear(job, peak, to);
}

static bool arc_is_clear(skt_lift_job *job, skt_surface_contact from, skt_surface_contact to,
                         float lift, skt_move move) {
    float radius = job->request->sphere.radius;
    skt_arc centre = {from.centre, to.centre, lift};
    skt_arc feet = {skt_feet_of(from, radius), skt_feet_of(to, radius), lift};
    float wanted = ceilf(sqrtf(lift / (4 * MOST_SAG * radius)));
    float chords = glm_clamp(wanted, FEWEST_CHORDS, MOST_CHORDS);
    float sag = lift / (4 * chords * chords);
    for (uint32_t i = 0; i < (uint32_t)chords; i++) {
        float start = (float)i / chords;
        float end = (float)(i + 1) / chords;
        if (!body_passes(job, skt_arc_at(centre, start), skt_arc_at(centre, end), sag, move) ||
            !feet_pass(job, skt_arc_at(feet, start), skt_arc_at(feet, end), sag)) {
            return false;
        }
    }
    return true;
}

float skt_lift_find_arc(skt_lift_job *job, skt_surface_contact from, skt_surface_contact to,
                        skt_move move) {
    skt_surface_contact held = move == SKT_MOVE_LAUNCH ? to : from;
    skt_surface_contact standing = move == SKT_MOVE_LAUNCH ? from : to;
    float across = skt_flat_distance(from.centre, to.centre);
    float least = LEAST_LIFT * job->request->sphere.radius;

    // With a lift equal to the rise, the centre's arc has its top at the contact.
    float rise = held.centre.y - standing.centre.y;
    if (skt_surface_facing(held.normal) != SKT_SURFACE_CEILING) {
        float lift = glm_max(glm_max(rise, least), USUAL_LIFT * across);
        return arc_is_clear(job, from, to, lift, move) ? lift : 0;
    }
    bool steep = rise >= glm_max(least, FLATTEST_LIFT * across);
    return steep && arc_is_clear(job, from, to, rise, move) ? rise : 0;
}
