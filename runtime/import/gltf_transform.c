#include "import/gltf_transform.h"

#include <float.h>
#include <math.h>

skt_matrix skt_matrix_from_trs(const double *translation, const double *rotation,
                               const double *scale) {
    const double *q = rotation ? rotation : (const double[]){0, 0, 0, 1};
    double x = q[0], y = q[1], z = q[2], w = q[3];
    // Files round their quaternions, so the length is divided out.
    double length_squared = x * x + y * y + z * z + w * w;
    double k = length_squared > 0 ? 2 / length_squared : 0;
    const double rows[3][3] = {
        {1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)},
        {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)},
        {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)},
    };
    skt_matrix result = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result.at[4 * column + row] = rows[row][column] * (scale ? scale[column] : 1);
        }
        result.at[12 + row] = translation ? translation[row] : 0;
    }
    return result;
}

// One coordinate of a direction, once it is turned and scaled.
static double turn(const skt_matrix *matrix, const double direction[3], int row) {
    const double *by = matrix->at + row;
    return by[0] * direction[0] + by[4] * direction[1] + by[8] * direction[2];
}

skt_matrix skt_matrix_multiply(skt_matrix outer, skt_matrix inner) {
    skt_matrix result = {0};
    for (int row = 0; row < 3; row++) {
        for (size_t column = 0; column < 4; column++) {
            result.at[4 * column + row] = turn(&outer, &inner.at[4 * column], row);
        }
        result.at[12 + row] += outer.at[12 + row];
    }
    return result;
}

bool skt_matrix_is_mirror(const skt_matrix *matrix) {
    const double *a = matrix->at, *b = matrix->at + 4, *c = matrix->at + 8;
    double determinant = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                         a[2] * (b[0] * c[1] - b[1] * c[0]);
    return determinant < 0;
}

bool skt_matrix_move_point(const skt_matrix *matrix, skt_vec3 *point) {
    double moved[3];
    for (int row = 0; row < 3; row++) {
        moved[row] =
            turn(matrix, (double[]){point->x, point->y, point->z}, row) + matrix->at[12 + row];
        if (!(fabs(moved[row]) <= FLT_MAX)) {
            return false;
        }
    }
    *point = (skt_vec3){(float)moved[0], (float)moved[1], (float)moved[2]};
    return true;
}
