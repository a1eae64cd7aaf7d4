/** The renderer's pictures of a heightmap, against every triangle. */
#include "field/made_fields.h"
#include "field/terrain_checks.h"
#include "fieldwork/render.h"
#include "render/cloud.h"
#include "render/pictures.h"
#include "support/testing.h"

enum {
    WIDTH = 40,
    HEIGHT = 28
};

static fw_image *render(fw_field *field, fw_render_params params) {
    params.width = WIDTH;
    params.height = HEIGHT;
    params.samples = 1;
    return render_field(field, &params);
}

static void check_view(const terrain_subject *s, fw_camera camera) {
    fw_image *depth = render(s->field, (fw_render_params){.pass = FW_PASS_DEPTH, .camera = camera});
    fw_image *normals =
        render(s->field, (fw_render_params){.pass = FW_PASS_NORMAL, .camera = camera});
    int hits = 0;
    int wrong_normals = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        double direction[3];
        double normal[3] = {0};
        int row = pixel / WIDTH;
        camera_ray(&(fw_render_params){WIDTH, HEIGHT, .camera = camera}, pixel % WIDTH + 0.5,
                   row + 0.5, direction);
        double t = terrain_reference_ray(s->reference, camera.eye, direction, normal);
        double got = depth->pixels[pixel];
        assert_that(isfinite(t) ? fabs(got - t) <= 1e-4 * t : got == INFINITY,
                    "pixel %d has depth %.9g, not %.9g", pixel, got, t);
        const float *n = normals->pixels + 3 * (size_t)pixel;
        wrong_normals += !(distance_between((double[]){n[0], n[1], n[2]}, normal) < 1e-3);
        hits += isfinite(t);
    }
    assert_that(hits > WIDTH * HEIGHT / 10, "only %d pixels show the terrain", hits);
    // A hit within rounding of an edge may take the other triangle's normal.
    assert_that(wrong_normals <= hits / 200, "%d of %d normals are wrong", wrong_normals, hits);
    fw_image_destroy(normals);
    fw_image_destroy(depth);
}

/** From the front, from among the hills, through a long lens, from inside and from underneath. */
static void check_views(fw_heightmap *map, bool solid) {
    terrain_subject s = terrain_open(map, solid);
    const double *high = s.bounds.max;
    double x = 0.47 * high[0];
    double z = 0.41 * high[2];
    check_view(&s, fw_camera_frame(s.field, (double)WIDTH / HEIGHT, 0));
    check_view(&s, (fw_camera){{0.3 * x, high[1], 0.2 * z}, {x, 0.5 * high[1], z}, 90});
    check_view(&s, fw_camera_frame(s.field, (double)WIDTH / HEIGHT, 2));
    check_view(&s, (fw_camera){{x, s.bounds.min[1] + 0.1, z}, {0, high[1], 0}, 100});
    check_view(&s, (fw_camera){{-x, -s.size, -z}, {x, 0, z}, 40});
    terrain_close(&s);
    fw_heightmap_destroy(map);
}

static void depth_and_normals_of_a_solid_match_brute_force(void **state) {
    (void)state;
    check_views(terrain_hills(19, 15, 12, 1), true);
}

static void depth_and_normals_of_the_top_alone_match_brute_force(void **state) {
    (void)state;
    check_views(terrain_hills(22, 25, 12, 2), false);
}

static void depth_and_normals_of_cliffs_and_holes_match_brute_force(void **state) {
    (void)state;
    fw_heightmap *map = terrain_hills(18, 17, 100, 3);
    map->cell_x = 21;
    map->cell_z = 30;
    for (int i = 0; i < 18 * 17; i++) {
        map->heights[i] += i % 23 == 9 ? NAN : i % 18 > 11 ? 200.0f : 0.0f;
    }
    check_views(map, true);
}

/** Under a high sun, ground this gentle casts no shadow, so a dark pixel would be acne. */
static void gentle_ground_is_evenly_lit_and_a_tower_shades_it(void **state) {
    (void)state;
    double darkest[2];
    for (int tower = 0; tower < 2; tower++) {
        fw_heightmap *map = terrain_hills(64, 64, 1, 4);
        // The colours follow the range of heights, which this corner keeps the same.
        map->heights[0] = 30;
        for (int i = 0; tower && i < 36; i++) {
            map->heights[(40 + i / 6) * 64 + 16 + i % 6] = 20;
        }
        fw_field *field = terrain_field(map, true);
        fw_look look = fw_look_default(field);
        look.material = FW_MATERIAL_GROUND;
        fw_image *image = render(
            field, (fw_render_params){.camera = {{42, 30, 38}, {42, 0, 38}, 40}, .look = &look});
        double brightest = 0;
        darkest[tower] = INFINITY;
        for (size_t pixel = 0; pixel < (size_t)WIDTH * HEIGHT; pixel++) {
            darkest[tower] = fmin(darkest[tower], image->pixels[3 * pixel + 1]);
            brightest = fmax(brightest, image->pixels[3 * pixel + 1]);
        }
        darkest[tower] /= brightest;
        fw_image_destroy(image);
        fw_field_destroy(field);
        fw_heightmap_destroy(map);
    }
    assert_that(darkest[0] > 0.7 && darkest[1] < 0.5, "the darkest pixels are %g and %g",
                darkest[0], darkest[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_and_normals_of_a_solid_match_brute_force),
        cmocka_unit_test(depth_and_normals_of_the_top_alone_match_brute_force),
        cmocka_unit_test(depth_and_normals_of_cliffs_and_holes_match_brute_force),
        cmocka_unit_test(gentle_ground_is_evenly_lit_and_a_tower_shades_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
