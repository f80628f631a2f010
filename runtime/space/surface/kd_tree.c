// Finds a graph's nodes by position, with a k-d tree that is only an ordering of them: the middle
// entry of any range splits the rest.
#include "base/memory.h"
#include "space/surface/bake.h"

enum {
    AXIS_SHIFT = 30, // an entry is a node, with the axis that it splits above it
    NODE_MASK = (1 << AXIS_SHIFT) - 1,
    MOST_DEPTH = 32,
};

typedef struct range {
    int32_t first, end;
    float gap; // no node in it is nearer than this
} range;

static vec3s centre_at(const skt_surfaces *surfaces, int32_t entry) {
    return surfaces->nodes[surfaces->tree[entry] & NODE_MASK].contact.centre;
}

static uint32_t longest_axis(const skt_surfaces *surfaces, range span) {
    skt_box box = {centre_at(surfaces, span.first), centre_at(surfaces, span.first)};
    for (int32_t i = span.first + 1; i < span.end; i++) {
        box = skt_box_join(box, (skt_box){centre_at(surfaces, i), centre_at(surfaces, i)});
    }
    vec3s size = glms_vec3_sub(box.max, box.min);
    uint32_t axis = size.x >= size.y ? 0 : 1;
    return size.raw[axis] >= size.z ? axis : 2;
}

// Hoare's selection.
static void split_at(skt_surfaces *surfaces, range span, int32_t middle, uint32_t axis) {
    int32_t first = span.first;
    int32_t last = span.end - 1;
    while (first < last) {
        float pivot = centre_at(surfaces, middle).raw[axis];
        int32_t low = first;
        int32_t high = last;
        while (low <= high) {
            while (centre_at(surfaces, low).raw[axis] < pivot) {
                low++;
            }
            while (centre_at(surfaces, high).raw[axis] > pivot) {
                high--;
            }
            if (low <= high) {
                uint32_t held = surfaces->tree[low];
                surfaces->tree[low++] = surfaces->tree[high];
                surfaces->tree[high--] = held;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

bool skt_build_node_tree(skt_surfaces *surfaces) {
    surfaces->tree = skt_alloc(surfaces->node_count, sizeof *surfaces->tree);
    if (!surfaces->tree) {
        return false;
    }
    for (uint32_t node = 0; node < surfaces->node_count; node++) {
        surfaces->tree[node] = node;
    }
    range stack[MOST_DEPTH] = {{0, (int32_t)surfaces->node_count}};
    for (uint32_t count = 1; count > 0;) {
        range span = stack[--count];
        if (span.end - span.first > 1) {
            int32_t middle = (span.first + span.end) / 2;
            uint32_t axis = longest_axis(surfaces, span);
            split_at(surfaces, span, middle, axis);
            surfaces->tree[middle] |= axis << AXIS_SHIFT;
            stack[count++] = (range){span.first, middle};
            stack[count++] = (range){middle + 1, span.end};
        }
    }
    return true;
}

void skt_each_node_near(const skt_surfaces *surfaces, vec3s point, float reach,
                        skt_node_visitor *visit, void *user) {
    range stack[MOST_DEPTH] = {{0, (int32_t)surfaces->node_count}};
    for (uint32_t count = 1; count > 0;) {
        range span = stack[--count];
        while (span.first < span.end && span.gap <= reach) {
            int32_t middle = (span.first + span.end) / 2;
            vec3s offset = glms_vec3_sub(point, centre_at(surfaces, middle));
            float distance = glms_vec3_norm(offset);
            if (distance <= reach) {
                reach = glm_min(reach, visit(surfaces->tree[middle] & NODE_MASK, distance, user));
            }
            float beyond = offset.raw[surfaces->tree[middle] >> AXIS_SHIFT];
            float far_gap = glm_max(span.gap, fabsf(beyond));
            if (beyond < 0) {
                stack[count++] = (range){middle + 1, span.end, far_gap};
                span.end = middle;
            } else {
                stack[count++] = (range){span.first, middle, far_gap};
                span.first = middle + 1;
            }
        }
    }
}

typedef struct ranking {
    const skt_surfaces *surfaces;
    vec3s point;
    uint32_t *nodes;
    uint32_t count, most;
} ranking;

static float distance_of(const ranking *best, uint32_t rank) {
    return glms_vec3_distance(best->point, best->surfaces->nodes[best->nodes[rank]].contact.centre);
}

static float rank_node(uint32_t node, float distance, void *user) {
    ranking *best = user;
    uint32_t rank = best->count;
    best->count += best->count < best->most;
    for (; rank > 0 && distance < distance_of(best, rank - 1); rank--) {
        if (rank < best->most) {
            best->nodes[rank] = best->nodes[rank - 1];
        }
    }
    if (rank < best->most) {
        best->nodes[rank] = node;
    }
    return best->count == best->most ? distance_of(best, best->most - 1) : INFINITY;
}

uint32_t skt_surface_nodes_near(const skt_surfaces *surfaces, vec3s point, float reach,
                                uint32_t *nodes, uint32_t most) {
    ranking best = {.surfaces = surfaces, .point = point, .most = most};
    best.nodes = nodes;
    if (most > 0) {
        skt_each_node_near(surfaces, point, reach, rank_node, &best);
    }
    return best.count;
}
