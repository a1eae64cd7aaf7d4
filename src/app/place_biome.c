#include "app/place_biome.h"

#include "app/coordinates.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_SHARDS = 1000000,
    MAX_FORMATS = 4,
};

const option layers_option = {
    {"--layers", FW_TYPE_PATH,
     .help = "A folder for a biome's changed heightmap, tints, textures and published masks"},
    .shape = "DIR",
};
const option region_option = {
    {"--region", FW_TYPE_PATH, .help = "Place only the part of a biome between two corners"},
    .shape = "X0,Z0,X1,Z1",
};
const option tile_shard_option = {
    {"--shard", FW_TYPE_PATH, .help = "Place only band I of N, from 0 in the north"},
    .shape = "I/N",
};

typedef struct layer_files {
    char paths[MAX_FORMATS][PATH_MAX];
    const char *list[MAX_FORMATS + 1];
} layer_files;

bool wants_biome(const job *work) {
    return option_is_given(&work->args, &layers_option) ||
           option_is_given(&work->args, &region_option) ||
           option_is_given(&work->args, &tile_shard_option);
}

static bool read_region(const job *work, fw_plot *region, double shard[2], fw_error *error) {
    const char *text = option_value(&work->args, &region_option).text;
    double at[4] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    if (text && !(parse_numbers(text, ",", at, 4) && at[0] < at[2] && at[1] < at[3])) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--region %.80s: give the least x and z, then the greatest, as in 0,0,500,500",
                     text);
        return false;
    }
    *region = (fw_plot){{at[0], at[1]}, {at[2], at[3]}};
    text = option_value(&work->args, &tile_shard_option).text;
    if (text &&
        !(parse_numbers(text, "/", shard, 2) && shard[0] >= 0 && shard[0] < shard[1] &&
          shard[1] <= MAX_SHARDS && shard[0] == floor(shard[0]) && shard[1] == floor(shard[1]))) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--shard %.80s: give I/N, with I from 0 to N - 1, as in 0/4", text);
        return false;
    }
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

static bool cut_region(const fw_biome *biome, const double shard[2], fw_plot *region,
                       fw_error *error) {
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
    region->min[1] = north + (south - north) * shard[0] / shard[1];
    if (shard[0] + 1 < shard[1]) {
        region->max[1] = north + (south - north) * (shard[0] + 1) / shard[1];
    }
    return true;
}

static void name_files(const fw_biome *biome, const char *folder, const char *layer,
                       layer_files *files) {
    static const char *const formats[MAX_FORMATS] = {"png", "tif", "r16", "json"};
    bool is_colour = strcmp(layer, "tint") == 0 || strcmp(layer, "ground") == 0;
    bool is_placed = fw_heightmap_place(fw_terrain_heights(fw_biome_terrain(biome)))->known;
    int count = strcmp(layer, "height") == 0 ? MAX_FORMATS : is_colour && !is_placed ? 1 : 2;
    for (int i = 0; i < count; i++) {
        snprintf(files->paths[i], PATH_MAX, "%.3500s/%s.%s", folder, layer,
                 is_colour && i == 1 ? "pgw" : formats[i]);
        files->list[i] = files->paths[i];
    }
    files->list[count] = NULL;
}

/** With those above it. `*made` is the length of the path of the first that is new, or zero. */
static bool make_folder(const char *folder, size_t *made, fw_error *error) {
    for (const char *end = folder; *end;) {
        end += 1 + strcspn(end + 1, "/");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s", (int)(end - folder), folder);
        *made = mkdir(path, 0777) == 0 && !*made ? strlen(path) : *made;
    }
    struct stat found;
    if (mkdir(folder, 0777) == 0 ||
        (errno == EEXIST && stat(folder, &found) == 0 && S_ISDIR(found.st_mode))) {
        return true;
    }
    fw_error_set(error, FW_ERROR_SYSTEM, "%s: cannot make this folder (%s); name another", folder,
                 strerror(errno));
    return false;
}

/** Only those that are empty go. */
static void remove_new_folders(const char *folder, size_t made) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", folder);
    for (char *end = path + strlen(path); end && end >= path + made; end = strrchr(path, '/')) {
        *end = '\0';
        rmdir(path);
    }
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
        for (size_t j = 0; fine && fw_input_path_read(work->input, j); j++) {
            const char *read[] = {fw_input_path_read(work->input, j), NULL};
            fine = job_check(work, read, files.list, error);
        }
    }
    return fine;
}

static bool write_layers(job *work, const fw_biome *biome, fw_planting *planting,
                         const char *folder, fw_error *error) {
    bool written = true;
    for (size_t i = 0; written && fw_biome_layer_at(biome, i); i++) {
        const char *layer = fw_biome_layer_at(biome, i);
        layer_files files;
        name_files(biome, folder, layer, &files);
        job_begin_writing(work, files.list[0]);
        written =
            job_end_writing(work, fw_planting_write_layer(planting, layer, files.list, error));
    }
    return written;
}

static bool plant_and_write(job *work, const char *path, fw_export_params *params,
                            fw_error *error) {
    const char *folder = option_value(&work->args, &layers_option).text;
    fw_plot region;
    double shard[2] = {0, 1};
    work->input_params.for_masks = true;
    if (!job_check(work, (const char *[]){map_path(work), NULL}, (const char *[]){path, NULL},
                   error) ||
        !read_region(work, &region, shard, error) || !job_open_input(work, error)) {
        return false;
    }
    fw_biome *biome = fw_input_biome(work->input, work->input_params.time, error);
    fw_planting *planting = NULL;
    if (biome && job_spares_what_was_read(work, error) &&
        read_coordinates(work, NULL, &params->coordinates, error) &&
        region_to_scene(work, params->coordinates, &region, error) &&
        cut_region(biome, shard, &region, error) &&
        (!folder || check_layers(work, biome, folder, path, error))) {
        const fw_planting_params how = {
            work->input_params.seed,
            &region,
            {work->input_params.gpu, .stats = work->stats, .progress = work->progress},
            work->notes};
        progress_show(&work->activity, "Placing");
        planting = fw_biome_plant(biome, &how, error);
        if (!planting) {
            fw_error_prefix(error, "%s: ", work->args.operand);
        }
    }
    // The table goes first, as its assets may yet be refused.
    bool written = planting != NULL;
    if (written) {
        job_begin_writing(work, path);
        written = job_end_writing(
            work, fw_group_export(fw_planting_group(planting), path, params, error));
    }
    written = written && (!folder || write_layers(work, biome, planting, folder, error));
    fw_planting_destroy(planting);
    fw_biome_destroy(biome);
    return written;
}

bool place_biome(job *work, const char *path, fw_export_params *params, fw_error *error) {
    const char *folder = option_value(&work->args, &layers_option).text;
    size_t made = 0;
    // The table may be meant to go in the folder too.
    bool done = (!folder || make_folder(folder, &made, error)) &&
                plant_and_write(work, path, params, error);
    if (!done && made > 0) {
        remove_new_folders(folder, made);
    }
    return done;
}
