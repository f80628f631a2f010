#include "tactics/claims.h"

#include <string.h>

#include "base/memory.h"
#include "base/sorting.h"

uint32_t skt_claim_place(const skt_claims *claims, skt_entity agent) {
    uint32_t place = 0;
    SKT_BISECT(place, claims->count, claims->items[place].agent < agent);
    return place;
}

bool skt_set_claim(skt_claims *claims, skt_claim claim) {
    uint32_t place = skt_claim_place(claims, claim.agent);
    if (place == claims->count || claims->items[place].agent != claim.agent) {
        if (!SKT_RESERVE(claims->items, claims->capacity, claims->count + 1)) {
            return false;
        }
        skt_claim *item = &claims->items[place];
        memmove(item + 1, item, (claims->count++ - place) * sizeof *item);
    }
    claims->items[place] = claim;
    return true;
}

void skt_drop_claim(skt_claims *claims, skt_entity agent) {
    uint32_t place = skt_claim_place(claims, agent);
    if (place < claims->count && claims->items[place].agent == agent) {
        skt_claim *item = &claims->items[place];
        memmove(item, item + 1, (--claims->count - place) * sizeof *item);
    }
}

void skt_stream_claims(skt_stream *stream, skt_claims *claims) {
    if (stream->version == 1) {
        return;
    }
    skt_stream_count(stream, &claims->count, INT32_MAX);
    SKT_STREAM_ROOM(stream, claims->items, claims->count);
    claims->capacity = skt_is_reading(stream) ? claims->count : claims->capacity;
    for (uint32_t i = 0; i < claims->count && skt_stream_ok(stream); i++) {
        skt_claim *claim = &claims->items[i];
        SKT_STREAM(stream, &claim->agent, &claim->position, &claim->radius);
        bool is_in_order = claim->agent > (i > 0 ? claim[-1].agent : SKT_NO_ENTITY);
        skt_stream_expect(stream, is_in_order && claim->agent <= INT32_MAX && claim->radius >= 0,
                          "a claim is impossible");
    }
}
