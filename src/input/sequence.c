/** Numbered files of data, as one input that moves. Each frame is opened as a plain file. */
#include "input/kind.h"

#include "base/error.h"
#include "base/memory.h"
#include "fieldwork/frames.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/** Defaults that follow a file's data, and so would flicker from one file to the next. */
static const char *const steadied[] = {"radius",      "blend",     "shadow",
                                       "shadow_step", "occlusion", "fog"};

struct fw_input_sequence {
    fw_sequence *files;
    fw_input_params params; /**< Its settings start with those that steady the look. */
    double frame;
    char *path; /**< Of that frame. */
    fw_arena arena;
};

void fw_input_sequence_destroy(fw_input_sequence *sequence) {
    if (sequence) {
        fw_sequence_destroy(sequence->files);
        free(sequence->path);
        fw_arena_clear(&sequence->arena);
        free(sequence);
    }
}

static off_t size_of(const fw_sequence *files, size_t index) {
    char *path = fw_path_for_frame(files->pattern, files->frames[index], NULL);
    struct stat about;
    off_t size = path && stat(path, &about) == 0 ? about.st_size : 0;
    free(path);
    return size;
}

/** The first file that is at least half as large as any, since an emitter starts with few points.
 */
static char *typical_path(const fw_sequence *files, fw_error *error) {
    off_t largest = 0;
    for (size_t i = 0; i < files->count; i++) {
        off_t size = size_of(files, i);
        largest = FW_MAX(largest, size);
    }
    size_t chosen = 0;
    while (chosen + 1 < files->count && 2 * size_of(files, chosen) < largest) {
        chosen++;
    }
    return fw_path_for_frame(files->pattern, files->frames[chosen], error);
}

bool fw_input_sequence_check(const char *pattern, const fw_input_params *params, fw_error *error) {
    fw_sequence *files = fw_sequence_list(pattern, error);
    char *path = files ? fw_path_for_frame(pattern, files->frames[0], error) : NULL;
    bool fine = path && fw_input_check(path, params, error);
    if (fine && fw_format_check(path, FW_READS_SCRIPT | FW_READS_SHADER, NULL)) {
        fine = fw_fail(error, FW_ERROR_USAGE,
                       "%s: only files of data make a sequence; give one that follows the time",
                       pattern);
    }
    free(path);
    fw_sequence_destroy(files);
    return fine;
}

static void tell_of_read(const fw_input_sequence *sequence, const char *path) {
    if (sequence->params.reads.say) {
        sequence->params.reads.say(sequence->params.reads.user, path);
    }
}

static bool settle_settings(fw_input_sequence *sequence, fw_error *error) {
    const char *const *given = sequence->params.settings;
    size_t count = 0;
    while (given && given[count]) {
        count++;
    }
    fw_arena *arena = &sequence->arena;
    const char **all = fw_arena_alloc(arena, FW_COUNT_OF(steadied) + count + 2, sizeof *all, error);
    char *path = all ? typical_path(sequence->files, error) : NULL;
    if (!path) {
        return false;
    }
    tell_of_read(sequence, path);
    // If this file has a fault, its own frame reports it.
    fw_input *typical = sequence->params.tables == FW_TABLES_ONLY
                            ? NULL
                            : fw_input_open(path, &sequence->params, NULL);
    free(path);
    const char **next = all;
    bool made = true;
    for (size_t i = 0; made && typical && typical->field && i < FW_COUNT_OF(steadied); i++) {
        fw_value value = fw_input_value(typical, steadied[i]);
        if (value.type == FW_TYPE_NUMBER && isfinite(value.number)) {
            char number[FW_NUMBER_TEXT_SIZE];
            char setting[2 * FW_NUMBER_TEXT_SIZE];
            fw_number_format(value.number, number);
            snprintf(setting, sizeof setting, "%s=%s", steadied[i], number);
            made = (*next++ = fw_arena_copy_text(arena, setting, error));
        }
    }
    fw_input_destroy(typical);
    // A floor under the lowest point would bob with it.
    *next++ = "floor=false";
    for (size_t i = 0; made && i < count; i++) {
        made = (*next++ = fw_arena_copy_text(arena, given[i], error));
    }
    sequence->params.settings = all;
    return made;
}

/** A small ball in the middle of `field`, less a larger one. */
static fw_field *nothing_within(const fw_field *field, fw_error *error) {
    fw_box box = fw_field_subject(field);
    fw_arg args[3] = {{"center", {.type = FW_TYPE_VECTOR}}, {"radius", {.type = FW_TYPE_NUMBER}}};
    for (int axis = 0; axis < 3; axis++) {
        args[0].value.vector[axis] = 0.5 * (box.min[axis] + box.max[axis]);
    }
    fw_field *balls[2];
    for (int i = 0; i < 2; i++) {
        args[1].value.number = (i + 1) * fw_field_feature_size(field);
        balls[i] = fw_field_create("sphere", args, NULL, error);
    }
    fw_field *nothing =
        balls[0] && balls[1] ? fw_field_combine("difference", balls, 2, NULL, NULL, error) : NULL;
    fw_field_destroy(balls[0]);
    fw_field_destroy(balls[1]);
    return nothing;
}

/** If `path` is a table with no rows: the typical frame's look, around nothing. */
static fw_input *open_blank(const fw_input_sequence *sequence, const char *path) {
    fw_table *table = fw_table_read(path, NULL, NULL);
    char *typical = table && fw_table_rows(table) == 0 ? typical_path(sequence->files, NULL) : NULL;
    fw_input *blank = typical ? fw_input_open(typical, &sequence->params, NULL) : NULL;
    free(typical);
    fw_field *nothing = blank && blank->field ? nothing_within(blank->field, NULL) : NULL;
    if (!nothing) {
        fw_input_destroy(blank);
        fw_table_destroy(table);
        return NULL;
    }
    fw_field_destroy(blank->field);
    blank->field = nothing;
    fw_input_drop_tables(blank);
    blank->table = table;
    fw_input_describe_tables(blank);
    return blank;
}

static bool set_time(fw_input *input, double time, fw_error *error) {
    fw_input_sequence *sequence = input->sequence;
    double frame = round(time * sequence->params.fps);
    frame = sequence->params.holds_frames ? fw_sequence_held(sequence->files, frame) : frame;
    if (frame == sequence->frame) {
        return true;
    }
    char *path = fw_sequence_check(sequence->files, frame, 1, error)
                     ? fw_path_for_frame(sequence->files->pattern, frame, error)
                     : NULL;
    fw_input *next = path ? fw_input_open(path, &sequence->params, error) : NULL;
    if (path && !next && sequence->params.blank_frames) {
        next = open_blank(sequence, path);
    }
    if (!next) {
        free(path);
        return false;
    }
    fw_input last = *input;
    *input = *next;
    *next = last;
    input->kind = last.kind;
    input->sequence = sequence;
    next->sequence = NULL;
    fw_input_destroy(next);
    free(sequence->path);
    sequence->path = path;
    sequence->frame = frame;
    size_t length = strlen(input->description);
    snprintf(input->description + length, sizeof input->description - length,
             ", in a sequence from %d to %d", sequence->files->frames[0],
             sequence->files->frames[sequence->files->count - 1]);
    return true;
}

static const char *path_read(const fw_input *input, size_t index) {
    return index == 0 ? input->sequence->path : NULL;
}

static const fw_input_kind sequence_kind = {
    .moves = fw_input_always_moves,
    .set_time = set_time,
    .path_read = path_read,
};

bool fw_input_sequence_open(fw_input *input, const char *pattern, const fw_input_params *params,
                            fw_error *error) {
    input->kind = &sequence_kind;
    fw_input_sequence *sequence = input->sequence = fw_alloc(1, sizeof *sequence, error);
    if (!sequence) {
        return false;
    }
    *sequence = (fw_input_sequence){.params = *params, .frame = NAN};
    sequence->params.fps = params->fps > 0 ? params->fps : FW_DEFAULT_FPS;
    sequence->params.include_paths = NULL;
    sequence->params.toys = false;
    return fw_input_sequence_check(pattern, params, error) &&
           (sequence->files = fw_sequence_list(pattern, error)) &&
           settle_settings(sequence, error) && set_time(input, params->time, error);
}
