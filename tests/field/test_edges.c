/** Every marcher on thin parts, at grazing angles, from inside and from just off the surface. */
#include "base/vector.h"
#include "field/blobs_reference.h"
#include "field/field_probes.h"
#include "field/made_fields.h"
#include "fieldwork/volume.h"
#include "script/scripts.h"

enum {
    RAYS = 256,
    STEPS = 4000,
};

#define SPREAD 1e-3
#define TOLERANCE 1e-4

static probed_ray ray_to(double x, double y, double z, const double from[3]) {
    return (probed_ray){
        {from[0], from[1], from[2]}, {x - from[0], y - from[1], z - from[2]}, SPREAD, 0};
}

/** Where a ray first crosses a box around the origin, from either side. */
static double box_crossing(const probed_ray *ray, const double half[3]) {
    double entry = -INFINITY;
    double exit = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double a = (-half[axis] - ray->origin[axis]) / ray->direction[axis];
        double b = (half[axis] - ray->origin[axis]) / ray->direction[axis];
        entry = fmax(entry, fmin(a, b));
        exit = fmin(exit, fmax(a, b));
    }
    return entry > exit || exit < 0 ? INFINITY : entry > 0 ? entry : exit;
}

/** Rays sweep across a wire of this radius along y, or a sphere, from -3 radii to 3. */
static void check_outline(const fw_field *field, fw_evaluator how, double radius, double range) {
    probed_ray rays[RAYS];
    for (int i = 0; i < RAYS; i++) {
        rays[i] = ray_to(radius * (6 * (i + 0.5) / RAYS - 3), 0, 0, (double[]){0, 0, range});
    }
    probe_rays(field, how, TOLERANCE, STEPS, rays, RAYS);
    double pixel = SPREAD * range;
    for (int i = 0; i < RAYS; i++) {
        double miss = fabs(rays[i].direction[0]) * range;
        assert_that(miss > radius || isfinite(rays[i].t), "a hole at %g radii", miss / radius);
        assert_that(miss < radius + pixel / 50 || isinf(rays[i].t), "a halo at %g radii",
                    miss / radius);
        if (miss < 0.9 * radius) {
            double expected = -rays[i].direction[2] * range - sqrt(radius * radius - miss * miss);
            assert_near(rays[i].t, expected, pixel / 20);
        }
    }
}

static void wires_and_specks_keep_their_width_far_and_near(void **state) {
    (void)state;
    // A tenth of a pixel wide; and so near that the tolerance alone would be two pixels.
    static const double sizes[][2] = {{0.005, 100}, {0.001, 0.05}};
    for (size_t i = 0; i < FW_COUNT_OF(sizes); i++) {
        fw_field *wire =
            test_node("cylinder", NULL, 0,
                      (fw_arg[]){NUMBER_ARG("radius", sizes[i][0]), NUMBER_ARG("height", 2), {0}});
        check_outline(wire, FW_EVALUATOR_COMPILED, sizes[i][0], sizes[i][1]);
        check_outline(wire, FW_EVALUATOR_PRUNED, sizes[i][0], sizes[i][1]);
        fw_field_destroy(wire);
        fw_field *speck =
            field_of_file(test_write("speck.csv", "x,y,z\n0,0,0\n"),
                          (const char *[]){i ? "radius=0.001" : "radius=0.005", NULL}, NULL);
        check_outline(speck, FW_EVALUATOR_AUTO, sizes[i][0], sizes[i][1]);
        fw_field_destroy(speck);
    }
}

static fw_field *mesh_box(const double half[3]) {
    fw_text text = {0};
    for (int i = 0; i < 8; i++) {
        fw_text_printf(&text, "v %g %g %g\n", i & 1 ? half[0] : -half[0],
                       i & 2 ? half[1] : -half[1], i & 4 ? half[2] : -half[2]);
    }
    fw_text_printf(&text, "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    fw_field *field = field_of_file(test_write("box.obj", fw_text_string(&text)), NULL, NULL);
    fw_text_clear(&text);
    return field;
}

/** Its sides are the box's, and its top is the plane y = half[1]. */
static fw_field *volume_box(const double half[3]) {
    const fw_grid grid = {{8, 8, 8}, {-half[0], -half[1], -half[2]}, half[0] / 4};
    fw_volume *volume = fw_volume_create(&grid, NULL);
    assert_that(volume, "out of memory");
    for (int i = 0; i < 8 * 8 * 8; i++) {
        int row = i / 8 % 8;
        volume->values[i] = (float)((row + 0.5) * half[0] / 4 - 2 * half[1]);
    }
    fw_field *field = test_node("volume", NULL, 0,
                                (fw_arg[]){{"volume", {FW_TYPE_VOLUME, .volume = volume}},
                                           {"solid", {FW_TYPE_BOOLEAN, .number = 1}},
                                           {0}});
    fw_volume_destroy(volume);
    return field;
}

static fw_field *tree_box(const double half[3]) {
    return test_node("box", NULL, 0,
                     (fw_arg[]){VECTOR_ARG("size", 2 * half[0], 2 * half[1], 2 * half[2]), {0}});
}

static void a_thin_plate_has_no_holes_at_any_angle(void **state) {
    (void)state;
    const double half[3] = {1, 0.0005, 1};
    fw_field *fields[] = {tree_box(half), tree_box(half), mesh_box(half)};
    for (size_t which = 0; which < FW_COUNT_OF(fields); which++) {
        probed_ray rays[RAYS];
        uint64_t seed = 1;
        for (int i = 0; i < RAYS; i++) {
            double angle = 0.002 * pow(700, (double)i / RAYS);
            rays[i] = ray_to(test_random(&seed, -0.9, 0.9), half[1], test_random(&seed, -0.9, 0.5),
                             (double[]){0, 50 * sin(angle), 50 * cos(angle)});
        }
        probe_rays(fields[which], which == 1 ? FW_EVALUATOR_PRUNED : FW_EVALUATOR_AUTO, TOLERANCE,
                   STEPS, rays, RAYS);
        for (int i = 0; i < RAYS; i++) {
            double height = (rays[i].t - box_crossing(&rays[i], half)) * rays[i].direction[1];
            assert_that(fabs(height) < 3 * TOLERANCE, "field %zu: ray %d ends %g off", which, i,
                        height);
        }
        fw_field_destroy(fields[which]);
    }
}

static void a_ray_short_of_steps_settles_within_its_pixel(void **state) {
    (void)state;
    fw_field *field = script_field("return plane{} + sphere{ center = {0, 0, 50} }");
    probed_ray rays[2];
    for (int i = 0; i < 2; i++) {
        rays[i] = (probed_ray){{0, 1, 0}, {0, -0.002, -1}, i * SPREAD, 0};
    }
    probe_rays(field, FW_EVALUATOR_COMPILED, TOLERANCE, 1000, rays, 2);
    assert_true(isnan(rays[0].t));
    assert_near(1 / rays[1].t, 0.002, 0.5 * SPREAD);
    fw_field_destroy(field);
}

/** As a ray that has been refracted or reflected: it starts ten tolerances off a point of the
 *  surface, on either side, and leaves at any angle. */
static probed_ray ray_leaving(const double point[3], const double normal[3], int index,
                              uint64_t *seed) {
    double side = index % 2 ? 1 : -1;
    probed_ray ray = {.spread = index / 2 % 2 * SPREAD};
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = point[axis] + side * 10 * TOLERANCE * normal[axis];
        ray.direction[axis] = test_random(seed, -1, 1);
    }
    double along = side * fw_dot(ray.direction, normal);
    for (int axis = 0; axis < 3; axis++) {
        ray.direction[axis] += side * normal[axis] * (fabs(along) - along + 0.05);
    }
    return ray;
}

static void assert_crossing(const probed_ray *ray, double expected, const char *what) {
    assert_that(ray->t == expected || fabs(ray->t - expected) < 50 * TOLERANCE,
                "%s: a ray with spread %g ends at %g, not %g", what, ray->spread, ray->t, expected);
}

/** Destroys the field, whose box has its middle at `centre`. */
static void check_leaving_box(fw_field *field, fw_evaluator how, const double half[3],
                              fw_vec centre, const char *what) {
    probed_ray rays[RAYS];
    uint64_t seed = 2;
    for (int i = 0; i < RAYS; i++) {
        const double point[3] = {centre.at[0] + test_random(&seed, -0.9, 0.9),
                                 centre.at[1] + half[1],
                                 centre.at[2] + test_random(&seed, -0.9, 0.9)};
        rays[i] = ray_leaving(point, (double[]){0, 1, 0}, i, &seed);
    }
    probe_rays(field, how, TOLERANCE, STEPS, rays, RAYS);
    for (int i = 0; i < RAYS; i++) {
        for (int axis = 0; axis < 3; axis++) {
            rays[i].origin[axis] -= centre.at[axis];
        }
        assert_crossing(&rays[i], box_crossing(&rays[i], half), what);
    }
    fw_field_destroy(field);
}

static void rays_leave_a_box_from_either_side(void **state) {
    (void)state;
    const double half[3] = {1, 0.5, 1};
    const fw_vec origin = {{0}};
    check_leaving_box(tree_box(half), FW_EVALUATOR_COMPILED, half, origin, "compiled");
    check_leaving_box(tree_box(half), FW_EVALUATOR_PRUNED, half, origin, "pruned");
    check_leaving_box(mesh_box(half), FW_EVALUATOR_AUTO, half, origin, "mesh");
    check_leaving_box(volume_box(half), FW_EVALUATOR_AUTO, half, origin, "volume");

    fw_heightmap *map = fw_heightmap_create(3, 3, NULL);
    fw_field *land = test_node("heightmap", NULL, 0,
                               (fw_arg[]){{"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}}, {0}});
    fw_heightmap_destroy(map);
    double base = fw_field_bounds(land).min[1];
    check_leaving_box(land, FW_EVALUATOR_AUTO, (double[]){1, -base / 2, 1},
                      (fw_vec){{1, base / 2, 1}}, "heightmap");
}

static void rays_leave_blobs_from_either_side(void **state) {
    (void)state;
    static const double spheres[][4] = {
        {0, 0, 0, 0.5}, {0.9, 0.2, 0, 0.4}, {0.3, 0.9, 0.2, 0.45}, {0.4, 0.3, 1.3, 0.3}};
    test_write("four.csv",
               "x,y,z,radius\n0,0,0,0.5\n0.9,0.2,0,0.4\n0.3,0.9,0.2,0.45\n0.4,0.3,1.3,0.3\n");
    probed_ray rays[RAYS];
    uint64_t seed = 3;
    for (int i = 0; i < RAYS; i++) {
        const double *from = spheres[i / 4 % 4];
        fw_vec way = fw_vec_unit((fw_vec){
            {test_random(&seed, -1, 1), test_random(&seed, -1, 1), test_random(&seed, -1, 1)}});
        double t = blobs_reference_march(spheres, 4, 0.5, from, way.at);
        const double point[3] = {from[0] + t * way.at[0], from[1] + t * way.at[1],
                                 from[2] + t * way.at[2]};
        fw_vec gradient;
        blobs_reference_value(spheres, 4, 0.5, point, gradient.at);
        fw_vec normal = fw_vec_unit(gradient);
        rays[i] = ray_leaving(point, normal.at, i, &seed);
    }
    for (int in_tree = 0; in_tree < 2; in_tree++) {
        fw_field *field = script_field(
            in_tree
                ? "return blobs{ points = read_points('four.csv'), blend = 0.5 }:translate{0,0,0}"
                : "return blobs{ points = read_points('four.csv'), blend = 0.5 }");
        probe_rays(field, FW_EVALUATOR_AUTO, TOLERANCE, STEPS, rays, RAYS);
        for (int i = 0; i < RAYS; i++) {
            assert_crossing(
                &rays[i], blobs_reference_march(spheres, 4, 0.5, rays[i].origin, rays[i].direction),
                in_tree ? "blobs in a tree" : "blobs");
        }
        fw_field_destroy(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wires_and_specks_keep_their_width_far_and_near),
        cmocka_unit_test(a_thin_plate_has_no_holes_at_any_angle),
        cmocka_unit_test(a_ray_short_of_steps_settles_within_its_pixel),
        cmocka_unit_test(rays_leave_a_box_from_either_side),
        cmocka_unit_test(rays_leave_blobs_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
