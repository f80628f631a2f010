// The public calls that read where entities are and how they stand, mostly for drawing.
#include "api/check.h"
#include "base/quaternion.h"
#include "curve/recorder.h"
#include "skitter/entity.h"

static skt_vec3 smoothed_position(const skt_world *world, const skt_actor *actor) {
    vec3s back = glms_vec3_sub(actor->previous, actor->position);
    return skt_point_out(&world->frame, skt_along(actor->position, back, 1 - world->blend));
}

skt_status skt_entity_get(const skt_world *world, skt_entity entity, skt_entity_view *view,
                          skt_error *error) {
    SKT_REQUIRE(view, error);
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    const skt_frame *frame = &world->frame;
    *view = (skt_entity_view){
        .position = skt_point_out(frame, self.actor->position),
        .smoothed = smoothed_position(world, self.actor),
        .velocity = skt_vector_out(frame, skt_velocity_of(self.mover, self.actor)),
        .facing = skt_direction_out(frame, self.actor->facing),
        .up = skt_direction_out(frame, self.actor->up),
        .gaze = skt_direction_out(frame, self.actor->gaze),
        .radius = skt_length_out(frame, self.actor->radius),
        .height = skt_length_out(frame, self.actor->height),
        .team = skt_names_text(&world->entities.names, self.actor->team),
        .is_agent = self.actor->is_agent,
    };
    return SKT_OK;
}

// With a flier's pitch and bank.
static skt_quat leaning_rotation(const skt_world *world, const skt_mover *mover, vec3s facing,
                                 vec3s up) {
    if (mover->mode == SKT_MODE_FLY) {
        vec3s right = glms_vec3_cross(facing, up);
        facing = skt_rotate(facing, mover->fly.pitch, right);
        up = skt_rotate(skt_rotate(up, mover->fly.pitch, right), mover->fly.bank, facing);
    }
    return skt_rotation_out(&world->frame, facing, up);
}

static skt_quat smoothed_rotation(const skt_world *world, const skt_actor *actor) {
    const skt_mover *mover = &world->entities.movers[actor - world->entities.registry.actors];
    skt_quat turn = leaning_rotation(world, mover, actor->facing, actor->up);
    if (world->blend < 1) {
        skt_quat before =
            leaning_rotation(world, mover, actor->previous_facing, actor->previous_up);
        turn = skt_quat_nlerp(before, turn, world->blend);
    }
    return turn;
}

skt_status skt_entity_get_rotation(const skt_world *world, skt_entity entity, skt_quat *rotation,
                                   skt_error *error) {
    SKT_REQUIRE(rotation, error);
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    *rotation = smoothed_rotation(world, self.actor);
    return SKT_OK;
}

static float bearing_of(const skt_frame *frame, vec3s facing) {
    skt_vec3 way = skt_direction_out(frame, facing);
    return (float)skt_atan2(frame->up == SKT_Y_UP ? way.z : way.y, way.x);
}

skt_status skt_entity_get_angle(const skt_world *world, skt_entity entity, float *radians,
                                skt_error *error) {
    SKT_REQUIRE(radians, error);
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    const float full_turn = 2 * GLM_PIf;
    float now = bearing_of(&world->frame, self.actor->facing);
    float back =
        remainderf(bearing_of(&world->frame, self.actor->previous_facing) - now, full_turn);
    *radians = remainderf(now + back * (1 - world->blend), full_turn);
    return SKT_OK;
}

skt_status skt_entity_record(const skt_world *world, skt_entity entity, skt_recorder *recorder,
                             double time, skt_error *error) {
    SKT_REQUIRE(recorder, error);
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    skt_quat turn = leaning_rotation(world, self.mover, self.actor->facing, self.actor->up);
    SKT_TRY(skt_recorder_add(recorder, time, skt_point_out(&world->frame, self.actor->position),
                             turn, error));
    skt_recorder_suggest_units(recorder, skt_length_out(&world->frame, 1));
    return SKT_OK;
}

uint32_t skt_world_get_poses(const skt_world *world, uint32_t *cursor, skt_agent_pose *poses,
                             uint32_t capacity) {
    if (!world || !cursor || !poses) {
        return 0;
    }
    const skt_registry *registry = &world->entities.registry;
    uint32_t count = 0;
    for (; *cursor < registry->order_count && count < capacity; ++*cursor) {
        const skt_actor *actor = &registry->actors[registry->order[*cursor]];
        if (actor->is_agent) {
            poses[count++] = (skt_agent_pose){actor->id, smoothed_position(world, actor),
                                              smoothed_rotation(world, actor)};
        }
    }
    return count;
}
