// Finds the cluster graph's strong components by Tarjan's method, and what each one leads to.
//
// Regions are numbered as a depth-first walk leaves them, so those that one leads to fall into a
// few runs of numbers. Keeping the runs takes far less than a bit for every pair.
#include <stdlib.h>

#include "base/memory.h"
#include "space/navmesh/mesh/clusters.h"

static const uint32_t NONE = UINT32_MAX;

typedef struct mark {
    uint32_t order;    // in which the walk came to it, from 1; 0 until then
    uint32_t earliest; // the least order that it leads to among clusters with no region yet
    uint32_t parent, next_arc;
    uint32_t below; // on the stack of clusters with no region yet
} mark;

typedef struct tour {
    skt_clusters *clusters;
    const skt_cluster_graph *graph;
    mark *marks;
    uint32_t *taken_by; // by region: the last region to take in its spans; region 0 takes none
    uint32_t visited, top, region_count;
    uint32_t span_count, span_capacity;
} tour;

static int compare_spans(const void *a, const void *b) {
    uint32_t first = ((const skt_span *)a)->first;
    uint32_t second = ((const skt_span *)b)->first;
    return (first > second) - (first < second);
}

// Sorts spans and joins those that meet, so the order of ties is lost. Gives the number left.
static uint32_t merge_spans(skt_span *spans, uint32_t count) {
    qsort(spans, count, sizeof *spans, compare_spans);
    uint32_t last = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (spans[i].first > spans[last].last + 1) {
            spans[++last] = spans[i];
        } else if (spans[i].last > spans[last].last) {
            spans[last].last = spans[i].last;
        }
    }
    return last + 1;
}

// Copies the spans of every region that a cluster leads straight to.
static bool take_spans(tour *work, uint32_t cluster, uint32_t region) {
    skt_clusters *clusters = work->clusters;
    const skt_cluster_graph *graph = work->graph;
    for (uint32_t arc = graph->first_arc[cluster]; arc < graph->first_arc[cluster + 1]; arc++) {
        uint32_t next = clusters->region_of[graph->arcs[arc]];
        if (next == NONE || next == region || work->taken_by[next] == region) {
            continue;
        }
        work->taken_by[next] = region;
        const skt_region *other = &clusters->regions[next];
        if (!SKT_RESERVE(clusters->spans, work->span_capacity,
                         (size_t)work->span_count + other->span_count)) {
            return false;
        }
        for (uint32_t i = 0; i < other->span_count; i++) {
            clusters->spans[work->span_count++] = clusters->spans[other->first_span + i];
        }
    }
    return true;
}

// Makes a region of the clusters on the stack, down to `root`.
static bool close_region(tour *work, uint32_t root) {
    skt_clusters *clusters = work->clusters;
    uint32_t region = work->region_count++;
    uint32_t first = work->span_count;
    if (!SKT_RESERVE(clusters->spans, work->span_capacity, (size_t)first + 1)) {
        return false;
    }
    clusters->spans[work->span_count++] = (skt_span){region, region};
    for (uint32_t cluster = NONE; cluster != root;) {
        cluster = work->top;
        work->top = work->marks[cluster].below;
        clusters->region_of[cluster] = region;
        if (!take_spans(work, cluster, region)) {
            return false;
        }
    }
    uint32_t count = merge_spans(&clusters->spans[first], work->span_count - first);
    clusters->regions[region] = (skt_region){.first_span = first, .span_count = count};
    work->span_count = first + count;
    return true;
}

static void enter(tour *work, uint32_t cluster, uint32_t parent) {
    uint32_t order = ++work->visited;
    work->marks[cluster] = (mark){order, order, parent, work->graph->first_arc[cluster], work->top};
    work->clusters->region_of[cluster] = NONE;
    work->top = cluster;
}

static bool walk_from(tour *work, uint32_t start) {
    enter(work, start, NONE);
    for (uint32_t cluster = start; cluster != NONE;) {
        mark *here = &work->marks[cluster];
        if (here->next_arc == work->graph->first_arc[cluster + 1]) {
            if (here->earliest == here->order && !close_region(work, cluster)) {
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
        if (work->clusters->region_of[next] == NONE && there->earliest < here->earliest) {
            here->earliest = there->earliest;
        }
        here->next_arc++;
    }
    return true;
}

bool skt_find_regions(skt_clusters *clusters, const skt_cluster_graph *graph) {
    tour work = {.clusters = clusters,
                 .graph = graph,
                 .marks = skt_alloc(clusters->count, sizeof *work.marks),
                 .taken_by = skt_alloc(clusters->count, sizeof *work.taken_by),
                 .top = NONE};
    clusters->region_of = skt_alloc(clusters->count, sizeof *clusters->region_of);
    clusters->regions = skt_alloc(clusters->count, sizeof *clusters->regions);
    bool ok = work.marks && work.taken_by && clusters->region_of && clusters->regions;
    for (uint32_t i = 0; i < clusters->count && ok; i++) {
        ok = work.marks[i].order > 0 || walk_from(&work, i);
    }
    skt_free(work.marks);
    skt_free(work.taken_by);
    return ok;
}

static bool leads_to(const skt_clusters *clusters, uint32_t from, uint32_t to) {
    const skt_span *spans = &clusters->spans[clusters->regions[from].first_span];
    uint32_t low = 0;
    for (uint32_t high = clusters->regions[from].span_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        if (spans[middle].first <= to) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return spans[low].first <= to && to <= spans[low].last;
}

bool skt_nav_reachable(const skt_navmesh *mesh, skt_poly_id from, skt_poly_id to) {
    if (!skt_navmesh_has_poly(mesh, from) || !skt_navmesh_has_poly(mesh, to)) {
        return false;
    }
    const skt_poly *start = skt_poly_of(mesh, from);
    const skt_poly *goal = skt_poly_of(mesh, to);
    if (start->island == SKT_NO_ISLAND || goal->island == SKT_NO_ISLAND) {
        return false;
    }
    const skt_clusters *clusters = mesh->clusters;
    return start->island == goal->island || leads_to(clusters, clusters->region_of[start->cluster],
                                                     clusters->region_of[goal->cluster]);
}
