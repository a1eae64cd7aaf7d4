#include "gpu/shader_source.h"

#include "base/error.h"
#include "gpu/embedded.h"
#include "io/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINES_PER_FILE = 1000000
};

#define FLAT_UNIFORM "flat uniform "

static bool expand(fw_shader_source *source, const char *name, const char *text, fw_error *error);

/** The line's number carries the file's too, since Mesa reports most errors as in source string 0.
 */
static void mark_line(fw_shader_source *source, int file, int line) {
    fw_text_printf(&source->text, "#line %d %d\n", file * LINES_PER_FILE + line, file);
}

const char *fw_shader_read(const char *name, fw_arena *arena, fw_error *error) {
    const char *folder = getenv("FIELDWORK_SHADER_DIR");
    if (folder && *folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", folder, name);
        fw_source file;
        return fw_source_read(&file, path, arena, error) ? file.bytes : NULL;
    }
    for (const fw_embedded_file *file = fw_embedded_shaders; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return file->text;
        }
    }
    fw_error_set(error, FW_ERROR_SYSTEM, "there is no shader \"%s\"; check its name", name);
    return NULL;
}

static bool include(fw_shader_source *source, const char *name, fw_error *error) {
    for (int i = 0; i < source->file_count; i++) {
        if (strcmp(source->files[i], name) == 0) {
            return true;
        }
    }
    fw_arena arena = {0};
    const char *text = fw_shader_read(name, &arena, error);
    bool expanded = text && expand(source, name, text, error);
    fw_arena_clear(&arena);
    return expanded;
}

static void declare_flat(fw_shader_source *source, const char *type, const char *name) {
    char last = type[strlen(type) - 1];
    int numbers = last == '2' ? 2 : last == '3' || last == '4' ? 4 : 1;
    if (numbers > source->flat_room) {
        fw_text_printf(&source->text, "uniform %s %s;\n", type, name);
        return;
    }
    source->flat_room -= numbers;
    fw_text_printf(&source->text, "flat in %s flat_%s; %s %s = flat_%s;\n", type, name, type, name,
                   name);
    fw_text_printf(source->vertex_prelude,
                   "uniform %s %s; flat out %s flat_%s; %s handed_%s = (flat_%s = %s);\n", type,
                   name, type, name, type, name, name, name);
}

static bool expand(fw_shader_source *source, const char *name, const char *text, fw_error *error) {
    if (source->file_count == FW_MAX_SHADER_FILES) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: a shader may include %d files; merge some", name,
                       FW_MAX_SHADER_FILES);
    }
    int file = source->file_count++;
    snprintf(source->files[file], FW_SHADER_NAME_SIZE, "%s", name);
    mark_line(source, file, 1);
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        char word[FW_SHADER_NAME_SIZE];
        char type[8];
        if (strncmp(text, FLAT_UNIFORM, strlen(FLAT_UNIFORM)) == 0 &&
            sscanf(text, FLAT_UNIFORM "%7s %63[a-z_]", type, word) == 2) {
            declare_flat(source, type, word);
        } else if (*text == '#' && sscanf(text, "#include \"%63[^\"\n]\"", word) == 1) {
            if (!include(source, word, error)) {
                fw_error_prefix(error, "%s:%d: ", name, line);
                return false;
            }
            mark_line(source, file, line + 1);
        } else {
            fw_text_printf(&source->text, "%.*s\n", (int)length, text);
        }
        text += length + (text[length] == '\n');
    }
    return true;
}

/** `macro` is defined as `count`, unless that is zero. */
static bool build(fw_shader_source *source, const fw_gpu_pass *pass, const char *macro, int count,
                  fw_error *error) {
    fw_text_printf(&source->text, "#version 430 core\n");
    if (count > 0) {
        fw_text_printf(&source->text, "#define %s %d\n", macro, count);
    }
    return expand(source, "prelude", pass->prelude ? pass->prelude : "", error) &&
           (pass->text ? expand(source, pass->shader, pass->text, error)
                       : include(source, pass->shader, error)) &&
           expand(source, "appendix", pass->appendix ? pass->appendix : "", error) &&
           fw_text_check(&source->text, error);
}

bool fw_shader_source_build(fw_shader_source *source, const fw_gpu_pass *pass, fw_error *error) {
    return build(source, pass, "FLAT_VECTORS", pass->flat_vectors, error);
}

bool fw_shader_source_build_compute(fw_shader_source *source, const fw_gpu_pass *pass,
                                    fw_error *error) {
    return build(source, pass, "PIXEL_TARGETS", fw_gpu_pass_target_count(pass), error);
}

bool fw_shader_source_blame(const fw_shader_source *source, const char *log, fw_error *error) {
    const char *line = strstr(log, "error");
    line = line ? line : log;
    while (line > log && line[-1] != '\n') {
        line--;
    }
    int length = (int)strcspn(line, "\n");
    // Mesa writes "file:line(column): error", NVIDIA "file(line) : error", and AMD
    // "ERROR: file:line: error".
    const char *place = strncmp(line, "ERROR: ", 7) == 0 ? line + 7 : line;
    const char *end = place + strspn(place, "0123456789");
    long mark = end > place && (*end == ':' || *end == '(') ? strtol(end + 1, NULL, 10) : -1;
    if (mark >= 0 && mark / LINES_PER_FILE < source->file_count) {
        return fw_fail(error, FW_ERROR_SYSTEM, "%s:%ld: the shader does not compile: %.*s",
                       source->files[mark / LINES_PER_FILE], mark % LINES_PER_FILE, length, line);
    }
    return fw_fail(error, FW_ERROR_SYSTEM, "a shader does not compile: %.*s", length, line);
}
