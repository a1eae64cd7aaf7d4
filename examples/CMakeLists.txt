# Builds the examples against an installed copy. If that is not in a usual place, name it:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build

cmake_minimum_required(VERSION 3.21)
project(fieldwork_examples C)

find_package(fieldwork 0.1 REQUIRED)
add_executable(basics basics.c)
target_link_libraries(basics PRIVATE fieldwork::fieldwork)

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
add_executable(own_context own_context.c)
target_link_libraries(own_context PRIVATE fieldwork::fieldwork OpenGL::OpenGL OpenGL::EGL m)
