// The transforms of nodes. They are doubles, since a site may be placed kilometres out by one node
// and brought back by its parent.
#ifndef SKT_IMPORT_GLTF_TRANSFORM_H
#define SKT_IMPORT_GLTF_TRANSFORM_H

#include "skitter/base.h"

// The first three rows of a 4 x 4 matrix.
typedef struct skt_gltf_transform {
    double rows[3][4];
} skt_gltf_transform;

typedef struct skt_gltf_trs {
    double translation[3], rotation[4], scale[3];
} skt_gltf_trs;

extern const skt_gltf_transform SKT_GLTF_IDENTITY;
extern const skt_gltf_trs SKT_GLTF_DEFAULT_TRS;

skt_gltf_transform skt_gltf_from_trs(const skt_gltf_trs *trs);
skt_gltf_transform skt_gltf_from_columns(const double matrix[16]);

// Does `inner` first.
skt_gltf_transform skt_gltf_compose(const skt_gltf_transform *outer,
                                    const skt_gltf_transform *inner);

bool skt_gltf_is_mirror(const skt_gltf_transform *transform);

// Gives false if the result is NaN or too large for a float.
bool skt_gltf_move_point(const skt_gltf_transform *transform, skt_vec3 *point);

#endif
