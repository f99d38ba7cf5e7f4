"""What is timed, and the interleaved runs that time it."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

Result = dict[str, Any]
# Each run's results, round by round.
Results = dict[str, list[Result]]


class Scene(NamedTuple):
    """The `bench` example's arguments, and any more for stock."""

    shared: str
    stock: str = ""


CROWD = "crowd --count 1000 --images"
TOWN = "town --defaults --eye-level --msaa"
CLOSE_UP = "closeup --pan --prepass"
# A moving sun costs more in some frames, so those scenes run for longer.
MOVING_SUN = "--moving-sun --frames 90"
BEVY_SCENES = {
    "Village": Scene(f"village --defaults --msaa --cpu-culling {MOVING_SUN}"),
    "Town": Scene(f"{TOWN} {MOVING_SUN}"),
    "Town with a hero": Scene(f"{TOWN} --hero --pan"),
    "300 images": Scene(f"{CROWD} 300"),
    "1,000 images, at eye level": Scene(f"{CROWD} 1000 --defaults --eye-level"),
    "300 images, 6 lamps": Scene(f"{CROWD} 300 --defaults --lamps 6 --cpu-culling"),
    "100,000 sprites": Scene("crowd --count 100000"),
    "Forest": Scene("forest"),
    "Blended crowd": Scene("crowd --blended"),
    "Smoke": Scene("smoke --defaults --msaa --cpu-culling"),
    "Close-up": Scene(CLOSE_UP),
    "Close-up, against fine cascades": Scene(CLOSE_UP, stock="--fine"),
    "Close-up, under a lamp": Scene(f"{CLOSE_UP} --lamps 1"),
    "16 close-ups": Scene("closeup --count 16 --prepass"),
}
NO_MAP = "--set mesh.0.unique_shadow=false"
WGPU_RUNS = [
    "crowd --count 1000",
    "crowd --count 100000",
    "town --pan",
    "town --set sun.shadow.cache=false",
    f"closeup {NO_MAP}",
    "closeup",
    "closeup --count 16",
]


def run(program: Path, arguments: str, picture: Path | None) -> Result:
    print(program.name, arguments, file=sys.stderr)
    command = [str(program), *arguments.split()]
    if picture:
        command += ["-o", str(picture)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return {**json.loads(output), "arguments": arguments}


def measure(standee: Path, bevy: Path, rounds: int, frames: int, out: Path) -> Results:
    """Runs everything once in each round, so that drift reaches all alike."""
    commands = {
        arguments: (standee, f"bench {arguments} --json --frames {frames}")
        for arguments in WGPU_RUNS
    }
    for name, scene in BEVY_SCENES.items():
        shared = f"{scene.shared} --pipelined"
        if "--frames" not in shared:
            shared += f" --frames {frames}"
        commands[f"stock {name}"] = (bevy, f"{shared} --stock {scene.stock}")
        commands[f"plugin {name}"] = (bevy, shared)

    results: Results = {name: [] for name in commands}
    for index in range(rounds):
        for name, (program, arguments) in commands.items():
            picture = out / f"{name.replace(' ', '-')}.png" if index == 0 else None
            results[name].append(run(program, arguments, picture))
    return results
