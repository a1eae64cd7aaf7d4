/** Linked into a copy of the program, between it and the system, to make one call go wrong.
 *
 *  FAULT_KIND is memory, disk, rename or context, and FAULT_AT counts the calls of that kind
 * from 1. It may also be child or parent, which strike that process when a forked child opens a
 * stream. FAULT_SIGNAL is raised there in place of a failure. FAULT_CENSUS names a file that gets a
 * line for each call: its count, and the places in its stack that no earlier one had.
 * FAULT_PLAIN_DISK plays a file system with no nameless files. */
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <glad/gl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_FRAMES = 128,
    MAX_CODE_BYTES = 1 << 28,
    CONTEXT_LOST = 0x0507,
    LINGERING_SECONDS = 60,
};

extern const char __executable_start[], etext[];

static long number_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

int __real_open64(const char *path, int flags, mode_t mode);

static void take_census(const char *path, long count) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static unsigned char seen[MAX_CODE_BYTES / 8];
    static int file;
    void *stack[MAX_FRAMES];
    int depth = backtrace(stack, MAX_FRAMES);
    char line[16 * MAX_FRAMES];
    int length = snprintf(line, sizeof line, "%ld", count);
    pthread_mutex_lock(&lock);
    for (int i = 0; i < depth; i++) {
        size_t place = (uintptr_t)stack[i] - (uintptr_t)__executable_start;
        if (place < (uintptr_t)etext - (uintptr_t)__executable_start && place < MAX_CODE_BYTES &&
            !(seen[place / 8] >> place % 8 & 1)) {
            seen[place / 8] |= (unsigned char)(1 << place % 8);
            length += snprintf(line + length, sizeof line - (size_t)length, " %zu", place);
        }
    }
    file = file ? file : __real_open64(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    dprintf(file, "%s\n", line);
    pthread_mutex_unlock(&lock);
}

static bool is_due(const char *kind, int cause) {
    static atomic_long calls;
    const char *chosen = getenv("FAULT_KIND");
    if (!chosen || strcmp(chosen, kind) != 0) {
        return false;
    }
    long count = ++calls;
    const char *census = getenv("FAULT_CENSUS");
    if (census) {
        take_census(census, count);
    }
    if (count != number_in("FAULT_AT")) {
        return false;
    }
    if (number_in("FAULT_SIGNAL")) {
        raise((int)number_in("FAULT_SIGNAL"));
        return false;
    }
    errno = cause;
    return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are types, and lists with their own.
#define WRAP(type, name, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return (fails) ? (failure) : __real_##name arguments;                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define NO_MEMORY is_due("memory", ENOMEM)
#define NO_SPACE is_due("disk", ENOSPC)

/** Lua collects its garbage and asks again. */
static bool cannot_grow_to(size_t size) {
    static _Thread_local size_t refused;
    bool again = refused > 0 && refused == size;
    refused = !again && NO_MEMORY ? size : 0;
    return again || refused > 0;
}

WRAP(void *, malloc, (size_t size), (size), NO_MEMORY, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NO_MEMORY, NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), cannot_grow_to(size), NULL)
WRAP(char *, strdup, (const char *text), (text), NO_MEMORY, NULL)
WRAP(char *, strndup, (const char *text, size_t size), (text, size), NO_MEMORY, NULL)
WRAP(FILE *, open_memstream, (char **text, size_t *size), (text, size), NO_MEMORY, NULL)
WRAP(int, pthread_create,
     (pthread_t * id, const pthread_attr_t *attributes, void *(*run)(void *), void *user),
     (id, attributes, run, user), NO_MEMORY, EAGAIN)

/* C++'s operator new, and std::__throw_bad_alloc(). */
void *_ZSt17__throw_bad_allocv(void);
WRAP(void *, _Znwm, (size_t size), (size), NO_MEMORY, _ZSt17__throw_bad_allocv())

WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), access(path, F_OK) != 0 && NO_SPACE,
     -1)
WRAP(int, rename, (const char *from, const char *to), (from, to),
     NO_SPACE || is_due("rename", ENOSPC), -1)
WRAP(int, linkat, (int here, const char *from, int there, const char *to, int flags),
     (here, from, there, to, flags), NO_SPACE, -1)

int __wrap_open64(const char *path, int flags, mode_t mode);
int __wrap_open64(const char *path, int flags, mode_t mode) {
    bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    if (nameless && getenv("FAULT_PLAIN_DISK")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    return flags & O_CREAT && NO_SPACE ? -1 : __real_open64(path, flags, mode);
}

static pid_t first_process;

__attribute__((constructor)) static void remember_process(void) {
    first_process = getpid();
}

static void strike_from_child(void) {
    is_due("child", 0);
    if (is_due("parent", 0)) {
        kill(first_process, SIGKILL);
        sleep(LINGERING_SECONDS);
    }
}

FILE *__real_fdopen(int descriptor, const char *mode);
FILE *__wrap_fdopen(int descriptor, const char *mode);
/** The linker cannot reach the writes within the C library, so they are sent to a full device. */
FILE *__wrap_fdopen(int descriptor, const char *mode) {
    if (getpid() != first_process) {
        strike_from_child();
    }
    if (*mode == 'w' && NO_SPACE) {
        int full = __real_open64("/dev/full", O_RDWR | O_CLOEXEC, 0);
        dup3(full, descriptor, O_CLOEXEC);
        close(full);
    }
    return NO_MEMORY ? NULL : __real_fdopen(descriptor, mode);
}

int __real_fclose(FILE *file);
int __wrap_fclose(FILE *file);
int __wrap_fclose(FILE *file) {
    bool writes = fileno(file) >= 0 && (fcntl(fileno(file), F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = __real_fclose(file);
    return writes && NO_SPACE ? EOF : result;
}

/* A reset takes every context. From then on each call does nothing, and answers zero. */

static atomic_bool lost;
static _Thread_local GladGLContext *functions;
static _Thread_local PFNGLGETERRORPROC real_get_error;

static long do_nothing(void) {
    return 0;
}

static GLenum report_loss(void) {
    functions->GetError = (PFNGLGETERRORPROC)(GLADapiproc)do_nothing;
    return CONTEXT_LOST;
}

/** The reset comes just after a check, so that the most is done before the next one. */
static GLenum get_error(void) {
    GLenum code = real_get_error();
    if (is_due("context", 0) || lost) {
        lost = true;
        const GLADapiproc nothing = (GLADapiproc)do_nothing;
        for (char *entry = (char *)&functions->ActiveShaderProgram; entry < (char *)(functions + 1);
             entry += sizeof nothing) {
            memcpy(entry, &nothing, sizeof nothing);
        }
        functions->GetError = report_loss;
    }
    return code;
}

int __real_gladLoadGLContextUserPtr(GladGLContext *context, GLADuserptrloadfunc load, void *user);
int __wrap_gladLoadGLContextUserPtr(GladGLContext *context, GLADuserptrloadfunc load, void *user);
int __wrap_gladLoadGLContextUserPtr(GladGLContext *context, GLADuserptrloadfunc load, void *user) {
    int version = __real_gladLoadGLContextUserPtr(context, load, user);
    functions = context;
    real_get_error = context->GetError;
    context->GetError = get_error;
    return version;
}
// NOLINTEND(bugprone-reserved-identifier)
