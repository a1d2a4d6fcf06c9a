"""What notebooks use to show their results, alike in JupyterLab and in the book."""

from srlbook.experiments.published import published
from srlbook.report.claims import claim
from srlbook.report.page import interval, record, say, start, table
from srlbook.report.style import COLOURS, OURS, PUBLISHED

__all__ = [
    "COLOURS",
    "OURS",
    "PUBLISHED",
    "claim",
    "interval",
    "published",
    "record",
    "say",
    "start",
    "table",
]
