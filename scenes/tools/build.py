"""Rewrite every file in scenes/art."""

from pathlib import Path

import adventurer
import animals
import cards
import clouds
import fire
import gltf
import ground
import homestead
import houses
import knight
import landscape
import painted
import people
import plants
import porch
import props
import puppet
import yard

ART = Path(__file__).resolve().parent.parent / "art"


def main() -> None:
    """Run each generator and write what it makes."""
    sheets = people.sheets() | cards.sheets() | plants.sheets() | animals.sheets()
    sheets |= fire.sheets()
    meshes = houses.meshes() | props.meshes() | {"ground": ground.ground()}
    meshes |= homestead.meshes()
    models = {name: gltf.still(name, mesh) for name, mesh in meshes.items()}
    models |= {"knight": knight.model(), "landscape": landscape.model()}
    models |= {"jester": puppet.model(), "porch": porch.model()} | yard.models()
    files = {f"{name}.png": canvas.png() for name, canvas in sheets.items()}
    files |= {f"{name}.glb": model.glb() for name, model in models.items()}
    files |= {f"{name}.png": data for name, data in painted.pngs().items()}
    files |= adventurer.files()
    files["clouds.png"] = clouds.png()
    for name, data in files.items():
        (ART / name).write_bytes(data)


if __name__ == "__main__":
    main()
