/** Buffers, on a driver whose new storage is rubbish, and which counts what it clears. */
#include "gpu/egl.h"
#include "gpu/loan.h"
#include "gpu/pass.h"
#include "support/testing.h"

#include <glad/gl.h>

enum {
    MOST_BYTES = 1 << 16
};

static fw_gpu *gpu;
static fw_arena arena;
static fw_error error;
static size_t bytes_cleared;

static void store_rubbish(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
    assert_null(data);
    void *rubbish = malloc((size_t)bytes);
    assert_that(rubbish, "out of memory");
    memset(rubbish, 0xa5, (size_t)bytes);
    ((PFNGLBUFFERDATAPROC)fw_egl_load("glBufferData"))(target, bytes, rubbish, usage);
    free(rubbish);
}

static void count_clear(GLenum target, GLenum stored, GLintptr offset, GLsizeiptr bytes,
                        GLenum format, GLenum type, const void *data) {
    bytes_cleared += (size_t)bytes;
    ((PFNGLCLEARBUFFERSUBDATAPROC)fw_egl_load("glClearBufferSubData"))(target, stored, offset,
                                                                       bytes, format, type, data);
}

static fw_gl_function load_watched(const char *name) {
    return strcmp(name, "glBufferData") == 0           ? (fw_gl_function)store_rubbish
           : strcmp(name, "glClearBufferSubData") == 0 ? (fw_gl_function)count_clear
           : strcmp(name, "glClearBufferData") == 0    ? NULL
                                                       : fw_egl_load(name);
}

static int set_up(void **state) {
    (void)state;
    unsetenv("FIELDWORK_DUMP_SHADERS");
    test_gpu();
    gpu = fw_gpu_create(&(fw_gpu_params){.load = load_watched}, &error);
    return !gpu;
}

static int tear_down(void **state) {
    (void)state;
    fw_arena_clear(&arena);
    fw_gpu_destroy(gpu);
    return 0;
}

static fw_buffer *make_zeros(size_t bytes) {
    fw_buffer *buffer = fw_buffer_create(gpu, &arena, bytes, NULL, &error);
    assert_ok(buffer, error);
    return buffer;
}

/** What a shader finds, with the rest of the last texels, in one buffer of each kind. */
static void assert_shader_sums(fw_buffer *texels, fw_buffer *block, uint32_t expected) {
    fw_buffer *result = make_zeros(sizeof expected);
    const fw_binding bindings[] = {{"texels", .buffer = texels, .texel = FW_TEXEL_R32UI},
                                   {"Block", .buffer = block},
                                   {"Result", .buffer = result},
                                   {0}};
    const fw_gpu_pass pass = {
        "sum.comp", .bindings = bindings, .invocations = {1},
        .text = "layout(local_size_x = 1) in; uniform usamplerBuffer texels;\n"
                "layout(std430) buffer Block { uint words[]; };\n"
                "layout(std430) buffer Result { uint sum; };\n"
                "void main() { sum += texelFetch(texels, 0).x + words[0] +\n"
                "    texelFetch(texels, textureSize(texels) - 1).x + words[words.length() - 1]; }"};
    uint32_t sum = 0;
    assert_ok(fw_gpu_run(gpu, &pass, &error) && fw_buffer_read(result, 0, sizeof sum, &sum, &error),
              error);
    assert_int_equal(sum, expected);
}

static void a_shader_finds_zeros_wherever_nothing_was_written(void **state) {
    (void)state;
    const uint32_t seven = 7;
    fw_buffer *begun = make_zeros(MOST_BYTES);
    assert_ok(fw_buffer_write(begun, 0, sizeof seven, &seven, &error), error);
    assert_shader_sums(begun, make_zeros(MOST_BYTES), 7);
    fw_buffer *padded = fw_buffer_create(gpu, &arena, sizeof seven, &seven, &error);
    assert_ok(padded, error);
    assert_shader_sums(make_zeros(0), padded, 7);
}

static void a_mapped_buffer_holds_its_zeros(void **state) {
    (void)state;
    static const char zeros[MOST_BYTES];
    fw_arena mapping = {0};
    const void *bytes = fw_buffer_map(make_zeros(MOST_BYTES), &mapping, &error);
    assert_ok(bytes, error);
    assert_memory_equal(bytes, zeros, MOST_BYTES);
    fw_arena_clear(&mapping);
}

static void a_buffer_that_is_written_from_start_to_end_is_never_cleared(void **state) {
    (void)state;
    static const uint32_t strip[9999] = {3};
    fw_buffer *buffer = make_zeros(5 * sizeof strip);
    bytes_cleared = 0;
    for (size_t i = 0; i < 5; i++) {
        assert_ok(fw_buffer_write(buffer, i * sizeof strip, sizeof strip, strip, &error), error);
    }
    assert_shader_sums(buffer, buffer, 6);
    assert_int_equal(bytes_cleared, 0);
}

/** Only a card has failed this. */
static void a_write_outlasts_the_zeros_that_came_just_before_it(void **state) {
    (void)state;
    for (size_t bytes = 1 << 10; bytes <= 1 << 24; bytes <<= 2) {
        char *ones = fw_arena_alloc(&arena, 2, bytes, &error);
        assert_ok(ones, error);
        memset(ones, 1, bytes);
        fw_buffer *buffer = make_zeros(bytes);
        // Writing the last byte gives zeros to all the others.
        assert_ok(fw_buffer_write(buffer, bytes - 1, 1, ones, &error) &&
                      fw_buffer_write(buffer, 0, bytes, ones, &error),
                  error);
        fw_gpu_wait(gpu);
        assert_ok(fw_buffer_read(buffer, 0, bytes, ones + bytes, &error), error);
        assert_true(memcmp(ones, ones + bytes, bytes) == 0);
        fw_arena_clear(&arena);
    }
}

typedef struct twin {
    fw_buffer *buffer;
    char bytes[MOST_BYTES];
} twin;

static size_t up_to(uint64_t *seed, size_t most) {
    return (size_t)test_random(seed, 0, (double)most + 0.99);
}

static void assert_same(const twin *both, size_t offset, size_t bytes) {
    static char found[MOST_BYTES];
    assert_ok(fw_buffer_read(both->buffer, offset, bytes, found, &error), error);
    assert_true(memcmp(found, both->bytes + offset, bytes) == 0);
}

static void do_anything(twin *to, const twin *from, uint64_t *seed) {
    size_t size = fw_buffer_size(to->buffer);
    size_t most = FW_MIN(size, fw_buffer_size(from->buffer));
    size_t bytes = up_to(seed, most / 2);
    size_t offset = up_to(seed, size - bytes);
    size_t source = up_to(seed, most - bytes);
    size_t choice = up_to(seed, 3);
    if (choice == 0) {
        memset(to->bytes + offset, 1 + (int)up_to(seed, 100), bytes);
        assert_ok(fw_buffer_write(to->buffer, offset, bytes, to->bytes + offset, &error), error);
    } else if (choice == 1) {
        memcpy(to->bytes + offset, from->bytes + source, bytes);
        assert_ok(fw_buffer_copy(to->buffer, offset, from->buffer, source, bytes, &error), error);
    } else if (choice == 2) {
        assert_ok(fw_buffer_reserve(to->buffer, up_to(seed, MOST_BYTES), &error), error);
    } else {
        assert_same(to, offset, bytes);
    }
}

static void any_writes_copies_and_enlargements_match_the_same_on_the_host(void **state) {
    (void)state;
    static twin pair[2];
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        memset(pair, 0, sizeof pair);
        for (int i = 0; i < 2; i++) {
            pair[i].buffer = make_zeros(up_to(&seed, MOST_BYTES / 2));
        }
        for (int step = 0; step < 8; step++) {
            do_anything(&pair[step % 2], &pair[1 - step % 2], &seed);
        }
        for (int i = 0; i < 2; i++) {
            assert_same(&pair[i], 0, fw_buffer_size(pair[i].buffer));
        }
        fw_arena_clear(&arena);
    }
}

static void a_buffer_is_lent_again_but_never_twice_at_once(void **state) {
    (void)state;
    fw_gpu *lender = fw_gpu_create(NULL, &error);
    fw_arena loans = {0};
    fw_buffer *first = lender ? fw_buffer_borrow(lender, &loans, 100000, &error) : NULL;
    assert_ok(first, error);
    fw_arena_clear(&loans);
    assert_ptr_not_equal(fw_buffer_borrow(lender, &loans, 100, &error), first);
    assert_ptr_equal(fw_buffer_borrow(lender, &loans, 103000, &error), first);
    assert_int_equal(fw_buffer_size(first), 103000);
    assert_ptr_not_equal(fw_buffer_borrow(lender, &loans, 100000, &error), first);
    fw_arena_clear(&loans);
    fw_gpu_destroy(lender);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_finds_zeros_wherever_nothing_was_written),
        cmocka_unit_test(a_mapped_buffer_holds_its_zeros),
        cmocka_unit_test(a_buffer_that_is_written_from_start_to_end_is_never_cleared),
        cmocka_unit_test(a_write_outlasts_the_zeros_that_came_just_before_it),
        cmocka_unit_test(any_writes_copies_and_enlargements_match_the_same_on_the_host),
        cmocka_unit_test(a_buffer_is_lent_again_but_never_twice_at_once),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
