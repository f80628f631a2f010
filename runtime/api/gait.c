// The public call that reads an agent's motion in its own frame.
#include "skitter/gait.h"
#include "api/check.h"
#include "motion/turn_rate.h"

// Adding 0 keeps a negative zero from users.
static float speed_along(const skt_frame *frame, vec3s velocity, vec3s axis) {
    return skt_length_out(frame, glms_vec3_dot(velocity, axis)) + 0.0F;
}

skt_status skt_agent_get_gait(const skt_world *world, skt_entity agent, skt_gait *gait,
                              skt_error *error) {
    SKT_REQUIRE(gait, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_actor *actor = self.actor;
    *gait = (skt_gait){.forward = speed_along(&world->frame, actor->velocity, actor->facing)};
    if (!skt_is_side_view(&world->frame)) {
        vec3s right = glms_vec3_cross(actor->facing, actor->up);
        gait->sideways = speed_along(&world->frame, actor->velocity, right);
        gait->turn_rate = glm_deg(skt_turn_rate(self.mover, actor)) + 0.0F;
    }
    return SKT_OK;
}
