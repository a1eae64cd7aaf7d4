/** A tree, lowered to the few operations that its evaluators know. Transforms, offsets, signs and
 *  colours are pushed down to the terms, and each copy of a warp is written out. */
#ifndef FW_FIELD_FORMULA_H
#define FW_FIELD_FORMULA_H

#include "field/material.h"

enum {
    FW_NO_CALL = -1,
    FW_MAX_WARP_DEPTH = 64,
};

/** One use of a node's function: a warp, or a term. */
typedef struct fw_call {
    const fw_field *field;
    int32_t warp; /**< The call that gives its point, or FW_NO_CALL for the tree's own. */
    int copy;
    int kind; /**< Which of the tree's functions it calls. Set when the tree is uploaded. */
    bool turned, scaled, negated; /**< These follow the tree's shape, and not its numbers. */
    /** From that point, which for the tree's own is in metres from the origin, to the function's.
     */
    fw_affine to_local;
    double stretch;       /**< The most that this lengthens anything. */
    double scale, offset; /**< The term is scale * value + offset. The scale has the sign. */
    fw_finish finish;
    size_t placement;    /**< Of its material's textures, in the store. Zero if there are none. */
    double band;         /**< In which the function's value must be in full, for the surface. */
    double outer_band;   /**< What the caller's band adds to that. */
    double feature_size; /**< In the world. */
} fw_call;

/** Its paint, or else the usual colour, in linear light. */
static inline const double *fw_call_colour(const fw_call *call) {
    static const double unpainted[3] = {0.051, 0.448, 0.89};
    return call->finish.colour ? call->finish.colour : unpainted;
}

/** As shaders/field/tree/value.glsl numbers them. */
typedef enum fw_op {
    FW_OP_TERM,
    FW_OP_SMOOTH, /**< The order-free blend. With no size it is the plain least or greatest. */
    FW_OP_CHAMFER,
    FW_OP_ADD,     /**< `size` is the second operand's share of the colour. */
    FW_OP_EXTRUDE, /**< Then times `size`, plus `offset`. */
    FW_OP_ABS,     /**< The same. */
} fw_op;

/** At a distance d > 0 from `box`, a step's value is at least `base + d * slope`; or at most that,
 *  if the slope is negative. With no slope it says nothing. */
typedef struct fw_fence {
    float min[3], max[3];
    float base, slope;
} fw_fence;

typedef struct fw_step {
    fw_op op;
    bool greatest; /**< Of a blend. */
    bool hard;     /**< A blend that has no size, whatever the tree's numbers. */
    uint32_t operands;
    int32_t call;
    float size, offset; /**< A blend's offset is the inverse of its size. */
    fw_fence fence;
} fw_step;

typedef struct fw_formula {
    fw_call *calls; /**< A warp comes before the calls that read it. */
    /** Each follows its operands. The largest operand is first, which keeps a stack shallow. */
    fw_step *steps;
    size_t call_count, step_count, term_count;
    bool stretches; /**< Its slope may be above 1. */
} fw_formula;

/** The arena owns the arrays. */
bool fw_formula_lower(fw_formula *formula, fw_arena *arena, const fw_field *root,
                      const fw_gpu_field_params *params, fw_error *error);

/** The same, but with a subtree for each instance of a repeat that has few enough. A repeat's own
 *  copies jump from one instance to the next, and cannot be pruned in any cell where they do. */
bool fw_formula_write_out(fw_formula *formula, fw_arena *arena, const fw_field *root,
                          const fw_gpu_field_params *params, fw_error *error);

#endif
