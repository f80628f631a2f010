#include "space/navmesh/mesh/footing.h"

#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/level_triangles.h"

enum {
    MOST_RIMS = 24 // the nearest
};

// A foot spans a hollow up to this wide, in metres, unless the body is small. Over one that is too
// deep to step into, it spans whatever the voxels have.
static const float WIDEST_CRACK = 0.2F;
static const float REACH_SHARE = 0.5F; // of the radius
static const float SHALLOWEST_CRACK = 0.005F;
static const float OPPOSITE_COSINE = -0.7F;
static const float UPRIGHT_NORMAL = 0.02F;

// A triangle that passes near the point, and not under it.
typedef struct rim {
    skt_footing footing;
    vec3s way;
    float distance;
    float extended; // the height of its plane at the point
} rim;

typedef struct probe {
    const skt_navmesh *mesh;
    vec3s point;
    skt_footing_query query;
    float reach;
    skt_footing under;
    rim rims[MOST_RIMS]; // nearest first
    uint32_t rim_count;
} probe;

static vec3s closest_from_above(const skt_triangle *triangle, vec3s point) {
    vec3s closest = point;
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3s a = triangle->corners[i];
        vec3s b = triangle->corners[(i + 1) % 3];
        if (skt_leftness(a, b, point) >= 0) {
            continue;
        }
        vec3s on_side = skt_closest_on_segment(a, b, point);
        if (skt_flat_distance2(on_side, point) < least) {
            least = skt_flat_distance2(on_side, point);
            closest = on_side;
        }
    }
    return closest;
}

// Ties go by the triangles' numbers, since the order of visits is the BVH's own affair.
static bool is_nearer(const rim *a, const rim *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return a->footing.height != b->footing.height ? a->footing.height > b->footing.height
                                                  : a->footing.triangle < b->footing.triangle;
}

static void add_rim(probe *foot, const rim *found) {
    uint32_t at = foot->rim_count;
    foot->rim_count += foot->rim_count < MOST_RIMS;
    for (; at > 0 && is_nearer(found, &foot->rims[at - 1]); at--) {
        if (at < MOST_RIMS) {
            foot->rims[at] = foot->rims[at - 1];
        }
    }
    if (at < MOST_RIMS) {
        foot->rims[at] = *found;
    }
}

static bool is_higher(skt_footing a, skt_footing b) {
    return a.height != b.height ? a.height > b.height : a.triangle < b.triangle;
}

static bool try_triangle(uint32_t index, void *user) {
    probe *foot = user;
    skt_triangle triangle = skt_bvh_triangle(foot->mesh->geometry->bvh, index);
    if (skt_area_normal(&triangle).y <= 0) {
        return true;
    }
    vec3s closest = closest_from_above(&triangle, foot->point);
    float distance = skt_flat_distance(closest, foot->point);
    if (distance > foot->reach) {
        return true;
    }
    vec3s normal = skt_triangle_normal(&triangle);
    bool is_slope = !foot->query.floor_only && normal.y > UPRIGHT_NORMAL;
    if (!is_slope && !(normal.y > 0 && skt_is_floor(foot->mesh, &triangle))) {
        return true;
    }

    skt_box box = skt_triangle_bounds(&triangle);
    float height = skt_plane_height(triangle.corners[0], normal, closest);
    skt_footing found = {SKT_SUPPORT_UNDER, glm_clamp(height, box.min.y, box.max.y), normal, index};
    if (found.height < foot->query.low || found.height > foot->query.high) {
        return true;
    }
    if (distance > foot->mesh->epsilon) {
        found.support = SKT_SUPPORT_BESIDE;
        vec3s way = glms_vec3_divs(skt_flat_offset(foot->point, closest), distance);
        float extended = skt_plane_height(triangle.corners[0], normal, foot->point);
        add_rim(foot, &(rim){found, way, distance, extended});
    } else if (is_higher(found, foot->under)) {
        foot->under = found;
    }
    return true;
}

// The sides of a valley are higher than its bottom too, but their planes lead down to it.
static float depth_under(const probe *foot, const rim *side) {
    return glm_min(side->footing.height, side->extended) - foot->under.height;
}

static bool spans_crack(const probe *foot, const rim *near, const rim *far) {
    float depth = glm_min(depth_under(foot, near), depth_under(foot, far));
    bool is_narrow = near->distance + far->distance <= glm_min(foot->reach, WIDEST_CRACK);
    return depth > SHALLOWEST_CRACK && glms_vec3_dot(near->way, far->way) < OPPOSITE_COSINE &&
           (is_narrow || depth > foot->mesh->size.climb);
}

skt_footing skt_find_footing(const skt_navmesh *mesh, vec3s point, skt_footing_query query) {
    probe foot;
    foot.mesh = mesh;
    foot.point = point;
    foot.query = query;
    foot.reach = REACH_SHARE * mesh->size.radius;
    foot.under = (skt_footing){SKT_SUPPORT_NONE, -INFINITY, SKT_UP, 0};
    foot.rim_count = 0;
    skt_box box = skt_box_grown((skt_box){point, point}, foot.reach);
    box.min.y = query.low;
    box.max.y = query.high;
    skt_bvh_overlap(mesh->geometry->bvh, box, try_triangle, &foot);

    skt_footing best = foot.under;
    float highest = -INFINITY;
    for (uint32_t i = 0; i < foot.rim_count; i++) {
        const rim *near = &foot.rims[i];
        for (uint32_t k = i + 1; k < foot.rim_count; k++) {
            float lower = glm_min(near->footing.height, foot.rims[k].footing.height);
            if (lower > highest && spans_crack(&foot, near, &foot.rims[k])) {
                highest = lower;
                best = near->footing;
                best.support = SKT_SUPPORT_CRACK;
            }
        }
    }
    return best.support == SKT_SUPPORT_NONE && foot.rim_count > 0 ? foot.rims[0].footing : best;
}
