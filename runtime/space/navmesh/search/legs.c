// Makes corners and legs of a weighted corridor. Each part between two transitions is pulled tight
// on its own, and then the route slides along each transition to where it costs least, until it
// lies still.
#include "base/prefetch.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/transition.h"

enum {
    MOST_PASSES = 8,
    SWEEPS = 4, // over the transitions, in each pass
    HALVINGS = 18,
    NEAR_STEPS =
        12, // of a transition, beyond which the corridor seldom bears on where it is passed
    SLIDE_WORK = 2,
};
static const float STILL = 0.005F;    // metres
static const float IN_LINE = 0.9999F; // the cosine of under a degree

static skt_leg plain_leg(const skt_navmesh *mesh, skt_poly_id poly) {
    return (skt_leg){.move = skt_nav_is_low(mesh, poly) ? SKT_MOVE_CROUCH : SKT_MOVE_WALK};
}

static bool add_corner(skt_search *search, skt_place place, skt_leg leg) {
    uint32_t count = search->corner_count;
    if (!SKT_RESERVE(search->corners, search->corner_capacity, count + 1) ||
        !SKT_RESERVE(search->legs, search->leg_capacity, count + 1)) {
        return false;
    }
    search->corners[count] = place;
    search->legs[count] = leg;
    search->corner_count++;
    return true;
}

// Adds the search's bends, and then the place that they lead to.
static bool add_bends(skt_search *search, const skt_navmesh *mesh, skt_place to) {
    uint32_t first = search->corner_count;
    skt_leg leg = plain_leg(mesh, search->corners[first - 1].poly);
    for (uint32_t i = 0; i <= search->bend_count; i++) {
        skt_place next = to;
        if (i < search->bend_count) {
            skt_crossing crossing = search->corridor.crossings[search->bends[i].crossing];
            next.position = skt_crossing_end(crossing, search->bends[i].on_left);
            next.poly = crossing.right->neighbour;
            SKT_PREFETCH_LINE(skt_poly_of(mesh, next.poly)); // for whoever reads the route
        }
        const skt_place *last = &search->corners[search->corner_count - 1];
        if (search->corner_count > first &&
            skt_is_on_the_way(mesh, last[-1].position, last->position, next.position)) {
            search->corner_count--;
        }
        if (!add_corner(search, next, leg)) {
            return false;
        }
    }
    return true;
}

static bool begin_at(skt_search *search, const skt_navmesh *mesh, skt_place from) {
    search->corner_count = 0;
    return add_corner(search, from, plain_leg(mesh, from.poly));
}

bool skt_list_bends(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to) {
    return begin_at(search, mesh, from) && add_bends(search, mesh, to);
}

// Goes on from the last corner to a place, by the weighted corridor's steps from `first` to before
// `end`.
static bool add_part(skt_search *search, const skt_navmesh *mesh, uint32_t first, uint32_t end,
                     skt_place to) {
    skt_place from = search->corners[search->corner_count - 1];
    search->bend_count = 0;
    if (first < end && !skt_walks_straight(mesh, from, to, &search->work)) {
        skt_corridor *corridor = &search->corridor;
        if (!SKT_RESERVE(corridor->crossings, corridor->capacity, end - first)) {
            return false;
        }
        for (corridor->count = 0; first + corridor->count < end; corridor->count++) {
            corridor->crossings[corridor->count] =
                search->weighted.steps[first + corridor->count].crossing;
        }
        if (!skt_pull_string(search, mesh, from, to.position)) {
            return false;
        }
    }
    return add_bends(search, mesh, to);
}

// As add_part, but leaves out the middle of a long one.
static bool sketch_part(skt_search *search, const skt_navmesh *mesh, uint32_t first, uint32_t end,
                        skt_place to) {
    if (end - first <= 3 * NEAR_STEPS) {
        return add_part(search, mesh, first, end, to);
    }
    skt_crossing out = search->weighted.steps[first + NEAR_STEPS].crossing;
    skt_crossing in = search->weighted.steps[end - NEAR_STEPS].crossing;
    skt_place cut = {skt_middle_of(out), out.right->neighbour};
    return (first == 0 || add_part(search, mesh, first, first + NEAR_STEPS + 1, cut)) &&
           add_corner(search, (skt_place){skt_middle_of(in), in.right->neighbour}, (skt_leg){0}) &&
           (end == search->weighted.count || add_part(search, mesh, end - NEAR_STEPS + 1, end, to));
}

typedef bool part_adder(skt_search *search, const skt_navmesh *mesh, uint32_t first, uint32_t end,
                        skt_place to);

// Adds the part that ends at a transition or a mark. A corner belongs to the floor that follows it.
static bool add_joint(skt_search *search, const skt_navmesh *mesh, part_adder *add, uint32_t first,
                      uint32_t index) {
    skt_step *step = &search->weighted.steps[index];
    skt_place place = step->mark;
    if (step->kind == SKT_STEP_TRANSITION) {
        skt_transition transition = skt_transition_of(mesh, step);
        place = (skt_place){skt_at_share(transition.from, step->share), step->behind};
    }
    if (!add(search, mesh, first, index, place)) {
        return false;
    }
    const skt_link *link = step->link;
    step->corner = search->corner_count - 1;
    search->legs[step->corner].pinned = link || step->kind == SKT_STEP_MARK;
    if (link) {
        skt_place landing = {skt_at_share(link->to, step->share), link->to_poly};
        return add_corner(search, landing,
                          (skt_leg){.move = link->move,
                                    .linked = true,
                                    .reversed = link->reversed,
                                    .lift = link->lift,
                                    .link = link->id});
    }
    if (step->kind == SKT_STEP_TRANSITION) {
        search->corners[step->corner].poly = skt_poly_ahead(step);
    }
    return true;
}

static bool list_parts(skt_search *search, const skt_navmesh *mesh, part_adder *add, skt_place from,
                       skt_place to) {
    bool ok = begin_at(search, mesh, from);
    uint32_t first = 0;
    for (uint32_t i = 0; i < search->weighted.count && ok; i++) {
        if (search->weighted.steps[i].kind != SKT_STEP_PASS) {
            ok = add_joint(search, mesh, add, first, i);
            first = i + 1;
        }
    }
    return ok && add(search, mesh, first, search->weighted.count, to);
}

// False, and leaves the route alone, if it would not move to speak of.
static bool slide_along(skt_search *search, const skt_navmesh *mesh, skt_step *step) {
    skt_transition transition = skt_transition_of(mesh, step);
    skt_place *near = &search->corners[step->corner];
    skt_place *far = step->link ? near + 1 : near;
    float share = skt_best_share(&transition, near[-1].position, far[1].position, HALVINGS);
    vec3s from = skt_at_share(transition.from, share);
    vec3s to = skt_at_share(transition.to, share);
    search->work += SLIDE_WORK;
    if (skt_flat_distance(near->position, from) <= STILL &&
        skt_flat_distance(far->position, to) <= STILL) {
        return false;
    }
    step->share = share;
    near->position = from;
    far->position = to;
    return true;
}

// A jump stays where it is once it has its run-up.
static bool is_free(const skt_weighted_corridor *weighted, uint32_t index) {
    const skt_step *step = &weighted->steps[index];
    return step->kind == SKT_STEP_TRANSITION &&
           !(skt_needs_run_up(step) && index > 0 && step[-1].kind == SKT_STEP_MARK);
}

// False when nothing moved.
static bool slide_transitions(skt_search *search, const skt_navmesh *mesh) {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        bool moved = false;
        for (uint32_t i = 0; i < search->weighted.count; i++) {
            if (is_free(&search->weighted, i)) {
                moved |= slide_along(search, mesh, &search->weighted.steps[i]);
            }
        }
        if (!moved) {
            return sweep > 0;
        }
    }
    return true;
}

// Sliding takes no note of walls, so the parts are always pulled again after it.
static bool slide_and_pull(skt_search *search, const skt_navmesh *mesh, part_adder *add,
                           skt_place from, skt_place to) {
    bool ok = list_parts(search, mesh, add, from, to);
    for (int pass = 0; pass < MOST_PASSES && ok && slide_transitions(search, mesh); pass++) {
        ok = list_parts(search, mesh, add, from, to);
    }
    return ok;
}

// A long route settles as a sketch first, and is then seldom pulled more than once.
static bool settle(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to) {
    bool is_long = search->weighted.count > 6 * NEAR_STEPS;
    return (!is_long || slide_and_pull(search, mesh, sketch_part, from, to)) &&
           slide_and_pull(search, mesh, add_part, from, to);
}

// Whether the route comes to the start of a run-up already in line with it.
static bool is_idle_mark(skt_search *search, const skt_navmesh *mesh, skt_place before,
                         uint32_t index) {
    if (!search->legs[index].pinned || search->legs[index + 1].linked) {
        return false;
    }
    vec3s mark = search->corners[index].position;
    skt_place after = search->corners[index + 1];
    vec3s in = skt_direction_or(skt_flat_offset(before.position, mark), SKT_ZERO);
    vec3s out = skt_direction_or(skt_flat_offset(mark, after.position), SKT_ZERO);
    return skt_flat_dot(in, out) >= IN_LINE &&
           skt_walks_straight(mesh, before, after, &search->work);
}

// Grounds the corners, and drops those that add nothing. The start and a landing are never made to
// stand for a take-off or the goal as well.
static void tidy(skt_search *search, const skt_navmesh *mesh) {
    skt_place *corners = search->corners;
    skt_leg *legs = search->legs;
    uint32_t last = 0;
    for (uint32_t i = 1; i < search->corner_count; i++) {
        skt_nav_ground(mesh, &corners[i]);
        bool is_needed = i + 1 == search->corner_count || legs[i + 1].linked;
        bool repeats = !legs[i].linked && skt_flat_distance(corners[last].position,
                                                            corners[i].position) <= mesh->epsilon;
        if (repeats && last > 0 && !legs[last].linked) {
            corners[last] = corners[i];
            legs[last].pinned |= legs[i].pinned;
        } else if (repeats && !is_needed) {
            corners[last].poly = corners[i].poly;
            legs[last].pinned |= legs[i].pinned;
        } else if (is_idle_mark(search, mesh, corners[last], i)) {
            legs[last].pinned = true;
        } else {
            corners[++last] = corners[i];
            legs[last] = legs[i];
        }
    }
    search->corner_count = last + 1;
}

bool skt_list_weighted_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                skt_place to) {
    bool sprints = false;
    for (uint32_t i = 0; i < search->weighted.count; i++) {
        sprints |= skt_needs_run_up(&search->weighted.steps[i]);
    }
    if (!settle(search, mesh, from, to) ||
        (sprints && !(skt_add_run_ups(search, mesh) && settle(search, mesh, from, to)))) {
        return false;
    }
    tidy(search, mesh);
    return true;
}
