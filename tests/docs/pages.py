"""The manual's pages, as blocks of code and as the commands in them."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"

    @property
    def file_name(self):
        """A listing that commands use has its name as a comment on its first line."""
        named = re.match(r"(?:--|//) (\w+\.(?:lua|glsl))\n", self.text)
        return named and named[1]


def blocks_of(page):
    text = page.read_text()
    return [Block(page, text.count("\n", 0, found.start()) + 1, found[1], found[2])
            for found in FENCE.finditer(text)]


class Command:
    """A line of shell that runs the program."""

    def __init__(self, line):
        self.line = re.sub(r"\s+#\s.*", "", line)
        self.words = shlex.split(self.line)
        self.name = self.words[1]
        self.input = self.words[2] if len(self.words) > 2 else ""

    def values(self, *options):
        return [value for word, value in zip(self.words, self.words[1:]) if word in options]

    def value(self, option):
        return (self.values(option) or [""])[-1]

    def shrinking(self):
        """Options that make the job small. They go last, and so win."""
        output = self.value("-o")
        added = []
        if self.name == "render":
            added += ["--size", "32x18", "--samples", "1"]
        elif self.name == "bake" and not self.input.endswith(".png") and \
                not self.values("--voxel", "--shrink-wrap"):
            added += ["--size", "32"]
        if self.value("--frames") or output.endswith((".mp4", ".mov", ".gif")):
            first = int(self.value("--frames").partition(":")[0] or 0)
            added += ["--frames", f"{first}:{first + 2}"]
        return added

    def outputs(self):
        """Patterns for the files that it names."""
        if self.name == "merge":
            return [self.value("-o") or self.input]
        if self.value("--shard"):
            return [self.value("-o") + ".parts/*"]
        names = [name.replace("#", "[0-9]").replace("{name}", "*")
                 for name in self.values("-o", "--stats") if name != "-"]
        return names + [folder + "/*" for folder in self.values("--layers")]

    def opening(self):
        """An `info` that opens the same input with the same settings."""
        settings = [word for option in ("-D", "--preset") for value in self.values(option)
                    for word in (option, value)]
        return shlex.join(["fieldwork", "info", self.input, *settings])
