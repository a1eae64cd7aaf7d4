#include "field/query_rows.h"

#include "field/query_moves.h"
#include "support/testing.h"

fw_table *query_rows_table(const query_row *rows, size_t count) {
    static const char *const names[] = {"x", "y", "z", "dx", "dy", "dz"};
    fw_error error;
    fw_table *table = fw_table_create(count, &error);
    assert_ok(table, error);
    for (int column = 0; column < 6; column++) {
        double *values = fw_table_set_numbers(table, names[column], FW_COLUMN_FLOAT64, &error);
        assert_ok(values, error);
        for (size_t i = 0; i < count; i++) {
            values[i] = (column < 3 ? rows[i].given : rows[i].direction)[column % 3];
        }
    }
    return table;
}

void query_rows(const fw_field *field, fw_query_params params, query_row *rows, size_t count) {
    static const char *const names[] = {"x", "y", "z", "distance", "nx", "ny", "nz", "hit", "fits"};
    fw_error error;
    fw_table *points = query_rows_table(rows, count);
    fw_table *result = fw_query(test_gpu(), field, points, &params, &error);
    assert_ok(result, error);
    assert_int_equal(fw_table_rows(result), count);
    for (int answer = 0; answer < 9; answer++) {
        size_t column = fw_table_find(result, names[answer]);
        const double *values =
            column == FW_NO_COLUMN ? NULL : fw_table_numbers(result, column, &error);
        assert_ok(values || column == FW_NO_COLUMN, error);
        for (query_row *row = rows; row < rows + count; row++) {
            double *places[] = {&row->ended[0],  &row->ended[1],  &row->ended[2],
                                &row->distance,  &row->normal[0], &row->normal[1],
                                &row->normal[2], &row->hit,       &row->fits};
            *places[answer] = values ? values[row - rows] : NAN;
        }
    }
    for (size_t i = 0; i < count; i++) {
        assert_near(distance_between(rows[i].normal, (double[3]){0}), 1, 1e-6);
    }
    fw_table_destroy(result);
    fw_table_destroy(points);
}

void query_rows_by_shaders(const fw_field *field, fw_query_params params, query_row *rows,
                           size_t count) {
    fw_error error;
    fw_arena arena = {0};
    const fw_probe_params how = {.capacity = count, .stats = params.stats};
    fw_probe *probe = fw_probe_create(test_gpu(), &arena, field, &how, &error);
    fw_mover *mover = probe ? fw_mover_create(&arena, probe, count, &error) : NULL;
    fw_spot *spots = fw_arena_alloc(&arena, count, sizeof *spots, &error);
    fw_spot **list = fw_arena_alloc(&arena, count, sizeof(fw_spot *), &error);
    assert_ok(mover && spots && list, error);
    for (size_t i = 0; i < count; i++) {
        memcpy(spots[i].position, rows[i].given, sizeof rows[i].given);
        list[i] = &spots[i];
    }
    assert_ok(fw_probe_search(probe, (fw_spots){list, count}, &error), error);
    for (size_t i = 0; i < count; i++) {
        rows[i].distance = spots[i].value;
        const double vertical[] = {0, spots[i].value < 0 ? 1 : -1, 0};
        const double *way = params.op == FW_QUERY_RAY ? rows[i].direction : vertical;
        for (int axis = 0; axis < 3; axis++) {
            spots[i].direction[axis] = way[axis] / distance_between(way, (double[3]){0});
        }
    }
    assert_ok(params.op == FW_QUERY_DISTANCE ||
                  (params.op == FW_QUERY_PROJECT ? fw_mover_project : fw_mover_cast)(mover, spots,
                                                                                     count, &error),
              error);
    for (size_t i = 0; i < count; i++) {
        memcpy(rows[i].ended, spots[i].position, sizeof rows[i].ended);
        fw_spot_normal(&spots[i], rows[i].normal);
        rows[i].hit = params.op == FW_QUERY_DISTANCE ? NAN : (double)spots[i].hit;
        rows[i].fits = NAN;
    }
    fw_arena_clear(&arena);
}

void query_rows_scatter(query_row *rows, size_t count, fw_box box, uint64_t seed) {
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[i].given[axis] = test_random(&seed, box.min[axis], box.max[axis]);
            rows[i].direction[axis] = test_random(&seed, -3, 3);
        }
    }
}

double distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}
