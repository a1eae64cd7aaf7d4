#include "gpu/limits.h"

#include "base/text.h"
#include "gpu/pass.h"
#include "support/testing.h"

static void one_texture_too_many_is_refused_with_a_remedy(void **state) {
    (void)state;
    int count = fw_gpu_max_textures(test_gpu()) + 1;
    assert_true(count > 16);
    fw_text text = {0};
    fw_text_printf(&text, "out vec4 sum;\n");
    for (int i = 0; i < count; i++) {
        fw_text_printf(&text, "uniform samplerBuffer t%d;\n", i);
    }
    fw_text_printf(&text, "void main() { sum = vec4(0.0)");
    for (int i = 0; i < count; i++) {
        fw_text_printf(&text, " + texelFetch(t%d, 0)", i);
    }
    fw_text_printf(&text, "; }\n");
    fw_error error;
    const fw_gpu_pass pass = {"many.frag", .width = 1, .height = 1, .text = fw_text_string(&text)};
    assert_false(fw_gpu_run(test_gpu(), &pass, &error));
    assert_contains(error.message, "use fewer different meshes");
    fw_text_clear(&text);
}

static void a_3d_texture_has_a_limit_of_its_own(void **state) {
    (void)state;
    fw_arena arena = {0};
    fw_error error;
    int depth = fw_gpu_describe(test_gpu())->max_texture_side + 1;
    const fw_texture_params params = {1, 1, FW_TEXEL_R8, .shape = FW_TEXTURE_3D, .depth = depth};
    assert_null(fw_texture_create(test_gpu(), &arena, &params, &error));
    assert_int_equal(error.status, FW_ERROR_INPUT);
    assert_contains(error.message, "a texture of 1 by 1 by ");
    fw_arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_texture_too_many_is_refused_with_a_remedy),
        cmocka_unit_test(a_3d_texture_has_a_limit_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
