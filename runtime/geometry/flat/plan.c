#include "geometry/flat/plan.h"

#include <string.h>

#include "base/memory.h"

static void free_item(const skt_plan_item *item) {
    skt_free(item->points);
    skt_free(item->cells);
    skt_free(item->lattice);
}

bool skt_plan_add(skt_plan *plan, skt_plan_item item) {
    if (item.form == SKT_PLAN_CELLS) {
        item.cells = skt_duplicate(item.cells, item.count, sizeof *item.cells);
        item.lattice = skt_duplicate(item.lattice, 1, sizeof *item.lattice);
    } else {
        item.points = skt_duplicate(item.points, item.count, sizeof *item.points);
    }
    if (!(item.points || (item.cells && item.lattice)) ||
        !SKT_APPEND(plan->items, plan->count, plan->capacity, item)) {
        free_item(&item);
        return false;
    }
    plan->floor_count += item.kind == SKT_FLAT_FLOOR;
    return true;
}

void skt_plan_free(skt_plan *plan) {
    for (uint32_t i = 0; i < plan->count; i++) {
        free_item(&plan->items[i]);
    }
    skt_free(plan->items);
    *plan = (skt_plan){0};
}

skt_rect skt_plan_floor_bounds(const skt_plan *plan) {
    skt_rect bounds = plan->floor_count > 0 ? SKT_NO_RECT : skt_lattice_bounds(&plan->lattice);
    for (uint32_t i = 0; i < plan->count; i++) {
        if (plan->items[i].kind == SKT_FLAT_FLOOR) {
            bounds = skt_rect_join(bounds, plan->items[i].bounds);
        }
    }
    return bounds;
}

static const char *const KIND_NAMES[] = {
    [SKT_FLAT_FLOOR] = "floor",     [SKT_FLAT_PIT] = "pit",
    [SKT_FLAT_WALL] = "wall",       [SKT_FLAT_LADDER] = "ladder",
    [SKT_FLAT_ONE_WAY] = "one_way", [SKT_FLAT_CROSSED_LADDER] = "ladder"};

bool skt_find_flat_kind(const skt_names *terrains, bool is_side_view, const char *name,
                        skt_flat_kind *kind) {
    for (*kind = 0; *kind <= SKT_FLAT_WALL; ++*kind) {
        if ((is_side_view || *kind == SKT_FLAT_FLOOR || *kind >= SKT_FLAT_PIT) &&
            KIND_NAMES[*kind] && strcmp(name, KIND_NAMES[*kind]) == 0) {
            return true;
        }
    }
    *kind = (skt_flat_kind)skt_names_find(terrains, name);
    return *kind != SKT_NO_TERRAIN;
}

const char *skt_flat_kind_name(const skt_names *terrains, skt_flat_kind kind) {
    return kind > 0 && kind <= terrains->count ? skt_names_text(terrains, kind) : KIND_NAMES[kind];
}
