// Rays against the BVH.
//
// Corners are sheared into a space where the ray runs along z from the origin. Two triangles that
// share an edge then compute the very same products for it, so no ray slips between them.
#include "geometry/bvh_tree.h"

// In metres: how much of each end of a line of sight is ignored.
static const float END_MARGIN = 1e-4F;

typedef struct ray_space {
    skt_f4 origin_x, origin_y, origin_z;
    skt_f4 shear_x, shear_y, scale_z;
    unsigned x, y, z; // the axes of core space that play these parts
} ray_space;

typedef struct sheared {
    skt_f4 x, y, z;
} sheared;

typedef struct crossings {
    skt_f4 distances;
    skt_f4 facing; // positive where the ray meets the back, if it runs up its z axis
} crossings;

SKT_INLINE ray_space make_ray_space(vec3s origin, vec3s direction) {
    // z is the ray's longest axis. Comparisons index a table, since branches would be mispredicted.
    static const unsigned char axes[4][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}};
    vec3s size = skt_xyz(fabsf(direction.x), fabsf(direction.y), fabsf(direction.z));
    int choice = (size.y > size.x) + 2 * ((size.z > size.x) & (size.z > size.y));
    unsigned x = axes[choice][0];
    unsigned y = axes[choice][1];
    unsigned z = axes[choice][2];
    float scale = 1 / direction.raw[z];
    return (ray_space){
        .origin_x = f4_all(origin.raw[x]),
        .origin_y = f4_all(origin.raw[y]),
        .origin_z = f4_all(origin.raw[z]),
        .shear_x = f4_all(direction.raw[x] * scale),
        .shear_y = f4_all(direction.raw[y] * scale),
        .scale_z = f4_all(scale),
        .x = x,
        .y = y,
        .z = z,
    };
}

SKT_INLINE sheared shear(const ray_space *space, const float corner[3][SKT_LANES]) {
    skt_f4 x = f4_sub(f4_load(corner[space->x]), space->origin_x);
    skt_f4 y = f4_sub(f4_load(corner[space->y]), space->origin_y);
    skt_f4 z = f4_sub(f4_load(corner[space->z]), space->origin_z);
    return (sheared){f4_sub(x, f4_mul(space->shear_x, z)), f4_sub(y, f4_mul(space->shear_y, z)), z};
}

SKT_INLINE skt_f4 edge_side(sheared from, sheared to) {
    return f4_sub(f4_mul(from.x, to.y), f4_mul(from.y, to.x));
}

SKT_INLINE skt_m4 spans_zero(skt_f4 a, skt_f4 b, skt_f4 c) {
    return m4_and(f4_at_most(f4_min(f4_min(a, b), c), f4_all(0)),
                  f4_at_most(f4_all(0), f4_max(f4_max(a, b), c)));
}

SKT_INLINE skt_m4 same_sign(skt_f4 a, skt_f4 b, skt_f4 c) {
    return m4_or(f4_at_most(f4_all(0), f4_min(f4_min(a, b), c)),
                 f4_at_most(f4_max(f4_max(a, b), c), f4_all(0)));
}

// The lanes whose triangles the ray crosses between `start` and `end`.
SKT_INLINE unsigned cross_leaf(const ray_space *space, const skt_bvh_leaf *leaf, float start,
                               float end, skt_layers layers, crossings *found) {
    sheared a = shear(space, leaf->corners[0]);
    sheared b = shear(space, leaf->corners[1]);
    sheared c = shear(space, leaf->corners[2]);
    skt_f4 weight_a = edge_side(b, c);
    skt_f4 weight_b = edge_side(c, a);
    skt_f4 weight_c = edge_side(a, b);
    skt_m4 hit = m4_and_shares(same_sign(weight_a, weight_b, weight_c), leaf->layers, layers);
    if (!m4_lanes(hit)) {
        return 0;
    }

    // Seen edge on, a triangle's weights are all rounding, and may agree though the ray is far off.
    hit = m4_and(hit, m4_and(spans_zero(a.x, b.x, c.x), spans_zero(a.y, b.y, c.y)));
    skt_f4 total = f4_add(f4_add(weight_a, weight_b), weight_c);
    hit = m4_and(hit, m4_or(f4_less(total, f4_all(0)), f4_less(f4_all(0), total)));

    // Measuring from a corner makes the distance to a level floor exact.
    skt_f4 rise = f4_add(f4_mul(weight_b, f4_sub(b.z, a.z)), f4_mul(weight_c, f4_sub(c.z, a.z)));
    skt_f4 distances = f4_mul(f4_add(a.z, f4_div(rise, total)), space->scale_z);
    *found = (crossings){distances, total};
    skt_m4 within =
        m4_and(f4_at_most(f4_all(start), distances), f4_at_most(distances, f4_all(end)));
    return m4_lanes(m4_and(hit, within));
}

SKT_INLINE void offer_leaf(const ray_space *space, const skt_bvh_leaf *leaf, skt_layers layers,
                           skt_bvh_best *best) {
    crossings found;
    unsigned lanes = cross_leaf(space, leaf, 0, best->limit, layers, &found);
    if (!lanes) {
        return;
    }
    float distances[SKT_LANES];
    f4_store(distances, found.distances);
    unsigned back_faces = m4_lanes(f4_less(f4_all(0), f4_mul(found.facing, space->scale_z)));
    while (lanes) {
        unsigned lane = skt_take_lane(&lanes);
        skt_bvh_offer(best, leaf, lane, fabsf(distances[lane]), (back_faces >> lane) & 1);
    }
}

bool skt_bvh_own_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                     skt_layers layers, skt_bvh_hit *contact) {
    skt_bvh_beam beam = skt_bvh_make_beam(bvh, origin, direction, 0);
    ray_space space = make_ray_space(origin, direction);
    skt_bvh_best best = skt_bvh_no_best(reach);
    skt_bvh_stack stack;
    stack.count = 0;
    uint32_t child = 0;
    while (skt_bvh_beam_to_leaf(bvh, &beam, best.limit, layers, &stack, &child)) {
        offer_leaf(&space, skt_bvh_leaf_of(bvh, child), layers, &best);
        if (!skt_bvh_pop(&stack, best.limit, &child)) {
            break;
        }
    }
    if (!best.leaf) {
        return false;
    }

    skt_triangle triangle = skt_bvh_triangle_in(best.leaf, best.lane);
    vec3s position = skt_along(origin, direction, best.distance);
    vec3s normal = skt_triangle_normal(&triangle);
    *contact = (skt_bvh_hit){
        .position = skt_box_clamp(skt_triangle_bounds(&triangle), position),
        .normal = best.back_face ? glms_vec3_sub(SKT_ZERO, normal) : normal,
        .distance = best.distance,
        .triangle = best.triangle,
        .back_face = best.back_face,
    };
    return true;
}

// Stacks the children in `lanes`, which never holds lane 0, with the first on top. A table does it
// without a branch, which would be mispredicted, by writing more entries than it counts.
SKT_INLINE uint32_t *stack_children(uint32_t *top, const skt_bvh_node *node, unsigned lanes) {
    static const struct {
        unsigned char lanes[SKT_LANES - 1], count;
    } orders[] = {
        {{0}, 0}, {{1}, 1},    {{2}, 1},    {{2, 1}, 2},
        {{3}, 1}, {{3, 1}, 2}, {{3, 2}, 2}, {{3, 2, 1}, 3},
    };
    for (int i = 0; i < SKT_LANES - 1; i++) {
        top[i] = node->children[orders[lanes / 2].lanes[i]];
    }
    return top + orders[lanes / 2].count;
}

bool skt_bvh_own_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers) {
    // Distances here are fractions of the line.
    vec3s line = glms_vec3_sub(to, from);
    float margin = END_MARGIN / glms_vec3_norm(line);
    skt_bvh_beam beam = skt_bvh_make_beam(bvh, from, line, 0);
    ray_space space = make_ray_space(from, line);

    // Any hit will do, so children are not worth sorting.
    uint32_t stack[SKT_BVH_STACK_SIZE];
    uint32_t *top = stack;
    uint32_t child = 0;
    while (true) {
        if (child & SKT_BVH_LEAF) {
            crossings found;
            if (cross_leaf(&space, skt_bvh_leaf_of(bvh, child), margin, 1 - margin, layers,
                           &found)) {
                return true;
            }
        } else {
            const skt_bvh_node *node = skt_bvh_open_node(bvh, child);
            skt_f4 distances;
            unsigned lanes = skt_bvh_beam_enters(&beam, node, 1, layers, &distances);
            if (lanes) {
                child = node->children[skt_take_lane(&lanes)];
                top = stack_children(top, node, lanes);
                continue;
            }
        }
        if (top == stack) {
            return false;
        }
        child = *--top;
    }
}
