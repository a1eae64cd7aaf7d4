/** A stable sort of rows: by radix, on each key in turn from the last. */
#include "base/radix_sort.h"
#include "points/classes.h"

#include <stdlib.h>
#include <string.h>

typedef struct word {
    const char *text;
    uint32_t number;
} word;

static int compare_words(const void *a, const void *b) {
    return strcmp(((const word *)a)->text, ((const word *)b)->text);
}

/** Each row's place among the distinct strings. The caller frees them. */
static uint32_t *rank_texts(const fw_attribute *texts, fw_error *error) {
    size_t count = 0;
    uint32_t *classes = fw_rows_classify(&texts, 1, texts->rows, &count, error);
    word *words = classes ? fw_alloc(count, sizeof *words, error) : NULL;
    uint32_t *ranks = words ? fw_alloc(count, sizeof *ranks, error) : NULL;
    if (ranks) {
        for (size_t row = 0; row < texts->rows; row++) {
            words[classes[row]] = (word){fw_attribute_text(texts, row), classes[row]};
        }
        qsort(words, count, sizeof *words, compare_words);
        for (uint32_t i = 0; i < count; i++) {
            ranks[words[i].number] = i;
        }
        for (size_t row = 0; row < texts->rows; row++) {
            classes[row] = ranks[classes[row]];
        }
    } else {
        free(classes);
        classes = NULL;
    }
    free(words);
    free(ranks);
    return classes;
}

/** `lists[0]` holds the rows before and after, and `lists[1]` is room for as many. */
static bool sort_by(fw_keyed *lists[2], const fw_attribute *key, bool descending, fw_error *error) {
    uint32_t *ranks = key->kind == FW_KIND_TEXT ? rank_texts(key, error) : NULL;
    if (key->kind == FW_KIND_TEXT && !ranks) {
        return false;
    }
    for (int part = fw_kind_parts(key->kind) - 1; part >= 0; part--) {
        for (fw_keyed *each = lists[0]; each < lists[0] + key->rows; each++) {
            double value = ranks ? ranks[each->index] : key->parts[part]->numbers[each->index];
            each->key = fw_number_key(descending ? -value : value);
        }
        fw_keyed *sorted = fw_radix_sort(lists[0], lists[1], key->rows);
        lists[1] = sorted == lists[1] ? lists[0] : lists[1];
        lists[0] = sorted;
    }
    free(ranks);
    return true;
}

fw_table *fw_table_sort(const fw_table *table, const fw_attribute *const *keys, size_t count,
                        bool descending, fw_error *error) {
    size_t rows = fw_table_rows(table);
    fw_keyed *room =
        fw_keys_check(keys, count, rows, error) ? fw_alloc(2 * rows, sizeof *room, error) : NULL;
    if (!room) {
        return NULL;
    }
    fw_keyed *lists[2] = {room, room + rows};
    for (uint32_t row = 0; row < rows; row++) {
        room[row].index = row;
    }
    bool sorted = true;
    for (size_t i = count; sorted && i-- > 0;) {
        sorted = keys[i]->rows == 1 || sort_by(lists, keys[i], descending, error);
    }
    uint32_t *order = sorted ? fw_alloc(rows, sizeof *order, error) : NULL;
    for (size_t i = 0; order && i < rows; i++) {
        order[i] = lists[0][i].index;
    }
    free(room);
    fw_table *result = order ? fw_table_take(table, order, rows, error) : NULL;
    free(order);
    return result;
}
