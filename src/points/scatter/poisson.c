/** A few sweeps of darts over the whole ground place most of the points. Then the shards that no
 *  disk holds are halved and thrown at, again and again, until every gap is closed (after Cline et
 *  al., Dart throwing on surfaces, 2009). */
#include "points/scatter/poisson.h"

#include "base/error.h"
#include "base/random.h"
#include "points/scatter/disks.h"

#include <stdlib.h>

enum {
    SWEEPS = 5,
    /** Are closed together. Few enough that they and their disks stay in the cache. */
    GAPS_AT_ONCE = 4096,
};

/* In squares or cubes of the spacing. */
#define DARTS_PER_SWEEP 0.5
#define POINTS_WHEN_FULL 0.7

/** In spacings. The grid's cells are then whole numbers that a double holds with bits to spare. */
#define MAX_COORDINATE 1e12

/** The sizes of shards, in spacings. A gap is at most a spacing and the size at which its shard was
 *  given up. */
typedef struct sizes {
    double first;   /**< Are thrown at from here. */
    double refused; /**< Are given up here, if the sieve refused the dart. */
    double least;
} sizes;

static const sizes on_surfaces = {0.7, 0.25, 0.04};
static const sizes in_volumes = {1, 0.5, 0.35};

typedef struct filling {
    const fw_ground *ground;
    fw_sieve *sieve;
    fw_darts *kept;
    double spacing;
    sizes squared;
    uint64_t seed, draws;
    /** Where the points were thrown, which is what closes gaps in the shards; and, on rough ground,
     *  where they landed, which is what has to be apart. */
    fw_disks thrown, landed;
    fw_dart *batch;
    size_t *batch_gaps; /**< Which gap each dart was thrown at. */
    size_t batch_count;
    fw_shards gaps, halves;
} filling;

static void throw_at(filling *work, const fw_shard *shard, size_t gap) {
    fw_vec point = fw_shard_point(shard, work->seed, work->draws + 1);
    work->draws += FW_DRAWS_PER_DART;
    if (!fw_disks_hold_point(&work->thrown, point)) {
        work->batch_gaps[work->batch_count] = gap;
        work->batch[work->batch_count++] =
            (fw_dart){.thrown = point, .normal = fw_shard_normal(shard)};
    }
}

/** Keeps the darts that fit. One that was refused is left with no weight. */
static bool settle(filling *work, fw_error *error) {
    bool rough = work->ground->rough;
    bool going = fw_sieve_weigh(work->sieve, work->batch, work->batch_count, error);
    for (fw_dart *dart = work->batch; going && dart < work->batch + work->batch_count; dart++) {
        fw_vec centre = rough ? dart->thrown : dart->position;
        if (dart->weight <= 0 || fw_disks_hold_point(&work->thrown, centre)) {
            continue;
        }
        if (rough && fw_disks_hold_point(&work->landed, dart->position)) {
            dart->weight = dart->barren = 0;
            continue;
        }
        going = fw_darts_add(work->kept, dart, error) &&
                fw_disks_add(&work->thrown, centre, error) &&
                (!rough || fw_disks_add(&work->landed, dart->position, error));
    }
    return going;
}

/** Goes through the shards in their order, so that each dart's neighbours are in the cache. */
static bool sweep(filling *work, size_t darts, fw_error *error) {
    fw_ground_cursor cursor = {0};
    for (size_t i = 0; i < darts;) {
        for (work->batch_count = 0; i < darts && work->batch_count < FW_SIEVE_BATCH; i++) {
            double place = (double)i + fw_random_unit(work->seed, work->draws);
            fw_ground_seek(work->ground, &cursor, place / (double)darts);
            throw_at(work, &cursor.shard, 0);
        }
        if (!settle(work, error)) {
            return false;
        }
    }
    return true;
}

/** Throws at some of the gaps, and puts what is left of them in `halves`. */
static bool narrow_gaps(filling *work, size_t first, size_t end, fw_error *error) {
    work->batch_count = 0;
    for (size_t i = first; i < end; i++) {
        throw_at(work, &work->gaps.items[i], i);
    }
    bool going = settle(work, error);
    for (size_t i = first, next = 0; going && i < end; i++) {
        const fw_shard *gap = &work->gaps.items[i];
        double squared = fw_shard_squared_size(gap);
        const fw_dart *dart =
            next < work->batch_count && work->batch_gaps[next] == i ? &work->batch[next++] : NULL;
        bool hopeless = dart && dart->weight <= 0 &&
                        (squared <= work->squared.refused || dart->barren >= sqrt(squared));
        if (hopeless || squared <= work->squared.least) {
            continue;
        }
        fw_shard halves[2];
        fw_shard_split(gap, halves);
        for (int half = 0; going && half < 2; half++) {
            going = fw_disks_hold_shard(&work->thrown, &halves[half]) ||
                    fw_shards_add(&work->halves, &halves[half], error);
        }
    }
    return going;
}

static bool close_gaps(filling *work, fw_error *error) {
    while (work->gaps.count > 0) {
        for (size_t first = 0; first < work->gaps.count; first += FW_SIEVE_BATCH) {
            if (!narrow_gaps(work, first, FW_MIN(first + FW_SIEVE_BATCH, work->gaps.count),
                             error)) {
                return false;
            }
        }
        fw_shards spent = work->gaps;
        work->gaps = work->halves;
        work->halves = spent;
        work->halves.count = 0;
    }
    return true;
}

static bool is_beyond(const fw_ground *ground, const fw_shard *shard) {
    fw_box box = fw_shard_bounds(shard);
    bool beyond = false;
    for (int axis = 0; axis < 3; axis++) {
        beyond |= box.min[axis] > ground->region.max[axis] + ground->slack ||
                  box.max[axis] < ground->region.min[axis] - ground->slack;
    }
    return beyond;
}

static bool find_gaps(filling *work, const fw_shard *shard, fw_error *error) {
    double squared = fw_shard_squared_size(shard);
    if ((work->ground->map && is_beyond(work->ground, shard)) ||
        (squared < 2 * work->spacing * work->spacing &&
         fw_disks_hold_shard(&work->thrown, shard))) {
        return true;
    }
    if (squared <= work->squared.first) {
        return fw_shards_add(&work->gaps, shard, error) &&
               (work->gaps.count < GAPS_AT_ONCE || close_gaps(work, error));
    }
    fw_shard halves[2];
    fw_shard_split(shard, halves);
    return find_gaps(work, &halves[0], error) && find_gaps(work, &halves[1], error);
}

static bool check_size(const fw_ground *ground, double room, fw_error *error) {
    double spacing = ground->how->spacing;
    double furthest = fmax(fw_vec_length(fw_vec_of(ground->region.min)),
                           fw_vec_length(fw_vec_of(ground->region.max)));
    if (!(POINTS_WHEN_FULL * room <= (double)FW_MAX_SCATTER_POINTS)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "a spacing of %g makes about %.2g points, past the limit of %zu; give a "
                       "greater one, or smaller bounds",
                       spacing, POINTS_WHEN_FULL * room, FW_MAX_SCATTER_POINTS);
    }
    return furthest <= MAX_COORDINATE * spacing ||
           fw_fail(error, FW_ERROR_INPUT,
                   "a spacing of %g is lost at coordinates of %g; move the field nearer the origin",
                   spacing, furthest);
}

static bool fill(filling *work, double room, fw_error *error) {
    const fw_ground *ground = work->ground;
    size_t expected = (size_t)(POINTS_WHEN_FULL * room);
    bool going = work->batch && work->batch_gaps &&
                 fw_disks_create(&work->thrown, &ground->region, work->spacing, expected, error) &&
                 (!ground->rough ||
                  fw_disks_create(&work->landed, &ground->region, work->spacing, expected, error));
    for (int i = 0; going && i < SWEEPS; i++) {
        going = sweep(work, (size_t)(DARTS_PER_SWEEP * room) + 1, error);
    }
    for (size_t i = 0; going && i < ground->count; i++) {
        fw_shard shard;
        going = !fw_ground_shard(ground, i, &shard) || find_gaps(work, &shard, error);
    }
    return going && close_gaps(work, error);
}

bool fw_poisson_fill(const fw_ground *ground, fw_sieve *sieve, uint64_t seed, fw_darts *kept,
                     fw_error *error) {
    // A hair more, so that no way of working out a distance finds a pair too close.
    double spacing = ground->how->spacing * (1 + 1e-12);
    double room = ground->measure / pow(spacing, ground->how->volume ? 3 : 2);
    if (!check_size(ground, room, error)) {
        return false;
    }
    const sizes *size = ground->how->volume ? &in_volumes : &on_surfaces;
    filling work = {.ground = ground,
                    .sieve = sieve,
                    .kept = kept,
                    .spacing = spacing,
                    .squared = {pow(size->first * spacing, 2), pow(size->refused * spacing, 2),
                                pow(size->least * spacing, 2)},
                    .seed = seed,
                    .batch = fw_alloc(FW_SIEVE_BATCH, sizeof(fw_dart), error),
                    .batch_gaps = fw_alloc(FW_SIEVE_BATCH, sizeof(size_t), error)};
    bool filled = fill(&work, room, error);
    fw_disks_clear(&work.thrown);
    fw_disks_clear(&work.landed);
    free(work.batch);
    free(work.batch_gaps);
    free(work.gaps.items);
    free(work.halves.items);
    return filled;
}
