"""What the manual points at is there: pages, headings, files, options and C names."""

import re
import subprocess
import unittest

from pages import FENCE, PAGES, ROOT
from reader import BUILD

TEXTS = {page: page.read_text()
         for page in [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]}
PROSE = {page: FENCE.sub("", text) for page, text in TEXTS.items()}
OPTION = r"(?<![\w-])--[a-z][a-z-]*"
ABOUT_OTHER_TOOLS = ("development.md", "gallery.md", "install.md", "performance.md")


def anchors_of(page):
    """As GitHub makes them, with a number on each repeat."""
    anchors = []
    for heading in re.findall(r"^#+ (.*)", PROSE[page], re.MULTILINE):
        anchor = stem = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        while anchor in anchors:
            anchor = f"{stem}-{sum(each.startswith(stem + '-') for each in anchors) + 1}"
        anchors.append(anchor)
    return anchors


def quoted(pattern):
    """Each match within backticks in the manual, with its page's name."""
    return {(page.name, found) for page in PAGES for code in re.findall("`([^`\n]+)`", PROSE[page])
            for found in re.findall(pattern, code)}


def help_on(*words):
    return subprocess.check_output([BUILD / "fieldwork", "help", *words], text=True)


def commands():
    listed = help_on().partition("Commands:\n")[2].partition("\n\n")[0]
    return [line.split()[0] for line in listed.splitlines()]


class References(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        for page, text in PROSE.items():
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    target = (page.parent / name).resolve() if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_the_readme_lists_every_page(self):
        self.assertEqual([page.name for page in PAGES[1:]
                          if f"(docs/{page.name})" not in TEXTS[ROOT / "README.md"]], [])

    def test_each_file_of_the_project_is_there(self):
        paths = quoted(r"^(?:src|shaders|tests|tools|bench|assets|include|examples)/[\w./*]+")
        missing = {(page, path) for page, path in paths
                   if not re.search("NAME|MODULE", path) and not any(ROOT.glob(path))}
        self.assertEqual(missing, set())

    def test_each_option_is_the_programs(self):
        known = re.findall(OPTION, help_on() + "".join(map(help_on, commands())))
        unknown = {(page, option) for page, option in quoted(OPTION)
                   if option not in known and page not in ABOUT_OTHER_TOOLS}
        self.assertEqual(unknown, {("commands.md", "--name"), ("farms.md", "--only"),
                                   ("farms.md", "--sshlogin"), ("README.md", "--install")})

    def test_the_synopsis_has_every_command(self):
        synopsis = FENCE.search(TEXTS[ROOT / "docs/commands.md"])[2]
        self.assertEqual([line.split()[1] for line in synopsis.splitlines()], commands())

    def test_each_c_function_is_declared(self):
        headers = "".join(path.read_text() for pattern in ("include/*/*.h", "src/**/*.h")
                          for path in ROOT.glob(pattern))
        self.assertEqual({(page, name) for page, name in quoted(r"\bfw_\w+\((?=\))")
                          if name not in headers}, set())


if __name__ == "__main__":
    unittest.main()
