// The transforms of nodes. They are doubles, since a site may be placed kilometres out by one node
// and brought back by its parent.
#ifndef SKT_IMPORT_GLTF_TRANSFORM_H
#define SKT_IMPORT_GLTF_TRANSFORM_H

#include "base/linkage.h"
#include "skitter/base.h"

// 4 x 4, column by column. The last row is not used.
typedef struct skt_matrix {
    double at[16];
} skt_matrix;

// Any of the three may be NULL.
SKT_C_LINKAGE skt_matrix skt_matrix_from_trs(const double *translation, const double *rotation,
                                             const double *scale);
SKT_C_LINKAGE skt_matrix skt_matrix_multiply(skt_matrix outer, skt_matrix inner);
bool skt_matrix_is_mirror(const skt_matrix *matrix);
// Gives false if the result is NaN or too large for a float.
bool skt_matrix_move_point(const skt_matrix *matrix, skt_vec3 *point);

#endif
