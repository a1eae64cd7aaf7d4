"""What every benchmark shares. A benchmark is a file with

    def rows(build: Path, folder: Path) -> Iterator[Result]:

where `build` holds the programs and `folder` is empty. It runs in a process of its own, raises if
an answer is wrong, and yields as it goes, so that a failure keeps the results before it.
"""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, TypeVar, Union

# A benchmark takes these from here too.
from results import (NOT_INSTALLED as NOT_INSTALLED, Figure as Figure, Plot as Plot,  # noqa: F401
                     Result as Result, Row as Row, Samples as Samples, Skipped as Skipped,
                     median as median)

Command = Sequence[Union[str, Path]]
Measurement = TypeVar("Measurement")
ROOT = Path(__file__).resolve().parent.parent
BENCH = ROOT / "bench"
CARD_VARIABLE = "FIELDWORK_BENCH_ON_CARD"
MEBIBYTE = 1 << 20

skips: list[Skipped] = []
"""What data_file() and installed() did not find, and has yet to be reported."""


def on_card() -> bool:
    """There every time is in wall seconds, since the CPU's clock does not see the card's work."""
    return os.environ.get(CARD_VARIABLE) == "1"


def clock() -> float:
    """For timing a peer in this process."""
    return time.perf_counter() if on_card() else time.process_time()


def peer_threads() -> int:
    """One costs a peer the fewest CPU seconds, and all of them the least wall time."""
    return len(os.sched_getaffinity(0)) if on_card() else 1


def stage_seconds(stats: Any, stage: str) -> float:
    """From what --stats wrote."""
    return float(stats["seconds" if on_card() else "cpu_seconds"][stage])


def program_seconds(timed: Any) -> float:
    """From a program that printed both its `cpu` and its `wall` seconds."""
    return float(timed["wall" if on_card() else "cpu"])


def milliseconds(seconds: Sequence[float]) -> list[float]:
    return [1000 * each for each in seconds]


def require(holds: object, complaint: str) -> None:
    """A time for a wrong answer is worth nothing."""
    if not holds:
        raise RuntimeError(complaint)


def extra_seconds(with_work: float, without: float, work: str) -> float:
    """The time of some work, as a difference. None at all would meet any target."""
    require(with_work > without,
            f"{work} is lost in the noise: {with_work:.3g} s with it, and {without:.3g} s without")
    return with_work - without


def take_turns(turns: int, *sides: Callable[[], Measurement]) -> list[list[Measurement]]:
    """Gives each side's measurements. A busy moment of the machine falls on all of them."""
    return [list(side) for side in zip(*([side() for side in sides] for _ in range(turns)))]


def data_file(name: str) -> Optional[Path]:
    """A file or folder of the outside data. If it is absent, the table says so."""
    path = Path(os.environ.get("FIELDWORK_DATA") or ROOT.parent / "shared" / "data", name)
    if path.exists() and path.stat().st_size > 0:
        return path.resolve()
    skips.append(Skipped(f"The rows on {name}", "it is absent; set FIELDWORK_DATA to its folder"))
    return None


def installed(*programs: str) -> bool:
    """If one is not, the table says so."""
    absent = [program for program in programs if not shutil.which(program)]
    skips.extend(Skipped(f"The rows that need {name}", "it is not installed") for name in absent)
    return not absent


@dataclass(frozen=True)
class Usage:
    """What a whole process used, and what it printed."""

    cpu_seconds: float
    output: str
    wall_seconds: float

    @property
    def seconds(self) -> float:
        return self.wall_seconds if on_card() else self.cpu_seconds


def run_json(command: Command) -> Any:
    """Runs a program, and returns the JSON that it prints."""
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def run_peer(build: Path, module: str, script: str, *args: Union[str, Path]) -> Optional[Any]:
    """Runs Python source in the environment of bench/install_peers, and returns the JSON that it
    prints. Returns None if `module` is not installed there."""
    python = build / "peers" / "bin" / "python"
    probe: Command = [python, "-I", "-c", f"import {module}"]
    if not python.exists() or subprocess.run(probe, capture_output=True).returncode != 0:
        return None
    return run_json([python, "-I", "-c", script, *args])


def run_measured(command: Command, folder: Path) -> Usage:
    """Runs a program in `folder`, and returns what the kernel says that it used."""
    began = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, text=True, errors="replace", stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{output}")
    return Usage(usage.ru_utime + usage.ru_stime, output, time.perf_counter() - began)


@dataclass(frozen=True)
class Job:
    """One run of fieldwork: the whole process's time and peak, and what it reported."""

    seconds: float
    mebibytes: float
    stats: Any
    output: str


def run_fieldwork(build: Path, folder: Path, *words: Union[str, Path]) -> Job:
    usage = run_measured([build / "fieldwork", *words, "--stats", "stats.json"], folder)
    stats = json.loads((folder / "stats.json").read_text())
    return Job(usage.seconds, stats["peak_memory_bytes"] / MEBIBYTE, stats, usage.output)
