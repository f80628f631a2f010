// Walks round a region's cells, and draws each side of them where the floor really ends.
//
// A run is a row of sides with one thing beyond them all. Runs meet at junctions, which the regions
// and tiles on both sides place alike.
#include "space/navmesh/floor/contour.h"

#include "base/memory.h"
#include "space/navmesh/floor/wall_points.h"
#include "space/navmesh/mesh/flat.h"

enum {
    MOST_PUSHES = 8,
    HALVINGS = 3,
    LONGEST_GAP = 3, // cells
};

// In cells.
static const float BORDER_TOLERANCE = 0.75F; // so that a diagonal of cells becomes one edge
static const float LEAST_ADVANCE = 0.1F;

// With its cell on the left, the side in a direction runs along the next direction.
typedef struct side {
    uint32_t span;
    int direction;
    uint32_t beyond;
    bool starts_run;
} side;

// The points of a wall, before what lies between them is filled in.
typedef struct station {
    skt_wall_point point;
    uint32_t span;
} station;

typedef struct tracer {
    const skt_span_grid *grid;
    const skt_span_regions *regions;
    uint32_t region;
    bool by_cells;
    skt_contour *contour;
    side *sides; // of one ring
    station *stations;
    uint32_t side_count, side_capacity, station_count, station_capacity;
    bool out_of_memory;
} tracer;

static vec3s way_of(side edge) {
    return skt_direction_vector(skt_turned_direction(edge.direction, 1));
}

// From 0 at its start to 1 at its end.
static vec3s point_on(const tracer *work, side edge, float share) {
    vec3s middle = skt_span_middle(&work->grid->spans[edge.span]);
    middle = skt_along(middle, skt_direction_vector(edge.direction), 0.5F);
    return skt_along(middle, way_of(edge), share - 0.5F);
}

static skt_near_barriers surroundings(const tracer *work, uint32_t span) {
    return work->by_cells ? (skt_near_barriers){.grid = work->grid}
                          : skt_barriers_near(work->grid, span);
}

// The four spans at one end of a side, in order round it.
typedef struct corner {
    vec3s position;
    uint32_t spans[SKT_DIRECTIONS];
} corner;

static corner corner_of(const tracer *work, side edge, bool at_end) {
    const skt_span_grid *grid = work->grid;
    int first = at_end ? edge.direction : skt_turned_direction(edge.direction, 3);
    return (corner){point_on(work, edge, at_end),
                    {edge.span, skt_span_beside(grid, edge.span, first),
                     skt_span_diagonal(grid, edge.span, first),
                     skt_span_beside(grid, edge.span, skt_turned_direction(first, 1))}};
}

// The same from whichever span the corner is seen.
static skt_near_barriers surroundings_at(const tracer *work, const corner *at) {
    uint32_t least = SKT_NO_SPAN;
    for (int i = 0; i < SKT_DIRECTIONS; i++) {
        least = at->spans[i] < least ? at->spans[i] : least;
    }
    return surroundings(work, least);
}

static bool is_cut(const tracer *work, uint32_t span) {
    return span != SKT_NO_SPAN && work->grid->spans[span].state == SKT_SPAN_CUT;
}

static uint32_t region_of(const tracer *work, uint32_t span) {
    return span == SKT_NO_SPAN ? SKT_NO_REGION : work->grid->spans[span].region;
}

static uint32_t find_beyond(const tracer *work, side edge) {
    uint32_t other = skt_span_beside(work->grid, edge.span, edge.direction);
    if (!skt_span_is_kept(work->grid, other)) {
        return SKT_BEYOND_WALL;
    }
    if (region_of(work, other) != SKT_NO_REGION) {
        return region_of(work, other);
    }
    // The tile beyond goes along this side the other way, so both start from its lesser end.
    bool is_falling = edge.direction >= 2;
    corner start = corner_of(work, edge, is_falling);
    skt_near_barriers around = surroundings_at(work, &start);
    vec3s way = glms_vec3_scale(way_of(edge), is_falling ? -1 : 1);
    return skt_seek_room(&around, way, 1, &start.position)
               ? SKT_BEYOND_SEAM + (uint32_t)edge.direction
               : SKT_BEYOND_WALL;
}

static side next_side(const tracer *work, side edge) {
    int onward = skt_turned_direction(edge.direction, 1);
    uint32_t ahead = skt_span_beside(work->grid, edge.span, onward);
    if (region_of(work, ahead) != work->region) {
        return (side){.span = edge.span, .direction = onward};
    }
    uint32_t round = skt_span_beside(work->grid, ahead, edge.direction);
    if (region_of(work, round) != work->region) {
        return (side){.span = ahead, .direction = edge.direction};
    }
    return (side){.span = round, .direction = skt_turned_direction(edge.direction, 3)};
}

// Whether a border between two regions does more at a corner than pass through.
static bool is_junction(const tracer *work, side edge) {
    corner at = corner_of(work, edge, false);
    int changes = 0;
    for (int i = 0; i < SKT_DIRECTIONS; i++) {
        uint32_t region = region_of(work, at.spans[i]);
        if (region != work->region && region != edge.beyond) {
            return true;
        }
        changes += region != region_of(work, at.spans[skt_turned_direction(i, 1)]);
    }
    return changes > 2;
}

static bool is_border(uint32_t beyond) {
    return beyond < SKT_BEYOND_SEAM;
}

static void mark_runs(tracer *work) {
    side *sides = work->sides;
    uint32_t least = 0;
    uint32_t greatest = 0;
    bool has_run = false;
    for (uint32_t i = 0; i < work->side_count; i++) {
        side before = sides[i > 0 ? i - 1 : work->side_count - 1];
        sides[i].starts_run = sides[i].beyond != before.beyond ||
                              (is_border(before.beyond) && is_junction(work, sides[i]));
        has_run |= sides[i].starts_run;
        vec3s start = point_on(work, sides[i], 0);
        least = skt_comes_before(start, point_on(work, sides[least], 0)) ? i : least;
        greatest = skt_comes_before(point_on(work, sides[greatest], 0), start) ? i : greatest;
    }
    if (!has_run && work->side_count > 0 && is_border(sides[0].beyond)) {
        sides[least].starts_run = sides[greatest].starts_run = true;
    }
}

static void list_sides(tracer *work, side edge, uint8_t *traced) {
    work->side_count = 0;
    while ((traced[edge.span] >> edge.direction & 1) == 0) {
        traced[edge.span] |= 1 << edge.direction;
        edge.beyond = find_beyond(work, edge);
        if (!SKT_APPEND(work->sides, work->side_count, work->side_capacity, edge)) {
            work->out_of_memory = true;
            return;
        }
        edge = next_side(work, edge);
    }
    mark_runs(work);
}

static side side_at(const tracer *work, uint32_t index) {
    return work->sides[index % work->side_count];
}

// How far a seam may go on past its last cell: short of half way to where it starts again.
static float reach_past(const tracer *work, side edge, bool at_end) {
    const skt_span_grid *grid = work->grid;
    int onward = skt_turned_direction(edge.direction, at_end ? 1 : 3);
    uint32_t own = skt_span_beside(grid, edge.span, onward);
    uint32_t other = skt_span_beside(grid, grid->spans[edge.span].next[edge.direction], onward);
    int gap = 1;
    for (; gap < LONGEST_GAP; gap++) {
        own = skt_span_beside(grid, own, onward);
        other = skt_span_beside(grid, other, onward);
        if (skt_span_is_kept(grid, own) && skt_span_is_kept(grid, other)) {
            break;
        }
    }
    return (float)gap / 2 - LEAST_ADVANCE;
}

// Where a seam ends at a wall, or at a corner of the tile.
static vec3s end_of_seam(const tracer *work, side edge, bool at_end, bool meets_wall) {
    corner at = corner_of(work, edge, at_end);
    skt_near_barriers around = surroundings_at(work, &at);
    vec3s outward = glms_vec3_scale(way_of(edge), at_end ? 1 : -1);
    if (!skt_has_room_at(&around, at.position)) {
        (void)skt_seek_room(&around, glms_vec3_negate(outward), 1, &at.position);
        return at.position;
    }
    bool may_go_on = meets_wall && !work->by_cells;
    for (int i = 0; i < SKT_DIRECTIONS; i++) {
        may_go_on &= !is_cut(work, at.spans[i]);
    }
    float reach = may_go_on ? reach_past(work, edge, at_end) : 0;
    return skt_last_with_room(&around, at.position, outward, reach);
}

// Where a border between regions ends. One that ends on a side of the tile stays on it.
static vec3s end_of_border(const tracer *work, corner at) {
    const skt_span_grid *grid = work->grid;
    skt_near_barriers around = surroundings_at(work, &at);
    float first = (float)grid->voxels->border;
    float last = first + (float)grid->voxels->tile;
    bool slides_along_z = at.position.x == first || at.position.x == last;
    if (slides_along_z || at.position.z == first || at.position.z == last) {
        vec3s way = skt_direction_vector(slides_along_z ? 1 : 2);
        if (!skt_seek_room(&around, way, 1, &at.position)) {
            (void)skt_seek_room(&around, glms_vec3_negate(way), 1, &at.position);
        }
        return at.position;
    }

    bool meets_wall = false;
    bool meets_cut = false;
    for (int i = 0; i < SKT_DIRECTIONS; i++) {
        meets_wall |= !skt_span_is_kept(grid, at.spans[i]);
        meets_cut |= is_cut(work, at.spans[i]);
    }
    skt_wall_point moved;
    bool has_room = skt_move_to_line(&around, at.position, meets_wall && !meets_cut, &moved);
    for (int pushes = 0; pushes < MOST_PUSHES && !has_room; pushes++) {
        has_room = skt_move_to_line(&around, moved.position, false, &moved);
    }
    return moved.position;
}

// Where the run before a side ends (`of_before`), or where the side's own starts. They differ only
// if a wall cuts off a corner of the tile.
static vec3s junction_at(const tracer *work, uint32_t index, bool of_before) {
    side before = side_at(work, index + work->side_count - 1);
    side after = side_at(work, index);
    if (is_border(before.beyond) || is_border(after.beyond)) {
        return end_of_border(work, corner_of(work, after, false));
    }
    if (skt_is_seam(before.beyond) && (of_before || !skt_is_seam(after.beyond))) {
        return end_of_seam(work, before, true, !skt_is_seam(after.beyond));
    }
    return end_of_seam(work, after, false, !skt_is_seam(before.beyond));
}

static void add_point(tracer *work, vec3s position, uint32_t beyond, uint32_t span) {
    skt_contour *contour = work->contour;
    work->out_of_memory |= !SKT_APPEND(contour->points, contour->count, contour->capacity,
                                       (skt_contour_point){position, beyond, span});
}

// Douglas and Peucker's method. The region beyond, which goes the other way, gets the same points.
static void add_border(tracer *work, uint32_t first, uint32_t end, vec3s from, vec3s to,
                       float tolerance) {
    vec3s lesser = skt_comes_before(from, to) ? from : to;
    vec3s greater = skt_comes_before(from, to) ? to : from;
    uint32_t split = first;
    vec3s farthest = from;
    float most = tolerance * tolerance;
    for (uint32_t i = first + 1; i < end; i++) {
        vec3s point = point_on(work, side_at(work, i), 0);
        float distance2 = skt_flat_distance2(skt_closest_on_segment(lesser, greater, point), point);
        if (distance2 > most ||
            (distance2 == most && split > first && skt_comes_before(point, farthest))) {
            most = distance2;
            split = i;
            farthest = point;
        }
    }
    if (split == first) {
        add_point(work, from, side_at(work, first).beyond, side_at(work, first).span);
        return;
    }
    add_border(work, first, split, from, farthest, tolerance);
    add_border(work, split, end, farthest, to, tolerance);
}

// Several sides can come to one point of a wall, or to points that a junction has moved past.
static bool advances(skt_wall_point from, skt_wall_point to) {
    vec3s chord = skt_flat_offset(from.position, to.position);
    if (glms_vec3_eq(from.normal, 0) && glms_vec3_eq(to.normal, 0)) {
        return glms_vec3_norm(chord) > LEAST_ADVANCE;
    }
    return glm_max(skt_flat_dot(chord, skt_tangent_of(from)),
                   skt_flat_dot(chord, skt_tangent_of(to))) > LEAST_ADVANCE;
}

static void add_station(tracer *work, station next) {
    work->out_of_memory |=
        !SKT_APPEND(work->stations, work->station_count, work->station_capacity, next);
}

static void list_stations(tracer *work, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        side edge = side_at(work, i);
        skt_near_barriers around = surroundings(work, edge.span);
        bool may_near = !is_cut(work, skt_span_beside(work->grid, edge.span, edge.direction));
        station next = {.span = edge.span};
        if (skt_move_to_line(&around, point_on(work, edge, 0.5F), may_near, &next.point) &&
            (work->station_count == 0 ||
             advances(work->stations[work->station_count - 1].point, next.point))) {
            add_station(work, next);
        }
    }
}

static void add_between(tracer *work, station from, station to, int halvings) {
    vec3s chord = skt_flat_offset(from.point.position, to.point.position);
    float bend = glm_max(fabsf(skt_flat_dot(chord, from.point.normal)),
                         fabsf(skt_flat_dot(chord, to.point.normal)));
    skt_near_barriers around = surroundings(work, from.span);
    vec3s pinch;
    bool is_open = !skt_find_pinch(&around, from.point.position, to.point.position, &pinch);
    if (is_open && bend < SKT_CLEARANCE_TOLERANCE) {
        return;
    }
    skt_near_barriers ahead = surroundings(work, to.span);
    vec3s point;
    if (skt_meet_tangents(&around, from.point, to.point, &point) &&
        skt_has_room_at(&ahead, point)) {
        add_point(work, point, SKT_BEYOND_WALL, from.span);
        return;
    }
    station middle = {.span = from.span};
    if (halvings > 0 && !is_open && skt_move_to_line(&around, pinch, false, &middle.point)) {
        add_between(work, from, middle, halvings - 1);
        add_point(work, middle.point.position, SKT_BEYOND_WALL, from.span);
        add_between(work, middle, to, halvings - 1);
    }
}

// Ends the list of stations with `last`, and draws the wall up to it.
static void add_wall(tracer *work, station last) {
    while (work->station_count > 1 &&
           !advances(work->stations[work->station_count - 1].point, last.point)) {
        work->station_count--;
    }
    add_station(work, last);
    for (uint32_t i = 0; i + 1 < work->station_count; i++) {
        station from = work->stations[i];
        add_point(work, from.point.position, SKT_BEYOND_WALL, from.span);
        add_between(work, from, work->stations[i + 1], HALVINGS);
    }
    work->station_count = 0;
}

static station station_at(const tracer *work, vec3s position, uint32_t span) {
    skt_near_barriers around = surroundings(work, span);
    return (station){skt_wall_point_at(&around, position), span};
}

static void add_run(tracer *work, uint32_t first, uint32_t end) {
    side edge = side_at(work, first);
    uint32_t last_span = side_at(work, end - 1).span;
    vec3s from = junction_at(work, first, false);
    vec3s to = junction_at(work, end, true);
    if (edge.beyond == SKT_BEYOND_WALL) {
        add_station(work, station_at(work, from, edge.span));
        list_stations(work, first, end);
        add_wall(work, station_at(work, to, last_span));
    } else if (skt_is_seam(edge.beyond)) {
        add_point(work, from, edge.beyond, edge.span);
        vec3s onward = junction_at(work, end, false);
        if (!skt_same_spot(to, onward)) {
            add_station(work, station_at(work, to, last_span));
            add_wall(work, station_at(work, onward, last_span));
        }
    } else {
        const skt_span_region *regions = work->regions->items;
        bool keeps_corners = work->by_cells || regions[work->region].keeps_corners ||
                             regions[edge.beyond].keeps_corners;
        add_border(work, first, end, from, to,
                   keeps_corners ? SKT_CLEARANCE_TOLERANCE : BORDER_TOLERANCE);
    }
}

static void add_ring(tracer *work) {
    bool has_run = false;
    for (uint32_t first = 0; first < work->side_count; first++) {
        if (work->sides[first].starts_run) {
            uint32_t end = first + 1;
            while (!side_at(work, end).starts_run) {
                end++;
            }
            add_run(work, first, end);
            has_run = true;
        }
    }
    if (!has_run) {
        list_stations(work, 0, work->side_count);
        if (work->station_count > 0) {
            add_wall(work, work->stations[0]);
        }
    }

    skt_contour *contour = work->contour;
    work->out_of_memory |= !SKT_APPEND(contour->ring_ends, contour->ring_count,
                                       contour->ring_capacity, contour->count);
}

bool skt_trace_contour(const skt_span_grid *grid, const skt_span_regions *regions, uint32_t region,
                       bool by_cells, uint8_t *traced, skt_contour *contour) {
    tracer work = {.grid = grid,
                   .regions = regions,
                   .region = region,
                   .by_cells = by_cells,
                   .contour = contour};
    contour->count = contour->ring_count = 0;
    const uint32_t *members = &regions->members[regions->items[region].first_member];
    for (uint32_t i = 0; i < regions->items[region].member_count; i++) {
        uint32_t span = members[i];
        for (int direction = 0; direction < SKT_DIRECTIONS && !work.out_of_memory; direction++) {
            if (region_of(&work, grid->spans[span].next[direction]) == region ||
                (traced[span] >> direction & 1) != 0) {
                continue;
            }
            list_sides(&work, (side){.span = span, .direction = direction}, traced);
            if (!work.out_of_memory) {
                add_ring(&work);
            }
        }
    }
    skt_free(work.sides);
    skt_free(work.stations);
    return !work.out_of_memory;
}
