// What makes a ghost a rival: it steers round whoever is in its way, and keeps near its target.
#include "motion/race.h"

static const float HORIZON_SECONDS = 1.6F;
static const float PASSING_GAP = 0.35F;
enum {
    HORIZON_LEGS = 12,
    MOST_BLOCKERS = 8
};

// With no way round, it slows so as to stop this far short, over about this long.
static const float STOPPING_GAP = 0.6F;
static const float BRAKING_SECONDS = 0.7F;

// The rubber band pulls its hardest at this lead.
static const double FULL_STRETCH_SECONDS = 2;
enum {
    BAND_PROBES = 32
};

typedef struct blocker {
    float aside;     // how far right of the line it will be
    float clearance; // between centres, to pass it
    float ahead;     // along the line
    skt_line_pose at;
} blocker;

typedef struct outlook {
    skt_line_pose line[HORIZON_LEGS + 1];
    blocker blockers[MOST_BLOCKERS];
    uint32_t count;
} outlook;

// Finds where the line and the other will be closest, if both keep their pace.
static blocker foresee(const outlook *view, const skt_neighbour *other, vec3s *miss) {
    const float leg_seconds = HORIZON_SECONDS / HORIZON_LEGS;
    blocker found = {0};
    float least = INFINITY;
    float travelled = 0;
    for (int i = 0; i < HORIZON_LEGS && view->line[i].run == view->line[i + 1].run; i++) {
        vec3s leg = glms_vec3_sub(view->line[i + 1].position, view->line[i].position);
        vec3s start =
            glms_vec3_sub(skt_along(other->position, other->velocity, (float)i * leg_seconds),
                          view->line[i].position);
        vec3s change = skt_along(glms_vec3_negate(leg), other->velocity, leg_seconds);
        float share =
            glm_clamp_zo(-glms_vec3_dot(start, change) / glm_max(glms_vec3_norm2(change), 1e-6F));
        vec3s offset = skt_along(start, change, share);
        if (glms_vec3_norm2(offset) < least) {
            least = glms_vec3_norm2(offset);
            *miss = offset;
            found.at = view->line[i];
            found.at.position = skt_along(found.at.position, leg, share);
            found.ahead = travelled + share * glms_vec3_norm(leg);
        }
        travelled += glms_vec3_norm(leg);
    }
    return found;
}

static void consider(outlook *view, const skt_figure *figure, const skt_neighbour *other,
                     float widest) {
    // Whoever is behind has to find its own way past.
    float clearance = figure->radius + other->radius + PASSING_GAP;
    vec3s heading = glms_vec3_cross(view->line[0].up, view->line[0].right);
    vec3s offset = glms_vec3_sub(other->position, figure->position);
    if (other->id == figure->id || (glms_vec3_dot(offset, heading) < -clearance &&
                                    glms_vec3_norm(offset) < 4 * widest + 8 * clearance)) {
        return;
    }

    vec3s miss = skt_xyz(INFINITY, 0, 0);
    blocker found = foresee(view, other, &miss);
    if (!(glms_vec3_norm(miss) < widest + 2 * clearance)) {
        return;
    }
    found.aside = glms_vec3_dot(miss, found.at.right);
    found.clearance = clearance;
    float above = glms_vec3_dot(miss, found.at.up);
    float along = glms_vec3_dot(miss, glms_vec3_cross(found.at.up, found.at.right));
    if (above > figure->height || -above > other->height || fabsf(along) > clearance) {
        return;
    }

    uint32_t at = view->count < MOST_BLOCKERS ? view->count++ : MOST_BLOCKERS - 1;
    for (; at > 0 && view->blockers[at - 1].ahead > found.ahead; at--) {
        view->blockers[at] = view->blockers[at - 1];
    }
    view->blockers[at] = found;
}

static bool is_walled_off(const skt_line_pose *at, float offset, float radius, const skt_bvh *bvh) {
    vec3s centre = skt_along(at->position, at->up, radius);
    vec3s side = skt_along(centre, at->right, offset + (offset < 0 ? -radius : radius));
    return bvh && offset != 0 && skt_bvh_blocked(bvh, centre, side, SKT_ALL_LAYERS);
}

// The nearest blocker that an offset meets, or at which it meets a wall; NULL if it is free.
static const blocker *first_in_the_way(const outlook *view, float offset, float radius,
                                       const skt_bvh *bvh) {
    for (uint32_t i = 0; i < view->count; i++) {
        const blocker *each = &view->blockers[i];
        if (fabsf(offset - each->aside) < 0.99F * each->clearance ||
            is_walled_off(&each->at, offset, radius, bvh)) {
            return each;
        }
    }
    return NULL;
}

static void look_ahead(outlook *view, const skt_race *race, const skt_figure *figure,
                       const skt_terrain *terrain) {
    float reach = 0;
    for (int i = 0; i <= HORIZON_LEGS; i++) {
        double seconds = (double)race->rate * HORIZON_SECONDS * i / HORIZON_LEGS;
        view->line[i] = skt_line_at(race, terrain->frame, race->time + seconds);
        reach = glm_max(reach, glms_vec3_distance(view->line[i].position, figure->position));
    }
    float widest = fabsf(race->offset) + race->width;
    skt_grid_scan scan =
        skt_grid_scan_near(terrain->grid, figure->position, reach + widest + 4 * figure->radius);
    while (skt_grid_next_run(terrain->grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            consider(view, figure, item, widest);
        }
    }
}

skt_reaction skt_react(const skt_race *race, const skt_figure *figure, const skt_terrain *terrain) {
    outlook view = {0};
    look_ahead(&view, race, figure, terrain);
    if (!first_in_the_way(&view, race->offset, figure->radius, terrain->bvh)) {
        return (skt_reaction){race->offset, 1};
    }

    // The free lane nearest to where it has steered already, so that it does not change its mind.
    skt_reaction best = {INFINITY, 1};
    for (uint32_t i = 0; i < 2 * view.count; i++) {
        const blocker *each = &view.blockers[i / 2];
        float offset = each->aside + (i % 2 ? -each->clearance : each->clearance);
        if (fabsf(offset - race->offset) <= race->width &&
            fabsf(offset - race->steer) < fabsf(best.offset - race->steer) &&
            !first_in_the_way(&view, offset, figure->radius, terrain->bvh)) {
            best.offset = offset;
        }
    }
    if (best.offset < INFINITY) {
        return best;
    }

    const blocker *first = first_in_the_way(&view, race->offset, figure->radius, terrain->bvh);
    float room = first->ahead - first->clearance - STOPPING_GAP;
    float speed = glm_max(race->rate * glms_vec3_norm(view.line[0].velocity), 0.1F);
    return (skt_reaction){race->offset, glm_clamp_zo(room / (BRAKING_SECONDS * speed))};
}

static float distance_at(const skt_race *race, const skt_frame *frame, double time, vec3s point) {
    return glms_vec3_distance(
        skt_point_in(frame, skt_ghost_sample(race->ghost, time, race->loop).position), point);
}

void skt_track_rival(skt_mover *self, const skt_roster *roster, const skt_frame *frame) {
    skt_race *race = &self->race;
    const skt_figure *target = race->on_line ? skt_roster_figure(roster, race->band_target) : NULL;
    if (!target) {
        race->band_time = race->time;
        return;
    }

    // Only leads of a few seconds matter, so only that stretch is searched, and then more finely.
    double best = race->time;
    double span = 2 * FULL_STRETCH_SECONDS;
    for (int round = 0; round < 2; round++, span *= 2.0 / BAND_PROBES) {
        double centre = best;
        float least = INFINITY;
        for (int i = 0; i <= BAND_PROBES; i++) {
            double time = centre + span * (2.0 * i / BAND_PROBES - 1);
            float distance = distance_at(race, frame, time, target->position);
            best = distance < least ? time : best;
            least = glm_min(least, distance);
        }
    }
    race->band_time = race->loop ? best : fmin(fmax(best, 0), skt_ghost_duration(race->ghost));
}

float skt_band_pace(const skt_race *race) {
    double lead = (race->time - race->band_time) / FULL_STRETCH_SECONDS;
    return 1 - race->band_strength * glm_clamp((float)lead, -1, 1);
}
