#include "data/sphere_sizes.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/select.h"
#include "base/wide.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MOST_SAMPLES = 1023,
    FEWEST_SAMPLES = 31,
    /** How many distances the search for neighbours may take, if it has more than the fewest. */
    DISTANCE_BUDGET = 30000000,
    LANES = 128,
    MOST_SLICES = 8,
    LEAST_SLICE_ROWS = 1 << 16,
};

typedef struct pick {
    uint64_t hash;
    size_t row;
} pick;

/** The rows with the least hashes: the same ones in any order of rows. */
typedef struct sample {
    size_t count, wanted;
    uint64_t limit; /**< No greater hash will be kept. */
    pick picks[MOST_SAMPLES + MOST_SAMPLES / 2];
} sample;

/** Each slice of the rows gives a sample of its own. */
typedef struct survey {
    const fw_spheres *spheres;
    bool with_radius;
    size_t slices;
    sample samples[MOST_SLICES];
} survey;

static double hash_of(const void *item, int axis) {
    (void)axis;
    return (double)((const pick *)item)->hash;
}

static void keep_least(sample *taken) {
    if (taken->count > taken->wanted) {
        fw_select((fw_selection){taken->picks, taken->count, sizeof(pick), hash_of, 0},
                  taken->wanted - 1);
        taken->count = taken->wanted;
        taken->limit = taken->picks[taken->wanted - 1].hash;
    }
}

static void offer(sample *taken, pick offered) {
    taken->picks[taken->count++] = offered;
    if (taken->count == FW_COUNT_OF(taken->picks)) {
        keep_least(taken);
    }
}

static void sample_slice(void *user, size_t slice) {
    survey *whole = user;
    const fw_spheres *spheres = whole->spheres;
    sample *taken = &whole->samples[slice];
    size_t end = spheres->count * (slice + 1) / whole->slices;
    for (size_t row = spheres->count * slice / whole->slices; row < end; row++) {
        const double key[] = {spheres->centre[0][row], spheres->centre[1][row],
                              spheres->centre[2][row],
                              whole->with_radius ? spheres->radius[row] : 1};
        // As many bits as a double holds.
        uint64_t hash = XXH3_64bits(key, sizeof key) >> 11;
        if (hash < taken->limit && key[3] != 0) {
            offer(taken, (pick){hash, row});
        }
    }
}

static void take_sample(const fw_spheres *spheres, size_t wanted, bool with_radius, sample *taken) {
    survey whole;
    whole.spheres = spheres;
    whole.with_radius = with_radius;
    whole.slices = FW_MIN(spheres->count / LEAST_SLICE_ROWS + 1, MOST_SLICES);
    // Hashes are even, so nearly always the least are all under a limit that few others are under.
    double likely_share = 1.25 * MOST_SAMPLES / (double)FW_MAX(spheres->count, 1);
    const uint64_t limits[] = {(uint64_t)ldexp(fmin(likely_share, 1), 53), UINT64_MAX};
    taken->count = 0;
    for (size_t i = 0; i < FW_COUNT_OF(limits) && taken->count < wanted; i++) {
        *taken = (sample){.wanted = wanted, .limit = limits[i]};
        for (size_t slice = 0; slice < whole.slices; slice++) {
            whole.samples[slice] = *taken;
        }
        fw_parallel_for(whole.slices, sample_slice, &whole);
        for (const sample *part = whole.samples; part < whole.samples + whole.slices; part++) {
            for (size_t at = 0; at < part->count; at++) {
                offer(taken, part->picks[at]);
            }
        }
        keep_least(taken);
    }
}

static double value_of(const void *item, int axis) {
    (void)axis;
    return *(const double *)item;
}

/** The lower of two middle values, so that one huge sphere beside a small one does not swallow it.
 */
static double median(double *values, size_t count) {
    if (count == 0) {
        return 0;
    }
    fw_select((fw_selection){values, count, sizeof *values, value_of, 0}, (count - 1) / 2);
    return values[(count - 1) / 2];
}

double fw_spheres_typical_radius(const fw_spheres *spheres) {
    if (!spheres->radius) {
        return 0;
    }
    sample taken;
    take_sample(spheres, MOST_SAMPLES, true, &taken);
    double radii[MOST_SAMPLES] = {0};
    for (size_t i = 0; i < taken.count; i++) {
        radii[i] = spheres->radius[taken.picks[i].row];
    }
    return median(radii, taken.count);
}

/** Points in one place are not each other's neighbours. */
static inline double nearer(const double *const *centre, size_t row, size_t other, double least) {
    double x = centre[0][other] - centre[0][row];
    double y = centre[1][other] - centre[1][row];
    double z = centre[2][other] - centre[2][row];
    double squared = x * x + y * y + z * z;
    double apart = squared > 0 ? squared : INFINITY;
    return apart < least ? apart : least;
}

/** Each lane keeps a least of its own, so that the search runs in vectors. */
FW_WIDE static double distance_to_neighbour(const fw_spheres *spheres, size_t row) {
    double lanes[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        lanes[lane] = INFINITY;
    }
    for (size_t first = 0; first < spheres->count; first += LANES) {
        for (size_t lane = 0; lane < FW_MIN(spheres->count - first, LANES); lane++) {
            lanes[lane] = nearer(spheres->centre, row, first + lane, lanes[lane]);
        }
    }
    double least = INFINITY;
    for (size_t lane = 0; lane < LANES; lane++) {
        least = FW_MIN(least, lanes[lane]);
    }
    return isfinite(least) ? sqrt(least) : 0;
}

double fw_spheres_typical_spacing(const fw_spheres *spheres) {
    size_t affordable = DISTANCE_BUDGET / FW_MAX(spheres->count, 1);
    sample taken;
    take_sample(spheres, FW_MIN(FW_MAX(affordable, FEWEST_SAMPLES), MOST_SAMPLES), false, &taken);
    double distances[MOST_SAMPLES] = {0};
    for (size_t i = 0; i < taken.count; i++) {
        distances[i] = distance_to_neighbour(spheres, taken.picks[i].row);
    }
    return median(distances, taken.count);
}
