#include "field/surface_fit.h"

#include "base/vector.h"

#include <math.h>

enum {
    JACOBI_SWEEPS = 4
};

/** Normals within 6 degrees of their mean are those of a smooth surface. */
#define SMOOTH_COSINE 0.9945
/** An eigenvalue under this share of the greatest is curvature, and no crease. Two planes that meet
 *  at an angle a give tan^2(a / 2). */
#define CREASE_SHARE 0.006
/** How far outside its cell a corner may lie, in cells. A tip can pass between the grid's points.
 */
#define MAX_STRAY 2.0

static void rotate(double *a, double *b, double cosine, double sine) {
    double first = *a;
    *a = cosine * first - sine * *b;
    *b = sine * first + cosine * *b;
}

/** Jacobi's method. It leaves the eigenvalues on the diagonal, and an eigenvector in each row. */
static void diagonalise(double m[3][3], double vectors[3][3]) {
    for (int turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
        int p = turn % 3;
        int q = (p + 1) % 3;
        if (fabs(m[p][q]) > 1e-7) {
            double cotangent = (m[q][q] - m[p][p]) / (2 * m[p][q]);
            double tangent =
                copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
            double cosine = 1 / sqrt(tangent * tangent + 1);
            for (int i = 0; i < 3; i++) {
                rotate(&m[i][p], &m[i][q], cosine, tangent * cosine);
            }
            for (int i = 0; i < 3; i++) {
                rotate(&m[p][i], &m[q][i], cosine, tangent * cosine);
                rotate(&vectors[p][i], &vectors[q][i], cosine, tangent * cosine);
            }
        }
    }
}

/** How far a tangent plane passes above the centroid. */
static double height_of(const fw_tangents *tangents, int i, const fw_fit *fit) {
    return fw_dot(tangents->normals[i], tangents->points[i]) -
           fw_dot(tangents->normals[i], fit->centroid);
}

/** Least squares, from the centroid along one eigenvector at a time, the surest first. */
static void meet_planes(const fw_tangents *tangents, fw_fit *fit) {
    double m[3][3] = {{0}};
    double pull[3] = {0};
    for (int i = 0; i < tangents->count; i++) {
        const double *n = tangents->normals[i];
        double height = height_of(tangents, i, fit);
        for (int row = 0; row < 3; row++) {
            pull[row] += height * n[row];
            for (int column = 0; column < 3; column++) {
                m[row][column] += n[row] * n[column];
            }
        }
    }
    double vectors[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    diagonalise(m, vectors);
    double least = CREASE_SHARE * fmax(fmax(m[0][0], m[1][1]), m[2][2]);
    for (int rank = 0; rank < 3; rank++) {
        int best = m[1][1] > m[0][0];
        best = m[2][2] > m[best][best] ? 2 : best;
        if (m[best][best] <= least) {
            return;
        }
        double step = fw_dot(vectors[best], pull) / m[best][best];
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(fit->point[axis] + step * vectors[best][axis] - 0.5) > 0.5 + MAX_STRAY) {
                return;
            }
        }
        for (int axis = 0; axis < 3; axis++) {
            fit->point[axis] += step * vectors[best][axis];
        }
        m[best][best] = 0;
    }
}

fw_fit fw_fit_tangents(const fw_tangents *tangents) {
    fw_fit fit = {.smooth = true};
    double share = 1.0 / tangents->count;
    for (int i = 0; i < tangents->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            fit.centroid[axis] += share * tangents->points[i][axis];
            fit.normal[axis] += tangents->normals[i][axis];
        }
    }
    double length = sqrt(fw_dot(fit.normal, fit.normal));
    double scale = length > 1e-6 ? 1 / length : 0;
    for (int axis = 0; axis < 3; axis++) {
        fit.normal[axis] *= scale;
        fit.point[axis] = fit.centroid[axis];
    }
    double height = 0;
    for (int i = 0; i < tangents->count; i++) {
        fit.smooth = fit.smooth && fw_dot(tangents->normals[i], fit.normal) > SMOOTH_COSINE;
        height += share * height_of(tangents, i, &fit);
    }
    if (!fit.smooth) {
        meet_planes(tangents, &fit);
        return fit;
    }
    // A parabola lies half-way between its chords and its tangents.
    for (int axis = 0; axis < 3; axis++) {
        fit.point[axis] += height / 2 * fit.normal[axis];
    }
    return fit;
}
