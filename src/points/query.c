/** fw_points_query(): a query of a field, as an operator on points. */
#include "data/frame.h"
#include "fieldwork/space.h"
#include "points/parts.h"

static bool forget(fw_table *table, const char *name, fw_error *error) {
    return !fw_table_has(table, name) || fw_table_delete(table, name, error);
}

/** Gives a column that the query wrote its kind. Where there are no rows, it adds the column. */
static bool recast(fw_table *table, const char *name, fw_kind kind, fw_error *error) {
    fw_arena arena = {0};
    fw_parts given = {0};
    double *parts[4];
    size_t rows = fw_table_rows(table);
    bool done = (rows == 0 || fw_parts_read(table, name, FW_KIND_FLOAT, &arena, &given, error)) &&
                fw_table_set_new(table, name, kind, parts, error);
    for (size_t row = 0; done && row < rows; row++) {
        parts[0][row] = given.at[0][row];
    }
    fw_arena_clear(&arena);
    return done;
}

static bool rewrite(fw_table *table, const char *name, fw_error *error) {
    fw_attribute *values = fw_table_get(table, name, error);
    bool done = values && fw_table_set(table, name, values, error);
    fw_attribute_destroy(values);
    return done;
}

/** The shortest turn from one unit vector to another. Between opposites it is about `spare`. */
static void turn_between(fw_vec from, fw_vec to, fw_vec spare, double rotation[4]) {
    fw_vec sum = fw_vec_add(from, to);
    bool opposite = fw_vec_length(sum) < 1e-6;
    fw_vec axis = opposite ? spare : fw_vec_cross(from, fw_vec_unit(sum));
    for (int part = 0; part < 3; part++) {
        rotation[part] = axis.at[part];
    }
    rotation[3] = opposite ? 0 : fw_vec_dot(from, fw_vec_unit(sum));
}

static bool tilt(fw_table *table, bool moved, fw_arena *arena, fw_error *error) {
    fw_parts before;
    fw_parts normals;
    fw_parts hits;
    double *after[4];
    if (!fw_parts_read(table, "rotation", FW_KIND_QUATERNION, arena, &before, error) ||
        !fw_parts_read(table, "normal", FW_KIND_VECTOR3, arena, &normals, error) ||
        (moved && !fw_parts_read(table, "hit", FW_KIND_FLOAT, arena, &hits, error)) ||
        !fw_table_set_new(table, "rotation", FW_KIND_QUATERNION, after, error)) {
        return false;
    }
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        double rotation[4];
        fw_parts_rotation(&before, row, rotation);
        if (!moved || hits.at[0][row] != 0) {
            fw_frame frame = fw_frame_of_rotation(rotation);
            double turn[4];
            turn_between(frame.axes[1], fw_vec_unit(fw_parts_vector(&normals, row)), frame.axes[0],
                         turn);
            fw_rotation_then(rotation, turn, rotation);
        }
        fw_parts_write(after, row, rotation, 4);
    }
    return true;
}

/** A copy with a stored position, and none of the columns that the answers will replace. */
static fw_table *pose(const fw_table *points, const fw_query_params *how, fw_arena *arena,
                      fw_error *error) {
    fw_table *table = fw_table_in(arena, fw_table_copy(points, error), error);
    const fw_attribute *position =
        fw_attribute_in(arena, fw_table_get(points, "position", error), error);
    bool posed = table && position && fw_table_set(table, "position", position, error) &&
                 forget(table, "distance", error) && forget(table, "normal", error) &&
                 (how->op == FW_QUERY_DISTANCE || forget(table, "hit", error)) &&
                 (!how->test_clearance || forget(table, "fits", error));
    return posed ? table : NULL;
}

fw_table *fw_points_query(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                          const fw_query_params *params, bool align, fw_error *error) {
    fw_query_params how = params ? *params : (fw_query_params){0};
    bool moves = how.op != FW_QUERY_DISTANCE;
    bool empty = fw_table_rows(points) == 0;
    fw_arena arena = {0};
    const fw_table *posed = pose(points, &how, &arena, error);
    fw_table *table = !posed  ? NULL
                      : empty ? fw_table_copy(posed, error)
                              : fw_query(gpu, field, posed, &how, error);
    bool done = table &&
                (!empty || (recast(table, "distance", FW_KIND_FLOAT, error) &&
                            recast(table, "normal", FW_KIND_VECTOR3, error))) &&
                (!moves || recast(table, "hit", FW_KIND_BOOLEAN, error)) &&
                (!align || tilt(table, moves, &arena, error));
    // It is the column written last that get() gives.
    done = done && (how.test_clearance ? recast(table, "fits", FW_KIND_BOOLEAN, error)
                                       : rewrite(table, moves ? "hit" : "distance", error));
    fw_arena_clear(&arena);
    if (!done) {
        fw_table_destroy(table);
        return NULL;
    }
    return table;
}
