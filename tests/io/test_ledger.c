/** What a ledger is made of. merge/test_merge.c has whole jobs. */
#include "fieldwork/ledger.h"
#include "io/ledger/record.h"
#include "support/testing.h"

static void a_record_keeps_any_bytes_and_shows_any_change(void **state) {
    (void)state;
    static const char path[] = "a b\\n\n\\\xff\n";
    fw_text text = {0};
    fw_record record = {0};
    fw_record_put(&text, "path", path);
    fw_record_seal(&text);
    assert_true(fw_record_parse(&record, text.bytes, text.length));
    assert_string_equal(fw_record_text(&record, "path"), path);
    for (size_t i = 0; i < text.length; i++) {
        assert_false(fw_record_parse(&record, text.bytes, i));
        text.bytes[i] ^= 4;
        assert_false(fw_record_parse(&record, text.bytes, text.length));
        text.bytes[i] ^= 4;
    }
    fw_text_clear(&text);
}

static void a_digest_follows_a_files_bytes_and_its_companions(void **state) {
    (void)state;
    const char *path = test_write("land.png", "heights");
    fw_digest alone = fw_digest_file(0, path);
    assert_true(alone == fw_digest_file(0, test_write("copy.png", "heights")));
    test_write("land.pgw", "place");
    fw_digest placed = fw_digest_file(0, path);
    test_write("land.png.json", "sidecar");
    assert_true(alone != placed && placed != fw_digest_file(0, path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_keeps_any_bytes_and_shows_any_change),
        cmocka_unit_test(a_digest_follows_a_files_bytes_and_its_companions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
