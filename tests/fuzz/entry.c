/** What libFuzzer calls. `fuzz --target=NAME CORPUS` puts the target's samples in that folder and
 *  goes on from them, `fuzz --target=NAME FILE` repeats one input, and `fuzz` lists the names. */
#include "fuzz/target.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

#define TARGET_FLAG "--target="

FW_API int LLVMFuzzerInitialize(const int *count, char ***words);
FW_API int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *target;

static void add_to_corpus(void *corpus, const char *name, const uint8_t *bytes, size_t size) {
    (void)name;
    if (corpus) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/sample-%016llx", (const char *)corpus,
                 (unsigned long long)XXH3_64bits(bytes, size));
        fuzz_write(path, bytes, size);
    }
}

int LLVMFuzzerInitialize(const int *count, char ***words) {
    const char *name = "";
    char *corpus = NULL;
    for (int i = 1; i < *count; i++) {
        char *word = (*words)[i];
        struct stat about;
        if (strncmp(word, TARGET_FLAG, strlen(TARGET_FLAG)) == 0) {
            name = word + strlen(TARGET_FLAG);
        } else if (!corpus && stat(word, &about) == 0 && S_ISDIR(about.st_mode)) {
            corpus = word;
        }
    }
    for (const fuzz_target *const *each = fuzz_targets; *each; each++) {
        if (strcmp((*each)->name, name) == 0) {
            target = *each;
            fuzz_sow(target, add_to_corpus, corpus);
            return 0;
        }
    }
    for (const fuzz_target *const *each = fuzz_targets; *each; each++) {
        puts((*each)->name);
    }
    exit(*count > 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fw_error error;
    fuzz_run(target, bytes, size, &error);
    return 0;
}
