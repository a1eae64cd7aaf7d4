/** A hash table from three integers to one, such as from a triangle's vertices to its number. */
#ifndef FW_DATA_KEY_TABLE_H
#define FW_DATA_KEY_TABLE_H

#include "base/memory.h"

typedef struct fw_key_table {
    struct fw_key_slot *slots; /**< To be released with free(). */
    size_t slot_count;
} fw_key_table;

/** An empty table with room for `keys` of them. */
bool fw_key_table_create(fw_key_table *table, size_t keys, fw_error *error);

/** The value that the key was first given. A new key takes `value`, which is below UINT32_MAX. */
uint32_t fw_key_table_first(fw_key_table *table, const uint32_t key[3], uint32_t value);

#endif
