#include "api/side_paths.h"

#include "api/check.h"
#include "api/paths.h"
#include "motion/side_footing.h"
#include "skitter/orders.h"
#include "space/platforms/search.h"

// In metres: how far each way a floor is followed, and any other outline.
static const float LONGEST_PLATFORM = 10000;
static const float LONGEST_OUTLINE = 24;

skt_status skt_check_side_goal(const skt_space *space, const skt_mover *mover,
                               const skt_actor *actor, const skt_goal *goal) {
    if (mover->mode != SKT_MODE_PLATFORM) {
        return SKT_OK;
    }
    skt_crawl crawl = goal->crawl;
    crawl.mode = crawl.mode == SKT_CRAWL_LIFT ? SKT_CRAWL_OFF : crawl.mode;
    skt_route_query query = {
        skt_route_start(mover, actor), {goal->point, SKT_UNLOCATED}, .crawl = &crawl};
    skt_route route = {0};
    skt_status status = space->ops->route(space, &query, &route, NULL);
    return status == SKT_NO_MEMORY ? SKT_OK : status;
}

// Counts the corners of the way from a place, and adds them if there is a path.
static uint32_t add_outline(skt_world *world, const skt_mover *mover, skt_place place, float length,
                            skt_path *path) {
    const skt_platforms *platforms = mover->platforms;
    skt_surface_kinds kinds = platforms->body.crawls ? SKT_ANY_SURFACE : SKT_FLOORS;
    uint32_t count = 0;
    for (bool goes_on = true; goes_on; count++) {
        const skt_span *span = skt_span_of(platforms, place.poly);
        if (path) {
            skt_extend_route(world, platforms, path, (vec3s[]){place.position, place.position},
                             skt_leg_on(span), mover->body.speed);
        }
        // To the middle of the next span, which tells its surface where a corner would not.
        float stride = (float)skt_distance_between(skt_side_point(place.position), span->ends[1]) +
                       SKT_ON_SPAN;
        stride += span->next[1] == SKT_NO_POLY
                      ? 0
                      : (float)skt_span_length(skt_span_of(platforms, span->next[1])) / 2;
        goes_on = length > SKT_ON_SPAN;
        place = skt_walk_spans(platforms, place, glm_min(stride, length), kinds).end;
        length -= stride;
    }
    return count;
}

// The length of the outline that a place is on, if it closes within a limit; or 0.
static float loop_length(const skt_platforms *platforms, skt_span_id start) {
    double length = 0;
    for (skt_span_id id = start; id != SKT_NO_POLY && length < 2 * LONGEST_OUTLINE;) {
        length += skt_span_length(skt_span_of(platforms, id));
        id = skt_span_of(platforms, id)->next[1];
        if (id == start) {
            return (float)length;
        }
    }
    return 0;
}

skt_status skt_agent_get_platform(skt_world *world, skt_entity agent, skt_path *path, bool *is_loop,
                                  skt_error *error) {
    SKT_REQUIRE(path && is_loop, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    if (!skt_is_side_view(&world->frame)) {
        return SKT_FAIL(error, SKT_INVALID, "only a level with view = \"side\" has platforms");
    }
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    const skt_platforms *platforms = self.mover->platforms;
    skt_place place;
    if (!platforms ||
        !skt_span_for_feet(platforms, self.actor->position, skt_floor_reach(&self.mover->body),
                           SKT_ANY_SURFACE, &place)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "the agent is on or over no platform");
    }
    bool crawls = platforms->body.crawls;
    float length = crawls ? loop_length(platforms, place.poly) : 0;
    *is_loop = length > 0;
    for (int way = 1; way >= -1 && !*is_loop; way -= 2) {
        skt_span_walk walk =
            crawls ? skt_walk_spans(platforms, place, (float)way * LONGEST_OUTLINE / 2,
                                    SKT_ANY_SURFACE)
                   : skt_walk_platform(platforms, place, (float)way * LONGEST_PLATFORM);
        length += walk.covered;
        place = way < 0 ? walk.end : place;
    }
    SKT_TRY(
        skt_begin_path(world, add_outline(world, self.mover, place, length, NULL), path, error));
    add_outline(world, self.mover, place, length, path);
    return SKT_OK;
}
