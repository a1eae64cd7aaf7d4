/** A field on the GPU: the GLSL that defines the functions of field/field.glsl, and what it reads.
 */
#ifndef FW_FIELD_GPU_FIELD_H
#define FW_FIELD_GPU_FIELD_H

#include "base/text.h"
#include "fieldwork/field.h"
#include "gpu/pass.h"

typedef struct fw_gpu_field_params {
    /** The world point that becomes zero in field space. Floats are finest there. */
    double origin[3];
    /** How far from the surface field_value() has to be in full, in metres. */
    double band;
    bool searched; /**< field_search() will be called, which needs the whole of space. */
    fw_evaluator evaluator;
    double span; /**< Rays may start this far from the origin, so an endless field must reach. */
    /** For a leaf in a tree: the part of the band that the tree's marcher needs. */
    double march_band;
    bool materials; /**< field_material() will be called. Other shaders do not pay for it. */
    struct fw_material_store *store; /**< For a leaf in a tree: the tree's. */
    /** field_search() need not be defined, so the leaves of a union may keep their marchers. */
    bool rendered;
    bool
        opaque; /**< No ray starts inside, so a march may stop at a surface within another solid. */
    /** For an inner field: the one that it is part of, whose materials' ids it shares. */
    const fw_field *whole;
    /** For the shape of instances. Its numbers are constants, since a driver gives a shader too few
     *  textures for many shapes, and a negative paint stands for field_paint. */
    bool placed;
    bool bare_is_clear; /**< Parts with no material are glass. */
    bool outermost;     /**< Its text goes as it is into our own picture shaders. */
} fw_gpu_field_params;

enum {
    FW_MAX_FIELD_BINDINGS = 400
};

typedef struct fw_gpu_field {
    fw_gpu *gpu;
    fw_arena arena;
    double origin[3], band, march_band, span; /**< As they were asked for. */
    bool searched, materials, opaque, placed, bare_is_clear, outermost;
    struct fw_material_store *store; /**< Only while it is being uploaded. */
    const char *uniform;             /**< The name of the leaf's struct. */
    /** Metres in one unit of field space: a power of two near the feature size, so that scaling is
     *  exact, and a scene works alike in millimetres and in kilometres. */
    double unit;
    double finest; /**< The least feature size of its parts, in metres. */
    /** In field space: the centre and radius of one outside which rays take no step, or zeros. */
    double ball[4];
    fw_text glsl;                               /**< A pass's `appendix`. */
    fw_binding bindings[FW_MAX_FIELD_BINDINGS]; /**< A pass's `more_bindings`. */
    size_t binding_count;
    int flat_vectors; /**< A fragment pass is faster if it gives this as its own. */
    bool loopless;    /**< Its value takes no loop, so a march takes one turn for each step. */
} fw_gpu_field;

fw_gpu_field *fw_gpu_field_create(fw_gpu *gpu, const fw_field *field,
                                  const fw_gpu_field_params *params, fw_error *error);
void fw_gpu_field_destroy(fw_gpu_field *field);
/** Hands a field to an arena, as fw_arena_own() does. */
fw_gpu_field *fw_gpu_field_own(fw_arena *arena, fw_gpu_field *field, fw_error *error);

/** One coordinate of a world point, in field space. */
static inline double fw_gpu_field_coordinate(const fw_gpu_field *field, int axis, double world) {
    return (world - field->origin[axis]) / field->unit;
}

/** Uploads a leaf to a zeroed `target`, for a struct called `uniform`, which must outlive it. */
bool fw_gpu_field_upload_leaf(fw_gpu_field *target, fw_gpu *gpu, const fw_field *leaf,
                              const fw_gpu_field_params *params, const char *uniform,
                              fw_error *error);

/** Adds bindings by their whole names, which must outlive `field`. */
bool fw_gpu_field_add(fw_gpu_field *field, const fw_binding *bindings, fw_error *error);

/** For a node's `upload`: gives values to the members of its GLSL struct, by their names. */
bool fw_gpu_field_bind(fw_gpu_field *field, const fw_binding *members, fw_error *error);

#endif
