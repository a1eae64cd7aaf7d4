/** Each rule against its closed form. */
#include "biome/woods.h"
#include "fieldwork/query.h"

#define GRID "terrain{ size = 200, samples = 101 }"
#define PLAIN "(" GRID ":mask('altitude') * 0):heightmap()"
/** It rises to the east at 30 degrees. */
#define SLOPE "(" GRID ":mask('x') * math.tan(math.rad(30))):heightmap()"
#define EACH_ROW(table) for (size_t row = 0; row < fw_table_rows(table); row++)

static double cell(const fw_table *table, const char *name, size_t row) {
    return column_of(table, name)[row];
}

static void density_follows_its_number_viability_and_size(void **state) {
    (void)state;
    fw_planting *planting = plant_script(
        PLAIN, "local function sparse(t) t.radius, t.density = 1e-4, 2000 return species(t) end "
               "return biome{ land, density = 2, sparse{ 'all', density_by_size = {{0, 1}} },"
               "sparse{ 'weak', viability = { x, ramp = {-2, -1}, multiplier = 0.25 }, "
               "density_by_size = {{0, 1}} },"
               "sparse{ 'large', size_jitter = 0 },"
               "recipe{ 'west', where = x:below(50), sparse{ 'w', size_jitter = 0 } },"
               "recipe{ 'rest', sparse{ 'e', size_jitter = 0 } } }");
    const double expected[] = {2000, 6000, 16000, 4000, 8000};
    for (size_t i = 0; i < 5; i++) {
        assert_near(fw_table_rows(table_of(planting, i)), expected[i], 4 * sqrt(expected[i]));
    }
    assert_near(cell(table_of(planting, 3), "viability", 0), 0.25, 0);
    fw_planting_destroy(planting);
}

static void age_and_size_grow_from_the_edge_with_no_step(void **state) {
    (void)state;
    fw_planting *planting = plant_script(
        PLAIN,
        "return biome{ land, species{ 'a', radius = 2, size_jitter = 0, viability = "
        "x:ramp(19, 21), threshold = 0.5, age = { 160, influence = 1, ramp = {{0, 0}, {1, 1}} }, "
        "sizes = { 2, "
        "{ 8, variants = { { 'often', weight = 3 }, 'seldom', { 'never', weight = 0 } } } } } }");
    const fw_table *table = table_of(planting, 0);
    double counts[2] = {0, 0};
    EACH_ROW(table) {
        double x = cell(table, "x", row);
        double age = cell(table, "age", row);
        assert_near(age, fmin((x - 20) / 160, 1), 1e-3);
        double size = age * cell(table, "viability", row);
        double height = size < 0.5 ? 1.6 + 2.4 * 2 * size : 4 + 6 * (2 * size - 1);
        assert_near(cell(table, "height", row), height, 1e-4);
        assert_near(cell(table, "scale", row), height / (size < 0.5 ? 2 : 8), 1e-4);
        assert_near(cell(table, "radius", row), 2 * height / 8, 1e-4);
        const char *asset = fw_table_text(table, fw_table_find(table, "asset"), row);
        assert_int_equal(strcmp(asset, "a_0") == 0, size < 0.5);
        assert_string_not_equal(asset, "never");
        counts[asset[0] == 'o'] += size >= 0.5;
    }
    assert_near(counts[1] / (counts[0] + counts[1]), 0.75, 0.04);
    fw_planting_destroy(planting);
}

static void assert_axes(const fw_table *table, const double up[3], const double forward[3]) {
    assert_true(fw_table_rows(table) > 50);
    EACH_ROW(table) {
        double x = cell(table, "qx", row);
        double y = cell(table, "qy", row);
        double z = cell(table, "qz", row);
        double w = cell(table, "qw", row);
        const double axes[2][3] = {
            {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
            {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
        for (int i = 0; i < 3; i++) {
            assert_near(axes[0][i], up[i], 1e-4);
            assert_near(axes[1][i], forward[i], 1e-4);
        }
    }
}

static void instances_lean_with_the_slope_toward_water_and_with_the_wind(void **state) {
    (void)state;
    fw_planting *planting = plant_script(
        SLOPE, "return biome{ land,"
               "species{ 'a', density = 40, rotation = { slope = 1, face = 'downhill' } },"
               "species{ 'b', density = 40, rotation = { toward = z, toward_tilt = 30, face = "
               "'toward' }, viability = z:band(5, 195) },"
               "species{ 'c', density = 40, rotation = { wind = 270, wind_tilt = 60, exposure = x "
               "* 0 + 0.5, face = 'wind' },"
               "  colour = '#000000', colour_jitter = 0, shades = { { {1, 0.5, 0}, where = z / 200 "
               "} } } }");
    double c = sqrt(0.75);
    assert_axes(table_of(planting, 0), (double[]){-0.5, c, 0}, (double[]){-c, -0.5, 0});
    assert_axes(table_of(planting, 1), (double[]){0, c, -0.5}, (double[]){0, -0.5, -c});
    const fw_table *table = table_of(planting, 2);
    assert_axes(table, (double[]){0.5, c, 0}, (double[]){c, -0.5, 0});
    EACH_ROW(table) {
        assert_near(cell(table, "green", row), cell(table, "z", row) / 400, 1e-6);
    }
    fw_planting_destroy(planting);
}

static void instances_stand_on_the_changed_surface_and_clear_of_fields(void **state) {
    (void)state;
    fw_planting *planting =
        plant_script("terrain{ size = 200, samples = 41, height = 30 }",
                     "local pillar = cylinder{ radius = 30, height = 500, center = {100, 0, 100} }"
                     "return biome{ land, species{ 'mole', priority = 1, radius = 14, raise = 3 },"
                     "species{ 'grass', clearance = { pillar, distance = 10 } } }");
    fw_error error;
    const fw_arg args[] = {{"map", {FW_TYPE_HEIGHTMAP, .heightmap = fw_planting_heights(planting)}},
                           {"solid", {FW_TYPE_BOOLEAN, .number = 0}},
                           {0}};
    fw_field *ground = fw_field_create("heightmap", args, NULL, &error);
    const fw_table *table = table_of(planting, 1);
    fw_table *measured = ground ? fw_query(test_gpu(), ground, table, NULL, &error) : NULL;
    assert_ok(measured, error);
    double nearest = INFINITY;
    EACH_ROW(table) {
        assert_near(cell(measured, "distance", row), 0, 1e-3);
        nearest = fmin(nearest, hypot(cell(table, "x", row) - 100, cell(table, "z", row) - 100));
    }
    assert_near(nearest, 40.25, 0.25);
    fw_table_destroy(measured);
    fw_field_destroy(ground);
    fw_planting_destroy(planting);
}

/** Of a stamp whose blend is a half. */
static double stamp_at(const fw_table *table, size_t row, double x, double z) {
    double away = hypot(cell(table, "x", row) - x, cell(table, "z", row) - z);
    double t = fmin(fmax(2 * (1 - away / cell(table, "radius", row)), 0), 1);
    return t * t * (3 - 2 * t);
}

static void layers_hold_each_stamp_and_later_species_read_them(void **state) {
    (void)state;
    fw_planting *planting = plant_script(
        PLAIN,
        "return biome{ land, ground = { { {0, 0, 1}, texture = 3 } },"
        "species{ 'tree', priority = 1, radius = 20, size_jitter = 0, raise = { -2, blend = 0.5 },"
        "  tint = { {1, 0, 0}, blend = 0.5 }, texture = { 7, blend = 0.5 }, publish = { 'shade', "
        "blend = 0.5 } },"
        "species{ 'fern', density = 200, viability = land:mask('published', { name = 'shade' }) } "
        "}");
    const char *const names[] = {
        "height", "published_shade", "texture_7", "texture_id", "texture_blend", "tint", "ground"};
    fw_image *layers[7];
    fw_error error;
    for (size_t i = 0; i < 7; i++) {
        layers[i] = fw_planting_layer(planting, names[i], &error);
        assert_ok(layers[i], error);
    }
    const fw_table *trees = table_of(planting, 0);
    const fw_table *ferns = table_of(planting, 1);
    assert_true(fw_table_rows(trees) > 15 && fw_table_rows(ferns) > 100);
    for (size_t i = 0; i < (size_t)101 * 101; i += 7) {
        size_t down = i / 101;
        double most = 0;
        double bare = 1;
        EACH_ROW(trees) {
            double value = stamp_at(trees, row, (double)(i % 101) * 2, (double)down * 2);
            most = fmax(most, value);
            bare *= 1 - value;
        }
        const double expected[] = {-2 * 1.25 * most, most, 1 - bare, bare < 0.5 ? 7 : 3,
                                   fmax(bare, 1 - bare)};
        for (size_t layer = 0; layer < 5; layer++) {
            assert_near(layers[layer]->pixels[i], expected[layer], 1e-5);
        }
        assert_near(layers[5]->pixels[4 * i + 3], 1 - bare, 1e-5);
        assert_near(layers[6]->pixels[3 * i + 2], bare, 1e-5);
    }
    for (size_t fern = 0; fern < fw_table_rows(ferns); fern++) {
        double most = 0;
        EACH_ROW(trees) {
            most = fmax(most, stamp_at(trees, row, cell(ferns, "x", fern), cell(ferns, "z", fern)));
        }
        assert_near(cell(ferns, "viability", fern), most, 1e-5);
    }
    for (size_t i = 0; i < 7; i++) {
        fw_image_destroy(layers[i]);
    }
    fw_planting_destroy(planting);
}

static void a_species_that_places_nothing_says_why(void **state) {
    (void)state;
    fw_biome *biome = make_biome(
        SLOPE,
        "return biome{ land, recipe{ 'moon', where = x:below(-1), species{ 'a' } },"
        "species{ 'b', viability = { x:ramp(0, 50), land:mask('slope'):ramp(20, 10), z } },"
        "species{ 'c', exclude = { lake = x * 0 + 1 } },"
        "species{ 'd', viability = { faint = x * 0 + 0.05, good = x } },"
        "species{ 'h', threshold = 0.9, viability = { west = x:below(9), dry = x * 0 + 0.8 } },"
        "species{ 'i', threshold = 0.3, viability = { rare = x:below(9) * 0.55,"
        "  fair = x * 0 + 0.5 } },"
        "species{ 'e', density = 0 }, species{ 'f', priority = -1 },"
        "species{ 'g', priority = 1, radius = 9, priority_radius = 60 } }");
    test_notes heard = {0};
    fw_planting_destroy(plant_biome(biome, NULL, &heard));
    assert_contains(heard.text, "a: 0 placed; ruled out by the recipe \"moon\"\n");
    assert_contains(heard.text, "b: 0 placed; ruled out by the mask \"slope\"\n");
    assert_contains(heard.text, "c: 0 placed; ruled out by the exclusion \"lake\"\n");
    assert_contains(heard.text,
                    "d: 0 placed; ruled out by the mask \"faint\", which gives at most 0.05");
    assert_contains(heard.text, "h: 0 placed; ruled out by the mask \"dry\", which gives at most");
    assert_contains(heard.text, "i: 0 placed; ruled out mainly by the mask \"rare\", which stop");
    assert_contains(heard.text, "e: 0 placed; no candidate");
    assert_contains(heard.text, "f: 0 placed; species of higher priority");
    fw_biome_destroy(biome);
}

static void a_c_caller_plants_around_no_data(void **state) {
    (void)state;
    fw_error error;
    fw_heightmap *map = fw_heightmap_create(3, 3, &error);
    map->cell_x = map->cell_z = 50;
    map->heights[0] = NAN;
    fw_terrain *terrain = fw_terrain_create(map, &error);
    assert_null(fw_species_create(&(fw_species_params){"bad", .radius = NAN}, &error));
    assert_contains(error.message, "radius");
    fw_species *species = fw_species_create(&(fw_species_params){.name = "moss"}, &error);
    assert_ok(species, error);
    fw_biome *biome = fw_biome_create(&(fw_biome_params){terrain, .species = &species, 1}, &error);
    fw_planting *planting = biome ? fw_biome_plant(biome, NULL, &error) : NULL;
    assert_ok(planting, error);
    const fw_table *table = table_of(planting, 0);
    assert_true(fw_table_rows(table) > 300);
    EACH_ROW(table) {
        assert_true(cell(table, "x", row) >= 50 || cell(table, "z", row) >= 50);
    }
    fw_planting_destroy(planting);
    fw_biome_destroy(biome);
    fw_species_destroy(species);
    fw_terrain_destroy(terrain);
    fw_heightmap_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_follows_its_number_viability_and_size),
        cmocka_unit_test(age_and_size_grow_from_the_edge_with_no_step),
        cmocka_unit_test(instances_lean_with_the_slope_toward_water_and_with_the_wind),
        cmocka_unit_test(instances_stand_on_the_changed_surface_and_clear_of_fields),
        cmocka_unit_test(layers_hold_each_stamp_and_later_species_read_them),
        cmocka_unit_test(a_species_that_places_nothing_says_why),
        cmocka_unit_test(a_c_caller_plants_around_no_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
