// Lines of sight and skt_world_raycast between points at eye height, beside Embree. No ray is cast
// twice by either.
#if EMBREE_VERSION == 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <math.h>

#include "base/memory.h"
#include "base/random.h"
#include "harness.h"
#include "level/level.h"
#include "skitter/skitter.h"

enum {
    EYES = 20000,
    RAYS = 200000,
    ROUNDS = 7,
    // A ray that grazes an edge may fall either way by rounding.
    MOST_DISAGREEMENTS = ROUNDS * RAYS / 20000,
};

static const float EYE_HEIGHT = 1.6F;
static const float SHORTEST_RAY = 0.5F;
static const float LONGEST_RAY = 30;
static const float FLOOR_NORMAL_Y = 0.7F;
static const float SAME_DISTANCE = 1e-3F;
static const float MISS = -1;

typedef struct sight_ray {
    vec3s from, to, direction;
    float length;
} sight_ray;

// Answers are MISS or the distance to the hit.
typedef struct trial {
    skt_world *world;
    const skt_frame *frame;
    const skt_bvh *bvh;
    RTCScene scene;
    sight_ray rays[RAYS];
    float ours[RAYS], embrees[RAYS];
} trial;

typedef struct report {
    RTCDevice device;
    bench_table *table;
    bool disagreed;
} report;

static void *allocate(size_t count, size_t item_size) {
    void *block = skt_alloc(count, item_size);
    if (!block) {
        bench_fail("out of memory");
    }
    return block;
}

static float floor_area(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float length = glms_vec3_norm(normal);
    return normal.y > FLOOR_NORMAL_Y * length ? length / 2 : 0;
}

static vec3s point_on(const skt_triangle *triangle, skt_random *random) {
    const vec3s *corners = triangle->corners;
    vec3s on_edge = glms_vec3_lerp(corners[1], corners[2], (float)skt_random_unit(random));
    return glms_vec3_lerp(corners[0], on_edge, (float)sqrt(skt_random_unit(random)));
}

// Spreads eyes evenly over the floor that has room to stand. Gives how many there are.
static size_t place_eyes(const skt_geometry *geometry, skt_random *random, vec3s *eyes) {
    double total = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        total += floor_area(&geometry->triangles[i]);
    }
    size_t count = 0;
    int tried = 0;
    double covered = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        covered += floor_area(&geometry->triangles[i]);
        for (; tried < EYES && tried * total / EYES < covered; tried++) {
            vec3s feet = point_on(&geometry->triangles[i], random);
            vec3s ankle = skt_along(feet, SKT_UP, EYE_HEIGHT / 16);
            eyes[count] = skt_along(feet, SKT_UP, EYE_HEIGHT);
            count += !skt_bvh_blocked(geometry->bvh, ankle, eyes[count], SKT_ALL_LAYERS);
        }
    }
    return count;
}

static void choose_rays(const skt_geometry *geometry, uint32_t round, sight_ray *rays) {
    skt_random random = skt_random_stream(1, round);
    vec3s *eyes = allocate(EYES, sizeof *eyes);
    size_t eye_count = place_eyes(geometry, &random, eyes);
    if (eye_count < 2) {
        bench_fail("the level has no floor to stand on");
    }
    for (size_t count = 0; count < RAYS;) {
        vec3s from = eyes[skt_random_bits(&random) % eye_count];
        vec3s to = eyes[skt_random_bits(&random) % eye_count];
        float length = glms_vec3_distance(from, to);
        if (length >= SHORTEST_RAY && length <= LONGEST_RAY) {
            vec3s direction = glms_vec3_divs(glms_vec3_sub(to, from), length);
            rays[count++] = (sight_ray){from, to, direction, length};
        }
    }
    skt_free(eyes);
}

static RTCScene make_scene(RTCDevice device, const skt_geometry *geometry) {
    size_t count = geometry->triangle_count;
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vec3s *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                              sizeof *vertices, 3 * count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof *indices, count);
    if (!vertices || !indices) {
        bench_fail("Embree has no memory for the level");
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        vertices[i] = geometry->triangles[i / 3].corners[i % 3];
        indices[i] = i;
    }
    rtcCommitGeometry(mesh);

    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

static struct RTCRay embree_ray(const sight_ray *ray) {
    return (struct RTCRay){
        .org_x = ray->from.x,
        .org_y = ray->from.y,
        .org_z = ray->from.z,
        .dir_x = ray->direction.x,
        .dir_y = ray->direction.y,
        .dir_z = ray->direction.z,
        .tfar = ray->length,
        .mask = UINT32_MAX,
    };
}

#if EMBREE_VERSION == 4
static void embree_intersect(RTCScene scene, struct RTCRayHit *query) {
    rtcIntersect1(scene, query, NULL);
}

static void embree_occlude(RTCScene scene, struct RTCRay *ray) {
    rtcOccluded1(scene, ray, NULL);
}
#else
static void embree_intersect(RTCScene scene, struct RTCRayHit *query) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, query);
}

static void embree_occlude(RTCScene scene, struct RTCRay *ray) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded1(scene, &context, ray);
}
#endif

static void our_first_hit(void *user) {
    trial *run = user;
    skt_error error;
    for (size_t i = 0; i < RAYS; i++) {
        skt_vec3 from = skt_point_out(run->frame, run->rays[i].from);
        skt_vec3 to = skt_point_out(run->frame, run->rays[i].to);
        skt_ray_hit hit;
        bench_require(skt_world_raycast(run->world, from, to, SKT_ALL_LAYERS, &hit, &error),
                      &error);
        run->ours[i] = hit.found ? hit.distance : MISS;
    }
}

static void embree_first_hit(void *user) {
    trial *run = user;
    for (size_t i = 0; i < RAYS; i++) {
        struct RTCRayHit query;
        query.ray = embree_ray(&run->rays[i]);
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        embree_intersect(run->scene, &query);
        run->embrees[i] = query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : MISS;
    }
}

// As an agent's sight asks it, which no public call does alone.
static void our_sight(void *user) {
    trial *run = user;
    for (size_t i = 0; i < RAYS; i++) {
        const sight_ray *ray = &run->rays[i];
        run->ours[i] = skt_bvh_blocked(run->bvh, ray->from, ray->to, SKT_ALL_LAYERS) ? 0 : MISS;
    }
}

static void embree_sight(void *user) {
    trial *run = user;
    for (size_t i = 0; i < RAYS; i++) {
        struct RTCRay ray = embree_ray(&run->rays[i]);
        embree_occlude(run->scene, &ray);
        run->embrees[i] = ray.tfar < 0 ? 0 : MISS;
    }
}

typedef struct contest {
    const char *name;
    void (*ours)(void *user);
    void (*embrees)(void *user);
} contest;

static const contest CONTESTS[] = {{"sight", our_sight, embree_sight},
                                   {"raycast", our_first_hit, embree_first_hit}};

// Adds a row to `table`, and gives whether the two sides agree.
static bool compare(bench_table *table, const char *name, const skt_geometry *geometry, trial *run,
                    size_t index) {
    const contest *kind = &CONTESTS[index];
    double ours = 0;
    double embrees = 0;
    int hits = 0;
    int disagreements = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        choose_rays(geometry, (uint32_t)index * ROUNDS + round, run->rays);
        bench_entry entries[] = {{kind->ours, run, 0}, {kind->embrees, run, 0}};
        bench_race(entries, SKT_COUNT_OF(entries), 1);
        ours += entries[0].seconds;
        embrees += entries[1].seconds;
        for (size_t i = 0; i < RAYS; i++) {
            hits += run->ours[i] != MISS;
            disagreements += !(fabsf(run->ours[i] - run->embrees[i]) <= SAME_DISTANCE);
        }
    }
    int cast = ROUNDS * RAYS;
    bench_table_row(table, "%s\t%s\t%.0f%%\t%.0f\t%.0f\t%.2f\t%d of %d", name, kind->name,
                    100.0 * hits / cast, ours * 1e9 / cast, embrees * 1e9 / cast, embrees / ours,
                    disagreements, cast);
    return disagreements <= MOST_DISAGREEMENTS;
}

static void measure(const char *name, skt_level *level, void *user) {
    report *out = user;
    skt_geometry *geometry = NULL;
    skt_error error;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);

    trial *run = allocate(1, sizeof *run);
    skt_world_def def = skt_world_defaults();
    def.level = level;
    bench_require(skt_world_create(&def, &run->world, &error), &error);
    run->frame = &geometry->frame;
    run->scene = make_scene(out->device, geometry);
    run->bvh = geometry->bvh;
    for (size_t i = 0; i < SKT_COUNT_OF(CONTESTS); i++) {
        out->disagreed |= !compare(out->table, name, geometry, run, i);
    }
    rtcReleaseScene(run->scene);
    skt_world_destroy(run->world);
    skt_free(run);
}

int main(void) {
    const char *headings = "level\tray\thit\tskitter ns\tEmbree ns\tof its speed\tanswers differ";
    report out = {
        .device = rtcNewDevice("threads=1"),
        .table = bench_table_create("Rays up to 30 m, beside Embree " RTC_VERSION_STRING, headings),
    };
    if (!out.device) {
        bench_fail("Embree did not start");
    }
    bench_each_level(measure, &out);
    bench_table_print(out.table);
    rtcReleaseDevice(out.device);
    if (out.disagreed) {
        bench_fail("skitter and Embree disagree on more rays than rounding explains");
    }
    return 0;
}
