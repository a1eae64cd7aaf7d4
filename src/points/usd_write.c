/** USD as text: a PointInstancer for each set. */
#include "points/placement.h"

#include "base/vector.h"
#include "data/mesh_measure.h"
#include "io/text_output.h"

#include <stdlib.h>
#include <string.h>

#define USD_ESCAPE "\\x"
#define INDENT "        "

typedef struct writer {
    const fw_placement *from;
    fw_arena arena;
    fw_text out;
    FILE *file;
    const char **set_names, **prototype_names, **cargo_names;
    /** Of the set in hand. */
    const uint32_t *rows;
    size_t count;
    uint32_t *used;   /**< Its prototypes. */
    uint32_t *places; /**< Of each prototype among those, plus one. */
    double *reaches;  /**< How far each prototype extends from its origin. */
} writer;

static void append_tuple(writer *w, size_t index, const double *parts, int width,
                         fw_column_type type) {
    char text[4 * FW_NUMBER_TEXT_SIZE + 8];
    char *end = text;
    *end = ',';
    end += index > 0;
    *end = '(';
    end += width > 1;
    for (int part = 0; part < width; part++) {
        // USD does not read -nan.
        end += fw_cell_format(type, isnan(parts[part]) ? NAN : parts[part], end);
        *end++ = part + 1 < width ? ',' : ')';
    }
    fw_text_append(&w->out, text, (size_t)(end - text) - (width == 1));
    fw_text_flush(&w->out, w->file, false);
}

static void begin_array(writer *w, const char *type, const char *prefix, const char *name) {
    fw_text_printf(&w->out, INDENT "%s[] %s%s = [", type, prefix, name);
}

static void end_array(writer *w, bool is_primvar) {
    fw_text_printf(&w->out, is_primvar ? "] (interpolation = \"vertex\")\n" : "]\n");
}

/** `origin` may be NULL. A quaternion's real part comes first. */
static void write_values(writer *w, const char *type, const char *prefix, const char *name,
                         const fw_attribute *values, fw_column_type spelling,
                         const double *origin) {
    int width = fw_kind_parts(values->kind);
    int shift = values->kind == FW_KIND_QUATERNION ? 3 : 0;
    begin_array(w, type, prefix, name);
    for (size_t i = 0; i < w->count; i++) {
        if (values->kind == FW_KIND_TEXT) {
            fw_text_append(&w->out, ",", i > 0);
            fw_text_append_quoted(&w->out, fw_attribute_text(values, w->rows[i]), USD_ESCAPE);
            fw_text_flush(&w->out, w->file, false);
            continue;
        }
        double parts[4];
        for (int part = 0; part < width; part++) {
            parts[part] = values->parts[(part + shift) % 4]->numbers[w->rows[i]] -
                          (origin ? origin[part] : 0);
        }
        append_tuple(w, i, parts, width, spelling);
    }
    end_array(w, *prefix);
}

static void write_floats(writer *w, const char *type, const char *name, const float *floats,
                         size_t count, int width) {
    begin_array(w, type, "primvars:", name);
    for (size_t i = 0; i < count; i++, floats += width) {
        append_tuple(w, i, (double[4]){floats[0], floats[1], floats[width - 1]}, width,
                     FW_COLUMN_FLOAT32);
    }
    end_array(w, true);
}

static void write_extent(writer *w, const fw_box *box) {
    begin_array(w, "float3", "", "extent");
    append_tuple(w, 0, box->min, 3, FW_COLUMN_FLOAT32);
    append_tuple(w, 1, box->max, 3, FW_COLUMN_FLOAT32);
    end_array(w, false);
}

static void write_mesh(writer *w, size_t index) {
    const fw_prototype *prototype = &w->from->prototypes[index];
    const fw_mesh *mesh = prototype->mesh;
    fw_text_printf(&w->out,
                   "      def Mesh \"%s\" {\n" INDENT
                   "uniform token subdivisionScheme = \"none\"\n" INDENT "custom string asset = ",
                   w->prototype_names[index]);
    fw_text_append_quoted(&w->out, prototype->name, USD_ESCAPE);
    fw_text_printf(&w->out, "\n");
    fw_box box = fw_mesh_vertex_bounds(mesh);
    write_extent(w, &box);
    begin_array(w, "point3f", "", "points");
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        append_tuple(w, i, mesh->positions[i], 3, FW_COLUMN_FLOAT32);
        w->reaches[index] = fmax(w->reaches[index], fw_vec_length(fw_vec_of(mesh->positions[i])));
    }
    end_array(w, false);
    begin_array(w, "int", "", "faceVertexCounts");
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        append_tuple(w, i, (double[4]){3}, 1, FW_COLUMN_INTEGER);
    }
    end_array(w, false);
    begin_array(w, "int", "", "faceVertexIndices");
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = mesh->triangles[i / 3][i % 3];
        append_tuple(w, i, (double[4]){vertex}, 1, FW_COLUMN_INTEGER);
    }
    end_array(w, false);
    if (mesh->normals) {
        write_floats(w, "normal3f", "normals", *mesh->normals, mesh->vertex_count, 3);
    }
    if (mesh->uvs) {
        write_floats(w, "texCoord2f", "st", *mesh->uvs, mesh->vertex_count, 2);
    }
    // A prototype's own colour would hide those of its instances.
    if (mesh->colours) {
        write_floats(w, "color3f", "displayColor", *mesh->colours, mesh->vertex_count, 3);
    } else if (!w->from->colour) {
        begin_array(w, "color3f", "primvars:", "displayColor");
        append_tuple(w, 0, prototype->colour, 3, FW_COLUMN_FLOAT32);
        end_array(w, false);
    }
    fw_text_printf(&w->out, "      }\n");
}

static bool is_whole(const writer *w, const fw_attribute *values) {
    bool whole = values->kind < FW_KIND_TEXT;
    for (size_t i = 0; whole && i < w->count; i++) {
        double number = values->parts[0]->numbers[w->rows[i]];
        whole = number == floor(number) && fabs(number) < 0x1p63;
    }
    return whole;
}

static void write_cargo(writer *w, size_t index) {
    static const char *const types[] = {"double",  "int64",   "bool",    "string",
                                        "double2", "double3", "double4", "quatd"};
    const char *name = w->from->cargo[index].name;
    const fw_attribute *values = w->from->cargo[index].values;
    bool is_id = strcmp(name, "id") == 0;
    bool whole = (is_id || values->kind != FW_KIND_FLOAT) && is_whole(w, values);
    if (is_id && whole) {
        write_values(w, "int64", "", "ids", values, FW_COLUMN_INTEGER, NULL);
    } else if (strcmp(name, "velocity") == 0 && values->kind == FW_KIND_VECTOR3) {
        write_values(w, "vector3f", "", "velocities", values, FW_COLUMN_FLOAT32, NULL);
    } else {
        fw_kind kind = values->kind < FW_KIND_TEXT && !whole ? FW_KIND_FLOAT : values->kind;
        write_values(w, types[kind], "primvars:", w->cargo_names[index], values,
                     whole ? FW_COLUMN_INTEGER : FW_COLUMN_FLOAT64, NULL);
    }
}

/** Renderers blur motion by `velocities`, and know nothing of the columns vx, vy and vz. */
static void write_velocities(writer *w) {
    static const char *const names[3] = {"vx", "vy", "vz"};
    fw_attribute velocity = {.kind = FW_KIND_VECTOR3};
    for (size_t i = 0; i < w->from->cargo_count; i++) {
        const char *name = w->from->cargo[i].name;
        const fw_attribute *values = w->from->cargo[i].values;
        if (strcmp(name, "velocity") == 0) {
            return;
        }
        for (int axis = 0; axis < 3; axis++) {
            if (values->kind < FW_KIND_TEXT && strcmp(name, names[axis]) == 0) {
                velocity.parts[axis] = values->parts[0];
            }
        }
    }
    if (velocity.parts[0] && velocity.parts[1] && velocity.parts[2]) {
        write_values(w, "vector3f", "", "velocities", &velocity, FW_COLUMN_FLOAT32, NULL);
    }
}

/** Returns whether floats hold the positions exactly. */
static bool measure_set(const writer *w, fw_box *box) {
    const fw_placement *from = w->from;
    bool exact = true;
    *box = (fw_box){{0}, {0}};
    for (size_t i = 0; i < w->count; i++) {
        uint32_t row = w->rows[i];
        double reach = 0;
        for (int axis = 0; axis < 3; axis++) {
            reach = FW_MAX(reach, fabs(from->scale->parts[axis]->numbers[row]));
        }
        reach *= w->reaches[from->prototype_of_row[row]];
        for (int axis = 0; axis < 3; axis++) {
            double at = from->position->parts[axis]->numbers[row] - from->origin[axis];
            exact = exact && (float)at == at;
            box->min[axis] = i ? FW_MIN(box->min[axis], at - reach) : at - reach;
            box->max[axis] = i ? FW_MAX(box->max[axis], at + reach) : at + reach;
        }
    }
    return exact;
}

static void write_prototypes(writer *w, const char *set_name) {
    size_t count = 0;
    begin_array(w, "int", "", "protoIndices");
    for (size_t i = 0; i < w->count; i++) {
        uint32_t prototype = w->from->prototype_of_row[w->rows[i]];
        if (!w->places[prototype]) {
            w->used[count++] = prototype;
            w->places[prototype] = (uint32_t)count;
        }
        append_tuple(w, i, (double[4]){w->places[prototype] - 1}, 1, FW_COLUMN_INTEGER);
    }
    end_array(w, false);
    fw_text_printf(&w->out, count ? INDENT "rel prototypes = [" : INDENT "rel prototypes");
    for (size_t i = 0; i < count; i++) {
        fw_text_printf(&w->out, "</World/%s/Prototypes/%s>%s", set_name,
                       w->prototype_names[w->used[i]], i + 1 < count ? ", " : "]");
    }
    fw_text_printf(&w->out, "\n" INDENT "def Scope \"Prototypes\" {\n");
    for (size_t i = 0; i < count; i++) {
        const char *name = w->prototype_names[w->used[i]];
        fw_text_printf(&w->out, INDENT "    def Mesh \"%s\" (references = </World/%s/%s>) {}\n",
                       name, w->set_names[w->from->set_count], name);
        w->places[w->used[i]] = 0;
    }
    fw_text_printf(&w->out, INDENT "}\n");
}

static void write_set(writer *w, size_t set) {
    const fw_placement *from = w->from;
    w->rows = from->order + from->starts[set];
    w->count = from->starts[set + 1] - from->starts[set];
    fw_text_printf(&w->out, "    def PointInstancer \"%s\" {\n", w->set_names[set]);
    fw_box box;
    bool exact = measure_set(w, &box);
    write_extent(w, &box);
    write_values(w, "point3f", "", "positions", from->position, FW_COLUMN_FLOAT32, from->origin);
    // Older readers know only the halves.
    write_values(w, "quath", "", "orientations", from->rotation, FW_COLUMN_FLOAT32, NULL);
    write_values(w, "quatf", "", "orientationsf", from->rotation, FW_COLUMN_FLOAT32, NULL);
    write_values(w, "float3", "", "scales", from->scale, FW_COLUMN_FLOAT32, NULL);
    if (!exact) {
        write_values(w, "point3d", "primvars:", "position", from->position, FW_COLUMN_FLOAT64,
                     NULL);
    }
    if (from->colour) {
        write_values(w, "color3f", "primvars:", "displayColor", from->colour, FW_COLUMN_FLOAT32,
                     NULL);
    }
    for (size_t i = 0; i < from->cargo_count; i++) {
        write_cargo(w, i);
    }
    write_velocities(w);
    write_prototypes(w, w->set_names[set]);
    fw_text_printf(&w->out, "    }\n");
}

static bool choose_names(writer *w, fw_error *error) {
    static const char *const taken[] = {"position", "displayColor", "indices"};
    const fw_placement *from = w->from;
    size_t most = from->set_count + from->prototype_count + from->cargo_count + FW_COUNT_OF(taken);
    const char **names = fw_arena_alloc(&w->arena, most, sizeof *names, error);
    if (!names) {
        return false;
    }
    memcpy(names, from->set_names, from->set_count * sizeof *names);
    names[from->set_count] = "Assets";
    w->set_names = fw_make_identifiers(names, from->set_count + 1, false, &w->arena, error);
    for (size_t i = 0; i < from->prototype_count; i++) {
        const char *slash = strrchr(from->prototypes[i].name, '/');
        names[i] = slash ? slash + 1 : from->prototypes[i].name;
    }
    w->prototype_names = fw_make_identifiers(names, from->prototype_count, false, &w->arena, error);
    memcpy(names, taken, sizeof taken);
    for (size_t i = 0; i < from->cargo_count; i++) {
        names[FW_COUNT_OF(taken) + i] = from->cargo[i].name;
    }
    names =
        fw_make_identifiers(names, FW_COUNT_OF(taken) + from->cargo_count, false, &w->arena, error);
    w->cargo_names = names ? names + FW_COUNT_OF(taken) : NULL;
    return w->set_names && w->prototype_names && names;
}

static void write_stage(writer *w) {
    const fw_placement *from = w->from;
    const fw_target_space *space = fw_target_describe(from->target);
    char unit[FW_NUMBER_TEXT_SIZE];
    fw_number_format(1 / space->units_per_metre, unit);
    fw_text_printf(&w->out,
                   "#usda 1.0\n(\n    defaultPrim = \"World\"\n    metersPerUnit = %s\n"
                   "    upAxis = \"%s\"\n)\n\ndef Xform \"World\" {\n",
                   unit, space->axis[1] == 1 ? "Y" : "Z");
    if (from->origin[0] != 0 || from->origin[1] != 0 || from->origin[2] != 0) {
        fw_text_printf(&w->out, "    double3 xformOp:translate = ");
        append_tuple(w, 0, from->origin, 3, FW_COLUMN_FLOAT64);
        fw_text_printf(&w->out, "\n    uniform token[] xformOpOrder = [\"xformOp:translate\"]\n");
    }
    fw_text_printf(&w->out, "    class Scope \"%s\" {\n", w->set_names[from->set_count]);
    for (size_t i = 0; i < from->prototype_count; i++) {
        write_mesh(w, i);
    }
    fw_text_printf(&w->out, "    }\n");
    for (size_t set = 0; set < from->set_count && !ferror(w->file); set++) {
        write_set(w, set);
    }
    fw_text_printf(&w->out, "}\n");
    fw_text_flush(&w->out, w->file, true);
}

bool fw_placement_write_usd(const fw_placement *placement, fw_output *output, fw_error *error) {
    writer w = {.from = placement, .file = output->file};
    size_t count = placement->prototype_count;
    w.used = fw_arena_alloc(&w.arena, count, sizeof *w.used, error);
    w.places = fw_arena_alloc(&w.arena, count, sizeof *w.places, error);
    w.reaches = fw_arena_alloc(&w.arena, count, sizeof *w.reaches, error);
    bool written = w.used && w.places && w.reaches && choose_names(&w, error);
    if (written) {
        write_stage(&w);
        written = fw_text_check(&w.out, error);
    }
    fw_text_clear(&w.out);
    fw_arena_clear(&w.arena);
    return written;
}
