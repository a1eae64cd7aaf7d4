#include "script/reference.h"

#include "base/memory.h"

#include <string.h>

/** The methods that are not nodes, with their class in front. */
static const fw_script_function_info methods[] = {
    {"Field:bounds", "", "vec, vec",
     "The least and the greatest corner of a box that holds it. For a 2D shape their z is 0."},
    {"Field:mask", "name: string, options?: any, more?: any", "Mask", "As `mask(land, name)`."},
    {"Mask:at", "x: Vector, z?: number", "number", "Its value at a place."},
    {"Mask:range", "", "number, number", "Its least and its greatest value on the terrain."},
    {"Mask:grid", "", "integer, integer, number, number",
     "Its terrain's columns and rows, and the metres between them along x and z."},
    {"Mask:quantile", "share: number", "number",
     "The value that so much of the terrain, from 0 to 1, lies below."},
    {"Mask:heightmap", "", "Field", "A terrain that has its values for heights."},
    {"Biome:points", "", "Points", "Its instances, as a group with a table for each species."},
    {"Biome:mask", "name: string", "Mask", "A species' viability, or another of its overlays."},
    {"Simulation:at", "time: number", "Points",
     "Its particles at a time in seconds. `blobs` takes them without their leaving the GPU."},
    {"vec:length", "", "number", "Its length."},
    {"vec:normalize", "", "vec", "The vector of length 1 that points the same way."},
    {"vec:dot", "other: Vector", "number", "The dot product."},
    {"vec:cross", "other: Vector", "vec", "The cross product."},
    {"vec:rotate", "axis: Vector, degrees: number", "vec", "The vector, turned about an axis."},
    {"vec:unpack", "", "number, number, number", "Its x, y and z."},
};

const fw_script_function_info *fw_reference_function_at(size_t index) {
    size_t declared = 0;
    while (declared <= index && fw_script_function_at(declared)) {
        declared++;
    }
    return index < declared                          ? fw_script_function_at(index)
           : index - declared < FW_COUNT_OF(methods) ? &methods[index - declared]
                                                     : NULL;
}

void fw_reference_write_value(fw_text *text, const fw_value *value) {
    const double *v = value->vector;
    if (value->type == FW_TYPE_VECTOR || value->type == FW_TYPE_COLOUR) {
        fw_text_printf(text, "{%.7g, %.7g, %.7g}", v[0], v[1], v[2]);
    } else if (value->type == FW_TYPE_NUMBER || value->type == FW_TYPE_INTEGER) {
        fw_text_printf(text, "%.7g", value->number);
    } else {
        char plain[128];
        fw_value_format(value, plain, sizeof plain);
        fw_text_printf(text, value->type == FW_TYPE_BOOLEAN ? "%s" : "\"%s\"", plain);
    }
}

void fw_reference_write_names(fw_text *text, const char *arguments) {
    for (const char *at = arguments; *at;) {
        fw_text_printf(text, "%s%.*s", at == arguments ? "" : ", ", (int)strcspn(at, "?:"), at);
        at += strcspn(at, ",");
        at += strspn(at, ", ");
    }
}

char *fw_script_reference(fw_reference_format format, fw_error *error) {
    fw_text text = {0};
    (format == FW_REFERENCE_MARKDOWN ? fw_reference_write_page : fw_reference_write_luals)(&text);
    if (!fw_text_check(&text, error)) {
        fw_text_clear(&text);
    }
    return text.bytes;
}
