"""Results as Markdown, and their place in docs/performance.md.

The page marks what is generated with `<!-- bench: NAME -->` and `<!-- end -->`. NAME is a
benchmark, `hardware`, or `misses`, which lists every missed row of the page. Figures from a
graphics card go only under `NAME on a card`, so they never replace the software rasteriser's.
"""

import re
from pathlib import Path
from typing import Any, Optional, Union

import plot
from results import Figure, Plot, Row, Skipped, from_json, median, spread

HEADING = "| Work | fieldwork | Beside | Which takes | Ratio | Target |\n|---|---|---|---|---|---|"
MISSED = "**missed**"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 999.5 else f"{value:.3g}"


def ratio_cells(row: Row) -> list[str]:
    ratio = f"{number(row.ratio)}x"
    if row.at_most:
        ratio += " the cost"
    else:
        ratio += " as fast" if row.unit in ("s", "ms", "µs", "ns") else " fewer"
    if len(row.ratios) > 1:
        ratio += " ({} to {})".format(*map(number, spread(row.ratios)))
    target = "" if row.target is None else f"{'≤' if row.at_most else '≥'} {row.target:g}x"
    return [ratio, target + ("" if row.met else f", {MISSED}")]


def line(result: Union[Row, Figure, Skipped]) -> str:
    if isinstance(result, Skipped):
        cells = ["skipped", result.why, "", "", ""]
    else:
        cells = [f"{number(median(result.ours))} {result.unit}".strip(), "", "", "", ""]
    if isinstance(result, Figure):
        cells[1] = result.note
    if isinstance(result, Row):
        peer = f"{number(median(result.peer))} {result.unit}".strip()
        cells[1:] = [result.peer_name, peer, *ratio_cells(result)]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in [result.work, *cells]) + " |"


def lines(benchmark: dict[str, Any]) -> list[str]:
    results = map(from_json, benchmark["results"])
    return [line(result) for result in results if not isinstance(result, Plot)]


def write_plots(benchmark: dict[str, Any], folder: Path) -> list[str]:
    """Draws them in `folder`/plots, and gives the Markdown that shows each from `folder`."""
    links = []
    for result in map(from_json, benchmark["results"]):
        if isinstance(result, Plot) and result.series:
            name = f"plots/{result.name}{'-card' if benchmark['card'] else ''}.svg"
            (folder / "plots").mkdir(exist_ok=True)
            (folder / name).write_text(plot.draw(result), encoding="utf-8")
            links.append(f"![{result.title}]({name})")
    return links


def find_block(page: str, name: str) -> Optional[re.Match[str]]:
    return re.search(rf"<!-- bench: {re.escape(name)} -->\n(.*?)<!-- end -->", page, re.DOTALL)


def with_block(page: str, name: str, *paragraphs: str) -> str:
    block = find_block(page, name)
    body = "".join(f"{paragraph}\n\n" for paragraph in paragraphs if paragraph)
    return page[:block.start(1)] + "\n" + body + page[block.end(1):] if block else page


def with_misses(page: str) -> str:
    page = with_block(page, "misses")
    missed = [row for row in page.splitlines() if row.startswith("|") and MISSED in row]
    table = "\n".join([HEADING, *missed]) if missed else "Every row above meets its target."
    return with_block(page, "misses", table)


def rewrite(path: Path, benchmarks: dict[str, Any], whole: bool) -> list[str]:
    """Puts the benchmarks' figures in the page, and says which it left out. Only the `whole` set
    changes the page's hardware; a table that was measured on any other names its own."""
    page = path.read_text(encoding="utf-8")
    notes = []
    for name, benchmark in benchmarks.items():
        suffix = " on a card" if benchmark["card"] else ""
        hardware = f"Measured on {benchmark['hardware']}."
        if benchmark["failure"]:
            notes.append(f"{name} failed, so it keeps its old figures")
        elif not find_block(page, name + suffix):
            notes.append(f"{path.name} has no <!-- bench: {name}{suffix} --> for its figures")
        else:
            if whole:
                page = with_block(page, "hardware" + suffix, hardware)
            stated = find_block(page, "hardware" + suffix)
            table = "\n".join([HEADING, *lines(benchmark)]) if lines(benchmark) else ""
            page = with_block(page, name + suffix, table,
                              "" if stated and hardware in stated[1] else hardware,
                              "\n".join(write_plots(benchmark, path.parent)))
    draft = path.with_suffix(".draft")
    draft.write_text(with_misses(page), encoding="utf-8")
    draft.replace(path)
    return notes
