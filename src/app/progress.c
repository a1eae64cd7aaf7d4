#include "app/progress.h"

#include <stdio.h>
#include <unistd.h>

progress progress_start(bool wanted) {
    return (progress){.enabled = wanted && isatty(STDERR_FILENO)};
}

void progress_show(progress *line, const char *activity) {
    // Spaces wipe a line on every terminal, which escape codes do not.
    if (line->shown_length > 0) {
        fprintf(stderr, "\r%*s\r", line->shown_length, "");
    }
    line->shown_length = line->enabled && *activity ? fprintf(stderr, "%s...", activity) : 0;
}
