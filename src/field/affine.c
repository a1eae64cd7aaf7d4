#include "field/affine.h"

#include <string.h>

fw_affine fw_affine_translation(double x, double y, double z) {
    return (fw_affine){{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}}};
}

fw_affine fw_affine_then(const fw_affine *first, const fw_affine *second) {
    fw_affine both;
    for (int row = 0; row < 3; row++) {
        const double *by = second->rows[row];
        for (int column = 0; column < 4; column++) {
            both.rows[row][column] = by[0] * first->rows[0][column] +
                                     by[1] * first->rows[1][column] +
                                     by[2] * first->rows[2][column] + (column == 3 ? by[3] : 0);
        }
    }
    return both;
}

fw_affine fw_affine_inverse(const fw_affine *map) {
    const double(*m)[4] = map->rows;
    fw_affine inverse = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const double *u = m[(column + 1) % 3];
            const double *v = m[(column + 2) % 3];
            inverse.rows[row][column] =
                u[(row + 1) % 3] * v[(row + 2) % 3] - u[(row + 2) % 3] * v[(row + 1) % 3];
        }
    }
    double determinant =
        m[0][0] * inverse.rows[0][0] + m[0][1] * inverse.rows[1][0] + m[0][2] * inverse.rows[2][0];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            inverse.rows[row][column] /= determinant;
            inverse.rows[row][3] -= inverse.rows[row][column] * m[column][3];
        }
    }
    return inverse;
}

void fw_affine_apply(const fw_affine *map, const double point[3], double moved[3]) {
    double result[3];
    for (int row = 0; row < 3; row++) {
        const double *by = map->rows[row];
        result[row] = by[0] * point[0] + by[1] * point[1] + by[2] * point[2] + by[3];
    }
    memcpy(moved, result, sizeof result);
}
