// The closest point of the BVH's triangles, worked out for four triangles at once.
#include "geometry/bvh_tree.h"
#include "geometry/simd_vectors.h"

// In metres. Nearer than this, rounding decides which way a point lies from the surface.
static const float ON_SURFACE = 1e-5F;

typedef struct search {
    skt_v4 point;
    skt_layers layers;
    float slack;
    float bound; // the squared distance past which nothing is looked at
    skt_bvh_best best;
    vec3s offset; // from the point to the best triangle
} search;

SKT_INLINE skt_v4 shorter(skt_v4 a, skt_v4 b) {
    return v4_choose(f4_less(v4_dot(a, a), v4_dot(b, b)), a, b);
}

// Everything below is measured from the query's point, which keeps rounding small.
SKT_INLINE skt_v4 load_relative(const search *query, const float rows[][SKT_LANES]) {
    return v4_subtract((skt_v4){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])},
                       query->point);
}

SKT_INLINE skt_f4 squared_gap(skt_v4 min, skt_v4 max) {
    skt_v4 zero = {f4_all(0), f4_all(0), f4_all(0)};
    skt_v4 gap = v4_lower(v4_upper(min, zero), max);
    return v4_dot(gap, gap);
}

static void narrow(search *query) {
    float limit = query->best.limit + query->slack;
    query->bound = limit * limit;
}

static void offer_lanes(search *query, const skt_bvh_leaf *leaf, unsigned lanes, skt_v4 offsets,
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
    skt_v4 a = load_relative(query, leaf->corners[0]);
    skt_v4 b = load_relative(query, leaf->corners[1]);
    skt_v4 c = load_relative(query, leaf->corners[2]);
    skt_v4 min = v4_lower(v4_lower(a, b), c);
    skt_v4 max = v4_upper(v4_upper(a, b), c);
    skt_f4 bound = f4_all(query->bound);
    skt_m4 close =
        m4_and_shares(f4_at_most(squared_gap(min, max), bound), leaf->layers, query->layers);
    if (!m4_lanes(close)) {
        return;
    }

    skt_v4 normal = v4_normal_of(v4_subtract(b, a), v4_subtract(c, a));
    skt_m4 over_face = m4_and(m4_and(v4_inside_edge(a, b, normal), v4_inside_edge(b, c, normal)),
                              v4_inside_edge(c, a, normal));
    skt_v4 on_plane = v4_scale(normal, v4_share_along(a, normal));
    // Clamping stops rounding from stretching a sliver past its tip.
    skt_v4 on_face = v4_lower(v4_upper(on_plane, min), max);
    skt_v4 on_rim = shorter(shorter(v4_closest_on_edge(a, b), v4_closest_on_edge(b, c)),
                            v4_closest_on_edge(c, a));
    skt_v4 offsets = v4_choose(over_face, on_face, on_rim);

    unsigned lanes = m4_lanes(m4_and(close, f4_at_most(v4_dot(offsets, offsets), bound)));
    if (lanes) {
        offer_lanes(query, leaf, lanes, offsets, m4_lanes(f4_less(f4_all(0), v4_dot(a, normal))));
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
