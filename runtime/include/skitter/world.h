// A world holds entities on a level and moves them on in fixed steps: rebuild, sense, think, plan,
// move.
//
// A world, and all worlds that share a level, belong to one thread at a time.
#ifndef SKITTER_WORLD_H
#define SKITTER_WORLD_H

#include "skitter/body.h"
#include "skitter/tree.h"

#define SKT_MAX_ENTITIES 1000000
#define SKT_MAX_THREADS 64

typedef struct skt_world skt_world;

typedef enum skt_event_type {
    SKT_EVENT_CUSTOM, // `tag`
    SKT_EVENT_SEEN,   // `other`
    SKT_EVENT_LOST,   // `other`
    SKT_EVENT_HEARD, // `vector` is the position, `other` the source; `tag`, `loudness`, `direction`
    SKT_EVENT_BUMPED, // `vector` is the normal, `other` whoever was hit
    SKT_EVENT_STUCK,
    SKT_EVENT_JUMP, // `vector` is the take-off velocity; `move`, and the flight's `duration`
    SKT_EVENT_LANDED,
    SKT_EVENT_CROUCH,
    SKT_EVENT_STAND,
    SKT_EVENT_LAUNCH,   // as SKT_EVENT_JUMP
    SKT_EVENT_CRUSHED,  // an obstacle has left the agent no room
    SKT_EVENT_STATE,    // `state` and `previous`: the agent's innermost running name has changed
    SKT_EVENT_LINK,     // it starts on a link by hand: `link`, `kind`, and from `vector` to `to`
    SKT_EVENT_LINK_END, // likewise, and whether it has `crossed`
    SKT_EVENT_FELL,     // a body that `falls` is in a pit; `vector` is where
    SKT_EVENT_DROP_THROUGH, // it goes down through the one-way platform that it is on, at `vector`
    SKT_EVENT_SUSPICIOUS,   // it is half aware of `other`, at `vector`
    SKT_EVENT_REPORTED,     // the agent `tag` has told it that `other` was at `vector`
    SKT_EVENT_WAITING,      // for the lift `link` to come to stop `tag`; aboard if it has `crossed`
    SKT_EVENT_READY,        // the bake that `tag` was given for is done; there is no agent
    SKT_EVENT_JUMP_WINDUP,  // it stands for `duration`, and will then take off on `move`
    SKT_EVENT_JUMP_CANCELLED, // that windup has ended with no take-off
    SKT_EVENT_FOOTSTEP, // leg `tag`, from 0, lands at `vector` on layer `kind`, normal `direction`
} skt_event_type;

typedef struct skt_event {
    skt_event_type type;
    skt_entity agent; // may have been removed since
    double time;
    skt_entity other;
    skt_vec3 vector;
    skt_move move;
    uint64_t tag;
    skt_fixture link;
    skt_vec3 to;
    bool crossed;

    // NULL for none. They last until the world is restored or destroyed.
    const char *state, *previous, *kind;

    float loudness;     // 1 at the source, and 0 at the noise's radius
    skt_vec3 direction; // from the agent, towards the opening that a noise came through
    float duration;     // seconds of the world's time
} skt_event;

typedef struct skt_hook_call {
    skt_entity agent;
    uint32_t node;
    skt_hook hook;
    skt_outcome outcome; // for SKT_HOOK_EXIT
} skt_hook_call;

// The game's side of its trees. All are called on the thread that called the world, and must
// return: no longjmp and no exception. Any may be NULL.
typedef struct skt_host {
    skt_reply (*hook)(const skt_hook_call *call, void *user);
    void (*removed)(skt_entity entity, void *user); // once it is gone
    void *user;

    // For an event that is also a message to its agent's tree: those of links, falls and suspicion.
    // It is called inside a step, may change nothing in the world, and passes the message on with
    // skt_agent_notify.
    void (*message)(const skt_event *event, void *user);
} skt_host;

typedef struct skt_world_def {
    skt_level *level;    // default NULL: empty space, in metres with y up
    uint64_t seed;       // default 0
    float rate;          // steps a second, 1 to 1000; default 60
    float gravity;       // in game units, 0.001 to 1e6 m/s^2; default 0, which is 9.81 m/s^2
    uint32_t threads;    // 1 to SKT_MAX_THREADS, with the caller's; default 1
    skt_job_system jobs; // by default, skitter starts threads of its own
    skt_host host;
    bool state_events; // whether to post SKT_EVENT_STATE; default false
} skt_world_def;

SKT_API skt_world_def skt_world_defaults(void);
SKT_API skt_status skt_world_create(const skt_world_def *def, skt_world **world, skt_error *error);

// Puts another level under the world, with the same up axis and units. Entities, orders, fixtures
// and changed tiles stay, and layers go by their names. An agent that is left in a wall is put on
// the nearest floor. Earlier saves need the earlier level. On failure nothing has changed. Not
// inside a hook.
SKT_API skt_status skt_world_set_level(skt_world *world, skt_level *level, skt_error *error);

// Halts every running tree, so that their exits run. Not inside a hook.
SKT_API skt_status skt_world_halt(skt_world *world, skt_error *error);

// Calls no hooks. Inside any callback of the world's it gives SKT_BUSY, and does nothing.
SKT_API skt_status skt_world_destroy(skt_world *world);

// Neither may be called inside a hook. An update runs the steps that `seconds` covers, up to a
// quarter of a second's worth, and gives their number in `steps`, which may be NULL.
//
// SKT_NO_MEMORY means that the steps have all been run, but that some routes or obstacles are
// waiting for memory. Later steps try them again.
SKT_API skt_status skt_world_step(skt_world *world, uint32_t count, skt_error *error);
SKT_API skt_status skt_world_update(skt_world *world, double seconds, uint32_t *steps,
                                    skt_error *error);

typedef struct skt_world_info {
    uint32_t step; // the step under way, or the last one; 0 before the first
    double time;
    float rate;
    skt_vec3 gravity;
    skt_level_def space;
    uint32_t entities;
    uint32_t events_waiting;
    uint64_t dropped_events;
    skt_entity hook_agent; // whose hook is running, if anyone's
} skt_world_info;

SKT_API skt_world_info skt_world_get_info(const skt_world *world);

// Visits every entity in id order. Inside `visit`, and the callbacks of the other listings, of
// noises and of drawing, what may not be done in a hook gives SKT_BUSY; so does adding or removing
// an entity, and changing a body or a fixture.
SKT_API void skt_world_each_entity(const skt_world *world,
                                   void (*visit)(skt_entity entity, bool is_agent, void *user),
                                   void *user);

// A sound that carries `radius` through open space. `source`, which may be none, does not hear
// it. `heard_by`, which may be NULL, is called for each agent that does. skitter/senses.h has more.
SKT_API skt_status skt_world_noise(skt_world *world, skt_vec3 position, float radius,
                                   skt_entity source, void (*heard_by)(skt_entity, void *user),
                                   void *user, skt_error *error);

// Takes the oldest event. The queue holds 8,192, or 4 for each entity if that is more; when it is
// full the oldest are dropped and counted.
SKT_API bool skt_world_next_event(skt_world *world, skt_event *event);

// Queues an event of the host's own, in order with the rest. `agent` may be none.
SKT_API void skt_world_emit(skt_world *world, skt_entity agent, uint64_t tag);

SKT_API const char *skt_event_type_name(skt_event_type type);

#endif
