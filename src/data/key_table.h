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

/** Starts to fetch the key's slot. A table larger than the cache is much faster if each key is
 *  announced FW_KEYS_AHEAD keys before its turn. */
void fw_key_table_expect(const fw_key_table *table, const uint32_t key[3]);
#define FW_KEYS_AHEAD 16

/** The value that the key was first given. A new key takes `value`, which is below UINT32_MAX. */
uint32_t fw_key_table_first(fw_key_table *table, const uint32_t key[3], uint32_t value);

#endif
