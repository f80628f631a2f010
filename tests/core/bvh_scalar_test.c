// The SIMD and plain C builds of the BVH give the same bits.
#include <stddef.h>

#include "geometry_support.h"

skt_bvh *scalar_bvh_build(const skt_triangle *triangles, uint32_t count);
void scalar_bvh_destroy(skt_bvh *bvh);
bool scalar_bvh_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                    skt_layers layers, skt_bvh_hit *contact);
bool scalar_bvh_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers);
bool scalar_bvh_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                        skt_bvh_hit *contact);
bool scalar_bvh_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                      skt_layers layers, skt_bvh_hit *contact);
bool scalar_bvh_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius);

static void assert_same(const skt_bvh_hit *a, const skt_bvh_hit *b) {
    assert_memory_equal(a, b, offsetof(skt_bvh_hit, back_face) + sizeof a->back_face);
}

static void every_query_gives_the_same_bits(void **state) {
    (void)state;
    skt_level *level = new_jumble(3, 3000, 20);
    const skt_geometry *geometry = freeze(level);
    const skt_bvh *simd = geometry->bvh;
    skt_bvh *scalar = scalar_bvh_build(geometry->triangles, geometry->triangle_count);
    skt_random random = skt_random_stream(4, 0);
    skt_bvh_hit a = {0};
    skt_bvh_hit b = {0};
    for (int i = 0; i < 20000; i++) {
        vec3s from = random_in(&random, cube(20));
        vec3s direction = random_direction(&random);
        vec3s to = skt_along(from, direction, 8);
        skt_layers layers = 1 + i % 7;
        assert_int_equal(skt_bvh_blocked(simd, from, to, layers),
                         scalar_bvh_blocked(scalar, from, to, layers));
        assert_int_equal(skt_bvh_ray(simd, from, direction, 8, layers, &a),
                         scalar_bvh_ray(scalar, from, direction, 8, layers, &b));
        assert_same(&a, &b);
        assert_int_equal(skt_bvh_closest(simd, from, 2, layers, &a),
                         scalar_bvh_closest(scalar, from, 2, layers, &b));
        assert_same(&a, &b);
        assert_int_equal(skt_bvh_sweep(simd, from, 0.4F, direction, 4, layers, &a),
                         scalar_bvh_sweep(scalar, from, 0.4F, direction, 4, layers, &b));
        assert_same(&a, &b);
        vec3s end = skt_along(from, direction, 4);
        assert_int_equal(skt_bvh_touches(simd, from, end, 0.4F),
                         scalar_bvh_touches(scalar, from, end, 0.4F));
    }
    scalar_bvh_destroy(scalar);
    skt_level_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
