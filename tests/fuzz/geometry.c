/** Files of points and of faces. */
#include "fuzz/target.h"

#include "data/spheres.h"
#include "fieldwork/io.h"
#include "fieldwork/points.h"
#include "io/scene_limits.h"
#include "io/vdb_limits.h"

static void use_columns(const fw_table *table) {
    size_t count = 0;
    fw_attribute_info *attributes = fw_table_attributes(table, &count, NULL);
    for (size_t i = 0; i < FW_MIN(count, 16); i++) {
        fw_attribute_destroy(fw_table_get(table, attributes[i].name, NULL));
    }
    free(attributes);
    fw_arena arena = {0};
    fw_spheres spheres;
    if (fw_spheres_from_table(table, &arena, &spheres, NULL)) {
        fuzz_require(spheres.count == fw_table_rows(table), "rows and spheres differ in number");
        fw_spheres_read_colours(table, &arena, &spheres, NULL);
    }
    fw_arena_clear(&arena);
}

static bool read_table(const fuzz_input *input, fw_error *error) {
    fw_table *table = fw_table_read(input->path, NULL, error);
    if (table) {
        use_columns(table);
    }
    fw_table_destroy(table);
    return table != NULL;
}

static bool read_mesh(const fuzz_input *input, fw_error *error) {
    fw_mesh *mesh = fw_mesh_read(input->path, NULL, error);
    for (size_t i = 0; mesh && i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = mesh->triangles[i / 3][i % 3];
        fuzz_require(vertex < mesh->vertex_count, "a triangle has a vertex that is not there");
        for (int axis = 0; axis < 3; axis++) {
            fuzz_require(isfinite(mesh->positions[vertex][axis]), "a vertex is not finite");
        }
    }
    fw_mesh_destroy(mesh);
    return mesh != NULL;
}

/** Only as far as what is checked before assimp sees the file. */
static bool check_gltf(const fuzz_input *input, fw_error *error) {
    return fw_gltf_check_limits(&(fw_source){"a.gltf", input->bytes, input->size}, error);
}

static bool check_fbx(const fuzz_input *input, fw_error *error) {
    return fw_fbx_check_limits(&(fw_source){"a.fbx", input->bytes, input->size}, error);
}

static bool check_vdb(const fuzz_input *input, fw_error *error) {
    return fw_vdb_check_limits(&(fw_source){"a.vdb", input->bytes, input->size}, error);
}

static void write_table(const char *name) {
    fw_error error;
    fw_table *table = fw_table_read(FW_SOURCE_DIR "/tests/fuzz/samples/named.csv", NULL, &error);
    fuzz_require(table && fw_table_write(table, fuzz_path(name), &error), "%s", error.message);
    fw_table_destroy(table);
}

static void write_mesh(const char *name) {
    fw_error error;
    fw_mesh *mesh = fw_mesh_read(FW_SOURCE_DIR "/tests/fuzz/samples/house.obj", NULL, &error);
    fuzz_require(mesh && fw_mesh_write(mesh, fuzz_path(name), NULL, &error), "%s", error.message);
    fw_mesh_destroy(mesh);
}

#define WRITE_BYTES(name, bytes) fuzz_write(fuzz_path(name), bytes, sizeof(bytes) - 1)

static void write_csv(void) {
    write_table("written.tsv");
    WRITE_BYTES("wide.tsv", "\xff\xfex\0\t\0y\0\t\0z\0\n\0001\0\t\0002\0\t\0003\0\n\0");
    WRITE_BYTES("semicolons.csv", "\xef\xbb\xbfsep=;\r\nx;y;z;r;n\r\n1,5;2;3;0,1;\xc3\xa9\r\n");
}

static void write_json(void) {
    write_table("written.table.json");
}

static void write_ply(void) {
    write_table("written.points.ply");
    write_mesh("written.faces.ply");
}

static void write_vtk(void) {
    WRITE_BYTES(
        "strings.vtk",
        "# vtk DataFile Version 4.2\n\nBINARY\nDATASET POLYDATA\nPOINTS 1 char\n\1\2\3\n"
        "POINT_DATA 1\nFIELD f 4\ns 2 1 string\n\xc1z\x80\1y\nNULL_ARRAY\nv 1 1 variant\n6 1\n"
        "b%20c 2 1 bit\n\x80\nMETADATA\nCOMPONENT_NAMES\n\nq\n\n");
    WRITE_BYTES(
        "binary.vtk",
        "# vtk DataFile Version 5.1\n\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 1 short\n"
        "\0\1\0\2\0\3\nMETADATA\nINFORMATION 0\n\nCELLS 2 1\nOFFSETS int\n\0\0\0\0\0\0\0\1\n"
        "CONNECTIVITY int\n\0\0\0\0\nPOINT_DATA 1\nCOLOR_SCALARS paint 3\n\1\2\3\n"
        "FIELD FieldData 1\nid 2 1 unsigned_char\n\4\5\n");
}

static void write_meshes(void) {
    write_mesh("written.obj");
    write_mesh("written.stl");
}

static void write_scenes(void) {
    WRITE_BYTES("header.vdb",
                " BDV\0\0\0\0\xe0\0\0\0\n\0\0\0\0\0\0\0\1"
                "00000000-0000-0000-0000-000000000000"
                "\0\0\0\0\1\0\0\0\1\0\0\0g\x10\0\0\0Tree_float_5_4_3\0\0\0\0"
                "\x76\0\0\0\0\0\0\0\xcc\0\0\0\0\0\0\0\xcc\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0"
                "\5\0\0\0class\6\0\0\0string\t\0\0\0level set"
                "\r\0\0\0file_bbox_max\5\0\0\0vec3i\f\0\0\0\4\0\0\0\4\0\0\0\4\0\0\0\0\0\0\0");
    WRITE_BYTES("binary.fbx", "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"
                              "\x5e\0\0\0\2\0\0\0\x0f\0\0\0\5ModelL\7\0\0\0\0\0\0\0S\1\0\0\0a"
                              "\x5e\0\0\0\1\0\0\0\x11\0\0\0\4Listi\1\0\0\0\0\0\0\0\4\0\0\0four"
                              "\x7e\0\0\0\2\0\0\0\x12\0\0\0\1CL\7\0\0\0\0\0\0\0L\0\0\0\0\0\0\0\0");
}

const fuzz_target fuzz_csv = {
    "csv", {{".csv", read_table}, {".tsv", read_table}, {".txt", read_table}}, write_csv};
const fuzz_target fuzz_json = {"json", {{".table.json", read_table}}, write_json};
const fuzz_target fuzz_ply = {
    "ply", {{".points.ply", read_table}, {".faces.ply", read_mesh}}, write_ply};
const fuzz_target fuzz_molecules = {"molecules", {{".pdb", read_table}, {".xyz", read_table}}};
const fuzz_target fuzz_vtk = {"vtk", {{".vtk", read_table}}, write_vtk};
const fuzz_target fuzz_meshes = {
    "meshes", {{".obj", read_mesh}, {".stl", read_mesh}}, write_meshes};
const fuzz_target fuzz_scenes = {
    "scenes",
    {{".gltf", check_gltf, true}, {".fbx", check_fbx}, {".vdb", check_vdb}},
    write_scenes};
