#include "base/error.h"
#include "io/format.h"

fw_table *fw_table_read(const char *path, const fw_notes *notes, fw_error *error) {
    const fw_format *format = fw_format_find(path, FW_READS_TABLE, error);
    fw_arena arena = {0};
    fw_source source;
    fw_table *table = format && fw_source_read(&source, path, &arena, error)
                          ? format->read_table(&source, notes, error)
                          : NULL;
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
