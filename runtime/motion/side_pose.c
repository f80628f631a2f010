#include "motion/side_pose.h"

#include "motion/side_footing.h"
#include "motion/steering.h"

// A crawler all but stops when its up is this many degrees behind, or its feet this many radii.
static const float MOST_LAG_DEGREES = 30;
static const float MOST_LAG_RADII = 0.5F;
static const float SLOWEST_PACE = 0.1F;

static vec3s right_of(vec3s up) {
    return skt_xyz(up.y, 0 - up.x, 0);
}

void skt_face_from_side(skt_mover *self, skt_actor *actor, vec3s up_before, const vec3s *watched) {
    const float least = 0.01F;
    vec3s heading = self->wanted;
    if (skt_is_turned_by_game(self)) {
        heading = SKT_ZERO;
    } else if (self->turning) {
        heading = glms_vec3_sub(self->turn_point, actor->position);
    } else if (!skt_is_moving(self) && watched) {
        heading = glms_vec3_sub(*watched, actor->position);
    }
    self->turning &= skt_is_moving(self);

    vec3s right = right_of(actor->up);
    bool faced_left = glms_vec3_dot(actor->facing, right_of(up_before)) < 0;
    float onward = glms_vec3_dot(heading, right);
    bool faces_left = fabsf(onward) > least ? onward < 0 : faced_left;
    actor->facing = faces_left ? glms_vec3_sub(SKT_ZERO, right) : right;
    if (faces_left != faced_left) {
        actor->previous_facing = glms_vec3_sub(SKT_ZERO, actor->previous_facing);
    }
}

typedef struct pose {
    vec3s feet, up;
} pose;

// It lies along the line between its two ends, and so begins to turn a radius before a corner.
static pose pose_at(const skt_mover *self, const skt_bvh *bvh, skt_place footing) {
    const skt_platforms *platforms = self->platforms;
    float radius = platforms->body.radius;
    vec3s tail = skt_walk_spans(platforms, footing, -radius, SKT_ANY_SURFACE).end.position;
    vec3s head = skt_walk_spans(platforms, footing, radius, SKT_ANY_SURFACE).end.position;
    vec3s up = skt_direction_or(skt_xyz(tail.y - head.y, head.x - tail.x, 0),
                                skt_span_normal(skt_span_of(platforms, footing.poly)));
    vec3s centre = skt_along(footing.position, SKT_UP, radius);
    skt_bvh_hit wall;
    bool is_near = skt_bvh_closest(bvh, centre, 1.5F * radius, SKT_ALL_LAYERS, &wall) &&
                   glms_vec3_dot(wall.normal, up) > 0.3F;
    return (pose){skt_along(centre, up, is_near ? -wall.distance : -radius), up};
}

float skt_cornering_pace(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                         skt_place footing) {
    if (!self->platforms->body.crawls || skt_is_on_ladder(self)) {
        return 1;
    }
    pose wanted = pose_at(self, bvh, footing);
    float lag = skt_angle_between(actor->up, wanted.up) / glm_rad(MOST_LAG_DEGREES);
    if (!skt_is_game_driven(self)) {
        lag = glm_max(lag, glms_vec3_distance(actor->position, wanted.feet) /
                               (MOST_LAG_RADII * actor->radius));
    }
    return glm_max(1 - lag, SLOWEST_PACE);
}

static void turn_up(const skt_mover *self, skt_actor *actor, vec3s up) {
    actor->up = skt_turn_towards(actor->up, up, skt_most_turn(self), skt_xyz(0, 0, 1));
    actor->up.z = 0;
}

void skt_pose_on_span(const skt_mover *self, skt_actor *actor, const skt_bvh *bvh,
                      skt_place footing) {
    pose wanted = {self->place.position, SKT_UP};
    bool crawls = self->platforms->body.crawls && !skt_is_on_ladder(self);
    if (crawls) {
        wanted = pose_at(self, bvh, footing);
    }
    turn_up(self, actor, wanted.up);
    if (crawls && skt_angle_between(actor->up, wanted.up) > glm_rad(MOST_LAG_DEGREES)) {
        // One that has landed askew turns about its centre, which so stays out of the wall.
        wanted.feet = skt_along(wanted.feet, glms_vec3_sub(wanted.up, actor->up), actor->radius);
    }
    if (!skt_is_game_driven(self)) {
        float most = (skt_speed_limit(self) + glms_vec3_norm(self->knock)) * self->clock.dt;
        actor->position = crawls ? skt_approach(actor->position, wanted.feet, most) : wanted.feet;
    }
}

void skt_pose_in_air(const skt_mover *self, skt_actor *actor, vec3s normal) {
    const skt_platform_class *body = &self->platforms->body;
    turn_up(self, actor, body->crawls ? normal : SKT_UP);
    if (!skt_is_game_driven(self)) {
        float radius = body->crawls ? body->radius : 0;
        actor->position =
            skt_along(skt_along(self->place.position, SKT_UP, radius), actor->up, -radius);
    }
}
