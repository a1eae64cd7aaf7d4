/** The table that an input stands for. */
#include "input/kind.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool fw_input_is_json_table(const char *path, const fw_input_params *params) {
    const char *dot = strrchr(path, '.');
    struct stat status;
    if (!dot || strcasecmp(dot, ".json") != 0 || stat(path, &status) != 0) {
        return false;
    }
    // A pipe cannot be read twice, so it is a table unless a whole picture would do.
    if (S_ISFIFO(status.st_mode)) {
        return !params->toys;
    }
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[1 << 16];
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    bool points = strstr(start, "\"x\"") || strstr(start, "\"X\"") || strstr(start, "\"pos") ||
                  strstr(start, "\"points\"") ||
                  (*start == '[' && start[1 + strspn(start + 1, " \t\r\n")] == '[');
    return (points || params->tables == FW_TABLES_ONLY) && !strstr(start, "\"renderpass\"");
}

void fw_input_drop_tables(fw_input *input) {
    fw_table_destroy(input->table);
    fw_group_destroy(input->group);
    input->table = NULL;
    input->group = NULL;
    input->tables_read = false;
}

bool fw_input_read_tables(fw_input *input, fw_error *error) {
    if (input->script && !input->tables_read) {
        input->tables_read =
            fw_script_tables(input->script, input->time, &input->table, &input->group, error);
        return input->tables_read;
    }
    return true;
}

void fw_input_describe_tables(fw_input *input) {
    size_t rows = input->group ? 0 : fw_table_rows(input->table);
    for (size_t i = 0; input->group && i < input->group->count; i++) {
        rows += fw_table_rows(input->group->tables[i]);
    }
    char what[64] = "a table of";
    if (input->group) {
        snprintf(what, sizeof what, "a group of %zu table%s, with", input->group->count,
                 input->group->count == 1 ? "" : "s");
    }
    snprintf(input->description, sizeof input->description, "%s %zu row%s", what, rows,
             rows == 1 ? "" : "s");
}

bool fw_input_lacks_positions(const fw_table *table) {
    size_t x = 0;
    return !fw_table_has(table, "position") && fw_table_find_role(table, FW_ROLE_X, &x, NULL) &&
           x == FW_NO_COLUMN;
}

const fw_table *fw_input_table(fw_input *input, fw_error *error) {
    if (!fw_input_read_tables(input, error)) {
        return NULL;
    }
    if (!input->table && input->group) {
        input->table = fw_group_merge(input->group, NULL, error);
    } else if (!input->table) {
        fw_error_set(error, FW_ERROR_INPUT, "it is %s, and no table; %s", input->description,
                     input->script ? "end it with `return` and a table of points, or a group"
                                   : "write a script that scatters points on it");
    }
    return input->table;
}

const fw_group *fw_input_group(fw_input *input) {
    return fw_input_read_tables(input, NULL) ? input->group : NULL;
}
