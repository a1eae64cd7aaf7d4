/** One moment of an export, and the stages that write it. */
#ifndef FW_BAKE_EXPORT_H
#define FW_BAKE_EXPORT_H

#include "field/formula.h"
#include "fieldwork/export.h"

typedef struct fw_export {
    const fw_field *root;
    const fw_glsl_export_params *params;
    double origin[3]; /**< The world point that is zero in the text. */
    fw_look look;     /**< Settled. */
    fw_camera camera;
    fw_arena arena;
    fw_text table; /**< The vectors of every outline and crowd. */
    size_t table_length;
    fw_text glsl;   /**< For the project's own preprocessor. */
    fw_text voxels; /**< The bytes of every grid. */
    bool stretches; /**< The value may overstate, and `spread` says by how much. */
} fw_export;

/** Appends the field to `work->glsl`, with its numbers written in: `Value scene(vec4 ball)`, and
 * all that it calls. */
bool fw_export_formula(fw_export *work, fw_error *error);

/** Samples a field on about `count` voxels, adds them to `work->voxels`, and appends the arguments
 *  of grid_distance() that follow its point, which is measured from `origin`. */
bool fw_export_grid(fw_export *work, const fw_field *field, const double origin[3], double count,
                    fw_text *arguments, fw_error *error);

/** Appends the declaration of the array that holds the voxels. */
void fw_export_write_voxels(const fw_export *work, fw_text *glsl);

enum {
    FW_MAX_EXPORT_FINISHES = 256
};

/** The distinct materials. The first is NULL, for what takes the look's. */
typedef struct fw_export_finishes {
    const fw_material_layer *layers[FW_MAX_EXPORT_FINISHES];
    size_t count;
} fw_export_finishes;

/** A material's place among them, where it is added if it is new. Past the limit it is zero. */
size_t fw_export_finish_of(fw_export_finishes *all, const fw_material_layer *own);

/** Appends them in the slices that bake/export_light.glsl reads. */
void fw_export_write_finishes(const fw_export_finishes *all, fw_material bare, fw_text *glsl);

/** Appends the macros that bake/export_picture.glsl reads. */
void fw_export_look(const fw_export *work, fw_text *glsl);

/** Where each of a shape's numbers lies in its row. */
enum {
    FW_ROW_TURN = 0,
    FW_ROW_SHIFT = 9,
    FW_ROW_SHAPE = 12,
    FW_ROW_STRETCH = 28,
    FW_ROW_SCALE,
    FW_ROW_OFFSET,
    FW_ROW_COLOUR,
    FW_ROW_FINISH = FW_ROW_COLOUR + 3,
    FW_ROW_NUMBERS
};

typedef struct fw_export_row {
    fw_box box; /**< Outside it, the row's value is at least the distance to it. */
    double key; /**< For sorting. */
    double numbers[FW_ROW_NUMBERS];
} fw_export_row;

/** Adds shapes of one node to the table, and appends the `functions` and the `call` on `ball` that
 *  give their blend. The rows are reordered. */
void fw_export_crowd(fw_export *work, fw_export_row *rows, size_t count, const char *shape,
                     double blend, fw_text *functions, fw_text *call);

/** Adds an outline's edges to the table, and appends the last argument of outline_distance(). */
bool fw_export_outline(fw_export *work, const fw_field *field, fw_text *glsl, fw_error *error);

/** Stands on each side of a number that may be keyed. */
#define FW_EXPORT_MARK '\1'

void fw_export_unmark(const char *marked, fw_text *glsl);

/** Appends one text that plays `count` evenly spaced moments, whose `texts` it moves on; or else
 *  sets `obstacle` to why it cannot. */
bool fw_export_key(const char **texts, size_t count, double seconds, fw_text *glsl,
                   const char **obstacle, fw_error *error);

/** Reads the number that ends at the next mark. */
double fw_export_read_number(const char *text);

/** As fw_export_write_numbers(), where they have to be constant. */
void fw_export_write_fixed(fw_text *glsl, const double *numbers, int count);

/** Appends a float, or for two to four numbers a vector, each between marks. */
void fw_export_write_numbers(fw_text *glsl, const double *numbers, int count);

/** Appends a blend's size, and one over it. */
void fw_export_write_blend(fw_text *glsl, double size);

#endif
