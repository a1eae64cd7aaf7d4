#include "field/made_fields.h"

fw_field *test_node(const char *node, fw_field *const *children, size_t count, const fw_arg *args) {
    fw_error error;
    fw_field *field = fw_field_combine(node, children, count, args, NULL, &error);
    assert_ok(field, error);
    for (size_t i = 0; i < count; i++) {
        fw_field_destroy(children[i]);
    }
    return field;
}

fw_field *field_over(const char *node, fw_field *first, fw_field *second, const fw_arg *args) {
    return test_node(node, (fw_field *[]){first, second}, second ? 2 : 1, args);
}

fw_field *ball_field(double x, double y, double z, double radius) {
    return test_node("sphere", NULL, 0,
                     ARGS(VECTOR_ARG("center", x, y, z), NUMBER_ARG("radius", radius)));
}

fw_field *spheres_field(const double (*spheres)[4], size_t count, double blend) {
    static const char *const names[] = {"x", "y", "z", "radius"};
    fw_error error;
    fw_table *table = fw_table_create(count, &error);
    assert_ok(table, error);
    for (size_t part = 0; part < 4; part++) {
        double *values = fw_table_set_numbers(table, names[part], FW_COLUMN_FLOAT64, &error);
        assert_ok(values, error);
        for (size_t i = 0; i < count; i++) {
            values[i] = spheres[i][part];
        }
    }
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = table}},
                           {"blend", {FW_TYPE_NUMBER, .number = blend}},
                           {0}};
    fw_field *field = fw_field_create("blobs", args, NULL, &error);
    assert_ok(field, error);
    fw_table_destroy(table);
    return field;
}

fw_field *terrain_field(fw_heightmap *map, bool solid) {
    return test_node("heightmap", NULL, 0,
                     ARGS({"map", {FW_TYPE_HEIGHTMAP, .heightmap = map}},
                          {"solid", {FW_TYPE_BOOLEAN, .number = solid}}));
}

fw_field *mesh_field(fw_mesh *mesh, test_notes *heard) {
    fw_error error;
    fw_notes notes = heard ? test_listen(heard) : (fw_notes){0};
    fw_field *field = fw_field_create(
        "mesh", (fw_arg[]){{"mesh", {FW_TYPE_MESH, .mesh = mesh}}, {0}}, &notes, &error);
    assert_ok(field, error);
    return field;
}
