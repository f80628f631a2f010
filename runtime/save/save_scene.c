// Only the fixtures are saved: the meshes follow from them.
#include "save/save_scene.h"

#include "base/memory.h"
#include "scene/link_kinds.h"

static void stream_box(skt_stream *stream, skt_box *box, bool is_volume) {
    const float farthest = 2e6F;
    SKT_STREAM(stream, &box->min, &box->max);
    bool is_sound = glms_vec3_norm(box->min) < farthest && glms_vec3_norm(box->max) < farthest &&
                    (!is_volume || glms_vec3_eqv(glms_vec3_minv(box->min, box->max), box->min));
    skt_stream_expect(stream, is_sound, "a fixture has an impossible shape");
}

static void stream_link(skt_stream *stream, skt_names *kinds, skt_fixture_record *record) {
    skt_link_traits *traits = &record->traits;
    record->kind_bit = skt_stream_link_kind(stream, kinds, &traits->kind);
    SKT_STREAM(stream, &traits->is_timed, &traits->is_priced, &traits->is_manual, &traits->duration,
               &traits->cost, &traits->capacity);
    bool is_sound = traits->duration >= 0 && traits->duration <= SKT_LONGEST_LINK_SECONDS &&
                    traits->cost >= 0 && traits->cost <= SKT_DEAREST_COST;
    skt_stream_expect(stream, is_sound, "a link is impossible");
}

static void stream_fixture(skt_stream *stream, skt_names *kinds, skt_fixture_record *record) {
    skt_stream_u32(stream, &record->id);
    skt_stream_choice(stream, &record->kind, SKT_FIXTURE_LINK);
    stream_box(stream, &record->box, record->kind != SKT_FIXTURE_LINK);
    SKT_STREAM(stream, &record->rests_at, &record->cost, &record->moves);
    skt_stream_choice(stream, &record->move, SKT_MOVE_COUNT - 1);
    skt_stream_bool(stream, &record->both_ways);
    if (stream->version >= 2 && record->kind == SKT_FIXTURE_LINK) {
        stream_link(stream, kinds, record);
    }
    skt_stream_expect(stream, record->kind != SKT_FIXTURE_AREA || record->cost > 0,
                      "an area costs nothing");
}

static void stream_list(skt_stream *stream, skt_box_list *list) {
    uint32_t count = list->count;
    skt_stream_count(stream, &count, SKT_MAX_FIXTURES);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        if (skt_is_reading(stream) && !skt_box_list_add(list, 0, (skt_box){0})) {
            stream->out_of_memory = true;
            return;
        }
        skt_stream_u32(stream, &list->ids[i]);
        stream_box(stream, &list->boxes[i], true);
    }
}

void skt_stream_scene(skt_stream *stream, skt_names *kinds, skt_scene *self) {
    skt_stream_u32(stream, &self->last_id);
    skt_stream_count(stream, &self->count, SKT_MAX_FIXTURES);
    if (skt_is_reading(stream)) {
        self->fixtures = skt_alloc(self->count, sizeof *self->fixtures);
        self->capacity = self->count = self->fixtures ? self->count : 0;
        stream->out_of_memory |= !self->fixtures;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        stream_fixture(stream, kinds, &self->fixtures[i]);
        skt_fixture id = self->fixtures[i].id;
        skt_stream_expect(stream,
                          id > (i > 0 ? self->fixtures[i - 1].id : 0) && id <= self->last_id,
                          "its fixtures are out of order");
    }
    stream_list(stream, &self->carved);
    stream_list(stream, &self->staged);
    SKT_STREAM(stream, &self->commit_at, &self->unsettled);
}
