/** Scattering, against closed forms and a search of every pair. */
#include "fieldwork/space.h"

#include "base/vector.h"
#include "script/scripts.h"

typedef struct cloud {
    fw_table *table;
    size_t count;
    const double *parts[6];
} cloud;

/** It takes the field. */
static cloud scatter(fw_field *field, fw_scatter_params how) {
    static const char *const names[] = {"x", "y", "z", "nx", "ny", "nz"};
    fw_error error;
    cloud made = {
        fw_scatter(fw_scatter_needs_gpu(field, &how) ? test_gpu() : NULL, field, &how, &error)};
    fw_field_destroy(field);
    assert_ok(made.table, error);
    made.count = fw_table_rows(made.table);
    assert_true(how.count ? made.count == how.count : made.count > 0);
    for (int i = 0; i < 6; i++) {
        made.parts[i] = fw_table_numbers(made.table, fw_table_find(made.table, names[i]), &error);
    }
    return made;
}

static fw_vec point(const cloud *points, size_t row) {
    return (fw_vec){{points->parts[0][row], points->parts[1][row], points->parts[2][row]}};
}

static fw_vec normal(const cloud *points, size_t row) {
    return (fw_vec){{points->parts[3][row], points->parts[4][row], points->parts[5][row]}};
}

static double nearest(const cloud *points, size_t before, fw_vec to) {
    double least = INFINITY;
    for (size_t row = 0; row < before; row++) {
        double x = points->parts[0][row] - to.at[0];
        double y = points->parts[1][row] - to.at[1];
        double z = points->parts[2][row] - to.at[2];
        least = x * x + y * y + z * z < least ? x * x + y * y + z * z : least;
    }
    return sqrt(least);
}

/** The probes are other points of the same ground. Both are destroyed. */
static void assert_spaced(cloud points, double spacing, cloud probes, double widest_gap) {
    assert_true(points.count > 20 && probes.count > 0);
    for (size_t row = 0; row < points.count; row++) {
        assert_true(nearest(&points, row, point(&points, row)) >= spacing);
    }
    for (size_t row = 0; row < probes.count; row++) {
        double gap = nearest(&points, points.count, point(&probes, row)) / spacing;
        assert_that(gap < widest_gap, "a gap is %g spacings", gap);
    }
    fw_table_destroy(points.table);
    fw_table_destroy(probes.table);
}

/** Within four standard deviations. */
static void assert_share(size_t found, size_t all, double share) {
    assert_near(found, (double)all * share, 4 * sqrt((double)all * share * (1 - share)));
}

/** 20 m square. Level to x = 10, and then it rises 2 in 1. */
static double ramp_height(double x) {
    return fmax(2 * (x - 10), 0);
}

static fw_field *ramp(int cells, bool holed) {
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(cells + 1, cells + 1, &error);
    map->cell_x = map->cell_z = 20.0 / cells;
    for (int i = 0; i < map->columns * map->rows; i++) {
        bool missing = holed && i / map->columns < cells / 2;
        map->heights[i] = missing ? NAN : (float)ramp_height(i % map->columns * map->cell_x);
    }
    fw_field *field = fw_field_create(
        "heightmap", (fw_arg[]){{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}}, {0}}, NULL, &error);
    fw_heightmap_destroy(map);
    assert_ok(field, error);
    return field;
}

static void a_count_is_exact_and_even_by_area_on_the_top(void **state) {
    (void)state;
    for (int cells = 2; cells <= 80; cells += 78) {
        cloud points = scatter(ramp(cells, cells > 2), (fw_scatter_params){.count = 20000});
        assert_int_equal(points.count, 20000);
        size_t level = 0;
        size_t corner = 0;
        for (size_t row = 0; row < points.count; row++) {
            fw_vec p = point(&points, row);
            assert_near(p.at[1], ramp_height(p.at[0]), 1e-9);
            assert_near(normal(&points, row).at[0], p.at[0] < 10 ? 0 : -2 / sqrt(5), 1e-9);
            assert_true(normal(&points, row).at[1] > 0 && (cells == 2 || p.at[2] >= 10));
            level += p.at[0] < 10;
            corner += p.at[0] < 3 && p.at[2] > 17;
        }
        assert_share(level, points.count, 1 / (1 + sqrt(5)));
        assert_share(corner, points.count, (cells > 2 ? 0.09 : 0.045) / (1 + sqrt(5)));
        fw_table_destroy(points.table);
    }
}

static void points_follow_from_the_seed(void **state) {
    (void)state;
    cloud few = scatter(ramp(4, false), (fw_scatter_params){.count = 50, .seed = 7});
    cloud more = scatter(ramp(4, false), (fw_scatter_params){.count = 500, .seed = 7});
    cloud other = scatter(ramp(4, false), (fw_scatter_params){.count = 50, .seed = 8});
    assert_memory_equal(few.parts[0], more.parts[0], 50 * sizeof(double));
    for (size_t row = 0; row < 50; row++) {
        assert_true(nearest(&other, 50, point(&few, row)) > 0);
    }
    fw_table_destroy(few.table);
    fw_table_destroy(more.table);
    fw_table_destroy(other.table);
}

static void spaced_points_fill_coarse_and_fine_terrain(void **state) {
    (void)state;
    for (int cells = 2; cells <= 160; cells += 158) {
        fw_scatter_params how = {.spacing = 0.8, .seed = (uint64_t)cells};
        assert_spaced(scatter(ramp(cells, false), how), 0.8,
                      scatter(ramp(2, false), (fw_scatter_params){.count = 8000}), 1.05);
    }
}

static void weights_thin_points_and_a_narrow_strip_is_filled(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *weights = fw_heightmap_create(2, 2, &error);
    weights->cell_x = 10;
    weights->cell_z = 20;
    weights->heights[1] = weights->heights[3] = 1;
    fw_scatter_params how = {.density = 100, .mask = {.weights = weights}};
    cloud points = scatter(ramp(4, false), how);
    assert_share(points.count, 20000, 0.5);
    size_t near_zero = 0;
    for (size_t row = 0; row < points.count; row++) {
        near_zero += point(&points, row).at[0] < 5;
    }
    assert_share(near_zero, points.count, 0.25);
    fw_table_destroy(points.table);

    weights->heights[0] = weights->heights[2] = 1;
    weights->cell_x = 0.1;
    how = (fw_scatter_params){.spacing = 0.5, .mask = {.weights = weights, .origin = {3, 0}}};
    assert_spaced(scatter(ramp(80, false), how), 0.5,
                  scatter(ramp(2, false), (fw_scatter_params){.count = 500, .mask = how.mask}),
                  1.9);
    memset(weights->heights, 0, 4 * sizeof(float));
    fw_field *field = ramp(2, false);
    assert_null(
        fw_scatter(NULL, field, &(fw_scatter_params){.count = 1, .mask = how.mask}, &error));
    assert_contains(error.message, "no surface for 1 points");
    fw_field_destroy(field);
    fw_heightmap_destroy(weights);
}

static fw_field *ball(void) {
    return script_field("return sphere{radius = 2, center = {1000, 0, 0}}");
}

static fw_vec from_centre(const cloud *points, size_t row) {
    return fw_vec_sub(point(points, row), (fw_vec){{1000, 0, 0}});
}

static void points_land_on_a_curved_surface(void **state) {
    (void)state;
    cloud points = scatter(ball(), (fw_scatter_params){.density = 100});
    assert_near(points.count, 100 * 16 * M_PI, 10);
    size_t cap = 0;
    for (size_t row = 0; row < points.count; row++) {
        fw_vec out = from_centre(&points, row);
        assert_near(fw_vec_length(out), 2, 1e-5);
        assert_near(fw_vec_dot(out, normal(&points, row)), 2, 1e-5);
        cap += out.at[1] > 1;
    }
    assert_share(cap, points.count, 0.25);
    assert_spaced(scatter(ball(), (fw_scatter_params){.spacing = 0.2}), 0.2, points, 1.3);
}

static void small_parts_far_apart_get_their_shares(void **state) {
    (void)state;
    cloud points =
        scatter(script_field("return union{sphere{radius = 1}, sphere{radius = 2, center = 3000}}"),
                (fw_scatter_params){.count = 5000});
    size_t near_origin = 0;
    for (size_t row = 0; row < points.count; row++) {
        near_origin += fabs(fw_vec_length(point(&points, row)) - 1) < 1e-2;
    }
    assert_share(near_origin, points.count, 0.2);
    fw_table_destroy(points.table);
}

static void points_fill_a_volume_under_a_mask(void **state) {
    (void)state;
    fw_field *core = script_field("return sphere{radius = 1, center = {1000, 0, 0}}");
    fw_scatter_params how = {.density = 200, .volume = true, .mask = {core, .invert = true}};
    cloud points = scatter(ball(), how);
    assert_near(points.count, 200 * 28 * M_PI / 3, 200);
    size_t inner = 0;
    for (size_t row = 0; row < points.count; row++) {
        double radius = fw_vec_length(from_centre(&points, row));
        assert_true(radius > 1 && radius < 2);
        inner += radius < 1.5;
    }
    assert_share(inner, points.count, (1.5 * 1.5 * 1.5 - 1) / 7);
    how.density = 0;
    how.spacing = 0.4;
    assert_spaced(scatter(ball(), how), 0.4, points, 1.6);
    fw_field_destroy(core);
}

static void a_mesh_has_no_points_on_buried_faces(void **state) {
    (void)state;
    test_write("pair.obj",
               "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
               "v 1 1 1\nv 5 1 1\nv 1 5 1\nv 1 1 5\nf 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n");
    cloud points =
        scatter(script_field("return mesh{file = 'pair.obj'}:scale(2):translate{0, 10, 0}"),
                (fw_scatter_params){.count = 5000});
    for (size_t row = 0; row < points.count; row++) {
        fw_vec p = fw_vec_scale(fw_vec_sub(point(&points, row), (fw_vec){{0, 10, 0}}), 0.5);
        double least = fmin(fmin(p.at[0], p.at[1]), p.at[2]);
        double sum = p.at[0] + p.at[1] + p.at[2];
        assert_near(fmin(fmax(-least, sum - 4), fmax(1 - least, sum - 7)), 0, 5e-3);
    }
    fw_table_destroy(points.table);
}

static void a_script_turns_points_and_limits_them(void **state) {
    (void)state;
    assert_script_passes(
        "local slab = box{size = {100, 0.001, 100}}:rotate{axis = 'z', angle = 30}\n"
        "local t = scatter{on = slab, count = 40, max_slope = 45, spin = true}\n"
        "local up = copy_points{source = points{position = {{0, 1, 0}}}, target = t}\n"
        "for i = 0, 39 do\n"
        "  near(up:row(i).position - t:row(i).position, {-0.5, math.sqrt(0.75), 0})\n"
        "end\n"
        "t = scatter{on = slab, spacing = 1, count = 9, upright = true,\n"
        "            bounds = {{0, -99, 0}, {5, 99, 5}}}\n"
        "assert(#t == 9 and t:reduce('x', 'min') >= 0 and t:reduce('z', 'max') <= 5)\n"
        "assert(t:reduce('qw', 'min') == 1 and #scatter{on = slab, count = 0} == 0)",
        NULL);
    assert_script_fails("scatter{on = plane{}, count = 5}", NULL, 1, "give bounds");
    assert_script_fails("scatter{on = box{}}", NULL, 1, "one of count, density and spacing");
    assert_script_fails("scatter{on = box{}, spacing = 1e-9}", NULL, 1, "past the limit");
    assert_script_fails("scatter{on = box{}, spacing = 1, count = 99}", NULL, 1, "points fit");
    assert_script_fails("scatter{on = box{},\nspaceing = 1}", NULL, 2, "spacing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_is_exact_and_even_by_area_on_the_top),
        cmocka_unit_test(points_follow_from_the_seed),
        cmocka_unit_test(spaced_points_fill_coarse_and_fine_terrain),
        cmocka_unit_test(weights_thin_points_and_a_narrow_strip_is_filled),
        cmocka_unit_test(points_land_on_a_curved_surface),
        cmocka_unit_test(small_parts_far_apart_get_their_shares),
        cmocka_unit_test(points_fill_a_volume_under_a_mask),
        cmocka_unit_test(a_mesh_has_no_points_on_buried_faces),
        cmocka_unit_test(a_script_turns_points_and_limits_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
