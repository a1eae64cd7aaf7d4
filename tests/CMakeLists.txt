# Every tests/MODULE/test_NAME.c is a cmocka program, MODULE_NAME. Every other C file is support or
# a brute-force reference, and goes in one library. A long_NAME.c runs only in `tools/test --long`.

pkg_check_modules(testing REQUIRED IMPORTED_TARGET cmocka glfw3 x11)
fw_link_vdb_module_here()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
set(programs ${sources})
list(FILTER programs INCLUDE REGEX "/(test|long)_[^/]+$")
list(REMOVE_ITEM sources ${programs} app/faults/injector.c)

# The program again, with calls that can be made to fail.
add_executable(faulty_program app/faults/injector.c $<TARGET_OBJECTS:fieldwork_program>)
target_link_libraries(faulty_program PRIVATE fw_warnings fieldwork fw_glad PkgConfig::window
                                             Threads::Threads)
foreach(name malloc calloc realloc strdup strndup open_memstream pthread_create _Znwm mkdir rename
             linkat open64 fdopen fclose gladLoadGLContextUserPtr)
  target_link_options(faulty_program PRIVATE LINKER:--wrap=${name})
endforeach()
set_source_files_properties(app/faults/sweep.c app/test_faults.c app/long_helper_faults.c
                            app/long_window_faults.c PROPERTIES COMPILE_DEFINITIONS
                            FW_FAULTY_PROGRAM="${CMAKE_CURRENT_BINARY_DIR}/faulty_program")

add_library(fw_testing STATIC ${sources})
target_include_directories(fw_testing PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fw_testing PUBLIC
  FW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FW_PROGRAM="$<TARGET_FILE:fieldwork_program>")
# As a caller may, tests give the first members of a struct in order, and leave the rest as zero.
# Clang heeds this only after -Wextra.
add_library(fw_test_warnings INTERFACE)
target_compile_options(fw_test_warnings INTERFACE -Wno-missing-field-initializers
                       $<$<C_COMPILER_ID:Clang>:-Wno-string-concatenation>)
target_link_libraries(fw_testing PUBLIC fw_warnings fw_test_warnings fieldwork PkgConfig::library
                                        PkgConfig::testing)

set(oldest_gl MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "/(test_)?([^/]+)\\.c$" "_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fw_testing)
  add_dependencies(${name} fieldwork_program)
  if(name MATCHES "volume_file|damaged_files|long_limits|long_(helper_)?faults")
    add_dependencies(${name} fieldwork_vdb)
  endif()
  if(name MATCHES "faults")
    add_dependencies(${name} faulty_program)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  # GCC 12 guesses the bounds of a loaded library's thread-local storage from its address. When the
  # guess is wrong, the search for leaks crashes.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "ASAN_OPTIONS=intercept_tls_get_addr=0;${oldest_gl}")
  if(source MATCHES "/long_")
    set_tests_properties(${name} PROPERTIES LABELS long TIMEOUT 1800)
  else()
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  endif()
endforeach()

# tools/fuzz runs this. It has only the support that it needs, to be quick to build.
if(FW_FUZZ)
  list(FILTER sources INCLUDE REGEX "^fuzz/|/(testing|process|volume_samples)\\.c$")
  add_executable(fuzz ${sources})
  target_include_directories(fuzz PRIVATE $<TARGET_PROPERTY:fw_testing,INCLUDE_DIRECTORIES>)
  target_compile_definitions(fuzz PRIVATE $<TARGET_PROPERTY:fw_testing,COMPILE_DEFINITIONS>)
  target_link_libraries(fuzz PRIVATE fw_warnings fw_test_warnings fieldwork PkgConfig::library
                                     PkgConfig::testing -fsanitize=fuzzer)
endif()

# Cards march with a compute shader, and these would otherwise run so only where there is one.
foreach(name render_blobs render_trees render_light render_film field_heightmap_render)
  add_test(NAME ${name}_by_compute COMMAND ${name})
  set_tests_properties(${name}_by_compute PROPERTIES LABELS long TIMEOUT 1800
                       ENVIRONMENT "FIELDWORK_MARCHER=compute;${oldest_gl}")
endforeach()

# These play a caller, who speaks to OpenGL directly.
pkg_check_modules(caller REQUIRED IMPORTED_TARGET egl opengl)
target_link_libraries(field_guest PRIVATE PkgConfig::caller)
target_link_libraries(input_long_guest PRIVATE PkgConfig::caller)
target_link_libraries(gpu_buffer PRIVATE fw_glad)

# Every tests/tools/test_NAME.py tests the project's own scripts, as tools_NAME.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS tools/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.+)\\.py$" "tools_\\1" name ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter ${script})
endforeach()

# These follow the manual. They take the release build's program even when they run among the
# sanitised tests, whose cache of shaders they share.
set(manual_build ${PROJECT_BINARY_DIR})
if(FW_SANITIZE)
  set(manual_build ${PROJECT_SOURCE_DIR}/build-release)
endif()
foreach(script test_manual test_references long_assets long_contributing)
  string(REGEX REPLACE "^(test_)?(.+)$" "docs_\\2" name ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/docs/${script}.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "FIELDWORK_BUILD=${manual_build};${oldest_gl}")
endforeach()
set_tests_properties(docs_long_assets docs_long_contributing PROPERTIES LABELS long)

# This goes last, since it reads the programs that the other tests dump.
get_directory_property(other_tests TESTS)
add_test(NAME shaders_are_valid_and_covered
         COMMAND Python3::Interpreter tools/check_shaders.py shaders
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(shaders_are_valid_and_covered PROPERTIES
                     DEPENDS "${other_tests}" SKIP_RETURN_CODE 77)
