// The public calls that choose a place.
#include "skitter/tactics.h"

#include "api/check.h"
#include "entity/body.h"
#include "sim/views.h"

static const float DEFAULT_RADIUS = 10;
static const float USUAL_SPACINGS = 8; // to the radius
static const float MOST_SPACINGS = 64;
static const float LEAST_LENGTH = 0.01F; // metres
static const float LONGEST_RADIUS = 1e4F;
static const float MOST_SCORE = 1e9F;

// A point this near to the ground is where someone stands, with an eye so high; in metres.
static const float ON_THE_GROUND = 0.1F;
static const float STANDING_HEIGHT = 1.8F;

// In the units of a route's work.
static const float WORK_PER_SECOND = 3e5F;

// A query, with all that it points to.
typedef struct accepted_query {
    skt_query query;
    skt_body body;
    skt_space space;
    skt_eye hidden_from, visible_from;
} accepted_query;

skt_query_def skt_query_defaults(const skt_world *world) {
    const skt_preference unused = {.weight = 1};
    return (skt_query_def){.radius = DEFAULT_RADIUS * skt_units_per_metre(world),
                           .spacing = SKT_DEFAULT,
                           .distance.max = INFINITY,
                           .height = SKT_DEFAULT,
                           .prefer = {unused, unused, unused, unused},
                           .count = 1};
}

static bool is_given(skt_subject subject) {
    return subject.entity != SKT_NO_ENTITY || subject.point;
}

static skt_status accept_subject(const skt_world *world, const char *name, skt_subject subject,
                                 skt_landmark *landmark, skt_error *error) {
    *landmark = (skt_landmark){is_given(subject), .up = SKT_UP};
    if (subject.entity == SKT_NO_ENTITY) {
        return subject.point ? skt_accept_point(world, name, *subject.point, &landmark->feet, error)
                             : SKT_OK;
    }
    skt_parts found;
    SKT_TRY(skt_find_entity(world, subject.entity, &found, error));
    const skt_actor *actor = found.actor;
    *landmark = (skt_landmark){true, actor->position, actor->up,
                               skt_direction_or(skt_flat(actor->facing), SKT_ZERO)};
    return SKT_OK;
}

static skt_status accept_preference(const skt_world *world, const char *name, skt_preference given,
                                    skt_landmark *landmark, skt_error *error) {
    SKT_TRY(accept_subject(world, name, given.subject, landmark, error));
    landmark->weight = landmark->is_given ? given.weight : 0;
    return skt_check_range("a preference's weight", given.weight, 0, 1e6, error);
}

// The scene is up to date.
static skt_status accept_eye(const skt_world *world, const char *name, skt_subject subject,
                             skt_eye *eye, skt_error *error) {
    skt_landmark where;
    SKT_TRY(accept_subject(world, name, subject, &where, error));
    if (subject.entity != SKT_NO_ENTITY) {
        *eye = skt_eye_in_slot(world, skt_registry_find(&world->entities.registry, subject.entity));
        return SKT_OK;
    }
    const skt_bvh *bvh = world->scene.bvh;
    skt_bvh_hit ground;
    bool stands = skt_is_2d(&world->frame)
                      ? where.feet.y < ON_THE_GROUND
                      : bvh && skt_bvh_ray_down(bvh, skt_along(where.feet, SKT_UP, ON_THE_GROUND),
                                                2 * ON_THE_GROUND, &ground);
    skt_actor watcher = {
        .position = where.feet, .up = SKT_UP, .height = stands ? STANDING_HEIGHT : 0};
    *eye = skt_watching_eye(&watcher, NULL, bvh, &world->scene.sight_areas);
    return SKT_OK;
}

static skt_status accept_ball(const skt_world *world, const skt_query_def *def, skt_query *query,
                              skt_error *error) {
    skt_landmark around;
    SKT_TRY(accept_subject(world, "around", def->around, &around, error));
    if (!around.is_given && !def->points) {
        return SKT_FAIL(error, SKT_INVALID, "a query needs around, or points of its own");
    }
    float metre = world->frame.units_per_metre;
    SKT_TRY(skt_check_range("radius", def->radius, LEAST_LENGTH * metre, LONGEST_RADIUS * metre,
                            error));
    float spacing = def->spacing == SKT_DEFAULT ? def->radius / USUAL_SPACINGS : def->spacing;
    SKT_TRY(skt_check_range("spacing", spacing, def->radius / MOST_SPACINGS, LONGEST_RADIUS * metre,
                            error));
    query->is_bounded = around.is_given;
    query->ball =
        (skt_site_query){around.feet, def->radius / metre, glm_max(spacing / metre, LEAST_LENGTH),
                         def->kinds ? def->kinds : 1U << SKT_SURFACE_FLOOR};
    return def->kinds & ~SKT_ANY_SURFACE
               ? SKT_FAIL(error, SKT_INVALID, "kinds has a bit that is no surface's")
               : SKT_OK;
}

static skt_status accept_points(skt_world *world, const skt_query_def *def, skt_query *query,
                                skt_error *error) {
    SKT_REQUIRE(def->points || (def->point_count == 0 && !def->scores), error);
    if (def->point_count > SKT_MAX_CANDIDATES) {
        return SKT_FAIL(error, SKT_LIMIT, "a query takes at most %d points", SKT_MAX_CANDIDATES);
    }
    if (!SKT_RESERVE(world->query_points, world->query_point_capacity, def->point_count + 1)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        SKT_TRY(skt_accept_point(world, "each of points", def->points[i], &world->query_points[i],
                                 error));
        if (def->scores && def->scores[i] != -INFINITY) {
            SKT_TRY(skt_check_range("a score", def->scores[i], -MOST_SCORE, MOST_SCORE, error));
        }
    }
    query->points = def->points ? world->query_points : NULL;
    query->point_count = def->point_count;
    query->scores = def->scores;
    return SKT_OK;
}

static skt_status accept_preferences(const skt_world *world, const skt_query_def *def,
                                     skt_query *query, skt_error *error) {
    if (def->prefer.behind.subject.entity == SKT_NO_ENTITY && def->prefer.behind.subject.point) {
        return SKT_FAIL(error, SKT_INVALID, "prefer.behind needs an entity; a point has no back");
    }
    SKT_TRY(accept_preference(world, "prefer.near", def->prefer.near_to, &query->near_to, error));
    SKT_TRY(
        accept_preference(world, "prefer.far_from", def->prefer.far_from, &query->far_from, error));
    SKT_TRY(accept_preference(world, "prefer.behind", def->prefer.behind, &query->behind, error));
    return accept_preference(world, "prefer.above", def->prefer.above, &query->above, error);
}

static skt_status accept_distance(const skt_world *world, const skt_query_def *def,
                                  skt_query *query, skt_error *error) {
    SKT_TRY(
        accept_subject(world, "distance.from", def->distance.from, &query->measured_from, error));
    SKT_TRY(skt_check_not_negative("distance.min", def->distance.min, error));
    SKT_TRY(skt_check_range("distance.max", def->distance.max, def->distance.min, INFINITY, error));
    query->least_distance = skt_length_in(&world->frame, def->distance.min);
    query->most_distance = skt_length_in(&world->frame, def->distance.max);
    return SKT_OK;
}

static skt_status accept_watchers(const skt_world *world, const skt_query_def *def,
                                  accepted_query *self, skt_error *error) {
    skt_query *query = &self->query;
    query->figure = skt_figure_of(world, self->body.radius, self->body.height);
    query->crouched_height = self->body.crouch;
    if (def->height != SKT_DEFAULT) {
        SKT_TRY(skt_check_positive("height", def->height, error));
        SKT_TRY(skt_accept_length(world, "height", def->height, &query->figure.height, error));
        query->crouched_height = 0;
    }
    if (is_given(def->hidden_from)) {
        SKT_TRY(accept_eye(world, "hidden_from", def->hidden_from, &self->hidden_from, error));
        query->hidden_from = &self->hidden_from;
    }
    if (is_given(def->visible_from)) {
        SKT_TRY(accept_eye(world, "visible_from", def->visible_from, &self->visible_from, error));
        query->visible_from = &self->visible_from;
    }
    return SKT_OK;
}

// A level with no such surface gives a space that has no geometry, and so no sites.
static skt_status accept_space(skt_world *world, const skt_query_def *def, accepted_query *self,
                               skt_error *error) {
    skt_body given = def->body ? *def->body : skt_body_defaults(world->frame.units_per_metre);
    if (def->agent != SKT_NO_ENTITY) {
        skt_body own;
        SKT_TRY(skt_agent_get_body(world, def->agent, &own, error));
        uint32_t slot = skt_registry_find(&world->entities.registry, def->agent);
        own = world->entities.movers[slot].is_aloft ? own : skt_body_on_foot(own);
        given = def->body ? given : own;
    }
    skt_status status =
        skt_accept_space(world, &given, def->kinds, &self->body, &self->space, error);
    if (status == SKT_OFF_MESH) {
        self->space = (skt_space){0};
    }
    return status == SKT_OFF_MESH ? SKT_OK : status;
}

static skt_status accept_query(skt_world *world, const skt_query_def *def, accepted_query *self,
                               skt_error *error) {
    skt_query *query = &self->query;
    *query = (skt_query){.space = &self->space,
                         .agent = def->agent,
                         .claims = def->ignores_claims ? NULL : &world->entities.claims,
                         .count = def->count};
    SKT_TRY(skt_check_range("count", def->count, 1, UINT32_MAX, error));
    SKT_TRY(accept_ball(world, def, query, error));
    SKT_TRY(accept_points(world, def, query, error));
    SKT_TRY(accept_preferences(world, def, query, error));
    SKT_TRY(accept_distance(world, def, query, error));
    SKT_TRY(accept_subject(world, "reachable_from", def->reachable_from, &query->reachable_from,
                           error));
    SKT_TRY(accept_space(world, def, self, error));
    return accept_watchers(world, def, self, error);
}

static skt_status begin_spots(skt_world *world, uint32_t count, skt_spots *spots,
                              skt_error *error) {
    if (!SKT_RESERVE(world->spots, world->spot_capacity, count)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *spots = (skt_spots){world->spots, count};
    return SKT_OK;
}

// `indices` may be NULL, for all of them.
static skt_status give_spots(skt_world *world, const uint32_t *indices, uint32_t count,
                             skt_spots *spots, skt_error *error) {
    const skt_choice *choice = &world->choice;
    SKT_TRY(begin_spots(world, count, spots, error));
    spots->candidates = choice->sites.count;
    spots->rays = choice->rays;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = indices ? indices[i] : i;
        const skt_site *site = &choice->sites.items[index];
        const skt_rating *rating = &choice->ratings[index];
        world->spots[i] = (skt_spot){skt_point_out(&world->frame, site->feet),
                                     skt_direction_out(&world->frame, site->normal),
                                     site->surface,
                                     rating->score,
                                     rating->verdict,
                                     index,
                                     rating->crouches};
    }

    // The game's own queries are in no replay, so they may not put off an agent's.
    if (world->hook.agent != SKT_NO_ENTITY && world->query_work < UINT32_MAX - choice->work) {
        world->query_work += choice->work;
    }
    return SKT_OK;
}

skt_status skt_world_list_candidates(skt_world *world, const skt_query_def *def, skt_spots *spots,
                                     skt_error *error) {
    SKT_REQUIRE(world && def && spots, error);
    accepted_query self;
    SKT_TRY(accept_query(world, def, &self, error));
    self.query.refines_all = true;
    if (!skt_rate_sites(&self.query, &world->choice)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return give_spots(world, NULL, world->choice.sites.count, spots, error);
}

skt_status skt_world_query(skt_world *world, const skt_query_def *def, skt_spots *spots,
                           skt_error *error) {
    SKT_REQUIRE(world && def && spots, error);
    accepted_query self;
    SKT_TRY(accept_query(world, def, &self, error));
    skt_choice *choice = &world->choice;
    if (!skt_rate_sites(&self.query, choice) || !skt_choose_sites(&self.query, choice)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (def->agent != SKT_NO_ENTITY) {
        uint32_t slot = skt_registry_find(&world->entities.registry, def->agent);
        skt_record_query(choice, &world->entities.brains[slot]->last_query);
    }
    return give_spots(world, choice->chosen, choice->chosen_count, spots, error);
}

// Agents think in id order, so each step goes on from the first that the last one had to refuse.
bool skt_world_can_query(skt_world *world) {
    if (!world || world->hook.agent == SKT_NO_ENTITY) {
        return world != NULL;
    }
    if (world->hook.agent < world->planner.first_to_query) {
        return false;
    }
    bool has_budget = (float)world->query_work < WORK_PER_SECOND * world->clock.dt;
    if (!has_budget && world->first_refused == SKT_NO_ENTITY) {
        world->first_refused = world->hook.agent;
    }
    return has_budget;
}

skt_status skt_agent_get_last_query(skt_world *world, skt_entity agent, skt_spots *spots,
                                    skt_error *error) {
    SKT_REQUIRE(spots, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_query_record *record = self.brain->last_query;
    SKT_TRY(begin_spots(world, record ? record->count : 0, spots, error));
    spots->candidates = spots->count;
    spots->rays = record ? record->rays : 0;
    for (uint32_t i = 0; record && i < record->count; i++) {
        const skt_judged_site *site = &record->sites[i];
        world->spots[i] = (skt_spot){.position = skt_point_out(&world->frame, site->feet),
                                     .surface = site->surface,
                                     .score = site->score,
                                     .verdict = site->verdict,
                                     .index = i};
    }
    return SKT_OK;
}

skt_status skt_entity_is_hidden(skt_world *world, skt_entity entity, skt_subject watcher,
                                bool *is_hidden, skt_error *error) {
    SKT_REQUIRE(is_hidden && is_given(watcher), error);
    skt_parts self;
    skt_eye eye;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_check_watcher(world, watcher.entity, entity, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    SKT_TRY(accept_eye(world, "the watcher", watcher, &eye, error));
    skt_figure figure = skt_figure_of(world, self.actor->radius, self.actor->height);
    figure.feet = self.actor->position;
    figure.up = self.actor->up;
    uint32_t rays = 0;
    *is_hidden = skt_is_hidden(&eye, &figure, &rays);
    return SKT_OK;
}
