#include "io/json.h"

#include "data/table.h"
#include "io/encoding.h"
#include "io/text_output.h"

#include <math.h>
#include <string.h>

/** JSON has no NaN or infinity. Every reader takes a number too large for it as infinite. */
static void append_cell(fw_text *out, const fw_cells *cells, size_t row) {
    if (cells->texts && !cells->spells_numbers) {
        fw_text_append_quoted(out, cells->texts[row], FW_JSON_ESCAPE);
        return;
    }
    double number = cells->numbers[row];
    const char *word = isnan(number)                      ? "null"
                       : isinf(number)                    ? &"-1e999"[number > 0]
                       : cells->type != FW_COLUMN_BOOLEAN ? NULL
                       : number != 0                      ? "true"
                                                          : "false";
    char digits[FW_NUMBER_TEXT_SIZE];
    size_t length = word ? strlen(word) : fw_cell_format(cells->type, number, digits);
    fw_text_append(out, word ? word : digits, length);
    if (!word && cells->type != FW_COLUMN_INTEGER && number == floor(number) &&
        !strchr(digits, 'e')) {
        fw_text_append(out, ".0", 2);
    }
}

static bool write_json(const fw_table *table, fw_output *output, fw_error *error) {
    size_t width = fw_table_columns(table);
    size_t starts[FW_MAX_TABLE_COLUMNS + 1] = {0};
    fw_text keys = {0};
    for (size_t i = 0; i < width; i++) {
        fw_text_append(&keys, i ? "," : "{", 1);
        fw_text_append_quoted(&keys, fw_table_column_name(table, i), FW_JSON_ESCAPE);
        fw_text_append(&keys, ":", 1);
        starts[i + 1] = keys.length;
    }
    fw_text out = {0};
    fw_text_append(&out, "[\n", 2);
    size_t rows = fw_table_rows(table);
    for (size_t row = 0; row < rows && !keys.failed && !ferror(output->file); row++) {
        for (size_t i = 0; i < width; i++) {
            fw_text_append(&out, keys.bytes + starts[i], starts[i + 1] - starts[i]);
            append_cell(&out, fw_table_cells(table, i), row);
        }
        fw_text_append(&out, row + 1 < rows ? "},\n" : "}\n", row + 1 < rows ? 3 : 2);
        fw_text_flush(&out, output->file, false);
    }
    fw_text_append(&out, "]\n", 2);
    fw_text_flush(&out, output->file, true);
    bool whole = fw_text_check(&keys, error) && fw_text_check(&out, error);
    fw_text_clear(&keys);
    fw_text_clear(&out);
    return whole;
}

static fw_table *read_json(fw_source *source, const fw_notes *notes, fw_error *error) {
    return fw_encoding_read(source, fw_json_read_table, notes, error);
}

const fw_format fw_json_table_format = {
    .extensions = ".json",
    .read_table = read_json,
    .write_table = write_json,
};
