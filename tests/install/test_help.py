"""The man page and the completions, in the programs that read them, against `fieldwork help`."""

import gzip
import os
import pty
import re
import select
import subprocess

from installed import PROGRAM, SHARE, InEmptyFolder

BASH = SHARE / "bash-completion/completions/fieldwork"
ZSH = next(SHARE.glob("zsh/*/_fieldwork"))
FISH = SHARE / "fish/vendor_completions.d/fieldwork.fish"

# What is typed before a tab, and what the line becomes.
COMPLETIONS = {
    "quer": "query",
    "render --samp": "render --samples",
    "query --op proj": "query --op project",
    "bake a.stl --target=unr": "bake a.stl --target=unreal",
    "render dro": "render drops.csv",
    "query --points dro": "query --points drops.csv",
    "render -I dr": "render -I drafts",
    "render --samples dro": "render --samples dro",
    "help smooth_u": "help smooth_union",
}


class Help(InEmptyFolder):
    def setUp(self):
        super().setUp()
        (self.folder / "drops.csv").touch()
        (self.folder / "drafts").mkdir()

    def options_by_command(self):
        section = self.output_of(PROGRAM, "help").split("Commands:\n")[1].split("\n\n")[0]
        names = [line.split()[0] for line in section.splitlines()]
        self.assertIn("render", names)
        return {name: set(re.findall(r"^  (?:-\w, )?(--[-\w]+)",
                                     self.output_of(PROGRAM, name, "--help"), re.MULTILINE))
                for name in names}

    def test_the_man_page_has_no_warning_and_every_option_under_its_command(self):
        source = next(SHARE.glob("man/man1/fieldwork.1*")).read_bytes()
        shown = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou"], capture_output=True,
                               input=gzip.decompress(source) if source[0] == 0x1f else source)
        self.assertEqual(shown.stderr, b"")
        page = shown.stdout.decode()
        common = page.split("\nOPTIONS\n")[1]
        for name, options in self.options_by_command().items():
            own = re.split(r"\n {0,3}\S", page.split(f"\n   {name}\n")[1])[0]
            self.assertLessEqual(options, set(re.findall(r"--[-\w]+", own + common)), name)

    def fish_offers(self, lines):
        asks = "".join(f"echo (complete -C 'fieldwork {line}' | cut -f1)\n" for line in lines)
        printed = self.output_of("fish", "--no-config", "-c", f"source '{FISH}'\n{asks}",
                                 HOME=str(self.folder))
        return [line.split() for line in printed.splitlines()]

    def test_each_shell_knows_exactly_the_options_of_each_command(self):
        wanted = self.options_by_command()
        from_fish = self.fish_offers(f"{name} --" for name in wanted)
        for (name, options), offered in zip(wanted.items(), from_fish, strict=True):
            self.assertEqual(set(offered), options)
            ask = f"source '{BASH}'; COMP_WORDS=(fieldwork {name} --); COMP_CWORD=2; _fieldwork"
            offered = self.output_of("bash", "-c", ask + '; echo "${COMPREPLY[@]}"').split()
            self.assertEqual(sorted(offered), sorted(options))
            case = ZSH.read_text().split(f"\n{name})\n")[1].split("\n    ;;")[0]
            self.assertEqual(set(re.findall(r"'\*(--[-\w]+)", case)), options)

    def test_fish_completes(self):
        for (typed, whole), offered in zip(COMPLETIONS.items(), self.fish_offers(COMPLETIONS),
                                           strict=True):
            self.assertEqual([word.rstrip("/") for word in offered[:1]],
                             [] if typed == whole else whole.split()[-1:], typed)

    def check_typing_into(self, shell, set_up):
        terminal, other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(shell, stdin=other_end, stdout=other_end, stderr=other_end,
                              cwd=self.folder, start_new_session=True,
                              env={"PATH": os.environ["PATH"], "HOME": str(self.folder),
                                   "TERM": "dumb"}) as process:
            os.close(other_end)
            lines = ["fieldwork() { echo \"$*\" >>typed; }", set_up,
                     *(f"fieldwork {typed}\t" for typed in COMPLETIONS), "exit"]
            os.write(terminal, "".join(line + "\n" for line in lines).encode())
            try:
                while select.select([terminal], [], [], 120)[0] and os.read(terminal, 4096):
                    pass
            except OSError:  # The shell has closed the terminal.
                pass
            process.kill()
        became = (self.folder / "typed").read_text().splitlines()
        self.assertEqual([line.rstrip("/") for line in became], list(COMPLETIONS.values()))

    def test_bash_completes(self):
        self.check_typing_into(["bash", "--norc", "-i"], f"source '{BASH}'")

    def test_zsh_completes(self):
        self.check_typing_into(["zsh", "-f", "-i"],
                               f"fpath+=('{ZSH.parent}'); autoload compinit; compinit -u -D")
