#include "sim/views.h"

static const skt_sight *sight_in_slot(const skt_world *world, uint32_t slot) {
    const skt_population *entities = &world->entities;
    return entities->registry.actors[slot].is_agent ? &entities->perceptions[slot].senses.sight
                                                    : NULL;
}

skt_eye skt_eye_in_slot(const skt_world *world, uint32_t slot) {
    return skt_watching_eye(&world->entities.registry.actors[slot], sight_in_slot(world, slot),
                            world->scene.bvh, &world->scene.sight_areas);
}

skt_figure skt_figure_of(const skt_world *world, float radius, float height) {
    return (skt_figure){SKT_ZERO, SKT_UP, radius, height, skt_is_side_view(&world->frame)};
}

void skt_avoid_view(skt_world *world, skt_entity entity, skt_space *space, skt_view *view) {
    uint32_t slot = entity ? skt_registry_find(&world->entities.registry, entity) : SKT_NO_SLOT;
    if (slot != SKT_NO_SLOT) {
        *view = skt_view_of(skt_eye_in_slot(world, slot), sight_in_slot(world, slot),
                            skt_figure_of(world, space->body->radius, space->body->height),
                            &world->view_prices);
        space->exposure = &view->exposure;
    }
}

vec3s skt_view_mark(const skt_actor *actor) {
    const float metres_ahead = 2;
    return skt_along(actor->position, actor->gaze, metres_ahead);
}
