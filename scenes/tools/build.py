"""Rewrite every file in scenes/art."""

from pathlib import Path

import cards
import people

ART = Path(__file__).resolve().parent.parent / "art"


def main() -> None:
    """Run each generator and write what it makes."""
    sheets = people.sheets() | cards.sheets()
    files = {f"{name}.png": canvas.png() for name, canvas in sheets.items()}
    for name, data in files.items():
        (ART / name).write_bytes(data)


if __name__ == "__main__":
    main()
