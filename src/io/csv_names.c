#include "io/csv.h"

#include "base/error.h"
#include "data/role.h"
#include "data/table.h"

#include <math.h>

/** Whole numbers up to 255, or fractions that are not unit vectors, as normals would be. */
static bool holds_colours(const fw_table *table, size_t first) {
    bool bytes = true;
    bool fractions = true;
    bool unit_vectors = true;
    for (size_t row = 0; row < fw_table_rows(table); row++) {
        double squared = 0;
        for (size_t column = first; column < first + 3; column++) {
            const double *values = fw_table_any_numbers(table, column);
            double value = values ? values[row] : -1;
            bytes &= value >= 0 && value <= UINT8_MAX && value == floor(value);
            fractions &= value >= 0 && value <= 1;
            squared += value * value;
        }
        unit_vectors &= fabs(squared - 1) < 0.01;
    }
    return (bytes || fractions) && !unit_vectors;
}

static bool name_run(fw_table *table, size_t column, fw_role first, fw_role last, fw_error *error) {
    for (fw_role role = first; role <= last; role++) {
        if (!fw_table_rename(table, column++, fw_role_name(role), error)) {
            return false;
        }
    }
    return true;
}

static void tell_names(const fw_table *table, const fw_notes *notes) {
    fw_text names = {0};
    for (size_t column = 0; column < fw_table_columns(table); column++) {
        fw_text_printf(&names, "%s%s", column ? "," : "", fw_table_column_name(table, column));
    }
    fw_note(notes,
            "%s: it has no header, so its columns are taken as %.200s; add one to change that",
            fw_table_source(table), fw_text_string(&names));
    fw_text_clear(&names);
}

bool fw_csv_guess_names(fw_table *table, size_t first, fw_csv_habit habit, const fw_notes *notes,
                        fw_error *error) {
    size_t count = fw_table_columns(table) - first;
    bool fourth = count == 4 || count == 7;
    size_t red = first + 3 + fourth;
    bool colours = count >= 6 && holds_colours(table, red);
    bool radius = habit == FW_CSV_SPHERES && fourth && (count == 4 || colours);
    bool position = count == 3 || count == 6 || radius || (habit == FW_CSV_SCAN && count > 3);
    if (position &&
        (!name_run(table, first, FW_ROLE_X, radius ? FW_ROLE_RADIUS : FW_ROLE_Z, error) ||
         (colours && !name_run(table, red, FW_ROLE_RED, FW_ROLE_BLUE, error)))) {
        return false;
    }
    if (fw_table_columns(table) != 3) {
        tell_names(table, notes);
    }
    return true;
}
