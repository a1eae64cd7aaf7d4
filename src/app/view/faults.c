/** What the stage has to tell the user: notes, and the fault that stopped a picture. Work that a
 *  newer wish stopped is no fault. */
#include "app/view/stage.h"

#include "app/paths.h"

#include <stdlib.h>
#include <string.h>

#define OVERTAKEN "it was overtaken by a newer wish"

/** Whether `notes` has this line, whatever its numbers: each strip of a picture has its own. */
static bool has_note(const char *notes, const char *line) {
    static const char digits[] = "0123456789";
    for (; *notes; notes = strchr(notes, '\n') + 1) {
        const char *known = notes + strspn(notes, digits);
        const char *heard = line + strspn(line, digits);
        while (*heard && *heard == *known) {
            known += 1 + strspn(known + 1, digits);
            heard += 1 + strspn(heard + 1, digits);
        }
        if (!*heard && *known == '\n') {
            return true;
        }
    }
    return false;
}

void stage_hear_note(void *user, const char *line) {
    stage *set = user;
    char *notes = set->state.notes;
    size_t length = strlen(notes);
    if (!has_note(notes, line) && length + strlen(line) + 2 <= sizeof set->state.notes) {
        snprintf(notes + length, sizeof set->state.notes - length, "%s\n", line);
        if (set->work->notes.say) {
            fprintf(stderr, "%s\n", line);
        }
    }
}

static bool go_on(stage *set, bool by_any_wish, fw_error *error) {
    if (worker_is_overtaken(set->staff, by_any_wish)) {
        fw_error_set(error, FW_ERROR_SYSTEM, OVERTAKEN);
        return false;
    }
    return true;
}

static bool until_reload(void *user, double fraction, fw_error *error) {
    (void)fraction;
    return go_on(user, false, error);
}

static bool until_any_wish(void *user, double fraction, fw_error *error) {
    (void)fraction;
    return go_on(user, true, error);
}

fw_progress stage_progress(stage *set, bool by_any_wish) {
    return (fw_progress){by_any_wish ? until_any_wish : until_reload, set};
}

bool was_overtaken(const fw_error *error) {
    return strstr(error->message, OVERTAKEN) != NULL;
}

/** Finds the `PATH:` or `PATH:LINE:` that a message starts with. The file may be one that the input
 *  never got to list, so it is watched from here. */
static void quote_line(stage *set, const char *message) {
    const char *colon = strchr(message, ':');
    while (colon && colon[1] != ' ' && !(colon[1] >= '1' && colon[1] <= '9')) {
        colon = strchr(colon + 1, ':');
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", colon ? (int)(colon - message) : 0, message);
    FILE *file = colon && !is_stream(path) ? fopen(path, "re") : NULL;
    if (colon) {
        watch_add(set->files, path);
    }
    if (!file) {
        return;
    }
    long wanted = colon[1] == ' ' ? 0 : strtol(colon + 1, NULL, 10);
    char text[200] = "";
    size_t length = 0;
    for (long line = 1, letter = 0; line <= wanted && (letter = getc(file)) != EOF;) {
        line += letter == '\n';
        bool shown = letter > ' ' || (length > 0 && (letter == ' ' || letter == '\t'));
        if (line == wanted && shown && length + 1 < sizeof text) {
            text[length++] = (char)letter;
        }
    }
    fclose(file);
    if (length > 0) {
        snprintf(set->state.quoted, sizeof set->state.quoted, "%ld |  %s", wanted, text);
    }
}

void stage_fail(stage *set, const fw_error *error) {
    if (was_overtaken(error)) {
        set->stale = true;
        return;
    }
    condition *state = &set->state;
    if (state->fault.status == FW_OK || strcmp(state->fault.message, error->message) != 0) {
        state->fault = *error;
        state->quoted[0] = '\0';
        quote_line(set, error->message);
    }
    state->answered = set->wanted.serial;
    worker_publish(set->staff, NULL, NULL);
}
