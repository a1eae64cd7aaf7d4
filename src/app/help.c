/** `fieldwork help`, written from the tables of commands, options and nodes. */
#include "app/assets.h"
#include "app/command.h"
#include "app/completion.h"
#include "app/man_page.h"

#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 26
};

enum {
    AS_MAN = FW_REFERENCE_LUALS + 1,
    AS_BASH,
    AS_ZSH,
    AS_FISH,
};

/** The choices are in the order of fw_reference_format, and then of the above. */
static const option as_option = {
    .param = {"--as", FW_TYPE_CHOICE,
              .choices =
                  (const char *const[]){"markdown", "luals", "man", "bash", "zsh", "fish", NULL},
              .help = "Print all that scripts can call, as a page or as an editor's definitions; "
                      "the man page; or a shell's completions"},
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
    if (which->print_details) {
        which->print_details();
    }
    const option_list options = command_options(which);
    print_options("Options", options.items);
    print_options("Options of every command", common_options);
}

static void print_param(const fw_param *param) {
    int printed = printf("  %s:", param->name);
    printed += print_shape(param, param->choices ? NULL : fw_type_name(param->type));
    printed += param->required ? printf(", required") : 0;
    print_explanation(printed, param);
}

static void print_node(const fw_node_info *node) {
    printf("%s: %s\n\nIn a script:\n  %s{ %sNAME = VALUE, ... }\n", node->name, node->help,
           node->name,
           node->max_children > 1    ? "FIELD, FIELD, "
           : node->max_children == 1 ? "FIELD, "
                                     : "");
    if (node->max_children > 0) {
        printf("  FIELD:%s{ %sNAME = VALUE, ... }\n", node->name,
               node->max_children > 1 ? "FIELD, " : "");
    }
    if (node->params->name) {
        printf("A lone value with no name is `%s`.\n", node->params->name);
    }
    printf("\nParameters:\n");
    for (const fw_param *param = node->params; param->name; param++) {
        if (fw_script_can_set(node, param)) {
            print_param(param);
        }
    }
    if (!fw_params_find(node->params, "colour", NULL)) {
        print_explanation(printf("  colour: colour"), &(fw_param){.help = "Paints it"});
    }
}

static void print_mask(const fw_mask_info *mask) {
    printf("The mask %s: %s\n\nIn a script:\n", mask->name, mask->help);
    if (mask->inputs == 0) {
        printf("  LAND:mask(\"%s\", { NAME = VALUE, ... })\n", mask->name);
    } else {
        printf("  MASK:%s(%s%s)\n", mask->name,
               mask->inputs > 2   ? "MASK, MASK"
               : mask->inputs > 1 ? "MASK"
                                  : "",
               mask->params->name ? "{ NAME = VALUE, ... }" : "");
    }
    printf("%s", mask->params->name ? "\nParameters:\n" : "");
    for (const fw_param *param = mask->params; param->name; param++) {
        print_param(param);
    }
}

static void print_part(const fw_node_info *part) {
    printf("%s: %s\n\nIn a simulation:\n  %s{ %s%sNAME = VALUE, ... }\n", part->name, part->help,
           part->name, part->min_children > 0 ? "FIELD, " : "",
           strcmp(part->group, "event") == 0        ? "ACTION, ACTION, "
           : strcmp(part->group, "simulation") == 0 ? "PART, PART, "
                                                    : "");
    printf("Any value or field may be a function of time.\n%s",
           part->params->name ? "\nParameters:\n" : "");
    for (const fw_param *param = part->params; param->name; param++) {
        if (fw_script_can_set(part, param)) {
            print_param(param);
        }
    }
}

/** Prints nothing for any other name. */
static void print_biome_section(const char *name, bool is_inner) {
    for (size_t i = 0; fw_biome_section_at(i); i++) {
        const fw_biome_section *section = fw_biome_section_at(i);
        if (strcmp(section->name, name) != 0) {
            continue;
        }
        printf("\n%s%s%s\n", is_inner ? name : "", is_inner ? ": " : "", section->help);
        const fw_biome_setting *each;
        for (each = section->settings; each->param.name; each++) {
            char takes[64];
            if (each->form == FW_SETTING_VALUE) {
                print_param(&each->param);
            } else {
                print_explanation(
                    printf("  %s: %s", each->param.name, fw_biome_setting_takes(each, takes)),
                    &each->param);
            }
        }
        for (each = section->settings; each->param.name; each++) {
            if (each->section) {
                print_biome_section(each->section->name, true);
            }
        }
    }
}

static bool print_reference(const job *work, fw_error *error) {
    if (work->args.operand) {
        fw_error_set(error, FW_ERROR_USAGE,
                     "--as prints every node or command; leave out \"%.80s\"", work->args.operand);
        return false;
    }
    static void (*const printers[])(void) = {
        [AS_MAN] = print_man_page,
        [AS_BASH] = print_bash_completion,
        [AS_ZSH] = print_zsh_completion,
        [AS_FISH] = print_fish_completion,
    };
    int form = option_choice(&work->args, &as_option);
    if (printers[form]) {
        printers[form]();
        return true;
    }
    char *text = fw_script_reference((fw_reference_format)form, error);
    bool made = text != NULL;
    if (made) {
        fputs(text, stdout);
    }
    free(text);
    return made;
}

static void print_overview(void) {
    printf("Usage: fieldwork COMMAND [INPUT] [OPTIONS]\n\n"
           "Renders, bakes and queries distance fields. An INPUT is a Lua script, a shader, or\n"
           "a file of spheres, a heightmap, a mesh or a volume.\n\nCommands:\n");
    for (const command *const *each = commands; *each; each++) {
        printf("  %-11s %s.\n", (*each)->name, (*each)->summary);
    }
    printf("\nNodes:\n");
    for (size_t i = 0; fw_node_at(i); i++) {
        printf("  %-21s %s\n", fw_node_at(i)->name, fw_node_at(i)->help);
    }
    printf("\nParts of a simulation:\n ");
    for (size_t i = 0; fw_part_at(i); i++) {
        printf(" %s", fw_part_at(i)->name);
    }
    printf("\n\nOther functions of scripts:\n ");
    for (size_t i = 0; fw_script_function_at(i); i++) {
        printf(" %s", fw_script_function_at(i)->name);
    }
    printf("\n");
    print_options("Options of every command", common_options);
    printf("\n`fieldwork help NAME` describes a command or a node, and `fieldwork --version` gives "
           "the version.\n");
    char assets[PATH_MAX];
    if (find_assets(assets)) {
        printf("The examples are in %s\n", assets);
    }
}

/** Counts an entry that has the name. A command, a node and a mask may share one. */
static bool is_next(fw_spelling *spelling, const char *name, int *found) {
    if (strcmp(name, spelling->wrong) != 0) {
        fw_spelling_offer(spelling, name);
        return false;
    }
    printf("%s", (*found)++ ? "\n" : "");
    return true;
}

static bool help(job *work, fw_error *error) {
    fw_spelling spelling = {.wrong = work->args.operand};
    if (option_is_given(&work->args, &as_option)) {
        return print_reference(work, error);
    }
    if (!spelling.wrong) {
        print_overview();
        return true;
    }
    const command *named = command_find(&spelling);
    int found = named != NULL;
    if (named) {
        command_print_help(named);
    }
    for (size_t i = 0; fw_node_at(i); i++) {
        if (is_next(&spelling, fw_node_at(i)->name, &found)) {
            print_node(fw_node_at(i));
        }
    }
    for (size_t i = 0; fw_part_at(i); i++) {
        if (is_next(&spelling, fw_part_at(i)->name, &found)) {
            print_part(fw_part_at(i));
        }
    }
    for (size_t i = 0; fw_script_function_at(i); i++) {
        const fw_script_function_info *function = fw_script_function_at(i);
        if (is_next(&spelling, function->name, &found)) {
            printf("%s(%s) -> %s\n\n%s\n", function->name, function->arguments, function->result,
                   function->help);
            print_biome_section(function->name, false);
        }
    }
    for (size_t i = 0; fw_mask_at(i); i++) {
        if (is_next(&spelling, fw_mask_at(i)->name, &found)) {
            print_mask(fw_mask_at(i));
        }
    }
    return found > 0 ||
           fail_unknown("command or node", &spelling, "`fieldwork help` lists them", error);
}

const command help_command = {
    .name = "help",
    .operand = "[NAME]",
    .summary = "Print the reference of a command or a node",
    .options = (const option *const[]){&as_option, NULL},
    .run = help,
};
