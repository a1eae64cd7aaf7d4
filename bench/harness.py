"""What every benchmark shares: the rows of the table, and running programs."""

import json
import math
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]
NOT_INSTALLED = math.nan


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` and `peer` are in `unit`, and were measured in the same run."""

    work: str
    ours: float
    peer_name: str
    peer: float
    """NOT_INSTALLED skips the row."""
    target: float
    """The least that peer / ours may be or, with `at_most`, the most that ours / peer may be."""
    at_most: bool = False
    unit: str = "s"

    @property
    def skipped(self) -> bool:
        return math.isnan(self.peer)

    @property
    def ratio(self) -> float:
        return self.ours / self.peer if self.at_most else self.peer / self.ours

    @property
    def met(self) -> bool:
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target


@dataclass(frozen=True)
class Usage:
    """What a whole process used, and what it printed."""

    cpu_seconds: float
    output: str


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
    with subprocess.Popen(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{output}")
    return Usage(usage.ru_utime + usage.ru_stime, output)
