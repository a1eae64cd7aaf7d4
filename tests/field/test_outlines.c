/** Polygons, text and SVG files, against every edge, closed forms and another rasteriser. */
#include "base/memory.h"
#include "data/outline.h"
#include "field/field_samples.h"
#include "field/made_fields.h"
#include "field/outline_reference.h"
#include "fieldwork/io.h"
#include "support/process.h"
#include "support/testing.h"

enum {
    POINTS = 1500
};

#define SVG(attributes, body)                                                                      \
    "<svg xmlns='http://www.w3.org/2000/svg' " attributes ">" body "</svg>"

static double points[POINTS][3];
static field_sample samples[POINTS];

static fw_value corner(double x, double y) {
    return (fw_value){FW_TYPE_VECTOR, .vector = {x, y}};
}

static fw_value list(const fw_value *items, size_t count) {
    return (fw_value){FW_TYPE_LIST, .list = {items, count}};
}

static void a_polygon_is_the_distance_to_its_nearest_edge(void **state) {
    (void)state;
    static fw_value corners[2][5000];
    static const struct {
        size_t count;
        double inner, squash;
    } stars[] = {{3, 0.9, 1},      {4, 1, 1},      {17, 0.5, 1},
                 {300, 0.5, 0.01}, {2000, 0.6, 1}, {5000, 1, 0.7}};
    for (size_t i = 0; i < FW_COUNT_OF(stars); i++) {
        const fw_value rings[] = {
            outline_star(corners[0], stars[i].count, stars[i].inner, 1, stars[i].squash, 1),
            outline_star(corners[1], 9, 0.1, 0.3, stars[i].squash, i)};
        outline_assert_matches(
            test_node("polygon", NULL, 0,
                      (fw_arg[]){{"points", rings[0]}, {"holes", list(rings + 1, i % 2)}, {0}}),
            rings, 1 + i % 2, 2e-6);
    }
}

static void fill_rules_decide_a_pentagrams_middle(void **state) {
    (void)state;
    fw_value tips[5];
    fw_value edge[10];
    fw_value middle[5];
    double inner = cos(2 * M_PI / 5) / cos(M_PI / 5);
    for (int i = 0; i < 10; i++) {
        edge[i] = corner((i % 2 ? inner : 1) * cos(i * M_PI / 5),
                         (i % 2 ? inner : 1) * sin(i * M_PI / 5));
    }
    for (size_t i = 0; i < 5; i++) {
        tips[i] = edge[4 * i % 10];
        middle[i] = edge[2 * i + 1];
    }
    for (size_t odd = 0; odd < 2; odd++) {
        outline_assert_matches(
            test_node("polygon", NULL, 0,
                      (fw_arg[]){{"points", list(tips, 5)},
                                 TEXT_ARG("fill", FW_TYPE_CHOICE, odd ? "evenodd" : "nonzero"),
                                 {0}}),
            (fw_value[]){list(edge, 10), list(middle, 5)}, 1 + odd, 2e-6);
    }
}

static fw_value oblong(fw_value corners[4], double left, double bottom, double right, double top) {
    for (int i = 0; i < 4; i++) {
        corners[i] = corner(i % 3 ? right : left, i < 2 ? bottom : top);
    }
    return list(corners, 4);
}

static void holes_that_overlap_are_one_hole(void **state) {
    (void)state;
    fw_value corners[4][4];
    const fw_value rings[] = {oblong(corners[0], -1, -1, 1, 1),
                              oblong(corners[1], -0.5, -0.5, 0.5, 0.5)};
    const fw_value holes[] = {oblong(corners[2], -0.5, -0.5, 0.2, 0.5),
                              oblong(corners[3], 0.5, -0.5, -0.2, 0.5)};
    outline_assert_matches(
        test_node("polygon", NULL, 0,
                  (fw_arg[]){{"points", rings[0]}, {"holes", list(holes, 2)}, {0}}),
        rings, 2, 2e-6);
}

static fw_field *drawing(const char *text, bool keep_white) {
    return test_node("svg", NULL, 0,
                     (fw_arg[]){TEXT_ARG("file", FW_TYPE_PATH, test_write("drawing.svg", text)),
                                NUMBER_ARG("size", 2),
                                {"keep_white", {FW_TYPE_BOOLEAN, .number = keep_white}},
                                {0}});
}

static void every_way_to_draw_a_frame_gives_that_frame(void **state) {
    (void)state;
    static const char *const files[] = {
        SVG("viewBox='0 0 20 10'", "<path fill-rule='evenodd' d='M0 0H20V10H0ZM2 2H18V6H2Z'/>"),
        SVG("width='210mm' height='297mm' viewBox='0 0 210 297'",
            "<rect width='210' height='297' fill='white'/><g transform='translate(50 70)'><rect "
            "width='20' height='10' fill='#fda'/><rect x='2' y='2' width='16' height='4' "
            "fill='#fff'/></g>"),
        "\xef\xbb\xbf" SVG(
            "", "<style>rect{fill:none;stroke:red;stroke-width:2}</style><rect x='1001' y='1' "
                "width='18' height='6'/><path d='M1000 8h20v2h-20z' fill='blue'/>"),
    };
    fw_value corners[2][4];
    const fw_value rings[] = {oblong(corners[0], -1, -0.5, 1, 0.5),
                              oblong(corners[1], -0.8, -0.1, 0.8, 0.3)};
    for (size_t i = 0; i < FW_COUNT_OF(files); i++) {
        outline_assert_matches(drawing(files[i], false), rings, 2, 1e-3);
    }
}

static void white_is_paper_unless_it_is_kept_or_alone(void **state) {
    (void)state;
    fw_value corners[200];
    fw_value circle = outline_star(corners, FW_COUNT_OF(corners), 1, 1, 1, 1);
    for (int alone = 0; alone < 2; alone++) {
        outline_assert_matches(
            drawing(
                alone ? SVG("width='9' height='9'", "<circle cx='4' cy='4' r='3' fill='white'/>")
                      : SVG("width='9' height='9'", "<circle cx='4' cy='4' r='3' "
                                                    "fill='white'/><circle cx='4' cy='4' r='1'/>"),
                !alone),
            &circle, 1, 1e-3);
    }
}

static fw_field *words(const char *text, const char *align, double spacing) {
    return test_node("text", NULL, 0,
                     (fw_arg[]){TEXT_ARG("text", FW_TYPE_TEXT, text),
                                TEXT_ARG("align", FW_TYPE_CHOICE, align),
                                NUMBER_ARG("spacing", spacing),
                                {0}});
}

/** DejaVu Sans Bold's I is an oblong, so two that overlap are a wider one, with no edge within. */
static void letters_that_overlap_merge(void **state) {
    (void)state;
    fw_field *field = words("II", "center", -0.25);
    fw_box box = fw_field_bounds(field);
    assert_near(box.max[1], -box.min[1], 1e-6);
    assert_near(box.max[0], -box.min[0], 1e-3);
    fw_value corners[4];
    fw_value ring = oblong(corners, box.min[0], box.min[1], box.max[0], box.max[1]);
    outline_assert_matches(field, &ring, 1, 2e-6);
}

static double width_of(const char *text) {
    fw_field *field = words(text, "left", 0);
    double width = fw_field_bounds(field).max[0];
    fw_field_destroy(field);
    return width;
}

static void text_is_kerned_and_broken_into_lines(void **state) {
    (void)state;
    assert_true(width_of("AV") - width_of("V") < width_of("AI") - width_of("I") - 0.03);
    assert_near(width_of("I\r\nWide\r\n"), width_of("Wide"), 1e-6);
}

/** ImageMagick paints the same letters, with their counters and accents, at 400 pixels to the em.
 */
static void text_fills_what_a_rasteriser_does(void **state) {
    (void)state;
    const char *path = test_path("letters.png");
    test_run_ok(TEST_WORDS("convert", "-font", "DejaVu-Sans-Bold", "-pointsize", "400", "-density",
                           "72", "label:B\xc3\xa9&8", "-trim", "+repage", path));
    fw_error error;
    fw_image *image = fw_image_read(path, &error);
    assert_ok(image, error);
    fw_field *field = words("B\xc3\xa9&8", "left", 0);
    fw_box box = fw_field_bounds(field);
    uint64_t seed = 1;
    static bool painted[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        int x = (int)test_random(&seed, 0, image->width);
        int y = (int)test_random(&seed, 0, image->height);
        points[i][0] = box.min[0] + (x + 0.5) / 400;
        points[i][1] = box.max[1] - (y + 0.5) / 400;
        painted[i] = image->pixels[(ptrdiff_t)(y * image->width + x) * image->channels] < 0.5;
    }
    sample_field(field, &(fw_gpu_field_params){.band = INFINITY}, points, POINTS, samples);
    int inside = 0;
    for (size_t i = 0; i < POINTS; i++) {
        assert_true(fabsf(samples[i].value) < 3.0 / 400 || painted[i] == (samples[i].value < 0));
        inside += painted[i];
    }
    assert_in_range(inside, POINTS / 4, POINTS * 3 / 4);
    fw_image_destroy(image);
    fw_field_destroy(field);
}

static void assert_refused(const char *node, fw_arg first, fw_arg second, const char *message) {
    fw_error error;
    assert_null(fw_field_create(node, (fw_arg[]){first, second, {0}}, NULL, &error));
    assert_contains(error.message, message);
}

static void bad_polygons_are_refused(void **state) {
    (void)state;
    static fw_value corners[FW_MAX_OUTLINE_POINTS + 1];
    const fw_arg none = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < FW_COUNT_OF(corners); i++) {
        corners[i] = i < 3 ? corner((double)i, 0)
                           : corner(test_random(&seed, 0, 1), test_random(&seed, 0, 1));
    }
    assert_refused("polygon", (fw_arg){"points", list(corners, 2)}, none, "3 or more points");
    assert_refused("polygon", (fw_arg){"points", list(corners, 3)}, none, "no area");
    assert_refused("polygon", (fw_arg){"points", list(corners, 50000)}, none, "too tangled");
    assert_refused("polygon", (fw_arg){"points", list(corners, FW_COUNT_OF(corners))}, none,
                   "over 250000 points");
    assert_refused("polygon", (fw_arg){"points", list(corners, 4)},
                   (fw_arg){"holes", list(corners, 4)}, "hole 1 is not a list");
    corners[1] = corner(NAN, 0);
    assert_refused("polygon", (fw_arg){"points", list(corners, 4)}, none,
                   "item 2 of points is not a point");
}

static void bad_text_and_drawings_are_refused(void **state) {
    (void)state;
    static const char *const texts[][2] = {
        {" ", "no area"}, {"", "no area"}, {"caf\xe9", "not UTF-8"}, {"\xe6\xbc\xa2", "U+6F22"}};
    static const char *const files[][2] = {{"<svg><path", "cannot be drawn"},
                                           {"<html/>", "cannot be drawn"},
                                           {SVG("width='9' height='9'", ""), "nothing is painted"},
                                           {SVG("", ""), "page is empty"}};
    for (size_t i = 0; i < FW_COUNT_OF(texts); i++) {
        assert_refused("text", (fw_arg)TEXT_ARG("text", FW_TYPE_TEXT, texts[i][0]), (fw_arg){0},
                       texts[i][1]);
        const char *path = test_write("bad.svg", files[i][0]);
        assert_refused("svg", (fw_arg)TEXT_ARG("file", FW_TYPE_PATH, path), (fw_arg){0},
                       files[i][1]);
        assert_refused("text", (fw_arg)TEXT_ARG("text", FW_TYPE_TEXT, "a"),
                       (fw_arg)TEXT_ARG("font", FW_TYPE_PATH, path), "not a font");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_is_the_distance_to_its_nearest_edge),
        cmocka_unit_test(fill_rules_decide_a_pentagrams_middle),
        cmocka_unit_test(holes_that_overlap_are_one_hole),
        cmocka_unit_test(every_way_to_draw_a_frame_gives_that_frame),
        cmocka_unit_test(white_is_paper_unless_it_is_kept_or_alone),
        cmocka_unit_test(letters_that_overlap_merge),
        cmocka_unit_test(text_is_kerned_and_broken_into_lines),
        cmocka_unit_test(text_fills_what_a_rasteriser_does),
        cmocka_unit_test(bad_polygons_are_refused),
        cmocka_unit_test(bad_text_and_drawings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
