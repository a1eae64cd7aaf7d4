/** A stable sort by whole-number keys, in linear time. */
#ifndef FW_BASE_RADIX_SORT_H
#define FW_BASE_RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>

/** Stands for item `index` of the caller's list number `list`. */
typedef struct fw_keyed {
    uint64_t key; /**< The least goes first. */
    uint32_t index, list;
} fw_keyed;

/** `room` is for as many as there are `items`. Returns whichever of the two holds the result. */
fw_keyed *fw_radix_sort(fw_keyed *items, fw_keyed *room, size_t count);

#endif
