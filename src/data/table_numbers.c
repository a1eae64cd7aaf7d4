/** A column as finite numbers, and the message for a cell that will not do. */
#include "data/table.h"

#include "base/error.h"
#include "base/number.h"
#include "data/role.h"

#include <math.h>
#include <string.h>

enum {
    QUOTED_CELL_BYTES = 60
};

bool fw_table_reject_cell(const fw_table *table, size_t column, size_t row, const char *remedy,
                          fw_error *error) {
    char buffer[FW_NUMBER_TEXT_SIZE];
    const char *cell = fw_table_spell(table, column, row, buffer);
    double number;
    const char *quote = !*cell || fw_number_parse(cell, strlen(cell), &number) ? "" : "\"";
    fw_error_set(error, FW_ERROR_INPUT, "%s is %s%.*s%s; %s", fw_table_column_name(table, column),
                 quote, QUOTED_CELL_BYTES, *cell ? cell : "empty", quote, remedy);
    fw_table_prefix_row(table, row, error);
    return false;
}

static bool is_finite(const fw_cells *column, size_t row) {
    if (column->numbers) {
        return isfinite(column->numbers[row]);
    }
    const char *cell = column->texts[row];
    double number;
    return fw_number_parse(cell, strlen(cell), &number) && isfinite(number);
}

/** With no branch, so that it runs in vectors: only the exponent of all ones carries. */
static bool are_all_finite(const double *numbers, size_t count) {
    uint64_t carries = 0;
    for (size_t row = 0; row < count; row++) {
        uint64_t bits;
        memcpy(&bits, &numbers[row], sizeof bits);
        carries |= (bits & INT64_MAX) + ((uint64_t)1 << 52);
    }
    return carries <= INT64_MAX;
}

const double *fw_table_numbers(const fw_table *table, size_t column, fw_error *error) {
    const fw_cells *values = fw_table_cells(table, column);
    if (values->numbers && are_all_finite(values->numbers, fw_table_rows(table))) {
        return values->numbers;
    }
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        if (!is_finite(values, row)) {
            fw_table_reject_cell(table, column, row,
                                 fw_role_fits(FW_ROLE_RADIUS, fw_table_column_name(table, column))
                                     ? "give a number, or remove the column and set -D radius"
                                     : "give a number, or remove the row",
                                 error);
            return NULL;
        }
    }
    return values->numbers;
}
