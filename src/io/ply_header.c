#include "io/ply.h"

#include "base/error.h"

static bool read_format(fw_span rest, fw_ply_header *header) {
    fw_span name = fw_span_take_word(&rest);
    header->big_endian = fw_span_is(name, "binary_big_endian");
    header->binary = header->big_endian || fw_span_is(name, "binary_little_endian");
    return header->binary || fw_span_is(name, "ascii");
}

static bool read_element(fw_span rest, fw_ply_header *header) {
    fw_ply_element *element = &header->elements[header->element_count++];
    element->name = fw_span_take_word(&rest);
    element->properties = header->properties + header->property_count;
    return fw_span_count(fw_span_take_word(&rest), &element->rows);
}

static bool read_property(fw_span rest, fw_ply_header *header) {
    if (header->element_count == 0) {
        return false;
    }
    header->elements[header->element_count - 1].property_count++;
    fw_ply_property *property = &header->properties[header->property_count++];
    fw_span type = fw_span_take_word(&rest);
    if (fw_span_is(type, "list")) {
        property->count_type = fw_scalar_find(fw_span_take_word(&rest));
        if (!property->count_type) {
            return false;
        }
        type = fw_span_take_word(&rest);
    }
    property->type = fw_scalar_find(type);
    property->name = fw_span_trim(rest);
    return property->type && property->name.length > 0;
}

static bool check_rows(const fw_cursor *cursor, const fw_ply_header *header, fw_error *error) {
    bool mesh = false;
    for (size_t i = 0; i < header->element_count; i++) {
        mesh |= header->elements[i].rows > 0 && fw_ply_names_faces(header->elements[i].name);
    }
    for (size_t i = 0; i < header->element_count; i++) {
        const fw_ply_element *element = &header->elements[i];
        size_t most = fw_span_is(element->name, "face")      ? FW_MAX_MESH_TRIANGLES
                      : !fw_span_is(element->name, "vertex") ? SIZE_MAX
                      : mesh                                 ? 3 * FW_MAX_MESH_TRIANGLES
                                                             : FW_MAX_TABLE_ROWS;
        if (element->rows > most) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: its %zu rows of %.*s are past the limit of %zu; split or thin it",
                           cursor->path, element->rows, FW_SPAN_QUOTED(element->name), most);
        }
    }
    return true;
}

static bool check_length(const fw_cursor *cursor, const fw_ply_header *header, fw_error *error) {
    // In text a value takes a digit and a space, but the last needs no space.
    size_t left = (size_t)(cursor->end - cursor->at) + !header->binary;
    for (size_t i = 0; i < header->element_count; i++) {
        const fw_ply_element *element = &header->elements[i];
        size_t row_bytes = 0;
        for (size_t j = 0; j < element->property_count; j++) {
            const fw_ply_property *property = &element->properties[j];
            const fw_scalar *first = property->count_type ? property->count_type : property->type;
            row_bytes += header->binary ? first->size : 2;
        }
        if (row_bytes > 0 && element->rows > left / row_bytes) {
            return fw_fail(error, FW_ERROR_INPUT,
                           "%s: it is cut off, being too short for its %zu rows of %.*s; export "
                           "it again",
                           cursor->path, element->rows, FW_SPAN_QUOTED(element->name));
        }
        left -= element->rows * row_bytes;
    }
    return true;
}

bool fw_ply_header_read(fw_cursor *cursor, fw_ply_header *header, fw_error *error) {
    if (!fw_span_is(fw_cursor_take_word(cursor), "ply")) {
        return fw_fail(error, FW_ERROR_INPUT,
                       "%s: it does not start with \"ply\"; check its extension", cursor->path);
    }
    bool lone_returns = cursor->at[0] == '\r' && cursor->at[1] != '\n';
    bool has_format = false;
    while (fw_cursor_pass_space(cursor)) {
        size_t number = cursor->line;
        fw_span line = fw_cursor_take_line(cursor);
        fw_span rest = line;
        fw_span keyword = fw_span_take_word(&rest);
        if (fw_span_is(keyword, "end_header") && has_format) {
            // A line feed after such a header's last return is the first byte of the rows.
            cursor->at = lone_returns && cursor->at - line.bytes > (ptrdiff_t)line.length + 1
                             ? cursor->at - 1
                             : cursor->at;
            return check_rows(cursor, header, error) && check_length(cursor, header, error);
        }
        if (cursor->at == cursor->end) {
            break;
        }
        bool element = fw_span_is(keyword, "element");
        bool property = fw_span_is(keyword, "property");
        if ((element && header->element_count == FW_PLY_MAX_ELEMENTS) ||
            (property && header->property_count == FW_MAX_TABLE_COLUMNS)) {
            return fw_fail_at(error, cursor->path, number,
                              "this is past the limit of %d elements and %zu properties; leave "
                              "some out",
                              FW_PLY_MAX_ELEMENTS, FW_MAX_TABLE_COLUMNS);
        }
        bool understood = fw_span_is(keyword, "comment") || fw_span_is(keyword, "obj_info");
        if (fw_span_is(keyword, "format")) {
            understood = has_format = read_format(rest, header);
        } else if (element || property) {
            understood = element ? read_element(rest, header) : read_property(rest, header);
        }
        if (!understood) {
            return fw_fail_at(error, cursor->path, number,
                              "\"%.*s\" does not belong here in a PLY header; correct it, or "
                              "export the file again",
                              FW_SPAN_QUOTED(line));
        }
    }
    return fw_fail(error, FW_ERROR_INPUT, "%s: it is cut off within its header; export it again",
                   cursor->path);
}
