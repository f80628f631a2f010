// The overlays that show where bodies can go in a side view.
#include "debug/overlays.h"
#include "space/platforms/search.h"

enum {
    ARC_SEGMENTS = 16
};

// A crawler's are drawn through its middle, which keeps clear of walls and ceilings alike.
vec3s skt_drawn_anchor(const skt_platforms *platforms, vec3s anchor) {
    return skt_along(anchor, SKT_UP,
                     platforms->body.crawls ? platforms->body.radius : SKT_DRAW_LIFT);
}

void skt_draw_spans(const skt_pen *pen, const skt_platforms *platforms, skt_surface_kinds kinds) {
    const float tick = 0.12F;
    for (const skt_band *band = platforms->bands; band < platforms->bands + platforms->band_count;
         band++) {
        for (const skt_span *span = band->spans; span < band->spans + band->span_count; span++) {
            if (!(kinds >> span->kind & 1)) {
                continue;
            }
            skt_leg leg = skt_leg_on(span);
            skt_colour colour = leg.move == SKT_MOVE_CRAWL ? skt_surface_colour(span->kind)
                                                           : skt_move_colour(leg.move);
            skt_pen ink = skt_pen_with(
                pen,
                skt_faded(leg.move == SKT_MOVE_WALK ? skt_cost_colour(span->cost) : colour, 0xE0),
                2);
            vec3s ends[2];
            skt_pen_label(pen, span->kind == SKT_SPAN_LADDER
                                   ? "ladder"
                                   : (span->is_low ? "low"
                                                   : (leg.move == SKT_MOVE_WALK
                                                          ? "platform"
                                                          : skt_surface_name(span->kind))));
            for (int end = 0; end < 2; end++) {
                ends[end] = skt_drawn_anchor(platforms, skt_side_vector(span->ends[end]));
                if (span->next[end] == SKT_NO_POLY && span->kind != SKT_SPAN_LADDER) {
                    skt_pen_line(&ink, ends[end], skt_along(ends[end], leg.normal, tick));
                }
            }
            skt_pen_line(&ink, ends[0], ends[1]);
        }
    }
}

void skt_draw_flight(const skt_pen *pen, const skt_platforms *platforms, skt_arc arc,
                     const skt_air_steering *steering, float from_share) {
    vec3s last = SKT_ZERO;
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        float unused;
        vec3s point = skt_drawn_anchor(
            platforms,
            skt_steered_point(arc, steering, glm_lerp(from_share, 1, (float)i / ARC_SEGMENTS),
                              &unused));
        if (i > 0) {
            skt_pen_line(pen, last, point);
        }
        last = point;
    }
}

void skt_draw_flights(const skt_pen *pen, const skt_platforms *platforms) {
    for (const skt_band *band = platforms->bands; band < platforms->bands + platforms->band_count;
         band++) {
        for (const skt_span *span = band->spans; span < band->spans + band->span_count; span++) {
            for (const skt_platform_link *link = span->links; link < span->links + span->link_count;
                 link++) {
                skt_arc arc = {skt_xyz(link->take_off.x, link->take_off.y, 0),
                               skt_xyz(link->landing.x, link->landing.y, 0), link->lift};
                if (link->lift > 0 &&
                    skt_pen_sees(pen, arc.from, glms_vec3_distance(arc.from, arc.to) + arc.lift)) {
                    skt_pen ink =
                        skt_pen_with(pen, skt_faded(skt_move_colour(link->move), 0x70), 1);
                    skt_pen_label(pen, skt_move_name(link->move));
                    skt_draw_flight(&ink, platforms, arc, &link->steering, 0);
                }
            }
        }
    }
}
