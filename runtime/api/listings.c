// Lists a body's polygons and links in the game's space, for drawing.
#include "api/check.h"
#include "base/memory.h"

typedef struct polygon_relay {
    const skt_frame *frame;
    void (*visit)(const skt_polygon *polygon, void *user);
    void *user;
    skt_vec3 *corners;
    uint32_t capacity;
    bool failed;
} polygon_relay;

static void relay_polygon(const vec3s *corners, const bool *walls, uint32_t count,
                          skt_poly_traits traits, void *user) {
    polygon_relay *relay = user;
    relay->failed |= !SKT_RESERVE(relay->corners, relay->capacity, count);
    if (relay->failed) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        relay->corners[i] = skt_point_out(relay->frame, corners[i]);
    }
    skt_polygon polygon = {.corners = relay->corners,
                           .walls = walls,
                           .count = count,
                           .island = traits.island,
                           .cluster = traits.cluster,
                           .crouch = traits.low,
                           .cost = traits.cost};
    relay->visit(&polygon, relay->user);
}

static const skt_span *floor_beyond(const skt_platforms *platforms, const skt_span *span, int end) {
    const skt_span *next =
        span->next[end] != SKT_NO_POLY ? skt_span_of(platforms, span->next[end]) : NULL;
    return next && next->kind == SKT_SURFACE_FLOOR ? next : NULL;
}

// Each is a polygon of two corners, the left one first. Those that are walked between are an
// island.
static void relay_floors(const skt_platforms *platforms, polygon_relay *relay) {
    uint32_t island = 0;
    for (const skt_band *band = platforms->bands; band < platforms->bands + platforms->band_count;
         band++) {
        for (const skt_span *first = band->spans; first < band->spans + band->span_count; first++) {
            if (first->kind != SKT_SURFACE_FLOOR || floor_beyond(platforms, first, 0)) {
                continue;
            }
            const skt_span *span = first;
            for (uint32_t i = 0; span && i < platforms->span_count; i++) {
                const vec3s ends[] = {skt_side_vector(span->ends[0]),
                                      skt_side_vector(span->ends[1])};
                skt_poly_traits traits = {
                    .island = island, .cluster = island, .low = span->is_low, .cost = span->cost};
                relay_polygon(ends, (bool[]){true, false}, 2, traits, relay);
                span = floor_beyond(platforms, span, 1);
            }
            island++;
        }
    }
}

skt_status skt_world_each_polygon(skt_world *world, const skt_body *body,
                                  void (*visit)(const skt_polygon *polygon, void *user), void *user,
                                  skt_error *error) {
    SKT_REQUIRE(world && visit, error);
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    polygon_relay relay = {.frame = &world->frame, .visit = visit, .user = user};
    const skt_platforms *platforms;
    SKT_TRY(skt_scene_platforms(&world->scene, &accepted, &platforms, error));
    world->callbacks++;
    if (mesh) {
        skt_navmesh_each_poly(mesh, relay_polygon, &relay);
    } else if (platforms) {
        relay_floors(platforms, &relay);
    }
    world->callbacks--;
    skt_free(relay.corners);
    return relay.failed ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

typedef struct link_relay {
    const skt_frame *frame;
    void (*visit)(const skt_link_view *link, void *user);
    void *user;
} link_relay;

static void relay_link(const skt_link *link, void *user) {
    const link_relay *relay = user;
    skt_link_view view = {
        .move = link->move, .rise = skt_length_out(relay->frame, link->lift / 4), .link = link->id};
    for (int end = 0; end < 2; end++) {
        view.from[end] = skt_point_out(relay->frame, link->from[end]);
        view.to[end] = skt_point_out(relay->frame, link->to[end]);
    }
    relay->visit(&view, relay->user);
}

static void relay_flights(const skt_span *span, link_relay *relay) {
    for (const skt_platform_link *own = span->links; own < span->links + span->link_count; own++) {
        skt_link link = {.move = own->move, .lift = own->lift};
        for (int end = 0; end < 2; end++) {
            link.from[end] = skt_xyz(own->take_off.x + own->slide[end], own->take_off.y, 0);
            link.to[end] = skt_xyz(own->landing.x + own->slide[end], own->landing.y, 0);
        }
        if (own->lift > 0) {
            relay_link(&link, relay);
        }
    }
}

skt_status skt_world_each_link(skt_world *world, const skt_body *body,
                               void (*visit)(const skt_link_view *link, void *user), void *user,
                               skt_error *error) {
    SKT_REQUIRE(world && visit, error);
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    const skt_platforms *platforms;
    SKT_TRY(skt_scene_platforms(&world->scene, &accepted, &platforms, error));
    link_relay relay = {&world->frame, visit, user};
    world->callbacks++;
    if (mesh) {
        skt_navmesh_each_link(mesh, relay_link, &relay);
    }
    for (uint32_t band = 0; platforms && band < platforms->band_count; band++) {
        for (uint32_t i = 0; i < platforms->bands[band].span_count; i++) {
            relay_flights(&platforms->bands[band].spans[i], &relay);
        }
    }
    world->callbacks--;
    return SKT_OK;
}
