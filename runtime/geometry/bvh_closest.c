// The closest point of the BVH's triangles, worked out for four triangles at once.
#include "geometry/bvh_tree.h"

#include <float.h>

// In metres. Nearer than this, rounding decides which way a point lies from the surface.
static const float ON_SURFACE = 1e-5F;

typedef struct vectors {
    skt_f4 x, y, z;
} vectors;

typedef struct search {
    vectors point;
    skt_layers layers;
    float slack;
    float bound; // the squared distance past which nothing is looked at
    skt_bvh_best best;
    vec3s offset; // from the point to the best triangle
} search;

SKT_INLINE vectors subtract(vectors a, vectors b) {
    return (vectors){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)};
}

SKT_INLINE vectors scale(vectors a, skt_f4 factor) {
    return (vectors){f4_mul(a.x, factor), f4_mul(a.y, factor), f4_mul(a.z, factor)};
}

SKT_INLINE vectors lower(vectors a, vectors b) {
    return (vectors){f4_min(a.x, b.x), f4_min(a.y, b.y), f4_min(a.z, b.z)};
}

SKT_INLINE vectors upper(vectors a, vectors b) {
    return (vectors){f4_max(a.x, b.x), f4_max(a.y, b.y), f4_max(a.z, b.z)};
}

SKT_INLINE skt_f4 dot(vectors a, vectors b) {
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

SKT_INLINE vectors cross(vectors a, vectors b) {
    return (vectors){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)),
                     f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                     f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

SKT_INLINE vectors choose(skt_m4 test, vectors yes, vectors no) {
    return (vectors){f4_select(test, yes.x, no.x), f4_select(test, yes.y, no.y),
                     f4_select(test, yes.z, no.z)};
}

SKT_INLINE vectors shorter(vectors a, vectors b) {
    return choose(f4_less(dot(a, a), dot(b, b)), a, b);
}

// Everything below is measured from the query's point, which keeps rounding small.
SKT_INLINE vectors load_relative(const search *query, const float rows[][SKT_LANES]) {
    return subtract((vectors){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])}, query->point);
}

SKT_INLINE skt_f4 squared_gap(vectors min, vectors max) {
    vectors zero = {f4_all(0), f4_all(0), f4_all(0)};
    vectors gap = lower(upper(min, zero), max);
    return dot(gap, gap);
}

// How many times `onto` goes into the part of `a` that runs along it.
SKT_INLINE skt_f4 share_along(vectors a, vectors onto) {
    return f4_div(dot(a, onto), f4_max(dot(onto, onto), f4_all(FLT_MIN)));
}

SKT_INLINE vectors closest_on_edge(vectors start, vectors end) {
    vectors back = subtract(start, end);
    skt_f4 along = f4_min(f4_max(share_along(start, back), f4_all(0)), f4_all(1));
    return subtract(start, scale(back, along));
}

// Squaring the edges up first keeps a sliver's normal at right angles to its length.
SKT_INLINE vectors normal_of(vectors edge, vectors other_edge) {
    return cross(edge, subtract(other_edge, scale(edge, share_along(other_edge, edge))));
}

SKT_INLINE skt_m4 inside_edge(vectors start, vectors end, vectors normal) {
    return f4_less(f4_all(0), dot(cross(start, subtract(end, start)), normal));
}

static void narrow(search *query) {
    float limit = query->best.limit + query->slack;
    query->bound = limit * limit;
}

static void offer_lanes(search *query, const skt_bvh_leaf *leaf, unsigned lanes, vectors offsets,
                        unsigned back_faces) {
    float x[SKT_LANES];
    float y[SKT_LANES];
    float z[SKT_LANES];
    f4_store(x, offsets.x);
    f4_store(y, offsets.y);
    f4_store(z, offsets.z);
    while (lanes) {
        unsigned lane = skt_take_lane(&lanes);
        vec3s offset = skt_xyz(x[lane], y[lane], z[lane]);
        float distance = glms_vec3_norm(offset);
        bool back_face = ((back_faces >> lane) & 1) && distance > ON_SURFACE;
        if (skt_bvh_offer(&query->best, leaf, lane, distance, back_face)) {
            query->offset = offset;
        }
    }
    narrow(query);
}

static void search_leaf(search *query, const skt_bvh_leaf *leaf) {
    vectors a = load_relative(query, leaf->corners[0]);
    vectors b = load_relative(query, leaf->corners[1]);
    vectors c = load_relative(query, leaf->corners[2]);
    vectors min = lower(lower(a, b), c);
    vectors max = upper(upper(a, b), c);
    skt_f4 bound = f4_all(query->bound);
    skt_m4 close =
        m4_and_shares(f4_at_most(squared_gap(min, max), bound), leaf->layers, query->layers);
    if (!m4_lanes(close)) {
        return;
    }

    vectors normal = normal_of(subtract(b, a), subtract(c, a));
    skt_m4 over_face = m4_and(m4_and(inside_edge(a, b, normal), inside_edge(b, c, normal)),
                              inside_edge(c, a, normal));
    vectors on_plane = scale(normal, share_along(a, normal));
    // Clamping stops rounding from stretching a sliver past its tip.
    vectors on_face = lower(upper(on_plane, min), max);
    vectors on_rim =
        shorter(shorter(closest_on_edge(a, b), closest_on_edge(b, c)), closest_on_edge(c, a));
    vectors offsets = choose(over_face, on_face, on_rim);

    unsigned lanes = m4_lanes(m4_and(close, f4_at_most(dot(offsets, offsets), bound)));
    if (lanes) {
        offer_lanes(query, leaf, lanes, offsets, m4_lanes(f4_less(f4_all(0), dot(a, normal))));
    }
}

static void search_tree(search *query, const skt_bvh *bvh) {
    skt_bvh_stack stack;
    stack.count = 0;
    uint32_t child = 0;
    while (true) {
        if (child & SKT_BVH_LEAF) {
            search_leaf(query, skt_bvh_leaf_of(bvh, child));
        } else {
            const skt_bvh_node *node = skt_bvh_open_node(bvh, child);
            skt_f4 gaps = squared_gap(load_relative(query, node->planes),
                                      load_relative(query, node->planes + 3));
            skt_m4 close = f4_at_most(gaps, f4_all(query->bound));
            unsigned lanes = m4_lanes(m4_and_shares(close, node->layers, query->layers));
            if (lanes) {
                child = skt_bvh_descend(&stack, node, lanes, gaps);
                continue;
            }
        }
        if (!skt_bvh_pop(&stack, query->bound, &child)) {
            return;
        }
    }
}

bool skt_bvh_own_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                         skt_bvh_hit *contact) {
    search query = {
        .point = {f4_all(point.x), f4_all(point.y), f4_all(point.z)},
        .layers = layers,
        .slack = skt_bvh_slack(bvh, point),
        .best = skt_bvh_no_best(reach),
    };
    narrow(&query);
    search_tree(&query, bvh);
    skt_bvh_best best = query.best;
    if (!best.leaf) {
        return false;
    }

    skt_triangle triangle = skt_bvh_triangle_in(best.leaf, best.lane);
    vec3s away = glms_vec3_sub(SKT_ZERO, query.offset);
    *contact = (skt_bvh_hit){
        .position = skt_box_clamp(skt_triangle_bounds(&triangle), glms_vec3_sub(point, away)),
        .normal = best.distance > ON_SURFACE ? glms_vec3_divs(away, best.distance)
                                             : skt_triangle_normal(&triangle),
        .distance = best.distance,
        .triangle = best.triangle,
        .back_face = best.back_face,
    };
    return true;
}
