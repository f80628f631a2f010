#include "space/volume/octree.h"

#include "base/memory.h"

// In radii: how far a cell's point is kept from surfaces, and the open air round a 3D level.
static const float BERTH = 1.5F;
static const float MARGIN = 6;

void skt_octree_free(skt_octree *self) {
    SKT_FREE_ALL(self->cells, self->neighbours.items, self->nearby.items, self->linked.items);
    *self = (skt_octree){0};
}

static skt_box extent_of(const skt_volume *volume) {
    if (!skt_is_planar(volume)) {
        return skt_box_grown(volume->bounds, MARGIN * volume->radius);
    }
    skt_box box = volume->bounds;
    int axis = volume->fixed_axis;
    box.min.raw[axis] = box.max.raw[axis] = skt_centre_over(volume, SKT_ZERO).raw[axis];
    return box;
}

bool skt_octree_reset(skt_octree *self, const skt_volume *volume, float finest) {
    self->count = self->neighbours.count = self->regions = self->searches = 0;
    self->change_count = self->outdated_regions = self->discarded = 0;
    self->bounds = volume->bounds;
    self->radius = volume->radius;
    self->medium = volume->medium;
    skt_box extent = extent_of(volume);
    float longest = glms_vec3_max(glms_vec3_sub(extent.max, extent.min));
    self->finest = glm_max(finest, longest / (float)(1U << SKT_MOST_OCTREE_DEPTH));
    float side = self->finest;
    while (side < longest) {
        side *= 2;
    }
    vec3s middle = glms_vec3_add(extent.min, skt_free_part(volume, glms_vec3_fill(side / 2)));
    return SKT_APPEND(self->cells, self->count, self->capacity, (skt_octant){middle, side / 2});
}

static bool split(skt_octree *self, const skt_volume *volume, uint32_t index) {
    if (!SKT_RESERVE(self->cells, self->capacity, self->count + skt_child_count(volume))) {
        return false;
    }
    skt_octant *cell = &self->cells[index];
    cell->kind = SKT_OCTANT_SPLIT;
    cell->first = self->count;
    skt_box middles = skt_box_grown((skt_box){SKT_ZERO, SKT_ZERO}, cell->half / 2);
    for (unsigned corner = 0; corner < 8; corner++) {
        if (!(corner >> volume->fixed_axis & 1U)) {
            vec3s offset = skt_free_part(volume, skt_box_corner(middles, corner));
            uint32_t block = skt_is_over_block_size(self, cell) ? self->count : cell->block;
            self->cells[self->count++] =
                (skt_octant){glms_vec3_add(cell->middle, offset), cell->half / 2, .block = block};
        }
    }
    return true;
}

// A smallest cell that something crosses is open if the body fits near its middle.
static skt_octant_kind place_point(skt_octant *cell, const skt_volume *volume) {
    float room = skt_push_clear(volume, &cell->point, BERTH);
    cell->room = (room - 1) * volume->radius;
    return room > SKT_ROUTE_CLEARANCE ? SKT_OCTANT_OPEN : SKT_OCTANT_SOLID;
}

skt_octant_kind skt_measure_cell(const skt_octree *self, const skt_volume *volume,
                                 skt_octant *cell) {
    skt_box extent = extent_of(volume);
    float diagonal = cell->half * sqrtf(skt_is_planar(volume) ? 2 : 3);
    bool is_smallest = cell->half < self->finest;
    bool is_outside = skt_is_planar(volume) && !skt_box_holds(extent, cell->middle);
    if (!skt_boxes_touch(extent, skt_octant_box(cell)) || (is_outside && is_smallest)) {
        return SKT_OCTANT_SOLID;
    }
    cell->point = cell->middle;
    cell->room = skt_nearest_solid(volume, cell->middle, diagonal + 2 * volume->radius).distance -
                 volume->radius;
    if (cell->room >= diagonal && !is_outside) {
        return SKT_OCTANT_OPEN;
    }
    if (cell->room < -diagonal) {
        return SKT_OCTANT_SOLID;
    }
    return is_smallest ? place_point(cell, volume) : SKT_OCTANT_SPLIT;
}

static bool classify(skt_octree *self, const skt_volume *volume, uint32_t index) {
    skt_octant_kind kind = skt_measure_cell(self, volume, &self->cells[index]);
    if (kind == SKT_OCTANT_SPLIT) {
        return split(self, volume, index);
    }
    self->cells[index].kind = (uint8_t)kind;
    return true;
}

// On how many axes two cells lie side by side: 1 if they share a face, and 0 if one holds the
// other.
static int count_sides_between(const skt_octree *self, const skt_octant *a, const skt_octant *b) {
    int sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        float apart = fabsf(a->middle.raw[axis] - b->middle.raw[axis]);
        sides += apart > a->half + b->half - self->finest / 4;
    }
    return sides;
}

// Bit `i` is set if a box, which touches a cell, touches its corner `i`.
static unsigned corners_touched(const skt_octant *cell, skt_box box) {
    static const unsigned LOW_SIDES[] = {0x55, 0x33, 0x0F};
    unsigned corners = 0xFF;
    for (int axis = 0; axis < 3; axis++) {
        corners &= box.min.raw[axis] <= cell->middle.raw[axis] ? 0xFF : ~LOW_SIDES[axis];
        corners &= box.max.raw[axis] >= cell->middle.raw[axis] ? 0xFF : LOW_SIDES[axis];
    }
    return corners;
}

// With `beside`, it leaves out those that meet that cell only at an edge or a corner.
static bool gather(skt_octree *self, const skt_volume *volume, skt_box box,
                   const skt_octant *beside) {
    uint32_t stack[8 * (SKT_MOST_OCTREE_DEPTH + 2)];
    stack[0] = 0;
    skt_octant_list *found = &self->nearby;
    found->count = 0;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t index = stack[--depth];
        if (beside && count_sides_between(self, beside, &self->cells[index]) > 1) {
            continue;
        }
        if (self->cells[index].kind == SKT_OCTANT_UNKNOWN && !classify(self, volume, index)) {
            return false;
        }
        const skt_octant *cell = &self->cells[index];
        if (cell->kind == SKT_OCTANT_OPEN &&
            !SKT_APPEND(found->items, found->count, found->capacity, index)) {
            return false;
        }
        unsigned corners = cell->kind == SKT_OCTANT_SPLIT ? corners_touched(cell, box) : 0;
        for (unsigned corner = 0, child = cell->first; corners >> corner; corner++) {
            if (!(corner >> volume->fixed_axis & 1U)) {
                stack[depth] = child++;
                depth += corners >> corner & 1U;
            }
        }
    }
    return true;
}

bool skt_gather_open_cells(skt_octree *self, const skt_volume *volume, skt_box box) {
    return gather(self, volume, box, NULL);
}

bool skt_cells_in_view(skt_octree *self, const skt_volume *volume, vec3s centre,
                       skt_octant_list *cells) {
    vec3s inside = skt_box_clamp(extent_of(volume), centre);
    cells->count = 0;
    if (!skt_gather_open_cells(self, volume,
                               skt_box_grown((skt_box){inside, inside}, self->finest))) {
        return false;
    }
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        uint32_t index = self->nearby.items[i];
        if (skt_is_clear_flight(volume, centre, self->cells[index].point, SKT_ROUTE_CLEARANCE) &&
            !SKT_APPEND(cells->items, cells->count, cells->capacity, index)) {
            return false;
        }
    }
    return true;
}

vec3s skt_bend_between(const skt_volume *volume, vec3s a, vec3s b) {
    vec3s bend = glms_vec3_center(a, b);
    (void)skt_push_clear(volume, &bend, BERTH);
    return bend;
}

static bool comes_first(vec3s a, vec3s b) {
    int axis = 0;
    while (axis < 2 && a.raw[axis] == b.raw[axis]) {
        axis++;
    }
    return a.raw[axis] < b.raw[axis];
}

// It is always tried from the same end, so that rounding makes no way one-way.
static bool are_joined(const skt_volume *volume, const skt_octant *a, const skt_octant *b) {
    vec3s from = comes_first(a->point, b->point) ? a->point : b->point;
    vec3s to = comes_first(a->point, b->point) ? b->point : a->point;
    // Where bodies of water meet, a depth may be more than the room that there is.
    if ((volume->water_count < 2 && glms_vec3_distance(from, to) <= a->room + b->room) ||
        skt_is_clear_flight(volume, from, to, SKT_ROUTE_CLEARANCE)) {
        return true;
    }
    vec3s bend = skt_bend_between(volume, from, to);
    return skt_is_clear_flight(volume, from, bend, SKT_ROUTE_CLEARANCE) &&
           skt_is_clear_flight(volume, bend, to, SKT_ROUTE_CLEARANCE);
}

static bool lists(const skt_octree *self, const skt_octant *cell, uint32_t other) {
    skt_octant_list own = {self->neighbours.items + cell->first, cell->neighbour_count};
    return skt_lists_octant(&own, other);
}

bool skt_list_neighbours(skt_octree *self, const skt_volume *volume, uint32_t cell) {
    if (self->cells[cell].has_neighbours) {
        return true;
    }
    skt_octant_list *all = &self->neighbours;
    skt_octant middle = self->cells[cell];
    skt_box around = skt_box_grown(skt_octant_box(&middle), self->finest / 4);
    if (!gather(self, volume, around, &middle) ||
        !SKT_RESERVE(all->items, all->capacity, all->count + self->nearby.count)) {
        return false;
    }
    skt_octant *own = &self->cells[cell];
    own->first = all->count;
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        const skt_octant *other = &self->cells[self->nearby.items[i]];
        if (other != own &&
            (other->has_neighbours ? lists(self, other, cell) : are_joined(volume, own, other))) {
            all->items[all->count++] = self->nearby.items[i];
        }
    }
    own->neighbour_count = all->count - own->first;
    own->has_neighbours = true;
    return true;
}

// A cell that has been dropped is no longer in the tree, so this goes down from the root.
bool skt_fill_octree(skt_octree *self, const skt_volume *volume, uint32_t most) {
    uint32_t stack[8 * (SKT_MOST_OCTREE_DEPTH + 2)] = {0};
    for (uint32_t depth = 1; depth > 0 && self->count < most;) {
        uint32_t index = stack[--depth];
        if ((self->cells[index].kind == SKT_OCTANT_UNKNOWN && !classify(self, volume, index)) ||
            (self->cells[index].kind == SKT_OCTANT_OPEN &&
             !skt_list_neighbours(self, volume, index))) {
            return false;
        }
        const skt_octant *cell = &self->cells[index];
        for (uint32_t i = 0; cell->kind == SKT_OCTANT_SPLIT && i < skt_child_count(volume); i++) {
            stack[depth++] = cell->first + i;
        }
    }
    return true;
}
