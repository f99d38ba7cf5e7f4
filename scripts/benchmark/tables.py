"""The results as Markdown tables."""

from collections.abc import Iterable
from statistics import median

from runs import BEVY_SCENES, WGPU_RUNS, Results

PIPELINED = "pipelined_frame_ms"
BEVY_COLUMNS = {
    "Frame": PIPELINED,
    "Slow frame": "pipelined_slow_ms",
    "CPU": "cpu_ms",
    "Maps": "shadow_gpu_ms",
    "Picture": "picture_gpu_ms",
    "Memory, MB": "gpu_mb",
    "Launch, s": "launch_s",
}
WGPU_COLUMNS = {
    "Frame": "frame_ms",
    "Shadows on the CPU": "shadow_cpu_ms",
    "Maps on the GPU": "shadow_gpu_ms",
}


def figure(results: Results, name: str, key: str) -> str:
    value = median(run.get(key) or 0 for run in results[name])
    return f"{value:.1f}" if value < 100 else f"{value:.0f}"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def bevy_row(results: Results, scene: str) -> list[str]:
    names = [f"stock {scene}", f"plugin {scene}"]
    rounds = zip(*(results[name] for name in names), strict=True)
    ratios = [stock[PIPELINED] / ours[PIPELINED] for stock, ours in rounds]
    return [
        scene,
        f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})",
        *(
            ", ".join(figure(results, name, key) for name in names)
            for key in BEVY_COLUMNS.values()
        ),
    ]


def wgpu_row(results: Results, name: str) -> list[str]:
    times = (figure(results, name, key) for key in WGPU_COLUMNS.values())
    return [f"`{name}`", *times, f"{results[name][0]['map_bytes'] / 1e6:.0f}"]


def report(results: Results) -> str:
    return "\n\n".join(
        [
            results[WGPU_RUNS[0]][0]["adapter"],
            table(
                ["Scene", "Ratio", *BEVY_COLUMNS],
                (bevy_row(results, scene) for scene in BEVY_SCENES),
            ),
            table(
                ["Run", *WGPU_COLUMNS, "Maps' memory, MB"],
                (wgpu_row(results, name) for name in WGPU_RUNS),
            ),
        ]
    )
