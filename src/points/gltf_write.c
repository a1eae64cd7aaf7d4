/** glTF 2.0 with EXT_mesh_gpu_instancing: a node for each prototype of each set. */
#include "points/placement.h"

#include "base/error.h"
#include "data/mesh_measure.h"
#include "io/text_output.h"
#include "points/classes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4e4f534a,
    BINARY_CHUNK = 0x004e4942,
    GLB_HEADER_BYTES = 28,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

/** An attribute of the instances. A column of strings becomes their numbers. */
typedef struct channel {
    const char *name;
    const fw_attribute *values;
    const uint32_t *labels;
} channel;

/** The lists of the JSON have a comma before each item. */
typedef struct writer {
    const fw_placement *from;
    fw_arena arena;
    channel *channels;
    size_t channel_count;
    fw_text buffer, views, accessors, meshes, materials, nodes, roots, strings;
    size_t accessor_count, node_count;
} writer;

static void append_numbers(fw_text *out, const char *key, const double numbers[3]) {
    char parts[3][FW_NUMBER_TEXT_SIZE];
    for (int i = 0; i < 3; i++) {
        fw_number_format(numbers[i], parts[i]);
    }
    fw_text_printf(out, ",\"%s\":[%s,%s,%s", key, parts[0], parts[1], parts[2]);
}

static void open_named(fw_text *out, const char *name) {
    fw_text_printf(out, ",{\"name\":");
    fw_text_append_quoted(out, name, FW_JSON_ESCAPE);
}

/** Declares the array that is about to be appended, and returns its number. */
static size_t begin_array(writer *w, size_t count, int width, int target, const fw_box *box) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    fw_text_printf(&w->views, ",{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu",
                   w->buffer.length, count * (size_t)width * sizeof(float));
    fw_text_printf(&w->views, target ? ",\"target\":%d}" : "}", target);
    fw_text_printf(&w->accessors,
                   ",{\"bufferView\":%zu,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"",
                   w->accessor_count, target == ELEMENT_ARRAY_BUFFER ? UNSIGNED_INT : FLOAT, count,
                   types[width]);
    for (int side = 0; box && side < 2; side++) {
        const double *corner = side ? box->max : box->min;
        append_numbers(&w->accessors, side ? "max" : "min",
                       (double[]){(float)corner[0], (float)corner[1], (float)corner[2]});
        fw_text_printf(&w->accessors, "]");
    }
    fw_text_printf(&w->accessors, "}");
    return w->accessor_count++;
}

static void append_float(writer *w, double number) {
    fw_text_append(&w->buffer, (const char *)&(float){(float)number}, sizeof(float));
}

static void add_mesh(writer *w, const fw_prototype *prototype, size_t index) {
    const fw_mesh *mesh = prototype->mesh;
    size_t count = mesh->vertex_count;
    fw_box box = fw_mesh_vertex_bounds(mesh);
    open_named(&w->meshes, prototype->name);
    fw_text_printf(&w->meshes,
                   ",\"primitives\":[{\"material\":%zu,\"attributes\":{\"POSITION\":%zu", index,
                   begin_array(w, count, 3, ARRAY_BUFFER, &box));
    for (size_t i = 0; i < 3 * count; i++) {
        append_float(w, mesh->positions[i / 3][i % 3]);
    }
    if (mesh->normals) {
        fw_text_printf(&w->meshes, ",\"NORMAL\":%zu", begin_array(w, count, 3, ARRAY_BUFFER, NULL));
        fw_text_append(&w->buffer, (const char *)mesh->normals, count * sizeof *mesh->normals);
    }
    if (mesh->colours) {
        fw_text_printf(&w->meshes, ",\"COLOR_0\":%zu",
                       begin_array(w, count, 3, ARRAY_BUFFER, NULL));
        for (size_t i = 0; i < 3 * count; i++) {
            append_float(w, fminf(fmaxf(mesh->colours[i / 3][i % 3], 0), 1));
        }
    }
    if (mesh->uvs) {
        fw_text_printf(&w->meshes, ",\"TEXCOORD_0\":%zu",
                       begin_array(w, count, 2, ARRAY_BUFFER, NULL));
        for (size_t i = 0; i < count; i++) {
            // Here v runs down the texture.
            append_float(w, mesh->uvs[i][0]);
            append_float(w, 1 - mesh->uvs[i][1]);
        }
    }
    fw_text_printf(&w->meshes, "},\"indices\":%zu}]}",
                   begin_array(w, 3 * mesh->triangle_count, 1, ELEMENT_ARRAY_BUFFER, NULL));
    fw_text_append(&w->buffer, (const char *)mesh->triangles,
                   mesh->triangle_count * sizeof *mesh->triangles);
    open_named(&w->materials, prototype->name);
    fw_text_printf(&w->materials,
                   ",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.7");
    append_numbers(&w->materials, "baseColorFactor", prototype->colour);
    fw_text_printf(&w->materials, ",1]}}");
}

static bool fits_floats(const fw_attribute *values) {
    for (int part = 0; values->kind != FW_KIND_TEXT && part < fw_kind_parts(values->kind); part++) {
        for (size_t row = 0; row < values->rows; row++) {
            if (!(fabs(values->parts[part]->numbers[row]) <= FLT_MAX)) {
                return false;
            }
        }
    }
    return true;
}

static bool label_strings(writer *w, channel *each, fw_error *error) {
    size_t count = 0;
    each->labels = fw_arena_own(
        &w->arena, fw_rows_classify(&each->values, 1, w->from->rows, &count, error), free, error);
    fw_text_printf(&w->strings, ",\"%s\":[", each->name);
    count = 0;
    for (size_t row = 0; each->labels && row < w->from->rows; row++) {
        if (each->labels[row] == count) {
            fw_text_append(&w->strings, ",", count++ > 0);
            fw_text_append_quoted(&w->strings, fw_attribute_text(each->values, row),
                                  FW_JSON_ESCAPE);
        }
    }
    fw_text_printf(&w->strings, "]");
    return each->labels != NULL;
}

static bool list_channels(writer *w, fw_error *error) {
    const fw_placement *from = w->from;
    size_t count = from->cargo_count + 1;
    w->channels = fw_arena_alloc(&w->arena, count + 3, sizeof *w->channels, error);
    const char **names =
        w->channels ? fw_arena_alloc(&w->arena, count, sizeof *names, error) : NULL;
    for (size_t i = 0; names && i < count; i++) {
        char name[FW_ATTRIBUTE_NAME_SIZE + 1];
        snprintf(name, sizeof name, "_%s", i ? from->cargo[i - 1].name : "color_0");
        names[i] = fw_arena_copy_text(&w->arena, name, error);
        names = names[i] ? names : NULL;
    }
    names = names ? fw_make_identifiers(names, count, true, &w->arena, error) : NULL;
    if (!names) {
        return false;
    }
    w->channels[w->channel_count++] = (channel){"TRANSLATION", from->position, NULL};
    w->channels[w->channel_count++] = (channel){"ROTATION", from->rotation, NULL};
    w->channels[w->channel_count++] = (channel){"SCALE", from->scale, NULL};
    for (size_t i = !from->colour; i < count; i++) {
        channel each = {names[i], i ? from->cargo[i - 1].values : from->colour, NULL};
        if (i > 0 && !fits_floats(each.values)) {
            fw_note(from->notes, "%.80s is left out, as glTF holds only finite floats",
                    from->cargo[i - 1].name);
            continue;
        }
        if (each.values->kind == FW_KIND_TEXT && !label_strings(w, &each, error)) {
            return false;
        }
        w->channels[w->channel_count++] = each;
    }
    return true;
}

static void append_channel(writer *w, const channel *each, const uint32_t *rows, size_t count) {
    int width = fw_kind_parts(each->values->kind);
    float block[1024];
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        for (int part = 0; part < width; part++) {
            double number =
                each->labels ? each->labels[rows[i]] : each->values->parts[part]->numbers[rows[i]];
            block[filled++] = (float)(number - (each == w->channels ? w->from->origin[part] : 0));
        }
        if (filled + 4 > FW_COUNT_OF(block) || i + 1 == count) {
            fw_text_append(&w->buffer, (const char *)block, filled * sizeof *block);
            filled = 0;
        }
    }
}

static void add_instances(writer *w, const uint32_t *rows, size_t count) {
    uint32_t prototype = w->from->prototype_of_row[rows[0]];
    open_named(&w->nodes, w->from->prototypes[prototype].name);
    fw_text_printf(&w->nodes,
                   ",\"mesh\":%u,\"extensions\":{\"EXT_mesh_gpu_instancing\":{\"attributes\":{",
                   prototype);
    for (size_t i = 0; i < w->channel_count; i++) {
        const channel *each = &w->channels[i];
        fw_text_printf(&w->nodes, "%s\"%s\":%zu", i ? "," : "", each->name,
                       begin_array(w, count, fw_kind_parts(each->values->kind), 0, NULL));
        append_channel(w, each, rows, count);
    }
    fw_text_printf(&w->nodes, "}}}}");
    w->node_count++;
}

static void add_set(writer *w, size_t set, const uint32_t *rows) {
    const fw_placement *from = w->from;
    size_t first_child = w->node_count;
    for (size_t first = from->starts[set], end = first; first < from->starts[set + 1];
         first = end) {
        while (end < from->starts[set + 1] &&
               from->prototype_of_row[rows[end]] == from->prototype_of_row[rows[first]]) {
            end++;
        }
        add_instances(w, rows + first, end - first);
    }
    open_named(&w->nodes, from->set_names[set]);
    for (size_t child = first_child; child < w->node_count; child++) {
        fw_text_printf(&w->nodes, "%s%zu%s", child == first_child ? ",\"children\":[" : ",", child,
                       child + 1 == w->node_count ? "]" : "");
    }
    bool moved = from->origin[0] != 0 || from->origin[1] != 0 || from->origin[2] != 0;
    if (moved) {
        append_numbers(&w->nodes, "translation", from->origin);
    }
    fw_text_printf(&w->nodes, moved ? "]}" : "}");
    fw_text_printf(&w->roots, ",%zu", w->node_count++);
}

/** The rows of each set, by their prototypes: a sort by prototype, dealt out to the sets. */
static uint32_t *order_rows(writer *w, fw_error *error) {
    const fw_placement *from = w->from;
    size_t *unused = NULL;
    const uint32_t *by_prototype = fw_rows_by_class(
        from->prototype_of_row, from->rows, from->prototype_count, &unused, &w->arena, error);
    uint32_t *sets =
        by_prototype ? fw_arena_alloc(&w->arena, from->rows, sizeof *sets, error) : NULL;
    size_t *filled =
        sets ? fw_arena_alloc(&w->arena, from->set_count, sizeof *filled, error) : NULL;
    uint32_t *rows = filled ? fw_arena_alloc(&w->arena, from->rows, sizeof *rows, error) : NULL;
    for (uint32_t set = 0; rows && set < from->set_count; set++) {
        for (size_t i = from->starts[set]; i < from->starts[set + 1]; i++) {
            sets[from->order[i]] = set;
        }
    }
    for (size_t i = 0; rows && i < from->rows; i++) {
        uint32_t set = sets[by_prototype[i]];
        rows[from->starts[set] + filled[set]++] = by_prototype[i];
    }
    return rows;
}

/** glTF allows no empty list. */
static void append_list(fw_text *json, const char *opening, const fw_text *items,
                        const char *closing) {
    json->failed |= items->failed;
    if (items->length > 0) {
        fw_text_append(json, opening, strlen(opening));
        fw_text_append(json, items->bytes + 1, items->length - 1);
        fw_text_append(json, closing, strlen(closing));
    }
}

static void append_base64(fw_text *out, const fw_text *buffer, FILE *file) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    const unsigned char *bytes = (const unsigned char *)buffer->bytes;
    for (size_t at = 0; at < buffer->length; at += 3) {
        size_t count = FW_MIN(buffer->length - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        char four[4];
        for (size_t i = 0; i < 4; i++) {
            four[i] = digits[i <= count ? bits >> (18 - 6 * i) & 63 : 64];
        }
        fw_text_append(out, four, 4);
        fw_text_flush(out, file, false);
    }
}

static bool write_file(const writer *w, bool binary, fw_text *json, FILE *file, fw_error *error) {
    size_t bytes = w->buffer.length;
    fw_text_printf(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"fieldwork\"},\"scene\":0,"
                         "\"extensionsUsed\":[\"EXT_mesh_gpu_instancing\"]");
    append_list(json, ",\"scenes\":[{\"nodes\":[", &w->roots, "]}]");
    append_list(json, ",\"nodes\":[", &w->nodes, "]");
    append_list(json, ",\"meshes\":[", &w->meshes, "]");
    append_list(json, ",\"materials\":[", &w->materials, "]");
    append_list(json, ",\"accessors\":[", &w->accessors, "]");
    append_list(json, ",\"bufferViews\":[", &w->views, "]");
    append_list(json, ",\"extras\":{\"strings\":{", &w->strings, "}}");
    if (bytes) {
        fw_text_printf(json, ",\"buffers\":[{\"byteLength\":%zu", bytes);
    }
    if (bytes && !binary) {
        fw_text_printf(json, ",\"uri\":\"data:application/octet-stream;base64,");
        append_base64(json, &w->buffer, file);
        fw_text_printf(json, "\"");
    }
    fw_text_printf(json, bytes ? "}]}\n" : "}\n");
    fw_text_append(json, "   ", binary ? -json->length % 4 : 0);
    size_t total = GLB_HEADER_BYTES + json->length + bytes - (bytes ? 0 : 8);
    if (!fw_text_check(json, error) || !fw_text_check(&w->buffer, error)) {
        return false;
    }
    if (binary && total > UINT32_MAX) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it would pass the 4 GiB that GLB holds; write fewer rows or columns");
    }
    const uint32_t header[] = {GLB_MAGIC, GLB_VERSION, (uint32_t)total, (uint32_t)json->length,
                               JSON_CHUNK};
    fwrite(header, sizeof header, binary, file);
    fw_text_flush(json, file, true);
    if (binary && bytes) {
        fwrite((uint32_t[]){(uint32_t)bytes, BINARY_CHUNK}, sizeof(uint32_t), 2, file);
        fwrite(w->buffer.bytes, 1, bytes, file);
    }
    return true;
}

bool fw_placement_write_gltf(const fw_placement *placement, bool binary, fw_output *output,
                             fw_error *error) {
    writer w = {.from = placement};
    const uint32_t *rows = list_channels(&w, error) ? order_rows(&w, error) : NULL;
    for (size_t i = 0; rows && i < placement->prototype_count; i++) {
        add_mesh(&w, &placement->prototypes[i], i);
    }
    for (size_t set = 0; rows && set < placement->set_count; set++) {
        add_set(&w, set, rows);
    }
    fw_text json = {0};
    bool written = rows && write_file(&w, binary, &json, output->file, error);
    if (rows && !written) {
        fw_error_prefix(error, "%s: ", output->path);
    }
    fw_text *const texts[] = {&json,        &w.buffer, &w.views, &w.accessors, &w.meshes,
                              &w.materials, &w.nodes,  &w.roots, &w.strings};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        fw_text_clear(texts[i]);
    }
    fw_arena_clear(&w.arena);
    return written;
}
