"""Builds and runs every benchmark, and prints the tables.

It needs an adapter with timestamps.
"""

import argparse
import json
import subprocess
from pathlib import Path

import runs
import tables

ROOT = Path(__file__).resolve().parents[2]


def build() -> list[Path]:
    for arguments in ([], ["-p", "bevy_standee", "--example", "bench"]):
        subprocess.run(
            ["cargo", "build", "--release", *arguments], cwd=ROOT, check=True
        )
    return [ROOT / "target/release/standee", ROOT / "target/release/examples/bench"]


def main() -> None:
    parser = argparse.ArgumentParser("python3 scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        default=ROOT / "target/benchmark",
        help="the results' folder",
    )
    add("--rounds", type=int, default=3, help="how often each is run")
    add("--frames", type=int, default=40, help="the frames timed in each run")
    add(
        "--programs",
        type=Path,
        nargs=2,
        metavar=("STANDEE", "BENCH"),
        help="skips the build",
    )
    add(
        "--reprint", action="store_true", help="reports the results in the folder again"
    )
    options = parser.parse_args()

    saved = options.out / "results.json"
    if not options.reprint:
        standee, bevy = (path.resolve() for path in options.programs or build())
        options.out.mkdir(parents=True, exist_ok=True)
        measured = runs.measure(
            standee, bevy, options.rounds, options.frames, options.out
        )
        saved.write_text(json.dumps(measured, indent=1))
    results = json.loads(saved.read_text())
    print(tables.report(results))
    print(f"\nThe results and a frame of each run are in {options.out}.")


main()
