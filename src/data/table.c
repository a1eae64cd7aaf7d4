#include "data/table.h"

#include "base/error.h"
#include "base/identifier.h"
#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct shared_column {
    atomic_int owners;
    fw_cells *cells;
    fw_cells *fallback; /**< One cell, or NULL. */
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
    bool shapeless;
    size_t newest; /**< The column that was written last, or FW_NO_COLUMN. */
};

static void release_column(shared_column *column) {
    if (column && --column->owners == 0) {
        fw_cells_destroy(column->cells);
        fw_cells_destroy(column->fallback);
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
    *table = (fw_table){.rows = rows, .origin = origin, .newest = FW_NO_COLUMN};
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
    copy->shapeless = fw_table_is_shapeless(table);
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
    return table->columns[column]->cells->type;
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

static bool make_room(fw_table *table, fw_error *error) {
    size_t count = table->column_count + 1;
    shared_column **columns = fw_table_check_size(0, count, error)
                                  ? fw_grow(table->columns, &table->column_capacity, count,
                                            sizeof(shared_column *), error)
                                  : NULL;
    table->columns = columns ? columns : table->columns;
    return columns != NULL;
}

static shared_column *create_column(const char *name, fw_cells *cells, fw_cells *fallback,
                                    fw_error *error) {
    size_t size = strlen(name) + 1;
    shared_column *column = fw_alloc(1, sizeof *column + size, error);
    if (column) {
        column->owners = 1;
        column->cells = fw_cells_retain(cells);
        column->fallback = fw_cells_retain(fallback);
        memcpy(column->name, name, size);
    }
    return column;
}

bool fw_table_insert(fw_table *table, size_t index, const char *name, fw_cells *cells,
                     fw_cells *fallback, fw_error *error) {
    shared_column *column =
        make_room(table, error) ? create_column(name, cells, fallback, error) : NULL;
    if (!column) {
        return false;
    }
    index = FW_MIN(index, table->column_count);
    memmove(&table->columns[index + 1], &table->columns[index],
            (table->column_count++ - index) * sizeof(shared_column *));
    table->columns[index] = column;
    table->newest = index;
    return true;
}

void fw_table_remove(fw_table *table, size_t column) {
    release_column(table->columns[column]);
    memmove(&table->columns[column], &table->columns[column + 1],
            (--table->column_count - column) * sizeof(shared_column *));
    if (table->newest != FW_NO_COLUMN && table->newest >= column) {
        table->newest = table->newest == column ? FW_NO_COLUMN : table->newest - 1;
    }
}

/** Puts new cells in place of the column at `index`, or at the end if that is FW_NO_COLUMN. */
static bool put_cells(fw_table *table, size_t index, const char *name, fw_cells *cells,
                      fw_error *error) {
    bool put = cells != NULL;
    if (put && index != FW_NO_COLUMN) {
        shared_column *column = create_column(name, cells, NULL, error);
        put = column != NULL;
        if (put) {
            release_column(table->columns[index]);
            table->columns[index] = column;
            table->newest = index;
        }
    } else if (put) {
        put = fw_table_insert(table, index, name, cells, NULL, error);
    }
    fw_cells_destroy(cells);
    return put;
}

static double *put_numbers(fw_table *table, size_t index, const char *name, fw_column_type type,
                           fw_error *error) {
    if (type == FW_COLUMN_TEXT) {
        fw_error_set(error, FW_ERROR_USAGE, "%s cannot hold numbers as text; give a float type",
                     name);
        return NULL;
    }
    fw_cells *cells = fw_cells_create(type, table->rows, error);
    double *numbers = cells ? cells->numbers : NULL;
    return put_cells(table, index, name, cells, error) ? numbers : NULL;
}

double *fw_table_set_numbers(fw_table *table, const char *name, fw_column_type type,
                             fw_error *error) {
    return put_numbers(table, fw_table_find(table, name), name, type, error);
}

double *fw_table_append_numbers(fw_table *table, const char *name, fw_column_type type,
                                fw_error *error) {
    return put_numbers(table, FW_NO_COLUMN, name, type, error);
}

bool fw_table_set_texts(fw_table *table, const char *name, const char *const *texts,
                        fw_error *error) {
    fw_text cells = {0};
    for (size_t row = 0; row < table->rows; row++) {
        fw_text_append(&cells, texts[row], strlen(texts[row]) + 1);
    }
    return put_cells(table, fw_table_find(table, name), name,
                     fw_cells_of_text(&cells, table->rows, error), error);
}

static fw_cells *cells_of_file(fw_text *strings, size_t rows, fw_error *error) {
    fw_cells *cells = fw_cells_of_text(strings, rows, error);
    size_t row = 0;
    while (cells && cells->numbers && row < rows &&
           !fw_is_identifier(cells->texts[row], strlen(cells->texts[row]))) {
        row++;
    }
    if (cells) {
        cells->spells_numbers = rows > 0 && row == rows;
    }
    return cells;
}

bool fw_table_append_texts(fw_table *table, const char *name, fw_text *cells, fw_error *error) {
    return put_cells(table, FW_NO_COLUMN, name, cells_of_file(cells, table->rows, error), error);
}

bool fw_table_replace_texts(fw_table *table, size_t column, fw_text *cells, fw_error *error) {
    return put_cells(table, column, table->columns[column]->name,
                     cells_of_file(cells, table->rows, error), error);
}

bool fw_table_rename(fw_table *table, size_t column, const char *name, fw_error *error) {
    return put_cells(table, column, name, fw_cells_retain(table->columns[column]->cells), error);
}

void fw_table_set_white(fw_table *table, size_t column, double white) {
    table->columns[column]->cells->white = white;
}

fw_cells *fw_table_cells(const fw_table *table, size_t column) {
    return table->columns[column]->cells;
}

fw_cells *fw_table_fallback(const fw_table *table, size_t column) {
    return table->columns[column]->fallback;
}

size_t fw_table_newest(const fw_table *table) {
    return table->newest != FW_NO_COLUMN ? table->newest : table->column_count - 1;
}

bool fw_table_is_shapeless(const fw_table *table) {
    return table->shapeless || table->rows + table->column_count == 0;
}

void fw_table_set_newest(fw_table *table, size_t column) {
    table->newest = column;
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
    const fw_cells *cells = table->columns[column]->cells;
    return cells->texts ? cells->texts[row] : NULL;
}

const char *fw_table_spell(const fw_table *table, size_t column, size_t row,
                           char buffer[FW_NUMBER_TEXT_SIZE]) {
    return fw_cells_spell(table->columns[column]->cells, row, buffer);
}

const double *fw_table_any_numbers(const fw_table *table, size_t column) {
    return table->columns[column]->cells->numbers;
}

double fw_table_white(const fw_table *table, size_t column) {
    return table->columns[column]->cells->white;
}
