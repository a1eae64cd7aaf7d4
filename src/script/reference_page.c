/** The reference as Markdown: docs/nodes.md. */
#include "script/reference.h"

#include "base/memory.h"
#include "fieldwork/biome.h"
#include "fieldwork/noise.h"
#include "fieldwork/terrain.h"

#include <string.h>

static const struct group {
    const char *name, *heading;
} groups[] = {
    {"shape", "Shapes"},      {"2d", "2D shapes"},    {"data", "Leaves from data"},
    {"combine", "Combining"}, {"change", "Changing"},
};

#define TABLE_HEADER "| Parameter | Takes | Default | Means |\n|---|---|---|---|\n"

static void write_cell(fw_text *text, const char *words) {
    for (; *words; words++) {
        fw_text_printf(text, strchr("|<", *words) ? "\\%c" : "%c", *words);
    }
}

/** Limits that only keep numbers finite are left out. */
static void write_range(fw_text *text, const fw_param *param) {
    const double vast = 1e9;
    if (param->min > -vast) {
        fw_text_printf(text, param->above_min ? " above " : " from ");
        fw_text_printf(text, "%.7g", param->min);
    }
    if (param->max < vast) {
        fw_text_printf(text, " up to ");
        fw_text_printf(text, "%.7g", param->max);
    }
}

static void write_param_row(fw_text *text, const fw_param *param) {
    fw_text_printf(text, "| `%s` | ", param->name);
    for (const char *const *choice = param->choices; choice && *choice; choice++) {
        fw_text_printf(text, "%s`\"%s\"`", choice == param->choices ? "" : ", ", *choice);
    }
    if (!param->choices) {
        fw_text_printf(text, "%s",
                       param->type == FW_TYPE_TABLE ? "points" : fw_type_name(param->type));
    }
    if (param->type == FW_TYPE_NUMBER || param->type == FW_TYPE_INTEGER ||
        param->type == FW_TYPE_VECTOR) {
        write_range(text, param);
    }
    fw_text_printf(text, " | %s", param->required ? "required " : "");
    if (param->fallback.type != FW_TYPE_NONE) {
        fw_text_printf(text, "`");
        fw_reference_write_value(text, &param->fallback);
        fw_text_printf(text, "` ");
    }
    fw_text_printf(text, "| ");
    write_cell(text, param->help);
    fw_text_printf(text, " |\n");
}

static void write_node_section(fw_text *text, const fw_node_info *node) {
    fw_text_printf(text, "\n### %s\n\n%s", node->name, node->help);
    if (node->min_children == 0 && node->max_children == 1) {
        fw_text_printf(text, " It may take a field.");
    } else if (node->max_children > 0) {
        fw_text_printf(text, " It takes %zu%s field%s.", node->min_children,
                       node->max_children > node->min_children ? " or more" : "",
                       node->max_children > 1 ? "s" : "");
    }
    fw_text_printf(text, "\n");
    const char *header = "\n" TABLE_HEADER;
    for (const fw_param *param = node->params; param->name; param++) {
        if (fw_script_can_set(node, param)) {
            fw_text_printf(text, "%s", header);
            header = "";
            write_param_row(text, param);
        }
    }
}

static void write_mask_section(fw_text *text, const fw_mask_info *mask) {
    fw_text_printf(text, mask->inputs ? "\n### Mask:%s\n\n%s\n" : "\n### mask \"%s\"\n\n%s\n",
                   mask->name, mask->help);
    for (const fw_param *param = mask->params; param->name; param++) {
        fw_text_printf(text, "%s", param == mask->params ? "\n" TABLE_HEADER : "");
        write_param_row(text, param);
    }
}

static void write_biome_sections(fw_text *text) {
    fw_text_printf(text,
                   "\n## Biomes\n\nSee [biomes.md](biomes.md). The first three are functions, "
                   "and the rest are the tables that those take.\n");
    for (size_t i = 0; fw_biome_section_at(i); i++) {
        const fw_biome_section *section = fw_biome_section_at(i);
        fw_text_printf(text, "\n### Biomes: %s\n\n%s\n\n" TABLE_HEADER, section->name,
                       section->help);
        for (const fw_biome_setting *each = section->settings; each->param.name; each++) {
            char takes[64];
            if (each->form == FW_SETTING_VALUE) {
                write_param_row(text, &each->param);
            } else {
                fw_text_printf(text, "| `%s` | %s | %s| %s |\n", each->param.name,
                               fw_biome_setting_takes(each, takes),
                               each->param.required ? "required " : "", each->param.help);
            }
        }
    }
}

static void write_masks(fw_text *text) {
    fw_text_printf(text, "\n## Masks\n\nSee [masks.md](masks.md). These methods take only masks or "
                         "numbers:\n\n| Method | Others | Gives |\n|---|---|---|\n");
    for (int plain = 1; plain >= 0; plain--) {
        for (size_t i = 0; fw_mask_at(i); i++) {
            const fw_mask_info *mask = fw_mask_at(i);
            if ((mask->inputs > 0 && !mask->params->name) != plain) {
                continue;
            }
            if (plain) {
                fw_text_printf(text, "| `%s` | %zu | %s |\n", mask->name, mask->inputs - 1,
                               mask->help);
            } else {
                write_mask_section(text, mask);
            }
        }
    }
}

static void write_function_row(fw_text *text, const fw_script_function_info *function) {
    fw_text_printf(text, "| `%s(", function->name);
    fw_reference_write_names(text, function->arguments);
    fw_text_printf(text, ")` | ");
    write_cell(text, function->help);
    fw_text_printf(text, " |\n");
}

void fw_reference_write_page(fw_text *text) {
    fw_text_printf(text,
                   "# Nodes and functions\n\n"
                   "All that a [script](scripts.md) can call. `tools/reference` writes this page "
                   "from the registry, and\n`fieldwork help NAME` prints one entry. A node's first "
                   "parameter may go without its name, a node that\ntakes fields is also a method, "
                   "and every node takes `colour`.\n\n| Group | Nodes |\n|---|---|\n");
    for (size_t group = 0; group < FW_COUNT_OF(groups); group++) {
        fw_text_printf(text, "| %s |", groups[group].heading);
        for (size_t i = 0; fw_node_at(i); i++) {
            if (strcmp(fw_node_at(i)->group, groups[group].name) == 0) {
                fw_text_printf(text, " [%s](#%s)", fw_node_at(i)->name, fw_node_at(i)->name);
            }
        }
        fw_text_printf(text, " |\n");
    }
    fw_text_printf(text, "\n## Functions\n\n| Function | Gives |\n|---|---|\n");
    for (size_t i = 0; fw_reference_function_at(i); i++) {
        write_function_row(text, fw_reference_function_at(i));
    }
    fw_text_printf(text, "\nThe options of the noises:\n\n" TABLE_HEADER);
    for (const fw_param *param = fw_noise_declarations(3); param->name; param++) {
        write_param_row(text, param);
    }
    for (size_t group = 0; group < FW_COUNT_OF(groups); group++) {
        fw_text_printf(text, "\n## %s\n", groups[group].heading);
        for (size_t i = 0; fw_node_at(i); i++) {
            if (strcmp(fw_node_at(i)->group, groups[group].name) == 0) {
                write_node_section(text, fw_node_at(i));
            }
        }
    }
    write_masks(text);
    write_biome_sections(text);
    fw_text_printf(text, "\n## Particles\n\nSee [particles.md](particles.md). Any value or field "
                         "of these may be a function of time.\n");
    for (size_t i = 0; fw_part_at(i); i++) {
        write_node_section(text, fw_part_at(i));
    }
}
