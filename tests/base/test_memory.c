#include "base/memory.h"
#include "base/text.h"
#include "support/testing.h"

static fw_text released;

static void record_release(void *letter) {
    fw_text_append(&released, letter, 1);
}

static void an_arena_releases_newest_first_and_only_once(void **state) {
    (void)state;
    char letters[] = "abc";
    fw_arena arena = {0};
    for (int i = 0; i < 3; i++) {
        assert_ptr_equal(fw_arena_own(&arena, &letters[i], record_release, NULL), &letters[i]);
    }
    assert_null(fw_arena_own(&arena, NULL, record_release, NULL));
    fw_arena_clear(&arena);
    fw_arena_clear(&arena);
    assert_string_equal(fw_text_string(&released), "cba");
    fw_text_clear(&released);
}

static void arena_memory_is_zeroed_and_may_be_empty(void **state) {
    (void)state;
    fw_arena arena = {0};
    const int zeros[100] = {0};
    assert_memory_equal(fw_arena_alloc(&arena, 100, sizeof(int), NULL), zeros, sizeof zeros);
    assert_non_null(fw_arena_alloc(&arena, 0, sizeof(int), NULL));
    assert_string_equal(fw_arena_copy_text(&arena, "oak", NULL), "oak");
    fw_arena_clear(&arena);
}

static void growing_keeps_the_items_and_seldom_reallocates(void **state) {
    (void)state;
    size_t *items = NULL;
    size_t capacity = 0;
    int growths = 0;
    for (size_t i = 0; i < 100000; i++) {
        growths += i == capacity;
        items = fw_grow(items, &capacity, i + 1, sizeof *items, NULL);
        assert_that(items, "out of memory");
        items[i] = i;
        assert_int_equal(items[i / 2], i / 2);
    }
    assert_in_range(growths, 1, 17);
    free(items);
}

static void a_size_that_overflows_is_an_error(void **state) {
    (void)state;
    fw_error error;
    size_t capacity = 0;
    assert_null(fw_grow(NULL, &capacity, SIZE_MAX / 8 + 2, 8, &error));
    assert_int_equal(capacity, 0);
    assert_int_equal(error.status, FW_ERROR_SYSTEM);
    assert_contains(error.message, "out of memory");
}

static void text_grows_to_any_length(void **state) {
    (void)state;
    fw_text text = {0};
    assert_string_equal(fw_text_string(&text), "");
    for (int i = 0; i < 1000; i++) {
        fw_text_printf(&text, "%03d,", i);
    }
    assert_true(fw_text_check(&text, NULL));
    assert_int_equal(text.length, 4000);
    assert_string_equal(fw_text_string(&text) + 3992, "998,999,");
    fw_text_clear(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_releases_newest_first_and_only_once),
        cmocka_unit_test(arena_memory_is_zeroed_and_may_be_empty),
        cmocka_unit_test(growing_keeps_the_items_and_seldom_reallocates),
        cmocka_unit_test(a_size_that_overflows_is_an_error),
        cmocka_unit_test(text_grows_to_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
