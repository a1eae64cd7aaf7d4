-- Scripts have the globals that the editor's definitions declare.
std = "lua54"
max_line_length = 100
read_globals = {}
for line in io.lines("assets/luals/fieldwork.lua") do
  read_globals[#read_globals + 1] = line:match("^function ([%w_]+)%(")
end
files["assets/luals"] = { allow_defined_top = true, unused_args = false, max_line_length = false,
                          ignore = { "12.", "131", "241" } }
