"""The one look of the book's figures."""

import matplotlib.pyplot as plt
from cycler import cycler
from IPython import get_ipython
from matplotlib_inline.backend_inline import set_matplotlib_formats

#: Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLOURS = {
    "blue": "#0072B2",
    "orange": "#E69F00",
    "green": "#009E73",
    "red": "#D55E00",
    "purple": "#CC79A7",
    "sky": "#56B4E9",
    "grey": "#777777",
    "black": "#222222",
}
OURS = COLOURS["blue"]
PUBLISHED = COLOURS["orange"]


def use_style() -> None:
    """Make every later figure follow the book's style."""
    if get_ipython():
        plt.close(plt.figure())  # Starts the notebook's backend, which has settings of its own.
        set_matplotlib_formats("svg")
    plt.rcParams.update(
        {
            "axes.axisbelow": True,
            "axes.grid": True,
            "axes.prop_cycle": cycler(color=list(COLOURS.values())),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "errorbar.capsize": 3,
            "figure.constrained_layout.use": True,
            "figure.facecolor": "white",
            "figure.figsize": (6.4, 3.4),
            "font.size": 9.5,
            "grid.color": "#E6E6E6",
            "legend.frameon": False,
            "lines.markersize": 5,
        }
    )
