/** OpenVDB level sets, by way of the module in io/vdb. */
#include "io/volume_codec.h"

#include "base/error.h"
#include "io/library.h"
#include "io/raster.h"
#include "io/vdb/module.h"
#include "io/vdb_limits.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#define MAGIC " BDV"
#define MODULE "fieldwork_vdb.so"

enum {
    DEFAULT_RANGE = 3,
    /** The header ends with a UUID, as text. */
    TAG_OFFSET = 21,
    TAG_LENGTH = 36,
    /** Reading may take this long, and a second more for each MiB. */
    BASE_READ_SECONDS = 20,
};

/** How the UUID of a file that was written here starts. The rest is a hash of what follows it, so
 *  that the same volume gives the same bytes, and damage shows. */
#define TAG_START "f1e1d0b4-8a6e-8"

/** It stays loaded. */
static const fw_vdb_module *open_module(fw_error *error) {
    // As it is built; installed with the shared library; and installed with the program.
    static const char *const places[] = {MODULE, "fieldwork/" MODULE,
                                         FW_MODULES_FROM_PROGRAM "/" MODULE, NULL};
    char path[PATH_MAX];
    void *library = dlopen(fw_library_find_own(places, path) ? path : MODULE, RTLD_LAZY);
    const fw_vdb_module *module = library ? dlsym(library, FW_VDB_MODULE_SYMBOL) : NULL;
    if (!module) {
        const char *cause = dlerror();
        fw_error_set(error, FW_ERROR_SYSTEM, "cannot load the OpenVDB module (%s); %s", cause,
                     cause && strstr(cause, "failed to map") ? "free some memory"
                                                             : "put " MODULE " beside the program");
    }
    return module;
}

static void format_tag(uint64_t hash, char tag[TAG_LENGTH + 1]) {
    snprintf(tag, TAG_LENGTH + 1, TAG_START "%03x-8%03x-%012" PRIx64, (unsigned)(hash >> 52),
             (unsigned)(hash >> 40 & 0xfff), hash & 0xffffffffffU);
}

/* Writing */

typedef struct builder {
    const fw_vdb_module *module;
    void *tree;
    float *slab; /**< The layers of one run of leaves. */
} builder;

static bool fail_writing(const fw_vdb_fault *fault, fw_error *error) {
    return fw_fail(error, FW_ERROR_SYSTEM, "OpenVDB cannot write it (%s); use fewer voxels",
                   fault->out_of_memory ? "out of memory" : fault->text);
}

static bool plan(fw_volume_layout *layout, fw_error *error) {
    (void)layout;
    return open_module(error) != NULL;
}

static bool begin(fw_volume_stream *stream, fw_error *error) {
    const fw_volume_layout *layout = &stream->layout;
    if (!stream->output.draft) {
        return fw_fail(error, FW_ERROR_USAGE, "it cannot seek; write to a plain file");
    }
    builder *build = stream->state = fw_arena_alloc(&stream->arena, 1, sizeof *build, error);
    if (!build) {
        return false;
    }
    build->module = open_module(error);
    build->slab = fw_arena_alloc(&stream->arena, fw_grid_layer_size(&layout->grid),
                                 sizeof(float[FW_VDB_LEAF_SIDE]), error);
    if (!build->module || !build->slab) {
        return false;
    }
    fw_vdb_fault fault;
    build->tree = build->module->create(&(fw_vdb_level_set){layout->grid, layout->range},
                                        layout->type == FW_VOXEL_FLOAT16, &fault);
    return build->tree
               ? fw_arena_own(&stream->arena, build->tree, build->module->destroy, error) != NULL
               : fail_writing(&fault, error);
}

static bool write_tag(FILE *file, fw_error *error) {
    // The caller reports a disk that has failed.
    if (fflush(file) != 0 || ferror(file)) {
        return true;
    }
    XXH64_state_t *hash = XXH64_createState();
    if (!hash) {
        return fw_fail(error, FW_ERROR_SYSTEM, "out of memory to write it; free some");
    }
    XXH64_reset(hash, 0);
    fseeko(file, TAG_OFFSET + TAG_LENGTH, SEEK_SET);
    char bytes[1 << 14];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        XXH64_update(hash, bytes, size);
    }
    format_tag(XXH64_digest(hash), bytes);
    XXH64_freeState(hash);
    fseeko(file, TAG_OFFSET, SEEK_SET);
    fputs(bytes, file);
    return true;
}

static bool write_layer(fw_volume_stream *stream, int z, float *stored, fw_error *error) {
    const builder *build = stream->state;
    size_t size = fw_grid_layer_size(&stream->layout.grid);
    int layer = z % FW_VDB_LEAF_SIDE;
    bool last = z == stream->layout.grid.size[2] - 1;
    memcpy(build->slab + (size_t)layer * size, stored, size * sizeof *stored);
    fw_vdb_fault fault;
    if ((last || layer == FW_VDB_LEAF_SIDE - 1) &&
        !build->module->add(build->tree, z - layer, layer + 1, build->slab, &fault)) {
        return fail_writing(&fault, error);
    }
    if (!last) {
        return true;
    }
    return build->module->write(build->tree, stream->description, stream->output.file, &fault)
               ? write_tag(stream->output.file, error)
               : fail_writing(&fault, error);
}

/* Reading. OpenVDB trusts the sizes in a file, so damage can crash it or keep it busy. It runs in a
 * child process, which sends a reply and then the voxels. Only the child loads the module: that
 * starts threads, and a lock that one of them held at a fork would stay locked. */

typedef struct reply {
    bool read;
    fw_vdb_level_set shape;
    fw_vdb_fault fault;
    fw_error loading;
} reply;

static _Noreturn void serve(fw_source *source, pid_t caller, int pipe_end) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != caller) {
        _exit(1);
    }
    // OpenVDB logs its warnings, and the caller's handlers are not for this process.
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    const int fatal[] = {SIGALRM, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGSEGV};
    for (size_t i = 0; i < FW_COUNT_OF(fatal); i++) {
        signal(fatal[i], SIG_DFL);
    }
    alarm(BASE_READ_SECONDS + (unsigned)(source->size >> 20));
    reply answer = {0};
    const fw_vdb_module *module = open_module(&answer.loading);
    void *tree =
        module ? module->read(source->bytes, source->size, &answer.shape, &answer.fault) : NULL;
    alarm(0);
    answer.read = tree != NULL;
    FILE *parent = fdopen(pipe_end, "wb");
    bool sent = parent && fwrite(&answer, sizeof answer, 1, parent) == 1;
    const int *size = answer.shape.grid.size;
    float row[FW_MAX_VOLUME_SIDE];
    for (int z = 0; tree && sent && size[0] <= FW_MAX_VOLUME_SIDE && z < size[2]; z++) {
        for (int y = 0; sent && y < size[1]; y++) {
            module->get_row(tree, y, z, row);
            sent = fwrite(row, sizeof *row, (size_t)size[0], parent) == (size_t)size[0];
        }
    }
    _exit(sent && fflush(parent) == 0 ? 0 : 1);
}

static bool is_flat_at(const fw_volume *volume, size_t index) {
    const fw_grid *grid = &volume->grid;
    const float *value = volume->values + index;
    size_t stride = 1;
    for (int axis = 0; axis < 3; stride *= (size_t)grid->size[axis++]) {
        size_t place = index / stride % (size_t)grid->size[axis];
        if (place == 0 || place + 1 == (size_t)grid->size[axis] || *(value - stride) != *value ||
            *(value + stride) != *value) {
            return false;
        }
    }
    return true;
}

/** A file states only how far its band reaches outside. No distance is flat, so a flat bottom shows
 *  where a narrower band ends inside. It is lowered to the range, which marks it as cut off. */
static void mark_inner_cut_off(fw_volume *volume, float range) {
    size_t count = fw_grid_voxel_count(&volume->grid);
    float least = 0;
    for (size_t i = 0; i < count; i++) {
        least = FW_MIN(least, volume->values[i]);
    }
    bool flat = false;
    for (size_t i = 0; least < 0 && least > -range && !flat && i < count; i++) {
        flat = volume->values[i] == least && is_flat_at(volume, i);
    }
    for (size_t i = 0; flat && i < count; i++) {
        volume->values[i] = volume->values[i] == least ? -range : volume->values[i];
    }
}

static bool receive(FILE *child, fw_stored_volume *file, fw_error *error) {
    const char *stopped = "OpenVDB could not get to its end";
    reply answer;
    if (fread(&answer, sizeof answer, 1, child) != 1) {
        return fw_raster_fail_damaged(stopped, error);
    }
    if (answer.loading.status != FW_OK) {
        return fw_fail(error, answer.loading.status, "%s", answer.loading.message);
    }
    if (!answer.read && answer.fault.out_of_memory) {
        return fw_fail(
            error, FW_ERROR_SYSTEM,
            "OpenVDB ran out of memory, or it is damaged; free some, or export it again");
    }
    if (!answer.read) {
        return answer.fault.damaged ? fw_raster_fail_damaged(answer.fault.text, error)
                                    : fw_fail(error, FW_ERROR_INPUT, "%s", answer.fault.text);
    }
    const fw_grid *grid = &answer.shape.grid;
    const uint64_t size[] = {(uint64_t)grid->size[0], (uint64_t)grid->size[1],
                             (uint64_t)grid->size[2]};
    if (!fw_voxels_allocate(file, size, error)) {
        return false;
    }
    file->volume->grid = *grid;
    file->layout.range = answer.shape.range;
    file->placed = true;
    size_t count = fw_grid_voxel_count(grid);
    if (fread(file->volume->values, sizeof(float), count, child) != count) {
        return fw_raster_fail_damaged(stopped, error);
    }
    mark_inner_cut_off(file->volume, (float)answer.shape.range);
    return true;
}

static bool read_in_child(fw_source *source, fw_stored_volume *file, fw_error *error) {
    int ends[2] = {-1, -1};
    pid_t caller = getpid();
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        close(ends[0]);
        serve(source, caller, ends[1]);
    }
    FILE *from = child > 0 ? fdopen(ends[0], "rb") : NULL;
    int cause = errno;
    close(ends[1]);
    bool read =
        from ? receive(from, file, error)
             : fw_fail(error, FW_ERROR_SYSTEM,
                       "cannot start a process to read it (%s); free some memory", strerror(cause));
    // With the pipe closed, a child that has more to send ends.
    (void)(from ? fclose(from) : close(ends[0]));
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (!read && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        return fw_fail(
            error, FW_ERROR_SYSTEM,
            "the process that read it was killed, perhaps for want of memory; free some");
    }
    return read;
}

static bool read_vdb(fw_source *source, fw_stored_volume *file, fw_error *error) {
    size_t start = TAG_OFFSET + TAG_LENGTH;
    if (!fw_check_magic(source, MAGIC, start, "an OpenVDB", error)) {
        return false;
    }
    if (source->whole_size) {
        fw_vdb_check_limits(source, error);
        return false;
    }
    char tag[TAG_LENGTH + 1];
    format_tag(XXH64(source->bytes + start, source->size - start, 0), tag);
    const char *stated = source->bytes + TAG_OFFSET;
    if (memcmp(stated, tag, sizeof TAG_START - 1) == 0 && memcmp(stated, tag, TAG_LENGTH) != 0) {
        return fw_raster_fail_damaged("its checksum is wrong", error);
    }
    return read_in_child(source, file, error);
}

static const fw_volume_codec codec = {.holds_half = true,
                                      .default_range = DEFAULT_RANGE,
                                      .plan = plan,
                                      .begin = begin,
                                      .write_layer = write_layer,
                                      .read = read_vdb};

const fw_format fw_vdb_format = {.extensions = ".vdb", .volume = &codec};
