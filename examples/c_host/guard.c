#include "guard.h"

#include <math.h>

static const float CHASE_SPEED = 5;

// Each node is followed by its children. Hooks know a node by its place in this list.
enum {
    ROOT,
    HUNT,
    SEES_TARGET,
    CHASE,
    PATROL,
    NODE_COUNT
};

static const skt_node_def NODES[NODE_COUNT] = {
    [ROOT] = {.kind = SKT_NODE_PRIORITY, .child_count = 2},
    [HUNT] = {.kind = SKT_NODE_SEQUENCE, .child_count = 2},
    [SEES_TARGET] = {.kind = SKT_NODE_CONDITION, .test = SKT_TEST_SEES_TARGET},
    [CHASE] = {.kind = SKT_NODE_STATE, .name = "chase"},
    [PATROL] = {.kind = SKT_NODE_STATE, .name = "patrol"},
};

static const skt_reply RUNNING = {.outcome = SKT_OUTCOME_RUNNING};
static const skt_reply SUCCESS = {.outcome = SKT_OUTCOME_SUCCESS};

skt_status guard_tree_create(skt_tree **tree, skt_error *error) {
    skt_tree_def def = skt_tree_defaults();
    def.nodes = NODES;
    def.node_count = NODE_COUNT;
    return skt_tree_create(&def, tree, error);
}

static skt_reply fail(const char *reason) {
    return (skt_reply){.outcome = SKT_OUTCOME_FAILURE, .reason = reason};
}

static skt_reply set_off(skt_world *world, skt_entity agent, const skt_go_to_def *order) {
    skt_status status = skt_agent_go_to(world, agent, order, NULL);
    return status == SKT_OK ? RUNNING : fail(skt_status_name(status));
}

// While the agent is on its way, it sleeps: no hook runs until the move has ended.
static skt_reply await_arrival(skt_world *world, skt_entity agent) {
    skt_motion_view motion;
    skt_agent_get_motion(world, agent, &motion, NULL);
    if (motion.status == SKT_MOVE_STATUS_MOVING) {
        skt_agent_sleep(world, agent, INFINITY, SKT_WAKE_MOVE, NULL);
        return RUNNING;
    }
    return motion.status == SKT_MOVE_STATUS_ARRIVED ? SUCCESS
                                                    : fail(skt_move_status_name(motion.status));
}

static skt_reply enter_patrol(guard *self, skt_entity agent) {
    skt_go_to_def order = skt_go_to_defaults();
    order.point = self->posts[self->next_post];
    return set_off(self->world, agent, &order);
}

static skt_reply enter_chase(guard *self, skt_entity agent) {
    skt_perception_view perception;
    skt_agent_get_perception(self->world, agent, &perception, NULL);
    skt_go_to_def order = skt_go_to_defaults();
    order.entity = perception.target;
    order.speed = CHASE_SPEED;
    return set_off(self->world, agent, &order);
}

static skt_reply leave(guard *self, const skt_hook_call *call) {
    if (call->outcome == SKT_OUTCOME_SUCCESS && call->node == PATROL) {
        self->next_post = 1 - self->next_post;
    } else if (call->outcome == SKT_OUTCOME_SUCCESS) {
        skt_world_emit(self->world, call->agent, GUARD_CAUGHT);
    }
    return SUCCESS;
}

skt_reply guard_hook(const skt_hook_call *call, void *user) {
    guard *self = user;
    switch (call->hook) {
    case SKT_HOOK_ENTER:
        return call->node == CHASE ? enter_chase(self, call->agent)
                                   : enter_patrol(self, call->agent);
    case SKT_HOOK_TICK:
        return await_arrival(self->world, call->agent);
    case SKT_HOOK_EXIT:
        return leave(self, call);
    default:
        return SUCCESS;
    }
}
