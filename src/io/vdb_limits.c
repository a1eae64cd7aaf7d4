#include "io/vdb_limits.h"

#include "io/peek.h"
#include "io/volume_codec.h"

#include <string.h>

#define FLOAT_TREE "Tree_float_5_4_3"

enum {
    VERSION_OFFSET = 8,
    /** From this on, a grid starts with four bytes that say how it is compressed. */
    LEAST_VERSION = 222,
    HAS_OFFSETS_OFFSET = 20,
    METADATA_OFFSET = 57,
    WORD_BYTES = 32,
};

typedef struct grid_claim {
    char class_name[WORD_BYTES];
    int64_t box[2][3]; /**< The least and the greatest index of its active voxels. */
} grid_claim;

/** A string is a length and its bytes. A longer one than a word is given as empty. */
static void take_string(const fw_peek *peek, size_t *at, char word[WORD_BYTES]) {
    size_t length = fw_peek_integer(peek, at, 4);
    bool read = length < WORD_BYTES && fw_peek_bytes(peek, *at, word, length);
    word[read ? length : 0] = '\0';
    *at += length;
}

/** A count, and for each entry three strings: its name, its type and its value. */
static grid_claim take_metadata(const fw_peek *peek, size_t *at) {
    grid_claim claim = {0};
    for (size_t count = fw_peek_integer(peek, at, 4); count > 0; count--) {
        char name[WORD_BYTES];
        char type[WORD_BYTES];
        char value[WORD_BYTES];
        take_string(peek, at, name);
        take_string(peek, at, type);
        size_t numbers = *at + 4;
        take_string(peek, at, strcmp(name, "class") == 0 ? claim.class_name : value);
        if (*at > peek->size || (!*name && !*type)) {
            break;
        }
        bool greatest = strcmp(name, "file_bbox_max") == 0;
        for (int axis = 0; (greatest || strcmp(name, "file_bbox_min") == 0) && axis < 3; axis++) {
            claim.box[greatest][axis] = (int32_t)fw_peek_integer(peek, &numbers, 4);
        }
    }
    return claim;
}

/** The first level set of floats is read. Failing that it takes the voxels to choose, unless there
 *  is only one grid of floats. */
static grid_claim find_claim(const fw_peek *peek) {
    size_t at = METADATA_OFFSET;
    take_metadata(peek, &at);
    grid_claim claim = {0};
    size_t floats = 0;
    for (size_t count = fw_peek_integer(peek, &at, 4); count > 0; count--) {
        char type[WORD_BYTES];
        char other[WORD_BYTES];
        take_string(peek, &at, other);
        take_string(peek, &at, type);
        take_string(peek, &at, other);
        size_t start = fw_peek_integer(peek, &at, 8);
        at += 8;
        size_t end = fw_peek_integer(peek, &at, 8);
        if (start != at || end < start || end > peek->size) {
            return (grid_claim){0};
        }
        if (strncmp(type, FLOAT_TREE, strlen(FLOAT_TREE)) == 0) {
            at += 4;
            claim = take_metadata(peek, &at);
            floats++;
            if (strcmp(claim.class_name, "level set") == 0) {
                return claim;
            }
        }
        at = FW_MAX(at, end);
    }
    return floats == 1 ? claim : (grid_claim){0};
}

bool fw_vdb_check_limits(const fw_source *source, fw_error *error) {
    fw_peek peek = fw_peek_open(source);
    bool listed = fw_peek_integer(&peek, &(size_t){VERSION_OFFSET}, 4) >= LEAST_VERSION &&
                  fw_peek_integer(&peek, &(size_t){HAS_OFFSETS_OFFSET}, 1) != 0;
    grid_claim claim = listed ? find_claim(&peek) : (grid_claim){0};
    fw_peek_close(&peek);
    uint64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = (uint64_t)FW_MAX(claim.box[1][axis] - claim.box[0][axis], 0) + 1;
    }
    return fw_voxels_check_size(size, error);
}
