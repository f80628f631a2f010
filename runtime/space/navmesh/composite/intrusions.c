// Where one level stands on another's floor, that floor is barred, and so ends a radius short of
// the guest's own. Bridges then join the two as they join any parts.
#include "base/memory.h"
#include "geometry/flat/map.h"
#include "space/navmesh/composite.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/level_triangles.h"

// In metres.
static const float FLUSH = 0.05F; // floor that is no lower than this under another covers it
static const float TOUCH = 0.02F;

enum {
    MOST_BOXES = 128 // for one guest; beyond that they are merged
};

typedef struct survey {
    const skt_navmesh *mesh;
    const skt_geometry *guest;
    skt_pose pose;
    bool prevails;
    skt_box boxes[MOST_BOXES]; // in the guest's space
    uint32_t box_count;

    // A convex shape of the guest's, in the mesh's space.
    vec3s corners[4];
    uint32_t corner_count;
    bool intrudes;
} survey;

static bool is_apart_along(const survey *self, skt_ring ring, vec3s edge) {
    vec3s axis = skt_direction_or(skt_xyz(edge.z, 0, -edge.x), SKT_ZERO);
    float low[] = {INFINITY, INFINITY};
    float high[] = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < ring.count + self->corner_count; i++) {
        bool is_guest = i >= ring.count;
        vec3s corner = is_guest ? self->corners[i - ring.count] : ring.edges[i].start;
        low[is_guest] = glm_min(low[is_guest], skt_flat_dot(corner, axis));
        high[is_guest] = glm_max(high[is_guest], skt_flat_dot(corner, axis));
    }
    return !glms_vec3_eq(axis, 0) && (low[0] > high[1] - TOUCH || low[1] > high[0] - TOUCH);
}

// By the separating axis test, as seen from above.
static void test_poly(uint32_t tile, uint32_t index, void *user) {
    survey *self = user;
    const skt_navmesh *mesh = self->mesh;
    skt_poly_id poly = skt_poly_id_of(tile, index);
    skt_ring ring = skt_ring_of(mesh, poly);
    bool is_apart = self->intrudes || skt_island_of(mesh, poly) == SKT_NO_ISLAND;
    for (uint32_t i = 0; i < ring.count && !is_apart; i++) {
        is_apart =
            is_apart_along(self, ring, glms_vec3_sub(skt_edge_end(ring, i), ring.edges[i].start));
    }
    for (uint32_t i = 0; i < self->corner_count && !is_apart; i++) {
        vec3s next = self->corners[(i + 1) % self->corner_count];
        is_apart = is_apart_along(self, ring, glms_vec3_sub(next, self->corners[i]));
    }
    self->intrudes |= !is_apart;
}

static bool holds(skt_box outer, skt_box inner) {
    return skt_box_holds(outer, inner.min) && skt_box_holds(outer, inner.max);
}

static void add_box(survey *self, skt_box box) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->box_count; i++) {
        if (holds(self->boxes[i], box)) {
            return;
        }
    }
    for (uint32_t i = 0; i < self->box_count; i++) {
        if (!holds(box, self->boxes[i])) {
            self->boxes[kept++] = self->boxes[i];
        }
    }
    self->box_count = kept < MOST_BOXES ? kept + 1 : kept;
    self->boxes[self->box_count - 1] =
        kept < MOST_BOXES ? box : skt_box_join(box, self->boxes[kept - 1]);
}

// `box` is round the corners, which are in the guest's space.
static void test_shape(survey *self, const vec3s *corners, uint32_t count, skt_box box) {
    const skt_nav_size *size = &self->mesh->size;
    self->corner_count = count;
    for (uint32_t i = 0; i < count; i++) {
        self->corners[i] = skt_posed(self->pose, corners[i]);
    }
    // The floors that it matters to.
    skt_box reach = skt_posed_box(self->pose, box);
    reach.min.y -= size->height - FLUSH;
    reach.max.y += self->prevails ? FLUSH : -size->climb - FLUSH;
    self->intrudes = false;
    skt_polys_touching(self->mesh, reach, test_poly, self);
    if (self->intrudes) {
        box.max.y += FLUSH;
        add_box(self, box);
    }
}

static bool test_triangle(uint32_t index, void *user) {
    survey *self = user;
    skt_triangle triangle = skt_bvh_triangle(self->guest->bvh, index);
    skt_box box = skt_triangle_bounds(&triangle);
    // The box round a slope says little of where it is, so only walls bar what prevails.
    float steepness = fabsf(skt_triangle_normal(&triangle).y);
    if (self->prevails || steepness < self->mesh->least_floor_normal) {
        test_shape(self, triangle.corners, 3, box);
    }
    return true;
}

static void test_box(survey *self, skt_box box) {
    const vec3s corners[] = {skt_box_corner(box, 0), skt_box_corner(box, 1), skt_box_corner(box, 5),
                             skt_box_corner(box, 4)};
    test_shape(self, corners, 4, box);
}

// All of a 2D map counts that is not outside it, a row of cells at a time.
static void test_map(survey *self, const skt_flat_map *map) {
    const skt_lattice *lattice = &map->lattice;
    skt_box whole = {0};
    bool has_gaps = false;
    for (int32_t i = 0; i < lattice->columns * lattice->rows; i++) {
        has_gaps |= skt_cell_kind(map->cells[i]) == SKT_FLAT_VOID;
    }
    if (!has_gaps || map->shape_count > 0) {
        whole = skt_core_box(map->floor_bounds, 0, map->wall_height);
        test_box(self, whole);
        return;
    }
    for (int32_t i = 0, run = 0; i < lattice->columns * lattice->rows; i++) {
        bool is_there = skt_cell_kind(map->cells[i]) != SKT_FLAT_VOID;
        if (is_there) {
            skt_box cell = skt_cell_box(map, (uint32_t)i);
            whole = run++ > 0 ? skt_box_join(whole, cell) : cell;
        }
        if (run > 0 && (!is_there || (i + 1) % lattice->columns == 0)) {
            test_box(self, whole);
            run = 0;
        }
    }
}

bool skt_bar_intrusions(const skt_navmesh *mesh, const skt_geometry *guest, skt_pose pose,
                        bool prevails, skt_nav_areas *areas) {
    // The floor ends a radius within its bounds, so a guest that merely abuts is soon done with.
    skt_box room = skt_floor_bounds(mesh);
    vec3s inset = skt_xyz(mesh->size.radius / 2, -mesh->size.height, mesh->size.radius / 2);
    room = (skt_box){glms_vec3_add(room.min, inset), glms_vec3_sub(room.max, inset)};
    if (mesh->poly_count == 0 || !skt_boxes_touch(room, skt_posed_box(pose, guest->bounds))) {
        return true;
    }
    survey self = {mesh, guest, pose, prevails};
    if (!guest->flat) {
        skt_bvh_overlap(guest->bvh, skt_unposed_box(pose, room), test_triangle, &self);
    } else if (prevails) {
        test_map(&self, guest->flat);
    }
    for (uint32_t i = 0; i < self.box_count; i++) {
        skt_obb shape = skt_posed_obb(pose, (skt_obb){self.boxes[i]});
        if (!SKT_APPEND(areas->items, areas->count, areas->capacity,
                        (skt_nav_area){.box = shape.box, .cost = 1, .turn = shape.turn})) {
            return false;
        }
    }
    return true;
}
