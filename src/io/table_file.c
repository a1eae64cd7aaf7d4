#include "base/error.h"
#include "base/plain_locale.h"
#include "io/atoms.h"
#include "io/cursor.h"
#include "io/header_check.h"
#include "io/set_members.h"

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

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/** A name with the extension that a nameless stream's first bytes call for. */
static const char *name_by_content(const fw_source *source) {
    fw_cursor cursor = fw_cursor_start(source);
    fw_span line = fw_span_trim(fw_cursor_take_line(&cursor));
    const char *start = source->bytes + strspn(source->bytes, " \t\r\n");
    const char *inner = *start ? start + 1 + strspn(start + 1, " \t\r\n") : start;
    size_t count;
    if (fw_span_is(line, "ply")) {
        return ".ply";
    }
    if (starts_with(start, "# vtk DataFile")) {
        return ".vtk";
    }
    if ((*start == '{' && *inner == '"') || (*start == '[' && (*inner == '{' || *inner == '['))) {
        return ".json";
    }
    if (starts_with(start, "ATOM   ") || strstr(start, "\nATOM   ") ||
        starts_with(start, "HETATM ") || strstr(start, "\nHETATM ")) {
        return ".pdb";
    }
    return fw_span_count(line, &count) ? ".xyz" : ".csv";
}

static fw_table *read_as(const fw_format *format, fw_source *source,
                         const fw_table_read_params *params, fw_error *error) {
    if (format->read_atoms) {
        return format->read_atoms(source, params, error);
    }
    return fw_atoms_check_no_choice(source->path, params, error)
               ? format->read_table(source, &params->notes, error)
               : NULL;
}

fw_table *fw_table_read(const char *path, const fw_notes *notes, fw_error *error) {
    const fw_table_read_params params = {.notes = notes ? *notes : (fw_notes){0}};
    return fw_table_read_with(path, &params, error);
}

fw_table *fw_table_read_with(const char *path, const fw_table_read_params *params,
                             fw_error *error) {
    static const fw_table_read_params defaults;
    params = params ? params : &defaults;
    locale_t locale = fw_locale_enter();
    const fw_format *format = fw_format_find(path, FW_READS_TABLE, error);
    fw_arena arena = {0};
    fw_source source;
    fw_table *table = NULL;
    if (format && fw_header_check(path, format, FW_READS_TABLE, error) &&
        fw_source_read(&source, path, &arena, error)) {
        if (fw_path_is_bare_stream(path)) {
            format = fw_format_find(name_by_content(&source), FW_READS_TABLE, error);
        }
        table = read_as(format, &source, params, error);
    }
    if (table && stops_short(&source)) {
        fw_note(&params->notes,
                "%s: its last line has no ending, so its last number may be cut off; check that "
                "number",
                source.path);
    }
    fw_arena_clear(&arena);
    fw_locale_leave(locale);
    return table;
}

bool fw_table_write_in(fw_output_set *set, const fw_table *table, const char *path,
                       fw_error *error) {
    if (fw_table_columns(table) == 0) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: the table has no columns; give it some", path);
    }
    const fw_format *format = fw_format_find(path, FW_WRITES_TABLE, error);
    fw_output output;
    return format && fw_output_open_in(set, &output, path, error) &&
           fw_output_close(&output, format->write_table(table, &output, error), error);
}

bool fw_table_write(const fw_table *table, const char *path, fw_error *error) {
    return fw_table_write_in(NULL, table, path, error);
}
