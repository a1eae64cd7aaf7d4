/** Tables of points: typed attributes, groups, and the operators that need no field.
 *
 *  A table stores one scalar column for each part of an attribute:
 *
 *      attribute               columns                     default
 *      position                x, y, z                     0, 0, 0
 *      rotation                qx, qy, qz, qw              0, 0, 0, 1
 *      scale                   scale, or scale.x to .z     1
 *      bounds_min, bounds_max  bounds_min.x and so on      -0.5 and 0.5, or -radius and radius
 *      density                 density                     1
 *      colour                  red, green, blue            1, 1, 1, in sRGB
 *      seed                    seed                        a hash of the position and the row
 *      normal                  nx, ny, nz                  0, 1, 0
 *      any other vector        NAME.x, .y, .z, .w
 *      any other quaternion    NAME.qx to NAME.qw
 *
 *  The bounds are in the point's own frame, before its scale. `bounds` stands for their size.
 *  Unless it says otherwise, a call leaves its inputs alone, and the caller destroys its result. */
#ifndef FIELDWORK_POINTS_H
#define FIELDWORK_POINTS_H

#include "fieldwork/coordinates.h"
#include "fieldwork/data.h"
#include "fieldwork/noise.h"
#include "fieldwork/target.h"

/* Attributes */

typedef enum fw_kind {
    FW_KIND_FLOAT,
    FW_KIND_INTEGER,
    FW_KIND_BOOLEAN,
    FW_KIND_TEXT,
    FW_KIND_VECTOR2,
    FW_KIND_VECTOR3,
    FW_KIND_VECTOR4,
    FW_KIND_QUATERNION, /**< x, y, z, w. */
} fw_kind;

/** "float", "vector3" and so on. */
FW_API const char *fw_kind_name(fw_kind kind);
FW_API int fw_kind_parts(fw_kind kind);

/** A value of one kind for each row. One with a single row is a constant, and pairs with any. */
typedef struct fw_attribute fw_attribute;

/** Zeros, of any kind but text. Fill them in through fw_attribute_fill() before any other use. */
FW_API fw_attribute *fw_attribute_create(fw_kind kind, size_t rows, fw_error *error);
FW_API double *fw_attribute_fill(fw_attribute *attribute, int part);
/** One row, from as many numbers as the kind has parts. */
FW_API fw_attribute *fw_attribute_constant(fw_kind kind, const double *parts, fw_error *error);
FW_API fw_attribute *fw_attribute_of_texts(const char *const *texts, size_t rows, fw_error *error);
/** It shares the values. */
FW_API fw_attribute *fw_attribute_copy(const fw_attribute *attribute, fw_error *error);
FW_API void fw_attribute_destroy(fw_attribute *attribute);

FW_API fw_kind fw_attribute_kind(const fw_attribute *attribute);
FW_API size_t fw_attribute_rows(const fw_attribute *attribute);
/** One part of every row. A scalar gives its values for any part, so a scale of one number reads
 *  as three. NULL for text that is not all numbers. */
FW_API const double *fw_attribute_values(const fw_attribute *attribute, int part);
/** NULL unless the kind is text. */
FW_API const char *fw_attribute_text(const fw_attribute *attribute, size_t row);

/** Parts by their letters, from xyzw or rgba: "x" is a float, and "zx" a vector of two. */
FW_API fw_attribute *fw_attribute_swizzle(const fw_attribute *attribute, const char *letters,
                                          fw_error *error);
/** The values at `rows`, which may repeat, and have to be under its own count. If that is NULL, its
 *  values over and over. */
FW_API fw_attribute *fw_attribute_take(const fw_attribute *attribute, const uint32_t *rows,
                                       size_t count, fw_error *error);

/** The pairing rule: N with N, or one with any. `noun` is what was counted, such as "rows". The
 *  error gives both counts. Item i of the result pairs with item `count == 1 ? 0 : i` of each. */
FW_API bool fw_pair_counts(size_t a, size_t b, const char *noun, size_t *paired, fw_error *error);

/* Column maths */

enum {
    FW_MAX_OPERANDS = 4
};

/** Applies an operation to each row. The inputs' rows pair, and a scalar goes with each part of a
 *  vector. Trigonometry is in radians, and rotations are in degrees. The operations are:
 *
 *      add sub mul div idiv mod pow neg abs sign sqrt exp log min max clamp mix step smoothstep
 *      floor ceil round trunc fract sin cos tan asin acos atan atan2 deg rad
 *      eq ne lt le gt ge between and or xor not is_finite select float integer
 *      concat contains starts_with text
 *      vec quaternion length normalize dot cross distance angle reflect hsv
 *      axis_angle euler look_along align rotate inverse slerp to_euler
 *
 *  `mul` composes quaternions, and turns a vector by one. */
FW_API fw_attribute *fw_attribute_compute(const char *operation, const fw_attribute *const *inputs,
                                          size_t count, fw_error *error);

/** The noise at each scalar, or vector of two or three, after it is multiplied by `frequency`. */
FW_API fw_attribute *fw_attribute_noise(const fw_attribute *at, double frequency,
                                        const fw_noise_params *params, fw_error *error);

/** Uniform in [0, 1), with one to four parts. Rows with equal `keys` get equal values. */
FW_API fw_attribute *fw_attribute_random(const fw_attribute *keys, int parts, uint64_t seed,
                                         fw_error *error);

/** For each of `draws`, from 0 to 1, one of `options`. `weights` may be NULL. */
FW_API fw_attribute *fw_attribute_choose(const fw_attribute *draws, const fw_attribute *options,
                                         const fw_attribute *weights, fw_error *error);

/** Straight lines, or smooth steps, between values at rising `stops`, and level beyond them. */
FW_API fw_attribute *fw_attribute_curve(const fw_attribute *at, const fw_attribute *stops,
                                        const fw_attribute *values, bool smooth, fw_error *error);

typedef enum fw_reduction {
    FW_REDUCE_SUM,
    FW_REDUCE_AVERAGE,
    FW_REDUCE_MIN,
    FW_REDUCE_MAX,
    FW_REDUCE_JOIN, /**< Text, with `separator` between each two, or a comma if that is NULL. */
} fw_reduction;

/** One row. It has none if there is no answer, as for the least of no values. */
FW_API fw_attribute *fw_attribute_reduce(const fw_attribute *values, fw_reduction how,
                                         const char *separator, fw_error *error);

/* A table's attributes */

enum {
    FW_ATTRIBUTE_NAME_SIZE = 256
};

typedef struct fw_attribute_info {
    char name[FW_ATTRIBUTE_NAME_SIZE];
    fw_kind kind;
    /** That hold its parts; FW_NO_COLUMN for one that is left at its default. */
    size_t columns[4];
} fw_attribute_info;

/** The attributes that the table stores, in the order of its columns. The caller frees them. */
FW_API fw_attribute_info *fw_table_attributes(const fw_table *table, size_t *count,
                                              fw_error *error);

/** Whether the table stores it, so that fw_table_get() would give no default. */
FW_API bool fw_table_has(const fw_table *table, const char *name);

/** An attribute, a column, or parts such as "position.x", with a value for every row. NULL names
 *  the one that was written last. The error for a missing one lists those that there are. */
FW_API fw_attribute *fw_table_get(const fw_table *table, const char *name, fw_error *error);

/** One row of the same, at a cost that does not grow with the table. */
FW_API fw_attribute *fw_table_get_row(const fw_table *table, const char *name, size_t row,
                                      fw_error *error);

/** The same as finite numbers of one kind, where a scalar may stand for a vector. */
FW_API fw_attribute *fw_table_get_as(const fw_table *table, const char *name, fw_kind kind,
                                     fw_error *error);

/** Writes an attribute or a part into a table that is new, or a copy, in place of any of that name.
 *  It shares the values, which pair with the rows. */
FW_API bool fw_table_set(fw_table *table, const char *name, const fw_attribute *values,
                         fw_error *error);

/** The same with zeros, whose parts the caller then fills in through `parts`. */
FW_API bool fw_table_set_new(fw_table *table, const char *name, fw_kind kind, double **parts,
                             fw_error *error);

/** Gives a stored attribute the value that fills its gaps in a merge. It changes the table. */
FW_API bool fw_table_set_default(fw_table *table, const char *name, const fw_attribute *value,
                                 fw_error *error);

/** Takes an attribute or a column out of a table that is new, or a copy. */
FW_API bool fw_table_delete(fw_table *table, const char *name, fw_error *error);

/** Renames an attribute of such a table, which keeps its place. The new name has to be free. */
FW_API bool fw_table_rename_attribute(fw_table *table, const char *name, const char *new_name,
                                      fw_error *error);

/* Rows */

/** A lattice of points, with x fastest, then y, then z. */
FW_API fw_table *fw_table_grid(const size_t counts[3], const double spacing[3],
                               const double centre[3], fw_error *error);

/** The rows at `rows`, which may repeat and have to be in the table, with every column. */
FW_API fw_table *fw_table_take(const fw_table *table, const uint32_t *rows, size_t count,
                               fw_error *error);

/** The rows where `keep` is true, and the rest. Either result may be left out, as NULL. */
FW_API bool fw_table_split(const fw_table *table, const bool *keep, fw_table **kept,
                           fw_table **rejected, fw_error *error);

/** Marks the items, of `count`, that a selection such as "1:5,-1" names. Ranges exclude their ends,
 *  negative numbers count back from `count`, and what lies beyond is ignored. */
FW_API bool fw_selection_mark(const char *selection, size_t count, bool *marks, fw_error *error);

/** In order of the first key, then the second and so on. Ties keep their order. NaN is last. */
FW_API fw_table *fw_table_sort(const fw_table *table, const fw_attribute *const *keys, size_t count,
                               bool descending, fw_error *error);

/** Numbers the rows so that those with equal keys have equal numbers, which count up from 0 in the
 *  order of their first rows. The caller frees them. */
FW_API uint32_t *fw_rows_classify(const fw_attribute *const *keys, size_t count, size_t rows,
                                  size_t *classes, fw_error *error);

/** All the rows, with all the attributes. A gap takes the default of the first table that has the
 *  attribute. Integers widen to floats, and scalars to vectors. */
FW_API fw_table *fw_table_merge(const fw_table *const *tables, size_t count, fw_error *error);

/* Groups */

#define FW_MAX_GROUP_TABLES ((size_t)1000000)

/** A list of tables, which it owns. */
typedef struct fw_group {
    size_t count;
    fw_table **tables;
    char **names; /**< Each is NULL or comes from malloc(). Exports name their parts by them. */
} fw_group;

/** Its tables are NULL, for the caller to fill in. */
FW_API fw_group *fw_group_create(size_t count, fw_error *error);
/** Puts a copy of a table, and of a name that may be NULL, in an empty place. */
FW_API bool fw_group_put(fw_group *group, size_t index, const fw_table *table, const char *name,
                         fw_error *error);
FW_API void fw_group_destroy(fw_group *group);

/** A table for each value of the keys, named by it, in the order of their first rows. Unless
 *  `index_name` is NULL, that column holds each table's number. */
FW_API fw_group *fw_table_partition(const fw_table *table, const fw_attribute *const *keys,
                                    size_t count, const char *index_name, fw_error *error);

/** Merges its tables. Unless `index_name` is NULL, that column says which each row came from. */
FW_API fw_table *fw_group_merge(const fw_group *group, const char *index_name, fw_error *error);

/* Export */

/** The table in an engine's axes, handedness and units. It converts position, scale, bounds,
 *  radius, distance, normal, tangent, direction (or dx, dy, dz), velocity (or vx, vy, vz) and
 *  every quaternion. */
FW_API fw_table *fw_table_to_target(const fw_table *table, fw_target target, fw_error *error);

typedef struct fw_export_params {
    fw_target target;
    /** The file that names in the `asset` column are relative to. Default: the working folder. */
    const char *source;
    fw_notes notes;
    /** In place of a target. glTF and USD keep Y up, with the map's origin, in metres. */
    fw_coordinates coordinates;
} fw_export_params;

/** Whether `path` names a format that the two calls below can write. */
FW_API bool fw_export_check(const char *path, fw_error *error);

/** Writes CSV, TSV, JSON or PLY; or glTF, GLB or USDA, in which each row is an instance of its
 *  `asset`, and rows are grouped by their `species`. */
FW_API bool fw_table_export(const fw_table *table, const char *path, const fw_export_params *params,
                            fw_error *error);

/** The same. In glTF and USD each table is a node; elsewhere the column `part` numbers them. */
FW_API bool fw_group_export(const fw_group *group, const char *path, const fw_export_params *params,
                            fw_error *error);

#endif
