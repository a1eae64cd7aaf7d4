-- Wax warms at the foot of a lamp, rises in drops, cools at the top and sinks again.
local count = param("count", 600, { min = 10, max = 200000, type = "integer",
  help = "Wax balls" })

-- However many there are, they hold the same wax.
local radius = 0.027 * (600 / count) ^ (1 / 3)
local vessel = round_cone{
  from = { 0, 0.9, 0 }, to = { 0, 2.1, 0 }, radius = 0.42, top_radius = 0.24,
}

local wax = simulation{
  radius = radius, colour = "#ff5a28", attributes = { heat = 0 },
  -- Some drops are under way already, so that the first frame is no empty lamp.
  emit_volume{ sphere{ center = { 0, 0.8, 0 }, radius = 0.24 }, count = count - 3 * (count // 7),
    set = { heat = 0.35 } },
  emit_volume{ sphere{ center = { 0.12, 1.3, 0 }, radius = 0.13 }, count = count // 7,
    set = { heat = 0.9 } },
  emit_volume{ sphere{ center = { -0.1, 1.68, 0.03 }, radius = 0.13 }, count = count // 7,
    set = { heat = 0.2 } },
  emit_volume{ sphere{ center = { 0.02, 2.08, 0 }, radius = 0.13 }, count = count // 7,
    set = { heat = 0.6 } },
  -- The bulb warms one patch at a time, so the wax leaves in drops.
  update{
    heat = [[clamp(p.heat + seconds * (p.position.y < 0.95
      ? 0.12 + 0.4 * noise3(vec3(2.5 * p.position.xz, 0.2 * time))
      : -0.01 - 0.3 * smoothstep(1.8, 2.2, p.position.y)), 0.0, 1.0)]],
    colour = "mix(vec3(1.0, 0.6, 0.1), vec3(0.95, 0.1, 0.25), smoothstep(0.7, 2.2, p.position.y))",
  },
  glsl_force{ code = [[
    vec3 force(Particle p) { return vec3(0.0, 0.6 * clamp(5.0 * (p.heat - 0.5), -1.0, 1.0), 0.0); }
  ]] },
  drag(2.5),
  liquid{ cohesion = 0.35 * 0.027 / radius, viscosity = 8, reach = 2 },
  collide{
    box{ center = { 0, 1.5, 0 }, size = { 4, 6, 4 } } - vessel:round(-radius),
    bounce = 0, friction = 0,
  },
}

local stand = union{
  cone{ center = { 0, 0.2, 0 }, radius = 0.48, top_radius = 0.27, height = 0.4 },
  cone{ center = { 0, 0.6, 0 }, radius = 0.27, top_radius = 0.5, height = 0.4 },
  cone{ center = { 0, 2.36, 0 }, radius = 0.27, top_radius = 0.17, height = 0.32 },
}:material{ preset = "brass", roughness = 0.3 }
local glass = vessel:round(0.03):shell(0.012):material{ preset = "glass", ior = 1.2 }

return function(time)
  return scene{
    blobs{
      points = wax:at(time), blend = 6 * radius, preset = "wax", emission = { 0.55, 0.05, 0.01 },
    },
    stand, glass,
    environment_strength = 0.15, floor = true, floor_height = 0,
    camera = { eye = { 0, 1.6, 6.2 }, target = { 0, 1.27, 0 }, fov = 26 },
  }
end
