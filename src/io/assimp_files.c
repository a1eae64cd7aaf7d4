#include "io/assimp_files.h"

#include "base/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct open_file {
    struct aiFile calls;
    FILE *file;
    size_t size;
} open_file;

static size_t read_file(struct aiFile *from, char *bytes, size_t size, size_t count) {
    return fread(bytes, size, count, ((open_file *)from)->file);
}

static size_t tell(struct aiFile *from) {
    return (size_t)ftello(((open_file *)from)->file);
}

static size_t size_of(struct aiFile *from) {
    return ((open_file *)from)->size;
}

static enum aiReturn seek(struct aiFile *from, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseeko(((open_file *)from)->file, (off_t)offset, whence) == 0 ? aiReturn_SUCCESS
                                                                         : aiReturn_FAILURE;
}

/** Its first `literal` bytes are a folder's name, and no part of the URI. */
static void unescape(char *path, size_t literal) {
    char *kept = path + literal;
    for (const char *at = kept; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *kept++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *kept++ = *at;
        }
    }
    *kept = '\0';
}

static FILE *open_companion(const char *model, const char *name, size_t *size) {
    const char *slash = strrchr(model, '/');
    size_t folder = slash ? (size_t)(slash + 1 - model) : 0;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", name);
    struct stat about;
    // Many writers escape nothing.
    if (stat(path, &about) != 0) {
        unescape(path, strncmp(path, model, folder) == 0 ? folder : 0);
    }
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return NULL;
    }
    *size = (size_t)about.st_size;
    return fopen(path, "rbe");
}

static struct aiFile *open_named(struct aiFileIO *calls, const char *name, const char *mode) {
    const fw_assimp_files *files = (fw_assimp_files *)calls;
    open_file *opened = *mode == 'r' ? fw_alloc(1, sizeof *opened, NULL) : NULL;
    size_t size = files->model->size;
    FILE *file = !opened ? NULL
                 : strcmp(name, files->model_path) == 0
                     ? fmemopen(files->model->bytes, size, "rb")
                     : open_companion(files->model_path, name, &size);
    if (!file) {
        free(opened);
        return NULL;
    }
    *opened = (open_file){
        {.ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        file,
        size};
    return &opened->calls;
}

static void close_file(struct aiFileIO *files, struct aiFile *opened) {
    (void)files;
    fclose(((open_file *)opened)->file);
    free(opened);
}

fw_assimp_files fw_assimp_files_for(const char *path, const fw_source *model) {
    return (fw_assimp_files){{open_named, close_file, NULL}, path, model};
}
