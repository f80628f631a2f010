#include "geometry/solids.h"

#include "base/memory.h"

enum {
    TRIANGLES_PER_BOX = 12
};

// Two triangles for the face at the low or the high end of an axis, facing out.
static void add_face(skt_obb obb, int axis, bool high, skt_triangle *triangles) {
    const skt_box box = obb.box;
    int first = (axis + (high ? 1 : 2)) % 3;
    int second = (axis + (high ? 2 : 1)) % 3;
    vec3s a = box.min;
    a.raw[axis] = high ? box.max.raw[axis] : box.min.raw[axis];
    vec3s b = a;
    b.raw[first] = box.max.raw[first];
    vec3s c = b;
    c.raw[second] = box.max.raw[second];
    vec3s d = a;
    d.raw[second] = box.max.raw[second];
    triangles[0] = (skt_triangle){.corners = {a, b, c}};
    triangles[1] = (skt_triangle){.corners = {a, c, d}};
    for (int i = 0; i < 6; i++) {
        vec3s *corner = &triangles[i / 3].corners[i % 3];
        *corner = skt_out_of_obb(obb, *corner);
    }
}

bool skt_solids_build(skt_solids *solids, const skt_bvh *level, const skt_obb *boxes,
                      uint32_t count) {
    *solids = (skt_solids){.triangles = skt_alloc(count, TRIANGLES_PER_BOX * sizeof(skt_triangle))};
    if (!solids->triangles) {
        return false;
    }
    skt_triangle *next = solids->triangles;
    for (uint32_t i = 0; i < count; i++) {
        for (int face = 0; face < TRIANGLES_PER_BOX / 2; face++, next += 2) {
            add_face(boxes[i], face / 2, face % 2, next);
        }
    }
    solids->bvh = skt_bvh_build_over(level, solids->triangles, TRIANGLES_PER_BOX * count);
    if (!solids->bvh) {
        skt_solids_free(solids);
    }
    return solids->bvh != NULL;
}

void skt_solids_free(skt_solids *solids) {
    skt_bvh_destroy(solids->bvh);
    skt_free(solids->triangles);
    *solids = (skt_solids){0};
}
