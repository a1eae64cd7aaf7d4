/** `fieldwork help`, written from the tables of commands, options and nodes. */
#include "app/command.h"

#include <string.h>

enum {
    HELP_COLUMN = 26
};

/** Ends a line that is `printed` characters long with the parameter's help and default. */
static void print_explanation(int printed, const fw_param *param) {
    if (printed + 2 > HELP_COLUMN) {
        printf("\n");
        printed = 0;
    }
    size_t length = strlen(param->help);
    length -= length > 0 && param->help[length - 1] == '.';
    printf("%*s%.*s", HELP_COLUMN - printed, "", (int)length, param->help);
    if (param->fallback.type != FW_TYPE_NONE) {
        char fallback[128];
        fw_value_format(&param->fallback, fallback, sizeof fallback);
        printf(". Default: %s", fallback);
    }
    printf(".\n");
}

/** Prints what the parameter takes, and returns how many characters that was. */
static int print_shape(const fw_param *param, const char *shape) {
    int printed = shape ? printf(" %s", shape) : 0;
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        printed += printf("%c%s", choice == param->choices ? ' ' : '|', *choice);
    }
    return printed;
}

static void print_options(const char *heading, const option *const *options) {
    if (*options) {
        printf("\n%s:\n", heading);
    }
    for (; *options; options++) {
        const option *each = *options;
        int printed = each->letter ? printf("  -%c, ", each->letter) : printf("  ");
        printed += printf("%s", each->param.name);
        printed += print_shape(&each->param, each->shape);
        print_explanation(printed, &each->param);
    }
}

void command_print_help(const command *which) {
    printf("Usage: fieldwork %s %s", which->name, which->operand);
    for (const option *const *each = which->options; *each; each++) {
        if ((*each)->param.required && (*each)->letter) {
            printf(" -%c %s", (*each)->letter, (*each)->shape);
        } else if ((*each)->param.required) {
            printf(" %s %s", (*each)->param.name, (*each)->shape);
        }
    }
    printf(" [OPTIONS]\n\n%s.\n", which->summary);
    if (which->details) {
        printf("\n%s", which->details);
    }
    const option_list options = command_options(which);
    print_options("Options", options.items);
    print_options("Options of every command", common_options);
}

static void print_node(const fw_node_info *node) {
    printf("%s: %s\n\nParameters:\n", node->name, node->help);
    for (const fw_param *param = node->params; param->name; param++) {
        int printed = printf("  %s:", param->name);
        printed += print_shape(param, param->choices ? NULL : fw_type_name(param->type));
        printed += param->required ? printf(", required") : 0;
        print_explanation(printed, param);
    }
}

static void print_overview(void) {
    printf("Usage: fieldwork COMMAND [INPUT] [OPTIONS]\n\n"
           "Renders, bakes and queries distance fields. An INPUT is a file of spheres or a "
           "heightmap.\n\nCommands:\n");
    for (const command *const *each = commands; *each; each++) {
        printf("  %-11s %s.\n", (*each)->name, (*each)->summary);
    }
    printf("\nNodes:\n");
    for (size_t i = 0; fw_node_at(i); i++) {
        printf("  %-11s %s\n", fw_node_at(i)->name, fw_node_at(i)->help);
    }
    print_options("Options of every command", common_options);
    printf("\n`fieldwork help NAME` describes a command or a node, and `fieldwork --version` gives "
           "the version.\n");
}

static bool help(job *work, fw_error *error) {
    fw_spelling spelling = {.wrong = work->args.operand};
    if (!spelling.wrong) {
        print_overview();
        return true;
    }
    const command *named = command_find(&spelling);
    if (named) {
        command_print_help(named);
        return true;
    }
    for (size_t i = 0; fw_node_at(i); i++) {
        if (strcmp(fw_node_at(i)->name, spelling.wrong) == 0) {
            print_node(fw_node_at(i));
            return true;
        }
        fw_spelling_offer(&spelling, fw_node_at(i)->name);
    }
    return fail_unknown("command or node", &spelling, "`fieldwork help` lists them", error);
}

const command help_command = {
    .name = "help",
    .operand = "[NAME]",
    .summary = "Print the reference of a command or a node",
    .options = (const option *const[]){NULL},
    .run = help,
};
