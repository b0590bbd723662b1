"""Run the benchmarks against the release binary and print Markdown tables.

Usage: benches/run [JOB ...], where a job is a module in benches/jobs (default: all of them).
Each has `rows()`, which yields the rows of its table. Exits with 1 if a target is missed.
"""

import importlib
import subprocess
import sys

from harness import BENCHES, Row


def main() -> int:
    jobs = sys.argv[1:] or sorted(path.stem for path in (BENCHES / "jobs").glob("[a-z]*.py"))
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=BENCHES.parent, check=True)
    missed = False
    for job in jobs:
        print(f"\n### {job.capitalize()}\n")
        print("| job | Tripos | baseline | result | target |\n|---|---|---|---|---|")
        row: Row
        for row in importlib.import_module(f"jobs.{job}").rows():
            missed |= row.met is False
            target = row.target + (" **missed**" if row.met is False else "")
            cells = [row.job, row.tripos, row.baseline, row.result, target]
            print("|", " | ".join(cells), "|", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
