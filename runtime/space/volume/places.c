#include "space/volume/places.h"

bool skt_is_open_air(const skt_volume *volume, vec3s centre) {
    if (skt_nearest_solid(volume, centre, volume->radius).distance < volume->radius) {
        return false;
    }
    skt_bvh_hit hit;
    if (!skt_is_planar(volume)) {
        return skt_bvh_ray_down(volume->bvh, centre, INFINITY, &hit) && !hit.back_face;
    }
    vec3s outside = glms_vec3_sub(centre, skt_box_clamp(volume->bounds, centre));
    return glms_vec3_eq(skt_free_part(volume, outside), 0) &&
           !(skt_bvh_ray(volume->bvh, centre, skt_xyz(1, 0, 0), INFINITY, SKT_ALL_LAYERS, &hit) &&
             hit.back_face);
}
