/** Reads glTF, GLB and FBX through assimp. It is opened when first needed, since loading it takes
 *  longer than many a whole command. */
#include "base/error.h"
#include "base/path.h"
#include "io/assimp_files.h"
#include "io/assimp_scene.h"
#include "io/encoding.h"
#include "io/format.h"
#include "io/library.h"
#include "io/peek.h"
#include "io/scalar.h"
#include "io/scene_limits.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libassimp.so.5"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    /** So much of a large file's JSON is judged before the rest is read. */
    PEEKED_JSON_BYTES = 16 << 20,
};

static bool import(const fw_source *source, const char *extension, fw_polygons *polygons,
                   const fw_notes *notes, fw_error *error) {
    const char *path = source->path;
    bool fbx = strcmp(extension, ".fbx") == 0;
    // assimp picks its reader by the extension, which a pipe may lack.
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s%s", path, *fw_path_extension(path) ? "" : extension);
    fw_assimp_files files = fw_assimp_files_for(name, source);
    const struct aiScene *(*import_file)(const char *, unsigned, struct aiFileIO *);
    void (*release)(const struct aiScene *);
    const char *(*last_error)(void);
    const fw_library_function functions[] = {{"aiImportFileEx", (void *)&import_file},
                                             {"aiReleaseImport", (void *)&release},
                                             {"aiGetErrorString", (void *)&last_error},
                                             {0}};
    const char *failure = fw_library_open(LIBRARY, functions);
    if (failure) {
        return fw_fail(error, FW_ERROR_SYSTEM,
                       "%s: reading it needs assimp (%s); install libassimp5, or export it as OBJ",
                       path, failure);
    }
    // An FBX's importer gives every corner a vertex of its own.
    const struct aiScene *scene = import_file(
        name, aiProcess_ValidateDataStructure | (fbx ? aiProcess_JoinIdenticalVertices : 0U),
        &files.calls);
    if (!scene) {
        const char *cause = last_error();
        return fw_fail(error, FW_ERROR_INPUT, "%s: it cannot be read (%.300s); %s", path, cause,
                       strstr(cause, "referenced file") ? "put that file beside it"
                                                        : "export it again");
    }
    bool added = fw_assimp_add_scene(scene, fbx ? path : NULL, polygons, notes, error);
    release(scene);
    if (!added) {
        fw_error_prefix(error, "%s: ", path);
    }
    return added;
}

/** assimp would fill as much memory as a chunk states, before it found the file too short. */
static bool check_chunks(const fw_source *source, fw_error *error) {
    size_t at = GLB_HEADER_BYTES;
    for (int chunk = 0; chunk < 2 && at + CHUNK_HEADER_BYTES <= source->size; chunk++) {
        at += CHUNK_HEADER_BYTES +
              (size_t)fw_scalar_load(fw_scalar_named("uint"), source->bytes + at, false);
    }
    return at <= source->size ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it is cut off, at %zu of its %zu bytes; export it again", source->path,
                   source->size, at);
}

static bool check_glb(fw_source *source, fw_error *error) {
    size_t start = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES;
    if (!check_chunks(source, error)) {
        return false;
    }
    if (source->size < start) {
        return true;
    }
    size_t size =
        (size_t)fw_scalar_load(fw_scalar_named("uint"), source->bytes + GLB_HEADER_BYTES, false);
    char after = source->bytes[start + size];
    source->bytes[start + size] = '\0';
    bool fits = fw_gltf_check_limits(
        &(fw_source){.path = source->path, .bytes = source->bytes + start, .size = size}, error);
    source->bytes[start + size] = after;
    return fits;
}

static void check_large_gltf(const fw_source *source, bool binary, fw_error *error) {
    fw_peek peek = fw_peek_open(source);
    size_t start = binary ? GLB_HEADER_BYTES + CHUNK_HEADER_BYTES : fw_encoding_mark_length(source);
    size_t stated = binary ? fw_peek_integer(&peek, &(size_t){GLB_HEADER_BYTES}, 4) : peek.size;
    fw_source json = {source->path, NULL, FW_MIN(stated, PEEKED_JSON_BYTES), source->whole_size};
    json.bytes = fw_alloc(json.size + 1, 1, NULL);
    if (json.bytes && fw_peek_bytes(&peek, start, json.bytes, json.size)) {
        fw_gltf_check_limits(&json, error);
    }
    free(json.bytes);
    fw_peek_close(&peek);
}

/** Of text that is not JSON, assimp says only that it has no reader for it. */
static void explain_json(const fw_source *source, const char *start, fw_error *error) {
    json_error_t fault;
    json_t *json = json_loads(start, 0, &fault);
    if (!json && json_error_code(&fault) != json_error_stack_overflow) {
        fw_error_set(error, FW_ERROR_INPUT, "%s:%d: it is not JSON (%s); export it again",
                     source->path, fault.line, fault.text);
    }
    json_decref(json);
}

static bool read_gltf(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                      fw_error *error) {
    bool binary = strncmp(source->bytes, "glTF", 4) == 0;
    if (source->whole_size) {
        check_large_gltf(source, binary, error);
        return false;
    }
    if (binary) {
        return check_glb(source, error) && import(source, ".glb", polygons, notes, error);
    }
    char *start = source->bytes + fw_encoding_mark_length(source);
    if (start[strspn(start, " \t\r\n")] != '{') {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it is no glTF or GLB; check its extension",
                       source->path);
    }
    fw_source json = {.path = source->path,
                      .bytes = start,
                      .size = source->size - (size_t)(start - source->bytes)};
    bool read =
        fw_gltf_check_limits(&json, error) && import(source, ".gltf", polygons, notes, error);
    if (!read) {
        explain_json(source, start, error);
    }
    return read;
}

static bool read_fbx(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                     fw_error *error) {
    if (!strstr(source->bytes, "FBX")) {
        return fw_fail(error, FW_ERROR_INPUT, "%s: it is no FBX; check its extension",
                       source->path);
    }
    return fw_fbx_check_limits(source, error) && !source->whole_size &&
           import(source, ".fbx", polygons, notes, error);
}

const fw_format fw_gltf_read_format = {.extensions = ".gltf .glb", .read_polygons = read_gltf};

const fw_format fw_fbx_read_format = {.extensions = ".fbx", .read_polygons = read_fbx};
