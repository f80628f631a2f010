// Sites on a navmesh: a square lattice over the floor, and a row along each wall, where cover is.
#include "space/navmesh/search/navmesh_sites.h"
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/rough_height.h"
#include "space/navmesh/mesh/string_tree.h"

// In metres: how far in from its wall a site lies, so that it is plainly on the floor.
static const float WALL_INSET = 0.02F;

typedef struct survey {
    const skt_navmesh *mesh;
    const skt_site_query *query;
    skt_sites *sites;
    skt_box bounds; // of the ball
} survey;

static void refine(const skt_space *space, skt_site *site) {
    skt_place place = {site->feet, site->cell};
    site->normal = skt_nav_ground(space->mesh, &place);
    site->feet = place.position;
    site->is_rough = false;
}

// The real ground costs a ray, which most sites never need.
static void add(const survey *self, skt_poly_id poly, vec3s point) {
    float radius = self->query->radius;
    if (skt_flat_distance2(point, self->query->centre) <= radius * radius) {
        bool is_rough = !skt_poly_of(self->mesh, poly)->flat;
        point.y = is_rough ? skt_rough_height(self->mesh, poly, point) : point.y;
        skt_add_site(self->sites, self->query,
                     (skt_site){point, SKT_UP, poly, SKT_SURFACE_FLOOR, is_rough});
    }
}

// The lattice's lines from `low` up to but not including `high`. They lie half a spacing off whole
// multiples, where a level's own edges often are.
typedef struct lines {
    float first;
    int count;
} lines;

static lines lines_between(const survey *self, int axis, float low, float high) {
    float spacing = self->query->spacing;
    float first = ceilf(glm_max(low, self->bounds.min.raw[axis]) / spacing - 0.5F);
    float end = ceilf(glm_min(high, self->bounds.max.raw[axis]) / spacing - 0.5F);
    return (lines){first + 0.5F, end > first ? (int)(end - first) : 0};
}

static float line_at(const survey *self, lines all, int index) {
    return (all.first + (float)index) * self->query->spacing;
}

static void line_wall(const survey *self, skt_poly_id poly, vec3s a, vec3s b) {
    vec3s span = skt_flat_offset(a, b);
    int axis = fabsf(span.x) >= fabsf(span.z) ? 0 : 2;
    lines crossed = lines_between(self, axis, glm_min(a.raw[axis], b.raw[axis]),
                                  glm_max(a.raw[axis], b.raw[axis]));
    for (int i = 0; i < crossed.count; i++) {
        float share = (line_at(self, crossed, i) - a.raw[axis]) / span.raw[axis];
        vec3s inwards = skt_direction_or(skt_xyz(span.z, 0, -span.x), SKT_ZERO);
        vec3s point = skt_along(skt_on_segment(a, b, share), inwards, WALL_INSET);
        if (skt_ring_holds(skt_ring_of(self->mesh, poly), point)) {
            add(self, poly, point);
        }
    }
}

static void fill_row(const survey *self, skt_poly_id poly, float z) {
    skt_ring ring = skt_ring_of(self->mesh, poly);
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s a = ring.edges[i].start;
        vec3s b = skt_edge_end(ring, i);
        if ((a.z <= z) != (b.z <= z)) {
            float x = a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z);
            low = glm_min(low, x);
            high = glm_max(high, x);
        }
    }
    lines columns = lines_between(self, 0, low, high);
    for (int i = 0; i < columns.count; i++) {
        add(self, poly, skt_xyz(line_at(self, columns, i), ring.edges[0].start.y, z));
    }
}

static void survey_polygon(uint32_t tile, uint32_t index, void *user) {
    const survey *self = user;
    skt_poly_id poly = skt_poly_id_of(tile, index);
    skt_box box = self->mesh->tiles[tile].bounds[index];
    if (skt_island_of(self->mesh, poly) == SKT_NO_ISLAND ||
        skt_distance_to_box(box, self->query->centre) >
            self->query->radius + skt_storey_margin(self->mesh)) {
        return;
    }
    lines rows = lines_between(self, 2, box.min.z, box.max.z);
    for (int i = 0; i < rows.count; i++) {
        fill_row(self, poly, line_at(self, rows, i));
    }
    skt_ring ring = skt_ring_of(self->mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour == SKT_NO_POLY) {
            line_wall(self, poly, ring.edges[i].start, skt_edge_end(ring, i));
        }
    }
}

static void list(const skt_space *space, const skt_site_query *query, skt_sites *sites) {
    skt_box ball = skt_box_grown((skt_box){query->centre, query->centre}, query->radius);
    survey self = {space->mesh, query, sites, ball};
    if (space->mesh->poly_count > 0) {
        skt_polys_touching(space->mesh, skt_box_grown(ball, skt_storey_margin(space->mesh)),
                           survey_polygon, &self);
    }
}

static bool find(const skt_space *space, const skt_site_query *query, skt_site *site) {
    skt_place place;
    if (!skt_nav_nearest(space->mesh, query->centre, query->radius, &place)) {
        return false;
    }
    *site = (skt_site){place.position, SKT_UP, place.poly, SKT_SURFACE_FLOOR, true};
    return true;
}

static skt_connection connection(const skt_space *space, const skt_site *from, const skt_site *to) {
    return skt_nav_reachable(space->mesh, from->cell, to->cell) ? SKT_JOINED : SKT_APART;
}

// Rounding can send the string to a point that is right on the portal round its far end.
static float length_through(const skt_string_node *nodes, skt_string_funnel funnel, vec3s point) {
    const skt_string_node *right = &nodes[funnel.right];
    const skt_string_node *left = &nodes[funnel.left];
    float by_an_end = glm_min(right->length + glms_vec3_distance(right->position, point),
                              left->length + glms_vec3_distance(left->position, point));
    return glm_min(skt_string_length(nodes, funnel, point), by_an_end);
}

static float length_to(skt_distance_map *map, const skt_way_in *from, const skt_site *to) {
    return length_through(map->strings.nodes, from->funnel, to->feet);
}

// The strings have room, here and below.
static void cross_portal(skt_distance_map *map, const skt_way_in *from, skt_crossing crossing) {
    skt_string_funnel funnel = skt_advance_funnel(&map->strings, from->funnel, crossing);
    const skt_string_node *nodes = map->strings.nodes;
    vec3s middle = skt_middle_of(crossing);
    skt_way_in next = {crossing.right->neighbour,
                       crossing.right->portal,
                       {nodes[funnel.right].length, nodes[funnel.left].length,
                        length_through(nodes, funnel, middle)},
                       middle,
                       .funnel = funnel};
    vec3s apex = nodes[funnel.apex].position;
    vec3s nearest = skt_closest_on_segment(crossing.right->start, *crossing.left, apex);
    float spread = glms_vec3_distance(middle, *crossing.left);
    float least = nodes[funnel.apex].length + skt_flat_distance(apex, nearest);
    skt_offer_way_in(map, next, spread, glm_max(least, next.ranks[2] - spread));
}

// Strings start afresh at each landing. `kind` and the link's index tell it from all others.
static void take_links(skt_distance_map *map, const skt_way_in *from, skt_link_run run,
                       uint64_t kind) {
    skt_string_tree *strings = &map->strings;
    for (uint32_t i = run.first; i < run.end; i++) {
        const skt_link *link = &run.links[i];
        vec3s apex = strings->nodes[from->funnel.apex].position;
        float share = skt_share_along(link->from[0], link->from[1], apex);
        vec3s take_off = skt_on_segment(link->from[0], link->from[1], share);
        vec3s landing = skt_on_segment(link->to[0], link->to[1], share);
        float length = length_through(strings->nodes, from->funnel, take_off) +
                       glms_vec3_distance(take_off, landing);
        uint32_t root = strings->count++;
        strings->nodes[root] = (skt_string_node){landing, length, root};
        skt_way_in next = skt_way_to_point(link->to_poly, (kind + 1) << 32U | i, landing, length);
        next.funnel = (skt_string_funnel){root, root, root};
        skt_offer_way_in(map, next, 0, length);
    }
}

static void expand(skt_distance_map *map, const skt_way_in *from) {
    const skt_navmesh *mesh = map->space->mesh;
    skt_ring ring = skt_ring_of(mesh, from->cell);
    skt_link_run found = skt_generated_links_from(mesh, from->cell);
    skt_link_run by_hand = skt_hand_links_from(mesh, from->cell);
    uint32_t more = 2 * ring.count + found.end - found.first + by_hand.end - by_hand.first;
    if (!SKT_RESERVE(map->strings.nodes, map->strings.capacity, map->strings.count + more)) {
        map->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour != SKT_NO_POLY && ring.edges[i].portal != from->entrance) {
            cross_portal(map, from, skt_crossing_of(ring, i));
        }
    }
    take_links(map, from, found, from->cell >> SKT_POLY_BITS);
    take_links(map, from, by_hand, skt_tile_count(mesh));
}

const skt_site_ops skt_navmesh_sites = {list,   find,      refine,  connection,
                                        expand, length_to, INFINITY};
