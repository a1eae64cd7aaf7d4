#!/usr/bin/env python3
"""Usage: check_modules.py ROOT

Checks that each module uses only those before it, that the program uses only the public headers,
and that only src/gpu speaks to OpenGL."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ORDER = ("base data io gpu compute field render toy bake terrain points biome particles script "
         "input merge app").split()

# Public headers that are not named after their module.
HEADER_MODULES = {
    "light": "render",
    "film": "render",
    "frames": "io",
    "param": "base",
    "noise": "base",
    "mesh": "data",
    "volume": "data",
    "target": "data",
    "spline": "data",
    "space": "points",
    "map": "data",
    "map_file": "io",
    "volume_file": "io",
    "cache": "io",
    "folder": "io",
    "preset": "io",
    "screen": "gpu",
    "query": "field",
    "gauge": "field",
    "coordinates": "points",
    "guest": "field",
    "gl_state": "gpu",
    "editor": "points",
    "material": "field",
    "surface": "field",
    "export": "bake",
    "ledger": "io",
    "fieldwork": "merge",
}

# Headers that bring in OpenGL's functions: the system's, the loader's and the gpu module's insides.
GL_HEADER = re.compile(r"(glad|GL|EGL|GLES\d?)/|gpu/(context|egl|program)\.h$")
GL_CALL = re.compile(r"\b(e?gl|glX|glad)[A-Z]\w*\s*\(")
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


def module_of(name: str) -> str:
    """`name` is as an #include gives it."""
    folder, _, rest = name.partition("/")
    if folder == "fieldwork":
        return HEADER_MODULES.get(Path(rest).stem, Path(rest).stem)
    return folder


def include_fault(user: str, used: str) -> str | None:
    module, used_module = module_of(user), module_of(used)
    public = used.startswith("fieldwork/")
    if used_module not in ORDER or ".." in used:
        return f"{used} is in no module; give its path from src/, include/ or shaders/"
    if ORDER.index(used_module) > ORDER.index(module):
        return f"{module} uses {used_module}, which comes after it"
    if user.startswith("fieldwork/") and not public:
        return f"a public header includes the private {used}"
    if module == "app" and used_module != "app" and not public:
        return f"the program includes the private {used}"
    return None


def line_fault(name: str, line: str) -> str | None:
    include = INCLUDE.match(line)
    uses_gl = GL_HEADER.match(include[2]) if include else GL_CALL.search(line)
    if uses_gl and not name.startswith("gpu/"):
        return "OpenGL is used outside src/gpu"
    if not include:
        return None
    if include[2].startswith("GLFW/") and module_of(name) != "app":
        return "GLFW is used outside src/app"
    if include[1] == '"' or module_of(include[2]) in ORDER:
        return include_fault(name, include[2])
    return None


def faults(root: Path) -> Iterator[str]:
    for top in ("include", "src", "shaders"):
        for path in sorted(path for path in (root / top).rglob("*") if path.is_file()):
            name = path.relative_to(root / top).as_posix()
            if module_of(name) not in ORDER:
                yield f"{top}/{name}:1: it is in no module; add its module to ORDER"
                continue
            code = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"),
                               path.read_text(encoding="utf-8"))
            for number, line in enumerate(code.split("\n"), 1):
                if fault := line_fault(name, line):
                    yield f"{top}/{name}:{number}: {fault}"


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (Path(sys.argv[1]) / "src").is_dir():
        sys.exit(__doc__)
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
