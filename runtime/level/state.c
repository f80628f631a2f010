#include "level/state.h"

#include "base/error.h"
#include "base/memory.h"

skt_status skt_level_check_room(const skt_level *level, size_t triangle_count, skt_error *error) {
    if (skt_level_is_frozen(level)) {
        return SKT_FAIL(error, SKT_BUSY,
                        "a world already uses this level, so it cannot change; add all geometry "
                        "before making the world");
    }
    if (triangle_count > SKT_MAX_TRIANGLES - level->triangle_count) {
        return SKT_FAIL(error, SKT_LIMIT, "a level has at most %d triangles; this would make %zu",
                        SKT_MAX_TRIANGLES, level->triangle_count + triangle_count);
    }
    return SKT_OK;
}

bool skt_level_draw_plan(const skt_level *level) {
    skt_triangle_list *drawn = (skt_triangle_list *)&level->drawn;
    if (drawn->count > 0) {
        return true;
    }
    bool ok = skt_add_plan_triangles(&level->plan, level->def.wall_height,
                                     level->def.up == SKT_Y_DOWN, drawn);
    for (uint32_t i = 0; i < level->triangle_count && ok; i++) {
        ok = SKT_APPEND(drawn->items, drawn->count, drawn->capacity, level->pending[i]);
    }
    drawn->count = ok ? drawn->count : 0;
    return ok;
}

skt_box skt_level_box(const skt_level *level) {
    if (!skt_plan_has_floor(&level->plan)) {
        return level->bounds;
    }
    skt_box bounds = skt_plan_bounds(&level->plan, level->def.wall_height);
    if (level->def.up == SKT_Y_DOWN) {
        bounds.min.z = 0;
        bounds.max.z = level->def.wall_height;
    }
    return level->triangle_count > 0 ? skt_box_join(bounds, level->bounds) : bounds;
}
