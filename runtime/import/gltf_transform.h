// The transforms of nodes. They are doubles, since a site may be placed kilometres out by one node
// and brought back by its parent.
#ifndef SKT_IMPORT_GLTF_TRANSFORM_H
#define SKT_IMPORT_GLTF_TRANSFORM_H

#include "import/gltf_document.h"

// The first three rows of a 4 x 4 matrix.
typedef struct skt_gltf_transform {
    double rows[3][4];
} skt_gltf_transform;

extern const skt_gltf_transform SKT_GLTF_IDENTITY;

// An empty property has its default.
skt_gltf_transform skt_gltf_from_properties(const skt_gltf_numbers properties[SKT_GLTF_PROPERTIES]);
skt_gltf_transform skt_gltf_from_columns(const double matrix[16]);
skt_gltf_transform skt_gltf_from_node(const skt_gltf_node *node);

// Does `inner` first.
skt_gltf_transform skt_gltf_compose(const skt_gltf_transform *outer,
                                    const skt_gltf_transform *inner);

bool skt_gltf_is_mirror(const skt_gltf_transform *transform);

// Gives false if the result is NaN or too large for a float.
bool skt_gltf_move_point(const skt_gltf_transform *transform, skt_vec3 *point);

#endif
