"""What is timed, and the interleaved runs that time it."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Result = dict[str, Any]
# Each run's results, round by round.
Results = dict[str, list[Result]]

BEVY_CROWDS = [100, 1_000, 10_000, 100_000]
WGPU_CROWDS = [1_000, 10_000, 100_000, 1_000_000]
BEVY_SCENES = [f"crowd --count {count}" for count in BEVY_CROWDS] + ["town", "closeup"]
# Each engine is timed in whichever of these is its fastest on the scene.
CONFIGURATIONS = {
    "stock": ["--stock", "--stock --cpu-culling", "--stock --prepass"],
    "plugin": ["", "--prepass"],
}
NO_MAP = "--set mesh.0.unique_shadow=false"
WGPU_RUNS = {
    **{f"crowd {count}": f"crowd --count {count}" for count in WGPU_CROWDS},
    "crowd still": "crowd --count 100000 --still",
    "town held": "town",
    "town panning": "town --pan",
    "town uncached": "town --set sun.shadow.cache=false",
    "closeup": "closeup",
    "closeup soft": "closeup --set mesh.0.unique_shadow.filter=soft",
    "closeup no map": f"closeup {NO_MAP}",
    "closeup no lookup": f"closeup {NO_MAP} --set sun.shadow={{distance=0.01}}",
    "16 knights": "closeup --count 16",
    "16 knights no map": f"closeup --count 16 {NO_MAP}",
}


def run(program: Path, arguments: str, picture: Path | None = None) -> Result:
    print(program.name, arguments, file=sys.stderr)
    command = [str(program), *arguments.split()]
    if picture:
        command += ["-o", str(picture)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return {**json.loads(output), "arguments": arguments}


def fastest(bevy: Path, scene: str, engine: str) -> str:
    trials = [f"{scene} {flags}" for flags in CONFIGURATIONS[engine]]
    return min(trials, key=lambda trial: run(bevy, f"{trial} --frames 10")["frame_ms"])


def measure(standee: Path, bevy: Path, rounds: int, frames: int, out: Path) -> Results:
    """Runs everything once in each round, so that drift reaches all alike."""
    commands = {
        name: (standee, f"bench {arguments} --json")
        for name, arguments in WGPU_RUNS.items()
    }
    for scene in BEVY_SCENES:
        for engine in CONFIGURATIONS:
            name = f"{engine} {scene.replace('--count ', '')}"
            arguments = fastest(bevy, scene, engine)
            commands[name] = (bevy, arguments)
            if scene.endswith(str(BEVY_CROWDS[-1])):
                commands[f"{name} no shadows"] = (bevy, f"{arguments} --no-shadows")

    results: Results = {name: [] for name in commands}
    for index in range(rounds):
        for name, (program, arguments) in commands.items():
            picture = out / f"{name.replace(' ', '-')}.png" if index == 0 else None
            results[name].append(
                run(program, f"{arguments} --frames {frames}", picture)
            )
    return results
