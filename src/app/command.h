/** The table of commands. A command is one file that defines one, and a line in command.c. */
#ifndef FW_APP_COMMAND_H
#define FW_APP_COMMAND_H

#include "app/job.h"

enum {
    MAX_OPTIONS = 64
};

typedef struct option_list {
    const option *items[MAX_OPTIONS + 1];
} option_list;

/** Appends each of `options` that the list lacks. */
void option_list_add(option_list *list, const option *const *options);

typedef struct command {
    const char *name;
    const char *operand; /**< As help shows it. In brackets, it is optional; with dots, many. */
    const char *summary; /**< One line. */
    const char *details; /**< Whole lines for its reference, or NULL. */
    void (*print_details)(void); /**< Any that come from a registry. */
    const option *const *options;
    void (*add_options)(option_list *list); /**< Those of its modes, if it has any. */
    bool (*run)(job *work, fw_error *error);
} command;

extern const command view_command, render_command, bake_command, query_command, terrain_command,
    place_command, info_command, help_command;
extern const command sim_command;

extern const command export_command, merge_command;

/** In the order that help lists them, then NULL. */
extern const command *const commands[];

/** The command called `spelling->wrong`, or NULL. Offers the name of each to `spelling`. */
const command *command_find(fw_spelling *spelling);

/** The command's options, then NULL. */
option_list command_options(const command *which);

/** Prints the command's reference. */
void command_print_help(const command *which);

#endif
