# The Debian package: `cpack` in the build's folder, or the target `package`.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "the fieldwork authors <maintainers@fieldwork.invalid>"
    CACHE STRING "The package's maintainer")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/policy.cmake)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"It renders metaballs from millions of particles, models with fields in Lua or
GLSL, and bakes exact distance textures, volumes and meshes. On the same fields
it scatters points, grows forests and simulates particles.

This package holds the program, its examples, the C library with its headers,
and the Python package.")
# CPack's own would warn of the OpenVDB module, which has no soname.
get_target_property(series fieldwork_shared SOVERSION)
file(WRITE ${generated}/shlibs "libfieldwork ${series} fieldwork (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/prerm
                                       ${PROJECT_SOURCE_DIR}/packaging/debian/triggers
                                       ${generated}/shlibs)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps finds what is linked. It cannot see what is opened on demand, or the default font.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libegl1, libgl1, libassimp5, librsvg2-2, libproj25, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter, libgl1-mesa-dri, python3, python3-numpy")

include(CPack)
