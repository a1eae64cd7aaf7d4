-- ten_nodes.glsl is the same scene, written by hand.
return union {
  smooth_union { blend = 0.35,
    sphere { center = { -0.9, 0.2, 0 }, radius = 0.6 },
    sphere { center = { -0.1, 0.55, 0.1 }, radius = 0.4 },
    box { center = { 0, -0.6, 0 }, size = { 3.4, 0.3, 1.4 } }
      :rotate { axis = { 0, 1, 0 }, angle = 15 },
  },
  smooth_difference { blend = 0.1,
    box { size = 0.9 },
    sphere { radius = 0.55 },
  }:translate { 1, 0.2, 0 },
}
