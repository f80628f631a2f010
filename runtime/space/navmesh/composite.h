// A composite is one mesh made of posed copies of others, its *parts*, joined where their floors
// meet. It depends only on the parts and edits that it was last given, and not on how it came to
// them.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_H
#define SKT_SPACE_NAVMESH_COMPOSITE_H

#include "space/navmesh/navmesh.h"

typedef struct skt_part_def {
    skt_fixture id;            // rising; none for a world's own level
    const skt_navmesh *source; // with the part's own obstacles and areas
    skt_pose pose;
    bool is_moving;        // and so joined to nothing
    const skt_pose *stops; // of a lift
    uint32_t stop_count;
} skt_part_def;

typedef struct skt_composition {
    const skt_part_def *parts;
    uint32_t part_count;
    skt_nav_size size;
    skt_nav_edits edits; // the world's; its cells are not looked at

    // All the parts, with those obstacles. It must last until the next composition.
    const skt_geometry *geometry;
    struct skt_bvh_group *group; // beneath that geometry's BVH
} skt_composition;

typedef struct skt_composite skt_composite;

// An empty one; NULL when memory runs out.
skt_composite *skt_composite_create(void);
void skt_composite_destroy(skt_composite *self);

// It keeps its address, whatever changes.
const skt_navmesh *skt_composite_mesh(const skt_composite *self);

// Makes again only what has changed. The sources must last until the next call. After a failure
// the mesh is empty.
skt_status skt_compose(skt_composite *self, const skt_composition *wanted, skt_error *error);

// Leaves it empty, for want of a composition.
void skt_composite_clear(skt_composite *self, const skt_geometry *geometry);

// Gives a part that was composed as moving another pose. No polygon changes its id. False, with an
// empty mesh, when memory runs out.
bool skt_move_part(skt_composite *self, skt_fixture id, skt_pose pose);

// What a polygon is called since the last composition; SKT_NO_POLY if that replaced it.
skt_poly_id skt_renamed_poly(const skt_composite *self, skt_poly_id poly);

// The piece that a polygon of any mesh belongs to; none for a world's own level, and for the
// floor between two parts.
skt_fixture skt_piece_with(const skt_navmesh *mesh, skt_poly_id poly);

bool skt_is_between_parts(const skt_navmesh *mesh, skt_poly_id poly);

static inline bool skt_is_at_stop(skt_pose pose, skt_pose stop) {
    const float near = 0.1F; // metres
    return glms_vec3_distance(stop.position, pose.position) <= near &&
           skt_same_pose((skt_pose){.turn = stop.turn}, (skt_pose){.turn = pose.turn});
}

// Where a lift's floor meets another when it is at one of its stops. Unless it is there, a link
// leads each way between the two places. Nobody crosses such a link: it is where they wait.
typedef struct skt_dock {
    skt_fixture piece;
    uint32_t stop; // from 0
    skt_place landing, aboard;
    vec3s way_in; // flat and unit, from the landing towards the shaft
    float width;
    bool is_open;
} skt_dock;

// A lift's dock that is nearest to a point. NULL if that is no lift of the mesh, which may be NULL.
const skt_dock *skt_dock_near(const skt_navmesh *mesh, skt_fixture piece, vec3s point);

typedef struct skt_nav_areas {
    skt_nav_area *items;
    uint32_t count, capacity;
} skt_nav_areas;

// Adds barred areas where another level, the guest, stands on a mesh's floor or in the way of its
// body. `pose` is the guest's, in the mesh's space. Where both have floor, the guest's counts if
// it `prevails`. False when memory runs out.
bool skt_bar_intrusions(const skt_navmesh *mesh, const skt_geometry *guest, skt_pose pose,
                        bool prevails, skt_nav_areas *areas);

#endif
