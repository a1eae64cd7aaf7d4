/** What extraction asks of the field. Points and values are in cells of the grid. */
#ifndef FW_FIELD_SURFACE_SAMPLER_H
#define FW_FIELD_SURFACE_SAMPLER_H

#include "base/memory.h"
#include "field/surface_grid.h"

enum {
    FW_SAMPLER_BATCH = 16384 /**< The most items in one call. */
};

typedef struct fw_sampler {
    const fw_surface_grid *grid;
    double (*points)[3]; /**< The caller puts its questions here. */
    float *values;
    fw_progress progress;
    struct fw_sampler_state *state;
} fw_sampler;

/** Puts the field on the GPU. The arena owns the result. */
fw_sampler *fw_sampler_create(fw_gpu *gpu, fw_arena *arena, const fw_field *field,
                              const fw_surface_grid *grid, const fw_extract_params *params,
                              fw_error *error);

typedef enum fw_extract_stage {
    FW_STAGE_BRICKS,
    FW_STAGE_CROSSINGS,
    FW_STAGE_VERTICES,
} fw_extract_stage;

/** Tells the caller how far a stage has got. If this fails, the work is to stop. */
bool fw_sampler_report(const fw_sampler *sampler, fw_extract_stage stage, size_t done, size_t total,
                       fw_error *error);

/** Sets `values` quickly. Far from the surface only their signs are right. */
bool fw_sampler_evaluate(fw_sampler *sampler, size_t count, fw_error *error);

/** Sets `values` to no more than the distance to the surface, however far it is. */
bool fw_sampler_search(fw_sampler *sampler, size_t count, fw_error *error);

/** How a point of the surface looks. */
typedef struct fw_surface_look {
    float normal[3], colour[3];
} fw_surface_look;

/** For points on the surface. Normals have unit length, or are zero where the field has none.
 *  `looks` is NULL for a bare mesh. */
bool fw_sampler_describe(fw_sampler *sampler, size_t count, float (*normals)[3],
                         fw_surface_look *looks, fw_error *error);

/** A stretch of the line `from + t * along`, from a point inside the solid to one outside. */
typedef struct fw_bracket {
    double from[3];
    float along[3];
    float t[2], values[2]; /**< The inner end first. */
    float crossing;        /**< The t of the surface. */
    bool jumps;            /**< The sign changes there with no zero, as at a terrain's rim. */
} fw_bracket;

/** Narrows each bracket, and sets `crossing` and `jumps`. It overwrites `points` and `values`. */
bool fw_sampler_cross(fw_sampler *sampler, fw_bracket *brackets, size_t count, fw_error *error);

static inline void fw_bracket_point(const fw_bracket *bracket, double t, double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = bracket->from[axis] + t * bracket->along[axis];
    }
}

#endif
