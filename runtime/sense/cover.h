// Whether a body would be in someone's view at a place, or along a route.
#ifndef SKT_SENSE_COVER_H
#define SKT_SENSE_COVER_H

#include "base/index_map.h"
#include "sense/sight.h"
#include "space/exposure.h"

// A body, somewhere that it might be.
typedef struct skt_figure {
    vec3s feet, up;
    float radius, height;
    bool is_flat; // in a side view
} skt_figure;

// These mind no range and no cone, since whoever looks may move or turn. They count their rays.

// Whether none of it shows.
bool skt_is_hidden(const skt_eye *eye, const skt_figure *figure, uint32_t *rays);

// Whether its head shows, which one ray tells.
bool skt_shows_head(const skt_eye *eye, const skt_figure *figure, uint32_t *rays);

// Whether as much shows as sight needs.
bool skt_is_in_sight(const skt_eye *eye, const skt_figure *figure, uint32_t *rays);

// An entity's view, as routes price it.
typedef struct skt_view {
    skt_exposure exposure; // first, so that its callback can get back to the rest
    skt_eye eye;
    float range;
    float price_behind; // outside the cone
    skt_figure figure;
    skt_index_map *prices;
} skt_view;

// An agent's own eye, or with a NULL `sight` one for a target.
skt_eye skt_watching_eye(const skt_actor *actor, const skt_sight *sight, const skt_bvh *bvh,
                         const skt_sight_areas *areas);

// `sight` is as above, and `prices` is scratch.
skt_view skt_view_of(skt_eye eye, const skt_sight *sight, skt_figure figure, skt_index_map *prices);

#endif
