/** A table of points, as blended spheres of glass. */
#include "input/kind.h"

#include "data/sphere_sizes.h"
#include "fieldwork/io.h"
#include "points/reading.h"

#include <stdio.h>

/** Bonded atoms overlap by half, so the node's own default would melt them into one lump. */
#define RADII_PER_ATOM_BLEND 5

/** Whether the rows are atoms. An `element` that is a number, such as a mesh's, is no symbol. */
static bool is_molecule(const fw_table *points) {
    size_t column = fw_table_find(points, "element");
    return column != FW_NO_COLUMN && !fw_table_numbers(points, column, NULL);
}

/** No value if the atoms have no radii, or if they have a fault, which the node reports. */
static fw_value blend_for_atoms(const fw_table *points) {
    fw_arena arena = {0};
    fw_spheres atoms;
    double radius =
        fw_spheres_from_table(points, &arena, &atoms, NULL) ? fw_spheres_typical_radius(&atoms) : 0;
    fw_arena_clear(&arena);
    return (fw_value){radius > 0 ? FW_TYPE_NUMBER : FW_TYPE_NONE,
                      .number = radius / RADII_PER_ATOM_BLEND};
}

static bool open_spheres(fw_input *input, const char *path, const fw_input_params *params,
                         fw_error *error) {
    fw_value choices[FW_READING_PARAMS];
    for (size_t i = 0; i < FW_READING_PARAMS; i++) {
        choices[i] = fw_input_value(input, fw_reading_params[i].name);
    }
    fw_table *points = fw_points_read(params->cache, path, choices, &params->notes, error);
    if (!points) {
        return false;
    }
    input->table = points;
    if (params->tables == FW_TABLES_ONLY ||
        (params->tables == FW_TABLES_IF_PLACED && fw_table_rows(points) == 0) ||
        (params->tables != FW_TABLES_AS_FIELD && fw_input_lacks_positions(points))) {
        fw_input_describe_tables(input);
        return true;
    }
    bool molecule = is_molecule(points);
    size_t count = fw_table_rows(points);
    snprintf(input->description, sizeof input->description, "%zu %s%s", count,
             molecule ? "atom" : "sphere", count == 1 ? "" : "s");
    fw_value blend = molecule ? blend_for_atoms(points) : (fw_value){0};
    if (blend.type != FW_TYPE_NONE) {
        fw_input_set_help(input, "blend",
                          "How near atoms start to merge. Default: a fifth of the median radius.");
    }
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = points}}, {"blend", blend}, {0}};
    return fw_input_make_field(input, args, &params->notes, error);
}

const fw_input_kind fw_spheres_input = {
    .formats = FW_READS_TABLE,
    .node = "blobs",
    .settable =
        (const char *const[]){"blend", "radius", "colour", "refraction", "shadow", "shadow_step",
                              "preset", "metallic", "roughness", "emission", "transmission", "ior",
                              "absorption", "dispersion", "up", "model", "altloc", NULL},
    .reading = fw_reading_params,
    .open = open_spheres,
};
