/** The `mesh` leaf on the GPU, against every triangle and against the host's kernel. */
#include "bake/volume_checks.h"
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/made_meshes.h"
#include "field/query_rows.h"
#include "fieldwork/input.h"

enum {
    ROWS = 400
};

static const fw_box around = {{-2.5, -2.5, -2.5}, {2.5, 2.5, 2.5}};

/** A ball with its bottom missing, and a bar that passes through it. */
static fw_mesh *pierced_bowl(void) {
    fw_mesh *mesh = made_mesh();
    made_box(mesh, (fw_box){{-2, 0.2, -0.3}, {2, 0.7, 0.3}});
    made_ball(mesh, (double[]){0, 0, 0}, 1.5, 12);
    mesh->triangle_count -= 120;
    return mesh;
}

static void distances_and_projections_are_those_of_every_triangle(void **state) {
    (void)state;
    fw_mesh *mesh = pierced_bowl();
    fw_field *field = mesh_field(mesh, NULL);
    static query_row rows[ROWS];
    query_rows_scatter(rows, ROWS, around, 1);
    query_rows(field, (fw_query_params){.op = FW_QUERY_PROJECT}, rows, ROWS);
    int inside = 0;
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        inside += mesh_reference_check(mesh, row->given, row->distance, 3e-6);
        assert_near(mesh_reference_distance(mesh, row->ended), 0, 1e-5);
        assert_near(distance_between(row->given, row->ended), fabs(row->distance), 1e-5);
    }
    assert_in_range(inside, 20, ROWS / 2);
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void rays_stop_at_the_first_triangle(void **state) {
    (void)state;
    fw_mesh *mesh = pierced_bowl();
    fw_field *field = mesh_field(mesh, NULL);
    static query_row rows[ROWS];
    query_rows_scatter(rows, ROWS, around, 2);
    query_rows(field, (fw_query_params){.op = FW_QUERY_RAY}, rows, ROWS);
    int hits = 0;
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        double t = mesh_reference_ray(mesh, row->given, row->direction);
        assert_int_equal(row->hit, isfinite(t));
        for (int axis = 0; row->hit != 0 && axis < 3; axis++) {
            assert_near(row->ended[axis], row->given[axis] + t * row->direction[axis], 1e-4);
        }
        hits += isfinite(t);
    }
    assert_in_range(hits, 50, ROWS - 50);
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void no_drop_slips_through_an_edge_or_a_vertex(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    made_ball(mesh, (double[]){0, 0, 0}, 1, 16);
    fw_field *field = mesh_field(mesh, NULL);
    static query_row rows[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        const double *a = mesh->positions[i];
        const double *b = mesh->positions[i - i % 2 * (i % 3)];
        rows[i] = (query_row){.given = {(a[0] + b[0]) / 2, 3, (a[2] + b[2]) / 2}};
    }
    query_rows(field, (fw_query_params){.op = FW_QUERY_DROP}, rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        assert_true(row->hit == 1 && row->ended[1] > 0.5 && row->normal[1] > 0.5);
    }
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void a_search_that_must_try_every_triangle_goes_on_in_more_passes(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    made_ball(mesh, (double[]){0, 0, 0}, 1, 70);
    fw_field *field = mesh_field(mesh, NULL);
    fw_error error;
    fw_stats *stats = fw_stats_create(&error);
    query_row rows[8];
    query_rows_scatter(rows, 8, (fw_box){{-1e-5, -1e-5, -1e-5}, {1e-5, 1e-5, 1e-5}}, 3);
    query_rows(field, (fw_query_params){.stats = stats}, rows, 8);
    assert_true(fw_stats_count(stats, "resumed_passes") > 0 ||
                !fw_gpu_describe(test_gpu())->software);
    for (int i = 0; i < 8; i++) {
        assert_true(mesh_reference_check(mesh, rows[i].given, rows[i].distance, 1e-6));
    }
    fw_stats_destroy(stats);
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void the_shader_and_the_kernel_agree(void **state) {
    (void)state;
    fw_mesh *mesh = pierced_bowl();
    fw_field *field = mesh_field(mesh, NULL);
    fw_grid grid = baked_grid(field, 21, NULL);
    fw_volume *volume = baked_volume(field, (fw_volume_params){.grid = grid, .raw = true});
    size_t count = fw_grid_voxel_count(&grid);
    query_row *rows = test_calloc(count, sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        voxel_centre(&grid, i, rows[i].given);
    }
    query_rows(field, (fw_query_params){0}, rows, count);
    for (size_t i = 0; i < count; i++) {
        assert_that(fabs(volume->values[i] - rows[i].distance) < 0.05 * grid.voxel ||
                        fabs(mesh_reference_winding(mesh, rows[i].given) - 0.5) < 0.02,
                    "voxel %zu is %g, and the shader has %g", i, volume->values[i],
                    rows[i].distance);
    }
    test_free(rows);
    fw_volume_destroy(volume);
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void a_mesh_blends_with_a_sphere(void **state) {
    (void)state;
    const double blend = 0.8;
    fw_mesh *mesh = made_mesh();
    made_ball(mesh, (double[]){0, 0, 0}, 1.5, 6);
    fw_field *field = field_over("smooth_union", mesh_field(mesh, NULL), ball_field(1.5, 1, 0, 0.7),
                                 (fw_arg[]){{"blend", {FW_TYPE_NUMBER, .number = blend}}, {0}});
    static query_row rows[ROWS];
    query_rows_scatter(rows, ROWS, around, 4);
    query_rows(field, (fw_query_params){0}, rows, ROWS);
    for (const query_row *row = rows; row < rows + ROWS; row++) {
        double a = copysign(mesh_reference_distance(mesh, row->given),
                            0.5 - mesh_reference_winding(mesh, row->given));
        double b = distance_between(row->given, (double[]){1.5, 1, 0}) - 0.7;
        double h = fmin(fmax(0.5 + 0.5 * (b - a) / blend, 0), 1);
        assert_near(row->distance, b + (a - b) * h - blend * h * (1 - h), 1e-5);
    }
    fw_field_destroy(field);
    fw_mesh_destroy(mesh);
}

static void assert_red_then_green(fw_field *field, const fw_look *look) {
    fw_error error;
    fw_renderer *renderer = fw_renderer_create(test_gpu(), field, &error);
    assert_ok(renderer, error);
    const fw_render_params params = {2, 1, 1, .camera = {.eye = {0, 0, 20}}, .look = look};
    fw_image *image = fw_renderer_render(renderer, &params, &error);
    assert_ok(image, error);
    assert_true(image->pixels[0] > 3 * image->pixels[1]);
    assert_true(image->pixels[4] > 3 * image->pixels[3]);
    fw_image_destroy(image);
    fw_renderer_destroy(renderer);
}

static void a_ply_with_faces_is_drawn_as_a_mesh_in_its_colours(void **state) {
    (void)state;
    const char *path = test_write(
        "flag.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                    "property float z\nproperty uchar red\nproperty uchar green\n"
                    "property uchar blue\nelement face 1\nproperty list uchar int vertex_indices\n"
                    "end_header\n-9 -9 0 255 0 0\n9 -9 0 0 255 0\n9 9 0 0 255 0\n-9 9 0 255 0 0\n"
                    "4 0 1 2 3\n");
    fw_error error;
    fw_input *input = fw_input_open(path, NULL, &error);
    assert_ok(input, error);
    assert_string_equal(fw_input_description(input), "an open mesh of 2 triangles");
    fw_field *lone = fw_input_field(input);
    fw_field *tree = field_over("round", fw_field_retain(lone), NULL,
                                (fw_arg[]){{"radius", {FW_TYPE_NUMBER, .number = 0.1}}, {0}});
    assert_red_then_green(lone, fw_input_look(input));
    assert_red_then_green(tree, fw_input_look(input));
    fw_field_destroy(tree);
    fw_input_destroy(input);
}

static void assert_no_field(fw_mesh *mesh, const char *words) {
    fw_error error;
    assert_null(fw_field_create("mesh", (fw_arg[]){{"mesh", {FW_TYPE_MESH, .mesh = mesh}}, {0}},
                                NULL, &error));
    assert_contains(error.message, words);
}

static void meshes_that_make_no_solid_are_refused(void **state) {
    (void)state;
    fw_mesh *mesh = made_mesh();
    assert_no_field(mesh, "no triangles");
    made_triangle(mesh, (double[]){0, 0, 0}, (double[]){1, 1, 1}, (double[]){2, 2, 2});
    assert_no_field(mesh, "none of its faces has any area");
    mesh->positions[1][2] = NAN;
    assert_no_field(mesh, "z = nan");
    mesh->triangles[0][0] = 3;
    assert_no_field(mesh, "uses vertex 3, and there are 3");
    fw_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_and_projections_are_those_of_every_triangle),
        cmocka_unit_test(rays_stop_at_the_first_triangle),
        cmocka_unit_test(no_drop_slips_through_an_edge_or_a_vertex),
        cmocka_unit_test(a_search_that_must_try_every_triangle_goes_on_in_more_passes),
        cmocka_unit_test(the_shader_and_the_kernel_agree),
        cmocka_unit_test(a_mesh_blends_with_a_sphere),
        cmocka_unit_test(a_ply_with_faces_is_drawn_as_a_mesh_in_its_colours),
        cmocka_unit_test(meshes_that_make_no_solid_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
