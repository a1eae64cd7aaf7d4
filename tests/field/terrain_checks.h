/** A heightmap's field beside its triangles, and the checks that each query agrees with them. */
#ifndef FW_TESTS_TERRAIN_CHECKS_H
#define FW_TESTS_TERRAIN_CHECKS_H

#include "field/query_rows.h"
#include "field/terrain_reference.h"

typedef struct terrain_subject {
    fw_field *field;
    terrain_reference *reference;
    fw_box bounds;
    double size;     /**< The diagonal of the bounds. */
    double rounding; /**< What may be lost, in metres, at a point within the bounds. */
    double loss;     /**< And what part of a distance. */
    void (*query)(const fw_field *field, fw_query_params params, query_row *rows, size_t count);
} terrain_subject;

terrain_subject terrain_open(fw_heightmap *map, bool solid);
/** Goes over from fw_query() to the shaders that pictures and trees use, and to their precision. */
void terrain_use_shaders(terrain_subject *s);
void terrain_close(terrain_subject *s);

/* Each of these fills in the rows' answers. */

void assert_distances_match(const terrain_subject *s, query_row *rows, size_t count);
void assert_projections_match(const terrain_subject *s, query_row *rows, size_t count);
/** `op` is FW_QUERY_DROP or FW_QUERY_RAY. */
void assert_rays_match(const terrain_subject *s, fw_query_op op, query_row *rows, size_t count);

/** Every query, on `count` points in and round the bounds, close to the surface, and far away:
 *  through fw_query(), and through the shaders. */
void assert_terrain_matches(fw_heightmap *map, bool solid, size_t count);

/** The same for the top of a file of outside data. */
void assert_terrain_file_matches(const char *name, size_t count);

#endif
