#include "io/peek.h"

#include <endian.h>
#include <string.h>

fw_peek fw_peek_open(const fw_source *source) {
    FILE *rest = source->whole_size ? fopen(source->path, "rbe") : NULL;
    return (fw_peek){source, rest, rest ? source->whole_size : source->size};
}

void fw_peek_close(fw_peek *peek) {
    if (peek->rest) {
        fclose(peek->rest);
    }
    peek->rest = NULL;
}

bool fw_peek_bytes(const fw_peek *peek, size_t at, void *bytes, size_t count) {
    if (at > peek->size || count > peek->size - at) {
        return false;
    }
    if (at + count <= peek->source->size) {
        memcpy(bytes, peek->source->bytes + at, count);
        return true;
    }
    // A seek costs a system call even when it goes nowhere.
    return (ftello(peek->rest) == (off_t)at || fseeko(peek->rest, (off_t)at, SEEK_SET) == 0) &&
           fread(bytes, 1, count, peek->rest) == count;
}

uint64_t fw_peek_integer(const fw_peek *peek, size_t *at, size_t bytes) {
    uint64_t number = 0;
    bool read = fw_peek_bytes(peek, *at, &number, bytes);
    *at += bytes;
    return read ? le64toh(number) : 0;
}
