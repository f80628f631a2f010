// The meshes and surface graphs that a level has, one for each class of body.
#ifndef SKT_SPACE_STORE_CLASSES_H
#define SKT_SPACE_STORE_CLASSES_H

#include "space/surface/crawl.h"

enum {
    SKT_MOST_CLASSES = 32,
    SKT_MOST_GRAPHS = 16,
};

typedef struct skt_bakes {
    skt_navmesh *meshes[SKT_MOST_CLASSES];
    uint32_t count;
    skt_surfaces *graphs[SKT_MOST_GRAPHS];
    uint32_t graph_count;
    struct skt_platforms *platforms[SKT_MOST_CLASSES];
    uint32_t platform_count;

    uint64_t *late_kinds; // of body, that a world has first baked for in the background
    uint32_t late_count, late_capacity;
} skt_bakes;

// Made on first use. NULL when memory runs out.
skt_bakes *skt_bakes_of(skt_geometry *geometry);

// Destroys all that it holds, which may have gaps.
void skt_bakes_clear(skt_bakes *bakes);

// Whether a mesh can be baked for a size as it stands.
bool skt_is_class(skt_nav_size size);
bool skt_bakes_hold(const skt_bakes *bakes, skt_nav_size size);

// False when memory runs out.
bool skt_note_late_kind(skt_geometry *geometry, uint64_t kind);
bool skt_is_late_kind(const skt_geometry *geometry, uint64_t kind);

// The floor of a size's class in the tiles that touch a box, and nowhere else. The caller destroys
// it.
skt_status skt_navmesh_bake_near(const skt_geometry *geometry, skt_nav_size size, skt_box box,
                                 skt_navmesh **mesh, skt_error *error);

// The graph for just that radius and those avoided layers, or NULL.
const skt_surfaces *skt_graph_in(const skt_bakes *bakes, skt_crawl_sphere sphere);

#endif
