/** Pictures of trees under each evaluator, against a plain march of a recursive function. */
#include "base/memory.h"
#include "base/vector.h"
#include "field/blobs_reference.h"
#include "field/made_fields.h"
#include "field/query_rows.h"
#include "field/random_tree.h"
#include "render/cloud.h"
#include "render/pictures.h"
#include "render/tree_pictures.h"
#include "support/testing.h"

static void a_compiled_tree_matches_from_outside_and_inside(void **state) {
    (void)state;
    random_tree tree = random_tree_grow(14, 5);
    assert_in_range(assert_picture_matches(&tree, tree_front), 100, 1100);
    fw_render_params inside = tree_front;
    inside.camera.fov_degrees = 90;
    for (uint64_t seed = 0; random_tree_value(&tree, inside.camera.eye) > -0.03;) {
        for (int axis = 0; axis < 3; axis++) {
            inside.camera.eye[axis] = test_random(&seed, -1, 1);
        }
    }
    assert_int_equal(assert_picture_matches(&tree, inside), 1200);
    inside.evaluator = FW_EVALUATOR_PRUNED;
    assert_int_equal(assert_picture_matches(&tree, inside), 1200);
    random_tree_free(&tree);
}

static void interpreted_trees_match(void **state) {
    (void)state;
    int hits = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        random_tree tree = random_tree_grow(60, seed);
        fw_render_params params = tree_front;
        params.evaluator = seed ? FW_EVALUATOR_AUTO : FW_EVALUATOR_UNPRUNED;
        hits += assert_picture_matches(&tree, params);
        random_tree_free(&tree);
    }
    assert_true(hits > 400);
}

static void pruning_keeps_the_picture_and_drops_the_work(void **state) {
    (void)state;
    random_tree tree = random_tree_grow(2000, 6);
    fw_field *field = random_tree_field(&tree);
    fw_render_params whole = tree_front;
    whole.evaluator = FW_EVALUATOR_UNPRUNED;
    // So many that its rays run out of the software rasteriser's loops, and go on.
    fw_image *slow = render_field(field, &whole);
    fw_image *fast = render_field(field, &tree_front);
    int differences = 0;
    for (int at = 0; at < tree_front.width * tree_front.height; at++) {
        differences += slow->pixels[at] != fast->pixels[at] &&
                       !(fabsf(slow->pixels[at] - fast->pixels[at]) < 1e-3F);
    }
    assert_in_range(differences, 0, 3);
    assert_in_range((int)count_in_picture(field, tree_front, "primitives_per_ray"), 2, 200);
    assert_near(count_in_picture(field, tree_front, "extra_passes"), 0, 0);
    fw_image_destroy(slow);
    fw_image_destroy(fast);
    fw_field_destroy(field);
    random_tree_free(&tree);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void change_numbers(random_tree *tree, double factor) {
    tree->number *= tree->child_count ? 0 : factor;
    tree->number += strcmp(tree->node, "shell") == 0 ? 0.01 : 0;
    tree->centre[0] *= factor;
    for (size_t i = 0; i < tree->child_count; i++) {
        change_numbers(&tree->children[i], factor);
    }
}

static void new_numbers_compile_nothing(void **state) {
    (void)state;
    for (size_t shapes = 9; shapes < 100; shapes *= 9) {
        random_tree tree = random_tree_grow(shapes, 7);
        for (int frame = 0; frame < 2; frame++) {
            fw_field *field = random_tree_field(&tree);
            double compiled = count_in_picture(field, tree_front, "programs_compiled");
            assert_true(frame == 0 ? compiled > 0 || shapes > 9 : compiled == 0);
            fw_field_destroy(field);
            change_numbers(&tree, 5);
        }
        random_tree_free(&tree);
    }
}

/** Two leaves of spheres, one moved and scaled, cut by a ball: all with closed forms. */
static void leaves_of_data_take_part_in_a_tree(void **state) {
    (void)state;
    cloud spheres = cloud_in_ball(60, 8);
    spheres.blend = 0;
    fw_field *leaf = cloud_field(&spheres);
    fw_field *moved =
        test_node("scale", (fw_field *[]){fw_field_retain(leaf)}, 1,
                  (fw_arg[]){NUMBER_ARG("by", 0.5), VECTOR_ARG("center", 2, 0, 0), {0}});
    double ball[1][4] = {{-1, 0.5, 0, 0.3}};
    double colour[1][3] = {{1, 0, 0}};
    fw_field *three[] = {leaf, moved, cloud_field(&(cloud){1, ball, colour, 0})};
    fw_field *all = test_node("union", three, 3, NULL);
    fw_field *field = test_node("round", &all, 1, (fw_arg[]){NUMBER_ARG("radius", 0.03), {0}});

    double same[121][4] = {[120] = {-1, 0.5, 0, 0.33}};
    for (size_t at = 0; at < 4 * spheres.count; at++) {
        double grown = at % 4 == 3 ? 0.03 : 0;
        same[at / 4][at % 4] = spheres.spheres[at / 4][at % 4] + grown;
        same[60 + at / 4][at % 4] = 0.5 * spheres.spheres[at / 4][at % 4] + (at % 4 == 0) + grown;
    }
    for (fw_evaluator evaluator = FW_EVALUATOR_COMPILED; evaluator <= FW_EVALUATOR_PRUNED;
         evaluator++) {
        fw_render_params params = tree_front;
        params.evaluator = evaluator;
        fw_image *depth = render_field(field, &params);
        int wrong = 0;
        for (int at = 0; at < tree_front.width * tree_front.height; at++) {
            double truth =
                cloud_true_pixel(&(cloud){121, same, NULL, 0}, &params, at % 40, at / 40).depth;
            wrong += depth->pixels[at] != truth && !(fabs(depth->pixels[at] - truth) < 1e-3);
        }
        assert_in_range(wrong, 0, 3);
        fw_image_destroy(depth);
    }
    fw_field_destroy(field);
    cloud_free(&spheres);
}

static void a_floor_is_met_in_few_steps_at_any_angle(void **state) {
    (void)state;
    fw_field *two[] = {
        test_node("plane", NULL, 0, NULL),
        test_node("sphere", NULL, 0, (fw_arg[]){VECTOR_ARG("center", 0, 1, 9), {0}})};
    fw_field *field = test_node("union", two, 2, NULL);
    fw_render_params params = {8, 200, .pass = FW_PASS_DEPTH, .camera = {{0, 1, 0}, {0, 1, -1}, 40},
                               .evaluator = FW_EVALUATOR_PRUNED};
    fw_image *depth = render_field(field, &params);
    for (int row = 0; row < 200; row++) {
        double way[3];
        camera_ray(&params, 0.5, row + 0.5, way);
        assert_near(1 / depth->pixels[8 * (size_t)row], fmax(-way[1], 0), 1e-3 * fabs(way[1]));
    }
    assert_in_range((int)count_in_picture(field, params, "steps_per_ray"), 1, 25);
    fw_image_destroy(depth);
    fw_field_destroy(field);
}

/** Of a ball of radius 1000 whose top is the origin, and one of 0.2 that stands there. */
static double two_balls[2][4] = {{0, -1000, 0, 1000}, {0, 0.2, 0, 0.2}};

static void a_huge_shape_blurs_neither_itself_nor_a_small_one(void **state) {
    (void)state;
    fw_field *two[2];
    for (int i = 0; i < 2; i++) {
        two[i] = test_node("sphere", NULL, 0,
                           (fw_arg[]){VECTOR_ARG("center", 0, two_balls[i][1], 0),
                                      NUMBER_ARG("radius", two_balls[i][3]),
                                      {0}});
    }
    fw_field *field = test_node("union", two, 2, NULL);
    fw_render_params params = tree_front;
    params.pass = FW_PASS_NORMAL;
    fw_image *normals = render_field(field, &params);
    int wrong = 0;
    for (int at = 0; at < tree_front.width * tree_front.height; at++) {
        true_pixel truth =
            cloud_true_pixel(&(cloud){2, two_balls, NULL, 0}, &tree_front, at % 40, at / 40);
        fw_vec normal = fw_vec_of_floats(normals->pixels + 3 * (size_t)at);
        wrong += !(fw_vec_length(fw_vec_sub(normal, fw_vec_of(truth.normal))) < 0.005);
    }
    assert_in_range(wrong, 0, 3);
    query_row rows[] = {
        {.given = {3, 0, 2}}, {.given = {-7, -0.02, 1}}, {.given = {0.12, 0.36, 0}}};
    query_rows(field, (fw_query_params){0}, rows, FW_COUNT_OF(rows));
    for (size_t i = 0; i < FW_COUNT_OF(rows); i++) {
        fw_vec out = fw_vec_sub(fw_vec_of(rows[i].given), fw_vec_of(two_balls[i == 2]));
        assert_near(distance_between(rows[i].normal, fw_vec_unit(out).at), 0, 0.005);
    }
    fw_image_destroy(normals);
    fw_field_destroy(field);
}

/** The camera moves by a whole number of periods, along the slope. */
static void endless_fields_look_the_same_at_map_coordinates(void **state) {
    (void)state;
    fw_field *ball = test_node("sphere", NULL, 0, (fw_arg[]){NUMBER_ARG("radius", 0.1), {0}});
    fw_field *two[] = {
        test_node("plane", NULL, 0, (fw_arg[]){VECTOR_ARG("normal", -0.3, 3, 0.1), {0}}),
        test_node("gyroid", NULL, 0, (fw_arg[]){NUMBER_ARG("size", 0.6), {0}})};
    two[0] = test_node("intersection", two, 2, NULL);
    two[1] = test_node("repeated", &ball, 1, (fw_arg[]){VECTOR_ARG("spacing", 0.3, 0, 0.3), {0}});
    fw_field *field = test_node("union", two, 2, NULL);
    fw_render_params params = {40, 30, .pass = FW_PASS_DEPTH, .camera = {{0.5, 2, 1}, {0}, 24}};
    fw_image *near = render_field(field, &params);
    for (int axis = 0; axis < 3; axis += 2) {
        params.camera.target[axis] = 1.5e6 * (axis + 1);
        params.camera.eye[axis] += params.camera.target[axis];
    }
    fw_image *far = render_field(field, &params);
    int wrong = 0;
    for (int at = 0; at < params.width * params.height; at++) {
        wrong += !(fabsf(far->pixels[at] - near->pixels[at]) < 1e-3F);
    }
    assert_in_range(wrong, 0, 3);
    fw_image_destroy(near);
    fw_image_destroy(far);
    fw_field_destroy(field);
}

static void an_empty_intersection_is_noted(void **state) {
    (void)state;
    fw_field *two[] = {
        test_node("sphere", NULL, 0, NULL),
        test_node("sphere", NULL, 0, (fw_arg[]){VECTOR_ARG("center", 0, 0, -9), {0}})};
    fw_field *field = test_node("intersection", two, 2, NULL);
    test_notes heard = {0};
    fw_render_params params = tree_front;
    params.notes = test_listen(&heard);
    fw_image_destroy(render_field(field, &params));
    assert_contains(heard.text, "the field is empty");
    fw_field_destroy(field);
}

static void a_lone_plane_is_framed_where_it_lies(void **state) {
    (void)state;
    fw_field *plane = test_node("plane", NULL, 0, (fw_arg[]){VECTOR_ARG("center", 5, 100, 0), {0}});
    fw_field *field =
        test_node("translate", &plane, 1, (fw_arg[]){VECTOR_ARG("by", 0, 30, 0), {0}});
    fw_camera camera = fw_camera_frame(field, 1, 40);
    assert_true(camera.eye[1] > 130);
    assert_near(distance_between(camera.target, (double[]){5, 130, 0}), 0, 4);
    fw_field_destroy(field);
}

static void a_floor_is_whole_in_a_pruned_tree_that_has_a_warp(void **state) {
    (void)state;
    fw_input *input = open_scene(
        "return scene{ box{ size = {0.3, 6, 0.3} }:twist(40), plane{ center = {0, -0.9, 0} },"
        " camera = { eye = {10, 3, 22}, target = {5.5, 0, 9}, fov = 12 } }");
    fw_image *depth = render_scene(
        input, (fw_render_params){48, 27, .pass = FW_PASS_DEPTH, .evaluator = FW_EVALUATOR_PRUNED});
    assert_true(isfinite(mean_of(depth, 0)));
    fw_image_destroy(depth);
    fw_input_destroy(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compiled_tree_matches_from_outside_and_inside),
        cmocka_unit_test(interpreted_trees_match),
        cmocka_unit_test(pruning_keeps_the_picture_and_drops_the_work),
        cmocka_unit_test(a_floor_is_met_in_few_steps_at_any_angle),
        cmocka_unit_test(a_huge_shape_blurs_neither_itself_nor_a_small_one),
        cmocka_unit_test(a_floor_is_whole_in_a_pruned_tree_that_has_a_warp),
        cmocka_unit_test(endless_fields_look_the_same_at_map_coordinates),
        cmocka_unit_test(an_empty_intersection_is_noted),
        cmocka_unit_test(a_lone_plane_is_framed_where_it_lies),
        cmocka_unit_test(new_numbers_compile_nothing),
        cmocka_unit_test(leaves_of_data_take_part_in_a_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
