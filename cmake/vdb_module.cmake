# The OpenVDB module, which the library opens when it meets a .vdb file. Its templates are slow to
# compile, so it is never sanitized, and only what uses it depends on it.

find_path(OPENVDB_INCLUDE_DIR openvdb/openvdb.h REQUIRED)
find_library(OPENVDB_LIBRARY openvdb REQUIRED)
pkg_check_modules(vdb REQUIRED IMPORTED_TARGET Imath tbb)

add_library(fieldwork_vdb MODULE src/io/vdb/module.cpp)
set_target_properties(fieldwork_vdb PROPERTIES PREFIX "" COMPILE_OPTIONS "-O1;-g0" LINK_OPTIONS "")
# The static members of OpenVDB's templates have to be the same objects here and in its library.
set_target_properties(fieldwork_vdb PROPERTIES CXX_VISIBILITY_PRESET default)
target_include_directories(fieldwork_vdb PRIVATE include src)
target_include_directories(fieldwork_vdb SYSTEM PRIVATE ${OPENVDB_INCLUDE_DIR})
target_link_libraries(fieldwork_vdb PRIVATE fw_warnings ${OPENVDB_LIBRARY} PkgConfig::vdb)

set_source_files_properties(src/io/vdb.c PROPERTIES COMPILE_DEFINITIONS
                            FW_MODULES_FROM_PROGRAM="${modules_from_program}")

# The library looks for the module beside the program that it is linked into.
function(fw_link_vdb_module_here)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/fieldwork_vdb.so
       ${CMAKE_CURRENT_BINARY_DIR}/fieldwork_vdb.so SYMBOLIC)
endfunction()
