"""Fails if a crate's modules import each other in a circle, or the plugin's folders out of order."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]

CRATES = Path(__file__).parents[2] / "crates"
# Comments, and visibilities such as `pub(in crate::output)`.
NOT_IMPORTS = re.compile(r"//.*|pub\(in [^)]*\)")
# A folder imports only from the rows before its own.
PLUGIN_ROWS = [
    ["base"],
    ["meshes", "sprites"],
    ["plan"],
    ["maps"],
    ["bevy_patch"],
    ["sprite_render"],
    ["features"],
    ["tools"],
]


def flattened(tree: str) -> Iterator[Name]:
    """Each path that a `use` declaration names."""
    innermost = re.compile(r"([\w:]*)\{([^{}]*)\}")
    while match := innermost.search(tree):
        items = [
            match[1] + item.strip() for item in match[2].split(",") if item.strip()
        ]
        tree = tree[: match.start()] + ",".join(items) + tree[match.end() :]
    for path in tree.split(","):
        yield tuple(path.split(" as ")[0].strip().removesuffix("::self").split("::"))


class Crate:
    def __init__(self, source: Path) -> None:
        self.texts: dict[Name, str] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            module = tuple(part for part in parts if part not in ("lib", "main", "mod"))
            self.texts[module] = NOT_IMPORTS.sub("", file.read_text()).split(
                "mod tests {"
            )[0]
        self.paths = {module: list(self.paths_in(module)) for module in self.texts}

    def paths_in(self, module: Name) -> Iterator[Name]:
        """Each of the crate's own paths that a module names, from the crate's root."""
        declaration = re.compile(r"\buse ([^;]+);")
        text = self.texts[module]
        paths = [path for tree in declaration.findall(text) for path in flattened(tree)]
        # A macro's path names the crate's root, wherever it is defined.
        inline = re.findall(
            r"(?<![$\w:])\w+(?:::\w+)+(?![\w!:])", declaration.sub("", text)
        )
        for path in paths + [tuple(own.split("::")) for own in inline]:
            ups = path.count("super")
            if path[0] == "crate":
                yield path[1:]
            elif ups or path[0] == "self":
                yield module[: len(module) - ups] + path[max(ups, 1) :]
            elif (*module, path[0]) in self.texts:
                yield module + path

    def owner(self, path: Name) -> Name:
        """The module that defines an item, past any re-export."""
        depth = max(end for end in range(len(path) + 1) if path[:end] in self.texts)
        module, item = path[:depth], path[depth : depth + 1]
        for used in self.paths[module]:
            if used[-1:] == item and used != module + item:
                return self.owner(used)
        return module

    def imports(self) -> dict[Name, set[Name]]:
        return {
            own: {self.owner(path) for path in self.paths[own]} - {own}
            for own in self.texts
        }


def is_out_of_order(importer: Name, imported: Name) -> bool:
    row = {
        folder: index for index, folders in enumerate(PLUGIN_ROWS) for folder in folders
    }
    if not importer or not imported:
        return bool(importer)
    if importer[0] == imported[0] == "features":
        return len(importer) > 1 and importer[:2] != imported[:2]
    return importer[0] != imported[0] and row[imported[0]] >= row[importer[0]]


def faults(source: Path) -> Iterator[str]:
    imports = Crate(source).imports()
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " <- ".join(
            "::".join(own) or "crate" for own in error.args[1]
        )
    if source.parent.name == "bevy_standee":
        for importer, all_imported in imports.items():
            for imported in all_imported:
                if is_out_of_order(importer, imported):
                    yield f"{'::'.join(importer)} may not import {'::'.join(imported) or 'crate'}"


def main() -> None:
    sources = sorted(CRATES.glob("*/src"))
    found = [
        f"{source.parent.name}: {fault}"
        for source in sources
        for fault in faults(source)
    ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
