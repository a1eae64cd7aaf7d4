"""The window on a display of its own, on the software rasteriser and two cores."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clouds import blend_for, make_scene, write_csv
from harness import ROOT, Row, installed

METABALLS = ROOT / "assets" / "scenes" / "metaballs.lua"
SETTLING_SECONDS, ORBIT_SECONDS, REST_SECONDS = 1.5, 4, 3
STARTS = 3
MOVES_A_SECOND = 125
PATIENCE_SECONDS = 120
PICTURE = re.compile(r"^([\d.]+) picture (\d+) (\d+)", re.MULTILINE)


def use_two_cores() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])


@contextmanager
def display() -> Iterator[dict[str, str]]:
    """Gives the environment of a program that is to use it."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]
    with subprocess.Popen(
        [*command, "1280x720x24"], stdout=subprocess.PIPE, text=True, preexec_fn=use_two_cores
    ) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            kept = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
            yield kept | {"DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1"}
        finally:
            server.terminate()


class Window:
    """A running `view`. Its trace has the same clock as time.monotonic()."""

    def __init__(self, command: list[str], environment: dict[str, str], trace: Path) -> None:
        self.environment = environment
        self.trace = trace
        self.started = time.monotonic()
        with trace.open("w") as output:
            self.process = subprocess.Popen(
                command, env=environment, stdout=output, preexec_fn=use_two_cores
            )

    def wait_for(self, word: str, after: float = 0) -> float:
        """Returns the time of the first such line."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            for stamp in re.findall(rf"^([\d.]+) {word}", self.trace.read_text(), re.MULTILINE):
                if float(stamp) > after:
                    return float(stamp)
            time.sleep(0.1)
        raise RuntimeError(f"the window never said {word}")

    def xdotool(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=self.environment, check=True)

    def orbit(self) -> tuple[float, str]:
        """Returns the seconds between frames, and their usual size."""
        began = time.monotonic() + SETTLING_SECONDS
        moves = ["mousemove", "100", "360", "mousedown", "1"]
        for step in range(int((SETTLING_SECONDS + ORBIT_SECONDS) * MOVES_A_SECOND)):
            moves += ["mousemove", str(101 + step), "360", "sleep", str(1 / MOVES_A_SECOND)]
        self.xdotool(*moves, "mouseup", "1")
        ended = time.monotonic()
        pictures = PICTURE.findall(self.trace.read_text())
        sizes = [(int(x), int(y)) for stamp, x, y in pictures if began < float(stamp) < ended]
        width, height = statistics.median_low(sizes)
        return (ended - began) / len(sizes), f"{width}x{height}"

    def cpu_seconds(self) -> float:
        """Of all its threads, to the nanosecond."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def resting_share(self) -> float:
        self.wait_for("finished", after=time.monotonic())
        time.sleep(0.5)
        before = self.cpu_seconds()
        time.sleep(REST_SECONDS)
        return (self.cpu_seconds() - before) / REST_SECONDS


@contextmanager
def view(build: Path, folder: Path, environment: dict[str, str],
         options: list[str]) -> Iterator[Window]:
    command = [str(build / "fieldwork"), "view", "--trace", "--time", "0", *options]
    window = Window(command, environment, folder / "trace.txt")
    try:
        yield window
    finally:
        window.process.terminate()
        window.process.wait()


def rows(build: Path, folder: Path) -> Iterator[Row]:
    if not installed("Xvfb", "xdotool"):
        return
    count = 100_000
    spheres = write_csv(make_scene(count), folder / "spheres.csv")
    scenes = {
        "metaballs.lua": [str(METABALLS)],
        "100,000 spheres": [str(spheres), "-D", f"blend={blend_for(count)}"],
    }
    with display() as environment:
        for name, options in scenes.items():
            starts = []
            for _ in range(1 + STARTS):
                with view(build, folder, environment, options) as window:
                    starts.append(window.wait_for("picture") - window.started)
            with view(build, folder, environment, options) as window:
                window.wait_for("picture")
                seconds, size = window.orbit()
                share = window.resting_share()
            yield from [
                Row(f"Orbit {name}, drawn at {size}", 1000 * seconds, "30 frames a second",
                    1000 / 30, 1, unit="ms"),
                # The first start fills the driver's cache of shaders.
                Row(f"First picture of {name}", starts[1:], "a second", 1, 1),
                Row(f"Rest on {name}", 100 * share, "2% of a core", 2, 1, at_most=True, unit="%"),
            ]
