/** The `heightmap` leaf. shaders/field/heightmap_grid.glsl describes what it puts on the GPU. */
#include "field/heightmap.h"

#include "base/error.h"
#include "field/heightmap_look.h"
#include "fieldwork/io.h"

#include <math.h>
#include <string.h>

enum {
    PARAM_FILE,
    PARAM_MAP,
    PARAM_CELL,
    PARAM_HEIGHT,
    PARAM_ENCODING,
    PARAM_SOLID,
    PARAM_GUESS_CELL,
    PARAM_SMOOTH,
    PARAM_LOOK,
};

enum {
    /** The search's trail has four bits for each of sixteen levels. */
    MAX_SIDE = 131072,
    STRIP_BYTES = 1 << 18,
    HISTOGRAM_BINS = 256,
    HISTOGRAM_SAMPLES = 50000,
};

/** How the names of the struct's members start in heightmap_slabs.comp. */
#define FIT_UNIFORM "map."
/** HEIGHTMAP_VOID in the shader. */
#define VOID_HEIGHT 1e30f
/** In cells. The search squares heights, and takes them to be far below VOID_HEIGHT. */
#define MAX_HEIGHT_CELLS 1e12
/** How far a solid's base is below its lowest sample, over its longest side. */
#define BASE_DEPTH 0.02
/** Where snow starts in heightmap_colour.glsl, as a part of the colours' span. */
#define SNOW_LINE 0.68
/** The most of a map that may lie above the snow line, and the least relief that reaches it. */
#define SNOW_SHARE 0.07
#define SNOW_RELIEF_METRES 700.0

static const char *const encodings[] = {"grey", "mapbox", "terrarium", NULL};

static const fw_param params[] = {
    [PARAM_FILE] = {"file", FW_TYPE_PATH, .help = "The file of heights."},
    [PARAM_MAP] = {"map", FW_TYPE_HEIGHTMAP, .help = "Heights in memory, in place of a file."},
    [PARAM_CELL] = {"cell", FW_TYPE_NUMBER, .min = 1e-9, .max = 1e9,
                    .help = "Metres between samples. Default: the file's, or 1."},
    [PARAM_HEIGHT] = {"height", FW_TYPE_NUMBER, .min = 0, .max = 1e9, .above_min = true,
                      .help = "Metres at white. Default: the file's real heights, if it has any."},
    [PARAM_ENCODING] = {"encoding", FW_TYPE_CHOICE, .choices = encodings,
                        .help = "How colours hold heights. Default: told from the pixels."},
    [PARAM_SOLID] = {"solid", FW_TYPE_BOOLEAN, .fallback = {FW_TYPE_BOOLEAN, .number = 1},
                     .help = "Give it vertical sides and a base. Otherwise it is the top alone."},
    [PARAM_GUESS_CELL] = {"guess_cell", FW_TYPE_BOOLEAN, .fallback = {FW_TYPE_BOOLEAN, .number = 0},
                          .help =
                              "If a map tile states no cell, pick one that gives natural slopes."},
    [PARAM_SMOOTH] =
        {"smooth", FW_TYPE_BOOLEAN, .fallback = {FW_TYPE_BOOLEAN, .number = 0},
         .help = "Smooth the terraces of a file with few levels, by half a level at most."},
    FW_HEIGHTMAP_LOOK_PARAMS,
    {0},
};

typedef struct terrain {
    fw_heightmap *map;
    float lowest, highest;
    double base;
    double colour_span;
    bool solid;
    fw_heightmap_look look;
} terrain;

static void release_map(void *map) {
    fw_heightmap_destroy(map);
}

/** The caller owns the result. */
static fw_heightmap *open_map(const fw_value *values, const fw_notes *notes, fw_error *error) {
    if (!values[PARAM_FILE].type == !values[PARAM_MAP].type) {
        fw_error_set(error, FW_ERROR_USAGE, "heightmap: give either `file` or `map`");
        return NULL;
    }
    if (values[PARAM_FILE].type) {
        fw_heightmap_read_params how = {
            .cell = values[PARAM_CELL].type ? values[PARAM_CELL].number : 0,
            .height = values[PARAM_HEIGHT].type ? values[PARAM_HEIGHT].number : 0,
            .encoding = values[PARAM_ENCODING].type ? values[PARAM_ENCODING].text : NULL,
            .guess_cell = values[PARAM_GUESS_CELL].number != 0,
            .notes = notes ? *notes : (fw_notes){0},
            .smooth = values[PARAM_SMOOTH].number != 0,
        };
        return fw_heightmap_read(values[PARAM_FILE].text, &how, error);
    }
    for (int i = PARAM_CELL; i <= PARAM_SMOOTH; i++) {
        if (i <= PARAM_ENCODING ? values[i].type != FW_TYPE_NONE
                                : i == PARAM_SMOOTH && values[i].number != 0) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "heightmap: `%s` says how to read a file; leave it out with `map`",
                         params[i].name);
            return NULL;
        }
    }
    return fw_heightmap_retain(values[PARAM_MAP].heightmap);
}

static bool has_triangle(const fw_heightmap *map) {
    size_t columns = (size_t)map->columns;
    for (size_t row = 0; row + 1 < (size_t)map->rows; row++) {
        const float *north = map->heights + row * columns;
        const float *south = north + columns;
        for (size_t i = 0; i + 1 < columns; i++) {
            if (!isnan(north[i]) && !isnan(south[i + 1]) &&
                !(isnan(north[i + 1]) && isnan(south[i]))) {
                return true;
            }
        }
    }
    return false;
}

static bool measure(terrain *land, fw_error *error) {
    const fw_heightmap *map = land->map;
    if (FW_MIN(map->columns, map->rows) < 2 || FW_MAX(map->columns, map->rows) > MAX_SIDE) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it has %d by %d samples; a terrain needs from 2 to %d each way",
                       map->columns, map->rows, MAX_SIDE);
    }
    if (!(map->cell_x > 0 && map->cell_z > 0 && isfinite(map->cell_x * map->cell_z))) {
        return fw_fail(error, FW_ERROR_INPUT, "its cells are %g by %g m; give them a positive size",
                       map->cell_x, map->cell_z);
    }
    if (!has_triangle(map)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "no three neighbouring samples have data, so there is no surface; check "
                       "its no-data value");
    }
    fw_heightmap_range(map, &land->lowest, &land->highest);
    double extreme = -land->lowest > land->highest ? land->lowest : land->highest;
    if (fabs(extreme) > MAX_HEIGHT_CELLS * FW_MIN(map->cell_x, map->cell_z)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it has a height of %g m, over %g cells; mark that as no data, or correct "
                       "the cell size",
                       extreme, MAX_HEIGHT_CELLS);
    }
    return true;
}

/** The colours span the relief, but are stretched to keep snow off a plateau and off low hills. */
static double colour_span(const terrain *land) {
    const fw_heightmap *map = land->map;
    double relief = fmax((double)land->highest - land->lowest, 1e-3 * map->cell_x);
    size_t samples = (size_t)map->columns * (size_t)map->rows;
    size_t bins[HISTOGRAM_BINS + 1] = {0};
    size_t counted = 0;
    for (size_t i = 0; i < samples; i += samples / HISTOGRAM_SAMPLES | 1) {
        if (!isnan(map->heights[i])) {
            bins[(size_t)(((double)map->heights[i] - land->lowest) / relief * HISTOGRAM_BINS)]++;
            counted++;
        }
    }
    size_t bin = HISTOGRAM_BINS;
    for (size_t above = bins[bin]; bin > 0 && (double)above < SNOW_SHARE * (double)counted;) {
        above += bins[--bin];
    }
    double line =
        fmax(relief * (double)bin / HISTOGRAM_BINS, fmin(1.1 * relief, SNOW_RELIEF_METRES));
    return fmax(relief, line / SNOW_LINE);
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    fw_value *values = field->values;
    terrain *land = fw_arena_alloc(&field->arena, 1, sizeof *land, error);
    if (!land || !fw_heightmap_look_read(&land->look, field, values + PARAM_LOOK, error)) {
        return false;
    }
    land->map = fw_arena_own(&field->arena, open_map(values, notes, error), release_map, error);
    if (!land->map) {
        return false;
    }
    if (!measure(land, error)) {
        fw_error_prefix(error, "%s: ", values[PARAM_FILE].type ? values[PARAM_FILE].text : "map");
        return false;
    }
    const fw_heightmap *map = land->map;
    double width = (map->columns - 1) * map->cell_x;
    double depth = (map->rows - 1) * map->cell_z;
    double relief = (double)land->highest - land->lowest;
    land->solid = values[PARAM_SOLID].number != 0;
    field->top_only = !land->solid;
    land->base = land->lowest - BASE_DEPTH * fmax(fmax(width, depth), relief);
    land->colour_span = colour_span(land);
    field->bounds =
        (fw_box){{0, land->solid ? land->base : land->lowest, 0}, {width, land->highest, depth}};
    field->feature_size = FW_MIN(map->cell_x, map->cell_z);
    field->data = land;
    // A value is reported only where giving it back would make the same terrain.
    if (map->cell_x == map->cell_z) {
        values[PARAM_CELL] = (fw_value){FW_TYPE_NUMBER, .number = map->cell_x};
    }
    if (map->encoding) {
        values[PARAM_HEIGHT] = (fw_value){FW_TYPE_NUMBER, .number = map->height};
        values[PARAM_ENCODING] = (fw_value){FW_TYPE_CHOICE, .text = map->encoding};
    }
    return true;
}

static size_t nodes_along(int samples, int level) {
    return (size_t)((samples - 2) >> level) + 1;
}

/** One row as heightmap_run() reads it. `padded` has room for the row and two more samples. */
static void make_runs(const fw_heightmap *map, const fw_gpu_field *target, size_t row,
                      float *padded, float (*runs)[4]) {
    size_t columns = (size_t)map->columns;
    const float *heights = map->heights + row * columns;
    double origin = target->origin[1];
    double per_metre = 1 / target->unit;
    padded[0] = padded[columns + 1] = VOID_HEIGHT;
    for (size_t i = 0; i < columns; i++) {
        float height = (float)((heights[i] - origin) * per_metre);
        padded[i + 1] = height < VOID_HEIGHT ? height : VOID_HEIGHT;
    }
    for (size_t pair = 0; pair < nodes_along(map->columns, 1); pair++) {
        memcpy(runs[pair], padded + 2 * pair, sizeof runs[pair]);
    }
}

/** Converts a strip at a time, so that the host never holds a second copy. */
static fw_buffer *upload_heights(const fw_heightmap *map, fw_gpu_field *target, fw_error *error) {
    size_t rows = (size_t)map->rows;
    size_t pairs = nodes_along(map->columns, 1);
    size_t row_bytes = pairs * sizeof(float[4]);
    size_t strip_rows = STRIP_BYTES / row_bytes + 1;
    fw_arena scratch = {0};
    fw_buffer *buffer =
        fw_buffer_create(target->gpu, &target->arena, rows * row_bytes, NULL, error);
    float *padded = fw_arena_alloc(&scratch, (size_t)map->columns + 2, sizeof *padded, error);
    float(*strip)[4] = fw_arena_alloc(&scratch, strip_rows, row_bytes, error);
    bool written = buffer && padded && strip;
    for (size_t first = 0; written && first < rows; first += strip_rows) {
        size_t count = FW_MIN(strip_rows, rows - first);
        for (size_t i = 0; i < count; i++) {
            make_runs(map, target, first + i, padded, strip + i * pairs);
        }
        written = fw_buffer_write(buffer, first * row_bytes, count * row_bytes, strip, error);
    }
    fw_arena_clear(&scratch);
    return written ? buffer : NULL;
}

static bool fit_slabs(const fw_heightmap *map, fw_gpu *gpu, const fw_binding *members,
                      fw_buffer *slabs, int top_level, fw_error *error) {
    for (int level = 1; level <= top_level; level++) {
        const fw_binding bindings[] = {
            {"level", .value = {level}},
            {"fitted", .buffer = slabs, .texel = FW_TEXEL_RGBA32F},
            {0},
        };
        fw_gpu_pass pass = {
            .shader = "field/heightmap_slabs.comp",
            .prelude = level == 1 ? "#define FROM_QUADS\n" : NULL,
            .bindings = bindings,
            .more_bindings = members,
            .invocations = {nodes_along(map->columns, level), nodes_along(map->rows, level)},
        };
        if (!fw_gpu_run(gpu, &pass, error)) {
            return false;
        }
    }
    return true;
}

static bool upload(const fw_field *field, fw_gpu_field *target, fw_error *error) {
    const terrain *land = field->data;
    const fw_heightmap *map = land->map;
    const fw_gpu_info *driver = fw_gpu_describe(target->gpu);
    int side = FW_MAX(map->columns, map->rows);
    if (nodes_along(map->columns, 1) * (size_t)map->rows > driver->max_buffer_texels) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "the heightmap has %d by %d samples, and %s allows %zu in all; crop or "
                       "resample it",
                       map->columns, map->rows, driver->renderer, 2 * driver->max_buffer_texels);
    }
    int top_level = 1;
    while (nodes_along(side, top_level) > 2) {
        top_level++;
    }
    size_t slab_count = (nodes_along(map->columns, 1) + (size_t)top_level) *
                        (nodes_along(map->rows, 1) + nodes_along(map->rows, 2));
    fw_buffer *heights = upload_heights(map, target, error);
    fw_buffer *slabs = heights ? fw_buffer_create(target->gpu, &target->arena,
                                                  slab_count * sizeof(float[4]), NULL, error)
                               : NULL;
    if (!slabs) {
        return false;
    }
    if (land->solid) {
        fw_text_printf(&target->glsl, "#define HEIGHTMAP_SOLIDS\n");
    }
    double column = fmin(fmax(round(target->origin[0] / map->cell_x), 0), map->columns - 1);
    double row = fmin(fmax(round(target->origin[2] / map->cell_z), 0), map->rows - 1);
    fw_binding members[] = {
        {FIT_UNIFORM "heights", .buffer = heights, .texel = FW_TEXEL_RGBA32F},
        {FIT_UNIFORM "slabs", .buffer = slabs, .texel = FW_TEXEL_RGBA32F},
        {FIT_UNIFORM "quads", .value = {map->columns - 1, map->rows - 1}},
        {FIT_UNIFORM "top_level", .value = {top_level}},
        {FIT_UNIFORM "anchor", .value = {column, row}},
        {FIT_UNIFORM "anchor_position",
         .value = {fw_gpu_field_coordinate(target, 0, column * map->cell_x),
                   fw_gpu_field_coordinate(target, 2, row * map->cell_z)}},
        {FIT_UNIFORM "cell", .value = {map->cell_x / target->unit, map->cell_z / target->unit}},
        {FIT_UNIFORM "lowest", .value = {fw_gpu_field_coordinate(target, 1, land->lowest)}},
        {FIT_UNIFORM "highest", .value = {fw_gpu_field_coordinate(target, 1, land->highest)}},
        {FIT_UNIFORM "base", .value = {fw_gpu_field_coordinate(target, 1, land->base)}},
        {FIT_UNIFORM "colour_span", .value = {land->colour_span / target->unit}},
        // Never zero, or every value beyond the band would be too.
        {FIT_UNIFORM "band",
         .value = {fmin(fmax(target->band, field->feature_size) / target->unit, 1e30)}},
        {FIT_UNIFORM "solid", .value = {land->solid}},
        {0},
    };
    if (!fit_slabs(map, target->gpu, members, slabs, top_level, error)) {
        return false;
    }
    for (fw_binding *member = members; member->name; member++) {
        member->name += sizeof FIT_UNIFORM - 1;
    }
    return fw_gpu_field_bind(target, members, error) &&
           fw_heightmap_look_upload(&land->look, target, error);
}

const fw_node fw_heightmap_node = {
    .info = {"heightmap", "A terrain: the triangles between a grid of heights.", params, "data"},
    .shader = "field/heightmap.glsl",
    .glsl_struct = "Heightmap",
    .prepare = prepare,
    .upload = upload,
};

fw_heightmap *fw_field_heights(const fw_field *field) {
    return field->node == &fw_heightmap_node ? ((const terrain *)field->data)->map : NULL;
}

fw_field *fw_field_of_draped_heights(fw_heightmap *heights, const fw_image *colours,
                                     fw_error *error) {
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = heights}}, {0}};
    fw_field *field = fw_field_create("heightmap", args, NULL, error);
    if (field && !fw_heightmap_look_drape(&((terrain *)field->data)->look, field, colours, error)) {
        fw_field_destroy(field);
        return NULL;
    }
    return field;
}
