/** Tables and groups, written for other programs. */
#include "points/export.h"

#include "base/error.h"
#include "io/format.h"
#include "io/ply_labels.h"
#include "io/set_members.h"
#include "points/coordinates.h"
#include "points/placement.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool ends_with(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_usd(const char *path) {
    return ends_with(path, ".usda") || ends_with(path, ".usd");
}

static bool is_scene(const char *path) {
    return is_usd(path) || ends_with(path, ".glb") || ends_with(path, ".gltf");
}

bool fw_export_check(const char *path, fw_error *error) {
    if (is_scene(path) || fw_format_check(path, FW_WRITES_TABLE, error)) {
        return true;
    }
    if (error) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, " .gltf .glb .usda .usd");
    }
    return false;
}

static bool number_strings(fw_table *table, size_t column, fw_text *comments, fw_arena *arena,
                           fw_error *error) {
    size_t rows = fw_table_rows(table);
    size_t count = 0;
    const char *name = fw_arena_copy_text(arena, fw_table_column_name(table, column), error);
    const fw_attribute *texts = fw_attribute_in(
        arena, fw_attribute_adopt(fw_cells_retain(fw_table_cells(table, column)), error), error);
    uint32_t *classes = name && texts ? fw_rows_classify(&texts, 1, rows, &count, error) : NULL;
    double *numbers = classes ? fw_table_set_numbers(table, name, FW_COLUMN_INTEGER, error) : NULL;
    count = 0;
    for (size_t row = 0; numbers && row < rows; row++) {
        numbers[row] = classes[row];
        if (classes[row] == count) {
            fw_ply_append_label(comments, name, fw_attribute_text(texts, row));
            count++;
        }
    }
    free(classes);
    return numbers != NULL;
}

static bool write_ply(fw_output_set *set, fw_table *table, const char *path, fw_arena *arena,
                      fw_error *error) {
    fw_text comments = {0};
    bool ready = true;
    for (size_t i = 0; ready && i < fw_table_columns(table); i++) {
        ready = fw_cells_kind(fw_table_cells(table, i)) != FW_KIND_TEXT ||
                number_strings(table, i, &comments, arena, error);
    }
    fw_output output;
    bool written =
        ready && fw_text_check(&comments, error) && fw_output_open_in(set, &output, path, error) &&
        fw_output_close(&output,
                        fw_ply_write_commented(table, fw_text_string(&comments), &output, error),
                        error);
    fw_text_clear(&comments);
    return written;
}

static bool write_scene(fw_output_set *set, const fw_table *table, const fw_group *group,
                        const char *path, const fw_export_params *params, fw_arena *arena,
                        fw_error *error) {
    fw_placement placement;
    if (!fw_placement_prepare(&placement, table, group, path, params, arena, error)) {
        fw_error_prefix(error, "%s: ", path);
        return false;
    }
    if (params->target != FW_TARGET_NONE && params->target != FW_TARGET_GODOT) {
        fw_note(
            &params->notes,
            "%s: an engine's own importer converts this format again; for that, leave out --target",
            path);
    }
    fw_output output;
    return fw_output_open_in(set, &output, path, error) &&
           fw_output_close(&output,
                           is_usd(path) ? fw_placement_write_usd(&placement, &output, error)
                                        : fw_placement_write_gltf(
                                              &placement, ends_with(path, ".glb"), &output, error),
                           error);
}

/** A row of units, a spreadsheet's error or a NaN would otherwise be written as a point. */
static bool check_positions(const fw_table *table, fw_error *error) {
    fw_attribute_info info;
    bool stored = fw_table_locate(table, "position", &info) && info.kind == FW_KIND_VECTOR3;
    for (int axis = 0; stored && axis < 3; axis++) {
        size_t column = info.columns[axis];
        if (column != FW_NO_COLUMN && !fw_table_numbers(table, column, error) &&
            fw_table_rows(table) > 0) {
            return false;
        }
    }
    return true;
}

static fw_table *convert(const fw_table *table, const char *path, const fw_export_params *params,
                         fw_error *error) {
    if (params->coordinates.kind == FW_COORDINATES_SCENE) {
        return fw_table_to_target(table, params->target, error);
    }
    if (params->target != FW_TARGET_NONE) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--target and --coordinates each set the axes; give one");
        return NULL;
    }
    return is_scene(path) ? fw_table_to_map_origin(table, params->coordinates, error)
                          : fw_table_from_scene(table, params->coordinates, error);
}

static bool export(fw_output_set *set, const fw_table *given, const fw_group *group,
                   const char *path, const fw_export_params *params, fw_error *error) {
    static const fw_export_params defaults;
    params = params ? params : &defaults;
    fw_arena arena = {0};
    fw_table *table = fw_export_check(path, error) && check_positions(given, error)
                          ? fw_table_in(&arena, convert(given, path, params, error), error)
                          : NULL;
    double *parts[4];
    bool written = table && (fw_table_columns(table) > 0 ||
                             fw_table_set_new(table, "position", FW_KIND_VECTOR3, parts, error));
    written =
        written && (is_scene(path) ? write_scene(set, table, group, path, params, &arena, error)
                    : ends_with(path, ".ply") ? write_ply(set, table, path, &arena, error)
                                              : fw_table_write_in(set, table, path, error));
    fw_arena_clear(&arena);
    return written;
}

bool fw_table_export(const fw_table *table, const char *path, const fw_export_params *params,
                     fw_error *error) {
    return export(NULL, table, NULL, path, params, error);
}

static fw_table *merge_for(const fw_group *group, const char *path, fw_error *error) {
    bool numbered = !is_scene(path) && group->count > 0;
    for (size_t i = 0; numbered && i < group->count; i++) {
        numbered = !fw_table_has(group->tables[i], "part");
    }
    fw_table *merged = fw_group_merge(group, numbered ? "part" : NULL, error);
    if (!merged) {
        fw_error_prefix(error, "%s: ", path);
    }
    return merged;
}

bool fw_group_export_in(fw_output_set *set, const fw_group *group, const char *path,
                        const fw_export_params *params, fw_error *error) {
    fw_table *merged = merge_for(group, path, error);
    bool written = merged && export(set, merged, group, path, params, error);
    fw_table_destroy(merged);
    return written;
}

bool fw_group_export(const fw_group *group, const char *path, const fw_export_params *params,
                     fw_error *error) {
    return fw_group_export_in(NULL, group, path, params, error);
}

bool fw_export_is_lines(const char *path) {
    return strcmp(path, "-") == 0 || ends_with(path, ".csv") || ends_with(path, ".tsv");
}

bool fw_group_export_lines(const fw_group *group, const fw_export_params *params, bool with_header,
                           fw_output *output, fw_error *error) {
    const char *path = output->path;
    const fw_format *format = fw_format_find(path, FW_WRITES_TABLE, error);
    fw_table *merged = format ? merge_for(group, path, error) : NULL;
    fw_table *table = merged ? convert(merged, path, params, error) : NULL;
    char *text = NULL;
    size_t size = 0;
    fw_output held = {table ? open_memstream(&text, &size) : NULL, .path = path};
    bool written = held.file && format->write_table(table, &held, error);
    if (table && (!held.file || fclose(held.file) != 0)) {
        written = fw_fail(error, FW_ERROR_SYSTEM, "%s: out of memory to write it; free some", path);
    }
    if (written) {
        size_t header = with_header ? 0 : FW_MIN(strcspn(text, "\n") + 1, size);
        fwrite(text + header, 1, size - header, output->file);
    }
    free(text);
    fw_table_destroy(table);
    fw_table_destroy(merged);
    return written;
}
