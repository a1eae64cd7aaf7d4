/** fw_points_overlap(): each point takes the greatest weight of what it is in. */
#include "base/error.h"
#include "base/parallel.h"
#include "fieldwork/query.h"
#include "fieldwork/space.h"
#include "points/bodies.h"
#include "points/parts.h"

enum {
    TASK_ROWS = 1024
};

/** A position on a face is within it, and bounds that only touch do not overlap. */
#define FACE_MARGIN 1e-9

typedef struct weighing {
    fw_overlap_params how;
    const fw_table *points;
    size_t rows;
    fw_parts positions;
    fw_body *bodies; /**< With `own_bounds`. */
    fw_body_tree others;
    double *weights;
    fw_arena arena;
} weighing;

static double unit_range(double value) {
    return FW_MIN(FW_MAX(value, 0), 1);
}

static void weigh_rows(void *user, size_t task) {
    const weighing *work = user;
    for (size_t row = task * TASK_ROWS; row < FW_MIN((task + 1) * TASK_ROWS, work->rows); row++) {
        // With no axes, only those of the other box can part the two.
        fw_body point = {.centre = fw_parts_vector(&work->positions, row)};
        work->weights[row] =
            fw_body_tree_weight(&work->others, work->bodies ? &work->bodies[row] : &point);
    }
}

static bool weigh_by_tables(weighing *work, fw_error *error) {
    const fw_overlap_params *how = &work->how;
    size_t count = 0;
    for (size_t i = 0; i < how->table_count; i++) {
        count += fw_table_rows(how->tables[i]);
    }
    if (count == 0 || count > FW_MAX_TABLE_ROWS) {
        return count == 0 ||
               fw_fail(error, FW_ERROR_INPUT, "the others have %zu points, past the limit of %zu",
                       count, FW_MAX_TABLE_ROWS);
    }
    fw_body *bodies = fw_arena_alloc(&work->arena, count, sizeof *bodies, error);
    bool going = bodies != NULL;
    for (size_t i = 0, first = 0; going && i < how->table_count; i++) {
        going = fw_bodies_read(how->tables[i], bodies + first, error);
        first += fw_table_rows(how->tables[i]);
    }
    work->others =
        (fw_body_tree){.bodies = bodies, .margin = how->own_bounds ? -FACE_MARGIN : FACE_MARGIN};
    going = going && fw_body_tree_create(&work->others, count, &work->arena, error);
    for (size_t i = 0, first = 0; going && i < how->table_count; i++) {
        fw_parts densities = {0};
        going = !how->soft || fw_parts_read(how->tables[i], "density", FW_KIND_FLOAT, &work->arena,
                                            &densities, error);
        for (size_t row = 0; going && row < fw_table_rows(how->tables[i]); row++) {
            double weight = densities.at[0] ? unit_range(densities.at[0][row]) : 1;
            if (weight > 0) {
                fw_body_tree_add(&work->others, first + row, weight);
            }
        }
        first += fw_table_rows(how->tables[i]);
    }
    if (going) {
        fw_parallel_for((work->rows + TASK_ROWS - 1) / TASK_ROWS, weigh_rows, work);
    }
    return going;
}

/** Against a field, a point's bounds are the ball round them. */
static bool weigh_by_fields(weighing *work, fw_gpu *gpu, fw_error *error) {
    const fw_overlap_params *how = &work->how;
    fw_table *centres = fw_table_in(&work->arena, fw_table_create(work->rows, error), error);
    double *parts[3];
    bool going = centres && fw_table_set_new(centres, "position", FW_KIND_VECTOR3, parts, error);
    for (size_t row = 0; going && row < work->rows; row++) {
        fw_vec at =
            work->bodies ? work->bodies[row].centre : fw_parts_vector(&work->positions, row);
        fw_parts_write(parts, row, at.at, 3);
    }
    for (size_t i = 0; going && i < how->field_count; i++) {
        fw_table *answers =
            fw_query(gpu, how->fields[i], centres, &(fw_query_params){.stats = how->stats}, error);
        const double *distances =
            answers ? fw_table_numbers(answers, fw_table_find(answers, "distance"), error) : NULL;
        going = distances != NULL;
        for (size_t row = 0; going && row < work->rows; row++) {
            double depth =
                (work->bodies ? fw_vec_length(work->bodies[row].half) : 0) - distances[row];
            double weight =
                how->soft && how->falloff > 0 ? unit_range(depth / how->falloff) : depth >= 0;
            work->weights[row] = FW_MAX(work->weights[row], weight);
        }
        fw_table_destroy(answers);
    }
    return going;
}

static bool weigh(weighing *work, fw_gpu *gpu, fw_error *error) {
    const fw_overlap_params *how = &work->how;
    size_t empties = 0;
    for (size_t i = 0; i < how->table_count; i++) {
        empties += fw_table_rows(how->tables[i]) == 0;
    }
    if (work->rows == 0 || (how->intersect && empties > 0 && !how->ignore_empty)) {
        return true;
    }
    if (how->intersect && how->ignore_empty && empties == how->table_count + how->field_count) {
        for (size_t row = 0; row < work->rows; row++) {
            work->weights[row] = 1;
        }
        return true;
    }
    if (how->own_bounds) {
        work->bodies = fw_arena_alloc(&work->arena, work->rows, sizeof(fw_body), error);
        if (!work->bodies || !fw_bodies_read(work->points, work->bodies, error)) {
            return false;
        }
    }
    return fw_parts_read(work->points, "position", FW_KIND_VECTOR3, &work->arena, &work->positions,
                         error) &&
           weigh_by_tables(work, error) &&
           (how->field_count == 0 || weigh_by_fields(work, gpu, error));
}

static bool part(weighing *work, fw_table *results[2], fw_error *error) {
    fw_table *weighed = fw_table_in(&work->arena, fw_table_copy(work->points, error), error);
    bool *keep = fw_arena_alloc(&work->arena, work->rows, sizeof *keep, error);
    fw_parts before;
    double *after = NULL;
    if (!weighed || !keep ||
        (work->how.soft &&
         (!fw_parts_read(work->points, "density", FW_KIND_FLOAT, &work->arena, &before, error) ||
          !fw_table_set_new(weighed, "density", FW_KIND_FLOAT, &after, error)))) {
        return false;
    }
    for (size_t row = 0; row < work->rows; row++) {
        double share = work->how.intersect ? work->weights[row] : 1 - work->weights[row];
        keep[row] = share > 0;
        if (after) {
            after[row] = before.at[0][row] * share;
        }
    }
    return fw_table_split(weighed, keep, &results[0], &results[1], error);
}

bool fw_points_overlap(fw_gpu *gpu, const fw_table *points, const fw_overlap_params *params,
                       fw_table *results[2], fw_error *error) {
    weighing work = {.how = params ? *params : (fw_overlap_params){0},
                     .points = points,
                     .rows = fw_table_rows(points)};
    work.weights = fw_arena_alloc(&work.arena, work.rows, sizeof *work.weights, error);
    bool done = work.weights && weigh(&work, gpu, error) && part(&work, results, error);
    fw_arena_clear(&work.arena);
    return done;
}
