// Pulls a chain taut. A stretch that has no cheaper shortcut is split, and its parts are tried.
#include "space/surface/chain.h"

enum {
    DEEPEST_SPLIT = 32
};

// Where each pass splits a stretch, as a share of it, so that it cuts the corners that the last one
// left. 0 is at the sharpest bend.
static const float SPLITS[] = {0, 0.5F, 0.38F, 0.62F};
static const double LEAST_SAVING = 1e-4; // as a share of the cost

uint32_t skt_chain_farthest(const skt_chain *chain, uint32_t first, uint32_t last,
                            float *distance) {
    vec3s start = chain->points[first].contact.centre;
    vec3s chord = glms_vec3_sub(chain->points[last].contact.centre, start);
    vec3s direction = skt_direction_or(chord, SKT_UP);
    float length = glms_vec3_norm(chord);
    uint32_t farthest = first + 1;
    float most = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        vec3s offset = glms_vec3_sub(chain->points[i].contact.centre, start);
        float along = glm_clamp(glms_vec3_dot(offset, direction), 0, length);
        float squared = glms_vec3_norm2(skt_along(offset, direction, -along));
        if (squared > most) {
            most = squared;
            farthest = i;
        }
    }
    *distance = sqrtf(most);
    return farthest;
}

static void keep(skt_crawl_query *query, const skt_chain *old, uint32_t first, uint32_t last,
                 skt_chain *taut) {
    double saved = old->points[first].cost - taut->points[taut->count - 1].cost;
    for (uint32_t i = first + 1; i <= last; i++) {
        skt_chain_point point = old->points[i];
        point.cost -= saved;
        skt_chain_add(query, taut, point);
    }
}

static bool cut(skt_crawl_query *query, const skt_chain *old, uint32_t first, uint32_t last,
                skt_chain *taut) {
    double cost = old->points[last].cost - old->points[first].cost;
    double limit = taut->points[taut->count - 1].cost + cost * (1 - LEAST_SAVING);
    return skt_chain_walk(query, taut, old->points[last].contact, limit);
}

static void pull(skt_crawl_query *query, const skt_chain *old, float share, skt_chain *taut) {
    uint32_t ends[DEEPEST_SPLIT] = {old->count - 1};
    uint32_t first = 0;
    for (int top = 0; top >= 0 && !query->out_of_memory;) {
        uint32_t last = ends[top];
        float bend;
        uint32_t farthest = skt_chain_farthest(old, first, last, &bend);
        query->work += 1 + (last - first) / SKT_GLANCES_PER_WORK;
        if (bend <= SKT_STRAIGHT_ENOUGH * query->graph->sphere.radius || top + 1 == DEEPEST_SPLIT) {
            keep(query, old, first, last, taut);
        } else if (!cut(query, old, first, last, taut)) {
            uint32_t at_share = first + 1 + (uint32_t)(share * (float)(last - first - 1));
            ends[++top] = share > 0 ? at_share : farthest;
            continue;
        }
        first = last;
        top--;
    }
}

bool skt_chain_smooth(skt_crawl_query *query, skt_chain *chain, skt_chain *spare) {
    for (size_t pass = 0; pass < sizeof SPLITS / sizeof *SPLITS; pass++) {
        if (!skt_chain_start(query, spare, chain->points[0].contact)) {
            return false;
        }
        pull(query, chain, SPLITS[pass], spare);
        skt_chain old = *chain;
        *chain = *spare;
        *spare = old;
    }
    return !query->out_of_memory;
}
