/** From a stand to a table: each instance's height, rotation, asset and colour. */
#include "biome/planting.h"

#include "base/error.h"
#include "base/parallel.h"
#include "data/facet.h"
#include "data/table.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#define RADIANS (M_PI / 180)

enum {
    BATCH = 256
};

// clang-format off
enum { X, Y, Z, QX, QY, QZ, QW, SCALE, RADIUS, AGE, VIABILITY, HEIGHT, CLASS, RED, GREEN, BLUE, COLUMNS };
const char *const fw_instance_columns[COLUMNS] = {
    "x", "y", "z", "qx", "qy", "qz", "qw", "scale", "radius", "age", "viability", "height", "size",
    "red", "green", "blue"};
// clang-format on

typedef struct tabulation {
    const fw_planting *planting;
    const fw_member *member;
    const fw_plant **plants;
    size_t count;
    fw_mask_reader *toward, *exposure, *shades[FW_MAX_BIOME_LIST];
    size_t first_asset[FW_MAX_BIOME_LIST]; /**< Of each class, among all the variants. */
    uint32_t *assets;
    double *columns[COLUMNS];
    atomic_bool failed;
} tabulation;

/** What bends one instance. Directions are x and z, and of length 1 or 0. */
typedef struct setting {
    double rise[2], toward[2];
    double exposure;
} setting;

static double share_of(float value) {
    return value > 0 ? FW_MIN(value, 1) : 0;
}

/** Leans add up as vectors, whose length is their angle. */
static void find_lean(const fw_rotation_rule *rule, const setting *at, const double wind[2],
                      uint64_t hash, double lean[2]) {
    double steepness = sqrt(at->rise[0] * at->rise[0] + at->rise[1] * at->rise[1]);
    double with_slope = steepness > 0 ? rule->slope * atan(steepness) / steepness : 0;
    double jitter = rule->jitter * RADIANS * sqrt(fw_plant_draw(hash, FW_DRAW_TILT));
    double way = 2 * M_PI * fw_plant_draw(hash, FW_DRAW_TILT_WAY);
    const double random[2] = {cos(way), sin(way)};
    for (int i = 0; i < 2; i++) {
        lean[i] = jitter * random[i] - with_slope * at->rise[i] +
                  RADIANS * (rule->toward_tilt * at->toward[i] +
                             rule->wind_tilt * at->exposure * wind[i]);
    }
}

/** It turns about y, and then leans. */
static void find_rotation(const fw_rotation_rule *rule, const setting *at, const double wind[2],
                          uint64_t hash, double quaternion[4]) {
    const double downhill[2] = {-at->rise[0], -at->rise[1]};
    const double *face = strcmp(rule->face, "random") == 0     ? NULL
                         : strcmp(rule->face, "downhill") == 0 ? downhill
                         : strcmp(rule->face, "toward") == 0   ? at->toward
                                                               : wind;
    double draw = 2 * fw_plant_draw(hash, FW_DRAW_SPIN) - 1;
    double yaw = face && (face[0] != 0 || face[1] != 0)
                     ? atan2(face[0], face[1]) + draw * rule->spin * RADIANS
                     : draw * M_PI;
    double lean[2];
    find_lean(rule, at, wind, hash, lean);
    double angle = sqrt(lean[0] * lean[0] + lean[1] * lean[1]);
    double part = angle > 0 ? sin(angle / 2) / angle : 0;
    double x = lean[1] * part;
    double z = -lean[0] * part;
    double w = cos(angle / 2);
    double sine = sin(yaw / 2);
    double cosine = cos(yaw / 2);
    memcpy(quaternion,
           (double[]){x * cosine - z * sine, w * sine, z * cosine + x * sine, w * cosine},
           sizeof(double[4]));
}

static size_t choose_variant(const fw_size_class *size, uint64_t hash) {
    double total = 0;
    for (size_t i = 0; i < size->variant_count; i++) {
        total += size->variants[i].weight;
    }
    double left = total * fw_plant_draw(hash, FW_DRAW_VARIANT);
    size_t chosen = 0;
    while (chosen + 1 < size->variant_count && left >= size->variants[chosen].weight) {
        left -= size->variants[chosen++].weight;
    }
    return chosen;
}

static void fill_size(const tabulation *work, size_t row) {
    const fw_plant *plant = work->plants[row];
    const fw_species *species = work->member->species;
    size_t class = fw_species_class(species, plant->size);
    const fw_size_class *size = &species->given.sizes[class];
    double height = fw_species_height(species, plant->size) * work->planting->biome->given.scale;
    double *const *to = work->columns;
    to[X][row] = plant->x;
    to[Z][row] = plant->z;
    to[SCALE][row] = (float)(height / size->height);
    to[RADIUS][row] = plant->radius;
    to[AGE][row] = plant->age;
    to[VIABILITY][row] = plant->viability;
    to[HEIGHT][row] = (float)height;
    to[CLASS][row] = (double)class;
    work->assets[row] = (uint32_t)(work->first_asset[class] + choose_variant(size, plant->hash));
}

/** The way that the mask `toward` falls, over a cell to each side. */
static bool find_ways(const tabulation *work, const fw_mask_points *points, setting *settings) {
    const fw_heightmap *map = work->planting->heights;
    double moved[BATCH];
    float values[BATCH];
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double step = (side % 2 ? 1 : -1) * (axis ? map->cell_z : map->cell_x);
        for (size_t i = 0; i < points->count; i++) {
            moved[i] = (axis ? points->z : points->x)[i] + step;
        }
        const fw_mask_points beside = {axis ? points->x : moved, axis ? moved : points->z,
                                       .count = points->count};
        if (!fw_mask_reader_read(work->toward, &beside, values, NULL)) {
            return false;
        }
        for (size_t i = 0; i < points->count; i++) {
            settings[i].toward[axis] -= values[i] / step;
        }
    }
    for (size_t i = 0; i < points->count; i++) {
        double *way = settings[i].toward;
        double length = sqrt(way[0] * way[0] + way[1] * way[1]);
        bool known = length > 0 && isfinite(length);
        way[0] = known ? way[0] / length : 0;
        way[1] = known ? way[1] / length : 0;
    }
    return true;
}

static bool fill_poses(const tabulation *work, size_t first, const fw_mask_points *points) {
    const fw_rotation_rule *rule = work->member->given->rotation;
    const double wind[2] = {-sin(rule->wind * RADIANS), cos(rule->wind * RADIANS)};
    setting settings[BATCH] = {0};
    float exposures[BATCH];
    if ((work->toward && !find_ways(work, points, settings)) ||
        (work->exposure && !fw_mask_reader_read(work->exposure, points, exposures, NULL))) {
        return false;
    }
    for (size_t i = 0; i < points->count; i++) {
        setting *at = &settings[i];
        at->exposure = work->exposure ? share_of(exposures[i]) : 1;
        work->columns[Y][first + i] =
            fw_ground_height(work->planting->heights, points->x[i], points->z[i], at->rise);
        double quaternion[4];
        find_rotation(rule, at, wind, work->plants[first + i]->hash, quaternion);
        for (int part = 0; part < 4; part++) {
            work->columns[QX + part][first + i] = (float)quaternion[part] + 0.0F;
        }
    }
    return true;
}

static bool fill_colours(const tabulation *work, size_t first, const fw_mask_points *points) {
    const fw_species_params *given = work->member->given;
    double colours[BATCH][3];
    float shares[BATCH];
    for (size_t i = 0; i < points->count; i++) {
        memcpy(colours[i], given->colour, sizeof colours[i]);
    }
    for (size_t shade = 0; shade < given->shade_count; shade++) {
        if (work->shades[shade] &&
            !fw_mask_reader_read(work->shades[shade], points, shares, NULL)) {
            return false;
        }
        for (size_t i = 0; i < 3 * points->count; i++) {
            double *part = &colours[i / 3][i % 3];
            *part += (given->shades[shade].colour[i % 3] - *part) *
                     (work->shades[shade] ? share_of(shares[i / 3]) : 1);
        }
    }
    for (size_t i = 0; i < points->count; i++) {
        double draw = 2 * fw_plant_draw(work->plants[first + i]->hash, FW_DRAW_BRIGHTNESS) - 1;
        for (int part = 0; part < 3; part++) {
            work->columns[RED + part][first + i] =
                share_of((float)(colours[i][part] * (1 + draw * given->colour_jitter)));
        }
    }
    return true;
}

static void fill_batch(void *user, size_t index) {
    tabulation *work = user;
    size_t first = index * BATCH;
    const fw_mask_points points = {work->columns[X] + first, work->columns[Z] + first,
                                   .count = FW_MIN(BATCH, work->count - first)};
    for (size_t i = 0; i < points.count; i++) {
        fill_size(work, first + i);
    }
    if (!fill_poses(work, first, &points) || !fill_colours(work, first, &points)) {
        work->failed = true;
    }
}

static bool open_readers(tabulation *work, fw_arena *arena, fw_error *error) {
    const fw_species_params *given = work->member->given;
    for (size_t i = 0; work->count > 0 && i < given->shade_count + 2; i++) {
        fw_mask *mask = i == 0   ? given->rotation->toward
                        : i == 1 ? given->rotation->exposure
                                 : given->shades[i - 2].where;
        fw_mask_reader **reader = i == 0   ? &work->toward
                                  : i == 1 ? &work->exposure
                                           : &work->shades[i - 2];
        if (mask && !(*reader = fw_planting_reader(work->planting, mask, arena, error))) {
            return false;
        }
    }
    return true;
}

/** With no `rows`, the one text stands in each. */
static bool set_texts(fw_table *table, const char *name, const char *const *texts, size_t count,
                      const uint32_t *rows, fw_error *error) {
    fw_attribute *few = fw_attribute_of_texts(texts, count, error);
    fw_attribute *all = few ? fw_attribute_take(few, rows, fw_table_rows(table), error) : NULL;
    bool set = all && fw_table_set(table, name, all, error);
    fw_attribute_destroy(all);
    fw_attribute_destroy(few);
    return set;
}

bool fw_instances_set_assets(fw_table *table, const char *const *assets, size_t count,
                             const uint32_t *rows, fw_error *error) {
    return set_texts(table, "asset", assets, count, rows, error);
}

bool fw_instances_add_columns(fw_table *table, const char *species,
                              double *columns[FW_INSTANCE_NUMBERS], fw_error *error) {
    const char *const *name = &species;
    const char *const *names = fw_instance_columns;
    for (int i = 0; i < COLUMNS; i++) {
        // The assets are not chosen yet, but their column takes its place now.
        if (i == SCALE && !(set_texts(table, "species", name, 1, NULL, error) &&
                            set_texts(table, "asset", name, 1, NULL, error))) {
            return false;
        }
        fw_column_type type = i <= Z       ? FW_COLUMN_FLOAT64
                              : i == CLASS ? FW_COLUMN_INTEGER
                                           : FW_COLUMN_FLOAT32;
        columns[i] = fw_table_set_numbers(table, names[i], type, error);
        if (!columns[i]) {
            return false;
        }
        if (i >= RED) {
            fw_table_set_white(table, fw_table_find(table, names[i]), 1);
        }
    }
    return true;
}

static bool fill(tabulation *work, fw_table *table, fw_arena *arena, fw_error *error) {
    const fw_species_params *given = work->member->given;
    size_t count = 0;
    for (size_t i = 0; i < given->size_count; i++) {
        work->first_asset[i] = count;
        count += given->sizes[i].variant_count;
    }
    const char **assets = fw_arena_alloc(arena, count, sizeof *assets, error);
    work->assets = assets ? fw_arena_alloc(arena, work->count, sizeof(uint32_t), error) : NULL;
    if (!work->assets || !open_readers(work, arena, error) ||
        !fw_instances_add_columns(table, given->name, work->columns, error)) {
        return false;
    }
    for (size_t i = 0; i < given->size_count; i++) {
        for (size_t j = 0; j < given->sizes[i].variant_count; j++) {
            assets[work->first_asset[i] + j] = given->sizes[i].variants[j].asset;
        }
    }
    fw_parallel_for((work->count + BATCH - 1) / BATCH, fill_batch, work);
    return work->failed
               ? fw_fail(error, FW_ERROR_SYSTEM, "out of memory for instances; lower the density")
               : fw_instances_set_assets(table, assets, count, work->assets, error);
}

fw_table *fw_tabulate(const fw_planting *planting, size_t member, fw_error *error) {
    const fw_stand *stand = planting->stands[member];
    fw_arena arena = {0};
    tabulation work = {planting, &planting->biome->members[member],
                       .plants = fw_arena_alloc(&arena, stand->count, sizeof(fw_plant *), error)};
    for (size_t i = 0; work.plants && i < stand->count; i++) {
        work.plants[work.count] = &stand->plants[i];
        work.count += fw_plot_holds(&planting->region, stand->plants[i].x, stand->plants[i].z);
    }
    fw_table *table = work.plants ? fw_table_create(work.count, error) : NULL;
    if (table && !fill(&work, table, &arena, error)) {
        fw_table_destroy(table);
        table = NULL;
    }
    fw_arena_clear(&arena);
    return table;
}
