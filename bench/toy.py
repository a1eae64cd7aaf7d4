"""Whole-picture shaders, beside the same text in a bare GL loop."""

from collections.abc import Iterator
from pathlib import Path

from harness import Row, milliseconds, require, run_json

MOST_UNLIKE = 0.002
ENTRY = "void mainImage(out vec4 colour, in vec2 place)"

GRADIENT = ENTRY + """{
    vec3 phase = iTime + place.xyx / iResolution.xyx + vec3(0, 1, 2);
    colour = vec4(0.5 + 0.5 * sin(phase), 1);
}"""

WAVES = ENTRY + """{
    vec2 p = 4.0 * place / iResolution.y;
    for (float i = 1.0; i < 9.0; i++) {
        p += sin(i * p.yx + iTime) / i;
    }
    colour = vec4(0.5 + 0.5 * sin(p.xyx + vec3(0, 1, 2)), 1);
}"""

MARCHER = """float map(vec3 p) {
    float ground = p.y + 1.0 + 0.1 * sin(3.0 * p.x + iTime) * sin(3.0 * p.z);
    p.xz = mod(p.xz, 3.0) - 1.5;
    return min(ground, length(vec2(length(p.xz) - 0.8, p.y + 0.4)) - 0.25);
}
""" + ENTRY + """{
    vec3 way = normalize(vec3((2.0 * place - iResolution.xy) / iResolution.y - vec2(0, 0.6), 2));
    float reach = 0.0;
    for (int i = 0; i < 100 && reach < 30.0; i++) {
        float gap = map(vec3(0, 1, iTime) + reach * way);
        reach += gap;
        if (gap < 0.001) break;
    }
    float lit = 10.0 * map(vec3(0, 1.1, iTime) + reach * way);
    colour = vec4(vec3(clamp(lit, 0.0, 1.0) * exp(-0.1 * reach)), 1);
}"""

CASES = (("a ray marcher", MARCHER, 1), ("a loop of 8 waves", WAVES, 2),
         ("a gradient of two lines", GRADIENT, 8))


def rows(build: Path, folder: Path) -> Iterator[Row]:
    for name, code, frames in CASES:
        shader = folder / "toy.glsl"
        shader.write_text(code)
        result = run_json([build / "bench/bench_toy", shader, str(frames)])
        require(result["unlike"] <= MOST_UNLIKE, f"the bare loop draws another picture for {name}")
        ours, bare = map(milliseconds, zip(*result["pairs"]))
        yield Row(f"A frame of {name}", ours, "a bare GL loop", bare, 1.05, at_most=True, unit="ms")
