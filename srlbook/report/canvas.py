"""A figure that is measured in points, so that a drawing of words can be sized to fit them."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from srlbook.report.style import COLOURS

#: Type sizes in points.
WORD, LABEL = 10.5, 8.0
_MARGIN = 6


def width(text: str, size: float = WORD) -> float:
    """The room that a line of text needs, in points, even if it is set in bold."""
    font = FontProperties(size=size, weight="bold")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def canvas(right: float, bottom: float, top: float = 0) -> tuple[Figure, Axes]:
    """A blank figure from 0 to ``right`` and from ``top`` down to ``bottom``."""
    size = ((right + 2 * _MARGIN) / 72, (bottom - top + 2 * _MARGIN) / 72)
    figure = plt.figure(figsize=size, layout="constrained")
    figure.set_layout_engine("none")  # Unlike layout="none", this outlasts a first savefig.
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-_MARGIN, right + _MARGIN), ylim=(bottom + _MARGIN, top - _MARGIN))
    axes.set_axis_off()
    return figure, axes


def tint(colour: str) -> tuple[float, ...]:
    """A pale version of a colour, on which black text stays legible."""
    return tuple(0.75 + 0.25 * channel for channel in to_rgb(colour))


def box(colour: str) -> dict[str, Any]:
    """Matplotlib's properties for a rounded box in a colour."""
    return {"boxstyle": "round,pad=0.25", "facecolor": tint(colour), "edgecolor": colour}


def write(axes: Axes, x: float, y: float, text: str, size: float = WORD, **style: Any) -> None:
    """Put text on a baseline, centred, and never read as a formula (``R$`` is a word)."""
    style = {"color": COLOURS["black"], "ha": "center", **style}
    axes.text(x, y, text, size=size, parse_math=False, **style)
