// Finds the cluster graph's strong components by Tarjan's method, and what each one leads to.
//
// Components are numbered as a depth-first walk leaves them, so those that one leads to fall into a
// few runs of numbers. Keeping the runs takes far less than a bit for every pair.
#include <stdlib.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "space/navmesh/mesh/clusters.h"

static const uint32_t NONE = UINT32_MAX;

typedef struct mark {
    uint32_t order;    // in which the walk came to it, from 1; 0 until then
    uint32_t earliest; // the least order that it leads to among clusters with no component yet
    uint32_t parent, next_arc;
    uint32_t below; // on the stack of clusters with no component yet
} mark;

typedef struct tarjan {
    skt_clusters *clusters;
    const skt_cluster_graph *graph;
    mark *marks;
    uint32_t *taken_by; // by component: the last to take in its ranges; component 0 takes none
    uint32_t visited, top, component_count;
    uint32_t range_count, range_capacity;
} tarjan;

// Sorts ranges and joins those that meet, so the order of ties is lost. Gives the number left.
static uint32_t merge_ranges(skt_component_range *ranges, uint32_t count) {
    qsort(ranges, count, sizeof *ranges, skt_compare_u32);
    uint32_t last = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (ranges[i].first > ranges[last].last + 1) {
            ranges[++last] = ranges[i];
        } else if (ranges[i].last > ranges[last].last) {
            ranges[last].last = ranges[i].last;
        }
    }
    return last + 1;
}

// Copies the ranges of every component that a cluster leads straight to.
static bool take_ranges(tarjan *work, uint32_t cluster, uint32_t component) {
    skt_clusters *clusters = work->clusters;
    const skt_cluster_graph *graph = work->graph;
    for (uint32_t arc = graph->first_arc[cluster]; arc < graph->first_arc[cluster + 1]; arc++) {
        uint32_t next = clusters->component_of[graph->arcs[arc]];
        if (next == NONE || next == component || work->taken_by[next] == component) {
            continue;
        }
        work->taken_by[next] = component;
        const skt_strong_component *other = &clusters->components[next];
        if (!SKT_RESERVE(clusters->ranges, work->range_capacity,
                         (size_t)work->range_count + other->range_count)) {
            return false;
        }
        for (uint32_t i = 0; i < other->range_count; i++) {
            clusters->ranges[work->range_count++] = clusters->ranges[other->first_range + i];
        }
    }
    return true;
}

// Makes a component of the clusters on the stack, down to `root`.
static bool close_component(tarjan *work, uint32_t root) {
    skt_clusters *clusters = work->clusters;
    uint32_t component = work->component_count++;
    uint32_t first = work->range_count;
    if (!SKT_RESERVE(clusters->ranges, work->range_capacity, (size_t)first + 1)) {
        return false;
    }
    clusters->ranges[work->range_count++] = (skt_component_range){component, component};
    for (uint32_t cluster = NONE; cluster != root;) {
        cluster = work->top;
        work->top = work->marks[cluster].below;
        clusters->component_of[cluster] = component;
        if (!take_ranges(work, cluster, component)) {
            return false;
        }
    }
    uint32_t count = merge_ranges(&clusters->ranges[first], work->range_count - first);
    clusters->components[component] =
        (skt_strong_component){.first_range = first, .range_count = count};
    work->range_count = first + count;
    return true;
}

static void enter(tarjan *work, uint32_t cluster, uint32_t parent) {
    uint32_t order = ++work->visited;
    work->marks[cluster] = (mark){order, order, parent, work->graph->first_arc[cluster], work->top};
    work->clusters->component_of[cluster] = NONE;
    work->top = cluster;
}

static bool walk_from(tarjan *work, uint32_t start) {
    enter(work, start, NONE);
    for (uint32_t cluster = start; cluster != NONE;) {
        mark *here = &work->marks[cluster];
        if (here->next_arc == work->graph->first_arc[cluster + 1]) {
            if (here->earliest == here->order && !close_component(work, cluster)) {
                return false;
            }
            cluster = here->parent;
            continue;
        }
        uint32_t next = work->graph->arcs[here->next_arc];
        const mark *there = &work->marks[next];
        if (there->order == 0) {
            enter(work, next, cluster); // the arc is looked at again on the way back
            cluster = next;
            continue;
        }
        if (work->clusters->component_of[next] == NONE && there->earliest < here->earliest) {
            here->earliest = there->earliest;
        }
        here->next_arc++;
    }
    return true;
}

bool skt_find_strong_components(skt_clusters *clusters, const skt_cluster_graph *graph) {
    tarjan work = {.clusters = clusters,
                   .graph = graph,
                   .marks = skt_alloc(graph->count, sizeof *work.marks),
                   .taken_by = skt_alloc(graph->count, sizeof *work.taken_by),
                   .top = NONE};
    clusters->component_of = skt_alloc(graph->count, sizeof *clusters->component_of);
    clusters->components = skt_alloc(graph->count, sizeof *clusters->components);
    bool ok = work.marks && work.taken_by && clusters->component_of && clusters->components;
    for (uint32_t i = 0; i < graph->count && ok; i++) {
        ok = work.marks[i].order > 0 || walk_from(&work, i);
    }
    skt_free(work.marks);
    skt_free(work.taken_by);
    return ok;
}

static bool leads_to(const skt_clusters *clusters, uint32_t from, uint32_t to) {
    const skt_component_range *ranges = &clusters->ranges[clusters->components[from].first_range];
    uint32_t after = 1;
    SKT_BISECT(after, clusters->components[from].range_count, ranges[after].first <= to);
    return ranges[after - 1].first <= to && to <= ranges[after - 1].last;
}

bool skt_nav_reachable(const skt_navmesh *mesh, skt_poly_id from, skt_poly_id to) {
    if (!skt_navmesh_has_poly(mesh, from) || !skt_navmesh_has_poly(mesh, to)) {
        return false;
    }
    skt_region_label start = skt_label_of(mesh, from);
    skt_region_label goal = skt_label_of(mesh, to);
    if (start.island == SKT_NO_ISLAND || goal.island == SKT_NO_ISLAND) {
        return false;
    }
    const skt_clusters *clusters = mesh->clusters;
    return start.island == goal.island || leads_to(clusters, clusters->component_of[start.cluster],
                                                   clusters->component_of[goal.cluster]);
}
