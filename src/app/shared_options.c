#include "app/shared_options.h"

#include <math.h>
#include <string.h>

const option time_option = {
    {"--time",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = 0},
     .min = -INFINITY,
     .max = INFINITY,
     .help = "Seconds. A still input is the same at all times"},
    .shape = "T",
};
const option exact_option = {
    .param = {"--exact", FW_TYPE_BOOLEAN,
              .help = "Find the truly nearest surface of a blend or a warp, which takes longer"},
};
const option target_option = {
    .param = {"--target",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "none"},
              .choices = (const char *const[]){"none", "unity", "unreal", "godot", "blender", NULL},
              .help = "Write that engine's axes, handedness and units"},
};
const option size_option = {
    {"--size", FW_TYPE_PATH, {FW_TYPE_PATH, .text = "1280x720"}, .help = "Pixels across and down"},
    .shape = "WxH",
};
const option camera_option = {
    {"--camera", FW_TYPE_PATH,
     .help = "The eye, and what it looks at. Default: a view that frames the input"},
    .shape = "EX,EY,EZ,TX,TY,TZ",
};
const option fov_option = {
    {"--fov",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = 40},
     .above_min = true,
     .max = 179,
     .help = "The vertical field of view"},
    .shape = "DEGREES",
};
const option pass_option = {
    .param = {"--pass",
              FW_TYPE_CHOICE,
              {FW_TYPE_CHOICE, .text = "beauty"},
              .choices = fw_pass_names,
              .help = "What each pixel holds"},
};
const option samples_option = {
    {"--samples", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_RENDER_SAMPLES,
     .help = "Rays for each pixel. Default: 4 for beauty, 64 in path mode, and otherwise 1"},
    .shape = "N",
};
const option max_steps_option = {
    {"--max-steps", FW_TYPE_INTEGER, .min = 1, .max = 1 << 24,
     .help = "A ray that needs more steps is a miss. Default: 20000"},
    .shape = "N",
};
const option tolerance_option = {
    {"--tolerance", FW_TYPE_NUMBER, .above_min = true, .max = 1,
     .help = "How near is a hit, in radii or cells. Default: 0.0001"},
    .shape = "F",
};

const option mode_option = {
    .param = {"--mode", FW_TYPE_CHOICE, .choices = (const char *const[]){"direct", "path", NULL},
              .help = "`path` traces every bounce of light. Default: the scene's, or direct"},
};
const option orthographic_option = {
    .param = {"--orthographic", FW_TYPE_BOOLEAN,
              .help = "Parallel rays, which span what --fov does at the target"},
};
const option aperture_option = {
    {"--aperture", FW_TYPE_NUMBER, .max = 1e30,
     .help = "The lens's diameter, for depth of field. Default: a pinhole"},
    .shape = "METRES",
};
const option focus_option = {
    {"--focus", FW_TYPE_NUMBER, .above_min = true, .max = 1e30,
     .help = "How far ahead is sharp. Default: the target"},
    .shape = "METRES",
};
const option shutter_option = {
    {"--shutter", FW_TYPE_NUMBER, .max = 1e6,
     .help = "How long each picture takes, for motion blur. Default: an instant"},
    .shape = "SECONDS",
};

static double number_or(const arguments *parsed, const option *which, double fallback) {
    return option_is_given(parsed, which) ? option_value(parsed, which).number : fallback;
}

void take_scene_lens(const arguments *parsed, const fw_camera *own, fw_camera *camera) {
    camera->orthographic = number_or(parsed, &orthographic_option, own->orthographic) != 0;
    // Together these two say all there is to say of the view.
    bool told =
        option_is_given(parsed, &orthographic_option) && option_is_given(parsed, &fov_option);
    camera->height = own->height > 0 && !told ? own->height : camera->height;
    camera->aperture = number_or(parsed, &aperture_option, own->aperture);
    camera->focus = number_or(parsed, &focus_option, own->focus);
    camera->shutter = number_or(parsed, &shutter_option, own->shutter);
}

fw_look take_scene_look(const arguments *parsed, const fw_look *own) {
    fw_look look = *own;
    if (option_is_given(parsed, &mode_option)) {
        look.mode = (fw_mode)option_choice(parsed, &mode_option);
    }
    return look;
}

bool param_is_of_look(const fw_param *param) {
    const fw_param *built_in = fw_params_find(fw_look_params(), param->name, NULL);
    return built_in && built_in->help == param->help;
}

static bool is_side(double pixels) {
    return pixels >= 1 && pixels <= FW_MAX_RENDER_SIDE && pixels == floor(pixels);
}

static bool read_size(const char *text, fw_render_params *params, fw_error *error) {
    double sides[2];
    if (!parse_numbers(text, "xX", sides, 2) || !is_side(sides[0]) || !is_side(sides[1])) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--size is \"%.80s\"; give WxH, such as 1920x1080, each from 1 up to %d", text,
                     FW_MAX_RENDER_SIDE);
        return false;
    }
    params->width = (int)sides[0];
    params->height = (int)sides[1];
    return true;
}

static bool read_camera(const char *text, fw_camera *camera, fw_error *error) {
    double parts[6];
    const char *remedy = NULL;
    if (!parse_numbers(text, ",", parts, 6)) {
        remedy = "give six numbers, the eye's x,y,z and then the target's";
    } else if (parts[0] == parts[3] && parts[1] == parts[4] && parts[2] == parts[5]) {
        remedy = "move the eye away from the target";
    }
    if (remedy) {
        fw_error_set(error, FW_ERROR_USAGE, "--camera is \"%.200s\"; %s", text, remedy);
        return false;
    }
    memcpy(camera->eye, parts, sizeof camera->eye);
    memcpy(camera->target, parts + 3, sizeof camera->target);
    return true;
}

bool read_picture_options(const arguments *parsed, fw_render_params *params, fw_error *error) {
    *params = (fw_render_params){
        .samples = (int)option_value(parsed, &samples_option).number,
        .pass = (fw_pass)option_choice(parsed, &pass_option),
        .camera.fov_degrees = option_value(parsed, &fov_option).number,
        .max_steps = (int)option_value(parsed, &max_steps_option).number,
        .tolerance = option_value(parsed, &tolerance_option).number,
        .seed = (uint32_t)option_value(parsed, &seed_option).number,
    };
    const char *camera = option_value(parsed, &camera_option).text;
    return read_size(option_value(parsed, &size_option).text, params, error) &&
           (!camera || read_camera(camera, &params->camera, error));
}
