#include "animation/footholds.h"

#include "base/memory.h"
#include "geometry/flat/map.h"
#include "space/surface/contact.h"

// In metres.
static const float SKIN = 0.004F;
static const float THICKEST_COVER = 4;

// Shares of the reach: how far below an edge a foot goes, and how far it keeps from a wall.
static const float WRAP_DEPTH = 0.3F;
static const float WALL_GAP = 0.08F;

static bool cast(const skt_ground *ground, vec3s from, vec3s way, float length, skt_bvh_hit *hit) {
    return skt_bvh_ray(ground->bvh, from, way, length, SKT_ALL_LAYERS, hit);
}

static uint16_t layer_of(const skt_ground *ground, const skt_bvh_hit *hit) {
    return skt_bvh_triangle(ground->bvh, hit->triangle).layer;
}

static bool can_hold(const skt_ground *ground, const skt_bvh_hit *hit) {
    return !hit->back_face &&
           (ground->climbs || skt_surface_facing(hit->normal) == SKT_SURFACE_FLOOR) &&
           !(ground->avoided && ground->avoided >> layer_of(ground, hit) & 1U);
}

static bool take(const skt_ground *ground, const skt_foothold_query *query, const skt_bvh_hit *hit,
                 skt_foothold *hold) {
    if (glms_vec3_distance(hit->position, query->hip) > query->reach || !can_hold(ground, hit)) {
        return false;
    }
    *hold = (skt_foothold){hit->position, hit->normal, .layer = layer_of(ground, hit)};
    if (ground->pieces) {
        hold->piece = skt_piece_nearest(ground->pieces, hit->position, SKIN);
        const skt_piece *piece = skt_piece_named(ground->pieces, hold->piece);
        hold->local = piece ? skt_unposed(piece->pose, hit->position) : SKT_ZERO;
    }
    return true;
}

// No ray meets a side view's one-way platforms.
static bool is_on_one_way(const skt_ground *ground, vec3s point) {
    const skt_flat_map *map = ground->is_planar ? skt_bvh_map(ground->bvh) : NULL;
    if (!map) {
        return false;
    }
    const float depth = 2 * SKIN;
    skt_flat_kind below =
        skt_flat_kind_at(map, skt_flat_point(skt_xyz(point.x, 0, point.y - depth)));
    return below == SKT_FLAT_ONE_WAY || below == SKT_FLAT_CROSSED_LADDER ||
           below == SKT_FLAT_LADDER;
}

// The way out to the foot has met a surface, and what is left of it goes on up that.
static bool step_up(const skt_ground *ground, const skt_foothold_query *query,
                    const skt_bvh_hit *met, float left, skt_foothold *hold) {
    float gap = WALL_GAP * query->reach;
    vec3s onward = skt_direction_or(skt_in_plane(query->up, met->normal), SKT_ZERO);
    vec3s start = skt_approach(met->position, query->core, glm_min(gap, met->distance / 2));
    vec3s above = skt_stop_at_level(ground, start, skt_along(start, onward, left));
    skt_bvh_hit hit;
    return (cast(ground, above, glms_vec3_negate(met->normal), 2 * gap, &hit) &&
            take(ground, query, &hit, hold)) ||
           take(ground, query, met, hold);
}

// Out from the core at its own height, then down, and if nothing is there, in under the edge.
static bool probe(const skt_ground *ground, const skt_foothold_query *query, vec3s wanted,
                  skt_foothold *hold) {
    float height = glm_max(glms_vec3_dot(glms_vec3_sub(query->core, wanted), query->up), 0);
    vec3s above = skt_along(wanted, query->up, height);
    vec3s outward = skt_direction_or(glms_vec3_sub(above, query->core), query->up);
    float length = glms_vec3_distance(query->core, above);
    skt_bvh_hit hit;
    if (cast(ground, query->core, outward, length, &hit)) {
        if (can_hold(ground, &hit)) {
            return step_up(ground, query, &hit, length - hit.distance, hold);
        }
        above = skt_approach(hit.position, query->core, WALL_GAP * query->reach);
    }

    vec3s down = glms_vec3_negate(query->up);
    float depth = height + (ground->climbs ? WRAP_DEPTH : 1) * query->reach;
    bool is_found = cast(ground, above, down, depth, &hit);
    vec3s level = skt_along(above, down, height);
    if (!(is_found && hit.distance <= height + SKIN) && is_on_one_way(ground, level)) {
        *hold = (skt_foothold){level, SKT_UP};
        return glms_vec3_distance(level, query->hip) <= query->reach;
    }
    if (!is_found && ground->climbs) {
        is_found = skt_bvh_closest(ground->bvh, skt_along(above, down, depth), query->reach,
                                   SKT_ALL_LAYERS, &hit);
    }
    return is_found && take(ground, query, &hit, hold);
}

bool skt_find_foothold(const skt_ground *ground, const skt_foothold_query *query,
                       skt_foothold *hold) {
    vec3s lead = skt_in_plane(glms_vec3_sub(query->wanted, query->hip), query->up);
    static const float PULLS[] = {0, 0.3F, 0.6F, 1};
    for (size_t i = 0; i < SKT_COUNT_OF(PULLS); i++) {
        vec3s wanted = skt_along(query->wanted, lead, -PULLS[i]);
        if (!ground->bvh && glms_vec3_distance(wanted, query->hip) <= query->reach) {
            *hold = (skt_foothold){wanted, query->up};
            return true;
        }
        if (ground->bvh && probe(ground, query, wanted, hold)) {
            return true;
        }
    }
    if (!ground->bvh) {
        return false;
    }
    // Whatever holds the body up.
    vec3s under = skt_along(query->wanted,
                            skt_in_plane(glms_vec3_sub(query->core, query->wanted), query->up), 1);
    if (probe(ground, query, under, hold)) {
        return true;
    }
    skt_bvh_hit hit;
    if (!skt_bvh_closest(ground->bvh, query->core, 2 * query->reach, SKT_ALL_LAYERS, &hit)) {
        return false;
    }
    // Where solids meet, the nearest point may be on the rim of a hidden face.
    hit.back_face = false;
    return take(ground, query, &hit, hold);
}

bool skt_foothold_remains(const skt_ground *ground, const skt_foothold *hold) {
    if (!ground->bvh || is_on_one_way(ground, hold->position)) {
        return true;
    }
    skt_bvh_hit hit;
    vec3s above = skt_along(hold->position, hold->normal, SKIN);
    return skt_bvh_closest(ground->bvh, hold->position, SKIN, SKT_ALL_LAYERS, &hit) &&
           !(cast(ground, above, hold->normal, THICKEST_COVER, &hit) && hit.back_face);
}

vec3s skt_stop_at_level(const skt_ground *ground, vec3s from, vec3s to) {
    vec3s way = glms_vec3_sub(to, from);
    skt_bvh_hit hit;
    if (!ground->bvh ||
        !cast(ground, from, skt_direction_or(way, SKT_UP), glms_vec3_norm(way), &hit)) {
        return to;
    }
    return skt_approach(hit.position, from, SKIN);
}

vec3s skt_keep_in_the_open(const skt_ground *ground, vec3s core, vec3s knee, vec3s to) {
    if (!ground->bvh || !skt_bvh_blocked(ground->bvh, core, to, SKT_ALL_LAYERS)) {
        return to;
    }
    // Something may have come over the knee too.
    if (ground->has_changed && skt_bvh_blocked(ground->bvh, core, knee, SKT_ALL_LAYERS)) {
        return skt_stop_at_level(ground, core, to);
    }
    to = skt_stop_at_level(ground, knee, to);
    skt_bvh_hit hit;
    bool is_behind =
        skt_bvh_closest(ground->bvh, to, glms_vec3_distance(core, to), SKT_ALL_LAYERS, &hit) &&
        hit.back_face;
    return is_behind ? skt_stop_at_level(ground, core, to) : to;
}
