/** A species' candidates, and the tests that each meets alone.
 *
 *  They are a Poisson process: each cell of a lattice gets a Poisson number of them, anywhere
 *  within it, so the lattice leaves no trace. They arrive one after another, and the density says
 *  how many to take, so a little more of it adds candidates and moves none. */
#include "biome/planting.h"

#include "base/error.h"
#include "base/parallel.h"
#include "data/facet.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define HECTARES_A_SQUARE_METRE 1e-4
/** The most candidates that a cell has on average. */
#define CELL_CANDIDATES 64
/** Far more than any cell has. */
#define MOST_ARRIVALS 1024
/** More than a product of floats can gain. */
#define ROUNDING 1e-3

typedef struct strip {
    fw_plant *plants;
    size_t count, capacity;
} strip;

typedef struct sowing {
    const fw_planting *planting;
    const fw_member *member;
    fw_plot box;
    uint64_t seed;
    double cell, expected;
    int64_t first[2], last[2];
    fw_mask_reader *gates[FW_MAX_GATES], *age;
    strip *strips;

    pthread_mutex_t lock; /**< For the rest. */
    fw_tally *tally;
    bool failed;
} sowing;

double fw_member_density(const fw_biome *biome, const fw_member *member) {
    return member->given->density * HECTARES_A_SQUARE_METRE * biome->given.density;
}

static float radius_of(const fw_biome *biome, const fw_member *member, double size) {
    double room = biome->given.density > 0 ? 1 / sqrt(biome->given.density) : 0;
    return (float)fmin(member->given->radius * room * fw_species_growth(member->species, size),
                       1e30);
}

double fw_member_widest(const fw_biome *biome, const fw_member *member) {
    return radius_of(biome, member, 1);
}

static uint64_t hash_of_cell(const sowing *work, int64_t row, int64_t column) {
    return fw_stir(fw_stir(work->seed + (uint64_t)row) + (uint64_t)column);
}

/** Until it is sized, a candidate's `size` holds when it arrived, from 0 to 1. */
static bool scatter(const sowing *work, int64_t row, strip *out) {
    const fw_heightmap *map = fw_terrain_heights(work->planting->biome->given.terrain);
    for (int64_t column = work->first[0]; column <= work->last[0]; column++) {
        uint64_t hash = hash_of_cell(work, row, column);
        for (double time = 0;;) {
            hash = fw_stir(hash + 1);
            time -= log(1 - fw_plant_draw(hash, FW_DRAW_ARRIVAL));
            if (time >= work->expected) {
                break;
            }
            double x = ((double)column + fw_plant_draw(hash, FW_DRAW_X)) * work->cell;
            double z = ((double)row + fw_plant_draw(hash, FW_DRAW_Z)) * work->cell;
            if (!fw_plot_holds(&work->box, x, z) || !isfinite(fw_ground_height(map, x, z, NULL))) {
                continue;
            }
            fw_plant *plants =
                fw_grow(out->plants, &out->capacity, out->count + 1, sizeof *plants, NULL);
            if (!plants) {
                return false;
            }
            out->plants = plants;
            plants[out->count++] =
                (fw_plant){x, z, hash, 1, 1, .size = (float)(time / work->expected)};
        }
    }
    return true;
}

/** `places` has room for two numbers a plant. */
static bool read_at_plants(const fw_mask_reader *reader, const strip *in, double *places,
                           float *values) {
    for (size_t i = 0; i < in->count; i++) {
        places[i] = in->plants[i].x;
        places[in->count + i] = in->plants[i].z;
    }
    const fw_mask_points points = {places, places + in->count, .count = in->count};
    return fw_mask_reader_read(reader, &points, values, NULL);
}

/** The least number that, times a value, is never below the curve's result for it. */
static double steepest_share(const fw_curve *curve) {
    double steepest = fw_curve_at(curve, 0) > 0 ? INFINITY : 0;
    for (size_t i = 0; i < curve->count; i++) {
        const double *stop = curve->stops[i];
        steepest = stop[0] > 0 ? fmax(steepest, stop[1] / stop[0]) : steepest;
    }
    return steepest;
}

/** Drops those that cannot be kept, whatever the gates from `next` on give. That spares most of
 *  the reading of masks. */
static void drop_hopeless(const sowing *work, size_t next, strip *in) {
    const fw_species_params *given = work->member->given;
    double best = 1 + ROUNDING;
    for (size_t i = next; i < work->member->gate_count; i++) {
        best *= work->member->gates[i].most;
    }
    double share = 0;
    for (size_t i = 0; i < given->density_by_size.count; i++) {
        share = fmax(share, given->density_by_size.stops[i][1]);
    }
    share *= steepest_share(&given->density_by_viability);
    size_t kept = 0;
    for (size_t i = 0; i < in->count; i++) {
        double hope = in->plants[i].viability * best;
        bool hopeless = hope <= given->threshold || in->plants[i].size > hope * share;
        in->plants[kept] = in->plants[i];
        kept += !hopeless;
    }
    in->count = kept;
}

/** Gives it a size and a radius. False if its species is too thin there to have it. */
static bool grow(const sowing *work, fw_plant *plant) {
    const fw_species_params *given = work->member->given;
    double arrival = plant->size;
    double youth = given->age ? given->age->influence * (1 - plant->age) : 0;
    double size = fmin(plant->viability, 1) * (1 - youth);
    double draw = fw_plant_draw(plant->hash, FW_DRAW_SIZE);
    // The jitter's range is cut to fit, so that none pile up at the ends.
    double least = fmax(size - given->size_jitter, 0);
    plant->size = (float)(least + draw * (fmin(size + given->size_jitter, 1) - least));
    plant->radius = radius_of(work->planting->biome, work->member, plant->size);
    return plant->viability > (float)given->threshold &&
           arrival < fw_curve_at(&given->density_by_viability, plant->viability) *
                         fw_curve_at(&given->density_by_size, plant->size);
}

static bool is_overshadowed(const sowing *work, const fw_plant *plant) {
    const fw_biome *biome = work->planting->biome;
    for (size_t i = 0; i < biome->member_count; i++) {
        const fw_species_params *other = biome->members[i].given;
        const fw_stand *stand = work->planting->stands[i];
        if (other->priority <= work->member->given->priority || stand->count == 0) {
            continue;
        }
        double share = other->priority_radius / other->radius;
        fw_nearby walk = fw_stand_near(stand, plant->x, plant->z, stand->widest * share);
        for (const fw_plant *near; (near = fw_nearby_next(&walk));) {
            double cleared = near->radius * share;
            if (fw_plant_squared_distance(near, plant->x, plant->z) < cleared * cleared) {
                return true;
            }
        }
    }
    return false;
}

static bool sift(const sowing *work, strip *in, double *places, float *values, fw_tally *tally) {
    tally->made = in->count;
    // Those that the density's curves alone thin out are no gate's doing.
    drop_hopeless(work, 0, in);
    for (size_t gate = 0; gate < work->member->gate_count; gate++) {
        if (!read_at_plants(work->gates[gate], in, places, values)) {
            return false;
        }
        for (size_t i = 0; i < in->count; i++) {
            in->plants[i].viability *= values[i];
            tally->peaks[gate] = FW_MAX(tally->peaks[gate], values[i]);
        }
        size_t reached = in->count;
        drop_hopeless(work, gate + 1, in);
        tally->stopped[gate] = reached - in->count;
    }
    if (work->age && !read_at_plants(work->age, in, places, values)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < in->count; i++) {
        fw_plant *plant = &in->plants[i];
        plant->age = work->age ? values[i] : 1;
        bool grown = grow(work, plant);
        tally->trials[FW_TRIAL_VIABILITY] += grown;
        if (grown && !is_overshadowed(work, plant)) {
            in->plants[kept++] = *plant;
        }
    }
    tally->trials[FW_TRIAL_PRIORITY] = in->count = kept;
    return true;
}

static void sow_strip(void *user, size_t index) {
    sowing *work = user;
    strip *out = &work->strips[index];
    fw_tally tally = {0};
    bool done = scatter(work, work->first[1] + (int64_t)index, out);
    double *places = fw_alloc(out->count, 2 * sizeof *places, NULL);
    float *values = fw_alloc(out->count, sizeof *values, NULL);
    done = done && places && values && sift(work, out, places, values, &tally);
    free(places);
    free(values);
    fw_plant *smaller = realloc(out->plants, (out->count + 1) * sizeof *smaller);
    out->plants = smaller ? smaller : out->plants;

    pthread_mutex_lock(&work->lock);
    work->failed |= !done || !out->plants;
    work->tally->made += tally.made;
    for (size_t i = 0; i < work->member->gate_count; i++) {
        work->tally->stopped[i] += tally.stopped[i];
        work->tally->peaks[i] = FW_MAX(work->tally->peaks[i], tally.peaks[i]);
    }
    for (size_t i = 0; i < FW_TRIALS; i++) {
        work->tally->trials[i] += tally.trials[i];
    }
    pthread_mutex_unlock(&work->lock);
}

static bool open_readers(sowing *work, fw_arena *arena, fw_error *error) {
    const fw_member *member = work->member;
    for (size_t i = 0; i < member->gate_count; i++) {
        work->gates[i] = fw_planting_reader(work->planting, member->gates[i].mask, arena, error);
        if (!work->gates[i]) {
            return false;
        }
    }
    work->age = member->age ? fw_planting_reader(work->planting, member->age, arena, error) : NULL;
    return work->age || !member->age;
}

/** Returns the number of strips. The cell's side is a power of two, and depends on no region. */
static size_t lay_lattice(sowing *work) {
    const fw_biome *biome = work->planting->biome;
    const fw_plot extent = fw_biome_extent(biome);
    double density = fw_member_density(biome, work->member);
    if (!(density > 0 && work->box.min[0] < work->box.max[0] &&
          work->box.min[1] < work->box.max[1])) {
        return 0;
    }
    double side = fmin(sqrt(CELL_CANDIDATES / density), fmax(extent.max[0], extent.max[1]));
    work->cell = ldexp(1, ilogb(side));
    work->expected = density * work->cell * work->cell;
    for (int axis = 0; axis < 2; axis++) {
        work->first[axis] = (int64_t)fmin(work->box.min[axis] / work->cell, 0x1p62);
        work->last[axis] = (int64_t)fmin(work->box.max[axis] / work->cell, 0x1p62);
    }
    const char *name = work->member->given->name;
    work->seed = XXH3_64bits_withSeed(
        name, strlen(name), (uint64_t)biome->given.seed << 32 | work->planting->given.seed);
    return (size_t)(work->last[1] - work->first[1] + 1);
}

fw_rank fw_sow_rank(const fw_planting *planting, size_t member, const fw_plant *plant) {
    sowing work = {planting, &planting->biome->members[member],
                   .box = fw_biome_extent(planting->biome)};
    lay_lattice(&work);
    const int64_t cell[2] = {(int64_t)(plant->x / work.cell), (int64_t)(plant->z / work.cell)};
    // Rounding can carry a candidate onto the edge of the next cell.
    for (int back = 0; back < 4; back++) {
        fw_rank rank = {cell[1] - back / 2, cell[0] - back % 2, 0};
        uint64_t hash = hash_of_cell(&work, rank.row, rank.column);
        for (; rank.arrival < MOST_ARRIVALS; rank.arrival++) {
            hash = fw_stir(hash + 1);
            if (hash == plant->hash) {
                return rank;
            }
        }
    }
    return (fw_rank){cell[1], cell[0], MOST_ARRIVALS};
}

/** Frees the strips. */
static bool join_strips(const sowing *work, size_t count, fw_stand *stand, fw_error *error) {
    stand->plants = fw_alloc(work->tally->trials[FW_TRIAL_PRIORITY], sizeof(fw_plant), error);
    bool joined = stand->plants && !work->failed;
    for (const strip *each = work->strips; each < work->strips + count; each++) {
        if (joined) {
            memcpy(stand->plants + stand->count, each->plants, each->count * sizeof(fw_plant));
            stand->count += each->count;
        }
        free(each->plants);
    }
    return joined ||
           fw_fail(error, FW_ERROR_SYSTEM, "out of memory for candidates; lower the density");
}

fw_stand *fw_sow(const fw_planting *planting, size_t member, const fw_plot *box, fw_tally *tally,
                 fw_error *error) {
    sowing work = {planting, &planting->biome->members[member], *box,
                   .lock = PTHREAD_MUTEX_INITIALIZER, .tally = tally};
    *tally = (fw_tally){0};
    fw_arena arena = {0};
    size_t count = lay_lattice(&work);
    fw_stand *stand = fw_stand_create(fw_member_widest(planting->biome, work.member), error);
    work.strips = stand ? fw_arena_alloc(&arena, count, sizeof *work.strips, error) : NULL;
    bool sown = work.strips && (count == 0 || open_readers(&work, &arena, error));
    if (sown) {
        fw_seconds began = fw_seconds_now();
        fw_parallel_for(count, sow_strip, &work);
        sown = join_strips(&work, count, stand, error);
        fw_stats_add_stage(planting->given.work.stats, "candidates", began);
        fw_stats_add_count(planting->given.work.stats, "candidates", (double)tally->made);
    }
    fw_arena_clear(&arena);
    if (!sown || !fw_keep_clear(planting, work.member, stand, error) ||
        !fw_stand_lay_grid(stand, box, error)) {
        fw_stand_destroy(stand);
        return NULL;
    }
    tally->trials[FW_TRIAL_CLEARANCE] = stand->count;
    return stand;
}
