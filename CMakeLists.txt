cmake_minimum_required(VERSION 3.21)
project(fieldwork VERSION 0.1.0 DESCRIPTION "Fast distance field renderer, baker and scatterer"
                  LANGUAGES C CXX)

option(FW_TESTS "Build the tests" OFF)
option(FW_BENCH "Build the benchmark's programs" OFF)
option(FW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FW_FUZZ "Build the libFuzzer targets, with Clang and the sanitizers" OFF)
option(FW_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/folders.cmake)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/vdb_module.cmake)

# The paths are relative, since the tree itself may lie in a folder such as /usr/src/app.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c src/*.cpp)
file(GLOB_RECURSE app_sources CONFIGURE_DEPENDS src/app/*.c src/app/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "^src/(app|io/vdb)/")
fw_embed_shaders(embedded_shaders)

add_library(fieldwork STATIC ${library_sources} ${embedded_shaders})
target_include_directories(fieldwork PUBLIC include PRIVATE src)
target_include_directories(fieldwork SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
target_compile_definitions(fieldwork PRIVATE FW_VERSION="${PROJECT_VERSION}")
target_link_libraries(fieldwork PRIVATE fw_warnings fw_glad PkgConfig::library Threads::Threads
                                PUBLIC m)
target_link_libraries(fieldwork PRIVATE ${outlines_LINK_LIBRARIES})
list(TRANSFORM outlines_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE outline_headers)
set_source_files_properties(src/io/font.c src/compute/outline_fill.cpp
                            PROPERTIES COMPILE_OPTIONS "${outline_headers}")
# Nothing reads the floating-point flags, and keeping them right stops these loops from vectorising.
set_source_files_properties(
  src/compute/nearest_triangle.c src/compute/winding.c src/data/sphere_sizes.c
  src/field/heightmap_nearest.c src/field/heightmap_slabs.c src/field/prune.c src/io/quantise.c
  src/points/scalar_operations.c src/render/tone_map.c src/terrain/blur.c src/terrain/local.c
  PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

add_executable(fieldwork_program ${app_sources})
set_target_properties(fieldwork_program PROPERTIES OUTPUT_NAME fieldwork)
target_include_directories(fieldwork_program PRIVATE src)
set_source_files_properties(src/app/assets.c PROPERTIES COMPILE_DEFINITIONS
                            FW_INSTALLED_ASSETS="${data_from_program}/assets")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets RESULT ignored SYMBOLIC)
target_link_libraries(fieldwork_program PRIVATE fw_warnings fieldwork PkgConfig::window
                                                Threads::Threads ${CMAKE_DL_LIBS})

include(cmake/shared_library.cmake)
include(cmake/install.cmake)
include(cmake/package.cmake)

if(FW_TESTS)
  enable_testing()
  # For clang-tidy. The tests build them against an installed copy.
  add_library(examples OBJECT EXCLUDE_FROM_ALL examples/basics.c examples/own_context.c)
  target_link_libraries(examples PRIVATE fw_warnings fieldwork_shared)
  add_subdirectory(tests)
endif()
if(FW_BENCH)
  add_subdirectory(bench)
endif()
