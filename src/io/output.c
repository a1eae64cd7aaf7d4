#include "io/output.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_NAME "%.*s.fieldwork-%ld-%d.part"

enum {
    MAX_NAME_ATTEMPTS = 1000,
    MAX_OPEN_AT_ONCE = 4,
};

static bool cannot_write(const char *path, int cause, fw_error *error) {
    const char *remedy = "choose another path";
    if (cause == ENOENT || cause == ENOTDIR) {
        remedy = "make its folder first, or choose another";
    } else if (cause == EACCES || cause == EPERM || cause == EROFS) {
        remedy = "choose a file and a folder that you may write to";
    } else if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        remedy = "free some space, or write to another disk";
    }
    return fw_fail(error, FW_ERROR_SYSTEM, "%s: cannot write it (%s); %s", path, strerror(cause),
                   remedy);
}

/** Creates a new file in the folder of the final one, since a rename cannot cross file systems. */
static int create_temporary(fw_output *output) {
    const char *slash = strrchr(output->final_path, '/');
    int folder_length = slash ? (int)(slash - output->final_path) + 1 : 0;
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        fw_text name = {0};
        fw_text_printf(&name, TEMPORARY_NAME, folder_length, output->final_path, (long)getpid(),
                       attempt);
        int file = name.failed ? -1 : open(name.bytes, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0) {
            output->temporary_path = name.bytes;
            return file;
        }
        fw_text_clear(&name);
        if (errno != EEXIST) {
            break;
        }
    }
    return -1;
}

/** `old` is the file that is there now, if any. Its permissions carry over, and a link to it
 *  stays a link. */
static bool open_temporary(fw_output *output, const struct stat *old) {
    if (old && access(output->path, W_OK) != 0) {
        return false;
    }
    output->final_path = old ? realpath(output->path, NULL) : strdup(output->path);
    int file = output->final_path ? create_temporary(output) : -1;
    if (file < 0) {
        return false;
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    output->file = fdopen(file, "w+b");
    if (!output->file) {
        close(file);
    }
    return output->file != NULL;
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

/** Opening its path would empty a file that the shell had opened to append to. */
static FILE *share_descriptor(int descriptor) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *file = copy >= 0 ? fdopen(copy, "wb") : NULL;
    if (copy >= 0 && !file) {
        close(copy);
    }
    return file;
}

bool fw_output_open(fw_output *output, const char *path, fw_error *error) {
    *output = (fw_output){.path = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno == ENAMETOOLONG) {
        return cannot_write(path, errno, error);
    }
    if (strcmp(path, "-") == 0) {
        output->file = stdout;
    } else if (fw_path_descriptor(path) >= 0) {
        output->file = share_descriptor(fw_path_descriptor(path));
    } else if (exists && !S_ISREG(old.st_mode)) {
        output->file = fopen(path, "wb");
    } else {
        open_temporary(output, exists ? &old : NULL);
    }
    if (!output->file) {
        cannot_write(path, errno, error);
        return fw_output_close(output, false, error);
    }
    return true;
}

bool fw_output_close(fw_output *output, bool written, fw_error *error) {
    int cause = 0;
    if (output->file) {
        if (ferror(output->file) || fflush(output->file) != 0) {
            cause = errno ? errno : EIO;
        }
        if (output->file != stdout && fclose(output->file) != 0 && !cause) {
            cause = errno;
        }
    }
    if (output->temporary_path) {
        if (written && !cause && rename(output->temporary_path, output->final_path) != 0) {
            cause = errno;
        }
        if (!written || cause) {
            unlink(output->temporary_path);
        }
    }
    free(output->temporary_path);
    free(output->final_path);
    // The disk's own complaint says more than that of a library which failed because of it.
    return cause ? cannot_write(output->path, cause, error) : written;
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

void fw_output_remove_temporaries(const char *path, long process) {
    const char *slash = strrchr(path, '/');
    for (int attempt = 0; attempt < MAX_OPEN_AT_ONCE; attempt++) {
        fw_text name = {0};
        fw_text_printf(&name, TEMPORARY_NAME, slash ? (int)(slash - path) + 1 : 0, path, process,
                       attempt);
        if (!name.failed) {
            unlink(name.bytes);
        }
        fw_text_clear(&name);
    }
}
