// A flight is cut into slices of time. What the body sweeps in one is convex, near enough, so it
// can be tested whole, and nothing is too thin to be noticed.
#include "space/navmesh/links/arc_clearance.h"

enum {
    MOST_SLICES = 64,
    COST_SAMPLES = 32,
};

// Of the radius of the capsule's ends.
static const float SKIN = 0.04F; // under the feet, so that standing is not touching
static const float MOST_SAG = 0.08F;

typedef struct flight {
    const skt_navmesh *mesh;
    const skt_link *link;
    float ball; // the radius of the capsule's ends
    uint32_t slices;
    float sag;     // of a slice's chord below the arc
    float tuck[2]; // how far slopes and steps hold the capsule up, at take-off and landing
} flight;

// All that is within `margin` of a hull.
typedef struct slice {
    vec3s corners[4];
    float height, width, margin;
    skt_box bounds;
} slice;

typedef struct slice_test {
    const skt_bvh *bvh;
    const slice *swept;
    uint32_t obstacle;
} slice_test;

// The convex hull of some points, drawn out upwards and widened by a level disc.
typedef struct convex_hull {
    const vec3s *points;
    uint32_t count;
    float height, width;
} convex_hull;

enum {
    MOST_ROUNDS = 24
};

// A triangle of differences between the shapes' points, and its point nearest to the origin.
typedef struct simplex {
    vec3s corners[3];
    vec3s nearest;
} simplex;

static vec3s farthest_along(convex_hull hull, vec3s direction) {
    vec3s best = hull.points[0];
    for (uint32_t i = 1; i < hull.count; i++) {
        if (glms_vec3_dot(hull.points[i], direction) > glms_vec3_dot(best, direction)) {
            best = hull.points[i];
        }
    }
    best.y += direction.y > 0 ? hull.height : 0;
    if (hull.width > 0) {
        best = skt_along(best, glms_vec3_normalize(skt_flat(direction)), hull.width);
    }
    return best;
}

static vec3s nearer(vec3s a, vec3s b) {
    return glms_vec3_norm2(b) < glms_vec3_norm2(a) ? b : a;
}

static vec3s nearest_on_segment(vec3s a, vec3s b) {
    vec3s span = glms_vec3_sub(b, a);
    float length2 = glms_vec3_norm2(span);
    return length2 > 0 ? skt_along(a, span, glm_clamp_zo(-glms_vec3_dot(a, span) / length2)) : a;
}

// `fresh` has brought progress, so the nearest point is not on the side from `a` to `b`.
static simplex simplex_of(vec3s fresh, vec3s a, vec3s b) {
    simplex made = {{fresh, a, b},
                    nearer(nearest_on_segment(fresh, a), nearest_on_segment(fresh, b))};
    vec3s normal = glms_vec3_cross(glms_vec3_sub(a, fresh), glms_vec3_sub(b, fresh));
    bool over_face = true;
    for (int i = 0; i < 3 && over_face; i++) {
        vec3s side = glms_vec3_sub(made.corners[(i + 1) % 3], made.corners[i]);
        over_face = glms_vec3_dot(glms_vec3_cross(made.corners[i], side), normal) > 0;
    }
    if (over_face) {
        float share = glms_vec3_dot(fresh, normal) / glms_vec3_norm2(normal);
        made.nearest = nearer(made.nearest, glms_vec3_scale(normal, share));
    }
    return made;
}

static simplex grow(const simplex *old, vec3s fresh) {
    simplex best = *old;
    for (int i = 0; i < 3; i++) {
        simplex face = simplex_of(fresh, old->corners[i], old->corners[(i + 1) % 3]);
        if (glms_vec3_norm2(face.nearest) < glms_vec3_norm2(best.nearest)) {
            best = face;
        }
    }
    return best;
}

// True only when a gap of `margin` has been proved, by the method of Gilbert, Johnson and Keerthi.
static bool hulls_apart(convex_hull a, convex_hull b, float margin) {
    vec3s first = glms_vec3_sub(a.points[0], b.points[0]);
    simplex closest = {{first, first, first}, first};
    float before = INFINITY;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        vec3s axis = closest.nearest;
        float distance = glms_vec3_norm(axis);
        if (distance <= margin || distance >= before) {
            return false;
        }
        vec3s fresh =
            glms_vec3_sub(farthest_along(a, glms_vec3_negate(axis)), farthest_along(b, axis));
        if (glms_vec3_dot(fresh, axis) >= margin * distance) {
            return true;
        }
        closest = grow(&closest, fresh);
        before = distance;
    }
    return false;
}

static flight flight_of(const skt_navmesh *mesh, const skt_link *link) {
    float ball = glm_min(mesh->size.radius, mesh->size.height / 2);
    float slices = glm_clamp(ceilf(sqrtf(link->lift / (4 * MOST_SAG * ball))), 2, MOST_SLICES);
    return (flight){mesh, link, ball, (uint32_t)slices, link->lift / (4 * slices * slices), {0, 0}};
}

static float tuck_at(const flight *path, vec3s feet) {
    const skt_navmesh *mesh = path->mesh;
    float most = glm_min(path->ball, mesh->size.height - 2 * path->ball);
    skt_bvh_hit contact;
    bool rests = skt_bvh_sweep(mesh->geometry->bvh, skt_along(feet, SKT_UP, path->ball + most),
                               path->ball, skt_xyz(0, -1, 0), most, SKT_ALL_LAYERS, &contact);
    // Whatever is too high to step on is in the way, and holds nothing up.
    if (!rests || contact.position.y > feet.y + glm_max(mesh->size.climb, path->ball)) {
        return 0;
    }
    return most - contact.distance;
}

static float tuck_along(const flight *path, const vec3s stretch[2]) {
    float tuck = tuck_at(path, stretch[0]);
    return glms_vec3_eqv(stretch[0], stretch[1]) ? tuck : glm_max(tuck, tuck_at(path, stretch[1]));
}

static void find_bounds(slice *swept) {
    skt_box box = {swept->corners[0], swept->corners[0]};
    for (int i = 1; i < 4; i++) {
        box = skt_box_join(box, (skt_box){swept->corners[i], swept->corners[i]});
    }
    float side = swept->width + swept->margin;
    swept->bounds.min = glms_vec3_sub(box.min, skt_xyz(side, swept->margin, side));
    swept->bounds.max = glms_vec3_add(box.max, skt_xyz(side, swept->height + swept->margin, side));
}

// The first two corners are at the slice's start, and the others at its end.
static slice raised_slice(const flight *path, uint32_t index, float at_start, float at_end) {
    slice swept = {0};
    for (uint32_t i = 0; i < 4; i++) {
        skt_arc arc = {path->link->from[i % 2], path->link->to[i % 2], path->link->lift};
        uint32_t moment = index + i / 2;
        swept.corners[i] = skt_arc_at(arc, (float)moment / (float)path->slices);
        swept.corners[i].y += i < 2 ? at_start : at_end;
    }
    return swept;
}

static slice body_slice(const flight *path, uint32_t index) {
    const skt_nav_size *size = &path->mesh->size;
    float low = path->ball * (1 + SKIN);
    slice swept = raised_slice(path, index, low + (index == 0 ? path->tuck[0] : 0),
                               low + (index + 1 == path->slices ? path->tuck[1] : 0));
    swept.height = glm_max(size->height - path->ball - low, 0) + path->sag;
    swept.width = size->radius - path->ball;
    swept.margin = path->ball;
    find_bounds(&swept);
    return swept;
}

static slice feet_slice(const flight *path, uint32_t index) {
    float skin = SKIN * path->ball;
    slice swept = raised_slice(path, index, 2 * skin, 2 * skin);
    swept.height = path->ball;
    swept.margin = skin / 2;
    find_bounds(&swept);
    return swept;
}

static bool misses(const slice *swept, const vec3s *points, uint32_t count) {
    return hulls_apart((convex_hull){swept->corners, 4, swept->height, swept->width},
                       (convex_hull){points, count, 0, 0}, swept->margin);
}

static bool test_triangle(uint32_t index, void *user) {
    slice_test *test = user;
    if (!misses(test->swept, skt_bvh_triangle(test->bvh, index).corners, 3)) {
        test->obstacle = index;
    }
    return test->obstacle == SKT_NO_TRIANGLE;
}

static bool slice_is_clear(const flight *path, slice swept, uint32_t *suspect) {
    slice_test test = {path->mesh->geometry->bvh, &swept, SKT_NO_TRIANGLE};
    skt_bvh_overlap(test.bvh, swept.bounds, test_triangle, &test);
    if (test.obstacle != SKT_NO_TRIANGLE) {
        *suspect = test.obstacle;
    }
    return test.obstacle == SKT_NO_TRIANGLE;
}

static bool meets(const flight *path, uint32_t suspect, uint32_t first, uint32_t end) {
    if (suspect == SKT_NO_TRIANGLE) {
        return false;
    }
    skt_triangle triangle = skt_bvh_triangle(path->mesh->geometry->bvh, suspect);
    skt_box bounds = skt_triangle_bounds(&triangle);
    for (uint32_t i = first; i < end; i++) {
        slice swept = body_slice(path, i);
        if (skt_boxes_touch(swept.bounds, bounds) && !misses(&swept, triangle.corners, 3)) {
            return true;
        }
    }
    return false;
}

// Where the capsule is held up, the feet hang below it and must get past too.
static bool end_is_clear(flight *path, int end, uint32_t *suspect) {
    uint32_t index = end == 0 ? 0 : path->slices - 1;
    if (slice_is_clear(path, body_slice(path, index), suspect)) {
        return true;
    }
    path->tuck[end] = tuck_along(path, end == 0 ? path->link->from : path->link->to);
    return path->tuck[end] > SKIN * path->ball / 2 &&
           slice_is_clear(path, body_slice(path, index), suspect) &&
           slice_is_clear(path, feet_slice(path, index), suspect);
}

bool skt_link_arc_is_clear(const skt_navmesh *mesh, const skt_link *link, uint32_t *suspect) {
    flight path = flight_of(mesh, link);
    if (meets(&path, *suspect, 1, path.slices - 1)) {
        return false;
    }
    for (uint32_t i = 1; i + 1 < path.slices; i++) {
        if (!slice_is_clear(&path, body_slice(&path, i), suspect)) {
            return false;
        }
    }
    return end_is_clear(&path, 0, suspect) && end_is_clear(&path, 1, suspect);
}

bool skt_nav_arc_is_clear(const skt_navmesh *mesh, vec3s from, vec3s to, float lift) {
    skt_link link = {.from = {from, from}, .to = {to, to}, .lift = lift};
    uint32_t suspect = SKT_NO_TRIANGLE;
    return skt_link_arc_is_clear(mesh, &link, &suspect);
}

static bool enters(const slice *swept, skt_obb obb) {
    skt_box box = skt_obb_bounds(obb);
    if (!skt_boxes_touch(swept->bounds, box)) {
        return false;
    }
    // Only the part within reach counts, and a vast box would swamp the arithmetic.
    box = (skt_box){skt_box_clamp(box, swept->bounds.min), skt_box_clamp(box, swept->bounds.max)};
    vec3s corners[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i] = skt_is_turned(obb.turn) ? skt_obb_corner(obb, i) : skt_box_corner(box, i);
    }
    return !misses(swept, corners, 8);
}

bool skt_link_arc_is_allowed(const skt_navmesh *mesh, const skt_link *link) {
    flight path = flight_of(mesh, link);
    for (uint32_t i = 0; i < path.slices && mesh->edits.area_count > 0; i++) {
        slice swept = body_slice(&path, i);
        for (uint32_t k = 0; k < mesh->edits.area_count; k++) {
            const skt_nav_area *area = &mesh->edits.areas[k];
            if (!(area->moves >> link->move & 1U) && enters(&swept, skt_area_shape(area))) {
                return false;
            }
        }
    }
    return true;
}

static float cost_at(const skt_navmesh *mesh, vec3s feet) {
    vec3s crown = skt_along(feet, SKT_UP, mesh->size.height);
    for (uint32_t i = mesh->edits.area_count; i-- > 0;) {
        if (skt_segment_meets_obb(feet, crown, skt_area_shape(&mesh->edits.areas[i]), 0)) {
            return mesh->edits.areas[i].cost;
        }
    }
    return 1;
}

float skt_link_arc_cost(const skt_navmesh *mesh, const skt_link *link) {
    if (mesh->edits.area_count == 0) {
        return 1;
    }
    skt_arc arc = skt_link_arc(link, 0.5F);
    double total = 0;
    for (int i = 0; i < COST_SAMPLES; i++) {
        total += cost_at(mesh, skt_arc_at(arc, ((float)i + 0.5F) / COST_SAMPLES));
    }
    return (float)(total / COST_SAMPLES);
}
