/** The command line. An option is declared once, and its checks and its help come from that. */
#ifndef FW_APP_OPTIONS_H
#define FW_APP_OPTIONS_H

#include "fieldwork/param.h"

/** Lists of options are of pointers, and end with NULL. */
typedef struct option {
    /** Its name has the dashes. A boolean takes no value. A path is any text. */
    fw_param param;
    char letter;       /**< Of its short form, if it has one. */
    const char *shape; /**< Its value, as help shows it. A choice needs none. */
    bool output;       /**< It names a file to write, in which #### is the frame's number. */
} option;

/** The options that every command takes. */
extern const option setting_option, seed_option, script_limit_option, stats_option, quiet_option,
    help_option;
extern const option preset_option;
extern const option cache_option;
extern const option device_option;
extern const option *const common_options[];

typedef struct given_option {
    const option *which;
    fw_value value;
    char *own_text;      /**< What the value points to, if that is not one of the words. */
    const char *pattern; /**< An output's name as it was typed, with any ####. */
} given_option;

/** A parsed command line. It borrows the words. */
typedef struct arguments {
    const char **operands; /**< The words that are no option's. */
    size_t operand_count;
    const char *operand;   /**< The first of them or NULL; in a batch, the one in hand. */
    const char **settings; /**< Each -D, then NULL. */
    given_option *given;   /**< The other options in order, then zeros. */
} arguments;

/** Reads `words` against the `options` of `command` and the common ones. The caller clears
 *  `parsed`, also on failure. Unlike getopt_long() it takes no abbreviation, which a new option
 * could break. */
bool arguments_parse(arguments *parsed, const char *command, char *const *words,
                     const option *const *options, fw_error *error);
void arguments_clear(arguments *parsed);

/** Puts the settings of each --preset, in order, before those of -D. */
bool arguments_read_presets(arguments *parsed, fw_error *error);

bool options_include(const option *const *options, const option *which);

/** The last value that the option was given, or its default, or zeros. */
fw_value option_value(const arguments *parsed, const option *which);

/** An output's name as it was typed, with any ####. */
const char *option_pattern(const arguments *parsed, const option *which);

bool option_is_given(const arguments *parsed, const option *which);

/** For a boolean, which `--name=false` gives and leaves off. */
bool option_is_on(const arguments *parsed, const option *which);

/** The place of a choice among the option's `choices`. */
int option_choice(const arguments *parsed, const option *which);

/** Reads exactly `count` finite numbers, with one of `separators` between each two. */
bool parse_numbers(const char *text, const char *separators, double *numbers, size_t count);

/** Fails, saying that no `noun` has the wrong name, and what is nearest or else where to look. */
bool fail_unknown(const char *noun, const fw_spelling *spelling, const char *remedy,
                  fw_error *error);

#endif
