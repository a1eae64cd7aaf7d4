/** Distance textures. */
#ifndef FIELDWORK_BAKE_H
#define FIELDWORK_BAKE_H

#include "fieldwork/data.h"
#include "fieldwork/field.h"
#include "fieldwork/gpu.h"
#include "fieldwork/io.h"
#include "fieldwork/ledger.h"
#include "fieldwork/target.h"
#include "fieldwork/volume.h"
#include "fieldwork/volume_file.h"

#define FW_DEFAULT_SIGNED_RANGE 16
#define FW_MIN_SIGNED_RANGE 0.01

/** How to bake a mask's signed distance. Lengths are in the output's texels. */
typedef struct fw_signed_params {
    fw_threshold threshold; /**< Above it is inside. Default 0.5. */
    bool invert;            /**< Swaps inside and outside. A NaN is outside either way. */
    bool wrap;              /**< The image tiles. It then takes no padding. */
    int padding;            /**< A margin on every side, which is outside. */
    int size;               /**< The longer side, padding included. Default: the mask's scale. */
    double range;           /**< From a PNG's middle grey to its black or white. Default 16. */
    int png_bits;           /**< 8 or 16. Default 16. */
    fw_stats *stats;
    fw_notes notes;
    fw_progress progress;
} fw_signed_params;

/** Whether `params` could suit any mask. */
FW_API bool fw_signed_check(const fw_signed_params *params, fw_error *error);

/** Whether they suit this mask, and give a result within the limits of an image. */
FW_API bool fw_signed_check_mask(const fw_image *mask, const fw_signed_params *params,
                                 fw_error *error);

/** Distance to the edge of a one-channel mask, in texels, negative inside. If the mask has two
 *  values, that is the distance to the nearest texel of the other kind, less a half. Otherwise the
 *  greys place the edge. With no edge, each texel holds width + height, or the range if that is
 *  more, and there is a note. `gpu` may be NULL. The caller destroys the result. */
FW_API fw_image *fw_bake_signed(fw_gpu *gpu, const fw_image *mask, const fw_signed_params *params,
                                fw_error *error);

/** Writes a result of fw_bake_signed() and its sidecar, which records `channel`. EXR, TIFF and NPY
 *  hold the distance d, and PNG holds 0.5 - d / (2 range), clamped. */
FW_API bool fw_signed_write(const fw_image *field, const char *path, const fw_signed_params *params,
                            fw_channel channel, fw_error *error);

#define FW_DEFAULT_RELIEF_RATIO 0.1

typedef struct fw_relief_params {
    double ratio; /**< Height of the relief over the image's longer side. Default 0.1. */
    bool depth;   /**< White is deep rather than high. */
    bool wrap;    /**< The image tiles. */
    fw_stats *stats;
    fw_notes notes;
} fw_relief_params;

/** Distance from the top plane to the relief, in units of its height: for each texel, the least
 *  sqrt(|delta uv|^2 + (ratio * depth)^2) / ratio over all texels, with uv in units of the longer
 *  side. `values` has one channel, from 0 to 1; a NaN is no part of the relief. `gpu` may be
 *  NULL. The caller destroys the result. */
FW_API fw_image *fw_bake_relief(fw_gpu *gpu, const fw_image *values, const fw_relief_params *params,
                                fw_error *error);

/** Writes a result of fw_bake_relief() as EXR, TIFF, NPY or 16-bit PNG, and a sidecar that gives
 *  its size, its parameters and how to decode it. A PNG's white is 1, or the greatest distance if
 *  that is more. A failure never leaves a new image beside an old sidecar. */
FW_API bool fw_relief_write(const fw_image *relief, const char *path,
                            const fw_relief_params *params, fw_error *error);

enum {
    FW_DEFAULT_VOLUME_SIZE = 128,
    FW_VOLUME_PADDING = 3, /**< Voxels between a field and each side of its default grid. */
};

/** Lays out a grid with `size` voxels along its longest side; zero means 128. It is centred on
 *  `bounds`, whose other sides grow to whole voxels. If `bounds` is NULL it holds the field's
 *  subject and the padding. A size or bounds that make no grid are FW_ERROR_USAGE. */
FW_API bool fw_bake_grid(const fw_field *field, int size, const fw_box *bounds, fw_grid *grid,
                         fw_error *error);

/** Says whether to bake the slab that starts at a layer. Zero bakes all. */
typedef struct fw_slab_choice {
    bool (*wants)(void *user, int first_z);
    void *user;
} fw_slab_choice;

typedef struct fw_volume_params {
    fw_grid grid; /**< Default: that of fw_bake_grid(). */
    bool raw;     /**< Sample the field as it is, which in a blend or a warp understates. */
    fw_stats *stats;
    fw_notes notes;
    fw_progress progress;
    fw_slab_choice choice;
} fw_volume_params;

/** Gives `sink` the signed Euclidean distance at each voxel, in metres: within a tenth of a voxel
 *  for a mesh or a heightmap, and half a voxel for any other field. Only one slab is in memory at
 *  a time. For a mesh `gpu` may be NULL. */
FW_API bool fw_bake_volume(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                           fw_slab_sink sink, fw_error *error);

/** The same, with each slab a part in the ledger. A shard leaves them for fw_merge(), and any other
 *  run joins them in the ledger's output. */
FW_API bool fw_bake_volume_parts(fw_gpu *gpu, const fw_field *field, const fw_volume_params *params,
                                 const fw_volume_write_params *file, fw_ledger *ledger,
                                 fw_error *error);

/** What the sidecar of a mesh records. */
typedef struct fw_surface_file_params {
    fw_target target; /**< The space that the mesh is in already. */
    double cell;      /**< What it was extracted with, in metres. Zero for a shrink-wrap. */
    double time;      /**< In seconds. */
    fw_notes notes;
} fw_surface_file_params;

/** As fw_mesh_write(), with a sidecar. */
FW_API bool fw_surface_write(const fw_mesh *mesh, const char *path,
                             const fw_surface_file_params *params, fw_error *error);

#endif
