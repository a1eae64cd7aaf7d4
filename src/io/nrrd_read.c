#include "io/nrrd.h"

#include "base/error.h"
#include "base/number.h"
#include "io/deflate.h"
#include "io/raster.h"

#include <ctype.h>
#include <libdeflate.h>
#include <math.h>
#include <string.h>

/** How far the sides of a voxel may be from square and equal, as a part of one. */
#define CUBE_TOLERANCE 1e-5
/** What is skipped is some other format's header. */
#define MAX_SKIP ((size_t)1 << 30)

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
        AXIS_UNITS,
        AXIS_MINS,
        AXIS_MAXS,
        CENTRES,
        DATA_FILE,
        LINE_SKIP,
        BYTE_SKIP,
        FIELD_COUNT
    } field;
} field_names[] = {
    {"type", TYPE},           {"dimension", DIMENSION}, {"sizes", SIZES},
    {"endian", ENDIAN},       {"encoding", ENCODING},   {"space directions", DIRECTIONS},
    {"spacings", SPACINGS},   {"space origin", ORIGIN}, {"space units", UNITS},
    {"units", AXIS_UNITS},    {"axis mins", AXIS_MINS}, {"axismins", AXIS_MINS},
    {"axis maxs", AXIS_MAXS}, {"axismaxs", AXIS_MAXS},  {"centers", CENTRES},
    {"centerings", CENTRES},  {"data file", DATA_FILE}, {"datafile", DATA_FILE},
    {"byte skip", BYTE_SKIP}, {"byteskip", BYTE_SKIP},  {"line skip", LINE_SKIP},
    {"lineskip", LINE_SKIP},
};

/** Fills the fields that are there, and leaves the cursor at the array. */
static void read_fields(fw_cursor *cursor, fw_span fields[FIELD_COUNT]) {
    for (fw_span line; (line = fw_cursor_take_line(cursor)).length > 0;) {
        const char *colon = memchr(line.bytes, ':', line.length);
        size_t length = colon ? (size_t)(colon - line.bytes) : 0;
        for (size_t i = 0; colon && colon[1] != '=' && i < FW_COUNT_OF(field_names); i++) {
            fw_span value = fw_span_trim((fw_span){colon + 1, line.length - length - 1});
            if (fw_span_is((fw_span){line.bytes, length}, field_names[i].name)) {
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
    if (fields[DATA_FILE].length > 0) {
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

static size_t voxel_count(const fw_voxel_array *array) {
    return array->size[0] * array->size[1] * array->size[2];
}

static bool fail_short(fw_error *error) {
    return fw_raster_fail_damaged("it is too short for the size in its header", error);
}

static bool skip_bytes(fw_voxel_array *array, size_t count, fw_error *error) {
    if (count > array->byte_count) {
        return fail_short(error);
    }
    array->bytes += count;
    array->byte_count -= count;
    return true;
}

/** A stream may have several members, one after another. */
static bool inflate_array(fw_voxel_array *array, size_t needed, fw_arena *arena, fw_error *error) {
    if (needed / FW_MAX_DEFLATE_RATIO > array->byte_count) {
        return fail_short(error);
    }
    char *bytes = fw_arena_alloc(arena, needed, 1, error);
    struct libdeflate_decompressor *inflater = bytes ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to decode it; free some");
    }
    size_t filled = 0;
    for (size_t taken, given;
         filled < needed &&
         libdeflate_gzip_decompress_ex(inflater, array->bytes, array->byte_count, bytes + filled,
                                       needed - filled, &taken, &given) == LIBDEFLATE_SUCCESS;) {
        skip_bytes(array, taken, NULL);
        filled += given;
    }
    libdeflate_free_decompressor(inflater);
    array->bytes = bytes;
    array->byte_count = needed;
    return filled == needed ||
           fw_raster_fail_damaged("its gzip stream does not hold its voxels", error);
}

/** Two digits make a byte, and white space may lie anywhere. */
static bool decode_hex(fw_voxel_array *array, fw_arena *arena, fw_error *error) {
    static const char digits[] = "0123456789abcdef";
    unsigned char *bytes = fw_arena_alloc(arena, array->byte_count / 2 + 1, 1, error);
    size_t count = 0;
    for (size_t i = 0; bytes && i < array->byte_count; i++) {
        unsigned char letter = (unsigned char)array->bytes[i];
        if (isxdigit(letter)) {
            ptrdiff_t digit = strchr(digits, tolower(letter)) - digits;
            bytes[count / 2] = (unsigned char)(bytes[count / 2] << 4 | digit);
            count++;
        } else if (!isspace(letter)) {
            return fw_raster_fail_damaged("its voxels are not in hexadecimal", error);
        }
    }
    array->bytes = (const char *)bytes;
    array->byte_count = count / 2;
    return bytes != NULL;
}

static bool decode_text(fw_voxel_array *array, fw_arena *arena, fw_error *error) {
    static const char gaps[] = " \t\r\n\v\f,";
    size_t count = voxel_count(array);
    if (count > (array->byte_count + 1) / 2) {
        return fail_short(error);
    }
    float *values = fw_arena_alloc(arena, count, sizeof *values, error);
    const char *at = array->bytes + strspn(array->bytes, gaps);
    for (size_t i = 0; values && i < count; i++) {
        size_t length = strcspn(at, gaps);
        double value;
        if (!fw_number_parse(at, length, &value)) {
            return fw_raster_fail_damaged("its text does not hold a number for each voxel", error);
        }
        values[i] = (float)value;
        at += length + strspn(at + length, gaps);
    }
    array->type = fw_scalar_named("float");
    array->big_endian = false;
    array->bytes = (const char *)values;
    array->byte_count = count * sizeof *values;
    return values && (!*at || fw_raster_fail_damaged("it has more numbers than voxels", error));
}

static bool skip_lines(fw_span field, fw_voxel_array *array, fw_error *error) {
    size_t count = 0;
    fw_span rest = {array->bytes, array->byte_count};
    if (field.length > 0 && !fw_span_count(field, &count)) {
        return fw_raster_fail_damaged("its line skip is not a count", error);
    }
    for (; count > 0 && rest.length > 0; count--) {
        fw_span_take_until(&rest, '\n');
    }
    return skip_bytes(array, array->byte_count - rest.length, error);
}

static bool decode(const fw_span *fields, fw_voxel_array *array, fw_arena *arena, fw_error *error) {
    fw_span encoding = fields[ENCODING];
    bool gzip = fw_span_is(encoding, "gzip") || fw_span_is(encoding, "gz");
    bool text = fw_span_is(encoding, "ascii") || fw_span_is(encoding, "text") ||
                fw_span_is(encoding, "txt");
    bool hex = fw_span_is(encoding, "hex");
    if (!gzip && !text && !hex && !fw_span_is(encoding, "raw")) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "its encoding is \"%.*s\"; save it as raw or gzip, with `unu save -e raw`",
                       FW_SPAN_QUOTED(encoding));
    }
    if (!text && !array->big_endian && !fw_span_is(fields[ENDIAN], "little")) {
        return fw_raster_fail_damaged("its header gives no byte order", error);
    }
    if (!skip_lines(fields[LINE_SKIP], array, error)) {
        return false;
    }
    size_t needed = voxel_count(array) * array->type->size;
    size_t skip = 0;
    if (fw_span_is(fields[BYTE_SKIP], "-1") && fw_span_is(encoding, "raw")) {
        // The voxels are then the end of the file.
        skip = array->byte_count - FW_MIN(needed, array->byte_count);
    } else if (fields[BYTE_SKIP].length > 0 &&
               (!fw_span_count(fields[BYTE_SKIP], &skip) || skip > MAX_SKIP)) {
        return fw_raster_fail_damaged("its byte skip is not a small count", error);
    }
    // Bytes are skipped after inflating, but before any other decoding.
    return (!gzip || inflate_array(array, needed + skip, arena, error)) &&
           skip_bytes(array, skip, error) && (!text || decode_text(array, arena, error)) &&
           (!hex || decode_hex(array, arena, error));
}

/** Metres in the file's unit of length. */
static double unit_of(fw_span units) {
    static const struct {
        const char *name;
        double metres;
    } known[] = {{"km", 1e3},           {"dm", 0.1},  {"cm", 1e-2},        {"mm", 1e-3},
                 {"millimeters", 1e-3}, {"um", 1e-6}, {"\xc2\xb5m", 1e-6}, {"micron", 1e-6},
                 {"microns", 1e-6},     {"nm", 1e-9}};
    fw_span_take_until(&units, '"');
    fw_span first = fw_span_take_until(&units, '"');
    for (size_t i = 0; i < FW_COUNT_OF(known); i++) {
        if (fw_span_is(first, known[i].name)) {
            return known[i].metres;
        }
    }
    return 1;
}

/** The centre of the first voxel, and the step along each of the array's axes. */
typedef struct placement {
    double origin[3], steps[3][3];
} placement;

/** With no directions, each axis may have a spacing, a start and an end. Those are at the voxels'
 *  outer faces, unless the axis is centred on nodes. False if they give no step. */
static bool place_axes(const fw_span *fields, const int size[3], placement *map) {
    double spacings[3];
    double mins[3];
    double maxs[3];
    bool spaced = read_numbers(fields[SPACINGS], spacings, 3);
    bool started = read_numbers(fields[AXIS_MINS], mins, 3);
    if (!spaced && !(started && read_numbers(fields[AXIS_MAXS], maxs, 3))) {
        return false;
    }
    fw_span centres = fields[CENTRES];
    for (int axis = 0; axis < 3; axis++) {
        bool nodes = fw_span_is(fw_span_take_word(&centres), "node");
        double step = spaced ? spacings[axis] : (maxs[axis] - mins[axis]) / (size[axis] - nodes);
        map->steps[axis][axis] = step;
        map->origin[axis] = started ? mins[axis] + (nodes ? 0 : step / 2) : 0;
    }
    return true;
}

static void reverse_axis(fw_volume *volume, int axis) {
    const int *size = volume->grid.size;
    size_t stride = axis == 0 ? 1 : axis == 1 ? (size_t)size[0] : fw_grid_layer_size(&volume->grid);
    size_t span = stride * (size_t)size[axis];
    for (size_t start = 0; start < fw_grid_voxel_count(&volume->grid); start += span) {
        float *low = volume->values + start;
        for (float *high = low + span - stride; low < high; low += stride, high -= stride) {
            for (size_t i = 0; i < stride; i++) {
                float held = low[i];
                low[i] = high[i];
                high[i] = held;
            }
        }
    }
}

static bool place(const fw_span *fields, fw_stored_volume *file, fw_error *error) {
    fw_grid *grid = &file->volume->grid;
    placement map = {0};
    bool directed = fields[DIRECTIONS].length > 0;
    if (!directed && !place_axes(fields, grid->size, &map)) {
        return true;
    }
    if (directed && (!read_numbers(fields[DIRECTIONS], (double *)map.steps, 9) ||
                     (fields[ORIGIN].length > 0 && !read_numbers(fields[ORIGIN], map.origin, 3)))) {
        return fw_raster_fail_damaged("its directions or its origin are not 3D vectors", error);
    }
    double voxel = fabs(map.steps[0][0]);
    for (int i = 0; i < 9; i++) {
        double length = fabs(map.steps[i / 3][i % 3]);
        if (!(fabs(length - (i % 4 == 0 ? voxel : 0)) < CUBE_TOLERANCE * voxel)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its voxels are not cubes along x, y and z; resample it so");
        }
    }
    double unit = file->described ? 1 : unit_of(fields[fields[UNITS].length ? UNITS : AXIS_UNITS]);
    grid->voxel = voxel * unit;
    for (int axis = 0; axis < 3; axis++) {
        if (map.steps[axis][axis] < 0) {
            reverse_axis(file->volume, axis);
            map.origin[axis] -= voxel * (grid->size[axis] - 1);
        }
        grid->corner[axis] = (map.origin[axis] - voxel / 2) * unit;
    }
    file->layout.scale *= unit;
    file->placed = true;
    return true;
}

bool fw_nrrd_read(fw_source *source, fw_stored_volume *file, fw_error *error) {
    if (!fw_check_magic(source, FW_NRRD_MAGIC, sizeof FW_NRRD_MAGIC, "a NRRD", error)) {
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
