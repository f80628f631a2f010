#include "geometry/kd_tree.h"

#include "base/memory.h"
#include "base/task.h"
#include "geometry/box.h"

enum {
    AXIS_SHIFT = 30, // an entry is an item, with the axis that it splits above it
    ITEM_MASK = (1 << AXIS_SHIFT) - 1,
    MOST_DEPTH = 32,
};

enum {
    LONG_RANGE = 1000
};

typedef struct range {
    int32_t first, end;
    float gap; // no item in it is nearer than this
} range;

static vec3s centre_at(const skt_kd_tree *tree, int32_t entry) {
    size_t item = tree->order[entry] & ITEM_MASK;
    return *(const vec3s *)((const char *)tree->items + item * tree->item_size);
}

static uint32_t longest_axis(const skt_kd_tree *tree, range span) {
    skt_box box = {centre_at(tree, span.first), centre_at(tree, span.first)};
    for (int32_t i = span.first + 1; i < span.end; i++) {
        box = skt_box_join(box, (skt_box){centre_at(tree, i), centre_at(tree, i)});
    }
    vec3s size = glms_vec3_sub(box.max, box.min);
    uint32_t axis = size.x >= size.y ? 0 : 1;
    return size.raw[axis] >= size.z ? axis : 2;
}

// Hoare's selection.
static void split_at(skt_kd_tree *tree, range span, int32_t middle, uint32_t axis) {
    int32_t first = span.first;
    int32_t last = span.end - 1;
    if (last - first > LONG_RANGE) {
        skt_task_pause();
    }
    while (first < last) {
        float pivot = centre_at(tree, middle).raw[axis];
        int32_t low = first;
        int32_t high = last;
        while (low <= high) {
            while (centre_at(tree, low).raw[axis] < pivot) {
                low++;
            }
            while (centre_at(tree, high).raw[axis] > pivot) {
                high--;
            }
            if (low <= high) {
                uint32_t held = tree->order[low];
                tree->order[low++] = tree->order[high];
                tree->order[high--] = held;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

bool skt_build_kd_tree(skt_kd_tree *tree, const void *items, size_t item_size, uint32_t length) {
    *tree = (skt_kd_tree){items, item_size, length};
    tree->order = skt_alloc(tree->count, sizeof *tree->order);
    if (!tree->order) {
        return false;
    }
    for (uint32_t item = 0; item < tree->count; item++) {
        tree->order[item] = item;
    }
    range stack[MOST_DEPTH] = {{0, (int32_t)tree->count}};
    for (uint32_t count = 1; count > 0;) {
        range span = stack[--count];
        if (span.end - span.first > 1) {
            int32_t middle = (span.first + span.end) / 2;
            uint32_t axis = longest_axis(tree, span);
            split_at(tree, span, middle, axis);
            tree->order[middle] |= axis << AXIS_SHIFT;
            stack[count++] = (range){span.first, middle};
            stack[count++] = (range){middle + 1, span.end};
        }
    }
    return true;
}

void skt_each_item_near(const skt_kd_tree *tree, vec3s point, float reach, skt_item_visitor *visit,
                        void *user) {
    range stack[MOST_DEPTH] = {{0, (int32_t)tree->count}};
    for (uint32_t count = 1; count > 0;) {
        range span = stack[--count];
        while (span.first < span.end && span.gap <= reach) {
            int32_t middle = (span.first + span.end) / 2;
            vec3s offset = glms_vec3_sub(point, centre_at(tree, middle));
            float distance = glms_vec3_norm(offset);
            if (distance <= reach) {
                reach = glm_min(reach, visit(tree->order[middle] & ITEM_MASK, distance, user));
            }
            float beyond = offset.raw[tree->order[middle] >> AXIS_SHIFT];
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
