#include "script/functions.h"

#include "script/biomes.h"
#include "script/columns.h"
#include "script/maps.h"
#include "script/masks.h"
#include "script/space.h"

static const fw_script_function *const lists[] = {
    fw_param_functions,     fw_scene_functions,        fw_light_functions,     fw_file_functions,
    fw_points_functions,    fw_table_column_functions, fw_table_row_functions, fw_reading_functions,
    fw_variation_functions, fw_reduction_functions,    fw_column_functions,    fw_vector_functions,
    fw_animation_functions, fw_camera_key_functions,   fw_noise_functions,     fw_mask_functions,
    fw_scatter_functions,   fw_spline_functions,       fw_pair_functions,      fw_overlap_functions,
    fw_query_functions,     fw_kernel_functions,       fw_biome_functions,     fw_map_functions,
};

static const fw_script_function *function_at(size_t index) {
    for (size_t list = 0; list < FW_COUNT_OF(lists); list++) {
        for (const fw_script_function *each = lists[list]; each->call; each++) {
            if (index-- == 0) {
                return each;
            }
        }
    }
    return NULL;
}

const fw_script_function_info *fw_script_function_at(size_t index) {
    const fw_script_function *function = function_at(index);
    return function ? &function->info : NULL;
}

void fw_define_functions(lua_State *lua) {
    for (size_t i = 0; function_at(i); i++) {
        const fw_script_function *function = function_at(i);
        if (!fw_define_table_method(lua, function->info.name, function->call)) {
            lua_pushstring(lua, function->info.name);
            lua_pushcclosure(lua, function->call, 1);
            lua_setglobal(lua, function->info.name);
        }
    }
    fw_define_column_maths(lua);
}
