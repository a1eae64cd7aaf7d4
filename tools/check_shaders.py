#!/usr/bin/env python3
"""Usage: FIELDWORK_DUMP_SHADERS=FOLDER check_shaders.py SHADERS

Runs glslangValidator on each program that was dumped in FOLDER, and checks that it stays within
what every OpenGL 4.3 driver must allow, and that every file under SHADERS was part of one. Most
files are not whole programs, so they cannot be validated alone."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SKIPPED = 77
LEAST_UNITS = 8
IMAGE_TYPES = range(0x904C, 0x906D)
PART = re.compile(r"^// source \d+: (.+)$", re.MULTILINE)


def excess(reflection: str, is_fragment: bool) -> str:
    """Textures are left out: a scene sets their number, and the program refuses too many."""
    uniforms, _, rest = reflection.partition("Uniform block reflection:")
    types = [int(code, 16) for code in re.findall(r", type (\w+),", uniforms)]
    blocks = rest.partition("Buffer block reflection:")[2].partition("Pipeline input")[0]
    outputs = rest.partition("Pipeline output reflection:")[2] if is_fragment else ""
    # One limit covers them all: MAX_COMBINED_SHADER_OUTPUT_RESOURCES.
    counts = {"images": sum(code in IMAGE_TYPES for code in types),
              "storage blocks": blocks.count(": offset "),
              "targets": outputs.count(": offset ")}
    if sum(counts.values()) <= LEAST_UNITS:
        return ""
    return ", ".join(f"{count} {what}" for what, count in counts.items() if count)


def validate(program: Path) -> str:
    result = subprocess.run(["glslangValidator", "-l", "-q", "--reflect-separate-buffers", program],
                            capture_output=True, text=True)
    # One that compiles and does not link was refused by the driver too.
    if result.returncode != 0 and "ERROR: Linking" not in result.stdout:
        return f"{program} is not valid GLSL; its last lines name its sources\n{result.stdout}"
    if too_many := excess(result.stdout, program.suffix == ".frag"):
        return f"{program} uses {too_many}, and OpenGL 4.3 promises {LEAST_UNITS} in all"
    return ""


def faults(shaders: Path, dumps: Path) -> Iterator[str]:
    # The driver refused some too, and the test that gave such a one has judged that.
    programs = [path for path in sorted(dumps.glob("[!.]*")) if not path.match("refused-*")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from filter(None, pool.map(validate, programs))
    covered: set[str] = set()
    for program in programs:
        covered.update(PART.findall(program.read_text(encoding="utf-8")))
    for path in sorted(shaders.rglob("*")):
        if path.is_file() and path.relative_to(shaders).as_posix() not in covered:
            yield f"{path}: no test compiled it; test it, or remove it"


if __name__ == "__main__":
    folder = os.environ.get("FIELDWORK_DUMP_SHADERS")
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not folder:
        print("skipped: FIELDWORK_DUMP_SHADERS is not set")
        sys.exit(SKIPPED)
    sys.exit("\n".join(faults(Path(sys.argv[1]), Path(folder))) or 0)
