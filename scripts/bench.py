"""Measure the real window and the command beside their peers. Run it with .venv's Python."""

import argparse
import secrets
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.parts import PARTS, plan
from benchmarks.running import display, run_task


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:12}{part.about}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="NAME", help="these parts")
    add("--sizes", nargs="+", type=int, metavar="N", help="numbers of points, for every part")
    add("--seed", type=int, default=secrets.randbelow(1_000_000), help="the default is a fresh one")
    add("--quick", action="store_true", help="one shape of data and few repeats: rough figures")
    add("--profile", action="store_true", help="print each part's profile, which slows it down")
    add("--json", action="store_true", help="print one JSON object instead of the table")
    options = parser.parse_args()
    if options.seed < 0 or not all(20 <= size <= 100_000 for size in options.sizes or ()):
        parser.error("the seed must not be negative, and sizes go from 20 to 100000")
    return options


def main() -> int:
    """A missed target is a result. Only a part that could not be measured is a failure."""
    options = parse()
    rows = []
    with TemporaryDirectory() as folder, display() as environment:
        for task in plan(
            options.only, options.sizes, options.seed, quick=options.quick, profile=options.profile
        ):
            rows += run_task(task, environment, Path(folder))
    write = report.as_json if options.json else report.as_table
    print(write(options.seed, report.with_peers(rows)))
    return int(any(row.value is None for row in rows))


if __name__ == "__main__":
    sys.exit(main())
