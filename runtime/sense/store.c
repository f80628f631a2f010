#include "sense/store.h"

static void stream_senses(skt_stream *stream, skt_senses *senses) {
    SKT_STREAM(stream, &senses->sight.range, &senses->sight.keep_range, &senses->sight.fov);
    SKT_STREAM(stream, &senses->sight.eye_height, &senses->sight.awareness, &senses->sight.layers,
               &senses->hearing.range);
    skt_stream_unbounded(stream, &senses->forget);
    if (stream->version >= 2) {
        skt_stream_float(stream, &senses->sight.neck);
    } else {
        senses->sight.neck = skt_senses_defaults(1).sight.neck;
    }
}

static void stream_recollection(skt_stream *stream, skt_recollection *recollection) {
    SKT_STREAM(stream, &recollection->known, &recollection->step, &recollection->position);
}

void skt_stream_perception(skt_stream *stream, skt_perception *self) {
    stream_senses(stream, &self->senses);
    skt_stream_count(stream, &self->glimpse_count, SKT_MAX_GLIMPSES);
    for (uint32_t i = 0; i < self->glimpse_count; i++) {
        SKT_STREAM(stream, &self->glimpses[i].entity, &self->glimpses[i].awareness,
                   &self->glimpses[i].seen);
    }
    SKT_STREAM(stream, &self->last_look, &self->target, &self->sees_target, &self->assigned,
               &self->changed);
    stream_recollection(stream, &self->last_seen);
    stream_recollection(stream, &self->last_heard);
}

void skt_stream_gaze(skt_stream *stream, skt_gaze *self) {
    skt_stream_choice(stream, &self->mode, SKT_GAZE_SWEEP);
    SKT_STREAM(stream, &self->entity, &self->point, &self->sweep, &self->period, &self->since,
               &self->pitch);
    if (stream->version >= 2) {
        skt_stream_float(stream, &self->body_yaw);
    }
    skt_stream_expect(stream, self->mode != SKT_GAZE_SWEEP || self->period > 0,
                      "a sweep takes no time");
}
