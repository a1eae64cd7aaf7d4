#include "base/error.h"
#include "io/output.h"
#include "support/testing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_text(const char *path, const char *text, bool succeed, fw_error *error) {
    fw_output output;
    if (!fw_output_open(&output, path, error)) {
        return false;
    }
    fputs(text, output.file);
    return fw_output_close(&output, succeed || fw_fail(error, FW_ERROR_INPUT, "gave up"), error);
}

static void the_old_file_stays_until_the_new_one_is_whole(void **state) {
    (void)state;
    const char *path = test_write("whole.txt", "old");
    fw_output output;
    fw_error error;
    assert_ok(fw_output_open(&output, path, &error), error);
    fputs("new", output.file);
    fflush(output.file);
    assert_string_equal(test_read(path, NULL), "old");
    assert_ok(fw_output_close(&output, true, &error), error);
    assert_string_equal(test_read(path, NULL), "new");
    assert_false(test_has_temporary_file());
}

static void giving_up_keeps_the_old_file_and_the_error(void **state) {
    (void)state;
    const char *path = test_write("kept.txt", "old");
    fw_error error;
    assert_false(write_text(path, "new", false, &error));
    assert_string_equal(error.message, "gave up");
    assert_string_equal(test_read(path, NULL), "old");
    assert_false(test_has_temporary_file());
}

static void a_write_that_the_disk_refuses_keeps_the_old_file(void **state) {
    (void)state;
    const char *path = test_write("full.txt", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    fw_error error;
    bool written = write_text(path, "more than four bytes", true, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(written);
    assert_contains(error.message, "free some space");
    assert_string_equal(test_read(path, NULL), "old");
    assert_false(test_has_temporary_file());
}

static void a_link_stays_a_link_and_permissions_carry_over(void **state) {
    (void)state;
    const char *target = test_write("target.txt", "old");
    const char *link = test_path("link.txt");
    assert_int_equal(chmod(target, 0640), 0);
    assert_int_equal(symlink(target, link), 0);
    fw_error error;
    assert_ok(write_text(link, "new", true, &error), error);
    assert_string_equal(test_read(target, NULL), "new");
    struct stat about;
    assert_true(lstat(link, &about) == 0 && S_ISLNK(about.st_mode));
    assert_true(stat(target, &about) == 0 && (about.st_mode & 0777) == 0640);
}

static void what_a_kill_set_aside_stays_until_a_run_succeeds(void **state) {
    (void)state;
    test_write(".fieldwork-old-kept.txt", "old");
    fw_error error = {0};
    assert_false(write_text(test_path("kept.txt"), "new", false, &error));
    assert_string_equal(test_read(test_path(".fieldwork-old-kept.txt"), NULL), "old");
    assert_ok(write_text(test_path("kept.txt"), "new", true, &error), error);
    assert_int_not_equal(access(test_path(".fieldwork-old-kept.txt"), F_OK), 0);
    assert_int_equal(unlink(test_path("kept.txt")), 0);
}

static void the_check_changes_nothing(void **state) {
    (void)state;
    fw_error error;
    const char *old = test_write("checked.txt", "old");
    assert_ok(fw_output_check(old, &error), error);
    assert_string_equal(test_read(old, NULL), "old");
    assert_ok(fw_output_check(test_path("unborn.txt"), &error), error);
    assert_int_not_equal(access(test_path("unborn.txt"), F_OK), 0);
    assert_false(test_has_temporary_file());
}

static void the_check_does_not_wait_for_the_reader_of_a_pipe(void **state) {
    (void)state;
    const char *path = test_path("pipe.csv");
    assert_int_equal(mkfifo(path, 0600), 0);
    fw_error error;
    assert_ok(fw_output_check(path, &error), error);
}

static void a_path_that_cannot_be_a_file_is_named(void **state) {
    (void)state;
    fw_error error;
    assert_false(fw_output_check(test_path("absent/a.txt"), &error));
    assert_contains(error.message, "absent/a.txt: cannot write it");
    assert_contains(error.message, "make its folder");
    assert_false(fw_output_check(test_path("."), &error));
    assert_contains(error.message, "Is a directory");
    char long_name[400] = "";
    memset(long_name, 'n', sizeof long_name - 1);
    assert_false(fw_output_check(test_path(long_name), &error));
    assert_contains(error.message, "too long");
}

static const char *member_path(int index) {
    char name[32];
    snprintf(name, sizeof name, "member%d.txt", index);
    return test_path(name);
}

/** More files than the process may have open. Every other one is there already. */
static void a_set_appears_together_or_not_at_all(void **state) {
    (void)state;
    enum {
        MEMBERS = 400
    };
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){300, usual.rlim_max}), 0);
    fw_error error;
    for (int i = 0; i < MEMBERS; i += 2) {
        assert_ok(write_text(member_path(i), "old", true, &error), error);
    }
    for (int blocked = 1; blocked >= 0; blocked--) {
        fw_output_set set = {0};
        for (int i = 0; i < MEMBERS; i++) {
            fw_output output;
            assert_ok(fw_output_open_in(&set, &output, member_path(i), &error), error);
            fputs("new", output.file);
            assert_ok(fw_output_close(&output, true, &error), error);
        }
        // A file cannot be renamed over a folder.
        assert_int_equal(blocked ? unlink(member_path(0)) + mkdir(member_path(0), 0700) : 0, 0);
        assert_int_equal(fw_output_set_close(&set, true, &error), !blocked);
        for (int i = 1; i < MEMBERS; i++) {
            const char *path = member_path(i);
            assert_string_equal(access(path, F_OK) == 0 ? test_read(path, NULL) : "absent",
                                !blocked ? "new"
                                : i % 2  ? "absent"
                                         : "old");
        }
        assert_false(test_has_temporary_file());
        rmdir(member_path(0));
    }
    setrlimit(RLIMIT_NOFILE, &usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_file_stays_until_the_new_one_is_whole),
        cmocka_unit_test(giving_up_keeps_the_old_file_and_the_error),
        cmocka_unit_test(a_write_that_the_disk_refuses_keeps_the_old_file),
        cmocka_unit_test(a_link_stays_a_link_and_permissions_carry_over),
        cmocka_unit_test(a_set_appears_together_or_not_at_all),
        cmocka_unit_test(what_a_kill_set_aside_stays_until_a_run_succeeds),
        cmocka_unit_test(the_check_changes_nothing),
        cmocka_unit_test(the_check_does_not_wait_for_the_reader_of_a_pipe),
        cmocka_unit_test(a_path_that_cannot_be_a_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
