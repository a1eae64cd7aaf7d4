#include "io/csv.h"

#include "base/error.h"
#include "data/table.h"
#include "io/csv_row.h"

#include <string.h>

enum {
    FLUSH_BYTES = 1 << 16
};

/** Any separator that a reader might guess is quoted, and so is what it would take for padding or
 *  for a comment. */
static bool needs_quotes(fw_span text, bool starts_line, bool alone) {
    if (text.length == 0) {
        return alone;
    }
    bool marked = text.bytes[0] == '#' || strncmp(text.bytes, "//", 2) == 0;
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

static void append_row(fw_text *out, const fw_table *table, size_t row, char separator) {
    size_t width = fw_table_columns(table);
    for (size_t column = 0; column < width; column++) {
        char number[FW_NUMBER_TEXT_SIZE];
        const char *cell = fw_table_spell(table, column, row, number);
        size_t length = 0;
        if (fw_table_column_type(table, column) == FW_COLUMN_TEXT) {
            append_text(out, cell, column, width);
        } else {
            length = strlen(number);
        }
        number[length] = (char)(column + 1 < width ? separator : '\n');
        fw_text_append(out, number, length + 1);
    }
}

static void flush(fw_text *out, FILE *file) {
    fwrite(fw_text_string(out), 1, out->length, file);
    out->length = 0;
}

bool fw_csv_write(const fw_table *table, char separator, fw_output *output, fw_error *error) {
    size_t width = fw_table_columns(table);
    fw_text out = {0};
    for (size_t column = 0; column < width; column++) {
        append_text(&out, fw_table_column_name(table, column), column, width);
        fw_text_append(&out, column + 1 < width ? &separator : "\n", 1);
    }
    for (size_t row = 0; row < fw_table_rows(table) && !out.failed; row++) {
        append_row(&out, table, row, separator);
        if (out.length >= FLUSH_BYTES) {
            flush(&out, output->file);
            if (ferror(output->file)) {
                break;
            }
        }
    }
    flush(&out, output->file);
    bool whole = fw_text_check(&out, error);
    fw_text_clear(&out);
    return whole;
}
