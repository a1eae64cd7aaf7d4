/* Marches a field in a context, a shader and a framebuffer that are all this program's own, and
 * compares each pixel's depth with the closed form. A window's context would serve the same. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <fieldwork/fieldwork.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 64
};

static const char vertex_code[] =
    "out vec2 place;\n"
    "void main() {\n"
    "    place = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);\n"
    "    gl_Position = vec4(place, 0.0, 1.0);\n"
    "}\n";

static const char fragment_code[] =
    "in vec2 place;\n"
    "uniform vec3 eye;\n"
    "out float depth;\n"
    "void main() {\n"
    "    float t = 0.0;\n"
    "    int status = fw_guest_march(eye, normalize(vec3(place, -2.0)), t);\n"
    "    depth = status == fw_GUEST_HIT ? t : -1.0;\n"
    "}\n";

static void require(bool holds, const char *message) {
    if (!holds) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void open_context(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "EGL cannot start");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, NULL, NULL, context), "there is no OpenGL 4.3");
}

static void bind_target(void) {
    GLuint framebuffer, pixels, vertex_array;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_R32F, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glViewport(0, 0, SIDE, SIDE);
}

static void attach(GLuint program, GLenum stage, const char *field, const char *code) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 430 core\n", field, code}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    require(compiled, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/** A ball of radius 1 at the origin, seen from (0, 0, 3). */
static double true_depth(int column, int row) {
    double x = (2.0 * column + 1) / SIDE - 1;
    double y = (2.0 * row + 1) / SIDE - 1;
    double to_nearest = 3 * 2 / sqrt(x * x + y * y + 2 * 2);
    double half_chord_squared = to_nearest * to_nearest - (3 * 3 - 1);
    return half_chord_squared > 0 ? to_nearest - sqrt(half_chord_squared) : -1;
}

int main(void) {
    open_context();
    bind_target();

    fw_error error;
    fw_gl_state *state = fw_gl_state_save(eglGetProcAddress, &error);
    fw_gpu *gpu = state ? fw_gpu_create(&(fw_gpu_params){.load = eglGetProcAddress}, &error) : NULL;
    fw_gl_state_restore(state);
    const fw_arg radius[] = {{"radius", {FW_TYPE_NUMBER, .number = 1}}, {0}};
    fw_field *field = gpu ? fw_field_create("sphere", radius, NULL, &error) : NULL;
    fw_guest *guest = field ? fw_guest_create(gpu, field, NULL, &error) : NULL;
    require(guest, error.message);

    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", vertex_code);
    attach(program, GL_FRAGMENT_SHADER, fw_guest_glsl(guest), fragment_code);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "eye"), 0, 0, 3);
    require(fw_guest_bind(guest, &error), error.message);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    static float depths[SIDE][SIDE];
    glReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_FLOAT, depths);
    double worst = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double off = fabs(depths[row][column] - true_depth(column, row));
            worst = isnan(off) ? INFINITY : fmax(worst, off);
        }
    }
    printf("The worst of %d depths is off by %.2g\n", SIDE * SIDE, worst);

    fw_guest_destroy(guest);
    fw_field_destroy(field);
    fw_gpu_destroy(gpu);
    return worst < 1e-3 ? 0 : 1;
}
