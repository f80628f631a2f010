#include "space/navmesh/sectors/sector_graph.h"

#include "base/digest.h"
#include "space/navmesh/sectors/cost_bound.h"
#include "space/navmesh/sectors/layout.h"
#include "space/navmesh/sectors/link_keys.h"
#include "space/navmesh/sectors/region_costs.h"
#include "space/navmesh/sectors/shortcuts.h"

// A link, in the list of a sector that it starts or ends in.
typedef struct listed_link {
    skt_sector_link item;
    uint32_t next;
} listed_link;

typedef struct survey {
    uint64_t signature;
    uint32_t first_link, last_link; // counted from 1
    bool has_floor;
} survey;

typedef struct builder {
    const skt_navmesh *mesh;
    const skt_sector_graph *level, *previous;
    survey *surveys; // by name
    listed_link *listed;
    skt_sector_link *links; // of the sector that is being made
    uint32_t listed_count, listed_capacity, link_count, link_capacity;
    skt_index_map keys;
    skt_region_flood flood;
    skt_block_search search;
} builder;

void skt_sector_graph_destroy(skt_sector_graph *graph) {
    if (!graph) {
        return;
    }
    for (uint32_t i = 0; i < graph->name_count; i++) {
        skt_sector *sector = graph->sectors[i];
        if (sector && !graph->borrowed[i] && --sector->users == 0) {
            skt_sector_destroy(sector);
        }
    }
    SKT_FREE_ALL((void *)graph->sectors, graph->borrowed, graph);
}

static bool list_in_sector(builder *work, uint32_t name, skt_sector_link item, uint64_t digest) {
    if (!SKT_APPEND(work->listed, work->listed_count, work->listed_capacity, (listed_link){item})) {
        return false;
    }
    survey *found = &work->surveys[name];
    found->signature = skt_digest_integer(found->signature, digest);
    if (found->last_link > 0) {
        work->listed[found->last_link - 1].next = work->listed_count;
    } else {
        found->first_link = work->listed_count;
    }
    found->last_link = work->listed_count;
    return true;
}

static bool survey_links(builder *work, const skt_link *links, uint32_t count, bool by_hand) {
    const skt_navmesh *mesh = work->mesh;
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        const skt_link *link = &links[i];
        if (skt_island_of(mesh, link->from_poly) == SKT_NO_ISLAND ||
            skt_island_of(mesh, link->to_poly) == SKT_NO_ISLAND) {
            continue;
        }
        skt_sector_link item = {link, skt_link_key(mesh, link, by_hand)};
        uint32_t from = skt_sector_of(mesh, link->from_poly >> SKT_POLY_BITS);
        uint32_t to = skt_sector_of(mesh, link->to_poly >> SKT_POLY_BITS);
        uint64_t digest = skt_digest_link(item.key + skt_poly_id_of(from, to), link);
        ok = list_in_sector(work, from, item, digest) &&
             (to == from || list_in_sector(work, to, item, digest));
    }
    return ok;
}

static bool survey_mesh(builder *work) {
    const skt_navmesh *mesh = work->mesh;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        if (tile->poly_count == 0) {
            continue;
        }
        survey *found = &work->surveys[skt_sector_of(mesh, index)];
        found->has_floor = true;
        found->signature = skt_digest_integer(found->signature + index, tile->gate_digest);
        if (!survey_links(work, tile->links, tile->link_count, false)) {
            return false;
        }
    }
    return survey_links(work, mesh->hand_links, mesh->hand_link_count, true);
}

// Keeps the first with each key. The two sectors of a link list them in one order, and so agree.
static bool gather_links(builder *work, uint32_t name) {
    work->link_count = 0;
    skt_index_map_clear(&work->keys);
    for (uint32_t i = work->surveys[name].first_link; i > 0; i = work->listed[i - 1].next) {
        skt_sector_link item = work->listed[i - 1].item;
        uint32_t *known = skt_index_map_at(&work->keys, item.key);
        if (!known || (*known == SKT_NO_INDEX &&
                       !SKT_APPEND(work->links, work->link_count, work->link_capacity, item))) {
            return false;
        }
        *known = i;
    }
    return true;
}

static skt_sector *make_sector(builder *work, uint32_t name, const skt_sector *old) {
    skt_sector *sector = gather_links(work, name)
                             ? skt_lay_out_sector(work->mesh, name, work->links, work->link_count)
                             : NULL;
    if (!sector) {
        return NULL;
    }
    sector->signature = work->surveys[name].signature;
    if (sector->is_crowded) {
        return sector;
    }
    if (!skt_price_regions(sector, work->mesh, &work->flood) ||
        !skt_find_shortcuts(sector, old, work->mesh, &work->search)) {
        skt_sector_destroy(sector);
        return NULL;
    }
    sector->bound = skt_cost_bound_of(sector, work->mesh);
    sector->detour = skt_detour_of(sector, work->mesh);
    return sector;
}

static skt_sector *sector_in(const skt_sector_graph *graph, uint32_t name) {
    return graph && name < graph->name_count ? graph->sectors[name] : NULL;
}

static bool fill_in_sector(builder *work, skt_sector_graph *graph, uint32_t name) {
    uint64_t signature = work->surveys[name].signature;
    skt_sector *original = sector_in(work->level, name);
    skt_sector *sector = sector_in(work->previous, name);
    sector = sector && !work->previous->borrowed[name] ? sector : NULL;
    if (original && original->signature == signature) {
        sector = original;
        graph->borrowed[name] = true;
    } else if (!sector || sector->signature != signature) {
        sector = make_sector(work, name, sector ? sector : original);
    }
    if (!sector) {
        return false;
    }
    if (!graph->borrowed[name]) {
        sector->users++;
    }
    graph->sectors[name] = sector;
    graph->is_crowded |= sector->is_crowded;
    graph->bound = skt_weaker_bound(graph->bound, sector->bound);
    return true;
}

static float mean_detour(const skt_sector_graph *graph) {
    float sum = 0;
    uint32_t count = 0;
    for (uint32_t name = 0; name < graph->name_count; name++) {
        if (graph->sectors[name]) {
            sum += graph->sectors[name]->detour;
            count++;
        }
    }
    return count > 0 ? sum / (float)count : 1;
}

static bool fill_in_graph(builder *work, skt_sector_graph *graph) {
    uint32_t count = skt_tile_count(work->mesh);
    graph->sectors = (skt_sector **)skt_alloc(count, sizeof(skt_sector *));
    graph->borrowed = skt_alloc(count, sizeof *graph->borrowed);
    work->surveys = skt_alloc(count, sizeof *work->surveys);
    if (!graph->sectors || !graph->borrowed || !work->surveys || !survey_mesh(work)) {
        return false;
    }
    graph->name_count = count;
    graph->bound.price = 1;
    bool ok = true;
    for (uint32_t name = 0; name < count && ok; name++) {
        ok = !work->surveys[name].has_floor || fill_in_sector(work, graph, name);
    }
    graph->detour = mean_detour(graph);
    return ok;
}

bool skt_make_sectors(skt_navmesh *mesh, const skt_navmesh *level,
                      const skt_sector_graph *previous) {
    if (!skt_has_gates(mesh)) {
        return true;
    }
    builder work = {.mesh = mesh, .level = level ? level->sectors : NULL, .previous = previous};
    skt_sector_graph *graph = skt_alloc(1, sizeof *graph);
    bool ok = graph && fill_in_graph(&work, graph);
    SKT_FREE_ALL(work.surveys, work.listed, work.links, work.keys.slots);
    skt_region_flood_free(&work.flood);
    skt_block_search_free(&work.search);
    skt_sector_graph_destroy(ok ? mesh->sectors : graph);
    mesh->sectors = ok ? graph : mesh->sectors;
    return ok;
}
