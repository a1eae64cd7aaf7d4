"""Runs benchmarks, and prints their rows as a Markdown table. Exits with 1 if a target is missed.

    table.py BUILD_FOLDER [NAME...]
"""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Row


def benchmark_names() -> list[str]:
    files = Path(__file__).parent.glob("*.py")
    return sorted(path.stem for path in files if "\ndef rows(" in path.read_text())


def line(row: Row) -> str:
    cells = [
        row.work,
        f"{row.ours:.3g} {row.unit}",
        row.peer_name,
        f"{row.peer:.4g} {row.unit}",
        f"{row.ratio:.3g}x" + (" the cost" if row.at_most else " as fast"),
        f"{'≤' if row.at_most else '≥'} {row.target:g}x" + ("" if row.met else ", **missed**"),
    ]
    if row.skipped:
        cells[3:] = ["not installed", "skipped", "see bench/install_peers"]
    return f"| {' | '.join(cells)} |"


def main(build: Path, names: list[str]) -> int:
    known = benchmark_names()
    if unknown := [name for name in names if name not in known]:
        print(f"no benchmark is called {unknown[0]}; give {', '.join(known)}", file=sys.stderr)
        return 2
    print("| Work | fieldwork | Beside | Which takes | Ratio | Target |\n|---|---|---|---|---|---|")
    all_met = True
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for row in importlib.import_module(name).rows(build, Path(folder)):
                print(line(row), flush=True)
                all_met &= row.met or row.skipped
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
