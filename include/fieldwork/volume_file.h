/** Volumes on disk: NumPy, NRRD, OpenVDB, KTX2, DDS, Unity's .vf, and atlases of slices in EXR or
 *  PNG. Each is written with a sidecar. docs/volumes.md describes them. */
#ifndef FIELDWORK_VOLUME_FILE_H
#define FIELDWORK_VOLUME_FILE_H

#include "fieldwork/io.h"
#include "fieldwork/target.h"

/** The most voxels in a file that is read. Writing has no such limit. */
#define FW_MAX_READ_VOXELS ((size_t)1 << 30)

typedef struct fw_volume_write_params {
    fw_target target;
    bool half; /**< 16-bit floats, for NumPy, OpenVDB, KTX2, DDS and EXR. */
    /** How many voxels from the surface a PNG or a level set reaches. Default: 16 and 3. */
    double range;
    bool raw; /**< For the sidecar: the values are a field's own, which may understate. */
} fw_volume_write_params;

/** Whether the format of `path` can be written so. Touches no file. */
FW_API bool fw_volume_write_check(const char *path, const fw_volume_write_params *params,
                                  fw_error *error);

/** Writes a volume that arrives in slabs. No file is made until the first does. */
typedef struct fw_volume_writer fw_volume_writer;

/** `grid` and the slabs are in the library's own space. `path` must outlive the writer. */
FW_API fw_volume_writer *fw_volume_writer_create(const char *path, const fw_grid *grid,
                                                 const fw_volume_write_params *params,
                                                 fw_error *error);
FW_API fw_slab_sink fw_volume_writer_sink(fw_volume_writer *writer);
/** Puts the file and its sidecar in place, once every slab has come. */
FW_API bool fw_volume_writer_finish(fw_volume_writer *writer, fw_error *error);
/** Removes what was written, unless it was finished. */
FW_API void fw_volume_writer_destroy(fw_volume_writer *writer);

/** The same for a volume that is whole in memory. */
FW_API bool fw_volume_write(const fw_volume *volume, const char *path,
                            const fw_volume_write_params *params, fw_error *error);

typedef struct fw_volume_read_params {
    /** Metres between voxels. A file that states its own is scaled to it, about the origin.
     *  Default: the file's, or else the slope of its values. */
    double voxel;
    fw_notes notes; /**< Hears what was assumed. */
} fw_volume_read_params;

/** Reads a volume into the library's own space, whatever its target was. Beyond the range of a PNG
 *  or a level set, distances are worked out from those within it. */
FW_API fw_volume *fw_volume_read(const char *path, const fw_volume_read_params *params,
                                 fw_error *error);

/** Whether `path` is a volume. An image is one if it or its sidecar says that it is an atlas. */
FW_API bool fw_file_is_volume(const char *path);

#endif
