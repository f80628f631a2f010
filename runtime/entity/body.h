#ifndef SKT_ENTITY_BODY_H
#define SKT_ENTITY_BODY_H

#include "skitter/body.h"
#include "space/edits.h"

// The same, with every length multiplied by `factor`.
skt_body skt_body_scaled(skt_body body, double factor);
skt_crawl skt_crawl_scaled(skt_crawl crawl, double factor);
skt_senses skt_senses_scaled(skt_senses senses, double factor);

// What a body's costs give a name, which may be NULL: 1 if they lack it.
float skt_cost_named(const skt_terrain_cost *costs, uint32_t count, const char *name);

static inline bool skt_body_flies(const skt_body *body) {
    return body->fly.able && body->driver != SKT_DRIVER_FIXED;
}

// Whether it goes between land and water as its routes need.
static inline bool skt_is_amphibious(const skt_body *body) {
    return body->swim == SKT_SWIM_ALSO && !body->fly.able && body->driver != SKT_DRIVER_FIXED;
}

// Whether its routes and places are in free space, in the air or in water.
static inline bool skt_uses_volume(const skt_body *body) {
    return body->fly.able || body->swim != SKT_SWIM_NEVER;
}

static inline skt_body skt_body_on_foot(skt_body body) {
    body.fly.able = false;
    body.swim = SKT_SWIM_NEVER;
    return body;
}

// Whether it can jump or drop.
static inline bool skt_body_leaps(const skt_body *body) {
    return body->jump.height > 0 || body->jump.distance > 0 || body->jump.sprint_distance > 0 ||
           body->drop > 0;
}

#endif
