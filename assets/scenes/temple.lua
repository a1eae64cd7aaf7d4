-- A temple from one column: `around`, `twist`, `repeated` and `mirror`.
--   fieldwork render temple.lua -o temple.png -D columns=8 -D twist=0

local across = param("columns", 6, { type = "integer", min = 2, max = 12, help = "At the front." })
local twist = param("twist", 150, { min = 0, max = 360, help = "Degrees up each column." })

local bay, height, deep = 1.7, 4.4, 7
local width, depth = (across - 1) * bay, (deep - 1) * bay

local shaft = cylinder{ radius = 0.17, height = height, center = {0.17, 0, 0} }
  :around(5)
  :twist(twist)
local capital = union{
  torus{ radius = 0.33, tube_radius = 0.11, center = {0, height / 2 - 0.27, 0} },
  box{ size = {1, 0.2, 1}, center = {0, height / 2 - 0.1, 0}, rounding = 0.02 },
}
local column = union{ shaft, capital:mirror{0, 1, 0} }:translate{-width / 2, height / 2, -depth / 2}

local colonnade = union{
  column:repeated{ spacing = {bay, 0, depth}, count = {across, 1, 2} },
  column:translate{0, 0, bay}:repeated{ spacing = {width, 0, bay}, count = {2, 1, deep - 2} },
}

local steps = {}
for i = 1, 3 do
  steps[i] = box{ size = {width + 0.6 + 0.9 * i, 0.3, depth + 0.6 + 0.9 * i},
                  center = {0, 0.15 - 0.3 * i, 0}, rounding = 0.02 }
end

local eave = width / 2 + 0.9
local gable = polygon{ {-eave, 0}, {eave, 0}, {0, 0.36 * eave} }:translate{0, height + 0.75, 0}
local roof = union{
  box{ size = {width + 1, 0.7, depth + 1}, center = {0, height + 0.35, 0}, rounding = 0.02 },
  gable:extrude{ depth = depth + 0.9, colour = "#a8452f" },
  gable:shell(0.22):extrude{ depth = depth + 1.6, bevel = 0.03 },
}

return scene{
  union{ colonnade, steps, roof, colour = "#dccdb0" },
  plane{ center = {0, -0.9, 0}, colour = "#8c9460" },
  material = "ground",
  camera = { eye = {-9, 3, 14 + 1.2 * width}, target = {0, 3, 1.5}, fov = 28 },
}
