// Builds the BVH from the top down, splitting by the surface area heuristic over bins.
#include "geometry/bvh_tree.h"

#include <string.h>

#include "base/memory.h"

enum {
    MAX_BINS = 32,
    MIN_BINS = 4,
    ITEMS_PER_BIN = 16,
    USUAL_WORDS_PER_TRIANGLE = 10,
    // Below this depth ranges are halved instead, which ends within 32 more levels on any input.
    HEURISTIC_DEPTH = SKT_BVH_MAX_DEPTH - 32,
};

// Lanes are x, y, z and a zero.
typedef struct extent {
    skt_f4 min, max;
} extent;

typedef struct item {
    float min[SKT_LANES], max[SKT_LANES];
    uint32_t triangle;
} item;

typedef struct range {
    extent bounds;
    extent centres; // doubled, which saves a multiplication for each item
    item *items;
    uint32_t count;
} range;

typedef struct binning {
    skt_f4 start, scale;
    int count;
} binning;

typedef struct bin {
    extent bounds;
    uint32_t count;
} bin;

// Items in bins below `bin` go to the left.
typedef struct cut {
    float cost;
    int axis, bin;
} cut;

typedef struct builder {
    const skt_triangle *triangles;
    uint64_t *tree;
    uint32_t size, capacity;
} builder;

SKT_INLINE extent no_extent(void) {
    return (extent){f4_all(INFINITY), f4_all(-INFINITY)};
}

SKT_INLINE extent join(extent a, extent b) {
    return (extent){f4_min(a.min, b.min), f4_max(a.max, b.max)};
}

SKT_INLINE float half_area(extent box) {
    float size[SKT_LANES];
    f4_store(size, f4_sub(box.max, box.min));
    return size[0] * (size[1] + size[2]) + size[1] * size[2];
}

SKT_INLINE extent bounds_of(const item *it) {
    return (extent){f4_load(it->min), f4_load(it->max)};
}

static range make_range(item *items, uint32_t count) {
    extent bounds = no_extent();
    extent centres = no_extent();
    for (uint32_t i = 0; i < count; i++) {
        extent box = bounds_of(&items[i]);
        skt_f4 centre = f4_add(box.min, box.max);
        bounds = join(bounds, box);
        centres = join(centres, (extent){centre, centre});
    }
    return (range){bounds, centres, items, count};
}

static binning make_binning(const range *whole) {
    int count = MIN_BINS + (int)(whole->count / ITEMS_PER_BIN);
    count = count < MAX_BINS ? count : MAX_BINS;
    // The scale falls just short, so that the last centre lands inside the last bin.
    skt_f4 size = f4_max(f4_sub(whole->centres.max, whole->centres.min), f4_all(1e-20F));
    return (binning){whole->centres.min, f4_div(f4_all((float)count * 0.999F), size), count};
}

SKT_INLINE void find_bins(const binning *grid, const item *it, int32_t bins[SKT_LANES]) {
    extent box = bounds_of(it);
    f4_store_truncated(bins, f4_mul(f4_sub(f4_add(box.min, box.max), grid->start), grid->scale));
}

SKT_INLINE void add_to_bin(bin *to, extent bounds, uint32_t count) {
    to->bounds = join(to->bounds, bounds);
    to->count += count;
}

// A leaf costs the same to test however full it is.
SKT_INLINE float cost_of(const bin *side) {
    uint32_t leaves = (side->count + SKT_LANES - 1) / SKT_LANES;
    return half_area(side->bounds) * (float)leaves;
}

static void try_axis(const bin *bins, int count, int axis, cut *best) {
    float right_costs[MAX_BINS];
    bin side = {no_extent(), 0};
    // The first bin is never empty, so only the right side can be.
    for (int i = count; i > 1; i--) {
        add_to_bin(&side, bins[i - 1].bounds, bins[i - 1].count);
        right_costs[i - 1] = side.count > 0 ? cost_of(&side) : INFINITY;
    }
    side = (bin){no_extent(), 0};
    for (int i = 1; i < count; i++) {
        add_to_bin(&side, bins[i - 1].bounds, bins[i - 1].count);
        float cost = cost_of(&side) + right_costs[i];
        if (cost < best->cost) {
            *best = (cut){cost, axis, i};
        }
    }
}

// The cost is infinite when no cut parts the items.
static cut find_cut(const range *whole, const binning *grid) {
    bin bins[3][MAX_BINS];
    for (int i = 0; i < grid->count; i++) {
        bins[0][i] = bins[1][i] = bins[2][i] = (bin){no_extent(), 0};
    }
    for (uint32_t i = 0; i < whole->count; i++) {
        int32_t at[SKT_LANES];
        find_bins(grid, &whole->items[i], at);
        extent box = bounds_of(&whole->items[i]);
        add_to_bin(&bins[0][at[0]], box, 1);
        add_to_bin(&bins[1][at[1]], box, 1);
        add_to_bin(&bins[2][at[2]], box, 1);
    }
    cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        try_axis(bins[axis], grid->count, axis, &best);
    }
    return best;
}

SKT_INLINE bool goes_left(const item *it, const binning *grid, cut where) {
    int32_t at[SKT_LANES];
    find_bins(grid, it, at);
    return at[where.axis] < where.bin;
}

// Gives the number of items on the left.
static uint32_t partition(const range *whole, const binning *grid, cut where) {
    item *left = whole->items;
    item *right = whole->items + whole->count;
    while (true) {
        while (left < right && goes_left(left, grid, where)) {
            left++;
        }
        while (left < right && !goes_left(right - 1, grid, where)) {
            right--;
        }
        if (left == right) {
            return (uint32_t)(left - whole->items);
        }
        item swapped = *left;
        *left++ = *--right;
        *right = swapped;
    }
}

// Leaves the left part in `whole` and gives the right.
static range split(range *whole, int depth) {
    uint32_t left_count = whole->count / 2;
    if (depth < HEURISTIC_DEPTH) {
        binning grid = make_binning(whole);
        cut where = find_cut(whole, &grid);
        if (where.cost < INFINITY) {
            left_count = partition(whole, &grid, where);
        }
    }
    range right = make_range(whole->items + left_count, whole->count - left_count);
    *whole = make_range(whole->items, left_count);
    return right;
}

// The largest part that is too full for a leaf, or NULL.
static range *next_to_split(range *parts, int count) {
    range *largest = NULL;
    for (range *part = parts; part < parts + count; part++) {
        if (part->count > SKT_LANES &&
            (!largest || half_area(part->bounds) > half_area(largest->bounds))) {
            largest = part;
        }
    }
    return largest;
}

// Largest first: a query that takes children in order then meets the likeliest blockers early.
static void sort_by_area(range *parts, int count) {
    for (int i = 1; i < count; i++) {
        for (int j = i; j > 0 && half_area(parts[j].bounds) > half_area(parts[j - 1].bounds); j--) {
            range swapped = parts[j];
            parts[j] = parts[j - 1];
            parts[j - 1] = swapped;
        }
    }
}

// Takes whole cache lines from the end of the tree.
static bool claim(builder *build, size_t bytes, uint32_t *index) {
    size_t lines = (bytes + SKT_CACHE_LINE - 1) / SKT_CACHE_LINE;
    size_t size = build->size + lines * SKT_CACHE_LINE / sizeof *build->tree;
    if (!SKT_RESERVE(build->tree, build->capacity, size)) {
        return false;
    }
    *index = build->size;
    build->size = (uint32_t)size;
    return true;
}

static bool add_leaf(builder *build, const range *part, uint32_t *child, skt_layers *layers) {
    uint32_t place;
    if (!claim(build, sizeof(skt_bvh_leaf), &place)) {
        return false;
    }
    *child = place | SKT_BVH_LEAF;
    skt_bvh_leaf *leaf = (skt_bvh_leaf *)(build->tree + place);
    for (uint32_t lane = 0; lane < SKT_LANES; lane++) {
        bool used = lane < part->count;
        uint32_t index = part->items[used ? lane : 0].triangle;
        const skt_triangle *triangle = &build->triangles[index];
        for (int corner = 0; corner < 3; corner++) {
            leaf->corners[corner][0][lane] = triangle->corners[corner].x;
            leaf->corners[corner][1][lane] = triangle->corners[corner].y;
            leaf->corners[corner][2][lane] = triangle->corners[corner].z;
        }
        leaf->triangles[lane] = index;
        leaf->layers[lane] = used ? 1U << triangle->layer : 0;
        *layers |= leaf->layers[lane];
    }
    return true;
}

static void set_planes(skt_bvh_node *node, int lane, extent bounds) {
    float min[SKT_LANES];
    float max[SKT_LANES];
    f4_store(min, bounds.min);
    f4_store(max, bounds.max);
    for (int axis = 0; axis < 3; axis++) {
        node->planes[axis][lane] = min[axis];
        node->planes[axis + 3][lane] = max[axis];
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most SKT_BVH_MAX_DEPTH deep
static bool add_node(builder *build, const range *whole, int depth, uint32_t *child,
                     skt_layers *layers) {
    if (!claim(build, sizeof(skt_bvh_node), child)) {
        return false;
    }

    range parts[SKT_LANES];
    parts[0] = *whole;
    int count = whole->count > 0 ? 1 : 0;
    range *largest;
    while (count < SKT_LANES && (largest = next_to_split(parts, count))) {
        parts[count++] = split(largest, depth);
    }
    sort_by_area(parts, count);

    skt_bvh_node node = {0};
    for (int lane = 0; lane < count; lane++) {
        const range *part = &parts[lane];
        bool added =
            part->count <= SKT_LANES
                ? add_leaf(build, part, &node.children[lane], &node.layers[lane])
                : add_node(build, part, depth + 1, &node.children[lane], &node.layers[lane]);
        if (!added) {
            return false;
        }
        set_planes(&node, lane, part->bounds);
        *layers |= node.layers[lane];
    }
    memcpy(build->tree + *child, &node, sizeof node);
    return true;
}

static bool build_tree(builder *build, uint32_t count) {
    item *items = skt_resize(NULL, count, sizeof *items);
    if (!items) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        skt_box box = skt_triangle_bounds(&build->triangles[i]);
        items[i] = (item){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}, i};
    }
    range whole = make_range(items, count);
    uint32_t root;
    skt_layers layers = 0;
    bool built =
        SKT_RESERVE(build->tree, build->capacity, (size_t)count * USUAL_WORDS_PER_TRIANGLE) &&
        add_node(build, &whole, 0, &root, &layers);
    skt_free(items);
    return built;
}

static float largest_coordinate(const skt_bvh_node *root) {
    float largest = 0;
    for (size_t plane = 0; plane < SKT_COUNT_OF(root->planes); plane++) {
        for (int lane = 0; lane < SKT_LANES; lane++) {
            largest = glm_max(fabsf(root->planes[plane][lane]), largest);
        }
    }
    return largest;
}

// Trims the tree's block, and moves the tree within it on to a cache line.
static bool hand_over(builder *build, skt_bvh *bvh) {
    size_t bytes = build->size * sizeof *build->tree;
    char *block = skt_resize(build->tree, bytes + SKT_CACHE_LINE, 1);
    if (!block) {
        return false;
    }
    bvh->block = block;
    bvh->tree = memmove(block + SKT_CACHE_LINE - (uintptr_t)block % SKT_CACHE_LINE, block, bytes);
    bvh->magnitude = largest_coordinate(skt_bvh_open_node(bvh, 0));
    return true;
}

skt_bvh *skt_bvh_build(const skt_triangle *triangles, uint32_t count) {
    builder build = {.triangles = triangles};
    skt_bvh *bvh = skt_alloc(1, sizeof *bvh);
    if (!bvh || !build_tree(&build, count) || !hand_over(&build, bvh)) {
        skt_free(build.tree);
        skt_free(bvh);
        return NULL;
    }
    bvh->triangles = triangles;
    bvh->count = count;
    return bvh;
}

void skt_bvh_destroy(skt_bvh *bvh) {
    if (bvh) {
        skt_free(bvh->block);
        skt_free(bvh);
    }
}
