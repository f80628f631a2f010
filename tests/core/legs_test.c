// Feet on real levels, held against the triangles on every step of many trips.
#include "nav_levels.h"
#include "sim/world.h"
#include "skitter/skitter.h"

static skt_error error;
#define MUST(call) assert_int_equal(call, SKT_OK)

enum {
    LEGS = 8,
    MOST_STEPS = 900,
};

typedef struct audit {
    skt_world *world;
    skt_entity agent;
    uint32_t count;
    float reach;
    skt_foot last[LEGS];

    uint32_t steps, off_floor, footfalls;
    uint32_t slides, hovers, stretches, bent_bones, buried, unsupported, neighbours;
} audit;

static vec3s in_core(const audit *self, skt_vec3 point) {
    return skt_point_in(&self->world->frame, point);
}

// Behind the nearest face, with no clear way to it from the body.
static bool is_buried(const audit *self, vec3s point, vec3s centre) {
    const skt_bvh *bvh = self->world->scene.bvh;
    skt_bvh_hit hit;
    return skt_bvh_closest(bvh, point, self->reach, SKT_ALL_LAYERS, &hit) && hit.back_face &&
           hit.distance > 1e-3F && skt_bvh_blocked(bvh, centre, point, SKT_ALL_LAYERS);
}

static void check_foot(audit *self, const skt_foot *leg, const skt_foot *last, vec3s centre) {
    vec3s hip = in_core(self, leg->hip);
    vec3s knee = in_core(self, leg->knee);
    vec3s foot = in_core(self, leg->foot);
    skt_bvh_hit hit;
    self->footfalls += leg->planted && !last->planted;
    self->slides += leg->planted && last->planted &&
                    glms_vec3_distance(foot, in_core(self, last->foot)) > 1e-3F;
    self->hovers +=
        leg->planted && !skt_bvh_closest(self->world->scene.bvh, foot, 0.01F, SKT_ALL_LAYERS, &hit);
    self->stretches += !(glms_vec3_distance(hip, foot) <= self->reach + 1e-4F);
    self->bent_bones += fabsf(glms_vec3_distance(hip, knee) - self->reach / 2) > 1e-3F;
    self->buried += is_buried(self, knee, centre) || is_buried(self, foot, centre);
}

// Gives whether it is still moving.
static bool check_step(audit *self) {
    skt_foot feet[LEGS];
    skt_motion_view motion;
    skt_entity_view view;
    MUST(skt_agent_get_feet(self->world, self->agent, feet, LEGS, &self->count, &error));
    MUST(skt_agent_get_motion(self->world, self->agent, &motion, &error));
    MUST(skt_entity_get(self->world, self->agent, &view, &error));
    vec3s centre = skt_along(in_core(self, view.position), skt_vec_load(view.up), view.radius);
    uint32_t planted = 0;
    bool has_pair = false;
    for (uint32_t i = 0; i < self->count; i++) {
        check_foot(self, &feet[i], &self->last[i], centre);
        planted += feet[i].planted;
        has_pair |= !feet[i].planted && !feet[(i + 1) % self->count].planted;
    }
    memcpy(self->last, feet, sizeof feet);
    bool is_held = motion.surface != SKT_SURFACE_AIR;
    self->steps++;
    self->off_floor += is_held && motion.surface != SKT_SURFACE_FLOOR;
    self->unsupported += is_held && 2 * planted < self->count;
    self->neighbours += is_held && has_pair;
    return motion.status == SKT_MOVE_STATUS_MOVING;
}

// A thick block is hollow, and may have floor in it.
static bool is_inside_a_block(const audit *self, skt_vec3 floor) {
    skt_bvh_hit hit;
    vec3s above = skt_along(in_core(self, floor), SKT_UP, 0.6F);
    return skt_bvh_ray_down(self->world->scene.bvh, above, 1, &hit) && hit.back_face;
}

static void make_trip(audit *self, const skt_body *body) {
    skt_surface_kinds kinds = body->crawl.able ? SKT_ANY_SURFACE : 0;
    skt_agent_def def = skt_agent_defaults(self->world);
    skt_go_to_def order = skt_go_to_defaults();
    def.body = *body;
    do {
        MUST(skt_world_random_point(self->world, body, NULL, INFINITY, 0, &def.position, &error));
    } while (is_inside_a_block(self, def.position));
    MUST(skt_world_random_point(self->world, body, &def.position, 10, kinds, &order.point, &error));
    MUST(skt_agent_spawn(self->world, &def, &self->agent, &error));
    MUST(skt_agent_go_to(self->world, self->agent, &order, &error));
    memset(self->last, 0, sizeof self->last);
    for (int step = 0; step < MOST_STEPS && check_step(self); step++) {
        MUST(skt_world_step(self->world, 1, &error));
    }
    MUST(skt_entity_remove(self->world, self->agent, &error));
}

static audit make_trips(skt_level *level, skt_body body, skt_legs legs, int trips) {
    audit self = {.reach = legs.reach};
    skt_world_def def = skt_world_defaults();
    def.level = level;
    MUST(skt_world_create(&def, &self.world, &error));
    body.legs = &legs;
    for (int trip = 0; trip < trips; trip++) {
        body.speed = (float)(1 + trip % 6);
        make_trip(&self, &body);
    }
    MUST(skt_world_destroy(self.world));
    print_message(
        "%u legs, %u steps: %u slides, %u hovers, %u stretches, %u bent bones, %u buried, "
        "%u unsupported, %u with neighbours up\n",
        legs.count, self.steps, self.slides, self.hovers, self.stretches, self.bent_bones,
        self.buried, self.unsupported, self.neighbours);
    return self;
}

static void check_level(const char *name, float scale) {
    skt_model *model = read_model(name);
    scene s = open_level(model, scale, SKT_Y_UP);
    skt_body spider = skt_body_defaults(1);
    spider.radius = 0.35F;
    spider.height = 0.7F;
    spider.crawl.able = true;
    const audit audits[] = {
        make_trips(s.level, spider, (skt_legs){8, .reach = 1.2F}, 250),
        make_trips(s.level, spider, (skt_legs){6, .reach = 0.7F}, 40),
        make_trips(s.level, skt_body_defaults(1), (skt_legs){4, .reach = 0.9F}, 40),
        make_trips(s.level, skt_body_defaults(1), (skt_legs){2, .reach = 1}, 40),
    };
    assert_true(audits[0].off_floor > audits[0].steps / 20);
    for (const audit *each = audits; each < audits + SKT_COUNT_OF(audits); each++) {
        assert_true(each->footfalls > each->steps / 30);
        assert_int_equal(each->slides, 0);
        assert_int_equal(each->hovers, 0);
        assert_int_equal(each->stretches, 0);
        assert_int_equal(each->buried, 0);
        assert_int_equal(each->unsupported, 0);
        assert_int_equal(each->neighbours, 0);
    }
    close_scene(&s);
    skt_model_destroy(model);
}

static void feet_hold_in_the_dungeon(void **state) {
    (void)state;
    check_level("recast/dungeon.obj", 1);
}

static void feet_hold_in_nav_test(void **state) {
    (void)state;
    check_level("recast/nav_test.obj", 1);
}

static void feet_hold_in_pandora(void **state) {
    (void)state;
    check_level("pandora/pandora.obj", 1.0F / 8);
}

static void feet_hold_in_trenchfold(void **state) {
    (void)state;
    check_level("trenchfold/level.obj", 1.0F / 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_in_the_dungeon),
        cmocka_unit_test(feet_hold_in_nav_test),
        cmocka_unit_test(feet_hold_in_pandora),
        cmocka_unit_test(feet_hold_in_trenchfold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
