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
STYLES = ["painted", "blended"]
BEVY_SCENES = [
    *(f"crowd --count {count}" for count in BEVY_CROWDS),
    *(f"crowd --{style}" for style in STYLES),
    "town",
    "closeup",
    "closeup --pan",
    "village",
    "forest",
]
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


def name_of(scene: str) -> str:
    return scene.replace("--count ", "").replace("--", "")


def fastest(bevy: Path, scene: str, engine: str) -> str:
    trials = [f"{scene} {flags}" for flags in CONFIGURATIONS[engine]]
    return min(trials, key=lambda trial: run(bevy, f"{trial} --frames 7")["frame_ms"])


def measure(standee: Path, bevy: Path, rounds: int, frames: int, out: Path) -> Results:
    """Runs everything once in each round, so that drift reaches all alike."""
    commands = {
        name: (standee, f"bench {arguments} --json")
        for name, arguments in WGPU_RUNS.items()
    }
    for scene in BEVY_SCENES:
        for engine in CONFIGURATIONS:
            name = f"{engine} {name_of(scene)}"
            arguments = fastest(bevy, scene, engine)
            commands[name] = (bevy, f"{arguments} --pipelined")
            if scene.endswith(str(BEVY_CROWDS[-1])):
                commands[f"{name} no shadows"] = (bevy, f"{arguments} --no-shadows")
    for name, like, flag in (
        ("plugin idle", f"stock crowd {BEVY_CROWDS[0]}", "--idle"),
        ("plugin forest seen", "plugin forest", "--seen-only"),
    ):
        commands[name] = (bevy, f"{commands[like][1]} {flag}")
    commands["stock closeup no prepass"] = (bevy, "closeup --stock")
    commands["plugin closeup no prepass"] = (bevy, "closeup")

    results: Results = {name: [] for name in commands}
    for index in range(rounds):
        for name, (program, arguments) in commands.items():
            picture = out / f"{name.replace(' ', '-')}.png" if index == 0 else None
            results[name].append(
                run(program, f"{arguments} --frames {frames}", picture)
            )
    return results
