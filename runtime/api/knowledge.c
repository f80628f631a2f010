// The public calls about how visible an entity is, attitudes, and what an agent knows.
#include <string.h>

#include "api/check.h"
#include "sim/spawn.h"
#include "skitter/senses.h"

skt_status skt_entity_set_visibility(skt_world *world, skt_entity entity, float visibility,
                                     skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_check_range("visibility", visibility, 0, SKT_MAX_VISIBILITY, error));
    self.actor->visibility = visibility;
    return SKT_OK;
}

skt_status skt_entity_get_visibility(skt_world *world, skt_entity entity, float *own,
                                     float *in_place, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    if (own) {
        *own = self.actor->visibility;
    }
    if (in_place) {
        *in_place = skt_visibility_in_place(&world->scene.sight_areas, self.actor);
    }
    return SKT_OK;
}

skt_status skt_target_set_height(skt_world *world, skt_entity target, float height,
                                 skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_entity(world, target, &self, error));
    if (self.actor->is_agent) {
        return SKT_FAIL(error, SKT_INVALID,
                        "entity %u is an agent, whose height is part of its body", target);
    }
    SKT_TRY(skt_check_positive("height", height, error));
    float accepted;
    SKT_TRY(skt_accept_length(world, "height", height, &accepted, error));
    self.actor->height = accepted;
    return SKT_OK;
}

skt_status skt_world_set_attitude(skt_world *world, const char *team, const char *other,
                                  skt_attitude attitude, skt_error *error) {
    SKT_REQUIRE(world, error);
    if (!skt_attitude_name(attitude)) {
        return SKT_FAIL(error, SKT_INVALID, "the attitude must be hostile, neutral or friendly");
    }
    skt_regard regard = {.attitude = (uint8_t)attitude};
    SKT_TRY(skt_name_team(world, team, &regard.team, error));
    SKT_TRY(skt_name_team(world, other, &regard.other, error));
    return skt_set_attitude(&world->entities.attitudes, regard, error);
}

skt_status skt_world_get_attitude(const skt_world *world, const char *team, const char *other,
                                  skt_attitude *attitude, skt_error *error) {
    SKT_REQUIRE(world && team && other && attitude, error);
    const skt_population *entities = &world->entities;
    skt_name first = skt_names_find(&entities->names, team);
    skt_name second = skt_names_find(&entities->names, other);
    bool are_strangers = first == second && strcmp(team, other) != 0;
    *attitude = are_strangers ? SKT_HOSTILE : skt_attitude_of(&entities->attitudes, first, second);
    return SKT_OK;
}

skt_status skt_agent_get_known(const skt_world *world, skt_entity agent,
                               skt_known known[SKT_MAX_KNOWN], uint32_t *count, skt_error *error) {
    SKT_REQUIRE(known && count, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    float distances[SKT_MAX_KNOWN];
    *count = 0;
    for (uint32_t i = 0; i < self.perception->contact_count; i++) {
        const skt_contact *contact = &self.perception->contacts[i];
        if (!contact->is_known || !skt_entity_alive(world, contact->entity)) {
            continue;
        }
        const skt_actor *other = skt_registry_actor(&world->entities.registry, contact->entity);
        skt_known item = {
            contact->entity,
            skt_attitude_of(&world->entities.attitudes, self.actor->team, other->team),
            skt_point_out(&world->frame, contact->position),
            skt_vector_out(&world->frame, contact->velocity),
            skt_seconds_since(&self.mover->clock, contact->step),
            contact->is_seen,
            contact->sense};
        float distance = glms_vec3_distance2(self.actor->position, contact->position);
        uint32_t place = (*count)++;
        for (; place > 0 && (item.age < known[place - 1].age ||
                             (item.age == known[place - 1].age && distance < distances[place - 1]));
             place--) {
            known[place] = known[place - 1];
            distances[place] = distances[place - 1];
        }
        known[place] = item;
        distances[place] = distance;
    }
    return SKT_OK;
}

skt_status skt_agent_get_awareness(const skt_world *world, skt_entity agent, skt_entity other,
                                   float *awareness, skt_error *error) {
    SKT_REQUIRE(awareness, error);
    skt_parts self;
    skt_parts unused;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_find_entity(world, other, &unused, error));
    const skt_contact *contact = skt_find_contact(self.perception, other);
    *awareness = contact ? contact->awareness : 0;
    return SKT_OK;
}
