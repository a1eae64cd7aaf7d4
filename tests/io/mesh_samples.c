#include "io/mesh_samples.h"

#include "support/process.h"

#include <stdio.h>

#ifdef __SANITIZE_ADDRESS__
/** assimp 5.2 leaks what it has parsed of a damaged FBX. Tests that use no sample still check that
 *  a scene is released. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libassimp";
}
#endif

const char *test_write_gltf(const char *name, const char *nodes, const char *more) {
    char text[4096];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],\n"
        "%s 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]},\n"
        "{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3},\n"
        "'indices': 1}]}], 'accessors': [\n"
        "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},\n"
        "{'bufferView': 1, 'componentType': 5121, 'count': 12, 'type': 'SCALAR'},\n"
        "{'bufferView': 2, 'componentType': 5121, 'count': 4, 'type': 'VEC4'},\n"
        "{'bufferView': 3, 'componentType': 5126, 'count': 4, 'type': 'VEC4'},\n"
        "{'bufferView': 4, 'componentType': 5126, 'count': 1, 'type': 'MAT4'}],\n"
        "'bufferViews': [{'buffer': 0, 'byteLength': 48},\n"
        "{'buffer': 0, 'byteOffset': 48, 'byteLength': 12},\n"
        "{'buffer': 0, 'byteOffset': 60, 'byteLength': 16},\n"
        "{'buffer': 0, 'byteOffset': 76, 'byteLength': 64},\n"
        "{'buffer': 0, 'byteOffset': 140, 'byteLength': 64}],\n"
        "'buffers': [{'byteLength': 204, 'uri': 'data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBAAAIBAAEDAAMCAQID"
        "AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAA"
        "AAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAA"
        "AACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/"
        "'}]}\n",
        nodes, more);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return test_write(name, text);
}

const char *test_write_fbx(const char *name, const char *settings, const char *model) {
    char text[4096];
    snprintf(text, sizeof text,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nVersion: 1000\nProperties70: {\n%s}\n}\nObjects: {\n"
             "Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
             "Vertices: *12 {\na: 0,0,0,1,0,0,0,2,0,0,0,3\n}\n"
             "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n}\n"
             "Model: 2, \"Model::solid\", \"Mesh\" {\nVersion: 232\nProperties70: {\n%s}\n}\n}\n"
             "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n",
             settings, model);
    return test_write(name, text);
}

/** A binary FBX as it grows. assimp 5.2 cannot read those that it writes, so this makes one. */
typedef struct fbx {
    char bytes[2048];
    uint32_t size;
    uint32_t open[8]; /**< Where each record starts that has not ended. */
    int depth;
} fbx;

static void put(fbx *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += (uint32_t)size;
}

/** A record is where it ends, the count and the size of its values, its name, and the values. Each
 *  letter of `types` takes one argument; an array has twelve items. */
static void start_record(fbx *file, const char *name, const char *types, ...) {
    uint32_t start = file->open[file->depth++] = file->size;
    put(file, (uint32_t[3]){0, (uint32_t)strlen(types)}, 12);
    put(file, &(char){(char)strlen(name)}, 1);
    put(file, name, strlen(name));
    uint32_t values = file->size;
    va_list args;
    va_start(args, types);
    for (const char *type = types; *type; type++) {
        put(file, type, 1);
        if (*type == 'S') {
            const char *text = va_arg(args, const char *);
            put(file, &(uint32_t){(uint32_t)strlen(text)}, 4);
            put(file, text, strlen(text));
        } else if (*type == 'D') {
            put(file, &(double){va_arg(args, double)}, 8);
        } else if (*type == 'I' || *type == 'L') {
            put(file, &(int64_t){va_arg(args, int)}, *type == 'I' ? 4 : 8);
        } else {
            uint32_t size = *type == 'd' ? 96 : 48;
            put(file, (uint32_t[]){12, 0, size}, 12);
            put(file, va_arg(args, const void *), size);
        }
    }
    va_end(args);
    memcpy(file->bytes + start + 8, &(uint32_t){file->size - values}, 4);
}

/** Ends one record, and then `parents` more, each of which closes with an empty record. */
static void end_records(fbx *file, int parents) {
    for (int i = 0; i <= parents; i++) {
        file->size += i > 0 ? 13 : 0;
        memcpy(file->bytes + file->open[--file->depth], &file->size, 4);
    }
}

static void write_binary_fbx(const char *name) {
    fbx file = {"Kaydara FBX Binary  \0\x1a\0\xe8\x1c", .size = 27};
    start_record(&file, "FBXHeaderExtension", "");
    start_record(&file, "FBXVersion", "I", 7400);
    end_records(&file, 1);
    start_record(&file, "GlobalSettings", "");
    start_record(&file, "Properties70", "");
    start_record(&file, "P", "SSSSD", "UnitScaleFactor", "double", "Number", "", 100.0);
    end_records(&file, 2);
    start_record(&file, "Objects", "");
    start_record(&file, "Geometry", "LSS", 1, "shape", "Mesh");
    start_record(&file, "Vertices", "d", (double[]){0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3});
    end_records(&file, 0);
    start_record(&file, "PolygonVertexIndex", "i",
                 (int32_t[]){0, 2, ~1, 0, 1, ~3, 0, 3, ~2, 1, 2, ~3});
    end_records(&file, 1);
    start_record(&file, "Model", "LSS", 2, "solid", "Mesh");
    start_record(&file, "Version", "I", 232);
    end_records(&file, 2);
    start_record(&file, "Connections", "");
    start_record(&file, "C", "SLL", "OO", 2, 0);
    end_records(&file, 0);
    start_record(&file, "C", "SLL", "OO", 1, 2);
    end_records(&file, 1);
    test_write_bytes(name, file.bytes, file.size + 13);
}

const char *const *test_mesh_samples(void) {
    static const char *const names[] = {"solid.obj",  "text.stl",   "text.ply",   "strips.ply",
                                        "solid.gltf", "text.fbx",   "binary.STL", "binary.ply",
                                        "solid.glb",  "binary.fbx", NULL};
    test_write("solid.obj",
               "# a solid\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nvt 0 0\nvt 1 0.5\nvn 0 0 1\n"
               "f 1/1 3/2 2/1\nf 1//1 2//1 4//1\nf -4/-1/1 -1/1/1 -2/1/1\nf 2 3 4\n");
    test_run_ok(TEST_WORDS("assimp", "export", "solid.obj", "text.stl", "-fstl"));
    test_run_ok(TEST_WORDS("assimp", "export", "solid.obj", "binary.STL", "-fstlb"));
    test_write("text.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
               "property float z\nelement face 4\nproperty list uchar int vertex_index\n"
               "property list uchar float texcoord\nend_header\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n"
               "3 0 2 1 6 0 0 1 0 0 1\n3 0 1 3 0\n3 0 3 2 0\n3 1 2 3 0\n");
    test_write("strips.ply",
               "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
               "property float z\nelement tristrips 1\nproperty list int int vertex_indices\n"
               "end_header\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n9 0 2 1 3 0 -1 0 3 2\n");
    test_write_gltf("solid.gltf", "{'mesh': 0}", "");
    test_run_ok(TEST_WORDS("assimp", "export", "solid.gltf", "binary.ply", "-fplyb"));
    test_run_ok(TEST_WORDS("assimp", "export", "solid.gltf", "solid.glb", "-fglb2"));
    test_write_fbx("text.fbx", "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n", "");
    write_binary_fbx("binary.fbx");
    return names;
}
