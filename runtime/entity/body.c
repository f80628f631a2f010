// Defaults, ranges and units of bodies and senses.
#include "entity/body.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "entity/legs_check.h"
#include "skitter/query.h"

static void scale(float *length, double factor) {
    *length = (float)(*length * factor);
}

skt_body skt_body_scaled(skt_body body, double factor) {
    scale(&body.radius, factor);
    scale(&body.height, factor);
    scale(&body.speed, factor);
    scale(&body.acceleration, factor);
    scale(&body.climb, factor);
    scale(&body.jump.height, factor);
    scale(&body.jump.distance, factor);
    scale(&body.jump.sprint_distance, factor);
    scale(&body.drop, factor);
    scale(&body.crouch, factor);
    scale(&body.crawl.pull, factor);
    scale(&body.crawl.grip, factor);
    scale(&body.fly.min_height, factor);
    scale(&body.fly.max_height, factor);
    scale(&body.fly.min_speed, factor);
    return body;
}

skt_senses skt_senses_scaled(skt_senses senses, double factor) {
    scale(&senses.sight.range, factor);
    scale(&senses.sight.keep_range, factor);
    if (senses.sight.eye_height >= 0) {
        scale(&senses.sight.eye_height, factor);
    }
    scale(&senses.sight.peripheral.range, factor);
    scale(&senses.hearing.range, factor);
    return senses;
}

skt_body skt_body_defaults(float units_per_metre) {
    skt_body body = {
        .radius = 0.4F,
        .height = 1.8F,
        .speed = 3,
        .acceleration = 20,
        .turn_rate = 360,
        .climb = 0.5F,
        .slope = 50,
        .crawl = {.pull = 1, .grip = 4, .launch_delay = 0.75F},
        .fly.max_height = INFINITY,
    };
    return skt_body_scaled(body, units_per_metre);
}

skt_senses skt_senses_defaults(float units_per_metre) {
    skt_senses senses = {
        .sight = {.range = 15,
                  .fov = 90,
                  .eye_height = SKT_DEFAULT,
                  .layers = SKT_ALL_LAYERS,
                  .neck = 90,
                  .far_awareness = SKT_DEFAULT},
        .hearing.range = 30,
        .forget = 5,
    };
    return skt_senses_scaled(senses, units_per_metre);
}

float skt_cost_named(const skt_terrain_cost *costs, uint32_t count, const char *name) {
    for (uint32_t i = 0; name && i < count; i++) {
        if (strcmp(costs[i].name, name) == 0) {
            return costs[i].cost;
        }
    }
    return 1;
}

static skt_status check_costs(const skt_terrain_cost *costs, uint32_t count, skt_error *error) {
    if (count > SKT_MAX_COSTS) {
        return SKT_FAIL(error, SKT_LIMIT, "body.costs holds at most %d names", SKT_MAX_COSTS);
    }
    SKT_REQUIRE(costs || count == 0, error);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = costs[i].name;
        float cost = costs[i].cost;
        if (!name || !*name || strlen(name) > SKT_MAX_TERRAIN_NAME) {
            return SKT_FAIL(error, SKT_INVALID,
                            "each of body.costs must have a name, of at most %d bytes",
                            SKT_MAX_TERRAIN_NAME);
        }
        if (!(cost >= SKT_CHEAPEST_COST && cost <= SKT_DEAREST_COST) && cost != INFINITY) {
            return SKT_FAIL(error, SKT_INVALID,
                            "body.costs.%s must be from %g to %g, or barred, got %g", name,
                            SKT_CHEAPEST_COST, SKT_DEAREST_COST, cost);
        }
        for (uint32_t k = 0; k < i; k++) {
            if (strcmp(costs[k].name, name) == 0) {
                return SKT_FAIL(error, SKT_INVALID, "body.costs has \"%s\" twice", name);
            }
        }
    }
    return SKT_OK;
}

skt_status skt_body_check(const skt_body *body, skt_error *error) {
    SKT_REQUIRE(body, error);
    SKT_TRY(skt_check_positive("body.radius", body->radius, error));
    SKT_TRY(skt_check_positive("body.height", body->height, error));
    SKT_TRY(skt_check_not_negative("body.speed", body->speed, error));
    SKT_TRY(skt_check_positive("body.acceleration", body->acceleration, error));
    SKT_TRY(skt_check_positive("body.turn_rate", body->turn_rate, error));
    SKT_TRY(skt_check_not_negative("body.climb", body->climb, error));
    SKT_TRY(skt_check_range("body.slope", body->slope, 0, 89, error));
    SKT_TRY(skt_check_not_negative("body.jump.height", body->jump.height, error));
    SKT_TRY(skt_check_not_negative("body.jump.distance", body->jump.distance, error));
    SKT_TRY(skt_check_not_negative("body.jump.sprint_distance", body->jump.sprint_distance, error));
    SKT_TRY(skt_check_not_negative("body.jump.windup", body->jump.windup, error));
    SKT_TRY(skt_check_not_negative("body.drop", body->drop, error));
    SKT_TRY(skt_check_not_negative("body.crouch", body->crouch, error));
    SKT_TRY(skt_check_not_negative("body.crawl.pull", body->crawl.pull, error));
    SKT_TRY(skt_check_range("body.crawl.grip", body->crawl.grip, 0, INFINITY, error));
    SKT_TRY(skt_check_not_negative("body.crawl.launch_delay", body->crawl.launch_delay, error));
    SKT_TRY(skt_check_not_negative("body.fly.min_height", body->fly.min_height, error));
    SKT_TRY(skt_check_range("body.fly.max_height", body->fly.max_height, body->fly.min_height,
                            INFINITY, error));
    SKT_TRY(skt_check_not_negative("body.fly.min_speed", body->fly.min_speed, error));
    SKT_TRY(skt_check_range("body.swim", body->swim, 0, SKT_SWIM_ONLY, error));
    if (body->fly.able && body->swim == SKT_SWIM_ONLY) {
        return SKT_FAIL(error, SKT_INVALID, "a body that only swims cannot fly");
    }
    SKT_TRY(check_costs(body->costs, body->cost_count, error));
    SKT_TRY(skt_check_legs(body->legs, body->segments, error));
    if (body->crouch >= body->height) {
        return SKT_FAIL(error, SKT_INVALID,
                        "body.crouch must be less than the height of %g, got %g", body->height,
                        body->crouch);
    }
    return skt_check_range("body.driver", body->driver, 0, SKT_DRIVER_GAME, error);
}

skt_status skt_senses_check(const skt_senses *senses, skt_error *error) {
    SKT_REQUIRE(senses, error);
    const skt_sight *sight = &senses->sight;
    SKT_TRY(skt_check_not_negative("senses.sight.range", sight->range, error));
    SKT_TRY(skt_check_not_negative("senses.sight.keep_range", sight->keep_range, error));
    if (sight->keep_range != 0 && sight->keep_range < sight->range) {
        return SKT_FAIL(error, SKT_INVALID, "senses.sight.keep_range (%g) is less than range (%g)",
                        sight->keep_range, sight->range);
    }
    SKT_TRY(skt_check_range("senses.sight.fov", sight->fov, 0, 360, error));
    SKT_TRY(skt_check_range("senses.sight.neck", sight->neck, 0, 180, error));
    if (sight->eye_height != SKT_DEFAULT) {
        SKT_TRY(skt_check_not_negative("senses.sight.eye_height", sight->eye_height, error));
    }
    SKT_TRY(skt_check_not_negative("senses.sight.awareness", sight->awareness, error));
    if (sight->far_awareness != SKT_DEFAULT) {
        SKT_TRY(skt_check_not_negative("senses.sight.awareness.far", sight->far_awareness, error));
    }
    SKT_TRY(skt_check_range("senses.sight.peripheral.fov", sight->peripheral.fov, 0, 360, error));
    SKT_TRY(
        skt_check_not_negative("senses.sight.peripheral.range", sight->peripheral.range, error));
    SKT_TRY(skt_check_not_negative("senses.hearing.range", senses->hearing.range, error));
    return skt_check_range("senses.forget", senses->forget, 0, INFINITY, error);
}

skt_crawl skt_crawl_scaled(skt_crawl crawl, double factor) {
    scale(&crawl.reach, factor);
    scale(&crawl.spacing, factor);
    return crawl;
}

skt_crawl skt_crawl_defaults(float units_per_metre) {
    skt_crawl crawl = {.floor = 1,
                       .wall = 1,
                       .ceiling = 1,
                       .chance = 0.1F,
                       .allowance = 0.25F,
                       .reach = 6,
                       .spacing = 1};
    return skt_crawl_scaled(crawl, units_per_metre);
}

skt_status skt_crawl_check(const skt_crawl *crawl, skt_error *error) {
    SKT_REQUIRE(crawl, error);
    const float cheapest = SKT_CHEAPEST_COST;
    const float dearest = SKT_DEAREST_COST;
    SKT_TRY(skt_check_range("crawl.mode", crawl->mode, 0, SKT_CRAWL_OFF, error));
    SKT_TRY(skt_check_range("crawl.floor", crawl->floor, cheapest, dearest, error));
    SKT_TRY(skt_check_range("crawl.wall", crawl->wall, cheapest, dearest, error));
    SKT_TRY(skt_check_range("crawl.ceiling", crawl->ceiling, cheapest, dearest, error));
    SKT_TRY(skt_check_range("crawl.chance", crawl->chance, 0, 1, error));
    SKT_TRY(skt_check_not_negative("crawl.allowance", crawl->allowance, error));
    SKT_TRY(skt_check_positive("crawl.reach", crawl->reach, error));
    return skt_check_positive("crawl.spacing", crawl->spacing, error);
}

const char *skt_move_name(skt_move move) {
    static const char *const names[] = {"walk",  "crouch", "jump",  "sprint_jump", "drop",
                                        "crawl", "launch", "climb", "fly",         "swim"};
    return (size_t)move < SKT_COUNT_OF(names) ? names[move] : NULL;
}

const char *skt_surface_name(skt_surface surface) {
    static const char *const names[] = {"air", "floor", "wall", "ceiling", "water"};
    return (size_t)surface < SKT_COUNT_OF(names) ? names[surface] : NULL;
}
