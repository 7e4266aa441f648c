"""Plots as lines of plain text, for the command line and the designer alike."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

from shipyard.catalog.arcs import Compass

EIGHTHS = " ▁▂▃▄▅▆▇█"
MARGIN = 6
TICK = 6


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 99.95 else f"{value:.0f}"


def range_plot(
    means: Sequence[float], width: int = 72, height: int = 8, top: float = 0, farthest: int = 0
) -> list[str]:
    """Bars of the means at range 1, 2, 3..., over an axis: `height` + 2 lines of at most `width`.

    Plots that are given the same `top` and `farthest` share a scale.
    """
    top = max(top, *means, 0) or 1
    farthest = TICK * math.ceil(max(farthest, len(means), 1) / TICK)
    room = max(TICK, width - MARGIN - 2)
    # Either a whole number of columns to each unit of range, or of units to each column.
    across = min(3, room // farthest) or 1 / next(
        n for n in (2, 3, 6, 12, 24) if n == 24 or farthest <= n * room
    )
    padded = [*means, *[0.0] * (farthest + 24)]
    bars = [
        padded[math.ceil(column / across - 1e-9) - 1] for column in range(1, round(farthest * across) + 1)
    ]
    levels = [max(round(8 * height * bar / top), bar > 0) for bar in bars]
    lines = []
    for row in reversed(range(height)):
        labelled = (height - 1 - row) % 2 == 0
        label = _figure(top * (row + 1) / height) + "┤" if labelled else "│"
        cells = "".join(EIGHTHS[min(8, max(0, level - 8 * row))] for level in levels)
        lines.append(f"{label:>{MARGIN}}{cells}".rstrip())
    step = TICK * 2 ** max(0, math.ceil(math.log2(4 / (TICK * across))))
    gap, ticks = round(step * across), range(step, farthest + 1, step)
    axis = (("─" * (gap - 1) + "┬") * len(ticks)).ljust(len(bars), "─")
    return [*lines, f"{'└':>{MARGIN}}{axis}", f"{0:>{MARGIN}}" + "".join(f"{tick:>{gap}}" for tick in ticks)]


def rose(means: Mapping[str, float], compass: Compass, radius: int = 4) -> list[str]:
    """A petal for each arc, bow up, as long as its mean: 2 * `radius` + 3 lines of 4 * `radius` + 21."""
    top = max(means.values(), default=0) or 1
    middle, centre = radius + 1, 2 * radius + 10
    grid = [[" "] * (2 * centre + 1) for _ in range(2 * middle + 1)]
    for row, column in product(range(-radius, radius + 1), range(-2 * radius - 1, 2 * radius + 2)):
        # A character is half as wide as it is tall. The middle row goes with the bow, on both sides.
        out = math.hypot(column / 2, row) / (radius + 0.4)
        bearing = math.degrees(math.atan2(column / 2, 0.01 - row))
        for place, (arc, (start, end)) in enumerate(compass.spans.items()):
            if out <= 1 and (bearing - start) % 360 < (end - start) % 360:
                rim = "·" if column % 2 == 0 and out > 1 - 0.9 / radius else " "
                grid[middle + row][centre + column] = "█▒"[place % 2] if out <= means[arc] / top else rim
    grid[middle][centre] = "▲"
    for arc, (start, end) in compass.spans.items():
        angle = math.radians(start + (end - start) % 360 / 2)
        label = f"{arc} {_figure(means[arc])}"
        side = round(math.sin(angle) * (2 * radius + 4))
        first = max(0, centre + side - (len(label) // 2 if side == 0 else len(label) - 1 if side < 0 else 0))
        grid[middle - round(math.cos(angle) * middle * 0.99)][first : first + len(label)] = label
    return ["".join(row).rstrip() for row in grid]
