// Groups a graph's nodes into patches, and patches into components.
#include <string.h>

#include "base/memory.h"
#include "base/task.h"
#include "space/surface/bake.h"

static const float PATCH_CELLS = 8;
static const float PATCH_COSINE = 0.5F;
static const float OPPOSED_COSINE = -0.5F;
static const float LEAST_SPREAD = 0.5F; // square radii
static const uint32_t NONE = UINT32_MAX;

// The offset to a neighbour, or zero for one that is far off or faces the other way.
static vec3s offset_to(const skt_flood *flood, const skt_pending_node *node, uint32_t neighbour) {
    skt_surface_contact other = flood->nodes[node->neighbours[neighbour]].contact;
    vec3s offset = glms_vec3_sub(other.centre, node->contact.centre);
    bool is_alike = glms_vec3_norm(offset) <= 2 * flood->sphere.radius &&
                    glms_vec3_dot(other.normal, node->contact.normal) > OPPOSED_COSINE;
    return is_alike ? offset : SKT_ZERO;
}

// By the plane of the nodes within a body's length, so that stairs are floor and a moulding is
// wall. Their normals would mislead where each has come to rest on the same part of a step.
static uint8_t filtered_kind(const skt_flood *flood, const skt_pending_node *node) {
    vec3s sum = SKT_ZERO;
    for (uint32_t i = 0; i < node->count; i++) {
        vec3s offset = offset_to(flood, node, i);
        for (uint32_t k = 0; k < i; k++) {
            vec3s across = glms_vec3_cross(offset, offset_to(flood, node, k));
            sum = skt_along(sum, across, glm_signf(glms_vec3_dot(across, node->contact.normal)));
        }
    }
    // Nodes in a row, as along a beam, have no plane.
    float least = LEAST_SPREAD * flood->sphere.radius * flood->sphere.radius;
    vec3s normal = glms_vec3_norm(sum) > least ? glms_vec3_normalize(sum) : node->contact.normal;
    return (uint8_t)skt_surface_facing(normal);
}

typedef struct grouping {
    const skt_flood *flood;
    uint8_t *kinds;    // of each pending node
    uint32_t *numbers; // likewise: its place in the graph, or NONE
    uint32_t *pending; // for each place in the graph
    uint32_t placed;
} grouping;

static bool share_patch(const grouping *groups, uint32_t first, uint32_t other) {
    skt_surface_contact a = groups->flood->nodes[first].contact;
    skt_surface_contact b = groups->flood->nodes[other].contact;
    float side = PATCH_CELLS * groups->flood->cell;
    for (int axis = 0; axis < 3; axis++) {
        if (floorf(a.centre.raw[axis] / side) != floorf(b.centre.raw[axis] / side)) {
            return false;
        }
    }
    return groups->kinds[first] == groups->kinds[other] &&
           glms_vec3_dot(a.normal, b.normal) >= PATCH_COSINE;
}

static void place_node(grouping *groups, uint32_t node) {
    groups->numbers[node] = groups->placed;
    groups->pending[groups->placed++] = node;
}

static void grow_patch(skt_surfaces *surfaces, grouping *groups, uint32_t first) {
    uint32_t next = groups->placed;
    place_node(groups, first);
    for (; next < groups->placed; next++) {
        const skt_pending_node *node = &groups->flood->nodes[groups->pending[next]];
        surfaces->nodes[next] = (skt_surface_node){.contact = node->contact,
                                                   .patch = surfaces->patch_count,
                                                   .surface = groups->kinds[first]};
        for (uint32_t i = 0; i < node->count; i++) {
            uint32_t other = node->neighbours[i];
            if (groups->numbers[other] == NONE && share_patch(groups, first, other)) {
                place_node(groups, other);
            }
        }
    }
    surfaces->patch_count++;
}

static void fill_nodes(skt_surfaces *surfaces, grouping *groups) {
    const skt_flood *flood = groups->flood;
    for (uint32_t node = 0; node < flood->count; node++) {
        groups->kinds[node] = filtered_kind(flood, &flood->nodes[node]);
        groups->numbers[node] = NONE;
        skt_task_pause();
    }
    for (uint32_t node = 0; node < flood->count; node++) {
        if (groups->numbers[node] == NONE) {
            grow_patch(surfaces, groups, node);
            skt_task_pause();
        }
    }
    uint32_t total = 0;
    for (uint32_t place = 0; place < flood->count; place++) {
        const skt_pending_node *node = &flood->nodes[groups->pending[place]];
        for (uint32_t i = 0; i < node->count; i++) {
            surfaces->neighbours[total++] = groups->numbers[node->neighbours[i]];
        }
        surfaces->nodes[place + 1].first_neighbour = total;
    }
    surfaces->node_count = flood->count;
}

bool skt_group_nodes(skt_surfaces *surfaces, const skt_flood *flood) {
    size_t links = 0;
    for (uint32_t node = 0; node < flood->count; node++) {
        links += flood->nodes[node].count;
    }
    surfaces->nodes = skt_alloc((size_t)flood->count + 1, sizeof *surfaces->nodes);
    surfaces->neighbours = skt_alloc(links, sizeof *surfaces->neighbours);
    grouping groups = {.flood = flood,
                       .kinds = skt_alloc(flood->count, sizeof *groups.kinds),
                       .numbers = skt_alloc(flood->count, sizeof *groups.numbers),
                       .pending = skt_alloc(flood->count, sizeof *groups.pending)};
    bool has_room =
        surfaces->nodes && surfaces->neighbours && groups.kinds && groups.numbers && groups.pending;
    if (has_room) {
        fill_nodes(surfaces, &groups);
    }
    SKT_FREE_ALL(groups.kinds, groups.numbers, groups.pending);
    return has_room;
}

static void describe_patches(skt_surfaces *surfaces) {
    uint32_t node = 0;
    for (uint32_t index = 0; index < surfaces->patch_count; index++) {
        skt_patch *patch = &surfaces->patches[index];
        *patch = (skt_patch){
            .first_node = node, .component = NONE, .surface = surfaces->nodes[node].surface};
        vec3s sum = SKT_ZERO;
        for (; node < surfaces->node_count && surfaces->nodes[node].patch == index; node++) {
            vec3s centre = surfaces->nodes[node].contact.centre;
            skt_box spot = {centre, centre};
            sum = glms_vec3_add(sum, centre);
            patch->bounds = node > patch->first_node ? skt_box_join(patch->bounds, spot) : spot;
        }
        patch->centre = glms_vec3_divs(sum, (float)(node - patch->first_node));
    }
    surfaces->patches[surfaces->patch_count].first_node = node;
}

// Gives how many there are, and lists them too once they have room.
static uint32_t list_patch_neighbours(skt_surfaces *surfaces, uint32_t *last_seen_from) {
    memset(last_seen_from, UINT8_MAX, surfaces->patch_count * sizeof *last_seen_from);
    uint32_t total = 0;
    for (uint32_t index = 0; index < surfaces->patch_count; index++) {
        skt_patch *patch = &surfaces->patches[index];
        uint32_t end = surfaces->nodes[patch[1].first_node].first_neighbour;
        last_seen_from[index] = index;
        for (uint32_t i = surfaces->nodes[patch->first_node].first_neighbour; i < end; i++) {
            uint32_t other = surfaces->nodes[surfaces->neighbours[i]].patch;
            if (last_seen_from[other] != index) {
                last_seen_from[other] = index;
                if (surfaces->patch_neighbours) {
                    surfaces->patch_neighbours[total] = other;
                }
                total++;
            }
        }
        patch[1].first_neighbour = total;
    }
    return total;
}

static void label_component(skt_surfaces *surfaces, uint32_t first, uint32_t label,
                            uint32_t *stack) {
    uint32_t count = 0;
    stack[count++] = first;
    surfaces->patches[first].component = label;
    while (count > 0) {
        const skt_patch *patch = &surfaces->patches[stack[--count]];
        for (uint32_t i = patch->first_neighbour; i < patch[1].first_neighbour; i++) {
            uint32_t other = surfaces->patch_neighbours[i];
            if (surfaces->patches[other].component == NONE) {
                surfaces->patches[other].component = label;
                stack[count++] = other;
            }
        }
    }
}

bool skt_join_patches(skt_surfaces *surfaces) {
    surfaces->patches = skt_alloc((size_t)surfaces->patch_count + 1, sizeof *surfaces->patches);
    uint32_t *scratch = skt_alloc(surfaces->patch_count, sizeof *scratch);
    if (surfaces->patches && scratch) {
        describe_patches(surfaces);
        uint32_t total = list_patch_neighbours(surfaces, scratch);
        surfaces->patch_neighbours = skt_alloc(total, sizeof *surfaces->patch_neighbours);
    }
    if (surfaces->patches && scratch && surfaces->patch_neighbours) {
        list_patch_neighbours(surfaces, scratch);
        for (uint32_t index = 0; index < surfaces->patch_count; index++) {
            if (surfaces->patches[index].component == NONE) {
                label_component(surfaces, index, surfaces->component_count++, scratch);
            }
        }
    }
    skt_free(scratch);
    surfaces->only_part = (skt_graph_part){surfaces};
    surfaces->alone =
        (skt_graph_set){surfaces->sphere,      surfaces->cell,      surfaces->node_count,
                        surfaces->patch_count, surfaces->hub_count, 1,
                        &surfaces->only_part};
    return surfaces->patch_neighbours &&
           skt_build_kd_tree(&surfaces->node_tree, surfaces->nodes, sizeof *surfaces->nodes,
                             surfaces->node_count) &&
           skt_build_kd_tree(&surfaces->patch_tree, surfaces->patches, sizeof *surfaces->patches,
                             surfaces->patch_count);
}
