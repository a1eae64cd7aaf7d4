/** What is too large to write out, as a small grid of distances. */
#include "bake/export.h"

#include "base/error.h"
#include "fieldwork/query.h"

#include <math.h>

enum {
    MARGIN_VOXELS = 1,
    BYTES_PER_VECTOR = 16,
};

typedef struct grid {
    double corner[4]; /**< The first voxel's centre, and a voxel's side. */
    int size[3];
    size_t count;
} grid;

static grid lay_out(const fw_box *box, double most) {
    grid made = {.corner[3] = 2 * fw_hull_of_box(*box).radius / most};
    for (double count = INFINITY; count > most;) {
        made.corner[3] *= 1.01;
        count = 1;
        for (int axis = 0; axis < 3; axis++) {
            double steps =
                ceil((box->max[axis] - box->min[axis]) / made.corner[3]) + 2 * MARGIN_VOXELS;
            made.size[axis] = (int)steps + 1;
            made.corner[axis] = 0.5 * (box->min[axis] + box->max[axis] - steps * made.corner[3]);
            count *= steps + 1;
        }
        made.count = (size_t)fmin(count, most);
    }
    return made;
}

static fw_table *list_centres(const grid *lattice, fw_error *error) {
    static const char *const names[] = {"x", "y", "z"};
    fw_table *points = fw_table_create(lattice->count, error);
    size_t stride = 1;
    for (int axis = 0; points && axis < 3; stride *= (size_t)lattice->size[axis++]) {
        double *column = fw_table_set_numbers(points, names[axis], FW_COLUMN_FLOAT64, error);
        if (!column) {
            fw_table_destroy(points);
            return NULL;
        }
        for (size_t i = 0; i < lattice->count; i++) {
            column[i] = lattice->corner[axis] +
                        lattice->corner[3] * (double)(i / stride % (size_t)lattice->size[axis]);
        }
    }
    return points;
}

/** Returns the range. */
static double store(fw_text *voxels, const double *distances, size_t count) {
    double range = FW_MIN_LENGTH;
    for (size_t i = 0; i < count; i++) {
        range = fmax(range, fabs(distances[i]));
    }
    for (size_t i = 0; i < count; i++) {
        double root = copysign(sqrt(fabs(distances[i]) / range), distances[i]);
        const unsigned char byte = (unsigned char)lround(127.5 * (root + 1));
        fw_text_append(voxels, (const char *)&byte, 1);
    }
    return range;
}

bool fw_export_grid(fw_export *work, const fw_field *field, const double origin[3], double count,
                    fw_text *arguments, fw_error *error) {
    const fw_gpu_source *source = &work->params->gpu;
    if (!source->get) {
        return fw_fail(error, FW_ERROR_USAGE, "its %s needs a grid, and so a GL context; lend one",
                       field->node->info.name);
    }
    fw_box box = fw_field_subject(field);
    grid lattice = lay_out(&box, fmax(count, 512));
    fw_gpu *gpu = source->get(source->user, error);
    fw_table *points = gpu ? list_centres(&lattice, error) : NULL;
    fw_table *answers = points ? fw_query(gpu, field, points, &(fw_query_params){0}, error) : NULL;
    const double *distances =
        answers ? fw_table_numbers(answers, fw_table_find(answers, "distance"), error) : NULL;
    if (distances) {
        size_t first = work->voxels.length;
        double range = store(&work->voxels, distances, lattice.count);
        for (int axis = 0; axis < 3; axis++) {
            lattice.corner[axis] -= origin[axis];
        }
        fw_export_write_numbers(arguments, lattice.corner, 4);
        fw_text_printf(arguments, ", ivec3(%d, %d, %d), %zu, ", lattice.size[0], lattice.size[1],
                       lattice.size[2], first);
        fw_export_write_numbers(arguments, &range, 1);
        fw_note(&work->params->notes,
                "%s %s leaves as %d by %d by %d voxels of %.3g, in one colour; --voxels gives more",
                field == work->root ? "the whole" : "its",
                field == work->root ? "field" : field->node->info.name, lattice.size[0],
                lattice.size[1], lattice.size[2], lattice.corner[3]);
    }
    fw_table_destroy(points);
    fw_table_destroy(answers);
    return distances != NULL;
}

void fw_export_write_voxels(const fw_export *work, fw_text *glsl) {
    const fw_text *voxels = &work->voxels;
    size_t vectors = voxels->length / BYTES_PER_VECTOR + 1;
    fw_text_printf(glsl, "const uvec4 grid_data[%zu] = uvec4[](", vectors);
    for (size_t at = 0; at < vectors * BYTES_PER_VECTOR; at += 4) {
        uint32_t word = 0;
        for (size_t i = at; i < FW_MIN(at + 4, voxels->length); i++) {
            word |= (uint32_t)(unsigned char)voxels->bytes[i] << 8 * (i - at);
        }
        const char *before = at % BYTES_PER_VECTOR ? ","
                             : at == 0             ? "\nuvec4("
                             : at % 64             ? "),uvec4("
                                                   : "),\nuvec4(";
        fw_text_printf(glsl, "%s0x%xu", before, word);
    }
    fw_text_printf(glsl, "));\n");
}
