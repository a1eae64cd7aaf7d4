-- Two kinds of tree on a terrain of 4096 by 4096 samples, seen from among them or from afar.
local count = param("count", 1000000, { min = 1, max = 10000000 })
local near = param("near", false)
local samples = param("samples", 4096, { min = 2, max = 8192, type = "integer" })

local land = terrain{ size = 4096, samples = samples, height = 300, octaves = 4 }
local trees = scatter{ on = land, count = count, upright = true, spin = true }
trees = trees:set("scale", trees:random(0.7, 1.3)):set("asset", trees:choose({"fir", "oak"}))
  :set("colour", mix(vec(0.12, 0.3, 0.14), vec(0.42, 0.5, 0.18), trees:random()))

local trunk = cylinder{ radius = 0.2, height = 3, center = {0, 1, 0}, colour = "#553311" }
local shapes = {
  fir = trunk + cone{ radius = 1.3, height = 5, center = {0, 4, 0} },
  oak = trunk + sphere{ radius = 1.6, center = {0, 3.5, 0} },
}
local spot = trees:value("position", 0)
return scene{
  land, instances{ points = trees, shape = shapes },
  environment = "sky",
  camera = near and { eye = spot + vec(0, 22, 0), target = {2048, spot.y - 300, 2048} }
    or { eye = {20, 380, 20}, target = {2048, 0, 2048} },
}
