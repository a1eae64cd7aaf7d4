/** Shards, resuming and merging, through the library. Most pictures are painted from a formula. */
#include "support/process.h"

#include "base/memory.h"
#include "fieldwork/fieldwork.h"
#include "io/ledger/record.h"

#include <stdio.h>
#include <unistd.h>

typedef struct canvas {
    int width, height, channels, band_rows;
    int rows_drawn, last_row; /**< Drawing fails past the last, if that is not zero. */
} canvas;

static float formula(int x, int y, int channel) {
    return (float)((x * 7 + y * 13 + channel * 29) % 101) / 100;
}

static fw_image *draw(void *user, int y, int rows, fw_error *error) {
    canvas *on = user;
    if (on->last_row && y > on->last_row) {
        fw_error_set(error, FW_ERROR_SYSTEM, "stopped");
        return NULL;
    }
    fw_image *band = fw_image_create(on->width, rows, on->channels, error);
    for (int i = 0; i < on->width * rows * on->channels; i++) {
        int pixel = i / on->channels;
        band->pixels[i] = formula(pixel % on->width, y + pixel / on->width, i % on->channels);
    }
    on->rows_drawn += rows;
    return band;
}

/** A job with neither shards nor `resume` gets no ledger. */
static bool paint(canvas *on, fw_ledger_params job) {
    fw_error error;
    fw_reel *reel = fw_reel_create(
        &(fw_reel_params){job.output, on->width, on->height, .band_rows = on->band_rows}, &error);
    fw_ledger *ledger = fw_ledger_create(&job, &error);
    assert_ok(reel && ledger, error);
    on->rows_drawn = 0;
    bool done = (!(job.shards || job.resume) || fw_reel_split_rows(reel, ledger, &error)) &&
                fw_reel_paint(reel, 0, &(fw_painter){on->channels, draw, on}, &error) &&
                fw_reel_finish(reel, &error);
    assert_ok(done || on->last_row, error);
    fw_reel_destroy(reel);
    fw_ledger_destroy(ledger);
    return done;
}

static void merge(const char *path) {
    fw_error error;
    assert_ok(fw_merge(&(fw_merge_params){path}, &error), error);
}

static void any_number_of_shards_gives_the_same_bytes_and_draws_each_row_once(void **state) {
    (void)state;
    static const char *const names[][2] = {
        {"a.png", "b.png"}, {"a.exr", "b.exr"}, {"a.tif", "b.tif"}, {"a.npy", "b.npy"}};
    uint64_t seed = 12;
    for (size_t trial = 0; trial < 16; trial++) {
        canvas on = {(int)test_random(&seed, 1, 40), (int)test_random(&seed, 1, 150),
                     (int)test_random(&seed, 1, 5), trial < 8 ? 0 : (int)test_random(&seed, 1, 30)};
        int shards = (int)test_random(&seed, 1, 25);
        const char *whole = test_path(names[trial % 4][0]);
        const char *split = test_path(names[trial % 4][1]);
        paint(&on, (fw_ledger_params){whole});
        int rows = 0;
        for (int shard = 0; shard < shards; shard++) {
            paint(&on, (fw_ledger_params){split, .shard = shard, .shards = shards});
            rows += on.rows_drawn;
        }
        assert_int_equal(rows, on.height);
        merge(split);
        assert_true(test_same_bytes(whole, split));
        if (strcmp(names[trial % 4][1], "b.npy") == 0) {
            continue; // One with several channels is read as a volume.
        }
        fw_error error;
        fw_image *read = fw_image_read(split, &error);
        assert_ok(read, error);
        assert_near(read->pixels[(size_t)(on.height * on.width - 1) * (size_t)on.channels],
                    formula(on.width - 1, on.height - 1, 0), 0.51 / 255);
        fw_image_destroy(read);
    }
}

static void assert_fault(const char *path, const char *fault, const char *remedy) {
    test_notes heard = {0};
    fw_error error;
    assert_false(fw_merge(&(fw_merge_params){path, .faults = test_listen(&heard)}, &error));
    assert_contains(heard.text, fault);
    assert_contains(error.message, remedy);
    assert_string_equal(test_read(path, NULL), "earlier");
}

static void reseal_with_version(const char *name, const char *version) {
    fw_record plan = {0};
    fw_text text = {0};
    assert_true(fw_record_read(&plan, test_path(name)));
    for (size_t i = 0; i < plan.count; i++) {
        const char *key = plan.lines[i].key;
        fw_record_put(&text, key,
                      strcmp(key, "version") == 0 ? version
                      : strcmp(key, "job") == 0   ? "1"
                                                  : plan.lines[i].value);
    }
    fw_record_seal(&text);
    assert_true(fw_record_write(&text, test_path(name), NULL));
    fw_text_clear(&text);
    fw_record_clear(&plan);
}

static void a_merge_names_each_fault_and_resuming_mends_it(void **state) {
    (void)state;
    canvas on = {5, 128, 3};
    const char *path = test_write("c.exr", "earlier");
    fw_ledger_params jobs[4];
    for (int i = 0; i < 4; i++) {
        jobs[i] = (fw_ledger_params){path, NULL, i, 4, true, "a=1\nb=2\n", 7};
    }
    paint(&on, jobs[1]);
    assert_fault(path, "shard 3/4 is missing", "run shards 0,2-3 again");
    for (int i = 0; i < 4; i++) {
        paint(&on, jobs[i]);
        assert_int_equal(on.rows_drawn, i == 1 ? 0 : 32);
    }
    const char *const files[][2] = {{"c.exr.parts/0006.part", "0006.part: shard 2/4 made this"},
                                    {"c.exr.parts/0006.part.receipt", "it is damaged"},
                                    {"c.exr.parts/shard-2-of-4.plan", "has a damaged plan"}};
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        assert_int_equal(truncate(test_path(files[i][0]), 100), 0);
        assert_fault(path, files[i][1], "run shard 2 again");
        paint(&on, jobs[2]);
        assert_int_equal(on.rows_drawn, i < 2 ? 8 : 0);
    }
    unlink(test_path("c.exr.parts/0015.part"));
    assert_fault(path, "0015.part: shard 3/4 has not finished", "run shard 3 again");
    paint(&on, jobs[3]);

    paint(&on, (fw_ledger_params){path, NULL, 0, 4, true, "a=1\nb=3\n", 7});
    assert_int_equal(on.rows_drawn, 32);
    assert_fault(path, "shard 0/4 is from another job than shard 1: its options have \"b=3\"",
                 "run shard 0 again");
    paint(&on, (fw_ledger_params){path, NULL, 0, 4, true, "a=1\nb=2\n", 8});
    assert_fault(path, "its input differs", "run shard 0 again");
    paint(&on, jobs[0]);
    reseal_with_version("c.exr.parts/shard-1-of-4.plan", "0.0.1");
    assert_fault(path, "it was made by version 0.0.1", "run shard 1 again");
    paint(&on, jobs[1]);

    merge(path);
    paint(&on, (fw_ledger_params){test_path("whole.exr")});
    assert_true(test_same_bytes(path, test_path("whole.exr")));
    assert_int_not_equal(access(test_path("c.exr.parts"), F_OK), 0);
}

static void a_stopped_picture_resumes_with_the_rows_that_it_lacks(void **state) {
    (void)state;
    canvas on = {5, 128, 4, .last_row = 39};
    const fw_ledger_params job = {test_path("d.png"), .resume = true};
    assert_false(paint(&on, job));
    assert_int_not_equal(access(job.output, F_OK), 0);
    on.last_row = 0;
    paint(&on, job);
    assert_int_equal(on.rows_drawn, 88);
    paint(&on, (fw_ledger_params){test_path("whole.png")});
    assert_true(test_same_bytes(job.output, test_path("whole.png")));
    assert_int_not_equal(access(test_path(".d.png.resume"), F_OK), 0);
}

static void a_chosen_folder_loses_nothing_but_parts(void **state) {
    (void)state;
    canvas on = {5, 20, 1};
    const char *folders[] = {test_path("north"), test_path("south/deeper"), NULL};
    for (int i = 0; i < 2; i++) {
        paint(&on, (fw_ledger_params){test_path("e.tif"), folders[i], i, 2});
    }
    test_write("north/0007.png", "mine");
    fw_error error;
    assert_false(fw_merge(&(fw_merge_params){test_path("f.png"), folders}, &error));
    assert_contains(error.message, "made for a .tif file");
    assert_ok(fw_merge(&(fw_merge_params){test_path("f.tif"), folders}, &error), error);
    assert_string_equal(test_run_ok(TEST_WORDS("ls", "-A", "north")).out, "0007.png\n");
}

static void render(fw_renderer *renderer, fw_reel_params file, int shard, int shards) {
    fw_error error;
    fw_reel *reel = fw_reel_create(&file, &error);
    fw_ledger *ledger =
        fw_ledger_create(&(fw_ledger_params){file.path, .shard = shard, .shards = shards}, &error);
    assert_ok(reel && ledger && (!shards || fw_reel_split_rows(reel, ledger, &error)) &&
                  fw_reel_render(reel, 0, renderer, &(fw_render_params){.samples = 3}, &error) &&
                  fw_reel_finish(reel, &error),
              error);
    fw_reel_destroy(reel);
    fw_ledger_destroy(ledger);
}

static void layers_and_stretched_passes_join_to_the_same_bytes(void **state) {
    (void)state;
    fw_error error;
    fw_field *field = fw_field_create("box", NULL, NULL, &error);
    fw_renderer *renderer = field ? fw_renderer_create(test_gpu(), field, &error) : NULL;
    assert_ok(renderer, error);
    const fw_reel_params files[] = {
        {"layers.exr", 31, 43, .passes = {FW_PASS_DEPTH, FW_PASS_NORMAL, FW_PASS_STEPS}, 3},
        {"depth.png", 31, 43, .passes = {FW_PASS_DEPTH}, 1},
        {"banded.png", 31, 43, .passes = {FW_PASS_DEPTH}, 1, .png_bits = 16, .band_rows = 13},
    };
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        fw_reel_params file = files[i];
        file.path = test_path(file.path);
        render(renderer, file, 0, 0);
        assert_int_equal(rename(file.path, test_path("single")), 0);
        for (int shard = 0; shard < 3; shard++) {
            render(renderer, file, shard, 3);
        }
        merge(file.path);
        assert_true(test_same_bytes(file.path, test_path("single")));
    }
    fw_renderer_destroy(renderer);
    fw_field_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_shards_gives_the_same_bytes_and_draws_each_row_once),
        cmocka_unit_test(a_merge_names_each_fault_and_resuming_mends_it),
        cmocka_unit_test(a_stopped_picture_resumes_with_the_rows_that_it_lacks),
        cmocka_unit_test(a_chosen_folder_loses_nothing_but_parts),
        cmocka_unit_test(layers_and_stretched_passes_join_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
