#include "sense/perception.h"

#include "base/sorting.h"

#include <string.h>

enum {
    LOOKS_PER_STEP = 500,
    MAX_CANDIDATES = 64
};
static const float LONGEST_BLINK_SECONDS = 0.1F;
static const float DEFAULT_KEEP_FACTOR = 1.2F;

// Another entity must be this much nearer than the target to replace it, or two at one distance
// would take turns.
static const float SWITCH_FACTOR = 0.9F;

uint32_t skt_look_interval(const skt_clock *clock, uint32_t agent_count) {
    uint32_t longest = (uint32_t)glm_max(1, clock->rate * LONGEST_BLINK_SECONDS);
    uint32_t wanted = 1 + agent_count / LOOKS_PER_STEP;
    return wanted < longest ? wanted : longest;
}

static const skt_glimpse *find_glimpse(const skt_glimpse *glimpses, uint32_t count,
                                       skt_entity entity) {
    for (uint32_t i = 0; i < count; i++) {
        if (glimpses[i].entity == entity) {
            return &glimpses[i];
        }
    }
    return NULL;
}

static bool is_seen(const skt_glimpse *glimpses, uint32_t count, skt_entity entity) {
    const skt_glimpse *glimpse = find_glimpse(glimpses, count, entity);
    return glimpse && glimpse->seen;
}

static float keep_range(const skt_sight *sight) {
    return sight->keep_range > 0 ? sight->keep_range : sight->range * DEFAULT_KEEP_FACTOR;
}

typedef struct candidate {
    const skt_neighbour *item;
    float distance; // squared
} candidate;

// The nearest entities of other teams within the range and the cone, nearest first.
typedef struct shortlist {
    const skt_perception *self;
    const skt_actor *actor;
    float reach_squared;
    bool has_eye; // most looks find nobody in range, and never need one
    skt_eye eye;
    uint32_t count;
    candidate items[MAX_CANDIDATES];
} shortlist;

static void consider(shortlist *list, const skt_neighbour *item) {
    if (item->team == list->actor->team || item->id == list->self->target) {
        return;
    }
    vec3s offset = glms_vec3_sub(item->position, list->actor->position);
    float distance = glms_vec3_norm2(offset);
    if (distance > list->reach_squared) {
        return;
    }
    if (!list->has_eye) {
        list->eye = skt_eye_of(list->actor, &list->self->senses.sight, NULL);
        list->has_eye = true;
    }
    if (skt_eye_covers(&list->eye, item->position, item->up, item->height)) {
        candidate found = {item, distance};
        SKT_RANK(list->items, list->count, MAX_CANDIDATES, distance, found);
    }
}

static void fill_shortlist(shortlist *list, const skt_grid *grid) {
    if (list->actor->team == grid->majority && grid->outsider_count <= SKT_MAX_OUTSIDERS) {
        for (uint32_t i = 0; i < grid->outsider_count; i++) {
            consider(list, &grid->items[grid->outsiders[i]]);
        }
        return;
    }
    skt_grid_scan scan =
        skt_grid_scan_near(grid, list->actor->position, sqrtf(list->reach_squared));
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            consider(list, item);
        }
    }
}

// One look: what was in view before it, and what has been found so far.
typedef struct look {
    skt_perception *self;
    skt_eye eye;
    float filling; // how much awareness the time since the last look is worth
    skt_glimpse before[SKT_MAX_GLIMPSES];
    uint32_t before_count;
} look;

static void look_at(look *current, skt_entity entity, vec3s feet, vec3s up, float height) {
    skt_perception *self = current->self;
    const skt_glimpse *before = find_glimpse(current->before, current->before_count, entity);
    bool was_seen = before && before->seen;
    float range = was_seen ? keep_range(&self->senses.sight) : self->senses.sight.range;
    if (self->glimpse_count == SKT_MAX_GLIMPSES ||
        !skt_eye_sees(&current->eye, range, feet, up, height)) {
        return;
    }

    // A remembered target is known again at once.
    float awareness = (before ? before->awareness : 0) + current->filling;
    bool seen = awareness >= 1 || entity == self->target;
    self->glimpses[self->glimpse_count++] = (skt_glimpse){entity, seen ? 1 : awareness, seen};
    if (seen && !was_seen) {
        self->gained[self->gained_count++] = entity;
    }
}

static void let_the_rest_fade(const look *current) {
    skt_perception *self = current->self;
    for (uint32_t i = 0; i < current->before_count; i++) {
        const skt_glimpse *before = &current->before[i];
        if (find_glimpse(self->glimpses, self->glimpse_count, before->entity)) {
            continue;
        }
        if (before->seen) {
            self->lost[self->lost_count++] = before->entity;
        }
        float awareness = before->awareness - current->filling;
        if (awareness > 0 && self->glimpse_count < SKT_MAX_GLIMPSES) {
            self->glimpses[self->glimpse_count++] = (skt_glimpse){before->entity, awareness, false};
        }
    }
}

static void look_about(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                       const skt_clock *clock) {
    const skt_sight *sight = &self->senses.sight;
    float seconds = self->last_look
                        ? (float)(clock->scale * skt_world_seconds_since(clock, self->last_look))
                        : clock->dt;
    self->last_look = clock->world_step;

    shortlist list;
    list.self = self;
    list.actor = actor;
    list.reach_squared = glm_pow2(keep_range(sight));
    list.has_eye = false;
    list.count = 0;
    fill_shortlist(&list, around->grid);
    const skt_actor *target = skt_registry_actor(around->registry, self->target);
    if (list.count == 0 && !target && self->glimpse_count == 0) {
        return;
    }

    look current = {
        .self = self,
        .eye = skt_eye_of(actor, sight, around->bvh),
        .filling = sight->awareness > 0 ? seconds / sight->awareness : 1,
        .before_count = self->glimpse_count,
    };
    memcpy(current.before, self->glimpses, sizeof current.before);
    self->glimpse_count = 0;

    if (target) {
        look_at(&current, target->id, target->position, target->up, target->height);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        const skt_neighbour *item = list.items[i].item;
        look_at(&current, item->id, item->position, item->up, item->height);
    }
    let_the_rest_fade(&current);
}

static const skt_actor *nearest_seen(const skt_perception *self, const skt_actor *actor,
                                     const skt_registry *registry) {
    const skt_actor *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < self->glimpse_count; i++) {
        const skt_glimpse *glimpse = &self->glimpses[i];
        const skt_actor *other =
            glimpse->seen ? skt_registry_actor(registry, glimpse->entity) : NULL;
        bool is_target = glimpse->entity == self->target;
        if (!other || (self->assigned ? !is_target : other->team == actor->team)) {
            continue;
        }
        float distance = glms_vec3_distance(actor->position, other->position);
        distance *= is_target ? SWITCH_FACTOR : 1;
        if (distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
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

static void remember(skt_recollection *recollection, vec3s position, const skt_clock *clock) {
    *recollection = (skt_recollection){true, clock->now, position};
}

void skt_perceive(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                  const skt_clock *clock) {
    if (skt_is_stopped(clock)) {
        self->last_look = clock->world_step;
        return;
    }
    const skt_actor *target = skt_registry_actor(around->registry, self->target);
    if (self->target && (!target || (target->team == actor->team && !self->assigned))) {
        set_target(self, SKT_NO_ENTITY, false);
    }
    if (self->last_look == 0 || (clock->world_step + actor->id) % around->look_interval == 0) {
        look_about(self, actor, around, clock);
    }

    const skt_actor *nearest = nearest_seen(self, actor, around->registry);
    if (nearest) {
        set_target(self, nearest->id, true);
        remember(&self->last_seen, nearest->position, clock);
    } else if (self->target) {
        bool forgotten = skt_seconds_since(clock, self->last_seen.step) > self->senses.forget;
        set_target(self, forgotten ? SKT_NO_ENTITY : self->target, false);
    }
}

void skt_assign_target(skt_perception *self, const skt_actor *target, const skt_clock *clock) {
    if (!target) {
        set_target(self, SKT_NO_ENTITY, false);
        return;
    }
    set_target(self, target->id, is_seen(self->glimpses, self->glimpse_count, target->id));
    self->assigned = true;
    self->changed = true;
    remember(&self->last_seen, target->position, clock);
}

bool skt_hear(skt_perception *self, const skt_actor *actor, vec3s position, float radius,
              const skt_clock *clock) {
    float reach = glm_min(radius, self->senses.hearing.range);
    if (reach <= 0 || skt_is_stopped(clock) ||
        glms_vec3_distance2(actor->position, position) > reach * reach) {
        return false;
    }
    remember(&self->last_heard, position, clock);
    return true;
}

float skt_awareness(const skt_perception *self) {
    float highest = 0;
    for (uint32_t i = 0; i < self->glimpse_count; i++) {
        highest = glm_max(highest, self->glimpses[i].awareness);
    }
    return highest;
}

static void stream_senses(skt_stream *stream, skt_senses *senses) {
    SKT_STREAM(stream, &senses->sight.range, &senses->sight.keep_range, &senses->sight.fov);
    SKT_STREAM(stream, &senses->sight.eye_height, &senses->sight.awareness, &senses->sight.layers,
               &senses->hearing.range);
    skt_stream_unbounded(stream, &senses->forget);
    if (stream->version >= 2) {
        skt_stream_float(stream, &senses->sight.neck);
    } else {
        senses->sight.neck = skt_senses_defaults(1).sight.neck;
    }
}

static void stream_recollection(skt_stream *stream, skt_recollection *recollection) {
    SKT_STREAM(stream, &recollection->known, &recollection->step, &recollection->position);
}

void skt_stream_perception(skt_stream *stream, skt_perception *self) {
    stream_senses(stream, &self->senses);
    skt_stream_count(stream, &self->glimpse_count, SKT_MAX_GLIMPSES);
    for (uint32_t i = 0; i < self->glimpse_count; i++) {
        SKT_STREAM(stream, &self->glimpses[i].entity, &self->glimpses[i].awareness,
                   &self->glimpses[i].seen);
    }
    SKT_STREAM(stream, &self->last_look, &self->target, &self->sees_target, &self->assigned,
               &self->changed);
    stream_recollection(stream, &self->last_seen);
    stream_recollection(stream, &self->last_heard);
}
