-- A molecule, with its atoms blended into one surface.
--   fieldwork render protein.lua -o protein.png -D atoms=4hhb.pdb -D first=4384

local path = param("atoms", "", { type = "path", help = "A PDB file. Default: made-up coils." })
-- A file lists its chains, and then any ligands and water. Haemoglobin's chains are 4,384 atoms.
local first = param("first", 0, { type = "integer", min = 0, help = "Atoms to draw. 0 is all." })

local function coils()
  local at = {}
  for i = 0, 2399 do
    local coil, along = i // 600, i % 600 / 600 - 0.5
    local round, turn = math.pi / 2 * coil + 2.5 * along, 60 * along
    local function jitter() return 3 * math.random() - 1.5 end
    at[i + 1] = { 70 * along + jitter(), 13 * math.cos(round) + 5 * math.cos(turn) + jitter(),
                  13 * math.sin(round) + 5 * math.sin(turn) + jitter() }
  end
  return points{ position = at }:set("radius", 1.7)
end

local atoms = path ~= "" and read_points(path) or coils()
if first > 0 and first < #atoms then atoms = atoms:pick("0:" .. first) end

-- Each quarter of the list has a colour, which in haemoglobin is about one for each chain.
local colours = { {0.85, 0.26, 0.22}, {0.16, 0.48, 0.74}, {0.96, 0.7, 0.56}, {0.62, 0.8, 0.9} }
local tints = {}
for row = 1, #atoms do
  tints[row] = colours[1 + 4 * (row - 1) // #atoms]
end
local molecule = blobs{ points = atoms:set("colour", tints), blend = 0.6, roughness = 0.38 }

local middle = atoms:get("position"):average()
local reach = (atoms:get("position"):distance(middle) + atoms:get("radius")):max()

return scene{ molecule,
  camera = { eye = middle + reach * vec(0.803, 1.352, 4.553),
             target = middle + reach * vec(0, -0.0145, 0), fov = 23 },
  lights = {
    sun_light{ direction = {0.6, -0.7, -0.55}, size = 25, colour = "#fff0e0", strength = 4.5 },
    sun_light{ direction = {-0.8, -0.25, 0.6}, size = 20, colour = "#b0d0ff", strength = 5 },
    sun_light{ direction = {-0.6, 0.2, -0.75}, size = 50, strength = 1.1 },
  },
  environment = "#3a4250", environment_strength = 1.6, floor = false, occlusion = 25,
}
