"""What notebooks use to show their results, alike in JupyterLab and in the book."""

from srlbook.experiments.published import published
from srlbook.report.claims import claim
from srlbook.report.examples import example
from srlbook.report.exhibits import export, figure, table
from srlbook.report.opening import chapter
from srlbook.report.style import COLOURS, OURS, PUBLISHED
from srlbook.report.text import escape, interval, record, say
from srlbook.report.trees import draw_arcs, draw_constituents, draw_dependencies, draw_roles

__all__ = [
    "COLOURS",
    "OURS",
    "PUBLISHED",
    "chapter",
    "claim",
    "draw_arcs",
    "draw_constituents",
    "draw_dependencies",
    "draw_roles",
    "escape",
    "example",
    "export",
    "figure",
    "interval",
    "published",
    "record",
    "say",
    "table",
]
