#include "io/text_output.h"

enum {
    FLUSH_BYTES = 1 << 16
};

/** The length of the character of several bytes that starts here, or 0 if none does. */
static size_t sequence_length(const unsigned char *at) {
    size_t length = *at < 0xc2 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    bool barred = (*at == 0xe0 && at[1] < 0xa0) || (*at == 0xed && at[1] >= 0xa0) ||
                  (*at == 0xf0 && at[1] < 0x90) || (*at == 0xf4 && at[1] >= 0x90);
    return barred ? 0 : length;
}

void fw_text_append_quoted(fw_text *out, const char *string, const char *escape) {
    fw_text_append(out, "\"", 1);
    const char *plain = string;
    while (*string) {
        unsigned char c = (unsigned char)*string;
        size_t length = c >= 0x80 ? sequence_length((const unsigned char *)string)
                                  : c >= ' ' && c != '"' && c != '\\';
        if (length > 0) {
            string += length;
            continue;
        }
        fw_text_append(out, plain, (size_t)(string - plain));
        if (c >= 0x80) {
            fw_text_append(out, "\xef\xbf\xbd", 3);
        } else if (c >= ' ' || c == '\n') {
            fw_text_append(out, (char[]){'\\', (char)(c == '\n' ? 'n' : c)}, 2);
        } else {
            fw_text_printf(out, "%s%02x", escape, c);
        }
        plain = ++string;
    }
    fw_text_append(out, plain, (size_t)(string - plain));
    fw_text_append(out, "\"", 1);
}

void fw_text_flush(fw_text *out, FILE *file, bool last) {
    if (last || out->length >= FLUSH_BYTES) {
        fwrite(fw_text_string(out), 1, out->length, file);
        out->length = 0;
    }
}
