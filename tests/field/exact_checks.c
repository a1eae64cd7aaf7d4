#include "field/exact_checks.h"

#include "field/query_rows.h"
#include "field/random_tree.h"
#include "support/testing.h"

enum {
    ROWS = 200
};

#define TOLERANCE 2e-4

void assert_exact(fw_field *field, fw_query_op op, fw_box box, double (*truth)(const double p[3])) {
    static query_row rows[ROWS];
    bool moves = op == FW_QUERY_PROJECT;
    query_rows_scatter(rows, ROWS, box, 5);
    query_rows(
        field,
        (fw_query_params){.op = op, .exact = true, .test_clearance = !moves, .clearance = 0.3},
        rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        double expected = truth(row->given);
        assert_near(row->distance, expected, TOLERANCE);
        if (moves) {
            assert_true(row->hit == 1);
            assert_near(distance_between(row->given, row->ended), fabs(expected), TOLERANCE);
            assert_near(truth(row->ended), 0, TOLERANCE);
            continue;
        }
        double foot[3];
        for (int axis = 0; axis < 3; axis++) {
            foot[axis] = row->given[axis] - row->distance * row->normal[axis];
        }
        assert_near(truth(foot), 0, TOLERANCE + 0.01 * fabs(expected));
        assert_true(row->fits == (row->distance >= 0.3));
    }
    fw_field_destroy(field);
}
