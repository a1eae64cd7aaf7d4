/** Fields: functions from a point to a signed distance in metres, negative inside. A field is a
 *  tree of nodes, each made from an entry of the registry. It never changes, and, but for one
 *  of fw_particles_blobs(), holds nothing on the GPU. */
#ifndef FIELDWORK_FIELD_H
#define FIELDWORK_FIELD_H

#include "fieldwork/data.h"
#include "fieldwork/param.h"

typedef struct fw_field fw_field;

/** A registry entry, as users see it. */
typedef struct fw_node_info {
    const char *name;
    const char *help;
    const fw_param *params;
    const char *group; /**< "shape", "2d", "data", "combine" or "change". */
    size_t min_children, max_children;
} fw_node_info;

/** The most nodes in one field, counting a shared or repeated one each time that it is used. */
#define FW_MAX_FIELD_NODES ((size_t)1000000)

/** How a tree of nodes is evaluated. All give the same answers. */
typedef enum fw_evaluator {
    FW_EVALUATOR_AUTO,     /**< The fastest for the tree's size. */
    FW_EVALUATOR_COMPILED, /**< Straight GLSL. Its compile time follows the tree's size. */
    FW_EVALUATOR_PRUNED,   /**< One shader interprets what matters in each cell of space. */
    FW_EVALUATOR_UNPRUNED, /**< The same shader interprets the whole tree everywhere. */
} fw_evaluator;

/** The entries in order, then NULL. */
FW_API const fw_node_info *fw_node_at(size_t index);

/** Makes a node, as in
 *
 *      fw_field_create("blobs", (fw_arg[]){{"points", {FW_TYPE_TABLE, .table = drops}},
 *                                          {"blend", {FW_TYPE_NUMBER, .number = 0.1}}, {0}},
 *                      NULL, &error);
 *
 *  The field keeps what it needs of the arguments. `notes` may be NULL. */
FW_API fw_field *fw_field_create(const char *node, const fw_arg *args, const fw_notes *notes,
                                 fw_error *error);

/** The same for a node that has children, of which it becomes one more owner. Any depth works. */
FW_API fw_field *fw_field_combine(const char *node, fw_field *const *children, size_t child_count,
                                  const fw_arg *args, const fw_notes *notes, fw_error *error);
/** Adds an owner. Each owner calls fw_field_destroy(). */
FW_API fw_field *fw_field_retain(fw_field *field);
FW_API void fw_field_destroy(fw_field *field);

/** A box that holds everything inside. For a plane or an endless repeat, sides are infinite. */
FW_API fw_box fw_field_bounds(const fw_field *field);

/** The bounds if they are finite. Otherwise a finite box around the part that is worth showing. */
FW_API fw_box fw_field_subject(const fw_field *field);

/** How far the subject reaches along a unit direction: no point of it has a greater dot product. */
FW_API double fw_field_extent(const fw_field *field, const double direction[3]);

/** The size of the field's typical detail, which defaults follow: a sphere's radius, or a cell. */
FW_API double fw_field_feature_size(const fw_field *field);

/** The value of one of the root's parameters, with defaults worked out. What was only borrowed,
 *  such as a table or a path, and unknown names give FW_TYPE_NONE. */
FW_API fw_value fw_field_param(const fw_field *field, const char *name);

#endif
