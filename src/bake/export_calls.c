/** A formula's calls: the point that each node is given, and its term. */
#include "bake/export_formula.h"

#include <stdio.h>

static void write_floats(fw_text *glsl, const float numbers[4]) {
    fw_export_write_numbers(glsl, (double[]){numbers[0], numbers[1], numbers[2], numbers[3]}, 4);
}

bool fw_export_write_definition(fw_formula_writer *out, size_t index, fw_error *error) {
    const fw_call *calls = out->formula.calls;
    const fw_field *field = calls[index].field;
    if (fw_export_is_outline(field)) {
        fw_text_printf(&out->shaders, "const ivec4 outline%zu = ", index);
        bool written = fw_export_outline(out->work, field, &out->shaders, error);
        fw_text_printf(&out->shaders, ";\n");
        return written;
    }
    fw_text_printf(&out->shaders, "#include \"%s\"\n", field->node->shader);
    bool known = false;
    for (size_t i = 0; field->call.glsl && i < index; i++) {
        const fw_field *other = calls[i].field;
        known |= !fw_export_is_leaf(other) && other->call.glsl &&
                 strcmp(other->call.function, field->call.function) == 0;
    }
    if (field->call.glsl && !known) {
        fw_text_printf(&out->shaders, "%s\n", field->call.glsl);
    }
    out->list_starts[index] = out->list_length;
    for (size_t i = 0; i < field->call.list_length; i++) {
        fw_text_printf(&out->lists, out->list_length++ % 2 ? " " : "\n");
        write_floats(&out->lists, field->call.list[i]);
        fw_text_printf(&out->lists, ",");
    }
    return true;
}

static void write_point(const fw_call *call, size_t index, fw_text *glsl) {
    char from[32] = "ball";
    if (call->warp != FW_NO_CALL) {
        snprintf(from, sizeof from, "w%d", call->warp);
    }
    const double(*rows)[4] = call->to_local.rows;
    fw_vec shift = {{rows[0][3], rows[1][3], rows[2][3]}};
    shift = fw_export_is_leaf(call->field) ? fw_vec_sub(shift, fw_export_centre_of(call->field))
                                           : shift;
    fw_text_printf(glsl, "vec4 q%zu = vec4(%s.xyz", index, from);
    for (int row = 0; call->turned && row < 3; row++) {
        fw_text_printf(glsl, row ? ", " : " * mat3(");
        fw_export_write_numbers(glsl, rows[row], 3);
    }
    fw_text_printf(glsl, call->turned ? ") + " : " + ");
    fw_export_write_numbers(glsl, shift.at, 3);
    fw_text_printf(glsl, ", %s.w * ", from);
    fw_export_write_numbers(glsl, &call->stretch, 1);
    fw_text_printf(glsl, ");\n");
}

static void write_function(fw_formula_writer *out, size_t index) {
    const fw_field *field = out->formula.calls[index].field;
    if (fw_export_is_outline(field)) {
        fw_text_printf(&out->body, "outline_distance(q%zu.xy, outline%zu", index,
                       out->firsts[index]);
        return;
    }
    fw_node_role role = field->node->role;
    const char *suffix = role == FW_NODE_SHAPE  ? "_distance"
                         : role == FW_NODE_WARP ? "_warp"
                                                : "_term";
    fw_text_printf(&out->body, "%s%s(q%zu%s, Numbers(",
                   field->call.function ? field->call.function : field->node->info.name,
                   field->call.function ? "" : suffix, index, role == FW_NODE_SHAPE ? ".xyz" : "");
    float numbers[4][4];
    memcpy(numbers, field->call.numbers, sizeof numbers);
    numbers[3][3] =
        field->call.list_length ? (float)out->list_starts[out->firsts[index]] : numbers[3][3];
    for (int i = 0; i < 4; i++) {
        fw_text_printf(&out->body, "%s%s", i ? ", " : "",
                       i < field->node->vectors ? "" : "vec4(0.0)");
        if (i < field->node->vectors) {
            write_floats(&out->body, numbers[i]);
        }
    }
    fw_text_printf(&out->body, ")");
}

void fw_export_write_call(fw_formula_writer *out, size_t index) {
    const fw_call *call = &out->formula.calls[index];
    const fw_field *field = call->field;
    fw_text *glsl = &out->body;
    write_point(call, index, glsl);
    if (field->node->role == FW_NODE_WARP) {
        fw_text_printf(glsl, "vec4 w%zu = ", index);
        write_function(out, index);
        fw_text_printf(glsl, ", %d).ball;\n", call->copy);
        return;
    }
    if (fw_export_is_leaf(field)) {
        fw_text_printf(glsl,
                       "Value t%zu = leaf%zu(q%zu);\nt%zu = term(vec2(t%zu.value, t%zu.spread), ",
                       index, out->firsts[index], index, index, index, index);
    } else {
        bool shape = field->node->role == FW_NODE_SHAPE;
        fw_text_printf(glsl, "Value t%zu = term(%s", index, shape ? "vec2(" : "");
        write_function(out, index);
        fw_text_printf(glsl, shape ? "), q%zu.w), " : "), ", index);
    }
    fw_export_write_numbers(glsl, &call->scale, 1);
    fw_text_printf(glsl, ", ");
    fw_export_write_numbers(glsl, &call->offset, 1);
    fw_text_printf(glsl, ", paint(");
    if (!call->finish.colour && fw_export_is_leaf(field)) {
        fw_text_printf(glsl, "t%zu.colour", index);
    } else if (!call->finish.colour && field->call.coloured) {
        fw_text_printf(glsl, "%s_colour(q%zu.xyz)", field->call.function, index);
    } else {
        fw_export_write_numbers(glsl, fw_call_colour(call), 3);
    }
    fw_text_printf(glsl, ", %zu));\n", fw_export_finish_of(&out->finishes, call->finish.material));
}
