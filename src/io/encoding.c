#include "io/encoding.h"

#include "base/error.h"

#include <iconv.h>
#include <string.h>

#define UTF8_MARK "\xef\xbb\xbf"

static bool starts_with(const fw_source *source, const char *mark) {
    return strncmp(source->bytes, mark, strlen(mark)) == 0;
}

static bool is_utf16(const fw_source *source) {
    return starts_with(source, "\xff\xfe") || starts_with(source, "\xfe\xff");
}

size_t fw_encoding_mark_length(const fw_source *source) {
    return starts_with(source, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
}

bool fw_encoding_is_marked(const fw_source *source) {
    return starts_with(source, UTF8_MARK) || is_utf16(source);
}

static bool is_ascii(const fw_source *source) {
    unsigned char bits = 0;
    for (size_t i = 0; i < source->size; i++) {
        bits |= (unsigned char)source->bytes[i];
    }
    return bits < 0x80;
}

/** Converts into `text`, which is large enough. The source is left alone on failure. */
static bool convert(fw_source *source, const char *encoding, char *text, size_t capacity) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    fw_source rest = *source;
    char *end = text;
    bool whole = iconv(converter, &rest.bytes, &rest.size, &end, &capacity) != (size_t)-1;
    iconv_close(converter);
    if (whole) {
        *end = '\0';
        source->bytes = text;
        source->size = (size_t)(end - text);
    }
    return whole;
}

bool fw_encoding_to_utf8(fw_source *source, fw_arena *arena, fw_error *error) {
    size_t mark = fw_encoding_mark_length(source);
    source->bytes += mark;
    source->size -= mark;
    bool decoded = is_ascii(source);
    if (!decoded) {
        // No byte of these encodings becomes more than three, and pages never written cost nothing.
        size_t capacity = 3 * source->size;
        char *text = fw_arena_alloc(arena, capacity + 1, 1, error);
        if (!text) {
            fw_error_prefix(error, "%s: ", source->path);
            return false;
        }
        decoded = is_utf16(source) ? convert(source, "UTF-16", text, capacity)
                                   : convert(source, "UTF-8", text, capacity) ||
                                         convert(source, "WINDOWS-1252", text, capacity);
    }
    return (decoded && strlen(source->bytes) == source->size) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it is not text, or is damaged; check its extension, or save it as UTF-8",
                   source->path);
}

fw_table *fw_encoding_read(const fw_source *source, fw_text_reader *read, const fw_notes *notes,
                           fw_error *error) {
    fw_arena arena = {0};
    fw_source text = *source;
    fw_table *table = fw_encoding_to_utf8(&text, &arena, error) ? read(&text, notes, error) : NULL;
    fw_arena_clear(&arena);
    return table;
}
