/** Times a Shadertoy shader of one pass beside the same text in a bare GL loop, and prints JSON.
 *
 *      bench_toy SHADER.glsl FRAMES
 */
#include "clock.h"
#include "require.h"

#include "fieldwork/toy.h"
#include "gpu/context.h"
#include "io/source.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    RUNS = 21,
};

typedef struct bare_loop {
    const GladGLContext *gl;
    GLuint program, framebuffer;
} bare_loop;

static void add_stage(const bare_loop *bare, GLenum stage, const char *const *parts, int count) {
    GLuint shader = bare->gl->CreateShader(stage);
    bare->gl->ShaderSource(shader, count, parts, NULL);
    bare->gl->CompileShader(shader);
    bare->gl->AttachShader(bare->program, shader);
}

/** It draws in bytes, as a window does. */
static bare_loop make_bare_loop(fw_gpu *gpu, const char *code) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    bare_loop bare = {.gl = gl, .program = gl->CreateProgram()};
    const char *vertex = "#version 430\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1,"
                         " gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    const char *fragment[] = {
        "#version 430\nuniform vec3 iResolution; uniform float iTime; out vec4 result;\n", code,
        "\nvoid main() { mainImage(result, gl_FragCoord.xy); }"};
    add_stage(&bare, GL_VERTEX_SHADER, &vertex, 1);
    add_stage(&bare, GL_FRAGMENT_SHADER, fragment, 3);
    gl->LinkProgram(bare.program);
    GLuint pixels = 0;
    gl->GenRenderbuffers(1, &pixels);
    gl->BindRenderbuffer(GL_RENDERBUFFER, pixels);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    gl->GenFramebuffers(1, &bare.framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, bare.framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    return bare;
}

/** Both loops wait for each frame, or the driver would skip those that the next one covers. */
static double time_bare(const fw_gpu *gpu, const bare_loop *bare, int frames) {
    const GladGLContext *gl = bare->gl;
    double began = now(gpu);
    gl->BindFramebuffer(GL_FRAMEBUFFER, bare->framebuffer);
    gl->Viewport(0, 0, WIDTH, HEIGHT);
    gl->UseProgram(bare->program);
    gl->Uniform3f(gl->GetUniformLocation(bare->program, "iResolution"), WIDTH, HEIGHT, 1);
    GLint time = gl->GetUniformLocation(bare->program, "iTime");
    for (int frame = 0; frame < frames; frame++) {
        gl->Uniform1f(time, (float)(frame / 24.0));
        gl->DrawArrays(GL_TRIANGLES, 0, 3);
        gl->Finish();
    }
    return (now(gpu) - began) / frames;
}

static double time_player(fw_gpu *gpu, fw_toy_player *player, int frames) {
    double began = now(gpu);
    for (int frame = 0; frame < frames; frame++) {
        require(fw_toy_player_step(player, &(fw_toy_moment){.time = frame / 24.0}, &error));
        gpu->gl.Finish();
    }
    return (now(gpu) - began) / frames;
}

/** The share of the two last frames' colours that differ. */
static double share_unlike(const bare_loop *bare, fw_toy_player *player) {
    fw_image *ours = fw_toy_player_read(player, FW_TOY_IMAGE, &error);
    float(*theirs)[WIDTH][4] = ours ? fw_alloc(HEIGHT, sizeof *theirs, &error) : NULL;
    require(theirs);
    bare->gl->BindFramebuffer(GL_READ_FRAMEBUFFER, bare->framebuffer);
    bare->gl->ReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, theirs);
    double unlike = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++) {
        float peer = theirs[HEIGHT - 1 - i / 4 / WIDTH][i / 4 % WIDTH][i % 4];
        unlike += fabsf(fminf(fmaxf(ours->pixels[i], 0), 1) - peer) > 0.01F;
    }
    free(theirs);
    fw_image_destroy(ours);
    return unlike / (WIDTH * HEIGHT * 4);
}

int main(int count, char **words) {
    int frames = count == 3 ? (int)strtol(words[2], NULL, 10) : 0;
    if (frames < 1) {
        fprintf(stderr, "usage: bench_toy SHADER.glsl FRAMES\n");
        return 2;
    }
    fw_arena arena = {0};
    fw_source code;
    require(fw_source_read(&code, words[1], &arena, &error));
    fw_gpu *gpu = fw_gpu_create(NULL, &error);
    fw_toy *toy = gpu ? fw_toy_open(words[1], NULL, &error) : NULL;
    const fw_toy_player_params size = {.width = WIDTH, .height = HEIGHT, .bytes = true};
    fw_toy_player *player = toy ? fw_toy_player_create(gpu, toy, &size, &error) : NULL;
    require(player);
    bare_loop bare = make_bare_loop(gpu, code.bytes);
    printf("{\"pairs\": [");
    for (int run = 0; run < RUNS; run++) {
        double ours = time_player(gpu, player, frames);
        printf("%s[%g, %g]", run ? ", " : "", ours, time_bare(gpu, &bare, frames));
    }
    require(fw_gpu_check(gpu, "running the bare loop", &error));
    printf("], \"unlike\": %g}\n", share_unlike(&bare, player));
    fw_toy_player_destroy(player);
    fw_toy_destroy(toy);
    fw_gpu_destroy(gpu);
    fw_arena_clear(&arena);
    return 0;
}
