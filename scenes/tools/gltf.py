"""A writer of binary glTF files."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any

from mesh import Material, Mesh, Vertex, Weights
from palette import Color
from vector import ORIGIN, Vec

Json = dict[str, Any]
Quaternion = tuple[float, float, float, float]

_COMPONENTS = {"B": 5121, "H": 5123, "f": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES, _NEAREST = 34962, 34963, 9728


def _linear(color: Color) -> list[float]:
    return [
        round(c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4, 5)
        for c in color
    ]


def _rounded(values: Sequence[float]) -> tuple[float, ...]:
    """Drop rounding noise and negative zeros, so that equal vertices merge."""
    return tuple(round(value, 5) + 0.0 for value in values)


class Model:
    """A glTF file in the making. Nodes are known by their names."""

    def __init__(self, normals: bool = True) -> None:
        """Without normals, faces share their vertices and readers shade them flat."""
        self._normals = normals
        self._document: Json = {"asset": {"version": "2.0"}, "scene": 0}
        self._binary = bytearray()
        self._materials: dict[Material, int] = {}
        self._nodes: dict[str, int] = {}
        self._joints: list[str] = []
        self._append("scenes", {"nodes": []})

    def _append(self, kind: str, item: Json) -> int:
        items = self._document.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(data)}
        self._binary += data + bytes(-len(data) % 4)
        return self._append(
            "bufferViews", view | ({"target": target} if target else {})
        )

    def _accessor(
        self,
        rows: Sequence[Sequence[float]],
        code: str = "f",
        target: int | None = None,
        normalized: bool = False,
    ) -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(data), strict=True))
        accessor = {
            "bufferView": self._view(data, target),
            "componentType": _COMPONENTS[code],
            "count": len(rows),
            "type": _TYPES[len(columns)],
        }
        if normalized:
            accessor["normalized"] = True
        elif code == "f" and len(columns) in (1, 3):
            accessor["min"] = [min(column) for column in columns]
            accessor["max"] = [max(column) for column in columns]
        return self._append("accessors", accessor)

    def _material(self, material: Material) -> int:
        if material not in self._materials:
            surface: Json = {
                "baseColorFactor": [*_linear(material.color), 1],
                "metallicFactor": 0,
                "roughnessFactor": material.roughness,
            }
            if material.texture:
                sampler = {"magFilter": _NEAREST, "minFilter": _NEAREST}
                self._document["samplers"] = [sampler]
                view = self._view(material.texture.png())
                image = {"bufferView": view, "mimeType": "image/png"}
                texture = {"sampler": 0, "source": self._append("images", image)}
                index = self._append("textures", texture)
                surface["baseColorTexture"] = {"index": index}
            item: Json = {"name": material.name, "pbrMetallicRoughness": surface}
            if any(material.emissive):
                item["emissiveFactor"] = _linear(material.emissive)
            self._materials[material] = self._append("materials", item)
        return self._materials[material]

    def _influences(self, weights: Weights) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Return four joints, and four weights that add up to exactly 255."""
        shares = [(self._joints.index(name), round(w * 255)) for name, w in weights]
        shares = [share for share in shares if share[1]]
        joints, parts = zip(*shares, *[(0, 0)] * (4 - len(shares)), strict=True)
        return joints, (255 - sum(parts[1:]), *parts[1:])

    def _primitive(self, material: Material, corners: Sequence[Vertex]) -> Json:
        columns: dict[str, Sequence[tuple[float, ...]]] = {
            "POSITION": [_rounded(corner.position.xyz()) for corner in corners]
        }
        if self._normals:
            columns["NORMAL"] = [_rounded(corner.normal.xyz()) for corner in corners]
        if material.texture:
            columns["TEXCOORD_0"] = [_rounded(corner.uv) for corner in corners]
        if corners[0].weights:
            influences = [self._influences(corner.weights) for corner in corners]
            columns["JOINTS_0"], columns["WEIGHTS_0"] = zip(*influences, strict=True)
        unique: dict[tuple[tuple[float, ...], ...], int] = {}
        indices = [
            (unique.setdefault(vertex, len(unique)),)
            for vertex in zip(*columns.values(), strict=True)
        ]
        attributes = {
            name: self._accessor(
                [vertex[i] for vertex in unique],
                "B" if name in ("JOINTS_0", "WEIGHTS_0") else "f",
                _VERTICES,
                normalized=name == "WEIGHTS_0",
            )
            for i, name in enumerate(columns)
        }
        return {
            "attributes": attributes,
            "indices": self._accessor(indices, "H", _INDICES),
            "material": self._material(material),
        }

    def node(
        self,
        name: str,
        mesh: Mesh | None = None,
        parent: str | None = None,
        offset: Vec = ORIGIN,
    ) -> None:
        """Add a node. A mesh with weights is bound to the skeleton."""
        node: Json = {"name": name}
        if offset != ORIGIN:
            node["translation"] = _rounded(offset.xyz())
        if mesh:
            primitives = [self._primitive(*item) for item in mesh.corners.items()]
            item = {"name": name, "primitives": primitives}
            node["mesh"] = self._append("meshes", item)
            if "JOINTS_0" in primitives[0]["attributes"]:
                node["skin"] = 0
        index = self._nodes[name] = self._append("nodes", node)
        if parent:
            above = self._document["nodes"][self._nodes[parent]]
            above.setdefault("children", []).append(index)
        else:
            self._document["scenes"][0]["nodes"].append(index)

    def skeleton(self, joints: Mapping[str, tuple[str | None, Vec]]) -> None:
        """Add joints, parents first, each with its parent and its place at rest."""
        inverses = []
        for name, (parent, place) in joints.items():
            offset = place - joints[parent][1] if parent else place
            self.node(name, parent=parent, offset=offset)
            back = _rounded((-place).xyz())
            inverses.append((1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *back, 1))
        self._joints = list(joints)
        skin = {
            "joints": [self._nodes[name] for name in joints],
            "inverseBindMatrices": self._accessor(inverses),
        }
        self._append("skins", skin)

    def clip(
        self,
        name: str,
        times: Sequence[float],
        turns: Mapping[str, Sequence[Quaternion]],
    ) -> None:
        """Add a clip with one rotation for each node at each time."""
        clock = self._accessor([(time,) for time in times])
        samplers = [
            {"input": clock, "output": self._accessor([_rounded(q) for q in keys])}
            for keys in turns.values()
        ]
        channels = [
            {"sampler": i, "target": {"node": self._nodes[node], "path": "rotation"}}
            for i, node in enumerate(turns)
        ]
        clip = {"name": name, "samplers": samplers, "channels": channels}
        self._append("animations", clip)

    def glb(self) -> bytes:
        """Encode the file."""
        document = self._document | {"buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        return struct.pack("<4sII", b"glTF", 2, len(body) + 12) + body


def still(name: str, mesh: Mesh) -> Model:
    """Make a model of one mesh."""
    model = Model()
    model.node(name, mesh)
    return model
