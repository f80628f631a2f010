// The public calls by which agents hear: noises and reports.
#include "api/check.h"
#include "base/memory.h"
#include "skitter/senses.h"

// Who has a chance of hearing: as the crow flies.
static bool gather_ears(skt_world *world, vec3s point, float radius, skt_entity source,
                        skt_name friend_of) {
    const skt_population *entities = &world->entities;
    skt_acoustics *acoustics = &world->scene.acoustics;
    acoustics->ear_count = 0;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        uint32_t slot = entities->registry.order[i];
        const skt_actor *actor = &entities->registry.actors[slot];
        float distance = glms_vec3_distance2(actor->position, point);
        if (!actor->is_agent || actor->id == source || distance > radius * radius) {
            continue;
        }
        float reach = glm_min(radius, entities->perceptions[slot].senses.hearing.range);
        bool is_meant = friend_of == SKT_NO_NAME || skt_attitude_of(&entities->attitudes, friend_of,
                                                                    actor->team) == SKT_FRIENDLY;
        if (is_meant && reach > 0 && distance <= reach * reach &&
            !skt_is_stopped(&entities->movers[slot].clock)) {
            skt_ear ear = {slot, actor->position, actor->up, reach, glm_min(sqrtf(distance), reach),
                           point};
            if (!SKT_APPEND(acoustics->ears, acoustics->ear_count, acoustics->ear_capacity, ear)) {
                return false;
            }
        }
    }
    return true;
}

static void tell(skt_world *world, skt_event event, bool posts,
                 void (*callback)(const skt_event *event, void *user), void *user) {
    event.time = skt_time_of(world, world->clock.now);
    if (posts) {
        skt_post_event(world, event);
    }
    if (callback) {
        world->callbacks++;
        callback(&event, user);
        world->callbacks--;
    }
}

// The ears are scratch memory, which a noise made by a callback would take over.
static skt_ear *take_ears(skt_acoustics *acoustics, uint32_t *count, uint32_t *capacity) {
    skt_ear *ears = acoustics->ears;
    *count = acoustics->ear_count;
    *capacity = acoustics->ear_capacity;
    acoustics->ears = NULL;
    acoustics->ear_count = acoustics->ear_capacity = 0;
    return ears;
}

static void give_back_ears(skt_acoustics *acoustics, skt_ear *ears, uint32_t capacity) {
    skt_free(acoustics->ears);
    acoustics->ears = ears;
    acoustics->ear_capacity = capacity;
}

skt_noise_def skt_noise_defaults(const skt_world *world) {
    return (skt_noise_def){.radius = 10 * skt_units_per_metre(world), .posts_events = true};
}

skt_status skt_world_make_noise(skt_world *world, const skt_noise_def *def, skt_error *error) {
    SKT_REQUIRE(world && def, error);
    vec3s point;
    SKT_TRY(skt_accept_point(world, "position", def->position, &point, error));
    SKT_TRY(skt_check_range("radius", def->radius, 0, INFINITY, error));
    float radius = skt_length_in(&world->frame, def->radius);
    if (!gather_ears(world, point, radius, def->source, SKT_NO_NAME) ||
        !(def->through_walls || skt_scene_propagate(&world->scene, point))) {
        return SKT_OUT_OF_MEMORY(error);
    }

    const float most_spare = 1e6F;
    skt_entity source = skt_entity_alive(world, def->source) ? def->source : SKT_NO_ENTITY;
    uint32_t count;
    uint32_t capacity;
    skt_ear *ears = take_ears(&world->scene.acoustics, &count, &capacity);
    for (uint32_t i = 0; i < count; i++) {
        const skt_ear *ear = &ears[i];
        if (ear->length > ear->reach) {
            continue;
        }
        skt_parts listener = skt_parts_of(&world->entities, ear->owner);
        skt_heard_noise noise = {point, ear->opening, glm_min(radius - ear->length, most_spare),
                                 source};
        skt_hear(listener.perception, &noise, &listener.mover->clock);
        vec3s direction =
            skt_direction_or(glms_vec3_sub(ear->opening, ear->feet), listener.actor->facing);
        skt_event event = {.type = SKT_EVENT_HEARD,
                           .agent = listener.actor->id,
                           .other = def->source,
                           .vector = def->position,
                           .tag = def->tag,
                           .loudness = glm_clamp_zo(1 - ear->length / radius),
                           .direction = skt_direction_out(&world->frame, direction)};
        tell(world, event, def->posts_events, def->heard, def->user);
    }
    give_back_ears(&world->scene.acoustics, ears, capacity);
    return SKT_OK;
}

typedef struct id_relay {
    void (*heard_by)(skt_entity, void *user);
    void *user;
} id_relay;

static void relay_id(const skt_event *event, void *user) {
    const id_relay *relay = user;
    relay->heard_by(event->agent, relay->user);
}

skt_status skt_world_noise(skt_world *world, skt_vec3 position, float radius, skt_entity source,
                           void (*heard_by)(skt_entity, void *user), void *user, skt_error *error) {
    skt_noise_def def = {position,
                         radius,
                         source,
                         .posts_events = true,
                         .heard = heard_by ? relay_id : NULL,
                         .user = &(id_relay){heard_by, user}};
    return skt_world_make_noise(world, &def, error);
}

skt_status skt_agent_report(skt_world *world, skt_entity agent, skt_entity subject, float radius,
                            void (*told)(const skt_event *event, void *user), void *user,
                            skt_error *error) {
    skt_parts self;
    skt_parts other;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_find_entity(world, subject, &other, error));
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    const skt_contact *known = skt_find_contact(self.perception, subject);
    if (!known || !known->is_known) {
        return SKT_OK;
    }
    vec3s point = self.actor->position;
    if (!gather_ears(world, point, skt_length_in(&world->frame, radius), agent, self.actor->team) ||
        !skt_scene_propagate(&world->scene, point)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    skt_contact report = *known;
    uint32_t age = self.mover->clock.now - known->step;
    uint32_t count;
    uint32_t capacity;
    skt_ear *ears = take_ears(&world->scene.acoustics, &count, &capacity);
    for (uint32_t i = 0; i < count; i++) {
        skt_parts listener = skt_parts_of(&world->entities, ears[i].owner);
        if (ears[i].length > ears[i].reach || listener.actor->id == subject) {
            continue;
        }
        uint32_t now = listener.mover->clock.now;
        report.step = now > age ? now - age : 0;
        skt_attitude attitude =
            skt_attitude_of(&world->entities.attitudes, listener.actor->team, other.actor->team);
        skt_take_report(listener.perception, report, attitude == SKT_HOSTILE);
        skt_event event = {.type = SKT_EVENT_REPORTED,
                           .agent = listener.actor->id,
                           .other = subject,
                           .vector = skt_point_out(&world->frame, report.position),
                           .tag = agent};
        tell(world, event, true, told, user);
    }
    give_back_ears(&world->scene.acoustics, ears, capacity);
    return SKT_OK;
}
