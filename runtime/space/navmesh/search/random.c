// Random places, spread evenly over the floor as seen from above.
#include "base/sorting.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/search/search.h"

enum {
    WHOLE_MESH_TRIES = 16,
    NEARBY_TRIES = 256,
};

static vec3s point_in_poly(const skt_navmesh *mesh, skt_poly_id poly, skt_random *random) {
    skt_ring ring = skt_ring_of(mesh, poly);
    vec3s a = ring.edges[0].start;
    float remaining = skt_random_between(random, 0, 2 * skt_poly_of(mesh, poly)->area);
    uint32_t last = 2;
    for (; last + 1 < ring.count; last++) {
        remaining -= skt_leftness(a, ring.edges[last - 1].start, ring.edges[last].start);
        if (remaining < 0) {
            break;
        }
    }
    float across = skt_random_between(random, 0, 1);
    vec3s far = skt_on_segment(ring.edges[last - 1].start, ring.edges[last].start, across);
    return skt_on_segment(a, far, sqrtf(skt_random_between(random, 0, 1)));
}

static skt_poly_id any_poly(const skt_navmesh *mesh, skt_random *random) {
    double remaining = skt_random_unit(random) * mesh->area;
    uint32_t after = 1;
    SKT_BISECT(after, skt_tile_count(mesh), mesh->before[after].area <= remaining);

    remaining -= mesh->before[after - 1].area;
    skt_poly_id poly = skt_poly_id_of(after - 1, 0);
    skt_poly_id last = poly + mesh->tiles[after - 1].poly_count - 1;
    while (poly < last && remaining >= skt_floor_area(mesh, poly)) {
        remaining -= skt_floor_area(mesh, poly++);
    }
    while (skt_index_of(poly) > 0 && skt_island_of(mesh, poly) == SKT_NO_ISLAND) {
        poly--; // rounding has overshot the tile's last floor
    }
    return poly;
}

skt_status skt_nav_random(const skt_navmesh *mesh, skt_random *random, skt_place *place) {
    if (mesh->area <= 0) {
        return SKT_OFF_MESH;
    }
    place->poly = any_poly(mesh, random);
    place->position = point_in_poly(mesh, place->poly, random);
    skt_nav_ground(mesh, place);
    return SKT_OK;
}

typedef struct ball {
    const skt_navmesh *mesh;
    skt_place centre;
    float radius;
} ball;

static float square_area(const ball *zone) {
    return 4 * zone->radius * zone->radius;
}

static bool may_touch(const ball *zone, skt_poly_id poly) {
    if (!skt_nav_reachable(zone->mesh, zone->centre.poly, poly)) {
        return false;
    }
    skt_box box = skt_ring_bounds(skt_ring_of(zone->mesh, poly));
    vec3s centre = zone->centre.position;
    if (skt_poly_of(zone->mesh, poly)->flat && fabsf(box.min.y - centre.y) > zone->radius) {
        return false;
    }
    return skt_flat_distance(skt_box_clamp(box, centre), centre) <= zone->radius;
}

typedef struct listing {
    skt_search *search;
    const ball *zone;
    bool out_of_memory;
} listing;

static void add_candidates(uint32_t tile, void *user) {
    listing *self = user;
    skt_search *search = self->search;
    const ball *zone = self->zone;
    for (uint32_t i = 0; i < zone->mesh->tiles[tile].poly_count; i++) {
        skt_poly_id poly = skt_poly_id_of(tile, i);
        if (!may_touch(zone, poly)) {
            continue;
        }
        uint32_t count = search->candidate_count;
        double before = count > 0 ? search->candidates[count - 1].weight_so_far : 0;
        float weight = glm_min(skt_poly_of(zone->mesh, poly)->area, square_area(zone));
        self->out_of_memory |=
            !SKT_APPEND(search->candidates, search->candidate_count, search->candidate_capacity,
                        (skt_candidate){poly, before + weight});
    }
}

static bool list_candidates(skt_search *search, const ball *zone) {
    listing self = {search, zone};
    search->candidate_count = 0;
    skt_each_tile_near(zone->mesh, (skt_box){zone->centre.position, zone->centre.position},
                       zone->radius, add_candidates, &self);
    return !self.out_of_memory;
}

static skt_poly_id any_candidate(const skt_search *search, skt_random *random) {
    uint32_t last = search->candidate_count - 1;
    double weight = skt_random_unit(random) * search->candidates[last].weight_so_far;
    uint32_t index = 0;
    SKT_BISECT(index, last, search->candidates[index].weight_so_far <= weight);
    return search->candidates[index].poly;
}

// Draws from the polygon or from the square round the ball, whichever is smaller, as its weight
// was. False when the point is not in both the polygon and the ball.
static bool draw_from(const ball *zone, skt_poly_id poly, skt_random *random, skt_place *place) {
    *place = (skt_place){zone->centre.position, poly};
    if (skt_poly_of(zone->mesh, poly)->area <= square_area(zone)) {
        place->position = point_in_poly(zone->mesh, poly, random);
    } else {
        place->position.x += skt_random_between(random, -zone->radius, zone->radius);
        place->position.z += skt_random_between(random, -zone->radius, zone->radius);
        if (!skt_ring_holds(skt_ring_of(zone->mesh, poly), place->position)) {
            return false;
        }
    }
    skt_nav_ground(zone->mesh, place);
    return glms_vec3_distance(place->position, zone->centre.position) <= zone->radius;
}

skt_status skt_nav_random_near(skt_search *search, const skt_navmesh *mesh, skt_random *random,
                               skt_place near, float radius, skt_place *place) {
    if (!skt_navmesh_has_poly(mesh, near.poly) || !(radius >= 0)) {
        return SKT_OFF_MESH;
    }
    skt_nav_ground(mesh, &near);
    ball zone = {mesh, near, radius};

    // When the ball may hold much of the floor, a few blind draws beat listing its polygons.
    for (int i = 0; i < WHOLE_MESH_TRIES && square_area(&zone) >= mesh->area / 4; i++) {
        if (skt_nav_random(mesh, random, place) == SKT_OK &&
            skt_nav_reachable(mesh, near.poly, place->poly) &&
            glms_vec3_distance(place->position, near.position) <= radius) {
            return SKT_OK;
        }
    }

    if (!list_candidates(search, &zone)) {
        return SKT_NO_MEMORY;
    }
    for (int i = 0; i < NEARBY_TRIES && search->candidate_count > 0; i++) {
        if (draw_from(&zone, any_candidate(search, random), random, place)) {
            return SKT_OK;
        }
    }
    *place = near; // the ball holds next to no floor but this
    return SKT_OK;
}
