#include "app/options.h"

#include "app/shader_options.h"
#include "app/shortage.h"
#include "fieldwork/preset.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option setting_option = {
    {"--define", FW_TYPE_PATH, .help = "Set a parameter of the input; `info INPUT` lists them"},
    .letter = 'D',
    .shape = "NAME=VALUE",
};
const option preset_option = {
    {"--preset", FW_TYPE_PATH, .help = "Set parameters from a file, as `view` saves one; -D wins"},
    .shape = "FILE.json",
};
const option seed_option = {
    {"--seed",
     FW_TYPE_INTEGER,
     {FW_TYPE_INTEGER, .number = 0},
     .max = UINT32_MAX,
     .help = "The seed of all that is random"},
    .shape = "N",
};
const option script_limit_option = {
    {"--script-limit",
     FW_TYPE_NUMBER,
     {FW_TYPE_NUMBER, .number = 1},
     .min = 0.001,
     .max = 1e6,
     .help = "Multiply a script's limits on instructions, time and memory"},
    .shape = "F",
};
const option stats_option = {
    {"--stats", FW_TYPE_PATH, .help = "Write seconds per stage, peak memory and counts of work"},
    .shape = "FILE.json",
    .output = true,
};
const option quiet_option = {
    {"--quiet", FW_TYPE_BOOLEAN, .help = "Print only errors: no notes, and no progress"},
    .letter = 'q',
};
const option help_option = {
    {"--help", FW_TYPE_BOOLEAN, .help = "Print the command's reference"},
    .letter = 'h',
};

const option cache_option = {
    {"--cache", FW_TYPE_PATH,
     .help = "A folder that keeps each frame of a simulation, so that later runs need not step"},
    .shape = "FOLDER",
};

const option device_option = {
    {"--device", FW_TYPE_PATH,
     .help = "The card to run on: its number, as `info` lists them, or \"software\""},
    .shape = "N",
};

const option *const common_options[] = {
    &setting_option,       &preset_option, &include_option,      &field_option, &media_option,
    &shader_bounds_option, &seed_option,   &script_limit_option, &cache_option, &device_option,
    &stats_option,         &quiet_option,  &help_option,         NULL};

bool fail_unknown(const char *noun, const fw_spelling *spelling, const char *remedy,
                  fw_error *error) {
    if (spelling->nearest) {
        fw_error_set(error, FW_ERROR_USAGE, "no %s is called \"%.80s\"; did you mean \"%s\"?", noun,
                     spelling->wrong, spelling->nearest);
    } else {
        fw_error_set(error, FW_ERROR_USAGE, "no %s is called \"%.80s\"; %s", noun, spelling->wrong,
                     remedy);
    }
    return false;
}

/** The option that `word` starts with. `*attached` is the value in `--name=VALUE` or `-xVALUE`. */
static const option *find_option(const char *word, const option *const *options,
                                 const char **attached, fw_error *error) {
    size_t length = strcspn(word, "=");
    char name[96];
    snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name), word);
    fw_spelling spelling = {.wrong = name + strspn(name, "-")};
    const option *nearest = NULL;
    const option *lettered = NULL;
    const option *const *lists[] = {options, common_options};
    for (int list = 0; list < 2; list++) {
        for (const option *const *each = lists[list]; *each; each++) {
            const char *known = (*each)->param.name;
            if (strcmp(known, name) == 0) {
                *attached = word[length] ? word + length + 1 : NULL;
                return *each;
            }
            lettered = (*each)->letter == word[1] ? *each : lettered;
            // Without the dashes, which would make any two short names look alike.
            fw_spelling_offer(&spelling, known + 2);
            nearest = spelling.nearest == known + 2 ? *each : nearest;
        }
    }
    // "-output" is a slip for "--output", and not "-o utput".
    bool lost_a_dash = nearest && spelling.edits == 0;
    if (lettered && !lost_a_dash) {
        *attached = word[2] ? word + 2 : NULL;
        return lettered;
    }
    fail_unknown("option", &(fw_spelling){name, nearest ? nearest->param.name : NULL, 0},
                 "--help lists them, and -D NAME=VALUE sets a parameter of the input", error);
    return NULL;
}

/** Reads the option at `*words`, and leaves `*words` at the last word that it took. */
static bool parse_option(char *const **words, const option *const *options, given_option *given,
                         fw_error *error) {
    const char *text = NULL;
    given->which = find_option(**words, options, &text, error);
    if (!given->which) {
        return false;
    }
    const fw_param *param = &given->which->param;
    const char *next = (*words)[1];
    if (!text && param->type == FW_TYPE_BOOLEAN) {
        text = "true";
    } else if (!text && next && strncmp(next, "--", 2) != 0) {
        // One dash may start a value: a negative number, or "-" for standard output.
        text = *++*words;
    }
    if (!text || !*text) {
        fw_error_set(error, FW_ERROR_USAGE, "%s has no value; give %s", param->name,
                     given->which->shape ? given->which->shape : "one that --help lists");
        return false;
    }
    return fw_param_parse(param, text, &given->value, error);
}

static bool check_required(const arguments *parsed, const option *const *options, fw_error *error) {
    for (; *options; options++) {
        const option *each = *options;
        if (each->param.required && option_value(parsed, each).type == FW_TYPE_NONE) {
            const char letter[] = {'-', each->letter, '\0'};
            const char *name = each->letter ? letter : each->param.name;
            fw_error_set(error, FW_ERROR_USAGE, "%s is missing; add %s %s", each->param.name, name,
                         each->shape);
            return false;
        }
    }
    return true;
}

/** People expect these on any long job, so a command that lacks one says so plainly. */
static void explain_long_job_option(const char *command, const char *word,
                                    const option *const *options, fw_error *error) {
    int length = (int)strcspn(word, "=");
    char name[16];
    snprintf(name, sizeof name, "%.*s", length, word);
    while (*options && strcmp((*options)->param.name, name) != 0) {
        options++;
    }
    if (strcmp(name, "--shard") == 0 && strcmp(command, "sim") == 0) {
        fw_error_set(
            error, FW_ERROR_USAGE,
            "each step of a simulation needs the one before, so it cannot take --shard; run "
            "it whole, and split the `render` or `bake` of its frames");
    } else if (!*options && (strcmp(name, "--shard") == 0 || strcmp(name, "--resume") == 0)) {
        fw_error_set(error, FW_ERROR_USAGE, "%s is not supported by %s; leave it out", name,
                     command);
    }
}

bool arguments_parse(arguments *parsed, const char *command, char *const *words,
                     const option *const *options, fw_error *error) {
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    *parsed = (arguments){.operands = calloc(count + 1, sizeof(const char *)),
                          .settings = calloc(count + 1, sizeof(const char *)),
                          .given = calloc(count + 1, sizeof(given_option))};
    if (!parsed->operands || !parsed->settings || !parsed->given) {
        return fail_for_memory(error);
    }
    const char **setting = parsed->settings;
    given_option *given = parsed->given;
    for (bool options_ended = false; *words; words++) {
        const char *word = *words;
        given_option found = {0};
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            parsed->operands[parsed->operand_count++] = word;
            parsed->operand = parsed->operands[0];
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!parse_option(&words, options, &found, error)) {
            explain_long_job_option(command, word, options, error);
            return false;
        } else if (found.which == &setting_option) {
            *setting++ = found.value.text;
        } else {
            *given++ = found;
        }
    }
    return option_is_on(parsed, &help_option) || check_required(parsed, options, error);
}

static size_t count_texts(const char *const *texts) {
    size_t count = 0;
    while (texts[count]) {
        count++;
    }
    return count;
}

bool arguments_read_presets(arguments *parsed, fw_error *error) {
    size_t place = 0;
    for (given_option *given = parsed->given; given->which; given++) {
        if (given->which != &preset_option) {
            continue;
        }
        char **read = fw_preset_read(given->value.text, error);
        if (!read) {
            return false;
        }
        given->own_text = (char *)read;
        size_t count = count_texts((const char *const *)read);
        size_t after = count_texts(parsed->settings + place) + 1;
        const char **all = realloc(parsed->settings, (place + count + after) * sizeof *all);
        if (!all) {
            return fail_for_memory(error);
        }
        memmove(all + place + count, all + place, after * sizeof *all);
        memcpy(all + place, read, count * sizeof *all);
        parsed->settings = all;
        place += count;
    }
    return true;
}

void arguments_clear(arguments *parsed) {
    for (given_option *given = parsed->given; given && given->which; given++) {
        free(given->own_text);
    }
    free(parsed->operands);
    free(parsed->settings);
    free(parsed->given);
    *parsed = (arguments){0};
}

bool options_include(const option *const *options, const option *which) {
    while (*options && *options != which) {
        options++;
    }
    return *options != NULL;
}

fw_value option_value(const arguments *parsed, const option *which) {
    fw_value value = which->param.fallback;
    for (const given_option *given = parsed->given; given->which; given++) {
        value = given->which == which ? given->value : value;
    }
    return value;
}

const char *option_pattern(const arguments *parsed, const option *which) {
    const char *pattern = NULL;
    for (const given_option *given = parsed->given; given->which; given++) {
        pattern = given->which == which ? given->pattern : pattern;
    }
    return pattern;
}

bool option_is_given(const arguments *parsed, const option *which) {
    const given_option *given = parsed->given;
    while (given && given->which && given->which != which) {
        given++;
    }
    return given && given->which;
}

bool option_is_on(const arguments *parsed, const option *which) {
    return option_value(parsed, which).number != 0;
}

int option_choice(const arguments *parsed, const option *which) {
    const char *chosen = option_value(parsed, which).text;
    int index = 0;
    while (chosen && strcmp(which->param.choices[index], chosen) != 0) {
        index++;
    }
    return index;
}

bool parse_numbers(const char *text, const char *separators, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, separators);
        bool last = text[length] == '\0';
        if (last != (i + 1 == count) || !fw_number_parse(text, length, &numbers[i]) ||
            !isfinite(numbers[i])) {
            return false;
        }
        text += length + 1;
    }
    return true;
}
