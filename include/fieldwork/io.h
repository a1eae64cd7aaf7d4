/** Files. The extension picks the format, in any letter case. A file that is written appears whole
 *  or not at all, and a failure leaves an earlier file of that name as it was. */
#ifndef FIELDWORK_IO_H
#define FIELDWORK_IO_H

#include "fieldwork/data.h"
#include "fieldwork/mesh.h"

/** What follows the name of a baked file to give the name of its sidecar. */
#define FW_SIDECAR_SUFFIX ".json"

/** What a format can do. */
typedef enum fw_format_use {
    FW_READS_TABLE = 1,
    FW_WRITES_TABLE = 2,
    FW_READS_IMAGE = 4,
    FW_WRITES_IMAGE = 8,
    FW_READS_HEIGHTMAP = 16,
    FW_READS_MESH = 64,
    FW_WRITES_MESH = 256,
    FW_READS_SCRIPT = 1024, /**< fw_script_open() reads it. */
    FW_READS_VOLUME = 2048,
    FW_WRITES_VOLUME = 4096,
    FW_READS_SHADER = 1 << 16, /**< fw_input_open() reads it. */
} fw_format_use;

/** Whether the format of `path` has any of `uses`. If not, the error lists the extensions that do.
 *  The path "-" is a CSV table on standard input or output, as is a pipe with no extension. */
FW_API bool fw_format_check(const char *path, unsigned uses, fw_error *error);

/** Whether a file could be written at `path`, so that a long job can fail before it starts. */
FW_API bool fw_output_check(const char *path, fw_error *error);

/** Reads CSV, TSV, JSON, point PLY, XYZ, PDB or legacy VTK. Atoms get a radius and a colour. */
FW_API fw_table *fw_table_read(const char *path, const fw_notes *notes, fw_error *error);

/** Which atoms of a molecule's file to read. Zero means default. Other formats refuse any other. */
typedef struct fw_table_read_params {
    int model;       /**< Of a PDB, or the frame of an XYZ, counted from 1. Default: the first. */
    bool all_models; /**< Every one, with its number in a column `model`. */
    /** The letter of a PDB's alternate location, or "all". Default, and in a residue that lacks
     *  that letter: the first. */
    const char *altloc;
    fw_notes notes;
} fw_table_read_params;

FW_API fw_table *fw_table_read_with(const char *path, const fw_table_read_params *params,
                                    fw_error *error);

/** Writes CSV, TSV, JSON or PLY. */
FW_API bool fw_table_write(const fw_table *table, const char *path, fw_error *error);

/** Reads PNG, JPEG, TIFF, EXR, Radiance HDR, NPY or a heightmap's format. Floats and real heights
 *  come as they are, and other integers as 0 to 1 over their range, with no gamma applied. */
FW_API fw_image *fw_image_read(const char *path, fw_error *error);

typedef enum fw_channel {
    /** Alpha, unless there is none, or it only trims an image whose brightness has more to it. */
    FW_CHANNEL_AUTO,
    FW_CHANNEL_ALPHA,
    FW_CHANNEL_BRIGHTNESS, /**< Grey, or Rec. 709's luma. */
    FW_CHANNEL_RED,
    FW_CHANNEL_GREEN,
    FW_CHANNEL_BLUE,
} fw_channel;

/** In the order of fw_channel, then NULL. */
FW_API_DATA const char *const fw_channel_names[];

#define FW_DEFAULT_THRESHOLD 0.5

/** The value above which a mask is inside. Zero is a useful one, so it is marked as given. */
typedef struct fw_threshold {
    bool given;
    double value;
} fw_threshold;

/** Its value, or the default. */
FW_API float fw_mask_threshold(fw_threshold threshold);

typedef struct fw_mask_read_params {
    fw_channel channel;
    fw_threshold threshold; /**< Only for choosing the channel. */
    fw_notes notes;         /**< Hears which was chosen. */
} fw_mask_read_params;

/** Reads one channel of an image, as fw_image_read() would give it, with NaN for no data. `chosen`,
 *  which may be NULL, receives which. The caller destroys the result. */
FW_API fw_image *fw_mask_read(const char *path, const fw_mask_read_params *params,
                              fw_channel *chosen, fw_error *error);

/** If the sidecar of `path` says that it is a signed bake, reads its distances in texels, which the
 *  caller destroys. For any other file, `*distances` is NULL. */
FW_API bool fw_signed_read(const char *path, fw_image **distances, fw_error *error);

/** How to write an image. EXR, TIFF and NPY hold 32-bit floats as they are. PNG holds 0 to 1. */
typedef struct fw_image_write_params {
    int png_bits; /**< 8 or 16. Default 8. */
    bool colour;  /**< The pixels are linear light, which a PNG encodes as sRGB. */
} fw_image_write_params;

FW_API bool fw_image_write(const fw_image *image, const char *path,
                           const fw_image_write_params *params, fw_error *error);

/** Whether the format of `path` holds any float, rather than 0 to 1. */
FW_API bool fw_format_holds_floats(const char *path);

/** How to read a heightmap. What is given here overrides what the file states. */
typedef struct fw_heightmap_read_params {
    double cell;          /**< Metres between samples. Default: the file's, or 1. */
    double height;        /**< Metres at white. Real heights are multiplied by it. */
    const char *encoding; /**< "grey", "mapbox" or "terrarium". Default: told from the pixels. */
    bool unitless;        /**< Only `black` to `white` will be used, so metres may be left out. */
    /** For pictures: if real heights come with no cell, pick one that gives natural slopes. */
    bool guess_cell;
    fw_notes notes; /**< Hears what was assumed. */
    /** Smooth the terraces that whole levels make. No height moves by over half a level. */
    bool smooth;
} fw_heightmap_read_params;

/** Reads GeoTIFF, .hgt, .asc, .r16, .raw or an image's format. With no real heights and no
 *  `height`, white is a tenth of the longer side. */
FW_API fw_heightmap *fw_heightmap_read(const char *path, const fw_heightmap_read_params *params,
                                       fw_error *error);

/** Reads OBJ, STL, PLY, glTF, GLB or FBX, with every node in its place, and polygons cut into
 *  triangles. Nothing is welded or repaired: faces, UVs and colours are kept, and so is the order
 *  of an OBJ's or a PLY's vertices. Normals are left out. */
FW_API fw_mesh *fw_mesh_read(const char *path, const fw_notes *notes, fw_error *error);

/** Writes OBJ, binary PLY, binary STL or GLB, with the normals, colours and UVs that the format
 *  holds. All but STL keep their precision far from the origin. `notes` may be NULL. */
FW_API bool fw_mesh_write(const fw_mesh *mesh, const char *path, const fw_notes *notes,
                          fw_error *error);

/** Writes stages, counts and the process's peak memory as JSON. */
FW_API bool fw_stats_write(const fw_stats *stats, const char *path, fw_error *error);

#endif
