#include "space/navmesh/links/ledge_edges.h"

#include "base/memory.h"
#include "space/navmesh/links/leap.h"
#include "space/navmesh/links/true_edge.h"
#include "space/navmesh/mesh/flat.h"

// In radii. A hole in the mesh is wider than the spacing, so none slips between two run-ups.
static const float SPACING = 1.5F;
static const float END_MARGIN = 0.05F;

static const float LEAST_ALIGNMENT = 0.966F; // the cosine of 15 degrees

static vec3s outward_of(vec3s a, vec3s b) {
    vec3s along = glms_vec3_normalize(skt_flat_offset(a, b));
    return skt_xyz(-along.z, 0, along.x);
}

skt_place skt_ledge_edge_sample(const skt_navmesh *mesh, const skt_ledge_edge *edge,
                                uint32_t index) {
    float margin = END_MARGIN * mesh->size.radius / skt_flat_distance(edge->a, edge->b);
    float share = edge->samples == 1
                      ? 0.5F
                      : glm_lerp(margin, 1 - margin, (float)index / (float)(edge->samples - 1));
    skt_place place = {skt_on_segment(edge->a, edge->b, share), edge->poly};
    skt_nav_ground(mesh, &place);
    return place;
}

// False if none of the edge is within the bounds.
static bool clip_edge(const skt_navmesh *mesh, skt_box bounds, skt_poly_id poly, uint32_t edge,
                      skt_ledge_edge *found) {
    skt_ring ring = skt_ring_of(mesh, poly);
    vec3s a = ring.edges[edge].start;
    vec3s b = skt_edge_end(ring, edge);
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; axis += 2) {
        float span = b.raw[axis] - a.raw[axis];
        float low = bounds.min.raw[axis] - a.raw[axis];
        float high = bounds.max.raw[axis] - a.raw[axis];
        if (span != 0) {
            enter = glm_max(enter, glm_min(low / span, high / span));
            leave = glm_min(leave, glm_max(low / span, high / span));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    float radii = (leave - enter) * skt_flat_distance(a, b) / mesh->size.radius;
    if (radii <= END_MARGIN) {
        return false;
    }
    // In a passage, only the middle of an edge may be clear of the walls.
    uint32_t samples = radii < 1 ? 1 : 1 + (uint32_t)glm_max(ceilf(radii / SPACING), 2);
    *found = (skt_ledge_edge){.poly = poly,
                              .edge = edge,
                              .a = skt_on_segment(a, b, enter),
                              .b = skt_on_segment(a, b, leave),
                              .outward = outward_of(a, b),
                              .samples = samples};
    return true;
}

static bool is_walled(const skt_navmesh *mesh, const skt_ledge_edge *edge) {
    for (uint32_t i = 0; i < edge->samples; i++) {
        if (!skt_faces_wall(mesh, skt_ledge_edge_sample(mesh, edge, i).position, edge->outward)) {
            return false;
        }
    }
    return true;
}

// The mesh's outline wanders a little about the real edge, and a leap askew would be longer.
static void square_to_real_edge(const skt_navmesh *mesh, skt_ledge_edge *edge) {
    if (edge->samples < 3) {
        return;
    }
    uint32_t first = edge->samples / 4;
    vec3s a = skt_ledge_edge_sample(mesh, edge, first).position;
    vec3s b = skt_ledge_edge_sample(mesh, edge, edge->samples - 1 - first).position;
    a = skt_along(a, edge->outward, skt_true_edge_distance(mesh, a, edge->outward));
    b = skt_along(b, edge->outward, skt_true_edge_distance(mesh, b, edge->outward));
    vec3s real = outward_of(a, b);
    if (skt_flat_dot(real, edge->outward) > LEAST_ALIGNMENT) {
        edge->outward = real;
    }
}

typedef struct listing {
    skt_nearby *nearby;
    skt_ledge_edges *ledge_edges;
    bool out_of_memory;
} listing;

static void add_edges(listing *self, skt_poly_id poly) {
    const skt_navmesh *mesh = self->nearby->mesh;
    skt_ledge_edges *list = self->ledge_edges;
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count && !skt_nav_is_low(mesh, poly); i++) {
        skt_ledge_edge edge;
        if (!skt_is_open(mesh, &ring.edges[i]) || !clip_edge(mesh, list->bounds, poly, i, &edge)) {
            continue;
        }
        skt_focus_nearby(self->nearby, edge.a, edge.b);
        if (self->nearby->count > 0 && !is_walled(mesh, &edge)) {
            square_to_real_edge(mesh, &edge);
            self->out_of_memory |= !SKT_APPEND(list->items, list->count, list->capacity, edge);
        }
    }
}

static void add_tile(uint32_t tile, void *user) {
    listing *self = user;
    const skt_mesh_part *leaving = self->nearby->leaving;
    if (leaving && (tile < leaving->first_tile || tile >= leaving->seam_tile)) {
        return;
    }
    for (uint32_t i = 0; i < self->nearby->mesh->tiles[tile].poly_count; i++) {
        add_edges(self, skt_poly_id_of(tile, i));
    }
}

bool skt_find_ledge_edges(skt_nearby *nearby, skt_ledge_edges *ledge_edges) {
    listing self = {nearby, ledge_edges};
    skt_each_tile_near(nearby->mesh, ledge_edges->bounds, 0, add_tile, &self);
    return !self.out_of_memory;
}
