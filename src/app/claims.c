#include "app/claims.h"

#include "app/paths.h"
#include "app/shortage.h"
#include "fieldwork/cache.h"
#include "fieldwork/frames.h"

#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct claim {
    dev_t device;
    ino_t inode;
    bool writes;
    char path[];
} claim;

struct claims {
    void *tree;
    fw_error clash;
};

static int by_file(const void *first, const void *second) {
    const claim *a = first;
    const claim *b = second;
    return a->inode != b->inode     ? (a->inode > b->inode ? 1 : -1)
           : a->device != b->device ? (a->device > b->device ? 1 : -1)
                                    : a->writes - b->writes;
}

claims *claims_create(fw_error *error) {
    claims *files = calloc(1, sizeof *files);
    if (!files) {
        fail_for_memory(error);
    }
    return files;
}

void claims_destroy(claims *files) {
    while (files && files->tree) {
        claim *root = *(claim **)files->tree;
        tdelete(root, &files->tree, by_file);
        free(root);
    }
    free(files);
}

static void remember(claims *files, const claim *key, const char *path) {
    if (tfind(key, &files->tree, by_file)) {
        return;
    }
    size_t size = strlen(path) + 1;
    claim *made = malloc(sizeof *made + size);
    if (made) {
        *made = *key;
        memcpy(made->path, path, size);
    }
    if (!made || !tsearch(made, &files->tree, by_file)) {
        free(made);
        fail_for_memory(&files->clash);
    }
}

/** Only a plain file that is there already has anything to lose. */
static void claim_file(claims *files, const char *path, bool writes) {
    if (is_standard_stream(path)) {
        path = writes ? "/dev/stdout" : "/dev/stdin";
    }
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return;
    }
    claim *const *rival =
        tfind(&(claim){about.st_dev, about.st_ino, !writes}, &files->tree, by_file);
    // The inode of a file that has been replaced may since have gone to another.
    if (rival && are_same_file((*rival)->path, path)) {
        const char *output = writes ? path : (*rival)->path;
        const char *input = writes ? (*rival)->path : path;
        bool differ = strcmp(input, output) != 0;
        fw_error_set(&files->clash, FW_ERROR_USAGE,
                     "%s: it is also an input%s%s; give this output another name", output,
                     differ ? ", as " : "", differ ? input : "");
    }
    remember(files, &(claim){about.st_dev, about.st_ino, writes}, path);
}

static void claim_with_companions(claims *files, const char *path) {
    claim_file(files, path, false);
    char companion[PATH_MAX];
    for (int i = 0; fw_companion_path(path, i, companion, sizeof companion); i++) {
        claim_file(files, companion, false);
    }
}

void claim_input(claims *files, const char *path) {
    claim_with_companions(files, path);
    fw_error failure = {0};
    fw_sequence *frames = fw_path_is_sequence(path) ? fw_sequence_list(path, &failure) : NULL;
    for (size_t i = 0; frames && i < frames->count; i++) {
        char *frame = fw_path_for_frame(path, frames->frames[i], &failure);
        if (frame) {
            claim_with_companions(files, frame);
        }
        free(frame);
    }
    fw_sequence_destroy(frames);
    // A sequence that has no files is for its reader to report.
    if (failure.status == FW_ERROR_SYSTEM) {
        files->clash = failure;
    }
}

void claim_output(claims *files, const char *path) {
    claim_file(files, path, true);
}

bool claims_check(claims *files, fw_error *error) {
    bool fine = files->clash.status == FW_OK;
    if (!fine && error) {
        *error = files->clash;
    }
    files->clash.status = FW_OK;
    return fine;
}
