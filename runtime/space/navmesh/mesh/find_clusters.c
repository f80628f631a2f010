// Floods the mesh into clusters, and notes what a search needs to know of them beforehand.
#include "base/memory.h"
#include "base/sorting.h"
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/heuristic.h"

typedef struct builder {
    skt_navmesh *mesh;
    skt_clusters *clusters;
    skt_cluster_graph graph; // its arcs name polygons until every cluster has a number
    uint32_t arc_count, arc_capacity, cluster_capacity;
    skt_poly_id *stack;
} builder;

void skt_clusters_destroy(skt_clusters *clusters) {
    if (clusters) {
        SKT_FREE_ALL(clusters->component_of, clusters->components, clusters->ranges,
                     clusters->before, clusters);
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

static bool is_floor(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_island_of(mesh, poly) != SKT_NO_ISLAND;
}

static bool add_arc(builder *work, skt_poly_id to) {
    return SKT_APPEND(work->graph.arcs, work->arc_count, work->arc_capacity, to);
}

static bool add_link_arcs(builder *work, skt_link_run run) {
    bool ok = true;
    for (uint32_t i = run.first; i < run.end && ok; i++) {
        ok = !is_floor(work->mesh, run.links[i].to_poly) || add_arc(work, run.links[i].to_poly);
    }
    return ok;
}

static bool flood(builder *work, skt_poly_id seed) {
    const skt_navmesh *mesh = work->mesh;
    uint32_t cluster = work->clusters->count++;
    bool low = skt_poly_of(mesh, seed)->low;
    skt_poly_of(mesh, seed)->cluster = cluster;
    work->stack[0] = seed;

    bool ok = true;
    for (uint32_t depth = 1; depth > 0 && ok;) {
        skt_poly_id poly = work->stack[--depth];
        skt_ring ring = skt_ring_of(mesh, poly);
        for (uint32_t i = 0; i < ring.count && ok; i++) {
            skt_poly_id next = ring.edges[i].neighbour;
            if (next == SKT_NO_POLY || !is_floor(mesh, next)) {
                continue;
            }
            if (skt_poly_of(mesh, next)->low != low) {
                ok = add_arc(work, next);
            } else if (skt_poly_of(mesh, next)->cluster == SKT_NO_CLUSTER) {
                skt_poly_of(mesh, next)->cluster = cluster;
                work->stack[depth++] = next;
            }
        }
        ok = ok && add_link_arcs(work, skt_generated_links_from(mesh, poly)) &&
             add_link_arcs(work, skt_hand_links_from(mesh, poly));
    }
    return ok;
}

// Ends one cluster's arcs, and starts the next one's.
static bool part_arcs(builder *work) {
    uint32_t count = work->clusters->count;
    if (!SKT_RESERVE(work->graph.first_arc, work->cluster_capacity, (size_t)count + 1)) {
        return false;
    }
    work->graph.first_arc[count] = work->arc_count;
    return true;
}

// Gives the number of polygons.
static uint32_t clear_labels(builder *work) {
    skt_tally *before = work->clusters->before;
    for (uint32_t index = 0; index < skt_tile_count(work->mesh); index++) {
        skt_tile *tile = &work->mesh->tiles[index];
        before[index + 1] = (skt_tally){before[index].polys + tile->poly_count,
                                        before[index].links + tile->link_count};
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            tile->polys[i].cluster = SKT_NO_CLUSTER;
        }
    }
    return before[skt_tile_count(work->mesh)].polys;
}

static bool make_graph(builder *work) {
    const skt_navmesh *mesh = work->mesh;
    work->stack = skt_alloc(clear_labels(work), sizeof *work->stack);
    bool ok = work->stack && part_arcs(work);
    for (uint32_t tile = 0; tile < skt_tile_count(mesh) && ok; tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count && ok; i++) {
            skt_poly_id poly = skt_poly_id_of(tile, i);
            if (is_floor(mesh, poly) && skt_poly_of(mesh, poly)->cluster == SKT_NO_CLUSTER) {
                ok = flood(work, poly) && part_arcs(work);
            }
        }
    }
    for (uint32_t i = 0; i < work->arc_count && ok; i++) {
        work->graph.arcs[i] = skt_poly_of(mesh, work->graph.arcs[i])->cluster;
    }
    return ok;
}

static void note_discount(skt_discounts *discounts, float price, skt_box box) {
    discounts->bounds = discounts->saving > 0 ? skt_box_join(discounts->bounds, box) : box;
    discounts->saving += (1 - price) * glms_vec3_distance(box.min, box.max);
}

static void note_take_off(skt_take_offs *take_offs, skt_box box) {
    *take_offs = (skt_take_offs){true, take_offs->any ? skt_box_join(take_offs->bounds, box) : box};
}

static void note_link(const skt_navmesh *mesh, const skt_link *link) {
    if (!is_floor(mesh, link->from_poly) || !is_floor(mesh, link->to_poly)) {
        return;
    }
    skt_box take_off = skt_box_between(link->from[0], link->from[1]);
    skt_strong_component *component = skt_strong_component_of(mesh, link->from_poly);
    if (component == skt_strong_component_of(mesh, link->to_poly)) {
        note_take_off(&component->links, take_off);
        if (skt_is_shortcut(mesh, link)) {
            note_take_off(&component->shortcuts, take_off);
        }
    }
    skt_discounts *discounts = &mesh->clusters->discounts;
    discounts->cheapest = glm_min(discounts->cheapest, link->cost);
    if (link->cost < 1) {
        note_discount(discounts, link->cost,
                      skt_box_join(take_off, skt_box_between(link->to[0], link->to[1])));
    }
}

// Floor that is not all alike has an edge where it changes, with unusual floor on one side.
static void note_floor(const skt_navmesh *mesh, skt_poly_id id) {
    const skt_poly *poly = skt_poly_of(mesh, id);
    skt_clusters *clusters = mesh->clusters;
    float price = skt_price_of(poly);
    clusters->discounts.cheapest = glm_min(clusters->discounts.cheapest, price);
    if (poly->cost == 1 && !poly->low) {
        return;
    }
    skt_ring ring = skt_ring_of(mesh, id);
    if (price < 1) {
        note_discount(&clusters->discounts, price, skt_ring_bounds(ring));
    }
    for (uint32_t i = 0; i < ring.count; i++) {
        skt_poly_id next = ring.edges[i].neighbour;
        if (next != SKT_NO_POLY && !skt_alike(poly, skt_poly_of(mesh, next))) {
            skt_strong_component_of(mesh, id)->varied = true;
            clusters->varied = true;
        }
    }
}

static void note_prices(const skt_navmesh *mesh) {
    mesh->clusters->discounts.cheapest = INFINITY;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            if (tile->polys[i].island != SKT_NO_ISLAND) {
                note_floor(mesh, skt_poly_id_of(index, i));
            }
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
    builder work = {.mesh = mesh, .clusters = skt_alloc(1, sizeof *work.clusters)};
    if (!work.clusters) {
        return false;
    }
    work.clusters->before = skt_alloc(skt_tile_count(mesh) + 1, sizeof(skt_tally));
    bool ok = work.clusters->before && make_graph(&work) &&
              skt_find_strong_components(work.clusters, &work.graph);
    SKT_FREE_ALL(work.graph.first_arc, work.graph.arcs, work.stack);
    if (!ok) {
        skt_clusters_destroy(work.clusters);
        return false;
    }
    mesh->clusters = work.clusters;
    note_prices(mesh);
    return true;
}
