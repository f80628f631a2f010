// Other people's levels, where they lie beside the checkout.
#include "nav_levels.h"
#include "nav_link_check.h"

typedef struct level_file {
    const char *name;
    float scale;
} level_file;

// A place that took no ray, being on a flat polygon, must be where a ray would have put it.
static void check_places(scene *s, int count) {
    int grounded = 0;
    for (int i = 0; i < count; i++) {
        skt_place place = anywhere(s);
        skt_place again;
        assert_true(skt_nav_nearest(s->mesh, place.position, 1, &again));
        assert_between(glms_vec3_distance(again.position, place.position), 0, 0.001);

        skt_bvh_hit contact;
        vec3s above = skt_along(place.position, SKT_UP, 0.5F);
        bool hit =
            skt_bvh_ray(s->geometry->bvh, above, skt_xyz(0, -1, 0), 1, SKT_ALL_LAYERS, &contact);
        if (hit && skt_poly_of(s->mesh, place.poly)->flat) {
            assert_between(contact.distance, 0.499, 0.501);
        }
        grounded += hit && fabsf(contact.distance - 0.5F) < 0.001F;
    }
    assert_between(grounded, 0.995 * count, count);
}

static void check_mistake(const skt_model *model, float scale, skt_axis up, const char *part) {
    scene s = open_level(model, scale, up);
    if (try_bake(&s, HUMAN) == SKT_OK) {
        assert_int_equal(skt_navmesh_diagnose(s.geometry, s.mesh, &s.error), SKT_OFF_MESH);
    }
    assert_message(&s, part);
    close_scene(&s);
}

static void check_level(void **state) {
    const level_file *file = *state;
    skt_model *model = read_model(file->name);
    scene s = open_level(model, file->scale, SKT_Y_UP);
    bake(&s, HUMAN);
    assert_int_equal(skt_navmesh_diagnose(s.geometry, s.mesh, NULL), SKT_OK);
    check_places(&s, 5000);
    check_random_walks(&s, 1000);
    check_random_routes(&s, 1000);
    bake(&s, LEAPER);
    assert_true(skt_navmesh_counts(s.mesh).links > 0);
    check_links(&s, 5);
    close_scene(&s);

    check_mistake(model, file->scale, SKT_Z_UP, "up = \"y\"");
    check_mistake(model, file->scale * 100, SKT_Y_UP, "centimetres");
    check_mistake(model, file->scale / 100, SKT_Y_UP, "scale");
    skt_model_destroy(model);
}

int main(void) {
    level_file files[] = {
        {"recast/dungeon.obj", 1},
        {"recast/nav_test.obj", 1},
        {"pandora/pandora.obj", 1.0F / 8},
        {"trenchfold/level.obj", 1.0F / 32},
    };
    struct CMUnitTest tests[SKT_COUNT_OF(files)];
    for (size_t i = 0; i < SKT_COUNT_OF(files); i++) {
        tests[i] = (struct CMUnitTest){files[i].name, check_level, NULL, NULL, &files[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
