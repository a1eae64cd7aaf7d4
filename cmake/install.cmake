# What `cmake --install` puts in place. The target `product` builds all of it.

include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Installs what `fieldwork help --as FORM` prints.
function(fw_install_help form name folder)
  add_custom_command(OUTPUT ${generated}/${name}
                     COMMAND fieldwork_program help --as ${form} > ${generated}/${name}
                     DEPENDS fieldwork_program COMMENT "Writing ${name}" VERBATIM)
  install(FILES ${generated}/${name} DESTINATION ${folder})
  set(help_files ${help_files} ${generated}/${name} PARENT_SCOPE)
endfunction()

fw_install_help(man fieldwork.1 ${CMAKE_INSTALL_MANDIR}/man1)
fw_install_help(bash fieldwork ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
fw_install_help(zsh _fieldwork ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
fw_install_help(fish fieldwork.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

add_custom_target(product ALL DEPENDS ${help_files})
add_dependencies(product fieldwork_program fieldwork_shared fieldwork_vdb)

install(TARGETS fieldwork_program)
install(TARGETS fieldwork_vdb DESTINATION ${module_folder})
install(TARGETS fieldwork_shared EXPORT fieldwork)
install(DIRECTORY include/fieldwork TYPE INCLUDE)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fieldwork)
install(EXPORT fieldwork FILE fieldwork-config.cmake NAMESPACE fieldwork:: DESTINATION ${cmake_folder})
write_basic_package_version_file(${generated}/fieldwork-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/fieldwork-config-version.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/fieldwork.pc.in ${generated}/fieldwork.pc @ONLY)
install(FILES ${generated}/fieldwork.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY python/fieldwork DESTINATION ${FW_PYTHON_DIR} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY assets examples DESTINATION ${data_folder}
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ PATTERN build EXCLUDE
        PATTERN slurm.sh EXCLUDE)
install(PROGRAMS examples/farm/slurm.sh DESTINATION ${data_folder}/examples/farm)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
