// The overlays that show what one entity is doing.
#include "base/maths.h"
#include "debug/overlays.h"
#include "motion/ghost_line.h"
#include "motion/leap.h"
#include "space/platforms/ground.h"

static const skt_colour CURVE = 0x2DD4BFE6;
static const skt_colour CALM = 0xFFFFFFFF;
static const skt_colour ALARMED = 0xFF3B3BFF;
static const skt_colour AGENT = 0xF8FAFCE6;
static const skt_colour TARGET = 0x4ADE80E6;

static vec3s normal_of(const skt_path_point *point) {
    return point->leg.surface == SKT_SURFACE_AIR ? SKT_UP : point->leg.normal;
}

static vec3s lifted(const skt_path_point *point) {
    return skt_along(point->place.position, normal_of(point), SKT_DRAW_LIFT);
}

static skt_colour leg_colour(skt_leg leg) {
    return leg.move == SKT_MOVE_CRAWL ? skt_surface_colour(leg.surface) : skt_move_colour(leg.move);
}

static const char *leg_name(skt_leg leg) {
    if (leg.move == SKT_MOVE_SWIM) {
        return "water";
    }
    if (leg.lift > 0 || leg.move == SKT_MOVE_FLY) {
        return "air";
    }
    return leg.surface == SKT_SURFACE_AIR ? "floor" : skt_surface_name(leg.surface);
}

// Gives where the link ends.
static vec3s draw_link(const skt_pen *pen, const skt_mover *mover, vec3s from) {
    const skt_flight *flight = &mover->link.flight;
    skt_pen ink = skt_pen_with(pen, skt_move_colour(SKT_MOVE_JUMP), 2);
    skt_pen_label(pen, "air");
    if (flight->arc.lift > 0) {
        skt_pen_arc(&ink, flight->arc, skt_share_flown(mover));
    } else {
        skt_pen_line(&ink, from, flight->arc.to);
    }
    return flight->arc.to;
}

static void draw_path(const skt_pen *pen, const skt_mover *mover, vec3s from) {
    const float normal_length = 0.4F;
    const float goal_size = 0.15F;
    const skt_agent_path *path = &mover->path;
    if (skt_is_on_link(mover)) {
        from = draw_link(pen, mover, from);
    }
    for (uint32_t i = path->next; i < path->count; i++) {
        const skt_path_point *point = &path->waypoints[i];
        skt_pen ink = skt_pen_with(pen, leg_colour(point->leg), 2);
        vec3s to = lifted(point);
        skt_pen_label(pen, leg_name(point->leg));
        skt_pen_arc(&ink, (skt_arc){from, to, point->leg.lift}, 0);
        from = to;

        ink.width = 1.25F;
        if (point->leg.clings) {
            skt_pen_label(pen, "normal");
            skt_pen_line(&ink, to, skt_along(to, normal_of(point), normal_length));
        }
        if (i + 1 == path->count) {
            vec3s normal = normal_of(point);
            vec3s across = skt_spoke(normal, goal_size);
            vec3s other = glms_vec3_cross(normal, across);
            skt_pen_label(pen, "goal");
            skt_pen_line(&ink, glms_vec3_sub(to, across), glms_vec3_add(to, across));
            skt_pen_line(&ink, glms_vec3_sub(to, other), glms_vec3_add(to, other));
        }
    }
}

static void draw_side_path(const skt_pen *pen, const skt_mover *mover) {
    static const skt_air_steering NO_STEERING = {0};
    const skt_platforms *platforms = mover->platforms;
    vec3s from = mover->place.position;
    if (mover->mode == SKT_MODE_JUMP && mover->jump.arc.lift > 0) {
        skt_pen ink = skt_pen_with(pen, skt_move_colour(SKT_MOVE_JUMP), 2);
        skt_pen_label(pen, "air");
        skt_draw_flight(&ink, platforms, mover->jump.arc, &mover->jump.steering, 0);
        from = mover->jump.arc.to;
    }
    for (uint32_t i = mover->path.next; i < mover->path.count; i++) {
        const skt_path_point *point = &mover->path.waypoints[i];
        skt_arc arc = {from, point->place.position, point->leg.lift};
        skt_pen ink = skt_pen_with(pen, leg_colour(point->leg), 2);
        skt_pen_label(pen, point->leg.move == SKT_MOVE_CLIMB ? "ladder" : leg_name(point->leg));
        if (point->leg.linked) {
            const skt_platform_link *link = skt_find_platform_link(platforms, arc.from, arc.to);
            skt_draw_flight(&ink, platforms, arc, link ? &link->steering : &NO_STEERING, 0);
        } else {
            skt_pen_line(&ink, skt_drawn_anchor(platforms, arc.from),
                         skt_drawn_anchor(platforms, arc.to));
        }
        from = arc.to;
    }
}

static void draw_curve(const skt_pen *pen, const skt_agent_path *path) {
    skt_pen behind = skt_pen_with(pen, skt_faded(CURVE, 0x60), 2);
    skt_pen ahead = skt_pen_with(pen, CURVE, 2.5F);
    skt_pen_label(pen, "curve");
    for (uint32_t i = 1; i < path->count; i++) {
        skt_pen_line(i < path->next ? &behind : &ahead, lifted(&path->waypoints[i - 1]),
                     lifted(&path->waypoints[i]));
    }
}

// The next few seconds of the line that a rival follows.
static void draw_ghost(const skt_pen *pen, const skt_race *race) {
    const int legs = 48;
    const double seconds = 4;
    skt_pen ink = skt_pen_with(pen, CURVE, 2.5F);
    skt_pen_label(pen, "ghost");
    skt_line_pose from = skt_line_at(race, pen->frame, race->time);
    for (int i = 1; i <= legs; i++) {
        skt_line_pose to = skt_line_at(race, pen->frame, race->time + seconds * i / legs);
        if (to.run == from.run) {
            skt_pen_line(&ink, skt_along(from.position, from.up, SKT_DRAW_LIFT),
                         skt_along(to.position, to.up, SKT_DRAW_LIFT));
        }
        from = to;
    }
}

// 0 if it has no cone in view.
static float cone_range(const skt_pen *pen, const skt_actor *actor, const skt_sight *sight) {
    const float farthest = 1000;
    float limit = glm_min(skt_length_in(pen->frame, pen->draw->sight_limit), farthest);
    float range = glm_min(sight->range, limit);
    return sight->fov > 0 && skt_pen_sees(pen, actor->position, range) ? range : 0;
}

bool skt_shows_cone(const skt_pen *pen, const skt_world *world, uint32_t slot) {
    const skt_actor *actor = &world->entities.registry.actors[slot];
    return actor->is_agent && pen->draw->overlays & SKT_OVERLAY_SIGHT &&
           cone_range(pen, actor, &world->entities.perceptions[slot].senses.sight) > 0;
}

// The cone lies on the agent's surface, and is cut where a ray at the height of its eye stops.
// `strength` is the share of its full opacity.
static void draw_cone(const skt_pen *pen, const skt_actor *actor, const skt_perception *perception,
                      const skt_bvh *bvh, float range, float degrees, float strength) {
    const float ray_spacing = 0.3F;
    const float most_rays = 128;
    const skt_sight *sight = &perception->senses.sight;
    skt_colour colour = perception->sees_target ? ALARMED : CALM;
    uint8_t fill = (uint8_t)((perception->sees_target ? 0x38 : 0x1A) * strength);
    uint8_t outline = (uint8_t)((perception->sees_target ? 0xC0 : 0x70) * sqrtf(strength));
    skt_pen inside = skt_pen_with(pen, skt_faded(colour, fill), 0);
    skt_pen rim = skt_pen_with(pen, skt_faded(colour, outline), 1);
    vec3s eye = skt_eye_position(actor, sight);
    vec3s apex = skt_along(actor->position, actor->up, 2 * SKT_DRAW_LIFT);
    vec3s ahead = skt_direction_or(skt_in_plane(actor->gaze, actor->up), actor->facing);
    vec3s aside = glms_vec3_cross(actor->up, ahead);
    if (skt_is_side_view(pen->frame)) {
        apex = eye;
        ahead = actor->gaze;
        aside = skt_xyz(-ahead.y, ahead.x, 0);
    }
    float fov = glm_rad(degrees);
    int slices = (int)glm_clamp(fov * range / ray_spacing, 2 + 2 * fov, most_rays);

    skt_pen_label(pen, "cone");
    vec3s last = apex;
    for (int i = 0; i <= slices; i++) {
        float angle = fov * ((float)i / (float)slices - 0.5F);
        vec3s direction =
            skt_along(glms_vec3_scale(ahead, skt_cosf(angle)), aside, skt_sinf(angle));
        skt_bvh_hit wall;
        bool is_cut = bvh && skt_bvh_ray(bvh, eye, direction, range, sight->layers, &wall);
        vec3s next = skt_along(apex, direction, is_cut ? wall.distance : range);
        if (i > 0 && fill > 0) {
            skt_pen_triangle(&inside, apex, last, next);
        }
        if (i > 0 || degrees < 360) {
            skt_pen_line(&rim, last, next);
        }
        last = next;
    }
    if (degrees < 360) {
        skt_pen_line(&rim, last, apex);
    }
}

// Many cones share the opacity of one, so that together they never hide the level. Each keeps its
// first stretch at full strength, to show whose it is and whether it sees.
static void draw_sight(const skt_pen *pen, const skt_actor *actor, const skt_perception *perception,
                       const skt_bvh *bvh, uint32_t cones) {
    const float first_stretch = 1.2F;
    const skt_sight *sight = &perception->senses.sight;
    float range = cone_range(pen, actor, sight);
    if (range > 0 && sight->peripheral.fov > 0) {
        draw_cone(pen, actor, perception, bvh, glm_min(sight->peripheral.range, range),
                  sight->peripheral.fov, 0.5F / (float)(cones + 1));
    }
    if (cones > 2 && range > 1.01F * first_stretch) {
        draw_cone(pen, actor, perception, bvh, range, sight->fov, 1 / (float)(cones - 1));
        range = first_stretch;
    }
    if (range > 0) {
        draw_cone(pen, actor, perception, bvh, range, sight->fov, 1);
    }
}

// A ring for where it believes each one to be that it cannot see, and the way that a noise came.
static void draw_knowledge(const skt_pen *pen, const skt_actor *actor,
                           const skt_perception *perception, const skt_clock *clock) {
    static const skt_colour BY_SENSE[] = {0xFFB020FF, 0x40D0FFFF, 0xD080FFFF};
    const double noise_seconds = 2;
    const float ring = 0.3F;
    vec3s lift = glms_vec3_scale(actor->up, 2 * SKT_DRAW_LIFT);
    vec3s feet = glms_vec3_add(actor->position, lift);
    vec3s normal = skt_is_side_view(pen->frame) ? skt_xyz(0, 0, 1) : SKT_UP;
    for (const skt_contact *each = perception->contacts;
         each < perception->contacts + perception->contact_count; each++) {
        if (each->is_known && !each->is_seen) {
            skt_pen ink = skt_pen_with(pen, BY_SENSE[each->sense], 1.5F);
            skt_pen faint = skt_pen_with(pen, skt_faded(ink.colour, 0x50), 1);
            skt_pen_label(pen, "believed");
            skt_pen_ring(&ink, glms_vec3_add(each->position, lift), normal, ring);
            skt_pen_line(&faint, feet, glms_vec3_add(each->position, lift));
        }
    }
    if (perception->last_heard.known &&
        skt_seconds_since(clock, perception->last_heard.step) < noise_seconds) {
        skt_pen ink = skt_pen_with(pen, BY_SENSE[SKT_BY_HEARING], 2);
        skt_pen_label(pen, "heard");
        skt_pen_line(&ink, feet, glms_vec3_add(perception->heard_from, lift));
    }
}

static void draw_box_body(const skt_pen *ink, const skt_actor *actor) {
    vec3s head = skt_along(actor->position, actor->up, actor->height);
    const vec3s corners[] = {skt_along(actor->position, actor->facing, actor->radius),
                             skt_along(head, actor->facing, actor->radius),
                             skt_along(head, actor->facing, -actor->radius),
                             skt_along(actor->position, actor->facing, -actor->radius)};
    for (int i = 0; i < 4; i++) {
        skt_pen_line(ink, corners[i], corners[(i + 1) % 4]);
    }
    if (actor->is_agent) {
        vec3s eye = skt_along(actor->position, actor->up, 0.75F * actor->height);
        skt_pen_line(ink, eye, skt_along(eye, actor->facing, actor->radius));
    }
}

static void draw_body(const skt_pen *pen, const skt_actor *actor) {
    if (!skt_pen_sees(pen, actor->position, actor->radius + actor->height + SKT_DRAW_LIFT)) {
        return;
    }
    skt_pen ink = skt_pen_with(pen, actor->is_agent ? AGENT : TARGET, 1.5F);
    vec3s feet = skt_along(actor->position, actor->up, SKT_DRAW_LIFT);
    skt_pen_label(pen, "body");
    if (skt_is_side_view(pen->frame)) {
        draw_box_body(&ink, actor);
        return;
    }
    skt_pen_ring(&ink, feet, actor->up, actor->radius);
    skt_pen_line(&ink, feet, skt_along(actor->position, actor->up, actor->height));
    if (actor->is_agent) {
        skt_pen_line(&ink, feet, skt_along(feet, actor->facing, actor->radius));
    }
}

void skt_draw_entity(const skt_pen *pen, const skt_world *world, uint32_t slot, uint32_t cones) {
    skt_overlays overlays = pen->draw->overlays;
    const skt_mover *mover = &world->entities.movers[slot];

    // Where the game draws it: between two steps.
    skt_actor actor = world->entities.registry.actors[slot];
    actor.position = glms_vec3_lerp(actor.position, actor.previous, 1 - world->blend);

    if (actor.is_agent && overlays & SKT_OVERLAY_SIGHT) {
        draw_sight(pen, &actor, &world->entities.perceptions[slot], world->scene.bvh, cones);
        draw_knowledge(pen, &actor, &world->entities.perceptions[slot], &mover->clock);
    }
    if (actor.is_agent && skt_is_moving(mover)) {
        if (mover->order.kind == SKT_ORDER_ROUTE && overlays & SKT_OVERLAY_PATHS &&
            mover->platforms) {
            draw_side_path(pen, mover);
        } else if (mover->order.kind == SKT_ORDER_ROUTE && overlays & SKT_OVERLAY_PATHS) {
            vec3s feet = skt_along(actor.position, actor.up, SKT_DRAW_LIFT);
            draw_path(pen, mover, feet);
        } else if (mover->order.kind == SKT_ORDER_CURVE && overlays & SKT_OVERLAY_CURVES) {
            draw_curve(pen, &mover->path);
        } else if (mover->order.kind == SKT_ORDER_GHOST && overlays & SKT_OVERLAY_CURVES) {
            draw_ghost(pen, &mover->race);
        }
    }
    if (actor.is_agent && overlays & SKT_OVERLAY_QUERIES) {
        skt_draw_tactics(pen, world, slot);
    }
    if (overlays & SKT_OVERLAY_BODIES) {
        draw_body(pen, &actor);
    }
}
