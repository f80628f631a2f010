// What a query asks for, and the cheap tests and scores of its sites. In core space.
#ifndef SKT_TACTICS_RATING_H
#define SKT_TACTICS_RATING_H

#include "sense/cover.h"
#include "skitter/tactics.h"
#include "space/space.h"
#include "tactics/claims.h"

// A skt_subject, looked up.
typedef struct skt_landmark {
    bool is_given;
    vec3s feet, up, facing;
    float weight; // of a preference
} skt_landmark;

typedef struct skt_query {
    const skt_space *space;
    skt_entity agent;
    const skt_claims *claims; // NULL to ignore them
    skt_site_query ball;
    bool is_bounded; // whether `points` have to lie in the ball
    const vec3s *points;
    const float *scores;
    uint32_t point_count;

    const skt_eye *hidden_from, *visible_from; // may be NULL
    skt_figure figure;                         // standing
    float crouched_height;                     // 0 if it does not crouch to hide
    skt_landmark reachable_from, measured_from;
    float least_distance, most_distance;
    skt_landmark near_to, far_from, behind, above;
    uint32_t count;
    bool refines_all; // and not only the best
} skt_query;

typedef struct skt_rating {
    float score;     // at best, until its route has been measured
    float length;    // of that route; until then, the least that it can be
    float fixed;     // the score's other terms
    uint8_t verdict; // skt_verdict
    bool is_screened, is_measured, has_passed_filters, crouches;
} skt_rating;

// What a query has found. Scratch memory, which starts as zeros.
typedef struct skt_choice {
    skt_sites sites;
    skt_rating *ratings; // of each site
    uint32_t *chosen;    // best first
    uint32_t chosen_count;
    uint32_t rays;
    uint32_t work; // in the units of a route's

    skt_claim *nearby_claims;
    uint32_t claim_count;
    uint32_t rating_capacity, chosen_capacity, claim_capacity;
    skt_heap best_first;
    skt_distance_map maps[2];
} skt_choice;

// Lists the sites, and rates them by what is cheap to tell. False when memory runs out.
bool skt_rate_sites(const skt_query *query, skt_choice *choice);

// Puts a site on the real ground, and rates it afresh.
void skt_refine_site(const skt_query *query, skt_choice *choice, uint32_t index);

#endif
