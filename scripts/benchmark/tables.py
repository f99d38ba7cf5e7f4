"""The results as Markdown tables."""

from collections.abc import Callable, Iterable
from statistics import median

from runs import BEVY_CROWDS, BEVY_SCENES, WGPU_CROWDS, Results, name_of

# A figure of one round, by a run's name and a key of its JSON.
Reader = Callable[[str, str], float]
PIPELINED = "pipelined_frame_ms"


def each_round(results: Results, figure: Callable[[Reader], float]) -> list[float]:
    def reader(index: int) -> Reader:
        return lambda name, key: results[name][index][key]

    return [figure(reader(index)) for index in range(len(results["closeup"]))]


def spread(values: list[float]) -> str:
    middle, least, most = (
        f"{value:.3g}" if value < 1000 else f"{value:.0f}"
        for value in (median(values), min(values), max(values))
    )
    return middle if least == most else f"{middle} ({least} to {most})"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def ratios(results: Results) -> str:
    frame, cpu, gpu = "frame_ms", "shadow_cpu_ms", "shadow_gpu_ms"

    def ratio(above: str, below: str, *keys: str) -> Callable[[Reader], float]:
        return lambda read: (
            sum(read(above, key) for key in keys)
            / sum(read(below, key) for key in keys)
        )

    def added(
        above: tuple[str, str], below: tuple[str, str], key: str
    ) -> Callable[[Reader], float]:
        return lambda read: (
            (read(above[0], key) - read(above[1], key))
            / (read(below[0], key) - read(below[1], key))
        )

    stock, plugin = "stock crowd 100000", "plugin crowd 100000"
    figures = {
        **{
            f"Bevy, {name}: stock's {key} over ours": ratio(
                f"stock {name}", f"plugin {name}", key
            )
            for name in map(name_of, BEVY_SCENES)
            for key in (frame, PIPELINED)
        },
        "Bevy, closeup with no prepass: stock's frame over ours": ratio(
            "stock closeup no prepass", "plugin closeup no prepass", frame
        ),
        "Bevy, forest: our frame over that of its seen trees alone": ratio(
            "plugin forest", "plugin forest seen", frame
        ),
        "Bevy, the plugin unused: stock's picture over ours": ratio(
            f"stock crowd {BEVY_CROWDS[0]}", "plugin idle", "picture_gpu_ms"
        ),
        "Bevy, 100,000 sprites: what shadows add, over stock's": added(
            (plugin, f"{plugin} no shadows"), (stock, f"{stock} no shadows"), frame
        ),
        "Bevy, 100,000 sprites: stock's shadow pass over ours": ratio(
            stock, plugin, gpu
        ),
        "100,000 sprites: shadow pass over the floor": lambda read: (
            read("crowd 100000", gpu) / read("crowd 100000", "floor_gpu_ms")
        ),
        "1,000,000 sprites over 100,000: frame": ratio(
            "crowd 1000000", "crowd 100000", frame
        ),
        "1,000,000 sprites over 100,000: shadow pass": ratio(
            "crowd 1000000", "crowd 100000", gpu
        ),
        "Bytes uploaded for still sprites": lambda read: read(
            "crowd still", "sprite_bytes_uploaded"
        ),
        "Town held, over uncached": ratio("town held", "town uncached", cpu, gpu),
        "Town panning, over uncached": ratio("town panning", "town uncached", cpu, gpu),
        "PCSS lookup over the soft one": added(
            ("closeup", "closeup no lookup"),
            ("closeup soft", "closeup no lookup"),
            "picture_gpu_ms",
        ),
        "16 unique maps over one": added(
            ("16 knights", "16 knights no map"), ("closeup", "closeup no map"), gpu
        ),
        "Planning 16 characters, % of the shadows' CPU time": lambda read: (
            100 * read("16 knights", "plan_ms") / read("16 knights", cpu)
        ),
        "Planning 16 characters, % of the frame's CPU time": lambda read: (
            100 * read("16 knights", "plan_ms") / read("16 knights", "cpu_ms")
        ),
    }
    rows = ([name, spread(each_round(results, it))] for name, it in figures.items())
    return table(["Figure", "Measured"], rows)


def times(results: Results, names: Iterable[str], keys: list[str]) -> str:
    rows = (
        [
            f"`{results[name][0]['arguments']}`",
            *(spread([run.get(key) or 0 for run in results[name]]) for key in keys),
        ]
        for name in names
    )
    return table(["Run", *keys], rows)


def report(results: Results) -> str:
    in_bevy = [name for name in results if name.startswith(("stock", "plugin"))]
    crowds = [f"crowd {count}" for count in WGPU_CROWDS]
    others = [name for name in results if name not in in_bevy + crowds]
    shared = ["frame_ms", "cpu_ms", "shadow_gpu_ms", "picture_gpu_ms"]
    return "\n\n".join(
        [
            results["closeup"][0]["adapter"],
            ratios(results),
            times(results, in_bevy, [*shared, PIPELINED, "texel_m"]),
            times(results, crowds, [*shared, "floor_gpu_ms", "sprite_bytes"]),
            times(results, others, [*shared, "shadow_cpu_ms", "plan_ms", "map_bytes"]),
        ]
    )
