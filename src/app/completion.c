#include "app/completion.h"

#include "app/command.h"

#include <string.h>

/** What can be offered after an option. */
typedef enum offer {
    TAKES_NO_VALUE,
    OFFER_NOTHING,
    OFFER_CHOICES,
    OFFER_FILES,
    OFFER_FOLDERS,
} offer;

/** A path is any text, so only its shape tells a file from a list of numbers. */
static offer offer_of(const option *which) {
    const char *shape = which->shape ? which->shape : "";
    if (which->param.type == FW_TYPE_BOOLEAN) {
        return TAKES_NO_VALUE;
    }
    if (which->param.choices) {
        return OFFER_CHOICES;
    }
    if (strcmp(shape, "FOLDER") == 0 || strcmp(shape, "DIR") == 0) {
        return OFFER_FOLDERS;
    }
    bool is_file = which->output || strncmp(shape, "FILE", 4) == 0 || strcmp(shape, "OUT") == 0 ||
                   strcmp(shape, "TABLE") == 0 || strcmp(shape, "MESH") == 0;
    return is_file ? OFFER_FILES : OFFER_NOTHING;
}

/** The command's own options, and the common ones that none of those hides. */
static option_list options_of(const command *which) {
    option_list list = command_options(which);
    for (const option *const *common = common_options; *common; common++) {
        const option *const *own = list.items;
        while (*own && strcmp((*own)->param.name, (*common)->param.name) != 0) {
            own++;
        }
        option_list_add(&list, (const option *const[]){*own ? NULL : *common, NULL});
    }
    return list;
}

static void print_choices(const option *which) {
    for (const char *const *choice = which->param.choices; *choice; choice++) {
        printf("%s%s", choice == which->param.choices ? "" : " ", *choice);
    }
}

static void print_command_names(void) {
    for (const command *const *each = commands; *each; each++) {
        printf("%s%s", each == commands ? "" : " ", (*each)->name);
    }
}

/** What `help` describes. */
static void print_topics(void) {
    print_command_names();
    for (size_t i = 0; fw_node_at(i); i++) {
        printf(" %s", fw_node_at(i)->name);
    }
    for (size_t i = 0; fw_part_at(i); i++) {
        printf(" %s", fw_part_at(i)->name);
    }
    for (size_t i = 0; fw_mask_at(i); i++) {
        printf(" %s", fw_mask_at(i)->name);
    }
}

/** For use between single quotes. Each of `special` gets a backslash. */
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'') {
            printf("'\\''");
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

/* bash */

static void print_bash_values(const option *which) {
    offer kind = offer_of(which);
    if (kind == TAKES_NO_VALUE) {
        return;
    }
    printf("        %s", which->param.name);
    if (which->letter) {
        printf(" | -%c", which->letter);
    }
    printf(") offer=%s", kind == OFFER_FILES ? "default" : kind == OFFER_FOLDERS ? "dirnames" : "");
    if (kind == OFFER_CHOICES) {
        printf(" words='");
        print_choices(which);
        printf("'");
    }
    printf(" ;;\n");
}

static void print_bash_command(const command *which) {
    const option_list options = options_of(which);
    printf("    %s)\n        case $before in\n", which->name);
    for (const option *const *each = options.items; *each; each++) {
        print_bash_values(*each);
    }
    printf("        *)\n            if [[ $word == -* ]]; then\n                words='");
    for (const option *const *each = options.items; *each; each++) {
        printf("%s ", (*each)->param.name);
    }
    printf("'\n            else\n                ");
    if (which == &help_command) {
        printf("words='");
        print_topics();
        printf("'");
    } else {
        printf("offer=default");
    }
    printf("\n            fi\n            ;;\n        esac\n        ;;\n");
}

void print_bash_completion(void) {
    printf("_fieldwork() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
           "    local words='' offer=''\n"
           "    # Bash makes three words of --name=value.\n"
           "    if [[ $word == = ]]; then\n"
           "        word=''\n"
           "    elif [[ $before == = ]]; then\n"
           "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    fi\n"
           "    case ${COMP_WORDS[1]} in\n");
    for (const command *const *each = commands; *each; each++) {
        print_bash_command(*each);
    }
    printf("    esac\n    if ((COMP_CWORD == 1)); then\n        offer='' words='");
    print_command_names();
    printf(" --help --version'\n"
           "    fi\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "    if [[ -n $offer ]]; then\n"
           "        compopt -o \"$offer\"\n"
           "    fi\n"
           "}\n"
           "complete -F _fieldwork fieldwork\n");
}

/* zsh */

/** `joint` is how _arguments spells the ways in which a value may follow the name. */
static void print_zsh_option(const option *which, const char *name, const char *joint) {
    offer kind = offer_of(which);
    printf(" \\\n        '*%s%s[", name, kind == TAKES_NO_VALUE ? "" : joint);
    print_quoted(which->param.help, "\\[]:");
    printf("]");
    if (kind != TAKES_NO_VALUE) {
        printf(":");
        print_quoted(which->shape ? which->shape : "choice", "\\:");
        printf(":%s", kind == OFFER_FILES     ? "_files"
                      : kind == OFFER_FOLDERS ? "_files -/"
                      : kind == OFFER_CHOICES ? "("
                                              : " ");
    }
    if (kind == OFFER_CHOICES) {
        print_choices(which);
        printf(")");
    }
    printf("'");
}

static void print_zsh_command(const command *which) {
    printf("%s)\n    _arguments -S", which->name);
    const option_list options = options_of(which);
    for (const option *const *each = options.items; *each; each++) {
        print_zsh_option(*each, (*each)->param.name, "=");
        if ((*each)->letter) {
            print_zsh_option(*each, (const char[]){'-', (*each)->letter, '\0'}, "+");
        }
    }
    if (which == &help_command) {
        printf(" \\\n        ':name:(");
        print_topics();
        printf(")'");
    } else {
        printf(" \\\n        '%s:input:_files'", strstr(which->operand, "...") ? "*" : "");
    }
    printf("\n    ;;\n");
}

void print_zsh_completion(void) {
    printf("#compdef fieldwork\n\nif ((CURRENT == 2)); then\n    local -a first=(\n");
    for (const command *const *each = commands; *each; each++) {
        printf("        '%s:", (*each)->name);
        print_quoted((*each)->summary, "\\");
        printf("'\n");
    }
    printf("        '--help:List the commands' '--version:Print the version'\n"
           "    )\n    _describe command first\n    return\nfi\n\n"
           "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (const command *const *each = commands; *each; each++) {
        print_zsh_command(*each);
    }
    printf("esac\n");
}

/* fish */

static void print_fish_option(const command *owner, const option *which) {
    printf("complete -c fieldwork -n '__fieldwork_runs %s' -l %s", owner->name,
           which->param.name + strlen("--"));
    if (which->letter) {
        printf(" -s %c", which->letter);
    }
    offer kind = offer_of(which);
    printf("%s", kind == TAKES_NO_VALUE ? "" : kind == OFFER_FILES ? " -r -F" : " -x");
    if (kind == OFFER_FOLDERS) {
        printf(" -a '(__fish_complete_directories)'");
    } else if (kind == OFFER_CHOICES) {
        printf(" -a '");
        print_choices(which);
        printf("'");
    }
    printf(" -d '");
    print_quoted(which->param.help, "\\");
    printf("'\n");
}

void print_fish_completion(void) {
    printf("function __fieldwork_runs\n"
           "    set -l words (commandline -opc)\n"
           "    test \"$words[2]\" = \"$argv[1]\"\n"
           "end\n\n"
           "complete -c fieldwork -n __fieldwork_runs -l help -d 'List the commands'\n"
           "complete -c fieldwork -n __fieldwork_runs -l version -d 'Print the version'\n"
           "complete -c fieldwork -n '__fieldwork_runs help' -f -a '");
    print_topics();
    printf("'\n");
    for (const command *const *each = commands; *each; each++) {
        printf("\ncomplete -c fieldwork -n __fieldwork_runs -f -a %s -d '", (*each)->name);
        print_quoted((*each)->summary, "\\");
        printf("'\n");
        const option_list options = options_of(*each);
        for (const option *const *own = options.items; *own; own++) {
            print_fish_option(*each, *own);
        }
    }
}
