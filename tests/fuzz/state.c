/** What one run leaves for another: the states of simulations, and the plans and receipts of
 * shards. */
#include "fuzz/target.h"

#include "base/error.h"
#include "io/ledger/ledger.h"
#include "particles/state_file.h"

#include <xxhash.h>

enum {
    KEY = 7
};

/** The checksum is made right first, or nothing past it would ever be reached. */
static bool read_state(const fuzz_input *input, fw_error *error) {
    if (input->size >= sizeof(uint64_t)) {
        uint64_t sum = XXH3_64bits(input->bytes, input->size - sizeof sum);
        memcpy(input->bytes + input->size - sizeof sum, &sum, sizeof sum);
    }
    fw_saved_state saved;
    if (!fw_saved_state_read(&saved, input->bytes, input->size, KEY, error)) {
        return false;
    }
    fuzz_require(isfinite(saved.header.time), "its time is not finite");
    for (size_t i = 0; i < saved.header.type_count; i++) {
        const fw_type_record *record = &saved.types[i].record;
        size_t size =
            (FW_CORE_COLUMNS + (size_t)record->attribute_count) * record->count * FW_PARTICLE_TEXEL;
        fuzz_require(saved.types[i].texels + size <= input->bytes + input->size,
                     "a type has particles that are not there");
        fuzz_require(strlen(record->name) < FW_NAME_SIZE, "a type's name has no end");
    }
    return true;
}

/** It is sealed first, for the same reason. */
static bool read_record(const fuzz_input *input, fw_error *error) {
    fw_text text = {0};
    fw_text_append(&text, input->bytes, input->size);
    fw_record_seal(&text);
    fw_record record = {0};
    bool read = fw_record_parse(&record, text.bytes, text.length);
    for (size_t i = 0; i < FW_MIN(record.count, 16); i++) {
        const fw_record_line *line = &record.lines[i];
        int sides[2];
        fw_digest digest;
        const char *path = fw_receipt_input(line, &digest);
        fuzz_require(!path || strlen(path) < strlen(line->value), "a path leaves its line");
        fuzz_require(!fw_record_integers(&record, line->key, 1, 99, sides, 2) ||
                         (FW_MIN(sides[0], sides[1]) >= 1 && FW_MAX(sides[0], sides[1]) <= 99),
                     "a number is out of its range");
    }
    fw_record_clear(&record);
    fw_text_clear(&text);
    return read || fw_fail(error, FW_ERROR_INPUT, "it is damaged");
}

static void write_state(void) {
    struct {
        fw_state_header header;
        fw_type_record record;
        char texels[2][FW_CORE_COLUMNS + 1][FW_PARTICLE_TEXEL];
        uint64_t sum;
    } file = {{FW_STATE_MAGIC, FW_STATE_VERSION, 1, KEY, 2, 0.5}, {"drops", 2, 1, {{"heat", 1}}}};
    fuzz_write(fuzz_path("two.fwstate"), &file, sizeof file);
}

const fuzz_target fuzz_state = {
    "state", {{".fwstate", read_state}, {".plan", read_record}}, write_state};
