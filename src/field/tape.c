#include "field/tape.h"

enum {
    NO_KIND = 255,
    OP_WARP = 6,
    OP_MANY = 7,
    OP_SHIFT = 8,
    GREATEST_SHIFT = 11,
    OPERANDS_SHIFT = 12,
};

static void append_term(fw_tape *tape, const fw_tree *tree, int32_t term) {
    const fw_call *calls = tree->formula.calls;
    for (int32_t call = term; call != FW_NO_CALL; call = calls[call].warp) {
        tape->count++;
    }
    fw_instruction *next = tape->instructions + tape->count;
    for (int32_t call = term; call != FW_NO_CALL; call = calls[call].warp) {
        uint32_t op = call == term ? FW_OP_TERM : OP_WARP;
        *--next = (fw_instruction){(uint32_t)calls[call].kind | op << OP_SHIFT,
                                   .record = (uint32_t)((size_t)call * tree->record_size)};
    }
}

/** An operation shares the instruction of its last operand, if that is a term. */
static void append_operation(fw_tape *tape, const fw_step *step, uint32_t operands,
                             bool after_term) {
    if (!after_term || step->op == FW_OP_ABS) {
        tape->instructions[tape->count++] = (fw_instruction){.code = NO_KIND};
    }
    fw_instruction *last = &tape->instructions[tape->count - 1];
    last->code |= (operands > 2 ? OP_MANY : (uint32_t)step->op) << OP_SHIFT |
                  (uint32_t)step->greatest << GREATEST_SHIFT | operands << OPERANDS_SHIFT;
    last->size = step->size;
    last->offset = step->offset;
}

size_t fw_tape_append(fw_tape *tape, const fw_tree *tree, const fw_kept *kept, size_t count,
                      uint32_t *starts, fw_error *error) {
    const fw_step *steps = tree->formula.steps;
    size_t depth = 0;
    size_t deepest = 0;
    for (size_t i = 0; i < count; i++) {
        fw_instruction *grown = fw_grow(tape->instructions, &tape->capacity,
                                        tape->count + FW_MAX_WARP_DEPTH + 1, sizeof *grown, error);
        if (!grown) {
            return 0;
        }
        tape->instructions = grown;
        const fw_step *step = &steps[kept[i].step];
        if (step->op == FW_OP_TERM) {
            if (starts) {
                starts[kept[i].step] = (uint32_t)tape->count;
            }
            append_term(tape, tree, step->call);
        } else {
            append_operation(tape, step, kept[i].operands,
                             steps[kept[i - 1].step].op == FW_OP_TERM);
        }
        depth = depth + 1 - kept[i].operands;
        deepest = FW_MAX(deepest, depth);
    }
    // The machine starts by pushing a top that it does not have.
    return deepest + 1;
}

static void write_leaf_coats(const fw_tree *tree, fw_text *glsl) {
    fw_text_printf(glsl, "Coat tape_leaf_coat(int kind, vec3 p, Coat coat) {\n");
    for (int i = 0; i < tree->kind_count; i++) {
        const fw_kind *kind = &tree->kinds[i];
        if (fw_kind_has_rows(kind)) {
            fw_text_printf(glsl, "    if (kind == %d) ", i);
            fw_kind_write_coat(kind, "p", "coat", glsl);
        }
    }
    fw_text_printf(glsl, "    return coat;\n}\n");
}

static void write_kinds(const fw_tree *tree, bool warps, fw_text *glsl) {
    for (int i = 0; i < tree->kind_count; i++) {
        const fw_kind *kind = &tree->kinds[i];
        if ((kind->field->node->role == FW_NODE_WARP) != warps) {
            continue;
        }
        fw_text_printf(glsl, "    if (kind == %d) result = ", i);
        if (warps) {
            fw_text_printf(glsl, "%s(ball, n, copy)", kind->function);
        } else {
            fw_kind_write_term(kind, "ball", "n", glsl);
        }
        fw_text_printf(glsl, ";\n");
    }
    fw_text_printf(glsl, "    return result;\n}\n");
}

bool fw_tape_has_warps(const fw_tree *tree) {
    bool warps = false;
    for (int i = 0; i < tree->kind_count; i++) {
        warps |= tree->kinds[i].field->node->role == FW_NODE_WARP;
    }
    return warps;
}

void fw_tape_write_calls(const fw_tree *tree, fw_text *glsl) {
    fw_text_printf(glsl, "#include \"field/tree/tape.glsl\"\n"
                         "vec2 tape_term(int kind, vec4 ball, Numbers n) {\n"
                         "    vec2 result = vec2(0.0);\n");
    write_kinds(tree, false, glsl);
    fw_text_printf(glsl, "Warped tape_warp(int kind, vec4 ball, Numbers n, int copy) {\n"
                         "    Warped result = Warped(vec4(0.0), false);\n");
    write_kinds(tree, true, glsl);
    fw_text_printf(glsl, "vec3 tape_leaf_colour(int kind, vec3 p, vec3 otherwise) {\n");
    for (int i = 0; i < tree->kind_count; i++) {
        const fw_kind *kind = &tree->kinds[i];
        if (fw_kind_has_colour(kind)) {
            fw_text_printf(glsl, "    if (kind == %d) otherwise = ", i);
            fw_kind_write_colour(kind, "p", glsl);
        }
    }
    fw_text_printf(glsl, "    return otherwise;\n}\n");
    if (tree->coated) {
        write_leaf_coats(tree, glsl);
    }
}
