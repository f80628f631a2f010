// Sites are the places that a query chooses among. Each space lays them out over itself, and
// measures the ways to them.
#ifndef SKT_SPACE_SITES_H
#define SKT_SPACE_SITES_H

#include "base/heap.h"
#include "base/index_map.h"
#include "skitter/body.h"
#include "space/route.h"
#include "space/strings.h"

struct skt_space;

typedef struct skt_site {
    vec3s feet, normal;
    uint32_t cell;   // the polygon, patch or span that it lies in
    uint8_t surface; // skt_surface
    bool is_rough;   // its height and normal are guesses, until it is refined
    bool is_aloft;   // it is a flier's, and on no surface
} skt_site;

typedef struct skt_sites {
    skt_site *items;
    uint32_t count, capacity;
    bool out_of_memory;
} skt_sites;

typedef struct skt_site_query {
    vec3s centre;
    float radius, spacing;
    skt_surface_kinds kinds;
} skt_site_query;

// Adds a site if it is within the radius.
static inline void skt_add_site(skt_sites *sites, const skt_site_query *query, skt_site site) {
    if (glms_vec3_distance2(site.feet, query->centre) <= query->radius * query->radius) {
        sites->out_of_memory |= !SKT_APPEND(sites->items, sites->count, sites->capacity, site);
    }
}

// One way into a cell.
typedef struct skt_way_in {
    uint32_t cell;
    uint64_t entrance; // tells it from the cell's other doors
    float ranks[3];    // a way by the same entrance outdoes it if all of its own are as low

    vec3s point;  // where it has got to
    float length; // of the way there
    union {
        skt_string_funnel funnel; // on a navmesh
        vec3s before;             // on a surface graph: the point before
    };

    uint32_t other; // the way before it into this cell
    bool is_outdone;
} skt_way_in;

// Route lengths from one site to those in a ball. It is an A* search towards the ball, which goes
// only as far as it has been asked about. Scratch memory, which starts as zeros.
typedef struct skt_distance_map {
    const struct skt_space *space;
    const struct skt_site_ops *ops; // the space's
    vec3s centre;
    float radius;
    skt_way_in *ways;
    uint32_t count, capacity;
    skt_index_map by_cell;
    skt_string_tree strings;
    skt_heap open;
    bool out_of_memory;
} skt_distance_map;

typedef enum skt_connection {
    SKT_APART,
    SKT_JOINED,
    SKT_MAYBE_JOINED, // only a search can tell
} skt_connection;

typedef struct skt_site_ops {
    // Adds sites all over a ball, about `spacing` apart.
    void (*list)(const struct skt_space *space, const skt_site_query *query, skt_sites *sites);

    // The site nearest to the ball's centre, if it has one.
    bool (*find)(const struct skt_space *space, const skt_site_query *query, skt_site *site);

    // Puts a rough site on the real ground. NULL if the space has none.
    void (*refine)(const struct skt_space *space, skt_site *site);

    skt_connection (*connection)(const struct skt_space *space, const skt_site *from,
                                 const skt_site *to);

    // Offers each way on from a way in.
    void (*expand)(skt_distance_map *map, const skt_way_in *from);

    // The length of the way to a site in a way in's cell.
    float (*length_to)(skt_distance_map *map, const skt_way_in *from, const skt_site *to);

    // A way that is this much longer than the straight line counts as none; may be INFINITY.
    float longest_detour;
} skt_site_ops;

void skt_start_distance_map(skt_distance_map *map, const struct skt_space *space,
                            const skt_site_ops *ops, const skt_site *from, vec3s centre,
                            float radius);
void skt_distance_map_free(skt_distance_map *map);

// Keeps a way in unless another outdoes it. No way on from it is shorter than `least` to within
// `spread` of its point.
void skt_offer_way_in(skt_distance_map *map, skt_way_in way, float spread, float least);

// One that is at a point, as after a link.
static inline skt_way_in skt_way_to_point(uint32_t cell, uint64_t entrance, vec3s point,
                                          float length) {
    return (skt_way_in){cell, entrance, {length, length, length}, point, length};
}

// Searches on until the way to a site is known, and gives true and its length, which may be
// INFINITY; or until it is known to be over `limit`, and gives false and the least that it can be.
bool skt_measure_way(skt_distance_map *map, const skt_site *to, float limit, float *length);

#endif
