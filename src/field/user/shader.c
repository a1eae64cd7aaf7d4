#include "field/user/outline.h"

#include "base/error.h"
#include "field/user/driver_log.h"

#include <stdlib.h>
#include <string.h>

static fw_user_kind find_kind(const fw_lexemes *code) {
    static const char *const entries[] = {[FW_USER_TOY] = "mainImage mainCubemap mainSound",
                                          [FW_USER_PLAIN] = "main",
                                          [FW_USER_FIELD] = "field map sdf"};
    for (fw_user_kind kind = FW_USER_TOY; kind <= FW_USER_FIELD; kind++) {
        for (fw_global global = {0}; fw_global_next(code, &global);) {
            if (global.body && fw_is_among(code, global.name, entries[kind])) {
                return kind;
            }
        }
    }
    return FW_USER_NOTHING;
}

fw_user_shader *fw_code_read(const fw_user_request *request, fw_arena *arena, fw_error *error) {
    fw_user_shader *shader = fw_code_create(arena, error);
    if (!shader) {
        return NULL;
    }
    fw_code_preprocess(shader, request);
    fw_code_study(shader);
    if (!fw_code_check(shader, error)) {
        return NULL;
    }
    shader->kind = find_kind(&shader->code);
    fw_code_link_library(shader);
    fw_code_rename(shader);
    fw_code_take_interface(shader, request);
    fw_code_initialise(shader);
    return fw_code_check(shader, error) ? shader : NULL;
}

bool fw_code_check(const fw_user_shader *shader, fw_error *error) {
    return fw_code_ok(shader) || fw_fail(error, shader->error.status, "%s", shader->error.message);
}

static bool needs_space(fw_lexeme before, fw_lexeme token) {
    bool marks = before.kind == FW_TOKEN_MARK && token.kind == FW_TOKEN_MARK;
    bool words = before.kind != FW_TOKEN_MARK && token.kind != FW_TOKEN_MARK;
    return token.spaced || words ||
           (marks && !strchr("()[]{},;", before.symbol->text[0]) &&
            !strchr("()[]{},;", token.symbol->text[0]));
}

static void start_line(fw_user_shader *shader, fw_lexeme token, int depth) {
    fw_place_in_file *lines = fw_grow(shader->lines, &shader->line_capacity, shader->line_count + 1,
                                      sizeof *lines, &shader->error);
    if (lines) {
        fw_text_printf(&shader->text, "%s%*s", shader->line_count ? "\n" : "", 4 * depth, "");
        shader->lines = lines;
        lines[shader->line_count++] = (fw_place_in_file){token.file, token.line};
    }
}

void fw_code_write(fw_user_shader *shader) {
    const fw_lexeme *code = shader->code.at;
    int depth = 0;
    for (size_t i = 0; i < shader->code.count; i++) {
        const char *text = code[i].symbol->text;
        depth -= *text == '}' || *text == ')';
        if (i == 0 || code[i].line != code[i - 1].line || code[i].file != code[i - 1].file) {
            if (i > 0 && depth == 0 && code[i - 1].symbol->text[0] == '}' && *text != '}') {
                start_line(shader, code[i], 0);
            }
            start_line(shader, code[i], FW_MIN(FW_MAX(depth, 0), 8));
        } else if (needs_space(code[i - 1], code[i])) {
            fw_text_append(&shader->text, " ", 1);
        }
        fw_text_append(&shader->text, text, strlen(text));
        depth += *text == '{' || *text == '(';
    }
    fw_text_append(&shader->text, "\n", 1);
    if (fw_code_ok(shader)) {
        fw_text_check(&shader->text, &shader->error);
    }
}

void fw_code_name_sources(const fw_user_shader *shader, fw_text *text) {
    for (int i = 0; i < shader->file_count; i++) {
        if (shader->files[i].origin >= FW_FILE_LIBRARY && shader->files[i].identity) {
            fw_text_printf(text, "// source %d: %s\n", i, shader->files[i].name);
        }
    }
}

fw_user_shader *fw_user_shader_read(const fw_user_request *request, fw_arena *arena,
                                    fw_error *error) {
    fw_user_shader *shader = fw_code_read(request, arena, error);
    if (!shader) {
        return NULL;
    }
    fw_code_write(shader);
    fw_code_name_sources(shader, &shader->text);
    return fw_code_check(shader, error) ? shader : NULL;
}

fw_user_kind fw_user_shader_kind(const fw_user_shader *shader) {
    return shader->kind;
}

bool fw_user_kind_of_file(const char *path, const char *const *include_paths, fw_user_kind *kind,
                          fw_error *error) {
    fw_arena arena = {0};
    const fw_user_part parts[] = {{.name = path}, {0}};
    const fw_user_shader *shader =
        fw_code_read(&(fw_user_request){parts, .include_paths = include_paths}, &arena, error);
    *kind = shader ? shader->kind : FW_USER_NOTHING;
    fw_arena_clear(&arena);
    return shader != NULL;
}

const char *fw_user_shader_text(const fw_user_shader *shader) {
    return fw_text_string(&shader->text);
}

bool fw_user_shader_defines(const fw_user_shader *shader, const char *function) {
    return fw_function_next(&shader->code, function, &(fw_global){0});
}

bool fw_user_shader_declares(const fw_user_shader *shader, const char *variable) {
    const fw_lexemes *code = &shader->code;
    for (fw_global global = {0}; fw_global_next(code, &global);) {
        fw_declarator declared;
        for (bool more = !global.name && fw_declarator_at(code, global.type, &declared); more;
             more = fw_declarator_next(code, &declared)) {
            if (fw_is(code, declared.name, variable)) {
                return true;
            }
        }
    }
    return false;
}

bool fw_user_shader_mentions(const fw_user_shader *shader, const char *word) {
    size_t at = 0;
    while (at < shader->code.count && !fw_is(&shader->code, at, word)) {
        at++;
    }
    return at < shader->code.count;
}

const fw_user_variable *fw_user_shader_variable(const fw_user_shader *shader, size_t index) {
    return index < shader->variable_count ? &shader->variables[index] : NULL;
}

const char *fw_user_shader_path(const fw_user_shader *shader, size_t index) {
    for (int i = 0; i < shader->file_count; i++) {
        if (shader->files[i].origin == FW_FILE_DISK && index-- == 0) {
            return shader->files[i].name;
        }
    }
    return NULL;
}

bool fw_code_blame_line(const fw_user_shader *shader, long line, const char *what, char *cause,
                        fw_error *error) {
    fw_driver_log_unprefix(cause, FW_RENAMED_PREFIX);
    if (line < 1 || (size_t)line > shader->line_count) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: %s%s", shader->files[shader->main_file].name,
                       what, cause);
    }
    fw_place_in_file place = shader->lines[line - 1];
    return fw_fail(error, FW_ERROR_INPUT, "%s:%d: %s%s", shader->files[place.file].name, place.line,
                   what, cause);
}

bool fw_user_shader_blame(const fw_user_shader *shader, const char *unit, int lines_before,
                          fw_error *error) {
    fw_error said = error ? *error : (fw_error){0};
    bool compile = strstr(said.message, "does not compile: ") != NULL;
    char *cause = fw_driver_log_cause(said.message);
    if (!cause) {
        return false;
    }
    size_t length = strlen(unit);
    bool has_line =
        compile && strncmp(said.message, unit, length) == 0 && said.message[length] == ':';
    long line = has_line ? strtol(said.message + length + 1, NULL, 10) - lines_before : 0;
    return fw_code_blame_line(
        shader, line,
        compile ? "the shader does not compile: " : "the shader does not link: ", cause, error);
}
