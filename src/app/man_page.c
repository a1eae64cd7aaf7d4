#include "app/man_page.h"

#include "app/command.h"

#include <string.h>

static const char description[] =
    ".SH DESCRIPTION\n"
    "Renders, bakes and queries distance fields, and places points and particles on them.\n"
    "An INPUT is a Lua script, a shader, or a file of spheres, a heightmap, a mesh or a volume.\n"
    "The extension of a file picks its format.\n"
    ".PP\n"
    "Space is right-handed, with +Y up, in metres and degrees. A distance is negative inside.\n"
    "It needs OpenGL 4.3, for which Mesa's software rasteriser will do. Only\n"
    ".B view\n"
    "needs a display.\n";

static const char ending[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone.\n"
    ".TP\n1\nThe input or the run failed.\n"
    ".TP\n2\nWrong usage.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B FIELDWORK_DEVICE\nThe default of\n.BR \\-\\-device .\n"
    ".TP\n.B FIELDWORK_THREADS\nThe number of the library's own threads.\n"
    ".SH EXAMPLES\n"
    ".EX\n"
    "fieldwork render drops.csv \\-o drops.png \\-D radius=0.025\n"
    "fieldwork bake statue.glb \\-o statue.vdb \\-\\-size 256\n"
    "fieldwork query hill.tif \\-\\-points huts.csv \\-\\-op drop \\-o placed.csv\n"
    ".EE\n"
    ".SH SEE ALSO\n"
    ".B fieldwork help\n"
    "lists the nodes of scripts, and names the folder of the examples. The whole manual is in\n"
    ".I share/doc/fieldwork\n"
    "under the same prefix as this page.\n";

/** Prints text so that roff takes none of it for a request, an escape or typography. */
static void print_plain(const char *text, size_t length) {
    if (text[0] == '.') {
        fputs("\\&", stdout);
    }
    for (size_t i = 0; i < length; i++) {
        const char *escape = text[i] == '\\'   ? "\\e"
                             : text[i] == '-'  ? "\\-"
                             : text[i] == '\'' ? "\\(aq"
                             : text[i] == '`'  ? "\\(ga"
                                               : NULL;
        printf("%.*s", escape ? (int)strlen(escape) : 1, escape ? escape : text + i);
    }
}

static void print_in_font(const char *before, char font, const char *text) {
    printf("%s\\f%c", before, font);
    print_plain(text, strlen(text));
    printf("\\fR");
}

static void print_sentence(const char *text) {
    size_t length = strlen(text);
    print_plain(text, length - (length > 0 && text[length - 1] == '.'));
    printf(".\n");
}

static void print_option(const option *which) {
    const fw_param *param = &which->param;
    printf(".TP\n");
    if (which->letter) {
        printf("\\fB\\-%c\\fR, ", which->letter);
    }
    print_in_font("", 'B', param->name);
    if (which->shape) {
        print_in_font(" ", 'I', which->shape);
    }
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        print_in_font(choice == param->choices ? " " : "|\\:", 'B', *choice);
    }
    printf("\n");
    print_sentence(param->help);
    if (param->fallback.type != FW_TYPE_NONE) {
        char fallback[128];
        fw_value_format(&param->fallback, fallback, sizeof fallback);
        printf("Default: ");
        print_sentence(fallback);
    }
}

static void print_usage(const command *which) {
    print_in_font("\\fBfieldwork\\fR ", 'B', which->name);
    print_in_font(" ", 'I', which->operand);
    for (const option *const *each = which->options; *each; each++) {
        if ((*each)->param.required) {
            const char letter[] = {'-', (*each)->letter, '\0'};
            print_in_font(" ", 'B', (*each)->letter ? letter : (*each)->param.name);
            print_in_font(" ", 'I', (*each)->shape);
        }
    }
    printf(" [\\fIOPTIONS\\fR]\n");
}

static void print_command(const command *which) {
    printf(".SS %s\n", which->name);
    print_sentence(which->summary);
    bool starts_sentence = true;
    for (const char *line = which->details; line && *line;) {
        size_t length = strcspn(line, "\n");
        printf("%s", line == which->details ? ".PP\n" : starts_sentence ? ".br\n" : "");
        print_plain(line, length);
        printf("\n");
        starts_sentence = length > 0 && line[length - 1] == '.';
        line += length + (line[length] == '\n');
    }
    if (which->print_details) {
        printf(".PP\n.B fieldwork help %s\nlists more.\n", which->name);
    }
    const option_list options = command_options(which);
    for (const option *const *each = options.items; *each; each++) {
        print_option(*each);
    }
}

void print_man_page(void) {
    printf(".TH FIELDWORK 1 \"\" \"fieldwork %s\" \"User Commands\"\n.nh\n.ad l\n"
           ".SH NAME\nfieldwork \\- render, bake and query distance fields\n.SH SYNOPSIS\n",
           fw_version());
    for (const command *const *each = commands; *each; each++) {
        print_usage(*each);
        printf(".br\n");
    }
    printf(".B fieldwork \\-\\-version\n%s.SH COMMANDS\n", description);
    for (const command *const *each = commands; *each; each++) {
        print_command(*each);
    }
    printf(".SH OPTIONS\nEvery command takes these.\n");
    for (const option *const *each = common_options; *each; each++) {
        print_option(*each);
    }
    fputs(ending, stdout);
}
