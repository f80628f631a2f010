#include "scene/side_view.h"

#include "base/error.h"
#include "base/memory.h"
#include "entity/body.h"
#include "space/platforms/bake.h"
#include "space/store/platform_classes.h"

skt_status skt_side_view_for(skt_side_view *self, skt_geometry *level, const skt_body *body,
                             bool climbs_ladders, skt_own_platforms **own, bool *is_new,
                             skt_error *error) {
    skt_platform_class wanted = skt_platform_class_of(body, climbs_ladders);
    for (uint32_t i = 0; i < level->terrains->count; i++) {
        wanted.costs[i] = skt_cost_named(body->costs, body->cost_count, level->terrains->texts[i]);
    }
    *is_new = false;
    for (*own = self->items; *own && *own < self->items + self->count; ++*own) {
        if ((*own)->costs == body->costs &&
            skt_is_same_platform_class(&(*own)->platforms->body, &wanted)) {
            return SKT_OK;
        }
    }
    if (self->count == SKT_MOST_PLATFORM_CLASSES) {
        return SKT_FAIL(
            error, SKT_LIMIT,
            "a side view holds at most %d combinations of a body's size, jump and costs",
            SKT_MOST_PLATFORM_CLASSES);
    }
    const skt_platforms *shared;
    SKT_TRY(skt_platforms_for(level, &wanted, &shared, error));
    skt_platforms *copy = SKT_RESERVE(self->items, self->capacity, self->count + 1) && self->items
                              ? skt_copy_platforms(shared)
                              : NULL;
    if (!copy) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *own = &self->items[self->count++];
    **own = (skt_own_platforms){copy, body->costs, body->cost_count};
    *is_new = true;
    return SKT_OK;
}

void skt_side_view_free(skt_side_view *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        skt_destroy_platforms(self->items[i].platforms);
    }
    skt_free(self->items);
}
