#!/usr/bin/env python3
"""Usage: FIELDWORK_DUMP_SHADERS=FOLDER check_shaders.py SHADERS

Runs glslangValidator on each program that was dumped in FOLDER, and checks that every file under
SHADERS was part of one. Most files are not whole programs, so they cannot be validated alone."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SKIPPED = 77
PART = re.compile(r"^// source \d+: (.+)$", re.MULTILINE)


def faults(shaders: Path, dumps: Path) -> Iterator[str]:
    covered: set[str] = set()
    for program in sorted(dumps.glob("[!.]*")):
        if program.name.startswith("refused-"):
            continue  # The driver said so too, and the test that gave it has judged that.
        covered.update(PART.findall(program.read_text(encoding="utf-8")))
        result = subprocess.run(["glslangValidator", program], capture_output=True, text=True)
        if result.returncode != 0:
            yield f"{program} is not valid GLSL; its last lines name its sources\n{result.stdout}"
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
