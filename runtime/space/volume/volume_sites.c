// A flier's sites lie on a lattice. They are all in one cell, and each way is searched for alone.
#include "space/volume/volume_sites.h"

#include "space/volume/flight_search.h"

// In spacings. Fewer layers than rows keep a ball's sites to a few times a disc's.
static const float LAYER_HEIGHT = 2;

static skt_site site_at(const skt_volume *volume, vec3s centre) {
    skt_surface medium = volume->medium == SKT_IN_WATER ? SKT_SURFACE_WATER : SKT_SURFACE_AIR;
    return (skt_site){skt_feet_under(volume, centre), SKT_UP, 0, (uint8_t)medium, .is_aloft = true};
}

static void list(const skt_space *space, const skt_site_query *query, skt_sites *sites) {
    skt_volume volume = skt_volume_in(space);
    vec3s spacing = glms_vec3_fill(query->spacing);
    spacing.y *= skt_is_planar(&volume) ? 1 : LAYER_HEIGHT;
    vec3s most = skt_free_part(&volume, glms_vec3_div(glms_vec3_fill(query->radius), spacing));
    vec3s middle = skt_centre_over(&volume, query->centre);
    for (int x = -(int)most.x; x <= (int)most.x; x++) {
        for (int z = -(int)most.z; z <= (int)most.z; z++) {
            float last_height = -INFINITY;
            for (int y = -(int)most.y; y <= (int)most.y; y++) {
                vec3s offset = glms_vec3_mul(skt_xyz((float)x, (float)y, (float)z), spacing);
                vec3s centre = glms_vec3_add(middle, offset);
                if (glms_vec3_norm(offset) > query->radius || !skt_is_open_air(&volume, centre)) {
                    continue;
                }
                // Several layers may come to the same height.
                centre = skt_within_heights(&volume, &space->body->fly, centre);
                if (centre.y - last_height > spacing.y / 4) {
                    skt_add_site(sites, query, site_at(&volume, centre));
                    last_height = centre.y;
                }
            }
        }
    }
}

static bool find(const skt_space *space, const skt_site_query *query, skt_site *site) {
    skt_volume volume = skt_volume_in(space);
    vec3s centre = skt_centre_over(&volume, query->centre);
    bool has_room = skt_find_room(&volume, &centre, query->radius);
    *site = site_at(&volume, centre);
    return has_room;
}

static skt_connection connection(const skt_space *space, const skt_site *from, const skt_site *to) {
    skt_volume volume = skt_volume_in(space);
    bool is_clear = skt_is_clear_flight(&volume, skt_centre_over(&volume, from->feet),
                                        skt_centre_over(&volume, to->feet), SKT_ROUTE_CLEARANCE);
    return is_clear ? SKT_JOINED : SKT_MAYBE_JOINED;
}

static void expand(skt_distance_map *map, const skt_way_in *from) {
    (void)map;
    (void)from;
}

static float length_to(skt_distance_map *map, const skt_way_in *from, const skt_site *to) {
    skt_volume volume = skt_volume_in(map->space);
    skt_airspace *air = map->space->air;
    skt_status status = skt_search_flight(air, &volume, skt_centre_over(&volume, from->point),
                                          skt_centre_over(&volume, to->feet), SKT_SEARCH_WIDE_WAYS);
    map->out_of_memory |= status == SKT_NO_MEMORY;
    return status == SKT_OK ? skt_polyline_length(&air->way) : INFINITY;
}

const skt_site_ops skt_volume_sites = {
    .list = list,
    .find = find,
    .connection = connection,
    .expand = expand,
    .length_to = length_to,
    .longest_detour = INFINITY,
};
