// The floor that a body can walk on, and questions about it. Everything is in core space.
#ifndef SKT_SPACE_NAVMESH_NAVMESH_H
#define SKT_SPACE_NAVMESH_NAVMESH_H

#include "base/jobs.h"
#include "base/random.h"
#include "level/level.h"
#include "skitter/body.h"
#include "space/edits.h"
#include "space/route.h"

typedef struct skt_navmesh skt_navmesh;

// What a body can do beyond walking; 0 where it cannot.
typedef struct skt_nav_leaps {
    float height;          // the highest ledge
    float distance;        // the widest level gap, from one real edge to the other
    float sprint_distance; // likewise, with a run-up
    float drop;            // the deepest fall
} skt_nav_leaps;

typedef struct skt_nav_size {
    float radius, height;
    float climb;  // the highest step
    float slope;  // the steepest floor, in degrees
    float crouch; // the crouched height, or 0
    skt_nav_leaps leaps;
    float costs[SKT_MAX_TERRAINS]; // of terrains 1 and up; 0 for one that costs what floor does
} skt_nav_size;

// Of a metre of a terrain, against 1 for plain floor. INFINITY where the body may not go, and from
// which it keeps its radius.
static inline float skt_nav_cost(const skt_nav_size *size, skt_terrain terrain) {
    float cost = terrain == SKT_NO_TERRAIN ? 0 : size->costs[terrain - 1];
    return cost > 0 ? cost : 1;
}

// The terrains whose costs differ between two classes.
static inline skt_terrains skt_costs_differ(const skt_nav_size *a, const skt_nav_size *b) {
    skt_terrains terrains = 0;
    for (unsigned i = 0; i < SKT_MAX_TERRAINS; i++) {
        skt_terrain terrain = (skt_terrain)(i + 1);
        terrains |= (skt_terrains)(skt_nav_cost(a, terrain) != skt_nav_cost(b, terrain)) << i;
    }
    return terrains;
}

typedef struct skt_nav_counts {
    uint32_t polygons, islands, clusters, links;
} skt_nav_counts;

// The level's mesh for a body's size class, baked on first use. It lasts as long as the level.
// A level with no floor for the body gives an empty mesh. `jobs` may be NULL.
skt_status skt_navmesh_for(skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                           const skt_navmesh **mesh, skt_error *error);

bool skt_is_same_size(skt_nav_size a, skt_nav_size b);

// The size that a level bakes for a body, unless it has run out of classes.
skt_nav_size skt_nav_class_of(skt_nav_size size, bool is_2d);

skt_nav_counts skt_navmesh_counts(const skt_navmesh *mesh);
skt_nav_size skt_navmesh_size(const skt_navmesh *mesh);

// An estimate, for a typical place on a mesh that has floor.
float skt_navmesh_polygons_within(const skt_navmesh *mesh, float distance);

// All of a level's meshes and surface graphs, as bytes.
skt_status skt_bakes_store(skt_geometry *geometry, skt_bytes *bytes, skt_error *error);

// Adds the classes not yet baked. Damaged or stale bytes give SKT_BAD_DATA, and change nothing.
skt_status skt_bakes_load(skt_geometry *geometry, const void *bytes, size_t size, skt_error *error);

// Meshes with one digest give their polygons the same ids.
uint64_t skt_navmesh_digest(const skt_navmesh *mesh);
bool skt_navmesh_has_poly(const skt_navmesh *mesh, skt_poly_id poly);

// For when no floor is found where one was expected. SKT_OK if the level looks sane; otherwise
// SKT_OFF_MESH, with a message that names the likely cause and what mends it.
skt_status skt_navmesh_diagnose(const skt_geometry *geometry, const skt_navmesh *mesh,
                                skt_error *error);

typedef struct skt_poly_traits {
    uint32_t island, cluster;
    bool low;   // only a crouching body fits
    float cost; // of a metre, by its terrain and the areas that it lies in
} skt_poly_traits;

// Calls `visit` with each polygon's outline. `walls[i]` tells whether the edge that starts at
// corner i has no neighbour.
typedef void skt_poly_visitor(const vec3s *corners, const bool *walls, uint32_t count,
                              skt_poly_traits traits, void *user);
void skt_navmesh_each_poly(const skt_navmesh *mesh, skt_poly_visitor *visit, void *user);

// A one-way passage off the mesh, between two stretches. A body that takes off some share of the
// way along `from` lands the same share along `to`. Both are grounded, and lie in their polygons.
typedef struct skt_link {
    skt_poly_id from_poly, to_poly;
    vec3s from[2], to[2];
    float lift;     // see curve/arc.h; the arc is clear at every share
    float run_up;   // the straight floor behind `from` that a sprint-jump needs, and has
    float cost;     // of a metre, by the areas that it passes through
    uint8_t move;   // skt_move
    bool reversed;  // of one by hand
    skt_fixture id; // likewise
} skt_link;

// Calls `visit` with each link, generated or by hand, that leads from real floor to real floor.
typedef void skt_link_visitor(const skt_link *link, void *user);
void skt_navmesh_each_link(const skt_navmesh *mesh, skt_link_visitor *visit, void *user);

// Local queries. They allocate nothing, and may run on many threads at once.

// The closest place within `reach` of `point`, standing on the real ground.
bool skt_nav_nearest(const skt_navmesh *mesh, vec3s point, float reach, skt_place *place);

// A question for the place that comes nearest to a point, of those that a body can get to.
typedef struct skt_approach_query {
    skt_place from; // with SKT_NO_POLY, all floor counts
    vec3s point;
    float reach;  // how far from the point to look; may be INFINITY
    float enough; // no place within this of the point is passed over for one beyond it
} skt_approach_query;

// Of places that are equally near to within a cell, as round a crate, it takes the body's side.
bool skt_nav_nearest_reachable(const skt_navmesh *mesh, const skt_approach_query *query,
                               skt_place *place);

// As skt_nav_nearest, but a point just past a step gets the floor under or over it, and not the
// step's edge. Otherwise a body that is put on the nearest place after each stride never gets by.
bool skt_nav_nearest_underfoot(const skt_navmesh *mesh, vec3s point, float reach, skt_place *place);

// The same, but for a point that is on no floor it prefers the side of the pit or the
// wall that `from` is on.
bool skt_nav_nearest_on_side(const skt_navmesh *mesh, skt_place from, vec3s point, float reach,
                             skt_place *place);

// Whether any route leads from one place to the other; answered at once.
bool skt_nav_reachable(const skt_navmesh *mesh, skt_poly_id from, skt_poly_id to);

// Whether a standing body touches nothing on an arc; see curve/arc.h.
bool skt_nav_arc_is_clear(const skt_navmesh *mesh, vec3s from, vec3s to, float lift);

uint32_t skt_nav_hand_link_count(const skt_navmesh *mesh);

// A link by hand as the game gave it; NULL if the mesh, which may be NULL, has none with that id.
const skt_nav_link *skt_nav_hand_link(const skt_navmesh *mesh, skt_fixture id);

// Tells apart meshes of one size whose bodies use different kinds of link. It is `digest` itself
// for a mesh with no link of any kind.
uint64_t skt_nav_digest_kinds(const skt_navmesh *mesh, uint64_t digest);

// Whether feet are on terrain, or in an area, where the body may not stand.
bool skt_nav_is_barred(const skt_navmesh *mesh, vec3s feet);

// Whether a body must crouch on a polygon.
bool skt_nav_is_low(const skt_navmesh *mesh, skt_poly_id poly);

// Whether the ground under all of a polygon is level. False if the mesh, which may be NULL, has no
// such polygon.
bool skt_nav_is_flat(const skt_navmesh *mesh, skt_poly_id poly);

typedef struct skt_walk {
    skt_place end;     // always on the mesh; its height is the start's until it is grounded
    bool hit_wall;     // whether the mesh's edge was met
    vec3s wall_normal; // flat and unit, pointing on to the mesh
} skt_walk;

// Walks straight towards `to` as seen from above, and stops at the first wall.
skt_walk skt_nav_trace(const skt_navmesh *mesh, skt_place from, vec3s to);

// The same, but slides along the walls that it meets.
skt_walk skt_nav_slide(const skt_navmesh *mesh, skt_place from, vec3s to);

// Whether a straight walk from one place ends at the other, on the same storey, and enters no floor
// that is dearer than at both of them.
bool skt_nav_straight(const skt_navmesh *mesh, skt_place from, skt_place to);

// Puts a place back in its polygon, if rounding has taken it out, and on the ground.
void skt_nav_settle(const skt_navmesh *mesh, skt_place *place);

// Sets a place's height to that of the level's own triangles, and gives their normal.
vec3s skt_nav_ground(const skt_navmesh *mesh, skt_place *place);

// Searches. Their scratch memory serves one thread and any mesh, and stops growing once it fits.
typedef struct skt_search skt_search;

skt_search *skt_search_create(void);
void skt_search_destroy(skt_search *search);

// Keeps routes off some links by hand, until the next call. The list is not copied.
void skt_refuse_links(skt_search *search, const skt_fixture *links, uint32_t count);

// The whole route, or SKT_UNREACHABLE or SKT_NO_MEMORY. `route->work` is always set.
skt_status skt_nav_route(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to,
                         skt_route *route);

// A quick guess at how a route begins, for a body to walk while it waits for the whole. It ends at
// `to` only if that is near. SKT_UNREACHABLE, for no work, unless a walk on floor that is all alike
// leads there.
skt_status skt_nav_partial_path(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                skt_place to, skt_route *route);

// A place drawn evenly from all of the floor, or SKT_OFF_MESH when there is none.
skt_status skt_nav_random(const skt_navmesh *mesh, skt_random *random, skt_place *place);

// A place within `radius` of `near` and reachable from it, drawn evenly. `radius` may be INFINITY.
skt_status skt_nav_random_near(skt_search *search, const skt_navmesh *mesh, skt_random *random,
                               skt_place near, float radius, skt_place *place);

// How many things a body can do beyond walking.
int skt_ability_count(skt_nav_size size);

// Changes when its polygons or links do. Unlike skt_navmesh_digest, it visits none of them.
uint64_t skt_navmesh_revision(const skt_navmesh *mesh);

#endif
