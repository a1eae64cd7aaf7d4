-- A turning double helix of beads: a table of points, drawn as blobs. It is the way to draw many
-- spheres.
--   fieldwork render helix.lua -o helix_####.png --frames 0:96

local rungs = param("rungs", 22, { type = "integer", min = 2, max = 2000 })
local blend = param("blend", 0.3, { min = 0, max = 1 })

local pairs_of_colours = { {"#ff5a5a", "#ffd23c"}, {"#3cd282", "#b478ff"} }

return function(time)
  local beads = { position = {}, radius = {}, colour = {} }
  local function add(position, radius, colour)
    table.insert(beads.position, position)
    table.insert(beads.radius, radius)
    table.insert(beads.colour, colour)
  end
  -- The point that is `out` from the axis at a rung, which need not be a whole one.
  local function at(rung, out)
    return vec(0.55 * (rung - (rungs + 1) / 2), out, 0):rotate({1, 0, 0}, 32 * rung + 90 * time)
  end

  for rung = 1, rungs do
    -- Every frame draws the same random numbers, so the colours hold still.
    local colours, flip = pairs_of_colours[math.random(2)], math.random(2)
    for strand, side in ipairs{-1, 1} do
      add(at(rung, 1.4 * side), 0.3, "#38a8f0")
      add(at(rung + 0.5, 1.4 * side), 0.22, "#38a8f0")
      for bead = 0, 3 do
        add(at(rung, side * (0.15 + 0.28 * bead)), 0.1, colours[(strand + flip) % 2 + 1])
      end
    end
  end
  return blobs{ points = points(beads), blend = blend }
end
