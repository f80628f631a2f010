#include "space/navmesh/search/search.h"

skt_search *skt_search_create(void) {
    return skt_alloc(1, sizeof(skt_search));
}

void skt_search_destroy(skt_search *search) {
    if (search) {
        SKT_FREE_ALL(search->open.keys, search->visits, search->nodes, search->slots,
                     search->weighted.steps, search->spare_weighted.steps,
                     search->corridor.crossings, search->spare.crossings, search->bends,
                     search->corners, search->legs, search->candidates, search);
    }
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
