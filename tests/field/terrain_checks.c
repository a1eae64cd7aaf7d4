#include "field/terrain_checks.h"

#include "field/hull.h"
#include "field/made_fields.h"
#include "fieldwork/io.h"
#include "support/testing.h"

terrain_subject terrain_open(fw_heightmap *map, bool solid) {
    terrain_subject s = {.field = terrain_field(map, solid), .loss = 6e-8, .query = query_rows};
    s.bounds = fw_field_bounds(s.field);
    s.reference = terrain_reference_create(map, solid ? s.bounds.min[1] : NAN);
    s.size = distance_between(s.bounds.min, s.bounds.max);
    s.rounding = fmin(5e-7 * s.size, 1e-4);
    return s;
}

void terrain_use_shaders(terrain_subject *s) {
    s->rounding = fmin(2e-6 * s->size, 0.05 * fw_field_feature_size(s->field));
    s->loss = 2e-6;
    s->query = query_rows_by_shaders;
}

void terrain_close(terrain_subject *s) {
    terrain_reference_destroy(s->reference);
    fw_field_destroy(s->field);
}

static bool is_far(const terrain_subject *s, double distance) {
    return fabs(distance) > 10 * s->size;
}

static double tolerance_at(const terrain_subject *s, double distance) {
    return s->rounding + (is_far(s, distance) ? 2e-6 : s->loss) * fabs(distance);
}

void assert_distances_match(const terrain_subject *s, query_row *rows, size_t count) {
    s->query(s->field, (fw_query_params){0}, rows, count);
    for (query_row *row = rows; row < rows + count; row++) {
        double nearest[3];
        double expected = terrain_reference_distance(s->reference, row->given, nearest);
        assert_near(row->distance, expected, tolerance_at(s, expected));
        assert_memory_equal(row->ended, row->given, sizeof row->given);
        assert_true(isnan(row->hit) && isnan(row->fits));
        // The normal leads back to the surface, at the nearest point or one as near.
        double foot[3];
        for (int axis = 0; axis < 3; axis++) {
            foot[axis] = row->given[axis] - expected * row->normal[axis];
        }
        assert_near(terrain_reference_distance(s->reference, foot, NULL), 0,
                    s->rounding + tolerance_at(s, 2 * expected));
    }
}

void assert_projections_match(const terrain_subject *s, query_row *rows, size_t count) {
    s->query(s->field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, count);
    for (query_row *row = rows; row < rows + count; row++) {
        double nearest[3];
        double expected = terrain_reference_distance(s->reference, row->given, nearest);
        double tolerance = tolerance_at(s, expected);
        assert_near(row->distance, expected, tolerance);
        assert_true(row->hit == 1);
        assert_near(distance_between(row->ended, row->given), fabs(expected), tolerance);
        assert_near(terrain_reference_distance(s->reference, row->ended, NULL), 0, s->rounding);
        // Sliding sideways by a thousandth of the distance changes it by less than a float shows.
        double slide = s->query == query_rows ? 0 : 2e-3 * fabs(expected);
        double apart = distance_between(row->ended, nearest);
        assert_that(apart <= s->rounding + slide || is_far(s, expected),
                    "row %td ends %g from the nearest point, which is %g away", row - rows, apart,
                    expected);
    }
}

void assert_rays_match(const terrain_subject *s, fw_query_op op, query_row *rows, size_t count) {
    s->query(s->field, (fw_query_params){.op = op}, rows, count);
    for (query_row *row = rows; row < rows + count; row++) {
        const double vertical[] = {0, row->distance < 0 ? 1 : -1, 0};
        const double *d = op == FW_QUERY_DROP ? vertical : row->direction;
        double n[3];
        double t = terrain_reference_ray(s->reference, row->given, d, n);
        assert_that(row->hit == isfinite(t), "row %td has hit=%g", row - rows, row->hit);
        if (!isfinite(t)) {
            assert_memory_equal(row->ended, row->given, sizeof row->given);
            continue;
        }
        double length = distance_between(d, (double[3]){0});
        double cosine = fabs(n[0] * d[0] + n[1] * d[1] + n[2] * d[2]) / length;
        assert_near(distance_between(row->ended, row->given), t * length,
                    s->rounding / (s->query == query_rows ? 1 : cosine));
        if (op == FW_QUERY_DROP) {
            assert_true(row->ended[0] == row->given[0] && row->ended[2] == row->given[2]);
        }
        double cells_high = (s->bounds.max[1] - s->bounds.min[1]) / fw_field_feature_size(s->field);
        assert_near(distance_between(row->normal, n), 0, 1e-4 + 1e-7 * cells_high);
    }
}

static void assert_queries_match(const terrain_subject *s, const fw_heightmap *map, bool solid,
                                 size_t count) {
    query_row *rows = calloc(count, sizeof *rows);
    assert_that(rows, "out of memory");
    query_rows_scatter(rows, count, fw_box_grow(&s->bounds, 0.1 * s->size), 1);
    query_rows_scatter(rows, count / 2, fw_box_grow(&s->bounds, 0.5 * map->cell_x), 2);
    query_rows_scatter(rows, count / 8, fw_box_grow(&s->bounds, 3 * s->size), 3);
    query_rows_scatter(rows, count / 24, fw_box_grow(&s->bounds, 1e4 * s->size), 4);
    for (size_t i = 0; i < count / 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[i].direction[axis] = rows[i + count / 8].given[axis] - rows[i].given[axis];
        }
    }
    assert_rays_match(s, FW_QUERY_RAY, rows, count);
    assert_rays_match(s, FW_QUERY_DROP, rows, count);
    assert_distances_match(s, rows, solid ? count / 4 : count);
    assert_projections_match(s, rows, count);
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[i].given[axis] =
                rows[i].ended[axis] + 0.2 * map->cell_x * rows[count - 1 - i / 2].direction[axis];
        }
    }
    assert_distances_match(s, rows, count / 4);
    assert_projections_match(s, rows, count / 2);
    free(rows);
}

void assert_terrain_matches(fw_heightmap *map, bool solid, size_t count) {
    terrain_subject s = terrain_open(map, solid);
    assert_queries_match(&s, map, solid, count);
    terrain_use_shaders(&s);
    assert_queries_match(&s, map, solid, count);
    terrain_close(&s);
}

void assert_terrain_file_matches(const char *name, size_t count) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_read(test_data(name), &(fw_heightmap_read_params){0}, &error);
    assert_ok(map, error);
    assert_terrain_matches(map, false, count);
    fw_heightmap_destroy(map);
}
