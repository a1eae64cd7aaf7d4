"""Names the hardware and the driver that a run measures."""

import os
import platform
import re
import subprocess
from pathlib import Path
from typing import Any


def processor() -> str:
    details = Path("/proc/cpuinfo")
    found = details.exists() and re.search(r"^model name\s*: (.+)", details.read_text(), re.M)
    return " ".join(found[1].split()) if found else platform.machine()


def describe(build: Path) -> dict[str, Any]:
    """Gives the `hardware` in words, and whether shaders run on a `card`."""
    printed = subprocess.run([build / "fieldwork", "info"], check=True, text=True,
                             stdout=subprocess.PIPE).stdout
    driver = dict(re.findall(r"^([^:\n]+): (.+)", printed, re.M))
    card = "CPU" not in driver["shaders run on"]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    hardware = (f"{len(os.sched_getaffinity(0))} cores of {processor()}, {memory:.0f} GiB; "
                f"{driver['renderer']}, OpenGL {driver['OpenGL']}; "
                f"{'wall or GPU seconds' if card else 'CPU seconds over all threads'}")
    return {"hardware": hardware, "card": card}
