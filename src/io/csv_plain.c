#include "io/csv_plain.h"

#include "base/number.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LEAST_SLICE_BYTES = 1 << 18,
    COUNTED_AT_ONCE = 240, // In bytes, which run many to a vector.
};

typedef struct reading {
    const fw_csv_plain *plain;
    fw_csv_plain_column *columns;
    atomic_bool failed;
} reading;

static const char *pass_spaces(const char *at) {
    while (*at == ' ') {
        at++;
    }
    return at;
}

/** Returns the next row's start, or NULL. A source ends in a NUL, so no step needs `end`. */
static const char *read_row(const fw_csv_plain *plain, const char *at, size_t row,
                            fw_csv_plain_column *columns) {
    const char *end = plain->starts[plain->slices];
    for (size_t i = 0;; i++) {
        at = pass_spaces(at);
        double number;
        const char *after = at < end ? fw_number_scan(at, end, &number) : NULL;
        if (!after) {
            return NULL;
        }
        if (columns) {
            fw_csv_plain_column *column = &columns[i];
            column->numbers[row] = number;
            if (!column->lost && column->loses((fw_span){at, (size_t)(after - at)}, number)) {
                column->lost = true;
            }
        }
        bool last = i + 1 == plain->width;
        at = plain->separator == ' ' && !last ? after : pass_spaces(after);
        if (last) {
            at += *at == '\r';
            return at >= end ? end : *at == '\n' ? at + 1 : NULL;
        }
        if (*at++ != plain->separator) {
            return NULL;
        }
    }
}

static void count_slice(void *user, size_t slice) {
    fw_csv_plain *plain = user;
    const char *end = plain->starts[slice + 1];
    size_t count = 0;
    for (const char *at = plain->starts[slice]; at < end;) {
        size_t length = FW_MIN((size_t)(end - at), COUNTED_AT_ONCE);
        uint8_t endings = 0;
        for (size_t i = 0; i < length; i++) {
            endings = (uint8_t)(endings + (at[i] == '\n'));
        }
        count += endings;
        at += length;
    }
    plain->first_rows[slice + 1] = count + (slice + 1 == plain->slices);
}

bool fw_csv_plain_measure(fw_csv_plain *plain, fw_cursor body, char separator, size_t width) {
    const char *end = body.end;
    while (end > body.at && (end[-1] == '\n' || end[-1] == '\r' || end[-1] == ' ')) {
        end--;
    }
    size_t size = (size_t)(end - body.at);
    *plain = (fw_csv_plain){.separator = separator, .width = width, .starts = {body.at}};
    size_t wanted = FW_MIN(size / LEAST_SLICE_BYTES + 1, FW_CSV_MOST_SLICES);
    size_t step = size / wanted;
    for (const char *at = body.at; at < end;) {
        const char *ending = plain->slices + 1 < wanted && (size_t)(end - at) > step
                                 ? memchr(at + step, '\n', (size_t)(end - at) - step)
                                 : NULL;
        at = plain->starts[++plain->slices] = ending ? ending + 1 : end;
    }
    if (size == 0 || !read_row(plain, body.at, 0, NULL)) {
        return false;
    }
    fw_parallel_for(plain->slices, count_slice, plain);
    for (size_t slice = 0; slice < plain->slices; slice++) {
        plain->first_rows[slice + 1] += plain->first_rows[slice];
    }
    plain->rows = plain->first_rows[plain->slices];
    // Empty lines must not make it allocate a vast table.
    return plain->rows <= (size + 1) / (2 * width);
}

static void read_slice(void *user, size_t slice) {
    reading *work = user;
    const fw_csv_plain *plain = work->plain;
    const char *at = work->failed ? NULL : plain->starts[slice];
    for (size_t row = plain->first_rows[slice]; at && row < plain->first_rows[slice + 1]; row++) {
        at = read_row(plain, at, row, work->columns);
    }
    if (!at) {
        work->failed = true;
    }
}

bool fw_csv_plain_read(const fw_csv_plain *plain, fw_csv_plain_column *columns) {
    reading work = {plain, columns, false};
    fw_parallel_for(plain->slices, read_slice, &work);
    return !work.failed;
}
