"""The distance transform's shader beside its C kernel. transform.c checks that they agree."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Plot, Result, Row, median, milliseconds, on_card, run_json

CARD_SIDES = (512, 1024, 2048, 4096)
CARD_GOAL_MILLISECONDS = 2
SOFTWARE_SIDE = 256


def measure(build: Path, side: int, runs: int) -> Any:
    return run_json([build / "bench" / "bench_transform", str(side), str(runs)])


def rows(build: Path, folder: Path) -> Iterator[Result]:
    if not on_card():
        times = measure(build, SOFTWARE_SIDE, 3)["islands"]
        yield Row(f"Distance transform, {SOFTWARE_SIDE}^2, islands, in C",
                  milliseconds(times["threads"]), "its shader", milliseconds(times["shader"]), 1,
                  unit="ms")
        return
    found = {side: measure(build, side, 5) for side in CARD_SIDES}
    side = CARD_SIDES[-1]
    for prefix, kind in (("", "Distance transform"), ("signed_", "Signed transform")):
        inputs = {name: times for name, times in found[side].items() if prefix + "kernel" in times}
        for name, times in inputs.items():
            yield Row(f"{kind}, {side}^2, {name}, GPU time", milliseconds(times[prefix + "kernel"]),
                      "the goal", CARD_GOAL_MILLISECONDS, 1, unit="ms")
        name, times = max(inputs.items(), key=lambda item: median(item[1][prefix + "shader"]))
        yield Row(f"The slowest with its transfers: {name}", milliseconds(times[prefix + "shader"]),
                  "the host's threads", milliseconds(times[prefix + "threads"]), None, unit="ms")
    lines = {"kernel": "GPU time", "shader": "with transfers", "threads": "the host's threads"}
    yield Plot("transform", "The distance transform of islands", "texels a side", "milliseconds",
               {label: {side: milliseconds(found[side]["islands"][key]) for side in CARD_SIDES}
                for key, label in lines.items()})
