#include "space/navmesh/search/search.h"

skt_search *skt_search_create(void) {
    return skt_alloc(1, sizeof(skt_search));
}

void skt_search_destroy(skt_search *search) {
    if (!search) {
        return;
    }
    skt_free(search->open.keys);
    skt_free(search->visits);
    skt_free(search->nodes);
    skt_free(search->slots);
    skt_free(search->weighted.steps);
    skt_free(search->spare_weighted.steps);
    skt_free(search->corridor.crossings);
    skt_free(search->spare.crossings);
    skt_free(search->bends);
    skt_free(search->corners);
    skt_free(search->legs);
    skt_free(search->candidates);
    skt_free(search);
}

void skt_refuse_links(skt_search *search, const skt_fixture *links, uint32_t count) {
    search->refused = links;
    search->refused_count = count;
}

bool skt_reset_search(skt_search *search, uint32_t keys) {
    search->open.count = 0;
    search->visit_count = 0;
    search->node_count = 0;
    if (search->slot_capacity < keys) {
        skt_free(search->slots);
        search->slots = skt_alloc(keys, sizeof *search->slots);
        search->slot_capacity = search->slots ? keys : 0;
    }
    return search->slots != NULL;
}
