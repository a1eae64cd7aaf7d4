/** NRRD: lines of `field: value`, an empty line, and the array. Its origin is the centre of the
 *  first voxel. */
#include "io/volume_codec.h"

#include "base/error.h"
#include "base/number.h"
#include "io/deflate.h"
#include "io/raster.h"

#include <libdeflate.h>
#include <math.h>
#include <string.h>

#define MAGIC "NRRD000"
/** How far the sides of a voxel may be from square and equal, as a part of one. */
#define CUBE_TOLERANCE 1e-5

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    const fw_grid *grid = &stream->layout.grid;
    const char *unit = fw_target_describe(stream->layout.target)->unit;
    char step[FW_NUMBER_TEXT_SIZE];
    char origin[3][FW_NUMBER_TEXT_SIZE];
    fw_number_format(grid->voxel, step);
    for (int axis = 0; axis < 3; axis++) {
        fw_number_format(grid->corner[axis] + grid->voxel / 2, origin[axis]);
    }
    fprintf(stream->output.file,
            MAGIC "4\n"
                  "type: float\n"
                  "dimension: 3\n"
                  "space dimension: 3\n"
                  "sizes: %d %d %d\n"
                  "space directions: (%s,0,0) (0,%s,0) (0,0,%s)\n"
                  "centerings: cell cell cell\n"
                  "kinds: domain domain domain\n"
                  "endian: little\n"
                  "encoding: raw\n"
                  "space units: \"%s\" \"%s\" \"%s\"\n"
                  "space origin: (%s,%s,%s)\n"
                  "fieldwork:=%s\n"
                  "\n",
            grid->size[0], grid->size[1], grid->size[2], step, step, step, unit, unit, unit,
            origin[0], origin[1], origin[2], stream->description);
    return true;
}

/** Some have two spellings. */
static const struct field_name {
    const char *name;
    enum field {
        TYPE,
        DIMENSION,
        SIZES,
        ENDIAN,
        ENCODING,
        DIRECTIONS,
        SPACINGS,
        ORIGIN,
        UNITS,
        DATA_FILE,
        SKIP,
        FIELD_COUNT
    } field;
} field_names[] = {
    {"type", TYPE},           {"dimension", DIMENSION}, {"sizes", SIZES},
    {"endian", ENDIAN},       {"encoding", ENCODING},   {"space directions", DIRECTIONS},
    {"spacings", SPACINGS},   {"space origin", ORIGIN}, {"space units", UNITS},
    {"data file", DATA_FILE}, {"datafile", DATA_FILE},  {"byte skip", SKIP},
    {"byteskip", SKIP},       {"line skip", SKIP},      {"lineskip", SKIP},
};

/** Fills the fields that are there, and leaves the cursor at the array. */
static void read_fields(fw_cursor *cursor, fw_span fields[FIELD_COUNT]) {
    for (fw_span line; (line = fw_cursor_take_line(cursor)).length > 0;) {
        const char *colon = memchr(line.bytes, ':', line.length);
        size_t length = colon ? (size_t)(colon - line.bytes) : 0;
        for (size_t i = 0; colon && colon[1] != '=' && i < FW_COUNT_OF(field_names); i++) {
            fw_span value = fw_span_trim((fw_span){colon + 1, line.length - length - 1});
            if (fw_span_is((fw_span){line.bytes, length}, field_names[i].name) &&
                !(field_names[i].field == SKIP && fw_span_is(value, "0"))) {
                fields[field_names[i].field] = value;
            }
        }
    }
}

/** Whether the field is `count` finite numbers, among brackets, commas and spaces. */
static bool read_numbers(fw_span field, double *numbers, size_t count) {
    if (field.length == 0) {
        return false;
    }
    const char *at = field.bytes;
    const char *end = at + field.length;
    for (size_t i = 0;; i++) {
        while (at < end && *at && strchr("(), \t", *at)) {
            at++;
        }
        if (at == end || i == count) {
            return at == end && i == count;
        }
        at = fw_number_scan(at, end, numbers + i);
        if (!at || !isfinite(numbers[i])) {
            return false;
        }
    }
}

static bool describe_array(const fw_span *fields, fw_voxel_array *array, fw_error *error) {
    if (fields[DATA_FILE].length > 0 || fields[SKIP].length > 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its voxels do not follow its header; join them with `unu save -f nrrd`");
    }
    double sizes[3];
    if (!fw_span_is(fields[DIMENSION], "3") || !read_numbers(fields[SIZES], sizes, 3)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its header does not give three sizes; save one value for each voxel");
    }
    for (int axis = 0; axis < 3; axis++) {
        bool whole = sizes[axis] >= 0 && sizes[axis] < 1e15 && sizes[axis] == floor(sizes[axis]);
        array->size[axis] = whole ? (uint64_t)sizes[axis] : 0;
    }
    array->type = fw_scalar_find(fields[TYPE]);
    if (!array->type || array->type->kind != FW_SCALAR_FLOAT) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its type is \"%.*s\", and distances are floats; use `unu convert -t float`",
                       FW_SPAN_QUOTED(fields[TYPE]));
    }
    array->big_endian = fw_span_is(fields[ENDIAN], "big");
    return fw_voxels_check_size(array->size, error);
}

static bool decode(const fw_span *fields, fw_voxel_array *array, fw_arena *arena, fw_error *error) {
    bool raw = fw_span_is(fields[ENCODING], "raw");
    if (!raw && !fw_span_is(fields[ENCODING], "gzip") && !fw_span_is(fields[ENCODING], "gz")) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its encoding is \"%.*s\"; save it as raw or gzip, with `unu save -e raw`",
                       FW_SPAN_QUOTED(fields[ENCODING]));
    }
    if (!array->big_endian && !fw_span_is(fields[ENDIAN], "little")) {
        return fw_raster_fail_damaged("its header gives no byte order", error);
    }
    if (raw) {
        return true;
    }
    size_t needed = array->size[0] * array->size[1] * array->size[2] * array->type->size;
    if (needed / FW_MAX_DEFLATE_RATIO > array->byte_count) {
        return fw_raster_fail_damaged("it is too short for the size in its header", error);
    }
    char *bytes = fw_arena_alloc(arena, needed, 1, error);
    struct libdeflate_decompressor *inflater = bytes ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
    }
    enum libdeflate_result result =
        libdeflate_gzip_decompress(inflater, array->bytes, array->byte_count, bytes, needed, NULL);
    libdeflate_free_decompressor(inflater);
    array->bytes = bytes;
    array->byte_count = needed;
    return result == LIBDEFLATE_SUCCESS ||
           fw_raster_fail_damaged("its gzip stream does not hold its voxels", error);
}

/** Metres in the file's unit of length. */
static double unit_of(fw_span units) {
    fw_span first = fw_span_take_word(&units);
    return fw_span_is(first, "\"mm\"") ? 1e-3 : fw_span_is(first, "\"cm\"") ? 1e-2 : 1;
}

static bool place(const fw_span *fields, fw_stored_volume *file, fw_error *error) {
    double steps[3][3] = {0};
    double spacings[3];
    double origin[3] = {0};
    if (fields[DIRECTIONS].length == 0) {
        if (!read_numbers(fields[SPACINGS], spacings, 3)) {
            return true;
        }
        for (int axis = 0; axis < 3; axis++) {
            steps[axis][axis] = spacings[axis];
        }
    } else if (!read_numbers(fields[DIRECTIONS], (double *)steps, 9) ||
               (fields[ORIGIN].length > 0 && !read_numbers(fields[ORIGIN], origin, 3))) {
        return fw_raster_fail_damaged("its directions or its origin are not 3D vectors", error);
    }
    double unit = file->described ? 1 : unit_of(fields[UNITS]);
    double voxel = steps[0][0];
    for (int i = 0; i < 9; i++) {
        if (!(fabs(steps[i / 3][i % 3] - (i % 4 == 0 ? voxel : 0)) < CUBE_TOLERANCE * voxel)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its voxels are not cubes along +x, +y and +z; resample it so");
        }
    }
    file->volume->grid.voxel = voxel * unit;
    for (int axis = 0; axis < 3; axis++) {
        file->volume->grid.corner[axis] = (origin[axis] - voxel / 2) * unit;
    }
    file->layout.scale *= unit;
    file->placed = true;
    return true;
}

static bool read_nrrd(fw_source *source, fw_stored_volume *file, fw_error *error) {
    if (!fw_check_magic(source, MAGIC, sizeof MAGIC, "a NRRD", error)) {
        return false;
    }
    fw_span fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        fields[i] = (fw_span){"", 0};
    }
    fw_cursor cursor = fw_cursor_start(source);
    read_fields(&cursor, fields);
    fw_voxel_array array = {.bytes = cursor.at, .byte_count = (size_t)(cursor.end - cursor.at)};
    if (array.byte_count == 0 && fields[DATA_FILE].length == 0) {
        return fw_raster_fail_damaged("it ends in its header", error);
    }
    return describe_array(fields, &array, error) && decode(fields, &array, &file->arena, error) &&
           fw_voxels_read(file, &array, error) && place(fields, file, error);
}

static const fw_volume_codec codec = {
    .begin = begin, .write_layer = fw_voxels_write, .read = read_nrrd};

const fw_format fw_nrrd_format = {.extensions = ".nrrd", .volume = &codec};
