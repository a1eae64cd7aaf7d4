#include "base/error.h"
#include "io/format.h"

#include <string.h>

/** The length of the run of digits and decimal marks that ends just before `end`. */
static size_t number_before(const fw_source *source, size_t end) {
    size_t start = end;
    while (start > 0 && source->bytes[start - 1] &&
           strchr("0123456789.", source->bytes[start - 1])) {
        start--;
    }
    return end - start;
}

/** Text that is cut within its last number still has its shape. The signs are a last line with no
 *  ending, and a number there that is shorter than the one above it. */
static bool stops_short(const fw_source *source) {
    size_t last = number_before(source, source->size);
    size_t end = last > 0 ? source->size : 0;
    while (end > 0 && source->bytes[end] != '\n') {
        end--;
    }
    end -= end > 0 && source->bytes[end - 1] == '\r';
    return last < number_before(source, end);
}

fw_table *fw_table_read(const char *path, const fw_notes *notes, fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_READS_TABLE, error);
    fw_arena arena = {0};
    fw_source source;
    fw_table *table = format && fw_source_read(&source, path, &arena, error)
                          ? format->read_table(&source, notes, error)
                          : NULL;
    if (table && stops_short(&source)) {
        fw_note(notes,
                "%s: its last line has no ending, so its last number may be cut off; check that "
                "number",
                source.path);
    }
    fw_arena_clear(&arena);
    return table;
}

bool fw_table_write(const fw_table *table, const char *path, fw_error *error) {
    if (fw_table_columns(table) == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: the table has no columns; give it some", path);
    }
    const fw_format *format = fw_format_find(path, FW_WRITES_TABLE, error);
    fw_output output;
    return format && fw_output_open(&output, path, error) &&
           fw_output_close(&output, format->write_table(table, &output, error), error);
}
