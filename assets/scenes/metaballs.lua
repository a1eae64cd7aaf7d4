-- Three drops of glass that wander, meet and part. Waves run over the largest.
--   fieldwork view metaballs.lua -D refraction=0.8

local blend = param("blend", 24, { min = 0, max = 60, help = "How near drops start to merge." })
local speed = param("speed", 1, { min = 0, max = 10, help = "How fast they wander." })

-- A smooth random path that starts at `home`. Each seed gives another.
local function wander(home, seed, time)
  local function along(axis)
    local noise = { octaves = 2, seed = 3 * seed + axis }
    return noise1(0.8 * speed * time, noise) - noise1(0, noise)
  end
  return home + vec(along(0), along(1), along(2)) * {28, 17, 22}
end

return function(time)
  local drops = smooth_union{ blend = blend,
    sphere{ radius = 32, center = wander({-2, 14, 0}, 1, time), colour = "#30a8f0" }
      :ripple{ time = time },
    sphere{ radius = 28, center = wander({-58, -16, 6}, 2, time), colour = "#f0487c" },
    sphere{ radius = 26, center = wander({58, -10, 4}, 3, time), colour = "#ffc030" },
  }
  return scene{ drops,
    camera = { eye = {0, 30, 250}, target = {0, 0, 0}, fov = 32 },
    refraction = 0.45, shadow = 12, shadow_step = 10,
  }
end
