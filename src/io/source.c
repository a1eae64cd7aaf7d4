#include "io/source.h"

#include "base/error.h"
#include "base/pages.h"
#include "io/draft.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool cannot_read(const fw_source *source, int cause, fw_error *error) {
    const char *remedy = cause == EACCES   ? "check its permissions"
                         : cause == EISDIR ? "name a file in it"
                         : cause == ENOENT && fw_was_withdrawn(source->path)
                             ? "a run was killed as it replaced this file, so run that again"
                             : "check the name and the folder";
    return fw_fail(error, FW_ERROR_INPUT, "%s: cannot read it (%s); %s", source->path,
                   strerror(cause), remedy);
}

static bool fail_too_large(const fw_source *source, fw_source_limit limit, fw_error *error) {
    bool huge = limit.bytes >> 30 > 0;
    return fw_fail(error, FW_ERROR_INPUT, "%s: it is past the limit of %zu %s; %s", source->path,
                   limit.bytes >> (huge ? 30 : 20), huge ? "GiB" : "MiB", limit.remedy);
}

static bool read_all(fw_source *source, FILE *file, fw_source_limit limit, fw_error *error) {
    struct stat about;
    bool sized = fstat(fileno(file), &about) == 0 && S_ISREG(about.st_mode);
    size_t expected = sized ? (size_t)about.st_size : 0;
    size_t capacity = 0;
    do {
        if (FW_MAX(expected, source->size) > limit.bytes) {
            return fail_too_large(source, limit, error);
        }
        // One byte for the NUL, and one so that the read meets the end of the file.
        size_t needed = FW_MAX(expected, source->size) + 2;
        char *bytes = fw_grow(source->bytes, &capacity, needed, 1, error);
        if (!bytes) {
            fw_error_prefix(error, "%s: ", source->path);
            return false;
        }
        source->bytes = fw_will_fill(bytes, expected);
        size_t room = FW_MIN(capacity - 1, limit.bytes + 1) - source->size;
        source->size += fread(bytes + source->size, 1, room, file);
        bytes[source->size] = '\0';
    } while (!feof(file) && !ferror(file));
    if (ferror(file)) {
        return cannot_read(source, errno, error);
    }
    return source->size > 0 ||
           fw_fail(error, FW_ERROR_INPUT, "%s: it is empty; save or export it again", source->path);
}

bool fw_source_read(fw_source *source, const char *path, fw_arena *arena, fw_error *error) {
    return fw_source_read_within(source, path, (fw_source_limit){FW_MAX_FILE_BYTES, "split it"},
                                 arena, error);
}

bool fw_source_read_within(fw_source *source, const char *path, fw_source_limit limit,
                           fw_arena *arena, fw_error *error) {
    bool piped = strcmp(path, "-") == 0;
    *source = (fw_source){.path = piped ? "standard input" : path};
    FILE *file = piped ? stdin : fopen(path, "rb");
    if (!file) {
        return cannot_read(source, errno, error);
    }
    bool read = read_all(source, file, limit, error);
    if (!piped) {
        fclose(file);
    }
    return fw_arena_own(arena, source->bytes, free, error) && read;
}
