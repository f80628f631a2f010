// What a world's agents move through, as the motion layer takes it.
#ifndef SKT_SIM_ENVIRONMENT_H
#define SKT_SIM_ENVIRONMENT_H

#include "sim/world.h"

static inline skt_environment skt_environment_of(const skt_world *world) {
    return (skt_environment){
        .grid = &world->entities.grid,
        .bvh = world->scene.bvh,
        .uncarved = world->scene.uncarved.boxes,
        .uncarved_count = world->scene.uncarved.count,
        .moved_count = world->scene.moved_count,
        .obstacles = world->scene.obstacles.boxes,
        .obstacle_count = world->scene.obstacles.count,
        .areas = skt_scene_areas(&world->scene),
        .level = skt_scene_geometry(&world->scene),
        .is_whole = world->scene.is_current,
        .gravity = world->gravity,
        .frame = &world->frame,
    };
}

#endif
