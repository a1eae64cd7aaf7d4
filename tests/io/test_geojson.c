#include "io/geojson.h"
#include "support/testing.h"

#include <stdio.h>

typedef struct line {
    size_t count;
    double width;
    int epsg;
} line;

static line read_line(const char *crs, const char *properties, const char *where) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"type\": \"Feature\", \"crs\": %s, \"properties\": %s, \"geometry\": "
             "{\"type\": \"LineString\", \"coordinates\": [[0, 0], [1, 1]]}}",
             crs, properties);
    fw_features features = {0};
    fw_error error;
    line read = {0};
    assert_ok(fw_geojson_read(test_write("line.geojson", text),
                              &(fw_geojson_params){where, "width"}, &features, &read.epsg, &error),
              error);
    read.count = features.count;
    read.width = features.count ? features.items[0].width : NAN;
    fw_features_clear(&features);
    return read;
}

static double width_of(const char *json) {
    char properties[128];
    snprintf(properties, sizeof properties, "{\"width\": %s}", json);
    return read_line("null", properties, NULL).width;
}

static void a_width_is_read_in_its_own_unit(void **state) {
    (void)state;
    const struct {
        const char *json;
        double metres;
    } widths[] = {
        {"3.5", 3.5},        {"\"3.5\"", 3.5},        {"\"3.5 m\"", 3.5}, {"\"3,5m\"", 3.5},
        {"\"350 cm\"", 3.5}, {"\"3-4 m\"", 3},        {"\"3;4\"", 3},     {"\"10 FT\"", 3.048},
        {"\"10'\"", 3.048},  {"\"11'6\\\"\"", 3.5052}};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        assert_near(width_of(widths[i].json), widths[i].metres, 1e-12);
    }
    assert_true(isnan(width_of("\"narrow\"")));
    assert_true(isnan(width_of("\"2 lanes\"")));
    assert_true(isnan(width_of("\"-2\"")));
}

static void a_system_is_known_by_any_of_its_usual_names(void **state) {
    (void)state;
    const char *const systems[] = {
        "{\"type\": \"name\", \"properties\": {\"name\": \"urn:ogc:def:crs:EPSG:6.6:32619\"}}",
        "{\"type\": \"name\", \"properties\": {\"name\": \"epsg:32619\"}}",
        "{\"properties\": {\"name\": \"http://www.opengis.net/def/crs/EPSG/0/32619\"}}",
        "{\"properties\": {\"href\": \"http://www.opengis.net/def/crs/EPSG/0/32619\"}}",
        "{\"type\": \"EPSG\", \"properties\": {\"code\": 32619}}",
        "{\"type\": \"EPSG\", \"properties\": {\"code\": \"32619\"}}",
    };
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++) {
        assert_int_equal(read_line(systems[i], "null", NULL).epsg, 32619);
    }
    assert_int_equal(read_line("null", "null", NULL).epsg, 0);
}

static void a_list_or_an_object_is_not_false(void **state) {
    (void)state;
    assert_int_equal(read_line("null", "{\"lit\": false}", "lit=false").count, 1);
    assert_int_equal(read_line("null", "{\"lit\": [1]}", "lit=false").count, 0);
    assert_int_equal(read_line("null", "{\"lit\": {}}", "lit=false").count, 0);
    assert_int_equal(read_line("null", "{\"lit\": {}}", "lit").count, 1);
}

static void a_property_may_hold_any_character(void **state) {
    (void)state;
    assert_near(width_of("3, \"name\": \"a\\u0000b\""), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_width_is_read_in_its_own_unit),
        cmocka_unit_test(a_system_is_known_by_any_of_its_usual_names),
        cmocka_unit_test(a_list_or_an_object_is_not_false),
        cmocka_unit_test(a_property_may_hold_any_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
