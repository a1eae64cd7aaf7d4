/** fw_query(): from a table's rows to batches of spots, and back. */
#include "fieldwork/query.h"

#include "base/error.h"
#include "data/table.h"
#include "field/node.h"
#include "field/query_exact.h"
#include "field/query_order.h"

#include <math.h>

enum {
    /** Enough to fill a graphics card, and few enough to stay in a processor's cache. */
    BATCH_ROWS = 16384,
    /** Rows come in sorted order, so each is a cache miss unless it is asked for this early. */
    PREFETCH_ROWS = 12,
};

/** In sizes of the field's typical detail. */
#define ORIGIN_STRIDE 64

typedef struct query {
    fw_query_params params;
    const fw_table *points;
    size_t rows;
    const double *given[3], *directions[3];
    /** The result's columns. Those that this query does not write are NULL. */
    double *moved[3], *distance, *normal[3], *hit, *fits;
    fw_probe *probe;
    fw_mover *mover;
    fw_exact *exact;
    fw_spot *spots;
    fw_spot **list;
    double *batch_values; /**< One column's, for each spot. */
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

/** Adds a column that is no move of one that was given. */
static bool add_answer(const query *q, fw_table *result, const char *name, double **values,
                       fw_error *error) {
    if (fw_table_find(q->points, name) != FW_NO_COLUMN) {
        fw_note(&q->params.notes,
                "the points have a column \"%s\", which the answer replaces; rename it to keep it",
                name);
    }
    return add_column(result, name, FW_COLUMN_FLOAT32, values, error);
}

static bool add_columns(query *q, fw_table *result, fw_error *error) {
    static const char *const normal_names[] = {"nx", "ny", "nz"};
    fw_query_op op = q->params.op;
    bool added = add_answer(q, result, "distance", &q->distance, error);
    for (int axis = 0; added && axis < 3; axis++) {
        added = add_answer(q, result, normal_names[axis], &q->normal[axis], error);
        if (added && op != FW_QUERY_DISTANCE && (op != FW_QUERY_DROP || axis == 1)) {
            size_t column = 0;
            added = fw_table_find_role(q->points, (fw_role)(FW_ROLE_X + axis), &column, error) &&
                    add_column(result, fw_table_column_name(q->points, column), FW_COLUMN_FLOAT64,
                               &q->moved[axis], error);
        }
    }
    return added && (op == FW_QUERY_DISTANCE || add_answer(q, result, "hit", &q->hit, error)) &&
           (!q->params.test_clearance || add_answer(q, result, "fits", &q->fits, error));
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

/** Eastings and northings against a map that starts at zero would give answers that look valid. */
static void note_strays(const query *q, fw_box box) {
    double margin = hypot(box.max[0] - box.min[0], box.max[2] - box.min[2]);
    for (size_t row = 0; row < q->rows; row++) {
        double x = q->given[0][row];
        double z = q->given[2][row];
        if (x >= box.min[0] - margin && x <= box.max[0] + margin && z >= box.min[2] - margin &&
            z <= box.max[2] + margin) {
            return;
        }
    }
    if (q->rows > 0 && q->params.op != FW_QUERY_RAY) {
        fw_note(
            &q->params.notes,
            "no point is near the input, which spans x from %.9g to %.9g and z from %.9g to "
            "%.9g; check their origin and units, and that y is up or --coordinates says otherwise",
            box.min[0], box.max[0], box.min[2], box.max[2]);
    }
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

/** With `exact`, corrects each spot's distance in `batch_values`. A projection ends here. */
static bool find_feet(query *q, size_t count, fw_error *error) {
    const fw_spot *feet = fw_exact_find_feet(q->exact, q->spots, count, q->params.exact, error);
    for (size_t i = 0; feet && i < count; i++) {
        fw_spot *spot = &q->spots[i];
        if (q->params.exact && feet[i].hit && !fw_exact_is_settled(q->exact, spot, &feet[i])) {
            double distance = copysign(fw_spot_separation(spot, &feet[i]), spot->value);
            q->batch_values[i] = (float)distance + 0.0;
            for (int axis = 0; axis < 3 && q->params.op == FW_QUERY_DISTANCE; axis++) {
                spot->value = distance;
                spot->gradient[axis] =
                    (float)((spot->position[axis] - feet[i].position[axis]) / distance);
            }
        }
        if (q->params.op == FW_QUERY_PROJECT) {
            *spot = feet[i];
        }
    }
    return feet != NULL;
}

/** Leaves `fits` in `batch_values`. */
static bool move(query *q, size_t count, fw_error *error) {
    const fw_query_params *params = &q->params;
    if (params->op == FW_QUERY_DISTANCE) {
        for (size_t i = 0; i < count && params->test_clearance; i++) {
            const fw_spot *spot = &q->spots[i];
            q->batch_values[i] =
                spot->value >= params->clearance - fw_probe_tolerance(q->probe, spot->position);
        }
        return true;
    }
    return (params->op == FW_QUERY_PROJECT || fw_mover_cast(q->mover, q->spots, count, error)) &&
           (!params->test_clearance ||
            fw_mover_rest_balls(q->mover, q->spots, count, params->clearance, q->batch_values,
                                error));
}

static void read_spots(query *q, const uint32_t *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t row = rows[i];
        for (int axis = 0; axis < 3; axis++) {
            __builtin_prefetch(&q->given[axis][rows[FW_MIN(i + PREFETCH_ROWS, count - 1)]]);
        }
        q->spots[i] = (fw_spot){.position = {q->given[0][row], q->given[1][row], q->given[2][row]}};
        q->list[i] = &q->spots[i];
    }
}

/** Writes `batch_values` to a column, if the query has that column. */
static void scatter(const query *q, const uint32_t *rows, size_t count, double *column) {
    for (size_t i = 0; column && i < count; i++) {
        __builtin_prefetch(&column[rows[FW_MIN(i + PREFETCH_ROWS, count - 1)]], 1);
        column[rows[i]] = q->batch_values[i];
    }
}

static void write_spots(query *q, const uint32_t *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // The direction has served its turn.
        fw_spot_normal(&q->spots[i], q->spots[i].direction);
        q->batch_values[i] = q->spots[i].hit;
    }
    scatter(q, rows, count, q->hit);
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            // Adding zero turns -0 into 0.
            q->batch_values[i] = (float)q->spots[i].direction[axis] + 0.0;
        }
        scatter(q, rows, count, q->normal[axis]);
        for (size_t i = 0; i < count && q->moved[axis]; i++) {
            q->batch_values[i] = q->spots[i].position[axis];
        }
        scatter(q, rows, count, q->moved[axis]);
    }
}

static bool run_batch(query *q, const uint32_t *rows, size_t count, fw_error *error) {
    read_spots(q, rows, count);
    fw_spots spots = {q->list, count};
    if (q->params.op == FW_QUERY_PROJECT && fw_probe_is_exact(q->probe)) {
        fw_probe_project(q->probe, spots);
    } else if (!fw_probe_search(q->probe, spots, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        q->batch_values[i] = (float)q->spots[i].value + 0.0;
        aim(q, rows[i], &q->spots[i]);
    }
    if (q->exact && !find_feet(q, count, error)) {
        return false;
    }
    scatter(q, rows, count, q->distance);
    if (!move(q, count, error)) {
        return false;
    }
    scatter(q, rows, count, q->fits);
    write_spots(q, rows, count);
    return true;
}

/** The field's subject; but along an axis where the field is endless, the part with points. */
static fw_box region_of(const query *q, const fw_field *field) {
    fw_box bounds = fw_field_bounds(field);
    fw_box region = fw_field_subject(field);
    for (int axis = 0; axis < 3 && q->rows > 0; axis++) {
        if (isinf(bounds.max[axis] - bounds.min[axis])) {
            double low = FW_MAX_LENGTH;
            double high = -FW_MAX_LENGTH;
            for (size_t row = 0; row < q->rows; row++) {
                low = FW_MIN(low, q->given[axis][row]);
                high = FW_MAX(high, q->given[axis][row]);
            }
            region.min[axis] = fmin(fmax(low, -FW_MAX_LENGTH), bounds.max[axis]);
            region.max[axis] = fmax(fmin(high, FW_MAX_LENGTH), bounds.min[axis]);
        }
    }
    return region;
}

/** The origin is the subject's centre, so that no row's answer depends on another row, unless the
 *  whole region is far from there. Returns how far the region reaches from it. */
static double choose_origin(const fw_field *field, fw_box region, double origin[3]) {
    fw_box subject = fw_field_subject(field);
    double stride = ORIGIN_STRIDE * fw_field_feature_size(field);
    double span = 0;
    for (int axis = 0; axis < 3; axis++) {
        double centre = (subject.min[axis] + subject.max[axis]) / 2;
        double nearest = fmin(fmax(centre, region.min[axis]), region.max[axis]);
        origin[axis] = centre + stride * trunc((nearest - centre) / stride);
        span = fmax(span, fmax(region.max[axis] - origin[axis], origin[axis] - region.min[axis]));
    }
    return span;
}

static bool run(query *q, fw_gpu *gpu, const fw_field *field, fw_arena *arena, fw_error *error) {
    size_t capacity = FW_MIN(q->rows, (size_t)BATCH_ROWS);
    fw_box region = region_of(q, field);
    double origin[3];
    fw_probe_params how = {
        .capacity = capacity, .origin = origin, .stats = q->params.stats, .answers_only = true};
    how.span = choose_origin(field, region, origin);
    fw_seconds start = fw_seconds_now();
    const uint32_t *order = fw_query_order(q->given, q->rows, region, arena, error);
    fw_stats_add_stage(q->params.stats, "sort", start);
    q->probe = order ? fw_probe_create(gpu, arena, field, &how, error) : NULL;
    if (!q->probe || !check_rows(q, error)) {
        return false;
    }
    note_strays(q, fw_field_bounds(field));
    q->mover = fw_mover_create(arena, q->probe, capacity, error);
    q->spots = fw_arena_alloc(arena, capacity, sizeof(fw_spot), error);
    q->list = fw_arena_alloc(arena, capacity, sizeof(fw_spot *), error);
    q->batch_values = fw_arena_alloc(arena, capacity, sizeof(double), error);
    bool going = q->mover && q->spots && q->list && q->batch_values;
    if (going && !fw_probe_is_exact(q->probe) &&
        (q->params.exact || q->params.op == FW_QUERY_PROJECT)) {
        fw_exact_params parts = {.field = field,
                                 .probe = q->probe,
                                 .mover = q->mover,
                                 .capacity = capacity,
                                 .stats = q->params.stats,
                                 .notes = q->params.exact ? q->params.notes : (fw_notes){0}};
        q->exact = fw_exact_create(arena, &parts, error);
        going = q->exact != NULL;
    }
    for (size_t first = 0; going && first < q->rows; first += capacity) {
        going = run_batch(q, order + first, FW_MIN(capacity, q->rows - first), error);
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
