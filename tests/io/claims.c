#include "io/claims.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/testing.h"

#include <stdio.h>
#include <zlib.h>

#define PAST "past the limit"
#define CUT "cut off"

typedef void checker(test_claim claim);
typedef const uint64_t numbers[];

#define PUT(file, bytes) fw_text_append(file, bytes, sizeof(bytes) - 1)
/** Each number takes `width` bytes, the lowest first; or the highest, if that is negative. */
#define PUT_NUMBERS(file, width, ...)                                                              \
    put_numbers(file, width, (numbers){__VA_ARGS__}, FW_COUNT_OF(((numbers){__VA_ARGS__})))

static void put_numbers(fw_text *file, int width, const uint64_t *values, size_t count) {
    size_t bytes = (size_t)abs(width);
    for (size_t i = 0; i < count; i++) {
        char parts[sizeof *values];
        uint64_t rest = values[i];
        for (size_t byte = 0; byte < bytes; byte++, rest >>= 8) {
            parts[width > 0 ? byte : bytes - 1 - byte] = (char)rest;
        }
        fw_text_append(file, parts, bytes);
    }
}

static void pad(fw_text *file, size_t length) {
    while (file->length < length) {
        PUT(file, "\0");
    }
}

static void offer(checker *check, fw_text *file, test_claim claim) {
    test_write_bytes(claim.name, file->bytes, file->length);
    fw_text_clear(file);
    check(claim);
}

/* Each of these takes the sides of an image or a volume, or a count of rows first. */

static void png(fw_text *file, numbers size) {
    PUT(file, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    PUT_NUMBERS(file, -4, size[0], size[1]);
    PUT(file, "\x10\0\0\0\0");
    PUT_NUMBERS(file, -4, crc32(0, (const Bytef *)file->bytes + 12, 17), 100);
    PUT(file, "IDAT\x78\x9c");
}

static void jpeg(fw_text *file, numbers size) {
    PUT(file, "\xff\xd8\xff\xc0\0\x0b\x08");
    PUT_NUMBERS(file, -2, size[1], size[0]);
    PUT(file, "\1\1\x11\0\xff\xda\0\x08\1\1\0\0\x3f\0data");
}

/** One strip of 16-bit samples, which says that it is the 40 bytes after the directory. */
static void tiff_of(fw_text *file, numbers size, uint64_t compression, uint64_t channels) {
    const uint64_t tags[][2] = {{256, size[0]}, {257, size[1]}, {258, 16},       {259, compression},
                                {262, 1},       {273, 110},     {277, channels}, {279, 40}};
    PUT(file, "II*\0\x08\0\0\0\x08\0");
    for (size_t i = 0; i < FW_COUNT_OF(tags); i++) {
        PUT_NUMBERS(file, 2, tags[i][0], 4);
        PUT_NUMBERS(file, 4, 1, tags[i][1]);
    }
    pad(file, 150);
}

static void plain_tiff(fw_text *file, numbers size) {
    tiff_of(file, size, 1, 1);
}

static void lzw_tiff(fw_text *file, numbers size) {
    tiff_of(file, size, 5, 1);
}

static void deflate_tiff(fw_text *file, numbers size) {
    tiff_of(file, size, 8, 1);
}

/** Zstandard has no useful greatest ratio, so only the missing end of the strip tells. */
static void zstd_tiff(fw_text *file, numbers size) {
    tiff_of(file, size, 50000, 1);
    file->length -= 20;
}

/** Its table of chunks is whole, and they are all missing. */
static void exr_of(fw_text *file, numbers size, size_t channels) {
    PUT(file, "v/1\1\2\0\0\0channels\0chlist\0");
    PUT_NUMBERS(file, 4, 21 * channels + 1);
    for (size_t i = 0; i < channels; i++) {
        fw_text_printf(file, "%04zu", i);
        PUT(file, "\0\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0");
    }
    PUT(file, "\0compression\0compression\0\1\0\0\0\3dataWindow\0box2i\0");
    PUT_NUMBERS(file, 4, 16, 0, 0, size[0] - 1, size[1] - 1);
    PUT(file, "\0");
    for (uint64_t chunk = 0; chunk < FW_MIN((size[1] + 15) / 16, 4096); chunk++) {
        PUT_NUMBERS(file, 8, 100000 * (chunk + 1));
    }
}

static void exr(fw_text *file, numbers size) {
    exr_of(file, size, 1);
}

static void hdr(fw_text *file, numbers size) {
    fw_text_printf(file, "#?RADIANCE\n\n-Y %lu +X %lu\n\2\2", size[1], size[0]);
}

static void asc(fw_text *file, numbers size) {
    fw_text_printf(file, "ncols %lu\nnrows %lu\ncellsize 1\n1 2 3\n", size[0], size[1]);
}

static void npy(fw_text *file, numbers size) {
    PUT(file, "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': (");
    for (int axis = size[2] > 0 ? 2 : 1; axis >= 0; axis--) {
        fw_text_printf(file, "%lu, ", size[axis]);
    }
    fw_text_printf(file, "%-*s\ndata", (int)(127 - file->length), ")}");
}

static void nrrd(fw_text *file, numbers size) {
    fw_text_printf(file,
                   "NRRD0004\ntype: float\ndimension: 3\nsizes: %lu %lu %lu\nendian: little\n"
                   "encoding: gzip\n\n\x1f\x8b",
                   size[0], size[1], size[2]);
}

static void ktx2(fw_text *file, numbers size) {
    PUT(file, "\xabKTX 20\xbb\r\n\x1a\n");
    PUT_NUMBERS(file, 4, 100, 4, size[0], size[1], size[2], 0, 1, 1, 0);
    pad(file, 80);
    PUT_NUMBERS(file, 8, 104, 4 * size[0] * size[1] * size[2], 0, 0);
}

static void dds(fw_text *file, numbers size) {
    PUT(file, "DDS ");
    PUT_NUMBERS(file, 4, 124, 0, size[1], size[0], 0, size[2]);
    pad(file, 84);
    PUT_NUMBERS(file, 4, 114, 0, 0, 0, 0, 0, 0, 0x200000);
    pad(file, 140);
}

static void vf(fw_text *file, numbers size) {
    PUT(file, "VF_F");
    PUT_NUMBERS(file, 2, size[0], size[1], size[2], 0, 0);
}

#define PLY_VERTICES                                                                               \
    "ply\nformat binary_little_endian 1.0\nelement vertex %lu\nproperty float x\n"                 \
    "property float y\nproperty float z\n"
#define PLY_FACES "element face %lu\nproperty list uchar int vertex_indices\n"

static void ply_points(fw_text *file, numbers rows) {
    fw_text_printf(file, PLY_VERTICES "end_header\ndata", rows[0]);
}

static void ply_faces(fw_text *file, numbers rows) {
    fw_text_printf(file, PLY_VERTICES PLY_FACES "end_header\ndata", 3UL, rows[0]);
}

static void ply_vertices(fw_text *file, numbers rows) {
    fw_text_printf(file, PLY_VERTICES PLY_FACES "end_header\ndata", 3 * rows[0], 1UL);
}

static void vtk(fw_text *file, numbers rows) {
    fw_text_printf(file, "# vtk DataFile Version 3.0\n\nBINARY\nDATASET POLYDATA\n");
    fw_text_printf(file, "POINTS %lu float\ndata", rows[0]);
}

/** Its spaces keep the zeros of a lengthened file out of the start, which has to be text. */
static void xyz(fw_text *file, numbers rows) {
    fw_text_printf(file, "%lu\nwater\nO 0 0 0%70000s", rows[0], "\n");
}

static void stl(fw_text *file, numbers rows) {
    pad(file, 80);
    PUT_NUMBERS(file, 4, rows[0], 0, 0, 0);
}

typedef struct format {
    const char *name;
    void (*write)(fw_text *file, numbers size);
    const char *short_words; /**< Default: CUT. */
} format;

static void try_sizes(checker *check, const format *formats, numbers inside, numbers past) {
    for (const format *each = formats; each->name; each++) {
        fw_text file = {0};
        each->write(&file, past);
        offer(check, &file, (test_claim){each->name, PAST, true});
        each->write(&file, inside);
        offer(check, &file, (test_claim){each->name, each->short_words ? each->short_words : CUT});
    }
}

static void try_stated_sizes(checker *check) {
    static const format images[] = {{"a.jpg", jpeg},
                                    {"a.png", png},
                                    {"plain.tif", plain_tiff},
                                    {"lzw.tif", lzw_tiff},
                                    {"zstd.tif", zstd_tiff},
                                    {"deflate.tif", deflate_tiff},
                                    {"a.exr", exr},
                                    {"a.hdr", hdr},
                                    {"a.asc", asc, "fewer heights"},
                                    {"flat.npy", npy},
                                    {0}};
    static const format volumes[] = {{"a.npy", npy}, {"a.nrrd", nrrd}, {"a.ktx2", ktx2},
                                     {"a.dds", dds}, {"a.vf", vf},     {0}};
    static const format rows[] = {{"points.ply", ply_points},
                                  {"faces.ply", ply_faces},
                                  {"vertices.ply", ply_vertices},
                                  {"a.vtk", vtk},
                                  {"a.xyz", xyz},
                                  {"a.stl", stl},
                                  {0}};
    try_sizes(check, images, (numbers){32768, 32768, 0}, (numbers){32768, 32769, 0});
    // A JPEG cannot state so long a side.
    try_sizes(check, images + 1, (numbers){1048576, 1024, 0}, (numbers){1048577, 1, 0});
    try_sizes(check, volumes, (numbers){1024, 1024, 1024}, (numbers){1024, 1024, 1025});
    try_sizes(check, volumes, (numbers){4096, 4096, 64}, (numbers){4097, 1, 1});
    try_sizes(check, rows, (numbers){100000000}, (numbers){100000001});

    fw_text file = {0};
    tiff_of(&file, (numbers){4096, 4096}, 50000, 257);
    offer(check, &file, (test_claim){"bands.tif", PAST});
    exr_of(&file, (numbers){1048576, 256}, 17);
    offer(check, &file, (test_claim){"layers.exr", PAST, true});
}

static void repeat(fw_text *file, const char *text, size_t times) {
    for (size_t i = 0; i < times; i++) {
        fw_text_append(file, text, strlen(text));
    }
}

static void try_texts(checker *check) {
    static const struct {
        test_claim claim;
        const char *start, *repeated;
        size_t times;
    } texts[] = {
        {{"wide.csv", "4096 columns"}, "x", ",y", 4096},
        {{"wide.ply", PAST}, "ply\nformat ascii 1.0\nelement vertex 1\n", "property int a\n", 4098},
        {{"deep.json", "parsing depth"}, "[", "{\"a\":", 100000},
        {{"rows.json", "nested"}, "[", "{\"x\":", 100000},
        {{"face.obj", "32768 corners"}, "v 0 0 0\nf", " 1", 32769},
        {{"deep.gltf", "nested over 64"}, "{\"extras\":", "[", 300000},
        {{"deep.fbx", "64 deep"}, "; FBX 7.4.0 project file\n", "A: {\n", 100000},
        {{"conditions.glsl", "256"}, "", "#if 1\n", 257},
        {{"brackets.glsl", "256"}, "float field(vec3 p) { return ", "(", 100000},
        {{"itself.glsl", "itself.glsl"}, "", "#include \"itself.glsl\"\n", 2},
        {{"deep.lua", "C"}, "return ", "(", 100000},
    };
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        fw_text file = {0};
        fw_text_printf(&file, "%s", texts[i].start);
        repeat(&file, texts[i].repeated, texts[i].times);
        PUT(&file, "\n");
        offer(check, &file, texts[i].claim);
    }
}

/** Each node has the next as its child, `uses` times over. */
static void gltf_chain(fw_text *file, size_t nodes, size_t uses) {
    PUT(file, "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[");
    for (size_t i = 1; i < nodes; i++) {
        for (size_t use = 0; use < uses; use++) {
            fw_text_printf(file, "%s%zu", use ? "," : "{\"children\":[", i);
        }
        PUT(file, "]},");
    }
    PUT(file, "{}]}");
}

static void try_gltf(checker *check) {
    fw_text file = {0};
    gltf_chain(&file, 1001, 1);
    offer(check, &file, (test_claim){"chain.gltf", "1000 deep", true});
    gltf_chain(&file, 1000, 1);
    offer(check, &file, (test_claim){"chain.gltf", "no faces"});
    fw_text json = {0};
    gltf_chain(&json, 41, 2);
    PUT(&file, "glTF");
    PUT_NUMBERS(&file, 4, 2, 20 + json.length, json.length);
    fw_text_printf(&file, "JSON%s", json.bytes);
    fw_text_clear(&json);
    offer(check, &file, (test_claim){"doubling.glb", "1000000 nodes", true});
    PUT(&file, "{\"accessors\":[{\"bufferView\":0,\"count\":300000001}]}");
    offer(check, &file, (test_claim){"long.gltf", PAST, true});
    PUT(&file, "{\"accessors\":[{\"count\":300000000,\"sparse\":{\"count\":1}}]}");
    offer(check, &file, (test_claim){"sparse.gltf", "sparse accessor"});

    // 4,000 uses of a mesh of 30,000 triangles, whose corners are all one byte.
    pad(&file, 90000);
    test_write_bytes("zeros.bin", file.bytes, file.length);
    fw_text_clear(&file);
    PUT(&file, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
               "\"buffers\":[{\"uri\":\"zeros.bin\",\"byteLength\":90000}],"
               "\"bufferViews\":[{\"buffer\":0,\"byteLength\":90000}],\"accessors\":["
               "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
               "{\"bufferView\":0,\"componentType\":5121,\"count\":90000,\"type\":\"SCALAR\"}],"
               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
               "\"nodes\":[{\"children\":[1");
    repeat(&file, ",1", 3999);
    PUT(&file, "]},{\"mesh\":0}]}");
    offer(check, &file, (test_claim){"crowd.gltf", "120000000 faces"});
}

static void fbx_array(fw_text *file, uint64_t count) {
    PUT(file, "Kaydara FBX Binary  \0\x1a\0");
    PUT_NUMBERS(file, 4, 7400, 65, 1, 17);
    PUT(file, "\x08Verticesd");
    PUT_NUMBERS(file, 4, count, 1, 4, 0);
    pad(file, 100);
}

static void try_fbx(checker *check) {
    fw_text file = {0};
    PUT(&file, "Kaydara FBX Binary  \0\x1a\0");
    PUT_NUMBERS(&file, 4, 7400, 100000, 0, 0, 0, 0);
    pad(&file, 100000);
    PUT_NUMBERS(&file, 4, 100038, 1, 17);
    PUT(&file, "\x08Verticesd");
    PUT_NUMBERS(&file, 4, 900000001, 1, 4, 0);
    offer(check, &file, (test_claim){"late.fbx", PAST, true});
    fbx_array(&file, 900000001);
    offer(check, &file, (test_claim){"array.fbx", PAST, true});
    fbx_array(&file, 900000000);
    offer(check, &file, (test_claim){"array.fbx", CUT});
    PUT(&file, "Kaydara FBX Binary  \0\x1a\0");
    PUT_NUMBERS(&file, 4, 7500);
    for (int depth = 0; depth < 65; depth++) {
        PUT_NUMBERS(&file, 8, 27 + 65 * 26, 0, 0);
        PUT(&file, "\1A");
    }
    offer(check, &file, (test_claim){"nested.fbx", "64 deep", true});
    for (size_t models = 2; models <= 1001; models += 999) {
        PUT(&file, "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n");
        for (size_t i = 1; i <= models; i++) {
            fw_text_printf(&file, "Model: %zu, \"Model::a\", \"Null\" {\n}\n", i);
            fw_text_printf(&file, "C: \"OO\",%zu,%zu\n", i, i - 1);
        }
        fw_text_printf(&file, "%s", models == 2 ? "C: \"OO\",1,2\n" : "");
        offer(check, &file, (test_claim){"chain.fbx", "1000 deep"});
    }
}

void test_each_claim(checker *check) {
    try_stated_sizes(check);
    try_texts(check);
    try_gltf(check);
    try_fbx(check);
}
