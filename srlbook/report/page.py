"""The helpers of the chapters that do not yet open with `srlbook.report.chapter`."""

from IPython.display import Markdown, display

from srlbook.report.exhibits import table
from srlbook.report.style import use_style
from srlbook.report.text import escape, interval, record, say

__all__ = ["escape", "interval", "record", "say", "start", "table"]


def start(profile: str, edition: str) -> None:
    use_style()
    text = f"*Computed with the `{profile}` profile. Data: {escape(edition)}.*"
    display(Markdown(text), metadata={"srlbook": {"profile": profile, "edition": edition}})
