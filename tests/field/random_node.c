#include "field/random_node.h"

#include "field/made_fields.h"
#include "field/random_data.h"
#include "support/testing.h"

#include <stdio.h>

enum {
    MOST_DRAWS = 100
};

static fw_value few_samples(fw_arena *arena, uint64_t *seed) {
    (void)arena;
    return (fw_value){FW_TYPE_INTEGER, .number = round(test_random(seed, 8, 40))};
}

/** Children overlap, but not so often that their copies are too many to compile. */
static fw_value wide_spacing(fw_arena *arena, uint64_t *seed) {
    (void)arena;
    fw_value spacing = {.type = FW_TYPE_VECTOR};
    for (int axis = 0; axis < 3; axis++) {
        spacing.vector[axis] = floor(test_random(seed, -1, 2)) * test_random(seed, 0.9, 2.5);
    }
    return spacing;
}

static fw_value small_counts(fw_arena *arena, uint64_t *seed) {
    (void)arena;
    fw_value counts = {.type = FW_TYPE_VECTOR};
    for (int axis = 0; axis < 3; axis++) {
        counts.vector[axis] = floor(test_random(seed, 0, 6));
    }
    return counts;
}

/** By node and parameter. A NULL generator leaves the parameter to its default. */
static const struct {
    const char *node, *param;
    random_data *generate;
} special[] = {
    {"polygon", "points", random_ring},
    {"polygon", "holes", random_holes},
    {"svg", "file", random_svg_file},
    {"text", "text", random_words},
    {"text", "font", NULL},
    {"image", "file", random_mask_file},
    {"heightmap", "file", NULL},
    {"heightmap", "cell", NULL},
    {"heightmap", "height", NULL},
    {"heightmap", "encoding", NULL},
    // An open sheet has no inside to bound.
    {"heightmap", "solid", NULL},
    {"heightmap", "texture", NULL},
    {"heightmap", "ramp", NULL},
    {"terrain", "texture", NULL},
    {"terrain", "ramp", NULL},
    {"material", "texture", NULL},
    {"material", "roughness_texture", NULL},
    {"material", "noise", NULL},
    {"volume", "solid", NULL},
    {"instances", "shape", NULL},
    {"instances", "by", NULL},
    {"mesh", "file", NULL},
    {"volume", "file", NULL},
    {"repeated", "spacing", wide_spacing},
    {"repeated", "count", small_counts},
    {"terrain", "samples", few_samples},
    {"glsl", "code", random_code},
    {"glsl", "bounds", random_code_bounds},
    {"glsl", "source", NULL},
    {"glsl", "params", NULL},
    {"glsl", "lipschitz", NULL},
    {"glsl", "file", NULL},
    {"glsl", "field", NULL},
    {"glsl", "include", NULL},
};

static random_data *const by_type[] = {
    [FW_TYPE_TABLE] = random_table,
    [FW_TYPE_HEIGHTMAP] = random_heightmap,
    [FW_TYPE_MESH] = random_mesh,
    [FW_TYPE_VOLUME] = random_volume,
};

/** Near the default if that gives a scale, and otherwise to suit children about 1 across. */
static double draw_number(const fw_param *param, double usual, uint64_t *seed) {
    double number = usual * exp(test_random(seed, -1.2, 1.2));
    if (param->max - param->min <= 360) {
        number = test_random(seed, param->min, param->max);
    } else if (usual == 0) {
        number = strstr(param->name, "angle") ? test_random(seed, param->min < 0 ? -180 : 0, 180)
                 : param->type == FW_TYPE_INTEGER
                     ? test_random(seed, 0, 5)
                     : test_random(seed, param->min < 0 ? -0.4 : 0.05, 0.6);
    }
    number = fmin(fmax(number, param->min), param->max);
    return param->type == FW_TYPE_INTEGER ? round(number) : number;
}

static fw_value draw_value(const char *node, const fw_param *param, fw_arena *arena,
                           uint64_t *seed) {
    for (size_t i = 0; i < FW_COUNT_OF(special); i++) {
        if (strcmp(special[i].node, node) == 0 && strcmp(special[i].param, param->name) == 0) {
            return special[i].generate ? special[i].generate(arena, seed) : (fw_value){0};
        }
    }
    fw_value value = {.type = param->type};
    size_t choices = 0;
    switch (param->type) {
    case FW_TYPE_NUMBER:
    case FW_TYPE_INTEGER:
        value.number = draw_number(param, param->fallback.number, seed);
        break;
    case FW_TYPE_BOOLEAN:
        value.number = test_random(seed, 0, 1) < 0.5;
        break;
    case FW_TYPE_VECTOR:
    case FW_TYPE_COLOUR:
        for (int part = 0; part < 3; part++) {
            value.vector[part] = param->type == FW_TYPE_COLOUR
                                     ? test_random(seed, 0, 1)
                                     : draw_number(param, param->fallback.vector[part], seed);
        }
        break;
    case FW_TYPE_CHOICE:
        while (param->choices[choices]) {
            choices++;
        }
        value.text = param->choices[(size_t)test_random(seed, 0, (double)choices)];
        break;
    default:
        assert_that(param->type < FW_COUNT_OF(by_type) && by_type[param->type],
                    "%s: nothing draws the %s \"%s\"; add a line to %s", node,
                    fw_type_name(param->type), param->name, __FILE__);
        return by_type[param->type](arena, seed);
    }
    return param->required || test_random(seed, 0, 1) < 0.75 ? value : (fw_value){0};
}

/** Each holds the origin, so that intersections are not empty. */
static fw_field *draw_child(bool flat, uint64_t *seed) {
    double numbers[6];
    for (int i = 0; i < 6; i++) {
        numbers[i] = i < 3 ? test_random(seed, 0.7, 2) : test_random(seed, -0.3, 0.3);
    }
    return test_node(flat ? "rectangle" : "box", NULL, 0,
                     (fw_arg[]){VECTOR_ARG("size", numbers[0], numbers[1], numbers[2]),
                                VECTOR_ARG("center", numbers[3], numbers[4], numbers[5]),
                                NUMBER_ARG("rounding", test_random(seed, 0, 0.2)),
                                {0}});
}

static void describe(random_node *node, const char *name) {
    size_t length = (size_t)snprintf(node->text, sizeof node->text, "%s{%s", name,
                                     node->args[0].name ? "" : "}");
    for (const fw_arg *arg = node->args; arg->name && length < sizeof node->text; arg++) {
        char value[128];
        fw_value_format(&arg->value, value, sizeof value);
        length += (size_t)snprintf(node->text + length, sizeof node->text - length, " %s = %s%s",
                                   arg->name, value, arg[1].name ? ";" : " }");
    }
}

void random_node_draw(random_node *node, const fw_node_info *info, uint64_t seed) {
    fw_error error;
    *node = (random_node){0};
    for (int draw = 0; !node->field && draw < MOST_DRAWS; draw++) {
        random_node_clear(node);
        size_t count = 0;
        for (const fw_param *param = info->params; param->name; param++) {
            fw_value value = draw_value(info->name, param, &node->arena, &seed);
            if (value.type != FW_TYPE_NONE) {
                node->args[count++] = (fw_arg){param->name, value};
            }
        }
        fw_field *children[3] = {0};
        // The second child of `material` is another material, and that of `instances` needs names.
        size_t most = strstr("material instances", info->name) ? 1 : info->max_children;
        size_t child_count = FW_MIN(most, FW_COUNT_OF(children));
        for (size_t i = 0; i < child_count; i++) {
            children[i] = draw_child(strcmp(info->group, "2d") == 0, &seed);
        }
        node->field = fw_field_combine(info->name, children, child_count, node->args, NULL, &error);
        for (size_t i = 0; i < child_count; i++) {
            fw_field_destroy(children[i]);
        }
    }
    assert_that(node->field, "%s refused every draw, the last with: %s", info->name, error.message);
    describe(node, info->name);
}

void random_node_clear(random_node *node) {
    fw_field_destroy(node->field);
    fw_arena_clear(&node->arena);
    *node = (random_node){0};
}
