#include "import/gltf_transform.h"

#include <float.h>
#include <math.h>

const skt_gltf_transform SKT_GLTF_IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
const skt_gltf_trs SKT_GLTF_DEFAULT_TRS = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

// Files round their quaternions, so the length is divided out.
static skt_gltf_transform from_rotation(const double quaternion[4]) {
    double x = quaternion[0];
    double y = quaternion[1];
    double z = quaternion[2];
    double w = quaternion[3];
    double length_squared = x * x + y * y + z * z + w * w;
    double k = length_squared > 0 ? 2 / length_squared : 0;
    return (skt_gltf_transform){{
        {1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w), 0},
        {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w), 0},
        {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y), 0},
    }};
}

skt_gltf_transform skt_gltf_from_trs(const skt_gltf_trs *trs) {
    skt_gltf_transform result = from_rotation(trs->rotation);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result.rows[row][column] *= trs->scale[column];
        }
        result.rows[row][3] = trs->translation[row];
    }
    return result;
}

skt_gltf_transform skt_gltf_from_columns(const double matrix[16]) {
    skt_gltf_transform result;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            result.rows[row][column] = matrix[4 * column + row];
        }
    }
    return result;
}

skt_gltf_transform skt_gltf_compose(const skt_gltf_transform *outer,
                                    const skt_gltf_transform *inner) {
    skt_gltf_transform result;
    for (int row = 0; row < 3; row++) {
        const double *by = outer->rows[row];
        for (int column = 0; column < 4; column++) {
            result.rows[row][column] = by[0] * inner->rows[0][column] +
                                       by[1] * inner->rows[1][column] +
                                       by[2] * inner->rows[2][column];
        }
        result.rows[row][3] += by[3];
    }
    return result;
}

bool skt_gltf_is_mirror(const skt_gltf_transform *transform) {
    const double *a = transform->rows[0];
    const double *b = transform->rows[1];
    const double *c = transform->rows[2];
    double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                         a[2] * (b[0] * c[1] - b[1] * c[0]);
    return determinant < 0;
}

bool skt_gltf_move_point(const skt_gltf_transform *transform, skt_vec3 *point) {
    double moved[3];
    for (int row = 0; row < 3; row++) {
        const double *by = transform->rows[row];
        moved[row] = by[0] * point->x + by[1] * point->y + by[2] * point->z + by[3];
        if (!(fabs(moved[row]) <= FLT_MAX)) {
            return false;
        }
    }
    *point = (skt_vec3){(float)moved[0], (float)moved[1], (float)moved[2]};
    return true;
}
