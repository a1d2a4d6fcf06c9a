"""A chapter's computed sentences, and the numbers that it records for other pages."""

import re
from numbers import Integral, Real
from typing import Any

import pandas as pd
from IPython.display import Markdown, display


def say(text: str) -> None:
    """Show Markdown as a paragraph of the page. Pass text from a corpus through `escape`."""
    display(Markdown(text))


def escape(text: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    text = re.sub(r"([\\`*_{}\[\]<>|$&~#])", r"\\\1", " ".join(text.split()))
    # JupyterLab looks for formulas once more in the rendered text, but not across elements.
    return re.sub(r"\\[$\\]", r"<span>\g<0></span>", text)


def interval(bounds: tuple[float, float], digits: int = 1) -> str:
    """An interval as the book writes it."""
    return "[{:z.{d}f}, {:z.{d}f}]".format(*bounds, d=digits).replace("-", "−")


def as_text(value: Any, spec: str | None = None) -> str:
    """A value as the book writes it. A pair of numbers is an interval."""
    if value is None or value is pd.NA or value != value:
        return "–"
    if isinstance(value, tuple) and all(isinstance(bound, Real) for bound in value):
        return interval(value, 1 if spec is None else int(spec.strip("+,.f")))
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    text = format(value, spec or ("," if isinstance(value, Integral) else ",.2f"))
    return text.replace("-", "−") if text.strip("+-0.") else text.lstrip("+-")


def record(name: str, value: Any, spec: str | None = None, tolerance: float | None = None) -> str:
    """The value as text, which the book's other pages can now show and link to by this name.

    ``spec`` is a format such as ``"+.1f"``. With a ``tolerance``, a rerun that moves the value by
    more than that marks the stored notebook as stale. Nothing shows in the notebook itself.
    """
    note: dict[str, Any] = {"name": name, "text": as_text(value, spec)}
    if tolerance is not None:
        note |= {"value": float(value), "tolerance": tolerance}
    display({"application/vnd.srlbook.record": name}, raw=True, metadata={"srlbook": note})
    return note["text"]
