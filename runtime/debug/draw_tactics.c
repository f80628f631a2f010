// The overlay of claims and queries.
#include "debug/overlays.h"

static const skt_colour CLAIM = 0xC084FCE6;

// scripts/skitter/love/theme.lua has the same, for the inspector.
static const skt_colour VERDICTS[SKT_VERDICT_COUNT] = {
    [SKT_VERDICT_CHOSEN] = 0x4ADE80FF,   [SKT_VERDICT_OUTSCORED] = 0xE2E8F0A0,
    [SKT_VERDICT_OFF_MESH] = 0x64748BE6, [SKT_VERDICT_TOO_NEAR] = 0xFBBF24E6,
    [SKT_VERDICT_TOO_FAR] = 0x60A5FAE6,  [SKT_VERDICT_CLAIMED] = 0xC084FCE6,
    [SKT_VERDICT_REJECTED] = 0xF472B6E6, [SKT_VERDICT_UNREACHABLE] = 0xFB923CE6,
    [SKT_VERDICT_IN_VIEW] = 0xF87171E6,  [SKT_VERDICT_OUT_OF_VIEW] = 0x2DD4BFE6,
};

static vec3s towards_viewer(const skt_pen *pen) {
    return skt_is_side_view(pen->frame) ? skt_xyz(0, 0, 1) : SKT_UP;
}

static void draw_site(const skt_pen *pen, const skt_judged_site *site) {
    const float size = 0.14F;
    bool is_chosen = site->verdict == SKT_VERDICT_CHOSEN;
    skt_pen ink = skt_pen_with(pen, VERDICTS[site->verdict], is_chosen ? 3 : 2);
    float lift = site->surface == SKT_SURFACE_CEILING ? -SKT_DRAW_LIFT : SKT_DRAW_LIFT;
    vec3s centre = skt_along(site->feet, SKT_UP, lift);
    vec3s across = skt_xyz(size, 0, 0);
    vec3s along = glms_vec3_cross(towards_viewer(pen), across);
    skt_pen_label(pen, skt_verdict_name(site->verdict));
    skt_pen_line(&ink, glms_vec3_sub(centre, across), glms_vec3_add(centre, across));
    skt_pen_line(&ink, glms_vec3_sub(centre, along), glms_vec3_add(centre, along));
    if (site->surface == SKT_SURFACE_WALL) {
        skt_pen_line(&ink, skt_along(centre, SKT_UP, -size), skt_along(centre, SKT_UP, size));
    }
    if (is_chosen) {
        skt_pen_ring(&ink, centre, towards_viewer(pen), 2 * size);
    }
}

void skt_draw_tactics(const skt_pen *pen, const skt_world *world, uint32_t slot) {
    const skt_claims *claims = &world->entities.claims;
    skt_entity agent = world->entities.registry.actors[slot].id;
    uint32_t place = skt_claim_place(claims, agent);
    if (place < claims->count && claims->items[place].agent == agent) {
        skt_pen ink = skt_pen_with(pen, CLAIM, 1.5F);
        skt_pen_label(pen, "claim");
        skt_pen_ring(&ink, skt_along(claims->items[place].position, SKT_UP, SKT_DRAW_LIFT),
                     towards_viewer(pen), claims->items[place].radius);
    }

    // Several agents' candidates would hide each other, so then only the best is drawn.
    const skt_query_record *record = world->entities.brains[slot]->last_query;
    const skt_judged_site *best = NULL;
    for (uint32_t i = 0; record && i < record->count; i++) {
        const skt_judged_site *site = &record->sites[i];
        if (pen->draw->only) {
            draw_site(pen, site);
        } else if (site->verdict == SKT_VERDICT_CHOSEN && (!best || site->score > best->score)) {
            best = site;
        }
    }
    if (best) {
        draw_site(pen, best);
    }
}
