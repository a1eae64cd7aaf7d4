#include "app/place_biome.h"

#include "app/coordinates.h"
#include "app/interrupt.h"
#include "app/paths.h"
#include "app/split.h"

#include <limits.h>
#include <math.h>
#include <string.h>

const option layers_option = {
    {"--layers", FW_TYPE_PATH,
     .help = "A folder for a biome's changed heightmap, tints, textures and published masks"},
    .shape = "DIR",
};
const option region_option = {
    {"--region", FW_TYPE_PATH, .help = "Place only the part of a biome between two corners"},
    .shape = "X0,Z0,X1,Z1",
};

typedef struct layer_files {
    char paths[FW_MAX_LAYER_FILES][PATH_MAX];
    const char *list[FW_MAX_LAYER_FILES + 1];
} layer_files;

bool wants_biome(const job *work) {
    return option_is_given(&work->args, &layers_option) ||
           option_is_given(&work->args, &region_option) || work->split.shards > 0;
}

static bool read_region(const job *work, fw_plot *region, fw_error *error) {
    const char *text = option_value(&work->args, &region_option).text;
    double at[4] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    if (text && !(parse_numbers(text, ",", at, 4) && at[0] < at[2] && at[1] < at[3])) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--region %.80s: give the least x and z, then the greatest, as in 0,0,500,500",
                     text);
        return false;
    }
    *region = (fw_plot){{at[0], at[1]}, {at[2], at[3]}};
    return true;
}

/** On a map, --region has the eastings and northings of two corners. */
static bool region_to_scene(const job *work, fw_coordinates coordinates, fw_plot *region,
                            fw_error *error) {
    if (coordinates.kind == FW_COORDINATES_SCENE || !option_is_given(&work->args, &region_option)) {
        return true;
    }
    double corners[4][3] = {{region->min[0], region->min[1]},
                            {region->max[0], region->min[1]},
                            {region->min[0], region->max[1]},
                            {region->max[0], region->max[1]}};
    if (!fw_positions_to_scene(corners, 4, coordinates, error)) {
        return false;
    }
    *region = (fw_plot){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < 8; i++) {
        region->min[i % 2] = fmin(region->min[i % 2], corners[i / 2][i % 2 * 2]);
        region->max[i % 2] = fmax(region->max[i % 2], corners[i / 2][i % 2 * 2]);
    }
    return true;
}

static bool check_region(const fw_biome *biome, const fw_plot *region, fw_error *error) {
    const fw_heightmap *map = fw_terrain_heights(fw_biome_terrain(biome));
    double width = (map->columns - 1) * map->cell_x;
    double depth = (map->rows - 1) * map->cell_z;
    double north = fmax(region->min[1], 0);
    double south = fmin(region->max[1], depth);
    if (north >= south || region->min[0] >= width || region->max[0] <= 0) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--region misses the terrain; give one that meets 0,0,%g,%g", width, depth);
        return false;
    }
    return true;
}

static void name_files(const fw_biome *biome, const char *folder, const char *layer,
                       layer_files *files) {
    size_t count = 0;
    for (; count < FW_MAX_LAYER_FILES &&
           fw_biome_layer_path(biome, folder, layer, count, files->paths[count], PATH_MAX);
         count++) {
        files->list[count] = files->paths[count];
    }
    files->list[count] = NULL;
}

/** No layer may take the place of the table, or of a file that the script read, such as its
 *  heightmap. */
static bool check_layers(const job *work, const fw_biome *biome, const char *folder,
                         const char *table, fw_error *error) {
    bool fine = true;
    for (size_t i = 0; fine && fw_biome_layer_at(biome, i); i++) {
        layer_files files;
        name_files(biome, folder, fw_biome_layer_at(biome, i), &files);
        for (const char **path = files.list; fine && *path; path++) {
            fine = job_check(work, NULL, (const char *[]){*path, table, NULL}, error);
        }
    }
    return fine;
}

typedef struct placing {
    job *work;
    fw_biome *biome;
    const char *path;
    fw_biome_parts_params how;
} placing;

static bool write_planting(void *user, fw_planting *planting, fw_error *error) {
    const placing *run = user;
    job *work = run->work;
    const fw_planting_files files = {run->path, run->how.table, run->how.layers, work->progress};
    job_begin_writing(work, run->path);
    return job_end_writing(work, fw_planting_write(planting, &files, error));
}

static bool plant_whole(placing *run, fw_error *error) {
    const job_split *split = &run->work->split;
    const fw_plot band = fw_biome_band(run->biome, run->how.planting.region, split->shard,
                                       split->shards ? split->shards : 1);
    fw_planting_params params = run->how.planting;
    params.region = &band;
    fw_planting *planting = fw_biome_plant(run->biome, &params, error);
    if (!planting) {
        fw_error_prefix(error, "%s: ", run->work->args.operand);
    }
    bool written = planting && write_planting(run, planting, error);
    fw_planting_destroy(planting);
    return written;
}

/** A shard also writes its band as a tile, unless it has a --parts folder. No receipt covers a
 * tile, so that is always made again. */
static bool plant_parts(placing *run, fw_error *error) {
    job *work = run->work;
    if (work->split.shards && !option_is_given(&work->args, &parts_option)) {
        run->how.take_band = write_planting;
        run->how.user = run;
        work->split.resume = false;
    }
    if (!open_piece_ledger(work, run->path, NULL, error)) {
        return false;
    }
    keep_interrupts_held(run->path);
    bool planted = fw_biome_plant_parts(run->biome, &run->how, work->split.pieces, error);
    let_interrupts_go();
    return planted;
}

static bool plant_and_write(job *work, const char *path, fw_export_params *params,
                            fw_error *error) {
    const char *folder = option_value(&work->args, &layers_option).text;
    fw_plot region;
    work->input_params.for_masks = true;
    if (!job_check(work, (const char *[]){map_path(work), NULL}, (const char *[]){path, NULL},
                   error) ||
        !read_region(work, &region, error) || !(work->input || job_open_input(work, error))) {
        return false;
    }
    fw_biome *biome = fw_input_biome(work->input, work->input_params.time, error);
    bool done = biome && job_spares_what_was_read(work, error) &&
                read_coordinates(work, NULL, &params->coordinates, error) &&
                region_to_scene(work, params->coordinates, &region, error) &&
                check_region(biome, &region, error) &&
                (!folder || check_layers(work, biome, folder, path, error));
    if (done) {
        const fw_planting_params planting = {
            work->input_params.seed,
            &region,
            {work->input_params.gpu, .stats = work->stats, .progress = work->progress},
            work->notes};
        placing run = {work, biome, path, {planting, *params, .layers = folder}};
        bool in_parts =
            wants_parts(work) && (!is_stream(path) || option_is_given(&work->args, &parts_option));
        progress_show(&work->activity, "Placing");
        done = in_parts ? plant_parts(&run, error) : plant_whole(&run, error);
    }
    fw_biome_destroy(biome);
    return done;
}

bool opens_as_biome(job *work) {
    fw_error ignored;
    work->input_params.for_masks = true;
    fw_biome *biome = !is_stream(work->args.operand) &&
                              fw_format_check(work->args.operand, FW_READS_SCRIPT, NULL) &&
                              job_open_input(work, &ignored)
                          ? fw_input_biome(work->input, work->input_params.time, &ignored)
                          : NULL;
    bool found = biome != NULL;
    fw_biome_destroy(biome);
    if (!found) {
        fw_input_destroy(work->input);
        work->input = NULL;
        work->input_params.for_masks = false;
        job_drop_notes(work);
    }
    return found;
}

bool place_biome(job *work, const char *path, fw_export_params *params, fw_error *error) {
    const char *folder = option_value(&work->args, &layers_option).text;
    size_t made = 0;
    // The table may be meant to go in the folder too.
    bool done = (!folder || fw_folder_make(folder, &made, error)) &&
                plant_and_write(work, path, params, error);
    if (!done && folder) {
        fw_folder_unmake(folder, made);
    }
    return done;
}
