// Clusters of floor, and which of them lead to which.
#ifndef SKT_SPACE_NAVMESH_MESH_CLUSTERS_H
#define SKT_SPACE_NAVMESH_MESH_CLUSTERS_H

#include "space/navmesh/mesh/mesh.h"

// The cluster of polygons that have no island.
#define SKT_NO_CLUSTER UINT32_MAX

// The components from `first` to `last`.
typedef struct skt_component_range {
    uint32_t first, last;
} skt_component_range;

typedef struct skt_take_offs {
    bool any;
    skt_box bounds;
} skt_take_offs;

// Clusters that all lead to each other. A route between two of them never leaves the component.
typedef struct skt_strong_component {
    uint32_t first_range, range_count; // the components that it leads to, itself too, in order
    bool varied;                       // whether its floor is not all alike
    skt_take_offs links;               // that both start and end in it
} skt_strong_component;

typedef struct skt_clusters {
    uint32_t *component_of; // by cluster
    skt_strong_component *components;
    skt_component_range *ranges;

    skt_discounts discounts;
    bool varied; // whether the mesh's floor is not all alike
} skt_clusters;

void skt_clusters_destroy(skt_clusters *clusters);

// The clusters that each leads straight to, by a shared edge or a link.
typedef struct skt_cluster_graph {
    uint32_t count;
    uint32_t *first_arc; // by cluster, and then the number of arcs
    uint32_t *arcs;
} skt_cluster_graph;

// Fills in `component_of`, the ranges, and each component's share of them. False when memory runs
// out.
bool skt_find_strong_components(skt_clusters *clusters, const skt_cluster_graph *graph);

static inline skt_strong_component *skt_strong_component_of(const skt_navmesh *mesh,
                                                            skt_poly_id poly) {
    const skt_clusters *clusters = mesh->clusters;
    return &clusters->components[clusters->component_of[skt_label_of(mesh, poly).cluster]];
}

static inline void skt_add_discounts(skt_discounts *sum, skt_discounts more) {
    sum->cheapest = glm_min(sum->cheapest, more.cheapest);
    if (more.saving > 0) {
        sum->bounds = sum->saving > 0 ? skt_box_join(sum->bounds, more.bounds) : more.bounds;
        sum->saving += more.saving;
    }
}

// Of something in a box that has that price.
static inline skt_discounts skt_discount_of(float price, skt_box box) {
    return (skt_discounts){price,
                           price < 1 ? (1 - price) * glms_vec3_distance(box.min, box.max) : 0, box};
}

// Of a metre.
static inline float skt_price_of(const skt_poly *poly) {
    return poly->low ? poly->cost / SKT_CROUCH_PACE : poly->cost;
}

static inline bool skt_alike(const skt_poly *a, const skt_poly *b) {
    return a->cost == b->cost && a->low == b->low;
}

typedef struct skt_link_run {
    const skt_link *links; // all of the tile's, or all of those by hand
    uint32_t first, end;
} skt_link_run;

static inline skt_link_run skt_generated_links_from(const skt_navmesh *mesh, skt_poly_id id) {
    const skt_poly *poly = skt_poly_of(mesh, id);
    return (skt_link_run){skt_tile_of(mesh, id)->links, poly->first_link,
                          poly->first_link + poly->link_count};
}

skt_link_run skt_hand_links_from(const skt_navmesh *mesh, skt_poly_id poly);

// Works out what leads where, once the links are in place. It may be run
// again at any time. False when memory runs out, and then the mesh must not be queried.
bool skt_find_clusters(skt_navmesh *mesh);

#endif
