/** Surfaces of trees of nodes: sharp edges and corners, against closed forms. */
#include "base/memory.h"
#include "field/made_fields.h"
#include "field/mesh_facts.h"
#include "field/query_rows.h"
#include "field/random_tree.h"
#include "support/testing.h"

static fw_field *box_at(double x, double width, double height, double depth) {
    return test_node(
        "box", NULL, 0,
        (fw_arg[]){VECTOR_ARG("center", x, 0, 0), VECTOR_ARG("size", width, height, depth), {0}});
}

/** Rodrigues' formula. `axis` is of unit length. */
static void turn(const double axis[3], double degrees, const double p[3], double turned[3]) {
    double angle = degrees * M_PI / 180;
    double along = axis[0] * p[0] + axis[1] * p[1] + axis[2] * p[2];
    for (int i = 0; i < 3; i++) {
        double cross = axis[(i + 1) % 3] * p[(i + 2) % 3] - axis[(i + 2) % 3] * p[(i + 1) % 3];
        turned[i] = p[i] * cos(angle) + cross * sin(angle) + axis[i] * along * (1 - cos(angle));
    }
}

static void a_box_keeps_its_corners_however_it_is_turned(void **state) {
    (void)state;
    const double cell = 0.1;
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round;
        double axis[3] = {test_random(&seed, -1, 1), 1, test_random(&seed, -1, 1)};
        double length = distance_between(axis, (double[3]){0});
        for (int i = 0; i < 3; i++) {
            axis[i] /= length;
        }
        double degrees = round ? test_random(&seed, 0, 180) : 0;
        fw_field *box = box_at(0, 2, 1.5, 1);
        fw_field *field = test_node("rotate", &box, 1,
                                    (fw_arg[]){VECTOR_ARG("axis", axis[0], axis[1], axis[2]),
                                               NUMBER_ARG("angle", degrees),
                                               {0}});
        fw_mesh *mesh = surface_of(field, (fw_extract_params){.cell = cell});
        mesh_facts facts = assert_closed(mesh);
        double worst = 0;
        for (int corner = 0; corner < 8; corner++) {
            double place[3];
            turn(axis, degrees,
                 (double[3]){corner & 1 ? 1 : -1, corner & 2 ? 0.75 : -0.75,
                             corner & 4 ? 0.5 : -0.5},
                 place);
            worst = fmax(worst, mesh_gap_to_vertex(mesh, place));
        }
        assert_int_equal(facts.euler, 2);
        assert_near(facts.volume, 3, 5e-4);
        assert_near(facts.area, 13, 0.01);
        assert_near(worst, 0, (round ? 0.1 : 0.001) * cell);
        fw_mesh_destroy(mesh);
    }
}

static void boxes_that_share_a_face_are_one_solid(void **state) {
    (void)state;
    for (int size = 14; size < 18; size++) {
        fw_mesh *mesh =
            surface_of(field_over("union", box_at(-1, 2, 2, 2), box_at(1, 2, 2, 2), NULL),
                       (fw_extract_params){.size = size});
        mesh_facts facts = assert_closed(mesh);
        assert_int_equal(facts.euler, 2);
        assert_near(facts.area, 40, 0.01);
        fw_mesh_destroy(mesh);
    }
}

static void a_cavity_faces_inwards_and_a_bore_makes_a_handle(void **state) {
    (void)state;
    fw_mesh *mesh =
        surface_of(field_over("difference", box_at(0, 2, 2, 2), ball_field(0, 0, 0, 0.5), NULL),
                   (fw_extract_params){.size = 50});
    mesh_facts facts = assert_closed(mesh);
    assert_int_equal(facts.euler, 4);
    assert_near(facts.volume, 8 - M_PI / 6, 0.003);
    fw_mesh_destroy(mesh);
    mesh = surface_of(field_over("difference", box_at(0, 2, 2, 2), box_at(0, 1, 3, 0.7), NULL),
                      (fw_extract_params){.size = 30});
    facts = assert_closed(mesh);
    assert_int_equal(facts.euler, 0);
    assert_near(facts.volume, 8 - 1.4, 1e-3);
    assert_near(mesh_gap_to_vertex(mesh, (double[3]){0.5, 1, 0.35}), 0, 1e-3);
    fw_mesh_destroy(mesh);
}

static void each_part_has_its_own_colour(void **state) {
    (void)state;
    fw_field *parts[2];
    for (int i = 0; i < 2; i++) {
        fw_field *ball = ball_field(i ? 2 : -2, 0, 0, 1);
        parts[i] =
            test_node("paint", &ball, 1,
                      (fw_arg[]){{"colour", {FW_TYPE_COLOUR, .vector = {i, 0, 1 - i}}}, {0}});
    }
    fw_mesh *mesh =
        surface_of(field_over("union", parts[0], parts[1], NULL), (fw_extract_params){.size = 30});
    assert_int_equal(assert_closed(mesh).euler, 4);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        assert_near(mesh->colours[v][0], mesh->positions[v][0] > 0, 1e-3);
        assert_near(mesh->colours[v][2], mesh->positions[v][0] < 0, 1e-3);
    }
    fw_mesh_destroy(mesh);
}

static void random_trees_are_closed_and_hold_their_volume(void **state) {
    (void)state;
    enum {
        SAMPLES = 4000
    };
    for (uint64_t round = 0; round < 2; round++) {
        random_tree tree = random_tree_grow(80, round);
        const double cell = 1.0 / 32;
        fw_mesh *mesh =
            surface_of(random_tree_field(&tree),
                       (fw_extract_params){.bounds = {{-1, -1, -1}, {1, 1, 1}}, .cell = cell});
        double share = assert_closed(mesh).volume / 8;
        uint64_t seed = round;
        int inside = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double p[3];
            for (int axis = 0; axis < 3; axis++) {
                p[axis] = test_random(&seed, -1, 1);
            }
            inside += random_tree_value(&tree, p) < 0;
        }
        assert_near(inside, share * SAMPLES, 4 * sqrt(share * SAMPLES) + 2);
        for (size_t v = 0; v < mesh->vertex_count; v += 17) {
            const double *p = mesh->positions[v];
            bool capped = fmax(fmax(fabs(p[0]), fabs(p[1])), fabs(p[2])) > 1 - 2 * cell;
            assert_near(capped ? 0 : random_tree_value(&tree, p), 0, 0.5 * cell);
        }
        fw_mesh_destroy(mesh);
        random_tree_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_keeps_its_corners_however_it_is_turned),
        cmocka_unit_test(boxes_that_share_a_face_are_one_solid),
        cmocka_unit_test(a_cavity_faces_inwards_and_a_bore_makes_a_handle),
        cmocka_unit_test(each_part_has_its_own_colour),
        cmocka_unit_test(random_trees_are_closed_and_hold_their_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
