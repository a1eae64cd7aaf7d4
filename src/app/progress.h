/** One line on a terminal that says what the program is doing. Elsewhere nothing is printed. */
#ifndef FW_APP_PROGRESS_H
#define FW_APP_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct progress {
    bool enabled;
    int shown_length;
    const char *activity;
    double fraction;
    size_t item, items;     /**< Of a batch. Otherwise zeros. */
    double began, drawn_at; /**< Wall seconds. A batch is timed whole, and else each activity. */
} progress;

/** It is enabled if it is `wanted`, and standard error is a terminal. */
progress progress_start(bool wanted);

/** Puts `activity` in place of the last one. "" wipes the line, for other text to be printed. */
void progress_show(progress *line, const char *activity);

/** Adds how much of the activity is done, from 0 to 1, and the time left, once that is worth
 *  knowing. It is cheap enough to call often. */
void progress_advance(progress *line, double fraction);

/** From now on the line counts the items of a batch, and estimates for all of them. */
void progress_begin_item(progress *line, size_t item, size_t items);

#endif
