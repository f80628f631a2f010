#include "motion/mode.h"

void skt_stream_flight(skt_stream *stream, skt_flight *flight) {
    skt_stream_vector(stream, &flight->arc.from);
    skt_stream_vector(stream, &flight->arc.to);
    skt_stream_float(stream, &flight->arc.lift);
    skt_stream_vector(stream, &flight->centre);
    skt_stream_double(stream, &flight->steps);
    skt_stream_float(stream, &flight->seconds);
    skt_stream_bool(stream, &flight->sticks);
    skt_stream_vector(stream, &flight->normal);
    skt_stream_expect(stream, flight->arc.lift >= 0, "an arc bends downwards");
    skt_stream_expect(stream, flight->steps >= 0 && flight->steps <= SKT_NEVER,
                      "a flight has no start");
}
