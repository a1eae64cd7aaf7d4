#include "base/radix_sort.h"

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    FEW_ITEMS = 64, /**< These are sorted sooner than the digits' counts are cleared. */
};

static void sort_few(fw_keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        fw_keyed moved = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > moved.key; at--) {
            items[at] = items[at - 1];
        }
        items[at] = moved;
    }
}

static void sort_by_digit(const fw_keyed *from, fw_keyed *to, size_t count, unsigned shift) {
    size_t next[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key >> shift) % DIGITS + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        next[digit] += next[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

fw_keyed *fw_radix_sort(fw_keyed *items, fw_keyed *room, size_t count) {
    if (count <= FEW_ITEMS) {
        sort_few(items, count);
        return items;
    }
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        varying |= items[i].key ^ items[0].key;
    }
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS != 0) {
            sort_by_digit(items, room, count, shift);
            fw_keyed *sorted = room;
            room = items;
            items = sorted;
        }
    }
    return items;
}
