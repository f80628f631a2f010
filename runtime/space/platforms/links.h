// Finds the links that leave a span.
#ifndef SKT_SPACE_PLATFORMS_LINKS_H
#define SKT_SPACE_PLATFORMS_LINKS_H

#include "space/platforms/flight_sweep.h"

// How far overhead a crawler launches itself, in metres.
#define SKT_HIGHEST_LAUNCH 6.0

// Scratch memory, which starts as zeros.
typedef struct skt_linker {
    skt_flight_sweep *sweep;
    struct skt_link_choice *choices;
    uint32_t choice_count, choice_capacity;
} skt_linker;

void skt_linker_free(skt_linker *linker);

// Replaces them. All spans must have their neighbours. False when memory runs out.
bool skt_link_span(skt_linker *linker, const skt_platforms *platforms, skt_span_id id);

#endif
