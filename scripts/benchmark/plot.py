"""The plot of time against the number of sprites."""

from pathlib import Path
from statistics import median

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator
from runs import BEVY_CROWDS, WGPU_CROWDS, Results


def draw(results: Results, path: Path) -> None:
    def line(axes: Axes, label: str, runs: str, counts: list[int], key: str) -> None:
        rounds = [[run[key] for run in results[f"{runs} {count}"]] for count in counts]
        (drawn,) = axes.loglog(counts, list(map(median, rounds)), "o-", label=label)
        least, most = list(map(min, rounds)), list(map(max, rounds))
        axes.fill_between(counts, least, most, color=drawn.get_color(), alpha=0.2)

    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"Moving, animated sprites on {results['closeup'][0]['adapter']}")
    bevy, wgpu = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    bevy.set_title("Bevy: the whole frame, waited for")
    line(bevy, "Standee", "plugin crowd", BEVY_CROWDS, "frame_ms")
    line(bevy, "Stock, with bevy_sprite3d", "stock crowd", BEVY_CROWDS, "frame_ms")
    wgpu.set_title("standee-wgpu: the shadow pass on the GPU")
    line(wgpu, "Standee", "crowd", WGPU_CROWDS, "shadow_gpu_ms")
    line(wgpu, "The same quads, opaque", "crowd", WGPU_CROWDS, "floor_gpu_ms")
    for axes in (bevy, wgpu):
        axes.set(xlabel="Sprites", ylabel="Milliseconds")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(path)
