// The public calls that read where entities are and how they stand, mostly for drawing.
#include <cglm/struct/mat3.h>

#include "base/maths.h"
#include "base/quaternion.h"
#include "curve/recorder.h"
#include "skitter/entity.h"
#include "world/world.h"

static skt_vec3 smoothed_position(const skt_world *world, const skt_figure *figure) {
    vec3s back = glms_vec3_sub(figure->previous, figure->position);
    return skt_point_out(&world->frame, skt_along(figure->position, back, 1 - world->blend));
}

skt_status skt_entity_get(const skt_world *world, skt_entity entity, skt_entity_view *view,
                          skt_error *error) {
    SKT_REQUIRE(view, error);
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    const skt_figure *figure = &world->people.roster.figures[slot];
    const skt_frame *frame = &world->frame;
    *view = (skt_entity_view){
        .position = skt_point_out(frame, figure->position),
        .smoothed = smoothed_position(world, figure),
        .velocity = skt_vector_out(frame, figure->velocity),
        .facing = skt_direction_out(frame, figure->facing),
        .up = skt_direction_out(frame, figure->up),
        .gaze = skt_direction_out(frame, figure->gaze),
        .radius = skt_length_out(frame, figure->radius),
        .height = skt_length_out(frame, figure->height),
        .team = skt_names_text(&world->people.names, figure->team),
        .is_agent = figure->is_agent,
    };
    return SKT_OK;
}

static skt_quat rotation_of(const skt_frame *frame, vec3s core_facing, vec3s core_up) {
    skt_vec3 game_facing = skt_direction_out(frame, core_facing);
    skt_vec3 game_up = skt_direction_out(frame, core_up);
    vec3s facing = skt_xyz(game_facing.x, game_facing.y, game_facing.z);
    vec3s up = skt_xyz(game_up.x, game_up.y, game_up.z);

    mat3s axes;
    axes.col[0] = facing;
    axes.col[1] = frame->up == SKT_Y_UP ? up : glms_vec3_cross(up, facing);
    axes.col[2] = frame->up == SKT_Y_UP ? glms_vec3_cross(facing, up) : up;
    versors turn = glms_mat3_quat(axes);
    return (skt_quat){turn.raw[0], turn.raw[1], turn.raw[2], turn.raw[3]};
}

static skt_quat smoothed_rotation(const skt_world *world, const skt_figure *figure) {
    skt_quat turn = rotation_of(&world->frame, figure->facing, figure->up);
    if (world->blend < 1) {
        skt_quat before = rotation_of(&world->frame, figure->previous_facing, figure->previous_up);
        turn = skt_quat_nlerp(before, turn, world->blend);
    }
    return turn;
}

skt_status skt_entity_get_rotation(const skt_world *world, skt_entity entity, skt_quat *rotation,
                                   skt_error *error) {
    SKT_REQUIRE(rotation, error);
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    *rotation = smoothed_rotation(world, &world->people.roster.figures[slot]);
    return SKT_OK;
}

static float bearing_of(const skt_frame *frame, vec3s facing) {
    skt_vec3 way = skt_direction_out(frame, facing);
    return (float)skt_atan2(frame->up == SKT_Z_UP ? way.y : way.z, way.x);
}

skt_status skt_entity_get_angle(const skt_world *world, skt_entity entity, float *radians,
                                skt_error *error) {
    SKT_REQUIRE(radians, error);
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    const skt_figure *figure = &world->people.roster.figures[slot];
    const float full_turn = 2 * GLM_PIf;
    float now = bearing_of(&world->frame, figure->facing);
    float back = remainderf(bearing_of(&world->frame, figure->previous_facing) - now, full_turn);
    *radians = remainderf(now + back * (1 - world->blend), full_turn);
    return SKT_OK;
}

skt_status skt_entity_record(const skt_world *world, skt_entity entity, skt_recorder *recorder,
                             double time, skt_error *error) {
    SKT_REQUIRE(recorder, error);
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    const skt_figure *figure = &world->people.roster.figures[slot];
    skt_quat turn = rotation_of(&world->frame, figure->facing, figure->up);
    SKT_TRY(skt_recorder_add(recorder, time, skt_point_out(&world->frame, figure->position), turn,
                             error));
    skt_recorder_suggest_units(recorder, skt_length_out(&world->frame, 1));
    return SKT_OK;
}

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
            poses[count++] = (skt_agent_pose){figure->id, smoothed_position(world, figure),
                                              smoothed_rotation(world, figure)};
        }
    }
    return count;
}
