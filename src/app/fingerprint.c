#include "app/fingerprint.h"

#include "app/place_biome.h"
#include "app/split.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/** These say where and how fast, and not what. The files that they lead to count as input. */
static bool shapes_result(const option *which) {
    const option *const others[] = {&shard_option,
                                    &parts_option,
                                    &resume_option,
                                    &frames_option,
                                    &quiet_option,
                                    &device_option,
                                    &cache_option,
                                    &preset_option,
                                    &include_option,
                                    &media_option,
                                    &script_limit_option,
                                    &layers_option,
                                    NULL};
    return !which->output && !options_include(others, which);
}

/** One option or setting. Of several with one name, the last counts. */
typedef struct choice {
    const char *prefix, *name;
    int name_length;
    const char *text; /**< NULL for a number. */
    double number;
    size_t turn;
} choice;

static int by_name(const choice *a, const choice *b) {
    int order =
        strncmp(a->name, b->name,
                (size_t)(a->name_length < b->name_length ? a->name_length : b->name_length));
    return order ? order : a->name_length - b->name_length;
}

static int by_name_and_turn(const void *first, const void *second) {
    const choice *a = first;
    const choice *b = second;
    return by_name(a, b) ? by_name(a, b) : (a->turn > b->turn) - (a->turn < b->turn);
}

static const char *text_of(fw_value value) {
    return value.type == FW_TYPE_CHOICE || value.type == FW_TYPE_PATH || value.type == FW_TYPE_TEXT
               ? value.text
               : NULL;
}

static bool is_default(const arguments *args, const option *which) {
    fw_value value = option_value(args, which);
    const fw_value *fallback = &which->param.fallback;
    if (fallback->type == FW_TYPE_NONE) {
        return false;
    }
    return text_of(value) && text_of(*fallback) ? strcmp(value.text, fallback->text) == 0
                                                : value.number == fallback->number;
}

/** The caller frees them. */
static choice *list_choices(const arguments *args, size_t *count) {
    size_t most = 1;
    for (const given_option *given = args->given; given->which; given++) {
        most++;
    }
    for (const char **setting = args->settings; *setting; setting++) {
        most++;
    }
    choice *all = calloc(most, sizeof *all);
    *count = 0;
    for (const given_option *given = args->given; all && given->which; given++) {
        const char *name = given->which->param.name;
        if (shapes_result(given->which) && !is_default(args, given->which)) {
            all[*count] = (choice){
                "", name, (int)strlen(name), text_of(given->value), given->value.number, *count};
            ++*count;
        }
    }
    for (const char **setting = args->settings; all && *setting; setting++, ++*count) {
        size_t length = strcspn(*setting, "=");
        all[*count] =
            (choice){"-D ", *setting, (int)length, *setting + length + ((*setting)[length] != '\0'),
                     0,     *count};
    }
    if (all) {
        qsort(all, *count, sizeof *all, by_name_and_turn);
    }
    return all;
}

char *describe_options(const job *work, const char *more, fw_digest *input) {
    size_t count;
    choice *all = list_choices(&work->args, &count);
    char *text = NULL;
    size_t size;
    FILE *lines = all ? open_memstream(&text, &size) : NULL;
    for (const choice *each = all; lines && each < all + count; each++) {
        if (each + 1 < all + count && by_name(each, each + 1) == 0) {
            continue;
        }
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(each->number, number);
        fprintf(lines, "%s%.*s=%s\n", each->prefix, each->name_length, each->name,
                each->text ? each->text : number);
        struct stat about;
        if (each->text && stat(each->text, &about) == 0 && S_ISREG(about.st_mode)) {
            *input = fw_digest_file(*input, each->text);
        }
    }
    free(all);
    if (lines) {
        fputs(more ? more : "", lines);
    }
    if (!lines || fclose(lines) != 0) {
        free(text);
        return NULL;
    }
    return text;
}

/** Of a sequence, only the file that its defaults come from is common to all its frames. */
fw_digest digest_input(const job *work) {
    const char *operand = work->args.operand;
    if (!work->input) {
        return 0;
    }
    fw_digest digest = 0;
    if (work->sequence || fw_path_is_sequence(operand)) {
        digest = fw_digest_file(digest, work->split.last_read);
        char *only =
            work->frames.count == 1 ? fw_path_for_frame(operand, work->frames.first, NULL) : NULL;
        digest = only ? fw_digest_file(digest, only) : digest;
        free(only);
        return digest;
    }
    digest = fw_digest_file(digest, operand);
    for (size_t i = 0; fw_input_path_read(work->input, i); i++) {
        digest = fw_digest_file(digest, fw_input_path_read(work->input, i));
    }
    return digest;
}

void describe_source(const job *work, const char *input, char source[PATH_MAX]) {
    const char *media = work->input_params.media_folder;
    fw_digest folders = media ? fw_digest_text(0, media) : 0;
    for (const char *const *folder = work->include_paths; *folder; folder++) {
        folders = fw_digest_text(folders, *folder);
    }
    snprintf(source, PATH_MAX, "%016" PRIx64 " %s", folders, input);
}
