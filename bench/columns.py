"""Column maths on ten million rows, beside NumPy."""

from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np

from harness import Row, clock, extra_seconds, require, run_measured, take_turns

SIDES = (1000, 10, 1000)
REPEATS, PEER_REPEATS = 6, 2
TURNS = 3

# Each is the same formula in a script and in NumPy, of x, y and z.
FORMULAS: dict[str, tuple[str, Callable[[Any, Any, Any], Any]]] = {
    "arithmetic": ("(x * 2 + 1) * y - z / 3", lambda x, y, z: (x * 2 + 1) * y - z / 3),
    "mixed": (
        "(x:gt(0) & z:lt(y)):select(x:sin(), vec(x, y, z):length():clamp(1, 300):floor())",
        lambda x, y, z: np.where(
            (x > 0) & (z < y), np.sin(x), np.floor(np.sqrt(x * x + y * y + z * z).clip(1, 300))
        ),
    ),
}


def run_script(build: Path, folder: Path, formula: str, repeats: int) -> tuple[float, float]:
    """The process's seconds, and the sum of the formula's absolute values."""
    (folder / "columns.lua").write_text(
        f"local t = grid{{ count = {{{SIDES[0]}, {SIDES[1]}, {SIDES[2]}}} }}\n"
        "local x, y, z = t:get('x'), t:get('y'), t:get('z')\n"
        f"for _ = 1, {repeats} do t = t:set('result', {formula}) end\n"
        "return points{ sum = t:get():abs():sum() }"
    )
    usage = run_measured([build / "fieldwork", "place", "columns.lua", "-o", "-"], folder)
    return usage.seconds, float(usage.output.split()[-1])


def rows(build: Path, folder: Path) -> Iterator[Row]:
    axes = [np.arange(side) - (side - 1) / 2 for side in reversed(SIDES)]
    z, y, x = (axis.ravel() for axis in np.meshgrid(*axes, indexing="ij"))
    for name, (script, peer) in FORMULAS.items():
        wanted = np.abs(peer(x, y, z)).sum()

        def ours() -> float:
            once, _ = run_script(build, folder, script, 1)
            many, total = run_script(build, folder, script, 1 + REPEATS)
            require(np.isclose(total, wanted, rtol=1e-9), f"{name}: the two disagree")
            return extra_seconds(many, once, f"repeating the {name} formula") / REPEATS

        def theirs() -> float:
            began = clock()
            for _ in range(PEER_REPEATS):
                peer(x, y, z)
            return (clock() - began) / PEER_REPEATS

        # The first run also pays for memory that the system has not used before.
        run_script(build, folder, script, 2)
        seconds, numpy = take_turns(TURNS, ours, theirs)
        yield Row(f"Column maths, {name}, 10 million rows", seconds, "NumPy", numpy, 2, True)
