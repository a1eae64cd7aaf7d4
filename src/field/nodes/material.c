/** `material`. With no field it is put on a ball, which shows it and hands it to other fields. */
#include "field/material.h"

#include "base/colour.h"
#include "base/error.h"
#include "base/noise_params.h"
#include "data/mesh_measure.h"
#include "field/lone_leaf.h"
#include "field/nodes/shape.h"
#include "field/release.h"

#include <string.h>

enum {
    PRESET,
    COLOUR = 1 + FW_MATERIAL_PROPERTIES,
    EMISSION_STRENGTH,
    ID,
    TEXTURE,
    ROUGHNESS_TEXTURE,
    TEXTURE_SIZE,
    NOISE,
    PARAM_COUNT
};

static const fw_param params[] = {
    FW_MATERIAL_PARAMS,
    [COLOUR] = {"colour", FW_TYPE_COLOUR,
                .help = "Of whatever has not been painted yet. Default: a leaf's own, or white."},
    [EMISSION_STRENGTH] = {"emission_strength", FW_TYPE_NUMBER, .max = 1e9,
                           .help = "Multiplies the emission."},
    [ID] = {"id", FW_TYPE_INTEGER, .min = 1, .max = FW_MAX_MATERIAL_ID,
            .help = "Its number in the pass of ids. Default: the next, in the order of the tree."},
    [TEXTURE] = {"texture", FW_TYPE_PATH,
                 .help = "An image that multiplies the colour, projected along the three axes."},
    [ROUGHNESS_TEXTURE] = {"roughness_texture", FW_TYPE_PATH,
                           .help = "An image whose green, or grey, multiplies the roughness."},
    [TEXTURE_SIZE] = {"texture_size", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH,
                      .help =
                          "The width of one tile. Default: about the width of a typical shape."},
    [NOISE] = {"noise", FW_TYPE_RECORD,
               .help = "A pattern toward another `colour` or `roughness`, with `size`, `contrast` "
                       "and what `displace` has for its noise."},
    {0},
};

enum {
    NOISE_COLOUR,
    NOISE_ROUGHNESS,
    NOISE_SIZE,
    NOISE_CONTRAST,
    NOISE_HOW
};

static const fw_param noise_params[] = {
    [NOISE_COLOUR] = {"colour", FW_TYPE_COLOUR},
    [NOISE_ROUGHNESS] = {"roughness", FW_TYPE_NUMBER, .max = 1},
    [NOISE_SIZE] = {"size", FW_TYPE_NUMBER, .min = FW_MIN_LENGTH, .max = FW_MAX_LENGTH},
    [NOISE_CONTRAST] = {"contrast", FW_TYPE_NUMBER, {FW_TYPE_NUMBER, .number = 3}, 0, 1000},
    FW_NOISE_PARAMS(4, 0.5, false, 0),
    {0},
};

/** A record's text and vectors do not know that they are choices and colours. */
static fw_arg as_declared(fw_arg arg) {
    arg.name = strcmp(arg.name, "color") == 0 ? "colour" : arg.name;
    fw_value colour = {.type = FW_TYPE_COLOUR};
    bool text = arg.value.type == FW_TYPE_TEXT && arg.value.text;
    if (strcmp(arg.name, "colour") != 0) {
        arg.value.type = text ? FW_TYPE_CHOICE : arg.value.type;
    } else if (arg.value.type == FW_TYPE_VECTOR) {
        arg.value.type = FW_TYPE_COLOUR;
    } else if (text && fw_colour_parse_hex(arg.value.text, colour.vector)) {
        arg.value = colour;
    }
    return arg;
}

static bool read_noise(const fw_arg *record, fw_material_noise *noise, fw_error *error) {
    fw_arg args[FW_MAX_PARAMS + 1] = {0};
    for (size_t i = 0; record && record[i].name && i < FW_MAX_PARAMS; i++) {
        args[i] = as_declared(record[i]);
    }
    fw_value values[FW_COUNT_OF(noise_params)];
    if (!fw_params_resolve(noise_params, args, values, error)) {
        fw_error_prefix(error, "material: noise: ");
        return false;
    }
    *noise = (fw_material_noise){.has_roughness = values[NOISE_ROUGHNESS].type != FW_TYPE_NONE,
                                 .roughness = values[NOISE_ROUGHNESS].number,
                                 .size = values[NOISE_SIZE].number,
                                 .contrast = values[NOISE_CONTRAST].number,
                                 .how = fw_noise_from_values(values + NOISE_HOW)};
    noise->has_colour = fw_material_read_colour(&values[NOISE_COLOUR], noise->colour);
    return noise->has_colour || noise->has_roughness ||
           fw_fail(error, FW_ERROR_USAGE,
                   "material: noise changes nothing; give it a colour or a roughness");
}

static bool read_image(fw_field *coat, const fw_value *path, bool is_colour,
                       const fw_texture_image **image, fw_error *error) {
    if (path->type == FW_TYPE_NONE) {
        return true;
    }
    *image = fw_texture_image_read(path->text, is_colour, &coat->arena, error);
    return *image != NULL;
}

static bool read_layer(fw_field *coat, const fw_value *values, fw_material_layer *layer,
                       fw_error *error) {
    fw_material_apply(layer, values + PRESET);
    for (int part = 0; part < 3; part++) {
        if (values[COLOUR].type != FW_TYPE_NONE) {
            layer->parts[part] = (float)fw_linear_from_srgb(values[COLOUR].vector[part]);
            layer->has_colour = true;
        }
        if (values[EMISSION_STRENGTH].type != FW_TYPE_NONE) {
            layer->parts[FW_PART_EMISSION + part] *= (float)values[EMISSION_STRENGTH].number;
        }
    }
    if (values[ID].type != FW_TYPE_NONE) {
        layer->greatest_id = (int)values[ID].number;
        layer->parts[FW_PART_ID] = (float)values[ID].number;
    }
    if (values[TEXTURE_SIZE].type != FW_TYPE_NONE) {
        layer->image_size = values[TEXTURE_SIZE].number;
    }
    if (values[TEXTURE].type || values[ROUGHNESS_TEXTURE].type || values[NOISE].type) {
        layer->uses |= FW_USES_TEXTURE;
    }
    return (!values[NOISE].type || read_noise(values[NOISE].record, &layer->noise, error)) &&
           read_image(coat, &values[TEXTURE], true, &layer->colour_image, error) &&
           read_image(coat, &values[ROUGHNESS_TEXTURE], false, &layer->roughness_image, error);
}

/** A shape carries its textures wherever its own parameters put it. */
static void fit_textures(fw_material_layer *layer, const fw_field *under) {
    under = fw_field_core(under, false);
    for (int axis = 0; axis < 3; axis++) {
        layer->centre[axis] = under->node->role == FW_NODE_SHAPE ? under->call.centre[axis] : 0;
    }
    const fw_field *core = fw_field_core(under, true);
    // The feature of a mesh or a grid is one small cell of it, and not the thing itself.
    bool celled = core->node->role == FW_NODE_LEAF && strcmp(core->node->info.name, "blobs") != 0;
    double features =
        celled ? fw_box_longest_side(&core->subject) / fw_field_feature_size(core) : 2;
    layer->usual_size = features * fw_field_feature_size(under);
}

static bool prepare_coat(fw_field *field, const fw_notes *notes, fw_error *error) {
    (void)field;
    (void)notes;
    (void)error;
    return true;
}

static const fw_param no_params[] = {{0}};

/** They differ only in that one may be handed on. */
static const fw_node coat_node = {.info = {"material", "", no_params, "change", 1, 1},
                                  .role = FW_NODE_PAINT,
                                  .prepare = prepare_coat};
static const fw_node ball_node = {.info = {"material", "", no_params, "change", 1, 1},
                                  .role = FW_NODE_PAINT,
                                  .prepare = prepare_coat};

bool fw_field_is_material(const fw_field *field) {
    return field->node == &ball_node;
}

static bool changes_anything(const fw_value *values) {
    bool changes = false;
    for (int i = 0; i < PARAM_COUNT; i++) {
        changes |= values[i].type != FW_TYPE_NONE;
    }
    return changes;
}

/** `model` is a ball to start from, or NULL. */
static bool fill_coat(fw_field *coat, fw_field *model, const fw_value *values, fw_error *error) {
    fw_material_layer *layer = fw_arena_alloc(&coat->arena, 1, sizeof *layer, error);
    if (!layer ||
        (model && !fw_arena_own(&coat->arena, fw_field_retain(model), fw_field_release, error))) {
        return false;
    }
    *layer = model ? *model->material : fw_material_default();
    if (changes_anything(values)) {
        layer->original = NULL;
    } else if (model && !layer->original) {
        layer->original = model->material;
    }
    if (!read_layer(coat, values, layer, error)) {
        return false;
    }
    fit_textures(layer, coat->children[0]);
    coat->painted = layer->has_colour;
    for (int part = 0; part < 3; part++) {
        coat->colour[part] = layer->parts[part];
    }
    fw_field_set_material(coat, layer);
    return true;
}

static fw_field *expand(const fw_field *field, const fw_notes *notes, fw_error *error) {
    fw_field *model = NULL;
    fw_field *under = NULL;
    for (size_t i = 0; i < field->child_count; i++) {
        fw_field *child = field->children[i];
        if (fw_field_is_material(child)) {
            under = model ? model : under;
            model = child;
        } else if (under) {
            fw_error_set(error, FW_ERROR_USAGE,
                         "material: it has two fields; join them with union first");
            return NULL;
        } else {
            under = child;
        }
    }
    fw_field *ball = under ? NULL : fw_field_create("sphere", NULL, notes, error);
    fw_field *coat = under  ? fw_field_make(&coat_node, &under, 1, NULL, notes, error)
                     : ball ? fw_field_make(&ball_node, &ball, 1, NULL, notes, error)
                            : NULL;
    fw_field_destroy(ball);
    if (coat && !fill_coat(coat, model, field->values, error)) {
        fw_field_destroy(coat);
        return NULL;
    }
    return coat;
}

const fw_node fw_material_node = {
    .info = {"material",
             "Gives a material to whatever has none yet. With no field it makes one to use many "
             "times, as in shape:material(gold).",
             params, "change", 0, 2},
    .role = FW_NODE_RECIPE,
    .expand = expand,
};
