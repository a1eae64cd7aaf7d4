#include "points/kernel_code.h"

#include "base/error.h"
#include "field/glsl_tokens.h"
#include "field/user/rewrite.h"
#include "points/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/** Goes before each of the user's names. */
#define PREFIX "user_k"

/** Each list has a space on both sides of each word. */
static const char own_attributes[] =
    " position rotation scale bounds bounds_min bounds_max density colour color seed normal ";
/** Functions of GLSL whose names columns often have. As a variable, such a name hides the function.
 */
static const char hideable[] = " distance length step min max sign floor mix ";

/** How a kind is spelt, comes out of a texel, and is padded to go back in. */
static const struct {
    const char *type, *unpack, *pack, *padding;
} forms[] = {
    [FW_KIND_FLOAT] = {"float", "uintBitsToFloat", "floatBitsToUint", ", 0, 0, 0"},
    [FW_KIND_INTEGER] = {"int", "", "uint", ", 0, 0, 0"},
    [FW_KIND_BOOLEAN] = {"bool", "", "uint", ", 0, 0, 0"},
    [FW_KIND_VECTOR2] = {"vec2", "uintBitsToFloat", "floatBitsToUint", ", 0, 0"},
    [FW_KIND_VECTOR3] = {"vec3", "uintBitsToFloat", "floatBitsToUint", ", 0"},
    [FW_KIND_VECTOR4] = {"vec4", "uintBitsToFloat", "floatBitsToUint", ""},
    [FW_KIND_QUATERNION] = {"vec4", "uintBitsToFloat", "floatBitsToUint", ""},
};

static bool is_among(const char *list, const char *word) {
    char spaced[FW_ATTRIBUTE_NAME_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced) != NULL;
}

static bool is_variable_name(const char *name) {
    return fw_user_code_may_declare(name) || strcmp(name, "field") == 0;
}

static const char *prefix_of(const char *name) {
    return is_variable_name(name) ? PREFIX : "";
}

static bool is_taken(const fw_kernel_code *code, const char *name) {
    bool taken = false;
    for (size_t i = 0; i < code->slot_count; i++) {
        taken |= strcmp(code->slots[i].name, name) == 0;
    }
    for (size_t i = 0; i < code->field_count; i++) {
        taken |= strcmp(code->how->fields[i].name, name) == 0;
    }
    for (size_t i = 0; i < code->constant_count; i++) {
        taken |= strcmp(code->how->params[i].name, name) == 0;
    }
    return taken;
}

static bool check_name(const fw_kernel_code *code, const char *name, bool may_hide,
                       fw_error *error) {
    if (!is_variable_name(name) && !(may_hide && is_among(hideable, name))) {
        return fw_fail(error, FW_ERROR_USAGE, "\"%.80s\" cannot be a name in GLSL; choose another",
                       name);
    }
    return !is_taken(code, name) ||
           fw_fail(error, FW_ERROR_USAGE, "%.80s is given twice; rename one of them", name);
}

static bool take_fields(fw_kernel_code *code, fw_error *error) {
    for (const fw_kernel_field *each = code->how->fields; each && each->name; each++) {
        if (code->field_count == FW_MAX_KERNEL_FIELDS) {
            return fw_fail(error, FW_ERROR_USAGE, "it has over %d fields; combine some with union",
                           FW_MAX_KERNEL_FIELDS);
        }
        if (!check_name(code, each->name, false, error)) {
            return false;
        }
        size_t number = code->field_count++;
        fw_text_printf(&code->glsl,
                       "float " PREFIX "%s(vec3 p) { return kernel_ask(%zu, p).w; } "
                       "vec3 " PREFIX "%s_normal(vec3 p) { return kernel_ask(%zu, p).xyz; } ",
                       each->name, number, each->name, number);
    }
    return true;
}

static const char *type_of_constant(const fw_value *value) {
    return value->type == FW_TYPE_BOOLEAN                                    ? "bool"
           : value->type == FW_TYPE_NUMBER || value->type == FW_TYPE_INTEGER ? "float"
           : value->type == FW_TYPE_VECTOR || value->type == FW_TYPE_COLOUR  ? "vec3"
                                                                             : NULL;
}

static bool take_constants(fw_kernel_code *code, fw_arena *arena, fw_error *error) {
    code->constants =
        fw_arena_alloc(arena, FW_MAX_KERNEL_ATTRIBUTES, sizeof *code->constants, error);
    for (const fw_arg *each = code->how->params; code->constants && each && each->name; each++) {
        const char *type = type_of_constant(&each->value);
        if (!type || code->constant_count == FW_MAX_KERNEL_ATTRIBUTES) {
            return fw_fail(error, FW_ERROR_USAGE,
                           "%.80s does not fit in params; give up to %d numbers, booleans and "
                           "vectors",
                           each->name, FW_MAX_KERNEL_ATTRIBUTES);
        }
        if (!check_name(code, each->name, true, error)) {
            return false;
        }
        for (int part = 0; part < (type[0] == 'v' ? 3 : 1); part++) {
            code->constants[code->constant_count][part] = (float)each->value.vector[part];
        }
        code->constant_count++;
        fw_text_printf(&code->glsl, "%s %s%s; ", type, prefix_of(each->name), each->name);
    }
    return code->constants != NULL;
}

static bool add_slot(fw_kernel_code *code, const char *name, fw_attribute *values, bool declared,
                     fw_arena *arena, fw_error *error) {
    if (!fw_attribute_in(arena, values, error)) {
        return false;
    }
    if (code->slot_count == FW_MAX_KERNEL_ATTRIBUTES) {
        return fw_fail(error, FW_ERROR_USAGE, "it uses over %d columns; split it in two",
                       FW_MAX_KERNEL_ATTRIBUTES);
    }
    name = fw_arena_copy_text(arena, name, error);
    if (name) {
        code->slots[code->slot_count++] = (fw_kernel_slot){name, values, declared};
        fw_text_printf(&code->glsl, "%s %s%s; ", forms[fw_attribute_kind(values)].type,
                       prefix_of(name), name);
    }
    return name != NULL;
}

static bool take_declared(fw_kernel_code *code, fw_arena *arena, fw_error *error) {
    for (const fw_kernel_column *each = code->how->columns; each && each->name; each++) {
        if (each->kind == FW_KIND_TEXT || (unsigned)each->kind > FW_KIND_QUATERNION) {
            return fw_fail(error, FW_ERROR_USAGE, "%.80s cannot be text in GLSL; use a number",
                           each->name);
        }
        bool exists =
            fw_table_has(code->points, each->name) || is_among(own_attributes, each->name);
        if (!check_name(code, each->name, true, error) ||
            !add_slot(code, each->name,
                      exists ? fw_table_get_as(code->points, each->name, each->kind, error)
                             : fw_attribute_create(each->kind, fw_table_rows(code->points), error),
                      true, arena, error)) {
            return false;
        }
    }
    return true;
}

/** Only the attributes that the code names go to the GPU. */
static bool take_mentioned(fw_kernel_code *code, const fw_attribute_info *stored, size_t count,
                           bool *has_main, fw_arena *arena, fw_error *error) {
    fw_token before = {0};
    for (fw_token word = fw_token_first(code->how->code); word.kind != FW_TOKEN_END;
         before = word, word = fw_token_after(word)) {
        if (word.kind != FW_TOKEN_WORD || fw_token_is(before, ".")) {
            continue;
        }
        *has_main |= fw_token_is(before, "void") && fw_token_is(word, "main");
        char name[FW_ATTRIBUTE_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", word.length, word.start);
        bool exists = is_among(own_attributes, name);
        for (size_t i = 0; i < count && !exists; i++) {
            exists = stored[i].kind != FW_KIND_TEXT && strcmp(stored[i].name, name) == 0;
        }
        if (exists && !fw_token_is(fw_token_after(word), "(") && !is_taken(code, name) &&
            check_name(code, name, true, NULL) &&
            !add_slot(code, name, fw_table_get(code->points, name, error), false, arena, error)) {
            return false;
        }
    }
    return true;
}

static void write_built_ins(fw_kernel_code *code) {
    static const char *const built_ins[][2] = {
        {"row", "int " PREFIX "row = kernel_first_row + invocation_index(); "},
        {"row_count", "int " PREFIX "row_count = kernel_all_rows; "},
        {"random", "float " PREFIX "random() { return kernel_random(); } "},
        {"drop", "void " PREFIX "drop() { kernel_dropped = true; } "},
    };
    for (size_t i = 0; i < FW_COUNT_OF(built_ins); i++) {
        fw_text_printf(&code->glsl, "%s", is_taken(code, built_ins[i][0]) ? "" : built_ins[i][1]);
    }
    fw_text_printf(&code->glsl, "\n");
}

static bool write_user_code(fw_kernel_code *code, bool has_main, fw_error *error) {
    const fw_kernel_params *how = code->how;
    // A directive has to start its line.
    bool own_line = !has_main && fw_token_is(fw_token_first(how->code), "#");
    code->first_line = how->line - own_line;
    code->line_count = 1;
    for (const char *at = how->code; *at && at[1]; at++) {
        code->line_count += *at == '\n';
    }
    fw_text whole = {0};
    fw_text_printf(&whole, "%s%s%s%s", has_main ? "" : "void main() {", own_line ? "\n" : "",
                   how->code, has_main ? "" : "\n}");
    fw_user_code user = {
        fw_text_string(&whole), how->source, code->first_line, PREFIX, how->params, "main"};
    bool written = fw_text_check(&whole, error) && fw_user_code_rewrite(&user, &code->glsl, error);
    fw_text_clear(&whole);
    return written;
}

static void write_row(fw_kernel_code *code) {
    fw_text *glsl = &code->glsl;
    fw_text_printf(glsl, "void kernel_row() {\n");
    for (size_t i = 0; i < code->constant_count; i++) {
        const fw_arg *each = &code->how->params[i];
        fw_text_printf(glsl, "    %s%s = %s(texelFetch(kernel_constants, %zu));\n",
                       prefix_of(each->name), each->name, type_of_constant(&each->value), i);
    }
    for (size_t i = 0; i < code->slot_count; i++) {
        const fw_kernel_slot *slot = &code->slots[i];
        fw_kind kind = fw_attribute_kind(slot->values);
        fw_text_printf(glsl, "    %s%s = %s(%s(kernel_read(%zu)));\n", prefix_of(slot->name),
                       slot->name, forms[kind].type, forms[kind].unpack, i);
    }
    fw_text_printf(glsl, "    " PREFIX "main();\n");
    for (size_t i = 0; i < code->slot_count; i++) {
        const fw_kernel_slot *slot = &code->slots[i];
        fw_kind kind = fw_attribute_kind(slot->values);
        fw_text_printf(glsl, "    kernel_write(%zu, uvec4(%s(%s%s)%s));\n", i, forms[kind].pack,
                       prefix_of(slot->name), slot->name, forms[kind].padding);
    }
    fw_text_printf(glsl, "}\n");
}

bool fw_kernel_code_write(fw_kernel_code *code, fw_arena *arena, fw_error *error) {
    if (strlen(code->how->code) > FW_MAX_KERNEL_TEXT) {
        return fw_fail(error, FW_ERROR_USAGE, "the code is over %d KiB; shorten it",
                       FW_MAX_KERNEL_TEXT / 1024);
    }
    size_t count = 0;
    fw_attribute_info *stored =
        fw_arena_own(arena, fw_table_attributes(code->points, &count, error), free, error);
    bool has_main = false;
    if (!stored || !take_fields(code, error) || !take_constants(code, arena, error) ||
        !take_declared(code, arena, error) ||
        !take_mentioned(code, stored, count, &has_main, arena, error)) {
        return false;
    }
    write_built_ins(code);
    if (!write_user_code(code, has_main, error)) {
        return false;
    }
    write_row(code);
    return fw_text_check(&code->glsl, error);
}

static void offer_columns(const fw_table *points, fw_text *text) {
    size_t count = 0;
    fw_attribute_info *stored = fw_table_attributes(points, &count, NULL);
    fw_text_printf(text, "; declare it, or add it to `columns`. The table's columns are");
    for (size_t i = 0; stored && i < count; i++) {
        fw_text_printf(text, "%s %s%s", i ? "," : "", stored[i].name,
                       stored[i].kind == FW_KIND_TEXT ? " (text, which GLSL lacks)" : "");
    }
    fw_text_printf(text, "%s", count ? "" : " none");
    free(stored);
}

bool fw_kernel_code_blame(const fw_kernel_code *code, fw_error *error) {
    static const char unit[] = "appendix:";
    fw_error said = error ? *error : (fw_error){0};
    if (!strstr(said.message, "does not compile") && !strstr(said.message, "does not link")) {
        return false;
    }
    const fw_kernel_params *how = code->how;
    bool has_line = strncmp(said.message, unit, strlen(unit)) == 0;
    long line = has_line ? code->first_line + strtol(said.message + strlen(unit), NULL, 10) - 2 : 0;
    line = FW_MIN(FW_MAX(line, how->line), how->line + code->line_count - 1);
    for (char *at; (at = strstr(said.message, PREFIX));) {
        memmove(at, at + strlen(PREFIX), strlen(at + strlen(PREFIX)) + 1);
    }
    char *cause = strstr(said.message, "error");
    cause = cause && strstr(cause, ": ") ? strstr(cause, ": ") + 2 : said.message;
    fw_text remedy = {0};
    if (strstr(cause, "undeclared") || strstr(cause, "undefined variable")) {
        offer_columns(code->points, &remedy);
    }
    fw_error_set(error, FW_ERROR_INPUT, "%s:%ld: the GLSL does not compile: %s%s", how->source,
                 line, cause, fw_text_string(&remedy));
    fw_text_clear(&remedy);
    return false;
}
