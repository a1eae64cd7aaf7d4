-- A piece of land adrift in the sky: `terrain` and `displace`, in one tree with plain shapes.
--   fieldwork render island.lua -o island.png -D land=7

local land = param("land", 3, { type = "integer", min = 0, max = 9999, help = "Which land." })
local sea = param("sea", 110, { min = 20, max = 600, help = "The height of the water." })

local radius = 2400

local mountains = terrain{ size = 2.4 * radius, height = 900, spacing = 3600, seed = land }
  :translate{-1.2 * radius, 0, -1.2 * radius}
local water = plane{ center = {0, sea, 0}, colour = "#2f7fa6" }

-- The land is what the mountains and the water have in common with a rough cone.
-- A cut face takes the colour of the field that cut it.
local outline = union{
  cylinder{ radius = radius, from = {0, -200, 0}, to = {0, 1400, 0} },
  cone{ from = {0, -200, 0}, to = {0, -2100, 0}, radius = radius, top_radius = 150 },
}:displace{ amplitude = 260, size = 900, octaves = 3, seed = land }

return scene{ outline:paint("#7a6450") * (mountains + water),
  material = "ground",
  camera = { eye = {-2500, 3600, 9000}, target = {0, -420, 0}, fov = 28 },
}
