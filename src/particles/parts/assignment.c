/** A record of attributes and their values, as the GLSL that sets them. */
#include "base/colour.h"
#include "base/error.h"
#include "particles/parts/kinds.h"

#include <stdio.h>
#include <string.h>

/** Writes one statement. A value that is no expression becomes the uniform `*uniform`. */
static bool write_assignment(fw_part *part, fw_arg *arg, size_t index, fw_arg *uniform,
                             fw_text *code, fw_error *error) {
    fw_value *value = &arg->value;
    arg->name = strcmp(arg->name, "color") == 0 ? "colour" : arg->name;
    double srgb[3];
    if (value->type == FW_TYPE_TEXT && *value->text == '#' &&
        fw_colour_parse_hex(value->text, srgb)) {
        *value = (fw_value){FW_TYPE_VECTOR, .vector = {srgb[0], srgb[1], srgb[2]}};
    }
    if (!fw_part_check_name(arg->name, error)) {
        return false;
    }
    if (value->type == FW_TYPE_TEXT) {
        fw_text_printf(code, " convert(changed.%s, (%s\n));", arg->name, value->text);
        return true;
    }
    if (value->type == FW_TYPE_INTEGER || value->type == FW_TYPE_BOOLEAN) {
        value->type = FW_TYPE_NUMBER;
    }
    if (value->type != FW_TYPE_NUMBER && value->type != FW_TYPE_VECTOR &&
        value->type != FW_TYPE_COLOUR) {
        return fw_fail(error, FW_ERROR_USAGE,
                       "%s is a %s; give a number, {x, y, z}, or GLSL in quotes", arg->name,
                       fw_type_name(value->type));
    }
    char name[32];
    snprintf(name, sizeof name, "value%zu", index);
    *uniform = (fw_arg){fw_arena_copy_text(&part->arena, name, error), *value};
    fw_text_printf(code, " convert(changed.%s, %s);", arg->name, name);
    return uniform->name != NULL;
}

bool fw_part_assign(fw_part *part, const fw_arg *record, const char *guard, fw_error *error) {
    size_t count = 0;
    while (record && record[count].name) {
        count++;
    }
    fw_arg *assigned = fw_arena_alloc(&part->arena, count + 1, sizeof *assigned, error);
    fw_arg *uniforms = fw_arena_alloc(&part->arena, count + 1, sizeof *uniforms, error);
    part->assigned = assigned;
    part->uniforms = uniforms;
    fw_text code = {0};
    // Every expression sees the particle as it was, so their order does not matter.
    fw_text_printf(&code,
                   "#if%s %s\n#define ASSIGNS\nfloat seconds = 0.0;\n"
                   "void assign(inout Particle changed) { Particle p = changed;",
                   guard ? "def" : "", guard ? guard : "1");
    bool written = assigned && uniforms;
    for (size_t i = 0; written && i < count; i++) {
        assigned[i] = record[i];
        written = write_assignment(part, &assigned[i], i, uniforms, &code, error);
        uniforms += uniforms->name != NULL;
    }
    fw_text_printf(&code, "}\n#endif\n");
    written = written && fw_text_check(&code, error) &&
              fw_part_take_code(part, code.bytes, "assign", error);
    fw_text_clear(&code);
    return written;
}
