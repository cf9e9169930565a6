"""Print the table of speed and memory, as docs/performance.md has it. Exits 1 if a target is missed."""

import argparse
import os
import signal
import sys

from benchmarks.rows import ROWS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; by default all")
    chosen = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in chosen if name not in ROWS]:
        parser.error(f"There is no row “{unknown[0]}”. There are: {', '.join(ROWS)}.")
    # The servers have sessions of their own, and would outlive a process that did not stop them.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # An installed package has its modules compiled.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| work | measured | target | holds |\n| --- | --- | --- | --- |", flush=True)
    missed = False
    for name in chosen:
        for row in ROWS[name]():
            print(f"| {row.work} | {row.measured} | {row.target} | {'yes' if row.holds else '**no**'} |", flush=True)
            missed |= not row.holds
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
