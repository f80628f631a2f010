#include "space/volume/volume_space.h"

#include "base/error.h"
#include "space/volume/flight_search.h"
#include "space/volume/places.h"
#include "space/volume/tighten.h"
#include "space/volume/volume_sites.h"

// In metres: how far above a level's top random places go, unless the body's heights say.
static const float USUAL_SKY = 4;

enum {
    MOST_DRAWS = 256,
    MOST_SEARCHES = 8,
};

static bool locate(const skt_space *space, const skt_place_query *query, vec3s *feet) {
    skt_volume volume = skt_volume_in(space);
    vec3s centre = skt_centre_over(&volume, *query->point);
    if (!skt_find_room(&volume, &centre, INFINITY)) {
        return false;
    }
    *feet = skt_feet_under(&volume, skt_within_heights(&volume, &space->body->fly, centre));
    return glms_vec3_distance(*feet, skt_free_part(&volume, *query->point)) <= query->radius;
}

static skt_status find_end(const skt_space *space, const skt_volume *volume, vec3s feet,
                           vec3s *centre, skt_error *error) {
    *centre = skt_centre_over(volume, feet);
    return skt_find_room(volume, centre, space->reach)
               ? SKT_OK
               : SKT_FAIL(error, SKT_OFF_MESH, "the body has no room near that point");
}

static skt_box box_to_sample(const skt_space *space, const skt_place_query *query) {
    const skt_flier *flier = &space->body->fly;
    skt_box box = space->geometry->bounds;
    box.max.y += flier->max_height < INFINITY ? flier->max_height : flier->min_height + USUAL_SKY;
    for (uint32_t i = 0; !flier->able && i < space->edits.water_count; i++) {
        box = i == 0 ? space->edits.waters[0] : skt_box_join(box, space->edits.waters[i]);
    }
    if (query->point) {
        box.max.y = glm_max(box.max.y, query->point->y + glm_min(query->radius, USUAL_SKY));
        box.min = glms_vec3_maxv(box.min, glms_vec3_subs(*query->point, query->radius));
        box.max = glms_vec3_minv(box.max, glms_vec3_adds(*query->point, query->radius));
    }
    return box;
}

static skt_status sample(const skt_space *space, const skt_place_query *query, skt_random *random,
                         vec3s *feet, skt_error *error) {
    skt_volume volume = skt_volume_in(space);
    skt_box box = box_to_sample(space, query);
    vec3s start = SKT_ZERO;
    if (query->point) {
        SKT_TRY(find_end(space, &volume, *query->point, &start, error));
    }
    int searches = 0;
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        for (int axis = 0; axis < 3; axis++) {
            feet->raw[axis] = skt_random_between(random, box.min.raw[axis], box.max.raw[axis]);
        }
        vec3s centre = skt_centre_over(&volume, *feet);
        if (!skt_is_open_air(&volume, centre)) {
            continue;
        }
        centre = skt_within_heights(&volume, &space->body->fly, centre);
        *feet = skt_feet_under(&volume, centre);
        if (!query->point) {
            return SKT_OK;
        }
        if (glms_vec3_distance(*feet, *query->point) > query->radius) {
            continue;
        }
        if (skt_is_clear_flight(&volume, start, centre, SKT_ROUTE_CLEARANCE)) {
            return SKT_OK;
        }
        skt_status status =
            searches++ < MOST_SEARCHES
                ? skt_search_flight(space->air, &volume, start, centre, SKT_SEARCH_ANY_NEAR_WAY)
                : SKT_UNREACHABLE;
        if (status != SKT_UNREACHABLE) {
            return status;
        }
    }
    *feet = skt_feet_under(&volume, start);
    return query->point ? SKT_OK : SKT_FAIL(error, SKT_OFF_MESH, "the body has no room anywhere");
}

static bool give_route(skt_airspace *air, const skt_volume *volume, skt_route *route) {
    uint32_t count = air->way.count;
    if (!SKT_RESERVE(air->corners, air->corner_capacity, count) ||
        !SKT_RESERVE(air->legs, air->leg_capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        air->corners[i] = (skt_place){skt_feet_under(volume, air->way.points[i]), SKT_NO_POLY};
        air->legs[i] = (skt_leg){.move = (uint8_t)skt_move_in(volume)};
    }
    *route = (skt_route){air->legs, air->corners, count, skt_polyline_length(&air->way), air->work};
    return true;
}

// A goal just inside a wall or a pillar counts as the place beside it, as it does on foot.
static skt_status search(const skt_space *space, const skt_volume *volume, vec3s from, vec3s to,
                         skt_flight_effort effort) {
    skt_status status = skt_search_flight(space->air, volume, from, to, effort);
    if (status == SKT_UNREACHABLE && skt_is_in_solid(volume, to) &&
        skt_leave_solid(volume, &to, space->reach)) {
        uint32_t spent = space->air->work;
        status = skt_search_flight(space->air, volume, from, to, effort);
        space->air->work += spent;
    }
    return status;
}

static skt_status plan(const skt_space *space, skt_route_query *query, skt_flight_effort effort,
                       skt_route *route, skt_error *error) {
    skt_volume volume = skt_volume_in(space);
    skt_airspace *air = space->air;
    const skt_flier *flier = &space->body->fly;
    vec3s from;
    vec3s to;
    SKT_TRY(find_end(space, &volume, query->from.position, &from, error));
    skt_status status = find_end(space, &volume, query->to.position, &to, error);
    if (status != SKT_OK && effort != SKT_SEARCH_TOWARDS) {
        return status;
    }
    to = query->ignores_heights ? to : skt_within_heights(&volume, flier, to);
    status = search(space, &volume, from, to, effort);
    route->work = air->work;
    if (status != SKT_OK) {
        return status;
    }
    bool ok = skt_tighten_flight(air, &volume) &&
              (query->ignores_heights || skt_follow_ground(air, &volume, flier)) &&
              give_route(air, &volume, route);
    return ok ? SKT_OK : SKT_NO_MEMORY;
}

static skt_status find_route(const skt_space *space, skt_route_query *query, skt_route *route,
                             skt_error *error) {
    return plan(space, query, SKT_SEARCH_ALL_WAYS, route, error);
}

static skt_status route_towards(const skt_space *space, skt_route_query *query, skt_route *route,
                                skt_error *error) {
    SKT_TRY(plan(space, query, SKT_SEARCH_TOWARDS, route, error));
    skt_place end = route->corners[route->count - 1];
    if (glms_vec3_distance(end.position, query->to.position) > query->reach) {
        return SKT_UNREACHABLE;
    }
    query->to = end;
    return SKT_OK;
}

bool skt_is_sealed_off(const skt_space *space, vec3s from, vec3s to) {
    skt_volume volume = skt_volume_in(space);
    if (find_end(space, &volume, from, &from, NULL) != SKT_OK ||
        find_end(space, &volume, to, &to, NULL) != SKT_OK) {
        return false;
    }
    to = skt_within_heights(&volume, &space->body->fly, to);
    return search(space, &volume, from, to, SKT_SEARCH_ANY_WAY) == SKT_UNREACHABLE;
}

bool skt_prepare_volume(const skt_space *space) {
    skt_volume volume = skt_volume_in(space);
    return skt_prepare_flight(space->air, &volume);
}

static bool is_valid(const skt_space *space, const skt_leg_query *query) {
    skt_volume volume = skt_volume_in(space);
    return skt_is_clear_flight(&volume, skt_centre_over(&volume, query->from.position),
                               skt_centre_over(&volume, query->to.position), SKT_FLIGHT_CLEARANCE);
}

const skt_space_ops skt_volume_space = {
    .locate = locate,
    .sample = sample,
    .route = find_route,
    .route_towards = route_towards,
    .is_valid = is_valid,
    .sites = &skt_volume_sites,
};
