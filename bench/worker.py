"""Runs one benchmark in a process of its own, so that a crash or a hang loses no other."""

import contextlib
import importlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import Any

import harness
from results import to_json


def work(script: Path, build: Path, folder: Path, record: Path) -> None:
    """Writes a line of JSON for each result, and one for a failure."""
    sys.path.insert(0, str(script.parent))
    with record.open("w", buffering=1) as lines:
        def write(*results: harness.Result) -> None:
            for result in [*dict.fromkeys(harness.skips), *results]:
                print(json.dumps(to_json(result), allow_nan=False), file=lines)
            harness.skips.clear()

        try:
            for result in importlib.import_module(script.stem).rows(build, folder):
                write(result)
        except Exception as failure:
            traceback.print_exc()
            cause = " ".join(f"{type(failure).__name__}: {failure}".split())
            print(json.dumps({"failure": cause[:300]}), file=lines)
        write()


def run(script: Path, build: Path, limit_seconds: float) -> dict[str, Any]:
    """Gives the benchmark's `results`, its wall `seconds`, and its `failure` or None."""
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        folder, record = Path(scratch, "work"), Path(scratch, "results")
        folder.mkdir()
        record.touch()
        command: harness.Command = [sys.executable, "-B", __file__, script, build, folder, record]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr,
                                   start_new_session=True)
        try:
            status = process.wait(limit_seconds)
            failure = f"it ended with status {status}" if status else None
        except subprocess.TimeoutExpired:
            failure = f"it took over {limit_seconds:g} s; raise --limit"
        finally:
            # A peer that is left running would slow every later benchmark.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        lines = [json.loads(line) for line in record.read_text().split("\n")[:-1]]
    return {
        "seconds": round(time.monotonic() - began, 1),
        "failure": next((line["failure"] for line in lines if "failure" in line), failure),
        "results": [line for line in lines if "kind" in line],
    }


if __name__ == "__main__":
    work(*map(Path, sys.argv[1:]))
