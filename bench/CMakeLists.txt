# Every bench/NAME.c is a program, bench_NAME, that bench/run starts beside its peers.

file(GLOB programs CONFIGURE_DEPENDS *.c)
add_custom_target(benchmarks)
fw_link_vdb_module_here()
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench_${name} PRIVATE fw_warnings fieldwork)
  add_dependencies(benchmarks bench_${name})
endforeach()
target_link_libraries(bench_toy PRIVATE fw_glad)
