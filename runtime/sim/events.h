// A bounded queue, which drops its oldest event when it is full. Only a large crowd lets it grow.
#ifndef SKT_SIM_EVENTS_H
#define SKT_SIM_EVENTS_H

#include "base/names.h"
#include "base/stream.h"
#include "skitter/world.h"

typedef struct skt_events {
    skt_event *ring;
    uint32_t capacity, first, count;
    uint64_t dropped;
} skt_events;

// Gives a queue its first ring, or one twice as long. False when memory runs out.
bool skt_events_enlarge(skt_events *events);

// Reads into a queue that is all zeros, and which gets a ring only if there are events. The names
// of their states are kept in `names`.
void skt_stream_events(skt_stream *stream, skt_names *names, skt_events *events);

// Replaces the events waiting by those that have been read, and takes over their ring.
void skt_events_replace(skt_events *events, skt_events read);

// How many it can come to hold, at least.
uint32_t skt_room_for_events(const skt_events *events, uint32_t entity_count);

void skt_events_push(skt_events *events, skt_event event, uint32_t entity_count);
bool skt_events_pop(skt_events *events, skt_event *event);

#endif
