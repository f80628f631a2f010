#include "base/digest.h"
#include "geometry/level.h"

static uint64_t add_vector(uint64_t digest, float x, float y, float z) {
    // Adding zero turns a negative zero into the plain one.
    const float numbers[] = {x + 0.0F, y + 0.0F, z + 0.0F};
    uint32_t bits[3];
    memcpy(bits, numbers, sizeof bits);
    return skt_mix(skt_mix(digest + ((uint64_t)bits[0] << 32 | bits[1])) + bits[2]);
}

uint64_t skt_geometry_digest(skt_geometry *geometry) {
    if (geometry->digest == 0) {
        const skt_frame *frame = &geometry->frame;
        uint64_t digest = skt_digest_number(frame->up, frame->units_per_metre);
        digest = add_vector(digest, frame->origin.x, frame->origin.y, frame->origin.z);
        if (skt_is_2d(frame)) {
            digest = skt_digest_number(digest, frame->wall_height);
        }
        for (uint32_t i = 0; i < geometry->terrains->count; i++) {
            digest = skt_digest_text(digest, geometry->terrains->texts[i]);
        }
        for (uint32_t i = 0; i < geometry->triangle_count; i++) {
            const skt_triangle *triangle = &geometry->triangles[i];
            for (int k = 0; k < 3; k++) {
                vec3s corner = triangle->corners[k];
                digest = add_vector(digest + triangle->layer + ((uint64_t)triangle->terrain << 8),
                                    corner.x, corner.y, corner.z);
            }
        }
        geometry->digest = digest | 1;
    }
    return geometry->digest;
}
