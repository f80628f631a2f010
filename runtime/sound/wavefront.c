#include "sound/wavefront.h"

#include <string.h>

#include "base/memory.h"

// An edge that a muffling obstacle cuts, and that the wave crosses late.
typedef struct skt_slow_edge {
    skt_air_node node;
    int axis;
    skt_brick_ref bricks[2]; // of its ends; the second has no block until it is needed
    uint32_t delay, due;     // in steps; `due` is 0 until the wave has come to it
} skt_slow_edge;

// The nodes of a brick that come first along each axis, by the bits of its side.
static const uint64_t FIRST_PLANES[4][3] = {
    [2] = {0x1111111111111111U, 0x000F000F000F000FU, 0x000000000000FFFFU},
    [3] = {0x0101010101010101U, 0x00000000000000FFU},
};

void skt_wavefront_free(skt_wavefront *wave) {
    SKT_FREE_ALL(wave->front.items, wave->fresh.items, wave->slow_edges);
    *wave = (skt_wavefront){0};
}

static void cut_edge(skt_wavefront *wave, skt_air_block *block, int axis, skt_air_node node,
                     float muffle) {
    const skt_air_grid *grid = wave->grid;
    skt_brick_ref brick = {block, skt_brick_of(grid, node)};
    uint64_t bit = skt_bit_of(grid, node);
    if (muffle == INFINITY) {
        skt_flooded(brick)->open[axis] &= ~bit;
    } else if (skt_flooded(brick)->open[axis] & bit) {
        skt_slow_edge edge = {node, axis, {brick}, (uint32_t)glm_min(muffle / grid->cell, 1e6F)};
        wave->out_of_memory |=
            !SKT_APPEND(wave->slow_edges, wave->slow_edge_count, wave->slow_edge_capacity, edge);
    }
}

// Cuts the edges along an axis that cross a box's two faces.
static void cut_faces(skt_wavefront *wave, skt_air_block *block, int axis,
                      const skt_baffle *baffle) {
    const skt_air_grid *grid = wave->grid;
    const skt_air_node faces[] = {skt_air_node_before(grid, baffle->shape.box.min),
                                  skt_air_node_before(grid, baffle->shape.box.max)};
    skt_air_node low = {0};
    skt_air_node high = {0};
    for (int i = 0; i < grid->axis_count; i++) {
        int32_t last = block->first.at[i] + skt_block_side(grid) - 1;
        low.at[i] = faces[0].at[i] + (i != axis) > block->first.at[i] ? faces[0].at[i] + (i != axis)
                                                                      : block->first.at[i];
        high.at[i] = faces[1].at[i] < last ? faces[1].at[i] : last;
    }
    bool is_thin = faces[0].at[axis] == faces[1].at[axis];
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    for (int face = is_thin; face < 2; face++) {
        skt_air_node node = faces[face];
        bool is_here = node.at[axis] >= low.at[axis] && node.at[axis] <= high.at[axis];
        for (node.at[u] = low.at[u]; is_here && node.at[u] <= high.at[u]; node.at[u]++) {
            for (node.at[v] = low.at[v]; node.at[v] <= high.at[v]; node.at[v]++) {
                cut_edge(wave, block, axis, node, baffle->muffle / (is_thin ? 1.0F : 2.0F));
            }
        }
    }
}

// The same for a box that is turned, whose faces lie along no axis.
static void cut_turned_faces(skt_wavefront *wave, skt_air_block *block, int axis,
                             const skt_baffle *baffle) {
    const skt_air_grid *grid = wave->grid;
    skt_box bounds = skt_obb_bounds(baffle->shape);
    skt_air_node low = skt_air_node_before(grid, bounds.min);
    skt_air_node high = skt_air_node_before(grid, bounds.max);
    for (int i = 0; i < grid->axis_count; i++) {
        int32_t last = block->first.at[i] + skt_block_side(grid) - 1;
        low.at[i] = low.at[i] > block->first.at[i] ? low.at[i] : block->first.at[i];
        high.at[i] = high.at[i] < last ? high.at[i] : last;
    }
    skt_air_node node;
    for (node.at[0] = low.at[0]; node.at[0] <= high.at[0]; node.at[0]++) {
        for (node.at[1] = low.at[1]; node.at[1] <= high.at[1]; node.at[1]++) {
            for (node.at[2] = low.at[2]; node.at[2] <= high.at[2]; node.at[2]++) {
                skt_air_node next = node;
                next.at[axis]++;
                vec3s from = skt_node_position(grid, node);
                vec3s to = skt_node_position(grid, next);
                int faces = !skt_obb_holds(baffle->shape, from) + !skt_obb_holds(baffle->shape, to);
                if (faces > 0 && skt_segment_meets_obb(from, to, baffle->shape, 0)) {
                    cut_edge(wave, block, axis, node, baffle->muffle * (float)faces / 2);
                }
            }
        }
    }
}

// Solid obstacles come first, so that no slow edge leads through one.
static void cut_obstacles(skt_wavefront *wave, skt_air_block *block) {
    const skt_air_grid *grid = wave->grid;
    skt_air_node last = block->first;
    for (int axis = 0; axis < grid->axis_count; axis++) {
        last.at[axis] += skt_block_side(grid);
    }
    skt_box bounds = {skt_node_position(grid, block->first), skt_node_position(grid, last)};
    uint32_t first_slow = wave->slow_edge_count;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < wave->medium->baffle_count; i++) {
            const skt_baffle *baffle = &wave->medium->baffles[i];
            bool cuts = (baffle->muffle < INFINITY) == pass &&
                        skt_boxes_touch(skt_obb_bounds(baffle->shape), bounds);
            for (int axis = 0; cuts && axis < grid->axis_count; axis++) {
                if (skt_is_turned(baffle->shape.turn)) {
                    cut_turned_faces(wave, block, axis, baffle);
                } else {
                    cut_faces(wave, block, axis, baffle);
                }
            }
        }
    }
    for (uint32_t i = first_slow; i < wave->slow_edge_count; i++) {
        const skt_slow_edge *edge = &wave->slow_edges[i];
        cut_edge(wave, block, edge->axis, edge->node, INFINITY);
    }
}

// Bricks lie in a block as nodes do in a brick.
static uint64_t bricks_in_bounds(const skt_wavefront *wave, skt_air_node first) {
    const skt_air_grid *grid = wave->grid;
    uint64_t all = UINT64_MAX;
    for (int axis = 0; axis < grid->axis_count; axis++) {
        uint64_t planes = 0;
        for (int32_t i = 0; i < 1 << grid->bits; i++) {
            int32_t low = first.at[axis] + (i << grid->bits);
            bool is_in = low <= wave->high.at[axis] && low + (1 << grid->bits) > wave->low.at[axis];
            planes |= is_in ? FIRST_PLANES[grid->bits][axis] << (i << axis * grid->bits) : 0;
        }
        all &= planes;
    }
    return all;
}

static skt_air_block *enter_block(skt_wavefront *wave, skt_air_node node) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = node.at[axis] & -skt_block_side(wave->grid);
        if (first > wave->high.at[axis] ||
            first + skt_block_side(wave->grid) <= wave->low.at[axis]) {
            return NULL;
        }
    }
    skt_air_block *block = skt_air_block_at(wave->grid, node);
    wave->out_of_memory |= !block;
    if (block && block->flood != wave->number) {
        block->flood = wave->number;
        block->wanted = bricks_in_bounds(wave, block->first);
        memset((void *)block->next, 0, sizeof block->next);
        for (int i = 0; i < SKT_BRICKS; i++) {
            const uint64_t *open = block->open[i];
            if (block->wanted >> i & 1) {
                block->bricks[i] = (skt_flooded_brick){{open[0], open[1], open[2]}};
            }
        }
        cut_obstacles(wave, block);
    }
    return block;
}

static inline skt_brick_ref if_wanted(skt_air_block *block, uint32_t index) {
    return (skt_brick_ref){block && block->wanted >> index & 1 ? block : NULL, index};
}

skt_brick_ref skt_brick_at(skt_wavefront *wave, skt_air_node node) {
    return if_wanted(enter_block(wave, node), skt_brick_of(wave->grid, node));
}

static inline skt_brick_ref brick_beside(skt_wavefront *wave, skt_brick_ref brick, uint32_t way) {
    uint32_t shift = way / 2 * (uint32_t)wave->grid->bits;
    uint32_t last = (1U << wave->grid->bits) - 1;
    bool is_back = way & 1;
    if ((brick.index >> shift & last) != (is_back ? 0 : last)) {
        return if_wanted(brick.block,
                         is_back ? brick.index - (1U << shift) : brick.index + (1U << shift));
    }
    if (!brick.block->next[way]) {
        skt_air_node node = brick.block->first;
        node.at[way / 2] += is_back ? -1 : skt_block_side(wave->grid);
        brick.block->next[way] = enter_block(wave, node);
    }
    return if_wanted(brick.block->next[way], brick.index ^ last << shift);
}

static inline void reach(skt_wavefront *wave, skt_brick_ref brick, uint64_t nodes, uint32_t way) {
    skt_flooded_brick *own = skt_flooded(brick);
    nodes &= ~own->reached;
    if (nodes && !own->fresh) {
        wave->out_of_memory |=
            !SKT_APPEND(wave->fresh.items, wave->fresh.count, wave->fresh.capacity, brick);
    }
    own->reached |= nodes;
    own->fresh |= nodes;
    for (int i = 0; i < 3; i++) {
        own->ways[i] |= way >> i & 1 ? nodes : 0;
    }
}

static inline void spread_along(skt_wavefront *wave, skt_brick_ref brick, uint32_t axis) {
    int bits = wave->grid->bits;
    uint32_t step = 1U << axis * (uint32_t)bits;
    uint32_t across = step * ((1U << bits) - 1);
    uint64_t first = FIRST_PLANES[bits][axis];
    uint64_t last = first << across;
    uint64_t front = skt_flooded(brick)->front;
    uint64_t open = skt_flooded(brick)->open[axis];

    reach(wave, brick, (front & open & ~last) << step, 2 * axis);
    reach(wave, brick, (front & ~first) >> step & open, 2 * axis + 1);
    skt_brick_ref other =
        front & open & last ? brick_beside(wave, brick, 2 * axis) : (skt_brick_ref){0};
    if (other.block) {
        reach(wave, other, (front & open & last) >> across, 2 * axis);
    }
    other = front & first ? brick_beside(wave, brick, 2 * axis + 1) : (skt_brick_ref){0};
    if (other.block) {
        reach(wave, other, (front & first) << across & skt_flooded(other)->open[axis],
              2 * axis + 1);
    }
}

// The front gains the nodes that this step has reached so far.
static void join_fresh(skt_wavefront *wave) {
    skt_brick_list *front = &wave->front;
    if (!SKT_RESERVE(front->items, front->capacity, front->count + wave->fresh.count + 1)) {
        wave->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < wave->fresh.count; i++) {
        skt_flooded_brick *own = skt_flooded(wave->fresh.items[i]);
        front->items[front->count] = wave->fresh.items[i];
        front->count += own->front == 0;
        own->front |= own->fresh;
    }
}

static void end_step(skt_wavefront *wave) {
    for (uint32_t i = 0; i < wave->front.count; i++) {
        skt_flooded(wave->front.items[i])->front = 0;
    }
    for (uint32_t i = 0; i < wave->fresh.count; i++) {
        skt_flooded_brick *own = skt_flooded(wave->fresh.items[i]);
        own->front = own->fresh;
        own->fresh = 0;
    }
    skt_brick_list spare = wave->front;
    wave->front = wave->fresh;
    wave->fresh = spare;
    wave->fresh.count = 0;
}

// Gives whether the wave is still waiting at it.
static bool cross_slowly(skt_wavefront *wave, uint32_t index) {
    skt_slow_edge edge = wave->slow_edges[index];
    skt_air_node far = edge.node;
    far.at[edge.axis]++;
    edge.bricks[1] = edge.bricks[1].block ? edge.bricks[1] : skt_brick_at(wave, far);
    if (!edge.bricks[1].block || !if_wanted(edge.bricks[0].block, edge.bricks[0].index).block) {
        return false;
    }
    const uint64_t bits[] = {skt_bit_of(wave->grid, edge.node), skt_bit_of(wave->grid, far)};
    bool has_near = skt_flooded(edge.bricks[0])->reached & bits[0];
    bool is_waiting = has_near != ((skt_flooded(edge.bricks[1])->reached & bits[1]) != 0);
    edge.due = is_waiting && edge.due == 0 ? wave->steps + edge.delay : edge.due;
    wave->slow_edges[index] = edge;
    if (is_waiting && edge.due <= wave->steps) {
        reach(wave, edge.bricks[has_near], bits[has_near], 2 * (uint32_t)edge.axis + !has_near);
    }
    return is_waiting;
}

// Two steps in five may turn a corner, which makes the front all but a regular octagon.
bool skt_advance_wave(skt_wavefront *wave) {
    wave->steps++;
    bool is_waiting = false;
    for (uint32_t i = 0; i < wave->slow_edge_count; i++) {
        is_waiting |= cross_slowly(wave, i);
    }
    uint32_t known = wave->slow_edge_count;
    for (uint32_t turn = 0; turn < (uint32_t)wave->grid->axis_count; turn++) {
        // The level axes take turns to go first, so that ways keep near the straight line.
        uint32_t axis = turn < 2 ? (turn + wave->steps) % 2 : turn;
        if (turn > 0 && wave->steps % 5 % 2 == 1) {
            join_fresh(wave);
        }
        for (uint32_t i = 0; i < wave->front.count; i++) {
            spread_along(wave, wave->front.items[i], axis);
        }
    }
    end_step(wave);
    return !wave->out_of_memory &&
           (is_waiting || wave->front.count > 0 || wave->slow_edge_count > known);
}

bool skt_node_in_view(const skt_wavefront *wave, vec3s point, skt_air_node *node) {
    const skt_air_grid *grid = wave->grid;
    skt_air_node before = skt_air_node_before(grid, point);
    int nearest = 0;
    for (int axis = 0; axis < grid->axis_count; axis++) {
        nearest |= (skt_air_coordinate(grid, axis, point) - before.at[axis] > 0.5) << axis;
    }

    // The corners of its cell, and then the nodes beyond those.
    for (int i = 0; i < 1 << 2 * grid->axis_count; i++) {
        *node = before;
        for (int axis = 0; axis < grid->axis_count; axis++) {
            int side = (i ^ nearest) >> axis & 1;
            int is_beyond = i >> (grid->axis_count + axis) & 1;
            node->at[axis] += side ? 1 + is_beyond : -is_beyond;
        }
        vec3s position = skt_node_position(grid, *node);
        if (skt_sound_length(wave->medium, point, position) <=
            glms_vec3_distance(point, position)) {
            return true;
        }
    }
    return false;
}

void skt_start_wave(skt_wavefront *wave, skt_air_grid *grid, const skt_medium *medium, vec3s source,
                    skt_box bounds) {
    if (++wave->number == 0) {
        const skt_bvh *level = grid->level;
        skt_air_grid_free(grid);
        skt_open_air_grid(grid, level);
        wave->number++;
    }
    wave->grid = grid;
    wave->medium = medium;
    bounds = skt_box_grown(bounds, 2 * grid->cell);
    wave->low = skt_air_node_before(grid, bounds.min);
    wave->high = skt_air_node_before(grid, bounds.max);
    wave->steps = wave->front.count = wave->fresh.count = wave->slow_edge_count = 0;
    wave->out_of_memory = false;

    skt_air_node node;
    skt_brick_ref brick =
        skt_node_in_view(wave, source, &node) ? skt_brick_at(wave, node) : (skt_brick_ref){0};
    if (brick.block) {
        reach(wave, brick, skt_bit_of(grid, node), SKT_WAYS);
    }
    end_step(wave);
}

uint32_t skt_retrace_wave(skt_wavefront *wave, skt_air_node *node, skt_brick_ref *brick) {
    uint64_t bit = skt_bit_of(wave->grid, *node);
    const uint64_t *ways = skt_flooded(*brick)->ways;
    uint32_t way =
        ((ways[0] & bit) != 0) + 2U * ((ways[1] & bit) != 0) + 4U * ((ways[2] & bit) != 0);
    if (way < SKT_WAYS) {
        node->at[way / 2] += way & 1 ? 1 : -1;
        *brick = skt_brick_of(wave->grid, *node) == brick->index
                     ? *brick
                     : brick_beside(wave, *brick, way ^ 1);
    }
    return way;
}
