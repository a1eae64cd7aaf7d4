-- Shapes of six kinds, turned at random and spread through the unit ball, under a random binary
-- tree of smooth unions and differences. Neighbours in the tree are not neighbours in space.
local count = param("count", 1000, { min = 1, max = 100000 })
local size = 0.45 * count ^ (-1 / 3)

local function between(low, high)
  return low + (high - low) * math.random()
end

local function in_ball()
  local x, y, z = between(-1, 1), between(-1, 1), between(-1, 1)
  return x * x + y * y + z * z <= 1 and { x, y, z } or in_ball()
end

local kinds = {
  function(r) return sphere { radius = r } end,
  function(r) return box { size = { 2 * r, 1.5 * r, 1.2 * r } } end,
  function(r) return cylinder { radius = 0.7 * r, height = 2 * r } end,
  function(r) return torus { radius = r, tube_radius = 0.4 * r } end,
  function(r) return capsule { from = { 0, -r, 0 }, to = { 0, r, 0 }, radius = 0.6 * r } end,
  function(r) return cone { radius = r, height = 2.2 * r } end,
}

local function grow(shapes)
  if shapes == 1 then
    return kinds[math.random(#kinds)](size * between(0.7, 1.3))
      :rotate { axis = in_ball(), angle = between(0, 360) }
      :translate(in_ball())
  end
  local second = math.random(math.floor(shapes) - 1)
  local combine = second <= shapes / 2 and math.random() < 0.2 and smooth_difference or smooth_union
  return combine { blend = size * between(0.3, 1), grow(shapes - second), grow(second) }
end

return grow(count)
