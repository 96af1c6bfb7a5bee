"""Measures cardrules beside its peers in one run, and prints the tables of docs/speed.md.

Needs the development dependencies. Each file here but timing.py is a section, with a function `run`.
"""

import argparse
import os
import platform
import re
import tempfile
from compileall import compile_dir
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from timing import Bench

import cardrules

SECTIONS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"run", "timing"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="small sizes, only to see that it works")
    parser.add_argument("--c", type=Path, metavar="FILE.c", help="Black Rat in C; see docs/speed.md")
    given, cpu = parser.parse_args(), Path("/proc/cpuinfo")
    for unknown in set(given.sections) - set(SECTIONS):
        parser.error(f"there is no section '{unknown}'")
    model = re.search(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else None
    processor = model[1] if model else platform.processor()
    print(f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in ("llvmlite", "open_spiel", "pokerkit")))
    compile_dir(Path(cardrules.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        bench = Bench(Path(folder), given.quick, given.c)
        for name in given.sections or SECTIONS:
            print(f"\n## {name}")
            import_module(name).run(bench)


if __name__ == "__main__":
    main()
