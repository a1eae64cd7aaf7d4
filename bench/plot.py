"""Draws a Plot as SVG, with no library: a run must work where nothing can be installed."""

import math
from dataclasses import dataclass
from html import escape

from results import Plot, median, spread

WIDTH, HEIGHT = 460, 300
LEFT, RIGHT, TOP = 62, 24, 34
AXIS_HEIGHT, KEY_HEIGHT = 46, 16
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
"""Okabe and Ito's, which the colour-blind can tell apart."""
MOST_TICKS = 8


@dataclass(frozen=True)
class Axis:
    """Logarithmic, from one round number to another."""

    ticks: list[float]
    first_pixel: float
    last_pixel: float

    def pixel(self, value: float) -> float:
        share = math.log(value / self.ticks[0]) / math.log(self.ticks[-1] / self.ticks[0])
        return round(self.first_pixel + share * (self.last_pixel - self.first_pixel), 1)


def ticks_around(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    if low == high:
        low, high = low / 2, high * 2
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for digits in ((1, 2, 5), (1, 3), (1,)):
        ticks = [float(f"{digit}e{decade}") for decade in decades for digit in digits]
        first = max(tick for tick in ticks if tick <= low)
        last = min(tick for tick in ticks if tick >= high)
        ticks = [tick for tick in ticks if first <= tick <= last]
        if len(ticks) <= MOST_TICKS:
            break
    return ticks


def short(value: float) -> str:
    for unit, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= unit:
            return f"{value / unit:g}{letter}"
    return f"{value:g}"


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{more}>{escape(words)}</text>'


def frame(plot: Plot, sizes: Axis, costs: Axis) -> list[str]:
    bottom, right = costs.first_pixel, sizes.last_pixel
    grid = [f"M{sizes.pixel(tick)} {TOP}V{bottom}" for tick in sizes.ticks]
    grid += [f"M{LEFT} {costs.pixel(tick)}H{right}" for tick in costs.ticks]
    return [
        text(LEFT, 20, plot.title, "start", ' font-size="13" font-weight="bold"'),
        f'<path d="{"".join(grid)}" stroke="#ddd"/>',
        *(text(sizes.pixel(tick), bottom + 16, short(tick)) for tick in sizes.ticks),
        *(text(LEFT - 6, costs.pixel(tick) + 4, short(tick), "end") for tick in costs.ticks),
        text((LEFT + right) / 2, bottom + 32, plot.size_label),
        text(-(TOP + bottom) / 2, 16, plot.cost_label, more=' transform="rotate(-90)"'),
    ]


def draw(plot: Plot) -> str:
    """Each point is a median, with a bar through it for the spread."""
    lines = {name: sorted((float(size), median(cost), *spread(cost)) for size, cost in line.items())
             for name, line in plot.series.items()}
    points = [point for line in lines.values() for point in line]
    sizes = Axis(ticks_around([point[0] for point in points]), LEFT, WIDTH - RIGHT)
    costs = Axis(ticks_around([cost for point in points for cost in point[1:]]),
                 HEIGHT - AXIS_HEIGHT, TOP)
    parts = frame(plot, sizes, costs)
    for index, (name, line) in enumerate(lines.items()):
        colour = COLOURS[index % len(COLOURS)]
        placed = [(sizes.pixel(size), *map(costs.pixel, cost)) for size, *cost in line]
        key = HEIGHT + index * KEY_HEIGHT
        path = "M" + "L".join(f"{x} {y}" for x, y, _, _ in placed) + f"M{LEFT} {key}h20"
        path += "".join(f"M{x} {low}V{high}" for x, _, low, high in placed)
        parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.8"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="2.6" fill="{colour}"/>' for x, y, _, _ in placed]
        parts.append(text(LEFT + 26, key + 4, name, "start"))
    height = HEIGHT + len(lines) * KEY_HEIGHT
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="11" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>', *parts, "</svg>\n"])
