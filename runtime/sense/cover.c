#include "sense/cover.h"

#include "base/memory.h"

// A player's view is not known, and turns in an instant.
static const skt_sight TARGET_SIGHT = {
    .range = 50, .fov = 120, .eye_height = SKT_DEFAULT, .layers = SKT_ALL_LAYERS};

// Of a metre, against 1 where a body is hidden, at this many metres. Nearer is dearer.
static const float USUAL_DISTANCE = 7;
static const float PRICE_IN_CONE = 20;
static const float PRICE_BEHIND_TARGET = 8;
static const float PRICE_BEHIND_AGENT = 2;

// Of the extra price, for a place that is hidden by so little that a body could stray into view.
static const float FRINGE_SHARE = 0.25F;

enum {
    RAY_WORK = 2,
    PRICE_STEPS = 16, // to a unit, as prices are kept
};

// Points of a body's outline: shares of its height, and of its radius to one side. Those that sight
// looks at come first, and are the likeliest to show.
static const struct {
    float up, aside;
} OUTLINE[] = {
    {0.9F, 0},     {0.5F, 0},      {0.99F, 0.95F}, {0.99F, -0.95F},
    {0.5F, 0.95F}, {0.5F, -0.95F}, {0.1F, 0.95F},  {0.1F, -0.95F},
};

enum {
    SIGHT_POINTS = 2
};

// A unit vector across the body, as the eye sees it.
static vec3s across(const skt_eye *eye, const skt_figure *figure) {
    vec3s line = figure->is_flat ? skt_xyz(0, 0, 1) : glms_vec3_sub(figure->feet, eye->position);
    return skt_direction_or(glms_vec3_cross(figure->up, line), skt_xyz(1, 0, 0));
}

static bool shows_any(const skt_eye *eye, const skt_figure *figure, size_t first, size_t end,
                      uint32_t *rays) {
    vec3s side = end > SIGHT_POINTS ? across(eye, figure) : SKT_ZERO;
    for (size_t i = first; i < end; i++) {
        vec3s point = skt_along(figure->feet, figure->up, OUTLINE[i].up * figure->height);
        ++*rays;
        if (skt_has_clear_line(eye, skt_along(point, side, OUTLINE[i].aside * figure->radius))) {
            return true;
        }
    }
    return false;
}

bool skt_shows_head(const skt_eye *eye, const skt_figure *figure, uint32_t *rays) {
    return shows_any(eye, figure, 0, 1, rays);
}

bool skt_is_in_sight(const skt_eye *eye, const skt_figure *figure, uint32_t *rays) {
    return shows_any(eye, figure, 0, SIGHT_POINTS, rays);
}

bool skt_is_hidden(const skt_eye *eye, const skt_figure *figure, uint32_t *rays) {
    return !skt_is_in_sight(eye, figure, rays) &&
           !shows_any(eye, figure, SIGHT_POINTS, SKT_COUNT_OF(OUTLINE), rays);
}

static float price_of(skt_view *self, skt_figure figure) {
    uint32_t rays = 0;
    float share = 1;
    if (!skt_is_in_sight(&self->eye, &figure, &rays)) {
        figure.radius += SKT_EXPOSURE_CELL;
        share = shows_any(&self->eye, &figure, SIGHT_POINTS, SIGHT_POINTS + 2, &rays) ? FRINGE_SHARE
                                                                                      : 0;
    }
    self->exposure.work += RAY_WORK * rays;
    float distance = glms_vec3_distance(figure.feet, self->eye.feet);
    share *= (1 + (USUAL_DISTANCE + 1) / (distance + 1)) / 2;
    bool is_in_cone = skt_eye_covers(&self->eye, figure.feet, figure.up, figure.height);
    return 1 + share * ((is_in_cone ? PRICE_IN_CONE : self->price_behind) - 1);
}

// The first place that is asked about stands for its cell, whose middle may be in a wall.
static float price_at(skt_exposure *exposure, vec3s feet, vec3s up) {
    skt_view *self = (skt_view *)exposure;
    if (glms_vec3_distance2(feet, self->eye.feet) > self->range * self->range) {
        return 1;
    }
    vec3s cells = glms_vec3_scale(feet, 1 / SKT_EXPOSURE_CELL);
    uint64_t key = skt_lattice_key((int32_t)floorf(cells.x), (int32_t)floorf(cells.y),
                                   (int32_t)floorf(cells.z));
    uint32_t *known = skt_index_map_at(self->prices, key);
    if (known && *known != SKT_NO_INDEX) {
        return (float)*known / PRICE_STEPS;
    }
    skt_figure figure = self->figure;
    figure.feet = feet;
    figure.up = up;
    float price = price_of(self, figure);
    if (known) {
        *known = (uint32_t)(price * PRICE_STEPS);
    }
    return price;
}

skt_eye skt_watching_eye(const skt_actor *actor, const skt_sight *sight, const skt_bvh *bvh,
                         const skt_sight_areas *areas) {
    skt_eye eye = skt_eye_of(actor, sight ? sight : &TARGET_SIGHT, bvh, areas);
    eye.gaze = sight ? eye.gaze : actor->facing;
    return eye;
}

skt_view skt_view_of(skt_eye eye, const skt_sight *sight, skt_figure figure,
                     skt_index_map *prices) {
    const float keeping = 1.2F;
    skt_index_map_clear(prices);
    return (skt_view){
        .exposure = {price_at},
        .eye = eye,
        .range = sight ? glm_max(keeping * sight->range, sight->keep_range) : TARGET_SIGHT.range,
        .price_behind = sight ? PRICE_BEHIND_AGENT : PRICE_BEHIND_TARGET,
        .figure = figure,
        .prices = prices,
    };
}
