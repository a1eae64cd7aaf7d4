"""The installer, against stand-ins for apt that only record how they were called."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

INSTALLER = Path(__file__).resolve().parents[2] / "tools" / "packages.sh"

# Says that every package it is asked about is installed, except those in $ABSENT.
# Each has a service of its own name.
DPKG_QUERY = """if [ "$1" = --listfiles ]; then echo /etc/init.d; echo "/etc/init.d/$2"; exit; fi
shift 2
for p; do case " $ABSENT " in *" $p "*) ;; *) echo "$p=installed" ;; esac; done"""
DEBIAN = {"dpkg-query": DPKG_QUERY, "sudo": 'exec "$@"',
          "service": 'echo "service $*" >>"$CALLS"',
          "update-rc.d": 'echo "update-rc.d $*" >>"$CALLS"',
          "apt-get": 'echo "$DEBIAN_FRONTEND $*" >>"$CALLS"; echo chatter; exit $APT_STATUS'}


def install(programs, absent="", apt_status=0, group="build"):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("cut", "dirname", "env", "sed", "sort"):
            os.symlink(shutil.which(name), Path(folder, name))
        for name, text in programs.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{text}\n")
            Path(folder, name).chmod(0o755)
        calls = Path(folder, "calls")
        calls.touch()
        result = subprocess.run(
            [shutil.which("bash"), "-euo", "pipefail", "-c",
             'source "$0"; install_packages "$1"', INSTALLER, group],
            env={"PATH": folder, "ABSENT": absent, "CALLS": calls, "APT_STATUS": str(apt_status)},
            stdin=subprocess.DEVNULL, capture_output=True, text=True)
        return result, calls.read_text().splitlines()


class Installer(unittest.TestCase):
    def test_with_nothing_missing_it_does_and_says_nothing(self):
        result, calls = install(DEBIAN)
        self.assertEqual((result.returncode, result.stdout, result.stderr, calls), (0, "", "", []))

    def test_it_updates_then_installs_only_what_the_group_lacks(self):
        result, calls = install(DEBIAN, "g++ libpng-dev povray")
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (0, "", "Installing g++ libpng-dev\n"))
        self.assertRegex(calls[0], "^noninteractive .* update$")
        self.assertRegex(calls[1], r"^noninteractive .* install --yes \S+ g\+\+ libpng-dev$")

    def test_only_services_that_it_installs_for_long_tests_are_switched_off(self):
        result, calls = install(DEBIAN, "slurmd", group="long")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(calls[2:], ["update-rc.d slurmd disable", "service slurmd stop"])
        self.assertEqual(install(DEBIAN, "cmake slurmd")[1][2:], [])

    def test_a_failure_gives_the_command_to_run(self):
        result, _ = install(DEBIAN, "cmake", apt_status=100)
        self.assertEqual(result.returncode, 1)
        self.assertIn("as root, run: apt-get install cmake", result.stderr)

    def test_another_system_gets_the_list(self):
        result, _ = install({})
        self.assertEqual((result.returncode, result.stdout), (0, ""))
        self.assertRegex(result.stderr, "libglfw3-dev +GLFW")
        self.assertNotIn("povray", result.stderr)


if __name__ == "__main__":
    unittest.main()
