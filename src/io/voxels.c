/** Arrays of voxels, as NumPy, NRRD, KTX2, DDS and .vf hold them. */
#include "io/volume_codec.h"

#include "base/error.h"
#include "io/raster.h"

#define IMATH_HALF_NO_LOOKUP_TABLE
#include <half.h>
#include <inttypes.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "floats are written as the host has them");

const fw_scalar fw_half_scalar = {{"half"}, FW_SCALAR_FLOAT, 2};

bool fw_voxels_write(fw_volume_stream *stream, int z, float *stored, fw_error *error) {
    (void)z, (void)error;
    size_t count = fw_grid_layer_size(&stream->layout.grid);
    bool half = stream->layout.type == FW_VOXEL_FLOAT16;
    for (size_t i = 0; half && i < count; i++) {
        uint16_t bits = imath_float_to_half(stored[i]);
        memcpy((char *)stored + i * sizeof bits, &bits, sizeof bits);
    }
    fwrite(stored, half ? sizeof(uint16_t) : sizeof(float), count, stream->output.file);
    return true;
}

void fw_write_integers(FILE *file, size_t bytes, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fwrite(numbers + i, bytes, 1, file);
    }
}

uint64_t fw_read_integer(const fw_source *source, size_t offset, size_t bytes) {
    uint64_t number = 0;
    memcpy(&number, source->bytes + offset, bytes);
    return number;
}

bool fw_check_magic(const fw_source *source, const char *magic, size_t header_size,
                    const char *format, fw_error *error) {
    if (memcmp(source->bytes, magic, FW_MIN(source->size, strlen(magic))) != 0) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it is not %s file; give it the extension of its real format", format);
    }
    return source->size >= header_size || fw_raster_fail_damaged("it ends in its header", error);
}

bool fw_voxels_check_size(const uint64_t size[3], fw_error *error) {
    bool fits = true;
    for (int axis = 0; axis < 3; axis++) {
        fits &= size[axis] >= 1 && size[axis] <= FW_MAX_VOLUME_SIDE;
    }
    bool empty = size[0] == 0 || size[1] == 0 || size[2] == 0;
    return (fits && size[0] * size[1] * size[2] <= FW_MAX_READ_VOXELS) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "it has %" PRIu64 " by %" PRIu64 " by %" PRIu64
                   " voxels%s; give from 1 to %d on "
                   "each side, and at most %zu in all",
                   size[0], size[1], size[2], empty ? "" : ", past the limit", FW_MAX_VOLUME_SIDE,
                   FW_MAX_READ_VOXELS);
}

bool fw_voxels_allocate(fw_stored_volume *file, const uint64_t size[3], fw_error *error) {
    if (!fw_voxels_check_size(size, error)) {
        return false;
    }
    const fw_grid grid = {{(int)size[0], (int)size[1], (int)size[2]}, .voxel = 1};
    file->volume = fw_volume_create(&grid, error);
    return file->volume != NULL;
}

static float load(const fw_voxel_array *array, size_t index) {
    const char *bytes = array->bytes + index * array->type->size;
    if (array->type == &fw_half_scalar) {
        unsigned high = (unsigned char)bytes[!array->big_endian];
        return imath_half_to_float((uint16_t)(high << 8 | (unsigned char)bytes[array->big_endian]));
    }
    return (float)fw_scalar_load(array->type, bytes, array->big_endian);
}

bool fw_voxels_check_bytes(const fw_voxel_array *array, fw_error *error) {
    size_t needed = array->size[0] * array->size[1] * array->size[2] * array->type->size;
    if (array->byte_count < needed || (array->byte_count > needed && !array->more_may_follow)) {
        char cause[128];
        snprintf(cause, sizeof cause, "its numbers need %zu bytes, and it has %zu for them", needed,
                 array->byte_count);
        return fw_raster_fail_damaged(cause, error);
    }
    return true;
}

void fw_voxels_load(const fw_voxel_array *array, float *values) {
    const uint64_t *size = array->size;
    if (array->type == fw_scalar_named("float") && !array->big_endian && !array->z_fastest) {
        memcpy(values, array->bytes, size[0] * size[1] * size[2] * sizeof *values);
        return;
    }
    size_t i = 0;
    for (size_t z = 0; z < size[2]; z++) {
        for (size_t y = 0; y < size[1]; y++) {
            for (size_t x = 0; x < size[0]; x++, i++) {
                values[i] = load(array, array->z_fastest ? (x * size[1] + y) * size[2] + z : i);
            }
        }
    }
}

bool fw_voxels_read(fw_stored_volume *file, const fw_voxel_array *array, fw_error *error) {
    if (!fw_voxels_check_size(array->size, error) || !fw_voxels_check_bytes(array, error) ||
        !fw_voxels_allocate(file, array->size, error)) {
        return false;
    }
    fw_voxels_load(array, file->volume->values);
    return true;
}
