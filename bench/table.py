"""Runs benchmarks, prints their rows as a Markdown table, and saves them. Exits with 1 if a target
is missed or a benchmark fails."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import harness
import machine
import page
import worker
from results import Row, from_json


def find_benchmarks() -> dict[str, Path]:
    files = sorted(Path(__file__).resolve().parent.glob("*.py"))
    return {path.stem: path for path in files if b"\ndef rows(" in path.read_bytes()}


def read_options(known: dict[str, Path]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__, allow_abbrev=False)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {', '.join(known)}")
    parser.add_argument("--build", type=Path, default=harness.ROOT / "build-release",
                        metavar="FOLDER", help="use these programs, and install and build nothing")
    parser.add_argument("--out", type=Path, metavar="FOLDER",
                        help="where results.json and the plots go; default: the build's results/")
    parser.add_argument("--write", action="store_true",
                        help="put the tables and plots in docs/performance.md")
    parser.add_argument("--from", dest="saved", type=Path, metavar="RESULTS.json",
                        help="run nothing, and take the results of an earlier run")
    parser.add_argument("--limit", type=float, default=900, metavar="SECONDS",
                        help="stop a benchmark that takes longer; default: 900")
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no benchmark is called {unknown[0]}; give {', '.join(known)}")
    return options


def show(name: str, benchmark: dict[str, Any], before: dict[str, Any]) -> None:
    if not before or benchmark["hardware"] != list(before.values())[-1]["hardware"]:
        print(f"\nMeasured on {benchmark['hardware']}.\n\n{page.HEADING}")
    for line in page.lines(benchmark):
        print(line)
    if benchmark["failure"]:
        print(f"| {name} | **failed** | {benchmark['failure']} |  |  |  |")
    sys.stdout.flush()


def save(name: str, benchmark: dict[str, Any], folder: Path) -> None:
    """The file keeps the last results of every benchmark."""
    path, draft = folder / "results.json", folder / "results.draft"
    saved = json.loads(path.read_text()) if path.exists() else {}
    draft.write_text(json.dumps(saved | {name: benchmark}, indent=1) + "\n")
    draft.replace(path)
    page.write_plots(benchmark, folder)


def passes(benchmark: dict[str, Any]) -> bool:
    results = map(from_json, benchmark["results"])
    return not benchmark["failure"] and all(row.met for row in results if isinstance(row, Row))


def measure(options: argparse.Namespace, known: dict[str, Path]) -> dict[str, Any]:
    build = options.build.resolve()
    where = machine.describe(build)
    os.environ[harness.CARD_VARIABLE] = str(int(where["card"]))
    folder = options.out or build / "results"
    folder.mkdir(parents=True, exist_ok=True)
    done: dict[str, Any] = {}
    for name in options.names or known:
        benchmark = where | worker.run(known[name], build, options.limit)
        show(name, benchmark, done)
        save(name, benchmark, folder)
        done[name] = benchmark
    times = ", ".join(f"{name} {benchmark['seconds']:.0f} s" for name, benchmark in done.items())
    print(f"\nSaved in {folder}. The runs took: {times}.", file=sys.stderr)
    return done


def recall(options: argparse.Namespace) -> dict[str, Any]:
    saved = json.loads(options.saved.read_text())
    done: dict[str, Any] = {}
    for name in options.names or saved:
        if name not in saved:
            raise ValueError(f"{options.saved} has no results of {name}; run it first")
        show(name, saved[name], done)
        done[name] = saved[name]
    return done


def main() -> int:
    known = find_benchmarks()
    options = read_options(known)
    try:
        done = recall(options) if options.saved else measure(options, known)
    except (OSError, ValueError, subprocess.CalledProcessError) as failure:
        print(f"bench/run: {failure}", file=sys.stderr)
        return 2
    if options.write:
        whole = known.keys() <= done.keys()
        for note in page.rewrite(harness.ROOT / "docs" / "performance.md", done, whole):
            print(note, file=sys.stderr)
    return 0 if all(map(passes, done.values())) else 1


if __name__ == "__main__":
    sys.exit(main())
