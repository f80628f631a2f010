// A crawling search's memory, and the vertices that last for one search.
#include "space/surface/search.h"

// An obstacle with more vertices than this on one face is not climbed on that face.
static const float MOST_FACE_VERTICES = 4096;
static const float COVER_REACH = 1.5F; // of a cell and a radius, which spans an obstacle's edge

skt_crawl_search *skt_crawl_search_create(void) {
    return skt_alloc(1, sizeof(skt_crawl_search));
}

void skt_crawl_search_destroy(skt_crawl_search *search) {
    if (search) {
        SKT_FREE_ALL(search->open.keys, search->chain.points, search->spare.points,
                     search->vertices, search->hubs, search->stops, search->rolled, search->covers,
                     search->extras, search->corners, search->legs, search->areas, search);
    }
}

static void clear_from(void *marks, uint32_t kept, uint32_t capacity, size_t size) {
    if (capacity > kept) {
        memset((char *)marks + kept * size, 0, (capacity - kept) * size);
    }
}

static bool add_extra(skt_crawl_search *search, skt_surface_contact contact) {
    size_t vertices = (size_t)search->query.graph->surfaces->node_count + search->extra_count + 1;
    uint32_t kept = search->vertex_capacity;
    if (!SKT_RESERVE(search->extras, search->extra_capacity, search->extra_count + 1) ||
        !SKT_RESERVE(search->vertices, search->vertex_capacity, vertices)) {
        search->query.out_of_memory = true;
        return false;
    }
    clear_from(search->vertices, kept, search->vertex_capacity, sizeof *search->vertices);
    search->extras[search->extra_count++] = contact;
    return true;
}

bool skt_crawl_search_reset(skt_crawl_search *search) {
    const skt_edited_graph *graph = search->query.graph;
    uint32_t hubs = search->hub_capacity;
    uint32_t covers = search->cover_capacity;
    // No route takes so many searches that the stamp could wrap round before the next.
    if (search->stamp > INT32_MAX) {
        search->stamp = 0;
        hubs = 0;
        covers = 0;
        clear_from(search->vertices, 0, search->vertex_capacity, sizeof *search->vertices);
    }
    if (!SKT_RESERVE(search->hubs, search->hub_capacity, graph->surfaces->hub_count) ||
        !SKT_RESERVE(search->covers, search->cover_capacity, graph->edits.obstacle_count)) {
        search->query.out_of_memory = true;
    }
    clear_from(search->hubs, hubs, search->hub_capacity, sizeof *search->hubs);
    clear_from(search->covers, covers, search->cover_capacity, sizeof *search->covers);
    search->route_stamp = ++search->stamp;
    search->extra_count = 0;
    return !search->query.out_of_memory && add_extra(search, search->query.from) &&
           add_extra(search, search->query.to);
}

bool skt_add_stop(skt_crawl_search *search, uint32_t node, float cost) {
    bool added = SKT_APPEND(search->stops, search->stop_count, search->stop_capacity,
                            (skt_stop){node, cost});
    search->query.out_of_memory |= !added;
    return added;
}

float skt_cover_reach(const skt_edited_graph *graph) {
    return COVER_REACH * (graph->surfaces->cell + graph->sphere.radius);
}

static void cover_face(skt_crawl_search *search, skt_obb obb, int face) {
    const skt_box box = obb.box;
    skt_crawl_query *query = &search->query;
    const skt_crawl_sphere *sphere = &query->graph->sphere;
    int out = face / 2;
    int u = (out + 1) % 3;
    int v = (out + 2) % 3;
    vec3s size = glms_vec3_sub(box.max, box.min);
    float columns = glm_max(1, ceilf(size.raw[u] / query->graph->surfaces->cell));
    float rows = glm_max(1, ceilf(size.raw[v] / query->graph->surfaces->cell));
    if (columns * rows > MOST_FACE_VERTICES) {
        return;
    }
    vec3s centre;
    centre.raw[out] =
        face % 2 ? box.max.raw[out] + sphere->radius : box.min.raw[out] - sphere->radius;
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns; column++) {
            centre.raw[u] = box.min.raw[u] + size.raw[u] * ((float)column + 0.5F) / columns;
            centre.raw[v] = box.min.raw[v] + size.raw[v] * ((float)row + 0.5F) / rows;
            skt_surface_contact contact;
            query->work += SKT_QUERY_WORK;
            if (skt_project(sphere, skt_out_of_obb(obb, centre), sphere->radius, &contact) &&
                skt_query_clears_obstacles(query, contact.centre)) {
                add_extra(search, contact);
            }
        }
    }
}

skt_obstacle_cover skt_cover_obstacle(skt_crawl_search *search, uint32_t obstacle) {
    const skt_edited_graph *graph = search->query.graph;
    skt_obstacle_cover *cover = &search->covers[obstacle];
    if (cover->stamp != search->route_stamp) {
        cover->stamp = search->route_stamp;
        cover->first = graph->surfaces->node_count + search->extra_count;
        for (int face = 0; face < 6; face++) {
            cover_face(search, graph->edits.obstacles[obstacle], face);
        }
        cover->end = graph->surfaces->node_count + search->extra_count;
    }
    return *cover;
}

float skt_price_walk(skt_crawl_search *search, skt_surface_contact from, skt_surface_contact to) {
    skt_chain *chain = &search->spare;
    if (!skt_chain_start(&search->query, chain, from) ||
        !skt_chain_walk(&search->query, chain, to, INFINITY)) {
        return INFINITY;
    }
    return (float)chain->points[chain->count - 1].cost;
}
