// Sites on a surface graph: some of each patch's nodes. Ways are measured from patch to patch; but
// a door may cut a patch in two, so near obstacles and areas they go from node to node.
#include "space/surface/crawl.h"
#include "space/surface/graph_set.h"

// In metres. Searching all of a large graph for a way round a shut door would take milliseconds.
#define LONGEST_DETOUR 40.0F

// A cell is a patch, or with this bit a node.
static const uint32_t IS_NODE = 1U << 31U;

typedef struct survey {
    const skt_space *space;
    skt_edited_graph graph;
    const skt_site_query *query;
    skt_sites *sites;
    float share;    // of the nodes that are sites
    bool is_inside; // the level, and so not interested in its outside
} survey;

// In cells: the longest edge of the graph.
static const float LONGEST_EDGE = 1.6F;

// Whether a box touches an obstacle's bounds, or an area that bars crawling.
static bool is_near_a_bar(const skt_space *space, skt_box box) {
    const skt_nav_edits *edits = &space->edits;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_boxes_touch(box, skt_obb_bounds(edits->obstacles[i]))) {
            return true;
        }
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        if (!(edits->areas[i].moves >> SKT_MOVE_CRAWL & 1U) &&
            skt_boxes_touch(box, edits->areas[i].box)) {
            return true;
        }
    }
    return false;
}

// Whether a segment comes within `margin` of one of those.
static bool is_shut(const skt_space *space, vec3s from, vec3s to, float margin) {
    const skt_nav_edits *edits = &space->edits;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_segment_meets_obb(from, to, edits->obstacles[i], margin)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        if (!(edits->areas[i].moves >> SKT_MOVE_CRAWL & 1U) &&
            skt_segment_meets_box(from, to, edits->areas[i].box, margin)) {
            return true;
        }
    }
    return false;
}

// Whether an edge from within a box may be shut.
static bool may_be_shut(const skt_space *space, skt_box box) {
    const skt_graph_set *surfaces = space->baked;
    return is_near_a_bar(
        space, skt_box_grown(box, LONGEST_EDGE * surfaces->cell + surfaces->sphere.radius / 2));
}

static bool is_divided(const skt_space *space, uint32_t patch) {
    const skt_graph_part *part = skt_part_with_patch(space->baked, patch);
    const skt_patch *own = skt_patch_in(part, patch);
    // Another piece may divide it too.
    for (uint32_t i = own->first_node; part->seam_count > 0 && i < own[1].first_node; i++) {
        if (skt_mark_of_node(part, part->first_node + i) == SKT_BURIED) {
            return true;
        }
    }
    return may_be_shut(space,
                       part->is_posed ? skt_posed_box(part->pose, own->bounds) : own->bounds);
}

static uint32_t cell_of(const skt_space *space, uint32_t node) {
    uint32_t patch = skt_patch_with(space->baked, node);
    return is_divided(space, patch) ? node | IS_NODE : patch;
}

static uint32_t patch_of(const skt_graph_set *surfaces, uint32_t cell) {
    return cell & IS_NODE ? skt_patch_with(surfaces, cell & ~IS_NODE) : cell;
}

static skt_site site_of(skt_surface_contact contact, float radius, uint32_t cell) {
    return (skt_site){skt_feet_of(contact, radius), contact.normal, cell,
                      (uint8_t)skt_surface_facing(contact.normal)};
}

static float survey_patch(uint32_t index, float distance, void *user) {
    (void)distance;
    const survey *self = user;
    const skt_graph_set *surfaces = self->graph.surfaces;
    const skt_graph_part *part = skt_part_with_patch(surfaces, index);
    const skt_patch *patch = skt_patch_in(part, index);
    if (!(self->query->kinds >> patch->surface & 1U)) {
        return INFINITY;
    }

    // The rounding varies, so that small patches get their share between them.
    uint32_t size = patch[1].first_node - patch->first_node;
    float phase = (float)(index * 2654435769U >> 16U) / (1U << 16U);
    uint32_t count = (uint32_t)(self->share * (float)size + phase);
    bool is_checked = !self->is_inside || patch->surface == SKT_SURFACE_FLOOR;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = part->first_node + patch->first_node +
                        (uint32_t)(((float)i + 0.5F) * (float)size / (float)count);
        skt_surface_contact contact = skt_node_contact(surfaces, node);
        skt_site site = site_of(contact, surfaces->sphere.radius, cell_of(self->space, node));
        if (site.surface != patch->surface ||
            glms_vec3_distance(site.feet, self->query->centre) > self->query->radius ||
            skt_mark_of_node(part, node) == SKT_BURIED ||
            skt_contact_is_barred(&self->graph, contact)) {
            continue;
        }
        if (!is_checked && skt_is_outside(surfaces, contact.centre)) {
            break;
        }
        is_checked = true;
        skt_add_site(self->sites, self->query, site);
    }
    return INFINITY;
}

static void list(const skt_space *space, const skt_site_query *query, skt_sites *sites) {
    const skt_graph_set *surfaces = space->baked;
    float across = glm_min(surfaces->cell / query->spacing, 1);
    vec3s knee = skt_along(query->centre, SKT_UP, surfaces->sphere.radius);
    survey self = {space, skt_graph_of(space), query,
                   sites, across * across,     !skt_is_outside(surfaces, knee)};
    skt_each_patch_near(surfaces, query->centre, query->radius + SKT_PATCH_REACH * surfaces->cell,
                        survey_patch, &self);
}

static bool find(const skt_space *space, const skt_site_query *query, skt_site *site) {
    skt_edited_graph graph = skt_graph_of(space);
    skt_surface_contact contact;
    bool is_close =
        skt_contact_near(&graph.sphere, query->centre, SKT_UP, graph.sphere.radius, &contact) &&
        query->kinds >> skt_surface_facing(contact.normal) & 1U &&
        !skt_crawl_is_barred(&graph.terrain, contact, graph.sphere.radius);
    float radius = graph.sphere.radius;
    if (!is_close) {
        radius = graph.surfaces->sphere.radius;
        if (!skt_surface_nearest(&graph, query->centre, query->radius, query->kinds, &contact)) {
            return false;
        }
    }

    uint32_t node;
    if (!skt_find_node(&graph, contact, &node) &&
        skt_surface_nodes_near(graph.surfaces, contact.centre, INFINITY, &node, 1) == 0) {
        return false;
    }
    *site = site_of(contact, radius, cell_of(space, node));
    return true;
}

static skt_connection connection(const skt_space *space, const skt_site *from, const skt_site *to) {
    const skt_graph_set *surfaces = space->baked;
    if (skt_patch_component(surfaces, patch_of(surfaces, from->cell)) !=
        skt_patch_component(surfaces, patch_of(surfaces, to->cell))) {
        return SKT_APART;
    }
    return space->edits.obstacle_count + space->edits.area_count > 0 || surfaces->part_count > 1
               ? SKT_MAYBE_JOINED
               : SKT_JOINED;
}

// A way goes from centre to centre, but to a site it comes straight from the last but one.
static float length_to(skt_distance_map *map, const skt_way_in *from, const skt_site *to) {
    (void)map;
    vec3s before = from->length > 0 ? from->before : from->point;
    return from->length - glms_vec3_distance(before, from->point) +
           glms_vec3_distance(before, to->feet);
}

static void go_on(skt_distance_map *map, const skt_way_in *from, uint32_t cell, vec3s centre) {
    float stride = glms_vec3_distance(from->point, centre);
    skt_way_in next = skt_way_to_point(cell, 0, centre, from->length + stride);
    next.before = from->point;
    skt_offer_way_in(map, next, stride, from->length);
}

// From the node itself, or from its whole patch.
static void leave_node(skt_distance_map *map, const skt_way_in *from, uint32_t index) {
    const skt_graph_set *surfaces = map->space->baked;
    vec3s centre = skt_node_contact(surfaces, index).centre;
    uint32_t patch = skt_patch_with(surfaces, index);
    bool is_alone = from->cell & IS_NODE;
    bool is_by_a_bar = is_alone && may_be_shut(map->space, (skt_box){centre, centre});
    skt_neighbours neighbours = skt_node_neighbours(surfaces, index);
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        bool shares_patch = skt_patch_with(surfaces, next) == patch;
        if (shares_patch && !is_alone) {
            continue;
        }
        vec3s there = skt_node_contact(surfaces, next).centre;
        uint32_t cell = shares_patch ? next | IS_NODE : cell_of(map->space, next);
        if (!(is_by_a_bar && is_shut(map->space, centre, there, surfaces->sphere.radius / 2)) &&
            skt_mark_of_node(skt_part_with_node(surfaces, next), next) != SKT_BURIED) {
            go_on(map, from, cell, cell & IS_NODE ? there : skt_patch_centre(surfaces, cell));
        }
    }
}

static void expand(skt_distance_map *map, const skt_way_in *from) {
    const skt_graph_set *surfaces = map->space->baked;
    if (from->cell & IS_NODE) {
        leave_node(map, from, from->cell & ~IS_NODE);
        return;
    }
    skt_neighbours neighbours = skt_patch_neighbours(surfaces, from->cell);
    const skt_patch *patch = skt_patch_in(neighbours.part, from->cell);
    bool borders_on_nodes = false;
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        if (is_divided(map->space, next)) {
            borders_on_nodes = true;
        } else {
            go_on(map, from, next, skt_patch_centre(surfaces, next));
        }
    }
    for (uint32_t i = patch->first_node; borders_on_nodes && i < patch[1].first_node; i++) {
        leave_node(map, from, neighbours.part->first_node + i);
    }
}

const skt_site_ops skt_surface_sites = {list,   find,      NULL,          connection,
                                        expand, length_to, LONGEST_DETOUR};
