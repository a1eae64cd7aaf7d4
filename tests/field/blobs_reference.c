#include "field/blobs_reference.h"

#include "base/memory.h"
#include "support/testing.h"

static double distance_to_centre(const double sphere[4], const double p[3]) {
    double x = p[0] - sphere[0];
    double y = p[1] - sphere[1];
    double z = p[2] - sphere[2];
    return sqrt(x * x + y * y + z * z);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/** Fills `weights`, and returns the value as the weighted form gives it. */
static double solve(const double (*spheres)[4], size_t count, double blend, const double p[3],
                    double *weights) {
    double *distances = malloc(2 * count * sizeof *distances);
    assert_that(distances, "out of memory");
    double *sorted = distances + count;
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        distances[i] = distance_to_centre(spheres[i], p) - spheres[i][3];
        nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    size_t near_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (distances[i] < distances[nearest] + blend) {
            sorted[near_count++] = distances[i];
        }
    }
    qsort(sorted, near_count, sizeof *sorted, compare_doubles);
    double sum = blend;
    double level = 0;
    for (size_t m = 0; m < near_count && (sum + sorted[m]) / (double)(m + 1) > sorted[m]; m++) {
        sum += sorted[m];
        level = sum / (double)(m + 1);
    }
    double value = -0.5 * blend;
    for (size_t i = 0; i < count; i++) {
        weights[i] = near_count ? FW_MAX(level - distances[i], 0) / blend : i == nearest;
        value += weights[i] * (distances[i] + 0.5 * blend * weights[i]);
    }
    free(distances);
    return value;
}

void blobs_reference_weights(const double (*spheres)[4], size_t count, double blend,
                             const double p[3], double *weights) {
    solve(spheres, count, blend, p, weights);
}

double blobs_reference_value(const double (*spheres)[4], size_t count, double blend,
                             const double p[3], double gradient[3]) {
    assert_that(count > 0, "there are no spheres");
    double *weights = malloc(count * sizeof *weights);
    assert_that(weights, "out of memory");
    double value = solve(spheres, count, blend, p, weights);
    for (int axis = 0; gradient && axis < 3; axis++) {
        gradient[axis] = 0;
        for (size_t i = 0; i < count; i++) {
            double span = weights[i] > 0 ? distance_to_centre(spheres[i], p) : 0;
            gradient[axis] += span > 0 ? weights[i] * (p[axis] - spheres[i][axis]) / span : 0;
        }
    }
    free(weights);
    return value;
}

double blobs_reference_march(const double (*spheres)[4], size_t count, double blend,
                             const double origin[3], const double direction[3]) {
    double furthest = 0;
    double finest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        furthest = fmax(furthest, distance_to_centre(spheres[i], origin) + spheres[i][3] + blend);
        finest = fmin(finest, spheres[i][3] + blend);
    }
    for (double t = 0; t < furthest;) {
        const double p[3] = {origin[0] + t * direction[0], origin[1] + t * direction[1],
                             origin[2] + t * direction[2]};
        double gap = fabs(blobs_reference_value(spheres, count, blend, p, NULL));
        if (gap < 1e-6 * finest + 1e-13 * t) {
            return t;
        }
        t += gap;
    }
    return INFINITY;
}
