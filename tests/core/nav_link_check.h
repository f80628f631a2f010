// What must hold of any generated link, checked by brute force and with none of the bake's code.
#ifndef SKT_TESTS_NAV_LINK_CHECK_H
#define SKT_TESTS_NAV_LINK_CHECK_H

#include "curve/arc.h"
#include "nav_scene.h"

static const skt_nav_size LEAPER = {0.4F, 1.8F, 0.4F, 45, 0, {1.2F, 3, 6, 4}};

typedef struct triangle_list {
    const skt_triangle **items;
    uint32_t count;
} triangle_list;

static inline double volume_of(vec3s a, vec3s b, vec3s c, vec3s d) {
    double m[3][3];
    for (int i = 0; i < 3; i++) {
        m[0][i] = (double)b.raw[i] - a.raw[i];
        m[1][i] = (double)c.raw[i] - a.raw[i];
        m[2][i] = (double)d.raw[i] - a.raw[i];
    }
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

static inline bool pierces(vec3s a, vec3s b, const vec3s *corners) {
    if (volume_of(corners[0], corners[1], corners[2], a) *
            volume_of(corners[0], corners[1], corners[2], b) >=
        0) {
        return false;
    }
    double first = volume_of(a, b, corners[0], corners[1]);
    double second = volume_of(a, b, corners[1], corners[2]);
    double third = volume_of(a, b, corners[2], corners[0]);
    return (first >= 0 && second >= 0 && third >= 0) || (first <= 0 && second <= 0 && third <= 0);
}

static inline void assert_open_air(triangle_list near, vec3s a, vec3s b) {
    for (uint32_t i = 0; i < near.count; i++) {
        if (pierces(a, b, near.items[i]->corners)) {
            fail_msg("a triangle between (%g, %g, %g) and (%g, %g, %g)", a.x, a.y, a.z, b.x, b.y,
                     b.z);
        }
    }
}

static inline triangle_list triangles_near(const scene *s, const skt_link *link) {
    vec3s min = glms_vec3_minv(glms_vec3_minv(link->from[0], link->from[1]),
                               glms_vec3_minv(link->to[0], link->to[1]));
    vec3s max = glms_vec3_maxv(glms_vec3_maxv(link->from[0], link->from[1]),
                               glms_vec3_maxv(link->to[0], link->to[1]));
    min = glms_vec3_subs(min, s->mesh->size.radius);
    max = glms_vec3_adds(max, s->mesh->size.radius);
    max.y += link->lift / 4 + s->mesh->size.height;

    triangle_list near = {skt_alloc(s->geometry->triangle_count, sizeof(void *)), 0};
    for (uint32_t i = 0; i < s->geometry->triangle_count; i++) {
        skt_box box = skt_triangle_bounds(&s->geometry->triangles[i]);
        if (glms_vec3_min(glms_vec3_sub(box.max, min)) >= 0 &&
            glms_vec3_min(glms_vec3_sub(max, box.min)) >= 0) {
            near.items[near.count++] = &s->geometry->triangles[i];
        }
    }
    return near;
}

// Follows the feet, the middle, the head and four sides, and joins each to the middle.
static inline void assert_arc_clear(const scene *s, triangle_list near, skt_arc arc) {
    const int steps = 16;
    float side = 0.98F * s->mesh->size.radius;
    float middle = s->mesh->size.height / 2;
    vec3s ahead = glms_vec3_scale_as(skt_flat_offset(arc.from, arc.to), side);
    const vec3s parts[] = {
        {{0, middle, 0}},
        {{0, 0.1F * side, 0}},
        {{0, 1.99F * middle, 0}},
        {{ahead.x, middle, ahead.z}},
        {{-ahead.x, middle, -ahead.z}},
        {{ahead.z, middle, -ahead.x}},
        {{-ahead.z, middle, ahead.x}},
    };
    for (int i = 0; i < steps; i++) {
        vec3s now = skt_arc_at(arc, (float)i / (float)steps);
        vec3s next = skt_arc_at(arc, (float)(i + 1) / (float)steps);
        for (size_t k = 0; k < SKT_COUNT_OF(parts); k++) {
            assert_open_air(near, glms_vec3_add(now, parts[k]), glms_vec3_add(next, parts[k]));
            assert_open_air(near, glms_vec3_add(now, parts[0]), glms_vec3_add(now, parts[k]));
        }
    }
}

static inline void assert_within_limits(const scene *s, const skt_link *link, skt_arc arc) {
    skt_nav_leaps leaps = s->mesh->size.leaps;
    float rise = arc.to.y - arc.from.y;
    if (link->move == SKT_MOVE_DROP) {
        assert_between(-rise, 0, leaps.drop + 0.03);
    } else {
        assert_between(rise, -fmaxf(leaps.drop, leaps.height) - 0.03, leaps.height + 0.03);
    }
    assert_true(skt_arc_take_off(arc, 10).y >= 0);

    assert_int_equal(link->run_up >= 2, link->move == SKT_MOVE_SPRINT_JUMP);
    vec3s back = glms_vec3_scale_as(skt_flat_offset(arc.to, arc.from), 0.95F * link->run_up);
    skt_place take_off = {arc.from, link->from_poly};
    vec3s start = glms_vec3_add(arc.from, back);
    assert_between(skt_flat_distance(skt_nav_slide(s->mesh, take_off, start).end.position, start),
                   0, s->mesh->size.radius / 2);
}

static inline void assert_stands(const scene *s, skt_place place) {
    assert_on_mesh(s, place);
    assert_false(skt_nav_is_low(s->mesh, place.poly));
    skt_place ground = place;
    skt_nav_ground(s->mesh, &ground);
    assert_between(place.position.y - ground.position.y, -0.05, 0.05);
}

static inline void check_link(const scene *s, const skt_link *link, int shares) {
    triangle_list near = triangles_near(s, link);
    shares = skt_same_spot(link->from[0], link->from[1]) ? 1 : shares;
    for (int i = 0; i < shares; i++) {
        float share = i == 0 ? 0 : (float)i / (float)(shares - 1);
        skt_arc arc = {glms_vec3_lerp(link->from[0], link->from[1], share),
                       glms_vec3_lerp(link->to[0], link->to[1], share), link->lift};
        assert_stands(s, (skt_place){arc.from, link->from_poly});
        assert_stands(s, (skt_place){arc.to, link->to_poly});
        assert_within_limits(s, link, arc);
        assert_arc_clear(s, near, arc);
    }
    skt_free((void *)near.items);
}

static inline void check_links(const scene *s, int shares) {
    for (uint32_t index = 0; index < skt_tile_count(s->mesh); index++) {
        const skt_tile *tile = &s->mesh->tiles[index];
        uint32_t checked = 0;
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            for (uint32_t k = 0; k < tile->polys[i].link_count; k++, checked++) {
                const skt_link *link = &tile->links[tile->polys[i].first_link + k];
                assert_int_equal(link->from_poly, skt_poly_id_of(index, i));
                check_link(s, link, shares);
            }
        }
        assert_int_equal(checked, tile->link_count);
    }
}

#endif
