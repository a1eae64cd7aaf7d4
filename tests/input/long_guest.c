/** Every kind of field as a guest in a caller's shader, against the renderer's depths. */
#include "support/testing.h"

#include "fieldwork/fieldwork.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <stdio.h>

enum {
    SIDE = 16,
    PASSES = 64,
};

/** The rays of an orthographic camera on the Z axis. Each pass goes on with those unfinished. */
static const char marcher[] =
    "layout(local_size_x = 1) in;\n"
    "layout(std430, binding = 0) buffer Rays { vec2 rays[16][16]; };\n"
    "layout(location = 0) uniform float size;\n"
    "void main() {\n"
    "    uvec2 at = gl_GlobalInvocationID.xy;\n"
    "    vec2 ray = rays[at.y][at.x];\n"
    "    vec2 across = (vec2(at) - 7.5) / vec2(16.0, -16.0);\n"
    "    if (int(ray.y) == fw_GUEST_UNFINISHED) {\n"
    "        ray.y = float(fw_guest_march(size * vec3(across, 1.0), vec3(0.0, 0.0, -1.0), "
    "ray.x));\n"
    "    }\n"
    "    rays[at.y][at.x] = int(ray.y) == fw_GUEST_MISS ? vec2(-1.0, ray.y) : ray;\n"
    "}\n";

static void march(const fw_guest *guest, double size, float rays[SIDE * SIDE][2]) {
    const char *texts[] = {"#version 430 core\n", fw_guest_glsl(guest), marcher};
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, texts);
    char log[2048] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    glUseProgram(program);
    assert_that(glGetError() == GL_NO_ERROR, "%s", log);
    glUniform1f(0, (float)size);
    fw_error error;
    assert_ok(fw_guest_bind(guest, &error), error);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(float[SIDE * SIDE][2]), rays, GL_DYNAMIC_READ);
    for (int pass = 0; pass < PASSES; pass++) {
        glDispatchCompute(SIDE, SIDE, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(float[SIDE * SIDE][2]), rays);
    glDeleteBuffers(1, &buffer);
    glUseProgram(0);
    glDeleteProgram(program);
}

static void compare(fw_gpu *gpu, const char *script) {
    fw_error error;
    fw_input *input = fw_input_open(test_write("scene.lua", script), NULL, &error);
    assert_ok(input, error);
    fw_field *field = fw_input_field(input);
    const double size = 4;
    const fw_render_params view = {
        SIDE, SIDE, .pass = FW_PASS_DEPTH,
        .camera = {.eye = {0, 0, size}, .orthographic = true, .height = size}};
    fw_renderer *renderer = fw_renderer_create(gpu, field, &error);
    fw_image *depths = renderer ? fw_renderer_render(renderer, &view, &error) : NULL;
    fw_guest *guest = depths ? fw_guest_create(gpu, field, NULL, &error) : NULL;
    assert_ok(guest, error);
    float rays[SIDE * SIDE][2] = {0};
    march(guest, size, rays);
    int hits = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        double depth = isinf(depths->pixels[i]) ? -1 : depths->pixels[i];
        assert_that(fabs(rays[i][0] - depth) < 5e-3, "%s: ray %d ends at %g, not %g", script, i,
                    rays[i][0], depth);
        hits += depth > 0;
    }
    assert_that(hits >= 8, "%s: only %d rays hit", script, hits);
    fw_guest_destroy(guest);
    fw_image_destroy(depths);
    fw_renderer_destroy(renderer);
    fw_input_destroy(input);
}

static void guests_have_the_renderers_depths(void **state) {
    (void)state;
    test_write("a.obj", "v 0 0 1\nv 1.3 0 0\nv 0 1.4 0\nv -1.1 -1.2 0\n"
                        "f 1 2 3\nf 1 3 4\nf 1 4 2\nf 4 3 2\n");
    test_write("a.asc",
               "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.9\n0 1 0\n1 1.5 1\n");
    const char *const scripts[] = {
        "return mesh{ file = 'a.obj' }",
        "return heightmap{ file = 'a.asc' }",
        "return union{ mesh{ file = 'a.obj' }, box{ center = {1, -1, 0} },\n"
        "              blobs{ points = points{ position = {{-1, 1, 0}} }, radius = 0.7 } }",
        "return smooth_union{ blend = 0.3, mesh{ file = 'a.obj' }, torus{} }",
        "return box{ size = {1, 3, 1} }:twist{ angle = 20 }:material{ preset = 'gold' }",
        "local all = {} for i = 1, 100 do\n"
        "  all[i] = sphere{ center = {math.sin(i), math.cos(3 * i), i / 100}, radius = 0.2 } end\n"
        "all.blend = 0.1 return smooth_union(all)",
        "return instances{ sphere{ radius = 0.6 },\n"
        "                  points = points{ position = {{-1, 0, 0}, {1, 1, 0}} } }",
        "return glsl{ code = 'float field(vec3 p) { return length(p) - 1.2; }',\n"
        "             bounds = {{-2, -2, -2}, {2, 2, 2}} }",
        "return text{ 'B', size = 3 }:extrude{ 0.5 }",
    };
    test_gpu();
    fw_error error;
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.load = eglGetProcAddress}, &error);
    assert_ok(gpu, error);
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        compare(gpu, scripts[i]);
    }
    fw_gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(guests_have_the_renderers_depths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
