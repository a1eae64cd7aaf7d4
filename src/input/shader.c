/** A shader's distance function, as a field. */
#include "input/kind.h"

#include "base/error.h"
#include "field/nodes/glsl.h"
#include "fieldwork/io.h"
#include "toy/toy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct fw_shader_scene {
    fw_shader_field *source;
    fw_box bounds;
    bool bounded, unclipped, lifted;
    fw_value lipschitz;
    fw_gpu_source gpu;
    fw_gpu *own_gpu; /**< Made if the caller lends none. */
};

static const fw_param lipschitz_param = {
    "lipschitz", FW_TYPE_NUMBER, .min = 1, .max = 1e6,
    .help = "The most that the value changes in a metre. Raise it if there are holes."};

static fw_gpu *gpu_for(fw_shader_scene *scene, fw_error *error) {
    if (scene->gpu.get) {
        return scene->gpu.get(scene->gpu.user, error);
    }
    return scene->own_gpu ? scene->own_gpu : (scene->own_gpu = fw_gpu_create(NULL, error));
}

static fw_field *make_field(fw_shader_scene *scene, double time, const fw_notes *notes,
                            fw_error *error) {
    fw_value corners[2] = {{.type = FW_TYPE_VECTOR}, {.type = FW_TYPE_VECTOR}};
    memcpy(corners[0].vector, scene->bounds.min, sizeof scene->bounds.min);
    memcpy(corners[1].vector, scene->bounds.max, sizeof scene->bounds.max);
    fw_value bounds = {scene->bounded ? FW_TYPE_LIST : FW_TYPE_NONE, .list = {corners, 2}};
    fw_field *field = fw_shader_field_make(scene->source, time, bounds, scene->lipschitz, error);
    fw_gpu *gpu = field ? gpu_for(scene, error) : NULL;
    if (!gpu ||
        !fw_glsl_survey(field, gpu, scene->unclipped ? FW_GLSL_NEVER_CUT : FW_GLSL_CUT_GIVEN, notes,
                        error)) {
        fw_field_destroy(field);
        return NULL;
    }
    return field;
}

static bool moves(const fw_input *input) {
    return fw_shader_field_moves(input->shader->source);
}

static bool set_time(fw_input *input, double time, fw_error *error) {
    if (time == input->time || !moves(input)) {
        return true;
    }
    fw_field *field = make_field(input->shader, time, NULL, error);
    if (field) {
        fw_field_destroy(input->field);
        input->field = field;
        input->time = time;
    }
    return field != NULL;
}

static const char *path_read(const fw_input *input, size_t index) {
    return fw_user_shader_path(fw_shader_field_shader(input->shader->source), index);
}

static bool is_uniform(const fw_shader_scene *scene, const char *name, size_t length) {
    const fw_user_uniforms *all = fw_shader_field_uniforms(scene->source);
    for (size_t i = 0; i < all->count; i++) {
        if (strlen(all->uniforms[i].name) == length &&
            strncmp(all->uniforms[i].name, name, length) == 0) {
            return true;
        }
    }
    return false;
}

/** Its uniforms come first. */
static const fw_param *param_at(const fw_input *input, size_t index, fw_value *value) {
    const fw_user_uniforms *all = fw_shader_field_uniforms(input->shader->source);
    const fw_param *uniform = fw_user_uniforms_param(all, index, value);
    return uniform ? uniform : fw_input_listed_param(input, index - all->param_count, value);
}

void fw_shader_scene_destroy(fw_shader_scene *scene) {
    if (scene) {
        fw_shader_field_destroy(scene->source);
        fw_gpu_destroy(scene->own_gpu);
        free(scene);
    }
}

/** A uniform hides any other parameter of its name. */
static void declare_params(fw_input *input) {
    size_t count = 0;
    if (!is_uniform(input->shader, lipschitz_param.name, strlen(lipschitz_param.name))) {
        input->params[count++] = lipschitz_param;
    }
    for (const fw_param *param = fw_look_params(); param->name; param++) {
        if (!is_uniform(input->shader, param->name, strlen(param->name))) {
            input->params[count++] = *param;
        }
    }
}

static bool apply_setting(fw_input *input, const char *setting, fw_error *error) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)FW_MIN(strcspn(setting, "="), sizeof name - 1),
             setting);
    if (input->shader->lifted && strcmp(name, "shader") == 0) {
        return true; // It has picked one of the JSON's shaders.
    }
    fw_spelling spelling = {.wrong = name};
    for (const fw_param *param = input->params; param->name; param++) {
        fw_spelling_offer(&spelling, param->name);
    }
    return spelling.nearest && !is_uniform(input->shader, name, strcspn(name, "."))
               ? fw_input_apply_setting(input, setting, error)
               : fw_user_uniforms_set(fw_shader_field_uniforms(input->shader->source), setting,
                                      error);
}

/** From the first pass that has the function, starting with the picture's. */
static fw_shader_field *read_from_toy(const fw_toy *toy, fw_shader_field_params how,
                                      fw_error *error) {
    fw_shader_field *source = NULL;
    bool told = false;
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES && !source; pass++) {
        const fw_toy_text *text = &toy->passes[pass].text;
        if (!text->name) {
            continue;
        }
        const fw_user_part parts[] = {
            {.name = toy->common.name, .text = toy->common.code, .sealed = true},
            {.name = text->name, .text = text->code, .sealed = true},
            {0}};
        how.parts = toy->common.name ? parts : parts + 1;
        fw_error said = {0};
        source = fw_shader_field_read(&how, &said);
        // A pass that has the function has more to say than one that lacks it.
        if (!source && (!told || !strstr(said.message, "defines no function"))) {
            told = !fw_fail(error, said.status, "%s", said.message);
        }
    }
    return source;
}

static fw_shader_field *read_source(const char *path, const fw_input_params *params,
                                    fw_error *error) {
    const fw_user_part parts[] = {{.name = path}, {0}};
    const fw_shader_field_params how = {parts, params->include_paths, params->field_name,
                                        &params->notes};
    if (!params->field_name || !fw_toy_claims(path, params->include_paths)) {
        return fw_shader_field_read(&how, error);
    }
    fw_toy *toy = fw_toy_open_texts(path, &(fw_toy_params){.settings = params->settings}, error);
    fw_shader_field *source = toy ? read_from_toy(toy, how, error) : NULL;
    fw_toy_destroy(toy);
    return source;
}

static bool open_shader(fw_input *input, const char *path, const fw_input_params *params,
                        fw_error *error) {
    fw_shader_scene *scene = input->shader = fw_alloc(1, sizeof *scene, error);
    if (!scene) {
        return false;
    }
    *scene = (fw_shader_scene){read_source(path, params, error), params->bounds,
                               fw_input_has_bounds(params),      params->unclipped,
                               params->field_name != NULL,       .gpu = params->gpu};
    if (!scene->source) {
        return false;
    }
    declare_params(input);
    for (const char *const *setting = params->settings; setting && *setting; setting++) {
        if (!apply_setting(input, *setting, error)) {
            fw_error_prefix(error, "%s: ", path);
            return false;
        }
    }
    scene->lipschitz = fw_input_value(input, lipschitz_param.name);
    const fw_param *tone_map = fw_params_find(input->params, "tone_map", NULL);
    if (tone_map && fw_shader_field_shades(scene->source) &&
        !fw_input_value(input, "tone_map").type) {
        input->values[tone_map - input->params] = (fw_value){FW_TYPE_CHOICE, .text = "none"};
    }
    input->time = params->time;
    input->field = make_field(scene, params->time, &params->notes, error);
    if (!input->field || !fw_input_settle(input, &params->notes, error)) {
        return false;
    }
    snprintf(input->description, sizeof input->description, "%s%s field, from its function %.60s",
             moves(input) ? "a moving" : "a",
             fw_box_is_finite(&input->field->bounds) ? ""
             : moves(input)                          ? ", endless"
                                                     : "n endless",
             fw_shader_field_function(scene->source));
    return true;
}

const fw_input_kind fw_shader_input = {
    .formats = FW_READS_SHADER,
    .open = open_shader,
    .moves = moves,
    .set_time = set_time,
    .path_read = path_read,
    .param = param_at,
};
