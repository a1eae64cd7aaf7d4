#include "app/coordinates.h"

const option coordinates_option = {
    .param = {"--coordinates", FW_TYPE_CHOICE, .choices = fw_coordinates_names,
              .help = "Those of the table. Default: the scene's"},
};
const option map_option = {
    {"--map", FW_TYPE_PATH,
     .help = "The heightmap that puts the scene on a map. Default: the input's"},
    .shape = "FILE",
};

const char *map_path(const job *work) {
    return option_value(&work->args, &map_option).text;
}

bool read_coordinates(job *work, const fw_table *points, fw_coordinates *coordinates,
                      fw_error *error) {
    const char *path = map_path(work);
    *coordinates =
        (fw_coordinates){points ? fw_table_coordinates(points) : FW_COORDINATES_SCENE, NULL};
    if (option_is_given(&work->args, &coordinates_option)) {
        coordinates->kind = (fw_coordinates_kind)option_choice(&work->args, &coordinates_option);
    } else if (path && coordinates->kind == FW_COORDINATES_SCENE) {
        coordinates->kind = FW_COORDINATES_MAP;
    }
    if (coordinates->kind < FW_COORDINATES_MAP) {
        if (path) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "--map is for --coordinates map or degrees; leave it out");
        }
        return !path;
    }
    if (path && !work->map && !(work->map = fw_heightmap_read(path, NULL, error))) {
        return false;
    }
    coordinates->map = path ? work->map : fw_input_map(work->input, error);
    double origin[1][3] = {{0}};
    if (!coordinates->map || !fw_positions_from_scene(origin, 1, *coordinates, error)) {
        fw_error_prefix(error, "%s: ", path ? path : work->args.operand);
        return false;
    }
    return true;
}
