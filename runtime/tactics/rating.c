#include "tactics/rating.h"

static void list_points(const skt_query *query, skt_choice *choice) {
    const skt_space *space = query->space;
    skt_sites *sites = &choice->sites;
    if (!SKT_RESERVE(sites->items, sites->capacity, query->point_count)) {
        sites->out_of_memory = true;
        return;
    }
    for (; sites->count < query->point_count; sites->count++) {
        skt_site_query nearby = {query->points[sites->count], space->reach, 0, query->ball.kinds};
        if (!space->geometry ||
            !space->ops->sites->find(space, &nearby, &sites->items[sites->count])) {
            sites->items[sites->count] = (skt_site){nearby.centre, SKT_UP, 0, SKT_SURFACE_AIR};
        }
    }
}

// Gives how many there are.
static uint32_t gather_claims(const skt_query *query, skt_choice *choice) {
    uint32_t count = 0;
    for (uint32_t i = 0; query->claims && i < query->claims->count; i++) {
        skt_claim claim = query->claims->items[i];
        float reach = query->is_bounded ? query->ball.radius + claim.radius : INFINITY;
        if (claim.agent != query->agent &&
            glms_vec3_distance2(claim.position, query->ball.centre) <= reach * reach) {
            choice->sites.out_of_memory |=
                !SKT_APPEND(choice->nearby_claims, count, choice->claim_capacity, claim);
        }
    }
    return count;
}

static skt_verdict judge_cheaply(const skt_query *query, const skt_site *site,
                                 const skt_claim *claims, uint32_t claim_count) {
    if (site->surface == SKT_SURFACE_AIR && !site->is_aloft) {
        return SKT_VERDICT_OFF_MESH;
    }
    if (query->is_bounded && glms_vec3_distance2(site->feet, query->ball.centre) >
                                 query->ball.radius * query->ball.radius) {
        return SKT_VERDICT_TOO_FAR;
    }
    if (query->measured_from.is_given) {
        float distance = glms_vec3_distance(site->feet, query->measured_from.feet);
        if (distance < query->least_distance || distance > query->most_distance) {
            return distance < query->least_distance ? SKT_VERDICT_TOO_NEAR : SKT_VERDICT_TOO_FAR;
        }
    }
    for (uint32_t i = 0; i < claim_count; i++) {
        if (glms_vec3_distance2(site->feet, claims[i].position) <
            claims[i].radius * claims[i].radius) {
            return SKT_VERDICT_CLAIMED;
        }
    }
    return SKT_VERDICT_OUTSCORED;
}

// All terms but that for nearness by route. docs/tactics.md gives them.
static float fixed_terms(const skt_query *query, vec3s feet) {
    float radius = query->ball.radius;
    float score = 0;
    if (query->far_from.is_given) {
        float distance = glms_vec3_distance(feet, query->far_from.feet);
        score += query->far_from.weight * distance / (distance + radius);
    }
    if (query->behind.is_given) {
        vec3s bearing = skt_direction_or(skt_flat_offset(query->behind.feet, feet), SKT_ZERO);
        score += query->behind.weight * (1 - glms_vec3_dot(bearing, query->behind.facing)) / 2;
    }
    if (query->above.is_given) {
        vec3s offset = glms_vec3_sub(feet, query->above.feet);
        float steepness = skt_direction_or(offset, SKT_ZERO).y;
        score += query->above.weight * (offset.y / radius + steepness) / 2;
    }
    bool has_terms = query->near_to.is_given || query->far_from.is_given ||
                     query->behind.is_given || query->above.is_given || query->scores;
    if (!has_terms && query->is_bounded) {
        score = 1 - glms_vec3_distance(feet, query->ball.centre) / (2 * radius);
    }
    return score;
}

// The most that a site's score could gain by being refined.
static float allowance_for(const skt_query *query, const skt_site *site) {
    const float height_error = 0.3F;
    float weight = 1 + query->near_to.weight + query->far_from.weight + query->above.weight;
    return site->is_rough ? weight * height_error / (2 * query->ball.radius) : 0;
}

static void rate_site(const skt_query *query, skt_choice *choice, uint32_t index) {
    const skt_site *site = &choice->sites.items[index];
    skt_verdict verdict = judge_cheaply(query, site, choice->nearby_claims, choice->claim_count);
    float score = query->scores ? query->scores[index] : 0;
    if (verdict == SKT_VERDICT_OUTSCORED && score == -INFINITY) {
        verdict = SKT_VERDICT_REJECTED;
    }
    score = verdict == SKT_VERDICT_OUTSCORED
                ? score + fixed_terms(query, site->feet) + allowance_for(query, site)
                : 0;
    choice->ratings[index] = (skt_rating){score, 0, score, (uint8_t)verdict};
}

void skt_refine_site(const skt_query *query, skt_choice *choice, uint32_t index) {
    if (choice->sites.items[index].is_rough) {
        query->space->ops->sites->refine(query->space, &choice->sites.items[index]);
    }
    rate_site(query, choice, index);
}

bool skt_rate_sites(const skt_query *query, skt_choice *choice) {
    skt_sites *sites = &choice->sites;
    sites->count = choice->chosen_count = choice->rays = 0;
    sites->out_of_memory = false;
    if (query->points) {
        list_points(query, choice);
    } else if (query->space->geometry) {
        query->space->ops->sites->list(query->space, &query->ball, sites);
    }
    choice->claim_count = gather_claims(query, choice);
    if (sites->out_of_memory ||
        !SKT_RESERVE(choice->ratings, choice->rating_capacity, sites->count)) {
        return false;
    }

    for (uint32_t i = 0; i < sites->count; i++) {
        if (query->points || query->refines_all) {
            skt_refine_site(query, choice, i);
        } else {
            rate_site(query, choice, i);
        }
    }
    const uint32_t claims_for_work = 32;
    choice->work = sites->count * (query->points ? 4 : 1) +
                   sites->count * choice->claim_count / claims_for_work;
    return true;
}
