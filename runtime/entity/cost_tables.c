#include "entity/cost_tables.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    MOST_TABLES = 1000 // whose names all fit in a skt_names
};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const skt_terrain_cost *)a)->name, ((const skt_terrain_cost *)b)->name);
}

static bool holds(const struct skt_cost_table *table, const skt_terrain_cost *costs,
                  uint32_t count) {
    bool same = table->count == count;
    for (uint32_t i = 0; i < count && same; i++) {
        same = table->costs[i].cost == costs[i].cost &&
               compare_names(&table->costs[i], &costs[i]) == 0;
    }
    return same;
}

static skt_status add_table(skt_cost_tables *tables, const skt_terrain_cost *costs, uint32_t count,
                            skt_error *error) {
    if (tables->count == MOST_TABLES) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d different tables of costs",
                        MOST_TABLES);
    }
    struct skt_cost_table table = {skt_duplicate(costs, count, sizeof *costs), count};
    bool ok = table.costs != NULL;
    for (uint32_t i = 0; i < count && ok; i++) {
        table.costs[i].name = skt_names_keep(&tables->names, costs[i].name);
        ok = table.costs[i].name != NULL;
    }
    if (!ok || !SKT_APPEND(tables->items, tables->count, tables->capacity, table)) {
        skt_free(table.costs);
        return SKT_OUT_OF_MEMORY(error);
    }
    return SKT_OK;
}

skt_status skt_keep_costs(skt_cost_tables *tables, skt_body *body, skt_error *error) {
    uint32_t count = body->cost_count;
    if (count == 0) {
        body->costs = NULL;
        return SKT_OK;
    }
    skt_terrain_cost sorted[SKT_MAX_COSTS];
    memcpy(sorted, body->costs, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_names);

    uint32_t index = 0;
    while (index < tables->count && !holds(&tables->items[index], sorted, count)) {
        index++;
    }
    if (index == tables->count) {
        SKT_TRY(add_table(tables, sorted, count, error));
    }
    body->costs = tables->items[index].costs;
    return SKT_OK;
}

void skt_stream_costs(skt_stream *stream, skt_cost_tables *tables, skt_body *body) {
    skt_terrain_cost costs[SKT_MAX_COSTS];
    uint32_t count = body->cost_count;
    skt_stream_count(stream, &count, SKT_MAX_COSTS);
    for (uint32_t i = 0; i < count; i++) {
        costs[i] = skt_is_reading(stream) ? (skt_terrain_cost){0} : body->costs[i];
        skt_stream_text(stream, &costs[i].name);
        skt_stream_unbounded(stream, &costs[i].cost);
    }
    if (!skt_is_reading(stream) || !skt_stream_ok(stream)) {
        return;
    }
    skt_body read = *body;
    read.costs = costs;
    read.cost_count = count;
    skt_status status = skt_body_check(&read, NULL);
    status = status == SKT_OK ? skt_keep_costs(tables, &read, NULL) : status;
    stream->out_of_memory |= status == SKT_NO_MEMORY;
    skt_stream_expect(stream, status == SKT_OK, "the world cannot take a body's costs");
    if (status == SKT_OK) {
        *body = read;
    }
}

void skt_cost_tables_free(skt_cost_tables *tables) {
    for (uint32_t i = 0; i < tables->count; i++) {
        skt_free(tables->items[i].costs);
    }
    skt_free(tables->items);
    skt_names_free(&tables->names);
}
