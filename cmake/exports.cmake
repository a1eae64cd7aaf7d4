# Run with -P, it writes the linker's list of the names that the public headers declare.

file(GLOB headers ${HEADERS}/*.h)
set(names "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REPLACE "[" "(" text "${text}")
  string(REGEX MATCHALL "\nFW_API[^;(]*" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "[a-z0-9_]+$" name "${declaration}")
    string(APPEND names "    ${name};\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "{\n  global:\n${names}  local: *;\n};\n")
