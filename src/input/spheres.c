/** A table of points, as blended spheres of glass. */
#include "input/kind.h"

#include "fieldwork/io.h"

#include <stdio.h>

/** Defaults for molecules, in ångströms. The node's own would melt the atoms into one lump. */
static const fw_value molecule_blend = {FW_TYPE_NUMBER, .number = 0.6};

static bool open_spheres(fw_input *input, const char *path, const fw_input_params *params,
                         fw_error *error) {
    fw_table *points = fw_table_read(path, &params->notes, error);
    if (!points) {
        return false;
    }
    bool molecule = fw_table_find(points, "element") != FW_NO_COLUMN;
    size_t count = fw_table_rows(points);
    snprintf(input->description, sizeof input->description, "%zu %s%s", count,
             molecule ? "atom" : "sphere", count == 1 ? "" : "s");
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = points}},
                           {"blend", molecule ? molecule_blend : (fw_value){0}},
                           {0}};
    bool made = fw_input_make_field(input, args, &params->notes, error);
    fw_table_destroy(points);
    return made;
}

const fw_input_kind fw_spheres_input = {
    .formats = FW_READS_TABLE,
    .node = "blobs",
    .settable = (const char *const[]){"blend", "radius", "colour", "refraction", "shadow",
                                      "shadow_step", NULL},
    .open = open_spheres,
};
