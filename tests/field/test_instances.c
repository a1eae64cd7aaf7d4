/** `instances` beside the union of its transformed copies, and beside closed forms. */
#include "field/field_probes.h"
#include "field/mesh_reference.h"
#include "fieldwork/render.h"
#include "fieldwork/surface.h"
#include "script/scripts.h"

#include <stdio.h>

enum {
    WIDTH = 64,
    HEIGHT = 48,
};

/** Defines `t`, `placed`, and `copies`, which is the same written out. `uneven` comes before it. */
#define BOTH_WAYS                                                                                  \
    "local shapes = { peg = box{ size = {1, 0.4, 0.6}, center = {0.3, 0, 0} }\n"                   \
    "  + sphere{ radius = 0.35, colour = '#ff0000' }:material{ id = 7 },\n"                        \
    "  ring = torus{ radius = 0.5 } }\n"                                                           \
    "local rows, copies = { position = {}, scale = {}, asset = {}, colour = {} }, {}\n"            \
    "local axes, angles = {}, {}\n"                                                                \
    "for i = 1, 7 do\n"                                                                            \
    "  local at = vec(2 * math.sin(i * 2.4), 1.5 + math.sin(i), 2 * math.cos(i * 1.7))\n"          \
    "  local by = uneven and vec(1 + i / 9, i % 3 == 0 and -0.7 or 0.8, 1.2)\n"                    \
    "    or vec(1, 1, 1) * (0.6 + i / 9)\n"                                                        \
    "  rows.position[i], rows.scale[i], rows.colour[i] = at, by, vec(i / 15, 0.6, 0.2)\n"          \
    "  rows.asset[i], axes[i], angles[i] = i % 2 == 0 and 'peg' or 'ring', vec(1, i, -2), 50 * "   \
    "i\n"                                                                                          \
    "  copies[i] = shapes[rows.asset[i]]:paint(rows.colour[i]):scale(by)\n"                        \
    "    :rotate{ axis = axes[i], angle = angles[i] }:translate(at)\n"                             \
    "end\n"                                                                                        \
    "local t = points(rows):set('axis', axes):set('angle', angles)\n"                              \
    "t = t:set('rotation', axis_angle(t:get('axis'), t:get('angle')))\n"                           \
    "local placed, copies = instances{ points = t, shape = shapes }, union(copies)\n"              \
    "local land = terrain{ size = 5, height = 2, samples = 9 }\n"

static void passes(const char *statements) {
    assert_script_passes(statements, &(fw_script_params){.gpu = test_gpu_source()});
}

static const fw_pass compared[] = {FW_PASS_DEPTH, FW_PASS_ALBEDO, FW_PASS_MATERIAL_ID};

/** Returns the number of programs that it compiled. */
static double draw(const char *script, fw_evaluator evaluator, fw_image **images) {
    fw_error error;
    fw_field *field = script_field(script);
    fw_stats *stats = fw_stats_create(&error);
    fw_renderer *renderer = fw_renderer_create(test_gpu(), field, &error);
    const fw_render_params params = {
        WIDTH,         HEIGHT, 1, .camera = {{-3, 6, -5}, {0.5, 1, 0.5}}, .evaluator = evaluator,
        .stats = stats};
    assert_ok(renderer && fw_renderer_render_passes(renderer, &params, compared, 3, images, &error),
              error);
    double compiled = fw_stats_count(stats, "programs_compiled");
    fw_renderer_destroy(renderer);
    fw_stats_destroy(stats);
    fw_field_destroy(field);
    return compiled;
}

static void destroy_images(fw_image **images) {
    for (size_t i = 0; i < FW_COUNT_OF(compared); i++) {
        fw_image_destroy(images[i]);
    }
}

static void on_a_terrain_it_looks_as_its_copies_do_in_one_tree(void **state) {
    (void)state;
    fw_image *ours[3];
    fw_image *tree[3];
    draw("local uneven = true " BOTH_WAYS "return placed + land + sphere{ radius = 0.7 }",
         FW_EVALUATOR_AUTO, ours);
    draw("local uneven = true " BOTH_WAYS "return copies + land + sphere{ radius = 0.7 }",
         FW_EVALUATOR_COMPILED, tree);
    int on_balls = 0;
    int on_rows = 0;
    int unlike = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        const float *colour = tree[1]->pixels + 3 * i;
        bool has_rows_colour = fabs(colour[1] - 0.3185) < 1e-3 && fabs(colour[2] - 0.0331) < 1e-3;
        on_rows += has_rows_colour;
        on_balls += tree[2]->pixels[i] == 7;
        bool same = ours[2]->pixels[i] == tree[2]->pixels[i] &&
                    (ours[0]->pixels[i] == tree[0]->pixels[i] ||
                     fabsf(ours[0]->pixels[i] - tree[0]->pixels[i]) <= 5e-3);
        for (size_t part = 0; (has_rows_colour || tree[2]->pixels[i] == 7) && part < 3; part++) {
            same &= fabsf(ours[1]->pixels[3 * i + part] - colour[part]) < 2e-3;
        }
        unlike += !same;
    }
    assert_that(on_balls > 10 && on_rows > 100 && unlike <= 4,
                "%d pixels on balls, %d in rows' colours, %d unlike", on_balls, on_rows, unlike);
    destroy_images(ours);
    destroy_images(tree);
}

static void a_plane_beside_small_shapes_is_itself_as_far_as_the_horizon(void **state) {
    (void)state;
    fw_error error;
    fw_field *field = script_field("return plane{} + instances{ shape = box{ size = 0.03 },\n"
                                   "  points = points{ position = {{0, 1, 0}, {9, 1, 0}} } }");
    fw_renderer *renderer = fw_renderer_create(test_gpu(), field, &error);
    const fw_render_params params = {4, HEIGHT, 1, .camera = {{0, 3, 12}, {0, 3, 0}, 1}};
    fw_image *images[2];
    assert_ok(renderer && fw_renderer_render_passes(renderer, &params,
                                                    (fw_pass[]){FW_PASS_DEPTH, FW_PASS_NORMAL}, 2,
                                                    images, &error),
              error);
    int hits = 0;
    for (size_t i = 0; i < (size_t)4 * HEIGHT; i++) {
        bool hit = isfinite(images[0]->pixels[i]);
        assert_near(images[1]->pixels[3 * i + 1], hit, 1e-3);
        hits += hit;
    }
    assert_true(hits > HEIGHT);
    fw_image_destroy(images[0]);
    fw_image_destroy(images[1]);
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
}

static void shapes_that_are_meshes_give_their_own_distances(void **state) {
    (void)state;
    for (int i = 1; i <= 2; i++) {
        char name[32];
        char text[256];
        snprintf(name, sizeof name, "o%d.obj", i);
        snprintf(text, sizeof text,
                 "v 1 0 0\nv 0 0 -1\nv -1 0 0\nv 0 0 1\nv 0 %d 0\nv 0 -1 0\nf 1 2 5\nf 2 3 5\n"
                 "f 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n",
                 i);
        test_write(name, text);
    }
    passes("local t = points{ position = {{100, 0, 0}, {200, 0, 0}}, asset = {1, 2} }\n"
           "local f = instances{ points = t:set('scale', 2),\n"
           "  shape = { mesh{ file = 'o1.obj' }, mesh{ file = 'o2.obj' } } }\n"
           "local p = points{ position = {{100, 9, 0}, {200, 9, 0}, {100, 0, 0}} }\n"
           "p = p:distance(f)\n"
           "assert(math.abs(p:value('distance', 2) + 2 / 3 ^ 0.5) < 1e-3)\n"
           "assert(math.abs(p:value('distance', 0) - 7) < 1e-3)\n"
           "assert(math.abs(p:value('distance', 1) - 5) < 1e-3)");
}

static void its_shader_does_not_follow_the_count(void **state) {
    (void)state;
    const int radii[] = {3, 1, 0, 150};
    for (size_t i = 0; i < FW_COUNT_OF(radii); i++) {
        char script[200];
        snprintf(script, sizeof script,
                 "local t = grid{ count = {150, 150}, spacing = 1 }\n"
                 "t = t:filter(t:get('position'):length():lt(%d))\n"
                 "return instances{ points = t, shape = sphere(0.45) }",
                 radii[i]);
        fw_image *images[3];
        double compiled = draw(script, FW_EVALUATOR_AUTO, images);
        int hits = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            hits += isfinite(images[0]->pixels[at]) != 0;
        }
        assert_int_equal(compiled > 0, i == 0);
        assert_int_equal(hits > 0, radii[i] > 0);
        destroy_images(images);
    }
}

#define PROBES                                                                                     \
    "local p = points(400)\n"                                                                      \
    "p = p:set('position', p:random({-3, -1, -3}, {3, 4, 3}))\n"                                   \
    "local function most(c) return p:set('c', c):reduce('c', 'max') end\n"                         \
    "local function value(f) return p:distance(f):get('distance') end\n"

static void its_distances_and_rays_are_those_of_its_copies(void **state) {
    (void)state;
    passes("local uneven = false " BOTH_WAYS PROBES "local exact = value(copies)\n"
           "assert(most((value(placed) - exact):abs()) < 1e-4)\n"
           "assert(most(-exact) > 0.05)\n"
           "assert(most((value(placed:round(0.1)) - exact + 0.1):abs()) < 1e-4)\n"
           "local ours, theirs = p:drop(placed), p:drop(copies)\n"
           "assert(#theirs:filter('hit') > 30)\n"
           "assert(#p:filter(ours:get('position'):distance(theirs:get('position')):gt(2e-3)) < 2)");
}

static void a_lattice_far_from_the_origin_has_its_closed_form(void **state) {
    (void)state;
    passes(PROBES "local far = vec(500000, 100, 4000000)\n"
                  "local t = grid{ count = {101, 101}, spacing = 1 }\n"
                  "local here = p:get('position') * 9\n"
                  "local exact = (here - here:round() * vec(1, 0, 1)):length() - 0.3\n"
                  "t = t:set('position', t:get('position') + far):set('scale', 0.3)\n"
                  "p = p:set('position', here + far)\n"
                  "assert(most((value(instances{ points = t, shape = sphere(1) }) - exact):abs())"
                  " < 1e-4)");
}

static void a_ray_from_inside_passes_buried_surfaces(void **state) {
    (void)state;
    passes("local t = points{ position = {{0, 0, 0}, {0, 1.5, 0}, {0, 3, 0}, {0, 9, 0}} }\n"
           "local up = points(1):drop(instances{ points = t, shape = sphere(1) })\n"
           "assert(math.abs(up:value('position.y', 0) - 4) < 1e-4)");
}

/** Two points that differ in sign are at least as far apart as either value says. */
static void a_stretched_and_rippled_shape_never_overstates(void **state) {
    (void)state;
    passes(PROBES "local t = points{ position = {{0, 1, 0}}, scale = {{2, 0.8, 1.5}} }\n"
                  "local shape = sphere(1):displace{ amplitude = 0.3, size = 0.4 }\n"
                  "local f = instances{ points = t, shape = shape }\n"
                  "local d = value(f)\n"
                  "local way = p:random({-1, -1, -1}, {1, 1, 1}):normalize()\n"
                  "p = p:set('position', p:get('position') + way * d * 0.99)\n"
                  "assert(most(-d) > 0 and most(-d * value(f)) <= 0)");
}

static void its_mesh_has_the_volume_of_its_boxes(void **state) {
    (void)state;
    fw_field *field = script_field(
        "local t = points{ position = {{0, 0, 0}, {3, 1, 0}}, scale = {{1, 2, 1}, {-1, 1, 1.5}} }\n"
        "t = t:set('rotation', axis_angle('z', 30))\n"
        "return instances{ points = t, shape = box{ size = 1 } }");
    fw_error error;
    fw_mesh *mesh = fw_field_extract(test_gpu(), field, &(fw_extract_params){.size = 48}, &error);
    assert_ok(mesh, error);
    assert_near(mesh_reference_volume(mesh), 3.5, 0.02);
    fw_mesh_destroy(mesh);
    fw_field_destroy(field);
}

static void a_material_around_it_fills_only_the_gaps(void **state) {
    (void)state;
    fw_field *field = script_field(
        "local t = points{ position = {{0, 0, 0}, {5, 0, 0}}, asset = {1, 2} }\n"
        "return instances{ points = t, shape = { sphere(1):material{ metallic = 1, roughness = 0.2 "
        "}, sphere(1) } }:material{ roughness = 0.7 }");
    probed_material found[2];
    probe_materials(field, FW_EVALUATOR_AUTO, 0, (double[][3]){{0, 1, 0}, {5, 1, 0}}, 2, found);
    assert_near(found[0].metallic, 1, 1e-6);
    assert_near(found[0].roughness, 0.2, 1e-6);
    assert_near(found[1].metallic, 0, 1e-6);
    assert_near(found[1].roughness, 0.7, 1e-6);
    fw_field_destroy(field);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"points = grid{ count = {2, 2} }, shape = plane{}", "no end"},
        {"points = grid{ count = {2, 2} }, shape = 3", "give a field, or a table of fields"},
        {"points = grid{ count = {2, 2} }, shape = { oak = 'oak.glb' }", "the shape for oak is"},
        {"points = grid{ count = {2, 2} }, shape = { oak = box{} }", "no column \"asset\""},
        {"points = grid{ count = {2, 2} }:set('asset', 'elm'), shape = { oak = box{} }",
         "shapes for oak"},
        {"points = grid{ count = {2, 2} }:set('scale', 1e20), shape = box{}", "past the limit"},
        {"points = grid{ count = {2, 2} }:set('qx', 1), shape = box{}", "no column qy"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        char script[200];
        snprintf(script, sizeof script, "return instances{ %s }", cases[i][0]);
        assert_script_fails(script, NULL, 1, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_terrain_it_looks_as_its_copies_do_in_one_tree),
        cmocka_unit_test(a_plane_beside_small_shapes_is_itself_as_far_as_the_horizon),
        cmocka_unit_test(shapes_that_are_meshes_give_their_own_distances),
        cmocka_unit_test(its_shader_does_not_follow_the_count),
        cmocka_unit_test(its_distances_and_rays_are_those_of_its_copies),
        cmocka_unit_test(a_lattice_far_from_the_origin_has_its_closed_form),
        cmocka_unit_test(a_ray_from_inside_passes_buried_surfaces),
        cmocka_unit_test(a_stretched_and_rippled_shape_never_overstates),
        cmocka_unit_test(its_mesh_has_the_volume_of_its_boxes),
        cmocka_unit_test(a_material_around_it_fills_only_the_gaps),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
