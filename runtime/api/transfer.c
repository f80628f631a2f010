// The public calls that put entities on another level: all of a world's, or one of another world's.
#include <string.h>

#include "api/check.h"
#include "base/memory.h"
#include "motion/disturbances.h"
#include "scene/commit.h"
#include "scene/meshes.h"
#include "sim/replan.h"
#include "skitter/brain.h"
#include "skitter/entity.h"
#include "skitter/piece.h"

typedef struct layer_names {
    const char *names[SKT_MAX_LAYERS + 1]; // and then NULL
} layer_names;

// Of a world, or if that is NULL of a level.
static layer_names layers_of(const skt_world *world, const skt_level *level) {
    layer_names layers = {0};
    for (unsigned i = 0; i < SKT_MAX_LAYERS; i++) {
        layers.names[i] = world ? skt_world_layer_name(world, i) : skt_level_layer_name(level, i);
    }
    return layers;
}

// The layers of the same names elsewhere. All stays all.
static skt_layers layers_in(layer_names to, const skt_world *world, skt_layers layers) {
    if (layers == SKT_ALL_LAYERS) {
        return layers;
    }
    layer_names from = layers_of(world, NULL);
    skt_layers found = 0;
    for (unsigned old = 0; from.names[old]; old++) {
        for (unsigned layer = 0; layers >> old & 1U && to.names[layer]; layer++) {
            found |= (skt_layers)(strcmp(from.names[old], to.names[layer]) == 0) << layer;
        }
    }
    return found;
}

static skt_body body_in(layer_names to, const skt_world *from, skt_body body) {
    body.crawl.avoid = layers_in(to, from, body.crawl.avoid);
    return body;
}

static skt_status link_kinds_in(skt_world *to, const skt_world *from, skt_link_kinds *links,
                                skt_error *error) {
    skt_link_kinds old = *links;
    *links = 0;
    for (unsigned i = 0; i < from->link_kinds.count; i++) {
        skt_link_kinds kind = 0;
        if (old >> i & 1U) {
            SKT_TRY(skt_world_link_kind(to, from->link_kinds.texts[i], &kind, error));
        }
        *links |= kind;
    }
    return SKT_OK;
}

static skt_status spawn_like(skt_world *world, const skt_world *from, skt_entity old,
                             skt_agent_def def, skt_entity *agent, skt_error *error) {
    skt_agent_time time;
    SKT_TRY(skt_agent_get_time(from, old, &time, error));
    SKT_TRY(skt_agent_get_body(from, old, &def.body, error));
    SKT_TRY(skt_agent_get_senses(from, old, &def.senses, error));
    def.body = body_in(layers_of(world, NULL), from, def.body);
    SKT_TRY(link_kinds_in(world, from, &def.body.links, error));
    def.senses.sight.layers = layers_in(layers_of(world, NULL), from, def.senses.sight.layers);
    def.tree = skt_agent_tree(from, old);
    SKT_TRY(skt_agent_spawn(world, &def, agent, error));
    return skt_agent_set_time_scale(world, *agent, time.scale, error);
}

skt_status skt_world_adopt(skt_world *world, skt_world *from, skt_entity entity, skt_vec3 position,
                           skt_vec3 facing, skt_entity *adopted, skt_error *error) {
    SKT_REQUIRE(adopted, error);
    SKT_TRY(skt_check_idle(world, "adopt an entity", error));
    SKT_TRY(skt_check_idle(from, "adopt an entity", error));
    if (world == from) {
        return SKT_FAIL(error, SKT_INVALID, "the entity is in this world already");
    }
    skt_entity_view view;
    SKT_TRY(skt_entity_get(from, entity, &view, error));
    if (view.is_agent) {
        skt_agent_def def = {.position = position, .facing = facing, .team = view.team};
        SKT_TRY(spawn_like(world, from, entity, def, adopted, error));
    } else {
        skt_target_def def = {position, view.radius, view.height, view.team};
        SKT_TRY(skt_target_add(world, &def, adopted, error));
    }
    float visibility = skt_registry_actor(&from->entities.registry, entity)->visibility;
    SKT_TRY(skt_entity_set_visibility(world, *adopted, visibility, error));
    return skt_entity_remove(from, entity, error);
}

// Positions are kept in core space, so the new level has to share the old one's.
static skt_status accept_level(const skt_world *world, skt_level *level, skt_geometry **geometry,
                               skt_error *error) {
    const skt_frame *own = &world->frame;
    SKT_TRY(skt_level_freeze_at(level, &own->origin, geometry, error));
    const skt_frame *frame = &(*geometry)->frame;
    if (frame->up != own->up || frame->units_per_metre != own->units_per_metre ||
        skt_is_2d(frame) != skt_is_2d(own)) {
        return SKT_FAIL(error, SKT_INVALID,
                        "the level must have the world's up axis and its %g units_per_metre, and "
                        "be 2D only if the world is",
                        own->units_per_metre);
    }
    if (!glms_vec3_eq(skt_point_in(frame, own->origin), 0)) {
        return SKT_FAIL(error, SKT_BUSY,
                        "the level lies far from this world's, and another world has used it; "
                        "load it again");
    }
    return SKT_OK;
}

// Bakes all that the agents need, so that nothing can fail once they begin to change.
static skt_status find_meshes(skt_world *world, const skt_level *level, const skt_navmesh **meshes,
                              skt_error *error) {
    const skt_registry *registry = &world->entities.registry;
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_parts each = skt_parts_of(&world->entities, registry->order[i]);
        if (each.actor->id != SKT_NO_ENTITY && each.actor->is_agent) {
            skt_body body = body_in(layers_of(NULL, level), world, each.mover->body);
            const skt_platforms *unused;
            SKT_TRY(skt_scene_mesh(&world->scene, &body, &meshes[i], error));
            SKT_TRY(skt_scene_platforms(&world->scene, &body, &unused, error));
        }
    }
    return SKT_OK;
}

static void move_agents(skt_world *world, const skt_level *level, const skt_navmesh **meshes) {
    const skt_registry *registry = &world->entities.registry;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        skt_parts each = skt_parts_of(&world->entities, registry->order[i]);
        if (each.actor->id != SKT_NO_ENTITY && each.actor->is_agent) {
            skt_sight *sight = &each.perception->senses.sight;
            sight->layers = layers_in(layers_of(NULL, level), world, sight->layers);
            each.mover->body = body_in(layers_of(NULL, level), world, each.mover->body);
            const skt_platforms *platforms;
            (void)skt_scene_platforms(&world->scene, &each.mover->body, &platforms, NULL);
            skt_change_platforms(each.mover, each.actor, platforms, skt_scene_bvh(&world->scene));
            skt_change_level(each.mover, each.actor, meshes[i], skt_scene_bvh(&world->scene));
        }
    }
}

skt_status skt_world_set_level(skt_world *world, skt_level *level, skt_error *error) {
    SKT_REQUIRE(level, error);
    SKT_TRY(skt_check_idle(world, "change the level", error));
    if (world->scene.pieces) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a world that has had pieces keeps its level; make the level a piece too, "
                        "and replace that");
    }
    SKT_TRY(skt_commit_batch(&world->scene, error));
    skt_geometry *geometry;
    SKT_TRY(accept_level(world, level, &geometry, error));
    const skt_navmesh **meshes =
        skt_alloc(world->entities.registry.order_count + 1, sizeof(void *));
    if (!meshes) {
        return SKT_OUT_OF_MEMORY(error);
    }

    skt_scene *scene = &world->scene;
    skt_chunk spare = scene->chunk;
    skt_tiles spare_tiles = scene->tiles;
    scene->chunk = skt_chunk_of(geometry, world->jobs);
    scene->tiles = (skt_tiles){0};
    scene->is_current = false;
    const skt_names *terrains = spare.geometry ? spare.geometry->terrains : NULL;
    skt_status status = skt_carry_tiles(&scene->tiles, geometry, &spare_tiles, terrains) == SKT_OK
                            ? find_meshes(world, level, meshes, error)
                            : SKT_OUT_OF_MEMORY(error);
    if (status == SKT_OK) {
        move_agents(world, level, meshes);
        skt_drop_shared_searches(&world->planner.shared);
        skt_field_cache_clear(&world->field_cache);
        skt_acoustics_free(&scene->acoustics);
        skt_airspace_forget(&scene->airspace);
        skt_end_all_back_offs(&world->entities);
        world->frame = scene->chunk.pose;
        skt_chunk_free(&spare);
        skt_tiles_free(&spare_tiles);
        skt_level_retain(level);
        skt_level_release(world->level);
        world->level = level;
    } else {
        skt_chunk_free(&scene->chunk);
        skt_tiles_free(&scene->tiles);
        scene->chunk = spare;
        scene->tiles = spare_tiles;
        scene->is_current = false;
        skt_scene_bvh(scene);
    }
    skt_free((void *)meshes);
    return status;
}
