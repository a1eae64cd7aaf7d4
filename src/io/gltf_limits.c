#include "io/scene_limits.h"

#include "base/error.h"
#include "fieldwork/mesh.h"
#include "io/hierarchy.h"
#include "io/json_scan.h"

#include <math.h>
#include <string.h>

/** Scenes are numbered down from here, as the parents of their nodes. */
#define FIRST_SCENE (-1)
/** A sparse accessor is stored as zeros, so it may be no longer than this or than a stored one. */
#define FREE_SPARSE_ITEMS 1e6

typedef struct survey {
    fw_json json;
    fw_hierarchy nodes;
    double most_stored, most_sparse, most_items; /**< In one accessor. */
} survey;

static bool key_is(const fw_json *json, const char *key) {
    return strcmp(json->string.bytes, key) == 0;
}

/** Skips any other value than one that starts with `bracket`. */
static bool opens(fw_json *json, char bracket) {
    if (fw_json_peek(json) == bracket) {
        return true;
    }
    fw_json_skip(json, 0);
    return false;
}

/** Zero for any other value, which assimp will refuse. */
static double take_count(fw_json *json) {
    fw_column_type type;
    double number = 0;
    char first = fw_json_peek(json);
    if (first >= '0' && first <= '9') {
        fw_json_scalar(json, &type, &number);
    } else {
        fw_json_skip(json, 0);
    }
    return number;
}

static void read_children(survey *file, const char *key, int64_t parent) {
    fw_json *json = &file->json;
    for (size_t member = 0; fw_json_next(json, '}', member); member++) {
        if (!key_is(json, key)) {
            fw_json_skip(json, 0);
        } else if (opens(json, '[')) {
            for (size_t i = 0; fw_json_next(json, ']', i); i++) {
                int64_t child = (int64_t)fmin(take_count(json), UINT32_MAX);
                json->failed =
                    json->failed || !fw_hierarchy_link(&file->nodes, parent, child, json->error);
            }
        }
    }
}

static void read_accessor(survey *file) {
    fw_json *json = &file->json;
    double count = 0;
    bool stored = false;
    bool sparse = false;
    for (size_t member = 0; fw_json_next(json, '}', member); member++) {
        stored |= key_is(json, "bufferView");
        sparse |= key_is(json, "sparse");
        if (key_is(json, "count")) {
            count = fmax(count, take_count(json));
        } else {
            fw_json_skip(json, 0);
        }
    }
    file->most_items = fmax(file->most_items, count);
    file->most_stored = fmax(file->most_stored, stored && !sparse ? count : 0);
    file->most_sparse = fmax(file->most_sparse, sparse && !stored ? count : 0);
}

static void read_member(survey *file) {
    fw_json *json = &file->json;
    bool nodes = key_is(json, "nodes");
    bool scenes = key_is(json, "scenes");
    if (!nodes && !scenes && !key_is(json, "accessors")) {
        fw_json_skip(json, 0);
        return;
    }
    bool listed = opens(json, '[');
    for (size_t i = 0; listed && fw_json_next(json, ']', i); i++) {
        if (!opens(json, '{')) {
            continue;
        }
        if (nodes || scenes) {
            read_children(file, nodes ? "children" : "nodes",
                          nodes ? (int64_t)i : FIRST_SCENE - (int64_t)i);
        } else {
            read_accessor(file);
        }
    }
}

static bool check_counts(const survey *file, fw_error *error) {
    if (file->most_items > 3.0 * FW_MAX_MESH_TRIANGLES) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "an accessor has %.10g items, past the limit of %zu; simplify the mesh",
                       file->most_items, 3 * FW_MAX_MESH_TRIANGLES);
    }
    return file->most_sparse <= fmax(file->most_stored, FREE_SPARSE_ITEMS) ||
           fw_fail(error, FW_ERROR_INPUT,
                   "a sparse accessor has %.10g items, which is more than the file stores for any "
                   "other; export it without sparse accessors",
                   file->most_sparse);
}

bool fw_gltf_check_limits(fw_source *json, fw_error *error) {
    // The scanner takes no NUL in a string, and assimp does.
    for (char *nul = json->bytes; (nul = strstr(nul, "\\u0000"));) {
        nul[strlen("\\u000")] = '1';
    }
    survey file = {.json = {json->path, json->bytes, json->bytes + json->size, 1, .error = error}};
    bool object = opens(&file.json, '{');
    for (size_t i = 0; object && fw_json_next(&file.json, '}', i); i++) {
        read_member(&file);
    }
    // What is past a limit in the start of a file is past it in the whole.
    bool scanned = !file.json.failed || json->whole_size;
    bool fits = scanned && check_counts(&file, error) && fw_hierarchy_check(&file.nodes, error);
    if (!fits && scanned) {
        fw_error_prefix(error, "%s: ", json->path);
    }
    fw_text_clear(&file.json.string);
    fw_hierarchy_clear(&file.nodes);
    return fits;
}
