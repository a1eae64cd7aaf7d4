#include "io/ply.h"

#include "base/error.h"
#include "base/identifier.h"
#include "data/role.h"
#include "data/table.h"
#include "io/ply_labels.h"

#include <math.h>
#include <string.h>

enum {
    ROWS_PER_WRITE = 256
};

typedef struct ply_column {
    const char *name;
    const fw_scalar *type;
    const double *values;
} ply_column;

/** A text column will do if it is only numbers spelt another way, such as 1.50. */
static bool holds_numbers(const fw_table *table, size_t column) {
    bool numbers = fw_table_any_numbers(table, column) != NULL;
    bool text = fw_table_column_type(table, column) == FW_COLUMN_TEXT;
    for (size_t row = 0; numbers && text && row < fw_table_rows(table); row++) {
        const char *cell = fw_table_text(table, column, row);
        numbers = !fw_is_identifier(cell, strlen(cell));
    }
    return numbers;
}

static bool holds_ints(const fw_table *table, size_t column) {
    bool ints = fw_table_column_type(table, column) == FW_COLUMN_INTEGER;
    const double *values = fw_table_any_numbers(table, column);
    for (size_t row = 0; ints && row < fw_table_rows(table); row++) {
        ints = fabs(values[row]) <= INT32_MAX && values[row] == floor(values[row]);
    }
    return ints;
}

/** Whether three columns are whole numbers up to 255, and not just 0 and 1. */
static bool holds_bytes(const ply_column *columns, const size_t parts[3], size_t rows) {
    double highest = 0;
    for (size_t part = 0; part < 3; part++) {
        for (size_t row = 0; row < rows; row++) {
            double value = columns[parts[part]].values[row];
            if (value < 0 || value != floor(value)) {
                return false;
            }
            highest = FW_MAX(highest, value);
        }
    }
    return highest <= UINT8_MAX && highest > 1;
}

/** Other programs know only the plain names, and expect colours of 0 to 255 to be bytes. */
static void follow_convention(const fw_table *table, ply_column *columns) {
    for (fw_role role = FW_ROLE_X; role <= FW_ROLE_BLUE; role++) {
        size_t column;
        if (fw_table_find_role(table, role, &column, NULL) && column != FW_NO_COLUMN) {
            columns[column].name = fw_role_name(role);
        }
    }
    size_t parts[3];
    if (fw_role_find_three(table, FW_ROLE_RED, parts, NULL) &&
        holds_bytes(columns, parts, fw_table_rows(table))) {
        for (size_t part = 0; part < 3; part++) {
            bool stated = fw_table_white(table, parts[part]) > 0;
            columns[parts[part]].type =
                stated ? columns[parts[part]].type : fw_scalar_named("uchar");
        }
    }
}

static bool check_names(const ply_column *columns, size_t width, const char *path,
                        fw_error *error) {
    for (size_t i = 0; i < width; i++) {
        bool usable = columns[i].name[0] && !strpbrk(columns[i].name, " \t\r\n");
        for (size_t j = 0; usable && j < i; j++) {
            usable = strcmp(columns[i].name, columns[j].name) != 0;
        }
        if (!usable) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: PLY needs a different single word to name each column, which "
                           "\"%.60s\" is not; rename it, or write a .csv",
                           path, columns[i].name);
        }
    }
    return true;
}

static bool plan_columns(const fw_table *table, ply_column *columns, const char *path,
                         fw_error *error) {
    for (size_t i = 0; i < fw_table_columns(table); i++) {
        const char *name = fw_table_column_name(table, i);
        if (!holds_numbers(table, i)) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: the column \"%.60s\" is text, which PLY cannot hold; write a .csv",
                           path, name);
        }
        double white = fw_table_white(table, i);
        const char *type = white == UINT8_MAX                                    ? "uchar"
                           : white == UINT16_MAX                                 ? "ushort"
                           : fw_table_column_type(table, i) == FW_COLUMN_BOOLEAN ? "uchar"
                           : holds_ints(table, i)                                ? "int"
                           : fw_table_column_type(table, i) == FW_COLUMN_FLOAT32 ? "float"
                                                                                 : "double";
        columns[i] = (ply_column){name, fw_scalar_named(type), fw_table_any_numbers(table, i)};
    }
    follow_convention(table, columns);
    return check_names(columns, fw_table_columns(table), path, error);
}

static void write_rows(const ply_column *columns, size_t width, size_t rows, char *buffer,
                       FILE *file) {
    for (size_t first = 0; first < rows && !ferror(file); first += ROWS_PER_WRITE) {
        char *end = buffer;
        for (size_t row = first; row < FW_MIN(first + ROWS_PER_WRITE, rows); row++) {
            for (size_t i = 0; i < width; i++) {
                fw_scalar_store(columns[i].type, columns[i].values[row], end);
                end += columns[i].type->size;
            }
        }
        fwrite(buffer, 1, (size_t)(end - buffer), file);
    }
}

bool fw_ply_write(const fw_table *table, fw_output *output, fw_error *error) {
    return fw_ply_write_commented(table, "", output, error);
}

bool fw_ply_write_commented(const fw_table *table, const char *comments, fw_output *output,
                            fw_error *error) {
    size_t width = fw_table_columns(table);
    fw_arena arena = {0};
    ply_column *columns = fw_arena_alloc(&arena, width, sizeof *columns, error);
    char *buffer = fw_arena_alloc(&arena, width * ROWS_PER_WRITE, sizeof(double), error);
    bool planned = columns && buffer && plan_columns(table, columns, output->path, error);
    if (planned) {
        fprintf(output->file, "ply\nformat binary_little_endian 1.0\n%selement vertex %zu\n",
                comments, fw_table_rows(table));
        for (size_t i = 0; i < width; i++) {
            fprintf(output->file, "property %s %s\n", columns[i].type->names[0], columns[i].name);
        }
        fputs("end_header\n", output->file);
        write_rows(columns, width, fw_table_rows(table), buffer, output->file);
    }
    fw_arena_clear(&arena);
    return planned;
}
