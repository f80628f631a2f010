#include "save/save.h"

#include "save/save_entity.h"
#include "save/save_pieces.h"
#include "scene/commit.h"
#include "scene/link_kinds.h"
#include "sim/awaited_bakes.h"

static const skt_format SAVE_FORMAT = {"SKTS", "save", 2};

// What a world holds apart from its entities.
typedef struct progress {
    uint32_t now;
    uint64_t seed;
    skt_planner planner;

    // These are no part of the hash: they depend on the frame rate and on the game's own queries.
    double owed_steps;
    float blend;
    skt_random random;
} progress;

static progress progress_of(const skt_world *world) {
    return (progress){world->clock.now,  world->seed,  world->planner,
                      world->owed_steps, world->blend, world->random};
}

static void stream_progress(skt_stream *stream, progress *state) {
    SKT_STREAM(stream, &state->now, &state->seed, &state->planner.last_served,
               &state->planner.debt);
    skt_stream_shared_searches(stream, &state->planner.shared);
    if (stream->version >= 2) {
        skt_stream_u32(stream, &state->planner.first_to_query);
    }
    if (stream->mode != SKT_DIGESTING) {
        SKT_STREAM(stream, &state->owed_steps, &state->blend, &state->random.state);
    }
    bool is_sound = state->now < SKT_NEVER / 2 && state->owed_steps >= 0 && state->owed_steps <= 1;
    skt_stream_expect(stream, is_sound, "its time is impossible");
}

static uint64_t level_digest(const skt_world *world, const skt_stream *stream) {
    skt_geometry *geometry = world->scene.chunk.geometry;
    if (!geometry) {
        return 0;
    }
    return stream->version >= 2 ? skt_geometry_digest(geometry)
                                : skt_geometry_triangle_digest(geometry);
}

static void stream_box(skt_stream *stream, skt_box *box, bool is_volume) {
    const float farthest = 2e6F;
    SKT_STREAM(stream, &box->min, &box->max);
    bool is_sound = glms_vec3_norm(box->min) < farthest && glms_vec3_norm(box->max) < farthest &&
                    (!is_volume || glms_vec3_eqv(glms_vec3_minv(box->min, box->max), box->min));
    skt_stream_expect(stream, is_sound, "a fixture has an impossible shape");
}

static void stream_turn(skt_stream *stream, skt_turn *turn) {
    SKT_STREAM(stream, &turn->sine, &turn->versine);
    float length = glms_vec3_norm(skt_turned(*turn, skt_xyz(1, 0, 0)));
    skt_stream_expect(stream, fabsf(length - 1) < 1e-3F, "a fixture has an impossible angle");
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

static void stream_area_name(skt_stream *stream, skt_fixture_record *record) {
    const char *name = record->name;
    skt_stream_text(stream, &name);
    if (skt_is_reading(stream) && name && *name) {
        record->name = skt_copy_text(name);
        stream->out_of_memory |= !record->name;
    }
}

static void stream_concealment(skt_stream *stream, skt_fixture_record *record) {
    if (stream->version == 1) {
        record->muffle = INFINITY;
        record->visibility = 1;
    } else if (record->kind == SKT_FIXTURE_OBSTACLE) {
        skt_stream_unbounded(stream, &record->muffle);
        stream_turn(stream, &record->turn);
    } else if (record->kind == SKT_FIXTURE_AREA) {
        SKT_STREAM(stream, &record->visibility, &record->blocks_sight, &record->water);
    }
    skt_stream_expect(stream,
                      record->muffle >= 0 && record->visibility >= 0 &&
                          record->visibility <= SKT_MAX_VISIBILITY,
                      "a fixture hides too much");
}

static void stream_fixture(skt_stream *stream, skt_names *kinds, skt_fixture_record *record) {
    skt_stream_u32(stream, &record->id);
    skt_stream_choice(stream, &record->kind,
                      stream->version >= 2 ? SKT_FIXTURE_PIECE : SKT_FIXTURE_LINK);
    stream_box(stream, &record->box, record->kind != SKT_FIXTURE_LINK);
    SKT_STREAM(stream, &record->rests_at, &record->cost, &record->moves);
    skt_stream_choice(stream, &record->move, SKT_MOVE_COUNT - 1);
    skt_stream_bool(stream, &record->both_ways);
    if (stream->version >= 2 && record->kind == SKT_FIXTURE_LINK) {
        stream_link(stream, kinds, record);
    } else if (stream->version >= 2 && record->kind == SKT_FIXTURE_AREA) {
        stream_area_name(stream, record);
    }
    stream_concealment(stream, record);
    skt_stream_expect(stream, record->kind != SKT_FIXTURE_AREA || record->cost > 0,
                      "an area costs nothing");
}

static void stream_list(skt_stream *stream, skt_box_list *list) {
    uint32_t count = list->count;
    skt_stream_count(stream, &count, SKT_MAX_FIXTURES);
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        if (skt_is_reading(stream) && !skt_box_list_add(list, 0, (skt_obb){0})) {
            stream->out_of_memory = true;
            return;
        }
        skt_stream_u32(stream, &list->ids[i]);
        stream_box(stream, &list->boxes[i].box, true);
        if (stream->version >= 2) {
            stream_turn(stream, &list->boxes[i].turn);
        }
    }
}

static bool is_possible(const skt_geometry *level, skt_cell_change cell) {
    const skt_flat_map *map = level->flat;
    uint32_t kind = cell.byte ^ (SKT_CELL_IS_SET | SKT_CELL_HAS_FLOOR);
    return cell.index < (uint32_t)(map->lattice.columns * map->lattice.rows) &&
           (cell.byte == map->cells[cell.index] || kind <= level->terrains->count ||
            kind == SKT_FLAT_PIT || kind == SKT_FLAT_WALL ||
            (map->is_side_view && (kind == SKT_FLAT_LADDER || kind == SKT_FLAT_ONE_WAY)));
}

static void stream_cells(skt_stream *stream, const skt_geometry *level, skt_cell_list *list) {
    skt_stream_count(stream, &list->count, SKT_MAX_CELLS_ACROSS * SKT_MAX_CELLS_ACROSS);
    SKT_STREAM_ROOM(stream, list->items, list->count);
    list->capacity = skt_is_reading(stream) ? list->count : list->capacity;
    for (uint32_t i = 0; i < list->count && skt_stream_ok(stream); i++) {
        skt_cell_change *cell = &list->items[i];
        SKT_STREAM(stream, &cell->index, &cell->byte);
        skt_stream_expect(stream,
                          is_possible(level, *cell) && (i == 0 || cell[-1].index < cell->index),
                          "a tile is impossible");
    }
}

// Only the fixtures and tiles are saved: the meshes follow from them. When reading, `self` has none
// yet.
static void stream_scene(skt_stream *stream, skt_names *kinds, skt_scene *self,
                         skt_piece_levels *levels) {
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
    if (stream->version >= 2) {
        skt_stream_u32(stream, &self->due_at);
    } else {
        self->due_at = self->commit_at;
    }
    if (stream->version >= 2 && skt_scene_map(self)) {
        stream_cells(stream, self->chunk.geometry, &self->tiles.changed);
        stream_cells(stream, self->chunk.geometry, &self->tiles.pending);
    }
    if (stream->version >= 2) {
        skt_stream_pieces(stream, self, levels);
    }
}

static void write_state(skt_saver *saver) {
    skt_population *entities = saver->entities;
    progress state = progress_of(saver->world);
    stream_progress(&saver->stream, &state);
    stream_scene(&saver->stream, &saver->world->link_kinds, &saver->world->scene, NULL);
    skt_stream_preparations(&saver->stream, &saver->world->preparations);
    skt_stream_attitudes(saver);
    skt_stream_tokens(saver);
    skt_stream_claims(&saver->stream, &entities->claims);
    SKT_STREAM(&saver->stream, &entities->last_id, &entities->registry.living);
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        uint32_t slot = entities->registry.order[i];
        if (entities->registry.actors[slot].id != SKT_NO_ENTITY) {
            skt_stream_u32(&saver->stream, &entities->registry.actors[slot].id);
            skt_stream_entity(saver, slot);
        }
    }
    skt_free(saver->trees);
}

skt_status skt_write_save(skt_world *world, bool with_events, const void *extra, size_t extra_size,
                          skt_bytes *bytes, skt_error *error) {
    if (skt_commit_batch(&world->scene, NULL) == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_saver saver = {
        .stream = skt_begin_writing(&SAVE_FORMAT), .world = world, .entities = &world->entities};
    uint64_t level = level_digest(world, &saver.stream);
    SKT_STREAM(&saver.stream, &level, &world->clock.rate);
    skt_stream_block(&saver.stream, &extra, &extra_size);
    skt_events none = {0};
    skt_stream_events(&saver.stream, &saver.entities->names, with_events ? &world->events : &none);
    write_state(&saver);
    return skt_finish_writing(&saver.stream, bytes, error);
}

uint64_t skt_hash_state(skt_world *world) {
    (void)skt_commit_batch(&world->scene, NULL);
    skt_saver saver = {
        .stream = {.mode = SKT_DIGESTING, .version = SAVE_FORMAT.version},
        .world = world,
        .entities = &world->entities,
    };
    write_state(&saver);
    return saver.stream.digest;
}

static skt_status open_save(const skt_world *world, const void *bytes, size_t size,
                            skt_stream *stream, const void **extra, size_t *extra_size,
                            skt_error *error) {
    uint64_t level = 0;
    float rate = 0;
    *extra_size = 0;
    SKT_TRY(skt_begin_reading(&SAVE_FORMAT, bytes, size, stream, error));
    SKT_STREAM(stream, &level, &rate);
    skt_stream_block(stream, extra, extra_size);
    SKT_TRY(skt_stream_status(stream, &SAVE_FORMAT, error));

    if (level != level_digest(world, stream)) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "the save was made on a different level, or on this one with other "
                        "geometry, layers, axes or scale");
    }
    if (rate != world->clock.rate) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "the save was made at a rate of %g steps a second, not %g", rate,
                        world->clock.rate);
    }
    return SKT_OK;
}

skt_status skt_read_extra(const skt_world *world, const void *bytes, size_t size,
                          const void **extra, size_t *extra_size, skt_error *error) {
    skt_stream stream;
    return open_save(world, bytes, size, &stream, extra, extra_size, error);
}

static void read_entities(skt_saver *saver) {
    skt_stream *stream = &saver->stream;
    skt_population *entities = saver->entities;
    uint32_t count = 0;
    skt_stream_attitudes(saver);
    skt_stream_tokens(saver);
    skt_stream_claims(&saver->stream, &entities->claims);
    skt_stream_u32(stream, &entities->last_id);
    skt_stream_count(stream, &count, SKT_MAX_ENTITIES);
    skt_stream_expect(stream, entities->last_id <= INT32_MAX, "its ids are out of range");

    skt_entity previous = SKT_NO_ENTITY;
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        skt_entity id = SKT_NO_ENTITY;
        skt_stream_u32(stream, &id);
        skt_stream_expect(stream, id > previous && id <= entities->last_id,
                          "its ids are out of order");
        stream->out_of_memory |= !skt_population_make_room(entities);
        if (skt_stream_ok(stream)) {
            skt_stream_entity(saver, skt_population_add(entities, id));
        }
        previous = id;
    }
    for (uint32_t i = 0; i < entities->claims.count && skt_stream_ok(stream); i++) {
        const skt_actor *owner =
            skt_registry_actor(&entities->registry, entities->claims.items[i].agent);
        skt_stream_expect(stream, owner && owner->is_agent, "a claim is nobody's");
    }
    skt_stream_expect(stream, stream->size == 0, "it goes on past its last entity");

    for (uint32_t i = 0; i < saver->tree_count; i++) {
        skt_tree_release(saver->trees[i]);
    }
    skt_free(saver->trees);
}

static uint64_t digest_of(skt_world *world, skt_scene *scene) {
    skt_stream stream = {.mode = SKT_DIGESTING, .version = SAVE_FORMAT.version};
    stream_scene(&stream, &world->link_kinds, scene, NULL);
    return stream.digest;
}

// Agents stand on meshes that lack the pending tiles, so those are taken back while they are read.
static void toggle_tiles(skt_stream *stream, skt_scene *scene) {
    skt_tiles *tiles = &scene->tiles;
    if (!skt_stream_ok(stream) || tiles->changed.count + tiles->pending.count == 0) {
        return;
    }
    skt_status status =
        tiles->map ? SKT_OK : skt_make_tiles_map(tiles, scene->chunk.geometry->flat);
    status = status == SKT_OK ? skt_toggle_pending_cells(tiles) : status;
    scene->is_current = false;
    stream->out_of_memory |= status == SKT_NO_MEMORY;
    skt_stream_expect(stream, status != SKT_LIMIT, "its tiles are too detailed");
}

// All that a save holds, read aside.
typedef struct restored {
    skt_population entities;
    skt_scene scene;
    skt_events events;
    skt_preparations preparations;
    progress state;
    bool keeps_scene;
} restored;

static void read_state(skt_saver *saver, restored *self, skt_piece_levels *levels) {
    skt_world *world = saver->world;
    skt_stream *stream = &saver->stream;
    if (stream->version >= 2) {
        skt_stream_events(stream, &self->entities.names, &self->events);
    }
    stream_progress(stream, &self->state);
    saver->clock = skt_new_clock(world->clock.rate, self->state.now);
    stream_scene(stream, &world->link_kinds, &self->scene, levels);
    if (stream->version >= 2) {
        skt_stream_preparations(stream, &self->preparations);
    }

    // A world with no level takes its axes and units from its pieces.
    if (self->scene.pieces && skt_stream_ok(stream)) {
        skt_status status = skt_set_frame(world, self->scene.pieces->geometry.frame, NULL);
        skt_stream_expect(stream, status == SKT_OK, "its scale does not suit this world's gravity");
    }

    // Meshes are slow to make again, and a rewind seldom passes a change of fixtures.
    self->keeps_scene = skt_stream_ok(stream) && !world->scene.tiles.is_unsettled &&
                        !world->scene.has_batch &&
                        digest_of(world, &self->scene) == digest_of(world, &world->scene);
    saver->scene = self->keeps_scene ? &world->scene : &self->scene;
    if (!self->keeps_scene) {
        toggle_tiles(stream, &self->scene);
    }
    read_entities(saver);
    if (!self->keeps_scene) {
        toggle_tiles(stream, &self->scene);
    }
}

static void adopt(skt_world *world, restored *self, skt_clock clock) {
    skt_population_free(&world->entities);
    world->entities = self->entities;
    skt_scene_free(self->keeps_scene ? &self->scene : &world->scene);
    if (!self->keeps_scene) {
        world->scene = self->scene;
    }
    world->scene.changes_in_step = 0;
    world->clock = clock;
    world->seed = self->state.seed;
    world->planner = self->state.planner;
    skt_field_cache_clear(&world->field_cache);
    world->owed_steps = self->state.owed_steps;
    world->blend = self->state.blend;
    world->random = self->state.random;
    skt_events_replace(&world->events, self->events);
    skt_preparations_free(&world->preparations);
    world->preparations = self->preparations;
    skt_resume_bakes(world);
}

skt_status skt_read_save(skt_world *world, const void *bytes, size_t size,
                         const skt_restore_def *def, skt_error *error) {
    restored self = {.scene = {.chunk = skt_chunk_of(world->scene.chunk.geometry, world->jobs),
                               .listener = world->scene.listener,
                               .link_kinds = &world->link_kinds}};
    skt_saver saver = {.world = world, .entities = &self.entities, .clock = world->clock};
    const void *extra = NULL;
    size_t extra_size;
    SKT_TRY(open_save(world, bytes, size, &saver.stream, &extra, &extra_size, error));
    skt_piece_levels levels = {world, def->levels, def->level_count};
    skt_frame frame = world->frame;
    read_state(&saver, &self, &levels);
    if (def->accepts && skt_stream_ok(&saver.stream)) {
        world->callbacks++;
        skt_world preview = *world;
        preview.entities = self.entities;
        preview.clock = saver.clock;
        skt_stream_expect(&saver.stream, def->accepts(&preview, def->user),
                          "the game's data in it does not match its entities");
        world->callbacks--;
    }
    skt_status status = skt_stream_status(&saver.stream, &SAVE_FORMAT, error);
    if (levels.missing[0]) {
        status =
            SKT_FAIL(error, SKT_BAD_DATA,
                     "the save's pieces need levels that the world does not have, or that have "
                     "changed: %s; give them as levels",
                     levels.missing);
    }
    if (status == SKT_OK) {
        adopt(world, &self, saver.clock);
        return SKT_OK;
    }
    (void)skt_set_frame(world, frame, NULL);
    skt_preparations_free(&self.preparations);
    skt_population_free(&self.entities);
    skt_scene_free(&self.scene);
    skt_free(self.events.ring);
    return status;
}
