#include "motion/rivalry.h"

#include "base/sorting.h"
#include "motion/ghost_line.h"

static const float HORIZON_SECONDS = 1.6F;
static const float PASSING_GAP = 0.35F;

// Whoever is moving across the line is expected to go on doing so for this long at most.
static const float DRIFT_SECONDS = 0.6F;

// With no way round, it slows so as to stop this far short, over about this long.
static const float STOPPING_GAP = 0.6F;
static const float BRAKING_SECONDS = 0.7F;

// It also slows for someone whom it is steering round, if it will reach them this soon.
static const float SWERVE_SECONDS = 0.5F;

enum {
    HORIZON_LEGS = 12,
    MOST_BLOCKERS = 8
};

typedef struct blocker {
    float left, right; // the offsets at which it can just be passed
    float ahead;       // along the line, between centres
    float gap;         // likewise, until the two are side by side
    float speed;       // along the line
    float seconds;     // until the gap has closed
    skt_line_pose at;
} blocker;

typedef struct outlook {
    const skt_race *race;
    const skt_actor *actor;
    const skt_environment *env;
    const skt_clock *clock;
    float rate, speed; // with no braking
    skt_line_pose line[HORIZON_LEGS + 1];
    blocker blockers[MOST_BLOCKERS]; // the soonest first
    uint32_t count;
} outlook;

static vec3s heading_of(const skt_line_pose *pose) {
    return glms_vec3_cross(pose->up, pose->right);
}

static skt_line_pose line_after(const outlook *view, float legs) {
    double seconds = (double)view->rate * HORIZON_SECONDS * legs / HORIZON_LEGS;
    return skt_line_at(view->race, view->env->frame, view->race->time + seconds);
}

// Finds the place on the line ahead that is nearest to a point, unless none is within `reach`.
static bool locate(const outlook *view, vec3s point, float reach, blocker *found) {
    float legs = -1;
    float travelled = 0;
    for (int i = 0; i < HORIZON_LEGS && view->line[i].run == view->line[i + 1].run; i++) {
        vec3s leg = glms_vec3_sub(view->line[i + 1].position, view->line[i].position);
        vec3s offset = glms_vec3_sub(point, view->line[i].position);
        float length = glms_vec3_norm(leg);
        float share = glm_clamp_zo(glms_vec3_dot(offset, leg) / glm_max(length * length, 1e-6F));
        float distance = glms_vec3_norm(skt_along(offset, leg, -share));
        if (distance < reach) {
            reach = distance;
            legs = (float)i + share;
            found->ahead = travelled + share * length;
        }
        travelled += length;
    }
    if (legs >= 0) {
        found->at = line_after(view, legs);
    }
    return legs >= 0;
}

static void consider(outlook *view, const skt_neighbour *other, float widest) {
    const skt_actor *actor = view->actor;
    float clearance = actor->radius + other->radius + PASSING_GAP;
    blocker found = {0};
    if (other->id == actor->id || !locate(view, other->position, widest + 2 * clearance, &found)) {
        return;
    }

    // Whoever is behind has to find its own way past.
    vec3s miss = glms_vec3_sub(other->position, found.at.position);
    float above = glms_vec3_dot(miss, found.at.up);
    float along = glms_vec3_dot(miss, heading_of(&found.at));
    if (above > actor->height || -above > other->height || fabsf(along) > clearance) {
        return;
    }

    found.ahead += along - glms_vec3_dot(view->race->error, heading_of(&view->line[0]));
    found.gap = found.ahead - clearance;
    vec3s velocity = skt_in_own_time(view->clock, other->velocity);
    found.speed = glms_vec3_dot(velocity, heading_of(&found.at));
    float own_speed = glm_max(view->speed, view->rate * glms_vec3_norm(found.at.velocity));
    found.seconds = glm_max(found.gap, 0) / glm_max(own_speed - found.speed, 1e-3F);
    if (found.seconds > HORIZON_SECONDS) {
        return;
    }

    float aside = glms_vec3_dot(miss, found.at.right);
    float drift = glms_vec3_dot(velocity, found.at.right) * glm_min(found.seconds, DRIFT_SECONDS);
    found.left = aside + glm_min(drift, 0) - clearance;
    found.right = aside + glm_max(drift, 0) + clearance;
    SKT_RANK(view->blockers, view->count, MOST_BLOCKERS, seconds, found);
}

static void look_ahead(outlook *view) {
    const skt_actor *actor = view->actor;
    const skt_grid *grid = view->env->grid;
    float reach = 0;
    for (int i = 0; i <= HORIZON_LEGS; i++) {
        view->line[i] = line_after(view, (float)i);
        reach = glm_max(reach, glms_vec3_distance(view->line[i].position, actor->position));
    }
    view->speed = view->rate * glms_vec3_norm(view->line[0].velocity);

    float widest = fabsf(view->race->offset) + view->race->width;
    reach += widest + actor->radius + grid->largest_radius + PASSING_GAP;
    skt_grid_scan scan = skt_grid_scan_near(grid, actor->position, reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            consider(view, item, widest);
        }
    }
}

static bool stands_in(const outlook *view, const blocker *each, float lane) {
    float possible = skt_lane_within_walls(&each->at, lane, view->actor, view->env->bvh);
    return possible > each->left && possible < each->right;
}

// How long a lane stays free; below 0 if the way to it is across someone who is alongside.
static float free_seconds(const outlook *view, float lane) {
    float seconds = INFINITY;
    for (uint32_t i = 0; i < view->count; i++) {
        const blocker *each = &view->blockers[i];
        float middle = (each->left + each->right) / 2;
        if (each->gap <= 0 && (view->race->steer < middle) != (lane < middle)) {
            return -1;
        }
        if (each->seconds < seconds && stands_in(view, each, lane)) {
            seconds = each->seconds;
        }
    }
    return seconds;
}

// Its own lane if that is free. Otherwise the one that is free for longest, and of those the
// nearest to where it has steered already, so that it does not change its mind.
static float choose_lane(const outlook *view) {
    const skt_race *race = view->race;
    float best = race->offset;
    float longest = free_seconds(view, best);
    if (longest == INFINITY) {
        return best;
    }
    for (uint32_t i = 0; i <= 2 * view->count; i++) {
        float lane = race->steer;
        if (i < 2 * view->count) {
            lane = i % 2 ? view->blockers[i / 2].left : view->blockers[i / 2].right;
        }
        float seconds = fabsf(lane - race->offset) <= race->width ? free_seconds(view, lane) : -1;
        bool is_nearer = fabsf(lane - race->steer) < fabsf(best - race->steer);
        if (seconds > longest || (seconds == longest && is_nearer)) {
            best = lane;
            longest = seconds;
        }
    }
    return best;
}

static float safe_pace(const outlook *view, float lane) {
    float pace = 1;
    for (uint32_t i = 0; i < view->count; i++) {
        const blocker *each = &view->blockers[i];
        bool is_swept = glm_max(lane, view->race->steer) > each->left + PASSING_GAP / 2 &&
                        glm_min(lane, view->race->steer) < each->right - PASSING_GAP / 2;
        bool is_too_late = is_swept && each->seconds < SWERVE_SECONDS;
        if (each->ahead > 0 && (is_too_late || stands_in(view, each, lane))) {
            float speed = each->speed + (each->gap - STOPPING_GAP) / BRAKING_SECONDS;
            pace = glm_min(pace, speed / glm_max(view->speed, 0.1F));
        }
    }
    return glm_max(pace, 0);
}

// The band pulls its hardest at this lead.
static const double FULL_STRETCH_SECONDS = 2;

enum {
    BAND_PROBES = 32
};

static float distance_at(const skt_race *race, const skt_frame *frame, double time, vec3s point) {
    return glms_vec3_distance(
        skt_point_in(frame, skt_ghost_sample(race->ghost, time, race->loop).position), point);
}

void skt_track_rival(skt_mover *self, const skt_registry *registry, const skt_frame *frame) {
    if (!skt_is_racing(self)) {
        return;
    }
    skt_race *race = &self->race;
    const skt_actor *target = skt_registry_actor(registry, race->band_target);
    if (!target) {
        race->band_time = race->time;
        return;
    }

    // Only leads of a few seconds matter, so only that stretch is searched, and then more finely.
    double best = race->time;
    double span = 2 * FULL_STRETCH_SECONDS;
    for (int round = 0; round < 2; round++) {
        double centre = best;
        float least = INFINITY;
        for (int i = 0; i <= BAND_PROBES; i++) {
            double time = centre + span * (2.0 * i / BAND_PROBES - 1);
            float distance = distance_at(race, frame, time, target->position);
            best = distance < least ? time : best;
            least = glm_min(least, distance);
        }
        span *= 2.0 / BAND_PROBES;
    }
    race->band_time =
        race->loop ? best : skt_fmin(skt_fmax(best, 0), skt_ghost_duration(race->ghost));
}

float skt_band_pace(const skt_race *race) {
    double lead = (race->time - race->band_time) / FULL_STRETCH_SECONDS;
    return 1 - race->band_strength * glm_clamp((float)lead, -1, 1);
}

skt_reaction skt_react(const skt_race *race, float rate, const skt_actor *actor,
                       const skt_environment *env, const skt_clock *clock) {
    outlook view = {race, actor, env, clock, .rate = rate * skt_band_pace(race)};
    look_ahead(&view);
    float lane = choose_lane(&view);
    return (skt_reaction){lane, safe_pace(&view, lane)};
}
