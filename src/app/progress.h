/** One line on a terminal that says what the program is doing. Elsewhere nothing is printed. */
#ifndef FW_APP_PROGRESS_H
#define FW_APP_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    bool enabled;
    int shown_length;
} progress;

/** It is enabled if it is `wanted`, and standard error is a terminal. */
progress progress_start(bool wanted);

/** Puts `activity` in place of the last one. "" wipes the line, for other text to be printed. */
void progress_show(progress *line, const char *activity);

#endif
