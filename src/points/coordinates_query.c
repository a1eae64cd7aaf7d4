/** fw_query_in(): a query in the scene, whose answers join the table as it was given. */
#include "points/coordinates.h"

#include "base/error.h"
#include "data/role.h"
#include "points/attribute.h"

#include <math.h>
#include <string.h>

typedef struct query {
    const fw_field *field;
    const fw_table *points;
    fw_coordinates coordinates;
    fw_query_params params;
    size_t rows, columns[3];
    fw_arena arena;
    fw_table *answers; /**< In the scene. */
} query;

static double *answer(const query *q, const char *name) {
    return fw_table_cells(q->answers, fw_table_find(q->answers, name))->numbers;
}

/** A ray's direction may have any of its names, of which a conversion knows only the plain ones. */
static fw_table *pick_columns(query *q, fw_error *error) {
    fw_table *picked = fw_table_in(&q->arena, fw_table_copy(q->points, error), error);
    size_t sources[6] = {q->columns[0], q->columns[1], q->columns[2]};
    size_t count = q->params.op == FW_QUERY_RAY ? 6 : 3;
    const double *directions[3];
    if (!picked ||
        (count == 6 && !(fw_table_vectors(q->points, FW_ROLE_DX, directions, error) &&
                         fw_role_find_three(q->points, FW_ROLE_DX, sources + 3, error)))) {
        return NULL;
    }
    for (size_t column = fw_table_columns(picked); column-- > 0;) {
        fw_table_remove(picked, column);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = fw_role_name((fw_role)(i < 3 ? FW_ROLE_X + i : FW_ROLE_DX + i - 3));
        if (sources[i] != FW_NO_COLUMN &&
            !((q->rows == 0 || fw_table_numbers(q->points, sources[i], error)) &&
              fw_table_insert(picked, fw_table_columns(picked), name,
                              fw_table_cells(q->points, sources[i]), NULL, error))) {
            return NULL;
        }
    }
    return picked;
}

/** Points with no heights fall from the top of the field. */
static bool lift(const query *q, fw_table *scene, fw_error *error) {
    double top = fw_field_bounds(q->field).max[1];
    top = isfinite(top) ? top : fw_field_subject(q->field).max[1];
    double *heights = fw_table_set_numbers(scene, "y", FW_COLUMN_FLOAT64, error);
    for (size_t row = 0; heights && row < q->rows; row++) {
        heights[row] = top;
    }
    return heights != NULL;
}

/** In place of fw_query()'s own note, which gives the scene's numbers. */
static bool note_strays(const query *q, const fw_table *scene) {
    const fw_heightmap *map = q->coordinates.map;
    const double *at[3];
    if (q->coordinates.kind < FW_COORDINATES_MAP || q->rows == 0 || q->params.op == FW_QUERY_RAY ||
        !fw_table_vectors(scene, FW_ROLE_X, at, NULL)) {
        return false;
    }
    double corners[2][3] = {{0, 0, (map->rows - 1) * map->cell_z},
                            {(map->columns - 1) * map->cell_x, 0, 0}};
    double margin = hypot(corners[0][2], corners[1][0]);
    for (size_t row = 0; row < q->rows; row++) {
        if (at[0][row] >= -margin && at[0][row] <= corners[1][0] + margin &&
            at[2][row] >= -margin && at[2][row] <= corners[0][2] + margin) {
            return false;
        }
    }
    fw_positions_from_scene(corners, 2, q->coordinates, NULL);
    fw_note(&q->params.notes,
            "no point is near the map, which runs from %.10g,%.10g to %.10g,%.10g; check their "
            "system and unit, and that east comes before north",
            corners[0][0], corners[0][1], corners[1][0], corners[1][1]);
    return true;
}

static bool add_moves(query *q, fw_table *result, fw_error *error) {
    double(*positions)[3] = fw_arena_alloc(&q->arena, q->rows, sizeof *positions, error);
    const double *ends[3] = {answer(q, "x"), answer(q, "y"), answer(q, "z")};
    const double *hit = answer(q, "hit");
    if (!positions) {
        return false;
    }
    for (size_t i = 0; i < 3 * q->rows; i++) {
        positions[i / 3][i % 3] = ends[i % 3][i / 3];
    }
    if (!fw_positions_from_scene(positions, q->rows, q->coordinates, error)) {
        return false;
    }
    bool lettered = strlen(fw_table_column_name(q->points, q->columns[0])) == 1;
    for (int axis = q->params.op == FW_QUERY_DROP ? 2 : 0; axis < 3; axis++) {
        bool given = q->columns[axis] != FW_NO_COLUMN;
        const char *name = given      ? fw_table_column_name(q->points, q->columns[axis])
                           : lettered ? "z"
                                      : "elevation";
        const double *starts = given ? fw_table_any_numbers(q->points, q->columns[axis]) : NULL;
        double *moved = fw_table_set_numbers(result, name, FW_COLUMN_FLOAT64, error);
        if (!moved) {
            return false;
        }
        for (size_t row = 0; row < q->rows; row++) {
            moved[row] = hit[row] != 0 ? positions[row][axis] : starts ? starts[row] : NAN;
        }
    }
    return true;
}

/** Turns the answers where they lie, as nothing shares them yet. */
static void turn_answers(const query *q) {
    double *normal[3] = {answer(q, "nx"), answer(q, "ny"), answer(q, "nz")};
    double turn = fw_coordinates_turn(q->coordinates);
    double cosine = cos(turn);
    double sine = sin(turn);
    for (size_t row = 0; row < q->rows; row++) {
        double east = normal[0][row];
        double north = -normal[2][row];
        normal[2][row] = normal[1][row];
        normal[0][row] = (float)(cosine * east - sine * north) + 0.0;
        normal[1][row] = (float)(sine * east + cosine * north) + 0.0;
    }
    if (q->columns[2] == FW_NO_COLUMN) {
        double *distance = answer(q, "distance");
        const double *hit = answer(q, "hit");
        for (size_t row = 0; row < q->rows; row++) {
            distance[row] = hit[row] != 0 ? 0 : NAN;
        }
    }
}

static bool add_answers(const query *q, fw_table *result, fw_error *error) {
    static const char *const names[] = {"distance", "nx", "ny", "nz", "hit", "fits"};
    turn_answers(q);
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        if (fw_table_find(q->answers, names[i]) == FW_NO_COLUMN) {
            continue;
        }
        if (fw_table_find(result, names[i]) != FW_NO_COLUMN) {
            fw_note(&q->params.notes,
                    "the points have a column \"%s\", which the answer replaces; rename it to "
                    "keep it",
                    names[i]);
        }
        double *values = fw_table_set_numbers(result, names[i], FW_COLUMN_FLOAT32, error);
        if (!values) {
            return false;
        }
        memcpy(values, answer(q, names[i]), q->rows * sizeof *values);
    }
    return true;
}

static bool run(query *q, fw_gpu *gpu, fw_table *result, fw_error *error) {
    if (!fw_coordinates_find_columns(q->points, q->coordinates, q->columns, error)) {
        return false;
    }
    bool flat = q->columns[2] == FW_NO_COLUMN;
    if (flat && q->params.op != FW_QUERY_DROP) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it has no heights; name a column z or elevation, or give --op drop",
                       fw_table_source(q->points));
    }
    const fw_table *picked = pick_columns(q, error);
    fw_table *scene =
        picked ? fw_table_in(&q->arena, fw_table_to_scene(picked, q->coordinates, error), error)
               : NULL;
    if (!scene || (flat && !lift(q, scene, error))) {
        return false;
    }
    fw_query_params params = q->params;
    params.notes = note_strays(q, scene) ? (fw_notes){0} : params.notes;
    q->answers = fw_table_in(&q->arena, fw_query(gpu, q->field, scene, &params, error), error);
    return q->answers && (params.op == FW_QUERY_DISTANCE || add_moves(q, result, error)) &&
           add_answers(q, result, error);
}

fw_table *fw_query_in(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                      fw_coordinates coordinates, const fw_query_params *params, fw_error *error) {
    if (coordinates.kind == FW_COORDINATES_SCENE) {
        return fw_query(gpu, field, points, params, error);
    }
    query q = {.field = field,
               .points = points,
               .coordinates = coordinates,
               .params = params ? *params : (fw_query_params){0},
               .rows = fw_table_rows(points)};
    fw_table *result = fw_table_copy(points, error);
    bool done = result && run(&q, gpu, result, error);
    fw_arena_clear(&q.arena);
    fw_table_destroy(done ? NULL : result);
    return done ? result : NULL;
}
