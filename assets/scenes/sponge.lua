-- A Menger sponge in your own GLSL. It is a field like any other, so it can be cut and painted.
--   fieldwork view sponge.lua -D levels=4

local levels = param("levels", 3, { type = "integer", min = 0, max = 6 })

local sponge = glsl{
  bounds = { {-1.1, -1.1, -1.1}, {1.1, 1.1, 1.1} },
  params = { levels = levels },
  code = [[
    float median(vec3 v) {
        return max(min(v.x, v.y), min(max(v.x, v.y), v.z));
    }

    float field(vec3 p) {
        float value = max(abs(p.x), max(abs(p.y), abs(p.z))) - 1.0;
        float cell = 2.0;
        for (int level = 0; level < int(levels); level++) {
            // A point is in a tunnel if it is in the middle third of its cell along two axes.
            vec3 from_middle = abs(p - cell * round(p / cell));
            value = max(value, cell / 6.0 - median(from_middle));
            cell /= 3.0;
        }
        return value;
    }
  ]],
}

return function(time)
  local knife = plane{ normal = {-1, 1, 1}, center = vec(-1, 1, 1) * 0.45 * (1 - math.cos(time)) }
  return scene{
    sponge:paint("#cfc5b0") * knife:paint("#b5341c"),
    plane{ center = {0, -1, 0}, colour = "#7d8896" },
    material = "ground",
    camera = { eye = {-1.6, 2.8, 6.6}, target = {0.1, -0.1, 0}, fov = 28 },
  }
end
