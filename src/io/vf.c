/** The volume file of Unity's VFX Graph: four letters, three 16-bit sides, and floats. */
#include "io/volume_codec.h"

#include "base/error.h"

#include <string.h>

#define MAGIC "VF_F"
#define VECTOR_MAGIC "VF_V"

enum {
    SIDES_OFFSET = 4,
    HEADER_BYTES = 10,
};

static bool plan(fw_volume_layout *layout, fw_error *error) {
    (void)error;
    layout->scale = fw_grid_longest_side(&layout->grid) * layout->grid.voxel;
    return true;
}

static bool begin(fw_volume_stream *stream, fw_error *error) {
    (void)error;
    fputs(MAGIC, stream->output.file);
    for (int axis = 0; axis < 3; axis++) {
        fw_write_integers(stream->output.file, 2,
                          &(uint64_t){(uint64_t)stream->layout.grid.size[axis]}, 1);
    }
    return true;
}

static bool read_vf(fw_source *source, fw_stored_volume *file, fw_error *error) {
    if (strncmp(source->bytes, VECTOR_MAGIC, SIDES_OFFSET) == 0) {
        return fw_fail(error, FW_ERROR_INPUT, "it holds vectors; export a field of distances");
    }
    if (!fw_check_magic(source, MAGIC, HEADER_BYTES, "a Unity volume", error)) {
        return false;
    }
    fw_voxel_array array = {.type = fw_scalar_named("float"),
                            .bytes = source->bytes + HEADER_BYTES,
                            .byte_count = source->size - HEADER_BYTES};
    for (size_t axis = 0; axis < 3; axis++) {
        array.size[axis] = fw_read_integer(source, SIDES_OFFSET + 2 * axis, 2);
    }
    return fw_voxels_read(file, &array, error);
}

static const fw_volume_codec codec = {
    .plan = plan, .begin = begin, .write_layer = fw_voxels_write, .read = read_vf};

const fw_format fw_vf_format = {.extensions = ".vf", .volume = &codec};
