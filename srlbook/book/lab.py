"""A reader's working copy of the book, and JupyterLab on it."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat.sign import NotebookNotary
from pybtex.database.input.bibtex import Parser
from pybtex.style.formatting.plain import Style

from srlbook.book import notebooks
from srlbook.book.sphinx import fill_in
from srlbook.errors import InputError
from srlbook.files import write_atomically
from srlbook.report.text import escape
from srlbook.resources import chapters, project_path

START = "START.md"
_WELCOME = """# Start here

This folder is your own copy of the book. Change what you like: the book itself is not touched, and
`srlbook lab` keeps your edits. To get a chapter back as it was, delete it and run that again.

1. Open [the introduction](notebooks/introduction.ipynb), and choose *Run > Run All Cells*.
2. Change a value in a chapter's second cell of code, its parameters, and run all cells again.
3. Try [your own text](notebooks/label_your_text.ipynb), or read a labeller's mistakes in
   [the explorer](notebooks/explorer.ipynb).

The chapters open with the results of a full run. When run, they download the corpora they need.
Without a network, set `profile = "sample"`. A cell folded to one grey line only formats results:
click it to open it. There is also a [glossary](book/glossary.md), and a page on
[the notebooks](book/manual/notebooks.md).

## Chapters

"""
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
}


def copy(folder: Path) -> None:
    """Write the chapters, the pages that they link to and a first page, where they are missing."""
    if folder.resolve() == project_path().resolve():
        raise InputError("holds the stored notebooks; name another folder for the copy", folder)
    stored = {name: notebooks.read(notebooks.stored_path(name)) for name in chapters()}
    notary = NotebookNotary()
    for name, notebook in stored.items():
        if _add(folder / "notebooks" / f"{name}.ipynb", nbformat.writes(notebook)):
            notary.sign(notebook)  # Or JupyterLab strips the outputs of their layout.
    for path, text in _pages(stored):
        _add(folder / path, text)


def _add(path: Path, text: str) -> bool:
    if path.exists():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as stream:
        stream.write(f"{text.rstrip()}\n".encode())
    return True


def _pages(stored: dict[str, nbformat.NotebookNode]) -> Iterator[tuple[Path, str]]:
    """The first page and those of ``book/``, in the plain Markdown that JupyterLab shows."""
    titles = {
        name: each.cells[0].source.split("\n")[0].lstrip("# ") for name, each in stored.items()
    }
    contents = (f"1. [{title}](notebooks/{name}.ipynb)\n" for name, title in titles.items())
    yield Path(START), _WELCOME + "".join(contents)

    works = Parser().parse_files(sorted(project_path("book").glob("*.bib")))
    entries = sorted((e.key, e.text.render_as("text")) for e in Style().format_bibliography(works))
    listed = "".join(f"\n###### {key}\n\n{escape(text)}\n" for key, text in entries)
    yield Path("book", "references.md"), f"# References\n{listed}"

    places = {
        note["name"]: (name, note.get("label"))
        for name, notebook in stored.items()
        for note in notebooks.notes(notebook, "name")
    }
    for path in project_path("book").rglob("*.md"):
        page = path.relative_to(project_path())
        text = fill_in(path.read_text("utf-8"), project_path())
        yield page, _plain(text, "../" * len(page.parent.parts), places)


def _plain(myst: str, root: str, places: dict[str, tuple[str, str | None]]) -> str:
    def to_chapter(link: re.Match[str]) -> str:
        if link[2] not in places:
            return link[0]
        name, label = places[link[2]]
        return f"[{link[1] or label}]({root}notebooks/{name}.ipynb#{link[2]})"

    text = re.sub(r"\[([^][]*)\]\(#([^)]+)\)", to_chapter, myst)
    for pattern, plain in {
        r"(?m)^\([\w-]+\)=\n": "",
        r"\[\]\(([^)]+)\)": r"[\1](\1)",
        r"\{cite:\w\}`([^`]+)`": rf"[\1]({root}book/references.md#\1)",
        r"\{[\w:]+\}`([^`<]+?)\s*<[^`]+>`": r"\1",
        r"\{[\w:]+\}(`[^`]+`)": r"\1",
    }.items():
        text = re.sub(pattern, plain, text)
    return text


def launch(folder: Path, options: Sequence[str]) -> None:
    """Serve the folder with JupyterLab until it is stopped. Markdown opens rendered."""
    from jupyterlab.labapp import LabApp

    with TemporaryDirectory() as settings:
        Path(settings, "overrides.json").write_text(json.dumps(_SETTINGS), "ascii")
        LabApp.launch_instance(
            [
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--LabApp.default_url=/lab/tree/{START}",
                f"--LabApp.app_settings_dir={settings}",
                *options,
            ]
        )
