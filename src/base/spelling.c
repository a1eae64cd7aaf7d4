#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_NAME = 63
};

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/** Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t best = FW_MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = FW_MIN(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = FW_MIN(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

void fw_spelling_offer(fw_spelling *spelling, const char *name) {
    size_t wrong_length = strlen(spelling->wrong);
    size_t name_length = strlen(name);
    if (wrong_length > LONGEST_NAME || name_length > LONGEST_NAME) {
        return;
    }
    size_t edits = count_edits(spelling->wrong, wrong_length, name, name_length);
    bool shares_start = FW_MIN(wrong_length, name_length) >= 3 &&
                        strncmp(spelling->wrong, name, FW_MIN(wrong_length, name_length)) == 0;
    bool close = shares_start || 5 * edits <= 2 * FW_MAX(wrong_length, name_length);
    if (close && (!spelling->nearest || edits < spelling->edits)) {
        spelling->nearest = name;
        spelling->edits = edits;
    }
}
