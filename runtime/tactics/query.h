// Chooses among sites. Cheap tests are made on all of them; searches and rays only on the best,
// until enough have passed. In core space.
#ifndef SKT_TACTICS_QUERY_H
#define SKT_TACTICS_QUERY_H

#include "tactics/rating.h"

void skt_choice_free(skt_choice *choice);

// Goes on from skt_rate_sites. False when memory runs out.
bool skt_choose_sites(const skt_query *query, skt_choice *choice);

// What an agent keeps of its last query, for debugging.
typedef struct skt_judged_site {
    vec3s feet;
    float score;
    uint8_t surface, verdict;
} skt_judged_site;

typedef struct skt_query_record {
    uint32_t count, capacity, rays;
    skt_judged_site sites[];
} skt_query_record;

// `record` starts as NULL, and is for the caller to free. If memory runs out, it stays as it was.
void skt_record_query(const skt_choice *choice, skt_query_record **record);

#endif
