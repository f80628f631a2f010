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

skt_status skt_world_each_polygon(skt_world *world, const skt_body *body,
                                  void (*visit)(const skt_polygon *polygon, void *user), void *user,
                                  skt_error *error) {
    SKT_REQUIRE(world && visit, error);
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    polygon_relay relay = {.frame = &world->frame, .visit = visit, .user = user};
    if (mesh) {
        world->callbacks++;
        skt_navmesh_each_poly(mesh, relay_polygon, &relay);
        world->callbacks--;
    }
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

skt_status skt_world_each_link(skt_world *world, const skt_body *body,
                               void (*visit)(const skt_link_view *link, void *user), void *user,
                               skt_error *error) {
    SKT_REQUIRE(world && visit, error);
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_walker(world, body, &accepted, &mesh, error));
    if (mesh) {
        world->callbacks++;
        skt_navmesh_each_link(mesh, relay_link, &(link_relay){&world->frame, visit, user});
        world->callbacks--;
    }
    return SKT_OK;
}
