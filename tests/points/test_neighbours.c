/** The operators that search a tree, against trying every pair. */
#include "fieldwork/space.h"

#include "base/vector.h"
#include "io/table_check.h"
#include "support/testing.h"

typedef struct cloud {
    fw_table *table;
    size_t count;
    double *position[3], *rotation[4], *scale[3], *density, *id;
} cloud;

/** By turns: even, on a lattice that is full of ties, level, and in far clusters. Sizes differ by
 *  a hundred times, and each point is turned about y. */
static cloud random_cloud(uint64_t *seed, size_t count, int style) {
    fw_error error;
    cloud c = {fw_table_create(count, &error), count};
    assert_ok(fw_table_set_new(c.table, "position", FW_KIND_VECTOR3, c.position, &error) &&
                  fw_table_set_new(c.table, "rotation", FW_KIND_QUATERNION, c.rotation, &error) &&
                  fw_table_set_new(c.table, "scale", FW_KIND_VECTOR3, c.scale, &error) &&
                  fw_table_set_new(c.table, "density", FW_KIND_FLOAT, &c.density, &error) &&
                  fw_table_set_new(c.table, "id", FW_KIND_INTEGER, &c.id, &error),
              error);
    for (size_t row = 0; row < count; row++) {
        double size = exp(test_random(seed, -3.6, 1));
        for (int axis = 0; axis < 3; axis++) {
            double at = test_random(seed, 0, 8);
            c.position[axis][row] = style == 1                ? floor(at)
                                    : style == 2 && axis == 1 ? 0
                                    : style == 3              ? at / 4 + 1e4 * (double)(row % 3)
                                                              : at;
            c.scale[axis][row] = size * test_random(seed, 0.3, 1);
        }
        double half = test_random(seed, 0, M_PI);
        c.rotation[1][row] = sin(half);
        c.rotation[3][row] = cos(half);
        c.density[row] = floor(test_random(seed, 1, 5)) / 4;
        c.id[row] = (double)row;
    }
    return c;
}

static fw_vec at(const cloud *c, size_t row) {
    return (fw_vec){{c->position[0][row], c->position[1][row], c->position[2][row]}};
}

static double best_target(const cloud *targets, fw_vec from, const fw_attract_params *how) {
    double best = -1;
    double best_key = INFINITY;
    double best_squared = INFINITY;
    for (size_t row = 0; row < targets->count; row++) {
        fw_vec between = fw_vec_sub(from, at(targets, row));
        double squared = fw_vec_dot(between, between);
        double key = (double[]){0, 1, -1}[how->mode] * targets->density[row];
        if (squared <= how->radius * how->radius &&
            (key < best_key || (key == best_key && squared < best_squared))) {
            best = (double)row;
            best_key = key;
            best_squared = squared;
        }
    }
    return best;
}

static void attract_finds_the_best_of_all_targets(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 60; trial++) {
        cloud sources = random_cloud(&seed, 300, trial % 4);
        cloud targets = random_cloud(&seed, (size_t[]){0, 1, 9, 100, 700}[trial % 5], trial % 4);
        fw_attract_params how = {
            .radius = (double[]){0, 0.4, 1, 2, INFINITY}[(int)test_random(&seed, 0, 5)],
            .mode = (fw_attract_mode)(trial % 3),
            .attribute = trial % 3 ? "density" : NULL,
            .weight = 0.5,
            .target_weight = "density",
            .index = "chosen"};
        fw_error error;
        fw_table *moved = fw_attract(sources.table, targets.table, &how, &error);
        assert_ok(moved, error);
        const double *chosen = column_of(moved, "chosen");
        const double *z = column_of(moved, "z");
        for (size_t row = 0; row < sources.count; row++) {
            double best = best_target(&targets, at(&sources, row), &how);
            assert_near(chosen[row], best, 0);
            double from = sources.position[2][row];
            double step = best < 0 ? 0
                                   : (targets.position[2][(size_t)best] - from) * 0.5 *
                                         targets.density[(size_t)best];
            assert_near(z[row], from + step, 1e-9);
        }
        fw_table_destroy(moved);
        fw_table_destroy(sources.table);
        fw_table_destroy(targets.table);
    }
}

static fw_vec turned(fw_vec p, const cloud *c, size_t row, double sign) {
    double sine = sign * 2 * c->rotation[1][row] * c->rotation[3][row];
    double cosine = 2 * c->rotation[3][row] * c->rotation[3][row] - 1;
    return (fw_vec){
        {cosine * p.at[0] + sine * p.at[2], p.at[1], cosine * p.at[2] - sine * p.at[0]}};
}

/** In the frame where a point's bounds run from -0.5 to 0.5. */
static fw_vec local(const cloud *c, size_t row, fw_vec p) {
    p = turned(fw_vec_sub(p, at(c, row)), c, row, -1);
    return (fw_vec){
        {p.at[0] / c->scale[0][row], p.at[1] / c->scale[1][row], p.at[2] / c->scale[2][row]}};
}

/** Whether all the corners of b lie past one face of a. For boxes that are turned only about y,
 *  that one way round or the other is what it is to be apart. */
static bool is_past_a_face(const cloud *a, size_t i, const cloud *b, size_t j) {
    int faces = 63;
    for (int corner = 0; corner < 8 && faces; corner++) {
        fw_vec p;
        for (int axis = 0; axis < 3; axis++) {
            p.at[axis] = ((corner >> axis & 1) - 0.5) * b->scale[axis][j];
        }
        p = local(a, i, fw_vec_add(turned(p, b, j, 1), at(b, j)));
        for (int face = 0; face < 6; face++) {
            faces &= (face % 2 ? 1 : -1) * p.at[face / 2] > 0.5 ? 63 : ~(1 << face);
        }
    }
    return faces != 0;
}

static bool boxes_overlap(const cloud *a, size_t i, const cloud *b, size_t j) {
    return !is_past_a_face(a, i, b, j) && !is_past_a_face(b, j, a, i);
}

static double weight_of_others(const cloud *points, size_t row, const cloud *others,
                               const fw_overlap_params *how) {
    double weight = 0;
    for (size_t other = 0; other < others->count; other++) {
        fw_vec p = local(others, other, at(points, row));
        bool meets = how->own_bounds
                         ? boxes_overlap(points, row, others, other)
                         : fmax(fmax(fabs(p.at[0]), fabs(p.at[1])), fabs(p.at[2])) <= 0.5;
        weight = fmax(weight, !meets ? 0 : how->soft ? others->density[other] : 1);
    }
    return weight;
}

static void overlaps_match_a_test_of_every_box(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int trial = 0; trial < 16; trial++) {
        cloud points = random_cloud(&seed, 200, trial < 8 ? 0 : 2);
        cloud others[2] = {random_cloud(&seed, 90, trial < 8 ? 0 : 2), random_cloud(&seed, 40, 0)};
        fw_overlap_params how = {.tables = (const fw_table *[]){others[0].table, others[1].table},
                                 .table_count = 2,
                                 .intersect = trial & 1,
                                 .soft = trial & 2,
                                 .own_bounds = trial & 4};
        fw_table *results[2];
        fw_error error;
        assert_ok(fw_points_overlap(NULL, points.table, &how, results, &error), error);
        size_t next[2] = {0};
        for (size_t row = 0; row < points.count; row++) {
            double weight = fmax(weight_of_others(&points, row, &others[0], &how),
                                 weight_of_others(&points, row, &others[1], &how));
            double share = how.intersect ? weight : 1 - weight;
            int side = share == 0;
            assert_true(next[side] < fw_table_rows(results[side]));
            assert_near(column_of(results[side], "id")[next[side]], row, 0);
            assert_near(column_of(results[side], "density")[next[side]],
                        points.density[row] * (how.soft ? share : 1), 1e-12);
            next[side]++;
        }
        assert_true(next[0] > 0 && (how.soft || next[1] > 0));
        for (int i = 0; i < 2; i++) {
            fw_table_destroy(results[i]);
            fw_table_destroy(others[i].table);
        }
        fw_table_destroy(points.table);
    }
}

static double size_of(const cloud *c, size_t row) {
    return fw_vec_length((fw_vec){{c->scale[0][row], c->scale[1][row], c->scale[2][row]}});
}

/** These two facts leave only one answer. */
static void the_kept_are_apart_and_each_other_yields_to_one(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int trial = 0; trial < 6; trial++) {
        cloud c = random_cloud(&seed, 300, trial % 4);
        fw_prune_params how = {.keep = (fw_prune_order)(trial % 3)};
        fw_table *results[2];
        fw_error error;
        assert_ok(fw_points_prune(c.table, &how, results, &error), error);
        size_t count = fw_table_rows(results[0]);
        assert_true(count > 0 && count < c.count);
        const double *kept = column_of(results[0], "id");
        for (size_t row = 0, next = 0; row < c.count; row++) {
            bool yields = false;
            for (size_t i = 0; i < count; i++) {
                size_t other = (size_t)kept[i];
                bool first = how.keep == FW_PRUNE_LARGEST    ? size_of(&c, other) > size_of(&c, row)
                             : how.keep == FW_PRUNE_SMALLEST ? size_of(&c, other) < size_of(&c, row)
                                                             : other < row;
                yields |= first && boxes_overlap(&c, row, &c, other);
            }
            bool is_kept = next < count && (size_t)kept[next] == row;
            assert_true(is_kept != yields);
            next += is_kept;
        }
        fw_table_destroy(results[0]);
        fw_table_destroy(results[1]);
        fw_table_destroy(c.table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attract_finds_the_best_of_all_targets),
        cmocka_unit_test(overlaps_match_a_test_of_every_box),
        cmocka_unit_test(the_kept_are_apart_and_each_other_yields_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
