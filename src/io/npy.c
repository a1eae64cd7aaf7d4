/** NumPy's .npy: a magic string, a version, and a Python dictionary that describes one array. */
#include "io/volume_codec.h"

#include "base/error.h"
#include "data/image.h"
#include "io/raster.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum {
    VERSION_OFFSET = 6,
    LENGTH_OFFSET = 8,
    /** The dictionary is padded so that the array starts here, at a multiple of 64. */
    HEADER_BYTES = 128,
    SHAPE_BYTES = 48,
};

/** `shape` is the sides, slowest first, with commas between. */
static void write_header(FILE *file, int bytes, const char *shape) {
    char dictionary[HEADER_BYTES];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '<f%d', 'fortran_order': False, 'shape': (%s), }", bytes, shape);
    int length = HEADER_BYTES - LENGTH_OFFSET - 2;
    fprintf(file, MAGIC "%c%c%c%c%-*s\n", 1, 0, length, 0, length - 1, dictionary);
}

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    const int *size = stream->layout.grid.size;
    char shape[SHAPE_BYTES];
    snprintf(shape, sizeof shape, "%d, %d, %d", size[2], size[1], size[0]);
    write_header(stream->output.file, stream->layout.type == FW_VOXEL_FLOAT16 ? 2 : 4, shape);
    return true;
}

static bool write_image(const fw_image_bands *bands, fw_output *output, fw_error *error) {
    char shape[SHAPE_BYTES];
    int length = snprintf(shape, sizeof shape, "%d, %d", bands->height, bands->width);
    if (bands->channels > 1) {
        snprintf(shape + length, sizeof shape - (size_t)length, ", %d", bands->channels);
    }
    write_header(output->file, sizeof(float), shape);
    for (int y = 0; y < bands->height && !ferror(output->file);) {
        const fw_image *band = bands->next(bands->user, y, error);
        if (!band) {
            return false;
        }
        fwrite(band->pixels, sizeof(float) * (size_t)band->channels, fw_image_pixel_count(band),
               output->file);
        y += band->height;
    }
    return true;
}

/** Where the value of a key starts, or "" if there is no such key. */
static const char *value_of(const char *dictionary, const char *key) {
    const char *found = strstr(dictionary, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

/** As in "<f4". Whole numbers can be heights or a mask, but not distances. */
static bool read_type(const char *text, bool only_floats, fw_voxel_array *array, fw_error *error) {
    static const char *const types[][2] = {{"f4", "float32"}, {"f8", "float64"}, {"b1", "uint8"},
                                           {"u1", "uint8"},   {"u2", "uint16"},  {"u4", "uint32"},
                                           {"u8", "uint64"},  {"i1", "int8"},    {"i2", "int16"},
                                           {"i4", "int32"},   {"i8", "int64"}};
    size_t length = strcspn(text, "'\"");
    if (length == strlen("<f4") && strchr("<>|=", text[0]) && (text[1] == 'f' || !only_floats)) {
        array->big_endian = text[0] == '>';
        array->type = strncmp(text + 1, "f2", 2) == 0 ? &fw_half_scalar : NULL;
        for (size_t i = 0; !array->type && i < FW_COUNT_OF(types); i++) {
            array->type =
                strncmp(text + 1, types[i][0], 2) == 0 ? fw_scalar_named(types[i][1]) : NULL;
        }
    }
    return array->type ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its type is \"%.*s\", and only %s are read; save array.astype('float32')",
                   (int)FW_MIN(length, 20), text, only_floats ? "floats" : "real numbers");
}

static bool read_shape(const char *text, int dimensions, fw_voxel_array *array, fw_error *error) {
    int count = 0;
    text += *text == '(';
    for (char *end = NULL;; count++) {
        uint64_t side = strtoull(text, &end, 10);
        if (end == text) {
            break;
        }
        if (count < dimensions) {
            array->size[dimensions - 1 - count] = side;
        }
        text = end + strspn(end, "L, ");
    }
    if (*text != ')') {
        return fw_raster_fail_damaged("its header has no shape", error);
    }
    return count == dimensions ||
           fw_fail(error, FW_ERROR_INPUT, "its array has %d dimensions; save one of shape (%s)",
                   count, dimensions == 3 ? "z, y, x" : "rows, columns");
}

static bool is_image(const char *header, size_t size) {
    // The dictionary follows a length of two bytes or of four, and holds no zero.
    size_t start = FW_MIN(LENGTH_OFFSET + 4, size);
    return read_shape(value_of(header + start, "shape"), 2, &(fw_voxel_array){0}, NULL);
}

static bool read_header(fw_source *source, int dimensions, fw_voxel_array *array, fw_error *error) {
    if (!fw_check_magic(source, MAGIC, LENGTH_OFFSET + 4, "a NumPy", error)) {
        return false;
    }
    uint64_t version = fw_read_integer(source, VERSION_OFFSET, 1);
    size_t length_bytes = version == 1 ? 2 : 4;
    size_t length = fw_read_integer(source, LENGTH_OFFSET, length_bytes);
    size_t start = LENGTH_OFFSET + length_bytes + length;
    if (version < 1 || version > 3 || length == 0 || start > source->size) {
        return fw_raster_fail_damaged("its header has an impossible version or length", error);
    }
    source->bytes[start - 1] = '\0';
    const char *dictionary = source->bytes + start - length;
    const char *order = value_of(dictionary, "fortran_order");
    *array = (fw_voxel_array){.size = {1, 1, 1},
                              .z_fastest = strncmp(order, "True", 4) == 0,
                              .bytes = source->bytes + start,
                              .byte_count = source->size - start};
    if (!array->z_fastest && strncmp(order, "False", 5) != 0) {
        return fw_raster_fail_damaged("its header has no order", error);
    }
    return read_type(value_of(dictionary, "descr"), dimensions == 3, array, error) &&
           read_shape(value_of(dictionary, "shape"), dimensions, array, error);
}

static bool read_volume(fw_source *source, fw_stored_volume *file, fw_error *error) {
    fw_voxel_array array = {0};
    return read_header(source, 3, &array, error) && fw_voxels_read(file, &array, error);
}

static bool read_raster(fw_source *source, fw_raster *raster, fw_error *error) {
    fw_voxel_array array = {0};
    raster->kind = FW_SAMPLE_FLOAT;
    raster->sample_bytes = sizeof(float);
    if (!read_header(source, 2, &array, error) ||
        !fw_raster_set_size(raster, (int64_t)array.size[0], (int64_t)array.size[1], error) ||
        !fw_voxels_check_bytes(&array, error) || !fw_raster_allocate(raster, error)) {
        return false;
    }
    fw_voxels_load(&array, raster->samples);
    return true;
}

static const fw_volume_codec codec = {.holds_half = true,
                                      .begin = begin,
                                      .write_layer = fw_voxels_write,
                                      .read = read_volume,
                                      .is_image = is_image};

const fw_format fw_npy_format = {.extensions = ".npy",
                                 .read_raster = read_raster,
                                 .write_image = write_image,
                                 .holds_floats = true,
                                 .volume = &codec};
