-- Balls that drop, squash and turn into cubes: keyframes, easing, and a camera that moves.
--   fieldwork render bounce.lua -o bounce_####.png --frames 0:96

local height = keyframes{ loop = true,
  {0, 1.1}, {0.45, 0, "in"}, {0.65, 0}, {1.1, 0.7, "out"}, {1.5, 0, "in"}, {3.3, 0},
  {4, 1.1, "out"},
}
local squash = keyframes{ loop = true, ease = "smooth",
  {0, 1}, {0.45, 1.15}, {0.53, 0.6}, {0.68, 1.12}, {1.1, 1}, {1.5, 1.08}, {1.58, 0.7},
  {2.3, 1, "elastic"}, {3.1, 1}, {3.28, 0.7}, {3.45, 1.15}, {4, 1},
}
local cubeness = keyframes{ loop = true, ease = "smooth",
  {0, 0}, {1.9, 0}, {2.4, 1}, {3.3, 1}, {4, 0},
}
local turn = keyframes{ loop = true, {0, 0}, {2.2, 0}, {3, 90, "back"}, {4, 90} }

local stage = union{
  plane{ center = {0, -0.2, 0}, colour = "#b9bec4" },
  box{ size = {7.6, 0.4, 2}, rounding = 0.08, center = {0, -0.2, 0}, colour = "#4a6a88" },
}
local ball = sphere{ radius = 0.5, colour = "#f05432" }
local cube = box{ size = 1, rounding = 0.1, colour = "#f5b82e" }

local function actor(time)
  local tall = squash(time)
  local wide = 1 / math.sqrt(tall) -- Keeps the volume.
  return morph{ ball, cube, amount = cubeness(time) }
    :translate{0, 0.5, 0}
    :scale{wide, tall, wide}
    :rotate(turn(time))
    :translate{0, height(time), 0}
end

return function(time)
  local actors = {}
  for i, lead in ipairs{0, 0.53, 2.14, 2.9} do
    actors[i] = actor(time + lead):translate{1.8 * (i - 2.5), 0, 0}
  end
  local eye = vec(0, 3.2, 9.5):rotate({0, 1, 0}, 14 + 10 * math.sin(time * math.pi / 2))
  return scene{ actors, stage, material = "ground",
    camera = { eye = eye, target = {0.1, 0.6, 0}, fov = 30 } }
end
