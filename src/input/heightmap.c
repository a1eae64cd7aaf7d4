/** An image or an elevation file, as terrain. */
#include "input/kind.h"

#include "base/error.h"
#include "fieldwork/io.h"

#include <stdio.h>

static bool open_heightmap(fw_input *input, const char *path, const fw_input_params *params,
                           fw_error *error) {
    const fw_arg args[] = {{"file", {FW_TYPE_PATH, .text = path}},
                           {"solid", {FW_TYPE_BOOLEAN, .number = !params->top_only}},
                           {"guess_cell", {FW_TYPE_BOOLEAN, .number = params->guess_cell}},
                           {0}};
    if (!fw_input_make_field(input, args, &params->notes, error)) {
        return false;
    }
    fw_box box = fw_field_bounds(input->field);
    snprintf(input->description, sizeof input->description, "a heightmap of %.6g by %.6g metres",
             box.max[0] - box.min[0], box.max[2] - box.min[2]);
    return true;
}

static fw_image *read_values(const fw_input *input, const char *path, const fw_input_params *params,
                             fw_error *error) {
    if (fw_input_value(input, "cell").type != FW_TYPE_NONE ||
        fw_input_value(input, "height").type != FW_TYPE_NONE) {
        fw_note(&params->notes,
                "%s: its values run from 0 to 1, so cell and height are not used; set --ratio",
                path);
    }
    fw_value encoding = fw_input_value(input, "encoding");
    const fw_heightmap_read_params how = {
        .encoding = encoding.type == FW_TYPE_NONE ? NULL : encoding.text,
        .unitless = true,
        .notes = params->notes,
        .smooth = fw_input_value(input, "smooth").number != 0,
    };
    fw_heightmap *heightmap = fw_heightmap_read(path, &how, error);
    fw_image *values = heightmap ? fw_heightmap_values(heightmap, error) : NULL;
    fw_heightmap_destroy(heightmap);
    return values;
}

const fw_input_kind fw_heightmap_input = {
    .formats = FW_READS_HEIGHTMAP,
    .node = "heightmap",
    .settable = (const char *const[]){"cell", "height", "encoding", "smooth", "texture",
                                      "steep_colour", "steep_angle", NULL},
    .open = open_heightmap,
    .read_values = read_values,
};
