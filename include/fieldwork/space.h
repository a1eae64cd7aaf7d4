/** Operators that make and move points in space. Each returns a new table, which the caller
 *  destroys. docs/placement.md gives their rules in full. */
#ifndef FIELDWORK_SPACE_H
#define FIELDWORK_SPACE_H

#include "fieldwork/points.h"
#include "fieldwork/query.h"
#include "fieldwork/spline.h"
#include "fieldwork/terrain.h"

/* Scattering */

#define FW_MAX_SCATTER_POINTS ((size_t)50000000)

/** The share of points that stay, from 0 to 1 at each place. Zero keeps them all. */
typedef struct fw_scatter_mask {
    const fw_field *field; /**< 1 inside, and 0 outside. */
    double falloff;        /**< The metres inside the field over which its weight rises from 0. */
    /** Weights over x and z, interpolated, and 0 where it has no data or has ended. With a field
     *  as well, the two multiply. */
    const fw_heightmap *weights;
    double origin[2];              /**< The x and z of the first sample of `weights`. */
    bool invert;                   /**< Take each weight from 1. */
    const fw_mask_reader *terrain; /**< A terrain's mask, which multiplies likewise. */
} fw_scatter_mask;

/** Give `count`, `density` or `spacing`; or `spacing` with `count`, for so many of its points. */
typedef struct fw_scatter_params {
    size_t count;   /**< Exactly this many. A greater count starts with the same points. */
    double density; /**< Points to a square or cubic metre, where the mask is 1. */
    double spacing; /**< No two are closer than this, and they fill all the room there is. */
    bool volume;    /**< Inside the field, and not on its surface. */
    fw_box bounds;  /**< Only here. A field with no end needs it. */
    fw_scatter_mask mask;
    bool limit_slope;
    double max_slope_degrees; /**< Only where the normal is within this of +Y. */
    double upright; /**< From 0, where a point's +Y is the normal, to 1, where it is up. */
    bool spin;      /**< Turn each point at random about its own +Y. */
    /** The cells along the longest side, for a field whose surface has to be extracted. What is
     *  thinner than one may get no points. Default: from the field's detail. */
    int resolution;
    uint64_t seed;
    fw_stats *stats;
    fw_notes notes;
} fw_scatter_params;

/** Whether fw_scatter() will use its `gpu`, which may otherwise be NULL. */
FW_API bool fw_scatter_needs_gpu(const fw_field *field, const fw_scatter_params *params);

/** Points spread evenly by area or by volume, with the columns `x,y,z`, `nx,ny,nz`, `qx,qy,qz,qw`
 *  and `seed`. The surface of a heightmap is its top. In a volume every normal is +Y. */
FW_API fw_table *fw_scatter(fw_gpu *gpu, const fw_field *field, const fw_scatter_params *params,
                            fw_error *error);

/* Along splines */

/** Give `count` or `spacing`. With neither, there is a point at each of the spline's own. */
typedef struct fw_along_params {
    size_t count;   /**< Evenly, with one at each end of an open spline. */
    double spacing; /**< Metres along the spline. */
    bool fit;       /**< Change the spacing as little as will divide the length evenly. */
    double start;   /**< Metres to the first point. */
    double offset;  /**< Metres to the right. */
    bool upright;   /**< Turn only about +Y. */
} fw_along_params;

/** Points whose +X follows the spline, with `position`, `rotation`, `tangent` and `along`. */
FW_API fw_table *fw_points_along(const fw_spline *spline, const fw_along_params *params,
                                 fw_error *error);

#define FW_MAX_GRAMMAR_MODULES ((size_t)10000000)

enum {
    FW_MAX_GRAMMAR_TEXT = 65536,
    FW_MAX_GRAMMAR_NESTING = 64,
};

typedef struct fw_grammar_module {
    const char *name;
    double size; /**< Metres along the spline. */
    bool fixed;  /**< It never stretches. */
} fw_grammar_module;

/** Where the length that the modules leave over goes. */
typedef enum fw_grammar_fit {
    FW_FIT_START, /**< After them. */
    FW_FIT_CENTRE,
    FW_FIT_END,
    FW_FIT_STRETCH, /**< Into those that are not fixed, by their sizes. */
    FW_FIT_SPREAD,  /**< Evenly between them. */
} fw_grammar_fit;

typedef struct fw_grammar_params {
    /** `A, B` or `[A, B]` is a sequence. `A*` repeats to fill, `A+` at least once, and `[A]3` three
     *  times. `{A:2, B}` chooses by weight, and `<A, B>` takes the first that fits. */
    const char *rule;
    const fw_grammar_module *modules;
    size_t module_count;
    fw_grammar_fit fit;
    bool corners;  /**< Fill each span by itself, so that no module cuts a corner. */
    double offset; /**< Metres to the right. */
    bool upright;  /**< Turn only about +Y. */
    uint64_t seed;
    fw_notes notes; /**< Hears of a length that is too short for the rule. */
} fw_grammar_params;

/** A point in the middle of each module's chord, with +X along it. `module` is its name, `length`
 *  that of the chord, and `along` the distance to its middle. To stretch, `scale.x` is the chord
 *  over the size. */
FW_API fw_table *fw_grammar_fill(const fw_spline *spline, const fw_grammar_params *params,
                                 fw_error *error);

/* Points with points */

/** Where an attribute of a copy comes from. */
typedef enum fw_combine {
    /** Rotations compose, scales and colours multiply, and seeds are hashed together. */
    FW_COMBINE_BOTH,
    FW_COMBINE_SOURCE,
    FW_COMBINE_TARGET,
} fw_combine;

/** Whose other columns a copy has, and whose wins where both have one. */
typedef enum fw_inherit {
    FW_INHERIT_SOURCE_FIRST,
    FW_INHERIT_TARGET_FIRST,
    FW_INHERIT_SOURCE_ONLY,
    FW_INHERIT_TARGET_ONLY,
    FW_INHERIT_NONE,
} fw_inherit;

typedef struct fw_copy_params {
    fw_combine rotation, scale, colour, seed;
    fw_inherit inherit;
    const char *source_index, *target_index; /**< Columns for the rows that each came from. */
} fw_copy_params;

/** Every source point in the frame of the first target, then in that of the second, and so on. */
FW_API fw_table *fw_copy_points(const fw_table *source, const fw_table *target,
                                const fw_copy_params *params, fw_error *error);

typedef enum fw_attract_mode {
    FW_ATTRACT_CLOSEST,
    FW_ATTRACT_MIN,
    FW_ATTRACT_MAX,
} fw_attract_mode;

typedef struct fw_attract_params {
    double radius; /**< A target this far away is within it. It may be infinite. */
    fw_attract_mode mode;
    const char *attribute; /**< Of the targets, for the least or the greatest. */
    /** The share of the way that a point goes: this, times each column that is named. So with zero
     *  nothing moves, and with 1 each point lands on its target. */
    double weight;
    const char *source_weight, *target_weight;
    bool drop;         /**< Leave out the points that find no target. */
    const char *index; /**< A column for the target's row, or -1. */
    /** Further factors: one for each source point if there are as many, or else for each target. */
    const fw_attribute *weights;
} fw_attract_params;

/** Moves each source point toward one target. Ties go to the nearer, and then to the earlier. */
FW_API fw_table *fw_attract(const fw_table *source, const fw_table *target,
                            const fw_attract_params *params, fw_error *error);

/** Points are tested against the union of these fields and the bounds of these tables' points. */
typedef struct fw_overlap_params {
    const fw_field *const *fields;
    size_t field_count;
    const fw_table *const *tables;
    size_t table_count;
    bool intersect; /**< Keep what is in them. Otherwise what is not. */
    /** Multiply `density` by the weight of the others, or by what it lacks of 1, and reject only
     *  the points that are left with none. A point's weight is its density, and a field's is 1. */
    bool soft;
    double falloff;    /**< The metres inside a field over which its weight rises from 0. */
    bool own_bounds;   /**< Test each point's bounds, and not only its position. */
    bool ignore_empty; /**< An intersection passes over an empty table, which else empties it. */
    fw_stats *stats;
} fw_overlap_params;

/** `results` receives the points that are kept, and the rest. `gpu` is only for fields. */
FW_API bool fw_points_overlap(fw_gpu *gpu, const fw_table *points, const fw_overlap_params *params,
                              fw_table *results[2], fw_error *error);

/** Which of two points that overlap stays. Ties go to the earlier. */
typedef enum fw_prune_order {
    FW_PRUNE_LARGEST,
    FW_PRUNE_SMALLEST,
    FW_PRUNE_FIRST,
    FW_PRUNE_RANDOM,
} fw_prune_order;

typedef struct fw_prune_params {
    fw_prune_order keep;
    const char *by; /**< The attribute to compare. Default: the diagonal of the scaled bounds. */
    bool round;     /**< Test the balls that have the bounds' longest side as their diameter. */
    uint64_t seed;
} fw_prune_params;

/** Takes the points in order, and keeps each whose bounds overlap none that was kept. Bounds that
 *  only touch do not overlap. `results` receives the kept and the rest, in the table's order. */
FW_API bool fw_points_prune(const fw_table *points, const fw_prune_params *params,
                            fw_table *results[2], fw_error *error);

/* Points with fields */

/** As fw_query(), for any table of points, with `hit` and `fits` as booleans. With `align`, each
 *  point that hit is also tilted, so that its +Y is the normal. `gpu` may be NULL with no rows. */
FW_API fw_table *fw_points_query(fw_gpu *gpu, const fw_field *field, const fw_table *points,
                                 const fw_query_params *params, bool align, fw_error *error);

/** A field of all that is within `radius` of a spline, to a hundredth of that. */
FW_API fw_field *fw_spline_tube(const fw_spline *spline, double radius, fw_error *error);

/* Custom GPU code */

enum {
    FW_MAX_KERNEL_TEXT = 1 << 20,
    FW_MAX_KERNEL_ATTRIBUTES = 64,
    FW_MAX_KERNEL_FIELDS = 16,
    FW_MAX_KERNEL_FIELD_CALLS = 256, /**< By one row. */
};

/** Lists of these two end with a NULL name. */
typedef struct fw_kernel_column {
    const char *name;
    fw_kind kind;
} fw_kernel_column;

typedef struct fw_kernel_field {
    const char *name;
    const fw_field *field;
} fw_kernel_field;

typedef struct fw_kernel_params {
    /** GLSL: statements, or functions with a `void main()`. Each attribute is a variable. */
    const char *code;
    const char *source;              /**< The file that messages name. */
    int line;                        /**< Where in that file the code starts. */
    const fw_kernel_column *columns; /**< New attributes, which start as zero. */
    const fw_kernel_field *fields; /**< Each is `float NAME(vec3)` and `vec3 NAME_normal(vec3)`. */
    const fw_arg *params;          /**< Numbers, booleans and vectors, by name. */
    uint64_t seed;
    fw_stats *stats;
} fw_kernel_params;

/** Runs the code once for each row. `results` receives the rows that it kept, and those on which
 *  it called drop(). A value that it leaves alone keeps all its digits. */
FW_API bool fw_points_kernel(fw_gpu *gpu, const fw_table *points, const fw_kernel_params *params,
                             fw_table *results[2], fw_error *error);

#endif
