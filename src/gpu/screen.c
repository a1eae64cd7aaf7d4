#include "fieldwork/screen.h"

#include "gpu/program.h"

#include <stdlib.h>

/** Drivers hand out names from 1 upward, so after this many dead ones there are no more. */
#define NAMES_TO_GIVE_UP 65536

struct fw_screen {
    fw_gpu *gpu;
    GLuint texture;
    int width, height;
};

fw_screen *fw_screen_create(fw_gpu *gpu, fw_error *error) {
    fw_screen *screen = fw_alloc(1, sizeof *screen, error);
    if (screen) {
        screen->gpu = gpu;
        fw_gpu_enter(gpu)->GenTextures(1, &screen->texture);
    }
    return screen;
}

void fw_screen_destroy(fw_screen *screen) {
    if (screen) {
        fw_gpu_enter(screen->gpu)->DeleteTextures(1, &screen->texture);
        free(screen);
    }
}

bool fw_screen_set_picture(fw_screen *screen, const void *pixels, int width, int height,
                           fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(screen->gpu);
    gl->BindTexture(GL_TEXTURE_2D, screen->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    screen->width = width;
    screen->height = height;
    return fw_gpu_check(screen->gpu, "taking a picture for the window", error);
}

bool fw_screen_show(fw_screen *screen, int width, int height, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(screen->gpu);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl->Viewport(0, 0, width, height);
    if (screen->width == 0) {
        gl->ClearColor(0.16F, 0.17F, 0.19F, 1);
        gl->Clear(GL_COLOR_BUFFER_BIT);
    } else {
        bool same = screen->width == width && screen->height == height;
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, screen->gpu->framebuffer);
        gl->FramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, screen->texture, 0);
        gl->BlitFramebuffer(0, 0, screen->width, screen->height, 0, height, width, 0,
                            GL_COLOR_BUFFER_BIT, same ? GL_NEAREST : GL_LINEAR);
        gl->FramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    }
    return fw_gpu_check(screen->gpu, "showing a picture", error);
}

static size_t count_alive(PFNGLISTEXTUREPROC is_alive) {
    size_t count = 0;
    for (GLuint name = 1, last = 0; name - last < NAMES_TO_GIVE_UP; name++) {
        if (is_alive(name)) {
            count++;
            last = name;
        }
    }
    return count;
}

fw_gpu_objects fw_gpu_count_objects(fw_gpu *gpu) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    return (fw_gpu_objects){
        count_alive(gl->IsProgram), count_alive(gl->IsTexture), count_alive(gl->IsBuffer),
        count_alive(gl->IsShader) + count_alive(gl->IsFramebuffer) +
            count_alive(gl->IsVertexArray) + count_alive(gl->IsSampler) + count_alive(gl->IsQuery)};
}
