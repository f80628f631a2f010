#include "save/save_entity.h"

#include "animation/skeleton_store.h"
#include "motion/disturbances.h"
#include "motion/orders.h"
#include "motion/store.h"
#include "scene/link_kinds.h"
#include "scene/meshes.h"

// By its text, since numbers depend on the order in which names were met.
static void stream_name(skt_saver *saver, skt_name *name) {
    skt_names *names = &saver->entities->names;
    const char *text = skt_names_text(names, *name);
    skt_stream_text(&saver->stream, &text);
    if (skt_is_reading(&saver->stream) && text && *text) {
        *name = skt_names_add(names, text, SKT_MAX_NAMES);
        saver->stream.out_of_memory |= *name == SKT_NO_NAME;
    }
}

void skt_stream_attitudes(skt_saver *saver) {
    skt_stream *stream = &saver->stream;
    skt_attitudes *attitudes = &saver->entities->attitudes;
    if (stream->version == 1) {
        return;
    }
    skt_stream_count(stream, &attitudes->count, SKT_MAX_ATTITUDES);
    SKT_STREAM_ROOM(stream, attitudes->items, attitudes->count);
    attitudes->capacity = skt_is_reading(stream) ? attitudes->count : attitudes->capacity;
    for (uint32_t i = 0; i < attitudes->count && skt_stream_ok(stream); i++) {
        stream_name(saver, &attitudes->items[i].team);
        stream_name(saver, &attitudes->items[i].other);
        skt_stream_choice(stream, &attitudes->items[i].attitude, SKT_FRIENDLY);
    }
}

void skt_stream_tokens(skt_saver *saver) {
    skt_stream *stream = &saver->stream;
    skt_token_line *line = &saver->entities->tokens;
    if (stream->version == 1) {
        return;
    }
    skt_stream_count(stream, &line->count, UINT32_MAX / 2);
    SKT_STREAM_ROOM(stream, line->items, line->count);
    line->capacity = skt_is_reading(stream) ? line->count : line->capacity;
    for (uint32_t i = 0; i < line->count && skt_stream_ok(stream); i++) {
        skt_token_request *each = &line->items[i];
        stream_name(saver, &each->name);
        SKT_STREAM(stream, &each->agent, &each->node, &each->target, &each->was_granted,
                   &each->granted_at, &each->due);
    }
}

static void stream_actor(skt_saver *saver, skt_actor *actor) {
    skt_stream *stream = &saver->stream;
    stream_name(saver, &actor->team);
    SKT_STREAM(stream, &actor->is_agent, &actor->crouched, &actor->radius);
    SKT_STREAM(stream, &actor->height, &actor->position, &actor->previous, &actor->velocity);
    skt_stream_direction(stream, &actor->facing);
    skt_stream_direction(stream, &actor->up);
    skt_stream_direction(stream, &actor->gaze);
    if (stream->version >= 2) {
        skt_stream_float(stream, &actor->visibility);
    } else {
        actor->visibility = 1;
    }
    skt_stream_expect(stream, actor->visibility >= 0 && actor->visibility <= SKT_MAX_VISIBILITY,
                      "a visibility is impossible");
    if (stream->version >= 2 && actor->is_agent) {
        skt_stream_direction(stream, &actor->previous_facing);
        skt_stream_direction(stream, &actor->previous_up);
    } else if (skt_is_reading(stream)) {
        actor->previous_facing = actor->facing;
        actor->previous_up = actor->up;
    }
    skt_stream_expect(stream, actor->radius > 0 && actor->height > 0 && actor->team != SKT_NO_NAME,
                      "an entity has no size or no team");
}

// Gives the tree, which belongs to the saver's list; NULL for none.
static skt_tree *stream_tree_of(skt_saver *saver, skt_tree *tree) {
    skt_stream *stream = &saver->stream;
    if (stream->mode == SKT_DIGESTING) {
        uint64_t digest = tree ? tree->digest : 0;
        skt_stream_u64(stream, &digest);
        return tree;
    }

    // Counted from 1, and one past the last means that a new tree follows.
    uint32_t number = tree != NULL;
    while (tree && number <= saver->tree_count && saver->trees[number - 1] != tree) {
        number++;
    }
    skt_stream_u32(stream, &number);
    skt_stream_expect(stream, number <= saver->tree_count + 1, "an agent's tree is missing");
    if (number == 0 || !skt_stream_ok(stream)) {
        return NULL;
    }
    if (number <= saver->tree_count) {
        return saver->trees[number - 1];
    }

    if (!SKT_RESERVE(saver->trees, saver->tree_capacity, saver->tree_count + 1)) {
        stream->out_of_memory = true;
        return NULL;
    }
    skt_stream_tree(stream, &tree);
    if (tree) {
        saver->trees[saver->tree_count++] = tree;
    }
    return tree;
}

static void stream_trace(skt_saver *saver, skt_brain *brain) {
    skt_stream_u32(&saver->stream, &brain->trace_count);
    for (uint32_t i = 0; i < brain->trace_count && i < SKT_HISTORY_LENGTH; i++) {
        skt_stream_u32(&saver->stream, &brain->trace[i].step);
        stream_name(saver, &brain->trace[i].state);
        stream_name(saver, &brain->trace[i].reason);
        skt_stream_choice(&saver->stream, &brain->trace_outcomes[i], SKT_OUTCOME_HALTED);
    }
}

static void stream_owner(skt_stream *stream, const skt_tree *tree, uint32_t *owner) {
    skt_stream_u32(stream, owner);
    skt_stream_expect(stream, *owner == SKT_NO_NODE || (tree && *owner < tree->node_count),
                      "an order belongs to no node");
}

static void stream_brain(skt_saver *saver, skt_brain **place) {
    skt_stream *stream = &saver->stream;
    skt_tree *tree = stream_tree_of(saver, *place ? (*place)->tree : NULL);
    if (!*place) {
        *place = skt_brain_create(tree);
        if (!*place) {
            stream->out_of_memory = true;
            return;
        }
        (*place)->restarts_tasks = true;
    }

    skt_brain *brain = *place;
    if (tree) {
        skt_stream_node_states(stream, tree, brain->states);
    }
    SKT_STREAM(stream, &brain->next_think, &brain->message_steps[0], &brain->message_steps[1],
               &brain->random.state);
    for (int i = 0; i < (stream->version == 1 ? SKT_OWNED_CLAIM : SKT_OWNED_COUNT); i++) {
        stream_owner(stream, brain->tree, &brain->owners[i]);
    }
    stream_name(saver, &brain->failure);
    stream_trace(saver, brain);
}

static void find_mesh(skt_saver *saver, skt_mover *mover) {
    if (mover->is_aloft) {
        return;
    }
    if (mover->awaits_bake) {
        skt_stream_expect(&saver->stream, !skt_is_side_view(&saver->world->frame),
                          "a body waits for nothing");
        return;
    }
    skt_status status = skt_scene_mesh(saver->scene, &mover->body, &mover->mesh, NULL);
    status = status == SKT_OK
                 ? skt_scene_platforms(saver->scene, &mover->body, &mover->platforms, NULL)
                 : status;
    saver->stream.out_of_memory |= status == SKT_NO_MEMORY;
    skt_stream_expect(&saver->stream, status == SKT_OK,
                      "the level cannot be baked for one of its bodies");
}

static uint64_t digest_of(skt_saver *saver, const skt_navmesh *mesh) {
    if (mesh && mesh != saver->digested) {
        saver->digested = mesh;
        saver->mesh_digest = skt_navmesh_digest(mesh);
    }
    return mesh ? saver->mesh_digest : 0;
}

static void stream_ghost(skt_saver *saver, skt_ghost **ghost) {
    skt_stream *stream = &saver->stream;
    bool is_repeat = stream->mode == SKT_WRITING && *ghost == saver->last_ghost;
    size_t size = 0;
    const void *bytes = *ghost && !is_repeat ? skt_ghost_encode(*ghost, &size) : NULL;
    skt_stream_block(stream, &bytes, &size);

    if (skt_is_reading(stream) && size == 0 && saver->last_ghost) {
        *ghost = saver->last_ghost;
        skt_ghost_retain(*ghost);
    } else if (skt_is_reading(stream)) {
        skt_status status = size > 0 ? skt_ghost_decode(bytes, size, ghost, NULL) : SKT_BAD_DATA;
        stream->out_of_memory |= status == SKT_NO_MEMORY;
        skt_stream_expect(stream, status == SKT_OK, "a ghost in it cannot be read");
    }
    saver->last_ghost = *ghost;
}

static void stream_motion(skt_saver *saver, skt_mover *mover, skt_actor *actor) {
    skt_stream *stream = &saver->stream;
    uint64_t mesh_digest = digest_of(saver, mover->mesh);
    skt_stream_body(stream, &mover->body);
    skt_stream_u64(stream, &mesh_digest);
    skt_stream_mover(stream, mover);
    if (stream->version >= 2) {
        skt_stream_link_kinds(stream, &saver->world->link_kinds, &mover->body.links);
        skt_stream_costs(stream, &saver->world->cost_tables, &mover->body);
        skt_stream_bool(stream, &mover->body.falls);
    }
    if (mover->visit.link != SKT_NO_FIXTURE) {
        skt_stream_link_kind(stream, &saver->world->link_kinds, &mover->visit.kind);
    }
    if (skt_is_racing(mover)) {
        stream_ghost(saver, &mover->held_ghost);
        mover->race.ghost = mover->held_ghost;
    }
    if (skt_is_reading(stream) && skt_stream_ok(stream)) {
        find_mesh(saver, mover);
        skt_stream_expect(stream, mover->mesh || !skt_is_clinging(mover),
                          "a body clings to nothing");
        bool is_side_mode = mover->mode == SKT_MODE_PLATFORM || mover->mode == SKT_MODE_JUMP;
        bool fits_anywhere = skt_is_racing(mover) || skt_has_fallen(mover);
        skt_stream_expect(stream, fits_anywhere || is_side_mode == (mover->platforms != NULL),
                          "a body moves as in another kind of level");
    }
    if (!skt_is_reading(stream) || !skt_stream_ok(stream) || !mover->mesh) {
        return;
    }

    // In format 1 a body could crawl up the walls of a 2D level.
    if (mover->body.crawl.able && skt_is_2d(&saver->world->frame)) {
        skt_body walker = mover->body;
        walker.crawl.able = false;
        skt_lose_place(mover, actor, skt_scene_bvh(saver->scene));
        skt_change_body(mover, actor, &walker, mover->mesh, skt_scene_bvh(saver->scene));
    }

    // Another release, or another Recast, bakes other polygons: find the same places on those.
    if (mesh_digest != digest_of(saver, mover->mesh) || !skt_mover_fits_mesh(mover)) {
        skt_lose_place(mover, actor, skt_scene_bvh(saver->scene));
        skt_refresh_order(mover, actor);
    }
}

void skt_stream_entity(skt_saver *saver, uint32_t slot) {
    skt_population *entities = saver->entities;
    skt_actor *actor = &entities->registry.actors[slot];
    if (skt_is_reading(&saver->stream)) {
        entities->movers[slot].clock = saver->clock;
    }
    stream_actor(saver, actor);
    skt_stream_reports(&saver->stream, &entities->movers[slot].reports);
    if (actor->is_agent) {
        stream_motion(saver, &entities->movers[slot], actor);
        skt_stream_perception(&saver->stream, &entities->perceptions[slot]);
        skt_stream_gaze(&saver->stream, &entities->gazes[slot]);
        stream_brain(saver, &entities->brains[slot]);
        skt_stream_skeleton(&saver->stream, &saver->world->frame, &entities->skeletons[slot]);
        entities->has_moving_skeletons |=
            skt_is_reading(&saver->stream) && entities->skeletons[slot];
    } else if (!entities->brains[slot]) {
        entities->brains[slot] = skt_brain_create(NULL);
        saver->stream.out_of_memory |= !entities->brains[slot];
    }
}
