#include "support/testing.h"

#include "base/random.h"
#include "io/source.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static fw_arena until_exit;
static fw_gpu *gpu;
static char *folder;

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void close_gpu(void) {
    fw_gpu_destroy(gpu);
}

static char *join(const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 2;
    char *path = fw_arena_alloc(&until_exit, size, 1, NULL);
    assert_that(path, "out of memory");
    snprintf(path, size, "%s/%s", first, second);
    return path;
}

void test_fail_at(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

fw_gpu *test_gpu(void) {
    if (!gpu) {
        fw_error error;
        gpu = fw_gpu_create(&(fw_gpu_params){.debug = true}, &error);
        assert_ok(gpu, error);
        atexit(close_gpu);
    }
    return gpu;
}

static fw_gpu *lend_gpu(void *user, fw_error *error) {
    (void)user, (void)error;
    return test_gpu();
}

fw_gpu_source test_gpu_source(void) {
    return (fw_gpu_source){lend_gpu, NULL};
}

void test_needs_software(void) {
    if (!fw_gpu_describe(test_gpu())->software) {
        print_message("this is about Mesa's software rasteriser, which is not the driver\n");
        skip();
    }
}

const char *test_path(const char *name) {
    if (!folder) {
        const char *temporary = getenv("TMPDIR");
        folder = mkdtemp(join(temporary ? temporary : "/tmp", "fieldwork-test-XXXXXX"));
        assert_that(folder, "cannot make a scratch folder");
        atexit(remove_folder);
    }
    return join(folder, name);
}

const char *test_write_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = test_path(name);
    // A link of that name would lead the write out of the scratch folder.
    unlink(path);
    FILE *file = fopen(path, "wb");
    assert_that(file, "cannot write %s", path);
    size_t written = fwrite(bytes, 1, size, file);
    assert_that(fclose(file) == 0 && written == size, "cannot write %s", path);
    return path;
}

const char *test_write(const char *name, const char *text) {
    return test_write_bytes(name, text, strlen(text));
}

const char *test_read(const char *path, size_t *size) {
    fw_source source;
    fw_error error;
    assert_ok(fw_source_read(&source, path, &until_exit, &error), error);
    if (size) {
        *size = source.size;
    }
    return source.bytes;
}

bool test_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool test_same_bytes(const char *path, const char *other_path) {
    size_t sizes[2];
    const char *bytes = test_read(path, &sizes[0]);
    const char *other_bytes = test_read(other_path, &sizes[1]);
    return sizes[0] == sizes[1] && memcmp(bytes, other_bytes, sizes[0]) == 0;
}

bool test_has_temporary_file(void) {
    glob_t found;
    bool any = glob(test_path(".fieldwork-*"), 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

const char *test_data(const char *name) {
    const char *root = getenv("FIELDWORK_DATA");
    const char *path = join(root ? root : FW_SOURCE_DIR "/../shared/data", name);
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0) {
        print_message("skipped: %s is absent or empty\n", path);
        skip();
    }
    return path;
}

double test_random(uint64_t *seed, double low, double high) {
    // The high half counts the draws, so that neighbouring seeds give unrelated sequences.
    *seed += (uint64_t)1 << 32;
    return low + (high - low) * fw_random_unit(0, *seed);
}

static void hear(void *user, const char *line) {
    test_notes *heard = user;
    size_t length = strlen(heard->text);
    snprintf(heard->text + length, sizeof heard->text - length, "%s\n", line);
}

fw_notes test_listen(test_notes *heard) {
    heard->text[0] = '\0';
    return (fw_notes){hear, heard};
}
