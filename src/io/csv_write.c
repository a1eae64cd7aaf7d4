#include "io/csv.h"

#include "data/table.h"
#include "io/csv_row.h"
#include "io/text_output.h"

#include <string.h>

typedef struct csv_column {
    fw_column_type type;
    const double *values;
} csv_column;

typedef struct csv_writer {
    const fw_table *table;
    char separator;
    size_t width;
    csv_column *columns;
    char *line;
} csv_writer;

/** Any separator that a reader might guess is quoted, and so is what it would take for padding or
 *  for a comment. */
static bool needs_quotes(fw_span text, bool starts_line, bool alone) {
    if (text.length == 0) {
        return alone;
    }
    bool marked = text.bytes[0] == '#' || text.bytes[0] == '`' || strncmp(text.bytes, "//", 2) == 0;
    return strpbrk(text.bytes, alone ? "\",;|\t\r\n " : "\",;|\t\r\n") ||
           fw_span_trim(text).length < text.length || (starts_line && marked);
}

static void append_text(fw_text *out, const char *cell, size_t column, size_t width) {
    fw_span text = {cell, strlen(cell)};
    size_t quotes = needs_quotes(text, column == 0, width == 1);
    fw_text_append(out, "\"", quotes);
    fw_text_append(out, "'", fw_csv_is_formula(text));
    for (const char *quote; (quote = strchr(cell, '"')); cell = quote + 1) {
        fw_text_append(out, cell, (size_t)(quote - cell) + 1);
        fw_text_append(out, "\"", 1);
    }
    fw_text_append(out, cell, strlen(cell));
    fw_text_append(out, "\"", quotes);
}

/** Numbers are formatted in place, into `line`, which has room for a row of them. */
static void append_row(fw_text *out, const csv_writer *writer, size_t row) {
    char *end = writer->line;
    for (size_t i = 0; i < writer->width; i++) {
        const csv_column *column = &writer->columns[i];
        if (column->type == FW_COLUMN_TEXT) {
            fw_text_append(out, writer->line, (size_t)(end - writer->line));
            append_text(out, fw_table_text(writer->table, i, row), i, writer->width);
            end = writer->line;
        } else {
            end += fw_cell_format(column->type, column->values[row], end);
        }
        *end++ = writer->separator;
    }
    end[-1] = '\n';
    fw_text_append(out, writer->line, (size_t)(end - writer->line));
}

static bool write_lines(const csv_writer *writer, FILE *file, fw_error *error) {
    fw_text out = {0};
    for (size_t i = 0; i < writer->width; i++) {
        append_text(&out, fw_table_column_name(writer->table, i), i, writer->width);
        fw_text_append(&out, i + 1 < writer->width ? &writer->separator : "\n", 1);
    }
    size_t rows = fw_table_rows(writer->table);
    for (size_t row = 0; row < rows && !out.failed && !ferror_unlocked(file); row++) {
        append_row(&out, writer, row);
        fw_text_flush(&out, file, false);
    }
    fw_text_flush(&out, file, true);
    bool whole = fw_text_check(&out, error);
    fw_text_clear(&out);
    return whole;
}

bool fw_csv_write(const fw_table *table, char separator, fw_output *output, fw_error *error) {
    fw_arena arena = {0};
    csv_writer writer = {.table = table, .separator = separator, .width = fw_table_columns(table)};
    writer.columns = fw_arena_alloc(&arena, writer.width, sizeof *writer.columns, error);
    writer.line = fw_arena_alloc(&arena, writer.width, FW_NUMBER_TEXT_SIZE, error);
    for (size_t i = 0; writer.columns && i < writer.width; i++) {
        writer.columns[i] =
            (csv_column){fw_table_column_type(table, i), fw_table_any_numbers(table, i)};
    }
    bool written = writer.columns && writer.line && write_lines(&writer, output->file, error);
    fw_arena_clear(&arena);
    return written;
}
