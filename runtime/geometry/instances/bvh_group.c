#include "geometry/instances/bvh_group.h"

#include <string.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/bvh_tree.h"

// In metres.
static const float TIE = 1e-4F;   // by which a front face beats a back face
static const float SLACK = 0.02F; // round an instance's bounds, for rounding far from the origin
static const float FARTHEST = 4e6F;

struct skt_bvh_group {
    skt_bvh bvh;
    skt_instance *instances;
    uint32_t count, capacity;
    uint32_t map_count;
    skt_box_tree tree;
    bool hides_moving;
};

static uint32_t numbers_of(const skt_bvh *bvh) {
    if (bvh && bvh->map) {
        const skt_lattice *blocks = &bvh->map->block_lattice;
        return (uint32_t)(blocks->columns * blocks->rows) << SKT_BLOCK_BITS;
    }
    return bvh ? bvh->count : 0;
}

static bool is_seen(const skt_bvh_group *group, const skt_instance *instance) {
    return instance->bvh && !(instance->is_moving && group->hides_moving);
}

static skt_layers own_layers(const skt_instance *instance, skt_layers layers) {
    return layers == SKT_ALL_LAYERS ? layers : skt_own_bits(&instance->layers, layers);
}

uint32_t skt_instance_with(const skt_bvh_group *group, uint32_t triangle) {
    uint32_t after = 0;
    SKT_BISECT(after, group->count, group->instances[after].first <= triangle);
    return triangle < SKT_LEVEL_TRIANGLE ? after - 1 : UINT32_MAX;
}

static skt_triangle group_triangle(const skt_bvh *bvh, uint32_t index) {
    if (index == SKT_LEVEL_TRIANGLE) {
        return (skt_triangle){0};
    }
    const skt_instance *instance = &bvh->group->instances[skt_instance_with(bvh->group, index)];
    skt_triangle triangle = skt_bvh_triangle(instance->bvh, index - instance->first);
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = skt_posed(instance->pose, triangle.corners[i]);
    }
    triangle.layer = instance->layers.to[triangle.layer];
    return triangle;
}

typedef struct nearest_hit {
    skt_bvh_hit *hit;
    float score; // of `hit`, or INFINITY
    float reach;
} nearest_hit;

static void offer(nearest_hit *best, const skt_instance *instance, skt_bvh_hit hit) {
    float score = hit.back_face ? hit.distance + TIE : hit.distance;
    if (score < best->score) {
        hit.position = skt_posed(instance->pose, hit.position);
        hit.normal = skt_turned(instance->pose.turn, hit.normal);
        hit.triangle += hit.triangle == SKT_LEVEL_TRIANGLE ? 0 : instance->first;
        *best->hit = hit;
        best->score = score;
        best->reach = glm_min(best->reach, score);
    }
}

static bool group_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction,
                        float reach, skt_layers layers, skt_bvh_hit *contact) {
    const skt_bvh_group *group = bvh->group;
    nearest_hit best = {contact, INFINITY, reach};
    vec3s ends[] = {centre, skt_along(centre, direction, glm_min(reach, FARTHEST))};
    for (uint32_t cursor = 1, i;
         skt_box_tree_next_along(&group->tree, &cursor, ends, radius, &i);) {
        const skt_instance *each = &group->instances[i];
        if (!is_seen(group, each)) {
            continue;
        }
        vec3s start = skt_unposed(each->pose, centre);
        vec3s way = skt_unturned(each->pose.turn, direction);
        skt_layers own = own_layers(each, layers);
        skt_bvh_hit hit;
        if (radius > 0 ? skt_bvh_sweep(each->bvh, start, radius, way, best.reach, own, &hit)
                       : skt_bvh_ray(each->bvh, start, way, best.reach, own, &hit)) {
            offer(&best, each, hit);
            ends[1] = skt_along(centre, direction, best.reach);
        }
    }
    return best.score < INFINITY;
}

static bool group_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                      skt_layers layers, skt_bvh_hit *contact) {
    return group_sweep(bvh, origin, 0, direction, reach, layers, contact);
}

static bool group_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers) {
    const skt_bvh_group *group = bvh->group;
    const vec3s ends[] = {from, to};
    for (uint32_t cursor = 1, i; skt_box_tree_next_along(&group->tree, &cursor, ends, 0, &i);) {
        const skt_instance *each = &group->instances[i];
        if (is_seen(group, each) &&
            skt_bvh_blocked(each->bvh, skt_unposed(each->pose, from), skt_unposed(each->pose, to),
                            own_layers(each, layers))) {
            return true;
        }
    }
    return false;
}

static bool group_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius) {
    const skt_bvh_group *group = bvh->group;
    const vec3s ends[] = {from, to};
    for (uint32_t cursor = 1, i;
         skt_box_tree_next_along(&group->tree, &cursor, ends, radius, &i);) {
        const skt_instance *each = &group->instances[i];
        if (is_seen(group, each) && skt_bvh_touches(each->bvh, skt_unposed(each->pose, from),
                                                    skt_unposed(each->pose, to), radius)) {
            return true;
        }
    }
    return false;
}

static bool group_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                          skt_bvh_hit *contact) {
    const skt_bvh_group *group = bvh->group;
    nearest_hit best = {contact, INFINITY, reach};
    const skt_box spot = {point, point};
    uint32_t cursor = 1;
    for (uint32_t i; skt_next_instance(group, &cursor, skt_box_grown(spot, best.reach), &i);) {
        const skt_instance *each = &group->instances[i];
        skt_bvh_hit hit;
        if (is_seen(group, each) && skt_bvh_closest(each->bvh, skt_unposed(each->pose, point),
                                                    best.reach, own_layers(each, layers), &hit)) {
            offer(&best, each, hit);
        }
    }
    return best.score < INFINITY;
}

typedef struct relay {
    bool (*visit)(uint32_t triangle, void *user);
    void *user;
    uint32_t first;
    bool goes_on;
} relay;

static bool pass_on(uint32_t triangle, void *user) {
    relay *self = user;
    self->goes_on = self->visit(self->first + triangle, self->user);
    return self->goes_on;
}

// Of a turned instance it visits a few triangles more.
static bool group_overlap(const skt_bvh *bvh, skt_box box,
                          bool (*visit)(uint32_t triangle, void *user), void *user) {
    const skt_bvh_group *group = bvh->group;
    relay self = {visit, user, .goes_on = true};
    for (uint32_t cursor = 1, i; self.goes_on && skt_next_instance(group, &cursor, box, &i);) {
        const skt_instance *each = &group->instances[i];
        if (is_seen(group, each)) {
            self.first = each->first;
            skt_bvh_overlap(each->bvh, skt_unposed_box(each->pose, box), pass_on, &self);
        }
    }
    return self.goes_on;
}

skt_bvh_group *skt_bvh_group_create(void) {
    static const skt_bvh_queries QUERIES = {group_triangle, group_ray,   group_blocked,
                                            group_closest,  group_sweep, group_touches,
                                            group_overlap};
    skt_bvh_group *group = skt_alloc(1, sizeof *group);
    if (group) {
        group->bvh =
            (skt_bvh){.group = group, .queries = &QUERIES, .count = SKT_LEVEL_TRIANGLE + 1};
    }
    return group;
}

void skt_bvh_group_destroy(skt_bvh_group *group) {
    if (group) {
        SKT_FREE_ALL(group->instances, group->tree.nodes, group);
    }
}

skt_bvh *skt_bvh_of_group(skt_bvh_group *group) {
    return &group->bvh;
}

static void set_bounds(skt_bvh_group *group, uint32_t index) {
    const skt_instance *each = &group->instances[index];
    if (each->bvh) {
        skt_box bounds = skt_box_grown(skt_posed_box(each->pose, each->bounds), SLACK);
        bounds.max.y = each->bvh->map ? FARTHEST : bounds.max.y; // to spheres, walls have no top
        skt_box_tree_set(&group->tree, index, bounds);
    }
}

static uint32_t numbers_before(const skt_bvh_group *group, uint32_t index) {
    const skt_instance *last = index > 0 ? &group->instances[index - 1] : NULL;
    return last ? last->first + numbers_of(last->bvh) : 0;
}

static void take_in(skt_bvh_group *group, uint32_t first) {
    for (uint32_t i = first; i < group->count; i++) {
        group->instances[i].first = numbers_before(group, i);
        set_bounds(group, i);
    }
}

static bool is_map(const skt_instance *instance) {
    return instance->bvh && instance->bvh->map;
}

skt_status skt_bvh_group_add(skt_bvh_group *group, const skt_instance *instance) {
    if (numbers_of(instance->bvh) > SKT_LEVEL_TRIANGLE - numbers_before(group, group->count)) {
        return SKT_LIMIT;
    }
    // The tree is always the smallest that will do.
    bool is_full = group->count >= group->tree.leaf_count;
    if (!SKT_RESERVE(group->instances, group->capacity, group->count + 1) ||
        (is_full && !skt_box_tree_reset(&group->tree, group->count + 1))) {
        return SKT_NO_MEMORY;
    }
    group->instances[group->count++] = *instance;
    group->map_count += is_map(instance);
    take_in(group, is_full ? 0 : group->count - 1);
    return SKT_OK;
}

void skt_bvh_group_remove(skt_bvh_group *group, uint32_t index) {
    skt_instance *gone = &group->instances[index];
    group->map_count -= is_map(gone);
    memmove(gone, gone + 1, (--group->count - index) * sizeof *gone);
    (void)skt_box_tree_reset(&group->tree, group->count);
    take_in(group, 0);
}

void skt_bvh_group_move(skt_bvh_group *group, uint32_t index, skt_pose pose, bool is_moving) {
    group->instances[index].pose = pose;
    group->instances[index].is_moving = is_moving;
    set_bounds(group, index);
}

void skt_bvh_group_swap(skt_bvh_group *group, uint32_t index, const skt_bvh *bvh) {
    group->instances[index].bvh = bvh;
}

void skt_bvh_group_hide_moving(skt_bvh_group *group, bool hides) {
    group->hides_moving = hides;
}

const skt_instance *skt_instance_at(const skt_bvh_group *group, uint32_t index) {
    return &group->instances[index];
}

bool skt_next_instance(const skt_bvh_group *group, uint32_t *cursor, skt_box box, uint32_t *index) {
    return skt_box_tree_next(&group->tree, cursor, box, index);
}

skt_box skt_bvh_group_bounds(const skt_bvh_group *group) {
    skt_box bounds = {0};
    bool is_first = true;
    for (uint32_t i = 0; i < group->count; i++) {
        const skt_instance *each = &group->instances[i];
        if (each->bvh) {
            skt_box own = skt_posed_box(each->pose, each->bounds);
            bounds = is_first ? own : skt_box_join(bounds, own);
            is_first = false;
        }
    }
    return bounds;
}

bool skt_bvh_is_flat(const skt_bvh *bvh) {
    const skt_bvh_group *group = bvh ? skt_bvh_lowest(bvh)->group : NULL;
    if (!group) {
        return skt_bvh_map(bvh) != NULL;
    }
    // Only the first instance may be empty, where a world has no level of its own.
    uint32_t empty = group->count > 0 && !group->instances[0].bvh;
    return group->map_count > 0 && group->map_count + empty == group->count;
}

skt_flat_kind skt_bvh_kind_at(const skt_bvh *bvh, vec3s point) {
    const skt_bvh_group *group = skt_bvh_lowest(bvh)->group;
    if (!group) {
        return skt_flat_kind_at(skt_bvh_map(bvh), skt_flat_point(point));
    }
    skt_flat_kind found = SKT_FLAT_VOID;
    const skt_box spot = {skt_flat(point), skt_flat(point)};
    for (uint32_t cursor = 1, i; skt_next_instance(group, &cursor, spot, &i);) {
        const skt_instance *each = &group->instances[i];
        skt_flat_kind kind = skt_bvh_kind_at(each->bvh, skt_unposed(each->pose, point));
        bool is_terrain = kind != SKT_NO_TERRAIN && kind < SKT_FLAT_VOID;
        if (kind != SKT_FLAT_VOID) {
            found = is_terrain ? (skt_flat_kind)(each->terrains.to[kind - 1] + 1) : kind;
        }
    }
    return found;
}
