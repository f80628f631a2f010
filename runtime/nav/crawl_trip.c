// What a world's obstacles and areas make of a crawling body's steps.
#include "nav/crawl_chain.h"

// Of the radius.
static const float OBSTACLE_CLEARANCE = 0.98F;
static const float FEET_SLACK = 0.02F;

skt_perch skt_trip_perch(const skt_crawl_trip *trip, skt_perch baked) {
    float shrink = trip->view->space.radius - trip->view->surfaces->space.radius;
    return (skt_perch){skt_along(baked.centre, baked.normal, shrink), baked.normal};
}

bool skt_trip_clears_obstacles(skt_crawl_trip *trip, vec3s centre) {
    const skt_nav_edits *edits = &trip->view->edits;
    float clearance = OBSTACLE_CLEARANCE * trip->view->space.radius;
    trip->work += edits->obstacle_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_distance_to_box(edits->obstacles[i], centre) < clearance) {
            return false;
        }
    }
    return true;
}

static bool crosses(skt_box box, float margin, vec3s from, vec3s to) {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3 && enter <= leave; axis++) {
        float low = box.min.raw[axis] - margin - from.raw[axis];
        float high = box.max.raw[axis] + margin - from.raw[axis];
        float run = to.raw[axis] - from.raw[axis];
        if (run != 0) {
            enter = glm_max(enter, glm_min(low / run, high / run));
            leave = glm_min(leave, glm_max(low / run, high / run));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enter <= leave;
}

static bool touches(const skt_crawl_trip *trip, skt_box box, skt_perch from, skt_perch to) {
    float radius = trip->view->space.radius;
    float margin = SKT_AREA_MARGIN * radius;
    if (!crosses(box, margin, from.centre, to.centre)) {
        return false;
    }
    if (!crosses(box, margin, trip->from.centre, trip->from.centre) &&
        !crosses(box, margin, trip->to.centre, trip->to.centre)) {
        return true;
    }

    // A trip may start or end right beside an area, and then need only stay out of it.
    float slack = FEET_SLACK * radius;
    return crosses(box, slack, from.centre, to.centre) ||
           crosses(box, slack, skt_feet_of(from, radius), skt_feet_of(to, radius));
}

bool skt_trip_allows(skt_crawl_trip *trip, skt_perch from, skt_perch to, skt_move move) {
    const skt_nav_edits *edits = &trip->view->edits;
    trip->work += edits->area_count / 4;
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (!(area->moves >> move & 1U) && touches(trip, area->box, from, to)) {
            return false;
        }
    }
    return true;
}

float skt_trip_area_cost(const skt_crawl_trip *trip, vec3s centre, vec3s feet) {
    const skt_nav_edits *edits = &trip->view->edits;
    float slack = FEET_SLACK * trip->view->space.radius;
    for (uint32_t i = edits->area_count; i-- > 0;) {
        if (crosses(edits->areas[i].box, slack, centre, feet)) {
            return edits->areas[i].cost;
        }
    }
    return 1;
}
