/** Masks: a value at each place of a terrain, such as its slope or the distance to its lakes.
 *
 *  Making a mask only describes it. The work is done when it is first read, and is kept, so a
 *  terrain and its masks belong to one thread at a time. NaN is no data. */
#ifndef FIELDWORK_TERRAIN_H
#define FIELDWORK_TERRAIN_H

#include "fieldwork/field.h"
#include "fieldwork/gpu.h"
#include "fieldwork/map.h"

/** A heightmap, and the masks that have been worked out from it. */
typedef struct fw_terrain fw_terrain;

/** The terrain becomes one more owner of `heights`. */
FW_API fw_terrain *fw_terrain_create(fw_heightmap *heights, fw_error *error);
/** The same for a field that is a heightmap, painted or not. Any other is an error. */
FW_API fw_terrain *fw_terrain_of_field(const fw_field *field, fw_error *error);
/** Adds an owner. Each owner calls fw_terrain_destroy(). */
FW_API fw_terrain *fw_terrain_retain(fw_terrain *terrain);
FW_API void fw_terrain_destroy(fw_terrain *terrain);
FW_API fw_heightmap *fw_terrain_heights(const fw_terrain *terrain);

typedef struct fw_mask fw_mask;

/** A registry entry, as users see it. */
typedef struct fw_mask_info {
    const char *name;
    const char *help;
    const fw_param *params;
    size_t inputs;    /**< The masks that it is made from. With none it is made from a terrain. */
    const char *unit; /**< NULL if it has none. */
    double black, white; /**< The ends of its range, if that is fixed. Otherwise zero. */
} fw_mask_info;

/** The entries in order, then NULL. */
FW_API const fw_mask_info *fw_mask_at(size_t index);
/** If there is none of that name, the error suggests the nearest. */
FW_API const fw_mask_info *fw_mask_find(const char *name, fw_error *error);

enum {
    FW_MAX_MASK_DEPTH = 1000,
    FW_MAX_MASK_INPUTS = 3,
};

/** Makes a mask that has no inputs. Files are read now. `notes` may be NULL. */
FW_API fw_mask *fw_mask_create(fw_terrain *terrain, const char *name, const fw_arg *args,
                               const fw_notes *notes, fw_error *error);

/** Makes a mask from as many others as its entry says, and becomes one more owner of each. It lies
 *  on the terrain of the first. */
FW_API fw_mask *fw_mask_combine(const char *name, fw_mask *const *inputs, const fw_arg *args,
                                fw_error *error);

/** The values of a grid that starts at the origin and has cells of its own. The mask becomes one
 *  more owner of them. */
FW_API fw_mask *fw_mask_of_grid(fw_terrain *terrain, fw_heightmap *values, fw_error *error);

/** 1 where `field` lies anywhere above or below, and otherwise 0. It becomes one more owner. */
FW_API fw_mask *fw_mask_of_field(fw_terrain *terrain, fw_field *field, fw_error *error);

/** `mask`, with `value` in the place of each "published" mask called `name`. The parts that hold
 *  none are shared, with the work that was done on them. */
FW_API fw_mask *fw_mask_substitute(fw_mask *mask, const char *name, fw_mask *value,
                                   fw_error *error);

/** The name of a "published" mask that `mask` still waits for, or NULL. */
FW_API const char *fw_mask_awaits(const fw_mask *mask);

/** Adds an owner. Each owner calls fw_mask_destroy(). */
FW_API fw_mask *fw_mask_retain(fw_mask *mask);
FW_API void fw_mask_destroy(fw_mask *mask);

FW_API fw_terrain *fw_mask_terrain(const fw_mask *mask);
FW_API const fw_mask_info *fw_mask_describe(const fw_mask *mask);

/** What to call it in a message: the name of the first mask that it is made from. */
FW_API const char *fw_mask_label(const fw_mask *mask);

typedef enum fw_mask_engine {
    FW_MASK_FASTEST, /**< Compute passes, unless the driver would run them on the CPU. */
    FW_MASK_SHADERS,
    FW_MASK_THREADS,
} fw_mask_engine;

typedef struct fw_mask_work {
    fw_gpu_source gpu; /**< With none, threads do all but the footprint of a field. */
    fw_mask_engine engine;
    fw_stats *stats; /**< Gets a stage for each kind, and the count "masks_computed". */
    fw_progress progress;
} fw_mask_work;

/** The mask at each sample of its terrain, with no data wherever that has none. If `detail` is not
 *  zero, the grid has at most so many samples along a side, and no place on the map. The caller
 *  destroys the result, and does not change it. */
FW_API fw_heightmap *fw_mask_compute(fw_mask *mask, int detail, const fw_mask_work *work,
                                     fw_error *error);

/** Reads a mask at any points. Noise, lines, areas and arithmetic are exact there, and the rest is
 *  interpolated. Any number of threads may read at once. */
typedef struct fw_mask_reader fw_mask_reader;

/** Does the work that the mask still needs, and becomes one more owner of it. */
FW_API fw_mask_reader *fw_mask_reader_create(fw_mask *mask, const fw_mask_work *work,
                                             fw_error *error);
FW_API void fw_mask_reader_destroy(fw_mask_reader *reader);

typedef struct fw_mask_points {
    const double *x, *z; /**< Finite. */
    size_t count;
    /** The edges of lines and areas are smoothed over a square of this side. Default: sharp. */
    double pixel_metres;
} fw_mask_points;

/** Fills one value for each point. It fails only for want of memory. */
FW_API bool fw_mask_reader_read(const fw_mask_reader *reader, const fw_mask_points *points,
                                float *values, fw_error *error);

/** The value that `share` of the terrain, from 0 to 1, lies below. It is taken from at most 1024²
 *  samples, except that the least and the greatest are exact. NaN if there is no data. */
FW_API bool fw_mask_quantile(fw_mask *mask, double share, const fw_mask_work *work, double *value,
                             fw_error *error);

#endif
