-- A spur gear with involute teeth, as a 2D shape. One tooth points along +x.
-- Gears of one `module` mesh, with their centres module * (teeth + other teeth) / 2 apart.

local PRESSURE_ANGLE = math.rad(20)
local FLANK_STEPS = 4

local function involute(angle)
  return math.tan(angle) - angle
end

return function(teeth, module)
  local pitch = module * teeth / 2
  local base, root, tip = pitch * math.cos(PRESSURE_ANGLE), pitch - 1.25 * module, pitch + module

  -- Half the angle that a tooth spans at a radius. A little is left for backlash.
  local function half_width(radius)
    local unwound = math.acos(math.min(base / radius, 1))
    return 0.96 * math.pi / (2 * teeth) + involute(PRESSURE_ANGLE) - involute(unwound)
  end

  local outline = {}
  for tooth = 0, teeth - 1 do
    for _, side in ipairs{-1, 1} do
      for step = 0, FLANK_STEPS do
        local radius = mix(root, tip, (side < 0 and step or FLANK_STEPS - step) / FLANK_STEPS)
        local angle = 2 * math.pi * tooth / teeth + side * half_width(radius)
        outline[#outline + 1] = { radius * math.cos(angle), radius * math.sin(angle) }
      end
    end
  end
  return polygon{ points = outline }
end
