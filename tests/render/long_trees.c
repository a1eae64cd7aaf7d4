/** More trees than the quick suite has time for. */
#include "base/memory.h"
#include "base/vector.h"
#include "field/blobs_reference.h"
#include "field/made_fields.h"
#include "field/random_tree.h"
#include "render/cloud.h"
#include "render/pictures.h"
#include "render/tree_pictures.h"
#include "support/testing.h"

static void more_interpreted_trees_match(void **state) {
    (void)state;
    int hits = 0;
    for (uint64_t seed = 2; seed < 5; seed++) {
        random_tree tree = random_tree_grow(60, seed);
        hits += assert_picture_matches(&tree, tree_front);
        random_tree_free(&tree);
    }
    assert_true(hits > 600);
}

static void a_dense_leaf_blends_over_many_times_its_radius(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(6000, 9);
    for (size_t i = 0; i < spheres.count; i++) {
        spheres.spheres[i][1] *= 0.05;
    }
    spheres.blend *= 2;
    const double k = 0.4;
    fw_field *two[] = {
        cloud_field(&spheres),
        test_node("sphere", NULL, 0,
                  (fw_arg[]){VECTOR_ARG("center", 0, 0.4, 0), NUMBER_ARG("radius", 0.2), {0}})};
    fw_field *field = test_node("smooth_union", two, 2, (fw_arg[]){NUMBER_ARG("blend", k), {0}});
    fw_render_params params = {16, 12, .pass = FW_PASS_DEPTH,
                               .camera = {{0, 1, 2}, {0, 0.1, 0}, 20}};
    fw_image *depth = render_field(field, &params);
    int in_the_blend = 0;
    for (int at = 0; at < 16 * 12; at++) {
        double p[3];
        int row = at / 16;
        camera_ray(&params, at % 16 + 0.5, row + 0.5, p);
        for (int axis = 0; axis < 3; axis++) {
            p[axis] = params.camera.eye[axis] + depth->pixels[at] * p[axis];
        }
        if (isfinite(depth->pixels[at])) {
            double a = blobs_reference_value((const double(*)[4])spheres.spheres, spheres.count,
                                             spheres.blend, p, NULL);
            double b = hypot(hypot(p[0], p[1] - 0.4), p[2]) - 0.2;
            double overlap = fmax(k - fabs(a - b), 0);
            assert_near(fmin(a, b) - overlap * overlap / (4 * k), 0, 1e-4);
            in_the_blend += overlap > 0.1;
        }
    }
    assert_true(in_the_blend > 30);
    // A gradient takes several values at once, and must still fit the software rasteriser's loops.
    params.pass = FW_PASS_NORMAL;
    assert_true(count_in_picture(field, params, "hits") >= in_the_blend);
    fw_image_destroy(depth);
    fw_field_destroy(field);
    cloud_free(&spheres);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_interpreted_trees_match),
        cmocka_unit_test(a_dense_leaf_blends_over_many_times_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
