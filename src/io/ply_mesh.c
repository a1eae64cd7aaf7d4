/** Reads a PLY that has faces or triangle strips. */
#include "base/colour.h"
#include "base/error.h"
#include "io/encoding.h"
#include "io/mesh_file.h"
#include "io/ply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_PEEKED_BYTES = 1 << 18,
};

enum {
    X,
    RED = 3,
    U = 6,
    COLUMNS = 8,
};

static const char *const column_names[COLUMNS][4] = {
    {"x"},
    {"y"},
    {"z"},
    {"red", "diffuse_red", "r"},
    {"green", "diffuse_green", "g"},
    {"blue", "diffuse_blue", "b"},
    {"s", "u", "texture_u", "texture_s"},
    {"t", "v", "texture_v", "texture_t"},
};

typedef struct ply_mesh {
    fw_ply_header header;
    const fw_ply_element *vertices, *faces;
    const fw_ply_property *columns[COLUMNS];
    fw_ply_list indices, corner_uvs;
} ply_mesh;

bool fw_ply_has_faces(const char *path) {
    struct stat about;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    fw_source start = {.path = path, .bytes = fw_alloc(MAX_PEEKED_BYTES + 1, 1, NULL)};
    start.size = start.bytes ? fread(start.bytes, 1, MAX_PEEKED_BYTES, file) : 0;
    fclose(file);
    bool found = false;
    for (fw_cursor cursor = fw_cursor_start(&start);
         start.size > 0 && !found && fw_cursor_pass_space(&cursor);) {
        fw_span rest = fw_cursor_take_line(&cursor);
        fw_span keyword = fw_span_take_word(&rest);
        if (fw_span_is(keyword, "end_header")) {
            break;
        }
        size_t rows;
        found = fw_span_is(keyword, "element") && fw_ply_names_faces(fw_span_take_word(&rest)) &&
                fw_span_count(fw_span_take_word(&rest), &rows) && rows > 0;
    }
    free(start.bytes);
    return found;
}

static fw_ply_property *find_property(const fw_ply_element *element, const char *const names[4],
                                      bool list) {
    for (size_t i = 0; element && i < element->property_count; i++) {
        fw_ply_property *property = &element->properties[i];
        for (int j = 0; j < 4 && names[j]; j++) {
            if (fw_span_is(property->name, names[j]) && (property->count_type != NULL) == list) {
                return property;
            }
        }
    }
    return NULL;
}

/** Tells the header where the rows that matter are to go. */
static bool choose_properties(ply_mesh *ply, fw_arena *arena, fw_error *error) {
    for (size_t i = ply->header.element_count; i-- > 0;) {
        const fw_ply_element *element = &ply->header.elements[i];
        ply->vertices = fw_span_is(element->name, "vertex") ? element : ply->vertices;
        ply->faces = fw_ply_names_faces(element->name) && element->rows > 0 ? element : ply->faces;
    }
    for (int i = 0; i < COLUMNS; i++) {
        fw_ply_property *property = find_property(ply->vertices, column_names[i], false);
        ply->columns[i] = property;
        if (property) {
            property->values = fw_arena_alloc(arena, ply->vertices->rows, sizeof(double), error);
            if (!property->values) {
                return false;
            }
        } else if (i < RED) {
            return fw_fail(error, FW_ERROR_INPUT, "its vertices have no %s; export the mesh again",
                           column_names[i][0]);
        }
    }
    fw_ply_property *indices =
        find_property(ply->faces, (const char *[4]){"vertex_indices", "vertex_index"}, true);
    fw_ply_property *uvs = find_property(ply->faces, (const char *[4]){"texcoord"}, true);
    if (uvs) {
        uvs->list = &ply->corner_uvs;
    }
    if (indices) {
        indices->list = &ply->indices;
    }
    return indices || !ply->faces ||
           fw_fail(error, FW_ERROR_INPUT,
                   "its faces have no list named vertex_indices; export the mesh again");
}

static bool has_vertex_uvs(const ply_mesh *ply) {
    return ply->columns[U] && ply->columns[U + 1] && ply->corner_uvs.count == 0;
}

static bool add_vertices(const ply_mesh *ply, fw_polygons *polygons, fw_error *error) {
    const fw_ply_property *const *columns = ply->columns;
    bool coloured = columns[RED] && columns[RED + 1] && columns[RED + 2];
    for (size_t i = 0; i < ply->vertices->rows; i++) {
        double position[3];
        double colour[3];
        for (int part = 0; part < 3; part++) {
            position[part] = columns[X + part]->values[i];
            if (coloured) {
                const fw_scalar *type = columns[RED + part]->type;
                double white = type->kind == FW_SCALAR_FLOAT ? 1 : type->size == 2 ? 65535 : 255;
                colour[part] = fw_linear_from_srgb(columns[RED + part]->values[i] / white);
            }
        }
        if (!fw_polygons_add_vertex(polygons, position, coloured ? colour : NULL, error) ||
            (has_vertex_uvs(ply) && !fw_polygons_add_uv(polygons, columns[U]->values[i],
                                                        columns[U + 1]->values[i], error))) {
            fw_error_prefix(error, "vertex %zu: ", i);
            return false;
        }
    }
    return true;
}

/** `uv` is the corner's own pair, or NULL. */
static bool add_corner(const ply_mesh *ply, double index, const double *uv, fw_polygons *polygons,
                       fw_error *error) {
    if (!(index >= 0 && index < (double)polygons->vertex_count) || index != floor(index)) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "it uses vertex %.17g, and there are %zu, numbered from 0; export the mesh "
                       "again",
                       index, polygons->vertex_count);
    }
    uint32_t vertex = (uint32_t)index;
    uint32_t shared_uv = has_vertex_uvs(ply) ? vertex : FW_NO_UV;
    return fw_polygons_add_corner(polygons, vertex, uv ? (uint32_t)polygons->uv_count : shared_uv,
                                  error) &&
           (!uv || fw_polygons_add_uv(polygons, uv[0], uv[1], error));
}

/** An index of -1 starts another strip, and every other triangle of one is listed backwards. */
static bool add_strips(const ply_mesh *ply, const double *indices, size_t count,
                       fw_polygons *polygons, fw_error *error) {
    for (size_t i = 0, length = 0; i < count; i++) {
        length = indices[i] == -1 ? 0 : length + 1;
        size_t odd = length % 2;
        if (length >= 3 && !(add_corner(ply, indices[i - 1 - odd], NULL, polygons, error) &&
                             add_corner(ply, indices[i - 2 + odd], NULL, polygons, error) &&
                             add_corner(ply, indices[i], NULL, polygons, error) &&
                             fw_polygons_close(polygons, error))) {
            return false;
        }
    }
    return true;
}

static bool add_faces(const ply_mesh *ply, fw_polygons *polygons, fw_error *error) {
    const double *indices = ply->indices.items;
    const double *uvs = ply->corner_uvs.items;
    for (size_t row = 0; ply->faces && row < ply->faces->rows; row++) {
        size_t count = (size_t)*indices++;
        size_t uv_count = uvs ? (size_t)*uvs++ : 0;
        bool added = true;
        if (fw_span_is(ply->faces->name, "tristrips")) {
            added = add_strips(ply, indices, count, polygons, error);
        } else {
            for (size_t i = 0; added && i < count; i++) {
                added = add_corner(ply, indices[i], uv_count == 2 * count ? uvs + 2 * i : NULL,
                                   polygons, error);
            }
        }
        if (!added || !fw_polygons_close(polygons, error)) {
            fw_error_prefix(error, "face %zu: ", row);
            return false;
        }
        indices += count;
        uvs = uvs ? uvs + uv_count : NULL;
    }
    return true;
}

static bool read_mesh(const fw_source *source, ply_mesh *ply, fw_arena *arena,
                      fw_polygons *polygons, fw_error *error) {
    fw_cursor cursor = fw_cursor_start(source);
    if (!fw_ply_header_read(&cursor, &ply->header, error)) {
        return false;
    }
    bool chosen = choose_properties(ply, arena, error);
    if (chosen && !fw_ply_rows_read(cursor, &ply->header, error)) {
        return false;
    }
    if (chosen && add_vertices(ply, polygons, error) && add_faces(ply, polygons, error)) {
        return true;
    }
    fw_error_prefix(error, "%s: ", source->path);
    return false;
}

bool fw_ply_read_polygons(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                          fw_error *error) {
    (void)notes;
    fw_arena arena = {0};
    fw_source text = *source;
    ply_mesh *ply = fw_arena_alloc(&arena, 1, sizeof *ply, error);
    if (!ply) {
        return false;
    }
    bool read = (!fw_encoding_is_marked(source) || fw_encoding_to_utf8(&text, &arena, error)) &&
                read_mesh(&text, ply, &arena, polygons, error);
    free(ply->indices.items);
    free(ply->corner_uvs.items);
    fw_arena_clear(&arena);
    return read;
}
