/** Reads Wavefront OBJ: `v`, `vt` and `f`. All objects and groups make one mesh. */
#include "base/colour.h"
#include "base/error.h"
#include "io/cursor.h"
#include "io/encoding.h"
#include "io/format.h"

#include <string.h>

/** The highest number that a face has used, which a later line may yet define. */
typedef struct reference {
    size_t number, line;
} reference;

typedef struct obj_reader {
    fw_polygons *polygons;
    size_t line;
    reference vertex, uv;
    bool has_free_form;
} obj_reader;

/** Reads from `least` to `most` numbers, and returns how many. Zero is a failure. */
static size_t take_numbers(fw_span rest, size_t least, size_t most, double *numbers,
                           fw_error *error) {
    size_t count = 0;
    for (fw_span word; count < most && (word = fw_span_take_word(&rest)).length > 0; count++) {
        if (!fw_span_number(word, &numbers[count])) {
            fw_error_set(error, FW_ERROR_INPUT, "\"%.*s\" is no number; %s", FW_SPAN_QUOTED(word),
                         memchr(word.bytes, ',', word.length)
                             ? "write decimals with a point, and put spaces between numbers"
                             : "correct it, or export the mesh again");
            return 0;
        }
    }
    if (count < least) {
        fw_error_set(error, FW_ERROR_INPUT,
                     "this line has %zu of its %zu numbers; correct it, or export the mesh again",
                     count, least);
        return 0;
    }
    return count;
}

/** Scanners put an sRGB colour after the position, from 0 to 1 or from 0 to 255. */
static bool read_vertex(obj_reader *reader, fw_span rest, fw_error *error) {
    double numbers[6];
    size_t count = take_numbers(rest, 3, 6, numbers, error);
    double *colour = count == 6 ? numbers + 3 : NULL;
    if (colour) {
        double white = FW_MAX(FW_MAX(colour[0], colour[1]), colour[2]) > 1.5 ? 255 : 1;
        for (int part = 0; part < 3; part++) {
            colour[part] = fw_linear_from_srgb(colour[part] / white);
        }
    }
    return count > 0 && fw_polygons_add_vertex(reader->polygons, numbers, colour, error);
}

/** Numbers count from 1, or back from the last of the `defined` so far. */
static bool read_index(fw_span text, size_t defined, size_t line, reference *highest,
                       uint32_t *index) {
    size_t back = text.length > 0 && text.bytes[0] == '-';
    size_t number;
    if (!fw_span_count((fw_span){text.bytes + back, text.length - back}, &number) || number == 0 ||
        (back && number > defined)) {
        return false;
    }
    number = back ? defined + 1 - number : number;
    if (number > highest->number) {
        *highest = (reference){number, line};
    }
    *index = (uint32_t)(number - 1);
    return true;
}

static bool read_face(obj_reader *reader, fw_span rest, fw_error *error) {
    fw_polygons *polygons = reader->polygons;
    size_t count = 0;
    for (fw_span word; (word = fw_span_take_word(&rest)).length > 0; count++) {
        fw_span parts = word;
        fw_span vertex_text = fw_span_take_until(&parts, '/');
        fw_span uv_text = fw_span_take_until(&parts, '/');
        uint32_t vertex;
        uint32_t uv = FW_NO_UV;
        if (!read_index(vertex_text, polygons->vertex_count, reader->line, &reader->vertex,
                        &vertex) ||
            (uv_text.length > 0 &&
             !read_index(uv_text, polygons->uv_count, reader->line, &reader->uv, &uv))) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "the corner \"%.*s\" names no vertex; number them from 1, or back "
                           "from -1",
                           FW_SPAN_QUOTED(word));
        }
        if (!fw_polygons_add_corner(polygons, vertex, uv, error)) {
            return false;
        }
    }
    return count >= 3 ? fw_polygons_close(polygons, error)
                      : fw_fail(error, FW_ERROR_INPUT,
                                "this face has %zu of the 3 corners that it needs; correct it, or "
                                "export the mesh again",
                                count);
}

static bool read_line(obj_reader *reader, fw_span line, fw_error *error) {
    fw_span rest = fw_span_take_until(&line, '#');
    fw_span keyword = fw_span_take_word(&rest);
    if (fw_span_is(keyword, "v")) {
        return read_vertex(reader, rest, error);
    }
    // The second is an old name for the first.
    if (fw_span_is(keyword, "f") || fw_span_is(keyword, "fo")) {
        return read_face(reader, rest, error);
    }
    if (fw_span_is(keyword, "vt")) {
        double uv[2] = {0};
        return take_numbers(rest, 1, 2, uv, error) &&
               fw_polygons_add_uv(reader->polygons, uv[0], uv[1], error);
    }
    reader->has_free_form |= fw_span_is(keyword, "surf");
    return true;
}

/** A backslash at the end of a `v` or an `f` joins the next line to it. In other lines it is more
 *  often the end of a folder's name. */
static fw_span take_statement(fw_source *text, fw_cursor *cursor) {
    fw_span line = fw_span_trim(fw_cursor_take_line(cursor));
    while (line.length > 1 && line.bytes[line.length - 1] == '\\' && strchr("vf", line.bytes[0]) &&
           cursor->at < cursor->end) {
        char *slash = text->bytes + (line.bytes - text->bytes) + line.length - 1;
        memset(slash, ' ', (size_t)(cursor->at - slash));
        fw_span next = fw_span_trim(fw_cursor_take_line(cursor));
        line.length = (size_t)(next.bytes + next.length - line.bytes);
    }
    return line;
}

static bool check_references(obj_reader *reader, const char *path, const fw_notes *notes,
                             fw_error *error) {
    fw_polygons *polygons = reader->polygons;
    if (reader->vertex.number > polygons->vertex_count) {
        return fw_fail_at(error, path, reader->vertex.line,
                          "this face uses vertex %zu, and there are %zu; export the mesh again",
                          reader->vertex.number, polygons->vertex_count);
    }
    if (reader->uv.number > polygons->uv_count) {
        fw_note(notes, "%s:%zu: this face uses UV %zu, and there are %zu, so UVs are left out",
                path, reader->uv.line, reader->uv.number, polygons->uv_count);
        fw_polygons_drop_uvs(polygons);
    }
    if (reader->has_free_form) {
        fw_note(notes, "%s: its free-form surfaces are left out; export them as polygons", path);
    }
    return true;
}

static bool read_obj(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                     fw_error *error) {
    fw_arena arena = {0};
    fw_source text = *source;
    obj_reader reader = {.polygons = polygons};
    bool read = fw_encoding_to_utf8(&text, &arena, error);
    for (fw_cursor cursor = fw_cursor_start(&text); read && fw_cursor_pass_space(&cursor);) {
        reader.line = cursor.line;
        read = read_line(&reader, take_statement(&text, &cursor), error);
        if (!read) {
            fw_error_prefix(error, "%s:%zu: ", source->path, reader.line);
        }
    }
    fw_arena_clear(&arena);
    return read && check_references(&reader, source->path, notes, error);
}

const fw_format fw_obj_read_format = {.extensions = ".obj", .read_polygons = read_obj};
