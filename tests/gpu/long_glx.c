/** A caller whose thread already draws in a window. */
#include "app/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static void a_glx_context_is_named_as_the_obstacle_and_its_loader_serves(void **state) {
    (void)state;
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(16, 16, "caller", NULL, NULL);
    assert_non_null(window);
    glfwMakeContextCurrent(window);
    fw_error error;
    assert_null(fw_gpu_create(NULL, &error));
    assert_contains(error.message, "already has a GLX context");
    fw_gpu *gpu = fw_gpu_create(&(fw_gpu_params){.load = glfwGetProcAddress}, &error);
    assert_ok(gpu, error);
    fw_gpu_destroy(gpu);
    glfwDestroyWindow(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glx_context_is_named_as_the_obstacle_and_its_loader_serves),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
