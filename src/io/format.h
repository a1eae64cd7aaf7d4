/** The table of file formats. Each format's file defines one entry, and format.c lists them. */
#ifndef FW_IO_FORMAT_H
#define FW_IO_FORMAT_H

#include "fieldwork/frames.h"
#include "io/mesh_file.h"
#include "io/output.h"
#include "io/source.h"

/** An image as a file holds it, with what the file states about its numbers. See io/raster.h. */
typedef struct fw_raster fw_raster;

/** See io/volume_codec.h. */
typedef struct fw_volume_codec fw_volume_codec;

/** A function that is NULL is something the format cannot do. */
typedef struct fw_format {
    const char *extensions; /**< Lower case, each with its dot, with spaces between. */
    fw_table *(*read_table)(fw_source *source, const fw_notes *notes, fw_error *error);
    bool (*write_table)(const fw_table *table, fw_output *output, fw_error *error);
    fw_polygon_reader *read_polygons;
    bool (*read_raster)(fw_source *source, fw_raster *raster, fw_error *error);
    bool (*write_image)(const fw_image_bands *bands, fw_output *output, fw_error *error);
    bool (*write_mesh)(const fw_mesh *mesh, fw_output *output, fw_error *error);
    bool holds_floats;
    bool is_script, is_shader;
    const fw_volume_codec *volume;
    /** As `read_table`, for a format that can hold several models. */
    fw_table *(*read_atoms)(fw_source *source, const fw_table_read_params *params, fw_error *error);
} fw_format;

/** Whether `path` is "-", or a pipe with no extension, such as a shell's <(...) gives. */
bool fw_path_is_bare_stream(const char *path);

/** The format of `path`, if it has any of `uses` (see fw_format_use). */
const fw_format *fw_format_find(const char *path, unsigned uses, fw_error *error);

#endif
