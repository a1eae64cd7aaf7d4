#include "app/progress.h"

#include "fieldwork/base.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

/** An estimate from less work than this is noise. */
#define SECONDS_BEFORE_ESTIMATE 0.5
#define SECONDS_BETWEEN_UPDATES 0.2
#define LONGEST_ESTIMATE_SECONDS 1e9

progress progress_start(bool wanted) {
    return (progress){.enabled = wanted && isatty(STDERR_FILENO)};
}

static int print_time_left(double seconds_spent, double fraction) {
    if (seconds_spent < SECONDS_BEFORE_ESTIMATE || !(fraction > 0 && fraction <= 1)) {
        return 0;
    }
    long left = lround(fmin(seconds_spent * (1 - fraction) / fraction, LONGEST_ESTIMATE_SECONDS));
    return fprintf(stderr, " %d%%, %ld:%02ld left", (int)(100 * fraction), left / 60, left % 60);
}

static void draw(progress *line, double fraction) {
    // Spaces wipe a line on every terminal, which escape codes do not.
    if (line->shown_length > 0) {
        fprintf(stderr, "\r%*s\r", line->shown_length, "");
    }
    line->shown_length = 0;
    line->drawn_at = fw_seconds_now().wall;
    if (!line->enabled || !*line->activity) {
        return;
    }
    if (line->items) {
        line->shown_length += fprintf(stderr, "%zu/%zu ", line->item + 1, line->items);
        fraction = ((double)line->item + fraction) / (double)line->items;
    }
    line->shown_length += fprintf(stderr, "%s...", line->activity);
    line->shown_length += print_time_left(line->drawn_at - line->began, fraction);
}

void progress_show(progress *line, const char *activity) {
    line->activity = activity;
    if (!line->items) {
        line->began = fw_seconds_now().wall;
    }
    draw(line, line->items ? line->fraction : 0);
}

void progress_advance(progress *line, double fraction) {
    double now = fw_seconds_now().wall;
    line->fraction = fraction;
    if (line->activity && now - line->began >= SECONDS_BEFORE_ESTIMATE &&
        now - line->drawn_at >= SECONDS_BETWEEN_UPDATES) {
        draw(line, fraction);
    }
}

void progress_begin_item(progress *line, size_t item, size_t items) {
    if (item == 0) {
        line->began = fw_seconds_now().wall;
    }
    line->item = item;
    line->items = items;
    line->fraction = 0;
}
