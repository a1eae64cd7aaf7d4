/** A formula's steps as statements, and the text that they all stand in. */
#include "bake/export_formula.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {

    /** A list up to this long is no constant, and so may be keyed. */
    MAX_KEYED_LIST = 32,
};

void fw_export_open_blend(fw_text *glsl, size_t name, double side, double size) {
    fw_text_printf(glsl, "Many m%zu = many_start(%.1f, ", name, side);
    fw_export_write_blend(glsl, size);
    fw_text_printf(glsl, ");\nfor (int stage = 0; stage < 3; stage = many_next(m%zu, stage)) {\n",
                   name);
}

typedef char name_text[32];

/** `operands` are the names of its operands' values, and the first becomes that of its own. */
static void write_step(const fw_step *step, size_t index, name_text *operands, fw_text *glsl) {
    double side = step->greatest ? -1 : 1;
    if (step->op == FW_OP_TERM) {
        snprintf(operands[0], sizeof *operands, "t%d", step->call);
    } else if (step->operands > 2) {
        fw_export_open_blend(glsl, index, side, step->size);
        for (size_t i = 0; i < step->operands; i++) {
            fw_text_printf(glsl, "many_show(m%zu, stage, %s);\n", index, operands[i]);
        }
        fw_text_printf(glsl, "}\n");
        snprintf(operands[0], sizeof *operands, "m%zu.result", index);
    } else {
        fw_text_printf(glsl, "Value v%zu = value_combine(%d, %s, %.1f, ", index, step->op,
                       step->hard ? "true" : "false", side);
        fw_export_write_numbers(
            glsl, step->hard ? (double[]){0, 1e30} : (double[]){step->size, step->offset}, 2);
        fw_text_printf(glsl, ", %s, %s);\n", operands[0], operands[step->operands - 1]);
        snprintf(operands[0], sizeof *operands, "v%zu", index);
    }
}

static bool write_crowd(fw_formula_writer *out, size_t index, fw_error *error) {
    const fw_step *step = &out->formula.steps[index];
    fw_export_row *rows = fw_arena_alloc(&out->work->arena, step->operands, sizeof *rows, error);
    const fw_node *node = out->formula.calls[step[-1].call].field->node;
    for (size_t i = 0; rows && i < step->operands; i++) {
        const fw_step *each = step - 1 - i;
        const fw_call *call = &out->formula.calls[each->call];
        double *numbers = rows[i].numbers;
        for (size_t axis = 0; axis < 3; axis++) {
            rows[i].box.min[axis] = each->fence.min[axis] + fminf(each->fence.base, 0);
            rows[i].box.max[axis] = each->fence.max[axis] - fminf(each->fence.base, 0);
            memcpy(numbers + FW_ROW_TURN + 3 * axis, call->to_local.rows[axis], sizeof(double[3]));
            numbers[FW_ROW_SHIFT + axis] = call->to_local.rows[axis][3];
            numbers[FW_ROW_COLOUR + axis] = fw_call_colour(call)[axis];
        }
        for (int part = 0; part < 4 * node->vectors; part++) {
            numbers[FW_ROW_SHAPE + part] = call->field->call.numbers[part / 4][part % 4];
        }
        numbers[FW_ROW_STRETCH] = call->stretch;
        numbers[FW_ROW_SCALE] = call->scale;
        numbers[FW_ROW_OFFSET] = call->offset;
        numbers[FW_ROW_FINISH] = (double)fw_export_finish_of(&out->finishes, call->finish.material);
    }
    if (rows) {
        fw_text_printf(&out->shaders, "#include \"%s\"\n", node->shader);
        fw_text_printf(&out->body, "Value v%zu = ", index);
        fw_export_crowd(out->work, rows, step->operands, node->info.name,
                        step->hard ? 0 : step->size, &out->shaders, &out->body);
        fw_text_printf(&out->body, ";\n");
    }
    return rows != NULL;
}

static bool write_tree(fw_formula_writer *out, fw_error *error) {
    const fw_formula *formula = &out->formula;
    name_text *stack = fw_arena_alloc(&out->work->arena, formula->step_count, sizeof *stack, error);
    for (size_t i = 0; stack && i < formula->call_count; i++) {
        if (out->crowds[i]) {
            continue;
        }
        if (out->firsts[i] == i && !(fw_export_is_leaf(formula->calls[i].field)
                                         ? fw_export_write_leaf
                                         : fw_export_write_definition)(out, i, error)) {
            return false;
        }
        fw_export_write_call(out, i);
    }
    for (size_t i = 0, depth = 0; stack && i < formula->step_count; i++) {
        depth -= formula->steps[i].operands;
        if (i == 0 || formula->steps[i - 1].op != FW_OP_TERM ||
            out->crowds[formula->steps[i - 1].call] != i) {
            write_step(&formula->steps[i], i, stack + depth++, &out->body);
        } else if (write_crowd(out, i, error)) {
            snprintf(stack[depth++], sizeof *stack, "v%zu", i);
        } else {
            return false;
        }
    }
    fw_text_printf(&out->body, "return %s;\n", stack ? stack[0] : "");
    out->work->stretches = formula->stretches;
    return stack != NULL;
}

/** Returns whether every append to them had succeeded. */
static bool clear_texts(fw_formula_writer *out, fw_error *error) {
    fw_text *const texts[] = {&out->shaders, &out->lists,        &out->leaves,
                              &out->body,    &out->work->voxels, &out->work->table};
    bool whole = true;
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        whole = whole && fw_text_check(texts[i], error);
        fw_text_clear(texts[i]);
    }
    return whole;
}

static bool write_body(fw_formula_writer *out, fw_error *error) {
    fw_export *work = out->work;
    fw_gpu_field_params how = {.searched = true};
    memcpy(how.origin, work->origin, sizeof how.origin);
    if (!fw_formula_lower(&out->formula, &work->arena, work->root, &how, error)) {
        return false;
    }
    size_t calls = out->formula.call_count;
    out->firsts = fw_arena_alloc(&work->arena, 3 * calls, sizeof(size_t), error);
    if (!out->firsts) {
        return false;
    }
    out->list_starts = out->firsts + calls;
    out->crowds = out->list_starts + calls;
    bool fits = fw_export_plan(out);
    if (fits && !write_tree(out, error)) {
        return false;
    }
    if (fits && work->table_length + out->list_length <= FW_MAX_EXPORT_VECTORS) {
        return true;
    }
    clear_texts(out, NULL);
    work->table_length = out->list_length = 0;
    out->finishes.count = 1;
    work->stretches = false;
    return fw_export_write_grid(work, work->root, work->origin, 1, &out->body, error);
}

bool fw_export_formula(fw_export *work, fw_error *error) {
    fw_formula_writer out = {.work = work, .finishes.count = 1};
    bool written = write_body(&out, error);
    fw_text *glsl = &work->glsl;
    fw_export_write_voxels(work, glsl);
    fw_export_write_finishes(&out.finishes, work->look.material, glsl);
    if (out.list_length <= MAX_KEYED_LIST) {
        fw_text_printf(glsl,
                       "vec4 list_vector(int index) {\nreturn vec4[](%s vec4(0.0))[index];\n}\n",
                       fw_text_string(&out.lists));
    } else {
        fw_text_printf(glsl, "const vec4 list_data[%zu] = vec4[](", out.list_length + 1);
        fw_export_unmark(fw_text_string(&out.lists), glsl);
        fw_text_printf(glsl, " vec4(0.0));\n#define list_vector(index) list_data[index]\n");
    }
    fw_text_printf(glsl,
                   "const vec4 table_data[%zu] = vec4[](%s vec4(0.0));\n"
                   "#define precise\n"
                   "#define texelFetch(lists, index) list_vector(index)\n"
                   "#include \"bake/export.glsl\"\n%s%sValue scene(vec4 ball) {\n%s}\n",
                   work->table_length + 1, fw_text_string(&work->table),
                   fw_text_string(&out.shaders), fw_text_string(&out.leaves),
                   fw_text_string(&out.body));
    bool whole = clear_texts(&out, written ? error : NULL);
    return written && whole && fw_text_check(glsl, error);
}
