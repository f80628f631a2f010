#include "sense/store.h"

static void stream_senses(skt_stream *stream, skt_senses *senses) {
    skt_stream_float(stream, &senses->sight.range);
    skt_stream_float(stream, &senses->sight.keep_range);
    skt_stream_float(stream, &senses->sight.fov);
    skt_stream_float(stream, &senses->sight.eye_height);
    skt_stream_float(stream, &senses->sight.awareness);
    skt_stream_u32(stream, &senses->sight.layers);
    skt_stream_float(stream, &senses->hearing.range);
    skt_stream_unbounded(stream, &senses->forget);
    if (stream->version >= 2) {
        skt_stream_float(stream, &senses->sight.neck);
    } else {
        senses->sight.neck = skt_senses_defaults(1).sight.neck;
    }
}

static void stream_recollection(skt_stream *stream, skt_recollection *recollection) {
    skt_stream_bool(stream, &recollection->known);
    skt_stream_u32(stream, &recollection->step);
    skt_stream_vector(stream, &recollection->position);
}

void skt_stream_perception(skt_stream *stream, skt_perception *self) {
    stream_senses(stream, &self->senses);
    skt_stream_count(stream, &self->glimpse_count, SKT_MAX_GLIMPSES);
    for (uint32_t i = 0; i < self->glimpse_count; i++) {
        skt_stream_u32(stream, &self->glimpses[i].entity);
        skt_stream_float(stream, &self->glimpses[i].awareness);
        skt_stream_bool(stream, &self->glimpses[i].seen);
    }
    skt_stream_u32(stream, &self->last_look);
    skt_stream_u32(stream, &self->target);
    skt_stream_bool(stream, &self->sees_target);
    skt_stream_bool(stream, &self->assigned);
    skt_stream_bool(stream, &self->changed);
    stream_recollection(stream, &self->last_seen);
    stream_recollection(stream, &self->last_heard);
}

void skt_stream_gaze(skt_stream *stream, skt_gaze *self) {
    skt_stream_choice(stream, &self->mode, SKT_GAZE_SWEEP);
    skt_stream_u32(stream, &self->entity);
    skt_stream_vector(stream, &self->point);
    skt_stream_float(stream, &self->sweep);
    skt_stream_float(stream, &self->period);
    skt_stream_u32(stream, &self->since);
    skt_stream_float(stream, &self->pitch);
    if (stream->version >= 2) {
        skt_stream_float(stream, &self->body_yaw);
    }
    skt_stream_expect(stream, self->mode != SKT_GAZE_SWEEP || self->period > 0,
                      "a sweep takes no time");
}
