// Most ways are found by a short search over cells. The rest are found over clusters first.
#include "space/volume/flight_search.h"

#include "space/volume/theta_star.h"

// In radii: the smallest cells of each octree. A finer one is tried only if the last has no way.
static const float CELL_SIZES[] = {4, 2, 1};

enum {
    FIRST_EXPANSIONS = 1 << 9, // before clusters are used
    FEW_EXPANSIONS = 1 << 11,  // when they are not
    MOST_CLUSTERS = 1 << 16,
    MOST_PREPARED_CELLS = 1 << 19,
    WORK_PER_EXPANSION = 8,
    // What a failure really costs depends on what is cached, which must change no result.
    WORK_PER_FAILURE = 2000,
};

static uint32_t cluster_region(const skt_octree *tree, uint32_t cell) {
    uint32_t cluster = tree->cells[cell].cluster;
    return cluster ? skt_octant_region(tree, cluster) : 0;
}

// An earlier search may have found one of the two to be sealed in.
static bool are_known_apart(const skt_octree *tree, uint32_t a, uint32_t b) {
    return skt_octant_region(tree, a) != skt_octant_region(tree, b) ||
           cluster_region(tree, a) != cluster_region(tree, b);
}

static bool may_be_joined(const skt_theta_search *search) {
    for (uint32_t i = 0; i < search->starts->count; i++) {
        for (uint32_t k = 0; k < search->goals->count; k++) {
            if (!are_known_apart(search->tree, search->starts->items[i], search->goals->items[k])) {
                return true;
            }
        }
    }
    return false;
}

// After a search has failed.
static skt_search_end find_enclosed_end(const skt_theta_search *search) {
    if (search->goals->count == 0) {
        return SKT_GOAL_END;
    }
    const skt_octree *tree = search->tree;
    uint32_t cell = search->goals->items[0];
    bool is_enclosed = skt_octant_region(tree, cell) || cluster_region(tree, cell);
    return is_enclosed ? SKT_GOAL_END : SKT_START_END;
}

// Goes back from the goal over clusters, and then forwards over the cells of those that it came to.
static skt_status search_by_clusters(skt_theta_search *search) {
    skt_theta_search back = {
        .air = search->air,
        .volume = search->volume,
        .tree = search->tree,
        .start = search->goal,
        .goal = search->start,
        .starts = search->goals,
        .goals = search->starts,
        .most_expansions = MOST_CLUSTERS,
        .smaller_end = -search->smaller_end,
        .over_clusters = true,
        .wants_any_way = search->wants_any_way,
    };
    skt_status status = skt_run_theta_search(&back);
    search->expansions += back.expansions;
    if (status != SKT_OK || search->wants_any_way) {
        return status;
    }
    search->is_guided = true;
    search->most_expansions = UINT32_MAX;
    return skt_run_theta_search(search);
}

static skt_status search_tree(skt_theta_search *search, bool may_use_clusters) {
    skt_airspace *air = search->air;
    if (!search->tree ||
        !skt_cells_in_view(search->tree, search->volume, search->start, &air->starts) ||
        !skt_cells_in_view(search->tree, search->volume, search->goal, &air->goals)) {
        return SKT_NO_MEMORY;
    }
    // A greedy search gets as far with fewer.
    search->most_expansions =
        may_use_clusters || search->wants_any_way ? FIRST_EXPANSIONS : FEW_EXPANSIONS;
    skt_status status = search->may_fall_short || may_be_joined(search)
                            ? skt_run_theta_search(search)
                            : SKT_UNREACHABLE;
    if (status == SKT_LIMIT && may_use_clusters) {
        status = search_by_clusters(search);
    }
    if (status == SKT_NO_MEMORY || (status != SKT_OK && !search->may_fall_short)) {
        air->work += WORK_PER_FAILURE;
        return status == SKT_LIMIT ? SKT_UNREACHABLE : status;
    }
    air->work += WORK_PER_EXPANSION * search->expansions;
    return search->wants_any_way || skt_trace_theta_way(search) ? SKT_OK : SKT_NO_MEMORY;
}

// A plane has so few cells that it can do without the coarsest.
static size_t first_size(const skt_volume *volume) {
    return skt_is_planar(volume) ? 1 : 0;
}

bool skt_prepare_flight(skt_airspace *self, const skt_volume *volume) {
    skt_octree *tree = skt_octree_for(self, volume, CELL_SIZES[first_size(volume)]);
    return tree && skt_fill_octree(tree, volume, MOST_PREPARED_CELLS);
}

skt_status skt_search_flight(skt_airspace *self, const skt_volume *volume, vec3s from, vec3s to,
                             skt_flight_effort effort) {
    self->work = WORK_PER_EXPANSION;
    self->way.count = 0;
    if (skt_is_clear_flight(volume, from, to, SKT_ROUTE_CLEARANCE)) {
        bool ok = skt_extend_polyline(&self->way, from) && skt_extend_polyline(&self->way, to);
        return ok ? SKT_OK : SKT_NO_MEMORY;
    }
    size_t first = first_size(volume);
    bool is_thorough = effort == SKT_SEARCH_ALL_WAYS || effort == SKT_SEARCH_ANY_WAY;
    size_t end = is_thorough ? SKT_COUNT_OF(CELL_SIZES) : first + 1;
    skt_search_end smaller = SKT_NEITHER_END;
    skt_status status = SKT_UNREACHABLE;
    for (size_t i = first; i < end && status == SKT_UNREACHABLE; i++) {
        skt_theta_search search = {
            .air = self,
            .volume = volume,
            .tree = skt_octree_for(self, volume, CELL_SIZES[i]),
            .start = from,
            .goal = to,
            .starts = &self->starts,
            .goals = &self->goals,
            .smaller_end = smaller,
            .wants_any_way = effort == SKT_SEARCH_ANY_WAY || effort == SKT_SEARCH_ANY_NEAR_WAY,
            .may_fall_short = effort == SKT_SEARCH_TOWARDS,
        };
        status = search_tree(&search, is_thorough);
        if (status == SKT_UNREACHABLE && i + 1 < end) {
            // No narrow way leads into a solid.
            end = skt_is_in_solid(volume, to) && !skt_is_in_solid(volume, from) ? i : end;
            smaller = find_enclosed_end(&search);
        }
    }
    return status;
}
