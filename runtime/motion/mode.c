#include "motion/mode.h"

void skt_stream_flight(skt_stream *stream, skt_flight *flight) {
    SKT_STREAM(stream, &flight->arc.from, &flight->arc.to, &flight->arc.lift, &flight->centre);
    SKT_STREAM(stream, &flight->steps, &flight->seconds, &flight->sticks, &flight->normal);
    skt_stream_expect(stream, flight->arc.lift >= 0, "an arc bends downwards");
    skt_stream_expect(stream, flight->steps >= 0 && flight->steps <= SKT_NEVER,
                      "a flight has no start");
}
