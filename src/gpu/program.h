/** Compiled shaders, which the context keeps. */
#ifndef FW_GPU_PROGRAM_H
#define FW_GPU_PROGRAM_H

#include "gpu/context.h"
#include "gpu/pass.h"

/** A uniform or a storage block that the program uses. */
typedef struct fw_program_input {
    char name[96];
    GLenum type; /**< GL_SHADER_STORAGE_BLOCK, GL_UNIFORM_BLOCK, or the uniform's type. */
    GLint location;
} fw_program_input;

typedef struct fw_program {
    struct fw_program *next;
    fw_gpu *gpu;
    uint64_t key;
    GLuint name;
    bool compute;
    bool users; /**< See gpu/user_program.h. */
    GLint group_size[3];
    fw_program_input *inputs;
    size_t input_count;
} fw_program;

/** The pass's program, compiled if this is its first use. */
const fw_program *fw_program_for(fw_gpu *gpu, const fw_gpu_pass *pass, fw_error *error);

/** Compiles the pass's source, and lists its inputs. */
bool fw_program_link(fw_program *program, const fw_gpu_pass *pass, fw_error *error);
void fw_program_release(void *object);

/** Sets a uniform of the program in use. False if it is not a number or a vector. */
bool fw_program_set_numbers(const GladGLContext *gl, const fw_program_input *input,
                            const double value[4]);

/** Makes the program current, with each of its inputs set from the pass's bindings. */
bool fw_program_bind(const fw_program *program, const fw_gpu_pass *pass, fw_error *error);

#endif
