#include "input/kind.h"

#include "base/error.h"
#include "base/plain_locale.h"
#include "base/shortage.h"
#include "field/cached.h"
#include "field/heightmap.h"
#include "field/node.h"
#include "fieldwork/frames.h"
#include "io/cache.h"
#include "render/look.h"
#include "toy/toy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fw_input_kind *const kinds[] = {&fw_script_input,    &fw_mesh_input,
                                             &fw_spheres_input,   &fw_volume_input,
                                             &fw_heightmap_input, &fw_shader_input};

static const fw_input_params default_params;

static const fw_input_kind *kind_of(const char *path, fw_error *error) {
    unsigned every_format = 0;
    for (size_t i = 0; i < FW_COUNT_OF(kinds); i++) {
        if (fw_format_check(path, kinds[i]->formats, NULL) &&
            (!kinds[i]->claims || kinds[i]->claims(path))) {
            return kinds[i];
        }
        every_format |= kinds[i]->formats;
    }
    fw_format_check(path, every_format, error);
    return NULL;
}

static const fw_param *reading_param(const fw_input *input, const char *name) {
    return input->kind->reading ? fw_params_find(input->kind->reading, name, NULL) : NULL;
}

static bool declare_params(fw_input *input, fw_error *error) {
    const fw_node *node = fw_node_find(input->kind->node, error);
    size_t count = 0;
    while (node && input->kind->settable[count]) {
        const char *name = input->kind->settable[count];
        const fw_param *param = fw_params_find(fw_look_params(), name, NULL);
        param = param ? param : reading_param(input, name);
        param = param ? param : fw_params_find(node->info.params, name, error);
        if (!param) {
            return false;
        }
        input->params[count++] = *param;
    }
    for (const fw_param *param = fw_look_params() + FW_QUICK_LOOK_PARAMS; param->name; param++) {
        input->params[count++] = *param;
    }
    return node != NULL;
}

bool fw_input_apply_setting(fw_input *input, const char *setting, fw_error *error) {
    size_t length = strcspn(setting, "=");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)FW_MIN(length, sizeof name - 1), setting);
    const fw_param *param = fw_params_find(input->params, name, error);
    if (!param) {
        return false;
    }
    if (!setting[length]) {
        return fw_fail(error, FW_ERROR_USAGE, "%s has no value; write %s=VALUE", name, name);
    }
    return fw_param_parse(param, setting + length + 1, &input->values[param - input->params],
                          error);
}

bool fw_input_has_bounds(const fw_input_params *params) {
    bool given = false;
    for (int axis = 0; axis < 3; axis++) {
        given |= params->bounds.min[axis] != 0 || params->bounds.max[axis] != 0;
    }
    return given;
}

/** Everything that can be done without reading the file. */
static bool prepare(fw_input *input, const char *path, const fw_input_params *params,
                    fw_error *error) {
    bool is_toy = !params->field_name && !fw_input_is_json_table(path, params) &&
                  fw_toy_claims(path, params->include_paths);
    bool is_lifted = params->field_name && fw_toy_claims(path, params->include_paths);
    *input = (fw_input){.kind = is_toy      ? &fw_toy_input
                                : is_lifted ? &fw_shader_input
                                            : kind_of(path, error)};
    if (input->kind && input->kind != &fw_shader_input &&
        (params->field_name || (fw_input_has_bounds(params) && !params->unclipped))) {
        return fw_fail(error, FW_ERROR_USAGE, "%s: %s is only for a shader's field; leave it out",
                       path, params->field_name ? "--field" : "--bounds");
    }
    input->cache = params->cache;
    if (input->kind && !input->kind->node) {
        return true;
    }
    if (!input->kind || !declare_params(input, error)) {
        return false;
    }
    for (const char *const *setting = params->settings; setting && *setting; setting++) {
        if (!fw_input_apply_setting(input, *setting, error)) {
            fw_error_prefix(error, "%s: ", path);
            return false;
        }
    }
    return true;
}

fw_value fw_input_value(const fw_input *input, const char *name) {
    const fw_param *param = fw_params_find(input->params, name, NULL);
    return param ? input->values[param - input->params] : (fw_value){0};
}

void fw_input_set_help(fw_input *input, const char *name, const char *help) {
    input->params[fw_params_find(input->params, name, NULL) - input->params].help = help;
}

static bool is_of_look(const char *name) {
    return fw_params_find(fw_look_params(), name, NULL) != NULL;
}

static bool make_look(fw_input *input, const fw_notes *notes, fw_error *error) {
    input->look = fw_look_default(input->field);
    const char *panorama = fw_input_value(input, "panorama").text;
    if (panorama && !input->panorama &&
        !(input->panorama = fw_panorama_read_cached(input->cache, panorama, notes, error))) {
        return false;
    }
    input->look.environment.panorama = input->panorama;
    for (const fw_param *param = fw_look_params(); param->name; param++) {
        if (!fw_look_set(&input->look, param->name, fw_input_value(input, param->name), error)) {
            return false;
        }
    }
    return fw_look_check(&input->look, error);
}

bool fw_input_make_field(fw_input *input, const fw_arg *args, const fw_notes *notes,
                         fw_error *error) {
    fw_arg all[2 * FW_MAX_PARAMS + 1] = {0};
    size_t count = 0;
    for (; args[count].name; count++) {
        all[count] = args[count];
    }
    for (size_t i = 0; input->params[i].name; i++) {
        if (!is_of_look(input->params[i].name) && !reading_param(input, input->params[i].name)) {
            all[count++] = (fw_arg){input->params[i].name, input->values[i]};
        }
    }
    input->field = fw_field_create_cached(input->cache, input->kind->node, all, notes, error);
    return input->field && fw_input_settle(input, notes, error);
}

bool fw_input_settle(fw_input *input, const fw_notes *notes, fw_error *error) {
    if (!make_look(input, notes, error)) {
        return false;
    }
    for (size_t i = 0; input->params[i].name; i++) {
        const char *name = input->params[i].name;
        if (!reading_param(input, name)) {
            input->values[i] = is_of_look(name) ? fw_look_get(&input->look, input->field, name)
                                                : fw_field_param(input->field, name);
        } else if (input->values[i].type == FW_TYPE_NONE) {
            input->values[i] = input->params[i].fallback;
        }
    }
    return true;
}

bool fw_input_check(const char *path, const fw_input_params *params, fw_error *error) {
    params = params ? params : &default_params;
    fw_input input;
    size_t shortages = fw_shortages();
    bool fine = fw_path_is_sequence(path) ? fw_input_sequence_check(path, params, error)
                                          : prepare(&input, path, params, error);
    return fw_unless_short(shortages, fine, path, error);
}

fw_input *fw_input_open(const char *path, const fw_input_params *params, fw_error *error) {
    params = params ? params : &default_params;
    locale_t locale = fw_locale_enter();
    size_t shortages = fw_shortages();
    fw_input *input = fw_alloc(1, sizeof *input, error);
    bool opened =
        input && (fw_path_is_sequence(path) ? fw_input_sequence_open(input, path, params, error)
                                            : prepare(input, path, params, error) &&
                                                  input->kind->open(input, path, params, error));
    if (!fw_unless_short(shortages, opened, path, error)) {
        fw_input_destroy(input);
        input = NULL;
    } else {
        fw_cache_sweep(params->cache, true);
    }
    fw_locale_leave(locale);
    return input;
}

void fw_input_destroy(fw_input *input) {
    if (input) {
        fw_field_destroy(input->field);
        fw_input_drop_tables(input);
        fw_panorama_destroy(input->panorama);
        fw_script_destroy(input->script);
        fw_shader_scene_destroy(input->shader);
        fw_toy_destroy(input->toy);
        fw_input_sequence_destroy(input->sequence);
        free(input);
    }
}

fw_field *fw_input_field(const fw_input *input) {
    return input->field;
}

fw_toy *fw_input_toy(const fw_input *input) {
    return input->toy;
}

const fw_look *fw_input_look(const fw_input *input) {
    return &input->look;
}

const fw_heightmap *fw_input_map(const fw_input *input, fw_error *error) {
    if (input->script) {
        return fw_script_map(input->script, error);
    }
    const fw_heightmap *map = input->field ? fw_field_heights(input->field) : NULL;
    if (!map) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "it is no heightmap; name one with --map, or, if it holds eastings and "
                     "northings itself, give -D up=z and --coordinates z_up");
    }
    return map;
}

const fw_camera *fw_input_camera(const fw_input *input) {
    return &input->camera;
}

const char *fw_input_description(const fw_input *input) {
    return input->description;
}

const fw_param *fw_input_listed_param(const fw_input *input, size_t index, fw_value *value) {
    if (index >= FW_MAX_INPUT_PARAMS || !input->params[index].name) {
        return NULL;
    }
    *value = input->values[index];
    return &input->params[index];
}

const fw_param *fw_input_param(const fw_input *input, size_t index, fw_value *value) {
    return (input->kind->param ? input->kind->param : fw_input_listed_param)(input, index, value);
}

bool fw_input_always_moves(const fw_input *input) {
    (void)input;
    return true;
}

bool fw_input_moves(const fw_input *input) {
    return input->kind->moves && input->kind->moves(input);
}

bool fw_input_set_time(fw_input *input, double time, fw_error *error) {
    size_t shortages = fw_shortages();
    bool moved = !input->kind->set_time || input->kind->set_time(input, time, error);
    const char *path = fw_input_path_read(input, 0);
    return fw_unless_short(shortages, moved, path ? path : "the input", error);
}

const char *fw_input_path_read(const fw_input *input, size_t index) {
    return input->kind->path_read ? input->kind->path_read(input, index) : NULL;
}

fw_image *fw_input_read_values(const char *path, const fw_input_params *params, fw_error *error) {
    params = params ? params : &default_params;
    fw_input input;
    if (!prepare(&input, path, params, error)) {
        return NULL;
    }
    if (!input.kind->read_values) {
        fw_error_set(error, FW_ERROR_USAGE, "%s: it is not an image; give a heightmap", path);
        return NULL;
    }
    return input.kind->read_values(&input, path, params, error);
}
