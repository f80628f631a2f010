// The tables of costs that a world's bodies have had. Each is kept once, for as long as the world,
// so that bodies with the same costs have the same pointer.
#ifndef SKT_ENTITY_COST_TABLES_H
#define SKT_ENTITY_COST_TABLES_H

#include "base/names.h"
#include "base/stream.h"
#include "skitter/body.h"

typedef struct skt_cost_tables {
    struct skt_cost_table {
        skt_terrain_cost *costs;
        uint32_t count;
    } * items;
    uint32_t count, capacity;
    skt_names names;
} skt_cost_tables;

// Points a body, whose costs have been checked, at the world's copy of them.
skt_status skt_keep_costs(skt_cost_tables *tables, skt_body *body, skt_error *error);

void skt_stream_costs(skt_stream *stream, skt_cost_tables *tables, skt_body *body);
void skt_cost_tables_free(skt_cost_tables *tables);

#endif
