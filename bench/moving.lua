-- Balls that fill the unit ball and swirl about its axis, faster near it: as a function of time, or
-- as a simulation. bench/moving.c moves them in the same way.
local count = param("count", 100000, { min = 1, max = 8000000, type = "integer" })
local simulated = param("simulated", false)
local blend = 0.45 * count ^ (-1 / 3)

if simulated then
  local balls = simulation{ radius = blend,
    glsl_emitter{ count = count, code = [[
      void emit(inout Particle p) {
        vec4 u = random4(p, 0);
        float y = 2.0 * u.x - 1.0;
        vec2 across = sqrt(1.0 - y * y) * vec2(cos(6.2831853 * u.y), sin(6.2831853 * u.y));
        p.position = pow(u.z, 1.0 / 3.0) * vec3(across.x, y, across.y);
        p.velocity = 0.2 * vec3(p.position.z, 0.0, -p.position.x);
        p.radius *= 0.7 + 0.6 * u.w;
      }]] },
  }
  return function(time) return blobs{ points = balls:at(time), blend = blend } end
end

local balls = points(count)
local from_centre = balls:random(0, 1) ^ (1 / 3)
local rise = balls:random(-1, 1)
local y, from_axis = from_centre * rise, from_centre * (1 - rise * rise):sqrt()
local start, speed = balls:random(0, 2 * math.pi), 1.5 - from_axis
balls = balls:set("radius", balls:random(0.7 * blend, 1.3 * blend))

return function(time)
  local angle = start + speed * time
  local position = vec(from_axis * angle:cos(), y, from_axis * angle:sin())
  return blobs{ points = balls:set("position", position), blend = blend }
end
