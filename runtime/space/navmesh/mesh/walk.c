// Straight walks over the mesh, and slides along its walls.
//
// Walks start on walls, run along them and graze corners all the time, so whatever is within a
// hair of the mesh counts as on it.
#include "space/navmesh/mesh/mesh.h"

#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/rough_height.h"

enum {
    MOST_SLIDE_WALLS = 64,
    MOST_HANDOVERS = 8,
};

typedef struct walker {
    const skt_navmesh *mesh;
    vec3s target;
    vec3s position;
    skt_poly_id poly;
    uint32_t wall; // the edge of `poly` that is in the way, or SKT_NO_EDGE
    uint32_t crossed;
    const skt_poly *limit; // if any, dearer floor counts as a wall
    bool alike_only;       // and so does all other floor that is not like it
} walker;

static bool is_wall(const walker *walk, const skt_edge *edge) {
    if (edge->neighbour == SKT_NO_POLY || !walk->limit) {
        return edge->neighbour == SKT_NO_POLY;
    }
    const skt_poly *beyond = skt_poly_of(walk->mesh, edge->neighbour);
    return walk->alike_only ? !skt_alike(beyond, walk->limit)
                            : skt_price_of(beyond) > skt_price_of(walk->limit);
}

// Whether a point is outside an edge's line by more than `margin`.
static bool is_beyond(vec3s a, vec3s b, vec3s point, float margin) {
    float leftness = skt_leftness(a, b, point);
    return leftness < 0 && leftness * leftness > margin * margin * skt_flat_distance2(a, b);
}

// Of the edges that the target is beyond, the one that the walk passes through or misses least.
// A wall has to win by a hair, so that a walk which grazes its end gets past.
static uint32_t find_exit(const walker *walk, skt_ring ring, vec3s heading, float margin) {
    uint32_t exit = SKT_NO_EDGE;
    float least = INFINITY;
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s right = ring.edges[i].start;
        vec3s left = skt_edge_end(ring, i);
        if (!is_beyond(right, left, walk->target, margin)) {
            continue;
        }
        right = skt_flat_offset(walk->position, right);
        left = skt_flat_offset(walk->position, left);
        float aside = glm_max(skt_flat_cross(heading, right), -skt_flat_cross(heading, left));
        float behind = -glm_max(skt_flat_dot(heading, right), skt_flat_dot(heading, left));
        float miss = glm_max(glm_max(aside, behind), 0);
        miss += is_wall(walk, &ring.edges[i]) ? walk->mesh->epsilon : 0;
        if (miss < least) {
            least = miss;
            exit = i;
        }
    }
    return exit;
}

static bool is_near(const walker *walk, vec3s point) {
    return skt_flat_distance(point, walk->target) <= 2 * walk->mesh->epsilon;
}

// The neighbour that the target lies just over a portal into, or SKT_NO_POLY.
static skt_poly_id just_across(const walker *walk, skt_ring ring) {
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s a = ring.edges[i].start;
        vec3s b = skt_edge_end(ring, i);
        if (!is_wall(walk, &ring.edges[i]) && is_beyond(a, b, walk->target, 0) &&
            is_near(walk, skt_closest_on_segment(a, b, walk->target))) {
            return ring.edges[i].neighbour;
        }
    }
    return SKT_NO_POLY;
}

// Ends the walk if the target is in the polygon, give or take a hair. It ends on the target's side
// of any portals there, so that even the shortest steps get across.
static bool arrive(walker *walk, skt_ring ring) {
    for (uint32_t handovers = 0; !skt_ring_holds(ring, walk->target); handovers++) {
        vec3s closest;
        skt_closest_edge(ring, walk->target, &closest);
        if (handovers == 0 && !is_near(walk, closest)) {
            return false;
        }
        skt_poly_id next = just_across(walk, ring);
        if (next == SKT_NO_POLY || handovers == MOST_HANDOVERS) {
            walk->position = closest;
            return true;
        }
        walk->poly = next;
        ring = skt_ring_of(walk->mesh, next);
    }
    walk->position = walk->target;
    return true;
}

// Whether the target lies in a polygon's angle at the start of an edge.
static bool opens_at(const walker *walk, skt_ring ring, uint32_t edge) {
    vec3s before = ring.edges[skt_previous_edge(ring, edge)].start;
    vec3s vertex = ring.edges[edge].start;
    vec3s after = skt_edge_end(ring, edge);
    // Behind a sharp tip, both sides are within a hair for some way.
    bool behind = skt_share_along(vertex, before, walk->target) < 0 &&
                  skt_share_along(vertex, after, walk->target) < 0;
    return !behind && !is_beyond(before, vertex, walk->target, walk->mesh->epsilon) &&
           !is_beyond(vertex, after, walk->target, walk->mesh->epsilon);
}

// Turns round one end of the wall, through the polygons that meet there. Stops at one that opens
// towards the target and gives true, or else at the next wall.
static bool turn_corner(walker *walk, bool at_end) {
    skt_ring ring = skt_ring_of(walk->mesh, walk->poly);
    uint32_t leaving = at_end ? skt_next_edge(ring, walk->wall) : walk->wall;
    vec3s vertex = ring.edges[leaving].start;

    skt_poly_id poly = walk->poly;

    for (uint32_t turns = 0; turns < SKT_MOST_AROUND_VERTEX && leaving < ring.count; turns++) {
        uint32_t onward = at_end ? leaving : skt_previous_edge(ring, leaving);
        bool opens = opens_at(walk, ring, leaving);
        if (opens || is_wall(walk, &ring.edges[onward])) {
            walk->position = vertex;
            walk->poly = poly;
            walk->wall = opens ? SKT_NO_EDGE : onward;
            return opens;
        }
        poly = ring.edges[onward].neighbour;
        ring = skt_ring_of(walk->mesh, poly);
        leaving = skt_edge_from(ring, vertex);
    }
    return false;
}

static void stop_at_wall(walker *walk, skt_ring ring, uint32_t wall) {
    vec3s a = ring.edges[wall].start;
    vec3s b = skt_edge_end(ring, wall);
    float inside = glm_max(skt_leftness(a, b, walk->position), 0);
    float share = inside / (inside - skt_leftness(a, b, walk->target));
    vec3s met = skt_on_segment(walk->position, walk->target, share);
    walk->position = skt_closest_on_segment(a, b, met);
    walk->wall = wall;
}

// A walk that stopped at the very end of a wall may have open floor round the corner.
static bool slip_past(walker *walk, skt_ring ring) {
    float from_start = skt_flat_distance(walk->position, ring.edges[walk->wall].start);
    float from_end = skt_flat_distance(walk->position, skt_edge_end(ring, walk->wall));
    walker turned = *walk;
    if (glm_min(from_start, from_end) > 2 * walk->mesh->epsilon ||
        !turn_corner(&turned, from_end < from_start) || turned.poly == walk->poly) {
        return false;
    }
    *walk = turned;
    return true;
}

static vec3s heading_of(const walker *walk) {
    vec3s offset = skt_flat_offset(walk->position, walk->target);
    float length = glms_vec3_norm(offset);
    return length > 0 ? glms_vec3_scale(offset, 1 / length) : SKT_ZERO;
}

// Walks until the target or a wall. The position stays at the line's start until then.
static void advance(walker *walk) {
    vec3s heading = heading_of(walk);
    walk->wall = SKT_NO_EDGE;
    // A straight line enters no polygon twice, other than in turning round a vertex.
    uint32_t limit = walk->crossed + walk->mesh->poly_count + SKT_MOST_AROUND_VERTEX;
    while (walk->crossed++ < limit) {
        skt_ring ring = skt_ring_of(walk->mesh, walk->poly);
        uint32_t exit = find_exit(walk, ring, heading, walk->mesh->epsilon);
        if (exit == SKT_NO_EDGE) {
            if (arrive(walk, ring)) {
                return;
            }
            exit = find_exit(walk, ring, heading, 0); // past a sharp tip
        }
        if (exit == SKT_NO_EDGE) {
            break;
        }
        if (!is_wall(walk, &ring.edges[exit])) {
            walk->poly = ring.edges[exit].neighbour;
            continue;
        }
        stop_at_wall(walk, ring, exit);
        if (!slip_past(walk, ring)) {
            return;
        }
        heading = heading_of(walk);
    }
    // Only a polygon with no area leads here.
    walk->wall =
        skt_closest_edge(skt_ring_of(walk->mesh, walk->poly), walk->position, &walk->position);
}

static vec3s wall_normal(const walker *walk) {
    skt_ring ring = skt_ring_of(walk->mesh, walk->poly);
    vec3s along = skt_flat_offset(ring.edges[walk->wall].start, skt_edge_end(ring, walk->wall));
    return skt_direction_or(skt_xyz(along.z, 0, -along.x), skt_xyz(1, 0, 0));
}

static skt_place end_of(const walker *walk, skt_place from) {
    return (skt_place){skt_xyz(walk->position.x, from.position.y, walk->position.z), walk->poly};
}

static walker start_walk(const skt_navmesh *mesh, skt_place from, vec3s to) {
    bool finite = isfinite(skt_flat_dot(to, to));
    return (walker){.mesh = mesh,
                    .target = finite ? to : from.position,
                    .position = from.position,
                    .poly = from.poly,
                    .wall = SKT_NO_EDGE};
}

static skt_walk step_within(skt_place from, vec3s to) {
    return (skt_walk){.end = {skt_xyz(to.x, from.position.y, to.z), from.poly}};
}

skt_walk skt_nav_trace(const skt_navmesh *mesh, skt_place from, vec3s to) {
    if (skt_ring_holds(skt_ring_of(mesh, from.poly), to)) {
        return step_within(from, to);
    }
    walker walk = start_walk(mesh, from, to);
    advance(&walk);
    bool hit = walk.wall != SKT_NO_EDGE;
    return (skt_walk){end_of(&walk, from), hit, hit ? wall_normal(&walk) : SKT_ZERO};
}

skt_walk skt_nav_slide(const skt_navmesh *mesh, skt_place from, vec3s to) {
    if (skt_ring_holds(skt_ring_of(mesh, from.poly), to)) {
        return step_within(from, to);
    }
    walker walk = start_walk(mesh, from, to);
    advance(&walk);

    // Follows walls for as long as that brings the target nearer.
    skt_walk result = {.hit_wall = walk.wall != SKT_NO_EDGE};
    float reach = skt_flat_distance(from.position, walk.target);
    int way = 0;
    for (uint32_t walls = 0; walls < MOST_SLIDE_WALLS && walk.wall != SKT_NO_EDGE; walls++) {
        skt_ring ring = skt_ring_of(mesh, walk.poly);
        vec3s a = ring.edges[walk.wall].start;
        vec3s b = skt_edge_end(ring, walk.wall);
        float share = skt_share_along(a, b, walk.target);
        int past = (share >= 1) - (share <= 0);
        result.wall_normal = wall_normal(&walk);
        vec3s next = skt_on_segment(a, b, share);
        // Round a corner that juts out, the wall's nearest point can be further than the target.
        if (skt_flat_distance(from.position, next) > reach + mesh->epsilon) {
            float left = reach - skt_flat_distance(from.position, walk.position);
            float ahead = skt_flat_distance(walk.position, next);
            walk.position = skt_on_segment(walk.position, next, left / ahead);
            break;
        }
        walk.position = next;
        if (past == 0 || past == -way) {
            break;
        }
        way = past;
        if (turn_corner(&walk, way > 0)) {
            advance(&walk);
            way = 0;
        }
    }
    result.end = end_of(&walk, from);
    return result;
}

static bool ends_at(walker *walk, skt_place to) {
    const skt_navmesh *mesh = walk->mesh;
    if (walk->poly == to.poly) {
        return true;
    }
    // Links are made before there are clusters.
    if (mesh->clusters && !mesh->clusters->varied) {
        walk->limit = NULL;
    }
    advance(walk);
    if (walk->poly == to.poly) {
        return true;
    }
    if (!is_near(walk, walk->position)) {
        return false;
    }
    // A place on an edge belongs to either polygon; one on another storey does not.
    float gap = skt_rough_height(mesh, walk->poly, to.position) -
                skt_rough_height(mesh, to.poly, to.position);
    return fabsf(gap) <= skt_storey_margin(mesh) &&
           skt_island_of(mesh, walk->poly) == skt_island_of(mesh, to.poly);
}

bool skt_walks_straight(const skt_navmesh *mesh, skt_place from, skt_place to, uint32_t *work) {
    walker walk = start_walk(mesh, from, to.position);
    walk.limit = skt_poly_of(mesh, from.poly);
    walk.alike_only = true;
    bool arrived = ends_at(&walk, to);
    *work += walk.crossed;
    return arrived;
}

bool skt_nav_straight(const skt_navmesh *mesh, skt_place from, skt_place to) {
    const skt_poly *first = skt_poly_of(mesh, from.poly);
    const skt_poly *last = skt_poly_of(mesh, to.poly);
    walker walk = start_walk(mesh, from, to.position);
    walk.limit = skt_price_of(first) > skt_price_of(last) ? first : last;
    return ends_at(&walk, to);
}

uint32_t skt_exit_towards(const skt_navmesh *mesh, skt_place from, vec3s to) {
    walker walk = start_walk(mesh, from, to);
    return find_exit(&walk, skt_ring_of(mesh, from.poly), heading_of(&walk), mesh->epsilon);
}
