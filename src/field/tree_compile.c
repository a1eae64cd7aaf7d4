/** The evaluator for small trees: a line of GLSL for each call and step. The text follows only the
 *  tree's shape, and every number is read from a buffer. */
#include "base/error.h"
#include "field/glsl_tokens.h"
#include "field/tree.h"
#include "gpu/shader_source.h"

#include <stdio.h>
#include <string.h>

enum {
    /** The 64 KiB that desktop drivers give a uniform block. */
    MAX_VECTORS = 4096,
    /** More than the software rasteriser is ever given, unless the caller insists. */
    MOST_READ_ONCE = 1536,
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
        if (tree->coated) {
            fw_text_printf(glsl, "    call_note_warp(%zu, w%zu);\n", record, index);
        }
        return;
    }
    fw_text_printf(glsl, "    Value t%zu = call_value(%zu, %s, %s, ", index, record,
                   truth(call->scaled), truth(call->negated));
    fw_kind_write_term(kind, ball, numbers, glsl);
    fw_text_printf(glsl, ");\n");
    if (fw_kind_has_colour(kind) && !call->finish.colour) {
        fw_text_printf(glsl, "    if (coloured) t%zu.colour = ", index);
        fw_kind_write_colour(kind, ball, glsl);
    }
    if (tree->coated && fw_kind_has_rows(kind)) {
        char coat[32];
        snprintf(coat, sizeof coat, "t%zu.coat", index);
        fw_text_printf(glsl, "    if (tree_coating) ");
        fw_kind_write_coat(kind, ball, coat, glsl);
    }
    if (tree->coated) {
        fw_text_printf(glsl, "    t%zu.coat = coat_sift(t%zu.coat, t%zu.colour);\n", index, index,
                       index);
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
        glsl, "    Value v%zu;\n    {\n        Many many = many_start(%s, tree_number(%zu).xy);\n",
        index, step->greatest ? "-1.0" : "1.0", vector);
    if (step->operands == 3) {
        fw_text_printf(glsl, "        many_solve_three(many, v%zu, v%zu, v%zu);\n", operands[0],
                       operands[1], operands[2]);
    }
    for (size_t stage = step->operands == 3 ? 2 : 0; stage < FW_COUNT_OF(stages); stage++) {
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
        char numbers[48] = "vec2(0.0, 1e30)";
        if (!step->hard) {
            snprintf(numbers, sizeof numbers, "tree_number(%zu).xy", vector);
        }
        fw_text_printf(glsl, "    Value v%zu = value_combine(%d, %s, %s, %s, v%zu, v%zu);\n", index,
                       step->op, truth(step->hard), step->greatest ? "-1.0" : "1.0", numbers,
                       operands[0], operands[step->operands - 1]);
    }
}

/** Whether every evaluation reads this vector of the numbers. Only some read colours. */
static bool is_needed(const fw_tree *tree, size_t vector) {
    const fw_formula *formula = &tree->formula;
    size_t first_step = formula->call_count * tree->record_size;
    if (vector >= first_step) {
        const fw_step *step = &formula->steps[vector - first_step];
        return step->op != FW_OP_TERM && !step->hard;
    }
    const fw_call *call = &formula->calls[vector / tree->record_size];
    size_t part = vector % tree->record_size;
    return part < 3 ? call->turned || (part > 0 && call->scaled)
                    : part < 4 + (size_t)call->field->node->vectors;
}

/** Mesa's software rasteriser gathers a uniform lane by lane wherever a fragment shader reads it.
 * So there the numbers are read once, as the shader starts: as flat inputs while those last, and
 * then from a buffer texture. */
static void write_software_reader(fw_tree *tree, size_t vectors) {
    fw_gpu_field *target = tree->target;
    fw_text_printf(&target->glsl, "uniform samplerBuffer tree_texels;\n"
                                  "vec4 tree_numbers[] = vec4[](");
    for (size_t i = 0; i < vectors; i++) {
        fw_text_printf(&target->glsl, i ? ",\n    " : "\n    ");
        if (is_needed(tree, i) && tree->flat_count < FW_MAX_FLAT_VECTORS) {
            memcpy(tree->flat[tree->flat_count], tree->numbers[i], sizeof *tree->flat);
            fw_text_printf(&target->glsl, "FLAT_VECTOR(%d)", tree->flat_count++);
        } else {
            fw_text_printf(&target->glsl, "texelFetch(tree_texels, %zu)", i);
        }
    }
    fw_text_printf(&target->glsl, ");\n");
}

static bool bind_numbers(fw_tree *tree, size_t vectors, fw_error *error) {
    fw_gpu_field *target = tree->target;
    if (target->placed) {
        fw_tree_write_constants("tree_numbers", tree->numbers[0], vectors, &target->glsl);
        return true;
    }
    if (fw_gpu_describe(target->gpu)->software && vectors <= MOST_READ_ONCE) {
        write_software_reader(tree, vectors);
    } else {
        fw_text_printf(&target->glsl,
                       "layout(std140) uniform TreeNumbers { vec4 tree_numbers[%zu]; };\n",
                       vectors);
    }
    fw_buffer *numbers = fw_buffer_create(target->gpu, &target->arena,
                                          vectors * sizeof *tree->numbers, tree->numbers, error);
    const fw_binding bindings[] = {
        {"TreeNumbers", .buffer = numbers},
        {"tree_texels", .buffer = numbers, .texel = FW_TEXEL_RGBA32F},
        {0},
    };
    return numbers && fw_gpu_field_add(target, bindings, error);
}

/** Whether GLSL has a loop, or includes a file other than the one that all nodes share. */
static bool text_may_loop(const char *text) {
    static const char shared[] = "include \"field/node.glsl\"";
    for (fw_token token = fw_token_first(text); token.kind != FW_TOKEN_END;
         token = fw_token_after(token)) {
        if (fw_token_is(token, "for") || fw_token_is(token, "while") ||
            (fw_token_is(token, "include") && strncmp(token.start, shared, strlen(shared)) != 0)) {
            return true;
        }
    }
    return false;
}

/** True unless the function is all in its node's own file, and that has no loop. */
static bool kind_may_loop(fw_tree *tree, const fw_kind *kind) {
    const fw_field *field = kind->field;
    const char *text = kind->leaf || field->call.glsl
                           ? NULL
                           : fw_shader_read(field->node->shader, &tree->scratch, NULL);
    return !text || text_may_loop(text);
}

static bool may_loop(fw_tree *tree) {
    bool loops = false;
    for (int i = 0; i < tree->kind_count; i++) {
        loops |= kind_may_loop(tree, &tree->kinds[i]);
    }
    for (size_t i = 0; i < tree->formula.step_count; i++) {
        loops |= tree->formula.steps[i].operands > 3;
    }
    return loops;
}

bool fw_tree_compile(fw_tree *tree, fw_error *error) {
    const fw_formula *formula = &tree->formula;
    size_t first_step = formula->call_count * tree->record_size;
    size_t vectors = first_step + formula->step_count;
    if (vectors > MAX_VECTORS) {
        return fw_tree_interpret(tree, true, error);
    }
    size_t *stack = fw_arena_alloc(&tree->scratch, formula->step_count, sizeof *stack, error);
    if (!stack) {
        return false;
    }
    fw_text *glsl = &tree->target->glsl;
    tree->target->loopless = !may_loop(tree);
    fw_text_printf(glsl, "const bool TREE_HAS_LOOPS = %s;\n", truth(!tree->target->loopless));
    fw_text_printf(glsl, "#include \"field/tree/compiled.glsl\"\n"
                         "Value tree_formula(Cell cell, vec4 ball, bool coloured) {\n");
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
    bool bound = bind_numbers(tree, vectors, error);
    fw_text_printf(glsl, "vec4 tree_number(int index) { return tree_numbers[index]; }\n");
    return bound;
}
