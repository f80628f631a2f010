#include "space/surface/surroundings.h"

// Only a hub's own place is tested against areas and seams, so a barred one is dear and not shut.
static const float BARRED_COST = 8;

// In cells: how far from a node a walk along one of its edges can stray.
static const float EDGE_SPAN = 3;

static const skt_moves CRAWLING = 1U << SKT_MOVE_WALK | 1U << SKT_MOVE_CRAWL;

static float find_rate(skt_crawl_query *query, uint32_t hub) {
    const skt_edited_graph *graph = query->graph;
    const skt_graph_part *part = skt_part_with_hub(graph->surfaces, hub);
    uint32_t node = part->first_node + skt_hub_in(part, hub)->node;
    float rate = skt_mark_of_node(part, node) == SKT_BURIED ? BARRED_COST : 1;
    if (!skt_is_priced(graph)) {
        return rate;
    }
    const skt_surface_node *own = skt_node_in(part, node);
    skt_surface_contact contact = skt_contact_of_part(part, own->contact);
    float radius = graph->surfaces->sphere.radius;
    vec3s feet = skt_feet_of(contact, radius);
    if (!skt_query_allows(query, contact, contact, skt_move_between(own->surface, own->surface))) {
        rate *= BARRED_COST;
    }
    rate *= skt_exposure_at(graph->exposure, feet, contact.normal);
    rate *= skt_crawl_terrain_cost(&graph->terrain, contact, radius);
    return rate * skt_query_area_cost(query, contact.centre, feet);
}

static skt_hub_mark *mark_of(skt_crawl_search *search, uint32_t hub) {
    skt_hub_mark *mark = &search->hubs[hub];
    if (mark->known != search->route_stamp) {
        mark->known = search->route_stamp;
        mark->has_rate = mark->has_surroundings = false;
    }
    return mark;
}

float skt_rate_at_hub(skt_crawl_search *search, uint32_t hub) {
    skt_hub_mark *mark = mark_of(search, hub);
    if (!mark->has_rate) {
        mark->has_rate = true;
        mark->rate = find_rate(&search->query, hub);
    }
    return mark->rate;
}

static unsigned find_prices(skt_crawl_query *query, vec3s centre, float cells) {
    const skt_edited_graph *graph = query->graph;
    float margin = cells * graph->surfaces->cell + SKT_AREA_MARGIN * graph->surfaces->sphere.radius;
    skt_box box = skt_box_grown((skt_box){centre, centre}, margin);
    unsigned found = 0;
    query->work += graph->edits.area_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < graph->edits.area_count; i++) {
        const skt_nav_area *area = &graph->edits.areas[i];
        if (skt_boxes_touch(box, area->box)) {
            found |= SKT_NEAR_PRICE | (CRAWLING & ~area->moves ? SKT_NEAR_BAR : 0);
        }
    }
    if (skt_crawl_terrain_touches(&graph->terrain, box)) {
        found |= SKT_NEAR_PRICE | (graph->terrain.barred ? SKT_NEAR_BAR : 0);
    }
    return found;
}

bool skt_is_near_price(skt_crawl_query *query, vec3s centre) {
    return find_prices(query, centre, EDGE_SPAN) != 0;
}

float skt_distance_to_obstacles(skt_crawl_query *query, vec3s centre) {
    const skt_nav_edits *edits = &query->graph->edits;
    float least = INFINITY;
    query->work += edits->obstacle_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        least = glm_min(least, skt_distance_to_obb(edits->obstacles[i], centre));
    }
    return least;
}

bool skt_are_parted(const skt_crawl_query *query, vec3s from, vec3s to) {
    const skt_nav_edits *edits = &query->graph->edits;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        skt_box box = edits->obstacles[i].box;
        vec3s a = skt_into_obb(edits->obstacles[i], from);
        vec3s b = skt_into_obb(edits->obstacles[i], to);
        skt_box span = skt_box_between(a, b);
        for (int axis = 0; axis < 3; axis++) {
            if (span.min.raw[axis] < box.min.raw[axis] && span.max.raw[axis] > box.max.raw[axis] &&
                skt_segment_meets_box(a, b, box, 0)) {
                return true;
            }
        }
    }
    return false;
}

static unsigned find_surroundings(skt_crawl_query *query, uint32_t hub) {
    const skt_graph_set *surfaces = query->graph->surfaces;
    vec3s centre = skt_hub_centre(surfaces, hub);
    unsigned found = find_prices(query, centre, SKT_HUB_REACH);
    if (skt_distance_to_obstacles(query, centre) <=
        SKT_HUB_REACH * surfaces->cell + surfaces->sphere.radius) {
        found |= SKT_NEAR_OBSTACLE;
    }
    return found |
           (skt_is_hub_by_a_seam(skt_part_with_hub(surfaces, hub), hub) ? SKT_NEAR_SEAM : 0);
}

unsigned skt_surroundings_of(skt_crawl_search *search, uint32_t hub) {
    skt_hub_mark *mark = mark_of(search, hub);
    if (!mark->has_surroundings) {
        mark->has_surroundings = true;
        mark->surroundings = (uint8_t)find_surroundings(&search->query, hub);
    }
    return mark->surroundings;
}
