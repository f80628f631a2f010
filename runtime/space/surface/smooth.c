// Pulls a chain taut. Its development tells which stretches are slack, and where they should go. A
// stretch that cannot go there is split, and its parts are tried.
#include "space/surface/smooth.h"

#include "space/surface/refraction.h"

enum {
    DEEPEST_SPLIT = 32,
    LEAST_PASSES = 2,
    ENOUGH_WORK = 12000, // after which a very long chain has no more
    CORNER_TRIES = 3,
    SHORT_STRETCH = 24, // in points, as is the next
    LONGEST_LEG = 64,
};

// Where each round splits a stretch, as a share of it, so that it cuts corners that the last left.
static const float SPLITS[] = {0.5F, 0.38F, 0.62F};

// As shares of the cost: what a cut has to save, and a pass if there is to be another.
static const double LEAST_SAVING = 1e-4;
static const double WORTH_A_PASS = 0.0025;

// In radii: the slack that is worth a try and that makes a corner, how far a guess may be from the
// surface, and the shortest leg that is worth a ray.
static const float LEAST_SLACK = 0.04F;
static const float CORNER_SLACK = 0.1F;
static const float GUESS_ERROR = 0.4F;
static const float WORTH_A_RAY = 3;

// A crease that the line crosses at less than this sine gives no good place to cross it.
static const float GLANCING = 0.3F;

typedef struct stretch {
    uint32_t first, last;
    vec3s start, direction; // of the line between its ends, in the development
    uint32_t farthest;      // from that
    float bend;             // how far
    float slack;            // how much longer it is than the line
    uint32_t creases;
} stretch;

typedef struct smoother {
    skt_crawl_query *query;
    const skt_chain *old;
    skt_chain *taut;
    skt_rolled_point *rolled;
    bool is_uneven; // in its costs, so that the shortest way need not be the cheapest
} smoother;

static void develop(const smoother *self) {
    const skt_chain_point *points = self->old->points;
    skt_rolled_point *rolled = self->rolled;
    rolled[0] = (skt_rolled_point){skt_begin_development(points[0].contact)};
    for (uint32_t i = 1; i < self->old->count; i++) {
        rolled[i].at = skt_develop(&rolled[i - 1].at, points[i - 1].contact, points[i].contact);
        rolled[i].length = rolled[i - 1].length +
                           glms_vec3_distance(rolled[i - 1].at.position, rolled[i].at.position);
        rolled[i].creases = rolled[i - 1].creases + !glms_vec3_eq(rolled[i].at.crease, 0);
    }
    self->query->work += self->old->count / 4;
}

static inline float leftwards(const stretch *part, vec3s vector) {
    return part->direction.x * vector.z - part->direction.z * vector.x;
}

static inline float offset_of(const smoother *self, const stretch *part, uint32_t point) {
    return leftwards(part, glms_vec3_sub(self->rolled[point].at.position, part->start));
}

static stretch measure(const smoother *self, uint32_t first, uint32_t last) {
    const skt_rolled_point *rolled = self->rolled;
    vec3s chord = glms_vec3_sub(rolled[last].at.position, rolled[first].at.position);
    stretch part = {
        .first = first,
        .last = last,
        .start = rolled[first].at.position,
        .direction = skt_direction_or(chord, skt_xyz(1, 0, 0)),
        .farthest = first + 1,
        .slack = rolled[last].length - rolled[first].length - glms_vec3_norm(chord),
        .creases = rolled[last].creases - rolled[first].creases,
    };
    for (uint32_t i = first + 1; i < last; i++) {
        float bend = fabsf(offset_of(self, &part, i));
        part.farthest = bend > part.bend ? i : part.farthest;
        part.bend = glm_max(bend, part.bend);
    }
    self->query->work += 1 + (last - first) / SKT_GLANCES_PER_WORK;
    return part;
}

// The next point that is at either end of a step over a crease, or else the last.
static uint32_t next_by_crease(const smoother *self, const stretch *part, uint32_t point) {
    const skt_rolled_point *rolled = self->rolled;
    do {
        point++;
    } while (point < part->last && rolled[point + 1].creases == rolled[point - 1].creases);
    return point;
}

// Where a point comes to, if it slides along its crease until it is on the line.
static vec3s slid(const smoother *self, const stretch *part, uint32_t index) {
    const skt_rolled_point *rolled = &self->rolled[index];
    skt_surface_contact contact = self->old->points[index].contact;
    if (index == part->first || index == part->last) {
        return contact.centre;
    }
    vec3s way = rolled->creases > rolled[-1].creases ? rolled->at.crease : rolled[1].at.crease;
    if (fabsf(leftwards(part, way)) < GLANCING) {
        way = skt_xyz(-part->direction.z, 0, part->direction.x);
    }
    return skt_along(contact.centre, skt_onto_surface(&rolled->at, contact.normal, way),
                     -offset_of(self, part, index) / leftwards(part, way));
}

// Most lines that fail do so at a wall, which a ray for each face finds soonest.
static bool is_walled_off(const smoother *self, const stretch *part) {
    const skt_crawl_sphere *sphere = &self->query->graph->sphere;
    vec3s from = slid(self, part, part->first);
    for (uint32_t i = part->first; i < part->last;) {
        i = next_by_crease(self, part, i);
        vec3s to = slid(self, part, i);
        if (glms_vec3_distance(from, to) > WORTH_A_RAY * sphere->radius) {
            self->query->work += SKT_QUERY_WORK / 2;
            if (skt_bvh_blocked(sphere->bvh, from, to, SKT_ALL_LAYERS)) {
                return true;
            }
        }
        from = to;
    }
    return false;
}

static bool settle(const smoother *self, vec3s guess, skt_surface_contact *contact) {
    const skt_crawl_sphere *sphere = &self->query->graph->sphere;
    self->query->work += SKT_QUERY_WORK;
    return skt_project(sphere, guess, (1 + GUESS_ERROR) * sphere->radius, contact) &&
           glms_vec3_distance(guess, contact->centre) <= GUESS_ERROR * sphere->radius;
}

// The creases' sides are not known, so the point that slides farthest is the likeliest to fall off.
static bool falls_off(const smoother *self, const stretch *part) {
    uint32_t farthest = part->first;
    float most = self->query->graph->sphere.radius;
    for (uint32_t i = next_by_crease(self, part, part->first); i < part->last;
         i = next_by_crease(self, part, i)) {
        float offset = fabsf(offset_of(self, part, i));
        farthest = offset > most ? i : farthest;
        most = glm_max(offset, most);
    }
    skt_surface_contact unused;
    return farthest != part->first && !settle(self, slid(self, part, farthest), &unused);
}

static bool follow_line(const smoother *self, const stretch *part, double limit) {
    skt_crawl_query *query = self->query;
    skt_chain *taut = self->taut;
    float longest_step = SKT_LONGEST_CRAWL_STEP * query->graph->sphere.radius;
    uint32_t next = next_by_crease(self, part, part->first);
    vec3s next_guess = slid(self, part, next);
    while (next < part->last) {
        vec3s guess = next_guess;
        next = next_by_crease(self, part, next);
        next_guess = slid(self, part, next);
        vec3s here = taut->points[taut->count - 1].contact.centre;
        if (glms_vec3_distance(here, next_guess) <= longest_step) {
            continue;
        }
        skt_surface_contact contact;
        if (!settle(self, guess, &contact) || !skt_chain_walk(query, taut, contact, limit)) {
            return false;
        }
    }
    return skt_chain_walk(query, taut, self->old->points[part->last].contact, limit);
}

static bool cut(const smoother *self, const stretch *part) {
    const skt_chain_point *first = &self->old->points[part->first];
    const skt_chain_point *last = &self->old->points[part->last];
    skt_chain *taut = self->taut;
    uint32_t count = taut->count;
    double limit = taut->points[count - 1].cost + (last->cost - first->cost) * (1 - LEAST_SAVING);
    if (!is_walled_off(self, part) && !falls_off(self, part) && follow_line(self, part, limit)) {
        return true;
    }
    taut->count = count;

    // The best way may be over other faces.
    bool is_worth_a_walk =
        part->last - part->first <= (self->is_uneven ? LONGEST_LEG : SHORT_STRETCH);
    return part->creases > 0 && is_worth_a_walk &&
           skt_chain_walk(self->query, taut, last->contact, limit);
}

static bool is_slack(const smoother *self, const stretch *part, float radii) {
    return part->last > part->first + 1 && part->slack >= radii * self->query->graph->sphere.radius;
}

static bool may_be_cut(const smoother *self, const stretch *part) {
    return is_slack(self, part, LEAST_SLACK) ||
           (self->is_uneven && part->creases > 0 && part->last > part->first + 1);
}

static void cut_stretches(const smoother *self, float share) {
    uint32_t ends[DEEPEST_SPLIT] = {self->old->count - 1};
    uint32_t first = 0;
    for (int top = 0; top >= 0 && first < ends[0] && !self->query->out_of_memory;) {
        uint32_t last = ends[top];
        stretch part = measure(self, first, last);
        if (!may_be_cut(self, &part) || top + 1 == DEEPEST_SPLIT) {
            skt_chain_copy(self->query, self->old, first, last, self->taut);
        } else if (!cut(self, &part)) {
            ends[++top] = first + 1 + (uint32_t)(share * (float)(last - first - 1));
            continue;
        }
        first = last;
        top--;
    }
}

// In the development; or else the chain's end. It looks only so far ahead, to stay linear.
static uint32_t next_corner(const smoother *self, uint32_t from) {
    uint32_t end = self->old->count - 1;
    stretch part = measure(self, from, end - from > LONGEST_LEG ? from + LONGEST_LEG : end);
    while (is_slack(self, &part, CORNER_SLACK)) {
        part = measure(self, from, part.farthest);
    }
    return part.last;
}

// Tries ever smaller cuts. Gives the last point of the old chain that has been dealt with.
static uint32_t cut_corner(const smoother *self, uint32_t done, uint32_t corner, uint32_t after) {
    uint32_t before = corner - done;
    for (int i = 0; i < CORNER_TRIES && before > 0; i++) {
        stretch part = measure(self, corner - before, corner + after);
        if (!is_slack(self, &part, LEAST_SLACK)) {
            break;
        }
        skt_chain_copy(self->query, self->old, done, part.first, self->taut);
        done = part.first;
        if (cut(self, &part)) {
            return part.last;
        }
        before = (before + 1) / 2;
        after = (after + 1) / 2;
    }
    return done;
}

static void cut_corners(const smoother *self) {
    uint32_t end = self->old->count - 1;
    uint32_t done = 0;
    for (uint32_t corner = next_corner(self, 0); corner < end;) {
        uint32_t next = next_corner(self, corner);
        done = cut_corner(self, done, corner, next < end ? (next - corner + 1) / 2 : end - corner);
        corner = next;
    }
    skt_chain_copy(self->query, self->old, done, end, self->taut);
}

static double cost_of(const skt_chain *chain) {
    return chain->points[chain->count - 1].cost;
}

typedef enum pass_kind {
    CUT_STRETCHES,
    CUT_CORNERS,
    REFRACT,
} pass_kind;

static void make_pass(skt_crawl_search *search, pass_kind kind, float share) {
    skt_crawl_query *query = &search->query;
    skt_chain old = search->chain;
    query->out_of_memory |= !SKT_RESERVE(search->rolled, search->rolled_capacity, old.count);
    if (query->out_of_memory || !skt_chain_start(query, &search->spare, old.points[0].contact)) {
        return;
    }
    smoother self = {query, &old, &search->spare, search->rolled,
                     query->dearest != query->cheapest};
    if (kind == REFRACT) {
        skt_refract_chain(query, &old, self.taut);
    } else if (kind == CUT_STRETCHES) {
        develop(&self);
        cut_stretches(&self, share);
    } else {
        develop(&self);
        cut_corners(&self);
    }
    search->chain = search->spare;
    search->spare = old;
    skt_chain_keep_to_faces(query, &search->chain);
}

bool skt_smooth_chain(skt_crawl_search *search) {
    skt_crawl_query *query = &search->query;
    uint64_t most_work = query->work + ENOUGH_WORK;
    skt_chain_keep_to_faces(query, &search->chain);
    for (size_t pass = 0; pass < 2 * SKT_COUNT_OF(SPLITS); pass++) {
        double cost = cost_of(&search->chain);
        make_pass(search, pass % 2 ? CUT_CORNERS : CUT_STRETCHES, SPLITS[pass / 2]);
        if (query->dearest != query->cheapest) {
            make_pass(search, REFRACT, 0);
        }
        bool has_paid = cost_of(&search->chain) < cost * (1 - WORTH_A_PASS);
        if (pass + 1 >= LEAST_PASSES && (!has_paid || query->work > most_work)) {
            break;
        }
    }
    return !query->out_of_memory;
}
