// Works out which clusters lead to which, and what a search needs to know of them beforehand.
#include "base/memory.h"
#include "base/sorting.h"
#include "space/navmesh/mesh/clusters.h"

typedef struct arc {
    uint32_t from, to;
} arc;

typedef struct arc_list {
    arc *arcs;
    uint32_t count, capacity;
    bool out_of_memory;
} arc_list;

void skt_clusters_destroy(skt_clusters *clusters) {
    if (clusters) {
        SKT_FREE_ALL(clusters->component_of, clusters->components, clusters->ranges, clusters);
    }
}

skt_link_run skt_hand_links_from(const skt_navmesh *mesh, skt_poly_id poly) {
    skt_link_run run = {.links = mesh->hand_links};
    SKT_BISECT(run.first, mesh->hand_link_count, run.links[run.first].from_poly < poly);
    run.end = run.first;
    while (run.end < mesh->hand_link_count && run.links[run.end].from_poly == poly) {
        run.end++;
    }
    return run;
}

static void add_arc(arc_list *list, uint32_t from, uint32_t to) {
    if (from == to || from == SKT_NO_CLUSTER || to == SKT_NO_CLUSTER) {
        return;
    }
    arc added = {from, to};
    list->out_of_memory |= !SKT_APPEND(list->arcs, list->count, list->capacity, added);
}

static void add_link_arcs(const skt_navmesh *mesh, const skt_link *links, uint32_t count,
                          arc_list *list) {
    for (uint32_t i = 0; i < count; i++) {
        add_arc(list, skt_label_of(mesh, links[i].from_poly).cluster,
                skt_label_of(mesh, links[i].to_poly).cluster);
    }
}

// Also counts the links before each tile.
static void list_arcs(skt_navmesh *mesh, arc_list *list) {
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        mesh->before[index + 1].links = mesh->before[index].links + tile->link_count;
        add_link_arcs(mesh, tile->links, tile->link_count, list);
        for (uint32_t i = 0; !tile->is_plain && i < tile->join_count; i++) {
            const skt_join *join = &tile->joins[i];
            uint32_t own = mesh->labels[mesh->before[index].regions + join->own].cluster;
            uint32_t other = mesh->labels[skt_region_number(mesh, join->earlier)].cluster;
            add_arc(list, own, other);
            add_arc(list, other, own);
        }
    }
    add_link_arcs(mesh, mesh->hand_links, mesh->hand_link_count, list);
}

// Sorts the arcs by counting.
static void fill_graph(skt_cluster_graph *graph, const arc_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        graph->first_arc[list->arcs[i].from]++;
    }
    for (uint32_t i = 0; i < graph->count; i++) {
        graph->first_arc[i + 1] += graph->first_arc[i];
    }
    for (uint32_t i = list->count; i-- > 0;) {
        graph->arcs[--graph->first_arc[list->arcs[i].from]] = list->arcs[i].to;
    }
}

static bool find_components(skt_navmesh *mesh, skt_clusters *clusters) {
    arc_list list = {0};
    list_arcs(mesh, &list);
    skt_cluster_graph graph = {mesh->cluster_count,
                               skt_alloc((size_t)mesh->cluster_count + 1, sizeof(uint32_t)),
                               skt_alloc(list.count, sizeof(uint32_t))};
    bool ok = !list.out_of_memory && graph.first_arc && graph.arcs;
    if (ok) {
        fill_graph(&graph, &list);
        ok = skt_find_strong_components(clusters, &graph);
    }
    SKT_FREE_ALL(list.arcs, graph.first_arc, graph.arcs);
    return ok;
}

static void note_link(const skt_navmesh *mesh, const skt_link *link) {
    if (skt_island_of(mesh, link->from_poly) == SKT_NO_ISLAND ||
        skt_island_of(mesh, link->to_poly) == SKT_NO_ISLAND) {
        return;
    }
    skt_box take_off = skt_box_between(link->from[0], link->from[1]);
    skt_strong_component *component = skt_strong_component_of(mesh, link->from_poly);
    if (component == skt_strong_component_of(mesh, link->to_poly)) {
        skt_take_offs *known = &component->links;
        *known =
            (skt_take_offs){true, known->any ? skt_box_join(known->bounds, take_off) : take_off};
    }
    skt_box whole = skt_box_join(take_off, skt_box_between(link->to[0], link->to[1]));
    skt_add_discounts(&mesh->clusters->discounts, skt_discount_of(link->cost, whole));
}

static void note_floor(const skt_navmesh *mesh, uint32_t tile) {
    skt_clusters *clusters = mesh->clusters;
    for (uint32_t i = 0; i < mesh->tiles[tile].region_count; i++) {
        const skt_region *region = &mesh->tiles[tile].regions[i];
        uint32_t cluster = mesh->labels[mesh->before[tile].regions + i].cluster;
        if (cluster != SKT_NO_CLUSTER) {
            skt_add_discounts(&clusters->discounts, region->discounts);
            clusters->components[clusters->component_of[cluster]].varied |= region->varied;
            clusters->varied |= region->varied;
        }
    }
}

static void note_prices(const skt_navmesh *mesh) {
    skt_discounts *discounts = &mesh->clusters->discounts;
    discounts->cheapest = INFINITY;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        if (tile->is_plain) {
            discounts->cheapest = glm_min(discounts->cheapest, 1);
        } else {
            note_floor(mesh, index);
        }
        for (uint32_t i = 0; i < tile->link_count; i++) {
            note_link(mesh, &tile->links[i]);
        }
    }
    for (uint32_t i = 0; i < mesh->hand_link_count; i++) {
        note_link(mesh, &mesh->hand_links[i]);
    }
}

bool skt_find_clusters(skt_navmesh *mesh) {
    skt_clusters_destroy(mesh->clusters);
    mesh->clusters = NULL;
    skt_clusters *clusters = skt_alloc(1, sizeof *clusters);
    if (!clusters || !find_components(mesh, clusters)) {
        skt_clusters_destroy(clusters);
        return false;
    }
    mesh->clusters = clusters;
    note_prices(mesh);
    return true;
}
