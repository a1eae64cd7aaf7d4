/** Fields in a caller's own shaders. The test's context stands for the caller's. */
#include "support/testing.h"

#include "base/text.h"
#include "fieldwork/gl_state.h"
#include "fieldwork/guest.h"
#include "fieldwork/render.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <stdio.h>

enum {
    RAYS = 16,
    FIRST_UNIT = 5,
    MAX_FACTS = 2048,
};

/** Far enough out that a float could not hold it to a centimetre. */
static const double far_away[3] = {500000, 0, 5000000};

static fw_gpu *gpu;
static fw_error error;

/** It declares names that the field's own GLSL has, too. Ray i goes along -Z at x = i / 20. */
static const char marcher[] =
    "layout(local_size_x = 16) in;\n"
    "layout(std430, binding = 0) buffer Out { vec4 found[][2]; };\n"
    "struct Ray { vec3 from; };\n"
    "uniform float root = 4.0;\n"
    "#define RAY_HIT 7\n"
    "void main() {\n"
    "    uint i = gl_GlobalInvocationID.x;\n"
    "    Ray ray = Ray(vec3(float(i) / 20.0, 0.0, root));\n"
    "    float t = 0.0, other_t = 0.0;\n"
    "    vec3 down = vec3(0.0, 0.0, -1.0), normal, colour;\n"
    "    bool hit = fw_guest_march(ray.from, down, t) == fw_GUEST_HIT;\n"
    "    fw_guest_surface(ray.from + t * down, normal, colour);\n"
    "    found[i][0] = vec4(hit ? t : -1.0, normal.x, colour.r,\n"
    "                       fw_guest_value(vec3(ray.from.x + 2.0, 0.0, 0.0)));\n"
    "    hit = other_guest_march(ray.from, down, other_t) == other_GUEST_HIT;\n"
    "    found[i][1] = vec4(hit ? other_t : -1.0);\n"
    "}\n";

static int share_context(void **state) {
    (void)state;
    test_gpu();
    gpu = fw_gpu_create(&(fw_gpu_params){.load = eglGetProcAddress}, &error);
    return gpu ? 0 : -1;
}

static int release_context(void **state) {
    (void)state;
    fw_gpu_destroy(gpu);
    return 0;
}

/** A red ball, as a leaf of data, which takes compute passes and textures to upload. */
static fw_field *ball(const double centre[3], double radius) {
    fw_table *points = fw_table_create(1, &error);
    for (int axis = 0; axis < 3; axis++) {
        const char name[] = {(char)('x' + axis), '\0'};
        *fw_table_set_numbers(points, name, FW_COLUMN_FLOAT64, &error) = centre[axis];
    }
    const fw_arg args[] = {{"points", {FW_TYPE_TABLE, .table = points}},
                           {"radius", {FW_TYPE_NUMBER, .number = radius}},
                           {"colour", {FW_TYPE_COLOUR, .vector = {1, 0, 0}}},
                           {0}};
    fw_field *field = fw_field_create("blobs", args, NULL, &error);
    assert_ok(field, error);
    fw_table_destroy(points);
    return field;
}

/** As the library does with its own programs, so that glslangValidator sees this one too. */
static void dump(const char *text) {
    const char *folder = getenv("FIELDWORK_DUMP_SHADERS");
    if (folder && *folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/guest.comp", folder);
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fputs(text, file);
        fclose(file);
    }
}

static GLuint link_marcher(const fw_guest *first, const fw_guest *second) {
    fw_text text = {0};
    fw_text_printf(&text, "#version 430 core\n%s%s%s", fw_guest_glsl(first), fw_guest_glsl(second),
                   marcher);
    const char *whole = fw_text_string(&text);
    dump(whole);
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &whole);
    fw_text_clear(&text);
    GLint linked = 0;
    char log[2048] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    assert_that(linked, "%s", log);
    return program;
}

static fw_guest *invite(fw_field *field, const fw_guest_params *params) {
    assert_ok(field, error);
    fw_guest *guest = fw_guest_create(gpu, field, params, &error);
    assert_ok(guest, error);
    fw_field_destroy(field);
    return guest;
}

static void two_guests_in_one_shader_give_their_closed_forms(void **state) {
    (void)state;
    fw_guest *round =
        invite(ball(far_away, 2), &(fw_guest_params){{far_away[0], far_away[1], far_away[2]},
                                                     .band = 1,
                                                     .first_texture_unit = FIRST_UNIT});
    const fw_guest_params other = {
        .prefix = "other_", .first_texture_unit = FIRST_UNIT + fw_guest_texture_units(round)};
    GLuint program = 0;
    GLuint buffer = 0;
    float found[RAYS][2][4];
    glGenBuffers(1, &buffer);
    // The second box has other numbers, and uses the program of the first.
    for (int depth = 1; depth <= 3; depth += 2) {
        const fw_arg size[] = {{"size", {FW_TYPE_VECTOR, .vector = {0.85, 1, depth}}}, {0}};
        fw_guest *box = invite(fw_field_create("box", size, NULL, &error), &other);
        program = program ? program : link_marcher(round, box);
        glUseProgram(program);
        glActiveTexture(GL_TEXTURE2);
        assert_ok(fw_guest_bind(round, &error) && fw_guest_bind(box, &error), error);
        GLint active = 0;
        glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
        assert_int_equal(active, GL_TEXTURE2);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof found, NULL, GL_DYNAMIC_READ);
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof found, found);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        for (int i = 0; i < RAYS; i++) {
            double x = i / 20.0;
            assert_near(found[i][0][0], 4 - sqrt(4 - x * x), 1e-3);
            assert_near(found[i][0][1], x / 2, 1e-3);
            assert_near(found[i][0][2], 1, 1e-3);
            assert_near(found[i][0][3], x, 1e-4);
            assert_near(found[i][1][0], x < 0.425 ? 4 - depth / 2.0 : -1, 1e-3);
        }
        fw_guest_destroy(box);
    }
    fw_guest_destroy(round);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteBuffers(1, &buffer);
}

/** Each of these alone would spoil the library's passes, or be lost in them. */
static void set_awkward_state(void) {
    GLuint names[3];
    glGenBuffers(1, &names[0]);
    const GLenum targets[] = {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_COPY_READ_BUFFER,
                              GL_COPY_WRITE_BUFFER};
    for (size_t i = 0; i < 4; i++) {
        glBindBuffer(targets[i], names[0]);
    }
    glBufferData(GL_COPY_WRITE_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, names[0], 256, 512);
    glGenTextures(1, &names[1]);
    glGenSamplers(1, &names[2]);
    for (GLuint unit = 0; unit < 4; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, names[1]);
        glBindSampler(unit, names[2]);
    }
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, 4, 4);
    glBindImageTexture(0, names[1], 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_RASTERIZER_DISCARD);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glScissor(1, 1, 1, 1);
    glViewport(1, 2, 3, 4);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    glPixelStorei(GL_PACK_SKIP_ROWS, 2);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/** The clock, and the free memory as AMD's and NVIDIA's extensions give it. */
static bool changes_by_itself(GLenum name) {
    return name == GL_TIMESTAMP || (name >= 0x87fb && name <= 0x87fd) ||
           (name >= 0x9047 && name <= 0x904b);
}

/** Asks for every piece of state that GL has a number for, and so needs no list of its own. */
static size_t survey(GLint facts[MAX_FACTS][4]) {
    size_t count = 0;
    glDisable(GL_DEBUG_OUTPUT);
    for (GLenum name = 0; name < 0x9400; name++) {
        GLint value[1024] = {0};
        glGetIntegerv(name, value);
        if (glGetError() == GL_NO_ERROR && !changes_by_itself(name)) {
            assert_true(count < MAX_FACTS);
            memcpy(facts[count++], (GLint[]){(GLint)name, value[0], value[1], value[2]}, 16);
        }
    }
    const GLenum numbered[] = {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_ACCESS,
                               GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_SIZE};
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < 8; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        facts[count][0] = GL_TEXTURE0;
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &facts[count][1]);
        glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &facts[count][2]);
        glGetIntegerv(GL_SAMPLER_BINDING, &facts[count++][3]);
        for (int i = 0; i < 4; i++) {
            glGetIntegeri_v(numbered[i], unit, &facts[count][i]);
        }
        count++;
    }
    glActiveTexture((GLenum)active);
    return count;
}

static void assert_state_is(GLint before[MAX_FACTS][4], size_t count) {
    static GLint now[MAX_FACTS][4];
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(survey(now), count);
    for (size_t i = 0; i < count; i++) {
        assert_that(memcmp(now[i], before[i], sizeof now[i]) == 0, "state 0x%x has changed",
                    before[i][0]);
    }
}

static void the_callers_state_neither_matters_nor_changes(void **state) {
    (void)state;
    static GLint before[MAX_FACTS][4];
    fw_gl_state *plain = fw_gl_state_save(eglGetProcAddress, &error);
    set_awkward_state();
    size_t count = survey(before);
    assert_true(count > 300);
    fw_guest_destroy(invite(ball((double[3]){0}, 2), NULL));
    assert_state_is(before, count);

    fw_gl_state *saved = fw_gl_state_save(eglGetProcAddress, &error);
    assert_ok(saved, error);
    fw_field *field = ball((double[3]){0}, 2);
    fw_renderer *renderer = fw_renderer_create(gpu, field, &error);
    const fw_render_params view = {9, 9, .pass = FW_PASS_DEPTH, .camera.eye = {0, 0, 10}};
    fw_image *depth = fw_renderer_render(renderer, &view, &error);
    assert_ok(depth, error);
    assert_near(depth->pixels[4 * 9 + 4], 8, 1e-3);
    assert_true(isinf(depth->pixels[0]));
    fw_image_destroy(depth);
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
    fw_gl_state_restore(saved);
    assert_state_is(before, count);
    fw_gl_state_restore(plain);
}

static void misuse_is_named(void **state) {
    (void)state;
    fw_field *field = fw_field_create("sphere", NULL, NULL, &error);
    const struct {
        fw_guest_params params;
        const char *message;
    } cases[] = {
        {{.prefix = ""}, "prefix"},
        {{.prefix = "a b"}, "prefix"},
        {{.prefix = "gl_"}, "prefix"},
        {{.band = -1}, "band"},
        {{.origin = {NAN}}, "origin"},
        {{.first_texture_unit = -1}, "first_texture_unit"},
        {{.first_texture_unit = INT32_MAX}, "first_texture_unit"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(fw_guest_create(gpu, field, &cases[i].params, &error));
        assert_int_equal(error.status, FW_ERROR_USAGE);
        assert_contains(error.message, cases[i].message);
    }
    glEnable(GL_NONE);
    assert_null(fw_guest_create(gpu, field, NULL, &error));
    assert_contains(error.message, "0x500 was pending");
    assert_null(fw_gl_state_save(NULL, &error));

    fw_guest *guest = invite(field, NULL);
    glUseProgram(0);
    assert_false(fw_guest_bind(guest, &error));
    assert_contains(error.message, "no program is in use");
    fw_guest_destroy(guest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_guests_in_one_shader_give_their_closed_forms),
        cmocka_unit_test(the_callers_state_neither_matters_nor_changes),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, share_context, release_context);
}
