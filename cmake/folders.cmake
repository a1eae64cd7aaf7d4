# Where things are installed. The program knows only the ways from its own folder to the others, so
# an installed tree can be moved.

include(GNUInstallDirs)

set(module_folder ${CMAKE_INSTALL_LIBDIR}/fieldwork)
set(data_folder ${CMAKE_INSTALL_DATADIR}/fieldwork)
set(FW_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed")

file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/fieldwork)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/fieldwork)
