#include "points/reading.h"

#include "data/role.h"
#include "io/cache.h"
#include "points/coordinates.h"

#include <string.h>

const fw_param fw_reading_params[] = {
    [FW_READING_UP] = {"up",
                       FW_TYPE_CHOICE,
                       {FW_TYPE_CHOICE, .text = "y"},
                       .choices = (const char *const[]){"y", "z", NULL},
                       .help = "The axis that is up in the file."},
    [FW_READING_MODEL] = {"model", FW_TYPE_INTEGER, .max = 1e9,
                          .help =
                              "A PDB's model or an XYZ's frame, from 1, or 0 for all. Default: 1."},
    [FW_READING_ALTLOC] = {"altloc", FW_TYPE_TEXT,
                           .help =
                               "A PDB's alternate location: a letter, or all. Default: the first."},
    {0},
};

static fw_table *stand_up(const fw_table *table, fw_error *error) {
    const fw_coordinates z_up = {.kind = FW_COORDINATES_Z_UP};
    size_t columns[3];
    bool has_heights =
        fw_coordinates_find_columns(table, z_up, columns, NULL) && columns[2] != FW_NO_COLUMN;
    // Without them the second call fails, and names the columns that there are.
    return has_heights || fw_role_find_three(table, FW_ROLE_X, columns, error)
               ? fw_table_to_scene(table, z_up, error)
               : NULL;
}

fw_table *fw_points_read(fw_cache *cache, const char *path, const fw_value *values,
                         const fw_notes *notes, fw_error *error) {
    const fw_value *model = &values[FW_READING_MODEL];
    const fw_table_read_params how = {
        .model = model->type ? (int)model->number : 0,
        .all_models = model->type && model->number == 0,
        .altloc = values[FW_READING_ALTLOC].type ? values[FW_READING_ALTLOC].text : NULL,
        .notes = *notes,
    };
    fw_table *table = fw_cache_read_table(cache, path, &how, error);
    if (table && values[FW_READING_UP].type && strcmp(values[FW_READING_UP].text, "z") == 0) {
        fw_table *stored = table;
        table = stand_up(stored, error);
        fw_table_destroy(stored);
    }
    return table;
}
