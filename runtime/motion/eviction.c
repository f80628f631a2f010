#include "motion/eviction.h"

#include "geometry/instances/bvh_group.h"
#include "motion/placement.h"

static const float CLEARANCE = 0.02F;
static const float LEAST_STRIDE = 0.2F;

enum {
    BEARINGS = 16,
    MOST_STRIDES = 256,
};

typedef struct search {
    const skt_mover *mover;
    const skt_bvh *level, *solids; // the second has the obstacles too
    vec3s feet;
    float footing; // the height of the ground under them
    float knee;    // the height at which something is in the way, and no step
    float highest; // of the floor that will do
} search;

// An obstacle can be left from inside, but the level's faces bar the way from both sides. So can a
// 2D map's wall, which may be a tile that has just been set.
static bool is_barred(const search *self, vec3s from, vec3s to) {
    from.y += self->knee;
    to.y += self->knee;
    skt_bvh_hit unused;
    vec3s offset = glms_vec3_sub(to, from);
    return (!skt_bvh_is_flat(self->level) &&
            skt_bvh_blocked(self->level, from, to, SKT_ALL_LAYERS)) ||
           skt_first_front_face(self->solids, from, skt_direction_or(offset, SKT_UP),
                                glms_vec3_norm(offset), &unused);
}

static bool is_open(const search *self, vec3s from, vec3s to) {
    vec3s corner = skt_corner_on_way_back(from, to);
    return !is_barred(self, from, corner) && !is_barred(self, corner, to);
}

// The height of the level under some ground, which is lower if that is an obstacle.
static float level_under(const search *self, vec3s ground) {
    vec3s under;
    return skt_find_ground(self->level, ground, CLEARANCE, INFINITY, &under) ? under.y : -INFINITY;
}

static bool is_on_an_obstacle(const search *self, vec3s ground) {
    return level_under(self, ground) < ground.y - CLEARANCE;
}

static bool will_do(const search *self, vec3s floor) {
    const skt_body *body = &self->mover->body;
    vec3s ground = skt_xyz(self->feet.x, self->footing, self->feet.z);
    bool is_a_climb = floor.y > ground.y + body->climb &&
                      !skt_is_unbroken_ground(self->level, body, ground, floor);
    return floor.y <= self->highest && !is_a_climb && is_open(self, self->feet, floor);
}

// Moves a point on the ground by one stride. It may step off an obstacle, but not off the level.
static bool take_stride(const search *self, vec3s *point, vec3s stride) {
    float most = glm_max(self->mover->body.climb, glms_vec3_norm(stride));
    vec3s next;
    if (!skt_find_ground(self->solids, glms_vec3_add(*point, stride), most, INFINITY, &next) ||
        next.y < level_under(self, *point) - most || !is_open(self, *point, next)) {
        return false;
    }
    *point = next;
    return true;
}

// Walks outwards in all directions at once, until some come to floor.
static bool find_way_out(const search *self, vec3s start, float reach, skt_place *found) {
    float stride = glm_max(self->mover->body.radius, LEAST_STRIDE);
    vec3s points[BEARINGS];
    vec3s strides[BEARINGS];
    bool has_ended[BEARINGS] = {0};
    for (int i = 0; i < BEARINGS; i++) {
        float bearing = 2 * GLM_PIf * (float)i / BEARINGS;
        points[i] = start;
        strides[i] = skt_xyz(stride * skt_cosf(bearing), 0, stride * skt_sinf(bearing));
    }

    float least = INFINITY;
    int count = (int)glm_min(ceilf(reach / stride), MOST_STRIDES);
    for (int taken = 0; taken < count && least == INFINITY; taken++) {
        for (int i = 0; i < BEARINGS; i++) {
            skt_place place;
            has_ended[i] = has_ended[i] || !take_stride(self, &points[i], strides[i]);
            if (has_ended[i] || !skt_nav_nearest(self->mover->mesh, points[i], stride, &place)) {
                continue;
            }
            float distance = skt_flat_distance(start, place.position);
            if (distance < least && will_do(self, place.position)) {
                least = distance;
                *found = place;
            }
        }
    }
    return least < INFINITY;
}

static void send_to(skt_mover *self, skt_place place) {
    self->place = place;
    self->placement = SKT_EVICTED;
}

void skt_evict(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    self->placement = skt_is_displaced(self) ? SKT_EVICTED : SKT_IN_PLACE;
    if (!self->mesh || !bvh || self->body.driver != SKT_DRIVER_SKITTER ||
        !(skt_is_displaced(self) || self->stranded)) {
        return;
    }
    search way = {
        .mover = self,
        .level = skt_bvh_lowest(bvh),
        .solids = bvh,
        .feet = actor->position,
        .knee = glm_min(self->body.climb + CLEARANCE, actor->height / 2),
        .highest = INFINITY,
    };
    vec3s ground;
    bool has_ground = skt_find_ground(bvh, actor->position, CLEARANCE, INFINITY, &ground);
    way.footing = has_ground ? ground.y : way.feet.y;
    skt_place place;
    if (self->stranded && has_ground && is_on_an_obstacle(&way, ground)) {
        way.highest = ground.y - CLEARANCE;
        if (find_way_out(&way, ground, INFINITY, &place)) {
            send_to(self, place);
            return;
        }
        way.highest = INFINITY;
    }
    self->stranded &= skt_is_airborne(self);

    bool has_floor_near = self->place.poly != SKT_NO_POLY;
    if (!skt_is_displaced(self) || (has_floor_near && will_do(&way, self->place.position))) {
        return;
    }
    bool is_to_fall = has_ground && way.feet.y - ground.y > way.knee && !self->stranded;
    // One that has been crushed does not wriggle far.
    float reach = self->crushed ? skt_floor_reach(&self->body) : INFINITY;
    if (has_ground && !is_to_fall && find_way_out(&way, ground, reach, &place)) {
        send_to(self, place);
    } else if (has_floor_near && !is_to_fall && !self->crushed &&
               is_on_an_obstacle(&way, self->place.position) &&
               is_open(&way, way.feet, self->place.position)) {
        // It is shut in on all sides, so it leaves over the top.
        self->stranded = true;
    } else {
        self->place = (skt_place){actor->position, SKT_NO_POLY};
    }
}

void skt_find_new_floor(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    bool was_on_floor = self->placement != SKT_DISPLACED;
    skt_relocate(self, actor, bvh);
    if (was_on_floor || self->stranded) {
        skt_evict(self, actor, bvh);
    }
}
