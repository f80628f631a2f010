// Makes a tile's links. First it looks straight out from samples along each open edge, and joins
// like leaps into stretches. Then it looks aslant, for what those have missed.
#include "base/memory.h"
#include "nav/bake.h"
#include "nav/flat.h"
#include "nav/landings.h"
#include "nav/link_list.h"

enum {
    MOST_RUNS = 2 * SKT_MOST_LANDINGS,
    SAMPLES_PER_SLANT = 4,
};

// In radii. A hole in the mesh is wider than the spacing, so none slips between two run-ups.
static const float SPACING = 1.5F;
static const float END_MARGIN = 0.05F;
static const float STRAIGHTNESS = 0.04F; // of a stretch's ground
static const float SHORT_STRETCH = 2;
static const float SMALL_DETOUR = 5;  // a short stretch has to save more than this
static const float BALCONY_REACH = 5; // from an edge to the floor beneath that it is reached from

static const float SLANT = 0.84F; // the tangent of 40 degrees
static const float COST_LATITUDE = 0.1F;

// The part of an open edge that concerns the tile.
typedef struct brink {
    skt_poly_id poly;
    uint32_t edge;
    vec3s a, b, outward;
    uint32_t samples;
} brink;

// Like leaps from samples in a row.
typedef struct run {
    skt_leap leap;
    uint32_t last; // sample
} run;

typedef struct linker {
    const skt_navmesh *mesh;
    uint32_t tile;
    skt_box bounds; // of the edges that can give the tile a take-off
    skt_nearby nearby;
    skt_link_list list;
    run runs[MOST_RUNS];
    uint32_t run_count;
    uint32_t sample;
    bool aslant;
} linker;

static bool can_leap(const skt_navmesh *mesh) {
    const skt_nav_leaps *leaps = &mesh->size.leaps;
    return leaps->height > 0 || leaps->distance > 0 || leaps->sprint_distance > 0 ||
           leaps->drop > 0;
}

// Whether the body can jump on to floor that it can also stand under, where no edge stops it.
static bool reaches_balconies(const skt_navmesh *mesh) {
    return skt_most_rise(mesh) > mesh->size.height;
}

static float edge_margin(const skt_navmesh *mesh) {
    return skt_most_setback(mesh) +
           (reaches_balconies(mesh) ? BALCONY_REACH * mesh->size.radius : 0);
}

float skt_link_reach(const skt_navmesh *mesh) {
    if (!can_leap(mesh)) {
        return 0;
    }
    // A walk between two places stays within an ellipse round them.
    float crossing = skt_longest_crossing(mesh, -skt_most_fall(mesh));
    float walk = (crossing + skt_fair_detour(mesh, crossing)) / 2;
    float leap = skt_leap_reach(mesh) + SMALL_DETOUR * mesh->size.radius / 2;
    return edge_margin(mesh) + glm_max(walk, leap);
}

static void keep(linker *state, const skt_link *link) {
    if (link->from_poly >> SKT_POLY_BITS == state->tile) {
        skt_list_link(&state->list, link);
    }
}

// Ragged edges and stairs give many short stretches side by side, of which a few are enough.
static void finish_run(linker *state, const run *done) {
    const skt_link *link = &done->leap.link;
    float radius = state->mesh->size.radius;
    skt_arc arc = skt_link_arc(link, 0.5F);
    float budget = skt_flat_distance(arc.from, arc.to) + SMALL_DETOUR * radius;
    if (skt_flat_distance(link->from[0], link->from[1]) >= SHORT_STRETCH * radius ||
        !skt_list_serves(state->mesh, &state->list, (skt_place){arc.from, link->from_poly},
                         (skt_place){arc.to, link->to_poly}, budget)) {
        keep(state, link);
    }
}

static void finish_runs_before(linker *state, uint32_t sample) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->run_count; i++) {
        if (state->runs[i].last < sample) {
            finish_run(state, &state->runs[i]);
        } else {
            state->runs[kept++] = state->runs[i];
        }
    }
    state->run_count = kept;
}

static bool is_even_ground(const skt_navmesh *mesh, skt_poly_id poly, vec3s start, vec3s end) {
    float most = STRAIGHTNESS * mesh->size.radius;
    if (skt_poly_of(mesh, poly)->flat) {
        return true;
    }
    int steps = 2 + (int)(2 * skt_flat_distance(start, end) / mesh->size.radius);
    for (int i = 1; i < steps; i++) {
        vec3s on_line = glms_vec3_lerp(start, end, (float)i / (float)steps);
        skt_place ground = {on_line, poly};
        skt_nav_ground(mesh, &ground);
        if (fabsf(ground.position.y - on_line.y) > most) {
            return false;
        }
    }
    return true;
}

// A landing that strays from the line of the others is across another edge, at another distance.
static bool stays_in_line(const skt_navmesh *mesh, const vec3s stretch[2], vec3s next) {
    vec3s on_line = skt_closest_on_segment(stretch[0], next, stretch[1]);
    return skt_flat_distance(on_line, stretch[1]) <= mesh->size.radius / 4;
}

static bool extend(const linker *state, run *open, const skt_crossing *crossing) {
    const skt_navmesh *mesh = state->mesh;
    skt_link longer = open->leap.link;
    skt_link next;
    if (open->last + 1 != state->sample || !skt_repeat_leap(mesh, crossing, &open->leap, &next) ||
        next.from_poly != longer.from_poly || next.to_poly != longer.to_poly ||
        fabsf(next.cost - longer.cost) > COST_LATITUDE * longer.cost ||
        !stays_in_line(mesh, longer.from, next.from[0]) ||
        !stays_in_line(mesh, longer.to, next.to[0]) ||
        !is_even_ground(mesh, longer.from_poly, longer.from[0], next.from[0]) ||
        !is_even_ground(mesh, longer.to_poly, longer.to[0], next.to[0])) {
        return false;
    }
    longer.from[1] = next.from[0];
    longer.to[1] = next.to[0];
    // The longer run-up must not be claimed where only the shorter was looked for.
    longer.run_up = glm_min(longer.run_up, next.run_up);
    uint32_t suspect = SKT_NO_TRIANGLE;
    if (!skt_flight_is_clear(mesh, &longer, &suspect) || !skt_flight_is_allowed(mesh, &longer)) {
        return false;
    }
    open->leap.link = longer;
    open->last = state->sample;
    return true;
}

static bool add_to_runs(linker *state, const skt_crossing *crossing) {
    for (uint32_t i = 0; i < state->run_count; i++) {
        if (extend(state, &state->runs[i], crossing)) {
            return true;
        }
    }
    run fresh = {.last = state->sample};
    if (!skt_fit_leap(state->mesh, crossing, &fresh.leap)) {
        return false;
    }
    if (state->run_count < MOST_RUNS) {
        state->runs[state->run_count++] = fresh;
    } else {
        finish_run(state, &fresh);
    }
    return true;
}

static bool add_alone(linker *state, const skt_crossing *crossing) {
    skt_leap leap;
    bool fits = skt_fit_leap(state->mesh, crossing, &leap);
    if (fits) {
        keep(state, &leap.link);
    }
    return fits;
}

// True if the body now has a link that gets it across.
static bool cross(linker *state, skt_place from, skt_place to, float lip) {
    const skt_navmesh *mesh = state->mesh;
    float length = skt_flat_distance(from.position, to.position);
    if (state->aslant &&
        skt_list_serves(mesh, &state->list, from, to, skt_fair_detour(mesh, length))) {
        return true;
    }
    vec3s direction = glms_vec3_divs(skt_flat_offset(from.position, to.position), length);
    float far_lip = skt_lip_distance(mesh, to.position, glms_vec3_negate(direction));
    skt_crossing crossing = {from, to, direction, length - lip - far_lip};
    return state->aslant ? add_alone(state, &crossing) : add_to_runs(state, &crossing);
}

// Landings that are a fair walk from the start, or from a nearer landing, need no link.
static void look_out(linker *state, skt_place from, vec3s direction) {
    const skt_navmesh *mesh = state->mesh;
    float lip = skt_lip_distance(mesh, from.position, direction);
    skt_landing landings[SKT_MOST_LANDINGS];
    uint32_t count = skt_find_landings(&state->nearby, from.position, direction, lip, landings);
    skt_place reached[SKT_MOST_LANDINGS + 1] = {from};
    uint32_t reached_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        skt_place to = landings[i].place;
        bool needed = true;
        for (uint32_t k = reached_count; k-- > 0 && needed;) {
            needed = !skt_is_fair_walk(mesh, reached[k], to);
        }
        if (needed && cross(state, from, to, lip)) {
            reached[reached_count++] = to;
        }
        float depth = from.position.y - to.position.y;
        if (needed && landings[i].beneath && depth > mesh->size.height &&
            depth <= skt_most_rise(mesh)) {
            cross(state, to, from, landings[i].distance - lip);
        }
    }
}

static skt_place sample_of(const skt_navmesh *mesh, const brink *edge, uint32_t index) {
    float margin = END_MARGIN * mesh->size.radius / skt_flat_distance(edge->a, edge->b);
    float share = edge->samples == 1
                      ? 0.5F
                      : glm_lerp(margin, 1 - margin, (float)index / (float)(edge->samples - 1));
    skt_place place = {skt_on_segment(edge->a, edge->b, share), edge->poly};
    skt_nav_ground(mesh, &place);
    return place;
}

static void look_straight_out(linker *state, const brink *edge) {
    for (state->sample = 0; state->sample < edge->samples; state->sample++) {
        skt_place from = sample_of(state->mesh, edge, state->sample);
        if (!skt_faces_wall(state->mesh, from.position, edge->outward)) {
            look_out(state, from, edge->outward);
        }
        finish_runs_before(state, state->sample);
    }
    finish_runs_before(state, edge->samples);
}

static bool is_within(skt_box box, vec3s point) {
    return skt_same_spot(skt_box_clamp(box, point), point);
}

static void cross_narrows(linker *state, skt_place from, skt_place to) {
    const skt_navmesh *mesh = state->mesh;
    float length = skt_flat_distance(from.position, to.position);
    if (length < mesh->size.radius || !is_within(state->bounds, from.position)) {
        return;
    }
    skt_nav_ground(mesh, &from);
    skt_nav_ground(mesh, &to);
    float rise = to.position.y - from.position.y;
    vec3s direction = glms_vec3_divs(skt_flat_offset(from.position, to.position), length);
    if (rise <= skt_most_rise(mesh) && -rise <= skt_most_fall(mesh) &&
        length <= skt_longest_crossing(mesh, rise) &&
        !skt_faces_wall(mesh, from.position, direction) && !skt_is_fair_walk(mesh, from, to)) {
        cross(state, from, to, skt_lip_distance(mesh, from.position, direction));
    }
}

static void look_aslant(linker *state, const brink *edge) {
    const skt_navmesh *mesh = state->mesh;
    for (uint32_t i = 0; i < state->nearby.count; i++) {
        const skt_nearby_poly *other = &state->nearby.polys[i];
        for (uint32_t k = 0; k < other->ring.count; k++) {
            vec3s ends[2];
            if (skt_is_open(mesh, &other->ring.edges[k]) &&
                skt_find_narrows(mesh, edge->poly, edge->edge, other->id, k, ends)) {
                cross_narrows(state, (skt_place){ends[0], edge->poly},
                              (skt_place){ends[1], other->id});
            }
        }
    }
    vec3s along = glms_vec3_cross(SKT_UP, edge->outward);
    uint32_t first = (edge->samples - 1) % SAMPLES_PER_SLANT / 2;
    for (uint32_t i = first; i < edge->samples; i += SAMPLES_PER_SLANT) {
        skt_place from = sample_of(mesh, edge, i);
        for (int side = -1; side <= 1; side += 2) {
            vec3s direction =
                glms_vec3_normalize(skt_along(edge->outward, along, (float)side * SLANT));
            if (!skt_faces_wall(mesh, from.position, direction)) {
                look_out(state, from, direction);
            }
        }
    }
}

// False if none of the edge is within the bounds.
static bool find_brink(const linker *state, skt_poly_id poly, uint32_t edge, brink *found) {
    skt_ring ring = skt_ring_of(state->mesh, poly);
    vec3s a = ring.edges[edge].start;
    vec3s b = skt_edge_end(ring, edge);
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; axis += 2) {
        float span = b.raw[axis] - a.raw[axis];
        float low = state->bounds.min.raw[axis] - a.raw[axis];
        float high = state->bounds.max.raw[axis] - a.raw[axis];
        if (span != 0) {
            enter = glm_max(enter, glm_min(low / span, high / span));
            leave = glm_min(leave, glm_max(low / span, high / span));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    float radii = (leave - enter) * skt_flat_distance(a, b) / state->mesh->size.radius;
    if (radii <= END_MARGIN) {
        return false;
    }
    // In a passage, only the middle of an edge may be clear of the walls.
    uint32_t samples = radii < 1 ? 1 : 1 + (uint32_t)glm_max(ceilf(radii / SPACING), 2);
    vec3s along = glms_vec3_normalize(skt_flat_offset(a, b));
    *found = (brink){.poly = poly,
                     .edge = edge,
                     .a = skt_on_segment(a, b, enter),
                     .b = skt_on_segment(a, b, leave),
                     .outward = skt_xyz(-along.z, 0, along.x),
                     .samples = samples};
    return true;
}

static bool is_walled(const skt_navmesh *mesh, const brink *edge) {
    for (uint32_t i = 0; i < edge->samples; i++) {
        if (!skt_faces_wall(mesh, sample_of(mesh, edge, i).position, edge->outward)) {
            return false;
        }
    }
    return true;
}

static void visit_edges(linker *state, skt_poly_id poly) {
    const skt_navmesh *mesh = state->mesh;
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count && !skt_nav_is_low(mesh, poly); i++) {
        brink edge;
        if (!skt_is_open(mesh, &ring.edges[i]) || !find_brink(state, poly, i, &edge) ||
            is_walled(mesh, &edge) || !skt_gather_nearby(&state->nearby, edge.a, edge.b)) {
            continue;
        }
        if (state->aslant) {
            look_aslant(state, &edge);
        } else {
            look_straight_out(state, &edge);
        }
    }
}

// A take-off can be set back from its edge, and so be in the next tile.
static void visit_tiles(linker *state) {
    const skt_grid *grid = &state->mesh->grid;
    uint32_t column = state->tile % grid->columns;
    uint32_t row = state->tile / grid->columns;
    for (uint32_t z = row - (row > 0); z <= row + 1 && z < grid->rows; z++) {
        for (uint32_t x = column - (column > 0); x <= column + 1 && x < grid->columns; x++) {
            uint32_t tile = z * grid->columns + x;
            for (uint32_t i = 0; i < state->mesh->tiles[tile].poly_count; i++) {
                visit_edges(state, skt_poly_id_of(tile, i));
            }
        }
    }
}

void skt_index_links(skt_tile *tile) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        tile->polys[i].first_link = next;
        while (next < tile->link_count && skt_index_of(tile->links[next].from_poly) == i) {
            next++;
        }
        tile->polys[i].link_count = next - tile->polys[i].first_link;
    }
}

static void install(skt_tile *tile, const skt_link_list *list) {
    skt_free(tile->links);
    tile->links = list->links;
    tile->link_count = list->count;
    skt_index_links(tile);
}

bool skt_link_tile(skt_navmesh *mesh, uint32_t tile) {
    linker state = {.mesh = mesh, .tile = tile, .nearby = {.mesh = mesh}};
    if (can_leap(mesh) && mesh->tiles[tile].poly_count > 0) {
        int side = mesh->grid.voxels.tile;
        state.bounds.min =
            glms_vec3_subs(skt_grid_point(&mesh->grid, tile, 0, 0), edge_margin(mesh));
        state.bounds.max =
            glms_vec3_adds(skt_grid_point(&mesh->grid, tile, side, side), edge_margin(mesh));
        visit_tiles(&state);
        state.aslant = true;
        visit_tiles(&state);
    }
    skt_free(state.nearby.polys);

    // After a failure the tile has no links, which is safer than keeping stale ones.
    bool complete = !state.nearby.out_of_memory && !state.list.out_of_memory;
    state.list.count = complete ? state.list.count : 0;
    install(&mesh->tiles[tile], &state.list);
    return complete;
}

bool skt_link_mesh(skt_navmesh *mesh) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!skt_link_tile(mesh, tile)) {
            return false;
        }
    }
    return skt_place_hand_links(mesh);
}
