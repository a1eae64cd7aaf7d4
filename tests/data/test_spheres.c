#include "data/spheres.h"
#include "io/table_check.h"

static uint32_t last_colour(const char *name, const char *text) {
    fw_table *table = test_table_read(test_write(name, text), NULL);
    fw_error error;
    fw_arena arena = {0};
    fw_spheres spheres;
    assert_ok(fw_spheres_from_table(table, &arena, &spheres, &error), error);
    assert_that(spheres.colours, "there are no colours");
    uint32_t colour = spheres.colours[spheres.count - 1];
    fw_arena_clear(&arena);
    fw_table_destroy(table);
    return colour;
}

static void columns_are_found_in_any_order_and_a_radius_may_be_zero(void **state) {
    (void)state;
    fw_table *table = test_table_read(test_write("a.csv", "r,Z,name,Y,X\n0,3,oak,2,1\n"), NULL);
    fw_error error;
    fw_arena arena = {0};
    fw_spheres spheres;
    assert_ok(fw_spheres_from_table(table, &arena, &spheres, &error), error);
    assert_int_equal(spheres.count, 1);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(spheres.centre[axis][0], axis + 1, 0);
    }
    assert_near(spheres.radius[0], 0, 0);
    assert_null(spheres.colours);
    fw_table_destroy(table);
}

static void the_range_of_colours_is_decided_for_the_whole_file(void **state) {
    (void)state;
    assert_int_equal(last_colour("a.csv", "x,y,z,r,g,b\n0,0,0,1,0.2,0\n"), 0x0033ff);
    assert_int_equal(last_colour("a.csv", "x,y,z,r,g,b\n0,0,0,1.01,0.2,0\n"), 0x0033ff);
    assert_int_equal(last_colour("a.csv", "x,y,z,r,g,b\n0,0,0,0,0,200\n0,0,0,1,0,1\n"), 0x010001);
}

#define PLY_COLOURS(type)                                                                          \
    "ply\nformat ascii 1.0\nelement vertex 1\nproperty int x\nproperty int y\nproperty int z\n"    \
    "property " type " red\nproperty " type " green\nproperty " type " blue\nend_header\n0 0 0 "

static void a_ply_states_the_range_of_its_colours_by_their_type(void **state) {
    (void)state;
    assert_int_equal(last_colour("a.ply", PLY_COLOURS("uchar") "1 0 1\n"), 0x010001);
    assert_int_equal(last_colour("a.ply", PLY_COLOURS("float") "1 0 1\n"), 0xff00ff);
    assert_int_equal(last_colour("a.ply", PLY_COLOURS("ushort") "65535 257 0\n"), 0x0001ff);
}

static void hex_colours_are_read_even_where_they_look_like_numbers_or_comments(void **state) {
    (void)state;
    assert_int_equal(last_colour("a.csv", "color,x,y,z\n#ff8001,0,0,0\n"), 0x0180ff);
    assert_int_equal(last_colour("a.csv", "x,y,z,Colour\n0,0,0,102030\n"), 0x302010);
    assert_int_equal(last_colour("a.csv", "x,y,z,colour\n0,0,0,001e10\n"), 0x101e00);
}

static void bad_values_are_named_with_their_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"x,y,z,radius\n\n# a\n1,2,3,4\n\n1,2,3,n/a\n",
         "drops.csv:6: radius is \"n/a\"; give a number, or remove the column and set -D radius"},
        {"x,y,z,note\n1,2,3,\"two\nlines\"\n1,NaN,3,\n", "drops.csv:4: y is nan;"},
        {"x,y,z\r1,2,3\r1,2,1e999\r", "drops.csv:3: z is inf;"},
        {"x,y,z\r\n1,2,3\r\n1,,3\r\n", "drops.csv:3: y is empty;"},
        {"x,y,z\n1,2,3\n#N/A,2,3\n", "drops.csv:3: x is \"#N/A\";"},
        {"n/a,2,3,4\n1,2,3,4\n", "drops.csv:1: x is \"n/a\";"},
        {"x,y,z,r\n1,2,3,-0.5\n", "drops.csv:2: r is -0.5; give a radius of 0 or more"},
        {"x,y,z,r,g,b\n1,2,3,0,256,0\n", "drops.csv:2: g is 256;"},
        {"x,y,z,color\n1,2,3,255\n", "drops.csv:2: color is 255;"},
        {"x,y,z\n", "drops.csv: it has no rows"},
        {"x,y,height\n1,2,3\n", "no column z among \"x\", \"y\", \"height\";"},
        {"x,y,z,red,green\n1,2,3,1,1\n", "no column blue"},
        {"x,y,z,X\n1,2,3,4\n", "\"x\" and \"X\" could both be x"},
        {"x (m),y (m),z (m),r (mm)\n1,2,3,4\n", "\"x (m)\" and \"r (mm)\" are in different units"},
    };
    for (size_t i = 0; i < FW_COUNT_OF(cases); i++) {
        test_spheres_fail(test_write("drops.csv", cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_found_in_any_order_and_a_radius_may_be_zero),
        cmocka_unit_test(the_range_of_colours_is_decided_for_the_whole_file),
        cmocka_unit_test(a_ply_states_the_range_of_its_colours_by_their_type),
        cmocka_unit_test(hex_colours_are_read_even_where_they_look_like_numbers_or_comments),
        cmocka_unit_test(bad_values_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
