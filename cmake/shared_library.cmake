# libfieldwork.so, from the static library's objects. The program keeps the static one, which starts
# sooner.

add_library(fieldwork_shared SHARED $<TARGET_OBJECTS:fieldwork>)
# Linking the static library brings its own libraries along.
target_link_libraries(fieldwork_shared PRIVATE fieldwork)
target_include_directories(fieldwork_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Hidden visibility alone would still export the templates of the C++ libraries.
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(fieldwork_shared PRIVATE LINKER:--version-script=${exports}
                    LINKER:--as-needed LINKER:-Bsymbolic-functions)
if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
  # Clang leaves its sanitizers' functions to the program.
  target_link_options(fieldwork_shared PRIVATE LINKER:--no-undefined)
endif()

# A minor version may append members to structs that callers allocate, so it is part of the soname.
set_target_properties(fieldwork_shared PROPERTIES
  OUTPUT_NAME fieldwork EXPORT_NAME fieldwork LINK_DEPENDS ${exports} VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
