#include "animation/skeleton_store.h"

#include "entity/legs_check.h"
#include "animation/animate_part.h"

// Far beyond any sound value, and far short of overflow.
static const float LARGEST = 1e7F;

static void stream_point(skt_stream *stream, skt_vec3 *point) {
    SKT_STREAM(stream, &point->x, &point->y, &point->z);
}

// `room` is for the layout that is read.
static void stream_legs(skt_stream *stream, skt_legs *legs, skt_leg_def *room) {
    bool has_layout = legs->layout != NULL;
    SKT_STREAM(stream, &legs->count, &legs->reach, &legs->step_height, &legs->step_time,
               &legs->events, &has_layout);
    skt_stream_expect(stream, legs->count <= SKT_MAX_LEGS, "a body has too many legs");
    for (uint32_t i = 0; has_layout && i < legs->count && skt_stream_ok(stream); i++) {
        room[i] = skt_is_reading(stream) ? (skt_leg_def){0} : legs->layout[i];
        stream_point(stream, &room[i].hip);
        stream_point(stream, &room[i].rest);
        stream_point(stream, &room[i].bend);
        SKT_STREAM(stream, &room[i].lengths[0], &room[i].lengths[1]);
    }
    legs->layout = has_layout ? room : NULL;
}

// A copy of a definition that needs no memory of its own.
typedef struct flat_def {
    skt_skeleton_def def;
    skt_leg_def layouts[2][SKT_MAX_LEGS];
} flat_def;

static void stream_def(skt_stream *stream, flat_def *flat) {
    skt_skeleton_def *def = &flat->def;
    bool segments_have_legs = def->segments.legs != NULL;
    SKT_STREAM(stream, &def->has_legs, &def->has_segments, &segments_have_legs);
    SKT_STREAM(stream, &def->build.radius, &def->build.height, &def->build.crawls,
               &def->segments.count, &def->segments.spacing);
    stream_legs(stream, &def->legs, flat->layouts[0]);
    stream_legs(stream, &def->segment_legs, flat->layouts[1]);
    def->segments.legs = segments_have_legs ? &def->segment_legs : NULL;
}

static uint64_t digest_of(const skt_skeleton *skeleton) {
    skt_stream stream = {.mode = SKT_DIGESTING};
    flat_def flat = {skeleton->def};
    stream_def(&stream, &flat);
    return stream.digest;
}

bool skt_is_same_skeleton(const skt_skeleton *a, const skt_skeleton *b) {
    return a && b ? digest_of(a) == digest_of(b) : a == b;
}

static skt_skeleton *create_as_read(skt_stream *stream, const skt_skeleton_def *def,
                                  const skt_frame *frame) {
    const skt_legs *legs = def->has_legs ? &def->legs : NULL;
    const skt_segments *segments = def->has_segments ? &def->segments : NULL;
    skt_skeleton *skeleton = NULL;
    skt_status status = skt_check_legs(legs, segments, NULL);
    bool has_size = def->build.radius > 0 && def->build.height > 0;
    if (status == SKT_OK && has_size && skt_stream_ok(stream)) {
        status = skt_skeleton_create(legs, segments, def->build, frame, &skeleton, NULL);
    }
    stream->out_of_memory |= status == SKT_NO_MEMORY;
    skt_stream_expect(stream, skeleton != NULL, "a body's legs are impossible");
    return skeleton;
}

static void stream_number(skt_stream *stream, float *value, float least, float most) {
    skt_stream_float(stream, value);
    skt_stream_expect(stream, *value >= least && *value <= most, "a leg is out of place");
}

static void stream_vectors(skt_stream *stream, vec3s *const vectors[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            stream_number(stream, &vectors[i]->raw[axis], -LARGEST, LARGEST);
        }
    }
}

static void stream_limb(skt_stream *stream, skt_limb *limb) {
    vec3s *const vectors[] = {&limb->now.hip,       &limb->now.knee,    &limb->now.foot,
                              &limb->hold.position, &limb->hold.local,  &limb->aim,
                              &limb->track,         &limb->bend,        &limb->clear_centre};
    stream_vectors(stream, vectors, SKT_COUNT_OF(vectors));
    skt_stream_direction(stream, &limb->hold.normal);
    SKT_STREAM(stream, &limb->is_planted, &limb->is_due, &limb->has_hold, &limb->hold.piece,
               &limb->hold.layer);
    stream_number(stream, &limb->progress, 0, 1);
    stream_number(stream, &limb->arc, 0, LARGEST);
    stream_number(stream, &limb->clear_radius, 0, LARGEST);
}

static void stream_pose(skt_stream *stream, skt_part_pose *pose) {
    stream_vectors(stream, (vec3s *const[]){&pose->position}, 1);
    skt_stream_direction(stream, &pose->facing);
    skt_stream_direction(stream, &pose->up);
}

static void stream_part(skt_stream *stream, skt_body_part *part) {
    vec3s *const vectors[] = {&part->velocity, &part->tilt, &part->lag};
    stream_pose(stream, &part->base);
    stream_pose(stream, &part->pose);
    stream_vectors(stream, vectors, SKT_COUNT_OF(vectors));
    SKT_STREAM(stream, &part->is_supported, &part->crouches, &part->is_still);
    stream_number(stream, &part->yaw_rate, -LARGEST, LARGEST);
    stream_number(stream, &part->rise, -LARGEST, LARGEST);
    stream_number(stream, &part->side, -2, 2);
    stream_number(stream, &part->phase, 0, 2);
    stream_number(stream, &part->tuck, 0, 1);
    skt_stream_choice(stream, &part->turn, 1);
    for (uint32_t i = 0; i < part->rig->count; i++) {
        stream_limb(stream, &part->limbs[i]);
    }
    if (skt_is_reading(stream)) {
        skt_hold_part(part);
    }
}

static void stream_mark(skt_stream *stream, skt_trail_mark *mark) {
    stream_vectors(stream, (vec3s *const[]){&mark->centre}, 1);
    skt_stream_direction(stream, &mark->up);
    skt_stream_bool(stream, &mark->is_supported);
}

static void stream_trail(skt_stream *stream, skt_trail *trail) {
    SKT_STREAM(stream, &trail->is_laid, &trail->newest);
    skt_stream_expect(stream, trail->newest < trail->count, "a trail is out of order");
    if (trail->is_laid) {
        stream_mark(stream, &trail->head);
    }
    for (uint32_t i = 0; trail->is_laid && i < trail->count; i++) {
        stream_mark(stream, &trail->marks[i]);
    }
}

void skt_stream_skeleton(skt_stream *stream, const skt_frame *frame, skt_skeleton **skeleton) {
    if (stream->version == 1 || stream->mode == SKT_DIGESTING) {
        return;
    }
    bool exists = *skeleton != NULL;
    skt_stream_bool(stream, &exists);
    if (!exists) {
        return;
    }
    flat_def flat = {*skeleton ? (*skeleton)->def : (skt_skeleton_def){0}};
    stream_def(stream, &flat);
    *skeleton = *skeleton ? *skeleton : create_as_read(stream, &flat.def, frame);
    skt_skeleton *self = *skeleton;
    if (!self) {
        return;
    }
    if (self->part_count > 1) {
        stream_trail(stream, &self->trail);
    }
    SKT_STREAM(stream, &self->is_awake, &self->read_at);
    stream_number(stream, &self->wave, 0, 2);
    for (uint32_t i = 0; self->is_awake && i < self->part_count; i++) {
        stream_part(stream, &self->parts[i]);
    }
}
