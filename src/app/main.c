#include "app/command.h"
#include "app/interrupt.h"

#include <signal.h>
#include <string.h>

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_USAGE = 2,
};

static bool print_version(job *work, fw_error *error) {
    (void)work, (void)error;
    printf("fieldwork %s\n", fw_version());
    return true;
}

static const command version_command = {
    .name = "--version",
    .operand = "",
    .summary = "Print the version",
    .options = (const option *const[]){NULL},
    .run = print_version,
};

static const command *choose_command(const char *word, fw_error *error) {
    if (!word) {
        fw_error_set(error, FW_ERROR_USAGE, "no command was given; `fieldwork help` lists them");
        return NULL;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        return &help_command;
    }
    if (strcmp(word, version_command.name) == 0) {
        return &version_command;
    }
    fw_spelling spelling = {.wrong = word};
    const command *chosen = command_find(&spelling);
    if (!chosen) {
        fw_spelling_offer(&spelling, version_command.name);
        fail_unknown("command", &spelling, "start with one that `fieldwork help` lists", error);
    }
    return chosen;
}

static bool run(const command *chosen, char *const *words, job *work, fw_error *error) {
    const option_list options = command_options(chosen);
    if (!arguments_parse(&work->args, chosen->name, words, options.items, error)) {
        fw_error_prefix(error, "fieldwork %s: ", chosen->name);
        return false;
    }
    if (option_is_on(&work->args, &help_option)) {
        command_print_help(chosen);
        return true;
    }
    bool needs_operand = chosen->operand[0] && chosen->operand[0] != '[';
    if (needs_operand && !work->args.operand) {
        fw_error_set(error, FW_ERROR_USAGE, "fieldwork %s: %.*s is missing; name a file",
                     chosen->name, (int)strcspn(chosen->operand, "."), chosen->operand);
        return false;
    }
    if (work->args.operand_count > 1 && !strstr(chosen->operand, "...")) {
        fw_error_set(
            error, FW_ERROR_USAGE,
            "fieldwork %s: \"%.200s\" follows \"%.200s\" but belongs to no option; give one "
            "input, and quote a name that has spaces",
            chosen->name, work->args.operands[1], work->args.operand);
        return false;
    }
    catch_interrupts(options_include(options.items, &resume_option));
    return arguments_read_presets(&work->args, error) && job_run(work, chosen->run, error);
}

int main(int count, char **words) {
    // Past `ulimit -f` a write then fails, and is cleaned up and reported like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    // Were it inherited as ignored, nothing could tell how ffmpeg had ended.
    signal(SIGCHLD, SIG_DFL);
    fw_error error = {0};
    job work = {0};
    const command *chosen = choose_command(count > 1 ? words[1] : NULL, &error);
    if (!chosen) {
        fw_error_prefix(&error, "fieldwork: ");
    }
    bool done = chosen && run(chosen, words + 2, &work, &error);
    arguments_clear(&work.args);
    if (done) {
        return EXIT_DONE;
    }
    fprintf(stderr, "%s\n", error.message);
    return error.status == FW_ERROR_USAGE ? EXIT_WRONG_USAGE : EXIT_FAILED;
}
