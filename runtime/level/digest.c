#include "base/digest.h"
#include "geometry/flat/build.h"
#include "level/level.h"
#include "level/state.h"

static uint64_t add_vector(uint64_t digest, float x, float y, float z) {
    // Adding zero turns a negative zero into the plain one.
    const float numbers[] = {x + 0.0F, y + 0.0F, z + 0.0F};
    uint32_t bits[3];
    memcpy(bits, numbers, sizeof bits);
    return skt_mix(skt_mix(digest + ((uint64_t)bits[0] << 32 | bits[1])) + bits[2]);
}

static uint64_t digest_of_frame(const skt_frame *frame) {
    uint64_t digest = skt_digest_number(frame->up, frame->units_per_metre);
    digest = add_vector(digest, frame->origin.x, frame->origin.y, frame->origin.z);
    return skt_is_2d(frame) ? skt_digest_number(digest, frame->wall_height) : digest;
}

static uint64_t add_triangle(uint64_t digest, const skt_triangle *triangle) {
    for (int k = 0; k < 3; k++) {
        vec3s corner = triangle->corners[k];
        digest = add_vector(digest + triangle->layer + ((uint64_t)triangle->terrain << 8), corner.x,
                            corner.y, corner.z);
    }
    return digest;
}

uint64_t skt_geometry_digest(skt_geometry *geometry) {
    if (geometry->digest == 0) {
        uint64_t digest = digest_of_frame(&geometry->frame);
        for (uint32_t i = 0; i < geometry->terrains->count; i++) {
            digest = skt_digest_text(digest, geometry->terrains->texts[i]);
        }
        for (uint32_t i = 0; i < geometry->triangle_count; i++) {
            digest = add_triangle(digest, &geometry->triangles[i]);
        }
        geometry->digest =
            (geometry->flat ? skt_digest_flat_map(digest, geometry->flat) : digest) | 1;
    }
    return geometry->digest;
}

uint64_t skt_geometry_triangle_digest(skt_geometry *geometry) {
    if (!geometry->flat) {
        return skt_geometry_digest(geometry);
    }
    if (!skt_level_draw_plan(geometry->level)) {
        return 0;
    }
    uint64_t digest = digest_of_frame(&geometry->frame);
    for (uint32_t i = 0; i < geometry->level->drawn.count; i++) {
        skt_triangle triangle = geometry->level->drawn.items[i];
        for (int k = 0; k < 3; k++) {
            triangle.corners[k] =
                skt_point_in(&geometry->frame, skt_vec_store(triangle.corners[k]));
        }
        digest = add_triangle(digest, &triangle);
    }
    return digest | 1;
}
