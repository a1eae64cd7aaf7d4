-- A tree of about a thousand shapes, grown by recursion. Each --seed grows another.
--   fieldwork render tree.lua -o tree.png --seed 4 -D leaves=#d9822b

local depth = param("depth", 6, { type = "integer", min = 2, max = 8, help = "Forks to a twig." })
local spread = param("spread", 34, { min = 5, max = 70, help = "Degrees at each fork." })
local leaves = param("leaves", "#5c9a36")

local function between(low, high)
  return mix(low, high, math.random())
end

local wood, foliage = {}, {}

local function grow(from, way, length, radius, forks)
  local to = from + way * length
  wood[#wood + 1] = round_cone{ from = from, to = to, radius = radius, top_radius = 0.68 * radius }
  if forks == 1 then
    for _ = 1, 3 do
      foliage[#foliage + 1] = sphere{
        radius = between(0.1, 0.2),
        center = to + vec(between(-1, 1), between(-1, 1), between(-1, 1)) * 0.25,
        colour = mix(leaves, "#e6e070", between(0, 0.4)),
      }
    end
    return
  end
  local across = way:cross{0.6, 0.1, 0.8}:rotate(way, between(0, 360))
  for branch = 1, 3 do
    local bent = way:rotate(across:rotate(way, 120 * branch), spread * between(0.7, 1.3))
    grow(to, bent, length * between(0.62, 0.85), 0.62 * radius, forks - 1)
  end
end

grow(vec(0), vec(0, 1, 0), 1.6, 0.26, depth)

local mound = sphere{ radius = 6, center = {0, -5.9, 0} }
return scene{
  smooth_union{ wood, blend = 0.06, colour = "#6b4a32" },
  smooth_union{ foliage, blend = 0.08 },
  smooth_union{ plane{ center = {0, -0.3, 0} }, mound, blend = 0.6, colour = "#7d9a4a" },
  material = "ground",
  camera = { eye = {3, 2.4, 13.6}, target = {0, 2.7, 0}, fov = 30 },
}
