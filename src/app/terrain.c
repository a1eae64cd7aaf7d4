/** `fieldwork terrain`. */
#include "app/command.h"
#include "app/shortage.h"
#include "fieldwork/map_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const option output_option = {
    {"--output", FW_TYPE_PATH, .required = true,
     .help = "TIFF, EXR or NPY with true values, or 16-bit PNG or R16"},
    .letter = 'o',
    .shape = "OUT",
    .output = true,
};
static const option mask_option = {
    {"--mask", FW_TYPE_PATH, .help = "One of those above, or one that a script returns by name"},
    .shape = "NAME",
};
static const option levels_option = {
    {"--levels", FW_TYPE_PATH,
     .help = "The values at black and white in PNG and R16. Default: the mask's range"},
    .shape = "A,B",
};

/** The -D settings, parted into the mask's and the input's. */
typedef struct settings {
    fw_arg of_mask[FW_MAX_PARAMS + 1];
    const char **of_input;
} settings;

static bool take_setting(const fw_param *param, const char *text, fw_arg *args, fw_error *error) {
    while (args->name && args->name != param->name) {
        args++;
    }
    args->name = param->name;
    return fw_param_parse(param, text, &args->value, error);
}

static bool part_settings(const job *work, const fw_mask_info *kind, settings *parted,
                          fw_error *error) {
    size_t count = 0;
    const char *const *all = work->input_params.settings;
    while (all && all[count]) {
        count++;
    }
    parted->of_input = calloc(count + 1, sizeof *parted->of_input);
    if (!parted->of_input) {
        return fail_for_memory(error);
    }
    for (size_t i = 0, kept = 0; i < count; i++) {
        char name[64];
        size_t length = strcspn(all[i], "=");
        snprintf(name, sizeof name, "%.*s", (int)length, all[i]);
        const fw_param *param =
            kind && all[i][length] ? fw_params_find(kind->params, name, NULL) : NULL;
        if (!param) {
            parted->of_input[kept++] = all[i];
        } else if (!take_setting(param, all[i] + length + 1, parted->of_mask, error)) {
            return false;
        }
    }
    return true;
}

/** A setting that the input does not know may be a misspelling of one of the mask's. */
static bool check_input(const job *work, const fw_mask_info *kind, const settings *parted,
                        const char *path, fw_error *error) {
    const char *files[2] = {0};
    for (const fw_arg *arg = parted->of_mask; arg->name; arg++) {
        files[0] = arg->value.type == FW_TYPE_PATH ? arg->value.text : files[0];
    }
    if (kind && parted->of_input[0] &&
        !fw_input_check(work->args.operand, &work->input_params, error) &&
        error->status == FW_ERROR_USAGE) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length,
                 " (`fieldwork help %s` has the mask's parameters)", kind->name);
        return false;
    }
    return job_check(work, files, (const char *[]){path, NULL}, error);
}

static bool read_levels(const job *work, bool holds_floats, double levels[2], fw_error *error) {
    const char *text = option_value(&work->args, &levels_option).text;
    if (text && (holds_floats || !parse_numbers(text, ",", levels, 2) || levels[0] == levels[1])) {
        fw_error_set(error, FW_ERROR_USAGE, "--levels %.80s: %s", text,
                     holds_floats ? "this format holds true values; leave it out"
                                  : "give two different numbers, as in 0,45");
        return false;
    }
    return true;
}

/** Leaves out infinities, as the logarithm of a zero is. */
static bool find_finite_range(const fw_heightmap *values, float ends[2]) {
    ends[0] = INFINITY;
    ends[1] = -INFINITY;
    for (size_t i = 0; i < (size_t)values->columns * (size_t)values->rows; i++) {
        float value = values->heights[i];
        ends[0] = value < ends[0] && isfinite(value) ? value : ends[0];
        ends[1] = value > ends[1] && isfinite(value) ? value : ends[1];
    }
    return ends[0] <= ends[1];
}

static void choose_levels(const job *work, const fw_mask *mask, const fw_heightmap *values,
                          const char *path, double levels[2]) {
    const fw_mask_info *kind = fw_mask_describe(mask);
    float ends[2] = {0, 1};
    if (kind->white != 0) {
        ends[0] = (float)kind->black;
        ends[1] = (float)kind->white;
    } else if (!find_finite_range(values, ends) || (ends[0] >= 0 && ends[1] <= 1 && !kind->unit)) {
        ends[0] = 0;
        ends[1] = 1;
    }
    levels[0] = ends[0];
    levels[1] = ends[1] > ends[0] ? ends[1] : ends[0] + 1.0;
    if ((levels[0] != 0 || levels[1] != 1) && work->notes.say) {
        char line[1024];
        snprintf(line, sizeof line, "%s: black is %.7g and white is %.7g; --levels sets them", path,
                 levels[0], levels[1]);
        work->notes.say(work->notes.user, line);
    }
}

static bool write_mask(job *work, const settings *parted, const char *path, bool holds_floats,
                       double levels[2], fw_error *error) {
    const char *name = option_value(&work->args, &mask_option).text;
    const fw_mask_work how = {work->input_params.gpu, .stats = work->stats,
                              .progress = work->progress};
    progress_show(&work->activity, "Measuring");
    fw_mask *mask = fw_input_mask(work->input, name, parted->of_mask, &work->notes, error);
    fw_heightmap *values = mask && job_spares_what_was_read(work, error)
                               ? fw_mask_compute(mask, 0, &how, error)
                               : NULL;
    bool written = false;
    if (values) {
        if (!holds_floats && levels[0] == levels[1]) {
            choose_levels(work, mask, values, path, levels);
        }
        const fw_heightmap_write_params params = {levels[0], levels[1],
                                                  fw_mask_describe(mask)->unit};
        job_begin_writing(work, path);
        written = job_end_writing(work, fw_heightmap_write(values, path, &params, error));
    }
    fw_heightmap_destroy(values);
    fw_mask_destroy(mask);
    return written;
}

static bool terrain(job *work, fw_error *error) {
    const char *path = option_value(&work->args, &output_option).text;
    const char *name = option_value(&work->args, &mask_option).text;
    const fw_mask_info *kind = name ? fw_mask_find(name, error) : NULL;
    if (!kind && !fw_format_check(work->args.operand, FW_READS_SCRIPT, NULL)) {
        if (!name) {
            fw_error_set(error, FW_ERROR_USAGE, "no mask is named; give one, as in --mask slope");
        }
        return false;
    }
    bool holds_floats = false;
    double levels[2] = {0, 0};
    settings parted = {0};
    bool ready = fw_format_check(work->args.operand, FW_READS_HEIGHTMAP | FW_READS_SCRIPT, error) &&
                 fw_heightmap_check_format(path, &holds_floats, error) &&
                 read_levels(work, holds_floats, levels, error) &&
                 part_settings(work, kind, &parted, error);
    work->input_params.settings = parted.of_input;
    work->input_params.for_masks = true;
    bool done = ready && check_input(work, kind, &parted, path, error) &&
                job_open_input(work, error) &&
                write_mask(work, &parted, path, holds_floats, levels, error);
    free(parted.of_input);
    return done;
}

static void list_masks(void) {
    printf("\nMasks, whose parameters -D sets and `fieldwork help NAME` lists:\n");
    for (size_t i = 0; fw_mask_at(i); i++) {
        if (fw_mask_at(i)->inputs == 0) {
            printf("  %-13s %s\n", fw_mask_at(i)->name, fw_mask_at(i)->help);
        }
    }
}

const command terrain_command = {
    .name = "terrain",
    .operand = "HEIGHTMAP",
    .summary = "Write a mask of a terrain, such as its slope or the flow of its water",
    .details = "A GeoTIFF gives a GeoTIFF in the same place. HEIGHTMAP may also be a script.\n",
    .print_details = list_masks,
    .options = (const option *const[]){&output_option, &mask_option, &levels_option, NULL},
    .run = terrain,
};
