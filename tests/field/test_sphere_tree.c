#include "field/sphere_tree_rules.h"
#include "support/testing.h"

typedef struct cloud {
    size_t count;
    double radius, ratio; /**< The least radius, and the greatest over that. */
    double far;           /**< Where one in a hundred lies. */
    double reach;
    size_t most_listed;
} cloud;

/** A tree in host memory. Each sphere's colour is its id. */
typedef struct built {
    fw_sphere_tree tree;
    const fw_sphere_node *nodes;
    const float *lists;
    const uint32_t *ids;
    const float *spheres;
    const cloud *source;
} built;

static void *read_all(fw_buffer *buffer, fw_arena *arena) {
    fw_error error;
    void *bytes = fw_arena_alloc(arena, fw_buffer_size(buffer), 1, &error);
    assert_ok(bytes && fw_buffer_read(buffer, 0, fw_buffer_size(buffer), bytes, &error), error);
    return bytes;
}

static built build(const cloud *source, fw_sphere_builder builder, fw_arena *arena) {
    fw_error error;
    size_t count = source->count;
    float *spheres = fw_arena_alloc(arena, count, sizeof(float[4]), &error);
    uint32_t *ids = fw_arena_alloc(arena, count, sizeof *ids, &error);
    assert_ok(spheres && ids, error);
    fw_sphere_tree_params params = {.count = count,
                                    .reach = source->reach,
                                    .typical_radius = 1.2 * source->radius,
                                    .least_radius = source->radius,
                                    .builder = builder,
                                    .most_listed = source->most_listed};
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++) {
        float *sphere = spheres + 4 * i;
        ids[i] = (uint32_t)i;
        sphere[3] = (float)(source->radius * pow(source->ratio, pow(test_random(&seed, 0, 1), 50)));
        for (int axis = 0; axis < 3; axis++) {
            sphere[axis] = (float)(test_random(&seed, -20, 30) * (i % 100 ? 1 : source->far));
            params.bounds.min[axis] = fmin(params.bounds.min[axis], sphere[axis] - sphere[3]);
            params.bounds.max[axis] = fmax(params.bounds.max[axis], sphere[axis] + sphere[3]);
        }
    }
    params.spheres = fw_buffer_create(test_gpu(), arena, count * sizeof(float[4]), spheres, &error);
    params.colours = fw_buffer_create(test_gpu(), arena, count * sizeof *ids, ids, &error);
    fw_sphere_tree tree;
    fw_arena loans = {0};
    assert_ok(params.spheres && params.colours &&
                  fw_sphere_tree_build(test_gpu(), &loans, &params, &tree, &error),
              error);
    built result = {tree,
                    read_all(tree.nodes, arena),
                    read_all(tree.lists, arena),
                    read_all(tree.list_colours, arena),
                    spheres,
                    source};
    fw_arena_clear(&loans);
    return result;
}

static uint32_t descend(const built *made, const int place[3], uint32_t height) {
    uint32_t at = 0;
    while (made->nodes[at].count == FW_SPHERE_BRANCH && made->nodes[at].height > height) {
        fw_sphere_node branch = made->nodes[at];
        uint32_t child = branch.first;
        for (int axis = 0; axis < 3; axis++) {
            child += ((uint32_t)place[axis] >> (branch.height - 1) & 1) << axis;
        }
        assert_int_equal(made->nodes[child].parent, at);
        assert_int_equal(made->nodes[child].height, branch.height - 1);
        at = child;
    }
    return at;
}

static void check_shortcuts(const built *made) {
    const fw_sphere_tree *tree = &made->tree;
    const int size[] = {(int)tree->shortcut_size[0], (int)tree->shortcut_size[1],
                        (int)tree->shortcut_size[2]};
    int height = tree->shortcut_height;
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        const int place[] = {i % size[0] << height, i / size[0] % size[1] << height,
                             i / size[0] / size[1] << height};
        assert_memory_equal(&made->nodes[tree->first_shortcut + (size_t)i],
                            &made->nodes[descend(made, place, (uint32_t)height)],
                            sizeof(fw_sphere_node));
    }
}

/** Beside every sphere, in doubles. Returns the leaf. */
static fw_sphere_node check_leaf(const built *made, const int place[3]) {
    const fw_sphere_tree *tree = &made->tree;
    fw_sphere_node leaf = made->nodes[descend(made, place, 0)];
    assert_true(leaf.count <= tree->longest_list && (leaf.count > 0 || leaf.first == 0));
    uint32_t found = 0;
    for (size_t id = 0; id < made->source->count; id++) {
        const float *sphere = made->spheres + 4 * id;
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double low = (place[axis] >> leaf.height << leaf.height) - tree->origin[axis];
            double gap = fmax(low * tree->cell_size - sphere[axis],
                              sphere[axis] - (low + (1 << leaf.height)) * tree->cell_size);
            squared += gap > 0 ? gap * gap : 0;
        }
        double share = sqrt(squared) / (sphere[3] + made->source->reach);
        if (found < leaf.count && made->ids[leaf.first + found] == id) {
            assert_true(share < 1.5 || leaf.height == (uint32_t)tree->height);
            assert_memory_equal(made->lists + 4 * (size_t)(leaf.first + found), sphere, 16);
            found++;
        } else {
            assert_that(share > 1, "sphere %zu is missing from a leaf", id);
        }
    }
    assert_int_equal(found, leaf.count);
    return leaf;
}

static void place_near_a_sphere(const built *made, uint64_t *seed, int place[3]) {
    const fw_sphere_tree *tree = &made->tree;
    size_t id = (size_t)test_random(seed, 0, (double)made->source->count);
    for (size_t axis = 0; axis < 3; axis++) {
        double at = made->spheres[4 * id + axis] + test_random(seed, -3, 3);
        place[axis] =
            (int)fmin(fmax(at / tree->cell_size + tree->origin[axis], 0), tree->extent[axis] - 1);
    }
}

static void both_builders_list_the_spheres_in_reach_in_the_same_leaves(void **state) {
    (void)state;
    static const cloud clouds[] = {
        {1, 1, 1, 1, 1, 0},          {4, 1, 1, 1, 0, 0},         {700, 1, 100, 1, 1, 0},
        {3000, 0.5, 2, 500, 0.5, 0}, {20000, 0.3, 3, 1, 0.3, 0}, {20000, 0.3, 3, 30, 0.2, 0},
    };
    for (size_t i = 0; i < FW_COUNT_OF(clouds); i++) {
        fw_arena arena = {0};
        built passes = build(&clouds[i], FW_SPHERE_BUILDER_PASSES, &arena);
        built threads = build(&clouds[i], FW_SPHERE_BUILDER_THREADS, &arena);
        check_shortcuts(&passes);
        check_shortcuts(&threads);
        // A driver may round a sphere that grazes the margin the other way.
        const fw_sphere_tree *tree = &passes.tree;
        assert_near(threads.tree.listed_count, tree->listed_count,
                    1e-4 * (double)tree->listed_count);
        assert_near(threads.tree.first_shortcut, tree->first_shortcut,
                    1e-3 * (double)tree->first_shortcut);
        assert_int_equal(threads.tree.longest_list, tree->longest_list);
        uint64_t seed = i;
        for (int probe = 0; probe < 100; probe++) {
            int place[3];
            place_near_a_sphere(&passes, &seed, place);
            fw_sphere_node one = check_leaf(&passes, place);
            fw_sphere_node other = check_leaf(&threads, place);
            assert_true(one.count == other.count && one.height == other.height);
        }
        fw_arena_clear(&arena);
    }
}

static void leaves_widen_until_the_lists_fit(void **state) {
    (void)state;
    cloud source = {20000, 0.5, 2, 1, 0.5, 0};
    fw_arena arena = {0};
    source.most_listed = build(&source, FW_SPHERE_BUILDER_THREADS, &arena).tree.listed_count / 2;
    for (int builder = FW_SPHERE_BUILDER_PASSES; builder <= FW_SPHERE_BUILDER_THREADS; builder++) {
        built made = build(&source, (fw_sphere_builder)builder, &arena);
        assert_true(made.tree.listed_count <= source.most_listed);
        check_shortcuts(&made);
        uint64_t seed = 1;
        for (int probe = 0; probe < 20; probe++) {
            int place[3];
            place_near_a_sphere(&made, &seed, place);
            check_leaf(&made, place);
        }
    }
    fw_arena_clear(&arena);
}

static void any_number_of_threads_gives_the_same_bytes(void **state) {
    (void)state;
    const cloud source = {30000, 0.3, 3, 2, 0.3, 0};
    fw_arena arena = {0};
    setenv("FIELDWORK_THREADS", "1", 1);
    built one = build(&source, FW_SPHERE_BUILDER_THREADS, &arena);
    setenv("FIELDWORK_THREADS", "7", 1);
    built many = build(&source, FW_SPHERE_BUILDER_THREADS, &arena);
    unsetenv("FIELDWORK_THREADS");
    assert_int_equal(one.tree.first_shortcut, many.tree.first_shortcut);
    assert_int_equal(one.tree.listed_count, many.tree.listed_count);
    assert_memory_equal(one.nodes, many.nodes, one.tree.first_shortcut * sizeof *one.nodes);
    assert_memory_equal(one.ids, many.ids, one.tree.listed_count * sizeof *one.ids);
    fw_arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_builders_list_the_spheres_in_reach_in_the_same_leaves),
        cmocka_unit_test(leaves_widen_until_the_lists_fit),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
