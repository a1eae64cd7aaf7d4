/** fw_query(): from a table's rows to batches of spots, and back. */
#include "fieldwork/query.h"

#include "base/error.h"
#include "data/table.h"
#include "field/query_moves.h"

#include <math.h>

enum {
    /** Enough to fill a graphics card, and few enough to stay in a processor's cache. */
    BATCH_ROWS = 32768
};

typedef struct query {
    fw_query_params params;
    const fw_table *points;
    size_t rows;
    const double *given[3], *directions[3];
    /** The result's columns. Those that this query does not write are NULL. */
    double *moved[3], *distance, *normal[3], *hit, *fits;
    fw_probe *probe;
    fw_mover *mover;
    fw_spot *spots;
    fw_spot **list;
    double *batch_fits;
} query;

static bool check_params(const fw_query_params *params, fw_error *error) {
    if ((unsigned)params->op > FW_QUERY_RAY) {
        return fw_fail(error, FW_ERROR_USAGE, "there is no query %d; use an fw_query_op",
                       (int)params->op);
    }
    return !params->test_clearance || (params->clearance >= 0 && isfinite(params->clearance)) ||
           fw_fail(error, FW_ERROR_USAGE, "the clearance is %g; give a radius of 0 or more",
                   params->clearance);
}

static bool add_column(fw_table *table, const char *name, fw_column_type type, double **values,
                       fw_error *error) {
    *values = fw_table_set_numbers(table, name, type, error);
    return *values != NULL;
}

static bool add_columns(query *q, fw_table *result, fw_error *error) {
    static const char *const normal_names[] = {"nx", "ny", "nz"};
    fw_query_op op = q->params.op;
    bool added = add_column(result, "distance", FW_COLUMN_FLOAT32, &q->distance, error);
    for (int axis = 0; added && axis < 3; axis++) {
        added = add_column(result, normal_names[axis], FW_COLUMN_FLOAT32, &q->normal[axis], error);
        if (added && op != FW_QUERY_DISTANCE && (op != FW_QUERY_DROP || axis == 1)) {
            size_t column = 0;
            added = fw_table_find_role(q->points, (fw_role)(FW_ROLE_X + axis), &column, error) &&
                    add_column(result, fw_table_column_name(q->points, column), FW_COLUMN_FLOAT64,
                               &q->moved[axis], error);
        }
    }
    return added &&
           (op == FW_QUERY_DISTANCE ||
            add_column(result, "hit", FW_COLUMN_FLOAT32, &q->hit, error)) &&
           (!q->params.test_clearance ||
            add_column(result, "fits", FW_COLUMN_FLOAT32, &q->fits, error));
}

static double largest_part(const double *const parts[3], size_t row) {
    return FW_MAX(FW_MAX(fabs(parts[0][row]), fabs(parts[1][row])), fabs(parts[2][row]));
}

static bool check_row(const query *q, size_t row, double reach, fw_error *error) {
    if (largest_part(q->given, row) > reach) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "a coordinate is %g, and this field's limit is %g; remove the row",
                       largest_part(q->given, row), reach);
    }
    return q->params.op != FW_QUERY_RAY || largest_part(q->directions, row) > 0 ||
           fw_fail(error, FW_ERROR_INPUT, "dx, dy and dz are all zero; give the ray a direction");
}

static bool check_rows(const query *q, fw_error *error) {
    double reach = fw_probe_reach(q->probe);
    if (q->params.test_clearance && q->params.clearance > reach) {
        return fw_fail(error, FW_ERROR_USAGE, "the clearance is %g; give a radius under %g",
                       q->params.clearance, reach);
    }
    for (size_t row = 0; row < q->rows; row++) {
        if (!check_row(q, row, reach, error)) {
            fw_table_prefix_row(q->points, row, error);
            return false;
        }
    }
    return true;
}

static void aim(const query *q, size_t row, fw_spot *spot) {
    double *d = spot->direction;
    if (q->params.op == FW_QUERY_DROP) {
        d[1] = spot->value < 0 ? 1 : -1;
    } else if (q->params.op == FW_QUERY_RAY) {
        // Scaled first, so that no square overflows or vanishes.
        double largest = largest_part(q->directions, row);
        for (int axis = 0; axis < 3; axis++) {
            d[axis] = q->directions[axis][row] / largest;
        }
        double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
        for (int axis = 0; axis < 3; axis++) {
            d[axis] /= length;
        }
    }
}

static bool move(query *q, size_t count, fw_error *error) {
    const fw_query_params *params = &q->params;
    if (params->op == FW_QUERY_DISTANCE) {
        for (size_t i = 0; i < count && params->test_clearance; i++) {
            const fw_spot *spot = &q->spots[i];
            q->batch_fits[i] =
                spot->value >= params->clearance - fw_probe_tolerance(q->probe, spot->position);
        }
        return true;
    }
    return (params->op == FW_QUERY_PROJECT ? fw_mover_project : fw_mover_cast)(q->mover, q->spots,
                                                                               count, error) &&
           (!params->test_clearance ||
            fw_mover_rest_balls(q->mover, q->spots, count, params->clearance, q->batch_fits,
                                error));
}

static void write_row(const query *q, size_t row, const fw_spot *spot, double fits) {
    double normal[3];
    fw_spot_normal(spot, normal);
    for (int axis = 0; axis < 3; axis++) {
        // Adding zero turns -0 into 0.
        q->normal[axis][row] = (float)normal[axis] + 0.0;
        if (q->moved[axis]) {
            q->moved[axis][row] = spot->position[axis];
        }
    }
    if (q->hit) {
        q->hit[row] = spot->hit;
    }
    if (q->fits) {
        q->fits[row] = fits;
    }
}

static bool run_batch(query *q, size_t first, size_t count, fw_error *error) {
    for (size_t i = 0; i < count; i++) {
        size_t row = first + i;
        q->spots[i] = (fw_spot){.position = {q->given[0][row], q->given[1][row], q->given[2][row]}};
        q->list[i] = &q->spots[i];
    }
    if (!fw_probe_search(q->probe, (fw_spots){q->list, count}, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        q->distance[first + i] = (float)q->spots[i].value + 0.0;
        aim(q, first + i, &q->spots[i]);
    }
    if (!move(q, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        write_row(q, first + i, &q->spots[i], q->batch_fits[i]);
    }
    return true;
}

static bool run(query *q, fw_gpu *gpu, const fw_field *field, fw_arena *arena, fw_error *error) {
    size_t capacity = FW_MIN(q->rows, (size_t)BATCH_ROWS);
    fw_probe_params how = {.capacity = capacity, .stats = q->params.stats};
    q->probe = fw_probe_create(gpu, arena, field, &how, error);
    if (!q->probe || !check_rows(q, error)) {
        return false;
    }
    q->mover = fw_mover_create(arena, q->probe, capacity, error);
    q->spots = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error);
    q->list = fw_arena_alloc(arena, capacity, sizeof(fw_spot *), error);
    q->batch_fits = fw_arena_alloc(arena, capacity, sizeof(double), error);
    bool going = q->mover && q->spots && q->list && q->batch_fits;
    for (size_t first = 0; going && first < q->rows; first += capacity) {
        going = run_batch(q, first, FW_MIN(capacity, q->rows - first), error);
    }
    fw_stats_add_count(q->params.stats, "points", (double)q->rows);
    return going;
}

fw_table *fw_query(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                   const fw_query_params *params, fw_error *error) {
    query q = {.params = params ? *params : (fw_query_params){0},
               .points = points,
               .rows = fw_table_rows(points)};
    if (!check_params(&q.params, error) || !fw_table_vectors(points, FW_ROLE_X, q.given, error) ||
        (q.params.op == FW_QUERY_RAY &&
         !fw_table_vectors(points, FW_ROLE_DX, q.directions, error))) {
        return NULL;
    }
    fw_table *result = fw_table_copy(points, error);
    fw_arena arena = {0};
    bool done = result && add_columns(&q, result, error) && run(&q, gpu, field, &arena, error);
    fw_arena_clear(&arena);
    if (!done) {
        fw_table_destroy(result);
        return NULL;
    }
    return result;
}
