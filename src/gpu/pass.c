#include "gpu/program.h"
#include "gpu/timer.h"

/** The least that OpenGL 4.3 allows in each dimension. */
#define MAX_GROUPS ((size_t)65535)

static size_t divide_up(size_t count, size_t size) {
    return (count + size - 1) / size;
}

static void dispatch(const fw_program *program, const size_t invocations[2]) {
    size_t x = divide_up(invocations[0], (size_t)program->group_size[0]);
    size_t y = divide_up(FW_MAX(invocations[1], 1), (size_t)program->group_size[1]);
    // A long row of groups folds into z, which invocation_index() undoes.
    size_t z = FW_MAX(divide_up(x, MAX_GROUPS), 1);
    program->gpu->gl.DispatchCompute((GLuint)divide_up(x, z), (GLuint)y, (GLuint)z);
}

static void draw(const fw_gpu *gpu, const fw_gpu_pass *pass) {
    const GladGLContext *gl = &gpu->gl;
    GLenum attachments[FW_MAX_TARGETS];
    GLsizei count = fw_gpu_pass_target_count(pass);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, count > 0 ? gpu->framebuffer : 0);
    for (int i = 0; i < count; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        fw_texture_attach(pass->targets[i], GL_DRAW_FRAMEBUFFER, attachments[i], pass->layer);
    }
    if (count > 0) {
        gl->DrawBuffers(count, attachments);
    }
    gl->Viewport(0, 0, pass->width, pass->height);
    gl->BindVertexArray(gpu->vertex_array);
    const fw_gpu_crop *crop = pass->crop;
    if (crop) {
        for (GLint i = 0; i < count; i++) {
            if (crop->outside[i]) {
                gl->ClearBufferfv(GL_COLOR, i, crop->outside[i]);
            }
        }
        gl->Enable(GL_SCISSOR_TEST);
        gl->Scissor(crop->x, crop->y, crop->width, crop->height);
    }
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    if (crop) {
        gl->Disable(GL_SCISSOR_TEST);
    }
    while (count > 0) {
        gl->FramebufferTexture(GL_DRAW_FRAMEBUFFER, attachments[--count], 0, 0);
    }
}

bool fw_gpu_run(fw_gpu *gpu, const fw_gpu_pass *pass, fw_error *error) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    int compiled = gpu->programs_compiled;
    fw_seconds start = fw_seconds_now();
    const fw_program *program = pass->program ? pass->program : fw_program_for(gpu, pass, error);
    if (!program || !fw_program_bind(program, pass, error)) {
        return false;
    }
    if (gpu->programs_compiled != compiled) {
        fw_seconds end = fw_seconds_now();
        gpu->compiling.wall += end.wall - start.wall;
        gpu->compiling.cpu += end.cpu - start.cpu;
    }
    fw_timer_begin_pass(gpu, pass->shader);
    if (program->compute) {
        const size_t pixels[2] = {(size_t)pass->width, (size_t)pass->height};
        dispatch(program, pass->either_stage ? pixels : pass->invocations);
    } else {
        draw(gpu, pass);
    }
    fw_timer_end_pass(gpu);
    // A user's shader writes only its targets, and a barrier would make the driver wait for it.
    if (!pass->program) {
        gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    return fw_gpu_check(gpu, pass->shader, error);
}

void fw_gpu_flush(fw_gpu *gpu) {
    fw_gpu_enter(gpu)->Flush();
}

void fw_gpu_wait(fw_gpu *gpu) {
    const GladGLContext *gl = fw_gpu_enter(gpu);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl->Finish();
}

void fw_gpu_end_stage(fw_gpu *gpu, fw_stats *stats, const char *name, fw_seconds *start) {
    if (!stats) {
        return;
    }
    fw_gpu_enter(gpu)->Finish();
    fw_seconds now = fw_seconds_now();
    fw_seconds compiling = {FW_MIN(gpu->compiling.wall, now.wall - start->wall),
                            FW_MIN(gpu->compiling.cpu, now.cpu - start->cpu)};
    if (compiling.wall > 0) {
        fw_stats_add_stage(stats, "compile",
                           (fw_seconds){now.wall - compiling.wall, now.cpu - compiling.cpu});
    }
    fw_stats_add_stage(stats, name,
                       (fw_seconds){start->wall + compiling.wall, start->cpu + compiling.cpu});
    fw_stats_add_count(stats, "programs_compiled", gpu->programs_compiled);
    gpu->compiling = (fw_seconds){0};
    gpu->programs_compiled = 0;
    *start = fw_seconds_now();
}
