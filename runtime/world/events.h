// A bounded queue, which drops its oldest event when it is full. Only a large crowd lets it grow.
#ifndef SKT_WORLD_EVENTS_H
#define SKT_WORLD_EVENTS_H

#include "skitter/world.h"

typedef struct skt_events {
    skt_event *ring;
    uint32_t capacity, first, count;
    uint64_t dropped;
} skt_events;

bool skt_events_create(skt_events *events);

// Stamps the event with the time.
void skt_post_event(skt_world *world, skt_event event);

#endif
