-- Spheres under a transform, or a part under a repeat. With `plain` the same picture has neither.
local scene_name = param("scene", "grid", { choices = { "grid", "moved" } })
local plain = param("plain", false)

if scene_name == "moved" then
  local points = grid{ count = {12, 12, 12} }
  points = points:set("radius", points:random(0.03, 0.09))
  local function drops(position)
    return blobs{ points = points:set("position", position), blend = 0.05 }
  end
  local position = points:get("position") * 0.12
  return plain and drops(position) or drops(position + vec(5, 0, 0)):translate{ -5, 0, 0 }
end

local parts = {}
for i = 1, 40 do
  local centre = { math.random() * 0.3, math.random() * 0.3, math.random() * 0.3 }
  parts[i] = i % 2 == 0 and sphere{ center = centre, radius = 0.04 }
    or box{ center = centre, size = 0.06 }
end
local part = union(parts):translate{ -1.2, -1.2, 0 }
if not plain then
  return part:repeated{ spacing = {0.4, 0.4, 0}, count = {6, 6, 1} }
end
local copies = {}
for x = 0, 5 do
  for y = 0, 5 do
    copies[#copies + 1] = part:translate{ 0.4 * x, 0.4 * y, 0 }
  end
end
return union(copies)
