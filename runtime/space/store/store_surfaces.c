// One surface graph of a stored bake: its nodes, its hubs and their links. The rest is worked out
// again.
#include "base/memory.h"
#include "space/store/store_fields.h"
#include "space/surface/bake.h"

static void stream_header(skt_stream *stream, skt_surfaces *surfaces) {
    uint64_t avoided = surfaces->sphere.avoided;
    SKT_STREAM(stream, &surfaces->sphere.radius, &avoided, &surfaces->cell);
    float radius = surfaces->sphere.radius;
    skt_stream_expect(stream,
                      radius >= (float)SKT_LEAST_CRAWL_RADIUS && radius <= SKT_MOST_CRAWL_RADIUS &&
                          surfaces->cell >= radius && surfaces->cell <= SKT_COARSEST_CELL * radius,
                      "a crawling body's size is impossible");
    if (skt_is_reading(stream)) {
        surfaces->sphere.avoided = (skt_layers)avoided;
    }
}

static void stream_node(skt_stream *stream, skt_surfaces *surfaces, skt_box bounds,
                        uint32_t index) {
    skt_surface_node *node = &surfaces->nodes[index];
    bool starts_patch = index == 0 || node->patch != node[-1].patch;
    uint8_t links = (uint8_t)(node[1].first_neighbour - node->first_neighbour);
    skt_stream_vector(stream, &node->contact.centre);
    skt_stream_direction(stream, &node->contact.normal);
    skt_stream_choice(stream, &node->surface, SKT_SURFACE_CEILING);
    skt_stream_bool(stream, &starts_patch);
    skt_stream_choice(stream, &links, SKT_MOST_NEIGHBOURS);
    if (!skt_is_reading(stream)) {
        return;
    }

    vec3s centre = node->contact.centre;
    float outside = skt_distance_to_box(bounds, centre);
    skt_stream_expect(stream, outside <= 2 * surfaces->sphere.radius,
                      "a surface lies outside the level");
    skt_stream_expect(stream, node->surface != SKT_SURFACE_AIR, "a surface is of no kind");
    skt_stream_expect(stream, starts_patch || (index > 0 && node->surface == node[-1].surface),
                      "a surface is in the wrong patch");
    surfaces->patch_count += starts_patch;
    node->patch = surfaces->patch_count - 1;
    node[1].first_neighbour = node->first_neighbour + links;
}

static bool leads_to(const skt_surfaces *surfaces, uint32_t from, uint32_t to) {
    const skt_surface_node *node = &surfaces->nodes[from];
    for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
        if (surfaces->neighbours[i] == to) {
            return true;
        }
    }
    return false;
}

static bool links_are_sound(const skt_surfaces *surfaces) {
    for (uint32_t index = 0; index < surfaces->node_count; index++) {
        const skt_surface_node *node = &surfaces->nodes[index];
        for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
            uint32_t other = surfaces->neighbours[i];
            if (other >= surfaces->node_count || other == index ||
                !leads_to(surfaces, other, index)) {
                return false;
            }
        }
    }
    return true;
}

static void stream_neighbours(skt_stream *stream, skt_surfaces *surfaces) {
    uint32_t total = surfaces->nodes[surfaces->node_count].first_neighbour;
    SKT_STREAM_ROOM(stream, surfaces->neighbours, total);
    for (uint32_t i = 0; i < total && skt_stream_ok(stream); i++) {
        skt_stream_u32(stream, &surfaces->neighbours[i]);
    }
    if (skt_is_reading(stream) && skt_stream_ok(stream)) {
        skt_stream_expect(stream, links_are_sound(surfaces), "a surface's neighbour is impossible");
    }
}

static void stream_hub(skt_stream *stream, skt_surfaces *surfaces, uint32_t index) {
    skt_hub *hub = &surfaces->hubs[index];
    uint16_t links = (uint16_t)(hub[1].first_link - hub->first_link);
    skt_stream_u32(stream, &hub->node);
    skt_stream_u16(stream, &links);
    if (!skt_is_reading(stream)) {
        return;
    }
    skt_stream_expect(stream,
                      hub->node < surfaces->node_count && surfaces->nodes[hub->node].hub == index &&
                          hub->first_link < UINT32_MAX - links,
                      "a surface's hub is impossible");
    if (skt_stream_ok(stream)) {
        hub->centre = surfaces->nodes[hub->node].contact.centre;
        hub[1].first_link = hub->first_link + links;
    }
}

static void stream_links(skt_stream *stream, skt_surfaces *surfaces) {
    uint32_t total = surfaces->hubs[surfaces->hub_count].first_link;
    uint32_t count = total;
    skt_stream_count(stream, &count, total);
    skt_stream_expect(stream, count == total, "a surface's hub is impossible");
    SKT_STREAM_ROOM(stream, surfaces->links, count);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        skt_hub_link *link = &surfaces->links[i];
        skt_stream_u32(stream, &link->hub);
        skt_stream_expect(stream, link->hub < surfaces->hub_count, "a surface's hub is impossible");
        for (size_t kind = 0; kind < SKT_COUNT_OF(link->lengths); kind++) {
            skt_stream_choice(stream, &link->lengths[kind], UINT8_MAX);
        }
    }
}

static void stream_hubs(skt_stream *stream, skt_surfaces *surfaces) {
    skt_stream_count(stream, &surfaces->hub_count, surfaces->node_count);
    for (uint32_t i = 0; i < surfaces->node_count && skt_stream_ok(stream); i++) {
        skt_stream_u32(stream, &surfaces->nodes[i].hub);
        skt_stream_expect(stream, surfaces->nodes[i].hub < surfaces->hub_count,
                          "a surface's hub is impossible");
    }
    SKT_STREAM_ROOM(stream, surfaces->hubs, surfaces->hub_count + 1);
    for (uint32_t i = 0; i < surfaces->hub_count && skt_stream_ok(stream); i++) {
        stream_hub(stream, surfaces, i);
    }
    if (skt_stream_ok(stream)) {
        stream_links(stream, surfaces);
    }
}

void skt_stream_surfaces(skt_stream *stream, const skt_geometry *geometry, skt_surfaces *surfaces) {
    stream_header(stream, surfaces);
    skt_stream_count(stream, &surfaces->node_count, SKT_MOST_SURFACE_NODES);
    if (skt_is_reading(stream) && skt_stream_ok(stream)) {
        surfaces->sphere.bvh = geometry->bvh;
        surfaces->nodes = skt_alloc((size_t)surfaces->node_count + 1, sizeof *surfaces->nodes);
        stream->out_of_memory = !surfaces->nodes;
    }
    for (uint32_t i = 0; i < surfaces->node_count && skt_stream_ok(stream); i++) {
        stream_node(stream, surfaces, geometry->bounds, i);
    }
    if (skt_stream_ok(stream)) {
        stream_neighbours(stream, surfaces);
        stream_hubs(stream, surfaces);
    }
    if (skt_is_reading(stream) && skt_stream_ok(stream)) {
        stream->out_of_memory = !skt_join_patches(surfaces);
    }
}
