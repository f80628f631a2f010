#include "space/platforms/neighbours.h"

#include "space/platforms/scan.h"

skt_vec2 skt_entry_from(const skt_span *neighbour, skt_vec2 end) {
    const skt_vec2 *ends = neighbour->ends;
    if (neighbour->kind != SKT_SURFACE_FLOOR) {
        return skt_nearest_on_span(neighbour, end);
    }
    double share = (end.x - ends[0].x) / (ends[1].x - ends[0].x);
    return skt_point_between(ends[0], ends[1], share < 0 ? 0 : (share > 1 ? 1 : share));
}

// The far wall of a tight shaft is near enough to be taken for one.
static bool doubles_back(const skt_span *span, const skt_span *other) {
    return glms_vec3_dot(skt_span_direction(span), skt_span_direction(other)) < -0.999F;
}

skt_span_id skt_find_neighbour(const skt_platforms *platforms, const skt_span *span, int end) {
    bool is_ladder = span->kind == SKT_SPAN_LADDER;
    skt_vec2 point = span->ends[end];
    double climb =
        span->kind == SKT_SURFACE_FLOOR && !platforms->body.crawls ? platforms->body.climb : 0;
    skt_rect near = skt_rect_grown(
        (skt_rect){{point.x, point.y - climb}, {point.x, point.y + climb}}, SKT_ON_SPAN / 2);
    skt_band_scan scan = skt_scan_rect(platforms, near);
    skt_span_id best = SKT_NO_POLY;
    double best_score = -INFINITY;
    skt_span_id id;
    for (const skt_span *other; (other = skt_next_span(&scan, &id));) {
        skt_vec2 entry = skt_entry_from(other, point);
        double onward = skt_distance_between(entry, other->ends[end]);
        if (other == span || (other->kind == SKT_SPAN_LADDER) != is_ladder ||
            onward < SKT_TOUCH / 2 || !skt_rects_touch(near, (skt_rect){entry, entry}) ||
            doubles_back(span, other)) {
            continue;
        }
        // The one that leads farthest, unless that takes a step; and then the highest.
        double rise = entry.y - point.y;
        double score = fabs(rise) <= SKT_ON_SPAN ? onward : rise - 2 * climb - 1;
        if (score > best_score) {
            best_score = score;
            best = id;
        }
    }
    return best;
}
