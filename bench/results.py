"""What a benchmark's rows() may give: comparisons, lone figures, plots, and word of a skip."""

import dataclasses
import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Optional, Union

Samples = Union[float, Sequence[float]]
"""One measurement, or several of the same thing."""
NOT_INSTALLED = math.nan


def listed(samples: Samples) -> list[float]:
    return [float(each) for each in samples] if hasattr(samples, "__iter__") else [float(samples)]


def median(samples: Samples) -> float:
    return statistics.median(listed(samples))


def spread(samples: Samples) -> tuple[float, float]:
    """The least and the greatest, once the outer tenth at each end is dropped."""
    ordered = sorted(listed(samples))
    outer = len(ordered) // 10
    return ordered[outer], ordered[-1 - outer]


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` and `peer` are in `unit`, and were measured in the same run. Lists of
    one length are taken to be pairs, as take_turns() gives them."""

    work: str
    ours: Samples
    peer_name: str
    peer: Samples
    """NOT_INSTALLED skips the comparison."""
    target: Optional[float]
    """The least that peer / ours may be or, with `at_most`, the most that ours / peer may be."""
    at_most: bool = False
    unit: str = "s"

    def __post_init__(self) -> None:
        values = listed(self.ours) + ([] if self.skipped else listed(self.peer))
        if not (listed(self.ours) and listed(self.peer) and all(0 <= v < math.inf for v in values)):
            raise ValueError(f"{self.work}: {self.ours} beside {self.peer} is no measurement")

    @property
    def skipped(self) -> bool:
        return any(map(math.isnan, listed(self.peer)))

    @property
    def ratios(self) -> list[float]:
        over, under = listed(self.peer), listed(self.ours)
        if self.at_most:
            over, under = under, over
        pairs = zip(over, under) if len(over) == len(under) else itertools.product(over, under)
        return [a / b if b else math.inf for a, b in pairs]

    @property
    def ratio(self) -> float:
        return median(self.ratios)

    @property
    def met(self) -> bool:
        if self.skipped or self.target is None:
            return True
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target


@dataclass(frozen=True)
class Figure:
    """A measurement that has no peer, such as the steps of a ray."""

    work: str
    ours: Samples
    unit: str = ""
    note: str = ""


@dataclass(frozen=True)
class Plot:
    """Cost against size, on logarithmic axes. It becomes docs/plots/NAME.svg."""

    name: str
    title: str
    size_label: str
    cost_label: str
    series: Mapping[str, Mapping[Any, Samples]]
    """For each line's name, the cost at each size. A cost that is NOT_INSTALLED is left out."""


@dataclass(frozen=True)
class Skipped:
    """Work that this machine cannot do."""

    work: str
    why: str


Result = Union[Row, Figure, Plot, Skipped]
KINDS: dict[str, type[Result]] = {"Row": Row, "Figure": Figure, "Plot": Plot, "Skipped": Skipped}


def to_json(result: Result) -> dict[str, Any]:
    if isinstance(result, Row) and result.skipped:
        result = Figure(result.work, result.ours, result.unit,
                        f"skipped: {result.peer_name} is not installed")
    members = dataclasses.asdict(result)
    for side in {"ours", "peer"} & members.keys():
        members[side] = listed(members[side])
    if isinstance(result, Plot):
        lines = {name: {float(size): listed(cost) for size, cost in line.items()
                        if all(each > 0 for each in listed(cost))}
                 for name, line in result.series.items()}
        members["series"] = {name: line for name, line in lines.items() if line}
    return {"kind": type(result).__name__, **members}


def from_json(saved: dict[str, Any]) -> Result:
    return KINDS[saved["kind"]](**{name: saved[name] for name in saved if name != "kind"})
