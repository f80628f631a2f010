// Posed instances of BVHs, which answer the queries of geometry/bvh.h as one.
#ifndef SKT_GEOMETRY_INSTANCES_BVH_GROUP_H
#define SKT_GEOMETRY_INSTANCES_BVH_GROUP_H

#include "geometry/box_tree.h"
#include "geometry/bvh.h"
#include "geometry/flat/map.h"
#include "geometry/pose.h"

// What a group calls the layers, or the terrains less one, of one of its instances.
typedef struct skt_renumbering {
    uint8_t to[SKT_MAX_LAYERS];
    uint8_t count;
} skt_renumbering;

// Those of an instance's own that are in one of the group's sets.
static inline uint32_t skt_own_bits(const skt_renumbering *numbers, uint32_t set) {
    uint32_t own = 0;
    for (unsigned i = 0; i < numbers->count; i++) {
        own |= (set >> numbers->to[i] & 1U) << i;
    }
    return own;
}

typedef struct skt_instance {
    const skt_bvh *bvh; // not laid over another; NULL for an instance with nothing in it
    skt_box bounds;     // in its own space
    skt_pose pose;
    skt_renumbering layers, terrains;
    bool is_moving;
    uint32_t first; // of its triangles' numbers, which the group sets
} skt_instance;

typedef struct skt_bvh_group skt_bvh_group;

// An empty one; NULL when memory runs out.
skt_bvh_group *skt_bvh_group_create(void);
void skt_bvh_group_destroy(skt_bvh_group *group);

// It lasts as long as the group, and follows its changes.
skt_bvh *skt_bvh_of_group(skt_bvh_group *group);

// Adds an instance at the end. SKT_NO_MEMORY, or SKT_LIMIT if its triangles cannot be numbered.
skt_status skt_bvh_group_add(skt_bvh_group *group, const skt_instance *instance);

void skt_bvh_group_remove(skt_bvh_group *group, uint32_t index);

void skt_bvh_group_move(skt_bvh_group *group, uint32_t index, skt_pose pose, bool is_moving);

// For a BVH with the same numbers as before, as a changed copy of a 2D map has.
void skt_bvh_group_swap(skt_bvh_group *group, uint32_t index, const skt_bvh *bvh);

// While this is set, no query sees the instances that are moving.
void skt_bvh_group_hide_moving(skt_bvh_group *group, bool hides);

const skt_instance *skt_instance_at(const skt_bvh_group *group, uint32_t index);

// The next instance whose bounds touch a box; `cursor` starts as 1.
bool skt_next_instance(const skt_bvh_group *group, uint32_t *cursor, skt_box box, uint32_t *index);

// Round all instances; zeros if there is none.
skt_box skt_bvh_group_bounds(const skt_bvh_group *group);

// The instance that has a triangle; UINT32_MAX for one laid over the group, or a 2D map's floor.
uint32_t skt_instance_with(const skt_bvh_group *group, uint32_t triangle);

// Whether the bottom of a BVH is a 2D map, or a group of nothing else.
bool skt_bvh_is_flat(const skt_bvh *bvh);

// For such a one seen from above: what is at a point. The latest instance there decides.
skt_flat_kind skt_bvh_kind_at(const skt_bvh *bvh, vec3s point);

#endif
