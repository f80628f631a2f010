#include "sound/medium.h"

float skt_sound_length(const skt_medium *medium, vec3s from, vec3s to) {
    if (medium->solids && skt_bvh_blocked(medium->solids, from, to, SKT_ALL_LAYERS)) {
        return INFINITY;
    }
    float length = glms_vec3_distance(from, to);
    skt_box bounds = skt_box_between(from, to);
    for (uint32_t i = 0; i < medium->baffle_count && !medium->has_all_in_solids; i++) {
        skt_baffle baffle = medium->baffles[i];
        if (skt_boxes_touch(bounds, skt_obb_bounds(baffle.shape)) &&
            skt_segment_meets_obb(from, to, baffle.shape, 0)) {
            // Half is for going in, and half for coming out.
            int crossings = !skt_obb_holds(baffle.shape, from) + !skt_obb_holds(baffle.shape, to);
            length += crossings > 0 ? baffle.muffle * (float)crossings / 2 : 0;
        }
    }
    return length;
}
