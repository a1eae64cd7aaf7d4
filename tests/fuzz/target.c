#include "fuzz/target.h"

#include "base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

extern const fuzz_target fuzz_csv, fuzz_json, fuzz_ply, fuzz_molecules, fuzz_vtk, fuzz_meshes,
    fuzz_scenes, fuzz_grids, fuzz_maps, fuzz_volumes, fuzz_documents, fuzz_shaders, fuzz_snippets,
    fuzz_state, fuzz_phrases;

const fuzz_target *const fuzz_targets[] = {
    &fuzz_csv,      &fuzz_json,    &fuzz_ply,       &fuzz_molecules,
    &fuzz_vtk,      &fuzz_meshes,  &fuzz_scenes,    &fuzz_grids,
    &fuzz_maps,     &fuzz_volumes, &fuzz_documents, &fuzz_shaders,
    &fuzz_snippets, &fuzz_state,   &fuzz_phrases,   NULL};

void fuzz_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("Broken rule: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    abort();
}

const char *fuzz_path(const char *name) {
    static const char *folder;
    static char path[PATH_MAX];
    // A shader's includes are looked for in the three folders above its own.
    static const char *const levels[] = {"a", "a/b", "a/b/c"};
    for (size_t i = folder ? FW_COUNT_OF(levels) : 0; i < FW_COUNT_OF(levels); i++) {
        folder = test_path(levels[i]);
        fuzz_require(mkdir(folder, 0700) == 0, "%s cannot be made", folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void fuzz_write(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    fuzz_require(file >= 0 && write(file, bytes, size) == (ssize_t)size &&
                     ftruncate(file, (off_t)size) == 0 && close(file) == 0,
                 "%s cannot be written", path);
}

static size_t count_formats(const fuzz_target *target) {
    size_t count = 1;
    while (target->formats[count].suffix) {
        count++;
    }
    return count;
}

bool fuzz_run(const fuzz_target *target, const uint8_t *bytes, size_t size, fw_error *error) {
    const fuzz_format *format = &target->formats[size > 0 ? bytes[0] % count_formats(target) : 0];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", fuzz_path("input"), format->suffix);
    size_t length = size > 0 ? size - 1 : 0;
    fuzz_input input = {path, calloc(length + 1, 1), length};
    fuzz_require(input.bytes, "there is no memory");
    if (length > 0) {
        memcpy(input.bytes, bytes + 1, length);
    }
    if (!format->phrase) {
        fuzz_write(path, input.bytes, length);
    }
    *error = (fw_error){0};
    bool read = format->read(&input, error);
    free(input.bytes);
    if (!read) {
        fuzz_require(error->status == FW_ERROR_INPUT || error->status == FW_ERROR_USAGE,
                     "a refusal has the status %d: %s", error->status, error->message);
        fuzz_require(*error->message && !strpbrk(error->message, "\r\n\x1b"),
                     "a refusal is not one line: %s", error->message);
    }
    return read;
}

typedef struct sower {
    const fuzz_target *target;
    void (*take)(void *user, const char *name, const uint8_t *bytes, size_t size);
    void *user;
} sower;

static void sow_file(const sower *to, const char *path, size_t format) {
    size_t size;
    const char *bytes = test_read(path, &size);
    for (size_t at = 0; at < size;) {
        size_t length = to->target->formats[format].phrase ? strcspn(bytes + at, "\n") : size;
        fw_text input = {0};
        fw_text_append(&input, &(char){(char)format}, 1);
        fw_text_append(&input, bytes + at, length);
        to->take(to->user, path, (const uint8_t *)input.bytes, input.length);
        fw_text_clear(&input);
        at += length + 1;
    }
}

static void sow_folder(const sower *to, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        size_t length = (size_t)snprintf(path, sizeof path, "%s/%s", folder, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.') {
            sow_folder(to, path);
        }
        for (size_t format = 0; format < count_formats(to->target); format++) {
            const char *suffix = to->target->formats[format].suffix;
            if (length < sizeof path && strcmp(path + length - strlen(suffix), suffix) == 0) {
                sow_file(to, path, format);
            }
        }
        free(entries[i]);
    }
    free(count >= 0 ? (void *)entries : NULL);
}

void fuzz_sow(const fuzz_target *target,
              void (*take)(void *user, const char *name, const uint8_t *bytes, size_t size),
              void *user) {
    const sower to = {target, take, user};
    if (target->write_samples) {
        target->write_samples();
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s", fuzz_path("."));
        sow_folder(&to, folder);
    }
    sow_folder(&to, FW_SOURCE_DIR "/tests/fuzz/samples");
    sow_folder(&to, FW_SOURCE_DIR "/assets");
}
