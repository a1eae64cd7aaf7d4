#include "io/aux_xml.h"

#include "base/error.h"
#include "io/beside.h"
#include "io/cursor.h"
#include "io/encoding.h"
#include "io/map_system.h"

#include <math.h>

#define SPACE " \t\r\n"
#define REMEDY "correct it, or remove it to read the image alone"
/** Histograms and tables of attributes take the room. */
#define MAX_BYTES ((size_t)64 << 20)

typedef struct xml_tag {
    fw_span name, attributes;
    fw_span text; /**< From its end to the next tag. */
    bool closes, is_empty;
} xml_tag;

typedef struct aux_reader {
    fw_aux *aux;
    fw_arena *arena;
    size_t depth; /**< How many elements are open. */
    bool in_first_band;
} aux_reader;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/** Takes the next tag of an element. False at the end of the text. */
static bool take_tag(const char **at, xml_tag *tag) {
    const char *start = strchr(*at, '<');
    while (start && (start[1] == '!' || start[1] == '?')) {
        start = strstr(start, starts_with(start, "<!--")        ? "-->"
                              : starts_with(start, "<![CDATA[") ? "]]>"
                                                                : ">");
        start = start ? strchr(start, '<') : NULL;
    }
    const char *end = start;
    while (end && *(end += strcspn(end, ">\"'")) != '>') {
        end = *end ? strchr(end + 1, *end) : NULL;
        end = end ? end + 1 : NULL;
    }
    if (!end) {
        return false;
    }
    *tag = (xml_tag){.closes = start[1] == '/', .is_empty = end[-1] == '/'};
    start += 1 + tag->closes;
    tag->name = (fw_span){start, strcspn(start, "/>" SPACE)};
    tag->attributes = (fw_span){start, (size_t)(end - start)};
    *at = end + 1 + strspn(end + 1, SPACE);
    tag->text = (fw_span){*at, strcspn(*at, "<")};
    return true;
}

static bool is_first_band(fw_span attributes) {
    fw_span_take_until(&attributes, '=');
    fw_span value = fw_span_trim(attributes);
    return value.length >= 3 && value.bytes[1] == '1' && value.bytes[2] == value.bytes[0];
}

static char *unescape(fw_span text, fw_arena *arena, fw_error *error) {
    static const char *const entities[] = {"\"&quot;", "'&apos;", "&&amp;", "<&lt;", ">&gt;"};
    char *copy = fw_arena_alloc(arena, text.length + 1, 1, error);
    for (size_t from = 0, to = 0; copy && from < text.length; to++) {
        const char *at = text.bytes + from++;
        copy[to] = *at;
        for (size_t i = 0; *at == '&' && i < FW_COUNT_OF(entities); i++) {
            if (starts_with(at, entities[i] + 1)) {
                copy[to] = entities[i][0];
                from += strlen(entities[i] + 2);
            }
        }
    }
    return copy;
}

/** Commas part them. */
static bool read_numbers(const xml_tag *tag, double *numbers, size_t count, fw_error *error) {
    const char *at = tag->text.bytes;
    bool read = true;
    for (size_t i = 0; read && i < count; i++) {
        size_t length = strcspn(at, "<," SPACE);
        read = fw_number_parse(at, length, numbers + i);
        at += length + strspn(at + length, "," SPACE);
    }
    return (read && *at == '<') ||
           fw_fail(error, FW_ERROR_INPUT, "its %.*s is not %s; " REMEDY, FW_SPAN_QUOTED(tag->name),
                   count == 1 ? "a number" : "six numbers");
}

/** For x and then y: the first pixel's outer corner, a column's step and a row's. */
static bool read_transform(const xml_tag *tag, fw_aux *aux, fw_error *error) {
    double numbers[6];
    if (!read_numbers(tag, numbers, FW_COUNT_OF(numbers), error)) {
        return false;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        const double *stated = numbers + 3 * axis;
        double *steps = axis == 0 ? aux->x : aux->y;
        steps[0] = stated[1];
        steps[1] = stated[2];
        steps[2] = stated[0] + (stated[1] + stated[2]) / 2;
    }
    // GDAL gives these for a raster that has no place, and programs pass them on.
    aux->placed = !(numbers[0] == 0 && numbers[1] == 1 && numbers[2] == 0 && numbers[3] == 0 &&
                    numbers[4] == 0 && numbers[5] == 1);
    return (isnormal(aux->x[0] * aux->y[1] - aux->x[1] * aux->y[0]) &&
            isfinite(aux->x[2] + aux->y[2])) ||
           fw_fail(error, FW_ERROR_INPUT, "its GeoTransform gives pixels no size; " REMEDY);
}

static bool read_dataset_member(aux_reader *reader, const xml_tag *tag, fw_error *error) {
    fw_aux *aux = reader->aux;
    reader->in_first_band =
        fw_span_is(tag->name, "PAMRasterBand") && is_first_band(tag->attributes);
    aux->has_control_points |= fw_span_is(tag->name, "GCPList");
    if (tag->is_empty || tag->text.length == 0) {
        return true;
    }
    if (fw_span_is(tag->name, "SRS")) {
        aux->system = unescape(tag->text, reader->arena, error);
        return aux->system != NULL;
    }
    return !fw_span_is(tag->name, "GeoTransform") || read_transform(tag, aux, error);
}

static bool read_band_member(fw_aux *aux, const xml_tag *tag, fw_error *error) {
    double *number = fw_span_is(tag->name, "NoDataValue") ? &aux->no_data
                     : fw_span_is(tag->name, "Scale")     ? &aux->scale
                     : fw_span_is(tag->name, "Offset")    ? &aux->offset
                                                          : NULL;
    if (fw_span_is(tag->name, "UnitType")) {
        aux->height_metres = fw_height_unit_metres(tag->text.bytes);
    }
    return !number || tag->text.length == 0 || read_numbers(tag, number, 1, error);
}

static bool read_elements(aux_reader *reader, const char *at, fw_error *error) {
    for (xml_tag tag; take_tag(&at, &tag);) {
        if (tag.closes && reader->depth == 0) {
            break;
        }
        // Where ArcGIS keeps its control points.
        reader->aux->has_control_points |= fw_span_is(tag.name, "SourceGCPs");
        if (tag.closes) {
            reader->depth--;
        } else if (reader->depth == 1 ? !read_dataset_member(reader, &tag, error)
                                      : reader->depth == 2 && reader->in_first_band &&
                                            !read_band_member(reader->aux, &tag, error)) {
            return false;
        } else {
            reader->depth += !tag.is_empty;
        }
        if (reader->depth == 0) {
            return true;
        }
    }
    return fw_fail(error, FW_ERROR_INPUT, "it is cut off, or is not XML; " REMEDY);
}

bool fw_aux_read(fw_aux *aux, const char *path, fw_arena *arena, fw_error *error) {
    *aux = (fw_aux){.no_data = NAN, .scale = NAN, .offset = NAN};
    char found[PATH_MAX];
    if (!fw_beside_find(path, FW_BESIDE_AUX, found)) {
        return true;
    }
    fw_source text;
    if (!fw_source_read_within(&text, found, (fw_source_limit){MAX_BYTES, "remove it"}, arena,
                               error) ||
        !fw_encoding_to_utf8(&text, arena, error)) {
        return false;
    }
    bool read = read_elements(&(aux_reader){.aux = aux, .arena = arena}, text.bytes, error);
    if (!read) {
        fw_error_prefix(error, "%s: ", found);
    }
    return read;
}
