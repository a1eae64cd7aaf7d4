/** `fieldwork info`. */
#include "app/command.h"
#include "app/info_table.h"
#include "app/shared_options.h"

static void print_driver(const fw_gpu_info *driver) {
    printf("fieldwork %s\n"
           "renderer: %s\n"
           "vendor: %s\n"
           "OpenGL: %s\n"
           "shaders run on: %s\n"
           "marcher: a %s shader\n"
           "largest texture side: %d texels\n"
           "largest buffer texture: %zu texels\n"
           "largest storage block: %zu MiB\n",
           fw_version(), driver->renderer, driver->vendor, driver->version,
           driver->software ? "the CPU" : "a graphics card",
           driver->marcher == FW_MARCHER_COMPUTE ? "compute" : "fragment", driver->max_texture_side,
           driver->max_buffer_texels, driver->max_storage_bytes >> 20);
}

static void print_devices(void) {
    for (int number = 0, count = fw_gpu_device_count(); number < count; number++) {
        char name[16];
        snprintf(name, sizeof name, "%d", number);
        fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.device = name}, NULL);
        printf("device %s: %s\n", name, gpu ? fw_gpu_describe(gpu)->renderer : "no OpenGL 4.3");
        fw_gpu_destroy(gpu);
    }
}

/** Ends a parameter's line. Limits that only keep numbers finite are left out. */
static void print_range(const fw_param *param) {
    const char *gap = *param->help ? " " : "";
    bool numeric = param->type == FW_TYPE_NUMBER || param->type == FW_TYPE_INTEGER ||
                   param->type == FW_TYPE_VECTOR;
    if (numeric && param->min > -1e9 && param->max < 1e9) {
        printf("%s[%.7g to %.7g]", gap, param->min, param->max);
    }
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        printf("%s%s%s%s", choice == param->choices ? gap : "",
               choice == param->choices ? "[" : "|", *choice, choice[1] ? "" : "]");
    }
    printf("\n");
}

static void print_passes(const fw_toy *toy) {
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        if (fw_toy_has_pass(toy, pass)) {
            printf("pass %s\n", fw_toy_pass_names[pass]);
        }
        for (int channel = 0; channel < FW_TOY_CHANNELS; channel++) {
            const char *reads = fw_toy_channel_description(toy, pass, channel);
            if (reads) {
                printf("  %s\n", reads);
            }
        }
    }
}

static void print_param(const fw_param *param, fw_value value, bool of_look) {
    char text[128];
    if (value.type == FW_TYPE_NONE) {
        snprintf(text, sizeof text, "%s", of_look ? "(none)" : "(from the file)");
    } else if (value.type == FW_TYPE_NUMBER) {
        snprintf(text, sizeof text, "%.7g", value.number);
    } else if (value.type == FW_TYPE_COLOUR || value.type == FW_TYPE_VECTOR) {
        snprintf(text, sizeof text,
                 value.type == FW_TYPE_COLOUR ? "%.3g,%.3g,%.3g" : "%.7g,%.7g,%.7g",
                 value.vector[0], value.vector[1], value.vector[2]);
    } else {
        fw_value_format(&value, text, sizeof text);
    }
    printf("  %-*s = %-16s %s", of_look ? 20 : 11, param->name, text, param->help);
    print_range(param);
}

/** Either the input's own, or those that every scene has. */
static void print_params(const fw_input *input, bool of_look) {
    const char *heading = of_look ? "its look, also for -D:\n" : "parameters, for -D:\n";
    const fw_param *param = NULL;
    fw_value value;
    for (size_t i = 0; (param = fw_input_param(input, i, &value)); i++) {
        if (param_is_of_look(param) == of_look) {
            printf("%s", heading);
            heading = "";
            print_param(param, value, of_look);
        }
    }
}

static void print_input(const char *path, fw_input *input) {
    printf("%s: %s\n", path, fw_input_description(input));
    if (fw_input_toy(input)) {
        print_passes(fw_input_toy(input));
    } else if (fw_input_field(input)) {
        fw_box box = fw_field_bounds(fw_input_field(input));
        printf("bounds: %.10g,%.10g,%.10g to %.10g,%.10g,%.10g\n", box.min[0], box.min[1],
               box.min[2], box.max[0], box.max[1], box.max[2]);
    }
    print_tables(input);
    print_params(input, false);
    if (fw_input_field(input)) {
        print_params(input, true);
    }
}

static bool info(job *work, fw_error *error) {
    const char *path = work->args.operand;
    work->input_params.holds_frames = work->input_params.blank_frames = true;
    if (!path && work->args.settings[0]) {
        fw_error_set(error, FW_ERROR_USAGE, "fieldwork info: -D has no input to set; name a file");
        return false;
    }
    work->input_params.toys = true;
    work->input_params.tables = FW_TABLES_DESCRIBED;
    if (!job_check(work, NULL, NULL, error) ||
        !(path ? job_open_input(work, error) : job_open_gpu(work, error))) {
        return false;
    }
    progress_show(&work->activity, "");
    if (path) {
        print_input(path, work->input);
    } else {
        print_driver(fw_gpu_describe(work->gpu));
        print_devices();
    }
    return true;
}

const command info_command = {
    .name = "info",
    .operand = "[INPUT]",
    .summary = "Describe an input, its bounds and its parameters; or, with none, the GL driver",
    .options = (const option *const[]){&time_option, NULL},
    .run = info,
};
