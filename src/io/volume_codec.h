/** What a format of volumes provides. Within a codec, everything is in the target's space, and
 *  values are the numbers that the file stores. */
#ifndef FW_IO_VOLUME_CODEC_H
#define FW_IO_VOLUME_CODEC_H

#include "data/volume.h"
#include "fieldwork/volume_file.h"
#include "io/format.h"
#include "io/scalar.h"

typedef enum fw_voxel_type {
    FW_VOXEL_FLOAT32,
    FW_VOXEL_FLOAT16,
    FW_VOXEL_UINT16,
} fw_voxel_type;

/** What the sidecar says. */
typedef struct fw_volume_layout {
    fw_grid grid;
    fw_target target;
    fw_voxel_type type;
    double scale, offset; /**< A distance is stored * scale + offset. */
    double range;         /**< Distances are cut off at this size. Zero if they are not. */
    int columns, rows;    /**< Of an atlas's tiles. Zero if it is no atlas. */
    bool y_up;            /**< A tile's top row has the greatest y. */
    bool raw;
} fw_volume_layout;

/** A file that is being written. */
typedef struct fw_volume_stream {
    fw_volume_layout layout;
    char *description; /**< The sidecar's text, for a format that can hold it. */
    fw_output output;
    fw_arena arena; /**< Cleared before the output is closed. */
    void *state;    /**< The codec's own. */
} fw_volume_stream;

/** A file that is being read. */
typedef struct fw_stored_volume {
    fw_volume_layout layout;
    bool described; /**< `layout` came from the sidecar, or from the file's copy of it. */
    bool placed;    /**< The file itself gave the corner and the voxel of `volume`. */
    fw_volume *volume;
    fw_arena arena;
} fw_stored_volume;

/** No error from these names the file. */
struct fw_volume_codec {
    bool holds_half;
    double default_range; /**< In voxels. Zero for a format that holds every distance. */
    /** Optional: fits a layout to the format, and fails if the format cannot take it. */
    bool (*plan)(fw_volume_layout *layout, fw_error *error);
    bool (*begin)(fw_volume_stream *stream, fw_error *error);
    /** Takes each layer in order of z, and may change `stored`. */
    bool (*write_layer)(fw_volume_stream *stream, int z, float *stored, fw_error *error);
    /** Fills `file->volume`. */
    bool (*read)(fw_source *source, fw_stored_volume *file, fw_error *error);
    /** Optional: whether a file's first bytes, which end with a zero, are those of an image. */
    bool (*is_image)(const char *header, size_t size);
};

/* For formats that hold one array after a header. */

/** A `write_layer` that appends little-endian floats of the layout's type. */
bool fw_voxels_write(fw_volume_stream *stream, int z, float *stored, fw_error *error);

/** Writes the `count` numbers, each in `bytes` little-endian bytes. */
void fw_write_integers(FILE *file, size_t bytes, const uint64_t *numbers, size_t count);

/** The little-endian number of `bytes` bytes at `offset`, which is within the source. */
uint64_t fw_read_integer(const fw_source *source, size_t offset, size_t bytes);

extern const fw_scalar fw_half_scalar;

typedef struct fw_voxel_array {
    uint64_t size[3]; /**< Voxels in x, y and z. */
    const fw_scalar *type;
    bool big_endian, z_fastest;
    const char *bytes;
    size_t byte_count;
    bool more_may_follow; /**< Such as smaller levels. Otherwise `byte_count` has to be exact. */
} fw_voxel_array;

/** Whether a size, as a file's header gives it, is within the limits of reading. */
bool fw_voxels_check_size(const uint64_t size[3], fw_error *error);

/** Checks the size, and makes `file->volume` of zeros. */
bool fw_voxels_allocate(fw_stored_volume *file, const uint64_t size[3], fw_error *error);

/** Whether the array's bytes are as many as its size, which is within limits, needs. */
bool fw_voxels_check_bytes(const fw_voxel_array *array, fw_error *error);

/** Copies a checked array into floats, x fastest. */
void fw_voxels_load(const fw_voxel_array *array, float *values);

/** Checks the array, and makes `file->volume` from it. */
bool fw_voxels_read(fw_stored_volume *file, const fw_voxel_array *array, fw_error *error);

/** Whether the source starts with `magic`, and has the `header_size` bytes of its header. */
bool fw_check_magic(const fw_source *source, const char *magic, size_t header_size,
                    const char *format, fw_error *error);

#endif
