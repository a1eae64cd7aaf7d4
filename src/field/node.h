/** What a node of the field tree provides. A node is one C file that defines an fw_node, one
 * shader, and a line in registry.c. */
#ifndef FW_FIELD_NODE_H
#define FW_FIELD_NODE_H

#include "field/gpu_field.h"
#include "field/hull.h"
#include "fieldwork/material.h"

#include <stdatomic.h>

/** The least length that a node takes, and the greatest length or coordinate, in metres. */
#define FW_MIN_LENGTH 1e-9
#define FW_MAX_LENGTH 1e12

/** What part a node plays. shaders/field/node.glsl describes the functions named here. */
typedef enum fw_node_role {
    /** Data on the GPU, with a marcher of its own. See shaders/field/field.glsl. */
    FW_NODE_LEAF,
    FW_NODE_SHAPE,    /**< NAME_distance() gives a value whose slope is at most 1. */
    FW_NODE_TERM,     /**< NAME_term() gives a value of any slope. */
    FW_NODE_DISPLACE, /**< NAME_term() is added to the child's value. */
    FW_NODE_WARP,     /**< NAME_warp() moves the point; the value is the least of the `copies`. */
    FW_NODE_AFFINE,   /**< The child, under `affine`. */
    FW_NODE_OFFSET,   /**< The child's value, or its size, less `offset`. */
    FW_NODE_BLEND,    /**< The least or greatest of the children, as `blend` says. */
    FW_NODE_MORPH,    /**< Two children, mixed by `share`. */
    FW_NODE_EXTRUDE,  /**< What a 2D child and a slab, the second child, have in common. */
    FW_NODE_PAINT,    /**< The child, in `colour` and `material` wherever it has none of its own. */
    FW_NODE_RECIPE,   /**< `expand` makes it out of other nodes. */
} fw_node_role;

typedef struct fw_node {
    fw_node_info info;
    fw_node_role role;
    const char *shader; /**< Relative to shaders/. */
    /** Reads `field->values` and the children, works out the values that have no default, and sets
     *  what its role needs. What the values point to is borrowed only until it returns.
     *
     *  A node with children starts with their bounds, hull, subject and feature size, joined. A
     *  leaf sets its bounds and feature size, and any other node calls fw_field_fit(). */
    bool (*prepare)(fw_field *field, const fw_notes *notes, fw_error *error);
    /** For a recipe, in place of `prepare`: returns a new field to stand for `field`. */
    fw_field *(*expand)(const fw_field *field, const fw_notes *notes, fw_error *error);
    /** Optional: tries a field's `call.glsl` before it goes into a tree's shader. */
    bool (*check)(const fw_field *field, fw_gpu *gpu, fw_error *error);
    /** For an endless function: shortens an offset of its point by what leaves its value the same,
     *  so that floats are as fine far from its centre as near it. */
    void (*shorten)(const fw_field *field, double offset[3]);
    /** For a warp that sets `call.instances`: where one of them puts the child. */
    fw_affine (*instance)(const fw_field *field, int index);
    bool stretches; /**< A warp that may lengthen distances. */
    int vectors;    /**< How many of the four vectors of `numbers` its shader reads. */

    /* The rest is for leaves. */
    const char *glsl_struct; /**< The struct that holds its uniforms. */
    /** Builds what the shader reads, in `target->arena`, and calls fw_gpu_field_bind(). */
    bool (*upload)(const fw_field *field, fw_gpu_field *target, fw_error *error);
    /** Optional: see fw_field_extent(), which otherwise takes the corners of the bounds. */
    double (*extent)(const fw_field *field, const double direction[3]);
    /** Its value goes on growing beyond the band. Any other leaf of a tree is asked for it all. */
    bool skips_space;
    /** Its value never overstates distance, but its slope is at most 1 only along each axis. */
    bool interpolates;
} fw_node;

typedef enum fw_blend_style {
    FW_BLEND_HARD,
    FW_BLEND_SMOOTH,  /**< Order-free. */
    FW_BLEND_ORDERED, /**< The left fold of the smooth blend of two. */
    FW_BLEND_CHAMFER, /**< The left fold of min(a, b, (a + b - size) / 2). */
} fw_blend_style;

typedef enum fw_boolean {
    FW_UNION,
    FW_INTERSECTION,
    FW_DIFFERENCE, /**< The first child, less the rest. */
} fw_boolean;

struct fw_field {
    const fw_node *node;
    atomic_int owners;
    fw_arena arena;
    fw_value *values; /**< One for each of the node's parameters, in order. */
    fw_field **children;
    size_t child_count;
    size_t node_count; /**< Of the whole tree, as FW_MAX_FIELD_NODES counts them. */
    /** The same with each repeat written out, if that has `call.instances`. */
    double written_count;
    fw_field *next_to_destroy;

    fw_box bounds;
    fw_hull hull;
    fw_box subject; /**< Finite. Only a field whose bounds are not needs to set it. */
    /** False for a plane, which has no part more worth showing than another. Then `subject` is only
     *  a place on it, to show if there is nothing else. */
    bool has_subject;
    double feature_size; /**< Zero if it has no detail. */
    bool flat;           /**< A 2D shape: its value does not depend on z. */
    bool convex; /**< A shape whose value is a convex function, so a ray may follow its secants. */
    bool top_only; /**< A leaf that has no sides or base, and so cannot be a child. */
    /** Of a coat of paint or of a leaf, or NULL. If it has rows, the shader has NAME_coat(). */
    const struct fw_material_layer *material;
    bool painted;           /**< A coat that has a `colour`, or a leaf that was given its own. */
    unsigned material_uses; /**< Of the whole tree. See fw_material_use. */
    void *data;             /**< The node's own, held by the arena. */

    union {
        /** For the roles that call a function of the node's shader. */
        struct {
            /** The function's origin. Only offsets from it are rounded to floats. */
            double centre[3];
            float numbers[4][4]; /**< The last of all is the library's, if there is a `list`. */
            float (*list)[4];    /**< Any further numbers, in the arena. */
            size_t list_length;
            int copies; /**< Of a warp. Zero means one. */
            /** Of a repeat. Zero if it has no end, or too many to be worth writing out. */
            int instances;
            /** A function other than the node's usual one, and the GLSL that defines it. Fields
             *  that name the same function must have the same text. */
            const char *function, *glsl;
            bool coloured;    /**< `glsl` also defines FUNCTION_colour(p), and with rows
                                 FUNCTION_coat(). */
            double amplitude; /**< Of a displacement: the greatest size of its term. */
        } call;
        struct {
            fw_affine to_parent;
            double least_stretch, most_stretch; /**< Of lengths, on the way to the parent. */
            /** What a node of its kind may do, whatever its numbers, so the shader stays. */
            bool turns, scales;
        } affine;
        struct {
            double offset;
            bool hollow; /**< Take the size of the child's value first. */
        } offset;
        struct {
            fw_boolean boolean;
            fw_blend_style style;
            double size;
        } blend;
        double share;     /**< Of the second child. */
        double colour[3]; /**< Linear light. */
    };
};

/** The node called `name`. If there is none, the error suggests the nearest. */
const fw_node *fw_node_find(const char *name, fw_error *error);

/** As fw_field_combine(), for a node that need not be in the registry. */
fw_field *fw_field_make(const fw_node *node, fw_field *const *children, size_t child_count,
                        const fw_arg *args, const fw_notes *notes, fw_error *error);

/** Sets a field's hull, and the bounds that follow from it. Narrow the bounds afterwards, if they
 *  are known better. */
void fw_field_fit(fw_field *field, fw_hull hull);

#endif
