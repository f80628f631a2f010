// Makes a tile's links. First it looks straight out from samples along each open edge, and joins
// like leaps into stretches. Then it looks for what those have missed: between corners that face
// each other, and aslant.
#include "space/navmesh/links/links.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/links/hand_links.h"
#include "space/navmesh/links/landings.h"
#include "space/navmesh/links/ledge_edges.h"
#include "space/navmesh/links/link_list.h"
#include "space/navmesh/links/true_edge.h"
#include "space/navmesh/mesh/flat.h"

enum {
    MOST_RUNS = 2 * SKT_MOST_LANDINGS,
    SAMPLES_PER_SLANT = 4,
};

// In radii.
static const float STRAIGHTNESS = 0.04F; // of a stretch's ground
static const float SHORT_STRETCH = 2;
static const float SMALL_DETOUR = 5;  // a short stretch has to save more than this
static const float BALCONY_REACH = 5; // from an edge to the floor beneath that it is reached from

static const float SLANT = 0.84F; // the tangent of 40 degrees
static const float COST_LATITUDE = 0.1F;

// Like leaps from samples in a row.
typedef struct run {
    skt_leap leap;
    uint32_t last; // sample
} run;

typedef struct linker {
    const skt_navmesh *mesh;
    uint32_t tile;
    skt_ledge_edges ledge_edges;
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

// A take-off can be set back from its edge, so edges in the next tile count too.
static float edge_margin(const skt_navmesh *mesh) {
    return skt_most_setback(mesh) +
           (reaches_balconies(mesh) ? BALCONY_REACH * mesh->size.radius : 0);
}

float skt_leap_reach(const skt_navmesh *mesh) {
    return edge_margin(mesh) + skt_longest_crossing(mesh, -skt_most_fall(mesh));
}

float skt_link_reach(const skt_navmesh *mesh) {
    if (!can_leap(mesh)) {
        return 0;
    }
    // Any walk that is weighed against a leap stays within an ellipse round the leap's ends.
    float flight = skt_longest_flight(mesh);
    float walk = (flight + skt_fair_detour(mesh, flight)) / 2;
    return edge_margin(mesh) + glm_max(walk, skt_most_setback(mesh) + skt_run_up_for(flight));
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

static bool extend(const linker *state, run *open, const skt_leap_crossing *crossing) {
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
    if (!skt_link_arc_is_clear(mesh, &longer, &suspect) ||
        !skt_link_arc_is_allowed(mesh, &longer)) {
        return false;
    }
    open->leap.link = longer;
    open->last = state->sample;
    return true;
}

static bool add_to_runs(linker *state, const skt_leap_crossing *crossing) {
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

static bool add_alone(linker *state, const skt_leap_crossing *crossing) {
    skt_leap leap;
    bool fits = skt_fit_leap(state->mesh, crossing, &leap);
    if (fits) {
        keep(state, &leap.link);
    }
    return fits;
}

static bool is_served(const linker *state, skt_place from, skt_place to) {
    float budget = skt_fair_detour(state->mesh, skt_flat_distance(from.position, to.position));
    return skt_list_serves(state->mesh, &state->list, from, to, budget);
}

static skt_leap_crossing measure(const skt_navmesh *mesh, skt_place from, skt_place to,
                                 float true_edge) {
    float length = skt_flat_distance(from.position, to.position);
    vec3s direction = glms_vec3_divs(skt_flat_offset(from.position, to.position), length);
    float far_true_edge = skt_true_edge_distance(mesh, to.position, glms_vec3_negate(direction));
    return (skt_leap_crossing){from, to, direction, length - true_edge - far_true_edge};
}

// True if the body now has a link that gets it across.
static bool cross(linker *state, skt_place from, skt_place to, float true_edge) {
    if (state->aslant && is_served(state, from, to)) {
        return true;
    }
    skt_leap_crossing crossing = measure(state->mesh, from, to, true_edge);
    return state->aslant ? add_alone(state, &crossing) : add_to_runs(state, &crossing);
}

// Landings that are a fair walk from the start, or from a nearer landing, need no link.
static void look_out(linker *state, skt_place from, vec3s direction) {
    const skt_navmesh *mesh = state->mesh;
    float true_edge = skt_true_edge_distance(mesh, from.position, direction);
    skt_landing landings[SKT_MOST_LANDINGS];
    uint32_t count =
        skt_find_landings(&state->nearby, from.position, direction, true_edge, landings);
    skt_place reached[SKT_MOST_LANDINGS + 1] = {from};
    uint32_t reached_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        skt_place to = landings[i].place;
        bool needed = !skt_is_walled_off(mesh, from.position, to.position);
        for (uint32_t k = reached_count; k-- > 0 && needed;) {
            needed = !skt_is_fair_walk(mesh, reached[k], to);
        }
        if (needed && cross(state, from, to, true_edge)) {
            reached[reached_count++] = to;
        }
        float depth = from.position.y - to.position.y;
        if (needed && landings[i].beneath && depth > mesh->size.height &&
            depth <= skt_most_rise(mesh)) {
            cross(state, to, from, landings[i].distance - true_edge);
        }
    }
}

// Between parts most lines lead nowhere, and this tells so without a ray.
static bool may_land(const linker *state, vec3s from, vec3s direction) {
    const skt_nearby *nearby = &state->nearby;
    if (!nearby->leaving) {
        return true;
    }
    vec3s to =
        skt_along(from, direction, skt_longest_crossing(state->mesh, -skt_most_fall(state->mesh)));
    for (uint32_t i = 0; i < nearby->count; i++) {
        skt_box bounds = nearby->polys[i]->bounds;
        bounds.min.y = bounds.max.y = from.y;
        if (skt_segment_meets_box(from, to, bounds, state->mesh->epsilon)) {
            return true;
        }
    }
    return false;
}

static void look_straight_out(linker *state, const skt_ledge_edge *edge) {
    for (state->sample = 0; state->sample < edge->samples; state->sample++) {
        skt_place from = skt_ledge_edge_sample(state->mesh, edge, state->sample);
        if (may_land(state, from.position, edge->outward) &&
            !skt_faces_wall(state->mesh, from.position, edge->outward)) {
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
    if (length < mesh->size.radius || !is_within(state->ledge_edges.bounds, from.position)) {
        return;
    }
    skt_nav_ground(mesh, &from);
    skt_nav_ground(mesh, &to);
    float rise = to.position.y - from.position.y;
    vec3s direction = glms_vec3_divs(skt_flat_offset(from.position, to.position), length);
    if (rise <= skt_most_rise(mesh) && -rise <= skt_most_fall(mesh) &&
        length <= skt_longest_crossing(mesh, rise) &&
        !skt_is_walled_off(mesh, from.position, to.position) && !skt_is_fair_walk(mesh, from, to) &&
        !is_served(state, from, to)) {
        skt_leap_crossing crossing =
            measure(mesh, from, to, skt_true_edge_distance(mesh, from.position, direction));
        skt_measure_between_corners(mesh, &crossing);
        add_alone(state, &crossing);
    }
}

static void look_for_narrows(linker *state, const skt_ledge_edge *edge) {
    const skt_navmesh *mesh = state->mesh;
    for (uint32_t i = 0; i < state->nearby.count; i++) {
        const skt_nearby_poly *other = state->nearby.polys[i];
        for (uint32_t k = 0; k < other->ring.count; k++) {
            vec3s ends[2];
            if (skt_is_open(mesh, &other->ring.edges[k]) &&
                skt_find_narrows(mesh, edge->poly, edge->edge, other->id, k, ends)) {
                cross_narrows(state, (skt_place){ends[0], edge->poly},
                              (skt_place){ends[1], other->id});
            }
        }
    }
}

static void look_aslant(linker *state, const skt_ledge_edge *edge) {
    const skt_navmesh *mesh = state->mesh;
    vec3s along = glms_vec3_cross(SKT_UP, edge->outward);
    uint32_t first = (edge->samples - 1) % SAMPLES_PER_SLANT / 2;
    for (uint32_t i = first; i < edge->samples; i += SAMPLES_PER_SLANT) {
        skt_place from = skt_ledge_edge_sample(mesh, edge, i);
        for (int side = -1; side <= 1; side += 2) {
            vec3s direction =
                glms_vec3_normalize(skt_along(edge->outward, along, (float)side * SLANT));
            if (may_land(state, from.position, direction) &&
                !skt_faces_wall(mesh, from.position, direction)) {
                look_out(state, from, direction);
            }
        }
    }
}

static void look_from_ledge_edges(linker *state, void (*look)(linker *, const skt_ledge_edge *)) {
    for (uint32_t i = 0; i < state->ledge_edges.count; i++) {
        const skt_ledge_edge *edge = &state->ledge_edges.items[i];
        skt_focus_nearby(&state->nearby, edge->a, edge->b);
        look(state, edge);
        skt_task_pause();
    }
}

// `square` is round the tile.
static bool find_links(linker *state, skt_box square) {
    state->ledge_edges.bounds = skt_box_grown(square, edge_margin(state->mesh));
    if (!skt_gather_nearby(&state->nearby, state->ledge_edges.bounds) ||
        !skt_find_ledge_edges(&state->nearby, &state->ledge_edges)) {
        return false;
    }
    look_from_ledge_edges(state, look_straight_out);
    state->aslant = true;
    look_from_ledge_edges(state, look_for_narrows);
    look_from_ledge_edges(state, look_aslant);
    skt_prune_links(state->mesh, &state->list);
    return !state->list.out_of_memory;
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

bool skt_link_tile(skt_navmesh *mesh, uint32_t tile) {
    linker state = {.mesh = mesh, .tile = tile, .nearby = {.mesh = mesh}};
    int side = mesh->grid.voxels.tile;
    skt_box square = {skt_cell_corner(&mesh->grid, tile, 0, 0),
                      skt_cell_corner(&mesh->grid, tile, side, side)};
    bool complete =
        !can_leap(mesh) || mesh->tiles[tile].poly_count == 0 || find_links(&state, square);
    skt_free(state.ledge_edges.items);
    skt_nearby_free(&state.nearby);

    // After a failure the tile has no links, which is safer than keeping stale ones.
    skt_free(mesh->tiles[tile].links);
    mesh->tiles[tile].links = state.list.links;
    mesh->tiles[tile].link_count = complete ? state.list.count : 0;
    skt_index_links(&mesh->tiles[tile]);
    return complete;
}

bool skt_link_across_parts(skt_navmesh *mesh, uint32_t index) {
    skt_tile *tile = &mesh->tiles[index];
    linker state = {.mesh = mesh, .tile = index, .nearby = {mesh, &mesh->parts->items[tile->part]}};
    skt_box square = tile->bounds[0];
    for (uint32_t i = 1; i < tile->poly_count; i++) {
        square = skt_box_join(square, tile->bounds[i]);
    }
    bool complete = find_links(&state, square);
    skt_link_list all = {tile->links, tile->link_count, tile->link_count};
    for (uint32_t i = 0; i < state.list.count && complete; i++) {
        skt_list_link(&all, &state.list.links[i]);
    }
    tile->links = all.links;
    tile->link_count = all.count;
    skt_index_links(tile);
    SKT_FREE_ALL(state.ledge_edges.items, state.list.links);
    skt_nearby_free(&state.nearby);
    return complete && !all.out_of_memory;
}

static skt_status link_one(uint32_t tile, void *mesh, skt_error *error) {
    return skt_link_tile(mesh, tile) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

bool skt_link_mesh(skt_navmesh *mesh, const skt_jobs *jobs) {
    skt_bake_progress *progress = can_leap(mesh) ? mesh->geometry->bake_progress : NULL;
    skt_bake_progress_begin(progress, SKT_BAKE_LINKS, 0, 1);
    skt_status status = skt_run_tile_tasks(can_leap(mesh) ? jobs : NULL, progress,
                                           skt_tile_count(mesh), link_one, mesh, NULL);
    return status == SKT_OK && skt_place_hand_links(mesh);
}
