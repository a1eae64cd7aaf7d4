#include "data/key_table.h"

#include "base/pages.h"

#include <string.h>

struct fw_key_slot {
    uint32_t key[3];
    uint32_t value_and_one; /**< Zero in an empty slot. */
};

bool fw_key_table_create(fw_key_table *table, size_t keys, fw_error *error) {
    table->slot_count = keys + keys / 3 + 1;
    table->slots = fw_alloc(table->slot_count, sizeof *table->slots, error);
    return fw_will_fill(table->slots, table->slot_count * sizeof *table->slots) != NULL;
}

static struct fw_key_slot *home_of(const fw_key_table *table, const uint32_t key[3]) {
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        hash = (hash ^ hash >> 29 ^ key[i]) * 0x9e3779b97f4a7c15;
    }
    return &table->slots[(hash >> 32) * table->slot_count >> 32];
}

void fw_key_table_expect(const fw_key_table *table, const uint32_t key[3]) {
    __builtin_prefetch(home_of(table, key), 1);
}

uint32_t fw_key_table_first(fw_key_table *table, const uint32_t key[3], uint32_t value) {
    struct fw_key_slot *slot = home_of(table, key);
    while (slot->value_and_one && memcmp(slot->key, key, sizeof slot->key) != 0) {
        slot = slot + 1 < table->slots + table->slot_count ? slot + 1 : table->slots;
    }
    if (!slot->value_and_one) {
        *slot = (struct fw_key_slot){{key[0], key[1], key[2]}, value + 1};
    }
    return slot->value_and_one - 1;
}
