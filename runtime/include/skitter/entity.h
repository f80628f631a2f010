// Agents and targets: making them, finding them, and what they perceive.
#ifndef SKITTER_ENTITY_H
#define SKITTER_ENTITY_H

#include "skitter/ghost.h"
#include "skitter/world.h"

typedef struct skt_agent_def {
    skt_vec3 position;
    skt_vec3 facing; // default +x; a fixed body's gaze keeps its tilt
    skt_body body;
    skt_senses senses;
    const char *team; // default "enemy"
    skt_tree *tree;   // default NULL: it takes orders from the game
} skt_agent_def;

SKT_API skt_agent_def skt_agent_defaults(const skt_world *world);

// The agent stands on the nearest floor; SKT_OFF_MESH if there is none within about 2 m. It first
// thinks on the next step.
SKT_API skt_status skt_agent_spawn(skt_world *world, const skt_agent_def *def, skt_entity *agent,
                                   skt_error *error);

// A target is moved by the game and sensed by agents.
typedef struct skt_target_def {
    skt_vec3 position;
    float radius;     // above 0; default 0.4 m
    float height;     // above 0; default 1.8 m
    const char *team; // default "player"
} skt_target_def;

SKT_API skt_target_def skt_target_defaults(const skt_world *world);
SKT_API skt_status skt_target_add(skt_world *world, const skt_target_def *def, skt_entity *target,
                                  skt_error *error);

// Halts an agent's tree first. Inside a hook it takes effect when the hook returns.
SKT_API skt_status skt_entity_remove(skt_world *world, skt_entity entity, skt_error *error);
SKT_API bool skt_entity_alive(const skt_world *world, skt_entity entity);

// Moves an entity out of the world `from` and into this one, under a new id. An agent keeps its
// body, senses, team and time scale; its tree is halted there, and starts afresh here. Lengths keep
// their numbers, and layers and kinds of link their names. On failure, as with SKT_OFF_MESH,
// nothing has changed. Not inside a hook of either world.
SKT_API skt_status skt_world_adopt(skt_world *world, skt_world *from, skt_entity entity,
                                   skt_vec3 position, skt_vec3 facing, skt_entity *adopted,
                                   skt_error *error);

typedef struct skt_entity_view {
    skt_vec3 position; // its feet
    skt_vec3 smoothed; // between the last two steps, by how far the last update ran past them
    skt_vec3 velocity;
    skt_vec3 facing, up, gaze;
    float radius, height;
    const char *team; // lasts until the world is restored or destroyed
    bool is_agent;
} skt_entity_view;

SKT_API skt_status skt_entity_get(const skt_world *world, skt_entity entity, skt_entity_view *view,
                                  skt_error *error);

// Turns +x to the facing and the level's up axis to the entity's up. It is for drawing, and is
// smoothed between steps as the position is.
SKT_API skt_status skt_entity_get_rotation(const skt_world *world, skt_entity entity,
                                           skt_quat *rotation, skt_error *error);

// The facing as seen from above, smoothed between steps: from -pi to pi, turning from +x towards
// +y, or towards +z in a y-up level.
SKT_API skt_status skt_entity_get_angle(const skt_world *world, skt_entity entity, float *radians,
                                        skt_error *error);

typedef struct skt_agent_pose {
    skt_entity agent;
    skt_vec3 position; // smoothed between steps, as is the rotation
    skt_quat rotation;
} skt_agent_pose;

// For drawing a crowd: fills in the next agents in id order, up to `capacity`, and gives their
// number. `cursor` starts at 0, and holds until an entity is removed or the world steps.
SKT_API uint32_t skt_world_get_poses(const skt_world *world, uint32_t *cursor,
                                     skt_agent_pose *poses, uint32_t capacity);

// As skt_recorder_add, with the entity's pose at the last step.
SKT_API skt_status skt_entity_record(const skt_world *world, skt_entity entity,
                                     skt_recorder *recorder, double time, skt_error *error);

// Reports where the game has put an entity. Its order goes on, and the point may be off the mesh.
// With a NULL `velocity` one is worked out from earlier reports. One that is given includes that
// of any piece which carries the entity.
SKT_API skt_status skt_entity_set_position(skt_world *world, skt_entity entity, skt_vec3 position,
                                           const skt_vec3 *velocity, skt_error *error);

// Reports which way the game has turned an entity. Without that, a target faces the way that it was
// last reported to move; so call this after skt_entity_set_position. An agent that the game drives
// keeps the facing until its position is next reported without one. Any other turns on from it.
SKT_API skt_status skt_entity_set_facing(skt_world *world, skt_entity entity, skt_vec3 facing,
                                         skt_error *error);

// Cancels the order, the velocity and the smoothing.
SKT_API skt_status skt_entity_teleport(skt_world *world, skt_entity entity, skt_vec3 position,
                                       skt_error *error);

// The name of what an entity stands on: a named area, or else the level's terrain, or else NULL. It
// lasts until the world's fixtures next change.
SKT_API skt_status skt_entity_get_terrain(skt_world *world, skt_entity entity, const char **name,
                                          skt_error *error);

// Agents take those of hostile teams as targets; see skitter/senses.h. The name is copied.
SKT_API skt_status skt_entity_set_team(skt_world *world, skt_entity entity, const char *team,
                                       skt_error *error);

// Changing a living agent's body keeps its order, on a new route if need be.
SKT_API skt_status skt_agent_set_body(skt_world *world, skt_entity agent, const skt_body *body,
                                      skt_error *error);
SKT_API skt_status skt_agent_get_body(const skt_world *world, skt_entity agent, skt_body *body,
                                      skt_error *error);
SKT_API skt_status skt_agent_set_senses(skt_world *world, skt_entity agent,
                                        const skt_senses *senses, skt_error *error);
SKT_API skt_status skt_agent_get_senses(const skt_world *world, skt_entity agent,
                                        skt_senses *senses, skt_error *error);

// A scale below the least counts as 0, as its strides would be lost in rounding.
#define SKT_MIN_TIME_SCALE 0.01
#define SKT_MAX_TIME_SCALE 10

// Runs the agent's own time at `scale` times the world's: its movement, its senses and its tree's
// timers. Speeds, pushes and seconds that it is given are in its own time; velocities that it gives
// are in the world's. At 0 it is frozen: others go round it, and it ticks only when notified.
SKT_API skt_status skt_agent_set_time_scale(skt_world *world, skt_entity agent, double scale,
                                            skt_error *error);

typedef struct skt_agent_time {
    double seconds; // by its own clock, which starts at the world's time
    double scale;
} skt_agent_time;

SKT_API skt_status skt_agent_get_time(const skt_world *world, skt_entity agent,
                                      skt_agent_time *time, skt_error *error);

// Where something was seen or heard, and how long ago.
typedef struct skt_last_known {
    bool known;
    skt_vec3 position;
    double age; // seconds of the agent's own time
} skt_last_known;

typedef struct skt_perception_view {
    skt_entity target; // the nearest seen hostile entity, until it is forgotten
    bool sees_target;
    float awareness; // 0 to 1: how near it is to seeing something
    skt_last_known last_seen, last_heard;
    skt_vec3 eye;
} skt_perception_view;

SKT_API skt_status skt_agent_get_perception(const skt_world *world, skt_entity agent,
                                            skt_perception_view *view, skt_error *error);

// Looks now, with the agent's own range or fov where one is SKT_DEFAULT.
SKT_API skt_status skt_agent_can_see(skt_world *world, skt_entity agent, skt_entity other,
                                     float range, float fov, bool *seen, skt_error *error);

// The agent learns where `target` is, and keeps to it until it is forgotten. None clears it.
SKT_API skt_status skt_agent_set_target(skt_world *world, skt_entity agent, skt_entity target,
                                        skt_error *error);

#endif
