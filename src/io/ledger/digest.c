#include "io/ledger/ledger.h"

#include "fieldwork/cache.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    BLOCK_BYTES = 1 << 16
};

fw_digest fw_digest_text(fw_digest before, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), before);
}

bool fw_digest_bytes_of(const char *path, fw_digest *digest) {
    struct stat about;
    int file =
        stat(path, &about) == 0 && S_ISREG(about.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return false;
    }
    XXH3_state_t *state = XXH3_createState();
    char block[BLOCK_BYTES];
    ssize_t length = -1;
    if (state) {
        XXH3_64bits_reset_withSeed(state, *digest);
        while ((length = read(file, block, sizeof block)) > 0) {
            XXH3_64bits_update(state, block, (size_t)length);
        }
        *digest = XXH3_64bits_digest(state);
    }
    XXH3_freeState(state);
    close(file);
    return length == 0;
}

fw_digest fw_digest_file(fw_digest before, const char *path) {
    struct stat about;
    if (strcmp(path, "-") == 0 ||
        (stat(path, &about) == 0 && (S_ISFIFO(about.st_mode) || S_ISCHR(about.st_mode)))) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        return XXH3_64bits_withSeed(&now, sizeof now, before);
    }
    fw_digest_bytes_of(path, &before);
    char companion[PATH_MAX];
    for (int i = 0; fw_companion_path(path, i, companion, sizeof companion); i++) {
        fw_digest_bytes_of(companion, &before);
    }
    return before;
}
