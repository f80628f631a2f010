// Sites in a side view: evenly along each span, and at the ends of each platform.
#include "space/platforms/platform_sites.h"
#include "space/platforms/ground.h"

static skt_site site_at(const skt_space *space, skt_place place) {
    const skt_platforms *platforms = space->baked;
    const skt_span *span = skt_span_of(platforms, place.poly);
    vec3s normal = skt_span_normal(span);
    return (skt_site){skt_feet_at(platforms, space->bvh, place.position, normal), normal,
                      place.poly, span->kind};
}

static void add(const skt_space *space, const skt_site_query *query, skt_sites *sites,
                skt_span_id id, double share) {
    const skt_span *span = skt_span_of(space->baked, id);
    skt_place place = {skt_side_vector(skt_point_between(span->ends[0], span->ends[1], share)), id};
    skt_add_site(sites, query, site_at(space, skt_step_back_from_ledge(space->baked, place)));
}

static void survey_span(const skt_space *space, const skt_site_query *query, skt_sites *sites,
                        skt_span_id id) {
    const skt_span *span = skt_span_of(space->baked, id);
    vec3s ends[] = {skt_side_vector(span->ends[0]), skt_side_vector(span->ends[1])};
    int axis = fabsf(ends[1].x - ends[0].x) >= fabsf(ends[1].y - ends[0].y) ? 0 : 1;
    float from = ends[0].raw[axis];
    float to = ends[1].raw[axis];
    float reach = query->radius + space->body->height;
    float low = glm_max(glm_min(from, to), query->centre.raw[axis] - reach);
    float high = glm_min(glm_max(from, to), query->centre.raw[axis] + reach);
    float first = ceilf(low / query->spacing);
    int count = (int)glm_max(ceilf(high / query->spacing) - first, 0);
    for (int i = 0; i < count; i++) {
        add(space, query, sites, id, ((first + (float)i) * query->spacing - from) / (to - from));
    }
    for (int end = 0; end < 2; end++) {
        skt_span_id next = span->next[end];
        if (next == SKT_NO_POLY || skt_span_of(space->baked, next)->kind != span->kind) {
            add(space, query, sites, id, end);
        }
    }
}

static void list(const skt_space *space, const skt_site_query *query, skt_sites *sites) {
    const skt_platforms *platforms = space->baked;
    float reach = query->radius + space->body->height;
    skt_band_range bands =
        skt_bands_between(platforms, query->centre.y - reach, query->centre.y + reach);
    for (int32_t band = bands.first; band <= bands.last; band++) {
        for (uint32_t i = 0; i < platforms->bands[band].span_count; i++) {
            const skt_span *span = &platforms->bands[band].spans[i];
            skt_rect bounds = skt_span_bounds(span);
            if (bounds.min.x > query->centre.x + reach) {
                break;
            }
            if (query->kinds >> span->kind & 1U && bounds.max.x >= query->centre.x - reach) {
                survey_span(space, query, sites, skt_span_id_of(band, i));
            }
        }
    }
}

static bool find(const skt_space *space, const skt_site_query *query, skt_site *site) {
    skt_place place;
    if (!skt_span_for_feet(space->baked, query->centre, query->radius, query->kinds, &place)) {
        return false;
    }
    *site = site_at(space, skt_step_back_from_ledge(space->baked, place));
    return true;
}

// A drop leads one way.
static skt_connection connection(const skt_space *space, const skt_site *from, const skt_site *to) {
    (void)space;
    return from->cell == to->cell ? SKT_JOINED : SKT_MAYBE_JOINED;
}

static float length_to(skt_distance_map *map, const skt_way_in *from, const skt_site *to) {
    const skt_span *span = skt_span_of(map->space->baked, to->cell);
    vec3s anchor = skt_side_vector(skt_nearest_on_span(span, skt_side_point(to->feet)));
    return from->length + glms_vec3_distance(from->point, anchor);
}

// A long span keeps the best way into each stretch of a few metres.
static void arrive(skt_distance_map *map, skt_span_id id, vec3s anchor, float length) {
    const float stretch = 3;
    vec3s start = skt_side_vector(skt_span_of(map->space->baked, id)->ends[0]);
    uint64_t entrance = (uint64_t)(glms_vec3_distance(start, anchor) / stretch);
    skt_offer_way_in(map, skt_way_to_point(id, entrance, anchor, length), map->space->body->height,
                     length);
}

static void expand(skt_distance_map *map, const skt_way_in *from) {
    const skt_platforms *platforms = map->space->baked;
    const skt_span *span = skt_span_of(platforms, from->cell);
    for (int end = 0; end < 2; end++) {
        if (span->next[end] != SKT_NO_POLY) {
            vec3s anchor = skt_side_vector(span->ends[end]);
            arrive(map, span->next[end], anchor,
                   from->length + glms_vec3_distance(from->point, anchor));
        }
    }
    for (uint32_t i = 0; i < span->link_count; i++) {
        const skt_platform_link *link = &span->links[i];
        float shift = glm_clamp(from->point.x - link->take_off.x, link->slide[0], link->slide[1]);
        vec3s take_off = skt_xyz(link->take_off.x + shift, link->take_off.y, 0);
        vec3s landing = skt_xyz(link->landing.x + shift, link->landing.y, 0);
        arrive(map, link->to, landing,
               from->length + glms_vec3_distance(from->point, take_off) +
                   glms_vec3_distance(take_off, landing));
    }
}

const skt_site_ops skt_platform_sites = {list, find, NULL, connection, expand, length_to, INFINITY};
