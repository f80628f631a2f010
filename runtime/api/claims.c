// The public calls that claim a place.
#include "api/check.h"
#include "sim/think.h"
#include "skitter/tactics.h"

static const float DEFAULT_RADII = 3;

skt_status skt_agent_claim(skt_world *world, skt_entity agent, const skt_vec3 *point, float radius,
                           skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    if (!point) {
        skt_drop_claim(&world->entities.claims, agent);
        self.brain->owners[SKT_OWNED_CLAIM] = SKT_NO_NODE;
        return SKT_OK;
    }
    skt_claim claim = {agent, .radius = DEFAULT_RADII * self.actor->radius};
    SKT_TRY(skt_accept_point(world, "point", *point, &claim.position, error));
    if (radius != SKT_DEFAULT) {
        SKT_TRY(skt_accept_length(world, "radius", radius, &claim.radius, error));
    }
    if (!skt_set_claim(&world->entities.claims, claim)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    self.brain->owners[SKT_OWNED_CLAIM] = skt_ordering_node(world, agent);
    return SKT_OK;
}

bool skt_world_next_claim(const skt_world *world, skt_entity after, skt_claim_view *claim) {
    if (!world || !claim || after == UINT32_MAX) {
        return false;
    }
    const skt_claims *claims = &world->entities.claims;
    uint32_t place = skt_claim_place(claims, after + 1);
    if (place < claims->count) {
        const skt_claim *found = &claims->items[place];
        *claim = (skt_claim_view){found->agent, skt_point_out(&world->frame, found->position),
                                  skt_length_out(&world->frame, found->radius)};
    }
    return place < claims->count;
}
