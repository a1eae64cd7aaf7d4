/** A shader that draws a whole picture, and so has no field. */
#include "input/kind.h"

#include "base/error.h"

#include <stdio.h>

static bool open_toy(fw_input *input, const char *path, const fw_input_params *params,
                     fw_error *error) {
    const fw_toy_params how = {.settings = params->settings,
                               .media_folder = params->media_folder,
                               .include_paths = params->include_paths,
                               .notes = params->notes};
    input->toy = fw_toy_open(path, &how, error);
    if (!input->toy) {
        return false;
    }
    snprintf(input->description, sizeof input->description, "%s", fw_toy_description(input->toy));
    return params->toys ||
           fw_fail(error, FW_ERROR_USAGE,
                   "%s: it draws a whole picture, and this needs a field; name its distance "
                   "function with --field, as in --field map",
                   path);
}

static const char *path_read(const fw_input *input, size_t index) {
    return fw_toy_path_read(input->toy, index);
}

static const fw_param *param_at(const fw_input *input, size_t index, fw_value *value) {
    return fw_toy_param(input->toy, index, value);
}

const fw_input_kind fw_toy_input = {
    .open = open_toy,
    .moves = fw_input_always_moves,
    .path_read = path_read,
    .param = param_at,
};
