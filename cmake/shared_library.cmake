# libfieldwork.so, from the static library's objects. The program keeps the static one, which starts
# sooner.

add_library(fieldwork_shared SHARED $<TARGET_OBJECTS:fieldwork>)
# Linking the static library brings its own libraries along.
target_link_libraries(fieldwork_shared PRIVATE fieldwork)
target_include_directories(fieldwork_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Hidden visibility alone would still export C++ templates, and functions with target_clones.
set(exports ${PROJECT_BINARY_DIR}/exports.map)
file(GLOB public_headers CONFIGURE_DEPENDS include/fieldwork/*.h)
add_custom_command(
  OUTPUT ${exports}
  COMMAND ${CMAKE_COMMAND} -DHEADERS=${PROJECT_SOURCE_DIR}/include/fieldwork -DOUTPUT=${exports}
          -P ${CMAKE_CURRENT_LIST_DIR}/exports.cmake
  DEPENDS ${public_headers} ${CMAKE_CURRENT_LIST_DIR}/exports.cmake
  COMMENT "Listing the public names" VERBATIM)
target_sources(fieldwork_shared PRIVATE ${exports})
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
