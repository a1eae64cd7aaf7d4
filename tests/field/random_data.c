#include "field/random_data.h"

#include "fieldwork/io.h"
#include "fieldwork/volume.h"
#include "support/testing.h"

#include <stdio.h>

static void release_table(void *table) {
    fw_table_destroy(table);
}

static void release_heightmap(void *map) {
    fw_heightmap_destroy(map);
}

static void release_mesh(void *mesh) {
    fw_mesh_destroy(mesh);
}

static void release_volume(void *volume) {
    fw_volume_destroy(volume);
}

fw_value random_table(fw_arena *arena, uint64_t *seed) {
    static const char *const names[] = {"x", "y", "z", "radius"};
    fw_error error;
    fw_table *table = fw_arena_own(arena, fw_table_create(12, &error), release_table, &error);
    assert_ok(table, error);
    for (size_t i = 0; i < FW_COUNT_OF(names); i++) {
        double *column = fw_table_set_numbers(table, names[i], FW_COLUMN_FLOAT64, &error);
        assert_ok(column, error);
        for (size_t row = 0; row < fw_table_rows(table); row++) {
            column[row] = i < 3 ? test_random(seed, -1, 1) : test_random(seed, 0.1, 0.4);
        }
    }
    return (fw_value){FW_TYPE_TABLE, .table = table};
}

fw_value random_heightmap(fw_arena *arena, uint64_t *seed) {
    fw_error error;
    fw_heightmap *map =
        fw_arena_own(arena, fw_heightmap_create(9, 7, &error), release_heightmap, &error);
    assert_ok(map, error);
    map->cell_x = map->cell_z = 0.2;
    for (int i = 0; i < map->columns * map->rows; i++) {
        map->heights[i] = (float)test_random(seed, 0, 0.5);
    }
    return (fw_value){FW_TYPE_HEIGHTMAP, .heightmap = map};
}

/** An octahedron with its corners moved. */
fw_value random_mesh(fw_arena *arena, uint64_t *seed) {
    fw_error error;
    fw_mesh *mesh = fw_arena_own(arena, fw_mesh_create(6, 8, &error), release_mesh, &error);
    assert_ok(mesh, error);
    for (int corner = 0; corner < 6; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            mesh->positions[corner][axis] =
                test_random(seed, -0.2, 0.2) + (corner / 2 == axis) * (corner % 2 ? -1 : 1);
        }
    }
    for (uint32_t face = 0; face < 8; face++) {
        uint32_t mirrored = (face ^ face >> 1 ^ face >> 2) & 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            mesh->triangles[face][mirrored ? 2 - axis : axis] = 2 * axis + (face >> axis & 1);
        }
    }
    return (fw_value){FW_TYPE_MESH, .mesh = mesh};
}

/** A ball, with the margin that a bake leaves. */
fw_value random_volume(fw_arena *arena, uint64_t *seed) {
    enum {
        SIDE = 40
    };
    fw_error error;
    const fw_grid grid = {{SIDE, SIDE, SIDE}, {test_random(seed, -1, 0), -1, 0}, 0.05};
    fw_volume *volume =
        fw_arena_own(arena, fw_volume_create(&grid, &error), release_volume, &error);
    assert_ok(volume, error);
    double radius = SIDE / 2.0 - test_random(seed, 3, 4);
    double middle = (SIDE - 1) / 2.0;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int at[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        volume->values[i] =
            (float)(grid.voxel *
                    (hypot(hypot(at[0] - middle, at[1] - middle), at[2] - middle) - radius));
    }
    return (fw_value){FW_TYPE_VOLUME, .volume = volume};
}

static fw_value *allocate_list(fw_arena *arena, size_t count, fw_value *list) {
    fw_error error;
    fw_value *items = fw_arena_alloc(arena, count, sizeof *items, &error);
    assert_ok(items, error);
    *list = (fw_value){FW_TYPE_LIST, .list = {items, count}};
    return items;
}

/** Its points come in no order, so it crosses itself. */
static fw_value scribble(fw_arena *arena, double reach, uint64_t *seed) {
    fw_value ring;
    fw_value *points = allocate_list(arena, (size_t)test_random(seed, 3, 12), &ring);
    for (size_t i = 0; i < ring.list.count; i++) {
        points[i].type = FW_TYPE_VECTOR;
        points[i].vector[0] = test_random(seed, -reach, reach);
        points[i].vector[1] = test_random(seed, -reach, reach);
    }
    return ring;
}

fw_value random_ring(fw_arena *arena, uint64_t *seed) {
    return scribble(arena, 1, seed);
}

fw_value random_holes(fw_arena *arena, uint64_t *seed) {
    fw_value holes;
    fw_value *rings = allocate_list(arena, (size_t)test_random(seed, 0, 3), &holes);
    for (size_t i = 0; i < holes.list.count; i++) {
        rings[i] = scribble(arena, 0.5, seed);
    }
    return holes;
}

fw_value random_words(fw_arena *arena, uint64_t *seed) {
    static const char *const words[] = {"B", "fig", "Qy 8%", "A\nVo"};
    (void)arena;
    return (fw_value){FW_TYPE_TEXT, .text = words[(size_t)test_random(seed, 0, 4)]};
}

fw_value random_svg_file(fw_arena *arena, uint64_t *seed) {
    char text[256];
    (void)arena;
    int width = (int)test_random(seed, 10, 90);
    snprintf(text, sizeof text,
             "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 50'><circle cx='30' cy='25' "
             "r='%d'/>"
             "<rect x='5' y='9' width='%d' height='9'/></svg>",
             (int)test_random(seed, 5, 25), width);
    return (fw_value){FW_TYPE_PATH, .text = test_write("random.svg", text)};
}

/** A soft disc. */
fw_value random_mask_file(fw_arena *arena, uint64_t *seed) {
    fw_error error;
    (void)arena;
    fw_image *image = fw_image_create(96, 64, 1, &error);
    assert_ok(image, error);
    double radius = test_random(seed, 15, 28);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            image->pixels[y * image->width + x] =
                (float)fmin(fmax(radius - hypot(x - 40, y - 31), 0), 1);
        }
    }
    const char *path = test_path("random.png");
    assert_ok(fw_image_write(image, path, &(fw_image_write_params){0}, &error), error);
    fw_image_destroy(image);
    return (fw_value){FW_TYPE_PATH, .text = path};
}

// NOLINTBEGIN(readability-non-const-parameter): they have the type of every generator.

fw_value random_code(fw_arena *arena, uint64_t *seed) {
    (void)arena;
    (void)seed;
    return (fw_value){FW_TYPE_TEXT, .text = "float field(vec3 p) { return length(p) - 1.0; }"};
}

// NOLINTEND(readability-non-const-parameter)

fw_value random_code_bounds(fw_arena *arena, uint64_t *seed) {
    fw_value bounds;
    fw_value *corners = allocate_list(arena, 2, &bounds);
    for (int i = 0; i < 6; i++) {
        corners[i / 3].type = FW_TYPE_VECTOR;
        corners[i / 3].vector[i % 3] = test_random(seed, 1, 1.01) * (i < 3 ? -1 : 1);
    }
    return bounds;
}
