/** Tables, images and heightmaps, in host memory. */
#ifndef FIELDWORK_DATA_H
#define FIELDWORK_DATA_H

#include "fieldwork/base.h"

/* Tables */

/** Named, typed columns of one length. A column's values never change once they are filled in, so
 *  copies of a table share them. */
typedef struct fw_table fw_table;

#define FW_MAX_TABLE_ROWS ((size_t)100000000)
#define FW_MAX_TABLE_COLUMNS ((size_t)4096)
/** What the searches below return when they find nothing. */
#define FW_NO_COLUMN SIZE_MAX

typedef enum fw_column_type {
    FW_COLUMN_FLOAT64,
    FW_COLUMN_FLOAT32, /**< Held as doubles; written with only the digits that a float has. */
    FW_COLUMN_TEXT,    /**< UTF-8. */
    FW_COLUMN_INTEGER, /**< Held as doubles, so exact up to 2^53. */
    FW_COLUMN_BOOLEAN, /**< Held as 0 and 1. */
} fw_column_type;

/** What a column means, whichever of its usual names it has: `x`, `X`, `pos_x`, `Points:0`... */
typedef enum fw_role {
    FW_ROLE_X,
    FW_ROLE_Y,
    FW_ROLE_Z,
    FW_ROLE_RADIUS,
    FW_ROLE_RED,
    FW_ROLE_GREEN,
    FW_ROLE_BLUE,
    FW_ROLE_COLOUR, /**< Text, as `#rrggbb`. */
    FW_ROLE_DX,
    FW_ROLE_DY,
    FW_ROLE_DZ,
} fw_role;

/** A table with no columns yet. */
FW_API fw_table *fw_table_create(size_t rows, fw_error *error);
/** A table that shares the columns of `table`, and can be given others. */
FW_API fw_table *fw_table_copy(const fw_table *table, fw_error *error);
FW_API void fw_table_destroy(fw_table *table);

FW_API size_t fw_table_rows(const fw_table *table);
FW_API size_t fw_table_columns(const fw_table *table);
FW_API const char *fw_table_column_name(const fw_table *table, size_t column);
FW_API fw_column_type fw_table_column_type(const fw_table *table, size_t column);

/** The column with exactly this name. */
FW_API size_t fw_table_find(const fw_table *table, const char *name);

/** The column that plays `role`. `*column` is FW_NO_COLUMN if there is none; it is an error only
 *  when two columns could be meant. */
FW_API bool fw_table_find_role(const fw_table *table, fw_role role, size_t *column,
                               fw_error *error);

/** Appends a column of zeros, or puts it in place of the one with that name. Returns its values,
 *  for the caller to fill in before the table is copied or used. */
FW_API double *fw_table_set_numbers(fw_table *table, const char *name, fw_column_type type,
                                    fw_error *error);

/** The same for text: one string a row, which is copied. */
FW_API bool fw_table_set_texts(fw_table *table, const char *name, const char *const *texts,
                               fw_error *error);

/** A column's values, which the table owns. Fails, naming the file and line, unless every one is a
 *  finite number. */
FW_API const double *fw_table_numbers(const fw_table *table, size_t column, fw_error *error);

/** One cell of a text column, which the table owns. NULL for any other column. */
FW_API const char *fw_table_text(const fw_table *table, size_t column, size_t row);

/** The columns of three roles in a row, from FW_ROLE_X or FW_ROLE_DX, as fw_table_numbers() gives
 *  them. If one is missing, the error lists the columns that there are. */
FW_API bool fw_table_vectors(const fw_table *table, fw_role first, const double *parts[3],
                             fw_error *error);

/* Images */

#define FW_MAX_IMAGE_SIDE 1048576
#define FW_MAX_IMAGE_PIXELS ((size_t)1 << 30)

/** Floats, top row first. A pixel's channels are together: grey, grey and alpha, RGB or RGBA. */
typedef struct fw_image {
    int width, height, channels;
    float *pixels;
} fw_image;

/** An image of zeros. */
FW_API fw_image *fw_image_create(int width, int height, int channels, fw_error *error);
FW_API void fw_image_destroy(fw_image *image);

/* Heightmaps */

/** A grid of heights. The sample at (column, row) lies at x = column * cell_x, z = row * cell_z,
 *  and row 0 is north. The surface splits each quad from its north-west to its south-east corner.
 *  Fill one in, then leave it alone: fields share it. */
typedef struct fw_heightmap {
    int columns, rows;
    double cell_x, cell_z; /**< Metres between samples. */
    float *heights;        /**< Metres, north row first. NaN where there is no data. */
    /** The heights that stand for 0 and 1 in a relief: the ends of the format's range, or the
     *  lowest and highest of a file that holds real heights. */
    double black, white;
    /** The `height` and `encoding` that it was read with, given or not. Zero if it was not read. */
    double height;
    const char *encoding;
} fw_heightmap;

/** A flat heightmap with cells of 1, black at 0 and white at 1. The limits are an image's. */
FW_API fw_heightmap *fw_heightmap_create(int columns, int rows, fw_error *error);
/** Adds an owner. Each owner calls fw_heightmap_destroy(). */
FW_API fw_heightmap *fw_heightmap_retain(fw_heightmap *heightmap);
FW_API void fw_heightmap_destroy(fw_heightmap *heightmap);

/** The lowest and highest height. False if no sample has data. */
FW_API bool fw_heightmap_range(const fw_heightmap *heightmap, float *lowest, float *highest);

/** A one-channel image of the heights, from 0 at `black` to 1 at `white`. No data stays NaN. */
FW_API fw_image *fw_heightmap_values(const fw_heightmap *heightmap, fw_error *error);

#endif
