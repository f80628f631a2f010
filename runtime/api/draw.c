// The public calls for debug drawing.
#include "debug/draw.h"
#include "api/check.h"

skt_draw_def skt_draw_defaults(void) {
    return (skt_draw_def){
        .overlays = SKT_ALL_OVERLAYS,
        .sight_limit = INFINITY,
        .view_min = {-INFINITY, -INFINITY, -INFINITY},
        .view_max = {INFINITY, INFINITY, INFINITY},
    };
}

static skt_status make_pen(const skt_world *world, const skt_draw_def *draw, skt_pen *pen,
                           skt_error *error) {
    skt_vec3 min = draw->view_min;
    skt_vec3 max = draw->view_max;
    if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z)) {
        return SKT_FAIL(error, SKT_INVALID, "view_min must be at most view_max on every axis");
    }
    if (!(draw->sight_limit > 0)) {
        return SKT_FAIL(error, SKT_INVALID, "sight_limit must be above 0, got %g",
                        draw->sight_limit);
    }
    vec3s one = skt_point_in(&world->frame, min);
    vec3s other = skt_point_in(&world->frame, max);
    *pen = (skt_pen){.draw = draw, .frame = &world->frame, .view = skt_box_between(one, other)};
    return SKT_OK;
}

skt_status skt_world_draw(skt_world *world, const skt_draw_def *draw, skt_error *error) {
    SKT_REQUIRE(draw, error);
    skt_pen pen;
    skt_parts unused;
    SKT_TRY(skt_check_idle(world, "draw", error));
    SKT_TRY(make_pen(world, draw, &pen, error));
    if (draw->body_of) {
        SKT_TRY(skt_find_agent(world, draw->body_of, &unused, error));
    }
    if (draw->only) {
        SKT_TRY(skt_find_entity(world, draw->only, &unused, error));
    }

    SKT_TRY(skt_scene_refresh(&world->scene, error));
    world->callbacks++;
    skt_draw_world(&pen, world);
    world->callbacks--;
    return SKT_OK;
}

uint64_t skt_world_draw_revision(const skt_world *world, skt_entity body_of) {
    return world ? skt_drawn_revision(world, body_of) : 0;
}
