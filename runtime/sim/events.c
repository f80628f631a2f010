#include "sim/events.h"

enum {
    LEAST_CAPACITY = 8192,
    EVENTS_PER_ENTITY = 4
};

// The capacity is a power of two.
static uint32_t place_of(const skt_events *events, uint32_t index) {
    return (events->first + index) & (events->capacity - 1);
}

bool skt_events_enlarge(skt_events *events) {
    uint32_t capacity = events->capacity < LEAST_CAPACITY ? LEAST_CAPACITY : 2 * events->capacity;
    // Not zeroed, so that pages which no event reaches are never touched.
    skt_event *ring = skt_resize(NULL, capacity, sizeof *ring);
    if (!ring) {
        return false;
    }
    for (uint32_t i = 0; i < events->count; i++) {
        ring[i] = events->ring[place_of(events, i)];
    }
    skt_free(events->ring);
    events->ring = ring;
    events->capacity = capacity;
    events->first = 0;
    return true;
}

static void stream_name(skt_stream *stream, skt_names *names, const char **name) {
    skt_stream_text(stream, name);
    if (skt_is_reading(stream) && *name) {
        *name = skt_names_keep(names, *name);
        stream->out_of_memory |= !*name;
    }
}

static void stream_point(skt_stream *stream, skt_vec3 *point) {
    SKT_STREAM(stream, &point->x, &point->y, &point->z);
}

static void stream_event(skt_stream *stream, skt_names *names, skt_event *event) {
    uint8_t type = (uint8_t)event->type;
    uint8_t move = (uint8_t)event->move;
    skt_stream_choice(stream, &type, UINT8_MAX);
    skt_stream_choice(stream, &move, UINT8_MAX);
    event->type = type;
    event->move = move;
    SKT_STREAM(stream, &event->agent, &event->other, &event->time);
    stream_point(stream, &event->vector);
    skt_stream_u64(stream, &event->tag);
    if (event->type == SKT_EVENT_STATE) {
        stream_name(stream, names, &event->state);
        stream_name(stream, names, &event->previous);
    }
    if (event->type == SKT_EVENT_LINK || event->type == SKT_EVENT_LINK_END ||
        event->type == SKT_EVENT_WAITING) {
        skt_stream_u32(stream, &event->link);
        stream_name(stream, names, &event->kind);
        stream_point(stream, &event->to);
        skt_stream_bool(stream, &event->crossed);
    }
    if (event->type == SKT_EVENT_HEARD) {
        skt_stream_float(stream, &event->loudness);
        stream_point(stream, &event->direction);
    }
    if (event->type == SKT_EVENT_JUMP || event->type == SKT_EVENT_LAUNCH ||
        event->type == SKT_EVENT_JUMP_WINDUP) {
        skt_stream_unbounded(stream, &event->duration);
    }
    if (event->type == SKT_EVENT_FOOTSTEP) {
        stream_name(stream, names, &event->kind);
        stream_point(stream, &event->direction);
    }
    bool is_sound = skt_event_type_name(event->type) && event->move < SKT_MOVE_COUNT &&
                    event->agent <= INT32_MAX && event->other <= INT32_MAX &&
                    event->link <= INT32_MAX &&
                    (event->type != SKT_EVENT_REPORTED || event->tag <= INT32_MAX);
    skt_stream_expect(stream, is_sound, "an event is malformed");
}

void skt_stream_events(skt_stream *stream, skt_names *names, skt_events *events) {
    uint32_t count = events->count;
    skt_stream_count(stream, &count, 2 * EVENTS_PER_ENTITY * SKT_MAX_ENTITIES);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        if (skt_is_reading(stream)) {
            if (events->count == events->capacity && !skt_events_enlarge(events)) {
                stream->out_of_memory = true;
                return;
            }
            events->ring[events->count++] = (skt_event){0};
        }
        stream_event(stream, names, &events->ring[place_of(events, i)]);
    }
}

void skt_events_replace(skt_events *events, skt_events read) {
    events->count = 0;
    if (read.ring) {
        skt_free(events->ring);
        read.dropped = events->dropped;
        *events = read;
    }
}

bool skt_events_pop(skt_events *events, skt_event *event) {
    if (events->count == 0) {
        return false;
    }
    *event = events->ring[events->first];
    events->count--;
    events->first = events->count > 0 ? place_of(events, 1) : 0;
    return true;
}

uint32_t skt_room_for_events(const skt_events *events, uint32_t entity_count) {
    uint32_t allowed = EVENTS_PER_ENTITY * entity_count;
    return events->capacity > allowed ? events->capacity : allowed;
}

void skt_events_push(skt_events *events, skt_event event, uint32_t entity_count) {
    bool may_grow = events->capacity < EVENTS_PER_ENTITY * entity_count;
    if (events->count == events->capacity && !(may_grow && skt_events_enlarge(events))) {
        skt_event oldest;
        skt_events_pop(events, &oldest);
        events->dropped++;
    }
    events->ring[place_of(events, events->count++)] = event;
}

const char *skt_event_type_name(skt_event_type type) {
    static const char *const names[] = {
        "custom",   "seen",    "lost",     "heard",       "bumped",         "stuck",
        "jump",     "landed",  "crouch",   "stand",       "launch",         "crushed",
        "state",    "link",    "link_end", "fell",        "drop_through",   "suspicious",
        "reported", "waiting", "ready",    "jump_windup", "jump_cancelled", "footstep"};
    return (size_t)type < SKT_COUNT_OF(names) ? names[type] : NULL;
}
