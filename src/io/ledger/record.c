#include "io/ledger/record.h"

#include "base/memory.h"
#include "io/output.h"
#include "io/source.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#define SEAL "check %016" PRIx64 "\n"

enum {
    SEAL_LENGTH = 23,
    MAX_INTEGERS = 16,
    /** A plan lists a batch's outputs. */
    MAX_RECORD_BYTES = 256 << 20,
};

void fw_record_put(fw_text *text, const char *key, const char *value) {
    fw_text_printf(text, "%s ", key);
    while (*value) {
        size_t plain = strcspn(value, "\\\n");
        fw_text_append(text, value, plain);
        value += plain;
        if (*value) {
            fw_text_append(text, *value++ == '\n' ? "\\n" : "\\\\", 2);
        }
    }
    fw_text_append(text, "\n", 1);
}

void fw_record_put_digest(fw_text *text, const char *key, fw_digest digest) {
    fw_text_printf(text, "%s %016" PRIx64 "\n", key, digest);
}

void fw_record_put_numbers(fw_text *text, const char *key, const double *numbers, size_t count) {
    fw_text_printf(text, "%s", key);
    for (size_t i = 0; i < count; i++) {
        char number[FW_NUMBER_TEXT_SIZE];
        fw_number_format(numbers[i], number);
        fw_text_printf(text, " %s", number);
    }
    fw_text_append(text, "\n", 1);
}

void fw_record_seal(fw_text *text) {
    fw_text_printf(text, SEAL, (uint64_t)XXH3_64bits(fw_text_string(text), text->length));
}

bool fw_record_write(const fw_text *text, const char *path, fw_error *error) {
    fw_output output;
    if (!fw_text_check(text, error) || !fw_output_open(&output, path, error)) {
        return false;
    }
    fwrite(text->bytes, 1, text->length, output.file);
    return fw_output_close(&output, true, error);
}

static bool is_sealed(const char *text, size_t length) {
    if (length <= SEAL_LENGTH || text[length - SEAL_LENGTH - 1] != '\n' ||
        memchr(text, 0, length)) {
        return false;
    }
    char seal[SEAL_LENGTH + 1];
    snprintf(seal, sizeof seal, SEAL, (uint64_t)XXH3_64bits(text, length - SEAL_LENGTH));
    return memcmp(seal, text + length - SEAL_LENGTH, SEAL_LENGTH) == 0;
}

static void unescape(char *value) {
    char *out = value;
    for (; *value; value++) {
        bool escaped = value[0] == '\\' && value[1];
        value += escaped;
        *out++ = (char)(escaped && *value == 'n' ? '\n' : *value);
    }
    *out = '\0';
}

bool fw_record_parse(fw_record *record, const char *text, size_t length) {
    fw_record_clear(record);
    if (!is_sealed(text, length)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < length - SEAL_LENGTH; i++) {
        count += text[i] == '\n';
    }
    record->bytes = fw_alloc(length - SEAL_LENGTH + 1, 1, NULL);
    record->lines = fw_alloc(count, sizeof *record->lines, NULL);
    if (!record->bytes || !record->lines) {
        fw_record_clear(record);
        return false;
    }
    memcpy(record->bytes, text, length - SEAL_LENGTH);
    for (char *line = record->bytes; record->count < count;) {
        char *end = line + strcspn(line, "\n");
        char *gap = line + strcspn(line, " \n");
        char *value = gap + (gap < end);
        *gap = *end = '\0';
        unescape(value);
        record->lines[record->count++] = (fw_record_line){line, value};
        line = end + 1;
    }
    return true;
}

bool fw_record_read(fw_record *record, const char *path) {
    fw_record_clear(record);
    fw_arena arena = {0};
    fw_source source;
    struct stat about;
    fw_error ignored;
    bool read = stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
                about.st_size <= MAX_RECORD_BYTES &&
                fw_source_read(&source, path, &arena, &ignored) &&
                fw_record_parse(record, source.bytes, source.size);
    fw_arena_clear(&arena);
    return read;
}

void fw_record_clear(fw_record *record) {
    free(record->bytes);
    free(record->lines);
    record->bytes = NULL;
    record->lines = NULL;
    record->count = 0;
}

const char *fw_record_text(const fw_record *record, const char *key) {
    for (size_t i = 0; i < record->count; i++) {
        if (strcmp(record->lines[i].key, key) == 0) {
            return record->lines[i].value;
        }
    }
    return "";
}

fw_digest fw_record_digest(const fw_record *record, const char *key) {
    return strtoull(fw_record_text(record, key), NULL, 16);
}

bool fw_record_numbers(const fw_record *record, const char *key, double *numbers, size_t count) {
    const char *text = fw_record_text(record, key);
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(text, " ");
        if (!fw_number_parse(text, length, &numbers[i]) || !isfinite(numbers[i])) {
            return false;
        }
        text += length + (text[length] == ' ');
    }
    return !*text;
}

bool fw_record_integers(const fw_record *record, const char *key, int least, int most, int *numbers,
                        size_t count) {
    double read[MAX_INTEGERS];
    bool fine = count <= MAX_INTEGERS && fw_record_numbers(record, key, read, count);
    for (size_t i = 0; fine && i < count; i++) {
        fine = read[i] >= least && read[i] <= most && read[i] == floor(read[i]);
        numbers[i] = fine ? (int)read[i] : least;
    }
    return fine;
}
