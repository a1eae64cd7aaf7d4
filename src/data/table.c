#include "data/table.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "data/role.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUOTED_CELL_BYTES = 60
};

typedef struct shared_column {
    atomic_int owners;
    fw_column_type type;
    double white;
    double *numbers; /**< A text column has them too, if every cell is a number. */
    char *cells;     /**< Each row's string, end to end. */
    size_t *starts;  /**< Of each row in `cells`. */
    char name[];
} shared_column;

/** From `row` on, each row is on the line after the one before. */
typedef struct line_run {
    size_t row, line;
} line_run;

typedef struct shared_origin {
    atomic_int owners;
    line_run *runs;
    size_t run_count, run_capacity;
    char source[];
} shared_origin;

struct fw_table {
    size_t rows, column_count, column_capacity;
    shared_column **columns;
    shared_origin *origin;
};

static void release_column(shared_column *column) {
    if (column && --column->owners == 0) {
        free(column->numbers);
        free(column->cells);
        free(column->starts);
        free(column);
    }
}

bool fw_table_check_size(size_t rows, size_t columns, fw_error *error) {
    if (rows > FW_MAX_TABLE_ROWS) {
        return fw_fail(error, FW_ERROR_INPUT, "%zu rows are past the limit of %zu; split the table",
                       rows, FW_MAX_TABLE_ROWS);
    }
    return columns <= FW_MAX_TABLE_COLUMNS ||
           fw_fail(error, FW_ERROR_INPUT, "there are more than %zu columns; leave some out",
                   FW_MAX_TABLE_COLUMNS);
}

static fw_table *create(const char *source, size_t rows, fw_error *error) {
    fw_table *table =
        fw_table_check_size(rows, 0, error) ? fw_alloc(1, sizeof *table, error) : NULL;
    size_t size = strlen(source) + 1;
    shared_origin *origin = table ? fw_alloc(1, sizeof *origin + size, error) : NULL;
    if (!origin) {
        free(table);
        return NULL;
    }
    origin->owners = 1;
    memcpy(origin->source, source, size);
    *table = (fw_table){.rows = rows, .origin = origin};
    return table;
}

fw_table *fw_table_create(size_t rows, fw_error *error) {
    return create("table", rows, error);
}

fw_table *fw_table_create_for(const char *source, size_t rows, fw_error *error) {
    fw_table *table = create(source, rows, error);
    if (!table) {
        fw_error_prefix(error, "%s: ", source);
    }
    return table;
}

fw_table *fw_table_copy(const fw_table *table, fw_error *error) {
    fw_table *copy = fw_alloc(1, sizeof *copy, error);
    shared_column **columns =
        copy ? fw_alloc(table->column_count, sizeof(shared_column *), error) : NULL;
    if (!columns) {
        free(copy);
        return NULL;
    }
    *copy = *table;
    copy->columns = columns;
    copy->column_capacity = table->column_count;
    copy->origin->owners++;
    for (size_t i = 0; i < table->column_count; i++) {
        columns[i] = table->columns[i];
        columns[i]->owners++;
    }
    return copy;
}

void fw_table_destroy(fw_table *table) {
    if (!table) {
        return;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        release_column(table->columns[i]);
    }
    if (--table->origin->owners == 0) {
        free(table->origin->runs);
        free(table->origin);
    }
    free(table->columns);
    free(table);
}

size_t fw_table_rows(const fw_table *table) {
    return table->rows;
}

size_t fw_table_columns(const fw_table *table) {
    return table->column_count;
}

const char *fw_table_column_name(const fw_table *table, size_t column) {
    return table->columns[column]->name;
}

fw_column_type fw_table_column_type(const fw_table *table, size_t column) {
    return table->columns[column]->type;
}

size_t fw_table_find(const fw_table *table, const char *name) {
    for (size_t i = 0; i < table->column_count; i++) {
        if (strcmp(table->columns[i]->name, name) == 0) {
            return i;
        }
    }
    return FW_NO_COLUMN;
}

/* Filling columns */

static shared_column *create_column(const char *name, fw_column_type type, fw_error *error) {
    size_t size = strlen(name) + 1;
    shared_column *column = fw_alloc(1, sizeof *column + size, error);
    if (column) {
        column->owners = 1;
        column->type = type;
        memcpy(column->name, name, size);
    }
    return column;
}

/** Puts the column at `index`, or at the end if that is FW_NO_COLUMN. */
static bool place_column(fw_table *table, size_t index, shared_column *column, fw_error *error) {
    if (index != FW_NO_COLUMN) {
        release_column(table->columns[index]);
        table->columns[index] = column;
        return true;
    }
    size_t count = table->column_count + 1;
    shared_column **columns = fw_table_check_size(0, count, error)
                                  ? fw_grow(table->columns, &table->column_capacity, count,
                                            sizeof(shared_column *), error)
                                  : NULL;
    if (!columns) {
        return false;
    }
    table->columns = columns;
    columns[table->column_count++] = column;
    return true;
}

static double *put_numbers(fw_table *table, size_t index, const char *name, fw_column_type type,
                           fw_error *error) {
    if (type == FW_COLUMN_TEXT) {
        fw_error_set(error, FW_ERROR_USAGE, "%s cannot hold numbers as text; give a float type",
                     name);
        return NULL;
    }
    shared_column *column = create_column(name, type, error);
    if (column) {
        column->numbers = fw_alloc(table->rows, sizeof(double), error);
    }
    if (!column || !column->numbers || !place_column(table, index, column, error)) {
        release_column(column);
        return NULL;
    }
    return column->numbers;
}

double *fw_table_set_numbers(fw_table *table, const char *name, fw_column_type type,
                             fw_error *error) {
    return put_numbers(table, fw_table_find(table, name), name, type, error);
}

double *fw_table_append_numbers(fw_table *table, const char *name, fw_column_type type,
                                fw_error *error) {
    return put_numbers(table, FW_NO_COLUMN, name, type, error);
}

/** Numbers are read now rather than on demand, so that a shared column never changes. */
static bool index_cells(shared_column *column, size_t rows, fw_error *error) {
    column->starts = fw_alloc(rows, sizeof(size_t), error);
    column->numbers = column->starts ? fw_alloc(rows, sizeof(double), error) : NULL;
    if (!column->numbers) {
        return false;
    }
    size_t start = 0;
    for (size_t row = 0; row < rows; row++) {
        const char *cell = column->cells + start;
        size_t length = strlen(cell);
        if (column->numbers && !fw_number_parse(cell, length, &column->numbers[row])) {
            free(column->numbers);
            column->numbers = NULL;
        }
        column->starts[row] = start;
        start += length + 1;
    }
    return true;
}

static bool put_texts(fw_table *table, size_t index, const char *name, fw_text *cells,
                      fw_error *error) {
    shared_column *column =
        fw_text_check(cells, error) ? create_column(name, FW_COLUMN_TEXT, error) : NULL;
    if (!column) {
        fw_text_clear(cells);
        return false;
    }
    column->cells = cells->bytes;
    *cells = (fw_text){0};
    if (!index_cells(column, table->rows, error) || !place_column(table, index, column, error)) {
        release_column(column);
        return false;
    }
    return true;
}

bool fw_table_set_texts(fw_table *table, const char *name, const char *const *texts,
                        fw_error *error) {
    fw_text cells = {0};
    for (size_t row = 0; row < table->rows; row++) {
        fw_text_append(&cells, texts[row], strlen(texts[row]) + 1);
    }
    return put_texts(table, fw_table_find(table, name), name, &cells, error);
}

bool fw_table_append_texts(fw_table *table, const char *name, fw_text *cells, fw_error *error) {
    return put_texts(table, FW_NO_COLUMN, name, cells, error);
}

bool fw_table_replace_texts(fw_table *table, size_t column, fw_text *cells, fw_error *error) {
    return put_texts(table, column, table->columns[column]->name, cells, error);
}

bool fw_table_rename(fw_table *table, size_t column, const char *name, fw_error *error) {
    shared_column *renamed = create_column(name, FW_COLUMN_TEXT, error);
    if (renamed) {
        memcpy(renamed, table->columns[column], offsetof(shared_column, name));
        free(table->columns[column]);
        table->columns[column] = renamed;
    }
    return renamed != NULL;
}

void fw_table_set_white(fw_table *table, size_t column, double white) {
    table->columns[column]->white = white;
}

/* Where rows came from */

const char *fw_table_source(const fw_table *table) {
    return table->origin->source;
}

bool fw_table_mark_line(fw_table *table, size_t row, size_t line, fw_error *error) {
    shared_origin *origin = table->origin;
    const line_run *last = origin->run_count ? &origin->runs[origin->run_count - 1] : NULL;
    if (last && line - last->line == row - last->row) {
        return true;
    }
    line_run *runs =
        fw_grow(origin->runs, &origin->run_capacity, origin->run_count + 1, sizeof *runs, error);
    if (!runs) {
        return false;
    }
    origin->runs = runs;
    runs[origin->run_count++] = (line_run){row, line};
    return true;
}

void fw_table_prefix_row(const fw_table *table, size_t row, fw_error *error) {
    const shared_origin *origin = table->origin;
    for (size_t i = origin->run_count; i > 0; i--) {
        line_run run = origin->runs[i - 1];
        if (run.row <= row) {
            fw_error_prefix(error, "%s:%zu: ", origin->source, run.line + (row - run.row));
            return;
        }
    }
    fw_error_prefix(error, "%s: row %zu: ", origin->source, row);
}

/* Reading cells */

const char *fw_table_text(const fw_table *table, size_t column, size_t row) {
    const shared_column *texts = table->columns[column];
    return texts->cells ? texts->cells + texts->starts[row] : NULL;
}

const char *fw_table_spell(const fw_table *table, size_t column, size_t row,
                           char buffer[FW_NUMBER_TEXT_SIZE]) {
    const shared_column *values = table->columns[column];
    if (values->type == FW_COLUMN_TEXT) {
        return values->cells + values->starts[row];
    }
    if (values->type == FW_COLUMN_FLOAT32) {
        fw_number_format_float((float)values->numbers[row], buffer);
    } else {
        fw_number_format(values->numbers[row], buffer);
    }
    return buffer;
}

const double *fw_table_any_numbers(const fw_table *table, size_t column) {
    return table->columns[column]->numbers;
}

double fw_table_white(const fw_table *table, size_t column) {
    return table->columns[column]->white;
}

bool fw_table_reject_cell(const fw_table *table, size_t column, size_t row, const char *remedy,
                          fw_error *error) {
    char buffer[FW_NUMBER_TEXT_SIZE];
    const char *cell = fw_table_spell(table, column, row, buffer);
    double number;
    const char *quote = !*cell || fw_number_parse(cell, strlen(cell), &number) ? "" : "\"";
    fw_error_set(error, FW_ERROR_INPUT, "%s is %s%.*s%s; %s", table->columns[column]->name, quote,
                 QUOTED_CELL_BYTES, *cell ? cell : "empty", quote, remedy);
    fw_table_prefix_row(table, row, error);
    return false;
}

static bool is_finite(const shared_column *column, size_t row) {
    if (column->numbers) {
        return isfinite(column->numbers[row]);
    }
    const char *cell = column->cells + column->starts[row];
    double number;
    return fw_number_parse(cell, strlen(cell), &number) && isfinite(number);
}

const double *fw_table_numbers(const fw_table *table, size_t column, fw_error *error) {
    const shared_column *values = table->columns[column];
    for (size_t row = 0; row < table->rows; row++) {
        if (!is_finite(values, row)) {
            fw_table_reject_cell(table, column, row,
                                 fw_role_fits(FW_ROLE_RADIUS, values->name)
                                     ? "give a number, or remove the column and set -D radius"
                                     : "give a number, or remove the row",
                                 error);
            return NULL;
        }
    }
    return values->numbers;
}
