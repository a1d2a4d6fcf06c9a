"""Numbered tables and figures. Each is one piece of HTML, the same in JupyterLab and the book."""

import base64
import html
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from mdit_py_plugins.dollarmath import dollarmath_plugin

from srlbook.errors import InputError
from srlbook.files import PathName, write_atomically
from srlbook.report.text import as_text

#: Keeps MathJax from reading "US$ 30 ... US$ 50" as a formula.
LITERAL = "tex2jax_ignore mathjax_ignore"
#: A figure shrinks to this share of its size to fit a screen, and from there on it scrolls.
_SMALLEST = 0.85
_CAPTIONS = MarkdownIt().use(dollarmath_plugin, renderer=lambda tex, _: rf"\({html.escape(tex)}\)")
# Brackets are braced because one that starts a row would be read as the option of a line break.
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"${sign}$" for sign in "<>|"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"[": "{[}", "*": "{*}", "−": "$-$", "≤": r"$\le$", "≥": r"$\ge$", "χ": r"$\chi$"}
    | {"∅": r"$\emptyset$", "→": r"$\to$", "↑": r"$\uparrow$", "↓": r"$\downarrow$"}
)


@dataclass
class _Table:
    cells: pd.DataFrame
    numeric: list[bool]
    caption: str


@dataclass
class Shown:
    """The tables and figures of this kernel, by name. A cell that runs again keeps its numbers."""

    prefix: str = ""
    items: dict[str, _Table | Figure] = field(default_factory=dict)

    def find(self, wanted: str) -> str:
        """The name of what has this name or label."""
        for name in self.items:
            if wanted in (name, self.label(name)):
                return name
        known = ", ".join(map(self.label, self.items)) or "nothing"
        raise InputError(f"no table or figure {wanted!r}; this notebook has so far shown {known}")

    def label(self, name: str) -> str:
        """Such as "Table 4.2"."""
        item = self.items[name]
        alike = [key for key, other in self.items.items() if type(other) is type(item)]
        kind = "Table" if isinstance(item, _Table) else "Figure"
        return f"{kind} {self.prefix}{alike.index(name) + 1}"


shown = Shown()


def _show(name: str, item: _Table | Figure, caption: str, body: str) -> None:
    shown.items[name] = item
    label = shown.label(name)
    words = _CAPTIONS.renderInline(" ".join(caption.split()))
    parts = [
        f'<p class="caption"><strong>{label}.</strong> {words}</p>',
        f'<div class="scrolls {LITERAL}" style="overflow-x: auto">{body}</div>',
    ]
    content = "\n".join(parts if isinstance(item, _Table) else reversed(parts))
    page = f'<div class="exhibit" id="{html.escape(name)}">\n{content}\n</div>'
    note = {"name": name, "label": label}
    display({"text/html": page, "text/plain": label}, raw=True, metadata={"srlbook": note})


def table(
    frame: pd.DataFrame, name: str, caption: str, formats: str | Mapping[str, str] | None = None
) -> None:
    """Show a numbered table, to which Markdown links as ``[Table](#name)``.

    The index shows unless it is a plain count. ``formats`` gives one format for all numbers, or
    one by column, such as ``{"Difference": "+.2f"}``; a pair of numbers is an interval. The caption
    is Markdown without links, and cells are plain text.
    """
    levels = 0
    if any(frame.index.names) or not isinstance(frame.index, pd.RangeIndex):
        levels = frame.index.nlevels
    columns = [[str(key) for key in frame.index.get_level_values(i)] for i in range(levels)]
    headers = [str(level or "") for level in frame.index.names[:levels]]
    numeric = [False] * levels
    for key, values in frame.items():
        headers.append(" ".join(map(str, key)).strip() if isinstance(key, tuple) else str(key))
        spec = formats.get(headers[-1]) if isinstance(formats, Mapping) else formats
        columns.append([as_text(value, spec) for value in values])
        numeric.append(any(isinstance(value, Real | tuple) for value in values.dropna()))
    cells = pd.DataFrame(zip(*columns, strict=True), columns=headers)
    _show(name, _Table(cells, numeric, caption), caption, grid(cells, numeric))


def grid(cells: pd.DataFrame, numeric: list[bool]) -> str:
    """An HTML table of texts, with the numeric columns flush right."""

    def row(tag: str, texts: list[str]) -> str:
        sides = (' class="number"' if right else ' style="text-align: left"' for right in numeric)
        pairs = zip(sides, map(html.escape, texts), strict=True)
        return f"<tr>{''.join(f'<{tag}{side}>{text}</{tag}>' for side, text in pairs)}</tr>\n"

    body = "".join(row("td", texts) for texts in cells.to_numpy().tolist())
    head = row("th", list(cells.columns))
    return f'<table class="table">\n<thead>{head}</thead>\n<tbody>{body}</tbody></table>'


def figure(name: str, caption: str, alt: str, drawing: Figure | None = None) -> None:
    """Show the current figure, numbered, to which Markdown links as ``[Figure](#name)``.

    ``alt`` says what it shows to someone who cannot see it.
    """
    drawing = drawing or plt.gcf()
    _show(name, drawing, caption, image(drawing, alt))


def image(drawing: Figure, alt: str) -> str:
    """A figure as an SVG image in HTML. The figure is closed."""
    with plt.rc_context({"svg.hashsalt": "srlbook", "svg.fonttype": "none"}):
        drawing.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    plt.close(drawing)
    least = _SMALLEST * 96 * drawing.get_figwidth()
    return (
        f'<img alt="{html.escape(alt)}" style="min-width: {least:.0f}px; max-width: 100%" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}">'
    )


def export(what: str | Figure, path: PathName) -> None:
    """Save a table as ``.tex``, or a figure as ``.pdf``, ``.svg`` or ``.png``.

    ``what`` is the name or the label ("Table 4.2") of something that this notebook has shown, or a
    Matplotlib figure. A table needs LaTeX's booktabs. A PDF embeds its fonts as TrueType outlines.
    """
    name = shown.find(what) if isinstance(what, str) else "a figure"
    item = shown.items[name] if isinstance(what, str) else what
    suffix = Path(path).suffix.lower()
    allowed = [".tex"] if isinstance(item, _Table) else [".pdf", ".svg", ".png"]
    if suffix not in allowed:
        raise InputError(f"{name} can be saved as {', '.join(allowed)}", path)
    with write_atomically(path) as stream, plt.rc_context({"pdf.fonttype": 42}):
        if isinstance(item, _Table):
            stream.write(_latex(name, item).encode())
        else:
            item.savefig(stream, format=suffix[1:], dpi=300)


def _latex(name: str, item: _Table) -> str:
    def literal(text: str) -> str:
        return text.translate(_LATEX)

    marks = {"code_inline": r"\texttt{%s}", "text": "%s", "math_inline": "$%s$"}
    caption = "".join(
        marks[token.type] % (token.content if "math" in token.type else literal(token.content))
        for token in _CAPTIONS.parseInline(" ".join(item.caption.split()))[0].children or []
        if token.type in marks
    )
    cells = item.cells.map(literal).set_axis([*map(literal, item.cells.columns)], axis=1)
    sides = "".join("r" if right else "l" for right in item.numeric)
    return cells.to_latex(index=False, column_format=sides, caption=caption, label=f"tab:{name}")
