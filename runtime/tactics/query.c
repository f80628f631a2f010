#include "tactics/query.h"

// What a place that no route leads to gets for nearness: it comes after all the others.
static const float UNREACHED_TERM = -1000;

// A search goes this many times as far as it must, and a metre, so that a site is not asked about
// over and over.
static const float LOOK_AHEAD = 1.5F;

enum {
    RAY_WORK = 2,
    WAY_WORK = 2,
};

// Where routes start from.
typedef struct origin {
    bool exists;
    skt_site site;
    float gap; // from its landmark
    skt_distance_map *map;
} origin;

typedef struct task {
    const skt_query *query;
    skt_choice *choice;
    origin near_to, reachable_from;
    float top; // no score is higher
} task;

void skt_choice_free(skt_choice *choice) {
    SKT_FREE_ALL(choice->sites.items, choice->ratings, choice->chosen, choice->nearby_claims,
                 choice->best_first.keys);
    skt_distance_map_free(&choice->maps[0]);
    skt_distance_map_free(&choice->maps[1]);
}

// On a navmesh, the floor underneath beats any that is nearer, which may be the top of the ceiling.
static bool find_start(const skt_space *space, const skt_landmark *landmark, skt_site *site) {
    const float clear = 0.1F;
    skt_site_query anywhere = {landmark->feet, INFINITY, 0, SKT_ANY_SURFACE};
    skt_bvh_hit ground;
    if (space->ops->has_polygons &&
        skt_bvh_ray_down(space->bvh, skt_along(landmark->feet, landmark->up, clear), INFINITY,
                         &ground)) {
        anywhere.centre = ground.position;
    }
    return space->ops->sites->find(space, &anywhere, site);
}

static origin find_origin(const skt_query *query, const skt_landmark *landmark,
                          skt_distance_map *map) {
    origin start = {.map = map};
    map->count = 0;
    map->out_of_memory = false;
    start.exists = landmark->is_given && find_start(query->space, landmark, &start.site);
    if (start.exists) {
        start.gap = glms_vec3_distance(landmark->feet, start.site.feet);
        skt_start_distance_map(map, query->space, query->space->ops->sites, &start.site,
                               query->ball.centre,
                               query->is_bounded ? query->ball.radius : INFINITY);
    }
    return start;
}

static skt_connection connection_to(const task *self, const origin *start, const skt_site *site) {
    const skt_space *space = self->query->space;
    return start->exists ? space->ops->sites->connection(space, &start->site, site) : SKT_APART;
}

static void set_length(const task *self, skt_rating *rating, float length) {
    const skt_query *query = self->query;
    float term = 1 - (self->near_to.gap + length) / (2 * query->ball.radius);
    rating->length = length;
    rating->score = rating->fixed + query->near_to.weight * glm_max(term, UNREACHED_TERM);
}

static void estimate(const task *self, const skt_site *site, skt_rating *rating) {
    rating->is_measured = !self->query->near_to.is_given;
    if (!rating->is_measured) {
        set_length(self, rating, glms_vec3_distance(self->near_to.site.feet, site->feet));
    }
}

static void measure(const task *self, const skt_site *site, skt_rating *rating) {
    float length = INFINITY;
    rating->is_measured =
        connection_to(self, &self->near_to, site) == SKT_APART ||
        skt_measure_way(self->near_to.map, site, LOOK_AHEAD * rating->length + 1, &length);
    set_length(self, rating, glm_max(length, rating->length));
}

static skt_figure figure_at(const skt_query *query, const skt_site *site) {
    skt_figure figure = query->figure;
    figure.feet = site->feet;
    figure.up = site->surface == SKT_SURFACE_FLOOR ? SKT_UP : site->normal;
    return figure;
}

// One ray rules out most of what is in view, for less than refining or measuring it would cost.
static bool is_plainly_in_view(const task *self, const skt_site *site) {
    const skt_query *query = self->query;
    skt_figure figure = figure_at(query, site);
    figure.height = query->crouched_height > 0 ? query->crouched_height : figure.height;
    return query->hidden_from && skt_shows_head(query->hidden_from, &figure, &self->choice->rays);
}

static skt_verdict judge_by_rays(const task *self, const skt_site *site, skt_rating *rating) {
    const skt_query *query = self->query;
    uint32_t *rays = &self->choice->rays;
    skt_figure figure = figure_at(query, site);
    if (query->visible_from && !skt_is_in_sight(query->visible_from, &figure, rays)) {
        return SKT_VERDICT_OUT_OF_VIEW;
    }
    if (!query->hidden_from) {
        return SKT_VERDICT_OUTSCORED;
    }

    skt_figure crouched = figure;
    crouched.height = query->crouched_height;
    if (crouched.height > 0 && !skt_is_hidden(query->hidden_from, &crouched, rays)) {
        return SKT_VERDICT_IN_VIEW;
    }
    bool shows = !skt_is_hidden(query->hidden_from, &figure, rays);
    rating->crouches = shows && crouched.height > 0;
    return shows && !rating->crouches ? SKT_VERDICT_IN_VIEW : SKT_VERDICT_OUTSCORED;
}

static skt_verdict judge_dearly(const task *self, const skt_site *site, skt_rating *rating) {
    skt_verdict verdict = judge_by_rays(self, site, rating);
    float length = 0;
    if (verdict == SKT_VERDICT_OUTSCORED && self->query->reachable_from.is_given &&
        connection_to(self, &self->reachable_from, site) == SKT_MAYBE_JOINED) {
        skt_measure_way(self->reachable_from.map, site, INFINITY, &length);
    }
    return length < INFINITY ? verdict : SKT_VERDICT_UNREACHABLE;
}

static bool enqueue(const task *self, uint32_t index) {
    return skt_heap_push(&self->choice->best_first,
                         glm_max(self->top - self->choice->ratings[index].score, 0), index);
}

static bool enqueue_all(task *self) {
    const skt_query *query = self->query;
    skt_choice *choice = self->choice;
    for (uint32_t i = 0; i < choice->sites.count; i++) {
        const skt_site *site = &choice->sites.items[i];
        skt_rating *rating = &choice->ratings[i];
        if (rating->verdict != SKT_VERDICT_OUTSCORED) {
            continue;
        }
        if (query->reachable_from.is_given &&
            connection_to(self, &self->reachable_from, site) == SKT_APART) {
            rating->verdict = SKT_VERDICT_UNREACHABLE;
            continue;
        }
        estimate(self, site, rating);
        self->top = glm_max(self->top, rating->score);
    }

    bool ok = true;
    choice->best_first.count = 0;
    for (uint32_t i = 0; i < choice->sites.count && ok; i++) {
        ok = choice->ratings[i].verdict != SKT_VERDICT_OUTSCORED || enqueue(self, i);
    }
    return ok;
}

// Gives whether the site is still in the running, and has to queue again.
static bool consider(const task *self, uint32_t index) {
    skt_choice *choice = self->choice;
    const skt_site *site = &choice->sites.items[index];
    skt_rating *rating = &choice->ratings[index];
    if (!rating->is_screened && is_plainly_in_view(self, site)) {
        rating->verdict = SKT_VERDICT_IN_VIEW;
        return false;
    }
    rating->is_screened = true;
    if (site->is_rough) {
        skt_refine_site(self->query, choice, index);
        rating->is_screened = true;
        estimate(self, site, rating);
        choice->work += RAY_WORK;
        return rating->verdict == SKT_VERDICT_OUTSCORED;
    }

    // Measuring spares rays while the way is short. A long search is dearer than they are.
    bool is_long_way = rating->length > glms_vec3_distance(self->near_to.site.feet, site->feet) +
                                            self->query->ball.radius;
    if (!rating->has_passed_filters && (rating->is_measured || is_long_way)) {
        rating->verdict = (uint8_t)judge_dearly(self, site, rating);
        rating->has_passed_filters = rating->verdict == SKT_VERDICT_OUTSCORED;
        if (!rating->has_passed_filters) {
            return false;
        }
    }
    if (!rating->is_measured) {
        measure(self, site, rating);
        return true;
    }
    rating->verdict = SKT_VERDICT_CHOSEN;
    uint32_t place = choice->chosen_count++;
    for (; place > 0 && choice->ratings[choice->chosen[place - 1]].score < rating->score; place--) {
        choice->chosen[place] = choice->chosen[place - 1];
    }
    choice->chosen[place] = index;
    return false;
}

bool skt_choose_sites(const skt_query *query, skt_choice *choice) {
    if (choice->sites.count == 0 || !query->space->geometry) {
        return true;
    }
    task self = {query, choice, find_origin(query, &query->near_to, &choice->maps[0]),
                 .top = -INFINITY};
    bool is_shared = query->near_to.is_given && query->reachable_from.is_given &&
                     glms_vec3_eqv(query->near_to.feet, query->reachable_from.feet);
    self.reachable_from =
        is_shared ? self.near_to : find_origin(query, &query->reachable_from, &choice->maps[1]);

    bool ok = SKT_RESERVE(choice->chosen, choice->chosen_capacity, choice->sites.count) &&
              enqueue_all(&self);
    while (ok && choice->best_first.count > 0 && choice->chosen_count < query->count) {
        uint32_t index = skt_heap_pop(&choice->best_first);
        ok = !consider(&self, index) || enqueue(&self, index);
    }
    uint32_t ways = self.near_to.map->count + (is_shared ? 0 : self.reachable_from.map->count);
    choice->work += RAY_WORK * choice->rays + WAY_WORK * ways;
    return ok && !self.near_to.map->out_of_memory && !self.reachable_from.map->out_of_memory;
}

void skt_record_query(const skt_choice *choice, skt_query_record **record) {
    uint32_t count = choice->sites.count;
    if (!*record || (*record)->capacity < count) {
        uint32_t capacity = count + count / 4;
        skt_query_record *larger =
            skt_resize(*record, 1, sizeof *larger + capacity * sizeof *larger->sites);
        if (!larger) {
            return;
        }
        larger->capacity = capacity;
        *record = larger;
    }
    (*record)->count = count;
    (*record)->rays = choice->rays;
    for (uint32_t i = 0; i < count; i++) {
        const skt_site *site = &choice->sites.items[i];
        (*record)->sites[i] = (skt_judged_site){site->feet, choice->ratings[i].score, site->surface,
                                                choice->ratings[i].verdict};
    }
}

const char *skt_verdict_name(skt_verdict verdict) {
    static const char *const NAMES[SKT_VERDICT_COUNT] = {
        "chosen",  "outscored", "off_mesh",    "too_near", "too_far",
        "claimed", "rejected",  "unreachable", "in_view",  "out_of_view",
    };
    return (unsigned)verdict < SKT_VERDICT_COUNT ? NAMES[verdict] : NULL;
}
