// What one agent knows of others, of its target, and of noises.
#ifndef SKT_SENSE_PERCEPTION_H
#define SKT_SENSE_PERCEPTION_H

#include "base/clock.h"
#include "base/stream.h"
#include "sense/attitudes.h"
#include "sense/sight.h"

// An entity that it is becoming aware of, or knows of.
typedef struct skt_contact {
    skt_entity entity;
    float awareness; // 0 to 1
    vec3s position, velocity;
    uint32_t step;  // of its own clock, at which those were so
    uint8_t sense;  // skt_sense
    bool is_known;  // or else those four mean nothing
    bool is_seen;   // in view, with awareness full
    bool is_sure;   // it has been seen or reported, and not just heard or half seen
    bool suspected; // awareness has passed half way since it was last 0
} skt_contact;

// One place in each of the lists of a step's news, none of which is longer than the contacts.
typedef struct skt_sight_news {
    skt_entity gained, lost, suspect;
} skt_sight_news;

enum {
    SKT_FEW_CONTACTS = 2
};

// Most agents know of a player or two, and take memory for more only when they need it.
typedef struct skt_few_contacts {
    skt_contact items[SKT_FEW_CONTACTS];
    skt_sight_news news[SKT_FEW_CONTACTS];
} skt_few_contacts;

typedef struct skt_many_contacts {
    skt_contact items[SKT_MAX_KNOWN];
    skt_sight_news news[SKT_MAX_KNOWN];
} skt_many_contacts;

typedef struct skt_recollection {
    bool known;
    uint32_t step;
    vec3s position;
} skt_recollection;

typedef struct skt_perception {
    skt_senses senses; // in metres
    uint32_t contact_count;
    uint32_t last_look; // a world step; 0 before the first

    skt_entity target;
    bool sees_target;
    bool assigned; // the target was set by hand, and a nearer one does not replace it
    bool changed;  // the target, or sight of it, has changed since the last think

    // News from this step, for the world to turn into events.
    uint8_t gained_count, lost_count, suspect_count;

    skt_recollection last_seen, last_heard;
    vec3s heard_from;  // the opening by which that noise came
    float heard_spare; // how many metres farther it would have carried
    skt_entity heard_source;

    // In `many` once there is that, and until then in the agent's own few.
    skt_contact *contacts;
    skt_sight_news *news;
    skt_many_contacts *many;
} skt_perception;

// For a new agent, and again whenever `few` has moved.
static inline void skt_point_at_contacts(skt_perception *self, skt_few_contacts *few) {
    self->contacts = self->many ? self->many->items : few->items;
    self->news = self->many ? self->many->news : few->news;
}

// NULL if there is none.
skt_contact *skt_find_contact(const skt_perception *self, skt_entity entity);

// Finds or adds one, if need be in place of what is longest out of sight. NULL if all are in sight,
// or memory has run out. The others may move.
skt_contact *skt_make_contact(skt_perception *self, skt_entity entity);

// After a look: notes where those in sight are, forgets, and chooses the target.
void skt_update_knowledge(skt_perception *self, const skt_actor *actor,
                          const skt_registry *registry, const skt_attitudes *attitudes,
                          const skt_clock *clock);

// Between looks. `target` may be NULL.
void skt_follow_target(skt_perception *self, const skt_actor *target, const skt_clock *clock);

// `target` may be NULL.
void skt_assign_target(skt_perception *self, const skt_actor *target, const skt_clock *clock);

// For an agent whose hook chooses: one that it knows of, or else none.
void skt_choose_target(skt_perception *self, skt_entity target);

typedef struct skt_heard_noise {
    vec3s position, opening;
    float spare; // of its radius
    skt_entity source;
} skt_heard_noise;

void skt_hear(skt_perception *self, const skt_heard_noise *noise, const skt_clock *clock);

// Takes a friend's knowledge, unless its own is as fresh. The step is by its own clock.
void skt_take_report(skt_perception *self, skt_contact report, bool is_hostile);

// The highest awareness of anything hostile.
float skt_awareness(const skt_perception *self, const skt_actor *actor,
                    const skt_registry *registry, const skt_attitudes *attitudes);

void skt_stream_perception(skt_stream *stream, skt_perception *self);

#endif
