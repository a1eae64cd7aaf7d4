#include "io/output.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /** A process may have as few as 1024 descriptors. Later members of a set go unlocked. */
    MAX_LOCKS_OF_A_SET = 256,
};

static bool cannot_write(const char *path, int cause, fw_error *error) {
    const char *remedy = "choose another path";
    if (cause == ENOENT || cause == ENOTDIR) {
        remedy = "make its folder first, or choose another";
    } else if (cause == EACCES || cause == EPERM || cause == EROFS) {
        remedy = "choose a file and a folder that you may write to";
    } else if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        remedy = "free some space, or write to another disk";
    } else if (cause == ENOMEM) {
        remedy = "free some memory";
    } else if (cause == EIO || cause == EBUSY) {
        remedy = "check the disk, and that no other run writes this file";
    }
    return fw_fail(error, FW_ERROR_SYSTEM, "%s: cannot write it (%s); %s", path, strerror(cause),
                   remedy);
}

int fw_path_descriptor(const char *path) {
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int i = 0; i < (int)FW_COUNT_OF(standard); i++) {
        if (strcmp(path, standard[i]) == 0) {
            return i;
        }
    }
    for (size_t i = 0; i < FW_COUNT_OF(folders); i++) {
        size_t length = strlen(folders[i]);
        size_t digits =
            strncmp(path, folders[i], length) == 0 ? strspn(path + length, "0123456789") : 0;
        if (digits > 0 && digits < 10 && !path[length + digits]) {
            return (int)strtol(path + length, NULL, 10);
        }
    }
    return -1;
}

bool fw_paths_meet(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static FILE *share_descriptor(int descriptor, const char *mode) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *file = copy >= 0 ? fdopen(copy, mode) : NULL;
    if (copy >= 0 && !file) {
        close(copy);
    }
    return file;
}

bool fw_output_open(fw_output *output, const char *path, fw_error *error) {
    return fw_output_open_in(NULL, output, path, error);
}

bool fw_output_open_in(fw_output_set *set, fw_output *output, const char *path, fw_error *error) {
    *output = (fw_output){.path = path, .set = set};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno == ENAMETOOLONG) {
        return cannot_write(path, errno, error);
    }
    if (strcmp(path, "-") == 0) {
        output->file = stdout;
    } else if (fw_path_descriptor(path) >= 0) {
        // Opening its path would empty a file that the shell had opened to append to.
        output->file = share_descriptor(fw_path_descriptor(path), "wb");
    } else if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "wb");
    } else if ((output->draft = fw_draft_create(path, exists ? &old : NULL))) {
        output->file = share_descriptor(output->draft->descriptor, "w+b");
    }
    if (!output->file) {
        cannot_write(path, errno, error);
        return fw_output_close(output, false, error);
    }
    return true;
}

/** Returns an errno. A network's disk may complain only at the close. */
static int close_file(FILE *file) {
    int cause = 0;
    if (fflush(file) != 0 || ferror(file)) {
        // Calls since the write that failed may have set errno for reasons of their own.
        bool of_writing = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EPIPE ||
                          errno == EBADF || errno == EAGAIN;
        cause = of_writing ? errno : EIO;
    }
    return file != stdout && fclose(file) != 0 && !cause ? errno : cause;
}

static bool join_set(fw_output *output) {
    fw_draft *draft = output->draft;
    fw_output_set *set = output->set;
    if (set->count >= MAX_LOCKS_OF_A_SET) {
        if (!fw_draft_name(draft)) {
            return false;
        }
        close(draft->descriptor);
        draft->descriptor = -1;
    }
    draft->older = set->newest;
    *(set->newest ? &set->newest->newer : &set->oldest) = draft;
    set->newest = draft;
    set->count++;
    output->draft = NULL;
    return true;
}

bool fw_output_close(fw_output *output, bool written, fw_error *error) {
    int cause = output->file ? close_file(output->file) : 0;
    if (output->draft && written && !cause &&
        !(output->set ? join_set(output) : fw_draft_place(output->draft))) {
        cause = errno;
    }
    fw_draft_destroy(output->draft);
    // The disk's own complaint says more than that of a library which failed because of it.
    return cause ? cannot_write(output->path, cause, error) : written;
}

/** Retraces the steps up to `failed`, last first, so that a kill here too finds no mixture. */
static bool undo(const fw_output_set *set, const fw_draft *failed, bool placing, fw_error *error) {
    cannot_write(failed->path, errno, error);
    for (fw_draft *each = failed->newer; placing && each; each = each->newer) {
        fw_draft_unplace(each);
    }
    for (fw_draft *each = set->newest; each; each = each->older) {
        fw_draft_restore_earlier(each);
    }
    return false;
}

/** No call renames two files at once. So all the earlier files leave before the first new one
 *  comes, and wherever a kill strikes, what has a name is of one run. */
static bool place_all(const fw_output_set *set, fw_error *error) {
    bool several = set->count > 1;
    for (fw_draft *each = set->oldest; several && each; each = each->newer) {
        if (!fw_draft_name(each)) {
            return cannot_write(each->path, errno, error);
        }
        fw_draft_start_writing_back(each);
    }
    for (fw_draft *each = set->oldest; several && each; each = each->newer) {
        if (!fw_draft_withdraw_earlier(each)) {
            return undo(set, each, false, error);
        }
    }
    for (fw_draft *each = set->newest; each; each = each->older) {
        if (!fw_draft_place(each)) {
            return undo(set, each, true, error);
        }
    }
    return true;
}

bool fw_output_set_close(fw_output_set *set, bool written, fw_error *error) {
    written = written && place_all(set, error);
    for (fw_draft *each = set->oldest, *newer; each; each = newer) {
        newer = each->newer;
        fw_draft_destroy(each);
    }
    *set = (fw_output_set){0};
    return written;
}

bool fw_output_check(const char *path, fw_error *error) {
    struct stat old;
    // Opening a pipe would wait for its reader, and closing it would end the reader's input.
    if (stat(path, &old) == 0 && S_ISFIFO(old.st_mode)) {
        return true;
    }
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    fw_output_close(&output, false, NULL);
    return true;
}
