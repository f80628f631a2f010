// The bulk read of where agents are, for drawing.
#include "skitter/entity.h"
#include "world/world.h"

uint32_t skt_world_get_poses(const skt_world *world, uint32_t *cursor, skt_agent_pose *poses,
                             uint32_t capacity) {
    if (!world || !cursor || !poses) {
        return 0;
    }
    const skt_roster *roster = &world->people.roster;
    uint32_t count = 0;
    for (; *cursor < roster->order_count && count < capacity; ++*cursor) {
        const skt_figure *figure = &roster->figures[roster->order[*cursor]];
        if (figure->is_agent) {
            vec3s back = glms_vec3_sub(figure->previous, figure->position);
            skt_agent_pose *pose = &poses[count++];
            pose->agent = figure->id;
            pose->position =
                skt_point_out(&world->frame, skt_along(figure->position, back, 1 - world->blend));
            (void)skt_entity_rotation(world, figure->id, &pose->rotation, NULL);
        }
    }
    return count;
}
