/** The global functions that are not nodes. A file of them exports a list, which functions.c
 *  collects. */
#ifndef FW_SCRIPT_FUNCTIONS_H
#define FW_SCRIPT_FUNCTIONS_H

#include "script/state.h"

extern const fw_script_function fw_animation_functions[], fw_camera_key_functions[],
    fw_file_functions[], fw_noise_functions[], fw_param_functions[], fw_points_functions[],
    fw_scene_functions[], fw_vector_functions[];

extern const fw_script_function fw_light_functions[];

extern const fw_script_function fw_table_column_functions[], fw_table_row_functions[],
    fw_reading_functions[], fw_variation_functions[], fw_reduction_functions[],
    fw_column_functions[];

void fw_define_functions(lua_State *lua);

#endif
