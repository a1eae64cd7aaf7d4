#include "data/sphere_sizes.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    MOST_SAMPLES = 1023,
    FEWEST_SAMPLES = 31,
    /** How many distances the search for neighbours may take, if it has more than the fewest. */
    DISTANCE_BUDGET = 30000000,
};

/** The rows with the least hashes, in order of hash: the same ones in any order of rows. */
typedef struct sample {
    size_t count;
    size_t rows[MOST_SAMPLES];
    uint64_t hashes[MOST_SAMPLES];
} sample;

static void take_sample(const fw_spheres *spheres, size_t wanted, bool with_radius, sample *taken) {
    taken->count = 0;
    for (size_t row = 0; row < spheres->count; row++) {
        const double key[] = {spheres->centre[0][row], spheres->centre[1][row],
                              spheres->centre[2][row], with_radius ? spheres->radius[row] : 1};
        uint64_t hash = XXH3_64bits(key, sizeof key);
        if (key[3] == 0 || (taken->count == wanted && hash >= taken->hashes[wanted - 1])) {
            continue;
        }
        size_t at = taken->count < wanted ? taken->count++ : wanted - 1;
        for (; at > 0 && taken->hashes[at - 1] > hash; at--) {
            taken->hashes[at] = taken->hashes[at - 1];
            taken->rows[at] = taken->rows[at - 1];
        }
        taken->hashes[at] = hash;
        taken->rows[at] = row;
    }
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/** The lower of two middle values, so that one huge sphere beside a small one does not swallow it.
 */
static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return count ? values[(count - 1) / 2] : 0;
}

double fw_spheres_typical_radius(const fw_spheres *spheres) {
    if (!spheres->radius) {
        return 0;
    }
    sample taken;
    take_sample(spheres, MOST_SAMPLES, true, &taken);
    double radii[MOST_SAMPLES];
    for (size_t i = 0; i < taken.count; i++) {
        radii[i] = spheres->radius[taken.rows[i]];
    }
    return median(radii, taken.count);
}

static double distance_to_neighbour(const fw_spheres *spheres, size_t row) {
    const double *const *centre = spheres->centre;
    double least = INFINITY;
    for (size_t other = 0; other < spheres->count; other++) {
        double x = centre[0][other] - centre[0][row];
        double y = centre[1][other] - centre[1][row];
        double z = centre[2][other] - centre[2][row];
        double squared = x * x + y * y + z * z;
        if (squared < least && squared > 0) {
            least = squared;
        }
    }
    return isfinite(least) ? sqrt(least) : 0;
}

double fw_spheres_typical_spacing(const fw_spheres *spheres) {
    size_t affordable = DISTANCE_BUDGET / FW_MAX(spheres->count, 1);
    sample taken;
    take_sample(spheres, FW_MIN(FW_MAX(affordable, FEWEST_SAMPLES), MOST_SAMPLES), false, &taken);
    double distances[MOST_SAMPLES];
    for (size_t i = 0; i < taken.count; i++) {
        distances[i] = distance_to_neighbour(spheres, taken.rows[i]);
    }
    return median(distances, taken.count);
}
