// The places that agents have claimed.
#ifndef SKT_TACTICS_CLAIMS_H
#define SKT_TACTICS_CLAIMS_H

#include "base/stream.h"
#include "skitter/body.h"

typedef struct skt_claim {
    skt_entity agent;
    vec3s position;
    float radius;
} skt_claim;

// One at most for each agent, in id order.
typedef struct skt_claims {
    skt_claim *items;
    uint32_t count, capacity;
} skt_claims;

// The place of the first claim of that agent or a later one.
uint32_t skt_claim_place(const skt_claims *claims, skt_entity agent);

// False when memory runs out.
bool skt_set_claim(skt_claims *claims, skt_claim claim);
void skt_drop_claim(skt_claims *claims, skt_entity agent);

void skt_stream_claims(skt_stream *stream, skt_claims *claims);

#endif
