# Warnings and sanitizers.

add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
# Nothing reads errno after a maths call, and setting it stops loops from vectorising.
add_compile_options(-fno-math-errno)
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  # Unlike GCC in ISO C, it fuses products with sums where it can, so bits would follow the processor.
  add_compile_options(-ffp-contract=off)
endif()

add_library(fw_warnings INTERFACE)
target_compile_options(fw_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2 -Wundef -Wvla
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
  # Unlike GCC, Clang objects to a list within a designated initialiser that leaves the rest as zero.
  $<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>
  $<$<BOOL:${FW_WERROR}>:-Werror>)

if(FW_SANITIZE OR FW_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -O1 -g1)
  add_link_options(${sanitizers})
endif()
if(FW_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
