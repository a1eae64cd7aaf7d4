/** The evaluator for small trees: a line of GLSL for each call and step. The text follows only the
 *  tree's shape, and every number is read from a buffer. */
#include "base/error.h"
#include "field/tree.h"

#include <stdio.h>

enum {
    /** The 64 KiB that desktop drivers give a uniform block. */
    MAX_VECTORS = 4096,
    MOST_FETCHED = 1536,
};

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void write_call(const fw_tree *tree, size_t index, fw_text *glsl) {
    const fw_call *call = &tree->formula.calls[index];
    const fw_kind *kind = &tree->kinds[call->kind];
    size_t record = index * tree->record_size;
    char from[32] = "ball";
    char ball[32];
    char numbers[48];
    if (call->warp != FW_NO_CALL) {
        snprintf(from, sizeof from, "w%d", call->warp);
    }
    snprintf(ball, sizeof ball, "q%zu", index);
    snprintf(numbers, sizeof numbers, "call_numbers(%zu)", record);
    fw_text_printf(glsl, "    vec4 %s = call_%s(%zu, %s);\n", ball, call->turned ? "move" : "shift",
                   record, from);
    if (call->field->node->role == FW_NODE_WARP) {
        fw_text_printf(glsl, "    vec4 w%zu = %s(%s, %s, %d).ball;\n", index, kind->function, ball,
                       numbers, call->copy);
        return;
    }
    fw_text_printf(glsl, "    Value t%zu = call_value(%zu, %s, %s, ", index, record,
                   truth(call->scaled), truth(call->negated));
    fw_kind_write_term(kind, ball, numbers, glsl);
    fw_text_printf(glsl, ");\n");
    if (kind->leaf && !call->colour) {
        fw_text_printf(glsl, "    if (coloured) t%zu.colour = %s_sample(%s, %s.xyz).colour;\n",
                       index, call->field->node->info.name, kind->function, ball);
    }
}

static void write_many(const fw_step *step, size_t index, const size_t *operands, size_t vector,
                       fw_text *glsl) {
    static const char *const stages[][2] = {
        {"many_meet(many, ", "        bool going = loop_starts();\n        do if (going) {\n"},
        {"many_weigh(many, ", "        going = many_lower(many);\n        } while (going);\n"},
        {"many_mix(many, ", ""},
    };
    fw_text_printf(
        glsl, "    Value v%zu;\n    {\n        Many many = many_start(%s, tree_number(%zu).x);\n",
        index, step->greatest ? "-1.0" : "1.0", vector);
    for (size_t stage = 0; stage < FW_COUNT_OF(stages); stage++) {
        for (size_t i = 0; i < step->operands; i++) {
            fw_text_printf(glsl, "        %sv%zu);\n", stages[stage][0], operands[i]);
        }
        fw_text_printf(glsl, "%s", stages[stage][1]);
    }
    fw_text_printf(glsl, "        v%zu = many.result;\n    }\n", index);
}

static void write_step(const fw_step *step, size_t index, const size_t *operands, size_t vector,
                       fw_text *glsl) {
    if (step->op == FW_OP_TERM) {
        fw_text_printf(glsl, "    Value v%zu = t%d;\n", index, step->call);
    } else if (step->operands > 2) {
        write_many(step, index, operands, vector, glsl);
    } else {
        char numbers[48] = "vec2(0.0)";
        if (!step->hard) {
            snprintf(numbers, sizeof numbers, "tree_number(%zu).xy", vector);
        }
        fw_text_printf(glsl, "    Value v%zu = value_combine(%d, %s, %s, %s, v%zu, v%zu);\n", index,
                       step->op, truth(step->hard), step->greatest ? "-1.0" : "1.0", numbers,
                       operands[0], operands[step->operands - 1]);
    }
}

/** A card reads a uniform block for nothing. Mesa's software rasteriser gathers each number lane by
 *  lane wherever it is used, so there they are fetched once, as the shader starts. */
static void write_reader(size_t vectors, bool fetched, fw_text *glsl) {
    fw_text_printf(glsl, "#include \"field/tree/compiled.glsl\"\n");
    if (fetched) {
        fw_text_printf(glsl, "uniform samplerBuffer tree_texels;\nvec4 tree_numbers[] = vec4[](");
        for (size_t i = 0; i < vectors; i++) {
            fw_text_printf(glsl, "%s\n    texelFetch(tree_texels, %zu)", i ? "," : "", i);
        }
        fw_text_printf(glsl, ");\n");
    } else {
        fw_text_printf(glsl, "layout(std140) uniform TreeNumbers { vec4 tree_numbers[%zu]; };\n",
                       vectors);
    }
    fw_text_printf(glsl, "vec4 tree_number(int index) { return tree_numbers[index]; }\n");
}

bool fw_tree_compile(fw_tree *tree, fw_error *error) {
    const fw_formula *formula = &tree->formula;
    fw_gpu_field *target = tree->target;
    size_t first_step = formula->call_count * tree->record_size;
    size_t vectors = first_step + formula->step_count;
    if (vectors > MAX_VECTORS) {
        return fw_tree_interpret(tree, true, error);
    }
    size_t *stack = fw_arena_alloc(&tree->scratch, formula->step_count, sizeof *stack, error);
    if (!stack) {
        return false;
    }
    fw_text *glsl = &target->glsl;
    write_reader(vectors, fw_gpu_describe(target->gpu)->software && vectors <= MOST_FETCHED, glsl);
    fw_text_printf(glsl, "Value tree_formula(Cell cell, vec4 ball, bool coloured) {\n");
    for (size_t i = 0; i < formula->call_count; i++) {
        write_call(tree, i, glsl);
    }
    size_t depth = 0;
    for (size_t i = 0; i < formula->step_count; i++) {
        const fw_step *step = &formula->steps[i];
        depth -= step->operands;
        write_step(step, i, stack + depth, first_step + i, glsl);
        stack[depth++] = i;
        tree->numbers[first_step + i][0] = step->size;
        tree->numbers[first_step + i][1] = step->offset;
    }
    fw_text_printf(glsl, "    return v%zu;\n}\n", formula->step_count - 1);
    fw_buffer *numbers = fw_buffer_create(target->gpu, &target->arena,
                                          vectors * sizeof *tree->numbers, tree->numbers, error);
    const fw_binding bindings[] = {
        {"TreeNumbers", .buffer = numbers},
        {"tree_texels", .buffer = numbers, .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    return numbers && fw_gpu_field_add(target, bindings, error);
}
