/** The leaf `instances`: a copy of a shape at each row of a table. Its children are the shapes,
 * each of which becomes an inner field. See shaders/field/instances.glsl. */
#include "base/error.h"
#include "data/table.h"
#include "field/inner.h"
#include "field/instance_rows.h"
#include "field/material_store.h"
#include "field/release.h"
#include "field/scope.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS,
    SHAPE,
    BY,
};

enum {
    MAX_NAMES = 1000,
    MAX_SHAPES = 24,
    NODE_FLOATS = 12,
    STRIP_NODES = 1024,
    PREFIX_SIZE = 64,
};

/** Boxes have this much room, in sizes of their own, so that a ray enters clear of the shape. */
#define BOX_MARGIN 4e-3

static const fw_param params[] = {
    [POINTS] = {"points", FW_TYPE_TABLE, .required = true,
                .help = "A table or a group: position, and optionally rotation, scale and colour."},
    [SHAPE] = {"shape", FW_TYPE_LIST,
               .help = "A field, or a table of fields by name. From C the fields are the children, "
                       "and this lists their names."},
    [BY] = {"by",
            FW_TYPE_TEXT,
            {FW_TYPE_TEXT, .text = "asset"},
            .help = "The column that names each row's shape."},
    {0},
};

typedef struct instances {
    fw_instance_rows rows;
    fw_field *shapes[MAX_SHAPES]; /**< Those that some row has, each once. */
    size_t shape_count;
    double least_scale;
    fw_material_layer layer;
} instances;

/** Shapes that have no names are numbered from 1, as a list in Lua is. */
static bool name_shapes(const fw_field *field, fw_arena *arena, fw_instance_shapes *shapes,
                        fw_error *error) {
    const fw_value *given = &field->values[SHAPE];
    size_t count = field->child_count;
    *shapes = (fw_instance_shapes){field->children, NULL, count, field->values[BY].text};
    for (size_t i = 0; i < count; i++) {
        if (!fw_box_is_finite(&field->children[i]->bounds)) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "a shape has no end; extrude it, or intersect it with a box");
        }
    }
    if (given->type == FW_TYPE_NONE && count == 1) {
        return true;
    }
    if (given->type != FW_TYPE_NONE && given->list.count != count) {
        return fw_fail(error, FW_ERROR_USAGE, "it has %zu shapes and %zu names; give one for each",
                       count, given->list.count);
    }
    const char **names = fw_arena_alloc(arena, count, sizeof *names, error);
    for (size_t i = 0; names && i < count; i++) {
        fw_value name = given->type ? given->list.items[i]
                                    : (fw_value){FW_TYPE_INTEGER, .number = (double)i + 1};
        char spelled[FW_NUMBER_TEXT_SIZE];
        fw_value_format(&name, spelled, sizeof spelled);
        names[i] =
            fw_arena_copy_text(arena, name.type == FW_TYPE_TEXT ? name.text : spelled, error);
        names = names[i] ? names : NULL;
    }
    shapes->names = names;
    return names != NULL;
}

/** Renumbers the rows' shapes, in the order of the children so that the shader follows no row. */
static bool keep_used_shapes(const fw_field *field, instances *data, fw_error *error) {
    bool used[MAX_NAMES] = {[0] = data->rows.count == 0};
    uint32_t kept[MAX_NAMES] = {0};
    for (size_t row = 0; row < data->rows.count; row++) {
        used[data->rows.at[row].shape] = true;
    }
    for (size_t i = 0; i < field->child_count; i++) {
        while (kept[i] < data->shape_count && data->shapes[kept[i]] != field->children[i]) {
            kept[i]++;
        }
        if (used[i] && kept[i] == MAX_SHAPES) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "its rows have more than %d different shapes; give several names one "
                           "field, and vary its scale and colour",
                           MAX_SHAPES);
        }
        if (used[i] && kept[i] == data->shape_count) {
            data->shapes[data->shape_count++] = field->children[i];
        }
    }
    for (size_t row = 0; row < data->rows.count; row++) {
        data->rows.at[row].shape = kept[data->rows.at[row].shape];
    }
    return true;
}

/** The feature size is the rows' geometric mean. */
static void measure(fw_field *field, instances *data) {
    fw_box bounds = fw_box_around_origin(-INFINITY, -INFINITY, -INFINITY);
    double log_sizes = 0;
    double largest = 0;
    data->least_scale = data->rows.count > 0 ? INFINITY : 1;
    for (const fw_instance *one = data->rows.at; one < data->rows.at + data->rows.count; one++) {
        double least = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            bounds.min[axis] = FW_MIN(bounds.min[axis], one->centre[axis] - one->half[axis]);
            bounds.max[axis] = FW_MAX(bounds.max[axis], one->centre[axis] + one->half[axis]);
            largest = FW_MAX(largest, one->half[axis]);
            least = FW_MIN(least, fabsf(one->scale[axis]));
        }
        data->least_scale = FW_MIN(data->least_scale, least);
        log_sizes += log(least * fw_field_feature_size(data->shapes[one->shape]));
    }
    if (data->rows.count > 0) {
        field->bounds = bounds;
        field->feature_size = exp(log_sizes / (double)data->rows.count);
    }
    // A value may be no more than the distance to an instance's box, which has a margin.
    field->hull = fw_hull_of_box(field->bounds);
    field->hull.sink = 2 * BOX_MARGIN * largest;
    field->flat = false;
}

/** Its own layer has nothing in it, and is there so that the shapes are asked for theirs. */
static void take_materials(fw_field *field, instances *data) {
    field->painted = true;
    if (field->material_uses & FW_USES_MATERIAL) {
        data->layer = (fw_material_layer){.yields = true, .has_rows = true};
        field->material = &data->layer;
    }
}

static bool prepare(fw_field *field, const fw_notes *notes, fw_error *error) {
    const fw_table *table = field->values[POINTS].table;
    instances *data = field->data = fw_arena_alloc(&field->arena, 1, sizeof *data, error);
    fw_arena scratch = {0};
    fw_instance_shapes shapes;
    bool read = data && name_shapes(field, &scratch, &shapes, error) &&
                fw_instance_rows_read(table, &shapes, &field->arena, &data->rows, error) &&
                keep_used_shapes(field, data, error) && fw_instance_rows_sort(&data->rows, error);
    fw_arena_clear(&scratch);
    if (!read) {
        fw_error_prefix(error, "instances: ");
        return false;
    }
    if (data->rows.count == 0) {
        fw_note(notes, "instances: %s, so the field is empty",
                fw_table_rows(table) ? "every row has a scale of 0" : "the table has no rows");
    }
    measure(field, data);
    take_materials(field, data);
    return true;
}

/** The shape under a paint whose colour, being negative, stands for field_paint. */
static const fw_field *paint_by_row(fw_field *shape, fw_arena *arena, fw_error *error) {
    const fw_arg black[] = {{"colour", {FW_TYPE_COLOUR, .vector = {0}}}, {0}};
    fw_field *painted = fw_field_combine("paint", &shape, 1, black, NULL, error);
    if (painted) {
        painted->colour[0] = -1;
    }
    return fw_arena_own(arena, painted, fw_field_release, error);
}

static double band_of(const fw_field *field, const fw_gpu_field *target) {
    // Never zero, or every value beyond the band would be too.
    return fmin(fmax(target->band, 0.05 * fw_field_feature_size(field)), 1e15 * target->unit);
}

/** Adds a row to EACH_SHAPE, and returns the unit of the shape's field space, or 0 on failure. */
static double upload_shape(const fw_field *field, size_t index, fw_gpu_field *target, fw_text *each,
                           fw_error *error) {
    const instances *data = field->data;
    fw_field *shape = data->shapes[index];
    fw_hull hull = fw_hull_of_box(shape->bounds);
    // A search compares the copies by their values, and a leaf gives its own only within its band.
    bool in_full = target->searched && shape->node->role == FW_NODE_LEAF;
    double band = in_full ? INFINITY : band_of(field, target) / data->least_scale;
    fw_gpu_field_params wanted = {.band = fmin(band, FW_MAX_LENGTH * fw_field_feature_size(shape)),
                                  .searched = target->searched || band > hull.radius,
                                  .materials = target->materials && field->material,
                                  .whole = target->store->root,
                                  .opaque = target->opaque,
                                  .placed = true};
    memcpy(wanted.origin, hull.centre, sizeof wanted.origin);
    char prefix[PREFIX_SIZE];
    snprintf(prefix, sizeof prefix, "%s_shape%zu_", target->uniform, index);
    const fw_field *shown =
        data->rows.coloured ? paint_by_row(shape, &target->arena, error) : shape;
    const fw_gpu_field *inner =
        shown ? fw_inner_upload(target, shown, &wanted, prefix, error) : NULL;
    if (!inner) {
        return 0;
    }
    fw_text_printf(each, " DO(%zu, %s, %sfield_%s", index,
                   shape->material_uses & FW_USES_TEXTURE ? "true" : "false", prefix,
                   inner->uniform    ? "value"
                   : wanted.searched ? "safe_value_anywhere"
                                     : "safe_value");
    fw_text_printf(each, ", %sfield_sample, %sfield_search, %sfield_march, %sfield_material)",
                   prefix, prefix, prefix, prefix);
    return inner->unit;
}

static bool write_leaf(const fw_field *field, const fw_text *each, fw_gpu_field *target,
                       fw_error *error) {
    static const char *const shared[] = {"field/instances/tree.glsl", NULL};
    const instances *data = field->data;
    fw_text text = {0};
    fw_text_printf(&text, "#define EACH_SHAPE(DO)%s\n#define SHAPE_COUNT %zu\n",
                   fw_text_string(each), data->shape_count);
    const struct {
        const char *name;
        bool on;
    } switches[] = {{"ROWS_HAVE_COLOURS", data->rows.coloured},
                    {"SHAPES_HAVE_MATERIALS", target->materials && field->material},
                    {"SHAPES_ARE_ENTERED", !target->opaque}};
    for (size_t i = 0; i < FW_COUNT_OF(switches); i++) {
        if (switches[i].on) {
            fw_text_printf(&text, "#define %s\n", switches[i].name);
        }
    }
    char prefix[PREFIX_SIZE];
    snprintf(prefix, sizeof prefix, "%s_", target->uniform);
    fw_text_printf(&target->glsl, "#include \"field/instances/tree.glsl\"\n");
    bool written =
        fw_text_check(each, error) &&
        fw_scope_expand_except("#include \"field/instances/leaf.glsl\"\n", shared, &text, error) &&
        fw_text_check(&text, error) && fw_scope_close(text.bytes, prefix, &target->glsl, error);
    fw_text_clear(&text);
    return written;
}

static void pack_box(const fw_instance *one, const fw_gpu_field *target, float box[6]) {
    double margin = BOX_MARGIN * FW_MAX(one->half[0], FW_MAX(one->half[1], one->half[2]));
    double per_unit = 1 / target->unit;
    for (int axis = 0; axis < 3; axis++) {
        double centre = (one->centre[axis] - target->origin[axis]) * per_unit;
        double half = (one->half[axis] + margin) * per_unit + 4 * FLT_EPSILON * fabs(centre);
        box[axis] = (float)(centre - half);
        box[3 + axis] = (float)(centre + half);
    }
}

/** Node n's box is the nth, which puts each pair of children in their parent's texels. */
static bool write_boxes(const fw_instance_rows *rows, const fw_gpu_field *target, fw_buffer *buffer,
                        fw_error *error) {
    float(*boxes)[6] = fw_alloc(2 * rows->count, sizeof *boxes, error);
    for (size_t row = 0; boxes && row < rows->count; row++) {
        pack_box(&rows->at[row], target, boxes[rows->count + row]);
    }
    for (size_t node = rows->count - 1; boxes && node > 0; node--) {
        for (int low = 0, high = 3; low < 3; low++, high++) {
            boxes[node][low] = FW_MIN(boxes[2 * node][low], boxes[2 * node + 1][low]);
            boxes[node][high] = FW_MAX(boxes[2 * node][high], boxes[2 * node + 1][high]);
        }
    }
    bool written =
        boxes && fw_buffer_write(buffer, 0, 2 * rows->count * sizeof *boxes, boxes, error);
    free(boxes);
    return written;
}

static bool write_places(const fw_instance_rows *rows, const double *units,
                         const fw_gpu_field *target, fw_buffer *buffer, fw_error *error) {
    float strip[STRIP_NODES][NODE_FLOATS];
    for (size_t first = 0; first < rows->count; first += STRIP_NODES) {
        size_t count = FW_MIN((size_t)STRIP_NODES, rows->count - first);
        for (size_t i = 0; i < count; i++) {
            const fw_instance *one = &rows->at[first + i];
            for (int axis = 0; axis < 3; axis++) {
                strip[i][axis] = (float)fw_gpu_field_coordinate(target, axis, one->centre[axis]);
                strip[i][8 + axis] = (float)(target->unit / (one->scale[axis] * units[one->shape]));
            }
            strip[i][3] = (float)one->shape;
            memcpy(&strip[i][4], one->rotation, sizeof one->rotation);
            strip[i][11] = (float)one->colour;
        }
        if (!fw_buffer_write(buffer, (rows->count + first) * sizeof *strip, count * sizeof *strip,
                             strip, error)) {
            return false;
        }
    }
    return true;
}

static fw_buffer *upload_rows(const fw_instance_rows *rows, const double *units,
                              fw_gpu_field *target, fw_error *error) {
    static const float nothing[NODE_FLOATS];
    const fw_gpu_info *driver = fw_gpu_describe(target->gpu);
    if (rows->count > driver->max_buffer_texels / 6) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "there are %zu instances, and %s holds only %zu; keep those that are in view",
                     rows->count, driver->renderer, driver->max_buffer_texels / 6);
        return NULL;
    }
    if (rows->count == 0) {
        return fw_buffer_create(target->gpu, &target->arena, sizeof nothing, nothing, error);
    }
    fw_buffer *buffer = fw_buffer_create(target->gpu, &target->arena,
                                         2 * rows->count * sizeof nothing, NULL, error);
    return buffer && write_boxes(rows, target, buffer, error) &&
                   write_places(rows, units, target, buffer, error)
               ? buffer
               : NULL;
}

static bool upload(const fw_field *field, fw_gpu_field *target, fw_error *error) {
    const instances *data = field->data;
    double units[MAX_SHAPES] = {0};
    fw_text each = {0};
    bool going = true;
    for (size_t i = 0; going && i < data->shape_count; i++) {
        units[i] = upload_shape(field, i, target, &each, error);
        going = units[i] > 0;
    }
    going = going && write_leaf(field, &each, target, error);
    fw_text_clear(&each);
    const fw_binding members[] = {
        {"texels", .buffer = going ? upload_rows(&data->rows, units, target, error) : NULL,
         .texel = FW_TEXEL_RGBA32F},
        {"count", .value = {(double)data->rows.count}},
        {"band", .value = {band_of(field, target) / target->unit}},
        {0},
    };
    return members[0].buffer && fw_gpu_field_bind(target, members, error);
}

static double extent(const fw_field *field, const double direction[3]) {
    const instances *data = field->data;
    double furthest = data->rows.count > 0 ? -INFINITY : INFINITY;
    for (const fw_instance *one = data->rows.at; one < data->rows.at + data->rows.count; one++) {
        double along = 0;
        for (int axis = 0; axis < 3; axis++) {
            along += one->centre[axis] * direction[axis] + one->half[axis] * fabs(direction[axis]);
        }
        furthest = FW_MAX(furthest, along);
    }
    return furthest;
}

const fw_node fw_instances_node = {
    .info = {"instances", "A copy of a shape at each row of a table, turned, scaled and coloured.",
             params, "data", 1, MAX_NAMES},
    .shader = "field/instances.glsl",
    .glsl_struct = "Instances",
    .prepare = prepare,
    .upload = upload,
    .extent = extent,
};
