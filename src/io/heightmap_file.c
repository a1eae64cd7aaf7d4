/** From a file's samples to metres, by one set of rules for every format. */
#include "io/height_encoding.h"

#include "base/error.h"
#include "data/terraces.h"
#include "io/cache.h"
#include "io/projection.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/** SRTM's mark for a void, which outlives the tag that declares it. */
#define VOID_HEIGHT (-32768.0)
/** Past this a float is some program's mark for no data, such as -FLT_MAX. */
#define MAX_SAMPLE 1e30
/** White's default height, over the longer side. */
#define DEFAULT_RELIEF 0.1
/** A guessed cell gives this root mean square slope along an axis, as mountains have, unless the
 *  relief would then pass its greatest share of the longer side. */
#define NATURAL_SLOPE 0.3
#define MAX_NATURAL_RELIEF 0.2

typedef struct reading {
    const char *path;
    const fw_heightmap_read_params *params;
    fw_raster *raster;
    const fw_height_encoding *encoding;
    bool real_heights;
    bool from_alpha; /**< It is a picture of one colour, as an icon is. */
    double *row;
} reading;

/** Heights are level * scale + offset. */
typedef struct ramp {
    double scale, offset;
} ramp;

/** One level for each pixel of a row: its sample, code or brightness, or NaN for no data. */
static const double *read_levels(const reading *file, int y) {
    const fw_raster *raster = file->raster;
    bool coded = file->encoding->scale != 0;
    // In a plain picture, alpha is no part of the height.
    bool masked = raster->alpha && (coded || raster->cell_x != 0);
    double void_level = !file->real_heights ? NAN
                        : coded ? (VOID_HEIGHT - file->encoding->offset) / file->encoding->scale
                                : VOID_HEIGHT;
    fw_raster_row(raster, y, file->row);
    for (size_t x = 0; x < (size_t)raster->width; x++) {
        const double *pixel = file->row + x * (size_t)raster->channels;
        double level = raster->colour ? fw_height_encoding_sum(file->encoding, pixel) : pixel[0];
        level = file->from_alpha ? pixel[raster->channels - 1] : level;
        bool missing = level == raster->no_data || level == void_level ||
                       fabs(level) > MAX_SAMPLE || (masked && pixel[raster->channels - 1] == 0);
        file->row[x] = missing ? NAN : level;
    }
    return file->row;
}

static bool find_range(const reading *file, double *lowest, double *highest, fw_error *error) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int y = 0; y < file->raster->height; y++) {
        const double *levels = read_levels(file, y);
        for (int x = 0; x < file->raster->width; x++) {
            low = FW_MIN(levels[x], low);
            high = FW_MAX(levels[x], high);
        }
    }
    *lowest = low;
    *highest = high;
    return low <= high ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: every sample is marked as no data; export an area that has heights",
                   file->path);
}

/** As find_range(), but turns to alpha if nothing else varies. */
static bool find_levels(reading *file, double *lowest, double *highest, fw_error *error) {
    const fw_raster *raster = file->raster;
    if (!find_range(file, lowest, highest, error)) {
        return false;
    }
    if (*lowest == *highest && raster->alpha && !file->real_heights && raster->cell_x == 0 &&
        !raster->white_is_zero) {
        double low = 0;
        double high = 0;
        file->from_alpha = true;
        file->from_alpha = find_range(file, &low, &high, NULL) && low < high;
    }
    if (file->from_alpha) {
        fw_note(&file->params->notes, "%s: it has one colour, so its alpha is read as height",
                file->path);
    }
    return !file->from_alpha || find_range(file, lowest, highest, error);
}

static bool is_length(double metres) {
    return metres >= FLT_MIN && metres <= MAX_SAMPLE;
}

/** Whether the heights are in metres, and nothing says how far apart they are. */
static bool lacks_cell(const reading *file) {
    return file->encoding->scale != 0 && file->raster->cell_x == 0 && file->raster->cell_z == 0 &&
           file->params->cell == 0 && !file->params->unitless;
}

static double natural_cell(const fw_heightmap *map) {
    size_t columns = (size_t)map->columns;
    size_t count = columns * (size_t)map->rows;
    double squares = 0;
    double pairs = 0;
    for (size_t i = 0; i < count; i++) {
        const double rises[] = {(i + 1) % columns ? map->heights[i + 1] - map->heights[i] : NAN,
                                i + columns < count ? map->heights[i + columns] - map->heights[i]
                                                    : NAN};
        for (int axis = 0; axis < 2; axis++) {
            squares += isnan(rises[axis]) ? 0 : rises[axis] * rises[axis];
            pairs += !isnan(rises[axis]);
        }
    }
    double cell =
        fmax(sqrt(squares / fmax(pairs, 1)) / NATURAL_SLOPE,
             (map->white - map->black) / (MAX_NATURAL_RELIEF * FW_MAX(map->columns, map->rows)));
    // Whole metres, so that the note gives all of it.
    return fmax(round(cell / map->height), 1);
}

static void assume_cell(const reading *file, fw_heightmap *map) {
    bool guess = file->params->guess_cell;
    if (guess) {
        map->cell_x = map->cell_z = natural_cell(map);
    }
    fw_note(&file->params->notes,
            "%s: it does not state its cell, which is taken as %.0f m%s; set -D cell to the metres "
            "between its samples",
            file->path, map->cell_x, guess ? ", a guess from its slopes" : "");
}

static bool choose_cell(const reading *file, fw_heightmap *map, fw_error *error) {
    const fw_raster *raster = file->raster;
    if (file->params->cell > 0) {
        map->cell_x = map->cell_z = file->params->cell;
        return true;
    }
    if (file->params->unitless) {
        return true;
    }
    if (raster->cell_x != 0 || raster->cell_z != 0) {
        map->cell_x = raster->cell_x;
        map->cell_z = raster->cell_z;
    }
    const char *caveat =
        raster->place.epsg == FW_EPSG_WEB_MERCATOR
            ? "its cell is in Web Mercator's metres, which are true only at the equator"
            : raster->cell_caveat;
    if (caveat) {
        fw_note(&file->params->notes, "%s: %s; set -D cell if %.4g m is wrong", file->path, caveat,
                map->cell_x);
    }
    return (is_length(map->cell_x) && is_length(map->cell_z)) ||
           fw_fail(error, FW_ERROR_INPUT, "%s: its cell comes to %g by %g m; set -D cell",
                   file->path, map->cell_x, map->cell_z);
}

static ramp ramp_of_picture(const reading *file, fw_heightmap *map) {
    map->height = file->params->height;
    if (map->height == 0) {
        map->height = DEFAULT_RELIEF * FW_MAX(FW_MAX(map->columns - 1, 1) * map->cell_x,
                                              FW_MAX(map->rows - 1, 1) * map->cell_z);
        if (!file->params->unitless) {
            fw_note(&file->params->notes,
                    "%s: it holds no real heights, so white is taken as %.6g m, a tenth of its "
                    "longer side; set -D height",
                    file->path, map->height);
        }
    }
    map->black = 0;
    map->white = map->height;
    double black;
    double white;
    fw_raster_range(file->raster, &black, &white);
    double scale = map->height / (white - black);
    return (ramp){scale, -black * scale};
}

static ramp ramp_of_real_heights(const reading *file, double lowest, double highest,
                                 fw_heightmap *map) {
    const fw_heightmap_read_params *params = file->params;
    ramp metres = file->encoding->scale != 0 ? (ramp){file->encoding->scale, file->encoding->offset}
                                             : (ramp){file->raster->scale, file->raster->offset};
    double top = FW_MAX(lowest * metres.scale, highest * metres.scale) + metres.offset;
    map->height = params->height > 0 ? params->height : 1;
    if (params->unitless) {
        // Measured from the lowest, floats keep a small range exact however high it lies.
        metres.offset = -FW_MIN(lowest * metres.scale, highest * metres.scale);
    } else if (map->height != 1 && (top > 2 || file->raster->cell_x != 0)) {
        fw_note(&params->notes,
                "%s: it holds real heights, up to %.6g m, and height multiplies "
                "them by %.6g; leave height out to keep them",
                file->path, top, map->height);
    } else if (file->raster->height_caveat) {
        fw_note(&params->notes, "%s: %s; if they are metres, set -D height=%.6g", file->path,
                file->raster->height_caveat, 1 / FOOT_METRES);
    }
    metres = (ramp){metres.scale * map->height, metres.offset * map->height};
    float ends[] = {(float)(lowest * metres.scale + metres.offset),
                    (float)(highest * metres.scale + metres.offset)};
    map->black = FW_MIN(ends[0], ends[1]);
    map->white = FW_MAX(ends[0], ends[1]);
    return metres;
}

/** The step from one of the file's levels to the next, or zero if they are not whole. It is 256 or
 *  257 in a 16-bit picture that was made from an 8-bit one. */
static double level_step(const reading *file) {
    const fw_raster *raster = file->raster;
    bool floats = raster->kind == FW_SAMPLE_FLOAT;
    bool widened = raster->bits == 16 && !file->real_heights;
    bool shifted = widened;
    bool repeated = widened;
    bool has_greys = false;
    for (int y = 0; y < raster->height && (floats || shifted || repeated); y++) {
        const double *levels = read_levels(file, y);
        for (int x = 0; x < raster->width; x++) {
            if (isnan(levels[x])) {
                continue;
            }
            if (floats && levels[x] != floor(levels[x])) {
                return 0;
            }
            long level = widened ? lround(levels[x]) : 0;
            shifted &= level % 256 == 0;
            repeated &= level % 257 == 0;
            has_greys |= level != 0 && level != UINT16_MAX;
        }
    }
    return !has_greys ? 1 : shifted ? 256 : repeated ? 257 : 1;
}

static bool treat_terraces(const reading *file, double metres_per_level, fw_heightmap *map,
                           fw_error *error) {
    const fw_notes *notes = &file->params->notes;
    if (file->params->smooth) {
        double step = level_step(file);
        if (step == 0) {
            fw_note(notes, "%s: its heights are not rounded to levels, so smooth does nothing",
                    file->path);
        }
        return fw_heightmap_smooth_terraces(map, step * fabs(metres_per_level), error);
    }
    if (file->raster->bits <= 8 && file->encoding->scale == 0) {
        fw_note(notes,
                "%s: with 8 bits or fewer, its slopes will show terraces; export it with 16, or "
                "set -D smooth=true",
                file->path);
    } else if (!file->real_heights && level_step(file) > 1) {
        fw_note(notes,
                "%s: it uses only 8 of its 16 bits, so its slopes will show terraces; set -D "
                "smooth=true",
                file->path);
    }
    return true;
}

static bool fill_heights(reading *file, fw_heightmap *map, fw_error *error) {
    double lowest;
    double highest;
    if (!find_levels(file, &lowest, &highest, error) || !choose_cell(file, map, error)) {
        return false;
    }
    ramp metres = file->real_heights ? ramp_of_real_heights(file, lowest, highest, map)
                                     : ramp_of_picture(file, map);
    if (!(fabs(map->black) <= MAX_SAMPLE && fabs(map->white) <= MAX_SAMPLE)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: its heights come to %g to %g m; check its scale, and -D height",
                       file->path, map->black, map->white);
    }
    float *height = map->heights;
    for (int y = 0; y < map->rows; y++) {
        const double *levels = read_levels(file, y);
        for (int x = 0; x < map->columns; x++) {
            *height++ = (float)(levels[x] * metres.scale + metres.offset);
        }
    }
    if (lacks_cell(file)) {
        assume_cell(file, map);
    }
    return treat_terraces(file, metres.scale, map, error);
}

static fw_heightmap *heightmap_of(fw_raster *raster, const char *path,
                                  const fw_heightmap_read_params *params, fw_error *error) {
    reading file = {.path = path, .params = params, .raster = raster};
    file.row = fw_arena_alloc(&raster->arena, (size_t)raster->width * (size_t)raster->channels,
                              sizeof *file.row, error);
    file.encoding = file.row ? fw_height_encoding_choose(raster, params->encoding, path, file.row,
                                                         &params->notes, error)
                             : NULL;
    if (!file.encoding) {
        return NULL;
    }
    bool coded = file.encoding->scale != 0;
    file.real_heights = coded || raster->real_heights;
    fw_heightmap *map = fw_heightmap_create(raster->width, raster->height, error);
    if (!map || !fill_heights(&file, map, error)) {
        fw_heightmap_destroy(map);
        return NULL;
    }
    map->encoding = file.encoding->name;
    fw_map_place place = raster->place;
    if (file.real_heights) {
        place.metres_per_height =
            (place.metres_per_height > 0 ? place.metres_per_height : 1) * map->height;
    }
    fw_heightmap_set_place(map, &place);
    if (raster->sample_caveat) {
        fw_note(&params->notes, "%s: %s", path, raster->sample_caveat);
    }
    return map;
}

static bool check_length(const char *name, double metres, fw_error *error) {
    return metres == 0 || is_length(metres) ||
           fw_fail(error, FW_ERROR_USAGE, "%s is %g; give a length in metres, above 0", name,
                   metres);
}

fw_heightmap *fw_heightmap_read(const char *path, const fw_heightmap_read_params *params,
                                fw_error *error) {
    fw_heightmap_read_params chosen = params ? *params : (fw_heightmap_read_params){0};
    if (!check_length("cell", chosen.cell, error) ||
        !check_length("height", chosen.height, error)) {
        return NULL;
    }
    fw_raster raster;
    bool read = fw_raster_read(&raster, path, FW_READS_HEIGHTMAP, error);
    fw_heightmap *map = read ? heightmap_of(&raster, path, &chosen, error) : NULL;
    fw_arena_clear(&raster.arena);
    return map;
}

static void release_raster(void *raster) {
    fw_arena_clear(&((fw_raster *)raster)->arena);
    free(raster);
}

fw_heightmap *fw_cache_read_heightmap(fw_cache *cache, const char *path,
                                      const fw_heightmap_read_params *params, fw_error *error) {
    fw_cache_key key = fw_key_of_file(fw_key_of_text(0, "raster"), path);
    fw_raster *kept = fw_cache_find(cache, key);
    if (!kept && cache && (kept = fw_alloc(1, sizeof *kept, NULL))) {
        if (!fw_raster_read(kept, path, FW_READS_HEIGHTMAP, error)) {
            release_raster(kept);
            return NULL;
        }
        kept = fw_cache_keep(cache, key, kept, release_raster) ? kept : NULL;
    }
    if (!kept || !check_length("cell", params->cell, NULL) ||
        !check_length("height", params->height, NULL)) {
        return fw_heightmap_read(path, params, error);
    }
    fw_raster borrowed = *kept;
    borrowed.arena = (fw_arena){0};
    fw_heightmap *map = heightmap_of(&borrowed, path, params, error);
    fw_arena_clear(&borrowed.arena);
    return map;
}
