#include <string.h>

#include "sense/perception.h"

#include "entity/body.h"

// Another entity must be this much nearer than the target to replace it, or two at one distance
// would take turns.
static const float SWITCH_FACTOR = 0.9F;

// A noise matters less and less over this many seconds.
static const double NOISE_SECONDS = 5;

skt_contact *skt_find_contact(const skt_perception *self, skt_entity entity) {
    for (uint32_t i = 0; i < self->contact_count; i++) {
        if (self->contacts[i].entity == entity) {
            return &self->contacts[i];
        }
    }
    return NULL;
}

static bool make_room(skt_perception *self, uint32_t count) {
    if (count <= SKT_FEW_CONTACTS || self->many) {
        return true;
    }
    self->many = skt_alloc(1, sizeof *self->many);
    if (!self->many) {
        return false;
    }
    memcpy(self->many->items, self->contacts, SKT_FEW_CONTACTS * sizeof *self->contacts);
    memcpy(self->many->news, self->news, SKT_FEW_CONTACTS * sizeof *self->news);
    skt_point_at_contacts(self, NULL);
    return true;
}

skt_contact *skt_make_contact(skt_perception *self, skt_entity entity) {
    skt_contact *place = skt_find_contact(self, entity);
    if (place) {
        return place;
    }
    if (self->contact_count < SKT_MAX_KNOWN) {
        if (!make_room(self, self->contact_count + 1)) {
            return NULL;
        }
        self->contacts[self->contact_count] = (skt_contact){entity};
        return &self->contacts[self->contact_count++];
    }
    for (uint32_t i = 0; i < SKT_MAX_KNOWN; i++) {
        skt_contact *each = &self->contacts[i];
        if (!each->is_seen && each->entity != self->target && each->is_known &&
            (!place || each->step < place->step)) {
            place = each;
        }
    }
    if (place) {
        *place = (skt_contact){entity};
    }
    return place;
}

static void learn(skt_contact *contact, vec3s position, vec3s velocity, uint32_t step,
                  skt_sense sense) {
    contact->is_known = true;
    contact->position = position;
    contact->velocity = velocity;
    contact->step = step;
    contact->sense = (uint8_t)sense;
    contact->is_sure |= sense != SKT_BY_HEARING;
}

static void set_target(skt_perception *self, skt_entity target, bool in_sight) {
    self->changed |= target != self->target || in_sight != self->sees_target;
    self->target = target;
    self->sees_target = in_sight;
    if (target == SKT_NO_ENTITY) {
        self->assigned = false;
        self->last_seen = (skt_recollection){0};
    }
}

static void take_as_target(skt_perception *self, const skt_contact *contact) {
    set_target(self, contact->entity, contact->is_seen);
    self->last_seen = (skt_recollection){true, contact->step, contact->position};
}

// Gives the nearest that is in sight and could be the target, or NULL.
static const skt_contact *refresh_contacts(skt_perception *self, const skt_actor *actor,
                                           const skt_registry *registry,
                                           const skt_attitudes *attitudes, const skt_clock *clock) {
    const skt_contact *nearest = NULL;
    float least = INFINITY;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->contact_count; i++) {
        skt_contact *contact = &self->contacts[kept];
        if (kept < i) {
            *contact = self->contacts[i];
        }
        const skt_actor *other =
            contact->is_seen ? skt_registry_actor(registry, contact->entity) : NULL;
        if (other) {
            learn(contact, other->position, other->velocity, clock->now, SKT_BY_SIGHT);
            bool is_target = other->id == self->target;
            bool is_bound = self->assigned || self->senses.chooses_target;
            float distance = glms_vec3_distance(actor->position, other->position) *
                             (is_target ? SWITCH_FACTOR : 1);
            if (distance < least &&
                (is_bound ? is_target
                          : skt_attitude_of(attitudes, actor->team, other->team) == SKT_HOSTILE)) {
                least = distance;
                nearest = contact;
            }
        }
        contact->is_known &= skt_seconds_since(clock, contact->step) <= self->senses.forget;
        contact->is_sure &= contact->is_known;
        kept += contact->is_known || contact->awareness > 0;
    }
    self->contact_count = kept;
    return nearest;
}

void skt_update_knowledge(skt_perception *self, const skt_actor *actor,
                          const skt_registry *registry, const skt_attitudes *attitudes,
                          const skt_clock *clock) {
    const skt_contact *nearest = refresh_contacts(self, actor, registry, attitudes, clock);
    if (nearest) {
        take_as_target(self, nearest);
    } else {
        skt_follow_target(self, NULL, clock);
    }
}

void skt_follow_target(skt_perception *self, const skt_actor *target, const skt_clock *clock) {
    if (target && self->sees_target) {
        self->last_seen = (skt_recollection){true, clock->now, target->position};
    } else if (self->target) {
        bool forgotten = skt_seconds_since(clock, self->last_seen.step) > self->senses.forget;
        set_target(self, forgotten ? SKT_NO_ENTITY : self->target, false);
    }
}

void skt_assign_target(skt_perception *self, const skt_actor *target, const skt_clock *clock) {
    skt_contact *contact =
        target ? skt_make_contact(self, target->id) : skt_find_contact(self, self->target);
    if (!target) {
        set_target(self, SKT_NO_ENTITY, false);
        if (contact && !contact->is_seen) {
            contact->is_known = false;
        }
        return;
    }
    skt_contact spare = {target->id};
    contact = contact ? contact : &spare;
    learn(contact, target->position, target->velocity, clock->now,
          contact->is_seen ? SKT_BY_SIGHT : SKT_BY_REPORT);
    take_as_target(self, contact);
    self->assigned = true;
    self->changed = true;
}

void skt_choose_target(skt_perception *self, skt_entity target) {
    const skt_contact *contact = skt_find_contact(self, target);
    if (contact && contact->is_known) {
        take_as_target(self, contact);
    } else {
        set_target(self, SKT_NO_ENTITY, false);
    }
}

void skt_hear(skt_perception *self, const skt_heard_noise *noise, const skt_clock *clock) {
    double freshness = self->last_heard.known
                           ? 1 - skt_seconds_since(clock, self->last_heard.step) / NOISE_SECONDS
                           : 0;

    // Of one source's footsteps, the latest counts though it is a little farther off.
    bool is_same_source = noise->source != SKT_NO_ENTITY && noise->source == self->heard_source;
    if (noise->spare >= self->heard_spare * freshness * (is_same_source ? 0.5 : 1)) {
        self->last_heard = (skt_recollection){true, clock->now, noise->position};
        self->heard_from = noise->opening;
        self->heard_spare = noise->spare;
        self->heard_source = noise->source;
    }
    skt_contact *contact =
        noise->source != SKT_NO_ENTITY ? skt_make_contact(self, noise->source) : NULL;
    if (contact && !contact->is_seen) {
        learn(contact, noise->position, SKT_ZERO, clock->now, SKT_BY_HEARING);
    }
}

void skt_take_report(skt_perception *self, skt_contact report, bool is_hostile) {
    skt_contact *contact = skt_make_contact(self, report.entity);
    if (!contact || contact->is_seen) {
        return;
    }
    if (!contact->is_known || report.step > contact->step) {
        learn(contact, report.position, report.velocity, report.step, SKT_BY_REPORT);
    }
    bool is_free = self->target == SKT_NO_ENTITY && is_hostile && !self->senses.chooses_target;
    if (is_free || (self->target == report.entity && contact->step > self->last_seen.step)) {
        take_as_target(self, contact);
        self->changed = true;
    }
}

float skt_awareness(const skt_perception *self, const skt_actor *actor,
                    const skt_registry *registry, const skt_attitudes *attitudes) {
    float highest = 0;
    for (const skt_contact *each = self->contacts; each < self->contacts + self->contact_count;
         each++) {
        const skt_actor *other = attitudes->count > 0 && each->entity != self->target
                                     ? skt_registry_actor(registry, each->entity)
                                     : NULL;
        if (!other || skt_attitude_of(attitudes, actor->team, other->team) == SKT_HOSTILE) {
            highest = glm_max(highest, each->awareness);
        }
    }
    return highest;
}

const char *skt_sense_name(skt_sense sense) {
    static const char *const NAMES[] = {"sight", "hearing", "report"};
    return (size_t)sense < SKT_COUNT_OF(NAMES) ? NAMES[sense] : NULL;
}

static void stream_senses(skt_stream *stream, skt_senses *senses) {
    skt_sight *sight = &senses->sight;
    if (stream->version == 1) {
        *senses = skt_senses_defaults(1);
    }
    SKT_STREAM(stream, &sight->range, &sight->keep_range, &sight->fov);
    SKT_STREAM(stream, &sight->eye_height, &sight->awareness, &sight->layers,
               &senses->hearing.range);
    skt_stream_unbounded(stream, &senses->forget);
    if (stream->version >= 2) {
        SKT_STREAM(stream, &sight->neck, &sight->far_awareness, &sight->peripheral.fov,
                   &sight->peripheral.range, &senses->chooses_target);
    }
}

static void stream_recollection(skt_stream *stream, skt_recollection *recollection) {
    SKT_STREAM(stream, &recollection->known, &recollection->step, &recollection->position);
}

void skt_stream_perception(skt_stream *stream, skt_perception *self) {
    stream_senses(stream, &self->senses);
    skt_stream_count(stream, &self->contact_count, SKT_MAX_KNOWN);
    if (!make_room(self, self->contact_count)) {
        stream->out_of_memory = true;
        self->contact_count = 0;
    }
    if (skt_is_reading(stream)) {
        memset(self->contacts, 0, self->contact_count * sizeof *self->contacts);
    }
    for (skt_contact *each = self->contacts; each < self->contacts + self->contact_count; each++) {
        SKT_STREAM(stream, &each->entity, &each->awareness, &each->is_seen);
        if (stream->version >= 2) {
            SKT_STREAM(stream, &each->is_known, &each->is_sure, &each->suspected, &each->position,
                       &each->velocity, &each->step);
            skt_stream_choice(stream, &each->sense, SKT_BY_REPORT);
        }
    }
    SKT_STREAM(stream, &self->last_look, &self->target, &self->sees_target, &self->assigned,
               &self->changed);
    stream_recollection(stream, &self->last_seen);
    stream_recollection(stream, &self->last_heard);
    if (stream->version >= 2) {
        SKT_STREAM(stream, &self->heard_from, &self->heard_spare, &self->heard_source);
        return;
    }
    self->heard_from = self->last_heard.position;
    skt_contact *target = self->target ? skt_make_contact(self, self->target) : NULL;
    if (target) {
        learn(target, self->last_seen.position, SKT_ZERO, self->last_seen.step, SKT_BY_SIGHT);
    }
}
