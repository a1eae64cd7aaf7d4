#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CANNOT_START = 127,
    SIGNALLED = 128,
};

static bool redirect(int stream, const char *path, int flags) {
    int file = open(path, flags | O_CLOEXEC, 0600);
    return file >= 0 && dup2(file, stream) >= 0;
}

/** Another user might not reach the build folder, so root stays root but loses its powers. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, none) == 0;
}

static bool prepare_child(const test_command *command, const test_process *process,
                          const char *folder) {
    for (const char *const *pair = command->environment; pair && *pair; pair += 2) {
        setenv(pair[0], pair[1], 1);
    }
    // A test that a shell runs in the background, or a runner that ignores these, would pass that
    // on.
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    const struct rlimit limit = {command->max_file_bytes, command->max_file_bytes};
    return redirect(STDERR_FILENO, process->err_path, O_WRONLY | O_CREAT) &&
           redirect(STDOUT_FILENO, process->out_path, O_WRONLY | O_CREAT) && chdir(folder) == 0 &&
           redirect(STDIN_FILENO, command->input ? command->input : "/dev/null", O_RDONLY) &&
           (!command->output || dup2(command->output, STDOUT_FILENO) >= 0) &&
           (!command->errors || dup2(command->errors, STDERR_FILENO) >= 0) &&
           (!command->max_file_bytes || setrlimit(RLIMIT_FSIZE, &limit) == 0) &&
           (!command->unprivileged || drop_capabilities()) && prctl(PR_SET_PDEATHSIG, SIGTERM) == 0;
}

static const char *stream_path(int number, const char *stream) {
    char name[64];
    snprintf(name, sizeof name, "process-%d.%s", number, stream);
    return test_path(name);
}

test_process test_start(const test_command *command) {
    static int started;
    started++;
    const char *folder = test_path(".");
    test_process process = {0, stream_path(started, "out"), stream_path(started, "err")};
    process.id = fork();
    assert_that(process.id >= 0, "cannot start %s", command->words[0]);
    if (process.id == 0) {
        // execvp() changes no word, though its type says that it may.
        union {
            const char *const *given;
            char *const *taken;
        } words = {command->words};
        if (prepare_child(command, &process, folder)) {
            execvp(words.taken[0], words.taken);
        }
        dprintf(STDERR_FILENO, "cannot start %s: %s\n", words.taken[0], strerror(errno));
        _exit(CANNOT_START);
    }
    return process;
}

static const char *printed(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && about.st_size > 0 ? test_read(path, NULL) : "";
}

test_outcome test_finish(test_process process) {
    int status = 0;
    assert_that(waitpid(process.id, &status, 0) == process.id, "lost a process");
    return (test_outcome){WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
                          printed(process.out_path), printed(process.err_path)};
}

test_outcome test_run(const test_command *command) {
    return test_finish(test_start(command));
}

test_outcome test_run_ok(const char *const *words) {
    test_outcome outcome = test_run(&(test_command){.words = words});
    assert_that(outcome.status == 0, "%s ended with %d: %s", words[0], outcome.status, outcome.err);
    return outcome;
}
