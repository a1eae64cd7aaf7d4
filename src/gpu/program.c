#include "gpu/program.h"

#include "base/error.h"
#include "fieldwork/screen.h"
#include "gpu/limits.h"
#include "gpu/shader_source.h"
#include "io/output.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    LOG_SIZE = 8192
};

static uint64_t key_of(const fw_gpu_pass *pass) {
    const char *parts[] = {pass->shader, pass->prelude, pass->appendix, pass->text};
    const int numbers[] = {pass->flat_vectors,
                           pass->either_stage ? fw_gpu_pass_target_count(pass) : -1};
    uint64_t key = XXH3_64bits(numbers, sizeof numbers);
    for (size_t i = 0; i < FW_COUNT_OF(parts); i++) {
        const char *part = parts[i] ? parts[i] : "";
        key = XXH3_64bits_withSeed(part, strlen(part), key);
    }
    return key;
}

/** The file is named by the program's key, and keeps the extension that tells its stage. Its last
 *  lines say which file each source string number stands for; tools/check_shaders.py reads them. */
static bool dump(const fw_gpu_pass *pass, const fw_shader_source *source, bool restaged,
                 bool compiled, fw_error *error) {
    const char *folder = getenv("FIELDWORK_DUMP_SHADERS");
    if (!folder || !*folder) {
        return true;
    }
    const char *slash = strrchr(pass->shader, '/');
    char path[4096];
    snprintf(path, sizeof path, "%s/%s%016llx-%s%s", folder, compiled ? "" : "refused-",
             (unsigned long long)key_of(pass), slash ? slash + 1 : pass->shader,
             restaged ? ".comp" : "");
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    fputs(fw_text_string(&source->text), output.file);
    for (int i = 0; i < source->file_count; i++) {
        fprintf(output.file, "// source %d: %s\n", i, source->files[i]);
    }
    return fw_output_close(&output, true, error);
}

/** Mesa's log says "Too many ... samplers", and NVIDIA's "... more than 32 samplers". */
static bool check_textures(const fw_program *program, const fw_gpu_pass *pass, const char *log,
                           fw_error *error) {
    bool too_many =
        strstr(log, " samplers") && (strstr(log, "Too many") || strstr(log, "more than"));
    return !too_many ||
           fw_fail(error, FW_ERROR_INPUT,
                   "%s: it needs more than the %d textures that %s gives a shader; use "
                   "fewer different meshes, heightmaps and textured materials",
                   pass->shader, fw_gpu_max_textures(program->gpu), program->gpu->info.renderer);
}

static bool attach(const fw_program *program, GLenum stage, const fw_gpu_pass *pass,
                   fw_text *vertex_prelude, fw_error *error) {
    fw_shader_source *source = fw_alloc(1, sizeof *source, error);
    if (!source) {
        return false;
    }
    if (vertex_prelude && program->gpu->info.software) {
        source->flat_room = 4 * (FW_MAX_FLAT_VECTORS - pass->flat_vectors);
        source->vertex_prelude = vertex_prelude;
    }
    GLint compiled = GL_FALSE;
    bool restaged = pass->either_stage && program->compute;
    if (restaged ? fw_shader_source_build_compute(source, pass, error)
                 : fw_shader_source_build(source, pass, error)) {
        const GladGLContext *gl = &program->gpu->gl;
        const char *text = fw_text_string(&source->text);
        GLuint shader = gl->CreateShader(stage);
        gl->ShaderSource(shader, 1, &text, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (compiled) {
            gl->AttachShader(program->name, shader);
        } else {
            char log[LOG_SIZE] = "";
            gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
            if (check_textures(program, pass, log, error)) {
                fw_shader_source_blame(source, log, error);
            }
        }
        gl->DeleteShader(shader);
        compiled = dump(pass, source, restaged, compiled, error) && compiled;
    }
    fw_text_clear(&source->text);
    free(source);
    return compiled;
}

static bool attach_both(const fw_program *program, const fw_gpu_pass *pass, fw_error *error) {
    fw_text prelude = {0};
    bool attached = attach(program, GL_FRAGMENT_SHADER, pass, &prelude, error) &&
                    fw_text_check(&prelude, error);
    const fw_gpu_pass screen = {.shader = "gpu/screen.vert",
                                .prelude = fw_text_string(&prelude),
                                .flat_vectors = pass->flat_vectors};
    attached = attached && attach(program, GL_VERTEX_SHADER, &screen, NULL, error);
    fw_text_clear(&prelude);
    return attached;
}

static bool link_program(fw_program *program, const fw_gpu_pass *pass, fw_error *error) {
    bool attached = program->compute ? attach(program, GL_COMPUTE_SHADER, pass, NULL, error)
                                     : attach_both(program, pass, error);
    if (!attached) {
        return false;
    }
    const GladGLContext *gl = &program->gpu->gl;
    GLint linked = GL_FALSE;
    gl->LinkProgram(program->name);
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
        return check_textures(program, pass, log, error) &&
               fw_fail(error, FW_ERROR_SYSTEM, "%s: the shader does not link: %s", pass->shader,
                       log);
    }
    if (program->compute) {
        gl->GetProgramiv(program->name, GL_COMPUTE_WORK_GROUP_SIZE, program->group_size);
    }
    return true;
}

static bool list_inputs(fw_program *program, fw_error *error) {
    const GladGLContext *gl = &program->gpu->gl;
    GLint uniforms = 0;
    GLint blocks = 0;
    gl->GetProgramInterfaceiv(program->name, GL_UNIFORM, GL_ACTIVE_RESOURCES, &uniforms);
    gl->GetProgramInterfaceiv(program->name, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    program->inputs = fw_alloc((size_t)uniforms + (size_t)blocks, sizeof *program->inputs, error);
    if (!program->inputs) {
        return false;
    }
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        fw_program_input *input = &program->inputs[program->input_count++];
        GLint size = 0;
        gl->GetActiveUniform(program->name, i, sizeof input->name, NULL, &size, &input->type,
                             input->name);
        input->location = gl->GetUniformLocation(program->name, input->name);
        GLint block = -1;
        gl->GetActiveUniformsiv(program->name, 1, &i, GL_UNIFORM_BLOCK_INDEX, &block);
        if (block >= 0) {
            gl->GetActiveUniformBlockName(program->name, (GLuint)block, sizeof input->name, NULL,
                                          input->name);
            gl->UniformBlockBinding(program->name, (GLuint)block, (GLuint)block);
            input->type = GL_UNIFORM_BLOCK;
            input->location = block;
        }
        // The list has built-in uniforms too, which the driver sets.
        program->input_count -= strncmp(input->name, "gl_", 3) == 0;
    }
    for (GLuint i = 0; i < (GLuint)blocks; i++) {
        fw_program_input *input = &program->inputs[program->input_count++];
        gl->GetProgramResourceName(program->name, GL_SHADER_STORAGE_BLOCK, i, sizeof input->name,
                                   NULL, input->name);
        gl->ShaderStorageBlockBinding(program->name, i, i);
        input->type = GL_SHADER_STORAGE_BLOCK;
        input->location = (GLint)i;
    }
    return true;
}

bool fw_program_link(fw_program *program, const fw_gpu_pass *pass, fw_error *error) {
    bool linked = link_program(program, pass, error) && list_inputs(program, error);
    // In a lost context nothing compiles, which is no fault of the shader's.
    return fw_gpu_check(program->gpu, "compiling a shader", error) && linked;
}

void fw_program_release(void *object) {
    fw_program *program = object;
    fw_gpu_enter(program->gpu)->DeleteProgram(program->name);
    free(program->inputs);
    free(program);
}

const fw_program *fw_program_for(fw_gpu *gpu, const fw_gpu_pass *pass, fw_error *error) {
    uint64_t key = key_of(pass);
    for (fw_program **link = &gpu->programs; *link; link = &(*link)->next) {
        fw_program *known = *link;
        if (known->key == key) {
            // The list is in the order of use, for fw_gpu_trim_programs().
            *link = known->next;
            known->next = gpu->programs;
            gpu->programs = known;
            return known;
        }
    }
    fw_program *program = fw_alloc(1, sizeof *program, error);
    if (!program) {
        return NULL;
    }
    *program = (fw_program){.next = gpu->programs,
                            .gpu = gpu,
                            .key = key,
                            .name = gpu->gl.CreateProgram(),
                            .compute = pass->either_stage ? gpu->info.marcher == FW_MARCHER_COMPUTE
                                                          : strstr(pass->shader, ".comp") != NULL};
    if (!fw_program_link(program, pass, error)) {
        fw_program_release(program);
        return NULL;
    }
    gpu->programs = program;
    gpu->programs_compiled++;
    return program;
}

void fw_gpu_trim_programs(fw_gpu *gpu, size_t keep) {
    fw_program **link = &gpu->programs;
    for (; *link && keep > 0; keep--) {
        link = &(*link)->next;
    }
    while (*link) {
        fw_program *unused = *link;
        *link = unused->next;
        fw_program_release(unused);
    }
}
