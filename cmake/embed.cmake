# Turns shaders/ into one C file, so that the program runs from any folder.
# Included, it defines fw_embed_shaders(); run with -P, it writes the file.

function(fw_embed_shaders result)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
  set(output ${CMAKE_BINARY_DIR}/embedded_shaders.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${shaders} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding shaders" VERBATIM)
  set(${result} ${output} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*)
  set(texts "#include \"gpu/embedded.h\"\n")
  set(entries "")
  foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    file(READ ${ROOT}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND texts "static const unsigned char ${symbol}[] = {${bytes}0};\n")
    string(APPEND entries "{\"${name}\", (const char *)${symbol}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${texts}const fw_embedded_file fw_embedded_shaders[] = {\n${entries}{0, 0}};\n")
endif()
