/** Reads STL, binary or text. The order of a facet's corners says which way it faces; its stated
 *  normal is often zero or stale, and is not read. */
#include "base/error.h"
#include "io/encoding.h"
#include "io/format.h"
#include "io/scalar.h"

#include <string.h>

enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = 84,
    FACET_BYTES = 50,
    VECTOR_BYTES = 12,
};

static bool add_corner(fw_polygons *polygons, const double position[3], fw_error *error) {
    return fw_polygons_add_corner(polygons, (uint32_t)polygons->vertex_count, FW_NO_UV, error) &&
           fw_polygons_add_vertex(polygons, position, NULL, error);
}

static bool read_binary(const fw_source *source, size_t facets, fw_polygons *polygons,
                        fw_error *error) {
    const fw_scalar *number = fw_scalar_named("float");
    for (size_t i = 0; i < facets; i++) {
        const char *at = source->bytes + HEADER_BYTES + i * FACET_BYTES + VECTOR_BYTES;
        bool added = true;
        for (int corner = 0; added && corner < 3; corner++) {
            double position[3];
            for (int axis = 0; axis < 3; axis++, at += number->size) {
                position[axis] = fw_scalar_load(number, at, false);
            }
            added = add_corner(polygons, position, error);
        }
        if (!added || !fw_polygons_close(polygons, error)) {
            fw_error_prefix(error, "%s: facet %zu: ", source->path, i);
            return false;
        }
    }
    return true;
}

static bool read_text_vertex(fw_cursor *cursor, fw_polygons *polygons, fw_error *error) {
    double position[3];
    for (int axis = 0; axis < 3; axis++) {
        fw_span word = fw_cursor_take_word(cursor);
        if (!fw_span_number(word, &position[axis])) {
            return fw_fail(
                error, FW_ERROR_INPUT, "%c is \"%.*s\"; %s", "xyz"[axis], FW_SPAN_QUOTED(word),
                memchr(word.bytes, ',', word.length) ? "write decimals with a point"
                                                     : "give a number, or export the mesh again");
        }
    }
    return add_corner(polygons, position, error);
}

/** Only `vertex` and `endloop` matter, within the `facet`s of any number of solids. A solid's name
 *  may hold any of the keywords, as "endsolid Solid 1" does. */
static bool read_text(const fw_source *text, fw_polygons *polygons, fw_error *error) {
    fw_cursor cursor = fw_cursor_start(text);
    bool in_solid = false;
    bool in_facet = false;
    size_t end_line = 0; // That of the last endsolid.
    for (fw_span last = {0}, word; (word = fw_cursor_take_word(&cursor)).length > 0; last = word) {
        bool read = true;
        if (fw_span_is(word, "solid")) {
            in_solid |= cursor.line != end_line;
        } else if (fw_span_is(word, "endsolid")) {
            in_solid = false;
            end_line = cursor.line;
        } else if ((fw_span_is(word, "normal") && fw_span_is(last, "facet")) ||
                   (fw_span_is(word, "loop") && fw_span_is(last, "outer"))) {
            in_facet = true;
            in_solid |= end_line != 0;
        } else if (in_facet && fw_span_is(word, "vertex")) {
            read = read_text_vertex(&cursor, polygons, error);
        } else if (in_facet && fw_span_is(word, "endloop")) {
            in_facet = false;
            read = polygons->corner_count - polygons->closed_corners >= 3
                       ? fw_polygons_close(polygons, error)
                       : fw_fail(error, FW_ERROR_INPUT,
                                 "this facet has fewer than 3 vertices; export the mesh again");
        }
        if (!read) {
            fw_error_prefix(error, "%s:%zu: ", text->path, cursor.line);
            return false;
        }
    }
    return !in_solid || fw_fail_at(error, text->path, cursor.line,
                                   "it is cut off, having no endsolid; export the mesh again");
}

/** Many binary files start with "solid" too, so the length decides, and then a NUL. */
static bool read_stl(fw_source *source, fw_polygons *polygons, const fw_notes *notes,
                     fw_error *error) {
    size_t stated = 0;
    size_t held = 0;
    if (source->size >= HEADER_BYTES) {
        stated =
            (size_t)fw_scalar_load(fw_scalar_named("uint"), source->bytes + TITLE_BYTES, false);
        held = (source->size - HEADER_BYTES) / FACET_BYTES;
    }
    bool exact = source->size == HEADER_BYTES + stated * FACET_BYTES;
    if (!exact && (fw_encoding_is_marked(source) || strlen(source->bytes) == source->size)) {
        fw_arena arena = {0};
        fw_source text = *source;
        bool read = fw_encoding_to_utf8(&text, &arena, error) && read_text(&text, polygons, error);
        fw_arena_clear(&arena);
        return read;
    }
    if (stated > FW_MAX_MESH_TRIANGLES) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it states %zu facets, past the limit of %zu; simplify the mesh, or "
                       "check that it is an STL",
                       source->path, stated, FW_MAX_MESH_TRIANGLES);
    }
    if (stated > held) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it is cut off after %zu of its %zu facets, or is no STL; export the "
                       "mesh again",
                       source->path, held, stated);
    }
    if (stated < held) {
        fw_note(notes, "%s: it goes on past the %zu facets that it states; the rest is left out",
                source->path, stated);
    }
    return read_binary(source, stated, polygons, error);
}

const fw_format fw_stl_read_format = {.extensions = ".stl", .read_polygons = read_stl};
