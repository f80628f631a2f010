// Spreads nodes over the crawl surface.
//
// From each node a body creeps four ways, until it has gone a cell or turned a corner, and leaves a
// node there unless a like one is near. Nodes so follow the surface, whatever the grid that finds
// them: both faces of a thin wall get their own, and so do the lips of a slit.
#include <string.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "base/task.h"
#include "space/surface/bake.h"

// In cells.
static const float COVER = 0.72F; // no point of a square grid is farther from a node
static const float LINK = 1.55F;  // takes in the diagonals
static const float STRIDE = 0.99F;

static const float CREEP = 0.7F;          // radii; too short to pass through anything
static const float ALIKE_COSINE = 0.7F;   // between normals
static const float ACROSS_COSINE = -0.1F; // likewise
static const float NEEDLESS_LINK = 1.15F; // a way round that is no longer than this does as well
static const float NEARLY_LEVEL = 0.8F;

// A survey's cells are this many times as wide. It must find this much more than the limit.
static const float SURVEY_SCALE = 32;
static const float SURVEY_MARGIN = 1.25F;

enum {
    MOST_NEARBY = 48,
    MOST_ALIKE = 3,      // in one spot, parted by walls; the bound ends the flood
    MOST_BY_CHOICE = 14, // neighbours; the rest are kept for links that hold the graph together
    FIRST_SLOTS = 1024,
    BLOCKS_AROUND = 8,
    FIRST_SURVEY_AT = 1 << 15, // nodes; there is another each time that they double
    MOST_SURVEY_NODES = 1 << 13,
};

typedef struct nearby {
    skt_ranked_node nodes[MOST_NEARBY]; // nearest first
    uint32_t count;
} nearby;

// Blocks are two links wide, so eight of them hold all that is within a link of a point.
static uint32_t slot_of(const skt_flood *flood, vec3s point, float shift, unsigned corner) {
    uint64_t hash = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        int64_t block = (int64_t)floorf(point.raw[axis] / (2 * LINK * flood->cell) + shift);
        hash = (hash << 21) + (uint64_t)(block + (corner >> axis & 1U));
    }
    return (uint32_t)skt_mix(hash) & (flood->slot_count - 1);
}

static void file_node(skt_flood *flood, uint32_t node) {
    uint32_t *slot = &flood->slots[slot_of(flood, flood->nodes[node].contact.centre, 0, 0)];
    flood->nodes[node].next_in_slot = *slot;
    *slot = node;
}

static bool make_room(skt_flood *flood) {
    if (!SKT_RESERVE(flood->nodes, flood->capacity, flood->count + 1)) {
        return false;
    }
    if (flood->count < flood->slot_count) {
        return true;
    }
    uint32_t slot_count = flood->slot_count ? 2 * flood->slot_count : FIRST_SLOTS;
    if (!SKT_RESIZE(flood->slots, slot_count)) {
        return false;
    }
    flood->slot_count = slot_count;
    memset(flood->slots, UINT8_MAX, slot_count * sizeof *flood->slots);
    for (uint32_t node = 0; node < flood->count; node++) {
        file_node(flood, node);
    }
    return true;
}

static bool is_among(const uint32_t *items, uint32_t count, uint32_t item) {
    for (uint32_t i = 0; i < count; i++) {
        if (items[i] == item) {
            return true;
        }
    }
    return false;
}

static void find_nearby(const skt_flood *flood, vec3s point, nearby *found) {
    uint32_t slots[BLOCKS_AROUND];
    found->count = 0;
    for (unsigned corner = 0; corner < BLOCKS_AROUND && flood->count > 0; corner++) {
        slots[corner] = slot_of(flood, point, -0.5F, corner);
        if (is_among(slots, corner, slots[corner])) {
            continue;
        }
        for (uint32_t node = flood->slots[slots[corner]]; node != SKT_NO_SURFACE_NODE;
             node = flood->nodes[node].next_in_slot) {
            float distance = glms_vec3_distance(flood->nodes[node].contact.centre, point);
            if (distance <= LINK * flood->cell) {
                skt_ranked_node near = {node, distance};
                SKT_RANK(found->nodes, found->count, MOST_NEARBY, distance, near);
            }
        }
    }
}

static bool are_linked(const skt_flood *flood, uint32_t a, uint32_t b) {
    return is_among(flood->nodes[a].neighbours, flood->nodes[a].count, b);
}

static void add_link(skt_flood *flood, uint32_t a, uint32_t b) {
    flood->nodes[a].neighbours[flood->nodes[a].count++] = b;
    flood->nodes[b].neighbours[flood->nodes[b].count++] = a;
}

static bool try_link(skt_flood *flood, uint32_t a, uint32_t b, uint32_t most) {
    const skt_pending_node *nodes = flood->nodes;
    if (nodes[a].count >= most || nodes[b].count >= most ||
        !skt_can_crawl(&flood->sphere, nodes[a].contact, nodes[b].contact, NULL, NULL)) {
        return false;
    }
    add_link(flood, a, b);
    return true;
}

// Whether a neighbour of both makes a way between two nodes that is no longer than `longest`.
static bool has_way_round(const skt_flood *flood, uint32_t a, uint32_t b, float longest) {
    const skt_pending_node *nodes = flood->nodes;
    for (uint32_t i = 0; i < nodes[a].count; i++) {
        uint32_t via = nodes[a].neighbours[i];
        float length = glms_vec3_distance(nodes[a].contact.centre, nodes[via].contact.centre) +
                       glms_vec3_distance(nodes[via].contact.centre, nodes[b].contact.centre);
        if (length <= longest && are_linked(flood, b, via)) {
            return true;
        }
    }
    return false;
}

// `parent` can walk to the contact, or is SKT_NO_SURFACE_NODE.
static void add_node(skt_flood *flood, skt_surface_contact contact, uint32_t parent,
                     const nearby *near) {
    if (flood->count == SKT_MOST_SURFACE_NODES || !make_room(flood)) {
        flood->status = flood->count == SKT_MOST_SURFACE_NODES ? SKT_LIMIT : SKT_NO_MEMORY;
        return;
    }
    uint32_t node = flood->count++;
    flood->nodes[node] = (skt_pending_node){.contact = contact};
    file_node(flood, node);
    if (parent != SKT_NO_SURFACE_NODE) {
        add_link(flood, node, parent);
    }
    for (uint32_t i = 0; i < near->count; i++) {
        uint32_t other = near->nodes[i].node;
        if (other != parent &&
            !has_way_round(flood, node, other, NEEDLESS_LINK * near->nodes[i].distance)) {
            try_link(flood, node, other, MOST_BY_CHOICE);
        }
    }
}

static bool covers(const skt_flood *flood, uint32_t node, skt_surface_contact contact) {
    skt_surface_contact own = flood->nodes[node].contact;
    return glms_vec3_dot(own.normal, contact.normal) >= ALIKE_COSINE &&
           glms_vec3_distance(own.centre, contact.centre) <= COVER * flood->cell;
}

static bool is_covered_from(const skt_flood *flood, uint32_t node, skt_surface_contact contact) {
    for (uint32_t i = 0; i < flood->nodes[node].count; i++) {
        if (covers(flood, flood->nodes[node].neighbours[i], contact)) {
            return true;
        }
    }
    return covers(flood, node, contact);
}

// Sees that the graph leads from a node to a contact that was crept to from it.
static void settle(skt_flood *flood, uint32_t from, skt_surface_contact contact) {
    if (is_covered_from(flood, from, contact)) {
        return;
    }
    nearby near;
    find_nearby(flood, contact.centre, &near);
    uint32_t alike = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t other = near.nodes[i].node;
        if (covers(flood, other, contact)) {
            if (has_way_round(flood, from, other, INFINITY) ||
                try_link(flood, from, other, SKT_MOST_NEIGHBOURS)) {
                return;
            }
            alike++;
        }
    }
    if (alike < MOST_ALIKE && flood->nodes[from].count < SKT_MOST_NEIGHBOURS &&
        skt_can_crawl(&flood->sphere, flood->nodes[from].contact, contact, NULL, NULL)) {
        add_node(flood, contact, from, &near);
    }
}

static bool take_step(const skt_crawl_sphere *sphere, skt_surface_contact from, vec3s step,
                      skt_surface_contact *to) {
    static const struct {
        float share, rise; // of the step; in radii
    } tries[] = {
        {1, 0.015F},  // a wall that is met is then nearer than the floor, and is climbed
        {1, 0},       // along one that may not be
        {0.5F, 0.4F}, // out of a wedge, on to its other side
    };
    for (size_t i = 0; i < SKT_COUNT_OF(tries); i++) {
        vec3s target = skt_along(from.centre, step, tries[i].share);
        target = skt_along(target, from.normal, tries[i].rise * sphere->radius);
        if (skt_project(sphere, target, 2 * sphere->radius, to)) {
            return true;
        }
    }
    return false;
}

// Gives whether it went a whole cell.
static bool creep(skt_flood *flood, uint32_t from, vec3s heading) {
    float steps = ceilf(flood->cell / (CREEP * flood->sphere.radius));
    skt_surface_contact start = flood->nodes[from].contact;
    skt_surface_contact at = start;
    for (int i = 0; i <= (int)steps; i++) {
        skt_surface_contact next;
        if (!take_step(&flood->sphere, at, glms_vec3_scale(heading, flood->cell / steps), &next)) {
            break;
        }
        // The mouth of a slit hands a body from lip to lip. That is no corner, and it creeps on.
        if (glms_vec3_dot(next.normal, at.normal) < ACROSS_COSINE) {
            settle(flood, from, next);
            start.normal = next.normal;
        }
        at = next;
        if (glms_vec3_dot(at.normal, start.normal) < ALIKE_COSINE ||
            glms_vec3_distance(at.centre, start.centre) >= STRIDE * flood->cell) {
            break;
        }
        heading = skt_direction_or(skt_in_plane(heading, at.normal), heading);
    }
    settle(flood, from, at);
    return glms_vec3_distance(at.centre, start.centre) >= STRIDE * flood->cell;
}

// Gives whether the surface is open for a cell all round.
static bool spread_from(skt_flood *flood, uint32_t node) {
    skt_surface_contact contact = flood->nodes[node].contact;
    vec3s axis = fabsf(contact.normal.y) > NEARLY_LEVEL ? skt_xyz(1, 0, 0) : SKT_UP;
    vec3s heading = glms_vec3_normalize(skt_in_plane(axis, contact.normal));
    bool is_open = true;
    for (int side = 0; side < 4 && flood->status == SKT_OK; side++) {
        is_open &= creep(flood, node, heading);
        heading = glms_vec3_cross(contact.normal, heading);
    }
    return is_open;
}

// A level may have far more surface than is within reach, such as a sky. A coarse flood tells
// quickly whether the open stretches alone would pass the limit.
static bool survey_finds_too_much(const skt_flood *flood, skt_surface_contact from) {
    const float enough = SURVEY_MARGIN * SKT_MOST_SURFACE_NODES / (SURVEY_SCALE * SURVEY_SCALE);
    skt_flood survey = {.sphere = flood->sphere, .cell = SURVEY_SCALE * flood->cell};
    add_node(&survey, from, SKT_NO_SURFACE_NODE, &(nearby){0});
    float open_cells = 0;
    while (survey.spread < survey.count && survey.count < MOST_SURVEY_NODES &&
           survey.status == SKT_OK && open_cells <= enough) {
        open_cells += spread_from(&survey, survey.spread++) ? 1 : 0;
    }
    skt_flood_free(&survey);
    return open_cells > enough;
}

static bool is_due_a_survey(const skt_flood *flood) {
    bool has_doubled = (flood->spread & (flood->spread - 1)) == 0;
    return flood->expected > SKT_MOST_SURFACE_NODES && flood->spread >= FIRST_SURVEY_AT &&
           has_doubled;
}

void skt_flood_from(skt_flood *flood, skt_surface_contact seed) {
    nearby near;
    find_nearby(flood, seed.centre, &near);
    for (uint32_t i = 0; i < near.count; i++) {
        if (skt_can_crawl(&flood->sphere, seed, flood->nodes[near.nodes[i].node].contact, NULL,
                          NULL)) {
            return;
        }
    }
    add_node(flood, seed, SKT_NO_SURFACE_NODE, &near);
    while (flood->spread < flood->count && flood->status == SKT_OK) {
        spread_from(flood, flood->spread++);
        skt_task_pause();
        if (!skt_bake_progress_tell(flood->bake_progress, flood->spread, flood->expected)) {
            flood->status = SKT_CANCELLED;
        } else if (is_due_a_survey(flood) &&
                   survey_finds_too_much(flood, flood->nodes[flood->count - 1].contact)) {
            flood->status = SKT_LIMIT;
        }
    }
}

void skt_flood_free(skt_flood *flood) {
    skt_free(flood->nodes);
    skt_free(flood->slots);
}
