/** An FBX is nested records, each a name and some values. A `Model` starts with its id, and a `C`
 *  connects a child's id to a parent's. */
#include "io/scene_limits.h"

#include "base/error.h"
#include "fieldwork/mesh.h"
#include "io/deflate.h"
#include "io/hierarchy.h"
#include "io/peek.h"

#include <stdlib.h>
#include <string.h>

#define BINARY_MAGIC "Kaydara FBX Binary"

enum {
    VERSION_OFFSET = 23,
    FIRST_RECORD = 27,
    FIRST_WIDE_VERSION = 7500, /**< From this on, offsets take 8 bytes. */
    MAX_NESTING = 64,
};

typedef struct ids {
    int64_t *at;
    size_t count, capacity;
} ids;

typedef struct survey {
    fw_peek peek;
    size_t width;            /**< Of a binary record's offset and counts. */
    ids models, connections; /**< The second has a child, then its parent. */
    fw_error *error;
} survey;

static bool add_id(survey *file, ids *list, int64_t id) {
    int64_t *at = fw_grow(list->at, &list->capacity, list->count + 1, sizeof *at, file->error);
    if (at) {
        list->at = at;
        at[list->count++] = id;
    }
    return at != NULL;
}

static bool add_record(survey *file, const char *name, size_t length, const int64_t numbers[2]) {
    if (length == strlen("Model") && memcmp(name, "Model", length) == 0) {
        return add_id(file, &file->models, numbers[0]);
    }
    return length != 1 || *name != 'C' ||
           (add_id(file, &file->connections, numbers[0]) &&
            add_id(file, &file->connections, numbers[1]));
}

static bool check_nesting(const survey *file, int depth) {
    return depth <= MAX_NESTING ||
           fw_fail(file->error, FW_ERROR_INPUT,
                   "its records are nested past the limit of %d deep; export it again",
                   MAX_NESTING);
}

/** The first two whole numbers among the values at `text`, after any string. */
static void scan_numbers(const char *text, int64_t numbers[2]) {
    static const char gaps[] = " \t\r\n,";
    text += strspn(text, gaps);
    text += *text == '"' ? 1 + strcspn(text + 1, "\"") : 0;
    text += *text == '"';
    for (int i = 0; i < 2; i++) {
        char *end = NULL;
        numbers[i] = (int64_t)strtoull(text + strspn(text, gaps), &end, 10);
        text = end;
    }
}

static bool read_text(survey *file, const fw_source *source) {
    const char *end = source->bytes + source->size;
    int depth = 0;
    for (const char *at = source->bytes; at < end; at++) {
        size_t word = strcspn(at, " \t\r\n,:;\"{}");
        at += word;
        if (*at == ':') {
            int64_t numbers[2];
            scan_numbers(at + 1, numbers);
            if (!add_record(file, at - word, word, numbers)) {
                return false;
            }
        } else if (*at == ';' || *at == '"') {
            at += 1 + strcspn(at + 1, *at == ';' ? "\r\n" : "\"");
        } else if (*at == '{' || *at == '}') {
            depth = FW_MAX(depth + (*at == '{' ? 1 : -1), 0);
            if (!check_nesting(file, depth)) {
                return false;
            }
        }
    }
    return true;
}

static uint64_t take(const survey *file, size_t *at, size_t bytes) {
    return fw_peek_integer(&file->peek, at, bytes);
}

static bool fail_damaged(const survey *file) {
    return fw_fail(
        file->error, FW_ERROR_INPUT,
        "it is cut off or damaged, holding less than its records state; export it again");
}

static bool skip_array(const survey *file, size_t *at, size_t item_bytes) {
    uint64_t count = take(file, at, 4);
    bool deflated = take(file, at, 4) != 0;
    uint64_t bytes = take(file, at, 4);
    *at += bytes;
    if (count > 9 * FW_MAX_MESH_TRIANGLES) {
        return fw_fail(file->error, FW_ERROR_INPUT,
                       "an array has %zu numbers, past the limit of %zu; simplify the mesh",
                       (size_t)count, 9 * FW_MAX_MESH_TRIANGLES);
    }
    return count * item_bytes <= bytes * (deflated ? FW_MAX_DEFLATE_RATIO : 1) ||
           fail_damaged(file);
}

/** A value starts with its type: a capital for one number, and a small letter for an array. */
static bool read_values(const survey *file, size_t *at, uint64_t count, int64_t numbers[2]) {
    static const char types[] = "CYIFDLbcifdl";
    static const size_t sizes[] = {1, 2, 4, 4, 8, 8, 1, 1, 4, 4, 8, 8};
    size_t found = 0;
    for (uint64_t i = 0; i < count; i++) {
        char type = (char)take(file, at, 1);
        const char *known = type ? strchr(types, type) : NULL;
        if (type == 'S' || type == 'R') {
            size_t length = take(file, at, 4);
            *at += length;
        } else if (!known) {
            return fail_damaged(file);
        } else if (type >= 'a') {
            if (!skip_array(file, at, sizes[known - types])) {
                return false;
            }
        } else {
            int64_t number = (int64_t)take(file, at, sizes[known - types]);
            if (type == 'L' && found < 2) {
                numbers[found++] = number;
            }
        }
    }
    return true;
}

/** A list ends at `end`, or at a record of zeros. */
static bool read_records(survey *file, size_t at, size_t end, int depth) {
    while (at < end) {
        uint64_t record_end = take(file, &at, file->width);
        if (record_end == 0) {
            return true;
        }
        uint64_t count = take(file, &at, file->width);
        at += file->width;
        size_t name_length = take(file, &at, 1);
        char name[sizeof "Model"] = "";
        fw_peek_bytes(&file->peek, at, name, FW_MIN(name_length, sizeof name));
        at += name_length;
        int64_t numbers[2] = {0};
        if (!check_nesting(file, depth) || !read_values(file, &at, count, numbers)) {
            return false;
        }
        if (at > record_end || record_end > end) {
            return fail_damaged(file);
        }
        if (!add_record(file, name, name_length, numbers) ||
            !read_records(file, at, record_end, depth + 1)) {
            return false;
        }
        at = record_end;
    }
    return true;
}

static int by_id(const void *first, const void *second) {
    int64_t a = *(const int64_t *)first;
    int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

/** Only models count: with skins and bones, other connections may well form rings. */
static bool check_models(survey *file) {
    const ids *models = &file->models;
    if (!add_id(file, &file->models, 0)) { // The root.
        return false;
    }
    qsort(models->at, models->count, sizeof *models->at, by_id);
    fw_hierarchy tree = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < file->connections.count; i += 2) {
        const int64_t *pair = file->connections.at + i;
        fits = pair[0] == 0 || !bsearch(pair, models->at, models->count, sizeof *pair, by_id) ||
               !bsearch(pair + 1, models->at, models->count, sizeof *pair, by_id) ||
               fw_hierarchy_link(&tree, pair[1], pair[0], file->error);
    }
    fits = fits && fw_hierarchy_check(&tree, file->error);
    fw_hierarchy_clear(&tree);
    return fits;
}

bool fw_fbx_check_limits(const fw_source *source, fw_error *error) {
    survey file = {.peek = fw_peek_open(source), .error = error};
    file.width = take(&file, &(size_t){VERSION_OFFSET}, 4) >= FIRST_WIDE_VERSION ? 8 : 4;
    bool binary = strncmp(source->bytes, BINARY_MAGIC, strlen(BINARY_MAGIC)) == 0;
    bool fits = (binary ? read_records(&file, FIRST_RECORD, file.peek.size, 1)
                        : read_text(&file, source)) &&
                check_models(&file);
    if (!fits) {
        fw_error_prefix(error, "%s: ", source->path);
    }
    fw_peek_close(&file.peek);
    free(file.models.at);
    free(file.connections.at);
    return fits;
}
