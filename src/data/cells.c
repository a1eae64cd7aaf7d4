#include "data/cells.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/pages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARES = 3,
};

struct fw_meter {
    atomic_size_t owners, bytes;
    /** Large cells that were freed. The system takes longer to clear new memory than a step of a
     *  formula takes to fill it. */
    _Atomic(fw_cells *) spares[SPARES];
};

typedef struct fw_string_pool {
    atomic_size_t owners;
    fw_text strings;
    fw_meter *meter;
} string_pool;

fw_meter *fw_meter_create(fw_error *error) {
    fw_meter *meter = fw_alloc(1, sizeof *meter, error);
    if (meter) {
        meter->owners = 1;
    }
    return meter;
}

static void free_cells(fw_cells *cells) {
    if (cells) {
        free(cells->numbers);
        free(cells->texts);
        free(cells);
    }
}

void fw_meter_destroy(fw_meter *meter) {
    if (meter && --meter->owners == 0) {
        for (int i = 0; i < SPARES; i++) {
            free_cells(meter->spares[i]);
        }
        free(meter);
    }
}

size_t fw_meter_bytes(const fw_meter *meter) {
    return meter->bytes;
}

static void put_on(fw_meter **place, fw_meter *meter, size_t bytes) {
    if (!*place) {
        *place = meter;
        meter->owners++;
        meter->bytes += bytes;
    }
}

static void take_off(fw_meter *meter, size_t bytes) {
    if (meter) {
        meter->bytes -= bytes;
        fw_meter_destroy(meter);
    }
}

static size_t bytes_of(const fw_cells *cells) {
    return sizeof *cells + cells->count * ((cells->numbers ? sizeof *cells->numbers : 0) +
                                           (cells->texts ? sizeof *cells->texts : 0));
}

void fw_cells_put_on_meter(fw_cells *cells, fw_meter *meter) {
    put_on(&cells->meter, meter, bytes_of(cells));
    if (cells->pool) {
        put_on(&cells->pool->meter, meter, cells->pool->strings.length);
    }
}

static void *allocate(size_t count, size_t item_size, fw_error *error) {
    return fw_will_fill(fw_alloc(count, item_size, error), count * item_size);
}

static fw_cells *create(fw_column_type type, size_t count, bool numbers, fw_error *error) {
    fw_cells *cells = fw_alloc(1, sizeof *cells, error);
    if (!cells) {
        return NULL;
    }
    cells->owners = 1;
    cells->type = type;
    cells->count = count;
    bool text = type == FW_COLUMN_TEXT;
    cells->numbers = numbers ? allocate(count, sizeof *cells->numbers, error) : NULL;
    cells->texts = text ? allocate(count, sizeof *cells->texts, error) : NULL;
    if ((numbers && !cells->numbers) || (text && !cells->texts)) {
        fw_cells_destroy(cells);
        return NULL;
    }
    return cells;
}

fw_cells *fw_cells_create(fw_column_type type, size_t count, fw_error *error) {
    return create(type, count, true, error);
}

fw_cells *fw_cells_create_beside(const fw_cells *other, fw_column_type type, size_t count,
                                 fw_error *error) {
    bool large = count * sizeof(double) >= FW_HUGE_PAGE_BYTES;
    for (int i = 0; large && other->meter && i < SPARES; i++) {
        fw_cells *spare = atomic_exchange(&other->meter->spares[i], NULL);
        if (spare && spare->count == count) {
            *spare = (fw_cells){1, type, .count = count, .numbers = spare->numbers};
            return spare;
        }
        free_cells(spare);
    }
    return fw_cells_create(type, count, error);
}

/** Numbers are read now rather than on demand, so that shared cells never change. */
static void index_strings(fw_cells *cells) {
    const char *cell = cells->pool->strings.bytes;
    for (size_t row = 0; row < cells->count; row++) {
        size_t length = strlen(cell);
        if (cells->numbers && !fw_number_parse(cell, length, &cells->numbers[row])) {
            free(cells->numbers);
            cells->numbers = NULL;
        }
        cells->texts[row] = cell;
        cell += length + 1;
    }
}

fw_cells *fw_cells_of_text(fw_text *strings, size_t count, fw_error *error) {
    fw_cells *cells =
        fw_text_check(strings, error) ? create(FW_COLUMN_TEXT, count, true, error) : NULL;
    string_pool *pool = cells ? fw_alloc(1, sizeof *pool, error) : NULL;
    if (!pool) {
        fw_cells_destroy(cells);
        fw_text_clear(strings);
        return NULL;
    }
    pool->owners = 1;
    pool->strings = *strings;
    *strings = (fw_text){0};
    cells->pool = pool;
    index_strings(cells);
    return cells;
}

/** Each copy doubles what is there. */
static void repeat(void *to, size_t bytes, const void *from, size_t period) {
    memcpy(to, from, FW_MIN(period, bytes));
    for (size_t done = period; done < bytes; done *= 2) {
        memcpy((char *)to + done, to, FW_MIN(done, bytes - done));
    }
}

fw_cells *fw_cells_take(const fw_cells *cells, const uint32_t *rows, size_t count,
                        fw_error *error) {
    fw_cells *taken = create(cells->type, count, cells->numbers != NULL, error);
    if (!taken) {
        return NULL;
    }
    taken->white = cells->white;
    taken->spells_numbers = cells->spells_numbers;
    taken->pool = cells->pool;
    if (taken->pool) {
        taken->pool->owners++;
    }
    for (size_t i = 0; rows && taken->numbers && i < count; i++) {
        taken->numbers[i] = cells->numbers[rows[i]];
    }
    for (size_t i = 0; rows && taken->texts && i < count; i++) {
        taken->texts[i] = cells->texts[rows[i]];
    }
    if (!rows && taken->numbers) {
        repeat(taken->numbers, count * sizeof(double), cells->numbers,
               cells->count * sizeof(double));
    }
    if (!rows && taken->texts) {
        repeat(taken->texts, count * sizeof(char *), cells->texts, cells->count * sizeof(char *));
    }
    return taken;
}

fw_cells *fw_cells_retain(fw_cells *cells) {
    if (cells) {
        cells->owners++;
    }
    return cells;
}

void fw_cells_destroy(fw_cells *cells) {
    if (!cells || --cells->owners > 0) {
        return;
    }
    string_pool *pool = cells->pool;
    if (pool && --pool->owners == 0) {
        take_off(pool->meter, pool->strings.length);
        fw_text_clear(&pool->strings);
        free(pool);
    }
    fw_meter *meter = cells->meter;
    size_t bytes = bytes_of(cells);
    bool reusable = meter && !cells->texts && bytes >= FW_HUGE_PAGE_BYTES;
    for (int i = 0; reusable && cells && i < SPARES; i++) {
        cells = atomic_exchange(&meter->spares[i], cells);
    }
    free_cells(cells);
    take_off(meter, bytes);
}

/** The shortest spelling of a million is 1e+06, which a reader of integers would refuse. */
static size_t format_whole(double number, char *text) {
    char digits[FW_NUMBER_TEXT_SIZE];
    size_t count = 0;
    uint64_t rest = (uint64_t)fabs(number);
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    size_t length = 0;
    if (number < 0) {
        text[length++] = '-';
    }
    while (count > 0) {
        text[length++] = digits[--count];
    }
    text[length] = '\0';
    return length;
}

size_t fw_cell_format(fw_column_type type, double number, char text[FW_NUMBER_TEXT_SIZE]) {
    bool whole = type == FW_COLUMN_INTEGER || type == FW_COLUMN_BOOLEAN;
    return whole && fabs(number) < 0x1p63 && number == floor(number) ? format_whole(number, text)
           : type == FW_COLUMN_FLOAT32 ? fw_number_format_float((float)number, text)
                                       : fw_number_format(number, text);
}

const char *fw_cells_spell(const fw_cells *cells, size_t row, char buffer[FW_NUMBER_TEXT_SIZE]) {
    if (cells->texts) {
        return cells->texts[row];
    }
    fw_cell_format(cells->type, cells->numbers[row], buffer);
    return buffer;
}
