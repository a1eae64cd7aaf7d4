/** A formula's leaves, which are data: blobs as statements or as a table, and all else as a grid.
 */
#include "bake/export_formula.h"

#include "base/colour.h"
#include "base/error.h"
#include "field/blobs_spheres.h"

typedef struct blob {
    double sphere[4]; /**< From the leaf's centre. */
    double colour[3]; /**< Linear. */
} blob;

typedef struct blob_list {
    fw_blobs_spheres given;
    fw_vec centre, plain_colour;
    double blend;
} blob_list;

static blob blob_at(const blob_list *blobs, size_t index) {
    const fw_blobs_spheres *given = &blobs->given;
    blob one = {.sphere[3] = given->spheres[index][3]};
    for (int part = 0; part < 3; part++) {
        one.sphere[part] = given->spheres[index][part] - blobs->centre.at[part];
        one.colour[part] =
            fw_linear_from_srgb(given->colours ? (given->colours[index] >> 8 * part & 255) / 255.0
                                               : blobs->plain_colour.at[part]);
    }
    return one;
}

static void write_blob_statements(const blob_list *blobs, fw_text *glsl) {
    fw_export_open_blend(glsl, 0, 1, blobs->blend);
    for (size_t i = 0; i < blobs->given.count; i++) {
        blob one = blob_at(blobs, i);
        fw_text_printf(glsl, "many_show(m0, stage, blob(ball, ");
        fw_export_write_numbers(glsl, one.sphere, 4);
        fw_text_printf(glsl, ", ");
        fw_export_write_numbers(glsl, one.colour, 3);
        fw_text_printf(glsl, "));\n");
    }
    fw_text_printf(glsl, "}\nreturn m0.result;\n");
}

static fw_export_row row_of(blob one) {
    double radius = one.sphere[3];
    fw_export_row row = {
        .numbers = {[FW_ROW_SHAPE] = radius, [FW_ROW_STRETCH] = 1, [FW_ROW_SCALE] = 1}};
    for (int axis = 0; axis < 3; axis++) {
        row.numbers[FW_ROW_TURN + 3 * axis + axis] = 1;
        row.numbers[FW_ROW_SHIFT + axis] = -one.sphere[axis];
        row.numbers[FW_ROW_COLOUR + axis] = one.colour[axis];
        // The ball around this box is the sphere itself.
        row.box.min[axis] = one.sphere[axis] - radius / sqrt(3);
        row.box.max[axis] = one.sphere[axis] + radius / sqrt(3);
    }
    return row;
}

static bool write_blob_table(fw_formula_writer *out, const blob_list *blobs, fw_error *error) {
    size_t count = blobs->given.count;
    fw_export_row *rows = fw_arena_alloc(&out->work->arena, count, sizeof *rows, error);
    if (!rows) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        rows[i] = row_of(blob_at(blobs, i));
    }
    fw_text_printf(&out->shaders, "#include \"field/nodes/sphere.glsl\"\n");
    fw_text_printf(&out->leaves, "return ");
    fw_export_crowd(out->work, rows, count, "sphere", blobs->blend, &out->shaders, &out->leaves);
    fw_text_printf(&out->leaves, ";\n");
    return true;
}

static bool write_blobs(fw_formula_writer *out, const fw_field *field, fw_error *error) {
    const blob_list blobs = {fw_blobs_spheres_of(field), fw_export_centre_of(field),
                             fw_vec_of(fw_field_param(field, "colour").vector),
                             fw_field_param(field, "blend").number};
    if (!out->blobs_fit && blobs.given.count >= FW_MIN_CROWD) {
        return write_blob_table(out, &blobs, error);
    }
    write_blob_statements(&blobs, &out->leaves);
    return true;
}

bool fw_export_write_grid(fw_export *work, const fw_field *field, const double origin[3],
                          size_t share, fw_text *glsl, fw_error *error) {
    static const double grey[3] = {0.5, 0.48, 0.45};
    int voxels = work->params->voxels ? work->params->voxels : FW_DEFAULT_EXPORT_VOXELS;
    if (work->params->exact) {
        return fw_fail(
            error, FW_ERROR_INPUT,
            "its %s is data, or over %d shapes or %d vectors, and so cannot leave exactly; "
            "allow a grid, or bake a volume for the engine",
            field->child_count ? "field" : field->node->info.name, FW_MAX_EXPORT_SHAPES,
            FW_MAX_EXPORT_VECTORS);
    }
    fw_text_printf(glsl, "return Value(grid_distance(ball.xyz, ");
    bool made = fw_export_grid(work, field, origin, (double)voxels / (double)share, glsl, error);
    fw_text_printf(glsl, "), ball.w, paint(");
    fw_export_write_numbers(glsl, grey, 3);
    fw_text_printf(glsl, ", 0));\n");
    return made;
}

bool fw_export_write_leaf(fw_formula_writer *out, size_t index, fw_error *error) {
    const fw_field *field = out->formula.calls[index].field;
    fw_text_printf(&out->leaves, "Value leaf%zu(vec4 ball) {\n", index);
    bool written = fw_blobs_spheres_of(field).spheres && !out->blobs_as_grids
                       ? write_blobs(out, field, error)
                       : fw_export_write_grid(out->work, field, fw_export_centre_of(field).at,
                                              out->grid_count, &out->leaves, error);
    fw_text_printf(&out->leaves, "}\n");
    return written;
}
