"""Small files that stand in for those of the manual's reader."""

import json
import math
import shutil
import subprocess

BALL = "return sphere{ radius = 0.8 }\n"
TOY = """float map(vec3 p) { return length(p) - 1.0; }
void mainImage(out vec4 colour, in vec2 pixel) {
    colour = vec4(map(vec3(pixel / iResolution.xy, sin(iTime))));
}
"""
OCTAHEDRON = """v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1
f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6
"""
DROPS = "x,y,z\n0,0,0\n0.04,0,0\n0,0.04,0\n0,0,0.04\n"
ATOMS = "".join(f"ATOM  {n:5}  CA  GLY A{n:4}    {1.5 * n:8.3f}   0.000   0.000  1.00  0.00"
                "           C\n" for n in range(1, 4))
SURVEY = "easting,northing\n500100,5000200\n500420,5000310\n"
EXPORT = json.dumps({"Shader": {"info": {"id": "abcdef", "name": "Ball"}, "renderpass": [
    {"name": "Image", "type": "image", "inputs": [], "outputs": [], "code": TOY}]}})
ROAD = {"type": "LineString", "coordinates": [[9.001, 45.154], [9.007, 45.158]]}

TEXTS = {
    ("shot.lua", "scene.lua", "statue.lua"): BALL,
    ("drops.csv", "splash.csv", "logo.csv", "dam_break.csv",
     *(f"fluid_{n:04}.csv" for n in range(3))): DROPS,
    ("huts.csv",): "name,x,y,z\nhigh,100,2000,100\nlow,320,0,75\n",
    ("survey.csv",): SURVEY,
    ("masts.csv",): "x,y,z\n500100,5000200,0\n",
    ("pair.csv",): "x,y,z,radius\n-0.6,0,0,1\n0.6,0,0,1\n",
    ("inside.csv",): "x,y,z\n0.1,0.6,0\n",
    ("yard.asc",): "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 41\n10 10\n10 10\n",
    ("protein.pdb", "4hhb.pdb"): ATOMS,
    ("scan.obj", "cage.obj", "bust.obj", "city.obj"): OCTAHEDRON,
    ("roads.geojson",): json.dumps(ROAD),
    ("thick.preset.json",): '{ "parameters": { "blend": 0.05 } }',
    ("seascape.glsl", "shaders/ball.glsl"): TOY,
    ("shadertoy.json", "export.json", "found.json"): EXPORT,
    ("blur.frag",): """uniform sampler2D u_tex0;
uniform float radius;
void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / 64.0, radius); }
""",
    ("life/image.glsl", "life/buffer_a.glsl"): """void mainImage(out vec4 colour, in vec2 at) {
    colour = texture(iChannel0, at / 32.0) + texture(iChannel1, at / 32.0);
}
""",
}
MESHES = ["statue.glb", "statue.stl", "part.stl", "fir_a.glb", "fir_b.glb", "oak.glb", "fir.glb"]
IMAGES = ["logo.png", "bricks.png", "island.png", "seed.png", "oak_rough.png", "icons/home.png",
          "icons/star.png", "oak.jpg", "photo.jpg", "textures/moss.jpg", "media/lichen.jpg",
          "beach.exr", "courtyard.hdr"]
TERRAINS = ["hill.tif", "hills.tif", "alps.tif", "canyon.tif"]


def grid(side, value):
    return "".join(" ".join(str(round(value(x, y))) for x in range(side)) + "\n"
                   for y in range(side))


def convert(folder, names, source, command):
    """Another project's tool writes each format once."""
    made = {}
    for path in (folder / name for name in names):
        path.parent.mkdir(exist_ok=True)
        if path.suffix in made:
            shutil.copy(made[path.suffix], path)
        else:
            subprocess.run(command(source, path), check=True, stdout=subprocess.DEVNULL)
            made[path.suffix] = path


def make_all(folder):
    for names, text in TEXTS.items():
        for path in (folder / name for name in names):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
    convert(folder, MESHES, folder / "scan.obj", lambda *paths: ["assimp", "export", *paths])

    disc = folder / "disc.pgm"
    disc.write_text("P2 32 32 255\n" +
                    grid(32, lambda x, y: 255 * (math.hypot(x - 15.5, y - 15.5) < 10)))
    convert(folder, IMAGES, disc,
            lambda source, path: ["oiiotool", source, "--ch", "0,0,0", "--chnames", "R,G,B",
                                  "-o", path])

    hill = folder / "hill.asc"
    hill.write_text("ncols 65\nnrows 65\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\n" +
                    grid(65, lambda x, y: 700 + 60 * math.sin(x / 9) * math.cos(y / 13)))
    convert(folder, TERRAINS, hill, lambda *paths: ["gdal_translate", "-a_srs", "EPSG:32632",
                                                    "-ot", "Float32", *paths])
