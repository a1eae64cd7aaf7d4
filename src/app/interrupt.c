#include "app/interrupt.h"

#include "app/paths.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

// A handler and not a mask, since the signal may go to one of the driver's threads.
static atomic_int held_signal;
static atomic_bool holding;
static bool kept;
static const char *opening = "", *remedy = "";

static void say(const char *text) {
    ssize_t ignored = write(STDERR_FILENO, text, strlen(text));
    (void)ignored;
}

/** By the signal itself, so that a shell's loop stops too. */
static void end_by(int number) {
    say(opening);
    say(number == SIGINT    ? "fieldwork: it was interrupted"
        : number == SIGTERM ? "fieldwork: it was told to end"
                            : "fieldwork: its terminal has gone");
    say(remedy);
    signal(number, SIG_DFL);
    raise(number);
}

static void hear(int number) {
    held_signal = number;
    if (!holding && atomic_exchange(&held_signal, 0)) {
        end_by(number);
    }
}

void catch_interrupts(bool resumable) {
    opening = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    remedy = resumable ? ", and left no file half written; run it again with --resume to go on\n"
                       : ", and left no file half written\n";
    const int numbers[] = {SIGINT, SIGHUP, SIGTERM, 0};
    for (const int *number = numbers; *number; number++) {
        struct sigaction action;
        // Signals that the parent chose to ignore, as nohup does, stay ignored.
        if (sigaction(*number, NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = hear;
            action.sa_flags = (int)(SA_RESTART | SA_RESETHAND | SA_NODEFER);
            sigaction(*number, &action, NULL);
        }
    }
}

void hold_interrupts(const char *path) {
    if (!is_stream(path)) {
        holding = true;
    }
}

bool is_interrupted(void) {
    return held_signal != 0;
}

void keep_interrupts_held(const char *path) {
    hold_interrupts(path);
    kept |= !is_stream(path);
}

void let_interrupts_go(void) {
    kept = false;
    release_interrupts();
}

void release_interrupts(void) {
    if (kept) {
        return;
    }
    holding = false;
    int number = atomic_exchange(&held_signal, 0);
    if (number) {
        end_by(number);
    }
}
