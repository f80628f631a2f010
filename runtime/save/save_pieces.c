#include "save/save_pieces.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "scene/meshes.h"

static const float FARTHEST = 2e6F; // metres

static void stream_pose(skt_stream *stream, skt_pose *pose) {
    SKT_STREAM(stream, &pose->position, &pose->turn.sine, &pose->turn.versine);
    float length = glms_vec3_norm(skt_turned(pose->turn, skt_xyz(1, 0, 0)));
    skt_stream_expect(stream,
                      glms_vec3_norm(pose->position) < FARTHEST && fabsf(length - 1) < 1e-3F,
                      "a piece has an impossible pose");
}

static void stream_frame(skt_stream *stream, skt_frame *frame) {
    uint8_t up = (uint8_t)frame->up;
    skt_stream_choice(stream, &up, SKT_Z_UP);
    SKT_STREAM(stream, &frame->units_per_metre, &frame->wall_height);
    frame->up = up;
    skt_stream_expect(stream,
                      frame->units_per_metre >= 1e-6F && frame->units_per_metre <= 1e6F &&
                          frame->wall_height >= 0 && !skt_is_side_view(frame),
                      "its pieces have an impossible scale");
}

static bool is_like(const skt_frame *a, const skt_frame *b) {
    return a->up == b->up && a->units_per_metre == b->units_per_metre &&
           skt_is_2d(a) == skt_is_2d(b);
}

// Bodies name layers by number, so the numbers are kept.
static void stream_layers(skt_stream *stream, skt_names *layers) {
    uint32_t count = layers->count;
    skt_stream_count(stream, &count, SKT_MAX_LAYERS);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        const char *name = i < layers->count ? layers->texts[i] : NULL;
        skt_stream_text(stream, &name);
        if (skt_is_reading(stream)) {
            skt_name number = skt_names_add(layers, name, SKT_MAX_LAYERS);
            stream->out_of_memory |=
                name && number == SKT_NO_NAME && layers->count < SKT_MAX_LAYERS;
            skt_stream_expect(stream, number == i + 1, "its layers are not this level's");
        }
    }
}

static bool take_if_same(skt_stream *stream, skt_level *level, uint64_t digest, skt_piece *piece) {
    piece->level = level;
    bool is_frozen = level && skt_level_freeze(level, &piece->geometry, NULL) == SKT_OK;
    stream->out_of_memory |= level && !is_frozen;
    return is_frozen && skt_geometry_digest(piece->geometry) == digest;
}

static bool find_level(skt_stream *stream, const skt_piece_levels *levels, uint64_t digest,
                       skt_piece *piece) {
    const skt_pieces *own = levels->world->scene.pieces;
    for (size_t i = 0; i < levels->count; i++) {
        if (take_if_same(stream, levels->levels[i], digest, piece)) {
            return true;
        }
    }
    for (uint32_t i = 0; own && i < own->count; i++) {
        if (take_if_same(stream, own->items[i].level, digest, piece)) {
            return true;
        }
    }
    return take_if_same(stream, levels->world->level, digest, piece);
}

static void note_missing(skt_piece_levels *levels, const char *name, skt_fixture id,
                         uint64_t digest) {
    for (uint32_t i = 0; i < levels->missing_count; i++) {
        if (levels->missing_digests[i] == digest) {
            return;
        }
    }
    if (levels->missing_count == SKT_COUNT_OF(levels->missing_digests)) {
        return;
    }
    levels->missing_digests[levels->missing_count++] = digest;
    char entry[128];
    if (name) {
        (void)snprintf(entry, sizeof entry, "\"%.100s\"", name);
    } else {
        (void)snprintf(entry, sizeof entry, "that of piece %u", id);
    }
    size_t length = strlen(levels->missing);
    (void)snprintf(levels->missing + length, sizeof levels->missing - length, "%s%s",
                   length > 0 ? ", " : "", entry);
}

// Gives its level's digest. In reading, `name` points into the stream.
static uint64_t stream_piece(skt_stream *stream, skt_piece *piece, const char **name) {
    uint64_t digest = piece->geometry ? skt_geometry_digest(piece->geometry) : 0;
    SKT_STREAM(stream, &digest, &piece->position.x, &piece->position.y, &piece->position.z,
               &piece->angle);
    if (stream->mode != SKT_DIGESTING) {
        skt_stream_text(stream, name);
    }
    stream_pose(stream, &piece->pose);
    SKT_STREAM(stream, &piece->is_mobile, &piece->is_moving);
    if (piece->is_moving) {
        stream_pose(stream, &piece->earlier);
        SKT_STREAM(stream, &piece->rests_at, &piece->earlier_step, &piece->latest_step);
    }
    skt_stream_count(stream, &piece->stop_count, SKT_MAX_STOPS);
    SKT_STREAM_ROOM(stream, piece->stops, piece->stop_count);
    for (uint32_t i = 0; i < piece->stop_count && skt_stream_ok(stream); i++) {
        stream_pose(stream, &piece->stops[i]);
    }
    skt_stream_expect(stream, piece->is_mobile || (!piece->is_moving && piece->stop_count == 0),
                      "a piece that cannot move does");
    return digest;
}

static void read_piece(skt_stream *stream, skt_pieces *pieces, skt_fixture id,
                       skt_piece_levels *levels) {
    skt_piece piece = {.id = id};
    const char *name = NULL;
    uint64_t digest = stream_piece(stream, &piece, &name);
    if (!skt_stream_ok(stream) || !find_level(stream, levels, digest, &piece)) {
        if (skt_stream_ok(stream)) {
            note_missing(levels, name, id, digest);
        }
        skt_free(piece.stops);
        return;
    }
    skt_stream_expect(stream, is_like(&piece.geometry->frame, &pieces->geometry.frame),
                      "a piece has another scale than the rest");
    piece.name = skt_copy_text(name ? name : "");
    stream->out_of_memory |= !piece.name;
    skt_status status = skt_pieces_add(pieces, piece, NULL);
    stream->out_of_memory |= status == SKT_NO_MEMORY;
    skt_stream_expect(stream, status == SKT_OK, "it has too many pieces");
}

static void begin_reading(skt_stream *stream, skt_scene *scene, const skt_world *world,
                          skt_frame frame) {
    skt_stream_expect(stream, !world->level || is_like(&frame, &world->frame),
                      "its pieces have another scale than the level");
    if (skt_stream_ok(stream)) {
        stream->out_of_memory |=
            skt_scene_begin_pieces(scene, world->level ? &world->frame : &frame, world->level,
                                   NULL) != SKT_OK;
    }
}

void skt_stream_pieces(skt_stream *stream, skt_scene *scene, skt_piece_levels *levels) {
    bool has_pieces = scene->pieces != NULL;
    skt_stream_bool(stream, &has_pieces);
    if (has_pieces) {
        skt_frame frame = scene->pieces ? scene->pieces->geometry.frame : (skt_frame){0};
        stream_frame(stream, &frame);
        if (skt_is_reading(stream)) {
            begin_reading(stream, scene, levels->world, frame);
        }
    }
    if (scene->pieces) {
        stream_layers(stream, &scene->pieces->layers);
    }
    for (uint32_t i = 0; i < scene->count && skt_stream_ok(stream); i++) {
        const skt_fixture_record *record = &scene->fixtures[i];
        if (record->kind != SKT_FIXTURE_PIECE) {
            continue;
        }
        skt_stream_expect(stream, scene->pieces, "a piece is nowhere");
        if (!skt_is_reading(stream)) {
            skt_piece *piece = skt_piece_named(scene->pieces, record->id);
            stream_piece(stream, piece, &(const char *){piece->name});
        } else if (scene->pieces) {
            read_piece(stream, scene->pieces, record->id, levels);
        }
    }
    skt_stream_expect(stream, !skt_is_reading(stream) || !levels->missing[0], "a level is missing");
}
