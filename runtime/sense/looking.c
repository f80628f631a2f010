#include "sense/looking.h"

#include "base/sorting.h"

enum {
    LOOKS_PER_STEP = 500,
    MAX_CANDIDATES = 64,

    // A look ends with this many in view, but for every few, which goes on to the rest.
    USUALLY_IN_VIEW = 4,
    LOOKS_PER_FULL_LOOK = 8,
};
static const float LONGEST_BLINK_SECONDS = 0.1F;
static const float DEFAULT_KEEP_FACTOR = 1.2F;

// From the corner of the eye, noticing takes this many times as long, and this many seconds at
// least.
static const float PERIPHERAL_FACTOR = 3;
static const float LEAST_PERIPHERAL_SECONDS = 1;

uint32_t skt_look_interval(const skt_clock *clock, uint32_t agent_count) {
    uint32_t longest = (uint32_t)glm_max(1, clock->rate * LONGEST_BLINK_SECONDS);
    uint32_t wanted = 1 + agent_count / LOOKS_PER_STEP;
    return wanted < longest ? wanted : longest;
}

static float keep_range(const skt_sight *sight) {
    return sight->keep_range > 0 ? sight->keep_range : sight->range * DEFAULT_KEEP_FACTOR;
}

typedef struct candidate {
    const skt_neighbour *item;
    float rank; // the square of its distance, and more for one that is not hostile
} candidate;

// The entities within the range and the cones, the hostile first and then the nearest.
typedef struct shortlist {
    const skt_perception *self;
    const skt_actor *actor;
    const skt_attitudes *attitudes;
    float reach_squared;
    bool minds_own_team;
    bool has_eye; // most looks find nobody in range, and never need one
    skt_eye eye;
    uint32_t count;
    candidate items[MAX_CANDIDATES];
} shortlist;

static void consider(shortlist *list, const skt_neighbour *item) {
    const skt_actor *actor = list->actor;
    if ((item->team == actor->team && (!list->minds_own_team || item->id == actor->id)) ||
        item->id == list->self->target) {
        return;
    }
    float distance = glms_vec3_distance2(item->position, actor->position);
    if (distance > list->reach_squared) {
        return;
    }
    if (!list->has_eye) {
        skt_sight widest = list->self->senses.sight;
        widest.fov = glm_max(widest.fov, widest.peripheral.fov);
        list->eye = skt_eye_of(actor, &widest, NULL, NULL);
        list->has_eye = true;
    }
    if (skt_eye_covers(&list->eye, item->position, item->up, item->height)) {
        bool is_hostile = skt_attitude_of(list->attitudes, actor->team, item->team) == SKT_HOSTILE;
        candidate found = {item, is_hostile ? distance : distance + list->reach_squared};
        SKT_RANK(list->items, list->count, MAX_CANDIDATES, rank, found);
    }
}

static void fill_shortlist(shortlist *list, const skt_grid *grid) {
    if (list->actor->team == grid->majority && grid->outsider_count <= SKT_MAX_OUTSIDERS &&
        !list->minds_own_team) {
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

typedef struct look {
    skt_perception *self;
    const skt_clock *clock;
    skt_eye eye, wide_eye;
    float seconds;    // since the last
    uint32_t in_view; // a bit for each contact
    uint32_t found;   // how many those are
} look;

// How many seconds it would take to notice an entity from nothing; below 0 if it is not in view.
static float seconds_to_notice(const look *current, const skt_actor *other, bool was_seen) {
    const skt_sight *sight = &current->self->senses.sight;
    const skt_sight_areas *areas = current->eye.areas;
    float visibility = areas->count > 0 ? skt_visibility_in_place(areas, other) : other->visibility;
    float range = visibility * (was_seen ? keep_range(sight) : sight->range);
    bool is_ahead = skt_eye_sees(&current->eye, range, other->position, other->up, other->height);
    float wide_range = visibility * sight->peripheral.range * (was_seen ? DEFAULT_KEEP_FACTOR : 1);
    if (!is_ahead &&
        !(sight->peripheral.fov > 0 && skt_eye_sees(&current->wide_eye, wide_range, other->position,
                                                    other->up, other->height))) {
        return -1;
    }
    float seconds = sight->awareness;
    if (sight->far_awareness >= 0 && sight->range > 0) {
        float share =
            glms_vec3_distance(current->eye.feet, other->position) / (visibility * sight->range);
        seconds = glm_lerp(seconds, sight->far_awareness, glm_min(share, 1));
    }
    return (is_ahead ? seconds : glm_max(PERIPHERAL_FACTOR * seconds, LEAST_PERIPHERAL_SECONDS)) /
           visibility;
}

static void look_at(look *current, const skt_actor *other, float elapsed) {
    skt_perception *self = current->self;
    skt_contact *contact = skt_find_contact(self, other->id);
    float seconds = seconds_to_notice(current, other, contact && contact->is_seen);
    contact = seconds >= 0 ? skt_make_contact(self, other->id) : NULL;
    if (!contact) {
        return;
    }
    current->in_view |= 1U << (contact - self->contacts);
    current->found++;

    // A remembered target is known again at once.
    bool is_expected =
        other->id == self->target && (contact->is_sure || !self->senses.chooses_target);
    contact->awareness =
        is_expected || seconds <= 0 ? 1 : glm_min(contact->awareness + elapsed / seconds, 1);
    if (contact->awareness < 0.5F) {
        return;
    }
    if (contact->awareness >= 1 && !contact->is_seen) {
        self->news[self->gained_count++].gained = other->id;
    } else if (!contact->suspected && !contact->is_seen) {
        self->news[self->suspect_count++].suspect = other->id;
    }
    *contact = (skt_contact){other->id,
                             contact->awareness,
                             other->position,
                             other->velocity,
                             current->clock->now,
                             SKT_BY_SIGHT,
                             .is_known = true,
                             .is_seen = contact->awareness >= 1,
                             .is_sure = contact->is_sure,
                             .suspected = true};
}

// Awareness drains as slowly as it ever fills. `skipped` marks the contacts that were not looked
// at.
static void let_the_rest_fade(const look *current, uint32_t skipped) {
    skt_perception *self = current->self;
    const skt_sight *sight = &self->senses.sight;
    float slowest = glm_max(sight->awareness, sight->far_awareness);
    for (uint32_t i = 0; i < self->contact_count; i++) {
        skt_contact *contact = &self->contacts[i];
        if ((current->in_view | skipped) >> i & 1) {
            continue;
        }
        if (contact->is_seen) {
            self->news[self->lost_count++].lost = contact->entity;
        }
        contact->is_seen = false;
        contact->awareness =
            slowest > 0 ? glm_max(contact->awareness - current->seconds / slowest, 0) : 0;
        contact->suspected &= contact->awareness > 0;
    }
}

// From the snapshot, which lies nearer in memory than the actor does.
static inline skt_actor as_seen(const skt_surroundings *around, const skt_neighbour *item) {
    const skt_grid *grid = around->grid;
    skt_actor other;
    other.id = item->id;
    other.position = item->position;
    other.velocity = item->velocity;
    other.up = item->up;
    other.height = item->height;
    other.visibility = grid->has_visibilities
                           ? around->registry->actors[grid->slots[item - grid->items]].visibility
                           : 1;
    return other;
}

static void look_about(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                       const skt_clock *clock) {
    const skt_sight *sight = &self->senses.sight;
    bool is_first = self->last_look == 0;
    float seconds = self->last_look
                        ? (float)(clock->scale * skt_world_seconds_since(clock, self->last_look))
                        : clock->dt;
    self->last_look = clock->world_step;

    shortlist list;
    float reach = glm_max(keep_range(sight), DEFAULT_KEEP_FACTOR * sight->peripheral.range);
    list.self = self;
    list.actor = actor;
    list.attitudes = around->attitudes;
    list.reach_squared = glm_pow2(reach * around->grid->most_visible * around->areas->brightest);
    list.minds_own_team =
        skt_attitude_of(around->attitudes, actor->team, actor->team) == SKT_HOSTILE;
    list.has_eye = false;
    list.count = 0;
    fill_shortlist(&list, around->grid);
    const skt_actor *target = skt_registry_actor(around->registry, self->target);
    if (list.count == 0 && !target && self->contact_count == 0) {
        return;
    }

    look current = {self, clock, skt_eye_of(actor, sight, around->bvh, around->areas),
                    .seconds = seconds};
    if (sight->peripheral.fov > 0) {
        current.wide_eye = skt_wide_eye(current.eye, sight);
    }
    if (target) {
        look_at(&current, target, seconds);
    }
    bool is_full =
        is_first ||
        (clock->world_step + actor->id) / around->look_interval % LOOKS_PER_FULL_LOOK == 0;
    float full_seconds = is_first ? seconds : seconds * LOOKS_PER_FULL_LOOK;
    uint32_t skipped = 0;
    for (uint32_t i = 0; i < list.count && current.found < SKT_MAX_KNOWN; i++) {
        const skt_neighbour *item = list.items[i].item;
        if (current.found < USUALLY_IN_VIEW || is_full) {
            skt_actor other = as_seen(around, item);
            look_at(&current, &other, current.found < USUALLY_IN_VIEW ? seconds : full_seconds);
        } else if (self->contact_count > current.found) {
            const skt_contact *contact = skt_find_contact(self, item->id);
            skipped |= contact ? 1U << (contact - self->contacts) : 0;
        }
    }
    let_the_rest_fade(&current, skipped);
}

void skt_perceive(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                  const skt_clock *clock) {
    if (skt_is_stopped(clock)) {
        self->last_look = clock->world_step;
        return;
    }
    const skt_actor *target =
        self->target ? skt_registry_actor(around->registry, self->target) : NULL;
    bool is_free = !self->assigned && !self->senses.chooses_target;
    if (self->target && (!target || (is_free && skt_attitude_of(around->attitudes, actor->team,
                                                                target->team) != SKT_HOSTILE))) {
        skt_choose_target(self, SKT_NO_ENTITY);
    }
    if (self->last_look != 0 && (clock->world_step + actor->id) % around->look_interval != 0) {
        skt_follow_target(self, target, clock);
        return;
    }
    look_about(self, actor, around, clock);
    if (self->contact_count > 0 || self->target) {
        skt_update_knowledge(self, actor, around->registry, around->attitudes, clock);
    }
}
