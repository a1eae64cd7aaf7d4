/** Binary glTF 2.0: one node, whose mesh has one primitive. */
#include "base/error.h"
#include "data/mesh_measure.h"
#include "io/mesh_write.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

/** A normal this near to unit length keeps its bits. */
#define UNIT_TOLERANCE 1e-5

/** The arrays of the binary chunk, so far. Each has a view and an accessor of the same number. */
typedef struct layout {
    json_t *views, *accessors;
    size_t bytes;
    bool failed;
} layout;

static json_t *add_array(layout *l, size_t count, size_t width) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3"};
    json_int_t number = (json_int_t)json_array_size(l->views);
    size_t bytes = count * width * sizeof(float);
    json_t *view =
        json_pack("{si sI sI si}", "buffer", 0, "byteOffset", (json_int_t)l->bytes, "byteLength",
                  (json_int_t)bytes, "target", width == 1 ? ELEMENT_ARRAY_BUFFER : ARRAY_BUFFER);
    json_t *accessor = json_pack("{sI si sI ss}", "bufferView", number, "componentType",
                                 width == 1 ? UNSIGNED_INT : FLOAT, "count", (json_int_t)count,
                                 "type", types[width]);
    l->failed |= json_array_append_new(l->views, view) != 0;
    l->failed |= json_array_append_new(l->accessors, accessor) != 0;
    l->bytes += bytes;
    return json_integer(number);
}

static json_t *rounded_offset(const double point[3], const double origin[3]) {
    return json_pack("[fff]", (double)(float)(point[0] - origin[0]),
                     (double)(float)(point[1] - origin[1]), (double)(float)(point[2] - origin[2]));
}

static json_t *describe(const fw_mesh *mesh, fw_box box, const double origin[3], size_t *bytes) {
    json_t *asset = json_pack("{ss ss}", "version", "2.0", "generator", "fieldwork");
    if (mesh->triangle_count == 0) {
        // No accessor may be empty.
        return json_pack("{so si s[{s[i]}] s[{}]}", "asset", asset, "scene", 0, "scenes", "nodes",
                         0, "nodes");
    }
    layout l = {.views = json_array(), .accessors = json_array()};
    size_t count = mesh->vertex_count;
    json_t *positions = add_array(&l, count, 3);
    json_t *normals = mesh->normals ? add_array(&l, count, 3) : NULL;
    json_t *colours = mesh->colours ? add_array(&l, count, 3) : NULL;
    json_t *uvs = mesh->uvs ? add_array(&l, count, 2) : NULL;
    json_t *indices = add_array(&l, 3 * mesh->triangle_count, 1);
    json_t *first = json_array_get(l.accessors, 0);
    l.failed |= json_object_set_new(first, "min", rounded_offset(box.min, origin)) != 0;
    l.failed |= json_object_set_new(first, "max", rounded_offset(box.max, origin)) != 0;
    *bytes = l.bytes;
    // The default material is a metal, which hides colours.
    // clang-format off
    json_t *all = json_pack(
        "{so si s[{s[i]}] s[{si s[fff]}] s[{s[{s{so so* so* so*} so si}]}] s[{s{sf sf}}]"
        " so so s[{sI}]}",
        "asset", asset, "scene", 0, "scenes", "nodes", 0,
        "nodes", "mesh", 0, "translation", origin[0], origin[1], origin[2],
        "meshes", "primitives",
            "attributes", "POSITION", positions, "NORMAL", normals, "COLOR_0", colours,
                          "TEXCOORD_0", uvs,
            "indices", indices, "material", 0,
        "materials", "pbrMetallicRoughness", "metallicFactor", 0.0, "roughnessFactor", 0.5,
        "accessors", l.accessors, "bufferViews", l.views,
        "buffers", "byteLength", (json_int_t)l.bytes);
    // clang-format on
    if (l.failed) {
        json_decref(all);
    }
    return l.failed ? NULL : all;
}

/** glTF allows only unit normals, so one with no direction points up. */
static void write_normal(const float normal[3], FILE *file) {
    double length = fw_vec_length(fw_vec_of_floats(normal));
    length = fabs(length - 1) < UNIT_TOLERANCE ? 1 : length;
    float unit[3] = {0, 1, 0};
    for (int axis = 0; isnormal(length) && axis < 3; axis++) {
        unit[axis] = (float)(normal[axis] / length);
    }
    fwrite(unit, sizeof unit, 1, file);
}

static float finite_or_zero(float number) {
    return isfinite(number) ? number : 0;
}

static void write_arrays(const fw_mesh *mesh, const double origin[3], FILE *file) {
    float row[3];
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            row[axis] = (float)(mesh->positions[i][axis] - origin[axis]);
        }
        fwrite(row, sizeof(float), 3, file);
    }
    for (size_t i = 0; mesh->normals && i < mesh->vertex_count; i++) {
        write_normal(mesh->normals[i], file);
    }
    for (size_t i = 0; mesh->colours && i < mesh->vertex_count; i++) {
        for (int part = 0; part < 3; part++) {
            row[part] = fminf(fmaxf(mesh->colours[i][part], 0), 1);
        }
        fwrite(row, sizeof(float), 3, file);
    }
    for (size_t i = 0; mesh->uvs && i < mesh->vertex_count; i++) {
        // Here v runs down the texture.
        row[0] = finite_or_zero(mesh->uvs[i][0]);
        row[1] = 1 - finite_or_zero(mesh->uvs[i][1]);
        fwrite(row, sizeof(float), 2, file);
    }
    fwrite(mesh->triangles, sizeof *mesh->triangles, mesh->triangle_count, file);
}

bool fw_glb_write(const fw_mesh *mesh, fw_output *output, fw_error *error) {
    fw_box box = fw_mesh_vertex_bounds(mesh);
    bool remote = fw_mesh_is_remote(mesh);
    double origin[3];
    for (int axis = 0; axis < 3; axis++) {
        // A float, since that is what most readers keep.
        origin[axis] = remote ? (float)((box.min[axis] + box.max[axis]) / 2) : 0;
    }
    size_t bytes = 0;
    json_t *description = describe(mesh, box, origin, &bytes);
    char *text = json_dumps(description, JSON_COMPACT);
    json_decref(description);
    if (!text) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory; free some");
    }
    size_t padded = (strlen(text) + 3) / 4 * 4;
    size_t total =
        HEADER_BYTES + CHUNK_HEADER_BYTES + padded + (bytes ? CHUNK_HEADER_BYTES + bytes : 0);
    if (total <= UINT32_MAX) {
        const uint32_t header[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)total, (uint32_t)padded,
                                   JSON_CHUNK};
        fwrite(header, sizeof header, 1, output->file);
        fprintf(output->file, "%-*s", (int)padded, text);
    }
    if (total <= UINT32_MAX && bytes > 0) {
        fwrite((uint32_t[]){(uint32_t)bytes, BINARY_CHUNK}, sizeof(uint32_t), 2, output->file);
        write_arrays(mesh, origin, output->file);
    }
    free(text);
    return total <= UINT32_MAX ||
           fw_fail(error, FW_ERROR_INPUT, "%s: it would pass the 4 GiB that GLB holds; write PLY",
                   output->path);
}
