// The BVH's answers beside Embree's, on a generated scene and on real levels.
#include "geometry_support.h"
#include "real_levels.h"

#if EMBREE_VERSION == 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

enum {
    QUERIES = 100000, // of each kind
    MOST_GRAZES = 10,
    LAYER_SETS = 4,
};

static const skt_layers LAYERS[LAYER_SETS] = {SKT_ALL_LAYERS, 1, 2, 5};
static const float TOLERANCE = 1e-3F;
static const float NUDGE = 2e-4F;

// Embree is often built without ray masks, so each set of layers gets a scene of its own.
typedef struct oracle {
    RTCScene scene;
    skt_triangle *triangles;
    skt_layers layers;
} oracle;

typedef struct line {
    vec3s origin, direction;
    float reach;
} line;

static oracle make_oracle(RTCDevice device, const skt_geometry *geometry, skt_layers layers) {
    oracle peer = {rtcNewScene(device), skt_alloc(geometry->triangle_count, sizeof(skt_triangle)),
                   layers};
    size_t count = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        if (layers & (1U << geometry->triangles[i].layer)) {
            peer.triangles[count++] = geometry->triangles[i];
        }
    }
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vec3s *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              sizeof *vertices, 3 * count);
    unsigned *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof *indices, count);
    for (unsigned i = 0; i < 3 * count; i++) {
        vertices[i] = peer.triangles[i / 3].corners[i % 3];
        indices[i] = i;
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(peer.scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcSetSceneFlags(peer.scene, RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(peer.scene);
    return peer;
}

// The distance to the first hit, or -1.
static float embree_ray(const oracle *peer, line ray) {
    struct RTCRayHit query = {
        .ray = {.org_x = ray.origin.x,
                .org_y = ray.origin.y,
                .org_z = ray.origin.z,
                .dir_x = ray.direction.x,
                .dir_y = ray.direction.y,
                .dir_z = ray.direction.z,
                .tfar = ray.reach,
                .mask = ~0U},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
    };
#if EMBREE_VERSION == 4
    rtcIntersect1(peer->scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(peer->scene, &context, &query);
#endif
    return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : query.ray.tfar;
}

typedef struct nearest {
    const oracle *peer;
    vec3s point;
    double distance;
} nearest;

static bool visit_near(struct RTCPointQueryFunctionArguments *arguments) {
    nearest *best = arguments->userPtr;
    double distance = distance_to_triangle(&best->peer->triangles[arguments->primID], best->point);
    if (distance >= best->distance) {
        return false;
    }
    best->distance = distance;
    arguments->query->radius = (float)distance;
    return true;
}

// The distance to the closest triangle, or `reach` if that is less.
static double embree_closest(const oracle *peer, vec3s point, float reach) {
    struct RTCPointQuery query = {.x = point.x, .y = point.y, .z = point.z, .radius = reach};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    nearest best = {peer, point, reach};
    rtcPointQuery(peer->scene, &query, &context, visit_near, &best);
    return best.distance;
}

static bool same_distance(float ours, float theirs) {
    return fabsf(ours - theirs) <= TOLERANCE;
}

static bool same_outcome(float ours, float theirs) {
    return (ours < 0) == (theirs < 0);
}

// A ray that grazes an edge may go either way. Then Embree must agree once the ray is nudged, and
// this gives 1.
static int check_with_embree(const oracle *peer, line ray, float ours, bool (*same)(float, float)) {
    float theirs = embree_ray(peer, ray);
    if (same(ours, theirs)) {
        return 0;
    }
    for (int i = 0; i < 6; i++) {
        line nudged = ray;
        nudged.origin.raw[i / 2] += i % 2 ? NUDGE : -NUDGE;
        if (same(ours, embree_ray(peer, nudged))) {
            return 1;
        }
    }
    fail_msg("from (%.9g, %.9g, %.9g): %g, but Embree says %g", ray.origin.x, ray.origin.y,
             ray.origin.z, ours, theirs);
    return 1;
}

static void check_contact(const skt_geometry *geometry, skt_layers layers, vec3s from,
                          const skt_bvh_hit *contact) {
    const skt_triangle *triangle = &geometry->triangles[contact->triangle];
    assert_true(layers & (1U << triangle->layer));
    assert_near(distance_to_triangle(triangle, contact->position), 0, TOLERANCE);
    assert_near(glms_vec3_distance(from, contact->position), contact->distance, TOLERANCE);
    assert_near(glms_vec3_norm(contact->normal), 1, 1e-5);

    vec3s back = glms_vec3_sub(from, contact->position);
    assert_true(glms_vec3_dot(back, contact->normal) > -TOLERANCE);
    float height = glms_vec3_dot(back, skt_triangle_normal(triangle));
    assert_true(contact->back_face ? height < TOLERANCE : height > -TOLERANCE);
}

typedef struct tally {
    int hits, near_points, grazes;
} tally;

static void compare(const skt_geometry *geometry, const oracle *peer, line ray, tally *counts) {
    skt_bvh_hit contact;
    bool hit =
        skt_bvh_ray(geometry->bvh, ray.origin, ray.direction, ray.reach, peer->layers, &contact);
    counts->grazes += check_with_embree(peer, ray, hit ? contact.distance : -1, same_distance);
    if (hit) {
        counts->hits++;
        check_contact(geometry, peer->layers, ray.origin, &contact);
    }

    vec3s end = skt_along(ray.origin, ray.direction, ray.reach);
    bool blocked = skt_bvh_blocked(geometry->bvh, ray.origin, end, peer->layers);
    counts->grazes += check_with_embree(peer, ray, blocked ? 0 : -1, same_outcome);

    float reach = ray.reach / 5;
    bool found = skt_bvh_closest(geometry->bvh, ray.origin, reach, peer->layers, &contact);
    assert_near(found ? contact.distance : reach, embree_closest(peer, ray.origin, reach),
                TOLERANCE);
    if (found) {
        counts->near_points++;
        check_contact(geometry, peer->layers, ray.origin, &contact);
    }
}

static void compare_level(skt_level *level) {
    const skt_geometry *geometry = freeze(level);
    RTCDevice device = rtcNewDevice("threads=1");
    skt_random random = skt_random_stream(2, 0);
    tally counts = {0};
    for (int set = 0; set < LAYER_SETS; set++) {
        oracle peer = make_oracle(device, geometry, LAYERS[set]);
        for (int i = 0; i < QUERIES / LAYER_SETS; i++) {
            line ray;
            ray.origin = random_in(&random, geometry->bounds);
            ray.direction = random_direction(&random);
            ray.reach = skt_random_between(&random, 0.1F, 30);
            compare(geometry, &peer, ray, &counts);
        }
        rtcReleaseScene(peer.scene);
        skt_free(peer.triangles);
    }
    print_message("%d hits, %d near points, %d grazes\n", counts.hits, counts.near_points,
                  counts.grazes);
    assert_in_range(counts.hits, QUERIES / 100, QUERIES - QUERIES / 100);
    assert_in_range(counts.near_points, QUERIES / 100, QUERIES - QUERIES / 100);
    assert_in_range(counts.grazes, 0, MOST_GRAZES);
    rtcReleaseDevice(device);
    skt_level_release(level);
}

static void compare_file(const char *name, float scale) {
    static const char *const layers[] = {NULL, "second", "third"};
    skt_model *model = read_model(name);
    skt_level *level = new_level(SKT_Y_UP, 1);
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        assert_int_equal(skt_level_add_part(level, model, i, scale, layers[i % 3], NULL), SKT_OK);
    }
    skt_model_destroy(model);
    compare_level(level);
}

static void agrees_on_a_generated_scene(void **state) {
    (void)state;
    compare_level(new_jumble(1, 10000, 40));
}

static void agrees_on_dungeon(void **state) {
    (void)state;
    compare_file("recast/dungeon.obj", 1);
}

static void agrees_on_nav_test(void **state) {
    (void)state;
    compare_file("recast/nav_test.obj", 1);
}

static void agrees_on_pandora(void **state) {
    (void)state;
    compare_file("pandora/pandora.obj", 1.0F / 8);
}

static void agrees_on_trenchfold(void **state) {
    (void)state;
    compare_file("trenchfold/level.obj", 1.0F / 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_on_a_generated_scene), cmocka_unit_test(agrees_on_dungeon),
        cmocka_unit_test(agrees_on_nav_test),          cmocka_unit_test(agrees_on_pandora),
        cmocka_unit_test(agrees_on_trenchfold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
