/** Small jobs that between them run every command, and write every kind of output. */
#include "app/faults/sweep.h"

#include "fieldwork/io.h"

#define SMALL "--size", "16x12", "--samples", "1"
#define FLAT "render", "flat.frag", "--size", "16x12"
#define WOOD "place", "wood.lua", "-o", "out/wood.csv", "--layers", "out/layers"
#define SLABS "bake", "solid.obj", "--size", "8", "-o", "out/a.nrrd"

static const faulty_job jobs[] = {
    {"table", TEST_WORDS("place", "trio.csv", "-o", "out/a.csv", "--stats", "out/stats.json")},
    {"sidecar", TEST_WORDS("bake", "solid.obj", "--size", "8", "-o", "out/a.npy")},
    {"layers", TEST_WORDS(WOOD)},
    {"batch", TEST_WORDS("bake", "solid.obj", "other.obj", "--size", "8", "-o", "out/{name}.ktx2"),
     .many = true, .resumes = true},
    {"gltf", TEST_WORDS("place", "rows.lua", "-o", "out/a.gltf", "--preset", "preset.json")},
    {"usd", TEST_WORDS("place", "rows.lua", "-o", "out/a.usda", "--target", "blender")},
    {"ply", TEST_WORDS("place", "points.json", "-o", "out/a.ply")},
    {"atlas",
     TEST_WORDS("bake", "solid.obj", "--size", "8", "--target", "unreal", "-o", "out/a.exr")},
    {"terrain", TEST_WORDS("terrain", "ramp.png", "--mask", "flow", "-o", "out/a.tif")},
    {"signed", TEST_WORDS("bake", "ramp.png", "--mode", "signed", "-o", "out/a.png")},
    {"relief", TEST_WORDS("bake", "ramp.exr", "-o", "out/a.exr")},
    {"export", TEST_WORDS("export", "shapes.lua", "-o", "out/a.glsl")},
    {"info", TEST_WORDS("info", "sign.lua", "--stats", "out/stats.json")},
    {"slabs", TEST_WORDS(SLABS, "--resume"), .resumes = true},
    {"merged volume", TEST_WORDS("merge", "out/a.nrrd"), .shards = TEST_WORDS(SLABS)},
    {"merged biome", TEST_WORDS("merge", "out/parts", "-o", "out/wood.csv"),
     .shards = TEST_WORDS(WOOD, "--parts", "out/parts")},
    {"shard", TEST_WORDS(WOOD, "--parts", "out/parts", "--shard", "0/2"), .many = true,
     .resumes = true},
    {"frames", TEST_WORDS(FLAT, "--frames", "0:2", "-o", "out/f_##.png"), .many = true,
     .resumes = true},
    {"video", TEST_WORDS(FLAT, "--frames", "0:2", "-o", "out/a.gif", "--resume"), .resumes = true},
    {"mp4", TEST_WORDS(FLAT, "--frames", "0:2", "-o", "out/a.mp4")},
    {"mov", TEST_WORDS(FLAT, "--frames", "0:2", "-o", "out/a.mov")},
    {"vdb", TEST_WORDS("bake", "solid.obj", "--size", "8", "-o", "out/a.vdb")},
    {"merged picture", TEST_WORDS("merge", "out/a.png"),
     .shards = TEST_WORDS(FLAT, "-o", "out/a.png")},
    {"query",
     TEST_WORDS("query", "ramp.tif", "--points", "trio.csv", "--op", "drop", "-o", "out/a.tsv")},
    {"passes",
     TEST_WORDS("render", "trio.csv", SMALL, "--pass", "beauty,depth", "-o", "out/a.exr")},
    {"mesh", TEST_WORDS("bake", "shapes.lua", "--size", "8", "-o", "out/a.glb")},
    {"volume", TEST_WORDS("bake", "field.glsl", "--size", "8", "-o", "out/a.dds")},
    {"simulation",
     TEST_WORDS("sim", "drops.lua", "--frames", "0:2", "--cache", "out/cache", "-o",
                "out/f_##.csv"),
     .many = true, .resumes = true},
};

const faulty_job *faulty_job_at(size_t index) {
    return index < sizeof jobs / sizeof *jobs ? &jobs[index] : NULL;
}

const faulty_job *faulty_job_named(const char *name) {
    size_t index = 0;
    while (faulty_job_at(index) && strcmp(jobs[index].name, name) != 0) {
        index++;
    }
    assert_that(faulty_job_at(index), "there is no job \"%s\"", name);
    return &jobs[index];
}

#define TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"

static void write_scripts(void) {
    test_write("wood.lua",
               "local land = terrain{ size = 40, height = 4, samples = 9 }\n"
               "return biome{ land, ground = '#0000ff',\n"
               "  species{ 'fir', priority = 1, radius = 6, raise = 1, publish = 'shade' },\n"
               "  species{ 'fern', radius = 3,\n"
               "    viability = land:mask('published', { name = 'shade' }) } }");
    test_write("rows.lua",
               "local t = read_points('trio.csv'):add('asset', { 'solid.obj', 'fir' })\n"
               "t = t:set('scale', t:get('position.x') * param('k', 1) + 2)\n"
               "return merge(t, t:pick('0:2')):partition('asset')");
    test_write("shapes.lua",
               "return smooth_union{ blend = 0.2, sphere{ radius = 1 },\n"
               "  box{ size = { 3, 0.5, 1 } }:rotate{ axis = { 0, 1, 0 }, angle = 15 } }");
    test_write("sign.lua", "return union{ text{ text = 'A' }:extrude{ depth = 1 },\n"
                           "  mesh{ file = 'solid.obj' }, heightmap{ file = 'ramp.png' } }");
    test_write("drops.lua", "return simulation{ emit_point{ rate = 100 }, gravity() }");
    test_write("flat.frag", "void mainImage(out vec4 c, in vec2 p) {\n"
                            "  c = vec4(p / iResolution.xy, iTime, 1.0);\n}\n");
    test_write("field.glsl", "float field(vec3 p) { return length(p) - 1.0; }\n");
}

int write_faulty_inputs(void **state) {
    write_scripts();
    test_write("solid.obj", "v 0 0 1\n" TETRAHEDRON);
    test_write("other.obj", "v 0 0 2\n" TETRAHEDRON);
    test_write("preset.json", "{\"parameters\": {\"k\": 3}}");
    test_write("points.json", "[{\"x\": 1, \"y\": 2, \"z\": 3, \"kind\": \"oak\"}]");
    int failed = write_inputs(state);
    fw_image *ramp = read_image("ramp.png");
    failed |= !fw_image_write(ramp, test_path("ramp.exr"), NULL, NULL) ||
              !fw_image_write(ramp, test_path("ramp.tif"), NULL, NULL);
    fw_image_destroy(ramp);
    return failed;
}
