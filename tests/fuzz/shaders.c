/** Users' GLSL: whole files, through the preprocessor, and the snippets that scripts hold. */
#include "fuzz/target.h"

#include "base/error.h"
#include "field/user/shader_field.h"
#include "fieldwork/toy.h"
#include "points/kernel_code.h"
#include "toy/toy.h"

/** Whether an `#include` might name a file outside the scratch folder. */
static bool reaches_out(const fuzz_input *input) {
    bool reaches = false;
    char last[2] = {0};
    for (size_t i = 0; i < input->size; i++) {
        char now = input->bytes[i];
        // UTF-16 and joined lines can come between the characters of a name.
        if (now && !strchr("\\\r\n", now)) {
            reaches |=
                now == '/' && (last[1] == '"' || last[1] == '<' || memcmp(last, "..", 2) == 0);
            last[0] = last[1];
            last[1] = now;
        }
    }
    return reaches;
}

static bool stays_in(const fuzz_input *input, fw_error *error) {
    return !reaches_out(input) || fw_fail(error, FW_ERROR_INPUT, "it is not tried");
}

static bool read_field(const char *path, const char *function, fw_error *error) {
    const fw_user_part parts[] = {{.name = path}, {0}};
    fw_shader_field *source =
        fw_shader_field_read(&(fw_shader_field_params){parts, .function = function}, error);
    fw_field *field =
        source ? fw_shader_field_make(source, 1, (fw_value){0}, (fw_value){0}, error) : NULL;
    fw_field_destroy(field);
    fw_shader_field_destroy(source);
    return field != NULL;
}

static bool read_field_file(const fuzz_input *input, fw_error *error) {
    return stays_in(input, error) && read_field(input->path, NULL, error);
}

static bool read_toy_file(const fuzz_input *input, fw_error *error) {
    fw_toy *toy = stays_in(input, error) ? fw_toy_open(input->path, NULL, error) : NULL;
    if (toy) {
        read_field(input->path, "map", NULL);
    }
    fw_toy_destroy(toy);
    return toy != NULL;
}

static void write_included(void) {
    static const char text[] = "#pragma once\n#define HALF(x) ((x) / 2.0)\nfloat shared_size;\n";
    fuzz_write(fuzz_path("part.h"), text, sizeof text - 1);
}

const fuzz_target fuzz_shaders = {
    "shaders", {{".glsl", read_field_file}, {".frag", read_toy_file}}, write_included};

static const fw_arg constants[] = {{"size", {FW_TYPE_NUMBER, .number = 2}},
                                   {"centre", {FW_TYPE_VECTOR, .vector = {1, 2, 3}}},
                                   {0}};

static bool read_node_code(const fuzz_input *input, fw_error *error) {
    const fw_arg args[] = {{"code", {FW_TYPE_TEXT, .text = input->bytes}},
                           {"params", {FW_TYPE_RECORD, .record = constants}},
                           {0}};
    fw_field *field = fw_field_create("glsl", args, NULL, error);
    fw_field_destroy(field);
    return field != NULL;
}

static bool read_kernel_code(const fuzz_input *input, fw_error *error) {
    fw_table *points = fw_table_create(2, error);
    fuzz_require(points &&
                     fw_table_set_new(points, "position", FW_KIND_VECTOR3, (double *[4]){0}, error),
                 "%s", error->message);
    const fw_kernel_params how = {
        .code = input->bytes, .params = constants, .source = "kernel", .line = 1};
    fw_kernel_code code = {&how, points};
    fw_arena arena = {0};
    bool read = fw_kernel_code_write(&code, &arena, error);
    fw_text_clear(&code.glsl);
    fw_arena_clear(&arena);
    fw_table_destroy(points);
    return read;
}

const fuzz_target fuzz_snippets = {
    "snippets", {{".node", read_node_code, true}, {".kernel", read_kernel_code, true}}};
