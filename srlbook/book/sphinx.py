"""A Sphinx extension that gives the book what plain notebooks and plain Markdown leave unsaid.

- ``{glue:text}`name``` shows the number that any chapter recorded under that name, and
  ``{glue:text}`figure:name``` repeats a figure without its caption.
- ``[text](#name)`` leads from any page to a chapter's table, figure or recorded number.
- Links that are written for JupyterLab work: ``glossary.md#Binary-feature`` for a heading, and
  ``references.md#key`` for a work of the bibliography.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from srlbook.book import notebooks

_RECORDED = re.compile(r"\{glue:text\}`([^`]+)`")
_LINK = re.compile(r"\]\(([\w./-]*)#([^)\s]+)\)(?!`)")
_ANCHOR = re.compile(r'class="(?:exhibit|record)" id="([^"]+)"(?:.*?<strong>(.*?)\.</)?', re.S)


def records(notebook: NotebookNode) -> dict[str, str]:
    """What `srlbook.report.record` left in a notebook: the text under each name."""
    return {note["name"]: note["text"] for note in notebooks.notes(notebook, "text")}


@cache
def recorded(sources: Path) -> dict[str, str]:
    """The records and figures of all the notebooks of a book."""
    texts: dict[str, str] = {}
    for path in sorted(sources.glob("notebooks/*.ipynb")):
        notebook = notebooks.read(path)
        found = records(notebook)
        for output in notebooks.outputs(notebook):
            note = output.get("metadata", {}).get("srlbook", {})
            if note.get("label", "").startswith("Figure"):
                drawing = output.data["text/html"].split("\n")[1]
                found[f"figure:{note['name']}"] = drawing
        for name in found.keys() & texts.keys():
            getLogger(__name__).warning(f"{path.name} and another notebook both record {name}")
        texts |= found
    return texts


def fill_in(markdown: str, sources: Path) -> str:
    """The page with recorded numbers and figures in place of their names. Unknown names stay."""
    texts = recorded(sources)
    return _RECORDED.sub(lambda name: texts.get(name[1], name[0]), markdown)


def _sphinx_links(markdown: str) -> str:
    def convert(link: re.Match[str]) -> str:
        page, place = link[1], unquote(link[2])
        if page.endswith("references.md"):
            return f"](#cite-{place})"
        if place[0].isupper():
            place = default_slugify(place)
        return f"]({page}#{place})"

    return _LINK.sub(convert, markdown)


def _read(app: Sphinx, page: str, source: list[str]) -> None:
    if not page.startswith("notebooks/"):
        source[0] = _sphinx_links(fill_in(source[0], Path(app.srcdir)))
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _sphinx_links(cell.source)
    taken = {note["name"] for note in notebooks.notes(notebook, "label")}
    for output in notebooks.outputs(notebook):
        note = output.get("metadata", {}).get("srlbook", {})
        if "text" in note:
            place = "" if note["name"] in taken else f' id="{note["name"]}"'
            output.data = {"text/html": f'<span class="record"{place}></span>'}
            taken.add(note["name"])
        elif "text/markdown" in output.get("data", {}):
            output.data["text/markdown"] = _sphinx_links(output.data["text/markdown"])
    source[0] = nbformat.writes(notebook)


def _note_places(app: Sphinx, tree: nodes.document) -> None:
    """Make link targets of the page's tables, figures, records and works cited."""
    places = [found for raw in tree.findall(nodes.raw) for found in _ANCHOR.findall(raw.astext())]
    citations: Any = app.env.get_domain("cite")
    if app.env.docname == "book/references":
        places += [(f"cite-{key}", key) for key in citations.bibdata.data.entries]
    labels: Any = app.env.get_domain("std")
    for name, label in places:
        labels.note_hyperlink_target(name.lower(), app.env.docname, name, label or name)


def _write_offline(app: Sphinx, error: Exception | None) -> None:
    """Gather the pages' text and sources in one script, which ``book.js`` reads from disk."""
    if error or app.builder.format != "html":
        return
    root = Path(app.outdir)
    files = {path: path.read_text("utf-8") for path in root.glob("_sources/**/*.*")}
    for page in app.env.found_docs:
        path = root / f"{page}.html"
        article = path.read_text("utf-8").partition("<article")[2].partition("</article>")[0]
        files[path] = '<article role="main"' + re.sub(r"<img [^>]*>", "", article)
    texts = {path.relative_to(root).as_posix(): text for path, text in files.items()}
    (root / "_static" / "offline.js").write_text(f"const OFFLINE = {json.dumps(texts)};", "ascii")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", _read)
    app.connect("doctree-read", _note_places)
    app.connect("build-finished", _write_offline)
    return {"parallel_read_safe": True}
