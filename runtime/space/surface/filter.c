#include "space/surface/filter.h"

// Of the radius.
static const float OBSTACLE_CLEARANCE = 0.98F;
static const float FEET_SLACK = 0.02F;

skt_surface_contact skt_query_contact(const skt_crawl_query *query, skt_surface_contact baked) {
    float shrink = query->graph->sphere.radius - query->graph->surfaces->sphere.radius;
    return (skt_surface_contact){skt_along(baked.centre, baked.normal, shrink), baked.normal};
}

bool skt_query_clears_obstacles(skt_crawl_query *query, vec3s centre) {
    const skt_nav_edits *edits = &query->graph->edits;
    float clearance = OBSTACLE_CLEARANCE * query->graph->sphere.radius;
    query->work += edits->obstacle_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_distance_to_box(edits->obstacles[i], centre) < clearance) {
            return false;
        }
    }
    return true;
}

static bool touches(const skt_crawl_query *query, skt_box box, skt_surface_contact from,
                    skt_surface_contact to) {
    float radius = query->graph->sphere.radius;
    float margin = SKT_AREA_MARGIN * radius;
    if (!skt_segment_meets_box(from.centre, to.centre, box, margin)) {
        return false;
    }
    if (!skt_segment_meets_box(query->from.centre, query->from.centre, box, margin) &&
        !skt_segment_meets_box(query->to.centre, query->to.centre, box, margin)) {
        return true;
    }

    // A route may start or end right beside an area, and then need only stay out of it.
    float slack = FEET_SLACK * radius;
    return skt_segment_meets_box(from.centre, to.centre, box, slack) ||
           skt_segment_meets_box(skt_feet_of(from, radius), skt_feet_of(to, radius), box, slack);
}

bool skt_query_allows(skt_crawl_query *query, skt_surface_contact from, skt_surface_contact to,
                      skt_move move) {
    const skt_nav_edits *edits = &query->graph->edits;
    query->work += edits->area_count / 4;
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (!(area->moves >> move & 1U) && touches(query, area->box, from, to)) {
            return false;
        }
    }
    return true;
}

float skt_query_area_cost(const skt_crawl_query *query, vec3s centre, vec3s feet) {
    const skt_nav_edits *edits = &query->graph->edits;
    float slack = FEET_SLACK * query->graph->sphere.radius;
    for (uint32_t i = edits->area_count; i-- > 0;) {
        if (skt_segment_meets_box(centre, feet, edits->areas[i].box, slack)) {
            return edits->areas[i].cost;
        }
    }
    return 1;
}
