#include "field/user/driver_log.h"

#include <string.h>

/** Mesa writes "0:7(3): error: CAUSE", NVIDIA "0(7) : error C1008: CAUSE", and AMD
 *  "ERROR: 0:7: CAUSE", or "ERROR: 0:7: error(#143) CAUSE". */
static char *cause_in(char *log) {
    if (strncmp(log, "ERROR: ", 7) == 0) {
        log += 7 + strspn(log + 7, "0123456789: ");
        return strncmp(log, "error(", 6) == 0 && strstr(log, ") ") ? strstr(log, ") ") + 2 : log;
    }
    char *word = strstr(log, "error");
    return word && strstr(word, ": ") ? strstr(word, ": ") + 2 : log;
}

char *fw_driver_log_cause(char *message) {
    char *failure = strstr(message, "does not compile: ");
    failure = failure ? failure : strstr(message, "does not link: ");
    return failure ? cause_in(strchr(failure, ':') + 2) : NULL;
}

void fw_driver_log_unprefix(char *text, const char *prefix) {
    size_t length = strlen(prefix);
    for (char *at; (at = strstr(text, prefix));) {
        memmove(at, at + length, strlen(at + length) + 1);
    }
}
