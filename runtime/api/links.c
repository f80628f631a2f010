// The public calls that add links by hand, and act them out.
#include "api/check.h"
#include "motion/modes/link.h"
#include "motion/transitions.h"
#include "scene/fixtures.h"
#include "scene/link_kinds.h"

// A link's ends must be this near to some surface; each body then finds its own floor.
static const float LINK_END_REACH = 2.5F;

static skt_status accept_link_end(skt_world *world, const char *name, skt_vec3 point, vec3s *end,
                                  skt_error *error) {
    SKT_TRY(skt_accept_point(world, name, point, end, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    const skt_bvh *bvh = skt_scene_bvh(&world->scene);
    skt_bvh_hit contact;
    if (!bvh || !skt_bvh_closest(bvh, *end, LINK_END_REACH, SKT_ALL_LAYERS, &contact)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "%s (%g, %g, %g) is not near any floor; try world:nearest()", name, point.x,
                        point.y, point.z);
    }
    return SKT_OK;
}

skt_link_def skt_link_defaults(void) {
    return (skt_link_def){.move = SKT_MOVE_WALK, .duration = SKT_DEFAULT, .cost = 1};
}

static skt_status accept_traits(const skt_link_def *def, skt_link_traits *traits,
                                skt_error *error) {
    *traits = (skt_link_traits){
        .kind = def->kind,
        .is_timed = def->duration != SKT_DEFAULT,
        .is_priced = def->cost != 1,
        .is_manual = def->manual,
        .capacity = def->capacity,
    };
    traits->duration = traits->is_timed ? def->duration : 0;
    traits->cost = traits->is_priced ? def->cost : 0;
    SKT_TRY(skt_check_range("duration", traits->duration, 0, SKT_LONGEST_LINK_SECONDS, error));
    return skt_check_range("cost", traits->cost, 0, SKT_DEAREST_COST, error);
}

skt_status skt_link_add(skt_world *world, const skt_link_def *def, skt_fixture *link,
                        skt_error *error) {
    SKT_REQUIRE(def && link, error);
    SKT_TRY(skt_check_may_change(world, "change a fixture", error));
    if (skt_is_side_view(&world->frame)) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a side view takes no links by hand: it finds its own jumps, and its "
                        "ladders are drawn on the map");
    }
    if (def->move > SKT_MOVE_DROP) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a link's move must be walk, crouch, jump, sprint_jump or drop");
    }
    skt_fixture_record record = {
        .kind = SKT_FIXTURE_LINK, .move = (uint8_t)def->move, .both_ways = def->both_ways};
    SKT_TRY(accept_traits(def, &record.traits, error));
    SKT_TRY(accept_link_end(world, "from", def->from, &record.box.min, error));
    SKT_TRY(accept_link_end(world, "to", def->to, &record.box.max, error));
    if (def->kind) {
        SKT_TRY(
            skt_find_link_kind(&world->link_kinds, &record.traits.kind, &record.kind_bit, error));
    }
    return skt_add_fixture(&world->scene, &world->clock, record, link, error);
}

skt_status skt_world_link_kind(skt_world *world, const char *name, skt_link_kinds *kind,
                               skt_error *error) {
    SKT_REQUIRE(world && kind, error);
    return skt_find_link_kind(&world->link_kinds, &name, kind, error);
}

const char *skt_world_link_kind_name(const skt_world *world, unsigned index) {
    return world && index < world->link_kinds.count ? world->link_kinds.texts[index] : NULL;
}

skt_status skt_agent_get_link(const skt_world *world, skt_entity agent, skt_link_progress *progress,
                              skt_error *error) {
    SKT_REQUIRE(progress, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *progress = (skt_link_progress){0};
    if (skt_is_on_link(self.mover) && self.mover->visit.link != SKT_NO_FIXTURE) {
        progress->link = self.mover->visit.link;
        progress->kind = self.mover->visit.kind;
        progress->progress = skt_link_share(self.mover, self.actor);
    }
    return SKT_OK;
}

skt_status skt_agent_finish_link(skt_world *world, skt_entity agent, bool crossed,
                                 skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "finish a link", error));
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    if (!skt_is_on_manual_link(self.mover)) {
        return SKT_FAIL(error, SKT_INVALID, "agent %u is not on a manual link", agent);
    }
    skt_environment env = {.bvh = skt_scene_bvh(&world->scene)};
    skt_mode_change next = skt_finish_manual_link(self.mover, self.actor, crossed);
    skt_change_mode(self.mover, self.actor, &env, &next);
    return SKT_OK;
}
