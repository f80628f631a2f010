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

// Whether it can jump or drop.
static inline bool skt_body_leaps(const skt_body *body) {
    return body->jump.height > 0 || body->jump.distance > 0 || body->jump.sprint_distance > 0 ||
           body->drop > 0;
}

#endif
