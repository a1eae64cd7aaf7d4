/** fw_mesh_shrink_wrap(): a query whose points are a mesh's vertices. */
#include "fieldwork/query.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

static const char *const position_names[] = {"x", "y", "z"};
static const char *const normal_names[] = {"nx", "ny", "nz"};

static fw_table *table_of(const fw_mesh *mesh, fw_error *error) {
    fw_table *table = fw_table_create(mesh->vertex_count, error);
    for (int axis = 0; table && axis < 3; axis++) {
        double *column =
            fw_table_set_numbers(table, position_names[axis], FW_COLUMN_FLOAT64, error);
        if (!column) {
            fw_table_destroy(table);
            return NULL;
        }
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            column[i] = mesh->positions[i][axis];
        }
    }
    return table;
}

static const double *column_named(const fw_table *table, const char *name) {
    return fw_table_numbers(table, fw_table_find(table, name), NULL);
}

/** Returns how many vertices found no surface. */
static size_t take_answers(fw_mesh *mesh, const fw_table *answers, double offset) {
    const double *hits = column_named(answers, "hit");
    size_t misses = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double *places = column_named(answers, position_names[axis]);
        const double *normals = column_named(answers, normal_names[axis]);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            mesh->positions[i][axis] = places[i] + hits[i] * offset * normals[i];
            mesh->normals[i][axis] = (float)normals[i];
            misses += axis == 0 && hits[i] == 0;
        }
    }
    return misses;
}

bool fw_mesh_shrink_wrap(fw_gpu *gpu, fw_mesh *mesh, const fw_field *field,
                         const fw_wrap_params *params, fw_error *error) {
    fw_wrap_params how = params ? *params : (fw_wrap_params){0};
    if (!isfinite(how.offset)) {
        return fw_fail(error, FW_ERROR_USAGE, "the offset is %g; give a length", how.offset);
    }
    fw_query_params query = {
        .op = FW_QUERY_PROJECT, .exact = how.exact, .stats = how.stats, .notes = how.notes};
    fw_table *points = table_of(mesh, error);
    fw_table *answers = points ? fw_query(gpu, field, points, &query, error) : NULL;
    fw_table_destroy(points);
    if (answers && !mesh->normals) {
        mesh->normals = fw_alloc(mesh->vertex_count, sizeof *mesh->normals, error);
    }
    bool done = answers && mesh->normals;
    size_t misses = done ? take_answers(mesh, answers, how.offset) : 0;
    if (misses > 0) {
        fw_note(&how.notes, "%zu of %zu vertices found no surface, and stay where they were",
                misses, mesh->vertex_count);
    }
    fw_table_destroy(answers);
    return done;
}
