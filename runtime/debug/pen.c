#include "debug/pen.h"

skt_colour skt_move_colour(skt_move move) {
    static const skt_colour COLOURS[SKT_MOVE_COUNT] = {
        [SKT_MOVE_WALK] = 0x7DD3FCE6,   [SKT_MOVE_CROUCH] = 0xFDE047E6,
        [SKT_MOVE_JUMP] = 0x4ADE80E6,   [SKT_MOVE_SPRINT_JUMP] = 0xFB7185E6,
        [SKT_MOVE_DROP] = 0x818CF8E6,   [SKT_MOVE_CRAWL] = 0xFB923CE6,
        [SKT_MOVE_LAUNCH] = 0xF0ABFCE6, [SKT_MOVE_CLIMB] = 0xF59E0BE6,
        [SKT_MOVE_FLY] = 0x5EEAD4E6,    [SKT_MOVE_SWIM] = 0x38BDF8E6,
    };
    return COLOURS[move];
}

skt_colour skt_surface_colour(skt_surface surface) {
    if (surface == SKT_SURFACE_CEILING) {
        return 0xC4B5FDE6;
    }
    return skt_move_colour(surface == SKT_SURFACE_WALL ? SKT_MOVE_CRAWL : SKT_MOVE_WALK);
}

static bool in_view(const skt_pen *pen, vec3s min, vec3s max) {
    for (int axis = 0; axis < 3; axis++) {
        if (max.raw[axis] < pen->view.min.raw[axis] || min.raw[axis] > pen->view.max.raw[axis]) {
            return false;
        }
    }
    return true;
}

bool skt_pen_sees(const skt_pen *pen, vec3s point, float reach) {
    return in_view(pen, glms_vec3_subs(point, reach), glms_vec3_adds(point, reach));
}

static void label(const skt_pen *pen, skt_draw_label next) {
    if (pen->draw->label) {
        pen->draw->label(next, pen->draw->user);
    }
}

void skt_pen_label(const skt_pen *pen, const char *name) {
    label(pen, (skt_draw_label){name, -1});
}

void skt_pen_label_floor(const skt_pen *pen, const char *name, uint32_t island) {
    label(pen, (skt_draw_label){name, (int32_t)island});
}

void skt_pen_line(const skt_pen *pen, vec3s from, vec3s to) {
    if (pen->draw->line && in_view(pen, glms_vec3_minv(from, to), glms_vec3_maxv(from, to))) {
        pen->draw->line(skt_point_out(pen->frame, from), skt_point_out(pen->frame, to), pen->colour,
                        pen->width, pen->draw->user);
    }
}

void skt_pen_triangle(const skt_pen *pen, vec3s a, vec3s b, vec3s c) {
    skt_box bounds = skt_triangle_bounds(&(skt_triangle){.corners = {a, b, c}});
    if (pen->draw->triangle && in_view(pen, bounds.min, bounds.max)) {
        skt_vec3 corners[3] = {skt_point_out(pen->frame, a), skt_point_out(pen->frame, b),
                               skt_point_out(pen->frame, c)};
        pen->draw->triangle(corners, pen->colour, pen->draw->user);
    }
}

void skt_pen_ring(const skt_pen *pen, vec3s centre, vec3s normal, float radius) {
    const int sides = 16;
    const float cosine = skt_cosf(2 * GLM_PIf / (float)sides);
    const float sine = skt_sinf(2 * GLM_PIf / (float)sides);
    vec3s spoke = skt_spoke(normal, radius);
    for (int i = 0; i < sides; i++) {
        vec3s next =
            skt_along(glms_vec3_scale(spoke, cosine), glms_vec3_cross(normal, spoke), sine);
        skt_pen_line(pen, glms_vec3_add(centre, spoke), glms_vec3_add(centre, next));
        spoke = next;
    }
}

void skt_pen_arc(const skt_pen *pen, skt_arc arc, float from_share) {
    int pieces = arc.lift > 0 ? 10 : 1;
    vec3s last = skt_arc_at(arc, from_share);
    for (int i = 1; i <= pieces; i++) {
        vec3s next = skt_arc_at(arc, glm_lerp(from_share, 1, (float)i / (float)pieces));
        skt_pen_line(pen, last, next);
        last = next;
    }
}
