#include "app/view/catalogue.h"

#include "app/shared_options.h"
#include "app/shortage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** One block that the catalogue owns. */
typedef struct catalogue_text {
    struct catalogue_text *older;
    char bytes[];
} catalogue_text;

static void *keep(catalogue *listed, const void *bytes, size_t size) {
    catalogue_text *block = malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->older = listed->texts;
    listed->texts = block;
    return memcpy(block->bytes, bytes, size);
}

/** Points `*text` at a copy. */
static bool own_text(catalogue *listed, const char **text) {
    const char *given = *text ? *text : "";
    *text = keep(listed, given, strlen(given) + 1);
    return *text != NULL;
}

static bool own_value(catalogue *listed, fw_value *value) {
    fw_type type = value->type;
    return !(type == FW_TYPE_CHOICE || type == FW_TYPE_PATH || type == FW_TYPE_TEXT) ||
           own_text(listed, &value->text);
}

static bool own_param(catalogue *listed, listed_param *entry) {
    fw_param *param = &entry->param;
    size_t count = 0;
    while (param->choices && param->choices[count]) {
        count++;
    }
    const char **choices =
        count ? keep(listed, param->choices, (count + 1) * sizeof *choices) : NULL;
    bool owned = choices || !count;
    param->choices = choices;
    for (size_t i = 0; owned && i < count; i++) {
        owned = own_text(listed, &choices[i]);
    }
    return owned && own_text(listed, &param->name) && own_text(listed, &param->help) &&
           own_value(listed, &param->fallback) && own_value(listed, &entry->value);
}

static void describe_toy(catalogue *listed, const fw_toy *toy) {
    listed->is_toy = listed->moves = true;
    listed->has_feedback = fw_toy_has_feedback(toy);
    for (fw_toy_pass pass = 0; pass < FW_TOY_PASSES; pass++) {
        listed->toy_passes |= (unsigned)fw_toy_has_pass(toy, pass) << pass;
        for (int channel = 0; fw_toy_has_pass(toy, pass) && channel < FW_TOY_CHANNELS; channel++) {
            const char *reads = fw_toy_channel_description(toy, pass, channel);
            listed->reads_keyboard |= reads && strstr(reads, "keyboard");
        }
    }
}

static bool is_of_material(const fw_param *param) {
    for (size_t i = 0; fw_node_at(i); i++) {
        if (strcmp(fw_node_at(i)->name, "material") == 0) {
            const fw_param *built_in = fw_params_find(fw_node_at(i)->params, param->name, NULL);
            return built_in && param->help && strcmp(built_in->help, param->help) == 0;
        }
    }
    return false;
}

catalogue *catalogue_create(const fw_input *input, const fw_look *look, fw_error *error) {
    size_t count = 0;
    for (fw_value value; fw_input_param(input, count, &value);) {
        count++;
    }
    catalogue *listed = calloc(1, sizeof *listed + count * sizeof *listed->params);
    bool made = listed != NULL;
    for (size_t i = 0; made && i < count; i++) {
        listed_param *entry = &listed->params[listed->count++];
        entry->param = *fw_input_param(input, i, &entry->value);
        entry->of_look = param_is_of_look(&entry->param);
        entry->of_material = is_of_material(&entry->param);
        if (entry->of_look && fw_input_field(input)) {
            entry->value = fw_look_get(look, fw_input_field(input), entry->param.name);
        }
        made = own_param(listed, entry);
    }
    if (!made) {
        catalogue_destroy(listed);
        fail_for_memory(error);
        return NULL;
    }
    snprintf(listed->description, sizeof listed->description, "%s", fw_input_description(input));
    listed->moves = fw_input_moves(input);
    listed->has_field = fw_input_field(input) != NULL;
    if (listed->has_field) {
        listed->orthographic = fw_input_camera(input)->orthographic;
        listed->is_glass = look->material == FW_MATERIAL_GLASS;
        listed->subject = fw_field_subject(fw_input_field(input));
    }
    if (fw_input_toy(input)) {
        describe_toy(listed, fw_input_toy(input));
    }
    return listed;
}

void catalogue_destroy(catalogue *listed) {
    while (listed && listed->texts) {
        catalogue_text *newest = listed->texts;
        listed->texts = newest->older;
        free(newest);
    }
    free(listed);
}
